#include "tests/support/client.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

struct Installation : Workbench {
  /// Has the installed program serve the web app, and the installed example play a whole game on it.
  void check_serves_from(const std::string& prefix) const {
    const ServerProcess server("--house-wait 0", fmt::format("cd /; PATH='{}/bin'", path(prefix)));
    CHECK(std::filesystem::equivalent(fmt::format("/proc/{}/exe", server.pid()), path(prefix + "/bin/hnefatafl")));
    CHECK_THAT(fetch(server.port, "/").body, contains("app/main.js"));
    CHECK(fetch(server.port, "/app/main.js").status == 200);
    Process bot(fmt::format("cd {}; exec python3 share/doc/hnefatafl/docs/examples/bot.py Astrid {}", path(prefix),
                            server.url));
    CHECK_THAT(bot.read_line(), contains("against House-2"));
    CHECK(output_of(fmt::format("find {} -name '*.h' -o -name '*.a'", prefix)).empty());
  }

  std::string build = fmt::format("\"$(dirname {})\"", program());
};

}  // namespace

TEST_CASE_METHOD(Installation, "packaging: cmake --install and the .deb each give a server that works") {
  output_of(fmt::format("cmake --install {} --prefix $PWD/local", build));
  check_serves_from("local");
  CHECK_THAT(read_file(path("local/lib/systemd/system/hnefatafl.service")),
             contains("ExecStart=" + path("local/bin/hnefatafl serve")));

  output_of(fmt::format("cpack --config {}/CPackConfig.cmake -B made && dpkg-deb -R made/*.deb root", build));
  check_serves_from("root/usr");
  CHECK_THAT(read_file(path("root/usr/lib/systemd/system/hnefatafl.service")),
             contains("ExecStart=/usr/bin/hnefatafl serve"));
  CHECK_THAT(read_file(path("root/DEBIAN/control")),
             contains("libcaf-core") && contains("libpistache") && contains("libsqlite3"));
  CHECK_THAT(read_file(path("root/etc/default/hnefatafl")), contains("HNEFATAFL_PORT"));

  CHECK_THAT(read_file(path("root/DEBIAN/control")),
             contains("python3 (>= 3.") && contains("python3 (<< 3.") && contains("python3-numpy"));
  CHECK(std::filesystem::is_regular_file(path("root/usr/lib/python3/dist-packages/hnefatafl/py.typed")));
  CHECK(output_of("PYTHONPATH=root/usr/lib/python3/dist-packages /usr/bin/python3 -c "
                  "'from hnefatafl.env import BatchEnv; print(BatchEnv(2).reset().masks.sum())'") == "144\n");
}

}  // namespace hnefatafl::test
