#include "events/formats/timestamp.h"

#include "tests/support/catch.h"

namespace hnefatafl::test {

TEST_CASE("a time reads the same however it is typed") {
  using events::DayPart;
  const auto read = [](std::string_view typed, DayPart bare_date = DayPart::last) {
    const auto time = parse_typed_time(typed, bare_date);
    return time ? events::iso_8601(*time) : "refused";
  };
  for (const char* typed :
       {"2026-12-25T09:30:00.000Z", "2026-12-25t09:30", " 2026-12-25  9:30\r\n", "2026-12-25 09:30:00 UTC",
        "2026-12-25T09:30z", "2026-12-25T10:30+01:00", "2026-12-25T10:30:00 01:00", "2026-12-25 15:00 +0530",
        "2026-12-25T04:30-05", "2026-12-24 23:30:00.000123-10:00", "2026-12-25 10:30 GMT+1"}) {
    INFO(typed);
    CHECK(read(typed) == "2026-12-25T09:30:00.000Z");
  }
  CHECK(read("2026-12-25", DayPart::first) == "2026-12-25T00:00:00.000Z");
  CHECK(read("2026-12-25") == "2026-12-25T23:59:59.999Z");
  for (const char* typed :
       {"", "2026", "25/12/2026", "2026-02-30", "2026-12-25T", "2026-12-25T24:00", "2026-12-25+01:00",
        "2026-12-25 9:30 pm", "2026-12-25T09:30+99:00", "2026-12-25T09:30+", "0000-01-01T00:00+01:00"}) {
    INFO(typed);
    CHECK(read(typed) == "refused");
  }
}

}  // namespace hnefatafl::test
