// tournament and standings.

#include <csignal>

#include "tests/support/engines.h"

namespace hnefatafl::test {
namespace {

const std::string kTournament = "hnefatafl tournament --seed 3 ";

/// A match of 40 games whose every move is settled by the seed.
struct SeededMatch : EngineBench {
  std::string engines = pausing_engine() + " --engine random ";
  std::string command = kTournament + engines + "--games 40 --depth 1 --json ";
  std::string standings = output_of(command + "--concurrency 1 --data alone");

  void check_same_games(const Process::Result& result, const std::string& data) const {
    INFO(result.err);
    CHECK(result.status == 0);
    CHECK(result.out == standings);
    CHECK(moves_in(data) == moves_in("alone"));
  }
};

}  // namespace

TEST_CASE_METHOD(SeededMatch, "a seed gives the same games at any concurrency, and engines are reused") {
  CHECK(output_of("wc -l < pids") == "1\n");
  check_same_games(run(command + "--concurrency 5 --data five"), "five");
  CHECK(Json(standings)["gamesPlayed"].integer() == 40);
  CHECK(Json(standings)["gamesRepeated"].integer() == 0);
  wait_for_no_engines();
}

TEST_CASE_METHOD(SeededMatch, "a tournament that is stopped leaves no child, and the same command resumes it") {
  const int signal = GENERATE(SIGINT, SIGKILL);
  write("hold", "");
  Process first(in_folder(command + "--concurrency 1 --data resumed"));
  wait_for_file("held");
  first.signal(signal);
  const auto stopped = first.wait();
  wait_for_no_engines();
  if (signal == SIGINT) {
    CHECK(stopped.status == 1);
    CHECK(Json(stopped.out)["gamesPlayed"].integer() == 9);
    CHECK_THAT(stopped.err, contains("the same command goes on"));
  }
  check_same_games(run("rm hold; " + command + "--concurrency 2 --data resumed"), "resumed");
  CHECK_THAT(run(command + "--data resumed").err, contains("finished already"));
}

TEST_CASE_METHOD(SeededMatch, "a worker that dies or freezes has its games played again by one that joins late") {
  const int signal = GENERATE(SIGKILL, SIGSTOP);
  write("hold", "");
  Process coordinator(in_folder(command + "--concurrency 0 --listen 0 --data shared --worker-timeout 2"));
  const std::string worker = "hnefatafl worker --connect " + wait_for_notice(coordinator, "listening on 127.0.0.1:");
  check_fails(worker + " --engine random", "needs --engine NAME=CMD for each of these names: pausing");
  const Process first(in_folder(worker + engines + "--concurrency 1"));
  wait_for_file("held");
  first.signal(signal);
  output_of("rm hold; " + worker + engines + "--concurrency 3");
  const auto result = coordinator.wait();
  check_same_games(result, "shared");
  CHECK_THAT(result.err, contains("Games to play again: 1."));
}

TEST_CASE_METHOD(EngineBench, "UCI engines are told the variant and its moves, and one that lacks it is refused") {
  const std::string match = kTournament + "--variant ashton --depth 2 --games 20 --engine house:3 --json ";
  const Json tournament(output_of(match + "--engine 'told=tee -a sent | hnefatafl engine' --concurrency 1 --data a"));
  CHECK_FALSE(tournament["endings"].has("illegal_move"));
  CHECK_THAT(output_of("hnefatafl verify a"), contains("20 games"));
  CHECK(output_of("grep setoption sent") == "setoption name UCI_Variant value ashton\n");
  CHECK_THAT(read_file(path("sent")), contains(" moves "));
  CHECK_THAT(output_of("hnefatafl replay a --game 1 --engine 'hnefatafl engine' --depth 1"), !contains("illegal"));

  const std::string lack = "does not play ashton: it offers no option UCI_Variant of type combo with var ashton";
  check_fails(match + engine("plain", ":") + "--data b", "plain " + lack);
  CHECK_FALSE(std::filesystem::exists(path("b")));
  check_fails("hnefatafl replay a --game 1 --engine 'sh plain.sh'", lack);
  check_fails("hnefatafl bot --name B --variant ashton --engine 'sh plain.sh'", lack);
  check_fails(match + "--engine 'hnefatafl engine' --option UCI_Variant=ashton", "choose it with --variant", 2);
}

TEST_CASE_METHOD(EngineBench, "a game runner ends a game at a repetition") {
  write("shuffle.sh",
        "while read -r word rest; do case $word in\n"
        "uci) echo option name UCI_Variant type combo default ashton var ashton; echo uciok;; isready) echo readyok;;\n"
        "position) set -- $rest; plies=$(($# > 1 ? $# - 2 : 0));;\n"
        "go) set -- e3f3 a4b4 f3g3 b4b3 g3f3 b3b4; shift $plies; echo bestmove $1;; quit) exit;; esac; done\n");
  const Json tournament(output_of(kTournament +
                                  "--variant ashton --engine 'a=sh shuffle.sh' --engine 'b=sh shuffle.sh' "
                                  "--random-plies 0 --games 2 --json"));
  CHECK(tournament["endings"].dump() == R"({"repetition":2})");
}

TEST_CASE_METHOD(EngineBench, "an engine that fails forfeits the game, leaves its last output, and is restarted") {
  const auto [on_go, reason, cause] = GENERATE(table<std::string, std::string, std::string>({
      {"exit 3", "engine_failure", "exited with status 3"},
      {"sleep 600 & echo $! >> pids; exit 4", "engine_failure", "exited with status 4"},
      {"kill -s SEGV $$", "engine_failure", "died of signal 11 (Segmentation fault)"},
      {"kill -s KILL $$", "engine_failure", "died of signal 9 (Killed)"},
      {"exec sleep 600 >&-", "engine_failure", "closed its output before it sent bestmove"},
      {"sleep 600 & echo $! >> pids; wait", "timeout", "sent no bestmove within 0.5 s"},
      {"yes \"last words $(printf %0999d 0)\"", "engine_failure", "wrote more than 16 MiB"},
      {"echo bestmove a1i9", "illegal_move", "played the illegal move 'a1i9'"},
  }));
  const std::string time = reason == "timeout" ? "--tc 0.5+0" : "--tc 60+0";
  const auto result = run(kTournament + engine("bad", "printf 'last words\\033[2J\\n'; " + on_go) +
                          "--engine random --games 4 --concurrency 2 --json --data lost " + time);
  REQUIRE(result.status == 0);
  CHECK_THAT(result.err, contains("bad forfeits game") && contains(cause) && !contains("\x1B"));
  CHECK(Json(result.out)["endings"].dump() == fmt::format(R"({{"{}":4}})", reason));
  CHECK(Json(result.out)["standings"].items().at(1)["losses"].integer() == 4);
  CHECK_THAT(output_of("hnefatafl replay lost --game 4"),
             contains(cause) && contains("| last words") && !contains("\x1B"));
  CHECK_THAT(output_of("hnefatafl replay lost --game 1 --format json | jq -r .engineFailure.cause"), contains(cause));
  CHECK_THAT(output_of("hnefatafl verify lost; hnefatafl export lost --game 2 | hnefatafl verify -"),
             contains("4 games"));
  wait_for_no_engines();
}

TEST_CASE_METHOD(Workbench, "each engine gets its own options, and an SPRT stops the match") {
  const std::string house = " --engine 'hnefatafl engine' ";
  const Json result(output_of(kTournament + "--option Hash=1" + house + "--option level=1" + house +
                              "--option Level=3 --nodes 2000 --sprt 0,50 --json"));
  CHECK(result["sprt"]["result"].text() == "H0");
  CHECK(result["sprt"]["llr"].number() <= result["sprt"]["lowerBound"].number());
  CHECK(result["gamesPlayed"].integer() < 200);
  CHECK(result["standings"].items().at(0)["displayName"].text() == "hnefatafl engine-2");
}

TEST_CASE_METHOD(Workbench, "the figures of each search are stored as numbers, for a house level too") {
  output_of(kTournament +
            "--engine 'hnefatafl engine' --option MultiPV=2 --engine house:3 --depth 2 --games 2 --data kept");
  const auto moves = Json(output_of("hnefatafl replay kept --game 1 --format json"))["moves"].items();
  for (const Json& move : {moves.at(0), moves.at(1)}) {
    CHECK(move["note"].text() == fmt::format("depth 2 score cp {}", move["assessment"]["score"].integer()));
    CHECK(move["assessment"]["nodes"].integer() > 50);
  }
  CHECK(output_of(
            R"(hnefatafl export kept | jq -s 'map(select(.type == "MoveNoted")) | all(.depth > 0 and .nodes > 0)')") ==
        "true\n");
}

TEST_CASE_METHOD(Workbench, "an engine runs in its own folder, with the variables of its command") {
  output_of("mkdir inner");
  write("inner/run.sh", "echo \"$THREADS$LOG\" >> seen; exec hnefatafl engine");
  const std::string match = kTournament + "--depth 1 --games 2 --concurrency 1 ";
  CHECK_THAT(
      output_of(match + "--engine 'THREADS=1 sh run.sh' --dir inner --engine 'new=LOG=debug sh run.sh' --dir inner"),
      contains("  sh run.sh  ") && contains("  new  "));
  CHECK(read_file(path("inner/seen")) == "1\ndebug\n");
  check_fails(match + "--engine random --engine 'LOG=debug sh inner/run.sh'", "--engine 'NAME=LOG=...'");
  check_fails(match + "--engine random --engine random --dir outer", "'outer' is not a folder", 2);
  check_fails(match + "--dir inner --engine random --engine random", "belongs after the --engine", 2);
}

TEST_CASE_METHOD(Workbench, "each engine is told its own clock and limits, and the log keeps them") {
  const std::string odds =
      kTournament +
      "--games 2 --concurrency 1 --random-plies 0 --depth 1 --time-margin 50 --json --data odds --tc 2/1:00 "
      "--engine 'a=tee a.txt | hnefatafl engine' --option Hash=2 --option hash=1 "
      "--engine 'b=tee b.txt | hnefatafl engine' --engine-limit tc=30+0.5 --engine-limit nodes=9";
  const auto engines = Json(output_of(odds))["engines"].items();
  CHECK_THAT(engines.at(0).dump(),
             contains(R"("idName":"hnefatafl )") && contains(R"("options":["hash=1"],"timeControl":"2/60+0")"));
  CHECK_THAT(engines.at(1).dump(),
             ends_with(R"("timeControl":"30+0.5","moveTimeMs":null,"depth":1,"nodes":9,"marginMs":50})"));
  CHECK(output_of("grep -m1 ^go a.txt") == "go depth 1 wtime 60000 btime 30000 binc 500 movestogo 2\n");
  CHECK(output_of("grep -m3 ^go a.txt | awk '{ print int(($5 + 30000) / 60000), $NF }' | xargs") == "1 2 1 1 2 2\n");
  CHECK_THAT(output_of("grep -m1 ^go b.txt"),
             starts_with("go depth 1 nodes 9 wtime ") && ends_with(" btime 30000 binc 500\n"));
  CHECK_THAT(output_of("hnefatafl verify odds; hnefatafl replay odds --game 2"),
             contains("30+0.5 s, with a margin of 50 ms for the attackers and 2/60+0 s") && contains("on worker 1"));
  CHECK_THAT(run(odds).err, contains("finished already"));
  CHECK_THAT(run(odds + "0").err, contains("Tournament 2"));
}

TEST_CASE_METHOD(Workbench, "repeated games are reported, and openings are read however they were saved") {
  const std::string match =
      kTournament + "--engine 'hnefatafl engine' --engine 'hnefatafl engine' --depth 1 --games 8 ";
  const std::string clean = output_of("hnefatafl book | sed -n 1,2p > two.txt; " + match + "--openings two.txt");
  CHECK_THAT(clean, contains("repeated  4 of 8 games"));
  CHECK(output_of(R"({ printf '\xEF\xBB\xBF# Mine\n\n'; tr A-Z a-z < two.txt; } | sed 's/$/ \r/' > saved.txt; )" +
                  match + "--openings saved.txt") == clean);
  CHECK_THAT(run(match + "--random-plies 0").err, contains("repeat an earlier one move for move: 6"));
  check_fails("echo 9/9 >> two.txt; " + match + "--openings two.txt", "two.txt: line 3: ");
  check_fails(": > none.txt; " + match + "--openings none.txt", "it has no opening");
  check_fails(match + "--openings missing.txt", "missing.txt: No such file");
}

TEST_CASE_METHOD(Workbench, "standings come as text and as CSV, in which a name stays text") {
  const std::string field = kTournament + R"(--engine '@a,"b"=house:2' --engine house:1 --engine random --games 20 )";
  CHECK_THAT(output_of(field), contains("1  @a,\"b\"") && contains("endings  "));
  const std::string csv = output_of(field + "--csv");
  CHECK_THAT(csv, starts_with("rank,displayName,points,") && contains("\n1,\"'@a,\"\"b\"\"\","));
  CHECK(std::ranges::count(csv, '\n') == 4);
  CHECK(Json(output_of(field + "--format swiss --rounds 2 --json"))["gamesPlayed"].integer() == 40);
}

TEST_CASE_METHOD(Workbench, "standings prints what the run printed, from a folder, an export or a server") {
  const std::string format = GENERATE("", " --csv", " --json");
  const std::string gauntlet = output_of(
      kTournament + "--engine house:2 --engine house:1 --engine random --format gauntlet --data runs" + format);
  // Its crosstable takes two pages.
  const std::string league =
      output_of(kTournament + "$(yes -- --engine random | head -46) --games 2 --random-plies 0 --data runs" + format);
  output_of("hnefatafl export runs > runs.jsonl");
  const ServerProcess server = serve("--data runs");
  for (const std::string& source : {std::string("runs"), std::string("runs.jsonl"), server.url}) {
    CHECK(output_of(fmt::format("hnefatafl standings {} --tournament 1{}", source, format)) == gauntlet);
    CHECK(output_of(fmt::format("hnefatafl standings {}{}", source, format)) == league);
    check_fails("hnefatafl standings --tournament 3 " + source, "there is no tournament 3");
  }
  check_fails("hnefatafl standings data", "data: it has no tournament");
}

TEST_CASE_METHOD(Workbench, "a gauntlet gives Elo over its first engine, and an SPRT names both of its own") {
  const Json gauntlet(
      output_of(kTournament + "--engine house:1 --engine house:2 --engine random --format gauntlet --json"));
  const Json leader = gauntlet["standings"].items().at(0);
  const auto meetings = gauntlet["crosstable"].items();
  CHECK(leader["displayName"].text() == "house:1");
  CHECK(leader["againstFirst"].dump() == "null");
  CHECK(gauntlet["standings"].items().at(1)["againstFirst"]["eloDiff"].number() == -meetings.at(0)["eloDiff"].number());
  CHECK_THAT(
      output_of(kTournament + "--engine new=random --engine old=random --sprt 0,5 --sprt-model normalized --games 4"),
      contains("new against old, [0, 5] normalised Elo") && contains("no verdict"));
}

TEST_CASE_METHOD(Workbench, "a tournament that cannot be played says why") {
  const std::string match = kTournament + "--engine random --engine random ";
  check_fails(kTournament + "--engine random", "--engine twice", 2);
  check_fails(match + "--games 3", "must be even", 2);
  check_fails(match + "--tc 1:30:00", "[MOVES/][MINUTES:]SECONDS[+INCREMENT]", 2);
  check_fails(match + "--tc inf", "needs a limit of nodes or depth", 2);
  check_fails(match + "--engine-limit plies=3", "is not tc=CLOCK, nodes=N", 2);
  check_fails(match + "--engine-limit depth=0", "--engine-limit depth: '0' is not a number", 2);
  check_fails(match + "--engine-limit tc=1 --engine-limit movetime=5", "both tc and movetime", 2);
  check_fails(match + "--engine house:9", "house:1 to house:5", 2);
  check_fails(match + "--option Hash=1", "is built in", 2);
  check_fails(match + "--engine random --sprt 0,5", "two players", 2);
  check_fails(match + "--sprt 5,0", "elo0 must be below elo1", 2);
  check_fails(match + "--engine a=random --engine A=random", "given twice", 2);
  check_fails(match + "--concurrency 0", "needs --listen", 2);
  check_fails(match + "--engine ./missing --data new", "cannot start missing: the engine exited with status 127");
  check_fails(match + "--engine 'hnefatafl engine' --option Depth=1", "has no option 'Depth'");
  check_fails(match + "--engine 'hnefatafl engine' --option Level=9 --data new",
              "takes a whole number from 0 to 5 for its option 'Level', not '9'");
  CHECK_FALSE(std::filesystem::exists(path("new")));
  check_fails("ulimit -f 200; " + match + "--games 10000 --data full", "the journal cannot be written");
  CHECK(Json(output_of(match + "--games 10000 --data full --json"))["gamesPlayed"].integer() == 10'000);
}

}  // namespace hnefatafl::test
