#include "events/tournament/steering.h"

#include <fmt/core.h>

#include "events/tournament/commands.h"

namespace hnefatafl::events {
namespace {

Decision refuse_because(const Tournament& tournament, std::string_view cause) {
  return refuse(Refusal::Code::wrong_state, fmt::format(fmt::runtime(cause), number_of(tournament.id)));
}

Decision refuse_run(const Tournament& tournament) {
  return refuse_because(tournament, "Tournament {} belongs to a run of the tournament command.");
}

Decision refuse_banned() { return refuse(Refusal::Code::wrong_state, "That player is banned. Lift the ban first."); }

Decision pause(const Tournament& tournament, const Act& act) {
  if (tournament.status != TournamentStatus::running) return refuse_state(tournament);
  return tournament.steering.is_paused ? Decision{} : record(TournamentPaused{tournament.id, act});
}

Decision resume(const Tournament& tournament, const Act& act) {
  if (tournament.status == TournamentStatus::open) return refuse_state(tournament);
  return tournament.steering.is_paused ? record(TournamentResumed{tournament.id, act}) : Decision{};
}

Decision remove(const Tournament& tournament, const SteerTournament& command) {
  if (tournament.steering.removed.contains(command.player)) return {};
  const auto place = tournament.place_of(command.player);
  if (!place) return refuse_because(tournament, "That player is not in tournament {}.");
  // One who has left a ladder could join it again.
  if (tournament.entrants[*place].withdrawn && !tournament.takes_entrants()) return {};
  if (tournament.is_over()) return refuse_state(tournament);
  return record(EntrantRemoved{tournament.id, command.player, command.act});
}

Decision reinstate(const Tournaments& all, const Tournament& tournament, const SteerTournament& command) {
  const auto place = tournament.place_of(command.player);
  if (place && !tournament.entrants[*place].withdrawn) return {};
  if (all.at(command.player).is_banned) return refuse_banned();
  const EntrantReinstated reinstated{tournament.id, command.player, command.act};
  if (!place) {
    if (tournament.status != TournamentStatus::open || !tournament.steering.removed.contains(command.player))
      return refuse_because(tournament, "That player is not in tournament {}. The organiser can add one.");
    if (auto refusal = check_room(all, tournament, command.player)) return {.refusal = std::move(refusal)};
    return record(reinstated);
  }
  if (tournament.is_ladder()) return tournament.is_over() ? refuse_state(tournament) : record(reinstated);
  Decision decision = prepare_replays(tournament, command.act, command.pauses);
  if (!decision.refusal) decision.events.emplace_back(reinstated);
  return decision;
}

/// A client that has never named a variant is given no game of it, by the organiser either.
bool may_be_given(const Tournaments::Player& player, engine::Variant variant) {
  return variant == engine::kDefaultVariant || player.house_level || player.has_chosen[variant];
}

Decision add(const Tournaments& all, const Tournament& tournament, const SteerTournament& command) {
  if (const auto place = tournament.place_of(command.player)) {
    if (!tournament.entrants[*place].withdrawn) return {};
    return refuse_because(tournament, "That player has been withdrawn from tournament {}, and can be reinstated.");
  }
  if (tournament.is_over()) return refuse_state(tournament);
  if (all.at(command.player).is_banned) return refuse_banned();
  if (tournament.rules->rounds == tournament.round)
    return refuse_because(tournament, "Tournament {} has paired its last round.");
  if (auto refusal = check_room(all, tournament, command.player)) return {.refusal = std::move(refusal)};
  if (const engine::Variant variant = tournament.rules->variant;
      !command.has_chosen_variant && !may_be_given(all.at(command.player), variant))
    return refuse(Refusal::Code::wrong_state,
                  fmt::format("That player has never asked for the variant {}. It can join by itself, or be added once "
                              "it has had a game of that, as against the house.",
                              engine::name_of(variant)));
  return record(EntrantAdded{tournament.id, command.player, command.act});
}

Decision void_all(const Tournament& tournament, const Act& act) {
  if (tournament.steering.voided) return {};
  Decision decision = tournament.is_over() ? Decision{} : end_tournament(tournament, TournamentStatus::cancelled, act);
  decision.events.emplace_back(TournamentVoided{tournament.id, act});
  return decision;
}

}  // namespace

Decision decide(const Tournaments& tournaments, const SteerTournament& command) {
  using Action = SteerTournament::Action;
  const Tournament* tournament = tournaments.find(command.tournament);
  if (tournament == nullptr) return {.refusal = no_such_tournament(command.tournament)};
  if (auto refusal = check_authority(*tournament, command.act)) return {.refusal = std::move(refusal)};
  if (command.action >= Action::add && command.act.by != Authority::organiser)
    return refuse(Refusal::Code::forbidden, "Only the organiser can do that.");
  if (tournament->is_on_runners() && command.action != Action::void_all) return refuse_run(*tournament);
  switch (command.action) {
    case Action::pause: return pause(*tournament, command.act);
    case Action::resume: return resume(*tournament, command.act);
    case Action::remove: return remove(*tournament, command);
    case Action::reinstate: return reinstate(tournaments, *tournament, command);
    case Action::add: return add(tournaments, *tournament, command);
    case Action::void_all: break;
  }
  return void_all(*tournament, command.act);
}

Decision prepare_replays(const Tournament& tournament, const Act& act, bool pauses) {
  if (tournament.is_on_runners()) return refuse_run(tournament);
  if (tournament.is_ladder())
    return refuse_because(tournament, "Tournament {} is a ladder, which plays no game again.");
  if (tournament.steering.voided) return refuse_because(tournament, "Tournament {} is voided.");
  if (tournament.status == TournamentStatus::cancelled) return refuse_state(tournament);
  if (tournament.has_sprt_ended)
    return refuse_because(tournament, "The SPRT of tournament {} has ended, so it plays no game again.");
  Decision decision;
  if (tournament.status == TournamentStatus::finished) decision.events.emplace_back(TournamentReopened{tournament.id});
  if (pauses && !tournament.steering.is_paused) decision.events.emplace_back(TournamentPaused{tournament.id, act});
  return decision;
}

}  // namespace hnefatafl::events
