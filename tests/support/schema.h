#pragma once

#include "tests/support/json.h"

namespace hnefatafl::test {

/// Stricter than OpenAPI: a member that the schema leaves out is a fault too, unless it expects more.
bool conforms(const Json& value, const Json& schema);

}  // namespace hnefatafl::test
