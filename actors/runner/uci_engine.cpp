#include "actors/runner/uci_engine.h"

#include <fmt/format.h>

#include <algorithm>

#include "engine/rules/legality.h"
#include "engine/uci/command.h"
#include "engine/util/ascii.h"

namespace hnefatafl::actors {
namespace {

using engine::Millis;

constexpr Millis kTimeToQuit{500};
constexpr std::size_t kMostOptions = 1000;

bool is_word(std::string_view line, std::string_view word) {
  return engine::equal_ignoring_case(engine::trim(line), word);
}

}  // namespace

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

const engine::uci::OfferedOption* UciEngine::find_option(std::string_view name) const {
  const auto known = std::ranges::find_if(offered_, [name](const auto& each) { return is_word(name, each.name); });
  return known == offered_.end() ? nullptr : &*known;
}

bool UciEngine::offers(engine::Variant variant) const {
  const auto* option = find_option(engine::uci::kVariantOption);
  return option != nullptr &&
         std::ranges::any_of(option->choices, [variant](const auto& each) { return is_word(each, name_of(variant)); });
}

void UciEngine::set_variant(engine::Variant variant) {
  if (!plays(variant)) throw engine::uci::BadOption(lack_of(variant, Protocol::uci));
  // The user may have chosen the engine's own name for the default variant.
  const bool is_chosen = !variant_ && variant == engine::kDefaultVariant &&
                         names_set_.contains(engine::to_lower(engine::uci::kVariantOption));
  if (variant_ == variant || is_chosen || !offers(variant)) return;
  process_.write(find_option(engine::uci::kVariantOption)->command_for(name_of(variant)));
  variant_ = variant;
}

void UciEngine::set(const EngineOption& option) {
  const auto* known = find_option(option.name);
  if (known == nullptr) throw engine::uci::BadOption("has no option " + engine::quote(option.name));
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
  throw EngineFailure(cause, process_.last_lines(), is_silence);
}

}  // namespace hnefatafl::actors
