#pragma once

#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>

#include "events/support/decision.h"
#include "http/message.h"

namespace hnefatafl::http {

enum class ErrorCode {
  bad_request,
  illegal_move,
  unauthorized,
  forbidden,
  not_found,
  method_not_allowed,
  name_taken,
  already_playing,
  not_your_turn,
  game_over,
  stale_ply,
  wrong_state,
  limit_reached,
  too_large,
  rate_limited,
  internal_error,
  unavailable,
};

struct ErrorKind {
  ErrorCode code;
  std::string_view name;
  int status;
  std::string_view meaning;
};

std::span<const ErrorKind> error_kinds();
std::span<const std::string_view> error_names();
const ErrorKind& kind_of(ErrorCode code);

/// Thrown by any step of a request to end it with an error reply.
class ApiError : public std::runtime_error {
 public:
  ApiError(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}
  explicit ApiError(const events::Refusal& refusal);

  ErrorCode code() const { return code_; }
  Response to_response() const;

 private:
  ErrorCode code_;
  std::optional<events::GameId> game_;
};

}  // namespace hnefatafl::http
