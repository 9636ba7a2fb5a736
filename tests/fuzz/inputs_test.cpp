
#include <filesystem>

#include "tests/fuzz/targets.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"

namespace hnefatafl::test {

TEST_CASE("the fuzzers' seeds, and all that they have found, pass") {
  for (const auto& [name, target] : kFuzzTargets) {
    for (const auto& file : std::filesystem::directory_iterator("tests/fuzz/inputs/" + name)) {
      INFO(file.path());
      CHECK_NOTHROW(target(read_file(file.path())));
    }
  }
}

}  // namespace hnefatafl::test
