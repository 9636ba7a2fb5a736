#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "events/accounts/keyring.h"
#include "http/error.h"
#include "http/message.h"

namespace hnefatafl::http {

inline constexpr std::string_view kKeyCookie = "hnefatafl_key";

/// Without the white space and the capitals that typing or pasting can add.
std::string tidy_secret(std::string_view typed);

/// The tidied key that the request carries. A header wins over the cookie, which counts only from this site.
std::optional<std::string> key_of(const Request& request);

/// CSRF guard: throws `ApiError` if the request comes from another site's page and its only key is the cookie.
void check_origin(const Request& request);

ApiError missing_key();
ApiError unknown_key();

/// The headers that set and clear the cookie. Another site's page gets none, or it could sign its visitors out.
Pairs sign_in_headers(const Request& request, std::string_view key);
Pairs sign_out_headers(const Request& request);

}  // namespace hnefatafl::http
