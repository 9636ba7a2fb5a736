#include "events/archive/index_check.h"

#include <algorithm>

namespace hnefatafl::events {
namespace {

constexpr std::size_t kRowsAtOnce = 4096;

void require_same(bool is_same, std::string_view what, std::uint64_t number) {
  if (!is_same) throw IndexFault::damaged(fmt::format("{} {} is not as the events have it", what, number));
}

}  // namespace

IndexCheck::IndexCheck(const std::filesystem::path& index) : index_(index) {
  query_index(index_, [this](Database& database, const IndexHead& /*head*/) {
    stored_ = read_snapshot(database);
    names_stored_ = read_player_names(database);
    rows_stored_ = check_index_integrity(database);
  });
}

void IndexCheck::add(const Recorded& recorded) {
  if (recorded.seq > stored_.seq()) return;
  indexer_.add(recorded);
  const bool is_last = recorded.seq == stored_.seq();
  if (is_last || indexer_.rows().size() >= kRowsAtOnce) compare_rows();
  if (is_last) compare_snapshot();
}

void IndexCheck::compare_rows() {
  const IndexRows rows = std::exchange(indexer_.rows(), {});
  rows_compared_ += rows.games.size() + rows.late_events.size() + rows.ratings.size();
  voided_.insert(rows.voided.begin(), rows.voided.end());
  query_index(index_, [&rows](Database& index, const IndexHead& /*head*/) {
    for (const SettledGame& game : rows.games) {
      SettledGame stored = read_settled_game(index, game.summary.game);
      stored.summary.voided = false;  // That comes later.
      require_same(stored == game, "game", number_of(game.summary.game));
    }
    for (const GameId game : rows.voided)
      require_same(read_settled_game(index, game).summary.voided, "game", number_of(game));
    for (const LateEvent& late : rows.late_events)
      require_same(std::ranges::count(read_late_events(index, late.game), late.seq) == 1, "event", late.seq);
    for (const auto& [player, variant, number, point] : rows.ratings)
      require_same(read_ratings(index, {player, variant, number - 1, number}).at(0) == point, "the rating of game",
                   number_of(point.game));
  });
}

void IndexCheck::compare_snapshot() const {
  const Accounts accounts = state_at<Accounts>(stored_);
  for (const PlayerRegistered& player : accounts.players) {
    const std::size_t number = number_of(player.player);
    require_same(number <= names_stored_.size() && names_stored_[number - 1] == player.name, "player", number);
  }
  const std::size_t rows_due = rows_compared_ + accounts.players.size() + voided_.size();
  if (rows_stored_ != rows_due)
    throw IndexFault::damaged(fmt::format("it has {} rows, and the events give {}", rows_stored_, rows_due));
  require_same(packed(indexer_.snapshot()) == packed(stored_), "the snapshot at event", stored_.seq());
}

}  // namespace hnefatafl::events
