#pragma once

#include "http/transport/router.h"

namespace hnefatafl::http {

/// Serves the web app's page at `/`, and its other files under `/app/`.
void add_web_app(Router& router, bool is_read_only);

}  // namespace hnefatafl::http
