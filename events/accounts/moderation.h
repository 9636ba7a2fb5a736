// What the organiser can do to accounts. A player is given by name, as typed.

#pragma once

#include "events/accounts/accounts.h"

namespace hnefatafl::events {

/// Its last event is a `KeyIssued`.
struct IssueKey {
  std::string name;
  bool creates = false;  ///< Opens the account if there is none.
  PlayerKind kind = PlayerKind::ai;
  std::optional<std::string> chosen_key{};  ///< No part of the decision.
  Act act{};
};

struct RenamePlayer {
  std::string name;
  std::string new_name;
  Act act{};
};

struct BanPlayer {
  std::string name;
  bool banned = true;
  Act act{};
};

/// What is left out stays as it is.
struct ChangeSettings {
  std::optional<bool> may_register{};
  std::optional<bool> may_rate_tournaments{};
  Act act{};
};

Decision decide(const Accounts& accounts, const IssueKey& command);
Decision decide(const Accounts& accounts, const RenamePlayer& command);
Decision decide(const Accounts& accounts, const BanPlayer& command);
Decision decide(const Accounts& accounts, const ChangeSettings& command);

}  // namespace hnefatafl::events
