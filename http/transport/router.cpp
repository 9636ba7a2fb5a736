#include "http/transport/router.h"

#include <fmt/core.h>
#include <http_parser.h>
#include <pistache/http.h>
#include <pistache/router.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <unordered_map>

#include "engine/util/ascii.h"
#include "http/error.h"
#include "http/limits.h"

namespace hnefatafl::http {
namespace {

namespace rest = Pistache::Rest;

/// A `%` that starts no escape stands for itself, as it does in browsers.
std::string percent_decode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::string_view digits = text.substr(i + 1, 2);
    unsigned char byte = 0;
    if (text[i] == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, 16).ptr == digits.end()) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i] == '+' ? ' ' : text[i];
    }
  }
  return decoded;
}

/// Lower case, single slashes and none at the end. A character that no route has becomes `~`, which none has either.
std::string canonical(std::string_view path) {
  std::string clean = "/";
  for (const char sent : percent_decode(path)) {
    const char c = engine::to_lower(sent);
    const bool is_plain = (c >= 'a' && c <= 'z') || (c >= '-' && c <= '9') || c == '_';
    if (c != '/' || clean.back() != '/') clean += is_plain ? c : '~';
  }
  if (clean.size() > 1 && clean.back() == '/') clean.pop_back();
  return clean;
}

struct Target {
  std::string_view path;
  std::string_view query;
};

Target split_target(std::string_view target) {
  http_parser_url url{};
  if (http_parser_parse_url(target.data(), target.size(), 0, &url) != 0) {
    throw ApiError(ErrorCode::bad_request, fmt::format("{} is not a URL.", engine::quote(target)));
  }
  const auto part = [&](http_parser_url_fields field) {
    return target.substr(url.field_data[field].off, url.field_data[field].len);
  };
  return {part(UF_PATH), part(UF_QUERY)};
}

}  // namespace

class Router::Routes {
 public:
  explicit Routes(std::string hint) : hint_(std::move(hint)) {
    // This runs when no route matches, before the router would write its own 404 or 405.
    router_.addCustomHandler([](const auto& /*request*/, const auto& /*writer*/) { return rest::Route::Result::Ok; });
  }

  void add(Method method, std::string_view path, Handler handler) {
    const std::string resource = canonical(path);
    allowed_methods_[resource] += method == Method::get ? "GET, HEAD, " : "POST, ";
    router_.addRoute(method == Method::get ? Pistache::Http::Method::Get : Pistache::Http::Method::Post, resource,
                     [this, handle = std::move(handler)](const auto& /*request*/, const auto& /*writer*/) {
                       matched_ = &handle;
                       return rest::Route::Result::Ok;
                     });
  }

  void route(const ExchangePtr& exchange) {
    Request& request = exchange->request();
    const Target target = split_target(request.target);
    const std::string resource = canonical(target.path);
    const std::string_view method = request.method == "HEAD" ? "GET" : std::string_view(request.method);

    if (method == "GET" || method == "POST") {
      if (!target.query.empty()) {
        const auto& query = parse(method, "/", target.query).query();
        std::for_each(query.parameters_begin(), query.parameters_end(), [&](const auto& parameter) {
          request.query.emplace_back(percent_decode(parameter.first), percent_decode(parameter.second));
        });
      }
      if (const Handler* handler = find(method, resource)) return (*handler)(exchange);
    }
    exchange->respond(answer_unmatched(request.method, target.path, resource));
  }

 private:
  /// Memoised, since Pistache's router runs a regular expression on each path. Only routes that exist are kept.
  const Handler* find(std::string_view method, const std::string& resource) {
    auto& known = method == "GET" ? known_gets_ : known_posts_;
    if (const auto found = known.find(resource); found != known.end()) return found->second;
    matched_ = nullptr;
    const Pistache::Http::Request& parsed = parse(method, resource, "");
    router_.route(parsed, {parsed.version(), nullptr, writer_settings_.get(), {}});
    if (matched_ != nullptr) known.emplace(resource, matched_);
    return matched_;
  }

  const Pistache::Http::Request& parse(std::string_view method, std::string_view resource, std::string_view query) {
    std::string line(method);
    line.append(" ").append(resource).append("?").append(query).append(" HTTP/1.1\r\n\r\n");
    parser_.reset();
    if (!parser_.feed(line.data(), line.size()) || parser_.parse() != Pistache::Http::Private::State::Done) {
      throw ApiError(ErrorCode::bad_request, fmt::format("The query {} cannot be read.", engine::quote(query)));
    }
    return parser_.request;
  }

  Response answer_unmatched(std::string_view method, std::string_view path, const std::string& resource) const {
    const auto found = allowed_methods_.find(resource);
    if (found == allowed_methods_.end()) {
      throw ApiError(ErrorCode::not_found, fmt::format("There is no route {}. {}", engine::quote(path), hint_));
    }
    const std::string allowed = found->second + "OPTIONS";
    const ApiError error(ErrorCode::method_not_allowed,
                         fmt::format("{} does not take {}, only {}.", engine::quote(path), method, allowed));
    Response response = method == "OPTIONS" ? Response{HTTP_STATUS_NO_CONTENT} : error.to_response();
    response.headers.emplace_back("Allow", allowed);
    if (method == "OPTIONS") {
      response.headers.insert(response.headers.end(),
                              {{"Access-Control-Allow-Methods", allowed},
                               {"Access-Control-Allow-Headers", "Authorization, Content-Type, X-Api-Key"},
                               {"Access-Control-Max-Age", "86400"}});
    }
    return response;
  }

  std::string hint_;
  rest::Router router_;
  Pistache::Http::RequestParser parser_{2 * kLargestHead};
  /// The router cannot be called without a reply writer, nor a writer be made without a handler.
  std::shared_ptr<Pistache::Http::Handler> writer_settings_ = rest::Router().handler();
  std::map<std::string, std::string> allowed_methods_;
  std::unordered_map<std::string, const Handler*> known_gets_;
  std::unordered_map<std::string, const Handler*> known_posts_;
  const Handler* matched_ = nullptr;
};

Router::Router(std::string hint) : routes_(std::make_unique<Routes>(std::move(hint))) {}

Router::~Router() = default;

void Router::add(Method method, std::string_view path, Handler handler) {
  routes_->add(method, path, std::move(handler));
}

void Router::route(const ExchangePtr& exchange) { routes_->route(exchange); }

}  // namespace hnefatafl::http
