#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "events/support/ids.h"
#include "http/api/policy.h"
#include "http/transport/exchange.h"

namespace hnefatafl::http {

/// Admission control: limits each client's request rate and its concurrent long polls. A client is a player or, without
/// a key, an address. For the HTTP thread only.
class Admission {
 public:
  Admission(const Policy& policy, bool is_loopback)
      : rate_(policy.rate_limit_on(is_loopback)),
        most_waiting_(policy.most_waiting),
        is_behind_proxy_(policy.is_behind_proxy) {}

  // These throw `ApiError`.

  void admit(Exchange& exchange, std::optional<events::PlayerId> player, events::Instant now);

  /// Counts the request as waiting until it ends.
  void admit_waiting(Exchange& exchange, std::optional<events::PlayerId> player);

 private:
  /// A request costs one token. It holds a second's worth, and refills in a second.
  struct TokenBucket {
    double tokens;
    events::Instant as_of;
    bool was_reported = false;
  };

  std::string client_of(Exchange& exchange, std::optional<events::PlayerId> player) const;
  void evict_idle_buckets(events::Instant now);

  int rate_;
  int most_waiting_;
  bool is_behind_proxy_;
  std::unordered_map<std::string, TokenBucket> buckets_;
  events::Instant last_eviction_;
  std::unordered_map<std::string, int> waiting_;
};

}  // namespace hnefatafl::http
