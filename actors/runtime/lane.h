#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "events/support/ids.h"

namespace hnefatafl::actors {

/// On whose behalf work is done. Lanes get equal shares of a thread's time.
struct Lane {
  enum class Kind : std::uint8_t { server, organiser, address, player, tournament, queue_game };

  Kind kind = Kind::server;
  std::uint64_t number = 0;

  static Lane of(events::PlayerId player) { return {Kind::player, number_of(player)}; }
  static Lane of(events::TournamentId tournament) { return {Kind::tournament, number_of(tournament)}; }
  static Lane of_address(std::string_view network) { return {Kind::address, std::hash<std::string_view>()(network)}; }

  bool operator==(const Lane&) const = default;

  struct Hash {
    std::size_t operator()(Lane lane) const noexcept { return lane.number * 8 + static_cast<std::size_t>(lane.kind); }
  };
};

}  // namespace hnefatafl::actors
