#include "cli/source/api_client.h"

#include <curl/curl.h>

#include <thread>
#include <utility>

#include "engine/util/ascii.h"
#include "events/support/unicode.h"
#include "http/api/route.h"

namespace hnefatafl::cli {
namespace {

using events::BadRecord;

constexpr std::size_t kLargestReply = std::size_t{16} << 20;
constexpr std::size_t kLongestPageExcerpt = 100;
constexpr int kMostPatientTries = 60;

std::size_t append_to_body(const char* bytes, std::size_t /*one*/, std::size_t size, void* target) {
  std::string& body = *static_cast<std::string*>(target);
  if (body.size() + size > kLargestReply) return 0;
  body.append(bytes, size);
  return size;
}

std::string escape(CURL* curl, const std::string& text) {
  const std::unique_ptr<char, void (*)(void*)> escaped(curl_easy_escape(curl, text.c_str(), 0), curl_free);
  if (!escaped) throw std::bad_alloc();
  return escaped.get();
}

/// A page's title, or else the first line.
std::string excerpt_of(std::string_view body) {
  constexpr std::string_view kTitle = "<title>";
  if (const auto title = body.find(kTitle); title != std::string_view::npos) {
    body.remove_prefix(title + kTitle.size());
    body = engine::take_until(body, "<");
  }
  body = engine::trim(body);
  return std::string(
      events::first_characters(events::printable(engine::take_until(body, "\r\n")), kLongestPageExcerpt));
}

/// For a reply that is not the API's. A redirect is not followed, since that would hand the key to another address.
std::string describe_foreign(long status, const char* location, std::string_view body) {
  if (location != nullptr)
    return fmt::format("it redirects, with status {}, to {}; give that address instead", status,
                       events::printable(location));
  const std::string excerpt = excerpt_of(body);
  const bool may_be_proxy = status >= 400 && status != 404;
  return fmt::format("{} answered with status {}{}",
                     may_be_proxy ? "a proxy or gateway" : "something other than the API", status,
                     excerpt.empty() ? "" : ": " + excerpt);
}

JsonText read_reply(long status, const char* location, const std::string& body) {
  std::string message;
  std::string code;
  try {
    JsonText reply(body);
    if (status == 200) return reply;
    message = events::printable(reply.fields().text("error"));
    code = reply.fields().text("code");
  } catch (const std::exception&) {
    message = describe_foreign(status, location, body);
  }
  if (status == 408 || status == 429 || status >= 500)
    throw Unreachable(message, status == 429 ? Unreachable::Kind::rate_limit : Unreachable::Kind::other);
  throw Refused(message, code);
}

}  // namespace

ApiClient::ApiClient(std::string_view url) : curl_(curl_easy_init(), curl_easy_cleanup) {
  if (!curl_) throw std::runtime_error("libcurl could not start");
  url = engine::trim(url);
  const std::string prefix = engine::to_lower(http::kApiPrefix);
  base_ = url.substr(0, (engine::to_lower(url) + '/').find(prefix));
  while (base_.ends_with('/')) base_.pop_back();
  base_ += http::kApiPrefix;
  set_timeout(kUsualTimeout);
  curl_easy_setopt(curl_.get(), CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl_.get(), CURLOPT_WRITEFUNCTION, append_to_body);
}

void ApiClient::set_timeout(std::chrono::seconds longest_request) {
  curl_easy_setopt(curl_.get(), CURLOPT_TIMEOUT, long{longest_request.count()});
}

JsonText ApiClient::get(std::string_view route, const http::Pairs& query, const std::string& key) {
  std::string url = base_ + std::string(route);
  char separator = '?';
  for (const auto& [name, value] : query)
    url += std::exchange(separator, '&') + name + '=' + escape(curl_.get(), value);
  curl_easy_setopt(curl_.get(), CURLOPT_HTTPGET, 1L);
  return send(url, key);
}

JsonText ApiClient::get_patiently(std::string_view route, const http::Pairs& query) {
  for (int tries = 1;; ++tries) {
    try {
      return get(route, query);
    } catch (const Unreachable& fault) {
      if (fault.kind != Unreachable::Kind::rate_limit || tries == kMostPatientTries) throw;
    }
    std::this_thread::sleep_for(std::chrono::seconds(1));
  }
}

JsonText ApiClient::post(std::string_view route, const std::string& body, const std::string& key) {
  curl_easy_setopt(curl_.get(), CURLOPT_POSTFIELDS, body.c_str());
  return send(base_ + std::string(route), key);
}

JsonText ApiClient::send(const std::string& url, const std::string& key) {
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
      key.empty() ? nullptr : curl_slist_append(nullptr, ("X-Api-Key: " + key).c_str()), curl_slist_free_all);
  std::string body;
  curl_easy_setopt(curl_.get(), CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl_.get(), CURLOPT_URL, url.c_str());
  curl_easy_setopt(curl_.get(), CURLOPT_WRITEDATA, &body);
  const CURLcode result = curl_easy_perform(curl_.get());
  if (result == CURLE_WRITE_ERROR) throw BadRecord("a reply is larger than {} bytes", kLargestReply);
  if (result != CURLE_OK)
    throw Unreachable(curl_easy_strerror(result),
                      result == CURLE_OPERATION_TIMEDOUT ? Unreachable::Kind::timeout : Unreachable::Kind::other);
  long status = 0;
  curl_easy_getinfo(curl_.get(), CURLINFO_RESPONSE_CODE, &status);
  const char* location = nullptr;
  curl_easy_getinfo(curl_.get(), CURLINFO_REDIRECT_URL, &location);
  return read_reply(status, location, body);
}

}  // namespace hnefatafl::cli
