#include "events/accounts/derived_keys.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sodium.h>

#include <span>

#include "events/accounts/keyring.h"
#include "events/support/random.h"
#include "events/support/unicode.h"

namespace hnefatafl::events {
namespace {

template <std::size_t Size>
std::array<unsigned char, Size> blake2b(std::string_view text, std::span<const unsigned char> key = {}) {
  std::array<unsigned char, Size> hash{};
  crypto_generichash(hash.data(), Size, reinterpret_cast<const unsigned char*>(text.data()), text.size(), key.data(),
                     key.size());
  return hash;
}

}  // namespace

// Key stretching by Argon2, so that a player cannot cheaply try guesses at the organiser's key against their own. The
// costs are written out, since other ones would give other keys.
DerivedKeys::DerivedKeys(std::string_view organiser_key, std::string_view log_id) {
  constexpr unsigned kPasses = 2;
  constexpr std::size_t kMemory = std::size_t{64} << 20;
  start_sodium();
  if (crypto_pwhash(seed_.data(), seed_.size(), organiser_key.data(), organiser_key.size(),
                    blake2b<crypto_pwhash_SALTBYTES>(log_id).data(), kPasses, kMemory,
                    crypto_pwhash_ALG_ARGON2ID13) != 0)
    throw std::bad_alloc();
}

std::string DerivedKeys::key_for(std::string_view name) const {
  return fmt::format("{:02x}", fmt::join(blake2b<Keyring::kKeyLength / 2>(name_key(name), seed_), ""));
}

}  // namespace hnefatafl::events
