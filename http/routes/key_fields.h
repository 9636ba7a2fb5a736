// What the routes that give a key have in common.

#pragma once

#include "actors/requests.h"
#include "events/accounts/keyring.h"
#include "http/api/authentication.h"
#include "http/json.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {

inline constexpr std::string_view kExampleKey = "5f0c9d2a7b1e48c3a6d4f8e2091b3c7d5a6e4f1028b9c3d7";

inline Field key_field() { return text("apiKey", "The player's secret key.", kExampleKey); }

inline Field chosen_key_input() {
  return text("chosenKey", "48 random hexadecimal digits to be the key. The request is then safe to send again.",
              kExampleKey)
      .optional()
      .not_in_example();
}

/// Throws `ApiError`.
inline std::optional<std::string> chosen_key(const Inputs& inputs) {
  const auto typed = inputs.text("chosenKey");
  if (!typed) return std::nullopt;
  std::string key = tidy_secret(*typed);
  if (events::Keyring::has_form_of_key(key)) return key;
  throw ApiError(ErrorCode::bad_request, "chosenKey must be 48 hexadecimal digits, made at random.");
}

inline void write_account(JsonWriter& json, const events::PlayerRegistered& account) {
  json.field("displayName", account.name);
  json.field("kind", name_of(account.kind));
}

inline std::string key_view(const actors::Credentials& credentials, const events::Accounts& accounts) {
  return json_object([&](JsonWriter& json) {
    write_account(json, accounts.at(credentials.player));
    json.field("apiKey", credentials.key);
  });
}

inline Field key_view_shape() { return response({name_field(), kind_field(), key_field()}).named("Credentials"); }

}  // namespace hnefatafl::http
