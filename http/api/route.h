#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "http/api/field.h"
#include "http/error.h"
#include "http/transport/router.h"

namespace hnefatafl::http {

class Call;

inline constexpr std::string_view kApiPrefix = "/api/Hnefatafl/";

enum class Access {
  open,
  keyed,       ///< It needs a player's key.
  any_key,     ///< A player's or the organiser's.
  organiser,   ///< Only the organiser's.
  monitoring,  ///< It needs no key, and is exempt from the rate limit.
};

/// A 200 reply that is not JSON.
struct TextReply {
  std::string_view type;
  std::string_view about;
};

/// A route's whole declaration. The router, Docs and openapi.json are all built from it.
struct Route {
  Method method;
  std::string_view name;
  Access access;
  std::string_view about;
  std::vector<Field> inputs{};
  UnknownInputs unknown_inputs = UnknownInputs::ignored;
  std::vector<Field> replies;         ///< The shapes of a 200 reply, each named by its key in Docs.
  std::vector<ErrorCode> refusals{};  ///< Besides those that any route can give.
  TextReply text_reply{};
  bool only_sets_cookie = false;
  bool handles_faults = false;  ///< Its handler runs for bad inputs too, and must look at their `fault`.
  void (*handle)(Call&);

  bool needs_key() const { return access != Access::open && access != Access::monitoring; }
  bool writes() const { return method == Method::post && !only_sets_cookie; }
  std::string path() const { return std::string(access == Access::monitoring ? "/" : kApiPrefix).append(name); }
};

}  // namespace hnefatafl::http
