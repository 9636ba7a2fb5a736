#pragma once

#include "tests/support/engines.h"

namespace hnefatafl::test {

/// A workbench with tests/support/bologna_bot.py.
struct BolognaBench : EngineBench {
  BolognaBench() { std::filesystem::copy("tests/support/bologna_bot.py", path()); }

  /// `python3` may be a version manager's script, which is too slow to start for every game.
  static const std::string& python() {
    static const std::string path = Process("python3 -c 'import sys; print(sys.executable, end=\"\")'").wait().out;
    return path;
  }

  /// The flags for that bot with one of its habits.
  static std::string bologna_bot(std::string_view habit, std::string_view name = "") {
    return fmt::format(" --engine '{}{}{} -S bologna_bot.py {}' --protocol bologna ", name, name.empty() ? "" : "=",
                       python(), habit);
  }
};

}  // namespace hnefatafl::test
