#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "http/transport/exchange.h"

namespace hnefatafl::http {

enum class Method { get, post };

constexpr std::string_view name_of(Method method) { return method == Method::get ? "GET" : "POST"; }

/// Pistache's request type and router, fed only a normalised request line. Paths ignore letter case, HEAD is GET
/// without the body, and OPTIONS lists the methods and answers a CORS preflight. Pistache's own reply writer is never
/// used.
class Router {
 public:
  /// The hint ends each "no such route" error.
  explicit Router(std::string hint);
  ~Router();
  Router(const Router&) = delete;
  Router& operator=(const Router&) = delete;

  void add(Method method, std::string_view path, Handler handler);

  /// Fills in the request's `query` and calls its handler. Throws `ApiError`.
  void route(const ExchangePtr& exchange);

 private:
  class Routes;
  std::unique_ptr<Routes> routes_;
};

}  // namespace hnefatafl::http
