#include "cli/source/stored_games.h"

#include <algorithm>

#include "cli/source/game_spool.h"
#include "cli/source/indexed_source.h"

namespace hnefatafl::cli {
namespace {

using events::GameId;
using events::Recorded;

constexpr std::size_t kGamesListedAtOnce = 4096;
constexpr std::size_t kGamesReadAtOnce = 256;

/// What the index has settled comes from the archive, and all else from a spool.
class StoredGames final : public SelectedGames {
 public:
  StoredGames(const std::string& source, const GameSelection& selection)
      : name_(source), source_(source), snapshot_(source_.snapshot()) {
    fill_spool(source_.reader());
    const events::GameFilter filter = selection.filter_for(source_.reader());
    player = filter.player;
    with_fallback([&] {
      ids.clear();
      pick_spooled(filter, selection);
      pick_archived(filter, selection);
    });
    keep_newest(selection);
  }

  const std::string& log_id() const override { return source_.reader().header().log_id; }
  const events::Accounts& accounts() const override { return source_.reader().state().accounts; }
  const events::Tournaments& tournaments() const override { return source_.reader().state().tournaments; }

  void each(const Visitor& visit) override {
    for (std::span<const GameId> rest(ids); !rest.empty();) {
      const auto some = rest.first(std::min(rest.size(), kGamesReadAtOnce));
      rest = rest.subspan(some.size());
      std::vector<std::vector<Recorded>> archived;
      with_fallback([&] { archived = read_archived(some); });
      for (auto next = archived.begin(); const GameId id : some) {
        std::vector<Recorded> events;
        if (snapshot_->has_settled(id)) events = std::move(*next++);
        spool_->replay(id, [&events](const Recorded& recorded) { events.push_back(recorded); });
        visit(events);
      }
    }
  }

 private:
  void fill_spool(events::LogReader& reader, events::Seq up_to = events::kEndOfLog) {
    spool_.emplace();
    snapshot_->replay_games([this](const Recorded& recorded) { spool_->add(recorded); });
    reader.read([&](const Recorded& recorded) {
      if (recorded.seq > up_to) return;
      spool_->add(recorded);
      const auto* voided = std::get_if<events::GameVoided>(&recorded.event);
      if (voided != nullptr && snapshot_->has_settled(voided->game)) voided_.push_back(voided->game);
    });
    std::ranges::sort(voided_);
  }

  /// Runs `step`, and once more without the index if that proves damaged.
  void with_fallback(const std::function<void()>& step) {
    try {
      step();
    } catch (const events::ArchiveError&) {
      snapshot_ = events::empty_snapshot();
      fill_spool(*open_source(name_), source_.reader().state().last_seq);
      step();
    }
  }

  void pick_spooled(const events::GameFilter& filter, const GameSelection& selection) {
    const std::vector<GameId>& started = spool_->started();
    for (auto id = started.rbegin(); id != started.rend() && !selection.is_past_limit(ids.size()); ++id) {
      events::GameSummary game;
      spool_->replay(*id, [&game](const Recorded& recorded) { evolve(game, recorded); });
      if (filter.passes(game)) ids.push_back(*id);
    }
  }

  void pick_archived(const events::GameFilter& filter, const GameSelection& selection) {
    auto page = events::Catalog(*snapshot_).for_archive(filter);
    if (!page) return;
    page->voided = voided_;
    page->limit = std::min(selection.limit.value_or(kGamesListedAtOnce) + 1, kGamesListedAtOnce);
    for (const std::size_t spooled = ids.size(); !selection.is_past_limit(ids.size() - spooled);) {
      const std::vector<events::GameSummary> games = source_.archive().select(*page);
      // The index of a running server may have gone on.
      for (const events::GameSummary& game : games) {
        if (snapshot_->has_settled(game.game)) ids.push_back(game.game);
      }
      if (games.size() < page->limit) return;
      page->before = games.back().game;
    }
  }

  std::vector<std::vector<Recorded>> read_archived(std::span<const GameId> some) const {
    std::vector<GameId> settled;
    std::ranges::copy_if(some, std::back_inserter(settled), [this](GameId id) { return snapshot_->has_settled(id); });
    if (settled.empty()) return {};
    return source_.archive().events_of(settled, snapshot_->seq());
  }

  std::string name_;
  IndexedSource source_;
  events::SnapshotPtr snapshot_;
  std::optional<GameSpool> spool_;
  std::vector<GameId> voided_;  ///< Since the snapshot, of the games that it has settled.
};

}  // namespace

std::unique_ptr<SelectedGames> select_stored_games(const std::string& source, const GameSelection& selection) {
  return std::make_unique<StoredGames>(source, selection);
}

}  // namespace hnefatafl::cli
