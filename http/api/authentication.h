#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "events/keyring.h"
#include "http/message.h"

namespace hnefatafl::http {

inline constexpr std::string_view kKeyCookie = "hnefatafl_key";

// These throw `ApiError`.

/// The player whose key the request carries. A header wins over the cookie.
events::PlayerId authenticate(const Request& request, const events::Keyring& keyring);

events::PlayerId owner_of_key(std::string_view key, const events::Keyring& keyring);

/// Refuses a POST that another site's page has had the browser sign with its cookie.
void check_origin(const Request& request);

/// The headers that set and clear the cookie.
Pairs sign_in_headers(std::string_view key);
Pairs sign_out_headers();

}  // namespace hnefatafl::http
