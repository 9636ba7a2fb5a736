// Catch2 as Debian 12 has it, version 2, or as Debian 13 does, version 3.

#pragma once

#if __has_include(<catch2/catch_test_macros.hpp>)
#include <catch2/catch_approx.hpp>
#include <catch2/catch_test_macros.hpp>
#include <catch2/generators/catch_generators.hpp>
#include <catch2/generators/catch_generators_range.hpp>
#include <catch2/matchers/catch_matchers_string.hpp>
#else
#include <catch2/catch.hpp>
#endif

#include <string>

namespace hnefatafl::test {

#if __has_include(<catch2/catch_test_macros.hpp>)
using Catch::Approx;  // NOLINT(misc-unused-using-decls)
inline auto contains(const std::string& part) { return Catch::Matchers::ContainsSubstring(part); }
#else
inline auto contains(const std::string& part) { return Catch::Matchers::Contains(part); }
#endif

inline auto starts_with(const std::string& start) { return Catch::Matchers::StartsWith(start); }
inline auto ends_with(const std::string& end) { return Catch::Matchers::EndsWith(end); }
inline auto matches(const std::string& pattern) { return Catch::Matchers::Matches(pattern); }

}  // namespace hnefatafl::test
