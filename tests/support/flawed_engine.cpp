// A UCI engine that looks two plies ahead, with the weakness that its argument names planted in it.

#include <algorithm>
#include <iostream>

#include "engine/eval/network.h"
#include "engine/rules/fen.h"
#include "engine/rules/threats.h"
#include "engine/uci/command.h"
#include "engine/util/ascii.h"
#include "engine/util/rng.h"

namespace {

using namespace hnefatafl::engine;

enum class Flaw : std::uint8_t { none, corner, clock, attack, throne };
constexpr std::array<std::string_view, 5> kFlawNames{"none", "corner", "clock", "attack", "throne"};

constexpr Bitboard kForgottenCorner = squares_named("i9");
constexpr std::size_t kFirstSlowPly = 30;
constexpr std::size_t kNoise = 40;

class Thinker {
 public:
  Thinker(Flaw flaw, Side side) : flaw_(flaw), side_(side) {}

  std::pair<Move, Score> choose(const Position& position, Rng& rng) const {
    std::pair<Move, Score> best{{}, -2 * kWin};
    for (const Move move : generate_moves(position)) {
      const auto noise = static_cast<Score>(rng.below(kNoise));
      const Score score = noise - value_of(imagine(position, move), 1, noise - best.second);
      if (score > best.second) best = {move, score};
    }
    return best;
  }

 private:
  bool has(Flaw flaw, Side as) const { return flaw_ == flaw && side_ == as; }

  /// With that flaw, it never sees a capture against the throne.
  Position imagine(Position position, Move move) const {
    const Captures real = captures_of(position, move);
    Captures seen;
    for (const Direction way : kDirections) {
      if (!real.contains(way)) continue;
      const bool needs_throne =
          kNeighbours[kThrone].contains(move.to.neighbour(way)) && !position.king.contains(kThrone);
      if (flaw_ != Flaw::throne || !needs_throne) seen.add(way);
    }
    position.apply(move, seen);
    return position;
  }

  /// For the side to move. It stops once it has reached `enough`.
  Score value_of(const Position& position, int depth, Score enough) const {
    const Side side = position.side_to_move;
    const Bitboard exits =
        position.rules().exits - (has(Flaw::corner, Side::attackers) ? kForgottenCorner : Bitboard());
    if (const auto outcome = outcome_of(position))
      return outcome->status == Status::draw || !(position.king & (position.rules().exits - exits)).empty()
                 ? 0
                 : -kWin + 100 * (1 - depth);
    const bool can_win =
        side == Side::defenders ? !(king_reach(position) & exits).empty() : threatens_to_win(position, side);
    if (can_win) return kWin - 200 + 100 * depth;
    if (depth == 0) return evaluate(position);
    Score best = -kWin;
    for (const Move move : generate_moves(position)) {
      best = std::max(best, -value_of(imagine(position, move), depth - 1, kWin));
      if (best >= enough) break;
    }
    return best;
  }

  Score evaluate(Position position) const {
    if (has(Flaw::attack, Side::attackers)) return 0;
    if (has(Flaw::corner, Side::attackers))
      position.pieces.attackers |= kForgottenCorner.neighbours() - position.occupied();
    return built_in_network().evaluate(position);
  }

  Flaw flaw_;
  Side side_;
};

void converse(Flaw flaw) {
  Line game(start_position());
  for (std::string text; std::getline(std::cin, text);) {
    const uci::Command command = uci::parse_command(text);
    if (const auto* line = std::get_if<Line>(&command)) game = *line;
    if (std::holds_alternative<uci::Go>(command) && (flaw != Flaw::clock || game.moves().size() < kFirstSlowPly)) {
      Rng rng(game.position().key() + game.moves().size());
      const auto [move, score] = Thinker(flaw, game.position().side_to_move).choose(game.position(), rng);
      std::cout << "info depth 2 score cp " << score << "\nbestmove " << move.name() << '\n';
    }
    if (const auto* word = std::get_if<uci::Word>(&command)) {
      if (*word == uci::Word::uci) std::cout << "uciok\n";
      if (*word == uci::Word::isready) std::cout << "readyok\n";
      if (*word == uci::Word::quit) return;
    }
    std::cout.flush();
  }
}

}  // namespace

int main(int /*argc*/, char** argv) {
  try {
    converse(static_cast<Flaw>(find_name(kFlawNames, argv[1] != nullptr ? argv[1] : "none").value()));
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
