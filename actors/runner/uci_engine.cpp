#include "actors/runner/uci_engine.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/rules/legality.h"
#include "engine/uci/command.h"
#include "engine/util/ascii.h"
#include "events/support/unicode.h"

namespace hnefatafl::actors {
namespace {

using engine::Millis;

constexpr Millis kTimeToQuit{500};
constexpr std::size_t kMostOptions = 1000;

bool is_word(std::string_view line, std::string_view word) {
  return engine::equal_ignoring_case(engine::trim(line), word);
}

std::string describe(const std::string& cause, const std::vector<std::string>& output) {
  std::string message = "the engine " + events::printable(cause) + (output.empty() ? "" : ". Its last output:");
  for (const std::string& line : output) message += "\n  " + events::printable(line);
  return message;
}

}  // namespace

std::vector<EngineOption> without_overridden(const std::vector<EngineOption>& options) {
  std::vector<EngineOption> kept;
  for (const EngineOption& option : options) {
    std::erase_if(kept, [&](const auto& earlier) { return engine::equal_ignoring_case(earlier.name, option.name); });
    kept.push_back(option);
  }
  return kept;
}

EngineFailure::EngineFailure(std::string cause, std::vector<std::string> output, bool is_silence)
    : std::runtime_error(describe(cause, output)),
      cause_(std::move(cause)),
      output_(std::move(output)),
      is_silence_(is_silence) {}

UciEngine::UciEngine(const EngineSetup& setup, const Latch* interrupt)
    : process_(setup.command, interrupt, setup.folder), patience_(setup.patience) {
  ask("uci\n", "uciok", patience_, [this](std::string_view line) {
    if (auto option = engine::uci::option_offered(line); option && offered_.size() < kMostOptions)
      offered_.push_back(*std::move(option));
    if (auto name = engine::uci::id_name_in(line)) id_name_ = *std::move(name);
    return is_word(line, "uciok");
  });
  for (const EngineOption& option : setup.options) set(option);
  wait_until_ready();
}

UciEngine::~UciEngine() {
  process_.write("quit\n");
  Stopwatch stopwatch;
  while (process_.read_line(stopwatch, kTimeToQuit)) continue;
}

void UciEngine::set(const EngineOption& option) {
  const auto known = std::ranges::find_if(offered_, [&](const auto& each) { return is_word(option.name, each.name); });
  if (known == offered_.end()) throw engine::uci::BadOption("has no option " + engine::quote(option.name));
  process_.write(known->command_for(option.value));
  names_set_.insert(engine::to_lower(option.name));
}

void UciEngine::set_unless_set(const std::vector<EngineOption>& options) {
  for (const EngineOption& option : options) {
    if (!names_set_.contains(engine::to_lower(option.name))) set(option);
  }
}

void UciEngine::new_game() {
  process_.write("ucinewgame\n");
  wait_until_ready();
}

Millis UciEngine::patience_for(const engine::GoLimits& go_limits, engine::Side side) const {
  return go_limits.move_time.value_or(go_limits.time_left[side].value_or(Millis{})) + patience_;
}

engine::uci::Answer UciEngine::think(const engine::Line& game, const engine::GoLimits& go_limits,
                                     std::optional<Millis> limit, Stopwatch* stopwatch) {
  engine::uci::Answer answer;
  ask(
      engine::uci::position_command(game) + engine::uci::go_command(go_limits), "bestmove",
      limit.value_or(patience_for(go_limits, game.position().side_to_move)),
      [&answer](std::string_view line) { return answer.read(line); }, stopwatch);
  return answer;
}

void UciEngine::check_legal(const engine::Position& position, const std::string& move) {
  if (fault_in_move(position, move)) fail("played the illegal move " + engine::quote(move));
}

void UciEngine::ask(std::string_view lines, std::string_view awaited, Millis limit,
                    const std::function<bool(std::string_view)>& is_last, Stopwatch* stopwatch) {
  Stopwatch own;
  process_.write(lines);
  while (const auto line = process_.read_line(stopwatch != nullptr ? *stopwatch : own, limit)) {
    if (is_last(*line)) return;
  }
  if (process_.is_flooding())
    fail(fmt::format("wrote more than {} MiB and no {}", ChildProcess::kMostOutput >> 20, awaited));
  if (process_.output_has_ended()) fail(fmt::format("{} before it sent {}", process_.finish(), awaited));
  fail(fmt::format("sent no {} within {:g} s", awaited, std::chrono::duration<double>(limit).count()), true);
}

void UciEngine::wait_until_ready() {
  ask("isready\n", "readyok", patience_, [](std::string_view line) { return is_word(line, "readyok"); });
}

void UciEngine::fail(const std::string& cause, bool is_silence) {
  process_.finish();
  throw EngineFailure(cause, {process_.last_lines().begin(), process_.last_lines().end()}, is_silence);
}

}  // namespace hnefatafl::actors
