#include "events/accounts/keyring.h"

#include <sodium.h>

#include <algorithm>
#include <cassert>

#include "events/support/random.h"

namespace hnefatafl::events {

std::string Keyring::random_key() { return random_hex(kKeyLength / 2); }

bool Keyring::has_form_of_key(std::string_view text) {
  return text.size() == kKeyLength && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

bool Keyring::can_be_sent(std::string_view key) {
  const auto is_plain = [](char c) { return c > ' ' && c <= '~' && c != ';'; };
  return !key.empty() && key.size() <= kLongestKey && std::ranges::all_of(key, is_plain);
}

Keyring::NewKey Keyring::make_key(PlayerId player, const std::string& key) { return {key, {player, hash_of(key)}}; }

void Keyring::add(const Entry& entry) {
  const std::scoped_lock lock(mutex_);
  set_key(entry);
  entries_.push_back(entry);
}

void Keyring::replace(const Entry& entry) {
  const std::scoped_lock lock(mutex_);
  set_key(entry);
}

void Keyring::set_key(const Entry& entry) {
  if (const auto old = hashes_.extract(entry.player)) owners_.erase(old.mapped());
  owners_[entry.hash] = entry.player;
  hashes_.emplace(entry.player, entry.hash);
}

std::vector<Keyring::Entry> Keyring::entries(std::size_t skipped) const {
  const std::scoped_lock lock(mutex_);
  assert(skipped <= entries_.size());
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
