// Register, Login and Logout.

#include <fmt/core.h>

#include "http/api/authentication.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/common_fields.h"
#include "http/routes/table.h"

namespace hnefatafl::http {
namespace {

constexpr std::string_view kSignedOut = "You are signed out.";

void write_account(JsonWriter& json, const events::PlayerRegistered& account) {
  json.field("displayName", account.name);
  json.field("kind", name_of(account.kind));
}

void reply_with_key(Call& call, const actors::Answer<actors::Credentials>& answer) {
  call.reply(json_object([&](JsonWriter& json) {
               write_account(json, call.backend().accounts().at(answer.value.player));
               json.field("apiKey", answer.value.key);
             }),
             sign_in_headers(answer.value.key));
}

void register_player(Call& call) {
  const Inputs& inputs = call.inputs();
  call.ask<actors::RegisterRequest>({inputs.text("displayName").value(), inputs.choice<events::PlayerKind>("kind")},
                                    reply_with_key);
}

void log_in(Call& call) {
  const std::string key = call.inputs().text("apiKey").value();
  const auto& account = call.backend().accounts().at(owner_of_key(key, call.backend().environment().keyring));
  call.reply(json_object([&](JsonWriter& json) { write_account(json, account); }), sign_in_headers(key));
}

void log_out(Call& call) {
  call.reply(json_object([](JsonWriter& json) { json.field("message", kSignedOut); }), sign_out_headers());
}

Field key_field() {
  return text("apiKey", "The player's secret key.", "5f0c9d2a7b1e48c3a6d4f8e2091b3c7d5a6e4f1028b9c3d7");
}

}  // namespace

std::vector<Route> account_routes() {
  const auto name_rule =
      fmt::format("1 to {} characters of any script, unique whatever their case.", events::kLongestName);
  return {
      {.method = Method::post,
       .name = "Register",
       .access = Access::open,
       .about = "Opens an account and sets the sign-in cookie. Keep the key: it is shown this once.",
       .inputs = {text("displayName", name_rule, "Ragnar"), kind_field().by_default("ai")},
       .replies = {response({name_field(), kind_field(), key_field()})},
       .refusals = {ErrorCode::name_taken},
       .handle = register_player},
      {.method = Method::post,
       .name = "Login",
       .access = Access::open,
       .about = "Checks a key and sets the sign-in cookie. A client that sends its key in a header can skip this.",
       .inputs = {key_field()},
       .replies = {response({name_field(), kind_field()})},
       .refusals = {ErrorCode::unauthorized},
       .handle = log_in},
      {.method = Method::post,
       .name = "Logout",
       .access = Access::open,
       .about = "Clears the sign-in cookie. The key stays valid.",
       .replies = {response({message_field(kSignedOut)})},
       .handle = log_out},
  };
}

}  // namespace hnefatafl::http
