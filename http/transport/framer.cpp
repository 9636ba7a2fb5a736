#include "http/transport/framer.h"

#include <fmt/core.h>

#include <cassert>

#include "engine/util/ascii.h"
#include "http/limits.h"

namespace hnefatafl::http {
namespace {

constexpr std::size_t kUsualHeaders = 8;

Framer& owner_of(http_parser* parser) { return *static_cast<Framer*>(parser->data); }

template <bool (Framer::*Handler)(std::string_view)>
int data_callback(http_parser* parser, const char* bytes, std::size_t size) {
  return (owner_of(parser).*Handler)({bytes, size}) ? 0 : -1;
}

ApiError head_too_large() {
  return {ErrorCode::too_large, fmt::format("The URL and headers are larger than {} KiB.", kLargestHead >> 10)};
}

/// What RFC 9112 says to refuse, and http-parser lets through. A request without a Host is served all the same: bots on
/// bare sockets leave it out, and nothing here depends on it.
std::optional<std::string_view> fault_in_headers(const Pairs& headers) {
  int hosts = 0;
  for (const auto& [name, value] : headers) {
    if (name.find(' ') != std::string::npos) return "a header's name has a space in it or after it";
    if (name != "host") continue;
    ++hosts;
    if (hosts > 1) return "it has more than one Host header";
    if (engine::trim(value).find_first_of(" \t\"#/<>?@\\^`{|}") != std::string_view::npos)
      return "its Host header is not a host and a port";
  }
  return std::nullopt;
}

ApiError not_http(std::string_view cause) {
  return {ErrorCode::bad_request, fmt::format("The request is not valid HTTP: {}.", cause)};
}

}  // namespace

Framer::Framer() { reset(); }

const http_parser_settings& Framer::settings() {
  static const http_parser_settings callbacks = [] {
    http_parser_settings table{};
    table.on_url = [](http_parser* parser, const char* bytes, std::size_t size) {
      Framer& framer = owner_of(parser);
      return framer.on_head_bytes(framer.request_.target, {bytes, size}) ? 0 : -1;
    };
    table.on_header_field = data_callback<&Framer::on_header_name>;
    table.on_header_value = data_callback<&Framer::on_header_value>;
    table.on_headers_complete = [](http_parser* parser) { return owner_of(parser).on_head_complete() ? 0 : -1; };
    table.on_body = data_callback<&Framer::on_body>;
    table.on_message_complete = [](http_parser* parser) {
      http_parser_pause(parser, 1);
      return 0;
    };
    return table;
  }();
  return callbacks;
}

std::optional<Request> Framer::feed(std::string_view& bytes) {
  assert(!error_);
  begun_ = true;
  bytes.remove_prefix(http_parser_execute(&parser_, &settings(), bytes.data(), bytes.size()));
  const http_errno state = HTTP_PARSER_ERRNO(&parser_);
  if (error_) throw ApiError(*error_);
  if (state == HPE_OK) return std::nullopt;
  if (state == HPE_HEADER_OVERFLOW) throw head_too_large();
  if (state != HPE_PAUSED) throw not_http(http_errno_description(state));
  Request request = std::exchange(request_, {});
  reset();
  return request;
}

void Framer::reset() {
  http_parser_init(&parser_, HTTP_REQUEST);
  parser_.data = this;
  head_size_ = 0;
  begun_ = in_header_name_ = head_complete_ = expects_continue_ = false;
}

bool Framer::on_head_bytes(std::string& destination, std::string_view bytes) {
  head_size_ += bytes.size();
  if (head_size_ > kLargestHead) error_ = head_too_large();
  destination += bytes;
  return !error_;
}

bool Framer::on_header_name(std::string_view bytes) {
  if (head_complete_) return true;  // Trailers are ignored, so that none passes for a header.
  request_.headers.reserve(kUsualHeaders);
  if (!std::exchange(in_header_name_, true)) request_.headers.emplace_back();
  return on_head_bytes(request_.headers.back().first, engine::to_lower(bytes));
}

bool Framer::on_header_value(std::string_view bytes) {
  in_header_name_ = false;
  return head_complete_ || on_head_bytes(request_.headers.back().second, bytes);
}

bool Framer::on_head_complete() {
  head_complete_ = true;
  if (const auto fault = fault_in_headers(request_.headers)) {
    error_ = not_http(*fault);
    return false;
  }
  request_.method = http_method_str(static_cast<http_method>(parser_.method));
  request_.keep_alive = http_should_keep_alive(&parser_) != 0;
  expects_continue_ = engine::equal_ignoring_case(engine::trim(request_.header("expect").value_or("")), "100-continue");
  return (parser_.flags & F_CONTENTLENGTH) == 0 || check_body_size(parser_.content_length);
}

bool Framer::on_body(std::string_view bytes) {
  request_.body += bytes;
  return check_body_size(request_.body.size());
}

bool Framer::check_body_size(std::uint64_t size) {
  if (size > kLargestBody) {
    error_ = ApiError(ErrorCode::too_large, fmt::format("The body is larger than {} MiB.", kLargestBody >> 20));
  }
  return !error_;
}

}  // namespace hnefatafl::http
