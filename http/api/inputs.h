#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "http/api/field.h"
#include "http/message.h"

namespace hnefatafl::http {

/// A request's values, checked against its route's fields. A value is empty only if its field is optional and has no
/// default. Asking for a field that the route does not declare is a bug, and throws.
class Inputs {
 public:
  using Value = std::variant<std::monostate, std::string, std::int64_t, double, std::vector<Inputs>>;

  /// Reads the query and, for POST, the body, which wins over it. Throws `ApiError`, unless it `keeps_fault`.
  /// Even then, `ignored` has the unknown names that it has met.
  Inputs(std::span<const Field> fields, const Request& request, UnknownInputs unknown, IgnoredNames& ignored,
         bool keeps_fault = false);

  std::optional<std::string> text(std::string_view name) const { return get<std::string>(name); }
  std::optional<std::int64_t> integer(std::string_view name) const { return get<std::int64_t>(name); }
  std::optional<double> number(std::string_view name) const { return get<double>(name); }

  /// For a boolean, a whole number whose field's range fits `Type`, or choices that are the names of the enum `Type`,
  /// in its order.
  template <class Type>
  std::optional<Type> as(std::string_view name) const {
    const auto value = integer(name);
    return value ? std::optional(static_cast<Type>(*value)) : std::nullopt;
  }

  template <class Enum>
  Enum choice(std::string_view name) const {
    return as<Enum>(name).value();
  }

  /// The items of a list, or an object as one item. An item that is not an object has one value, named "".
  std::span<const Inputs> items(std::string_view name) const;

  bool declares(std::string_view name) const { return std::ranges::count(fields_, name, &Field::name) > 0; }

  /// In all its lists.
  std::size_t count_items() const;

  /// What is wrong with this item of a batch, or with inputs that keep their fault. Its other values are still read.
  const std::optional<std::string>& fault() const { return fault_; }

  bool operator==(const Inputs& other) const;

 private:
  class Reader;

  explicit Inputs(std::span<const Field> fields) : fields_(fields) {}

  const Value& find(std::string_view name) const;

  template <class T>
  std::optional<T> get(std::string_view name) const {
    const Value& value = find(name);
    if (std::holds_alternative<std::monostate>(value)) return std::nullopt;
    return std::get<T>(value);
  }

  std::span<const Field> fields_;
  std::vector<Value> values_;
  std::optional<std::string> fault_;
};

}  // namespace hnefatafl::http
