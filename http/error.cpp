#include "http/error.h"

#include <algorithm>
#include <array>

#include "http/json.h"

namespace hnefatafl::http {
namespace {

constexpr auto kKinds = std::to_array<ErrorKind>({
    {ErrorCode::bad_request, "bad_request", 400, "The request is malformed, or a value is missing or out of range."},
    {ErrorCode::illegal_move, "illegal_move", 400, "The text is not a move, or the rules forbid the move."},
    {ErrorCode::unauthorized, "unauthorized", 401, "The key is missing or unknown."},
    {ErrorCode::forbidden, "forbidden", 403,
     "The game, tournament or route is not yours, you are banned, registration is closed or needs another code, "
     "another site sent your cookie, or the server is read-only."},
    {ErrorCode::not_found, "not_found", 404, "There is no such route, game, tournament or player."},
    {ErrorCode::method_not_allowed, "method_not_allowed", 405, "The route takes another method; see the Allow header."},
    {ErrorCode::name_taken, "name_taken", 409, "Another player or a house bot has that name."},
    {ErrorCode::already_playing, "already_playing", 409, "Your game, given as gameId, is still active."},
    {ErrorCode::not_your_turn, "not_your_turn", 409, "The other side is to move."},
    {ErrorCode::game_over, "game_over", 409, "The game has ended."},
    {ErrorCode::stale_ply, "stale_ply", 409, "The game is not at the ply that you gave."},
    {ErrorCode::wrong_state, "wrong_state", 409,
     "The tournament is full, has too few entrants or has moved on, or the game cannot be analysed or played again."},
    {ErrorCode::limit_reached, "limit_reached", 409, "You have as many tournaments or games as a player may."},
    {ErrorCode::too_large, "too_large", 413, "The body, the headers or the pipelined requests pass their limit."},
    {ErrorCode::rate_limited, "rate_limited", 429,
     "You send too many requests, or have too many waiting, open or unread. Send it again after Retry-After seconds."},
    {ErrorCode::internal_error, "internal_error", 500, "A fault in the server, which has logged it."},
    {ErrorCode::unavailable, "unavailable", 503,
     "The disk or the memory is full, or a part of the server is restarting. Send the request again after Retry-After "
     "seconds."},
});

constexpr auto kErrorNames = [] {
  std::array<std::string_view, kKinds.size()> names{};
  std::ranges::transform(kKinds, names.begin(), &ErrorKind::name);
  return names;
}();

ErrorCode code_for(events::Refusal::Code refusal) {
  using Code = events::Refusal::Code;
  switch (refusal) {
    case Code::bad_request: return ErrorCode::bad_request;
    case Code::illegal_move: return ErrorCode::illegal_move;
    case Code::unauthorized: return ErrorCode::unauthorized;
    case Code::forbidden: return ErrorCode::forbidden;
    case Code::not_found: return ErrorCode::not_found;
    case Code::name_taken: return ErrorCode::name_taken;
    case Code::already_playing: return ErrorCode::already_playing;
    case Code::not_your_turn: return ErrorCode::not_your_turn;
    case Code::game_over: return ErrorCode::game_over;
    case Code::stale_ply: return ErrorCode::stale_ply;
    case Code::wrong_state: return ErrorCode::wrong_state;
    case Code::limit_reached: return ErrorCode::limit_reached;
    case Code::unavailable: return ErrorCode::unavailable;
  }
  return ErrorCode::internal_error;
}

}  // namespace

std::span<const ErrorKind> error_kinds() { return kKinds; }

std::span<const std::string_view> error_names() { return kErrorNames; }

const ErrorKind& kind_of(ErrorCode code) { return *std::ranges::find(kKinds, code, &ErrorKind::code); }

ApiError::ApiError(const events::Refusal& refusal)
    : std::runtime_error(refusal.message), code_(code_for(refusal.code)), game_(refusal.game) {}

Response ApiError::to_response() const {
  const ErrorKind& kind = kind_of(code_);
  Response response{kind.status, json_object([&](JsonWriter& json) {
                      json.field("error", what());
                      json.field("code", kind.name);
                      if (game_) json.field("gameId", number_of(*game_));
                    })};
  if (code_ == ErrorCode::unauthorized) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (code_ == ErrorCode::unavailable || code_ == ErrorCode::rate_limited)
    response.headers = {{"Retry-After", "1"}, {"Access-Control-Expose-Headers", "Retry-After"}};
  return response;
}

}  // namespace hnefatafl::http
