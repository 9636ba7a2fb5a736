#pragma once

#include "tests/support/catch.h"
// RapidCheck looks for which Catch2 has been included.
#include <rapidcheck/catch.h>

#include <cstdlib>
#include <string>

namespace hnefatafl::test {

/// Checks a property on the same cases in every run. Set RC_PARAMS to try others.
template <class Property>
void check_property(const std::string& description, Property property) {
  setenv("RC_PARAMS", "seed=9 max_success=300", 0);
  rc::prop(description, property);
}

/// Uniform in `[lowest, end)` however small RapidCheck's size is.
inline int pick(int lowest, int end) { return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(lowest, end)); }

}  // namespace hnefatafl::test
