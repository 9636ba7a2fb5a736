// The state of the tournaments: a fold of their events and of their games.

#pragma once

#include <algorithm>
#include <deque>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>

#include "events/accounts/accounts.h"
#include "events/game/game.h"
#include "events/log/event_types.h"
#include "events/ratings/elos.h"
#include "events/support/members.h"
#include "events/tournament/attendance.h"
#include "events/tournament/fingerprint_set.h"
#include "events/tournament/sprt_sample.h"

namespace hnefatafl::events {

struct Tally {
  std::uint32_t wins = 0;
  std::uint32_t losses = 0;
  std::uint32_t draws = 0;

  /// The count of the games that gave so many half points.
  std::uint32_t& of(unsigned half_points) { return *std::array{&losses, &draws, &wins}.at(half_points); }
  std::uint32_t games() const { return wins + losses + draws; }
  std::uint32_t half_points() const { return 2 * wins + draws; }
  Tally for_opponent() const { return {losses, wins, draws}; }

  Tally& operator+=(const Tally& more) { return *this = {wins + more.wins, losses + more.losses, draws + more.draws}; }
};

/// On a ladder, each version of a player is an entrant of its own.
struct Entrant {
  PlayerId player{};
  std::optional<int> house_level{};
  engine::BySide<Tally> results{};
  std::vector<std::uint32_t> bye_rounds{};
  std::uint32_t playing = 0;
  std::uint32_t timeouts = 0;
  std::uint32_t forfeits = 0;  ///< Games that it has lost or drawn so.
  Conduct conduct{};
  std::uint32_t absences = 0;  ///< Since its last move before `last_absence`.
  Seq last_absence = 0;
  bool withdrawn = false;
  std::shared_ptr<const Act> reinstated{};  ///< The last time.
  std::shared_ptr<const EngineDeclared> engine{};
  std::optional<std::string> version{};
  bool is_former = false;  ///< Another version has taken its place, so it is withdrawn too.
  bool has_been_paired = false;
  Instant joined{};  ///< The first time.
  Instant last_timeout{};

  bool is_house() const { return house_level.has_value(); }
  Tally total() const;
};

/// The games of two entrants against each other. The first attacks in the first game of each pair.
struct Meeting {
  std::uint32_t first = 0;  ///< A place among the entrants.
  std::uint32_t second = 0;
  std::uint32_t round = 0;  ///< From 1 in a Swiss.
  std::uint32_t started = 0;
  Tally tally{};                ///< The first's.
  engine::Pentanomial pairs{};  ///< The first's, without the pairs that had a forfeit.

  std::uint32_t other_than(std::uint32_t place) const { return first == place ? second : first; }

  bool is_between(std::uint32_t one, std::uint32_t other) const {
    return std::minmax(one, other) == std::minmax(first, second);
  }
};

/// The games of a meeting that gave points without play: forfeits, and wins in which the winner made no move.
struct Walkovers {
  engine::BySide<Tally> results{};  ///< The first entrant's, by its side.
  Tally forfeits{};                 ///< The part of those that were forfeits.
};

struct WorkerRecord {
  /// A meeting, and the side of its first entrant. Only games that are alike in both can be compared.
  using Stratum = std::pair<std::uint32_t, engine::Side>;

  std::shared_ptr<const WorkerJoined> joined;
  std::uint32_t games = 0;
  std::uint32_t failures = 0;          ///< Games lost by a crash, on time or by an illegal move.
  std::map<Stratum, Tally> results{};  ///< The first entrant's.
};

/// What has come of the acts of a tournament's creator and of the organiser.
struct Steering {
  bool is_paused = false;
  std::set<PlayerId> removed{};
  std::shared_ptr<const Act> voided{};
  std::uint32_t games_voided = 0;
  std::uint32_t games_dropped = 0;  ///< Voided without a replay.
  std::uint32_t replays_due = 0;
  std::vector<std::pair<GameId, Slot>> replays{};  ///< Those that have started, in order.
};

struct Tournament {
  TournamentId id{};
  std::optional<PlayerId> creator{};
  std::shared_ptr<const TournamentRules> rules{};
  TournamentStatus status = TournamentStatus::open;
  std::vector<Entrant>
      entrants{};  ///< In the order that they joined, but with an SPRT's candidate first and the house last.
  std::vector<Meeting> meetings{};
  std::map<std::uint32_t, Walkovers> walkovers{};  ///< By meeting.
  /// By meeting and pair, the score of the one game that counts so far. It outlasts the end, for a game to be voided.
  std::map<std::pair<std::uint32_t, std::uint32_t>, PairScore> half_ended{};
  Steering steering{};
  std::vector<WorkerRecord> workers{};
  std::uint32_t round = 0;
  std::uint32_t games_started = 0;  ///< Without the replays.
  std::uint32_t games_active = 0;
  std::uint32_t games_played = 0;
  std::uint32_t games_repeated = 0;  ///< Those with the players, start and moves of an earlier one.
  std::array<std::uint32_t, engine::kStatusNames.size()> results{};
  std::array<std::uint32_t, engine::kEndReasonNames.size()> endings{};
  engine::Pentanomial tested{};  ///< The pairs that its SPRT has taken.
  std::optional<engine::Hypothesis> verdict{};
  bool has_sprt_ended = false;

  bool is_under_test() const { return rules->sprt && !has_sprt_ended; }
  bool is_over() const { return has_ended(status); }
  bool is_on_runners() const { return rules->engines.has_value(); }
  bool is_ladder() const { return rules->is_ladder(); }
  bool takes_entrants() const { return is_ladder() ? !is_over() : status == TournamentStatus::open; }

  /// Of the player's latest version.
  std::optional<std::uint32_t> place_of(PlayerId player) const;

  /// Of the meeting's entrants, if it is between those players.
  std::optional<engine::BySide<std::uint32_t>> places_in(std::uint32_t meeting, engine::BySide<PlayerId> players) const;

  /// What a game between the entrants in these places is played by.
  GameTerms terms_for(engine::BySide<std::uint32_t> places, const engine::Position& opening) const;

  /// A bye counts as winning all the games of a meeting.
  std::uint32_t half_points_of(const Entrant& entrant) const;

  /// How many slots its schedule has, as things stand. An SPRT may stop sooner.
  std::uint64_t games_scheduled() const;

  /// How many of those are to count.
  std::uint64_t games_total() const;

  /// Its games that are still to be voided with it.
  std::uint64_t games_to_void() const;

  /// A reinstated entrant whose forfeits are still to be voided, if any.
  const Entrant* awaiting_replays() const;
};

/// How many games a tournament has if that many players start it and stay.
std::uint64_t games_among(std::uint64_t players, const TournamentRules& rules);

/// What is kept of a tournament only until its last game is over.
struct Schedule {
  /// For each entrant, its meetings that have games to start. A ladder's always have.
  std::vector<std::vector<std::uint32_t>> unstarted;
  std::unordered_map<std::uint32_t, engine::Position> half_started;  ///< By meeting, the opening to play again.
  std::map<GameId, VoidedSlot> replays_due;                          ///< By the voided game.
  SprtSample sprt_sample;
  PackedApart<FingerprintSet> fingerprints;
  Seq last_change = 0;

  void add_meeting(Tournament& tournament, std::uint32_t first, std::uint32_t second);

  /// The meeting that a game between these entrants would belong to, if any.
  std::optional<std::uint32_t> meeting_of(const Tournament& tournament, std::uint32_t one, std::uint32_t other) const;

  /// That of such a game. Without a meeting, it begins a new one, as it may on a ladder.
  Slot next_slot(const Tournament& tournament, std::uint32_t one, std::uint32_t other) const;
};

struct Tournaments {
  /// No decision depends on the moves but through the attendance. They give the conduct and the repeated games.
  static constexpr EventTypes kFolds =
      EventTypes::all_but<QueueJoined, QueueLeft, MoveNoted, ChallengeIssued, ChallengeClosed>();

  struct Player {
    std::string name_key;
    std::optional<int> house_level;
    bool is_banned = false;
    Elos elos = kStartingElos;
    engine::ByVariant<bool> has_chosen{};  ///< It has had a game of that variant, or has joined a tournament of it.
  };

  struct ActiveGame {
    TournamentId tournament{};
    std::uint32_t number = 0;  ///< Among its tournament's games, from 0.
    Slot slot;
    bool is_replay = false;
    engine::BySide<std::uint32_t> places;
    engine::Side to_move = engine::Side::attackers;
    engine::BySide<Conduct> conduct;
    std::uint64_t fingerprint = 0;
  };

  std::vector<Player> players;
  std::map<int, PlayerId> house;  ///< By level.
  std::deque<Tournament> all;
  std::uint32_t left_out = 0;  ///< How many came before those, in a log of one tournament.
  std::set<TournamentId> unfinished;
  std::map<TournamentId, Schedule> schedules;
  std::unordered_map<GameId, ActiveGame> games;
  GameId last_game{};
  Attendance attendance;

  // The director's work that is due, besides advancing the schedules.

  /// Active games that a withdrawal, a cancellation or a ban has decided. A ban's may be from the queue.
  std::map<GameId, Adjudicate> pending_adjudications;
  std::set<TournamentId> with_banned_entrants;
  std::set<TournamentId> with_games_to_void;
  std::set<std::pair<Instant, TournamentId>> timed_starts;  ///< Of the open ones that have entrants enough.

  const Player& at(PlayerId player) const { return players.at(number_of(player) - 1); }
  const Tournament* find(TournamentId id) const;

  Tournament& operator[](TournamentId id) { return all.at(number_of(id) - left_out - 1); }
  TournamentId last_id() const { return TournamentId{left_out + static_cast<std::uint32_t>(all.size())}; }

  /// For a game between the entrants in these places.
  engine::BySide<Seat> seats_for(const Tournament& tournament, engine::BySide<std::uint32_t> places) const;

  bool is_absent(const Entrant& entrant, const TournamentRules& rules) const {
    return rules.most_absences() > 0 && entrant.absences >= rules.most_absences() &&
           attendance.last_move_of(entrant.player) < entrant.last_absence;
  }

  /// Whether the rules name the player as the one whom their SPRT tests.
  bool is_candidate(PlayerId player, const TournamentRules& rules) const;
};

void evolve(Tournaments& tournaments, const Recorded& recorded);

}  // namespace hnefatafl::events
