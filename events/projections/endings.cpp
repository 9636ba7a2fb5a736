#include "events/projections/endings.h"

#include <algorithm>

namespace hnefatafl::events {

void Endings::add(const Recorded& recorded, const Turns& before) {
  const auto* ended = std::get_if<GameEnded>(&recorded.event);
  if (ended == nullptr || !before.games.contains(ended->game)) return;
  const Turn& turn = before.games.at(ended->game)->second;
  for (const engine::Side side : engine::kSides) {
    if (in_order_.size() == 2 * kMostGamesKept) {
      forgotten_ = in_order_.front()->first.second;
      by_player_.erase(in_order_.front());
      in_order_.pop_front();
    }
    const Ending ending{
        turn.game,       side,          turn.players[opponent_of(side)], ended->outcome, turn.current.position.variant,
        turn.tournament, turn.challenge};
    in_order_.push_back(by_player_.emplace(std::pair(turn.players[side], recorded.seq), ending).first);
  }
}

Endings::Page Endings::of(PlayerId player, Seq after, Seq up_to, std::size_t most) const {
  Page page{.endings = {}, .is_complete = after >= forgotten_};
  const auto first = by_player_.upper_bound({player, after});
  auto next = by_player_.upper_bound({player, std::max(after, up_to)});
  while (next != first && page.endings.size() < most) page.endings.push_back(&(--next)->second);
  std::ranges::reverse(page.endings);
  page.is_complete = page.is_complete && next == first;
  return page;
}

}  // namespace hnefatafl::events
