
#include <filesystem>
#include <map>
#include <sstream>

#include "tests/support/catch.h"
#include "tests/support/json.h"

namespace hnefatafl::test {

TEST_CASE("a folder includes only the folders before it, and only its own libraries") {
  const std::map<std::string, std::string> forbidden{
      {"engine", "events/ actors/ http/ cli/ tests/ caf/ pistache/ rapidjson/ iostream fstream cstdio"},
      {"events", "actors/ http/ cli/ tests/ caf/ pistache/"},
      {"actors", "http/ cli/ tests/ pistache/ rapidjson/"},
      {"http", "cli/ tests/ caf/ actors/protocol.h actors/context.h"},
      {"http/views", "http/routes/ http/api/call.h"},
      {"cli", "tests/ caf/ pistache/ http/routes/"},
  };
  for (const auto& [folder, prefixes] : forbidden) {
    int includes = 0;
    for (const auto& file : std::filesystem::recursive_directory_iterator(folder)) {
      if (!file.is_regular_file()) continue;
      std::istringstream lines(read_file(file.path()));
      for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with("#include ")) continue;
        ++includes;
        const std::string header = line.substr(line.find_first_of("<\"") + 1);
        INFO(file.path() << ": " << line);
        CHECK_FALSE(header.starts_with(".."));
        if (header.starts_with("pistache/")) CHECK(file.path().parent_path() == "http/transport");
        for (const std::string& prefix : words_of(prefixes)) CHECK_FALSE(header.starts_with(prefix));
      }
    }
    CHECK(includes > 0);
  }
}

}  // namespace hnefatafl::test
