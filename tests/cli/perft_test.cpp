
#include "tests/support/catch.h"
#include "tests/support/process.h"

namespace hnefatafl::test {

TEST_CASE("perft ends with its count") {
  CHECK_THAT(Process("hnefatafl perft 3").wait().out, ends_with("\nnodes 285728\n"));
  const auto result = Process("hnefatafl PERFT 2 --threads 2 --fen '9/9/9/9/9/9/A8/2D2AK2/9 a 28 62'").wait();
  CHECK_THAT(result.out, ends_with("\nnodes 545\n"));
  CHECK(result.status == 0);
}

TEST_CASE("perft --divide gives each first move's count, in order") {
  const std::string divided = Process("hnefatafl perft 4 --divide --threads 2").wait().out;
  CHECK_THAT(divided, starts_with("a4a2 ") && ends_with("\nnodes 15951824\n"));
  const std::string after_e2d2 =
      Process("hnefatafl perft 3 --fen '3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/3A5/3AAA3 d'").wait().out;
  CHECK_THAT(divided, contains("\ne2d2" + after_e2d2.substr(after_e2d2.rfind(' '))));
}

TEST_CASE("output that cannot be written is a failure") {
  CHECK(Process("hnefatafl perft 1 >/dev/full").wait().status == 1);
}

TEST_CASE("wrong usage exits with 2 and names the cause") {
  for (const auto& [arguments, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "Usage"},
           {"dance", "dance"},
           {"perft", "DEPTH is required"},
           {"perft deep", "'deep' is not a number from 0 to 10"},
           {"perft 1 --fen 9/9", "needs 9 ranks"},
           {"perft 1 --threads 0", "--threads"},
           {"perft 0 --divide", "1 or more"},
           {"book --seed 2", "--make"},
           {"train --rounds 0", "--rounds"},
           {"serve --port 65536", "--port: '65536' is not a number"},
           {"serve --house-wait soon", "--house-wait"},
           {"serve --move-timeout 0", "--move-timeout"},
           {"serve --move-timeout nan", "--move-timeout"},
           {"serve --colour", "--colour"},
       }) {
    const auto result = Process("hnefatafl " + arguments).wait();
    INFO(arguments);
    CHECK(result.status == 2);
    CHECK_THAT(result.err, contains(cause));
    CHECK(result.out.empty());
  }
  CHECK(Process("hnefatafl serve --help").wait().status == 0);
}

}  // namespace hnefatafl::test
