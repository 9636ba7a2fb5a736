#include "events/formats/opentafl/rules_string.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <vector>

#include "engine/rules/fen.h"
#include "engine/util/ascii.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

using engine::quote;
using engine::Side;

constexpr std::string_view kAllPieces = "tcnkmTCNKM";

struct Rule {
  enum class Kind {
    word,
    list,       ///< With commas, in any order.
    pieces,     ///< Only the three kinds on this board count.
    king_only,  ///< Only the king can be affected.
  };

  std::string_view key;
  std::string_view ours;
  std::string_view omitted;
  std::string_view about;
  Kind kind = Kind::word;
};

using Kind = Rule::Kind;

constexpr auto kRules = std::to_array<Rule>({
    {"dim", "9", "", "the size of the board"},
    {"esc", "c", "c", "where the king escapes"},
    {"surf", "n", "y", "whether an encircled side loses"},
    {"tfr", "i", "i", "threefold repetition"},
    {"ka", "y", "y", "whether the king is armed"},
    {"ks", "m", "s", "how the king is captured"},
    {"kj", "n", "n", "whether the king jumps"},
    {"spd", "-1", "-1", "speed limits", Kind::list},
    {"cor", "a1,a9,i1,i9", "a1,a9,i1,i9", "the corner squares", Kind::list},
    {"cen", "e5", "e5", "the throne's square", Kind::list},
    {"afor", "", "", "the attackers' fortresses", Kind::list},
    {"dfor", "", "", "the defenders' fortresses", Kind::list},
    {"cenp", "K", kAllPieces, "who may cross the throne", Kind::pieces},
    {"cens", "K", "K", "who may stop on the throne", Kind::pieces},
    {"corp", "K", "K", "who may cross a corner", Kind::pieces},
    {"cors", "K", "K", "who may stop on a corner", Kind::pieces},
    {"cenh", "", "tcnkm", "whom the occupied throne is hostile to", Kind::pieces},
    {"cenhe", kAllPieces, kAllPieces, "whom the empty throne is hostile to", Kind::pieces},
    {"corh", kAllPieces, kAllPieces, "whom a corner is hostile to", Kind::pieces},
    {"cenre", kAllPieces, kAllPieces, "who may return to the throne", Kind::king_only},
    {"corre", kAllPieces, kAllPieces, "who may enter a corner", Kind::king_only},
    {"sw", "n", "n", "shield walls"},
    {"efe", "n", "n", "edge forts"},
    {"linc", "n", "n", "Linnaean capture"},
    {"ber", "n", "n", "berserk moves"},
});

/// The set-up, and the rules for pieces and squares that this variant lacks.
constexpr auto kOtherKeys =
    std::to_array<std::string_view>({"name", "atkf", "start", "starti", "nj", "cj", "mj", "gj", "swf", "aforh", "aforp",
                                     "afors", "aforre", "dforh", "dforp", "dfors", "dforre"});

/// Equal for values that mean the same here.
std::set<std::string> meaning_of(std::string_view value, Kind kind) {
  std::set<std::string> items;
  if (kind == Kind::word || kind == Kind::list) {
    while (!value.empty()) items.insert(engine::to_lower(engine::take_until(value, ",")));
    return items;
  }
  for (const char piece : std::string_view(kind == Kind::pieces ? "tTK" : "K")) {
    if (value.find(piece) != std::string_view::npos) items.emplace(1, piece);
  }
  return items;
}

class Settings {
 public:
  explicit Settings(std::string_view text) {
    for (std::string_view word = engine::take_word(text); !word.empty(); word = engine::take_word(text)) {
      const std::string key = engine::to_lower(engine::take_until(word, ":"));
      if (std::ranges::count(kRules, key, &Rule::key) + std::ranges::count(kOtherKeys, key) == 0) {
        throw BadRecord("the record has a rule that is not known here, {}", quote(key));
      }
      values_[key] = word;
    }
  }

  std::optional<std::string_view> operator[](std::string_view key) const {
    const auto found = values_.find(key);
    if (found == values_.end() || engine::equal_ignoring_case(found->second, "default")) return std::nullopt;
    return found->second;
  }

 private:
  std::map<std::string, std::string_view, std::less<>> values_;
};

void check_rules(const Settings& settings) {
  std::vector<std::string> differences;
  for (const Rule& rule : kRules) {
    const auto given = settings[rule.key];
    const std::string_view value = given.value_or(rule.omitted);
    if (meaning_of(value, rule.kind) == meaning_of(rule.ours, rule.kind)) continue;
    differences.push_back(fmt::format("{}{} where this one has '{}:{}' ({})",
                                      quote(fmt::format("{}:{}", rule.key, value)), given ? "" : " by default",
                                      rule.key, rule.ours, rule.about));
  }
  if (!differences.empty())
    throw BadRecord("the record is of another variant: it has {}", fmt::join(differences, "; "));
}

}  // namespace

std::string rules_string(const engine::Position& start) {
  std::string board = to_fen(start);
  board.resize(board.find(' '));
  std::ranges::replace(board, 'A', 't');
  std::ranges::replace(board, 'D', 'T');
  return fmt::format(
      "dim:9 name:Tablut_corner esc:c surf:n atkf:{} tfr:i ka:y ks:m cenp:K cens:K corp:K cors:K cenh: cenhe:{} "
      "corh:{} "
      "sw:n efe:n linc:n ber:n starti:/{}/",
      start.side_to_move == Side::attackers ? 'y' : 'n', kAllPieces, kAllPieces, board);
}

RecordRules parse_rules_string(std::string_view text) {
  const Settings settings(text);
  check_rules(settings);
  const auto first = engine::find_name(std::to_array<std::string_view>({"y", "n"}), settings["atkf"].value_or("y"));
  if (!first) throw BadRecord("atkf must be y or n");
  const auto inverted = settings["starti"];
  if (!inverted && !settings["start"]) throw BadRecord("the rules have neither start nor starti");
  return {
      parse_position_record(inverted ? *inverted : *settings["start"], inverted.has_value(), engine::kSides.at(*first)),
      !settings["tfr"]};
}

engine::Position parse_position_record(std::string_view record, bool inverted, Side side_to_move) {
  if (const auto odd = record.find_first_not_of("/0123456789tTK"); odd != std::string_view::npos) {
    throw BadRecord("the record is of another variant: its position has the piece {}, and this one has only t, T and K",
                    quote(record.substr(odd, 1)));
  }
  std::vector<std::string_view> ranks;
  while (!record.empty()) {
    if (const std::string_view rank = engine::take_until(record, "/"); !rank.empty()) ranks.push_back(rank);
  }
  if (!inverted) std::ranges::reverse(ranks);
  std::string board = fmt::format("{}", fmt::join(ranks, "/"));
  std::ranges::replace(board, 't', 'A');
  std::ranges::replace(board, 'T', 'D');
  try {
    return engine::parse_fen(fmt::format("{} {}", board, name_of(side_to_move)[0]));
  } catch (const engine::FenError& error) {
    throw BadRecord("the start position does not fit this variant. {}", error.what());
  }
}

}  // namespace hnefatafl::events
