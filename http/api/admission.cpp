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

bool is_player(actors::Lane client) { return client.kind == actors::Lane::Kind::player; }

std::string_view kind_of_client(actors::Lane client) {
  return is_player(client) ? "A player" : "Without a key, an address";
}

}  // namespace

actors::Lane Admission::address_of(Exchange& exchange) const {
  return actors::Lane::of_address(network_of_client(exchange));
}

void Admission::admit(actors::Lane client, Exchange& exchange, events::Instant now) {
  if (policy_.rate_limit == 0 || client.kind == actors::Lane::Kind::organiser) return;
  evict_idle_buckets(now);
  const double capacity = policy_.rate_limit;
  TokenBucket& bucket = buckets_.try_emplace(client, TokenBucket{capacity, now}).first->second;
  const std::chrono::duration<double> elapsed = now - std::exchange(bucket.as_of, now);
  bucket.tokens = std::min(capacity, bucket.tokens + capacity * elapsed.count());
  if (bucket.tokens >= 1) {
    --bucket.tokens;
    return;
  }
  if (!std::exchange(bucket.was_reported, true)) {
    const events::PlayerId player{static_cast<std::uint32_t>(client.number)};
    report(actors::Severity::info, (is_player(client) ? name_in_log(accounts_, player) : network_of_client(exchange)) +
                                       " is over the rate limit");
  }
  throw ApiError(ErrorCode::rate_limited,
                 fmt::format("{} may send {} requests a second, and a large one counts as several. Use wait in place "
                             "of polling, and Moves for many games.",
                             kind_of_client(client), policy_.rate_limit));
}

void Admission::admit_waiting(actors::Lane client, Exchange& exchange) {
  int& waiting = waiting_[client];
  if (waiting == policy_.most_waiting) {
    throw ApiError(ErrorCode::rate_limited,
                   fmt::format("{} may have {} requests waiting. One Turns request waits for all your games.",
                               kind_of_client(client), policy_.most_waiting));
  }
  ++waiting;
  exchange.on_end([this, entry = &*waiting_.find(client)] {
    if (--entry->second == 0) waiting_.erase(waiting_.find(entry->first));
  });
}

// With a larger debt, a request would be refused again after the second of its Retry-After.
void Admission::charge(actors::Lane client, std::size_t tokens) {
  if (tokens == 0) return;
  if (const auto found = buckets_.find(client); found != buckets_.end())
    found->second.tokens = std::max(found->second.tokens - static_cast<double>(tokens), 1.0 - policy_.rate_limit);
}

std::string Admission::network_of_client(Exchange& exchange) const {
  return (policy_.is_behind_proxy ? forwarded_network(exchange.request()) : std::nullopt).value_or(exchange.network());
}

// A bucket that has been idle for two seconds is full, as a new one would be, so evicting it changes nothing.
void Admission::evict_idle_buckets(events::Instant now) {
  if (now - last_eviction_ < 10s) return;
  last_eviction_ = now;
  std::erase_if(buckets_, [now](const auto& entry) { return now - entry.second.as_of >= 2s; });
}

}  // namespace hnefatafl::http
