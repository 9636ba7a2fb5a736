#include "events/keyring.h"

#include <sodium.h>

#include <stdexcept>

namespace hnefatafl::events {

Keyring::Keyring() {
  if (sodium_init() < 0) throw std::runtime_error("libsodium could not start");
}

std::string Keyring::issue(PlayerId player) {
  std::array<unsigned char, 24> secret{};
  randombytes_buf(secret.data(), secret.size());
  std::array<char, secret.size() * 2 + 1> hex{};
  std::string key = sodium_bin2hex(hex.data(), hex.size(), secret.data(), secret.size());

  const Hash hash = hash_of(key);
  const std::scoped_lock lock(mutex_);
  if (const auto earlier = hashes_.find(player); earlier != hashes_.end()) owners_.erase(earlier->second);
  hashes_[player] = hash;
  owners_[hash] = player;
  return key;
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
  Hash hash{};
  crypto_generichash(hash.data(), hash.size(), reinterpret_cast<const unsigned char*>(key.data()), key.size(), nullptr,
                     0);
  return hash;
}

}  // namespace hnefatafl::events
