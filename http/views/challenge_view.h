#pragma once

// A challenge, as every route shows it.

#include "events/accounts/accounts.h"
#include "events/challenges/challenges.h"
#include "http/api/field.h"
#include "http/json.h"

namespace hnefatafl::http {

/// Its members, without the braces.
void write_challenge(JsonWriter& json, const events::Challenge& challenge, const events::Accounts& accounts);

Field challenge_shape(std::string_view name);

Field challenge_list(std::string_view name, std::string about);

}  // namespace hnefatafl::http
