#pragma once

#include <vector>

#include "events/tournament/tournament.h"

namespace hnefatafl::events {

/// What a ladder's pairing knows of each row: a rough rating, and how well that is known. It is kept up to date a row
/// at a time, which the joint fit is too slow for. No reply shows it.
class LadderBeliefs {
 public:
  /// What one more pair of games between two rows would teach.
  struct Lesson {
    double gain = 0;  ///< The pair's information, times the variance of the two's difference: D-optimal design.
    double fit = 0;   ///< The same, as if all were equally well known. It falls with distance, and with repetition.
  };

  /// Takes in the rows and the games that are new since the last call.
  void catch_up(const Tournament& ladder, const Schedule& schedule);

  /// Fisher information, counting the pairs under way.
  double information(std::uint32_t place) const { return rows_[place].information; }

  /// For an outside bot, with each row. Of the house, only the two nearest levels teach anything.
  std::vector<Lesson> lessons_for(std::uint32_t place, const Tournament& ladder, const Schedule& schedule) const;

 private:
  struct Row {
    double strength = 1;  ///< The exponential of its rating in log-odds.
    double prior = 0;     ///< In log-odds.
    double information = 0;
    double from_house = 0;  ///< The part of that from games with the house.
    std::uint32_t ended = 0;
    std::uint32_t playing = 0;
  };

  /// A pair's information.
  double weight(std::uint32_t one, std::uint32_t other) const;

  /// One step of Newton's method for one row, with the others held still.
  void refit(std::uint32_t place, const Tournament& ladder, const Schedule& schedule);

  std::vector<Row> rows_;
};

}  // namespace hnefatafl::events
