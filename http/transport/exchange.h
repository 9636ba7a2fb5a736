#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "http/message.h"

namespace hnefatafl::http {

class Connection;

/// One request and the right to answer it. It points at its connection, never at a descriptor number, which the next
/// client may be given. Use it on the reactor's thread; any thread may own it.
class Exchange {
 public:
  Exchange(Connection& connection, Request request) : connection_(&connection), request_(std::move(request)) {}

  Request& request() { return request_; }

  /// Does nothing once the request is answered or its client is gone.
  void respond(const Response& response);

  /// Runs a step of the request's work, if an answer is still wanted. An exception becomes the answer.
  void run(const std::function<void()>& step);

  /// Replaces what is done if the client hangs up before the answer.
  void on_hang_up(std::function<void()> action) { on_hang_up_ = std::move(action); }

 private:
  friend class Connection;
  void hang_up();

  Connection* connection_;
  Request request_;
  std::function<void()> on_hang_up_;
};

using ExchangePtr = std::shared_ptr<Exchange>;
using Handler = std::function<void(const ExchangePtr&)>;

/// The bytes of a reply to `request`.
std::string serialise(const Response& response, const Request& request);

}  // namespace hnefatafl::http
