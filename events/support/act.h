#pragma once

#include <optional>
#include <string>

#include "events/support/stored_fields.h"

namespace hnefatafl::events {

enum class Authority : std::uint8_t { organiser, creator };
inline constexpr std::array<std::string_view, 2> kAuthorityNames{"organiser", "creator"};
constexpr Names names_of(Authority) { return kAuthorityNames; }

inline constexpr std::size_t kLongestReason = 200;

/// Who has stepped in, and why: the server's organiser, or a tournament's creator.
struct Act {
  Authority by = Authority::organiser;
  std::optional<PlayerId> creator{};
  std::optional<std::string> reason{};

  static Act of(PlayerId player, std::optional<std::string> why = {}) {
    return {Authority::creator, player, std::move(why)};
  }

  static constexpr void each_field(auto& self, auto& field) {
    field("by", self.by);
    field("creator", self.creator);
    field("reason", self.reason);
  }

  bool operator==(const Act&) const = default;
};

/// For an event that may also come about by itself.
constexpr void added_act(auto& field, auto& act) {
  if (!is_older(field, 3, "by")) field.group("by", act, [&](auto& given) { Act::each_field(given, field); });
}

}  // namespace hnefatafl::events
