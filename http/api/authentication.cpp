#include "http/api/authentication.h"

#include <fmt/core.h>

#include <chrono>

#include "engine/util/ascii.h"
#include "events/accounts/accounts.h"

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

/// A browser keeps one cookie of a name for all the ports of a host. So it also gets one that is named by the port, and
/// that one comes first.
std::string cookie_for_port(const Request& request) {
  const std::string_view host = trim(request.header("host").value_or(""));
  const auto colon = host.rfind(':');
  const auto port =
      colon == std::string_view::npos ? std::nullopt : engine::parse_number(host.substr(colon + 1), 1, 65535);
  return fmt::format("{}_{}", kKeyCookie, port.value_or(0));
}

std::optional<std::string_view> cookie_named(const Request& request, std::string_view wanted) {
  for (const auto& [name, value] : request.headers) {
    if (name != "cookie") continue;
    for (std::string_view rest = value; !rest.empty();) {
      const std::string_view cookie = engine::take_until(rest, ";");
      const auto equals = cookie.find('=');
      if (equals != std::string_view::npos && trim(cookie.substr(0, equals)) == wanted)
        return cookie.substr(equals + 1);
    }
  }
  return std::nullopt;
}

std::optional<std::string_view> cookie_key(const Request& request) {
  if (!request.header("cookie")) return std::nullopt;
  const auto own = cookie_named(request, cookie_for_port(request));
  return own ? own : cookie_named(request, kKeyCookie);
}

/// CSRF check by Sec-Fetch-Site, or else by Origin; no page can set either. A browser sends the first only over HTTPS
/// or to localhost.
bool is_from_another_site(const Request& request) {
  if (const auto site = request.header("sec-fetch-site")) return trim(*site) != "same-origin" && trim(*site) != "none";
  const auto origin = request.header("origin");
  if (!origin) return false;
  const auto separator = origin->find("://");
  return separator == std::string_view::npos ||
         !equal_ignoring_case(trim(origin->substr(separator + 3)), trim(request.header("host").value_or("")));
}

Pairs cookie_headers(const Request& request, std::string_view key, std::chrono::seconds lifetime) {
  if (is_from_another_site(request)) return {};
  const bool is_over_tls = equal_ignoring_case(trim(request.header("x-forwarded-proto").value_or("")), "https");
  const auto cookie = [&](std::string_view name) {
    return fmt::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Strict{}", name, key, lifetime.count(),
                       is_over_tls ? "; Secure" : "");
  };
  Pairs headers{{"Set-Cookie", cookie(kKeyCookie)}};
  if (request.header("origin")) headers.emplace_back("Set-Cookie", cookie(cookie_for_port(request)));
  return headers;
}

}  // namespace

std::string tidy_secret(std::string_view typed) { return engine::to_lower(trim(typed)); }

std::optional<std::string> key_of(const Request& request) {
  auto key = header_key(request);
  if (!key && !is_from_another_site(request)) key = cookie_key(request);
  return key ? std::optional(tidy_secret(*key)) : std::nullopt;
}

void check_origin(const Request& request) {
  if (header_key(request) || !cookie_key(request) || !is_from_another_site(request)) return;
  throw ApiError(ErrorCode::forbidden,
                 "Another site's page may not use this server's cookie. Send the key in a header.");
}

ApiError missing_key() {
  return {ErrorCode::unauthorized,
          "This route needs a key. Get one from Register, and send it as 'Authorization: Bearer KEY'."};
}

ApiError unknown_key() { return ApiError(events::unknown_key()); }

Pairs sign_in_headers(const Request& request, std::string_view key) {
  return cookie_headers(request, key, std::chrono::days(365));
}

Pairs sign_out_headers(const Request& request) { return cookie_headers(request, "", std::chrono::seconds(0)); }

}  // namespace hnefatafl::http
