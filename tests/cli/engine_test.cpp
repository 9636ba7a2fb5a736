#include <fmt/core.h>

#include <csignal>
#include <set>

#include "actors/runner/uci_engine.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/uci/command.h"
#include "engine/util/ascii.h"
#include "tests/support/catch.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

using namespace engine;
using namespace std::chrono_literals;

constexpr std::string_view kEscapeInOne = "position fen 2A1K4/9/1A7/9/9/9/9/9/9 d 0 10\n";

/// `hnefatafl engine`, a line at a time.
class Dialogue {
 public:
  /// All that it says, up to the line that starts with `last`.
  std::string ask(std::string_view lines, std::string_view last) {
    process_.write(lines);
    actors::Stopwatch stopwatch;
    std::string said;
    for (std::string line; !line.starts_with(last); said += line + "\n")
      line = process_.read_line(stopwatch, 60s).value();
    return said;
  }

 private:
  actors::ChildProcess process_{program() + " engine"};
};

/// What it prints for a whole script, less the figures that depend on the time.
std::string answers_to(std::string_view script) {
  const Workbench bench;
  bench.write("script", script);
  return bench.output_of("hnefatafl engine < script | sed -E 's/ nps [0-9]+ time [0-9]+//'");
}

}  // namespace

TEST_CASE("the engine plays the variant that it is told, and knows its repetitions") {
  CHECK_THAT(answers_to("uci\n"),
             contains("option name UCI_Variant type combo default hnefatafl var hnefatafl var ashton\n"));
  const std::string ashton = "setoption name uci_variant value Ashton\n";
  const std::string shuffle = "position startpos moves e3f3 a4b4 f3g3 b4b3 g3f3";
  CHECK_THAT(answers_to(ashton + "go depth 1 searchmoves e3f3\n"), ends_with("bestmove e3f3\n"));
  CHECK_THAT(answers_to(ashton + shuffle + "\ngo depth 3 searchmoves b3b4\n"), contains("depth 1 score cp 0 "));
  CHECK_THAT(answers_to(ashton + shuffle + " b3b4\ngo depth 1\n"), contains("draw by repetition\nbestmove 0000"));
  CHECK_THAT(answers_to(shuffle + "\n"), contains("error: move 1 is illegal"));
  CHECK_THAT(answers_to("setoption name UCI_Variant value chess\n"), contains("needs one of hnefatafl, ashton"));
}

TEST_CASE_METHOD(Dialogue, "the engine speaks UCI") {
  CHECK_THAT(ask("uci\n", "uciok"),
             starts_with("id name hnefatafl") && contains("option name Hash type spin default 16 min 1 max 4096\n"));
  CHECK(ask("setoption name Hash value 1\nsetoption name Threads value 2\nucinewgame\nisready\n", "readyok") ==
        "readyok\n");
  CHECK_THAT(ask("position startpos moves e2d2\ngo depth 3 searchmoves e3a3\n", "bestmove"),
             contains("info depth 3 score cp ") && contains(" pv e3a3") && ends_with("bestmove e3a3\n"));
  for (const auto* limit : {"depth 2", "nodes 1", "movetime 0", "movetime 100000", "wtime 0 btime -5", "mate 1",
                            "wtime 9000 btime 9000 winc 100 binc 100 movestogo 3"}) {
    INFO(limit);
    CHECK_THAT(ask(fmt::format("{}go {}\n", kEscapeInOne, limit), "bestmove"),
               contains("score mate 1 ") && ends_with("bestmove e9i9\n"));
  }
  CHECK_THAT(ask("position fen 4K4/9/9/9/9/9/6A2/9/9 a\ngo depth 3\n", "bestmove"), contains("score mate -1 "));
  CHECK(ask("position fen 2A1K4/9/9/9/9/9/9/9/9 d moves e9i9\ngo depth 1\n", "bestmove") ==
        "info string the game is over: defenders_win by king_escaped\nbestmove 0000\n");
}

TEST_CASE_METHOD(Dialogue, "MultiPV gives a line for each of the best moves, within the limits") {
  const std::string said = ask("setoption name MultiPV value 3\ngo depth 4\n", "bestmove");
  std::vector<int> scores;
  std::set<std::string> moves;
  for (int number = 1; number <= 3; ++number) {
    const auto words = words_of(said.substr(said.find(fmt::format("info depth 4 multipv {} score cp", number))));
    scores.push_back(std::stoi(words.at(7)));
    moves.insert(words.at(15));
    if (number == 1) CHECK_THAT(said, ends_with("bestmove " + words.at(15) + "\n"));
  }
  CHECK(moves.size() == 3);
  CHECK(std::ranges::is_sorted(scores, std::greater()));
  CHECK_THAT(ask("go depth 1 searchmoves e2d2 e2c2\n", "bestmove"), contains("multipv 2") && !contains("multipv 3"));
  for (const auto* limit : {"nodes 1", "movetime 0"})
    CHECK_THAT(ask(fmt::format("go {}\n", limit), "bestmove"), contains("depth 1 multipv 3") && !contains("depth 2"));
}

TEST_CASE_METHOD(Dialogue, "w is the attackers' clock and b the defenders'") {
  // With the other side's clock, the answer would take days.
  CHECK_THAT(ask("go wtime 1 btime 99999999999\n", "bestmove"), contains("info depth 1 "));
  CHECK_THAT(ask("position startpos moves e2d2\ngo wtime 99999999999 btime 1\n", "bestmove"),
             contains("info depth 1 "));
}

TEST_CASE_METHOD(Dialogue, "an infinite search answers isready, and holds its move until stop") {
  CHECK_THAT(ask(fmt::format("{}go infinite\n", kEscapeInOne), "info depth 64"), !contains("bestmove"));
  CHECK(ask("isready\n", "readyok") == "readyok\n");
  CHECK_THAT(ask("go depth 1\n", "info string"), contains("send stop first"));
  CHECK(ask("stop\n", "bestmove") == "bestmove e9i9\n");

  ask("stop\nposition startpos\ngo depth 60\n", "info depth 3");
  CHECK_FALSE(fault_in_move(start_position(), words_of(ask("stop\n", "bestmove")).back()));
}

TEST_CASE("a bad line gets an info string and changes nothing") {
  const std::string before = "setoption name Level value 3\nposition startpos moves e2d2\n";
  const std::string after = "go depth 4\n";
  std::string bad_lines;
  const std::vector<std::pair<std::string, std::string>> faults{
      {"dance \x1B[2J", "no command 'dance'"},
      {"position startpos moves e2d2 e3e1 e1e3", "move 2 is illegal: "},
      {"position startpos e2d2", "after the word moves"},
      {"position startpos moves \x1B[2J", "'\\x1B[2j' is not a move"},
      {"position fen 9/9 a", "needs 9 ranks"},
      {"position fen 2A1K4/9/9/9/9/9/9/9/9 d moves e9i9 c9c8", "after the end"},
      {"position", "position startpos"},
      {"go depth 0", "depth needs a whole number from 1"},
      {"go movetime 1.5", "not '1.5'"},
      {"go nodes", "nodes needs"},
      {"go wtime 99999999999999999999", "wtime needs"},
      {"go searchmoves e2e3", "searchmoves: "},
      {"setoption name Level value 6", "from 0 to 5"},
      {"setoption name Colour value 1", "no option 'colour'"},
      {"setoption Hash 1", "setoption name NAME"},
      {std::string("u\0c\0i\0", 6), "UTF-16"},
      {"position startpos" + std::string(300'000, ' '), "longer than 65536"}};
  for (const auto& [line, cause] : faults) bad_lines += line + "\n";

  const std::string said = answers_to(before + bad_lines + after);
  std::string_view rest = said;
  for (const auto& [line, cause] : faults)
    CHECK_THAT(std::string(take_until(rest, "\n")), starts_with("info string error: ") && contains(cause));
  CHECK(rest == answers_to(before + after));
  CHECK_THAT(said, contains("info depth 3 ") && !contains("info depth 4 "));
}

TEST_CASE("a script reads the same however it is typed, and its end waits for the answer") {
  const std::string clean =
      answers_to("setoption name Move Overhead value 5\nposition startpos moves e2d2\ngo depth 4\n");
  CHECK_THAT(clean, contains("info depth 4 ") && contains("bestmove "));
  CHECK(answers_to("\xEF\xBB\xBFSetOption Name move  overhead Value 5\r\n\r\n \t\n  POSITION\tStartPos  MOVES E2-D2 "
                   "\rGo Depth 4") == clean);
  CHECK(answers_to("joho setoption please name Move Overhead value 5 ms\nposition now startpos then moves e2d2\n"
                   "joho go quickly depth 4 noise 7\n") == clean);
  CHECK(answers_to("joho isready now") == "readyok\n");
  CHECK_THAT(answers_to("go mate 1"), contains("info depth 8 ") && !contains("info depth 9 "));
  CHECK_THAT(answers_to("go infinite"), contains("bestmove "));
  CHECK_THAT(answers_to("go depth 60\nquit\nuci\n"), contains("bestmove ") && !contains("uciok"));
}

TEST_CASE("the commands that are sent to an engine read back the same") {
  const GoLimits go_limits{7, 900, 30ms, {1000ms, 2000ms}, {10ms, 20ms}, 5};
  CHECK(std::get<uci::Go>(uci::parse_command(uci::go_command(go_limits))).go_limits == go_limits);
  Line game(parse_fen("2A1K4/9/1A7/9/9/9/9/9/9 d 7 10"));
  game.play(parse_move("e9e2").value());
  CHECK(std::get<Line>(uci::parse_command(uci::position_command(game))).position() == game.position());
}

TEST_CASE("an engine that fails is named with the cause and its last output") {
  const auto failure_of = [](const std::string& command, Millis patience = 60s) -> std::string {
    try {
      actors::UciEngine({.command = command, .patience = patience}).think(Line(start_position()), {.depth = 1});
    } catch (const actors::EngineFailure& failure) {
      return failure.what();
    }
    return "no failure";
  };
  const std::string greets = "read x; echo uciok; read x; echo readyok; read x; ";
  CHECK_THAT(failure_of("no-such-engine"),
             contains("exited with status 127 before it sent uciok") && contains("not found"));
  CHECK_THAT(failure_of(greets + R"(printf 'oops \033[2J \377' >&2; kill -s ABRT $$)"),
             contains("died of signal 6 (Aborted) before it sent bestmove") && ends_with("oops \\u001B[2J \\xFF"));
  CHECK_THAT(failure_of("cat > /dev/null; :", 50ms), contains("sent no uciok within 0.05 s"));
  for (const auto* flood : {"yes", "yes >&2; :", "tr -d '\\n' < /dev/zero"}) {
    const std::string failure = failure_of(flood, 50ms);
    CHECK_THAT(failure, contains("no uciok"));  // The limit of time or that of output, whichever comes first.
    CHECK(failure.size() < 10'000);
  }
}

TEST_CASE("no process of an engine outlives the command, even if that is killed") {
  const Workbench bench;
  // Each of the engine's processes holds descriptor 3, the pipe that `wait` reads to its end.
  Process replay(fmt::format("exec hnefatafl replay {} --game 1 --engine '{}' 3>&1", bench.path("data"),
                             "trap \"\" INT TERM HUP; tail -f /dev/null & echo started >&3; wait"));
  REQUIRE(replay.read_line() == "started");
  const int signal = GENERATE(SIGINT, SIGKILL);
  replay.signal(signal);
  CHECK(replay.wait().status == 128 + signal);
}

}  // namespace hnefatafl::test
