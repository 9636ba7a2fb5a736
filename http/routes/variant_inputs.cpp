#include "http/routes/variant_inputs.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace hnefatafl::http {
namespace {

constexpr std::string_view kDefaultVariantName = name_of(engine::kDefaultVariant);

constexpr auto kVariantFilterNames = [] {
  std::array<std::string_view, engine::kVariants.size() + 1> names{};
  *std::ranges::copy(engine::kVariantNames, names.begin()).out = "any";
  return names;
}();

}  // namespace

Field optional_variant_input(std::string about) {
  return choice("variant", std::move(about), engine::kVariantNames, kDefaultVariantName).optional().not_in_example();
}

Field variant_input(std::string about) {
  return optional_variant_input(std::move(about)).by_default(std::string(kDefaultVariantName));
}

engine::Variant chosen_variant(const Inputs& inputs) {
  return inputs.as<engine::Variant>("variant").value_or(engine::kDefaultVariant);
}

Field variant_filter_input(const std::string& about) {
  return choice("variant", fmt::format("{} By default {}.", about, kDefaultVariantName), kVariantFilterNames,
                kDefaultVariantName)
      .optional()
      .not_in_example();
}

std::optional<engine::Variant> chosen_variant_filter(const Inputs& inputs, std::optional<engine::Variant> fallback) {
  const auto place = inputs.as<std::size_t>("variant");
  if (!place) return fallback;
  return *place < engine::kVariants.size() ? std::optional(engine::kVariants.at(*place)) : std::nullopt;
}

}  // namespace hnefatafl::http
