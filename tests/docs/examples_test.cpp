#include <catch2/catch.hpp>
#include <fmt/core.h>

#include <sstream>

#include "actors/process/uci_engine.h"
#include "engine/book/book.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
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

void check_finishes_a_game(Process& bot, const std::string& opponent) {
  const auto result = bot.wait();
  INFO(result.err);
  CHECK(result.status == 0);
  CHECK_THAT(result.out, Catch::Contains("against " + opponent) && Catch::Contains("Elo change"));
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
  CHECK_THAT(without_key.err, Catch::Contains("The name Alone is taken."));
  Process second(fmt::format("export {}\n{}", key, command(bot, server, "Alone")));
  check_finishes_a_game(second, "House-2");
  CHECK(Client(server.port).get("Player?name=Alone")["ratingHistory"].items().size() == 2);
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
  const std::string readme = read_file("README.md");
  const auto begin = readme.find("API=http://127.0.0.1:8080");
  std::string script = readme.substr(begin, readme.find("```", begin) - begin);
  script.replace(script.find("8080"), 4, std::to_string(server.port));
  const auto result = Process("set -euo pipefail\n" + script).wait();
  INFO(result.err);
  CHECK(result.status == 0);
  CHECK(Client(server.port).get("Player?name=Ragnar")["currentGameId"].integer() == 1);
  CHECK_THAT(result.out, Catch::Contains("\"e2d2\""));
}

TEST_CASE("the commands of the debugging guide print what it shows") {
  std::istringstream guide(read_file("docs/debugging.md"));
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
