#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "http/limits.h"
#include "http/transport/event_loop.h"
#include "http/transport/exchange.h"
#include "http/transport/framer.h"

namespace hnefatafl::http {

/// One client. Pipelined requests are served one at a time, each after the reply before it is sent. So replies keep
/// their order, and a client that does not read holds at most one of them in memory. For the reactor's thread only.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  /// What all connections share.
  struct Host {
    Timeouts timeouts;
    Inbox& inbox;
    Handler handle;
    Observer observe;
    std::function<void(int socket)> await_writable;
  };

  /// Pistache owns the socket, and closes it right after this object goes.
  Connection(int socket, const Host& host);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  void on_input(std::string_view bytes);
  void on_writable() { flush(); }

  /// The timeouts are shorter while the server is overloaded, that is, turning clients away.
  void close_if_overdue(SteadyTime now, bool is_overloaded);

 private:
  friend class Exchange;
  void finish(const Response& response, const Request& request, RouteLabel route, std::chrono::nanoseconds took);

  bool can_serve() const { return !exchange_ && output_.empty() && !closing_; }
  bool has_work() const { return read_ < input_.size() || overrun_; }
  void serve();
  void serve_next();
  void serve_later();
  void flush();
  void start_timeout(std::chrono::milliseconds time);
  void drop();

  int socket_;
  std::string network_;
  const Host& host_;
  Framer framer_;
  ExchangePtr exchange_;
  std::string input_;
  std::size_t read_ = 0;
  std::string output_;
  std::size_t written_ = 0;
  std::size_t discarded_ = 0;
  int served_in_a_row_ = 0;
  SteadyTime timeout_began_;
  std::chrono::milliseconds timeout_{};
  bool serving_ = false;  ///< `serve` is running, or is in the inbox.
  bool overrun_ = false;  ///< The client has pipelined more than `kLargestBacklog`.
  bool closing_ = false;
};

}  // namespace hnefatafl::http
