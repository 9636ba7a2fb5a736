#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "events/support/descriptor.h"
#include "tests/support/json.h"

namespace hnefatafl::test {

struct HttpReply {
  int status = 0;
  std::map<std::string, std::string> headers;  ///< With names in lower case.
  std::string body;

  Json json() const { return Json(body); }
  Json operator[](std::string_view key) const { return json()[key]; }

  /// Such as "409 game_over", or "200".
  std::string verdict() const;
};

/// A connection to a port of this machine that sends exactly the bytes it is given. It throws on any failure, and
/// when the server is silent for a minute.
class Socket {
 public:
  explicit Socket(std::uint16_t port);

  void send(std::string_view bytes);
  HttpReply receive() { return receive_reply(true); }
  HttpReply receive_head() { return receive_reply(false); }

  int fd() const { return socket_.get(); }
  bool has_input();

  /// Waits for the server to close the connection, and gives the bytes that came before that.
  std::string read_to_end();

  /// Makes the coming close a reset, as when a client crashes.
  void reset_on_close();

 private:
  bool read_more();
  HttpReply receive_reply(bool with_body);

  events::Descriptor socket_;
  std::string buffer_;
};

std::string request_bytes(std::string_view method, std::string_view target, std::string_view body = "",
                          std::string_view more_headers = "");

}  // namespace hnefatafl::test
