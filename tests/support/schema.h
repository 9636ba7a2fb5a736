#pragma once

#include "tests/support/json.h"

namespace hnefatafl::test {

/// An OpenAPI document with each reference replaced by what it leads to, and "this or null" by `nullable`.
Json without_references(const Json& document);

/// For a schema without references. Stricter than OpenAPI: a member that the schema leaves out is a fault too, unless
/// it expects more.
bool conforms(const Json& value, const Json& schema);

}  // namespace hnefatafl::test
