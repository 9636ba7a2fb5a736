#include "cli/house/house_engine.h"

#include <algorithm>

namespace hnefatafl::cli {

using engine::uci::Option;

HouseEngine::HouseEngine() {
  std::ranges::transform(engine::uci::kOptions, values_.begin(), &engine::uci::OptionRange::initial);
  searcher_ = make_searcher();
}

void HouseEngine::set(const engine::uci::SetOption& set) {
  int& value = values_.at(static_cast<std::size_t>(set.option));
  const int before = std::exchange(value, set.value);
  try {
    if (set.option == Option::hash || set.option == Option::threads) searcher_ = make_searcher();
  } catch (const std::bad_alloc&) {
    value = before;
    throw engine::uci::BadLine("there is not enough memory for that");
  }
  if (set.option == Option::variant && value != before) searcher_->clear();
}

engine::SearchLimits HouseEngine::limits_for(const engine::GoLimits& go_limits, const engine::Line& game) const {
  engine::SearchLimits limits =
      engine::limits_for(go_limits, game.position().side_to_move, engine::Millis{value_of(Option::move_overhead)});
  const int level = value_of(Option::level);
  if (level == 0 || game.outcome()) return limits;
  return at_level(limits, level, game.position(), static_cast<std::uint64_t>(value_of(Option::seed)));
}

std::unique_ptr<engine::Searcher> HouseEngine::make_searcher() const {
  return std::make_unique<engine::Searcher>(engine::SearchSettings{
      .table_bytes = static_cast<std::size_t>(value_of(Option::hash)) << 20, .threads = value_of(Option::threads)});
}

}  // namespace hnefatafl::cli
