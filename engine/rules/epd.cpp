#include "engine/rules/epd.h"

#include <fmt/core.h>

#include <utility>
#include <vector>

#include "engine/rules/fen.h"
#include "engine/util/ascii.h"

namespace hnefatafl::engine {
namespace {

/// Up to the next `;` that is not in quotes. A comment ends the line, but `bm e2d2#` has none.
std::string_view take_operation(std::string_view& rest) {
  bool is_quoted = false;
  for (std::size_t i = 0; i < rest.size(); ++i) {
    is_quoted = is_quoted != (rest[i] == '"');
    const bool is_comment = rest[i] == '#' && !rest.substr(i).starts_with("#;");
    if (is_quoted || (rest[i] != ';' && !is_comment)) continue;
    return std::exchange(rest, is_comment ? "" : rest.substr(i + 1)).substr(0, i);
  }
  return std::exchange(rest, {});
}

/// Takes the next word if it begins with one of those characters.
std::string_view take_word_from(std::string_view& rest, std::string_view characters) {
  return trim(rest).find_first_of(characters) == 0 ? take_word(rest) : "";
}

struct EpdLine {
  std::string_view board;
  std::string_view side;
  std::string_view quiet_plies;
  std::string_view move_number;
  std::vector<std::string_view> operations;
};

EpdLine split_epd(std::string_view line) {
  const bool has_operations = line.find(';') != std::string_view::npos;
  std::string_view operation = take_operation(line);
  EpdLine parts;
  parts.board = take_word(operation);
  parts.side = take_word(operation);
  for (std::string_view ahead = operation; take_word(ahead) == "-";) operation = ahead;
  parts.quiet_plies = take_word_from(operation, "-0123456789");
  parts.move_number = take_word_from(operation, "-0123456789");
  if (!has_operations && !trim(operation).empty())
    throw FenError(
        fmt::format("Bad FEN: {} is neither a counter nor an operation that ends with ;.", quote(trim(operation))));
  for (; !operation.empty() || !line.empty(); operation = take_operation(line)) parts.operations.push_back(operation);
  return parts;
}

}  // namespace

Position parse_epd(std::string_view line, Variant variant) {
  auto [board, side, quiet_plies, move_number, operations] = split_epd(line);
  for (std::string_view operation : operations) {
    const std::string_view opcode = take_word(operation);
    if (equal_ignoring_case(opcode, "hmvc")) quiet_plies = take_word(operation);
    if (equal_ignoring_case(opcode, "fmvn")) move_number = take_word(operation);
  }
  if (side.empty()) return parse_fen(board, variant);
  return parse_fen(fmt::format("{} {} {} {}", board, side, quiet_plies.empty() ? "0" : quiet_plies, move_number),
                   variant);
}

std::optional<std::string_view> epd_operands(std::string_view line, std::string_view opcode) {
  for (std::string_view operation : split_epd(line).operations) {
    if (!equal_ignoring_case(take_word(operation), opcode)) continue;
    operation = trim(operation);
    const bool is_quoted = operation.size() > 1 && operation.starts_with('"') && operation.ends_with('"');
    return is_quoted ? operation.substr(1, operation.size() - 2) : operation;
  }
  return std::nullopt;
}

std::string to_epd(const Position& position) {
  const std::string fen = to_fen(position);
  const EpdLine parts = split_epd(fen);
  return fmt::format("{} {} hmvc {}; fmvn {};", parts.board, parts.side, parts.quiet_plies, parts.move_number);
}

}  // namespace hnefatafl::engine
