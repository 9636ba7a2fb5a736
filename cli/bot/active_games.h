#pragma once

#include <map>
#include <set>

#include "cli/bot/retrying_client.h"

namespace hnefatafl::cli {

/// The games that a bot knows itself to be in.
class ActiveGames {
 public:
  enum class Origin { queue, challenge, tournament };

  struct Ended {
    std::uint32_t game = 0;
    Origin origin = Origin::queue;
    std::optional<std::uint32_t> tournament{};
    std::string line{};  ///< How it went, safe on a terminal. Empty if that was not asked.
    std::optional<engine::Status> result{};
  };

  explicit ActiveGames(RetryingClient& server) : server_(server) {}

  std::size_t size() const { return games_.size(); }
  std::size_t count(Origin origin) const;
  bool has_any_up_to(std::uint32_t game) const { return !games_.empty() && games_.begin()->first <= game; }

  void add(std::uint32_t game, Origin origin) { games_.emplace(game, origin); }

  /// From an item of `turns`.
  void add(const events::JsonFields& turn);

  /// From an item of `ended`. It gives none for a game that `check` has given.
  std::optional<Ended> end(const events::JsonFields& ending);

  /// For when `ended` may have lacked some: asks the server, and gives those that are over. It does not ask how
  /// a tournament's went.
  std::vector<Ended> check();

  /// All of the player's, as the server has them.
  std::set<std::uint32_t> fetch() const;

 private:
  RetryingClient& server_;
  std::map<std::uint32_t, Origin> games_;
  std::set<std::uint32_t> checked_off_;
};

}  // namespace hnefatafl::cli
