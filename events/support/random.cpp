#include "events/support/random.h"

#include <sodium.h>

#include <stdexcept>
#include <vector>

namespace hnefatafl::events {

void start_sodium() {
  static const bool started = sodium_init() >= 0;
  if (!started) throw std::runtime_error("libsodium could not start");
}

std::string random_hex(std::size_t bytes) {
  start_sodium();
  std::vector<unsigned char> secret(bytes);
  randombytes_buf(secret.data(), secret.size());
  std::vector<char> hex(bytes * 2 + 1);
  return sodium_bin2hex(hex.data(), hex.size(), secret.data(), secret.size());
}

bool is_same_secret(std::string_view one, std::string_view other) {
  start_sodium();
  return one.size() == other.size() && sodium_memcmp(one.data(), other.data(), one.size()) == 0;
}

}  // namespace hnefatafl::events
