#include "http/api/admission.h"

#include <fmt/core.h>

#include <algorithm>

#include "actors/runtime/diagnostics.h"
#include "engine/util/ascii.h"
#include "http/error.h"
#include "http/transport/address.h"

namespace hnefatafl::http {
namespace {

using namespace std::chrono_literals;

/// The proxy appends the last address of X-Forwarded-For. The client may have spoofed any before it.
std::optional<std::string> forwarded_network(const Request& request) {
  std::string_view addresses;
  for (const auto& [name, value] : request.headers) {
    if (name == "x-forwarded-for") addresses = value;
  }
  return network_of(engine::trim(addresses.substr(addresses.rfind(',') + 1)));
}

std::string_view kind_of_client(std::optional<events::PlayerId> player) {
  return player ? "A player" : "Without a key, an address";
}

}  // namespace

void Admission::admit(Exchange& exchange, std::optional<events::PlayerId> player, events::Instant now) {
  if (rate_ == 0) return;
  evict_idle_buckets(now);
  const double capacity = rate_;
  auto& [client, bucket] = *buckets_.try_emplace(client_of(exchange, player), TokenBucket{capacity, now}).first;
  const std::chrono::duration<double> elapsed = now - std::exchange(bucket.as_of, now);
  bucket.tokens = std::min(capacity, bucket.tokens + capacity * elapsed.count());
  if (bucket.tokens >= 1) {
    --bucket.tokens;
    return;
  }
  if (!std::exchange(bucket.was_reported, true)) report(actors::Severity::info, client + " is over the rate limit");
  throw ApiError(
      ErrorCode::rate_limited,
      fmt::format("{} may send {} requests a second. Use wait in place of polling, and Moves for many games.",
                  kind_of_client(player), rate_));
}

void Admission::admit_waiting(Exchange& exchange, std::optional<events::PlayerId> player) {
  auto& entry = *waiting_.try_emplace(client_of(exchange, player)).first;
  if (entry.second == most_waiting_) {
    throw ApiError(ErrorCode::rate_limited,
                   fmt::format("{} may have {} requests waiting. One Turns request waits for all your games.",
                               kind_of_client(player), most_waiting_));
  }
  ++entry.second;
  exchange.on_end([this, &entry] {
    if (--entry.second == 0) waiting_.erase(waiting_.find(entry.first));
  });
}

std::string Admission::client_of(Exchange& exchange, std::optional<events::PlayerId> player) const {
  if (player) return "player " + std::to_string(number_of(*player));
  return (is_behind_proxy_ ? forwarded_network(exchange.request()) : std::nullopt).value_or(exchange.network());
}

// A bucket that has been idle for a second is full, as a new one would be, so evicting it changes nothing.
void Admission::evict_idle_buckets(events::Instant now) {
  if (now - last_eviction_ < 10s) return;
  last_eviction_ = now;
  std::erase_if(buckets_, [now](const auto& entry) { return now - entry.second.as_of >= 1s; });
}

}  // namespace hnefatafl::http
