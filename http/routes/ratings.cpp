// Leaderboard, Me and Player.

#include "events/archive/archive.h"
#include "events/support/unicode.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/past_leaderboard.h"
#include "http/routes/table.h"
#include "http/routes/variant_inputs.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

using actors::Answer;
using events::Leader;
using events::PlayerRating;
using RatingPoints = std::vector<events::RatingPoint>;

constexpr std::size_t kNamesSearchedForAToken = 1000;

void write_player_rating(JsonWriter& json, const Call& call, const PlayerRating& rating) {
  json.field("displayName", call.backend().accounts().at(rating.player).name);
  json.field("elo", rating.elo);
  json.field("wins", rating.wins);
  json.field("losses", rating.losses);
  json.field("draws", rating.draws);
}

void write_rating_point(JsonWriter& json, const events::RatingPoint& point) {
  json.object([&] {
    json.field("gameId", number_of(point.game));
    json.field("elo", point.elo);
    json.field("eloChange", point.change);
    json.field("time", point.time);
    if (point.is_return) json.field("voided", true);
  });
}

void list_leaders(Call& call, const std::vector<Leader>& leaders) {
  call.reply(to_json([&](JsonWriter& json) {
    json.list(leaders, [&](const Leader& leader) {
      json.object([&] {
        json.field("rank", leader.rank);
        write_player_rating(json, call, leader.rating);
      });
    });
  }));
}

void show_leaderboard(Call& call) {
  const events::LeadersSearch search{{chosen_page(call.inputs()), chosen_variant(call.inputs())},
                                     events::name_key(call.inputs().text("search").value_or(""))};
  const bool is_search = !search.part_of_key.empty();
  if (is_search) call.charge(call.backend().accounts().players.size() / kNamesSearchedForAToken);
  if (const auto moment = chosen_moment(call)) {
    return with_past_ranking(call, *moment, search.among.variant, [search](Call& self, const auto& ranking) {
      list_leaders(self, leaders_in(ranking, search));
    });
  }
  if (is_search) {
    return call.ask<actors::LeadersSearchRequest>(
        search, [](Call& self, const Answer<std::vector<Leader>>& answer) { list_leaders(self, answer.value); });
  }
  call.ask<actors::LeadersRequest>(
      search.among, [skipped = search.among.page.offset](Call& self, const Answer<std::vector<PlayerRating>>& answer) {
        std::vector<Leader> leaders;
        leaders.reserve(answer.value.size());
        for (const PlayerRating& rating : answer.value) leaders.push_back({skipped + leaders.size() + 1, rating});
        list_leaders(self, leaders);
      });
}

/// The points are the newest first.
void with_rating_history(Call& call, events::RatedGames wanted, const auto& then) {
  const RatingPoints recent = call.backend().rating_history().take(wanted);
  if (wanted.empty()) return then(call, recent);
  call.fetch([&archive = call.backend().environment().log.archive(), wanted] { return archive.ratings(wanted); },
             [recent, then](Call& self, RatingPoints& points) {
               points.insert(points.begin(), recent.begin(), recent.end());
               then(self, points);
             });
}

void show_profile(Call& call, events::PlayerId player, std::optional<events::Page> page) {
  // Read before the rating, so that a reply that shows the game as over also counts it.
  const auto game = call.backend().queue().active_game_of(player);
  call.ask<actors::RatingRequest>(
      {player, chosen_variant(call.inputs())}, [=](Call& rated, const Answer<PlayerRating>& answer) {
        const auto reply = [=, rating = answer.value](Call& self, const RatingPoints& history) {
          self.reply(json_object([&](JsonWriter& json) {
            write_player_rating(json, self, rating);
            json.field("kind", name_of(self.backend().accounts().at(player).kind));
            json.field("currentGameId", number_of(game));
            json.field("variant", name_of(rating.variant));
            if (page) json.list("ratingHistory", history, [&](const auto& point) { write_rating_point(json, point); });
          }));
        };
        with_rating_history(rated, events::RatedGames::on(page.value_or(events::Page{}), answer.value), reply);
      });
}

void show_me(Call& call) { show_profile(call, call.caller(), std::nullopt); }

void show_player(Call& call) {
  show_profile(call, call.backend().player_named(call.inputs().text("name").value()), chosen_page(call.inputs()));
}

std::vector<Field> player_rating_fields(const std::vector<Field>& more) {
  return joined({name_field(), integer("elo", "The rating now.", 1216), integer("wins", "Rated games won.", 1),
                 integer("losses", "Rated games lost.", 0), integer("draws", "Rated games drawn.", 0)},
                more);
}

}  // namespace

std::vector<Route> rating_routes() {
  const Field current_game =
      integer("currentGameId", "The active game from the queue, of any variant. Always null for a house bot.", 2)
          .or_null();
  const Field variant = variant_input("Each variant has ratings of its own.");
  const Field rated_variant = variant_field("The variant that the record is of.");
  const Field rating_point =
      object("", "",
             {game_id_field(), integer("elo", "The rating after the game.", 1216),
              integer("eloChange", "What the game did to it.", 16),
              text("time", "When the game was rated, in UTC.", "2026-12-25T09:30:00.000Z"),
              boolean("voided", "Only in a row that gives back the change of a voided game.", true).optional()})
          .named("RatingPoint");
  return {
      {.method = Method::get,
       .name = "Leaderboard",
       .access = Access::open,
       .about = "Lists the players who have finished a rated game, by Elo, then wins, then name.",
       .inputs = {limit_input(20), offset_input(), variant,
                  text("search",
                       "Only players whose name has this in it, in any letter case. They keep their ranks. Without at, "
                       "those with no rated game follow.",
                       "ragn")
                      .at_most(events::kLongestStoredName)
                      .optional()
                      .not_in_example(),
                  moment_input()},
       .replies = {list("response", "",
                        object("", "",
                               player_rating_fields({integer(
                                   "rank", "The place, from 1. In a search, 0 for a player with no rated game.", 1)}))
                            .named("LeaderboardEntry"))},
       .handle = show_leaderboard},
      {.method = Method::get,
       .name = "Me",
       .access = Access::keyed,
       .about = "Shows your account and record.",
       .inputs = {variant},
       .replies = {response(player_rating_fields({kind_field(), current_game, rated_variant}))},
       .handle = show_me},
      {.method = Method::get,
       .name = "Player",
       .access = Access::open,
       .about = "Shows any player's record, with a page of their rating history.",
       .inputs = {text("name", "The player's name, in any letter case.", "House-2"), limit_input(100), offset_input(),
                  variant},
       .replies = {response(player_rating_fields(
           {kind_field(), current_game, rated_variant,
            list("ratingHistory", "A row for each rated game, the newest first.", rating_point)}))},
       .refusals = {ErrorCode::not_found},
       .handle = show_player},
  };
}

}  // namespace hnefatafl::http
