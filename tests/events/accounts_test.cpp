#include "events/accounts/accounts.h"

#include "tests/events/story.h"
#include "tests/support/catch.h"

namespace hnefatafl::test {
namespace {

using namespace events;
using Code = Refusal::Code;

struct AccountsStory : Story<Accounts> {
  AccountsStory() { apply(decide(state, OpenHouse{})); }
  Decision enrol(const std::string& name) { return apply(decide(state, Register{name})); }
};

std::string repeated(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

}  // namespace

TEST_CASE_METHOD(AccountsStory, "the house opens once, and its names are reserved") {
  CHECK(state.players.size() == 5);
  CHECK(state.at(state.find("House-3").value()).house_level == 3);
  CHECK(decide(state, OpenHouse{}).events.empty());
  CHECK(enrol("house-5").refusal.value().message == "The name House-5 is reserved for the house.");
}

TEST_CASE_METHOD(AccountsStory, "a name is trimmed and composed, in any script") {
  for (const auto& [typed, stored] : std::vector<std::pair<std::string, std::string>>{
           {" \tRagnar\r\n", "Ragnar"},
           {"\u00A0\u3000Björn Járnsíða\u00A0", "Björn Járnsíða"},
           {"A\u030Asa", "\u00C5sa"},
           {"<b>&\"'", "<b>&\"'"},
           {"می\u200Cخواهم", "می\u200Cخواهم"},
           {repeated("王", 32), repeated("王", 32)},
       }) {
    REQUIRE_FALSE(enrol(typed).refusal);
    CHECK(state.players.back().name == stored);
    CHECK(state.find(typed) == state.players.back().player);
  }
}

TEST_CASE_METHOD(AccountsStory, "a name is unique whatever its case or spelling in Unicode") {
  for (const char* name : {"Åsa", "Straße", "Σοφός", "bot"}) enrol(name);
  for (const char* name : {"åSA", "a\u030Asa", "STRASSE", "ΣΟΦΌΣ", " BOT ", "ｂｏｔ", "b\u200Bot"}) {
    CHECK(code_of(enrol(name)) == Code::name_taken);
  }
}

TEST_CASE_METHOD(AccountsStory, "a bad name is refused with its cause") {
  for (const auto& [name, cause] : std::vector<std::pair<std::string, std::string>>{
           {"", "is blank"},
           {" \u200B ", "is blank"},
           {repeated("王", 33), "has 33"},
           {repeated("x", 5000), "has 5000"},
           {"a\nb", "U+000A"},
           {std::string("a\0b", 3), "U+0000"},
           {"\x1B[31m", "U+001B"},
           {"a\xE2\x80\xAE", "U+202E"},  // NOLINT(misc-misleading-bidirectional)
           {"\xFF", "not UTF-8"},
       }) {
    const Decision decision = enrol(name);
    CHECK(code_of(decision) == Code::bad_request);
    CHECK_THAT(decision.refusal.value().message, contains(cause));
  }
  CHECK(state.players.size() == 5);
}

TEST_CASE("a house level whose name a player has taken gets a longer one") {
  Accounts accounts;
  evolve(accounts, {1, kMorning, PlayerRegistered{PlayerId{1}, "house-5"}});
  const Decision decision = decide(accounts, OpenHouse{});
  CHECK(decision.events.back() == Event(PlayerRegistered{PlayerId{6}, "House-5 (2)", PlayerKind::ai, 5}));
}

}  // namespace hnefatafl::test
