#pragma once

#include <cassert>
#include <functional>
#include <memory>
#include <optional>
#include <utility>

#include "events/support/decision.h"

namespace hnefatafl::actors {

/// The value of an answer that has nothing to add.
struct Done {};

template <class Value = Done>
struct Answer {
  events::Mark as_of{};  ///< The answer may leave the process once the log has committed this far.
  std::optional<events::Refusal> refusal{};
  Value value{};
};

inline events::Refusal lost_request() {
  return {events::Refusal::Code::unavailable, "A part of the server is restarting. Send the request again."};
}

/// A completion callback. It is called exactly once, on any thread: a request that is lost with a dying actor is
/// answered `unavailable` when its last copy is destroyed.
template <class Value = Done>
class Reply {
 public:
  using Callback = std::function<void(Answer<Value>)>;

  Reply() = default;
  explicit Reply(Callback callback) : pending_(std::make_shared<Pending>(std::move(callback))) {}

  void operator()(Answer<Value> answer) const { pending_->deliver(std::move(answer)); }

 private:
  class Pending {
   public:
    explicit Pending(Callback callback) : callback_(std::move(callback)) {}
    Pending(const Pending&) = delete;
    Pending& operator=(const Pending&) = delete;

    ~Pending() {
      if (callback_) deliver({.refusal = lost_request()});
    }

    void deliver(Answer<Value> answer) {
      assert(callback_);
      std::exchange(callback_, nullptr)(std::move(answer));
    }

   private:
    Callback callback_;
  };

  std::shared_ptr<Pending> pending_;
};

}  // namespace hnefatafl::actors
