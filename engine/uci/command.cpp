#include "engine/uci/command.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/uci/line_buffer.h"
#include "engine/util/ascii.h"

namespace hnefatafl::engine::uci {
namespace {

constexpr std::array<std::string_view, 5> kWordNames{"uci", "isready", "ucinewgame", "stop", "quit"};
constexpr BySide<std::string_view> kTimeNames{"wtime", "btime"};
constexpr BySide<std::string_view> kIncrementNames{"winc", "binc"};
constexpr std::int64_t kLongestMillis = 1'000'000'000'000;
constexpr int kLargestCount = 1'000'000;

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) {
  throw BadLine(fmt::format(cause, std::forward<Args>(args)...));
}

template <class Number>
Number take_number(std::string_view& rest, std::string_view name, Number lowest, Number highest) {
  const std::string_view word = take_word(rest);
  if (const auto number = parse_number(word, lowest, highest)) return *number;
  refuse("{} needs a whole number from {} to {}, not {}", name, lowest, highest, quote(word));
}

/// Some match runners let a clock go below zero.
Millis take_time(std::string_view& rest, std::string_view name) {
  return std::max(Millis{take_number(rest, name, -kLongestMillis, kLongestMillis)}, Millis{0});
}

/// UCI has an engine pass over the words that it does not know. Gives the first of `known`, which is empty at the end.
std::string_view take_known_word(std::string_view& rest, std::initializer_list<std::string_view> known) {
  std::string_view word = take_word(rest);
  while (!word.empty() && std::ranges::count(known, word) == 0) word = take_word(rest);
  return word;
}

SetOption parse_option(std::string_view rest) {
  if (take_known_word(rest, {"name"}).empty()) refuse("write setoption name NAME value N");
  const std::string name = take_words_before(rest, "value");
  const auto* found =
      std::ranges::find_if(kOptions, [&](auto option) { return equal_ignoring_case(option.name, name); });
  if (found == kOptions.end()) refuse("there is no option {}", quote(name));
  const auto option = static_cast<Option>(found - kOptions.begin());
  if (found->choices.empty()) return {option, take_number(rest, found->name, found->lowest, found->highest)};
  const std::string_view word = take_word(rest);
  if (const auto choice = find_name(found->choices, word)) return {option, static_cast<int>(*choice)};
  refuse("{} needs one of {}, not {}", found->name, fmt::join(found->choices, ", "), quote(word));
}

Position take_start(std::string_view& rest, Variant variant) {
  const std::string_view kind = take_known_word(rest, {"startpos", "fen"});
  const std::string fen = take_words_before(rest, "moves");
  // A move that lacks the word moves must not be passed over.
  if (kind == "startpos" && !parse_move(std::string_view(fen).substr(0, fen.find(' ')))) return start_position(variant);
  if (kind != "fen") refuse("write position startpos or position fen FEN, and then any moves after the word moves");
  try {
    return parse_fen(fen, variant);
  } catch (const FenError& error) {
    throw BadLine(error.what());
  }
}

Line parse_position(std::string_view rest, Variant variant) {
  Line game(take_start(rest, variant));
  for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
    const std::size_t number = game.moves().size() + 1;
    if (const auto outcome = game.outcome())
      refuse("move {}, {}, comes after the end: {}", number, quote(word), outcome->describe());
    if (const auto fault = fault_in_move(game.position(), word)) refuse("move {} is illegal: {}", number, *fault);
    game.play(parse_move(word).value());
  }
  return game;
}

std::vector<Move> take_moves(std::string_view& rest) {
  std::vector<Move> moves;
  for (std::string_view ahead = rest; const auto move = parse_move(take_word(ahead)); rest = ahead)
    moves.push_back(*move);
  if (moves.empty()) refuse("searchmoves needs a move");
  return moves;
}

/// Takes nothing if `name` is not a limit.
void take_limit(std::string_view& rest, std::string_view name, GoLimits& go_limits) {
  if (name == "depth") go_limits.depth = std::min(take_number(rest, name, 1, kLargestCount), kDeepest);
  if (name == "nodes") go_limits.nodes = take_number<std::uint64_t>(rest, name, 1, SearchLimits{}.nodes);
  if (name == "movetime") go_limits.move_time = Millis{take_number<std::int64_t>(rest, name, 0, kLongestMillis)};
  if (name == "movestogo") {
    if (const int moves = take_number(rest, name, 0, kLargestCount); moves > 0) go_limits.moves_to_go = moves;
  }
  for (const Side side : kSides) {
    if (name == kTimeNames[side]) go_limits.time_left[side] = take_time(rest, name);
    if (name == kIncrementNames[side]) go_limits.increment[side] = take_time(rest, name);
  }
}

Go parse_go(std::string_view rest) {
  Go go;
  for (auto word = take_word(rest); !word.empty(); word = take_word(rest)) {
    if (word == "infinite") {
      go.is_infinite = true;
    } else if (word == "mate") {
      go.mate = take_number(rest, word, 1, kLargestCount);
    } else if (word == "searchmoves") {
      go.only = take_moves(rest);
    } else {
      take_limit(rest, word, go.go_limits);
    }
  }
  // Late move reductions can hide a mate from a search of just its length.
  if (go.mate && !go.go_limits.depth) go.go_limits.depth = std::min(2 * *go.mate + 6, kDeepest);
  return go;
}

}  // namespace

Command parse_command(std::string_view line, Variant variant) {
  if (line.size() > kLongestLine) refuse("the line is longer than {} bytes", kLongestLine);
  if (line.find('\0') != std::string_view::npos) refuse("the line has a zero byte; send ASCII or UTF-8, not UTF-16");
  const std::string lower = to_lower(line);
  std::string_view rest = lower;
  for (auto name = take_word(rest); !name.empty(); name = take_word(rest)) {
    if (name == "setoption") return parse_option(rest);
    if (name == "position") return parse_position(rest, variant);
    if (name == "go") return parse_go(rest);
    if (name == "debug" || name == "register" || name == "ponderhit") return Word::nothing;
    if (const auto word = find_name(kWordNames, name)) return static_cast<Word>(*word);
  }
  rest = lower;
  if (const std::string_view first = take_word(rest); !first.empty()) refuse("there is no command {}", quote(first));
  return Word::nothing;
}

std::string position_command(const Line& game) {
  const bool is_from_start = game.start() == start_position(game.start().variant);
  return fmt::format("position {}{}{}\n", is_from_start ? "startpos" : "fen " + to_fen(game.start()),
                     game.moves().empty() ? "" : " moves ", names_of(game.moves()));
}

std::string go_command(const GoLimits& go_limits) {
  std::string command = "go";
  const auto add = [&command](std::string_view name, auto number) { command += fmt::format(" {} {}", name, number); };
  if (go_limits.move_time) add("movetime", go_limits.move_time->count());
  if (go_limits.depth) add("depth", *go_limits.depth);
  if (go_limits.nodes) add("nodes", *go_limits.nodes);
  for (const Side side : kSides) {
    if (const auto left = go_limits.time_left[side]) add(kTimeNames[side], left->count());
  }
  for (const Side side : kSides) {
    if (go_limits.increment[side] > Millis{0}) add(kIncrementNames[side], go_limits.increment[side].count());
  }
  if (go_limits.moves_to_go) add("movestogo", *go_limits.moves_to_go);
  return command + "\n";
}

}  // namespace hnefatafl::engine::uci
