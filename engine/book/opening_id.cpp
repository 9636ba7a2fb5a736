#include "engine/book/opening_id.h"

#include "engine/rules/fen.h"
#include "engine/util/ascii.h"
#include "engine/util/hash.h"

namespace hnefatafl::engine {
namespace {

constexpr std::string_view kConsonants = "bcdfghjklmnpqrstvwxz";
constexpr std::size_t kIdLetters = 8;
constexpr std::uint64_t kOpeningIds = 25'600'000'000;  // 20 to the 8th.

}  // namespace

std::optional<OpeningId> opening_of(const Position& start) {
  if (is_same_position(start, start_position(start.variant))) return std::nullopt;
  std::uint64_t hash = hash_of(name_of(start.side_to_move), hash_of(name_of(start.variant)));
  for (const std::string& row : board_rows(start)) hash = hash_of(row, hash);
  return OpeningId{hash % kOpeningIds};
}

std::string name_of(OpeningId opening) {
  std::string name;
  for (auto rest = static_cast<std::uint64_t>(opening); name.size() < kIdLetters; rest /= kConsonants.size())
    name.insert(name.begin(), kConsonants[rest % kConsonants.size()]);
  return name;
}

std::optional<OpeningId> parse_opening_id(std::string_view text) {
  const std::string name = to_lower(trim(text));
  if (name.size() != kIdLetters || name.find_first_not_of(kConsonants) != std::string::npos) return std::nullopt;
  std::uint64_t number = 0;
  for (const char letter : name) number = number * kConsonants.size() + kConsonants.find(letter);
  return OpeningId{number};
}

}  // namespace hnefatafl::engine
