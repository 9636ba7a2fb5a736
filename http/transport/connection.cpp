#include "http/transport/connection.h"

#include <fmt/core.h>
#include <sys/socket.h>

#include <cerrno>

#include "http/transport/address.h"

namespace hnefatafl::http {
namespace {

/// Fairness under pipelining: a client yields the reactor to the others after this many requests.
constexpr int kMostRequestsInARow = 32;

/// Lingering close: closing with unread input resets the connection, and the client may then never see its error. So up
/// to this many bytes are read and discarded first.
constexpr std::size_t kMostDiscarded = 64 * kLargestBody;

void free_buffer(std::string& buffer, std::size_t& offset) {
  std::string().swap(buffer);
  offset = 0;
}

sockaddr_storage peer_of(int socket) {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  getpeername(socket, reinterpret_cast<sockaddr*>(&address), &size);
  return address;
}

}  // namespace

Connection::Connection(int socket, const Host& host)
    : socket_(socket), network_(network_of(peer_of(socket))), host_(host) {
  start_timeout(host_.timeouts.idle);
}

Connection::~Connection() {
  if (exchange_) exchange_->hang_up();
}

void Connection::on_input(std::string_view bytes) {
  if (closing_ || overrun_) {
    discarded_ += bytes.size();
    if (discarded_ > kMostDiscarded) drop();
    return;
  }
  if (read_ > input_.size() / 2) input_.erase(0, std::exchange(read_, 0));
  const std::size_t room = kLargestBacklog - (input_.size() - read_);
  input_ += bytes.substr(0, room);
  overrun_ = bytes.size() > room;
  if (!serving_) serve();
}

void Connection::close_if_overdue(SteadyTime now, bool is_overloaded) {
  if (!exchange_ && now - timeout_began_ >= (is_overloaded ? timeout_ / Timeouts::kOverloadDivisor : timeout_)) drop();
}

void Connection::start_timeout(std::chrono::milliseconds time) {
  timeout_began_ = std::chrono::steady_clock::now();
  timeout_ = time;
}

void Connection::finish(const Response& response, const Request& request, RouteLabel route,
                        std::chrono::nanoseconds took) {
  host_.observe({route, response.status, took, network_});
  closing_ = closing_ || !request.keep_alive;
  output_ = serialise(response, request);
  exchange_.reset();
  start_timeout(host_.timeouts.transfer);
  flush();
}

void Connection::serve() {
  serving_ = true;
  while (can_serve() && has_work()) {
    if (++served_in_a_row_ > kMostRequestsInARow) return serve_later();
    try {
      serve_next();
    } catch (const ApiError& error) {
      finish(error.to_response(), Request{}, {}, {});
    }
  }
  serving_ = false;
  if (closing_ || read_ == input_.size()) free_buffer(input_, read_);
}

void Connection::serve_next() {
  if (read_ == input_.size()) {
    throw ApiError(ErrorCode::too_large, fmt::format("More than {} MiB of requests were sent ahead of their replies.",
                                                     kLargestBacklog >> 20));
  }
  const bool is_new = !framer_.is_mid_request();
  std::string_view unread = std::string_view(input_).substr(read_);
  auto request = framer_.feed(unread);
  read_ = input_.size() - unread.size();
  if (request) {
    const auto exchange = std::make_shared<Exchange>(*this, *std::move(request));
    exchange_ = exchange;
    exchange->run([&] { host_.handle(exchange); });
    return;
  }
  if (is_new) start_timeout(host_.timeouts.transfer);
  if (framer_.take_expect_continue()) {
    output_ = "HTTP/1.1 100 Continue\r\n\r\n";
    flush();
  }
}

// Going through the inbox also keeps one request's handler from running inside another's.
void Connection::serve_later() {
  serving_ = true;
  host_.inbox.post([weak = weak_from_this()] {
    if (const auto self = weak.lock()) {
      self->served_in_a_row_ = 0;
      self->serve();
    }
  });
}

void Connection::flush() {
  if (output_.empty()) return;
  while (written_ < output_.size()) {
    const ssize_t sent = ::send(socket_, output_.data() + written_, output_.size() - written_, MSG_NOSIGNAL);
    if (sent < 0) return errno == EAGAIN ? host_.await_writable(socket_) : drop();
    written_ += static_cast<std::size_t>(sent);
  }
  free_buffer(output_, written_);
  if (closing_) {
    ::shutdown(socket_, SHUT_WR);
    return;
  }
  if (!framer_.is_mid_request()) start_timeout(host_.timeouts.idle);
  if (has_work() && !serving_) serve_later();
}

// Pistache owns the socket, so it is only shut down here. Pistache then reads EOF, and removes the peer.
void Connection::drop() {
  closing_ = true;
  free_buffer(output_, written_);
  ::shutdown(socket_, SHUT_RDWR);
}

}  // namespace hnefatafl::http
