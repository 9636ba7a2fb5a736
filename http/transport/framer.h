#pragma once

#include <http_parser.h>

#include <cstddef>
#include <optional>
#include <string_view>
#include <utility>

#include "http/error.h"
#include "http/message.h"

namespace hnefatafl::http {

/// Cuts a connection's bytes into requests, within the size limits. Pistache's parser can hang on a chunked body,
/// drops pipelined requests and refuses ordinary headers, so http-parser does this.
class Framer {
 public:
  Framer();
  Framer(const Framer&) = delete;
  Framer& operator=(const Framer&) = delete;

  /// Consumes `bytes` up to the end of one request. Throws `ApiError`, after which it must not be called again.
  std::optional<Request> feed(std::string_view& bytes);

  bool is_mid_request() const { return begun_; }

  std::size_t bytes_held() const { return request_.size(); }

  /// Frees the request that it is in the middle of. It must not be fed again.
  void abandon() { std::exchange(request_, {}); }

  /// True once for a request that waits for "100 Continue".
  bool take_expect_continue() { return std::exchange(expects_continue_, false); }

 private:
  static const http_parser_settings& settings();
  void reset();

  // Each returns false to stop the parser.
  bool on_head_bytes(std::string& destination, std::string_view bytes);
  bool on_header_name(std::string_view bytes);
  bool on_header_value(std::string_view bytes);
  bool on_head_complete();
  bool on_body(std::string_view bytes);
  bool check_body_size(std::uint64_t size);

  http_parser parser_{};
  Request request_;
  std::optional<ApiError> error_;
  std::size_t head_size_ = 0;
  bool begun_ = false;
  bool in_header_name_ = false;
  bool head_complete_ = false;
  bool expects_continue_ = false;
};

}  // namespace hnefatafl::http
