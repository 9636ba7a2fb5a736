#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "http/limits.h"
#include "http/transport/buffer_budget.h"
#include "http/transport/event_loop.h"
#include "http/transport/exchange.h"
#include "http/transport/framer.h"

namespace hnefatafl::http {

ApiError holds_too_much();

/// One client. Pipelined requests are served one at a time, each after the reply before it is sent. So replies keep
/// their order, and a client that does not read holds at most one of them in memory. For the reactor's thread only.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  /// What all connections share.
  struct Host {
    Timeouts timeouts;
    Handler handle;
    Observer observe;
    std::function<void(int socket)> await_writable;
    std::function<void(int socket)> close;
    BufferBudget budget;
    std::unordered_map<std::string, int> by_network{};  ///< How many connections each has.
    std::uint64_t shed = 0;
    Scheduler scheduler{};
  };

  /// Pistache owns the socket, and closes it right after this object goes.
  Connection(int socket, Host& host);
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  /// Level-triggered: each call reads a little, and what is left of a large request is read in its client's turns.
  void on_readable();
  void on_writable() { flush(); }
  void on_input(std::string_view bytes);

  /// Gives back time in which the server did not run.
  void postpone_timeout(SteadyTime::duration time) { timeout_began_ += time; }

  /// The timeouts are shorter while the server is overloaded, that is, turning clients away.
  void close_if_overdue(SteadyTime now, bool is_overloaded);

 private:
  friend class Exchange;
  void finish(const Response& response, const Request& request, Served served);
  void post(Task task) { host_.scheduler.post(client_, std::move(task)); }
  void receive(bool is_its_turn);
  void set_client(actors::Lane client);
  void account();
  void release_budget();
  void shed();
  void refuse(const ApiError& error);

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
  actors::Lane client_ = actors::Lane::of_address(network_);  ///< That of its latest request.
  Host& host_;
  Framer framer_;
  ExchangePtr exchange_;
  std::string input_;
  std::size_t read_ = 0;
  std::string output_;
  std::size_t written_ = 0;
  std::size_t discarded_ = 0;
  SteadyTime timeout_began_;
  std::chrono::milliseconds timeout_{};
  bool serving_ = false;  ///< `serve` is running, or waits for its turn.
  bool reading_ = false;  ///< `receive` waits for its turn.
  bool overrun_ = false;  ///< The client has pipelined more than `kLargestBacklog`.
  bool closing_ = false;
  bool is_counted_ = false;  ///< In the budget.
};

}  // namespace hnefatafl::http
