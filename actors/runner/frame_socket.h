// The sockets of the Bologna protocol. Their calls block, so they are not for a scheduler's thread.

#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "events/support/descriptor.h"

namespace hnefatafl::actors {

/// A TCP connection whose messages each follow their length, in four bytes with the highest first.
class FrameSocket {
 public:
  static constexpr std::size_t kLongestFrame = std::size_t{1} << 16;

  explicit FrameSocket(events::Descriptor socket);

  /// Throws `std::runtime_error` if the host is unknown. There is none if nothing listens there.
  static std::optional<FrameSocket> connect(const std::string& host, std::uint16_t port);

  /// Non-blocking: what the socket cannot take yet is written during `receive`. A peer that has gone is noticed there.
  void send(std::string_view message);

  /// Waits once, for up to that many milliseconds, or with -1 for any progress. Gives a message if one is whole by
  /// then. Throws `BadMessage` for a length over the limit.
  std::optional<std::string> receive(int timeout_ms);

  /// Whether the peer has closed it.
  bool has_ended() const { return has_ended_; }

  /// The bytes that have come of a message that is not whole.
  std::size_t bytes_pending() const { return input_.size(); }

 private:
  std::optional<std::string> take_message();
  void read_some();
  void write_some();

  events::Descriptor socket_;
  std::string input_;
  std::string unsent_;
  bool has_ended_ = false;
};

/// A listening socket on one address of 127.0.0.0/8. Holding it is a lock on that address and port, among processes
/// too.
class LoopbackListener {
 public:
  static constexpr std::string_view kLocalhost = "127.0.0.1";

  /// There is none if the address and port are taken.
  static std::optional<LoopbackListener> open(std::string address, std::uint16_t port);

  /// Any of 16 million, but never `kLocalhost`.
  static std::string random_address();

  const std::string& address() const { return address_; }

  /// Waits for up to that many milliseconds.
  std::optional<FrameSocket> accept(int timeout_ms) const;

 private:
  LoopbackListener(events::Descriptor socket, std::string address)
      : socket_(std::move(socket)), address_(std::move(address)) {}

  events::Descriptor socket_;
  std::string address_;
};

}  // namespace hnefatafl::actors
