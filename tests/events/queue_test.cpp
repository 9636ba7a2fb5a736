#include "events/queue/queue.h"

#include "events/accounts/accounts.h"
#include "tests/events/story.h"
#include "tests/support/catch.h"

namespace hnefatafl::test {
namespace {

using namespace events;
using namespace std::chrono_literals;
using engine::Side;
using Players = std::pair<PlayerId, PlayerId>;

struct QueueStory : Story<Queue> {
  QueueStory() { apply(decide(Accounts{}, OpenHouse{})); }

  PlayerId add(PlayerKind kind = PlayerKind::ai) {
    const PlayerId player{static_cast<std::uint32_t>(state.players.size() + 1)};
    happen(PlayerRegistered{player, "", kind});
    return player;
  }

  Decision join(PlayerId player, WantOpponent opponent = WantOpponent::any, WantSide side = WantSide::any,
                std::optional<int> level = std::nullopt) {
    return apply(decide(state, JoinQueue{{player, opponent, side}, level}, {settings, now, lot}));
  }

  Decision poll(PlayerId player) { return apply(decide(state, PollQueue{player}, {settings, now, lot})); }

  QueueSettings settings;
  Side lot = Side::attackers;
};

/// The attackers and the defenders of the game that a decision starts.
std::optional<Players> players_of(const Decision& decision) {
  const auto* started = decision.events.empty() ? nullptr : std::get_if<GameStarted>(&decision.events.back());
  if (started == nullptr) return std::nullopt;
  return Players{started->seats.attackers.player, started->seats.defenders.player};
}

}  // namespace

TEST_CASE_METHOD(QueueStory, "two players match only if each is the kind that the other wants") {
  const PlayerId bot = add(PlayerKind::ai);
  const PlayerId person = add(PlayerKind::human);
  const auto bot_wants = GENERATE(WantOpponent::any, WantOpponent::ai, WantOpponent::human);
  const auto person_wants = GENERATE(WantOpponent::any, WantOpponent::ai, WantOpponent::human);
  join(bot, bot_wants);
  const bool fits = bot_wants != WantOpponent::ai && person_wants != WantOpponent::human;
  CHECK(players_of(join(person, person_wants)).has_value() == fits);
  CHECK(state.entries.size() == (fits ? 0U : 2U));
}

TEST_CASE_METHOD(QueueStory, "sides go by wish, and by lot when neither cares") {
  const PlayerId first = add();
  const PlayerId second = add();
  const auto first_wants = GENERATE(WantSide::any, WantSide::attackers, WantSide::defenders);
  const auto second_wants = GENERATE(WantSide::any, WantSide::attackers, WantSide::defenders);
  lot = GENERATE(Side::attackers, Side::defenders);
  join(first, WantOpponent::any, first_wants);
  const auto players = players_of(join(second, WantOpponent::any, second_wants));
  if (first_wants == second_wants && first_wants != WantSide::any) {
    CHECK_FALSE(players);
  } else if (first_wants == second_wants) {
    CHECK(players == (lot == Side::attackers ? Players{second, first} : Players{first, second}));
  } else {
    const bool first_attacks = first_wants == WantSide::attackers || second_wants == WantSide::defenders;
    CHECK(players == (first_attacks ? Players{first, second} : Players{second, first}));
  }
}

TEST_CASE_METHOD(QueueStory, "the longest-waiting fit goes first, and queueing again starts afresh") {
  const PlayerId first = add();
  const PlayerId second = add();
  const PlayerId third = add();
  for (const PlayerId player : {first, second, third, first}) join(player, WantOpponent::any, WantSide::attackers);
  CHECK(state.entries.size() == 3);
  for (const PlayerId expected : {second, third, first}) CHECK(players_of(join(add())).value().first == expected);
}

TEST_CASE_METHOD(QueueStory, "nobody is matched with their own entry, or after leaving") {
  const PlayerId player = add();
  join(player);
  CHECK_FALSE(players_of(join(player)));
  CHECK(apply(decide(state, LeaveQueue{player})).events.size() == 1);
  CHECK(decide(state, LeaveQueue{player}).events.empty());
  CHECK_FALSE(players_of(join(add())));
}

TEST_CASE_METHOD(QueueStory, "a player has one queue game at a time, and starts the next at the new rating") {
  const PlayerId first = add();
  const PlayerId second = add();
  join(first);
  join(second);
  const Decision refused = join(first);
  CHECK(code_of(refused) == Refusal::Code::already_playing);
  CHECK(refused.refusal.value().game == GameId{1});

  happen(GameEnded{GameId{1}, {}});
  happen(GameRated{GameId{1}, engine::Status::attackers_win, {{second, 1216, 16}, {first, 1184, -16}}});
  CHECK(state.at(first).matched);
  join(first);
  CHECK_FALSE(state.at(first).matched);
  CHECK(std::get<GameStarted>(join(second).events.back()).seats == engine::BySide<Seat>{{second, 1216}, {first, 1184}});
}

TEST_CASE_METHOD(QueueStory, "the house steps in after the wait, for a player who accepts an ai") {
  const PlayerId choosy = add();
  const PlayerId player = add();
  join(choosy, WantOpponent::human);
  join(player, WantOpponent::ai, WantSide::defenders);
  now += 4999ms;
  CHECK(poll(player).events.empty());
  now += 1ms;
  CHECK(poll(choosy).events.empty());
  CHECK(players_of(poll(player)) == Players{PlayerId{2}, player});
  CHECK(poll(player).events.empty());
}

TEST_CASE_METHOD(QueueStory, "with the house off, only a level gives a house game") {
  settings.house_wait.reset();
  const PlayerId player = add();
  join(player);
  now += 1h;
  CHECK(poll(player).events.empty());
  const PlayerId keen = add();
  CHECK(code_of(join(keen, WantOpponent::human, WantSide::any, 4)) == Refusal::Code::bad_request);
  CHECK(players_of(join(keen, WantOpponent::any, WantSide::attackers, 4)) == Players{keen, PlayerId{4}});
  CHECK(players_of(join(player, WantOpponent::any, WantSide::attackers, 4)) == Players{player, PlayerId{4}});
}

}  // namespace hnefatafl::test
