#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "engine/search/analysis.h"
#include "events/accounts/accounts.h"
#include "events/projections/history.h"

namespace hnefatafl::cli {

/// One game in words, safe to show on a terminal. The history and the judgements must outlive it.
class GameText {
 public:
  /// There is a judgement of every move or of none.
  GameText(const events::History& history, std::span<const events::Recorded> events, const events::Accounts& accounts,
           std::span<const engine::Judgement> judgements);

  std::size_t plies() const { return history_.plies.size(); }

  /// Who played, and the board after `ply` moves.
  std::vector<std::string> heading(std::size_t ply, bool in_colour) const;

  /// A line of titles, then one for each event. That of the move which reached `ply` is marked.
  std::vector<std::string> event_lines(std::size_t ply) const;
  std::size_t marked_line(std::size_t ply) const { return line_of_ply_.at(ply); }

  /// The heading and all the events.
  std::string page(std::size_t ply) const;

 private:
  void describe(const events::Recorded& recorded);
  void add_line(const std::string& seq, const std::string& time, const std::string& ply, const std::string& score,
                const std::string& text);
  std::string count_of_blunders() const;

  const events::History& history_;
  std::span<const engine::Judgement> judgements_;
  engine::BySide<std::string> names_;
  bool has_clock_;
  std::vector<std::string> lines_;
  std::vector<std::size_t> line_of_ply_;
};

}  // namespace hnefatafl::cli
