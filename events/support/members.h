// Reflection by structured bindings, so that a member that is added to a struct cannot be left out of a snapshot.

#pragma once

#include <type_traits>

namespace hnefatafl::events {

namespace reflection {

struct AnyMember {
  template <class Type>
  operator Type() const&;
};

/// The most initialisers that compile.
template <class Type, class... Members>
constexpr int count_direct_members() {
  if constexpr (requires { Type{Members{}..., AnyMember{}}; }) {
    return count_direct_members<Type, Members..., AnyMember>();
  } else {
    return sizeof...(Members);
  }
}

}  // namespace reflection

#define HNEFATAFL_IF_MEMBERS(count, ...) \
  if constexpr (kCount == (count)) {     \
    auto& [__VA_ARGS__] = value;         \
    visit(__VA_ARGS__);                  \
  }

/// Calls `visit` with all the members of an aggregate.
template <class Type, class Visit>
void with_members(Type& value, Visit visit) {  // NOLINT(readability-function-cognitive-complexity)
  constexpr int kCount = reflection::count_direct_members<std::remove_const_t<Type>>();
  static_assert(kCount >= 1 && kCount <= 20, "add a line below for that many members");
  HNEFATAFL_IF_MEMBERS(1, a)
  HNEFATAFL_IF_MEMBERS(2, a, b)
  HNEFATAFL_IF_MEMBERS(3, a, b, c)
  HNEFATAFL_IF_MEMBERS(4, a, b, c, d)
  HNEFATAFL_IF_MEMBERS(5, a, b, c, d, e)
  HNEFATAFL_IF_MEMBERS(6, a, b, c, d, e, f)
  HNEFATAFL_IF_MEMBERS(7, a, b, c, d, e, f, g)
  HNEFATAFL_IF_MEMBERS(8, a, b, c, d, e, f, g, h)
  HNEFATAFL_IF_MEMBERS(9, a, b, c, d, e, f, g, h, i)
  HNEFATAFL_IF_MEMBERS(10, a, b, c, d, e, f, g, h, i, j)
  HNEFATAFL_IF_MEMBERS(11, a, b, c, d, e, f, g, h, i, j, k)
  HNEFATAFL_IF_MEMBERS(12, a, b, c, d, e, f, g, h, i, j, k, l)
  HNEFATAFL_IF_MEMBERS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
  HNEFATAFL_IF_MEMBERS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
  HNEFATAFL_IF_MEMBERS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
  HNEFATAFL_IF_MEMBERS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
  HNEFATAFL_IF_MEMBERS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
  HNEFATAFL_IF_MEMBERS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
  HNEFATAFL_IF_MEMBERS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
  HNEFATAFL_IF_MEMBERS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t)
}

#undef HNEFATAFL_IF_MEMBERS

/// A member of a fold that is left out when the fold is packed.
template <class Value>
struct PackedApart {
  PackedApart() = default;  // It is no aggregate, so it lists its own members.
  static void with_members(auto& /*self*/, auto /*visit*/) {}

  Value value{};
};

}  // namespace hnefatafl::events
