#include <fmt/core.h>

#include <sstream>

#include "actors/runner/uci_engine.h"
#include "engine/book/book.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "tests/support/catch.h"
#include "tests/support/client.h"
#include "tests/support/process.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

constexpr std::string_view kPython = "python3 docs/examples/bot.py";
constexpr std::string_view kJavaScript = "node docs/examples/bot.mjs";

std::string command(std::string_view bot, const ServerProcess& server, std::string_view name) {
  return fmt::format("exec {} {} {}", bot, name, server.url);
}

/// A page's block of commands, from the line that sets the default address, aimed at this server.
std::string script_in(const std::string& file, const std::string& assignment, const ServerProcess& server) {
  const std::string page = read_file(file);
  const auto begin = page.find(assignment + "http://127.0.0.1:8080");
  std::string script = page.substr(begin, page.find("```", begin) - begin);
  return script.replace(script.find("8080"), 4, std::to_string(server.port));
}

void check_finishes_a_game(Process& bot, const std::string& opponent) {
  const auto result = bot.wait();
  INFO(result.err);
  CHECK(result.status == 0);
  CHECK_THAT(result.out, contains("against " + opponent) && contains("Elo change"));
}

}  // namespace

TEST_CASE("the example bots play each other onto the leaderboard") {
  const ServerProcess server("--house-wait off");
  Process python(command(kPython, server, "Python"));
  Process javascript(command(kJavaScript, server, "JavaScript"));
  check_finishes_a_game(python, "JavaScript");
  check_finishes_a_game(javascript, "Python");
  CHECK(ok(Client(server.port).get("Leaderboard")).items().size() == 2);
}

TEST_CASE("an example bot that is alone plays the house, and again with its key") {
  const std::string_view bot = GENERATE(kPython, kJavaScript);
  const ServerProcess server("--house-wait 0");
  Process first(command(bot, server, "Alone"));
  const std::string key = words_of(first.read_line()).back();
  check_finishes_a_game(first, "House-2");

  const auto without_key = Process(command(bot, server, "Alone")).wait();
  CHECK(without_key.status == 1);
  CHECK_THAT(without_key.err, contains("The name Alone is taken."));
  Process second(fmt::format("export {}\n{}", key, command(bot, server, "Alone")));
  check_finishes_a_game(second, "House-2");
  CHECK(Client(server.port).get("Player?name=Alone")["ratingHistory"].items().size() == 2);
}

TEST_CASE("the commands of the tournament guide play 400 games through Moves") {
  const ServerProcess server;
  const std::string script = script_in("docs/tournaments.md", "SERVER=", server);
  const Scratch scratch;
  const auto result =
      Process(fmt::format("set -euo pipefail; export XDG_STATE_HOME={}\n{}", scratch.path(), script)).wait();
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
  std::istringstream guide(read_file("docs/organising.md"));
  std::string script;
  bool is_command = false;
  for (std::string line; std::getline(guide, line);) {
    if (line.starts_with("```")) is_command = line == "```sh";
    if (is_command && line != "```sh") script += line + "\n";
  }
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
  const auto result = Process("set -euo pipefail\n" + script).wait();
  INFO(result.err);
  CHECK(result.status == 0);
  CHECK(Client(server.port).get("Player?name=Ragnar")["currentGameId"].integer() == 1);
  CHECK_THAT(result.out, contains("\"e2d2\""));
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
