#pragma once

#include <array>
#include <memory>

#include "engine/uci/command.h"

namespace hnefatafl::cli {

/// The house's search with its UCI options, whatever protocol drives it.
class HouseEngine {
 public:
  HouseEngine();

  int value_of(engine::uci::Option option) const { return values_.at(static_cast<std::size_t>(option)); }

  /// Throws `BadLine`, and then changes nothing.
  void set(const engine::uci::SetOption& set);

  /// The limits of a search whose time starts now, at the level that is set.
  engine::SearchLimits limits_for(const engine::GoLimits& go_limits, const engine::Line& game) const;

  engine::Searcher& searcher() { return *searcher_; }

 private:
  std::unique_ptr<engine::Searcher> make_searcher() const;

  std::array<int, engine::uci::kOptions.size()> values_{};
  std::unique_ptr<engine::Searcher> searcher_;
};

}  // namespace hnefatafl::cli
