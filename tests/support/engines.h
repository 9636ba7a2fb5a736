#pragma once

#include <fmt/core.h>

#include <fstream>

#include "tests/support/test_server.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {

/// A workbench with engines that misbehave.
struct EngineBench : Workbench {
  /// The flag for an engine that runs `on_go` for each move. Each of its processes adds its id to the file `pids`.
  std::string engine(const std::string& name, std::string_view on_go) const {
    write(name + ".sh", fmt::format("echo $$ >> pids\n"
                                    "while read -r word _; do case $word in\n"
                                    "uci) echo uciok;; isready) echo readyok;; quit) exit;; go) {};;\n"
                                    "esac; done\n",
                                    on_go));
    return fmt::format(" --engine '{0}=sh {0}.sh' ", name);
  }

  /// The flag for the house as a deterministic engine. While the file `hold` exists, it stops at its tenth game, and
  /// makes the file `held`.
  std::string pausing_engine() const {
    write("pausing.sh",
          "echo $$ >> pids\n"
          "while read -r line; do\n"
          "  if [ \"$line\" = ucinewgame ] && [ $((games += 1)) = 10 ] && [ -e hold ]; then touch held; exec cat "
          ">/dev/null; fi\n"
          "  echo \"$line\"\n"
          "done | hnefatafl engine\n");
    return " --engine 'pausing=bash pausing.sh' ";
  }

  std::string in_folder(const std::string& command) const { return fmt::format("cd '{}'; exec {}", path(), command); }

  void wait_for_file(std::string_view name) const {
    eventually([&] { return std::filesystem::exists(path(name)); });
  }

  /// Until every process in `pids` is gone, or is a zombie that awaits init.
  void wait_for_no_engines() const {
    for (const std::string& pid : words_of(read_file(path("pids")))) {
      eventually([&] {
        std::string status;
        return !std::getline(std::ifstream("/proc/" + pid + "/stat"), status) ||
               status.find(") Z ") != std::string::npos;
      });
    }
  }

  /// Every move of every game in a data folder, in the order of the games.
  std::string moves_in(const std::string& data) const {
    return output_of(
        "hnefatafl verify " + data + " >&2; hnefatafl export " + data +
        R"sh( | jq -r 'select(.type == "MovePlayed") | "\(.gameId) \(.move)"' | sort -sn -k1,1 | cksum)sh");
  }
};

}  // namespace hnefatafl::test
