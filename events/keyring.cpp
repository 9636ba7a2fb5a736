#include "events/keyring.h"

#include <sodium.h>

#include "events/random.h"

namespace hnefatafl::events {

std::string Keyring::issue(PlayerId player) {
  std::string key = random_hex(24);
  add({player, hash_of(key)});
  return key;
}

void Keyring::add(const Entry& entry) {
  const std::scoped_lock lock(mutex_);
  owners_[entry.hash] = entry.player;
  entries_.push_back(entry);
}

std::vector<Keyring::Entry> Keyring::entries(std::size_t skipped) const {
  const std::scoped_lock lock(mutex_);
  return {entries_.begin() + static_cast<std::ptrdiff_t>(skipped), entries_.end()};
}

std::optional<PlayerId> Keyring::owner_of(std::string_view key) const {
  const Hash hash = hash_of(key);
  const std::scoped_lock lock(mutex_);
  const auto found = owners_.find(hash);
  if (found == owners_.end()) return std::nullopt;
  return found->second;
}

// A key has 192 random bits, so a fast hash without salt is enough.
Keyring::Hash Keyring::hash_of(std::string_view key) {
  start_sodium();
  Hash hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(key.data()), key.size(), nullptr,
                     0);
  return hash;
}

}  // namespace hnefatafl::events
