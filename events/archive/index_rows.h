// What the index keeps besides its snapshot. It holds no event of a settled game, only where the journal has them.

#pragma once

#include <string>
#include <vector>

#include "events/game/move_order.h"
#include "events/projections/game_summary.h"
#include "events/projections/rating_history.h"

namespace hnefatafl::events {

/// The seqs of a game's events, and which of them are moves. Run-length encoding makes a game that was reported whole
/// a few bytes, and any other about two bytes a move.
class SeqRuns {
 public:
  void add(Seq seq, bool is_move);
  std::string finish() &&;

  // These read what `finish` gave.
  static std::vector<Seq> seqs_in(std::string_view bytes);
  static std::size_t moves_before(Seq seq, std::string_view bytes);

 private:
  struct Run {
    Seq after = 0;
    Seq last = 0;
    bool is_moves = false;
  };

  static void each_run(std::string_view bytes, auto visit);
  void close_run();

  std::string bytes_;
  Seq written_ = 0;
  Run open_;
};

struct SettledGame {
  GameSummary summary;
  engine::Side first = engine::Side::attackers;
  std::string start_fen{};
  std::string seqs{};  ///< From `SeqRuns`.

  MoveOrder move_order_before(Seq seq) const { return {summary.players, first, SeqRuns::moves_before(seq, seqs)}; }

  bool operator==(const SettledGame&) const = default;
};

/// An event of a game that was settled already, such as a move that came too late.
struct LateEvent {
  GameId game{};
  Seq seq = 0;
};

struct RatingRow {
  PlayerId player{};
  engine::Variant variant = engine::kDefaultVariant;
  std::uint32_t number = 0;  ///< Among the changes to the player's rating in that variant, from 1.
  RatingPoint point;
};

/// It replaces any earlier one of the player.
struct NameRow {
  PlayerId player{};
  std::string name;
};

struct IndexRows {
  std::vector<NameRow> names;
  std::vector<SettledGame> games;
  std::vector<LateEvent> late_events;
  std::vector<RatingRow> ratings;
  std::vector<GameId> voided;  ///< Each changes the row of a settled game.

  std::size_t size() const { return names.size() + games.size() + late_events.size() + ratings.size() + voided.size(); }
};

}  // namespace hnefatafl::events
