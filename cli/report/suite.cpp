// The `suite` command.

#include <cmath>

#include "cli/display/columns.h"
#include "cli/replay/consulted_engine.h"
#include "cli/report/suite_file.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "cli/support/progress_line.h"
#include "cli/support/variant_flag.h"
#include "engine/rules/fen.h"
#include "events/formats/json_writer.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

constexpr engine::GoLimits kUsualSuiteLimits{.move_time = engine::Millis{100}};
constexpr std::size_t kMostGoodMovesShown = 4;
constexpr std::size_t kLongestAnswer = 32;

struct SuiteOptions {
  std::string file;
  actors::EngineSetup setup;
  engine::GoLimits go_limits;
  engine::Variant variant = engine::kDefaultVariant;
  std::optional<std::size_t> least_solved;
  double least_percent = 100;
  bool json = false;
};

struct Attempt {
  const Problem* problem = nullptr;
  std::optional<std::string> move{};
  std::optional<std::string> fault{};  ///< Why there is no legal move.

  bool is_solved() const { return !fault && problem->is_solved_by(engine::parse_move(move.value()).value()); }
};

Attempt attempt(ConsultedEngine& consulted, const Problem& problem) {
  consulted.new_game(problem.position.variant);
  try {
    const std::string move = consulted.ask(engine::Line(problem.position)).move;
    return {&problem, events::storable(move, kLongestAnswer), fault_in_move(problem.position, move)};
  } catch (const actors::EngineFailure& failure) {
    return {&problem, std::nullopt, fmt::format("The engine {}.", failure.cause())};
  }
}

std::string wanted_text(const Problem& problem) {
  if (problem.best.empty()) return "not " + names_of(problem.avoided);
  const std::size_t shown = std::min(problem.best.size(), kMostGoodMovesShown);
  return names_of(std::span(problem.best).first(shown)) + (shown < problem.best.size() ? " ..." : "");
}

std::string attempts_text(const std::vector<Attempt>& attempts, std::size_t solved) {
  std::vector<Row> rows{{"unsolved", "kind", "played", "good moves"}};
  for (const Attempt& each : attempts) {
    if (each.is_solved()) continue;
    rows.push_back({events::printable(each.problem->id), events::printable(each.problem->comment),
                    events::printable(each.move.value_or("-")),
                    events::printable(each.fault.value_or(wanted_text(*each.problem)))});
  }
  return (rows.size() > 1 ? in_columns(rows, "<<<<") : "") +
         fmt::format("Solved {} of {}.\n", solved, counted(attempts.size(), "position"));
}

std::string attempts_json(const std::vector<Attempt>& attempts, std::size_t solved) {
  return events::json_object([&](events::JsonWriter& json) {
           json.field("solved", solved);
           json.field("total", attempts.size());
           json.list("positions", attempts, [&](const Attempt& each) {
             json.object([&] {
               json.field("id", each.problem->id);
               json.field("kind", each.problem->comment);
               json.field("fen", to_fen(each.problem->position));
               json.field("move", each.move);
               json.field("solved", each.is_solved());
               json.field("error", each.fault);
             });
           });
         }) +
         "\n";
}

void run_suite(const SuiteOptions& options) {
  const std::vector<Problem> problems = read_suite(options.file, options.variant);
  if (problems.empty()) throw std::runtime_error(options.file + ": it has no position; report --suite writes them");
  ConsultedEngine consulted(options.setup,
                            options.go_limits == engine::GoLimits{} ? kUsualSuiteLimits : options.go_limits);
  std::vector<Attempt> attempts;
  std::size_t solved = 0;
  for (ProgressLine progress; const Problem& problem : problems) {
    progress.show(
        fmt::format("Solved {} of {}, with {} to go", solved, attempts.size(), problems.size() - attempts.size()));
    if (attempts.emplace_back(attempt(consulted, problem)).is_solved()) ++solved;
  }
  write_out(options.json ? attempts_json(attempts, solved) : attempts_text(attempts, solved));
  flush_out();
  const auto by_percent =
      static_cast<std::size_t>(std::ceil(options.least_percent * static_cast<double>(problems.size()) / 100));
  if (const std::size_t least = options.least_solved.value_or(by_percent); solved < least)
    throw std::runtime_error(
        fmt::format("the engine solved {}, and had to solve {}; --at-least sets that", solved, least));
}

void declare(const Command& command, SuiteOptions& options) {
  command.text("FILE", "", "Positions as EPD, such as report --suite writes", options.file).required();
  command
      .flag("--engine", "CMD", "The engine to test, or house:LEVEL",
            [&](const FlagValue& given) { options.setup.command = read_engine_command(given); })
      .required();
  add_engine_setup(command, options.setup);
  add_limits(command, options.go_limits, "", " (default 100)");
  add_variant_flag(command, options.variant, "For the lines that name none (default hnefatafl)");
  command.flag("--at-least", "N|P%", "Exit with 1 if it solves fewer (default 100%)", [&](const FlagValue& given) {
    const std::string_view text = engine::trim(given.text);
    if (text.ends_with('%')) {
      options.least_percent = FlagValue{given.flag, std::string(text.substr(0, text.size() - 1))}.number(0.0, 100.0);
    } else {
      options.least_solved = given.number<std::size_t>(0, kMostProblems);
    }
  });
  command.toggle("--json", "Print each position's result as JSON", options.json);
}

}  // namespace

void add_suite(const Command& program) {
  program.add("suite", "Count the positions of a test suite that an engine solves", declare, run_suite);
}

}  // namespace hnefatafl::cli
