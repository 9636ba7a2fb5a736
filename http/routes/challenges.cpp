// The routes that offer a game, and those that answer the offer.

#include <random>

#include "engine/book/book.h"
#include "engine/rules/fen.h"
#include "http/api/call.h"
#include "http/routes/act_inputs.h"
#include "http/routes/clock_inputs.h"
#include "http/routes/table.h"
#include "http/routes/variant_inputs.h"
#include "http/views/challenge_view.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

using events::Challenge;
using events::ChallengeId;

enum class Opening { start, book };
constexpr std::array<std::string_view, 2> kOpeningNames{"start", "book"};

void show_challenge(Call& call, const Challenge& challenge) {
  call.reply(json_object([&](JsonWriter& json) { write_challenge(json, challenge, call.backend().accounts()); }));
}

void show_answer(Call& call, const actors::Answer<Challenge>& answer) { show_challenge(call, answer.value); }

ChallengeId chosen_challenge(const Call& call) { return call.inputs().as<ChallengeId>("challengeId").value(); }

bool may_rate(const Call& call) { return call.backend().accounts().permissions.may_rate_tournaments; }

engine::Position chosen_start(const Inputs& inputs) {
  const auto fen = inputs.text("fen");
  const auto opening = inputs.as<Opening>("opening");
  if (fen && opening) throw ApiError(ErrorCode::bad_request, "Give fen or opening, not both.");
  const engine::Variant variant = chosen_variant(inputs);
  if (opening == Opening::book)
    return engine::built_in_book(variant).at(std::random_device{}() % engine::built_in_book(variant).size());
  try {
    return fen ? engine::parse_fen(*fen, variant) : engine::start_position(variant);
  } catch (const engine::FenError& error) {
    throw ApiError(ErrorCode::bad_request, fmt::format("fen: {}", error.what()));
  }
}

void send_challenge(Call& call, const events::ChallengeIssued& offer) {
  const std::chrono::seconds lifetime{call.inputs().integer("expiresIn").value()};
  call.ask<actors::ChallengeRequest>({offer, lifetime, call.inputs().text("fen").has_value()}, show_answer);
}

void offer_rematch(Call& call, const events::Game& game) {
  if (const auto refusal = check_seat(game, game.id(), call.caller())) throw ApiError(*refusal);
  if (!game.is_over())
    throw ApiError(ErrorCode::wrong_state, fmt::format("Game {} is not over yet.", number_of(game.id())));
  if (const engine::Variant variant = game.setup.variant();
      call.inputs().as<engine::Variant>("variant").value_or(variant) != variant)
    throw ApiError(ErrorCode::bad_request,
                   fmt::format("A rematch of game {} has its variant, {}.", number_of(game.id()), name_of(variant)));
  const engine::Side side = game.side_of(call.caller()).value();
  send_challenge(call,
                 {.challenger = call.caller(),
                  .opponent = game.setup.seats[opponent_of(side)].player,
                  .side = side == engine::Side::attackers ? events::WantSide::defenders : events::WantSide::attackers,
                  .start = game.setup.terms.start,
                  .clock = game.setup.terms.clock,
                  // A rated tournament may have had openings of its creator's own.
                  .rated = game.setup.terms.rated && may_rate(call) && !tournament_of(game.setup.origin),
                  .rematch_of = game.id()});
}

void challenge(Call& call) {
  const Inputs& inputs = call.inputs();
  const auto name = inputs.text("opponent");
  const auto side = inputs.choice<events::WantSide>("wantSide");
  const bool is_rated = inputs.as<bool>("rated").value();
  if (const auto game = inputs.as<events::GameId>("rematchOf")) {
    if (name || side != events::WantSide::any || is_rated || inputs.text("timeControl") ||
        inputs.integer("moveTimeMs") || inputs.text("fen") || inputs.integer("opening"))
      throw ApiError(ErrorCode::bad_request, "rematchOf takes the opponent and all the terms from its game.");
    return call.with_game(call.backend().started_game(*game), offer_rematch);
  }
  if (is_rated && !may_rate(call))
    throw ApiError(ErrorCode::forbidden, "On this server, only the queue and the organiser's tournaments are rated.");
  send_challenge(call, {.challenger = call.caller(),
                        .opponent = name ? std::optional(call.backend().player_named(*name)) : std::nullopt,
                        .side = side,
                        .start = chosen_start(inputs),
                        .clock = chosen_clock(inputs),
                        .rated = is_rated});
}

void show_when_closed(Call& call) {
  const ChallengeId id = chosen_challenge(call);
  const Challenge* found = call.backend().challenges().find(id);
  if (found == nullptr) throw ApiError(no_such_challenge(call.backend().challenges(), id));
  if (found->is_open() && call.may_wait()) return call.wait_for(id, show_when_closed);
  show_challenge(call, *found);
}

std::vector<const Challenge*> incoming_challenges(const Call& call) {
  return call.backend().challenges().incoming(call.caller(), chosen_variant_filter(call.inputs()));
}

void show_challenges(Call& call) {
  const Backend& backend = call.backend();
  call.reply(json_object([&](JsonWriter& json) {
    const auto write = [&](const Challenge* each) {
      json.object([&] { write_challenge(json, *each, backend.accounts()); });
    };
    auto incoming = incoming_challenges(call);
    incoming.resize(std::min(incoming.size(), call.inputs().as<std::size_t>("limit").value()));
    json.list("incoming", incoming, write);
    json.list("outgoing", backend.challenges().outgoing(call.caller()), write);
  }));
}

void list_challenges(Call& call) {
  if (!call.may_wait() || !incoming_challenges(call).empty()) return show_challenges(call);
  call.wait_for(WaitingRoom::ChallengesOf{number_of(call.caller())}, show_challenges);
}

void accept_challenge(Call& call) {
  call.ask<actors::AcceptRequest>({chosen_challenge(call), call.caller(), chosen_variant(call.inputs())}, show_answer);
}

void decline_challenge(Call& call) {
  call.ask<actors::DeclineRequest>({chosen_challenge(call), call.caller()}, show_answer);
}

std::vector<Field> challenge_inputs() {
  return {
      text("opponent", "A player or a house bot. Without one, it is for the first to accept it.", "Ragnar")
          .at_most(kLongestTypedName)
          .optional(),
      choice("wantSide", "Your side.", events::kWantSideNames, "attackers").by_default("any"),
      time_control_input(),
      move_time_input(),
      boolean("rated", "Whether it counts for the leaderboard. Not with fen.", false).by_default("false"),
      text("fen", "A position of your own to start from.", engine::kStartFen).optional().not_in_example(),
      choice("opening", "In place of fen. book draws a balanced one by lot. By default start.", kOpeningNames, "book")
          .optional(),
      integer("expiresIn", "The seconds for which it stays open.", events::kUsualChallengeLifetime.count())
          .at_least(1)
          .at_most(events::kLongestChallengeLifetime.count())
          .by_default(std::to_string(events::kUsualChallengeLifetime.count())),
      count_input(
          "rematchOf",
          "A finished game of yours to play again with the sides swapped, in place of the opponent and the terms.", 1)
          .optional()
          .not_in_example(),
      optional_variant_input("The rules to play by. By default hnefatafl, or those of rematchOf.")};
}

}  // namespace

std::vector<Route> challenge_routes() {
  const Field id = count_input("challengeId", "The challenge.", 1);
  const std::vector refusals{ErrorCode::not_found, ErrorCode::forbidden, ErrorCode::wrong_state,
                             ErrorCode::limit_reached};
  return {
      {.method = Method::post,
       .name = "Challenge",
       .access = Access::keyed,
       .about = "Offers one game. The house accepts at once. An unknown option is refused.",
       .inputs = challenge_inputs(),
       .unknown_inputs = UnknownInputs::refused,
       .replies = {challenge_shape("response")},
       .refusals = refusals,
       .handle = challenge},
      {.method = Method::get,
       .name = "Challenge",
       .access = Access::open,
       .about = "Shows a challenge, and what has come of it.",
       .inputs = {id, wait_input("it is no longer open").with_example("0")},
       .replies = {challenge_shape("response")},
       .refusals = {ErrorCode::not_found},
       .handle = show_when_closed},
      {.method = Method::get,
       .name = "Challenges",
       .access = Access::keyed,
       .about = "Lists your open challenges, the oldest first.",
       .inputs = {limit_input(100), wait_input("there is an incoming one, or any of yours changes").with_example("0"),
                  variant_filter_input("Only incoming ones of this variant.")},
       .replies = {response({challenge_list("incoming", "Those that name you, up to limit."),
                             challenge_list("outgoing", "Those that you have made.")})},
       .handle = list_challenges},
      {.method = Method::post,
       .name = "AcceptChallenge",
       .access = Access::keyed,
       .about = "Starts a challenge's game, and gives its gameId. Sending it again gives the same one.",
       .inputs = {id, variant_input("It must be the challenge's.")},
       .replies = {challenge_shape("response")},
       .refusals = refusals,
       .handle = accept_challenge},
      {.method = Method::post,
       .name = "DeclineChallenge",
       .access = Access::keyed,
       .about = "Refuses a challenge to you, or withdraws one of yours.",
       .inputs = {id},
       .replies = {challenge_shape("response")},
       .refusals = {ErrorCode::not_found, ErrorCode::forbidden, ErrorCode::wrong_state},
       .handle = decline_challenge},
  };
}

}  // namespace hnefatafl::http
