#include "cli/report/suite_file.h"

#include <fmt/format.h>

#include <algorithm>

#include "cli/support/epd_file.h"
#include "engine/rules/epd.h"
#include "engine/rules/legality.h"
#include "engine/rules/rules.h"
#include "engine/util/ascii.h"
#include "events/support/bad_record.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

constexpr std::size_t kLongestLabel = 200;

std::vector<engine::Move> moves_after(std::string_view opcode, std::string_view line,
                                      const engine::Position& position) {
  std::vector<engine::Move> moves;
  std::string_view rest = engine::epd_operands(line, opcode).value_or("");
  for (auto word = engine::take_word(rest); !word.empty(); word = engine::take_word(rest)) {
    word = word.substr(0, word.find_last_not_of("#!?,") + 1);
    if (const auto fault = fault_in_move(position, word)) throw events::BadRecord("in {}: {}", opcode, *fault);
    moves.push_back(engine::parse_move(word).value());
  }
  return moves;
}

Problem read_problem(std::string_view line, std::size_t number, engine::Variant variant) {
  if (const auto name = engine::epd_operands(line, "variant")) {
    const auto index = engine::find_name(engine::kVariantNames, *name);
    if (!index)
      throw events::BadRecord("the variant is {}, not {}", fmt::join(engine::kVariantNames, " or "),
                              engine::quote(*name));
    variant = static_cast<engine::Variant>(*index);
  }
  const engine::Position position = engine::parse_epd(line, variant);
  if (const auto over = outcome_of(position))
    throw events::BadRecord("the game is over already, as {}", over->describe());
  const auto label = [line](std::string_view opcode) {
    return events::storable(engine::epd_operands(line, opcode).value_or(""), kLongestLabel);
  };
  Problem problem{position, moves_after("bm", line, position), moves_after("am", line, position), label("id"),
                  label("c0")};
  if (problem.best.empty() && problem.avoided.empty())
    throw events::BadRecord("it has no bm, with the good moves, and no am, with the bad ones");
  if (problem.id.empty()) problem.id = fmt::format("line {}", number);
  return problem;
}

}  // namespace

bool Problem::is_solved_by(engine::Move move) const {
  return (best.empty() || std::ranges::count(best, move) > 0) && std::ranges::count(avoided, move) == 0;
}

std::string epd_line(const Problem& problem) {
  return fmt::format("{} variant {}; bm {}; am {}; id \"{}\"; c0 \"{}\";\n", to_epd(problem.position),
                     name_of(problem.position.variant), names_of(problem.best), names_of(problem.avoided), problem.id,
                     problem.comment);
}

std::vector<Problem> read_suite(const std::string& path, engine::Variant variant) {
  std::vector<Problem> problems;
  read_epd_lines(path, [&](std::string_view line, std::size_t number) {
    if (problems.size() == kMostProblems) throw events::BadRecord("there can be {} positions at most", kMostProblems);
    problems.push_back(read_problem(line, number, variant));
  });
  return problems;
}

}  // namespace hnefatafl::cli
