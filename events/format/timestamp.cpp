#include "events/format/timestamp.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "engine/ascii.h"

namespace hnefatafl::events {
namespace {

bool fits(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern, [](char given, char wanted) {
    return wanted == '0' ? given >= '0' && given <= '9' : engine::to_lower(given) == wanted;
  });
}

}  // namespace

std::string iso_8601(Instant time) {
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(midnight);
  const std::chrono::hh_mm_ss clock(time - midnight);
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}.{:03}Z", static_cast<int>(date.year()),
                     static_cast<unsigned>(date.month()), static_cast<unsigned>(date.day()), clock.hours().count(),
                     clock.minutes().count(), clock.seconds().count(), clock.subseconds().count());
}

std::optional<Instant> parse_iso_8601(std::string_view text) {
  using namespace std::chrono;
  const bool has_millis = fits(text, "0000-00-00t00:00:00.000z");
  if (!has_millis && !fits(text, "0000-00-00t00:00:00z")) return std::nullopt;
  const auto number_at = [text](std::size_t start) {
    int number = 0;
    std::from_chars(text.begin() + start, text.end(), number);
    return number;
  };
  const year_month_day date = year(number_at(0)) / number_at(5) / number_at(8);
  if (!date.ok() || number_at(11) > 23 || number_at(14) > 59 || number_at(17) > 59) return std::nullopt;
  return sys_days(date) + hours(number_at(11)) + minutes(number_at(14)) + seconds(number_at(17)) +
         Millis(has_millis ? number_at(20) : 0);
}

}  // namespace hnefatafl::events
