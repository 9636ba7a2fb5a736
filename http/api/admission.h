#pragma once

#include <unordered_map>

#include "events/accounts/accounts.h"
#include "http/api/policy.h"
#include "http/transport/exchange.h"

namespace hnefatafl::http {

/// What a request costs under the rate limit. A token is about the HTTP thread's time for a plain request.
struct Tokens {
  static constexpr std::size_t kBytesInOne = 4096;  ///< Of a request or a reply.
  static constexpr std::size_t kForDiskRead = 16;
  static constexpr std::size_t kForSearch = 200;
};

/// Admission control: limits each client's rate and its concurrent long polls. A client is a player or, without a key,
/// an address. For the HTTP thread only.
class Admission {
 public:
  Admission(const Policy& policy, const events::Accounts& accounts) : policy_(policy), accounts_(accounts) {}

  /// The client of a request without a key.
  actors::Lane address_of(Exchange& exchange) const;

  // These throw `ApiError`.

  /// Takes one token.
  void admit(actors::Lane client, Exchange& exchange, events::Instant now);

  /// Counts the request as waiting until it ends.
  void admit_waiting(actors::Lane client, Exchange& exchange);

  bool is_waiting(actors::Lane client) const { return waiting_.contains(client); }

  /// Takes more tokens for a request that was admitted. The client may run into debt, by up to a second's worth.
  void charge(actors::Lane client, std::size_t tokens);

 private:
  /// It holds a second's worth, and refills in a second.
  struct TokenBucket {
    double tokens;
    events::Instant as_of;
    bool was_reported = false;
  };

  std::string network_of_client(Exchange& exchange) const;
  void evict_idle_buckets(events::Instant now);

  const Policy& policy_;
  const events::Accounts& accounts_;
  std::unordered_map<actors::Lane, TokenBucket, actors::Lane::Hash> buckets_;
  events::Instant last_eviction_;
  std::unordered_map<actors::Lane, int, actors::Lane::Hash> waiting_;
};

}  // namespace hnefatafl::http
