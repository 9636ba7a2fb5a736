#include "events/formats/timestamp.h"

#include <algorithm>
#include <charconv>

#include "engine/util/ascii.h"

namespace hnefatafl::events {
namespace {

bool fits(std::string_view text, std::string_view pattern) {
  return std::ranges::equal(text, pattern, [](char given, char wanted) {
    return wanted == '0' ? given >= '0' && given <= '9' : engine::to_lower(given) == wanted;
  });
}

int number_at(std::string_view text, std::size_t start, std::size_t size = 2) {
  const std::string_view digits = text.substr(start, size);
  int number = 0;
  std::from_chars(digits.begin(), digits.end(), number);
  return number;
}

std::optional<std::chrono::minutes> parse_offset(std::string_view text) {
  if (fits(text, "z")) return std::chrono::minutes(0);
  if (!text.starts_with('+') && !text.starts_with('-')) return std::nullopt;
  if (!fits(text.substr(1), "00:00") && !fits(text.substr(1), "0000")) return std::nullopt;
  const std::chrono::minutes size(number_at(text, 1) * 60 + number_at(text, text.size() - 2));
  return text.front() == '+' ? size : -size;
}

/// As `parse_offset` takes it.
std::string tidy_offset(std::string_view typed) {
  if (typed.starts_with("utc") || typed.starts_with("gmt")) typed = engine::trim(typed.substr(3));
  if (typed.empty() || typed == "z") return "z";
  std::string offset(typed);
  if (!typed.starts_with('+') && !typed.starts_with('-')) offset.insert(0, "+");
  if (offset.size() == 2 || offset.find(':') == 2) offset.insert(1, "0");
  return offset.size() == 3 ? offset + ":00" : offset;
}

template <std::size_t Width, class Number>
void put_digits(char* start, Number number) {
  auto rest = static_cast<unsigned>(number);
  for (std::size_t place = Width; place-- > 0; rest /= 10) start[place] = static_cast<char>('0' + rest % 10);
}

}  // namespace

// An export has a time on every line, so no format string is interpreted here.
std::array<char, 24> iso_8601_letters(Instant time) {
  const auto midnight = std::chrono::floor<std::chrono::days>(time);
  const std::chrono::year_month_day date(midnight);
  const std::chrono::hh_mm_ss clock(time - midnight);
  std::array<char, 24> letters{};
  std::string_view("0000-00-00T00:00:00.000Z").copy(letters.data(), letters.size());
  put_digits<4>(letters.data(), static_cast<int>(date.year()));
  put_digits<2>(&letters[5], date.month());
  put_digits<2>(&letters[8], date.day());
  put_digits<2>(&letters[11], clock.hours().count());
  put_digits<2>(&letters[14], clock.minutes().count());
  put_digits<2>(&letters[17], clock.seconds().count());
  put_digits<3>(&letters[20], clock.subseconds().count());
  return letters;
}

std::string iso_8601(Instant time) {
  const auto letters = iso_8601_letters(time);
  return {letters.begin(), letters.end()};
}

std::optional<Instant> parse_iso_8601(std::string_view text) {
  using namespace std::chrono;
  constexpr std::size_t kWholeSeconds = 19;
  const std::string_view start = text.substr(0, kWholeSeconds);
  if (!fits(start, "0000-00-00t00:00:00") && !fits(start, "0000-00-00 00:00:00")) return std::nullopt;
  const year_month_day date = year(number_at(text, 0, 4)) / number_at(text, 5) / number_at(text, 8);
  if (!date.ok() || number_at(text, 11) > 23 || number_at(text, 14) > 59 || number_at(text, 17) > 59)
    return std::nullopt;
  Instant time =
      sys_days(date) + hours(number_at(text, 11)) + minutes(number_at(text, 14)) + seconds(number_at(text, 17));

  text.remove_prefix(kWholeSeconds);
  if (text.starts_with('.')) {
    const std::string_view fraction = text.substr(0, text.find_first_not_of("0123456789", 1));
    time += Millis(number_at(std::string(fraction) + "000", 1, 3));
    text.remove_prefix(fraction.size());
  }
  const auto offset = parse_offset(text);
  return offset ? std::optional(time - *offset) : std::nullopt;
}

std::optional<Instant> parse_typed_time(std::string_view text, DayPart bare_date) {
  constexpr std::size_t kDateSize = 10;
  constexpr std::chrono::hours kWidestOffset(14);
  const std::string typed = engine::to_lower(engine::trim(text));
  const std::string date = typed.substr(0, kDateSize);
  if (typed == date || typed == date + 'z')
    return parse_iso_8601(date + (bare_date == DayPart::first ? "t00:00:00z" : "t23:59:59.999z"));
  if (typed[kDateSize] != 't' && typed[kDateSize] != ' ') return std::nullopt;

  const std::string_view rest = engine::trim(std::string_view(typed).substr(kDateSize + 1));
  std::string clock(rest.substr(0, rest.find_first_not_of("0123456789:.")));
  const std::string offset = tidy_offset(engine::trim(rest.substr(clock.size())));
  if (abs(parse_offset(offset).value_or(kWidestOffset)) > kWidestOffset) return std::nullopt;
  if (clock.find(':') == 1) clock.insert(0, "0");
  if (fits(clock, "00:00")) clock += ":00";
  const auto time = parse_iso_8601(date + 't' + clock + offset);
  // An offset can take it out of the years that can be written.
  return time && parse_iso_8601(iso_8601(*time)) == time ? time : std::nullopt;
}

}  // namespace hnefatafl::events
