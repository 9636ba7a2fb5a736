#include "events/archive/archive.h"

#include <algorithm>

#include "events/formats/log_reader.h"
#include "events/journal/batch.h"
#include "events/journal/journal_tables.h"

namespace hnefatafl::events {

Archive::Archive(const std::filesystem::path& journal, const std::filesystem::path& index, IndexHead expected)
    : journal_(journal), index_(index), expected_(std::move(expected)) {}

void Archive::read(Seq after, Seq up_to, const EventVisitor& visit) const {
  std::vector<Recorded> page;
  for (; after < up_to; after += kLargestBatch) {
    std::unique_lock lock(mutex_);
    query_journal([&](Database& journal) {
      page.clear();
      read_events(journal, after, std::min(up_to, after + kLargestBatch),
                  [&page](const Recorded& recorded) { page.push_back(recorded); });
    });
    lock.unlock();
    std::ranges::for_each(page, visit);
  }
}

void Archive::replay(GameId game, Seq after, Seq up_to, const EventVisitor& visit) const {
  const auto found = events_of({&game, 1}, up_to, after);
  std::ranges::for_each(found.front(), visit);
}

std::vector<std::vector<Recorded>> Archive::events_of(std::span<const GameId> games, Seq up_to, Seq after) const {
  const std::scoped_lock lock(mutex_);
  std::vector<std::pair<Seq, std::size_t>> places;  // Each with its game's place among `games`.
  look_up([&](Database& index) {
    places.clear();
    for (std::size_t i = 0; i < games.size(); ++i) {
      for (const Seq seq : SeqRuns::seqs_in(read_settled_game(index, games[i]).seqs)) places.emplace_back(seq, i);
      for (const Seq seq : read_late_events(index, games[i])) places.emplace_back(seq, i);
    }
  });
  std::erase_if(places, [&](const auto& place) { return place.first <= after || place.first > up_to; });
  std::ranges::sort(places);
  const auto give_up_on = [&](std::size_t i) {
    give_up_on_index(IndexFault::damaged(fmt::format("it misplaces an event of game {}", number_of(games[i]))));
  };
  std::vector<Seq> seqs;
  for (const auto& [seq, i] : places) {
    if (!seqs.empty() && seqs.back() == seq) give_up_on(i);
    seqs.push_back(seq);
  }
  std::vector<Recorded> picked;
  query_journal([&](Database& journal) { picked = pick_events(journal, seqs); });
  std::vector<std::vector<Recorded>> events(games.size());
  for (auto recorded = picked.begin(); const auto& [seq, i] : places) {
    if (game_of(recorded->event) != games[i]) give_up_on(i);
    events[i].push_back(std::move(*recorded++));
  }
  return events;
}

MoveOrder Archive::move_order(GameId game, Seq seq) const {
  const std::scoped_lock lock(mutex_);
  MoveOrder order;
  look_up([&](Database& index) { order = read_settled_game(index, game).move_order_before(seq); });
  return order;
}

std::vector<GameSummary> Archive::select(const GameFilter& filter) const {
  const std::scoped_lock lock(mutex_);
  std::vector<GameSummary> games;
  look_up([&](Database& index) { games = select_settled_games(index, filter); });
  return games;
}

std::vector<RatingPoint> Archive::ratings(RatedGames games) const {
  const std::scoped_lock lock(mutex_);
  std::vector<RatingPoint> points;
  look_up([&](Database& index) { points = read_ratings(index, games); });
  return points;
}

std::vector<PlayerRating> Archive::ratings_at(Moment moment, std::span<const RatedGames> players) const {
  const std::scoped_lock lock(mutex_);
  std::vector<PlayerRating> found;
  look_up([&](Database& index) {
    found.clear();
    for (const RatedGames& games : players) {
      if (const auto point = read_last_rating_by(index, games, moment))
        found.push_back(point->rating_of(games.player, games.variant));
    }
  });
  return found;
}

void Archive::expect(Seq seq) {
  const std::scoped_lock lock(mutex_);
  expected_.seq = seq;
}

std::optional<IndexFault> Archive::fault() const {
  const std::scoped_lock lock(mutex_);
  return fault_;
}

void Archive::use_index(const std::filesystem::path& index) {
  const std::scoped_lock lock(mutex_);
  index_ = ReadConnection(index);
  fault_.reset();
}

void Archive::query_journal(const std::function<void(Database&)>& steps) const {
  const auto damaged = [this](const std::exception& fault) {
    return SourceError(
        fmt::format("{}: the journal is damaged: {}; {}", journal_.file().string(), fault.what(), kSalvageAdvice));
  };
  try {
    journal_.query(steps);
  } catch (const BadRecord& fault) {
    throw damaged(fault);
  } catch (const SqliteError& error) {
    if (error.is_damage()) throw damaged(error);
    throw ArchiveError(fmt::format("the journal cannot be read: {}", error.what()));
  }
}

void Archive::look_up(const std::function<void(Database&)>& steps) const {
  if (fault_) give_up_on_index(*fault_);
  try {
    query_index(index_, [&](Database& index, const IndexHead& head) {
      if (head.log_id != expected_.log_id || head.seq < expected_.seq) throw IndexFault::of_another("journal");
      steps(index);
    });
  } catch (const IndexFault& fault) {
    give_up_on_index(fault);
  } catch (const SqliteError& error) {
    throw ArchiveError(fmt::format("the index cannot be read: {}", error.what()));
  }
}

void Archive::give_up_on_index(const IndexFault& fault) const {
  if (!fault_) fault_ = fault;
  throw ArchiveError("the index is being rebuilt");
}

}  // namespace hnefatafl::events
