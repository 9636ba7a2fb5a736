#include "http/web_app.h"

#include <map>

#include "http/web_files.h"

namespace hnefatafl::http {
namespace {

/// Content Security Policy against XSS: nothing inline and nothing from another origin. Trusted Types with no policy
/// keeps any script from turning a string into markup.
constexpr std::string_view kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'";

std::string_view content_type_of(std::string_view path) {
  static const std::map<std::string_view, std::string_view> types{
      {".css", "text/css"}, {".html", "text/html"}, {".js", "text/javascript"}, {".svg", "image/svg+xml"}};
  return types.at(path.substr(path.rfind('.')));
}

}  // namespace

void add_web_app(Router& router, bool is_read_only) {
  for (const auto& [path, content] : web_files()) {
    Response response{
        .body = std::string(content),
        .headers = {{"Content-Security-Policy", std::string(kContentPolicy)}, {"Referrer-Policy", "same-origin"}},
        .content_type = content_type_of(path)};
    if (is_read_only && path == "index.html") response.body.insert(response.body.find("<body") + 5, " data-read-only");
    router.add(Method::get, path == "index.html" ? "/" : std::string("/app/").append(path),
               [file = std::move(response)](const ExchangePtr& exchange) {
                 exchange->label({"GET", "app"});
                 exchange->respond(file);
               });
  }
}

}  // namespace hnefatafl::http
