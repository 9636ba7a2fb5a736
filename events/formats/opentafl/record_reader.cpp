#include "events/formats/opentafl/record_reader.h"

#include <algorithm>

#include "engine/match/elo.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/rules/rules.h"
#include "engine/util/ascii.h"
#include "events/formats/timestamp.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

using engine::EndReason;
using engine::Position;
using engine::quote;
using engine::Status;

constexpr std::string_view kResignation = "---";

struct WrittenMove {
  engine::Move move;
  engine::Captures captures;
  bool ends_game = false;
};

/// Reads such as `Ke5-f5xf6/g5+`.
std::optional<WrittenMove> parse_written_move(std::string_view given) {
  std::string lower = engine::to_lower(given.substr(0, given.find_last_not_of("+-!?") + 1));
  std::erase(lower, 'k');
  std::string_view text = lower;
  const auto move = engine::parse_move(engine::take_until(text, "x"));
  if (!move) return std::nullopt;
  WrittenMove written{*move, {}, given.find("++") != std::string_view::npos};
  while (!text.empty()) {
    const auto victim = engine::parse_square(engine::take_until(text, "/x"));
    if (!victim || !written.captures.add(*move, *victim)) return std::nullopt;
  }
  return written;
}

/// Unknown dates are written with question marks.
Instant parse_date(std::string_view text) {
  std::string date(text);
  std::ranges::replace(date, '.', '-');
  return std::max(parse_iso_8601(date + "T00:00:00Z").value_or(Instant{}), Instant{});
}

/// Reads such as "0 30/0, 412 30/3": the attackers' seconds and overtime, and then the defenders'.
bool is_out_of_time(engine::Side side, std::string_view time_remaining) {
  if (side == engine::Side::defenders) engine::take_until(time_remaining, ",");
  std::string_view clock = engine::take_until(time_remaining, ",");
  const auto is_spent = [](std::string_view number) { return engine::parse_number(number, -1e9, 0.0).has_value(); };
  if (!is_spent(engine::take_word(clock))) return false;
  std::string_view overtime = engine::take_word(clock);
  return overtime.find('/') == std::string_view::npos || is_spent(engine::take_until(overtime, "/")) ||
         is_spent(overtime);
}

/// `++` says that the king is taken, so he need not be listed with the other captures.
bool are_captures_right(const WrittenMove& written, const Position& before, engine::Captures captures) {
  engine::Captures listed = written.captures;
  if (written.ends_game && before.side_to_move == engine::Side::attackers) {
    for (const engine::Square victim : captures.squares(written.move)) {
      if (before.king.contains(victim)) listed.add(written.move, victim);
    }
  }
  return listed == captures;
}

/// Why a game that is not over on the board has that result.
EndReason reason_off_board(Status result, const Position& position, std::string_view termination,
                           std::string_view time_remaining) {
  if (const auto index = engine::find_name(engine::kEndReasonNames, termination)) {
    const auto named = static_cast<EndReason>(*index);
    if (is_on_board(named)) throw BadRecord("the record is cut off: its moves do not reach {}", name_of(named));
    const bool is_of_a_loss = named == EndReason::resignation || named == EndReason::timeout;
    if (is_of_a_loss ? result != Status::draw : named != EndReason::agreement) return named;
  }
  if (result == Status::draw) return EndReason::agreement;
  const engine::Side loser = result == Status::attackers_win ? engine::Side::defenders : engine::Side::attackers;
  if (is_out_of_time(loser, time_remaining)) return EndReason::timeout;
  const bool mentions_time = engine::to_lower(termination).find("time") != std::string::npos;
  return mentions_time && loser == position.side_to_move ? EndReason::timeout : EndReason::resignation;
}

}  // namespace

RecordReader::RecordReader(std::string name, LineReader lines, GameId id)
    : LogReader(std::move(name)), id_(id), lines_(std::move(lines)) {
  locate_faults([this] {
    record_ = parse_record(lines_);
    marks_captures_ = std::ranges::any_of(
        record_.plies, [](const auto& ply) { return ply.text.find_first_of("xX") != std::string::npos; });
    start_game();
    for (const ParsedRecord::Ply& ply : record_.plies) play(ply);
    end_game();
    begin({std::string(kLogId), events_.size(), id_});
    for (const engine::Side side : engine::kSides) {
      const std::string_view player = tag(name_of(side)).value_or("");
      validator().add_guest(std::string(player.empty() ? name_of(side) : player));
    }
  });
}

void RecordReader::produce(const EventVisitor& admit) {
  Seq seq = 0;
  for (const auto& [event, line] : events_) {
    line_ = line;
    admit({++seq, date_, event});
  }
}

std::string RecordReader::place() const { return fmt::format("line {}", line_.value_or(lines_.number())); }

std::optional<std::string_view> RecordReader::tag(std::string_view name) {
  const auto found = record_.tags.find(name);
  if (found == record_.tags.end()) return std::nullopt;
  line_ = found->second.line;
  return found->second.value;
}

void RecordReader::start_game() {
  date_ = parse_date(tag("date").value_or(""));
  const auto rules = tag("rules");
  if (!rules) throw BadRecord("an OpenTafl record needs a [rules:...] tag before its first turn");
  rules_ = parse_rules_string(*rules);
  Position start = rules_.start;
  if (const auto position = tag("position")) start = parse_position_record(*position, false, start.side_to_move);
  if (const auto fen = tag("start-fen")) {
    try {
      const Position with_counters = engine::parse_fen(*fen);
      if (!is_same_position(with_counters, start)) throw BadRecord("start-fen is not the position of the rules");
      start = with_counters;
    } catch (const engine::FenError& error) {
      throw BadRecord("{}", error.what());
    }
  }
  add(GameStarted{id_,
                  {{PlayerId{1}, engine::kStartingElo}, {PlayerId{2}, engine::kStartingElo}},
                  RecordOrigin{},
                  {.start = start, .rated = false}});
  end_if_over_on_board();
}

void RecordReader::play(const ParsedRecord::Ply& ply) {
  line_ = ply.line;
  if (game_.outcome)
    throw BadRecord("{} comes after the game has ended by {}", quote(ply.text), name_of(game_.outcome->reason));
  const Position before = game_.position();
  if (ply.text == kResignation) return add(GameEnded{id_, {loss_for(before.side_to_move), EndReason::resignation}});
  const auto written = parse_written_move(ply.text);
  if (!written) throw BadRecord("{} is not a move", quote(ply.text));
  if (const auto illegal = check_move(before, written->move)) {
    throw BadRecord("{} is illegal: {}", quote(ply.text), illegal->describe());
  }
  const engine::Captures captures = captures_of(before, written->move);
  if (marks_captures_ && !are_captures_right(*written, before, captures)) {
    throw BadRecord("{} has the wrong captures; the move takes {}", quote(ply.text), captures.describe(written->move));
  }
  add(MovePlayed{id_, written->move, captures, {}});
  if (!ply.comment.empty()) add(MoveNoted{id_, ply.comment});
  end_if_over_on_board();

  since_capture_.push_back(before);
  if (!captures.empty()) since_capture_.clear();
  const auto repeats = [this](const Position& earlier) { return is_same_position(earlier, game_.position()); };
  if (rules_.draws_on_repetition && std::ranges::count_if(since_capture_, repeats) >= 2) {
    throw BadRecord(
        "the record is of another variant: it has 'tfr:d' by default where this one has 'tfr:i' (threefold "
        "repetition, which {} brings about)",
        quote(ply.text));
  }
}

void RecordReader::end_game() {
  const std::string_view termination = tag("termination").value_or("");
  const std::string_view time_remaining = tag("time-remaining").value_or("");
  const std::string_view given = tag("result").value_or("?");
  const auto index = engine::find_name(kRecordResults, given);
  if (!index) throw BadRecord("the result must be 1, -1, 0 or ?, not {}", quote(given));
  const auto result = static_cast<Status>(*index);
  if (result == Status::active || result == game_.status()) return;
  if (game_.outcome) throw BadRecord("the result is {}, but the moves end as {}", given, game_.outcome->describe());
  add(GameEnded{id_, {result, reason_off_board(result, game_.position(), termination, time_remaining)}});
}

void RecordReader::end_if_over_on_board() {
  if (const auto outcome = outcome_of(game_.position())) add(GameEnded{id_, *outcome});
}

void RecordReader::add(Event event) {
  evolve(game_, {0, date_, event});
  events_.push_back({std::move(event), line_.value_or(0)});
}

}  // namespace hnefatafl::events
