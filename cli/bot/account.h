#pragma once

#include "cli/bot/bot.h"

namespace hnefatafl::cli {

/// Gives the client the bot's key: from `HNEFATAFL_KEY`, from its key file, or by registering and writing that file.
void sign_in(const BotOptions& options, RetryingClient& server);

}  // namespace hnefatafl::cli
