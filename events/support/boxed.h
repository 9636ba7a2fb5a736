#pragma once

#include <utility>

namespace hnefatafl::events {

/// An optional value on the heap, for a large one that is seldom there. No smart pointer of C++20 can be used at
/// compile time, where events are checked.
template <class Value>
class Boxed {
 public:
  constexpr Boxed() = default;
  constexpr explicit Boxed(Value value) : value_(new Value(std::move(value))) {}
  constexpr Boxed(const Boxed& other) : value_(other ? new Value(*other) : nullptr) {}
  constexpr Boxed(Boxed&& other) noexcept : value_(std::exchange(other.value_, nullptr)) {}

  // The analyser destroys the parameter of the assignment below twice.
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDelete)
  constexpr ~Boxed() { delete value_; }

  constexpr Boxed& operator=(Boxed other) noexcept {
    std::swap(value_, other.value_);
    return *this;
  }

  constexpr explicit operator bool() const { return value_ != nullptr; }
  constexpr const Value& operator*() const { return *value_; }
  constexpr const Value* operator->() const { return value_; }
  constexpr Value& emplace() { return *(*this = Boxed(Value{})).value_; }

  constexpr bool operator==(const Boxed& other) const {
    return value_ && other ? *value_ == *other : value_ == other.value_;
  }

 private:
  Value* value_ = nullptr;
};

}  // namespace hnefatafl::events
