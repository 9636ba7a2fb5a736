#include "http/transport/connection.h"

#include <fmt/core.h>
#include <sys/socket.h>

#include <cerrno>

#include "http/transport/address.h"

namespace hnefatafl::http {
namespace {

/// Lingering close: closing with unread input resets the connection, and the client may then never see its error. So up
/// to this many bytes are read and discarded first.
constexpr std::size_t kMostDiscarded = 64 * kLargestBody;

constexpr std::size_t kLargestRead = std::size_t{64} << 10;
constexpr std::size_t kLargestReadOutOfTurn = std::size_t{4} << 10;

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

ApiError holds_too_much() {
  return {ErrorCode::rate_limited,
          "The server holds too much for you, in large requests and in replies that you have not read."};
}

Connection::Connection(int socket, Host& host) : socket_(socket), network_(network_of(peer_of(socket))), host_(host) {
  ++host_.by_network[network_];
  start_timeout(host_.timeouts.idle);
}

Connection::~Connection() {
  if (exchange_) exchange_->hang_up();
  release_budget();
  const auto count = host_.by_network.find(network_);
  if (--count->second == 0) host_.by_network.erase(count);
}

void Connection::on_readable() {
  if (!reading_) receive(false);
}

void Connection::receive(bool is_its_turn) {
  std::array<char, kLargestRead> bytes;
  const std::size_t most = is_its_turn ? kLargestRead : kLargestReadOutOfTurn;
  // NOLINTNEXTLINE(clang-analyzer-unix.BlockInCriticalSection): it takes weak_ptr::lock for a mutex.
  const ssize_t size = ::recv(socket_, bytes.data(), most, 0);
  reading_ = false;
  if (size < 0 && errno == EAGAIN) return;
  if (size > 0) on_input({bytes.data(), static_cast<std::size_t>(size)});
  // A request whose client has stopped sending still gets its turn, and its reply if that is ready at once.
  if (size <= 0 && (is_its_turn || !exchange_ || exchange_->has_begun_)) return host_.close(socket_);
  if (size > 0 && std::cmp_less(size, most)) return;
  reading_ = true;
  post([weak = weak_from_this()] {
    if (const auto self = weak.lock()) self->receive(true);
  });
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
  account();
}

void Connection::set_client(actors::Lane client) {
  if (client != client_) release_budget();
  client_ = client;
}

void Connection::account() {
  const std::size_t bytes =
      input_.capacity() + framer_.bytes_held() + (exchange_ ? exchange_->bytes_held_ : 0) + output_.size();
  if (bytes < BufferBudget::kSmall) return release_budget();
  is_counted_ = true;
  for (Connection* connection : host_.budget.hold(client_, this, bytes, !output_.empty())) connection->shed();
}

void Connection::release_budget() {
  if (std::exchange(is_counted_, false)) host_.budget.release(client_, this);
}

// A request that has had no effect is refused. Otherwise the connection is reset, which frees the kernel's buffer too.
void Connection::shed() {
  ++host_.shed;
  const bool can_refuse = output_.empty() && !closing_ && !(exchange_ && exchange_->has_begun_);
  if (exchange_) std::exchange(exchange_, nullptr)->hang_up();
  free_buffer(input_, read_);
  framer_.abandon();
  release_budget();
  if (can_refuse) return refuse(holds_too_much());
  const linger reset{1, 0};
  setsockopt(socket_, SOL_SOCKET, SO_LINGER, &reset, sizeof reset);
  drop();
}

void Connection::refuse(const ApiError& error) {
  const Response response = error.to_response();
  finish(response, Request{}, {.status = response.status});
}

void Connection::close_if_overdue(SteadyTime now, bool is_overloaded) {
  if (!exchange_ && now - timeout_began_ >= (is_overloaded ? timeout_ / Timeouts::kOverloadDivisor : timeout_)) drop();
}

void Connection::start_timeout(std::chrono::milliseconds time) {
  timeout_began_ = std::chrono::steady_clock::now();
  timeout_ = time;
}

void Connection::finish(const Response& response, const Request& request, Served served) {
  served.network = network_;
  host_.observe(served);
  closing_ = closing_ || !request.keep_alive;
  output_ = serialise(response, request);
  exchange_.reset();
  start_timeout(host_.timeouts.transfer);
  flush();
}

// One request at a time, so that the next one of a pipeline waits for its client's turn.
void Connection::serve() {
  serving_ = true;
  try {
    if (can_serve() && has_work()) serve_next();
  } catch (const ApiError& error) {
    refuse(error);
  }
  serving_ = false;
  if (closing_ || read_ == input_.size()) free_buffer(input_, read_);
  if (can_serve() && has_work()) serve_later();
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

void Connection::serve_later() {
  serving_ = true;
  post([weak = weak_from_this()] {
    if (const auto self = weak.lock()) {
      self->serve();
      self->account();
    }
  });
}

void Connection::flush() {
  if (output_.empty()) return;
  while (written_ < output_.size()) {
    const ssize_t sent = ::send(socket_, output_.data() + written_, output_.size() - written_, MSG_NOSIGNAL);
    if (sent < 0 && errno != EAGAIN) return drop();
    if (sent < 0) {
      host_.await_writable(socket_);
      return account();
    }
    written_ += static_cast<std::size_t>(sent);
  }
  free_buffer(output_, written_);
  if (is_counted_) account();
  if (closing_) {
    ::shutdown(socket_, SHUT_WR);
    return;
  }
  if (!framer_.is_mid_request()) start_timeout(host_.timeouts.idle);
  if (has_work() && !serving_) serve_later();
}

// Pistache owns the socket, so it is only shut down here. The next read then finds EOF, and has the peer removed.
void Connection::drop() {
  closing_ = true;
  free_buffer(output_, written_);
  ::shutdown(socket_, SHUT_RDWR);
}

}  // namespace hnefatafl::http
