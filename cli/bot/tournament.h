#pragma once

#include "cli/bot/bot.h"

namespace hnefatafl::cli {

/// The body of JoinTournament and LeaveTournament.
std::string entry_request(std::uint32_t tournament, const BotOptions& options);

/// The organiser may have changed it.
std::string current_name(RetryingClient& server);

/// A bot's entry in the tournament or on the ladder that it was started for.
class TournamentEntry {
 public:
  /// Joins.
  TournamentEntry(const BotOptions& options, RetryingClient& server);

  std::uint32_t id() const { return id_; }
  bool is_ladder() const { return is_ladder_; }
  bool is_over() const;

  /// Only a ladder can be left without loss, so the bot stays in any other tournament.
  void leave_ladder() const;

  void print_result() const;

 private:
  const BotOptions& options_;
  RetryingClient& server_;
  std::uint32_t id_;
  bool is_ladder_ = false;
};

}  // namespace hnefatafl::cli
