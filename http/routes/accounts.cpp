// Register, Login, Logout and ReplaceKey.

#include <fmt/core.h>

#include "events/support/random.h"
#include "http/api/authentication.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/key_fields.h"
#include "http/routes/table.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

constexpr std::string_view kSignedOut = "You are signed out.";

void reply_with_key(Call& call, const actors::Answer<actors::Credentials>& answer) {
  call.reply(key_view(answer.value, call.backend().accounts()), sign_in_headers(call.request(), answer.value.key));
}

void check_registration_code(const Call& call) {
  const auto& wanted = call.backend().policy().registration_code;
  const std::string given = tidy_secret(call.inputs().text("registrationCode").value_or(""));
  if (!wanted || events::is_same_secret(given, tidy_secret(*wanted))) return;
  throw ApiError(ErrorCode::forbidden, given.empty()
                                           ? "This server is private. Ask its organiser for the registration code."
                                           : "That is not this server's registration code.");
}

void register_player(Call& call) {
  check_registration_code(call);
  const Inputs& inputs = call.inputs();
  call.ask<actors::RegisterRequest>(
      {inputs.text("displayName").value(), inputs.choice<events::PlayerKind>("kind"), chosen_key(inputs)},
      reply_with_key);
}

void log_in(Call& call) {
  const std::string key = tidy_secret(call.inputs().text("apiKey").value());
  const auto player = call.backend().owner_of(key);
  if (!player && !call.backend().is_organisers(key)) throw unknown_key();
  if (const auto ban = player ? check_not_banned(call.backend().accounts(), *player) : std::nullopt)
    throw ApiError(*ban);
  call.reply(json_object([&](JsonWriter& json) {
               if (player) return write_account(json, call.backend().accounts().at(*player));
               write_account(json, {.name = "", .kind = events::PlayerKind::human});
               json.field("organiser", true);
             }),
             sign_in_headers(call.request(), key));
}

void log_out(Call& call) {
  call.reply(json_object([](JsonWriter& json) { json.field("message", kSignedOut); }),
             sign_out_headers(call.request()));
}

void replace_key(Call& call) {
  call.ask<actors::ReplaceKeyRequest>({call.caller(), key_of(call.request()).value()}, reply_with_key);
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
       .inputs = {text("displayName", name_rule, "Ragnar"), kind_field().by_default("ai"),
                  text("registrationCode", "Needed on a private server, whose organiser has it.", "yule-2026")
                      .optional()
                      .not_in_example(),
                  chosen_key_input()},
       .replies = {key_view_shape()},
       .refusals = {ErrorCode::name_taken, ErrorCode::forbidden},
       .handle = register_player},
      {.method = Method::post,
       .name = "Login",
       .access = Access::open,
       .about = "Checks a key and sets the sign-in cookie. A client that sends its key in a header can skip this.",
       .inputs = {key_field()},
       .replies = {response({name_field(), kind_field(),
                             boolean("organiser", "Only for the organiser's key, which has an empty name.", true)
                                 .constant()
                                 .optional()})},
       .refusals = {ErrorCode::unauthorized},
       .only_sets_cookie = true,
       .handle = log_in},
      {.method = Method::post,
       .name = "Logout",
       .access = Access::open,
       .about = "Clears the sign-in cookie. The key stays valid.",
       .replies = {response({message_field(kSignedOut)})},
       .only_sets_cookie = true,
       .handle = log_out},
      {.method = Method::post,
       .name = "ReplaceKey",
       .access = Access::keyed,
       .about = "Gives you a new key and sets the cookie. The old key stops working at once.",
       .replies = {key_view_shape()},
       .handle = replace_key},
  };
}

}  // namespace hnefatafl::http
