// What the operator is told, on standard error. No message may hold a key, or any text of a request.

#pragma once

#include <array>
#include <string_view>

namespace hnefatafl::actors {

enum class Severity { debug, info, warning, error, off };

inline constexpr std::array<std::string_view, 5> kSeverityNames{"debug", "info", "warning", "error", "off"};

/// Until this is called, it is `warning`.
void set_lowest_severity(Severity severity);
bool is_reported(Severity severity);

void report(Severity severity, std::string_view message);

}  // namespace hnefatafl::actors
