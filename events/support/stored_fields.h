// How an event says what is stored of it. The journal, the export and the Events route all work from one list, the
// event's `each_field(self, field)`, so a change to that is a change of format; docs/events.md says what that takes.
//
// `field` is a reader or a writer of one format:
//   field(key, value)                  one field
//   field.own_id(key, player)          a player as a number, where JSON would give the name
//   field.group(key, optional, each)   fields that are there only if the optional is; the first has that key
//   field(key, variant)                which alternative it is, and then that one's own `each_field`
//   reader.predates(version, key)      whether the event was stored before that version, which added the key

#pragma once

#include <array>
#include <optional>
#include <ranges>
#include <span>
#include <string_view>
#include <type_traits>

#include "engine/match/sprt.h"
#include "engine/rules/outcome.h"
#include "engine/rules/position.h"
#include "engine/rules/variant.h"
#include "events/support/stream.h"

namespace hnefatafl::events {

/// The version of both the journal and the export.
inline constexpr int kFormatVersion = 3;

/// A limit of the stored formats: the largest size of a rating or its change. Four of them add up within an int.
inline constexpr int kLargestStoredInt = 500'000'000;

/// Another: the largest 64-bit count, so that a JSON number holds it exactly.
inline constexpr std::uint64_t kLargestStoredLong = std::uint64_t{1} << 53;

/// A stored enum has a `names_of` beside it. JSON stores the name and the journal the value, so add only at the end.
using Names = std::span<const std::string_view>;

constexpr Names names_of(engine::Variant) { return engine::kVariantNames; }
constexpr Names names_of(engine::Hypothesis) { return engine::kHypothesisNames; }
constexpr Names names_of(engine::EloModel) { return engine::kEloModelNames; }
constexpr Names names_of(engine::Side) { return engine::kSideNames; }
constexpr Names names_of(engine::Status) { return engine::kStatusNames; }
constexpr Names names_of(engine::EndReason) { return engine::kEndReasonNames; }

template <class Type>
concept NamedEnum = requires(Type value) {
  names_of(value);
};

constexpr std::string_view name_of(NamedEnum auto value) { return names_of(value)[static_cast<std::size_t>(value)]; }

template <class Field>
concept FormatReader = requires(const Field& field) {
  field.predates(1, "");
};

/// Whether the field is reading an event that was stored before that version added the key.
constexpr bool is_older(const auto& field, int version, std::string_view key) {
  if constexpr (FormatReader<decltype(field)>) return field.predates(version, key);
  return false;
}

/// An optional field that `version` added, and that JSON leaves out where it would be null.
constexpr void added_field(auto& field, int version, std::string_view key, auto& value) {
  if (!is_older(field, version, key)) field.group(key, value, [&](auto& given) { field(key, given); });
}

/// The field `variant`, which version 3 added, and which JSON leaves out where it is the default.
constexpr void added_variant(auto& field, auto& variant) {
  std::optional<engine::Variant> other;
  if (variant != engine::kDefaultVariant) other = variant;
  added_field(field, 3, "variant", other);
  if constexpr (FormatReader<decltype(field)>) variant = other.value_or(engine::kDefaultVariant);
}

// A proof at compile time that `each_field` leaves no member out.
namespace reflection {

template <class Type, class... Types>
concept OneOf = (std::is_same_v<Type, Types> || ...);

/// Any other aggregate is stored member by member.
template <class Type>
concept StoredAsOneField = !std::is_aggregate_v<Type> || std::ranges::range<Type> ||
                           OneOf<Type, engine::Position, engine::Move, engine::Captures>;

struct AnyField {
  template <StoredAsOneField Type>
  operator Type() const&;
};

/// Counts by aggregate initialisation: the most initialisers that compile. Brace elision takes them into nested
/// structs.
template <class Type, class... Fields>
constexpr int count_members() {
  if constexpr (requires { Type{Fields{}..., AnyField{}}; }) {
    return count_members<Type, Fields..., AnyField>();
  } else {
    return sizeof...(Fields);
  }
}

struct FieldCounter {
  int unlisted = 0;

  constexpr void operator()(std::string_view /*key*/, const auto&... /*value*/) { --unlisted; }
  constexpr void own_id(std::string_view /*key*/, PlayerId /*player*/) { --unlisted; }

  constexpr void group(std::string_view /*key*/, const auto& value, auto each) {
    using Group = std::remove_cvref_t<decltype(*value)>;
    Group members{};
    if constexpr (std::is_aggregate_v<Group>) unlisted += count_members<Group>() - 1;
    each(members);
  }
};

template <class Type>
constexpr bool lists_every_member() {
  Type value{};
  FieldCounter counter{count_members<Type>()};
  Type::each_field(value, counter);
  return counter.unlisted == 0;
}

}  // namespace reflection

/// A FEN does not say its variant, so that is a field of its own, though the position counts as one member.
template <class Field>
concept CountsMembers = std::is_same_v<std::remove_cvref_t<Field>, reflection::FieldCounter>;

/// The `kName` of each type of a variant.
template <class Variant>
inline constexpr std::nullptr_t kNamesOfAlternatives{};
template <class... Types>
inline constexpr std::array<std::string_view, sizeof...(Types)> kNamesOfAlternatives<std::variant<Types...>>{
    Types::kName...};

/// Makes `value` the alternative with that index, and has the reader `field` fill it in.
template <std::size_t Index = 0, class... Types>
void read_alternative(std::size_t index, std::variant<Types...>& value, auto& field) {
  if constexpr (Index + 1 < sizeof...(Types)) {
    if (index != Index) return read_alternative<Index + 1>(index, value, field);
  }
  auto& typed = value.template emplace<Index>();
  typed.each_field(typed, field);
}

template <class... Types>
void write_alternative(const std::variant<Types...>& value, auto& field) {
#ifndef __clang__  // Clang cannot make a string of libstdc++ 12 at compile time.
  static_assert((reflection::lists_every_member<Types>() && ...), "each_field must list every member once");
#endif
  std::visit([&field](const auto& typed) { typed.each_field(typed, field); }, value);
}

}  // namespace hnefatafl::events
