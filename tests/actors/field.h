#pragma once

#include <fmt/core.h>

#include "engine/rules/rules.h"
#include "events/audit/verifier.h"
#include "tests/support/simulation.h"

namespace hnefatafl::test {

using Action = events::ChangeTournament::Action;
using Steer = events::SteerTournament::Action;

inline constexpr events::TournamentId kFirst{1};

class LiveLogReader : public events::LogReader {
 public:
  explicit LiveLogReader(events::Log& log) : LogReader("the log"), events_(all_events(log)) {
    begin({log.id(), events_.size()});
  }

 private:
  void produce(const events::EventVisitor& admit) override { std::ranges::for_each(events_, admit); }

  std::vector<events::Recorded> events_;
};

/// A tournament that has started. Its players are named by their places.
struct Field {
  Field(std::size_t size, events::TournamentRules rules) {
    rules.name = "Test";
    rules.clock = {std::chrono::seconds(10), std::chrono::seconds(1)};
    while (players.size() < size) players.push_back(simulation.add_player(fmt::format("p{}", players.size())));
    simulation.ask<actors::CreateTournamentRequest>({players[0], std::move(rules)});
    for (std::size_t place = 0; place < size; ++place) change(Action::join, place);
    change(Action::start, 0);
  }

  /// A long change is answered after the director's rests, and its reads of games.
  template <class Message>
  actors::Answer<typename Message::Value> await(typename Message::Question question) {
    using Value = typename Message::Value;
    std::optional<actors::Answer<Value>> answer;
    Message request{std::move(question), {}};
    request.reply = actors::Reply<Value>([&](const auto& given) { answer = given; });
    simulation.system().send(request);
    for (simulation.run(); !answer;) {
      if (simulation.run_searches() == 0) simulation.pass(events::Millis{1});
    }
    return *answer;
  }

  actors::Answer<> change(Action action, std::size_t place) {
    return await<actors::ChangeTournamentRequest>({action, kFirst, players[place]});
  }

  /// As the organiser. These give any refusal.
  std::optional<events::Refusal> steer(Steer action, std::size_t place = 0) {
    return await<actors::SteerTournamentRequest>({action, kFirst, {}, players[place]}).refusal;
  }

  std::optional<events::Refusal> void_game(events::GameId game, bool replay) {
    return await<actors::VoidGameRequest>({.tournament = kFirst, .game = game, .replay = replay}).refusal;
  }

  events::Standings standings() { return *simulation.ask<actors::StandingsRequest>(kFirst).value; }

  std::vector<events::Game> active_games() {
    std::vector<events::Game> games;
    for (const events::GameStarted& started : events_of<events::GameStarted>(simulation.log()))
      games.push_back(simulation.game(started.game));
    std::erase_if(games, [](const events::Game& game) { return game.is_over(); });
    return games;
  }

  /// The player who joined later gives up.
  void win_for_the_earlier(const events::Game& game) {
    simulation.ask<actors::ResignRequest>(
        {game.id(), std::max(game.setup.seats.attackers.player, game.setup.seats.defenders.player)});
  }

  void play_moves(events::GameId id, int plies) {
    while (plies-- > 0) {
      const events::Game game = simulation.game(id);
      const events::PlayerId mover = game.setup.seats[game.position().side_to_move].player;
      simulation.ask<actors::MoveRequest>({id, mover, legal_moves(game.position())[0].name()});
    }
  }

  void play_out() {
    for (auto games = active_games(); !games.empty(); games = active_games()) win_for_the_earlier(games.back());
  }

  std::vector<double> points() {
    std::vector<double> all;
    for (const events::Standings::Row& row : standings().rows) all.push_back(row.points);
    return all;
  }

  void verify_log() {
    LiveLogReader reader(simulation.log());
    verify(reader);
  }

  Simulation simulation;
  std::vector<events::PlayerId> players;
};

}  // namespace hnefatafl::test
