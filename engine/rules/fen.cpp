#include "engine/rules/fen.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "engine/util/ascii.h"

namespace hnefatafl::engine {
namespace {

template <class... Args>
[[noreturn]] void refuse(fmt::format_string<Args...> cause, Args&&... args) {
  throw FenError(fmt::format("Bad FEN: {}.", fmt::format(cause, std::forward<Args>(args)...)));
}

void place(Position& position, char letter, Square square) {
  if (letter == 'k') position.king |= Bitboard(square);
  position.pieces[letter == 'a' ? Side::attackers : Side::defenders] |= Bitboard(square);
}

void read_rank(Position& position, std::string_view row, int rank) {
  int width = 0;
  for (const char c : row) {
    const char letter = to_lower(c);
    if (c >= '1' && c <= '9') {
      width += c - '0';
    } else if (letter == 'a' || letter == 'd' || letter == 'k') {
      if (width < kBoardSize) place(position, letter, Square(width, rank));
      ++width;
    } else {
      refuse("rank {} holds {}; use A, D, K and 1 to 9", rank + 1, quote({&c, 1}));
    }
  }
  if (width != kBoardSize) refuse("rank {} has {} squares, not 9", rank + 1, width);
}

void read_board(Position& position, std::string_view board) {
  if (board.empty()) refuse("it is empty");
  const auto ranks = std::ranges::count(board, '/') + 1;
  if (ranks != kBoardSize) refuse("the board needs 9 ranks with / between them, and has {}", ranks);
  for (int rank = kBoardSize - 1; rank >= 0; --rank) read_rank(position, take_until(board, "/"), rank);
  if (position.king.count() > 1) refuse("there are {} kings", position.king.count());
  for (const Side side : kSides) {
    const int count = (position.pieces[side] - position.king).count();
    if (count > kMostSoldiers[side])
      refuse("there are {} {}, and the most is {}", count, name_of(side), kMostSoldiers[side]);
  }
}

Side read_side(std::string_view field) {
  if (equal_ignoring_case(field, "a")) return Side::attackers;
  if (equal_ignoring_case(field, "d")) return Side::defenders;
  if (field.empty()) refuse("the side to move, a or d, is missing");
  refuse("the side to move is {}, not a or d", quote(field));
}

std::uint32_t read_counter(std::string_view field, std::string_view name, std::uint32_t lowest, std::uint32_t highest) {
  if (field.empty()) return lowest;
  if (const auto value = parse_number(field, lowest, highest)) return *value;
  refuse("the {} is {}, not a number from {} to {}", name, quote(field), lowest, highest);
}

void check_squares(const Position& position, const Rules& rules) {
  if (const Bitboard wrong = (position.occupied() - position.king) & rules.kings_squares; !wrong.empty())
    refuse("only the king may stand on {}", wrong.lowest().name());
  if (const Bitboard wrong = position.pieces.defenders & rules.camps; !wrong.empty())
    refuse("only an attacker may stand on the camp square {}", wrong.lowest().name());
}

/// With no variant, it is held to the rules of none.
Position read_fen(std::string_view fen, std::optional<Variant> variant) {
  Position position;
  position.variant = variant.value_or(kDefaultVariant);
  read_board(position, take_word(fen));
  if (variant) check_squares(position, position.rules());
  const auto limit = variant ? position.rules().quiet_ply_limit : std::nullopt;
  const auto most_quiet_plies = static_cast<std::uint32_t>(limit.value_or(kMostQuietPlies));
  position.side_to_move = read_side(take_word(fen));
  position.quiet_plies =
      static_cast<std::uint16_t>(read_counter(take_word(fen), "count of plies since a capture", 0, most_quiet_plies));
  position.move_number = read_counter(take_word(fen), "move number", 1, kHighestMoveNumber);
  if (!trim(fen).empty()) refuse("{} follows the move number", quote(trim(fen)));
  return position;
}

/// By square, with 0 for an empty one.
std::array<char, kSquareCount> letters_of(const Position& position) {
  std::array<char, kSquareCount> letters{};
  position.pieces.attackers.for_each([&](Square square) { letters[static_cast<std::size_t>(square.index())] = 'A'; });
  position.pieces.defenders.for_each([&](Square square) { letters[static_cast<std::size_t>(square.index())] = 'D'; });
  position.king.for_each([&](Square square) { letters[static_cast<std::size_t>(square.index())] = 'K'; });
  return letters;
}

}  // namespace

Position parse_fen(std::string_view fen, Variant variant) { return read_fen(fen, variant); }

Position parse_stored_fen(std::string_view fen) { return read_fen(fen, std::nullopt); }

std::string to_fen(const Position& position) {
  std::array<char, 128> text;
  char* end = text.data();
  const auto letters = letters_of(position);
  // No branch depends on the board, which no processor could foresee: an empty square adds to the digit before it.
  for (int rank = kBoardSize - 1; rank >= 0; --rank) {
    int run = 0;
    for (int file = 0; file < kBoardSize; ++file) {
      const char letter = letters[static_cast<std::size_t>(Square(file, rank).index())];
      const int if_empty = -static_cast<int>(letter == 0);
      run = (run + 1) & if_empty;
      end -= static_cast<int>(run > 1);
      *end++ = static_cast<char>(letter | (('0' + run) & if_empty));
    }
    *end++ = rank > 0 ? '/' : ' ';
  }
  *end++ = name_of(position.side_to_move)[0];
  for (const std::uint32_t counter : {std::uint32_t{position.quiet_plies}, position.move_number}) {
    *end++ = ' ';
    end = std::to_chars(end, text.end(), counter).ptr;
  }
  return {text.data(), end};
}

std::array<std::string, kBoardSize> board_rows(const Position& position) {
  std::array<std::string, kBoardSize> rows;
  const auto letters = letters_of(position);
  rows.fill(std::string(kBoardSize, '.'));
  for (const Square square : position.occupied()) {
    rows[static_cast<std::size_t>(kBoardSize - 1 - square.rank())][static_cast<std::size_t>(square.file())] =
        letters[static_cast<std::size_t>(square.index())];
  }
  return rows;
}

const Position& start_position(Variant variant) {
  static const auto starts = for_each_variant([](Variant each) { return parse_fen(rules_of(each).start_fen, each); });
  return starts[variant];
}

}  // namespace hnefatafl::engine
