// The organiser's routes for accounts, and the settings.

#include <algorithm>

#include "events/support/unicode.h"
#include "http/json.h"
#include "http/routes/act_inputs.h"
#include "http/routes/key_fields.h"
#include "http/routes/table.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

using actors::Answer;
using events::PlayerId;

enum class PlayerOrder { registration, request_rate };
constexpr std::array<std::string_view, 2> kPlayerOrderNames{"playerId", "requestRate"};

void write_player(JsonWriter& json, const Backend& backend, PlayerId player) {
  const events::PlayerRegistered& account = backend.accounts().at(player);
  const auto ban = backend.accounts().bans.find(player);
  const bool is_banned = ban != backend.accounts().bans.end();
  json.field("playerId", number_of(player));
  json.field("displayName", account.name);
  json.field("kind", name_of(account.kind));
  json.field("houseLevel", account.house_level);
  json.field("elo", backend.queue().at(player).elos[engine::kDefaultVariant]);
  json.field("banned", is_banned);
  json.field("banReason", is_banned ? ban->second.reason : std::nullopt);
  json.field("connected", backend.is_connected(player));
  json.field("lastSeen", backend.presence().last_seen(player));
  json.field("requestRate", backend.presence().rate(player, backend.environment().clock.now()));
}

/// In the order of their ids.
std::vector<PlayerId> chosen_players(const Backend& backend, const Inputs& inputs) {
  const events::Accounts& accounts = backend.accounts();
  const std::string part = events::name_key(inputs.text("name").value_or(""));
  // The stored keys are searched, since making one takes a microsecond.
  std::vector<bool> is_named(accounts.players.size(), part.empty());
  if (!part.empty()) {
    for (const auto& [key, player] : accounts.by_name_key)
      is_named[number_of(player) - 1] = key.find(part) != std::string::npos;
  }
  const auto kind = inputs.as<events::PlayerKind>("kind");
  const auto banned = inputs.as<bool>("banned");
  const auto connected = inputs.as<bool>("connected");
  std::vector<PlayerId> players;
  for (const events::PlayerRegistered& account : accounts.players) {
    if (is_named[number_of(account.player) - 1] && (!kind || account.kind == *kind) &&
        (!banned || accounts.bans.contains(account.player) == *banned) &&
        (!connected || backend.is_connected(account.player) == *connected))
      players.push_back(account.player);
  }
  return players;
}

void list_players(Call& call) {
  const Backend& backend = call.backend();
  std::vector<PlayerId> players = chosen_players(backend, call.inputs());
  if (call.inputs().choice<PlayerOrder>("sort") == PlayerOrder::request_rate) {
    const auto rate = [&, now = backend.environment().clock.now()](PlayerId player) {
      return backend.presence().rate(player, now);
    };
    const auto idle = std::ranges::stable_partition(players, [&](PlayerId player) { return rate(player) > 0; });
    std::ranges::stable_sort(players.begin(), idle.begin(), std::greater(), rate);
  }
  const events::Page page = chosen_page(call.inputs());
  const auto rest = std::span(players).subspan(std::min(page.offset, players.size()));
  call.reply(json_object([&](JsonWriter& json) {
    json.field("total", players.size());
    json.list("players", rest.first(std::min(page.limit, rest.size())),
              [&](PlayerId player) { json.object([&] { write_player(json, backend, player); }); });
  }));
}

void issue_key(Call& call) {
  const Inputs& inputs = call.inputs();
  call.ask<actors::IssueKeyRequest>({inputs.text("player").value(), inputs.as<bool>("create").value(),
                                     inputs.choice<events::PlayerKind>("kind"), chosen_key(inputs), chosen_act(call)},
                                    [](Call& self, const Answer<actors::Credentials>& answer) {
                                      self.reply(key_view(answer.value, self.backend().accounts()));
                                    });
}

void reply_with_player(Call& call, PlayerId player) {
  call.reply(json_object([&](JsonWriter& json) { write_player(json, call.backend(), player); }));
}

void rename_player(Call& call) {
  call.ask<actors::RenameRequest>(
      {call.inputs().text("player").value(), call.inputs().text("displayName").value(), chosen_act(call)},
      [](Call& self, const Answer<PlayerId>& answer) { reply_with_player(self, answer.value); });
}

void ban_player(Call& call) {
  call.ask<actors::BanRequest>(
      {call.inputs().text("player").value(), call.inputs().as<bool>("banned").value(), chosen_act(call)},
      [](Call& self, const Answer<PlayerId>& answer) {
        self.ask<actors::EnforceBansRequest>({}, [player = answer.value](Call& enforced, const Answer<>& /*done*/) {
          reply_with_player(enforced, player);
        });
      });
}

void show_settings(Call& call) {
  const events::Permissions& permissions = call.backend().accounts().permissions;
  call.reply(json_object([&](JsonWriter& json) {
    json.field("openRegistration", permissions.may_register);
    json.field("openRatedTournaments", permissions.may_rate_tournaments);
  }));
}

void change_settings(Call& call) {
  call.ask<actors::SettingsRequest>(
      {call.inputs().as<bool>("openRegistration"), call.inputs().as<bool>("openRatedTournaments"), chosen_act(call)},
      [](Call& self, const Answer<>& /*answer*/) { show_settings(self); });
}

Field account_shape(std::string_view name) {
  const auto window = Presence::kWindow.count();
  return object(
             name, "",
             {integer("playerId", "The account's number, which never changes.", 6), name_field(), kind_field(),
              integer("houseLevel", "Null but for a house bot.", 1).or_null().with_example("null"),
              integer("elo", "The rating now, in hnefatafl.", engine::kStartingElo),
              boolean("banned", "Whether the key is refused.", false),
              text("banReason", "Why, if the ban says.", "Flooding").or_null().with_example("null"),
              boolean("connected", fmt::format("Whether a request is waiting, or one came in the last {} s.", window),
                      true),
              text("lastSeen", "Its last request, in UTC. Null if none since the server started.",
                   "2026-12-25T09:30:00.000Z")
                  .or_null(),
              number("requestRate", fmt::format("Requests a second over the last {} s, refused ones too.", window), 2)})
      .named("Account");
}

Field registration_field() { return boolean("openRegistration", "Whether Register opens accounts.", true); }

Field rated_field() { return boolean("openRatedTournaments", "Whether players may create rated tournaments.", true); }

Field settings_shape() { return response({registration_field(), rated_field()}).named("Settings"); }

}  // namespace

std::vector<Route> moderation_routes() {
  return {
      {.method = Method::get,
       .name = "Players",
       .access = Access::organiser,
       .about = "For the organiser: lists the accounts. Each value given narrows the list.",
       .inputs = {text("name", "A part of the name, in any letter case.", "rag").at_most(kLongestTypedName).optional(),
                  kind_field().optional(), boolean("banned", "Whether the player is banned.", false).optional(),
                  boolean("connected", "Whether the player is connected.", true).optional(),
                  choice("sort", "By requestRate, the busiest come first.", kPlayerOrderNames, "playerId")
                      .by_default("playerId"),
                  limit_input(100), offset_input()},
       .replies = {response(
           {integer("total", "How many pass the filters.", 1), list("players", "A page of them.", account_shape(""))})},
       .handle = list_players},
      {.method = Method::post,
       .name = "IssueKey",
       .access = Access::organiser,
       .about = "For the organiser: gives a player a new key. The old one stops working at once.",
       .inputs = {player_input(),
                  boolean("create", "Whether to open the account if there is none.", true).by_default("false"),
                  kind_field().by_default("ai"), chosen_key_input(), reason_input().optional()},
       .replies = {key_view_shape()},
       .refusals = {ErrorCode::not_found},
       .handle = issue_key},
      {.method = Method::post,
       .name = "RenamePlayer",
       .access = Access::organiser,
       .about = "For the organiser: gives a player another name, in past games too. Nobody can register the old one.",
       .inputs = {player_input(), text("displayName", "The new name.", "Ragnhild"), reason_input().optional()},
       .replies = {account_shape("response")},
       .refusals = {ErrorCode::not_found, ErrorCode::name_taken},
       .handle = rename_player},
      {.method = Method::post,
       .name = "BanPlayer",
       .access = Access::organiser,
       .about = "For the organiser: refuses a player's key, ends its games and hides it from the leaderboard.",
       .inputs = {player_input(), boolean("banned", "False lifts the ban.", true).by_default("true"),
                  reason_input().optional()},
       .replies = {account_shape("response")},
       .refusals = {ErrorCode::not_found},
       .handle = ban_player},
      {.method = Method::get,
       .name = "Settings",
       .access = Access::open,
       .about = "Shows what players may do without the organiser.",
       .replies = {settings_shape()},
       .handle = show_settings},
      {.method = Method::post,
       .name = "Settings",
       .access = Access::organiser,
       .about = "For the organiser: changes those that are given.",
       .inputs = {registration_field().optional(), rated_field().optional(), reason_input().optional()},
       .replies = {settings_shape()},
       .handle = change_settings},
  };
}

}  // namespace hnefatafl::http
