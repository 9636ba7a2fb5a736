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
#include "http/transport/address.h"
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
  Connections(Connection::Host& host, const Listener& listener, Timers& timers)
      : host_(host), listener_(listener), timers_(timers) {}

  std::shared_ptr<tcp::Handler> clone() const override {
    return std::make_shared<Connections>(host_, listener_, timers_);
  }

  void onConnection(const PeerPtr& peer) override {
    by_socket_[peer->fd()] = std::make_shared<Connection>(peer->fd(), host_);
    sweep_later();
  }

  /// Pistache requires it, but each connection reads for itself.
  void onInput(const char* /*bytes*/, std::size_t /*size*/, const PeerPtr& /*peer*/) override {}

  void onDisconnection(const PeerPtr& peer) override { by_socket_.erase(peer->fd()); }

  /// Null if that descriptor is no client's.
  std::shared_ptr<Connection> find(int socket) const {
    const auto found = by_socket_.find(socket);
    return found == by_socket_.end() ? nullptr : found->second;
  }

  std::size_t count() const { return by_socket_.size(); }

 private:
  void sweep(SteadyTime due) {
    const std::uint64_t refused = listener_.turned_away() - turned_away_;
    turned_away_ += refused;
    if (refused > 0) {
      report(actors::Severity::warning,
             fmt::format("out of file descriptors at {} connections; clients turned away: {}", count(), refused));
    }
    const SteadyTime now = std::chrono::steady_clock::now();
    for (const auto& [socket, connection] : by_socket_) {
      connection->postpone_timeout(now - due);
      connection->close_if_overdue(now, refused > 0);
    }
  }

  /// A server without clients sets no timer.
  void sweep_later() {
    if (by_socket_.empty() || std::exchange(sweep_pending_, true)) return;
    const auto period = std::min(host_.timeouts.transfer, host_.timeouts.idle) / 16;
    const SteadyTime due = std::chrono::steady_clock::now() + period;
    timers_.add(due, [this, due] {
      sweep(due);
      sweep_pending_ = false;
      sweep_later();
    });
  }

  Connection::Host& host_;
  const Listener& listener_;
  Timers& timers_;
  std::uint64_t turned_away_ = 0;  ///< As of the last sweep.
  std::unordered_map<int, std::shared_ptr<Connection>> by_socket_;
  bool sweep_pending_ = false;
};

/// Pistache's transport keeps the peers. This adds accepting, the inbox, the timers and the scheduler to its loop, and
/// tells each connection when it can read or write.
class Transport final : public tcp::Transport {
 public:
  Transport(const std::shared_ptr<Connections>& connections, Listener& listener, Inbox& inbox, Timers& due_tasks,
            Connection::Host& host, int most_connections)
      : tcp::Transport(connections),
        connections_(connections),
        listener_(listener),
        inbox_(inbox),
        timers_(due_tasks),
        host_(host),
        most_connections_(most_connections) {}

  void registerPoller(Pistache::Polling::Epoll& poller) override {
    tcp::Transport::registerPoller(poller);
    for (const int fd : {listener_.fd(), inbox_.fd(), timers_.fd()}) {
      poller.addFd(fd, Pistache::Flags<NotifyOn>(NotifyOn::Read),
                   Pistache::Polling::Tag(static_cast<std::uint64_t>(fd)));
    }
  }

  void onReady(const Pistache::Aio::FdSet& ready) override {
    const auto fd_of = [](const Pistache::Aio::FdSet::Entry& entry) {
      return static_cast<int>(entry.getTag().value());
    };
    // Timers come first, so that a stall is known before what arrived during it is read.
    if (std::any_of(ready.begin(), ready.end(), [&](const auto& entry) { return fd_of(entry) == timers_.fd(); }))
      timers_.run_due();
    for (const auto& entry : ready) {
      const int fd = fd_of(entry);
      if (fd == listener_.fd()) accept_clients();
      if (fd == inbox_.fd()) inbox_.run_tasks();
      if (const auto connection = connections_->find(fd)) {
        if (entry.isWritable()) {
          watch(fd, NotifyOn::Read);
          connection->on_writable();
        }
        if (entry.isReadable() || entry.isHangup()) connection->on_readable();
      }
    }
    // The empty task keeps the reactor from sleeping.
    if (host_.scheduler.run_slice()) inbox_.post([] {});
  }

  void await_writable(int socket) { watch(socket, NotifyOn::Read | NotifyOn::Write); }

  void close(int socket) {
    const PeerPtr peer = peers.at(socket);
    connections_->onDisconnection(peer);
    removePeer(peer);
  }

  void close_all() {
    for (const PeerPtr& peer : getAllPeer()) close(peer->fd());
    host_.scheduler.clear();
  }

 private:
  void watch(int socket, NotifyOn interest) {
    reactor()->modifyFd(key(), socket, interest, Pistache::Polling::Mode::Level);
  }

  void accept_clients() {
    for (int i = 0; i < kMostAcceptsInARow; ++i) {
      auto client = listener_.accept();
      if (!client) return;
      if (has_too_many(client->address)) {
        turn_away(client->socket, {ErrorCode::rate_limited,
                                   fmt::format("An address may have {} connections open.", most_connections_)});
        continue;
      }
      const auto address = Pistache::Address::fromUnix(reinterpret_cast<sockaddr*>(&client->address));
      const int socket = client->socket.release();
      handleNewPeer(tcp::Peer::Create(socket, address));
      watch(socket, NotifyOn::Read);
    }
  }

  bool has_too_many(const sockaddr_storage& address) const {
    if (most_connections_ == 0) return false;
    const auto count = host_.by_network.find(http::network_of(address));
    return count != host_.by_network.end() && count->second >= most_connections_;
  }

  std::shared_ptr<Connections> connections_;
  Listener& listener_;
  Inbox& inbox_;
  Timers& timers_;
  Connection::Host& host_;
  int most_connections_;
};

}  // namespace

struct Server::Parts {
  explicit Parts(const ServerOptions& options)
      : listener(options.host, options.port),
        host{options.timeouts,
             nullptr,
             nullptr,
             [this](int socket) { transport->await_writable(socket); },
             [this](int socket) { transport->close(socket); },
             BufferBudget(options.most_buffered)},
        transport(std::make_shared<Transport>(connections, listener, *inbox, timers, host, options.most_connections)) {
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
  std::shared_ptr<Transport> transport;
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

const std::shared_ptr<Inbox>& Server::inbox() const { return parts_->inbox; }

Timers& Server::timers() { return parts_->timers; }

std::size_t Server::connections() const { return parts_->connections->count(); }

std::uint64_t Server::turned_away() const { return parts_->listener.turned_away(); }

std::uint64_t Server::shed() const { return parts_->host.shed; }

std::size_t Server::bytes_buffered() const { return parts_->host.budget.held(); }

}  // namespace hnefatafl::http
