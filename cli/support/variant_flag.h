#pragma once

#include <fmt/format.h>

#include "cli/support/flags.h"
#include "engine/rules/variant.h"

namespace hnefatafl::cli {

/// Adds a flag that names a variant. The target is a `Variant`, or an optional one.
template <class Target>
Flag add_variant_flag(const Command& command, Target& variant, std::string_view about = "The rules",
                      const std::string& name = "--variant") {
  return command.flag(
      name, "V", fmt::format("{}: {}", about, fmt::join(engine::kVariantNames, " or ")),
      [&variant](const FlagValue& given) { variant = given.choice<engine::Variant>(engine::kVariantNames); });
}

}  // namespace hnefatafl::cli
