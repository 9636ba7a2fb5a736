#include <fmt/core.h>

#include <sstream>

#include "actors/runner/uci_engine.h"
#include "engine/book/book.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "tests/support/catch.h"
#include "tests/support/client.h"
#include "tests/support/eventually.h"
#include "tests/support/process.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

constexpr std::string_view kPython = "python3 $OLDPWD/docs/examples/bot.py";
constexpr std::string_view kJavaScript = "node $OLDPWD/docs/examples/bot.mjs";

/// A bot keeps its key in the folder that it is started in.
std::string command(std::string_view bot, const Scratch& folder, const ServerProcess& server,
                    std::string_view arguments) {
  return fmt::format("cd {}; exec {} {} {}", folder.path(), bot, arguments, server.url);
}

/// A page's block of commands, from the line that sets the default address, aimed at this server.
std::string script_in(const std::string& file, const std::string& assignment, const ServerProcess& server) {
  const std::string page = read_file(file);
  const auto begin = page.find(assignment + "http://127.0.0.1:8080");
  std::string script = page.substr(begin, page.find("```", begin) - begin);
  return script.replace(script.find("8080"), 4, std::to_string(server.port));
}

std::string shell_blocks_in(const std::string& file) {
  std::istringstream guide(read_file(file));
  std::string script;
  bool is_command = false;
  for (std::string line; std::getline(guide, line);) {
    if (line.starts_with("```")) is_command = line == "```sh";
    if (is_command && line != "```sh") script += line + "\n";
  }
  return script;
}

}  // namespace

TEST_CASE("the example bots play each other onto the leaderboard, game after game") {
  const Scratch folder;
  const ServerProcess server("--house-wait off");
  Process python(command(kPython, folder, server, "Python"));
  Process javascript(command(kJavaScript, folder, server, "JavaScript"));
  for (int game = 1; game <= 2; ++game) {
    CHECK_THAT(python.read_line(), contains(fmt::format("Game {}: ", game)) && contains("against JavaScript"));
    CHECK_THAT(javascript.read_line(), contains("against Python"));
  }
  CHECK(ok(Client(server.port).get("Leaderboard")).items().size() == 2);
}

TEST_CASE(
    "an example bot keeps its key, takes a challenge, and rides out a restart, even of a server that forgets it") {
  const std::string_view bot = GENERATE(kPython, kJavaScript);
  const Scratch folder;
  const std::string options = " --house-wait off --data " + folder.path("data");
  std::optional<ServerProcess> server(options);
  const std::string port = fmt::format("--port {}", server->port);
  std::optional<Process> playing(command(bot, folder, *server, "'Ö/ne'"));
  int rivals = 0;
  const auto check_plays = [&] {
    Client rival = Client::registered(server->port, fmt::format("Rival{}", ++rivals));
    eventually([&] { return rival.get("Player?name=%C3%96/ne").status == 200; });
    const auto id = ok(rival.post("Challenge?opponent=%C3%96/ne&wantSide=defenders"))["challengeId"].integer();
    const auto game = ok(rival.get(fmt::format("Challenge?challengeId={}&wait=30", id)))["gameId"].integer();
    CHECK(ok(rival.get(fmt::format("Game?gameId={}&wait=30", game)))["totalMoves"].integer() == 1);
  };
  check_plays();
  playing.emplace(command(bot, folder, *server, "'Ö/ne'"));
  check_plays();
  server.emplace(port + options);
  check_plays();
  server.emplace(port);
  check_plays();
  CHECK_THAT(playing->errors(), !contains("Traceback"));
  const auto impostor = Process(command(bot, folder, *server, "Rival4")).wait();
  CHECK(impostor.status == 1);
  CHECK_THAT(impostor.err, contains("The name Rival4 is taken."));
}

TEST_CASE("the example for many games plays a ladder through a restart, until it is ended") {
  const Scratch folder;
  const std::string options = " --ladder --organiser-key organiser --data " + folder.path("data");
  std::optional<ServerProcess> server(options);
  Process playing(command("python3 $OLDPWD/docs/examples/many_games.py", folder, *server, "Many 1"));
  const auto games = [&] { return ok(Client(server->port).get("Tournament?tournamentId=1"))["gamesPlayed"].integer(); };
  eventually([&] { return games() >= 2; });
  server.emplace(fmt::format("--port {}", server->port) + options);
  const auto before = games();
  eventually([&] { return games() >= before + 2; });
  ok(Client(server->port, "organiser").post("CancelTournament?tournamentId=1"));
  CHECK(playing.wait().status == 0);
}

TEST_CASE("the commands of the tournament guide play 400 games through Moves") {
  const ServerProcess server;
  const std::string script = script_in("docs/tournaments.md", "SERVER=", server);
  const Scratch scratch;
  const auto result =
      Process(
          fmt::format("set -euo pipefail; export XDG_STATE_HOME={0}; cd {0}; ln -s $OLDPWD/docs $OLDPWD/build .\n{1}",
                      scratch.path(), script))
          .wait();
  INFO(result.err);
  CHECK(result.status == 0);
  CHECK_THAT(result.out, contains("\n2 Many ") && contains("is finished: rank 1 of 2"));
  const Json tournament = ok(Client(server.port).get("Tournament?tournamentId=1"));
  CHECK(tournament["gamesPlayed"].integer() == 400);
  CHECK_FALSE(tournament["endings"].has("forfeit"));
}

TEST_CASE("the commands of the organiser's guide run a class from its roster to its grade sheet") {
  const Scratch scratch;
  const ServerProcess server("--data " + scratch.path("class"));
  std::string script = shell_blocks_in("docs/organising.md");
  script.replace(script.find("http://127.0.0.1:8080"), 21, server.url);
  const auto result = Process(fmt::format("set -euo pipefail; cd {}; trap 'kill $(jobs -p) 2>/dev/null || :' EXIT\n{}",
                                          scratch.path(), script))
                          .wait();
  INFO(result.out << result.err);
  REQUIRE(result.status == 0);
  const Json tournament = ok(Client(server.port).get("Tournament?tournamentId=1"));
  CHECK(tournament["status"].text() == "finished");
  CHECK(tournament["gamesPlayed"].integer() == 12);
  CHECK_FALSE((tournament["endings"].has("forfeit") || tournament["endings"].has("timeout")));
  CHECK(read_file(scratch.path("grades.csv")) == Client(server.port).get("Tournament?tournamentId=1&format=csv").body);
}

TEST_CASE_METHOD(Workbench, "the commands of the Bologna guide go from runmyplayer to an SPRT and an analysis") {
  write("runmyplayer", "#!/bin/sh\nexec hnefatafl engine --depth 2 --option Hash=1 --bologna \"$@\"\n");
  write("runmyplayer-old", "#!/bin/sh\nexec hnefatafl engine --option Level=1 --option Hash=1 --bologna \"$@\"\n");
  const std::string out = output_of("chmod +x runmyplayer*\n" + shell_blocks_in("docs/bologna.md"));
  CHECK_THAT(out, contains("H1") && contains(" score ") && contains("The engine plays differently in"));
  CHECK_THAT(output_of("hnefatafl verify runs; hnefatafl standings runs --tournament 1"), !contains("engine_failure"));
}

TEST_CASE("the example engine plays whole games by the rules") {
  actors::UciEngine example({.command = "python3 docs/examples/engine.py"});
  for (const engine::Position& opening : {engine::start_position(), engine::built_in_book().front()}) {
    engine::Line game(opening);
    example.new_game();
    while (!outcome_of(game.position())) {
      const std::string move = example.think(game, {.depth = 1}).move;
      INFO(to_fen(game.position()) << " " << move);
      REQUIRE_FALSE(fault_in_move(game.position(), move));
      game.play(engine::parse_move(move).value());
    }
  }
}

TEST_CASE("the README's curl lines play a move") {
  const ServerProcess server;
  const std::string script = script_in("README.md", "API=", server);
  for (const int game : {1, 2}) {
    const auto result = Process("set -euo pipefail\n" + script).wait();
    INFO(result.err);
    CHECK(result.status == 0);
    CHECK(Client(server.port).get(fmt::format("Replay?gameId={}", game))["totalMoves"].integer() == 2);
    CHECK_THAT(result.out, contains("\"e2d2\""));
  }
}

TEST_CASE("the commands of the guides print what those show") {
  std::istringstream guide(read_file(GENERATE("docs/debugging.md", "docs/tournaments.md")));
  std::string script = "set -eo pipefail\ncp docs/examples/lost-games.jsonl \"$SCRATCH\"; cd \"$SCRATCH\"\n";
  std::string shown;
  bool in_console = false;
  for (std::string line; std::getline(guide, line);) {
    if (line.starts_with("```")) {
      in_console = line == "```console";
    } else if (in_console) {
      line.starts_with("$ ") ? script += line.substr(2) + "\n" : shown += line + "\n";
    }
  }
  const ServerProcess server;
  const Scratch scratch;
  const auto result =
      Process(fmt::format("SCRATCH={} API={}/api/Hnefatafl\n{}", scratch.path(), server.url, script)).wait();
  INFO(result.err);
  CHECK(result.status == 0);
  CHECK(words_of(result.out) == words_of(shown));
}

}  // namespace hnefatafl::test
