#pragma once

#include <array>
#include <set>
#include <string>

namespace hnefatafl::test {

/// The rules read literally, square by square. It shares no code with the engine, which is checked against it.
struct ReferenceBoard {
  struct Point {
    int file;
    int rank;
  };

  std::array<std::string, 9> ranks{};  ///< Rank 1 first, as `A`, `D`, `K` and `.`.
  bool is_ashton = false;
  bool attackers_to_move = true;
  int quiet_plies = 0;
  int move_number = 1;

  ReferenceBoard() { ranks.fill("........."); }

  char& operator[](Point at) {
    return ranks.at(static_cast<std::size_t>(at.rank)).at(static_cast<std::size_t>(at.file));
  }
  char operator[](Point at) const {
    return ranks.at(static_cast<std::size_t>(at.rank)).at(static_cast<std::size_t>(at.file));
  }
  bool may_hold(Point at, char piece) const;

  std::string fen() const;
  std::set<std::string> slides() const;
  ReferenceBoard after(const std::string& move) const;

  /// Such as "defenders_win king_escaped", or "active".
  std::string verdict() const;
};

}  // namespace hnefatafl::test
