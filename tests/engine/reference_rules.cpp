#include "tests/engine/reference_rules.h"

#include <algorithm>
#include <vector>

namespace hnefatafl::test {
namespace {

using Point = ReferenceBoard::Point;

constexpr std::array<Point, 4> kSteps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

Point operator+(Point a, Point b) { return {a.file + b.file, a.rank + b.rank}; }
bool is_inside(Point at) { return at.file >= 0 && at.file < 9 && at.rank >= 0 && at.rank < 9; }
bool is_corner(Point at) { return (at.file == 0 || at.file == 8) && (at.rank == 0 || at.rank == 8); }
bool is_throne(Point at) { return at.file == 4 && at.rank == 4; }
bool belongs_to(char piece, bool attackers) { return attackers ? piece == 'A' : piece == 'D' || piece == 'K'; }
std::string name_of(Point at) { return {static_cast<char>('a' + at.file), static_cast<char>('1' + at.rank)}; }

std::vector<Point> all_points() {
  std::vector<Point> points(81);
  std::ranges::generate(points, [i = -1]() mutable {
    ++i;
    return Point{i % 9, i / 9};
  });
  return points;
}

/// From 0 to 3, or -1 for a square in no camp.
int camp_of(Point at) {
  const auto found = std::string("a4a5a6b5d1e1f1e2i4i5i6h5d9e9f9e8").find(name_of(at));
  return found == std::string::npos ? -1 : static_cast<int>(found / 8);
}

bool is_barred(const ReferenceBoard& board, Point from, Point to) {
  if (board.is_ashton) return is_throne(to) || (camp_of(to) >= 0 && camp_of(to) != camp_of(from));
  return (is_corner(to) || is_throne(to)) && board[from] != 'K';
}

bool is_taken_in_ashton(const ReferenceBoard& board, Point victim, Point step) {
  const Point beyond = victim + step;
  if (!is_inside(beyond)) return false;
  const bool is_camp = camp_of(beyond) >= 0;
  if (board[victim] == 'D') return board[beyond] == 'A' || is_throne(beyond) || is_camp;
  if (board[victim] == 'A') {
    const bool is_back = std::string("a5 e1 i5 e9").find(name_of(beyond)) != std::string::npos;
    return belongs_to(board[beyond], false) || is_throne(beyond) || (is_camp && !is_back);
  }
  if (std::abs(victim.file - 4) + std::abs(victim.rank - 4) > 1) return board[beyond] == 'A' || is_camp;
  return std::ranges::all_of(kSteps,
                             [&](Point side) { return is_throne(victim + side) || board[victim + side] == 'A'; });
}

bool is_taken(const ReferenceBoard& board, Point victim, Point step, bool by_attackers) {
  if (board.is_ashton) return is_taken_in_ashton(board, victim, step);
  const auto closes = [&](Point at) {
    return belongs_to(board[at], by_attackers) || is_corner(at) || (is_throne(at) && board[at] == '.');
  };
  if (board[victim] != 'K') return is_inside(victim + step) && closes(victim + step);
  return std::ranges::all_of(kSteps, [&](Point side) { return !is_inside(victim + side) || closes(victim + side); });
}

}  // namespace

bool ReferenceBoard::may_hold(Point at, char piece) const {
  if (is_throne(at) || (!is_ashton && is_corner(at))) return piece == 'K';
  return !is_ashton || camp_of(at) < 0 || piece == 'A';
}

std::string ReferenceBoard::fen() const {
  std::string fen;
  for (int rank = 8; rank >= 0; --rank) {
    std::string row = ranks.at(static_cast<std::size_t>(rank));
    for (auto run = row.find('.'); run != std::string::npos; run = row.find('.')) {
      const auto length = std::min(row.find_first_not_of('.', run), row.size()) - run;
      row.replace(run, length, 1, static_cast<char>('0' + length));
    }
    fen += row + (rank > 0 ? '/' : ' ');
  }
  return fen + (attackers_to_move ? "a " : "d ") + std::to_string(quiet_plies) + ' ' + std::to_string(move_number);
}

std::set<std::string> ReferenceBoard::slides() const {
  std::set<std::string> moves;
  for (const Point from : all_points()) {
    if (!belongs_to((*this)[from], attackers_to_move)) continue;
    for (const Point step : kSteps) {
      for (Point to = from + step; is_inside(to) && (*this)[to] == '.'; to = to + step) {
        if (is_barred(*this, from, to)) break;
        moves.insert(name_of(from) + name_of(to));
      }
    }
  }
  return moves;
}

ReferenceBoard ReferenceBoard::after(const std::string& move) const {
  const Point from{move[0] - 'a', move[1] - '1'};
  const Point to{move[2] - 'a', move[3] - '1'};
  ReferenceBoard moved = *this;
  std::swap(moved[from], moved[to]);
  ReferenceBoard next = moved;
  next.attackers_to_move = !attackers_to_move;
  next.move_number += attackers_to_move ? 0 : 1;
  ++next.quiet_plies;
  for (const Point step : kSteps) {
    const Point victim = to + step;
    if (is_inside(victim) && belongs_to(moved[victim], !attackers_to_move) &&
        is_taken(moved, victim, step, attackers_to_move)) {
      next[victim] = '.';
      next.quiet_plies = 0;
    }
  }
  return next;
}

std::string ReferenceBoard::verdict() const {
  const auto points = all_points();
  const auto king = std::ranges::find_if(points, [this](Point at) { return (*this)[at] == 'K'; });
  if (king == points.end()) return "attackers_win king_captured";
  if (is_ashton ? king->file % 8 == 0 || king->rank % 8 == 0 : is_corner(*king)) return "defenders_win king_escaped";
  if (slides().empty()) return attackers_to_move ? "defenders_win no_legal_moves" : "attackers_win no_legal_moves";
  return !is_ashton && quiet_plies >= 50 ? "draw no_capture_limit" : "active";
}

}  // namespace hnefatafl::test
