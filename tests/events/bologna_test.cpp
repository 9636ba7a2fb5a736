// The Bologna protocol's messages, and its referee's logs.

#include <fmt/core.h>

#include "events/audit/verifier.h"
#include "events/formats/bologna/game_log_reader.h"
#include "events/formats/bologna/messages.h"
#include "events/projections/history.h"
#include "tests/support/catch.h"
#include "tests/support/json.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

engine::Line ashton_game(const std::string& moves) {
  engine::Line game(engine::start_position(engine::Variant::ashton));
  for (const std::string& move : words_of(moves)) game.play(engine::parse_move(move).value());
  return game;
}

/// The last move repeats the position after the second.
const std::string kRepeated = "e3f3 a4b4 f3g3 b4b3 g3f3 b3b4";

struct RefereeLogs : Scratch {
  /// With the sides in turn, unless a move has its own letter before it.
  static std::string log_of(const std::string& moves, const std::string& end = "") {
    std::string text = "dic 30 competition.tablut.domain.GameAshtonTablut <init>\r\nBUONO: Players:\tAda\tvs\t\r\n";
    for (int ply = 0; const std::string& move : words_of(moves)) {
      const char side = move.size() > 4 ? move[0] : "WB"[ply++ % 2];
      const std::string squares = move.substr(move.size() - 4);
      text += fmt::format("普通: Turn: {} Pawn from {} to {}\r\n", side, squares.substr(0, 2), squares.substr(2));
    }
    return text + end;
  }

  events::History read(const std::string& text) const {
    const std::string file = write("_Ada_vs__1700000005000_gameLog.txt", text);
    events::bologna::GameLogReader reader("log", events::LineReader(file), events::GameId{1}, file);
    events::History history;
    verify(reader, [&history](const events::Recorded& recorded) { evolve(history, recorded); });
    return history;
  }

  std::string ending(const std::string& text) const {
    const auto outcome = read(text).game.outcome;
    return outcome ? outcome->describe() : "active";
  }
};

}  // namespace

TEST_CASE("a Bologna state has rank 1 first, an empty throne by name, and a captured king still on the board") {
  engine::Line game(engine::parse_fen("9/9/9/9/9/9/1AK6/3A5/D8 a", engine::Variant::ashton));
  const std::string before = state_message(events::bologna::state_at(game, 0));
  CHECK(before.starts_with(R"({"board":[["WHITE","EMPTY",)"));
  CHECK_THAT(before, contains(R"("EMPTY","THRONE","EMPTY")") && contains(R"("]],"turn":"BLACK"})"));
  CHECK(events::bologna::read_state(before).position == game.position());
  game.play(engine::parse_move("d2d3").value());
  const std::string after = state_message(events::bologna::state_at(game, 1));
  CHECK_THAT(after, contains(R"(["EMPTY","BLACK","KING","BLACK",)") && contains(R"("turn":"BLACKWIN")"));
  CHECK(events::bologna::read_state(after).status == engine::Status::attackers_win);
}

TEST_CASE("a game that follows a referee's states knows its repetition, and starts again from a strange board") {
  const engine::Line played = ashton_game(kRepeated);
  engine::Line followed(played.start());
  for (std::size_t ply = 0; ply <= played.moves().size(); ++ply) {
    const std::string message = events::bologna::state_message({played.positions()[ply]});
    engine::bologna::follow(followed, events::bologna::read_state(message).position);
  }
  CHECK(names_of(followed.moves()) == kRepeated);
  CHECK(followed.outcome().value().reason == engine::EndReason::repetition);
  engine::bologna::follow(followed, played.start());
  CHECK(followed.moves().empty());
}

TEST_CASE_METHOD(RefereeLogs, "a referee's log gives its game's ending") {
  CHECK(ending(log_of(kRepeated, "-\nD\n")) == "draw by repetition");
  CHECK(ending(log_of("e3f3 a4a5", "-\nWW\n-\nWW\n")) == "defenders_win by illegal_move");
  CHECK(ending(log_of("e3f3 a4b4 zzzz")) == "attackers_win by illegal_move");
  CHECK(ending(log_of("e3f3", "D\n")) == "draw by agreement");
  CHECK(read(log_of("We3e1 e3f3 A4B4")).refused.size() == 1);
  CHECK(read(log_of("We3e1 e3f3 A4B4")).plies.size() == 2);

  write("1700000006000_systemLog.txt", "WARNING: Timeout! Player B lose!\n");
  CHECK(ending(log_of("e3f3")) == "active");
  write("1700000001000_systemLog.txt", "WARNING: Timeout! Player B lose!\n");
  CHECK(ending(log_of("e3f3")) == "defenders_win by timeout");
}

TEST_CASE_METHOD(RefereeLogs, "a referee's log that disagrees with the rules is refused at its line") {
  CHECK_THROWS_WITH(read(log_of("e3f3", "WW\n")), contains("line 4: the result is defenders_win, but the moves do"));
  CHECK_THROWS_WITH(read(log_of("e3f3", "OOOBBBOOO\nOOOOBOOOO\nOOOOWOOOO\n")),
                    contains("line 6: rank 3 is OOOOWOOOO, but the moves so far make it OOOOOWOOO"));
  CHECK_THROWS_WITH(read(log_of(kRepeated + " f3g3")), contains("after the game has ended as draw by repetition"));
  CHECK_THROWS_WITH(read(log_of("Ba4b4")), contains("must begin 'Turn: W Pawn from'"));
  CHECK_THROWS_WITH(read(log_of("", "FINE: Turn: W Pawn from e3")), contains("the move is cut off"));
  CHECK_THROWS_WITH(read(log_of("e3f3") + log_of("e3f3")), contains("a second game begins"));
  CHECK_THROWS_WITH(read("competition.tablut.server.Server run\n"), contains("the one that ends in gameLog.txt"));
}

}  // namespace hnefatafl::test
