// Whatever can be written is read back equal: from the log, the journal and the export.

#include <fmt/core.h>

#include <limits>

#include "engine/rules/fen.h"
#include "engine/rules/rules.h"
#include "events/archive/indexer.h"
#include "events/formats/event_json.h"
#include "events/formats/export_file.h"
#include "events/game/game_report.h"
#include "events/journal/batch.h"
#include "events/journal/journal_reader.h"
#include "events/journal/layout.h"
#include "events/support/unicode.h"
#include "events/tournament/progress.h"
#include "tests/support/property.h"
#include "tests/support/recorded_events.h"
#include "tests/support/scratch.h"
#include "tests/support/stored_log.h"

namespace hnefatafl::test {
namespace {

using namespace events;
using namespace std::chrono_literals;
using namespace std::string_literals;

constexpr std::uint32_t kLargestCount = std::numeric_limits<std::uint32_t>::max();

template <class Value>
Value one_of(const std::vector<Value>& values) {
  return values.at(static_cast<std::size_t>(pick(0, static_cast<int>(values.size()))));
}

std::string edge_text() {
  std::string text;
  for (int parts = pick(0, 4); parts > 0; --parts) {
    text += one_of<std::string>({"a",      "A",      " ",          "\"",         "\\",      "\0"s,    "\r\n",
                                 "\x1B",   "\x7F",   "\u00A0",     "e\u0301",    "\u00DF",  "\u200B", "\u2028",
                                 "\uFEFF", "\uFFFF", "\U0001F3F0", "\U0010FFFF", "House-6", "null"});
  }
  return text;
}

engine::Position edge_position(engine::Variant variant = engine::kDefaultVariant) {
  const auto board = one_of<std::string>(
      {"3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3", "9/5K3/9/9/9/9/1A7/9/9", "9/9/9/9/9/9/1A7/9/9"});
  return engine::parse_fen(fmt::format("{} {} {} {}", board, one_of<char>({'a', 'd'}), one_of<int>({0, 49, 50}),
                                       one_of<std::uint32_t>({1, 1'000'000, kLargestCount - 1, kLargestCount})),
                           variant);
}

Millis edge_span() {
  return one_of<Millis>({0ms, 1ms, 24h, Millis{(1 << 28) - 2}, Millis{(1 << 28) - 1}, Millis{1LL << 32}, kLongestSpan});
}

/// Fills any event through its own list of fields, so a new type or field is covered without a line here.
struct EdgeValues {
  static constexpr int kPlayers = 3;

  static bool predates(int /*version*/, std::string_view /*key*/) { return false; }

  static void fill(bool& flag) { flag = pick(0, 2) == 1; }
  static void fill(int& number) { number = one_of<int>({0, 1, -1, 64, kLargestStoredInt, -kLargestStoredInt}); }
  static void fill(std::uint32_t& count) { count = one_of<std::uint32_t>({0, 1, 127, 128, kLargestCount}); }
  static void fill(std::uint64_t& count) { count = one_of<std::uint64_t>({0, 1ULL << 32, kLargestStoredLong}); }
  static void fill(double& number) {
    number =
        one_of<double>({0, 0.05, -1000, 1e-9, 1.0 / 3, 5e-324, 4294967296, 1e22, std::numeric_limits<double>::max()});
  }
  static void fill(std::string& text) { text = edge_text(); }
  static void fill(Millis& span) { span = edge_span(); }
  static void fill(Instant& time) { time = one_of<Instant>({Instant{}, kMorning, EventStore::kLatestTime}); }
  static void fill(engine::Position& position) { position = edge_position(); }
  static void fill(PlayerId& player) { player = static_cast<PlayerId>(pick(1, kPlayers + 1)); }
  static void fill(GameId& game) { game = GameId{one_of<std::uint32_t>({1, 128, kLargestCount})}; }
  static void fill(TournamentId& id) { id = TournamentId{one_of<std::uint32_t>({1, 128, kLargestCount})}; }
  static void fill(ChallengeId& id) { id = ChallengeId{one_of<std::uint32_t>({1, 128, kLargestCount})}; }
  static void fill(engine::Move& move) {
    move = {engine::Square(pick(0, engine::kSquareCount)), engine::Square(pick(0, engine::kSquareCount))};
  }

  template <NamedEnum Enum>
  static void fill(Enum& value) {
    value = static_cast<Enum>(pick(0, static_cast<int>(names_of(value).size())));
  }

  template <class Value>
  static void fill(std::optional<Value>& value) {
    group("", value, [](Value& given) { fill(given); });
  }

  template <std::ranges::range List>
  static void fill(List& items) {
    if constexpr (requires { items.resize(0); }) items.resize(static_cast<std::size_t>(pick(0, 4)));
    for (auto& item : items) fill(item);
  }

  template <class... Types>
  static void fill(std::variant<Types...>& value) {
    const EdgeValues field;
    read_alternative(static_cast<std::size_t>(pick(0, sizeof...(Types))), value, field);
  }

  void operator()(std::string_view /*key*/, auto& value) const { fill(value); }
  static void own_id(std::string_view /*key*/, PlayerId& player) { fill(player); }

  void operator()(std::string_view /*key*/, engine::Captures& captures, engine::Move move) const {
    for (const engine::Direction direction : engine::kDirections) {
      if (move.to.has_neighbour(direction) && pick(0, 2) == 1) captures.add(direction);
    }
  }

  static void group(std::string_view /*key*/, auto& value, auto each) {
    if (pick(0, 3) > 0) each(value.emplace());
  }
};

/// Carries out real decisions, with no actors. A refusal simply leaves no event.
struct Decider {
  Decider() { apply(decide(state.accounts, OpenHouse{})); }

  void apply(const Decision& decision) {
    if (decision.events.empty()) return;
    const Seq last = log.append({kEndOfLog}, decision.events, kMorning).value();
    log.read(last - decision.events.size(), last, [this](const Recorded& recorded) { evolve(state, recorded); });
  }

  PlayerId add_player() {
    const std::size_t before = state.accounts.players.size();
    while (state.accounts.players.size() == before)
      apply(decide(state.accounts, Register{edge_text() + one_of<std::string>({"", std::to_string(before)})}));
    return state.accounts.players.back().player;
  }

  static TournamentRules edge_rules() {
    TournamentRules rules{
        .name = "x" + edge_text(),
        .format = static_cast<TournamentFormat>(pick(0, 3)),
        .games_per_pair = one_of<std::uint32_t>({2, 4, kMostTournamentGames}),
        .concurrency = one_of<std::uint32_t>({1, 2}),
        .clock = {one_of<Millis>({1ms, 24h}), one_of<std::optional<Millis>>({std::nullopt, 0ms, 24h})},
        .random_plies = one_of<std::optional<std::uint32_t>>({std::nullopt, 0U, 2U, kMostRandomPlies}),
        .rated = pick(0, 2) == 1};
    EdgeValues::fill(rules.variant);
    if (find_control_character(rules.name)) rules.name = "x";
    EdgeValues::fill(rules.seed);
    if (const engine::Position opening = edge_position(rules.variant); !outcome_of(opening)) rules.openings = {opening};
    if (rules.format == TournamentFormat::swiss) rules.rounds = 1;
    if (!rules.rounds && pick(0, 2) == 1)
      rules.sprt = one_of<engine::Sprt>({{-1000, 1000, 0.49, 0.5}, {5e-324, 1.0 / 3, 1e-9, 1e-9}});
    return rules;
  }

  void play(const Game& game) {
    const GameId id = game.id();
    const PlayerId mover = game.setup.seats[game.current.side_to_move()].player;
    const std::string bytes = edge_text() + one_of<std::string>({"", "\xFF", "\xED\xA0\x80", std::string(999, '\x01')});
    const std::string move = pick(0, 4) == 0 ? bytes : one_of(legal_names(game.position()));
    const auto thinking = one_of<Millis>({0ms, game.current.time_for_move() - 1ms, edge_span()});
    if (game.setup.is_on_runner()) {
      // A worker may report any time.
      const auto time = one_of<Millis>({-1ms, thinking, Millis::max()});
      return apply(decide(
          game,
          ReportGame{
              id,
              {{move, time, {.score = one_of<int>({0, kLargestStoredInt, std::numeric_limits<int>::min()})}}},
              {{one_of<engine::Side>({engine::kSides.begin(), engine::kSides.end()}), time, bytes, {bytes, ""}}}},
          {}));
    }
    if (pick(0, 6) == 0) return apply(decide(game, Resign{id, mover}, {thinking}));
    apply(decide(game,
                 PlayMove{id, mover, move,
                          one_of<std::optional<std::size_t>>({std::nullopt, game.moves.size(), kLargestCount}), bytes},
                 {thinking}));
  }

  static std::vector<std::string> legal_names(const engine::Position& position) {
    std::vector<std::string> names;
    for (const engine::Move move : legal_moves(position)) names.push_back(move.name());
    return names;
  }

  void run_tournament() {
    constexpr TournamentId kId{1};
    const std::vector players{add_player(), add_player()};
    CreateTournament command{players[0], edge_rules()};
    if (pick(0, 3) == 0) {
      command.rules.engines = edge_text();
      command.engines = {
          {.player = players[0], .clock = {command.rules.clock}},
          {.player = players[1], .clock = {{1ms, 24h}, one_of<std::uint32_t>({0, 1}), one_of<Millis>({0ms, 24h})}}};
    }
    apply(decide(state.tournaments, command));
    RC_ASSERT(state.tournaments.all.size() == 1U);
    using Action = ChangeTournament::Action;
    for (const PlayerId player : players)
      apply(decide(state.tournaments, ChangeTournament{Action::join, kId, player, {}, {}, command.rules.variant}));
    apply(decide(state.tournaments, ChangeTournament{Action::start, kId, players[0]}));
    for (int steps = 0; steps < 30; ++steps) {
      apply(decide(state.tournaments, AdvanceTournament{kId}));
      for (std::uint32_t id = 1; id <= state.games; ++id) {
        if (const Game game = replay_game(log, GameId{id}, kEndOfLog); !game.is_over()) play(game);
      }
    }
    apply(decide(state.tournaments, ChangeTournament{Action::cancel, kId, players[0]}));
    apply(decide(fold<Ratings>(log), RateNextGame{}));
  }

  /// Through SQLite, and from there through an export.
  bool reads_back() {
    const Scratch folder;
    write_journal(folder.path(), log);
    const auto written = all_events(log);
    Indexer indexer{Snapshot{}};
    for (const Recorded& recorded : written) indexer.add(recorded);
    const std::string snapshot = packed(indexer.snapshot());
    RC_ASSERT(packed(Indexer(unpack_snapshot(snapshot)).snapshot()) == snapshot);
    return read_all(JournalReader(journal_in(folder.path()))) == written &&
           read_export(export_of(JournalReader(journal_in(folder.path())))) == written;
  }

  Log log;
  LogState state;
};

}  // namespace

TEST_CASE("every type of event comes back with its edge values, from the log, a batch and JSON") {
  LogValidator validator;
  // The first two have the same key, as after a change to the Unicode tables.
  for (const char* name : {"Åsa", "ÅSA", "\u200B"})
    validator.admit({validator.state().last_seq + 1, kMorning,
                     PlayerRegistered{static_cast<PlayerId>(validator.state().last_seq + 1), name}},
                    [](const Recorded& /*recorded*/) {});

  check_property("of each type", [&validator] {
    for (std::size_t type = 0; type < kEventNames.size(); ++type) {
      Recorded written{1, one_of<Instant>({Instant{}, kMorning, EventStore::kLatestTime}), {}};
      const EdgeValues field;
      read_alternative(type, written.event, field);

      EventStore store;
      store.push_back(written.event, written.time);
      RC_ASSERT((store.at(1) == written));

      BatchWriter batch;
      batch.add(written);
      RC_ASSERT(read_batch(batch.bytes(), 1, [&](const Recorded& read) { RC_ASSERT((read == written)); }) == 1U);

      const std::string line =
          to_json([&](JsonWriter& json) { write_event(json, written, validator.state().accounts, std::nullopt); });
      RC_LOG() << line;
      RC_ASSERT((read_event(JsonFields(parse_json(lines_of(line).next().value())), validator) == written));
    }
  });
}

TEST_CASE("whatever is decided on edge values comes back from the journal and from an export") {
  check_property("in a tournament", [] {
    Decider decider;
    decider.run_tournament();
    RC_ASSERT(decider.reads_back());
  });
}

TEST_CASE_METHOD(Decider, "the largest tournament fits on a line of an export") {
  const engine::Position longest =
      engine::parse_fen("1A1A1A1A1/1A1A1A1A1/1A1A1A1A1/1A1A1A1A1/1D1D1D1D1/1D1D1D1D1/1K7/9/9 a 49 4294967295");
  std::string name;
  for (std::size_t i = 0; i < kLongestName; ++i) name += "\U0001F3F0";
  apply(decide(state.tournaments, CreateTournament{.rules = {.name = name,
                                                             .clock = {24h},
                                                             .openings = std::vector(kMostOpenings, longest),
                                                             .invited = std::vector(kMostInvited, name)}}));
  REQUIRE(state.tournaments.all.size() == 1);
  CHECK(reads_back());
}

}  // namespace hnefatafl::test
