#pragma once

// What a bot does with challenges and invitations, by `--accept`.

#include "cli/bot/bot.h"

namespace hnefatafl::cli {

struct TakenChallenges {
  std::vector<std::uint32_t> games;
  bool has_more = false;  ///< Some are left open, for want of room.
};

/// Accepts the oldest `room` from those whom the bot accepts, and declines everyone else's.
TakenChallenges answer_challenges(const BotOptions& options, RetryingClient& server, std::size_t room);

/// Joins the tournament of an item of `invitations`, if the bot accepts its creator.
void answer_invitation(const BotOptions& options, RetryingClient& server, const events::JsonFields& invitation);

}  // namespace hnefatafl::cli
