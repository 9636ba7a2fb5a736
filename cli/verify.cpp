#include "cli/verify.h"

#include <fmt/core.h>

#include "cli/source/source.h"
#include "events/audit/verifier.h"

namespace hnefatafl::cli {

void verify_log(const VerifyOptions& options) {
  const auto reader = open_source(options.source);
  events::verify(*reader);
  fmt::print("ok: {}\n", contents_of(*reader));
}

}  // namespace hnefatafl::cli
