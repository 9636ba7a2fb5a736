#pragma once

// The input `variant`: of a request about one variant, or of a list that can hold them all.

#include <optional>
#include <string>

#include "engine/rules/variant.h"
#include "http/api/inputs.h"

namespace hnefatafl::http {

Field variant_input(std::string about);
/// Without a default, for a route that can take the variant from elsewhere.
Field optional_variant_input(std::string about);
engine::Variant chosen_variant(const Inputs& inputs);

/// It takes `any` too.
Field variant_filter_input(const std::string& about);
/// Empty for all variants.
std::optional<engine::Variant> chosen_variant_filter(const Inputs& inputs,
                                                     std::optional<engine::Variant> fallback = engine::kDefaultVariant);

}  // namespace hnefatafl::http
