#include "actors/runner/engine_setup.h"

#include <fmt/core.h>

#include "engine/bologna/protocol.h"
#include "engine/uci/command.h"
#include "engine/util/ascii.h"
#include "events/support/unicode.h"

namespace hnefatafl::actors {
namespace {

std::string describe(const std::string& cause, const std::vector<std::string>& output) {
  std::string message = "the engine " + events::printable(cause) + (output.empty() ? "" : ". Its last output:");
  for (const std::string& line : output) message += "\n  " + events::printable(line);
  return message;
}

}  // namespace

std::vector<EngineOption> without_overridden(const std::vector<EngineOption>& options) {
  std::vector<EngineOption> kept;
  for (const EngineOption& option : options) {
    std::erase_if(kept, [&](const auto& earlier) { return engine::equal_ignoring_case(earlier.name, option.name); });
    kept.push_back(option);
  }
  return kept;
}

std::string lack_of(engine::Variant variant, Protocol protocol) {
  if (protocol == Protocol::bologna) {
    return fmt::format("does not play {}: the Bologna protocol is for --variant {}", name_of(variant),
                       name_of(engine::bologna::kVariant));
  }
  return fmt::format("does not play {0}: it offers no option {1} of type combo with var {0}", name_of(variant),
                     engine::uci::kVariantOption);
}

EngineFailure::EngineFailure(std::string cause, std::vector<std::string> output, bool is_silence)
    : std::runtime_error(describe(cause, output)),
      cause_(std::move(cause)),
      output_(std::move(output)),
      is_silence_(is_silence) {}

}  // namespace hnefatafl::actors
