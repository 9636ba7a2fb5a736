#pragma once

#include <array>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "events/support/ids.h"

namespace hnefatafl::events {

/// The hashes of the players' keys. They stay out of the log, which is public. Thread-safe.
class Keyring {
 public:
  using Hash = std::array<unsigned char, 32>;

  struct Entry {
    PlayerId player{};
    Hash hash{};
  };

  struct NewKey {
    std::string key;  ///< It cannot be read back from the entry.
    Entry entry;
  };

  /// How many hexadecimal digits a key has.
  static constexpr std::size_t kKeyLength = 48;

  static std::string random_key();
  static bool has_form_of_key(std::string_view text);

  /// The organiser's key may be any text that a header and a cookie can carry as it is.
  static constexpr std::size_t kLongestKey = 256;
  static bool can_be_sent(std::string_view key);

  /// The key works once its entry is in a keyring.
  static NewKey make_key(PlayerId player, const std::string& key = random_key());

  /// Makes this the player's only key. An earlier one is of a registration that was never stored, whose id is taken
  /// anew.
  void add(const Entry& entry);

  /// The same, but it does not join `entries`, so the caller stores it.
  void replace(const Entry& entry);

  /// The entries in the order that they were added, without the first `skipped`.
  std::vector<Entry> entries(std::size_t skipped = 0) const;

  std::optional<PlayerId> owner_of(std::string_view key) const;

 private:
  static Hash hash_of(std::string_view key);
  void set_key(const Entry& entry);

  mutable std::mutex mutex_;
  std::map<Hash, PlayerId> owners_;
  std::map<PlayerId, Hash> hashes_;
  std::vector<Entry> entries_;
};

}  // namespace hnefatafl::events
