#pragma once

#include <fmt/core.h>

#include <filesystem>
#include <string>

#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {

/// A scratch folder to run commands in. It starts with the log of tests/fixtures/format-1/ as `data/` and
/// `export.jsonl`: game 1 was won on the board, 2 lost on time, 3 resigned, and 4 is active.
struct Workbench : Scratch {
  static constexpr std::string_view kKeyOfAstrid = "88f1e6c36bb804496aa217d0927f53af7e8206c7fa406aca";

  Workbench() {
    std::filesystem::create_directory(path("data"));
    std::filesystem::copy("tests/fixtures/format-1/journal.db", path("data"));
    std::filesystem::copy("tests/fixtures/format-1/export.jsonl", path());
  }

  Process::Result run(const std::string& command) const {
    return Process(fmt::format("set -eo pipefail; cd '{}'\n{}", path(), command)).wait();
  }

  /// What a command prints, which must succeed.
  std::string output_of(const std::string& command) const {
    const auto result = run(command);
    INFO(command << ": " << result.err);
    REQUIRE(result.status == 0);
    return result.out;
  }

  void check_fails(const std::string& command, const std::string& cause, int status = 1) const {
    const auto result = run(command);
    INFO(command);
    CHECK(result.status == status);
    CHECK_THAT(result.err, contains(cause));
  }

  ServerProcess serve(const std::string& options = "--data data") const {
    return ServerProcess(options, fmt::format("cd '{}'", path()));
  }

  /// That log as it is exported now: with the latest version, and what that has added to `GameStarted`.
  std::string exported = [] {
    std::string lines = read_file("tests/fixtures/format-1/export.jsonl");
    lines.replace(lines.find(R"("version":1)"), 11, R"("version":3)");
    const std::string_view rated = R"("rated":true)";
    for (auto at = lines.find(rated); at != std::string::npos; at = lines.find(rated, at + 1))
      lines.insert(at + rated.size(), R"(,"incrementMs":null,"variant":"hnefatafl","origin":"queue")");
    return lines;
  }();
};

}  // namespace hnefatafl::test
