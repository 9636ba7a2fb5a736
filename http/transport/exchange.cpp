#include "http/transport/exchange.h"

#include <fmt/chrono.h>
#include <http_parser.h>

#include <cassert>

#include "actors/runtime/diagnostics.h"
#include "http/error.h"
#include "http/json.h"
#include "http/transport/connection.h"

namespace hnefatafl::http {

const std::string& Exchange::network() const {
  assert(connection_ != nullptr);
  return connection_.load()->network_;
}

void Exchange::identify(const Sender& sender) {
  sender_ = sender;
  connection_.load()->set_client(sender.client());
}

void Exchange::begin(std::size_t bytes) {
  bytes_held_ += bytes;
  connection_.load()->account();
  if (!is_wanted()) throw holds_too_much();
  has_begun_ = true;
}

void Exchange::schedule(std::function<void()> step) {
  if (Connection* connection = connection_)
    connection->post([self = shared_from_this(), next = std::move(step)] { self->run(next); });
}

void Exchange::respond(const Response& response) {
  if (connection_ == nullptr) return;
  if (!ignored_.empty() && response.content_type == kJsonType && response.body.starts_with("{\"")) {
    Response listing = response;
    listing.body.back() = ',';
    listing.body += json_object([this](JsonWriter& json) { json.list_of_values("ignored", ignored_); }).substr(1);
    ignored_.clear();
    return respond(listing);
  }
  if (on_end_) std::exchange(on_end_, nullptr)();
  connection_.exchange(nullptr)->finish(
      response, request_, {route_, response.status, std::chrono::steady_clock::now() - began_, {}, sender_.player});
}

void Exchange::run(const std::function<void()>& step) {
  if (connection_ == nullptr) return;
  try {
    step();
  } catch (const ApiError& error) {
    respond(error.to_response());
  } catch (const std::exception& error) {
    report(actors::Severity::error, fmt::format("{} {} failed: {}", route_.method, route_.name, error.what()));
    respond(ApiError(ErrorCode::internal_error, "The server failed to answer this request.").to_response());
  }
}

void Exchange::hang_up() {
  connection_ = nullptr;
  if (on_hang_up_) std::exchange(on_hang_up_, nullptr)();
  if (on_end_) std::exchange(on_end_, nullptr)();
}

namespace {

/// Formatted once a second.
std::string_view date_header() {
  thread_local std::time_t formatted_at = 0;
  thread_local std::string header;
  if (const std::time_t now = std::time(nullptr); std::exchange(formatted_at, now) != now)
    header = fmt::format("Date: {:%a, %d %b %Y %H:%M:%S} GMT\r\n", fmt::gmtime(now));
  return header;
}

}  // namespace

std::string serialise(const Response& response, const Request& request) {
  constexpr std::size_t kUsualHeadSize = 360;
  std::string bytes;
  bytes.reserve(kUsualHeadSize + response.body.size());
  bytes.append("HTTP/1.1 ").append(std::to_string(response.status)).append(" ");
  bytes.append(http_status_str(static_cast<http_status>(response.status)));
  bytes.append(request.keep_alive ? "\r\nConnection: keep-alive\r\n" : "\r\nConnection: close\r\n");
  bytes.append(date_header());
  // CORS: any page may read a reply, but under "*" only to a request that had no cookie.
  bytes.append("Access-Control-Allow-Origin: *\r\n");
  for (const auto& [name, value] : response.headers) bytes.append(name).append(": ").append(value).append("\r\n");
  if (response.body.empty()) return bytes.append("\r\n");

  // The body ends with a newline, for those who read it in a terminal.
  bytes.append("Content-Type: ").append(response.content_type);
  bytes.append(
      "; charset=utf-8\r\n"
      "X-Content-Type-Options: nosniff\r\n"
      "Cache-Control: no-store\r\n"
      "Content-Length: ");
  bytes.append(std::to_string(response.body.size() + 1)).append("\r\n\r\n");
  if (request.method != "HEAD") bytes.append(response.body).append("\n");
  return bytes;
}

}  // namespace hnefatafl::http
