#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "events/ids.h"

namespace hnefatafl::events {

/// The hashes of the players' keys. They stay out of the log, which is public. Thread-safe.
class Keyring {
 public:
  Keyring();

  /// Makes a random key for the player, in place of any earlier one. It cannot be read back later.
  std::string issue(PlayerId player);

  std::optional<PlayerId> owner_of(std::string_view key) const;

 private:
  using Hash = std::array<unsigned char, 32>;

  static Hash hash_of(std::string_view key);

  mutable std::mutex mutex_;
  std::map<Hash, PlayerId> owners_;
  std::map<PlayerId, Hash> hashes_;
};

}  // namespace hnefatafl::events
