#pragma once

#include <string_view>

namespace hnefatafl::actors {

/// Tells the operator, on standard error, of a fault that the server survives.
void report_fault(std::string_view message);

/// Tells the operator that such a fault has passed.
void report_recovery(std::string_view message);

}  // namespace hnefatafl::actors
