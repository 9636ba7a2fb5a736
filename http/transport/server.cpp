#include "http/transport/server.h"

#include <fmt/core.h>
#include <pistache/peer.h>
#include <pistache/reactor.h>
#include <pistache/tcp.h>
#include <pistache/transport.h>

#include <algorithm>
#include <thread>
#include <unordered_map>

#include "actors/runtime/diagnostics.h"
#include "http/transport/connection.h"
#include "http/transport/listener.h"

namespace hnefatafl::http {
namespace {

namespace tcp = Pistache::Tcp;
using Pistache::Polling::NotifyOn;
using PeerPtr = std::shared_ptr<tcp::Peer>;

constexpr int kMostAcceptsInARow = 64;

/// Gives each of Pistache's peers a `Connection`, and times them out.
class Connections final : public tcp::Handler {
 public:
  Connections(const Connection::Host& host, const Listener& listener, Timers& timers)
      : host_(host), listener_(listener), timers_(timers) {}

  std::shared_ptr<tcp::Handler> clone() const override {
    return std::make_shared<Connections>(host_, listener_, timers_);
  }

  void onConnection(const PeerPtr& peer) override {
    by_socket_[peer->fd()] = std::make_shared<Connection>(peer->fd(), host_);
    sweep_later();
  }

  void onInput(const char* bytes, std::size_t size, const PeerPtr& peer) override {
    by_socket_.at(peer->fd())->on_input({bytes, size});
  }

  void onDisconnection(const PeerPtr& peer) override { by_socket_.erase(peer->fd()); }

  void on_writable(int socket) {
    if (const auto found = by_socket_.find(socket); found != by_socket_.end()) found->second->on_writable();
  }

  std::size_t count() const { return by_socket_.size(); }

 private:
  void sweep() {
    const std::uint64_t refused = listener_.turned_away() - turned_away_;
    turned_away_ += refused;
    if (refused > 0) {
      report(actors::Severity::warning,
             fmt::format("out of file descriptors at {} connections; clients turned away: {}", count(), refused));
    }
    const SteadyTime now = std::chrono::steady_clock::now();
    for (const auto& [socket, connection] : by_socket_) connection->close_if_overdue(now, refused > 0);
  }

  /// A server without clients sets no timer.
  void sweep_later() {
    if (by_socket_.empty() || std::exchange(sweep_pending_, true)) return;
    const auto period = std::min(host_.timeouts.transfer, host_.timeouts.idle) / 16;
    timers_.add(std::chrono::steady_clock::now() + period, [this] {
      sweep();
      sweep_pending_ = false;
      sweep_later();
    });
  }

  const Connection::Host& host_;
  const Listener& listener_;
  Timers& timers_;
  std::uint64_t turned_away_ = 0;  ///< As of the last sweep.
  std::unordered_map<int, std::shared_ptr<Connection>> by_socket_;
  bool sweep_pending_ = false;
};

/// Pistache's transport reads from the peers. This adds accepting, writing, the inbox and the timers to its loop.
class Transport final : public tcp::Transport {
 public:
  Transport(const std::shared_ptr<Connections>& connections, Listener& listener, Inbox& inbox, Timers& due_tasks)
      : tcp::Transport(connections),
        connections_(connections),
        listener_(listener),
        inbox_(inbox),
        timers_(due_tasks) {}

  void registerPoller(Pistache::Polling::Epoll& poller) override {
    tcp::Transport::registerPoller(poller);
    for (const int fd : {listener_.fd(), inbox_.fd(), timers_.fd()}) {
      poller.addFd(fd, Pistache::Flags<NotifyOn>(NotifyOn::Read),
                   Pistache::Polling::Tag(static_cast<std::uint64_t>(fd)));
    }
  }

  void onReady(const Pistache::Aio::FdSet& ready) override {
    tcp::Transport::onReady(ready);
    for (const auto& entry : ready) {
      const auto fd = static_cast<int>(entry.getTag().value());
      if (fd == listener_.fd()) accept_clients();
      if (fd == inbox_.fd()) inbox_.run_tasks();
      if (fd == timers_.fd()) timers_.run_due();
      if (entry.isWritable()) connections_->on_writable(fd);
    }
  }

  /// Pistache clears the write interest once the socket is writable.
  void await_writable(int socket) {
    reactor()->modifyFd(key(), socket, NotifyOn::Read | NotifyOn::Write, Pistache::Polling::Mode::Edge);
  }

  void close_all() {
    for (const PeerPtr& peer : getAllPeer()) {
      connections_->onDisconnection(peer);
      removePeer(peer);
    }
  }

 private:
  void accept_clients() {
    for (int i = 0; i < kMostAcceptsInARow; ++i) {
      auto client = listener_.accept();
      if (!client) return;
      const auto address = Pistache::Address::fromUnix(reinterpret_cast<sockaddr*>(&client->address));
      handleNewPeer(tcp::Peer::Create(client->socket.release(), address));
    }
  }

  std::shared_ptr<Connections> connections_;
  Listener& listener_;
  Inbox& inbox_;
  Timers& timers_;
};

}  // namespace

struct Server::Parts {
  explicit Parts(const ServerOptions& options)
      : listener(options.host, options.port), host{options.timeouts, *inbox, nullptr, nullptr, [this](int socket) {
                                                     transport->await_writable(socket);
                                                   }} {
    reactor.init(Pistache::Aio::SyncContext());
    reactor.addHandler(transport);
  }

  void run() {
    for (;;) {
      try {
        return reactor.run();
      } catch (const std::exception& error) {
        actors::report(actors::Severity::error, std::string("the HTTP reactor failed and goes on: ") + error.what());
      }
    }
  }

  Listener listener;
  std::shared_ptr<Inbox> inbox = std::make_shared<Inbox>();
  Timers timers;
  Connection::Host host;
  std::shared_ptr<Connections> connections = std::make_shared<Connections>(host, listener, timers);
  std::shared_ptr<Transport> transport = std::make_shared<Transport>(connections, listener, *inbox, timers);
  Pistache::Aio::Reactor reactor;
  std::thread thread;
};

Server::Server(const ServerOptions& options) : parts_(std::make_unique<Parts>(options)) {}

Server::~Server() { stop(); }

void Server::start(Handler handler, Observer observer) {
  parts_->host.observe = std::move(observer);
  parts_->host.handle = std::move(handler);
  parts_->thread = std::thread([this] { parts_->run(); });
}

void Server::stop() {
  if (!parts_->thread.joinable()) return;
  parts_->reactor.shutdown();
  parts_->thread.join();
  parts_->inbox->close();
  parts_->transport->close_all();
}

std::uint16_t Server::port() const { return parts_->listener.port(); }

bool Server::is_loopback() const { return parts_->listener.is_loopback(); }

const std::shared_ptr<Inbox>& Server::inbox() const { return parts_->inbox; }

Timers& Server::timers() { return parts_->timers; }

std::size_t Server::connections() const { return parts_->connections->count(); }

std::uint64_t Server::turned_away() const { return parts_->listener.turned_away(); }

}  // namespace hnefatafl::http
