#include "events/formats/opentafl/record_writer.h"

#include <fmt/core.h>

#include <algorithm>
#include <cassert>

#include "engine/rules/fen.h"
#include "events/formats/opentafl/rules_string.h"
#include "events/formats/timestamp.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

using engine::Status;

/// Escapes lengthen a name, and this many characters fit in the bytes that a reader takes.
constexpr std::size_t kLongestWrittenName = 256;

/// The notation has no escapes, so the characters that it gives a meaning to are replaced.
std::string plain(std::string text) {
  std::ranges::replace_if(
      text, [](char c) { return c == '\n' || c == '\r' || c == '\t'; }, ' ');
  std::ranges::replace(text, '[', '(');
  std::ranges::replace(text, ']', ')');
  std::ranges::replace(text, '|', '/');
  return printable(text);
}

std::string tag(std::string_view name, std::string_view value) { return fmt::format("[{}:{}]\n", name, value); }

/// OpenTafl takes the first "1. " for the first turn, even inside a tag.
std::string name_tag(engine::Side side, const std::string& player) {
  std::string name = plain(player);
  for (auto at = name.find("1. "); at != std::string::npos; at = name.find("1. ")) name.replace(at + 2, 1, "\u00A0");
  return tag(name_of(side), first_characters(name, kLongestWrittenName));
}

std::string header_of(const History& history, const Accounts& accounts, bool is_whole) {
  const Game& game = history.game;
  std::string header = tag("event", fmt::format("Game {}", number_of(game.id())));
  if (history.started != Instant{}) {
    std::string date = iso_8601(history.started).substr(0, 10);
    std::ranges::replace(date, '-', '.');
    header += tag("date", date);
  }
  for (const engine::Side side : engine::kSides)
    header += name_tag(side, accounts.at(game.setup.seats[side].player).name);
  header += tag("result", kRecordResults.at(static_cast<std::size_t>(is_whole ? game.status() : Status::active)));
  if (is_whole && game.outcome) header += tag("termination", name_of(game.outcome->reason));
  const engine::Position& start = game.setup.terms.start;
  if (start.quiet_plies != 0 || start.move_number != 1) header += tag("start-fen", to_fen(start));
  return header + tag("rules", rules_string(start));
}

std::string notation_of(const engine::Position& before, const MovePlayed& played) {
  const auto name_in = [&before](engine::Square square) {
    return (before.king.contains(square) ? "K" : "") + square.name();
  };
  std::string text = fmt::format("{}-{}", name_in(played.move.from), played.move.to.name());
  char separator = 'x';
  for (const engine::Square victim : played.captures.squares(played.move)) {
    text += std::exchange(separator, '/') + name_in(victim);
  }
  return text;
}

}  // namespace

std::optional<std::string> why_no_opentafl_record(const Game& game) {
  if (game.setup.variant() == engine::kDefaultVariant) return std::nullopt;
  return fmt::format(
      "Game {} is of the variant {}, whose rules OpenTafl's notation cannot state. JSON and an export can hold it.",
      number_of(game.id()), engine::name_of(game.setup.variant()));
}

std::string opentafl_record(const History& history, const Accounts& accounts, std::size_t plies) {
  assert(plies <= history.plies.size() && !why_no_opentafl_record(history.game));
  std::string record = header_of(history, accounts, plies == history.plies.size());
  engine::Position position = history.game.setup.terms.start;
  for (std::size_t first = 0; first < plies; first += 2) {
    record += fmt::format("\n{}.", first / 2 + 1);
    std::array<std::string, 2> notes;
    for (std::size_t ply = first; ply < std::min(first + 2, plies); ++ply) {
      const auto& [played, note, assessment] = history.plies.at(ply);
      record += ' ' + notation_of(position, played);
      position.apply(played.move, played.captures);
      notes.at(ply - first) = plain(note.value_or(""));
    }
    if (!notes[0].empty() || !notes[1].empty()) record += fmt::format("\n[{}|{}]", notes[0], notes[1]);
  }
  return record;
}

}  // namespace hnefatafl::events
