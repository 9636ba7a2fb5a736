#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "http/limits.h"
#include "http/transport/buffer_budget.h"
#include "http/transport/event_loop.h"
#include "http/transport/exchange.h"

namespace hnefatafl::http {

struct ServerOptions {
  std::string host = "127.0.0.1";
  std::uint16_t port = 8080;
  Timeouts timeouts{};
  BufferBudget::Total most_buffered = [](std::size_t /*held*/) { return kMostBuffered; };
  int most_connections = 0;  ///< For each address, or 0 for any number.
};

/// Pistache's reactor and transport on one thread, in place of its `Endpoint`. Only that thread touches a socket.
class Server {
 public:
  /// Binds the port, or throws a one-line error.
  explicit Server(const ServerOptions& options);
  ~Server();
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  /// Starts the thread, which calls `handler` with each request, and `observer` with each answer.
  void start(Handler handler, Observer observer);

  /// Waits for the thread, then hangs up on every client. Answers that come later are dropped.
  void stop();

  std::uint16_t port() const;
  const std::shared_ptr<Inbox>& inbox() const;

  // For the reactor's thread only.
  Timers& timers();
  std::size_t connections() const;
  std::uint64_t turned_away() const;
  std::uint64_t shed() const;
  std::size_t bytes_buffered() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace hnefatafl::http
