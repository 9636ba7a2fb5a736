#include "http/routes/clock_inputs.h"

#include <fmt/core.h>

#include "engine/util/ascii.h"
#include "http/error.h"

namespace hnefatafl::http {
namespace {

constexpr std::string_view kUsualTimeControl = "60+1";

}  // namespace

Field time_control_input() {
  return text("timeControl",
              fmt::format("A Fischer clock in seconds. Without it or moveTimeMs, {}.", kUsualTimeControl),
              kUsualTimeControl)
      .or_number()
      .optional();
}

Field move_time_input() {
  return integer("moveTimeMs", "The time for each move, in place of timeControl.", 1000)
      .at_least(1)
      .at_most(events::TimeControl::kLongest.count())
      .optional()
      .not_in_example();
}

events::TimeControl chosen_clock(const Inputs& inputs) {
  const auto text = inputs.text("timeControl");
  if (const auto move_time = inputs.as<events::Millis>("moveTimeMs")) {
    if (text) throw ApiError(ErrorCode::bad_request, "Give timeControl or moveTimeMs, not both.");
    return {*move_time};
  }
  if (const auto clock = events::parse_fischer(text.value_or(std::string(kUsualTimeControl)))) return *clock;
  throw ApiError(ErrorCode::bad_request,
                 fmt::format("timeControl must be {}, not {}.", events::kFischerForm, engine::quote(*text)));
}

}  // namespace hnefatafl::http
