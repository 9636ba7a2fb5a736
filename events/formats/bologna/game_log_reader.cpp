#include "events/formats/bologna/game_log_reader.h"

#include <algorithm>

#include "engine/match/elo.h"
#include "engine/rules/legality.h"
#include "engine/util/ascii.h"
#include "events/formats/bologna/messages.h"
#include "events/support/bad_record.h"
#include "events/support/unicode.h"

namespace hnefatafl::events::bologna {
namespace {

namespace fs = std::filesystem;
using engine::EndReason;
using engine::Side;

constexpr std::string_view kRefereePackage = "competition.tablut.";
constexpr std::string_view kPlayersMark = "Players:";
constexpr std::string_view kMoveMark = "Turn:";
constexpr engine::BySide<std::string_view> kSideLetters{"B", "W"};
constexpr engine::BySide<PlayerId> kGuests{PlayerId{1}, PlayerId{2}};

/// In the order of `engine::Status`.
constexpr std::array<std::string_view, 4> kResultLetters{"", "BW", "WW", "D"};

/// What follows the mark. Java translates all that comes before it.
std::optional<std::string_view> text_after(std::string_view line, std::string_view mark) {
  const std::size_t at = line.find(mark);
  return at == std::string_view::npos ? std::nullopt : std::optional(line.substr(at + mark.size()));
}

/// The time in a name such as `_A_vs_B_1700000000000_gameLog.txt`.
std::optional<Millis> time_in_name(const fs::path& file, std::string_view ending) {
  constexpr std::int64_t kYear2100 = 4'102'444'800'000;
  const std::string name = file.filename().string();
  if (!name.ends_with(ending)) return std::nullopt;
  const std::string_view stem = std::string_view(name).substr(0, name.size() - ending.size());
  const auto millis = engine::parse_number<std::int64_t>(stem.substr(stem.rfind('_') + 1), 0, kYear2100);
  return millis ? std::optional(Millis{*millis}) : std::nullopt;
}

/// The referee begins a system log as it starts, and waits for its players for some minutes at most.
std::optional<fs::path> system_log_of(const fs::path& file, Millis began) {
  std::optional<fs::path> nearest;
  Millis earliest = began - std::chrono::hours(1);
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(fs::absolute(file).parent_path(), ignored)) {
    const auto time = time_in_name(entry.path(), "_systemLog.txt");
    if (!time || *time < earliest || *time > began) continue;
    earliest = *time;
    nearest = entry.path();
  }
  return nearest;
}

bool tells_of_timeout(const fs::path& system_log, Side side) {
  const std::string mark = fmt::format("Timeout! Player {} ", kSideLetters[side]);
  try {
    for (LineReader lines(system_log.string()); const auto line = lines.next();) {
      if (text_after(*line, mark)) return true;
    }
  } catch (const BadRecord& fault) {
    throw BadRecord("{}, which says how the game ended: {}", printable(system_log.string()), fault.what());
  }
  return false;
}

char letter_at(const engine::Position& position, engine::Square square) {
  if (position.king.contains(square)) return 'K';
  for (const Side side : engine::kSides) {
    if (position.pieces[side].contains(square)) return kSideLetters[side].front();
  }
  return square == engine::kThrone ? 'T' : 'O';
}

}  // namespace

bool GameLogReader::begins_with(std::string_view line) {
  return text_after(line, kRefereePackage) || text_after(line, kPlayersMark);
}

GameLogReader::GameLogReader(std::string name, LineReader lines, GameId id, const fs::path& file)
    : LogReader(std::move(name)), id_(id), lines_(std::move(lines)) {
  const auto began = time_in_name(file, "_gameLog.txt");
  date_ = Instant{began.value_or(Millis{})};
  locate_faults([&] {
    add(GameStarted{id_,
                    {{kGuests.attackers, engine::kStartingElo}, {kGuests.defenders, engine::kStartingElo}},
                    RecordOrigin{},
                    {.start = game_.start(), .rated = false}});
    while (const auto line = lines_.next()) read_line(*line);
    if (!players_) throw BadRecord("it names no players; of the referee's logs, give the one that ends in gameLog.txt");
    if (!outcome_ && was_last_move_refused_) lose_by(EndReason::illegal_move);
    const auto system_log = !outcome_ && began ? system_log_of(file, *began) : std::nullopt;
    if (system_log && tells_of_timeout(*system_log, game_.position().side_to_move)) lose_by(EndReason::timeout);
    begin({"bologna", events_.size(), id_});
    for (const Side side : engine::kSides) validator().add_guest((*players_)[side]);
  });
}

void GameLogReader::produce(const EventVisitor& admit) { std::ranges::for_each(events_, admit); }

std::string GameLogReader::place() const { return fmt::format("line {}", lines_.number()); }

void GameLogReader::read_line(std::string_view line) {
  const bool is_rank = line.size() == engine::kBoardSize && line.find_first_not_of("OWBKT") == std::string_view::npos;
  if (is_rank) return check_rank(line);
  next_rank_ = 0;
  if (const auto names = text_after(line, kPlayersMark)) return read_players(*names);
  if (const auto words = text_after(line, kMoveMark)) return read_move(*words);
  if (const auto result = engine::find_name(kResultLetters, line)) read_result(static_cast<engine::Status>(*result));
}

void GameLogReader::read_players(std::string_view names) {
  if (players_) throw BadRecord("a second game begins; a file may hold only one");
  const auto name_or_role = [](std::string_view name, Side side) {
    return name.empty() ? std::string(engine::bologna::kRoles[side]) : storable(printable(name), kLongestName);
  };
  const std::string white = engine::take_words_before(names, "vs");
  players_ = {name_or_role(engine::trim(names), Side::attackers), name_or_role(white, Side::defenders)};
}

// Such as "W Pawn from c5 to c4". It is logged before it is judged.
void GameLogReader::read_move(std::string_view words) {
  if (!players_) throw BadRecord("a move comes before the line that names the players");
  // The referee does not see that a side has no move, and waits for it to send an illegal one.
  if (outcome_ && outcome_->reason == EndReason::no_legal_moves) return;
  if (outcome_) throw BadRecord("a move comes after the game has ended as {}", outcome_->describe());
  const engine::Position before = game_.position();
  const Side side = before.side_to_move;
  if (engine::take_words_before(words, "from") != fmt::format("{} Pawn", kSideLetters[side]))
    throw BadRecord("the next move must begin 'Turn: {} Pawn from'", kSideLetters[side]);
  std::string text = engine::take_words_before(words, "to");
  if (engine::trim(words).empty()) throw BadRecord("the move is cut off");
  text += engine::trim(words);
  was_last_move_refused_ = fault_in_move(before, text).has_value();
  if (was_last_move_refused_) {
    const auto ply = static_cast<std::uint32_t>(game_.moves().size());
    if (++refusals_[side] <= kMostRefusalsKept)
      add(MoveRefused{id_, kGuests[side], side, ply, storable(text, kLongestRefusedMove)});
    return;
  }
  const engine::Move move = engine::parse_move(text).value();
  add(MovePlayed{id_, move, captures_of(before, move), {}});
  game_.play(move);
  outcome_ = game_.outcome();
  if (outcome_) add(GameEnded{id_, *outcome_});
}

// A board is nine such lines, from rank 1.
void GameLogReader::check_rank(std::string_view cells) {
  const engine::Position position = state_at(game_, game_.moves().size()).position;
  const int rank = next_rank_++ % engine::kBoardSize;
  std::string due;
  for (int file = 0; file < engine::kBoardSize; ++file) due += letter_at(position, engine::Square(file, rank));
  if (cells != due)
    throw BadRecord("rank {} is {}, but the moves so far make it {} by Ashton's rules", rank + 1, cells, due);
}

void GameLogReader::read_result(engine::Status result) {
  if (!outcome_ && result == engine::Status::draw) {
    // The referee ends a game that has lasted for hours.
    outcome_ = {result, EndReason::agreement};
    add(GameEnded{id_, *outcome_});
  }
  if (!outcome_ && was_last_move_refused_) lose_by(EndReason::illegal_move);
  if (!outcome_ || outcome_->status != result) {
    throw BadRecord("the result is {}, but the moves {}", name_of(result),
                    outcome_ ? "end as " + outcome_->describe() : "do not end the game");
  }
}

void GameLogReader::lose_by(EndReason reason) {
  outcome_ = {loss_for(game_.position().side_to_move), reason};
  add(GameEnded{id_, *outcome_});
}

void GameLogReader::add(Event event) { events_.push_back({events_.size() + 1, date_, std::move(event)}); }

}  // namespace hnefatafl::events::bologna
