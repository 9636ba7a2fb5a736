#include <fmt/core.h>

#include "cli/source/source.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "events/audit/verifier.h"

namespace hnefatafl::cli {
namespace {

struct VerifyOptions {
  std::string source;
};

/// Throws on the first event that does not follow from the rules.
void verify_log(const VerifyOptions& options) {
  const auto reader = open_source(options.source);
  events::verify(*reader);
  fmt::print("ok: {}\n", contents_of(*reader));
}

void declare(const Command& command, VerifyOptions& options) { add_source(command, options.source); }

}  // namespace

void add_verify(const Command& program) {
  program.add("verify", "Play a log again through the rules", declare, verify_log);
}

}  // namespace hnefatafl::cli
