#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "actors/runtime/lane.h"
#include "actors/runtime/listening_clock.h"
#include "http/message.h"

namespace hnefatafl::http {

class Connection;

/// What a request is counted and logged as. Both are literals, so no text of a request reaches a log.
struct RouteLabel {
  std::string_view method = "other";
  std::string_view name = "other";

  auto operator<=>(const RouteLabel&) const = default;
};

/// A request that has been answered.
struct Served {
  RouteLabel route{};
  int status = 0;
  std::chrono::nanoseconds took{};
  std::string_view network{};
  std::optional<events::PlayerId> player{};
};

/// Who sent a request, and when, as found when it was read.
struct Sender {
  actors::Lane address;
  std::optional<events::PlayerId> player{};  ///< The owner of its key.
  actors::Arrival arrival{};
  bool is_organiser = false;

  actors::Lane client() const {
    if (is_organiser) return {actors::Lane::Kind::organiser};
    return player ? actors::Lane::of(*player) : address;
  }
};

/// One request and the right to answer it. It points at its connection, never at a descriptor number, which the next
/// client may be given. Use it on the reactor's thread; any thread may own it.
class Exchange : public std::enable_shared_from_this<Exchange> {
 public:
  Exchange(Connection& connection, Request request) : connection_(&connection), request_(std::move(request)) {}

  Request& request() { return request_; }
  void label(RouteLabel route) { route_ = route; }

  const Sender& sender() const { return sender_; }
  void identify(const Sender& sender);

  /// Keeps something alive until it is replaced, or the request goes.
  void keep(std::shared_ptr<const void> kept) { kept_ = std::move(kept); }

  /// Says that the request is about to take effect, and will hold so many more bytes until it is answered. Throws
  /// `ApiError` if its client holds too many.
  void begin(std::size_t bytes);

  /// Whether an answer is still wanted. Thread-safe.
  bool is_wanted() const { return connection_ != nullptr; }

  /// The client's address, as `network_of` gives it. Only for use before the answer or a hang-up.
  const std::string& network() const;

  /// Leaves a long poll's wait out of the request's measured duration.
  void exclude_from_latency(std::chrono::nanoseconds waited) { began_ += waited; }

  /// A reply that is a JSON object will list these as `ignored`, a refusal too.
  IgnoredNames& ignored() { return ignored_; }

  /// Does nothing once the request is answered or its client is gone.
  void respond(const Response& response);

  /// Runs a step of the request's work, if an answer is still wanted. An exception becomes the answer.
  void run(const std::function<void()>& step);

  /// The same, in its client's turn.
  void schedule(std::function<void()> step);

  /// Replaces what is done if the client hangs up before the answer.
  void on_hang_up(std::function<void()> action) { on_hang_up_ = std::move(action); }

  /// Sets what is done at the answer or the hang-up, whichever comes first.
  void on_end(std::function<void()> action) { on_end_ = std::move(action); }

 private:
  friend class Connection;
  void hang_up();

  std::atomic<Connection*> connection_;
  Request request_;
  Sender sender_;
  IgnoredNames ignored_;
  std::shared_ptr<const void> kept_;
  std::size_t bytes_held_ = request_.size();
  bool has_begun_ = false;
  RouteLabel route_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::function<void()> on_hang_up_;
  std::function<void()> on_end_;
};

using ExchangePtr = std::shared_ptr<Exchange>;
using Handler = std::function<void(const ExchangePtr&)>;
using Observer = std::function<void(const Served&)>;

/// The bytes of a reply to `request`.
std::string serialise(const Response& response, const Request& request);

}  // namespace hnefatafl::http
