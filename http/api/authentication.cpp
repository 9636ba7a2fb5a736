#include "http/api/authentication.h"

#include <fmt/core.h>

#include <chrono>
#include <optional>

#include "engine/ascii.h"
#include "http/error.h"

namespace hnefatafl::http {
namespace {

using engine::equal_ignoring_case;
using engine::trim;

std::optional<std::string_view> header_key(const Request& request) {
  const std::string_view authorization = trim(request.header("authorization").value_or(""));
  const std::string_view scheme = authorization.substr(0, authorization.find_first_of(engine::kWhiteSpace));
  // Any other scheme is meant for a proxy in front of the server.
  if (equal_ignoring_case(scheme, "bearer")) return authorization.substr(scheme.size());
  return request.header("x-api-key");
}

std::optional<std::string_view> cookie_key(const Request& request) {
  for (const auto& [name, value] : request.headers) {
    if (name != "cookie") continue;
    for (std::string_view rest = value; !rest.empty();) {
      const std::string_view cookie = engine::take_until(rest, ";");
      const auto equals = cookie.find('=');
      if (equals != std::string_view::npos && trim(cookie.substr(0, equals)) == kKeyCookie)
        return cookie.substr(equals + 1);
    }
  }
  return std::nullopt;
}

Pairs cookie_headers(std::string_view key, std::chrono::seconds lifetime) {
  return {{"Set-Cookie",
           fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict", kKeyCookie, key, lifetime.count())}};
}

}  // namespace

events::PlayerId authenticate(const Request& request, const events::Keyring& keyring) {
  auto key = header_key(request);
  if (!key) key = cookie_key(request);
  if (!key) {
    throw ApiError(ErrorCode::unauthorized,
                   "This route needs a key. Get one from Register, and send it as 'Authorization: Bearer KEY'.");
  }
  return owner_of_key(*key, keyring);
}

events::PlayerId owner_of_key(std::string_view key, const events::Keyring& keyring) {
  const auto owner = keyring.owner_of(engine::to_lower(trim(key)));
  if (!owner) throw ApiError(ErrorCode::unauthorized, "This server knows no such key. Register gives a new one.");
  return *owner;
}

void check_origin(const Request& request) {
  const auto origin = request.header("origin");
  if (request.method != "POST" || !origin || header_key(request) || !cookie_key(request)) return;
  const auto separator = origin->find("://");
  if (separator != std::string_view::npos &&
      equal_ignoring_case(trim(origin->substr(separator + 3)), trim(request.header("host").value_or("")))) {
    return;
  }
  throw ApiError(ErrorCode::forbidden,
                 fmt::format("A page of {} may not post with this server's cookie. Send the key in a header.",
                             engine::quote(*origin)));
}

Pairs sign_in_headers(std::string_view key) {
  return cookie_headers(engine::to_lower(trim(key)), std::chrono::days(365));
}

Pairs sign_out_headers() { return cookie_headers("", std::chrono::seconds(0)); }

}  // namespace hnefatafl::http
