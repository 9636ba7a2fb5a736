// The filters of the list of games, and the inverted index that answers them, in memory and on disk alike.

#pragma once

#include <array>
#include <functional>
#include <string_view>
#include <vector>

#include "events/projections/game_summary.h"
#include "events/projections/start_times.h"

namespace hnefatafl::events {

enum class GameResult { win, loss, draw };
inline constexpr std::array<std::string_view, 3> kGameResultNames{"win", "loss", "draw"};

/// Whether games can be picked by how they ended. That would bias whatever compares their results.
enum class OutcomeFilters { offered, left_out };

struct GameFilter {
  static constexpr int kDefaultLimit = 100;

  std::optional<PlayerId> player{};
  std::optional<PlayerId> opponent{};  ///< Needs `player`.
  std::optional<GameResult> result{};  ///< For `player`, and needs it. A game that does not count has none.
  std::optional<TournamentId> tournament{};
  std::optional<engine::Status> status{};
  std::optional<engine::EndReason> reason{};
  std::optional<engine::Variant> variant{};
  std::optional<engine::Side> side{};  ///< That of `player`, and needs it.
  std::optional<Opening> opening{};
  std::optional<Instant> since{};  ///< These two bound the start, and are inclusive.
  std::optional<Instant> until{};
  std::optional<GameId> before{};
  std::size_t limit = kDefaultLimit;

  // What a `Catalog` adds.
  std::vector<IdRange> ranges{IdRange{}};  ///< Where to look, the newest first.
  std::vector<GameId> voided{};            ///< In order. The archive may not know yet of these.

  bool passes(const GameSummary& game) const;

  Instant earliest_start() const { return since.value_or(Instant::min()); }
  Instant latest_start() const { return until.value_or(Instant::max()); }

  /// Whether it asks for what a `GameList` does not say.
  bool asks_about_start() const { return opening || since || until; }
};

/// An opening's id, or "none" for the usual start.
std::string name_in_filter(Opening opening);
std::optional<Opening> parse_opening_filter(std::string_view text);

/// For an error about one.
inline constexpr std::string_view kOpeningFilterForms = "an opening's id, which is 8 consonants, or none";

/// Names a posting list: the finished games with one outcome and variant, and with each of the other values that is not
/// 0. A game is in eight at most. A filter that does not ask about the start is a union of whole lists, so no game is
/// looked at in vain.
struct GameList {
  TournamentId tournament{};
  PlayerId attackers{};
  PlayerId defenders{};
  engine::Status status{};
  engine::EndReason reason{};
  bool voided = false;
  engine::Variant variant{};

  auto operator<=>(const GameList&) const = default;
};

/// Requires a finished game.
std::vector<GameList> lists_of(const GameSummary& game);

/// The finished games, in memory or on disk. Each read offers those in a range, the newest first, until `take` gives
/// false.
class FinishedGames {
 public:
  virtual ~FinishedGames() = default;

  /// Only those with the filter's opening and times.
  virtual void read_list(const GameList& list, IdRange range, const GameFilter& filter,
                         const std::function<bool(GameId)>& take) const = 0;
  virtual void read_opening(Opening opening, IdRange range,
                            const std::function<bool(const GameSummary&)>& take) const = 0;
  virtual bool has_voided() const = 0;
};

/// Those that pass the filter, the newest first.
std::vector<GameId> newest_finished(const GameFilter& filter, const FinishedGames& games);

/// Of two selections, the newest `limit`. The first has the say on a game that is in both.
std::vector<GameSummary> merged(const std::vector<GameSummary>& first, const std::vector<GameSummary>& second,
                                std::size_t limit);

}  // namespace hnefatafl::events
