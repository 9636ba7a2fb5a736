#include "events/tournament/commands.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/rules/rules.h"
#include "engine/util/ascii.h"
#include "events/accounts/accounts.h"
#include "events/ladder/entries.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

using Code = Refusal::Code;

bool is_sound_name(std::string_view name, std::size_t most_characters) {
  return is_utf8(name) && count_characters(name) <= most_characters && !find_control_character(name) &&
         !name_key(name).empty();
}

std::optional<std::string> fault_in_names(const TournamentRules& rules) {
  if (!is_sound_name(rules.name, kLongestTournamentName))
    return fmt::format("name needs 1 to {} characters and no control character", kLongestTournamentName);
  if (rules.invited.size() > kMostInvited) return fmt::format("invited can hold {} names at most", kMostInvited);
  for (const std::string& name : rules.invited) {
    if (!is_sound_name(name, kLongestName))
      return fmt::format("invited holds {}, which cannot be a player's name", engine::quote(name));
  }
  if (rules.candidate && !is_sound_name(*rules.candidate, kLongestName))
    return fmt::format("in sprt, candidate is {}, which cannot be a player's name", engine::quote(*rules.candidate));
  return std::nullopt;
}

std::optional<std::string> fault_in_numbers(const TournamentRules& rules) {
  if (rules.games_per_pair == 0 || rules.games_per_pair % 2 != 0 || rules.games_per_pair > kMostTournamentGames)
    return fmt::format("gamesPerPair must be even, from 2 to {}: each opening is played from both sides",
                       kMostTournamentGames);
  if (rules.rounds == 0U || rules.rounds > kMostRounds) return fmt::format("rounds must be from 1 to {}", kMostRounds);
  if (rules.concurrency == 0) return "concurrency must be 1 or more";
  if (!rules.clock.is_within_limits()) return "the time must be from 1 ms to 24 hours";
  if (rules.random_plies > kMostRandomPlies) return fmt::format("randomPlies can be {} at most", kMostRandomPlies);
  if (rules.withdraw_after > kHighestWithdrawAfter)
    return fmt::format("withdrawAfter can be {} at most", kHighestWithdrawAfter);
  if (rules.openings.size() > kMostOpenings) return fmt::format("there can be {} openings at most", kMostOpenings);
  return std::nullopt;
}

bool is_invited(const Tournaments& all, const Tournament& tournament, PlayerId player) {
  const std::vector<std::string>& names = tournament.rules->invited;
  return names.empty() || player == tournament.creator || all.is_candidate(player, *tournament.rules) ||
         std::ranges::find(names, all.at(player).name_key, name_key) != names.end();
}

/// Whether these two would fill a match that is meant to test someone else.
bool shut_out_candidate(const Tournaments& all, const TournamentRules& rules, PlayerId one, PlayerId other) {
  return rules.candidate && !all.is_candidate(one, rules) && !all.is_candidate(other, rules);
}

Decision join(const Tournaments& all, const Tournament& tournament, const TournamentJoined& joined) {
  const auto number = number_of(tournament.id);
  const auto place = tournament.place_of(joined.player);
  if (place && !tournament.is_over()) {
    const Entrant& entrant = tournament.entrants[*place];
    if (!entrant.withdrawn && (!tournament.is_ladder() || is_same_version(entrant.version, joined.version))) return {};
    if (!tournament.is_ladder())
      return refuse(Code::wrong_state, fmt::format("You have left tournament {}, or were withdrawn from it.", number));
  }
  if (tournament.steering.removed.contains(joined.player))
    return refuse(Code::forbidden, fmt::format("You have been removed from tournament {}.", number));
  if (!is_invited(all, tournament, joined.player))
    return refuse(Code::forbidden, fmt::format("You are not invited to tournament {}.", number));
  if (!tournament.takes_entrants()) return refuse_state(tournament);
  if (auto refusal = check_room(all, tournament, joined.player, joined.version)) return {.refusal = std::move(refusal)};
  return record(joined);
}

Decision leave(const Tournament& tournament, PlayerId player, const std::optional<std::string>& version) {
  const auto place = tournament.place_of(player);
  if (!place) return refuse(Code::forbidden, fmt::format("You are not in tournament {}.", number_of(tournament.id)));
  const Entrant& entrant = tournament.entrants[*place];
  if (entrant.withdrawn || (tournament.is_ladder() && version && !is_same_version(entrant.version, version))) return {};
  if (tournament.is_over()) return refuse_state(tournament);
  return record(TournamentLeft{tournament.id, player});
}

Decision join_or_leave(const Tournaments& all, const Tournament& tournament, const ChangeTournament& command) {
  std::optional<std::string> version;
  if (command.version && !name_key(tidy_name(*command.version)).empty()) version = tidy_name(*command.version);
  if (version && !is_sound_name(*version, kLongestVersion))
    return refuse(Code::bad_request,
                  fmt::format("version can have {} characters at most, and no control character.", kLongestVersion));
  if (command.action == ChangeTournament::Action::leave) return leave(tournament, command.player.value(), version);
  if (command.variant != tournament.rules->variant)
    return refuse_other_variant(fmt::format("Tournament {}", number_of(tournament.id)), tournament.rules->variant);
  return join(all, tournament, {tournament.id, command.player.value(), version});
}

std::optional<std::string> fault_in_ladder(const TournamentRules& rules) {
  if (rules.sprt) return "sprt is for a match of two players, not for a ladder";
  if (rules.games_per_pair != 2) return "gamesPerPair is not for a ladder, which chooses each pair of games anew";
  if (!rules.openings.empty() || rules.random_plies)
    return "a ladder plays the book's openings, on which its ratings are anchored";
  if (rules.engines) return "a ladder needs a server";
  return std::nullopt;
}

std::optional<std::string> fault_in_openings(const TournamentRules& rules) {
  for (std::size_t i = 0; i < rules.openings.size(); ++i) {
    if (rules.openings[i].variant != rules.variant) return fmt::format("openings[{}] is of another variant", i);
    if (const auto over = outcome_of(rules.openings[i]))
      return fmt::format("openings[{}] is over already, as {}", i, over->describe());
  }
  return std::nullopt;
}

std::set<int> house_levels_for(const CreateTournament& command) {
  std::set levels(command.house_levels.begin(), command.house_levels.end());
  if (!levels.empty() || !command.rules.is_ladder()) return levels;
  for (int level = 1; level <= kHouseLevels; ++level) levels.insert(level);
  return levels;
}

Decision start(const Tournament& tournament, const Act& act) {
  if (tournament.is_ladder() && tournament.status == TournamentStatus::running) return {};
  if (tournament.status != TournamentStatus::open) return refuse_state(tournament);
  if (tournament.entrants.size() < 2) {
    return refuse(Code::wrong_state,
                  fmt::format("Tournament {} needs 2 entrants, and has {}. Its creator plays only by joining.",
                              number_of(tournament.id), tournament.entrants.size()));
  }
  return record(TournamentStarted{tournament.id, act});
}

}  // namespace

std::optional<std::string> fault_in_rules(const TournamentRules& rules) {
  if (auto fault = fault_in_names(rules)) return fault;
  if (auto fault = fault_in_numbers(rules)) return fault;
  const bool is_swiss = rules.format == TournamentFormat::swiss;
  if (is_swiss != rules.rounds.has_value()) return is_swiss ? "swiss needs rounds" : "rounds is only for swiss";
  if (rules.is_ladder()) return fault_in_ladder(rules);
  if (!rules.sprt) return std::nullopt;
  if (is_swiss) return "sprt is for a match of two players, not for swiss";
  if (const auto fault = rules.sprt->fault()) return fmt::format("in sprt, {}", *fault);
  return std::nullopt;
}

std::optional<std::string> fault_in_size(std::size_t players, const TournamentRules& rules) {
  if (rules.is_ladder()) return std::nullopt;  // Its limits are on rows, in `check_room_on_ladder`.
  if (rules.sprt && players > 2) return "sprt is for a match of two players";
  if (players > kMostEntrants) return fmt::format("there can be {} entrants at most", kMostEntrants);
  if (const std::uint64_t games = games_among(players, rules); games > kMostTournamentGames)
    return fmt::format("{} entrants would play {} games, and the most is {}", players, games, kMostTournamentGames);
  return std::nullopt;
}

Refusal no_such_tournament(TournamentId id) {
  return {Code::not_found, fmt::format("There is no tournament {}.", number_of(id))};
}

Decision refuse_state(const Tournament& tournament) {
  return refuse(Code::wrong_state,
                fmt::format("Tournament {} is {}.", number_of(tournament.id), name_of(tournament.status)));
}

std::optional<Refusal> check_authority(const Tournament& tournament, const Act& act) {
  if (act.by == Authority::organiser || (act.creator && act.creator == tournament.creator)) return std::nullopt;
  return Refusal{Code::forbidden, fmt::format("Only its creator or the organiser can do that to tournament {}.",
                                              number_of(tournament.id))};
}

std::optional<Refusal> check_room(const Tournaments& all, const Tournament& tournament, PlayerId player,
                                  const std::optional<std::string>& version) {
  if (tournament.is_ladder()) return check_room_on_ladder(tournament, player, version);
  const auto number = number_of(tournament.id);
  if (const auto fault = fault_in_size(tournament.entrants.size() + 1, *tournament.rules))
    return Refusal{Code::wrong_state, fmt::format("Tournament {} is full: {}.", number, *fault)};
  if (tournament.entrants.empty() || !shut_out_candidate(all, *tournament.rules, tournament.entrants[0].player, player))
    return std::nullopt;
  return Refusal{Code::wrong_state, fmt::format("The last place in tournament {} is for its candidate, {}.", number,
                                                tournament.rules->candidate.value())};
}

Decision end_tournament(const Tournament& tournament, TournamentStatus status, std::optional<Act> act) {
  Decision decision;
  if (tournament.status == TournamentStatus::running && tournament.is_under_test())
    decision.events.emplace_back(SprtEnded{tournament.id, std::nullopt, tournament.tested});
  decision.events.emplace_back(TournamentEnded{tournament.id, status, std::move(act)});
  return decision;
}

Decision decide(const Tournaments& tournaments, const CreateTournament& command) {
  if (command.is_standing_ladder && standing_ladder(tournaments, command.rules.variant) != nullptr) return {};
  TournamentCreated created{TournamentId{static_cast<std::uint32_t>(tournaments.all.size() + 1)}, command.creator,
                            command.rules};
  TournamentRules& rules = created.rules;
  rules.name = tidy_name(rules.name);
  for (std::string& name : rules.invited) name = tidy_name(name);
  if (rules.candidate) rules.candidate = tidy_name(*rules.candidate);
  std::vector<PlayerId> entrants(command.engines.size());
  std::ranges::transform(command.engines, entrants.begin(), &EngineDeclared::player);
  for (const int level : house_levels_for(command)) entrants.push_back(tournaments.house.at(level));

  auto fault = fault_in_rules(rules);
  if (rules.engines && std::set(entrants.begin(), entrants.end()).size() < std::max<std::size_t>(entrants.size(), 2))
    fault = "it needs 2 engines or more, each a player of its own";
  if (!fault) fault = fault_in_size(std::max<std::size_t>(entrants.size(), 2), rules);
  if (!fault && entrants.size() == 2 && shut_out_candidate(tournaments, rules, entrants[0], entrants[1]))
    fault = "in sprt, candidate is neither of the two entrants";
  if (!fault) fault = fault_in_openings(rules);
  if (fault) return refuse(Code::bad_request, *fault + ".");

  Decision decision = record(created);
  for (const PlayerId player : entrants) decision.events.emplace_back(TournamentJoined{created.tournament, player});
  for (EngineDeclared engine : command.engines) {
    engine.tournament = created.tournament;
    decision.events.emplace_back(std::move(engine));
  }
  if (rules.engines || (rules.is_ladder() && !rules.starts_at))
    decision.events.emplace_back(TournamentStarted{created.tournament});
  return decision;
}

Decision decide(const Tournaments& tournaments, const ChangeTournament& command) {
  using Action = ChangeTournament::Action;
  const Tournament* tournament = tournaments.find(command.tournament);
  if (tournament == nullptr) return {.refusal = no_such_tournament(command.tournament)};
  if (command.action == Action::join || command.action == Action::leave)
    return join_or_leave(tournaments, *tournament, command);
  const Act act = command.player ? Act::of(*command.player, command.reason) : Act{.reason = command.reason};
  if (auto refusal = check_authority(*tournament, act)) return {.refusal = std::move(refusal)};
  if (command.action == Action::start) return start(*tournament, act);
  if (tournament->is_over()) return refuse_state(*tournament);
  // A ladder has no other way to finish.
  const bool finishes = tournament->is_ladder() && tournament->status == TournamentStatus::running;
  return end_tournament(*tournament, finishes ? TournamentStatus::finished : TournamentStatus::cancelled, act);
}

}  // namespace hnefatafl::events
