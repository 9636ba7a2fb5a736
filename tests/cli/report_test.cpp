#include <fmt/format.h>

#include "tests/support/client.h"
#include "tests/support/engines.h"

namespace hnefatafl::test {
namespace {

struct FlawedBots : EngineBench {
  /// Plays Bot, which has the flaw, against Sound. The games go into a folder with the flaw's name.
  void play(const std::string& flaw, int games, const std::string& limit = "--depth 2") const {
    output_of(fmt::format(
        "hnefatafl tournament --engine 'Bot={0} {1}' --engine 'Sound={0} none' --games {2} --seed 1 --data {1} {3}",
        FLAWED_ENGINE, flaw, games, limit));
  }

  Json report(const std::string& arguments) const { return Json(output_of("hnefatafl report --json " + arguments)); }
};

}  // namespace

TEST_CASE_METHOD(FlawedBots, "a report's first sentence points to the weakness that was planted") {
  const auto [flaw, words] =
      GENERATE(table<std::string, std::string>({{"corner", "let the king escape at the corner i9"},
                                                {"attack", "drops most points as the attackers: 0 wins in 32 games"},
                                                {"throne", "lost a soldier against the throne"}}));
  play(flaw, 64);
  const Json first = report(flaw + " --player bot")["findings"].items().at(0);
  CHECK_THAT(first["text"].text(), contains(words));
  const Json example = first["examples"].items().at(0);
  const Json game(output_of(fmt::format("hnefatafl replay {} --game {} --ply {} --format json", flaw,
                                        example["gameId"].integer(), example["ply"].integer())));
  if (flaw == "corner") CHECK(game["board"].texts().front().back() == 'K');
  if (flaw == "attack") CHECK(game["status"].text() == "defenders_win");
  CHECK_THAT(output_of("hnefatafl report --player Bot " + flaw).substr(0, 200), contains(words));
}

TEST_CASE_METHOD(FlawedBots, "a report says that a bot overruns its clock late in a game") {
  play("clock", 8, "--movetime 1 --patience 1 --concurrency 8");
  const Json first = report("clock --player Bot")["findings"].items().at(0);
  CHECK(first["kind"].text() == "overran");
  CHECK_THAT(first["text"].text(), contains("on time, late in the game: all at ply 31 or after."));
}

TEST_CASE_METHOD(FlawedBots, "a report claims nothing of a sound bot against its equal") {
  const std::string variant = GENERATE("hnefatafl", "ashton");
  output_of("hnefatafl tournament --engine a=house:3 --engine b=house:3 --games 64 --seed 1 --data even --variant " +
            variant);
  for (const char* player : {"a", "b"}) {
    const Json reply = report(fmt::format("even --player {}", player));
    CHECK(reply["variant"].text() == variant);
    CHECK(reply["total"]["games"].integer() == 64);
    CHECK(reply["findings"].dump() == "[]");
    CHECK(reply["summary"].texts().at(0) == "No one weakness stands out from chance in 64 games.");
  }
}

TEST_CASE_METHOD(FlawedBots, "one game played over and over is no evidence") {
  write("start.epd", "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 a 0 1\n");
  play("corner", 40, "--depth 2 --openings start.epd");
  const Json reply = report("corner --player Bot");
  CHECK(reply["gamesRepeated"].integer() == 38);
  CHECK(reply["total"]["high"].number() - reply["total"]["low"].number() > 0.6);
  for (const Json& finding : reply["findings"].items()) CHECK(finding["kind"].text() == "allowed_win");
}

TEST_CASE_METHOD(FlawedBots, "a report is the same from a folder, an export, a pipe and a server") {
  play("throne", 10);
  const std::string flags = " --player Bot --analyse --nodes 500 --json";
  const std::string wanted = output_of("hnefatafl report throne" + flags);
  CHECK_FALSE(Json(wanted)["analysis"]["turningPoints"].items().empty());
  CHECK(output_of("hnefatafl export throne > all.jsonl; hnefatafl report all.jsonl --threads 1" + flags) == wanted);
  CHECK(output_of("hnefatafl report - < all.jsonl" + flags) == wanted);
  const ServerProcess server = serve("--data throne");
  CHECK(output_of("hnefatafl report " + server.url + flags) == wanted);

  const Json newest = report("throne --player Bot --limit 4 --side attackers");
  CHECK(newest["hasOlder"].boolean());
  CHECK(newest["total"]["games"].integer() == 4);
  CHECK(report(server.url + " --player Bot --limit 4 --side attackers").dump() == newest.dump());
  CHECK(report("throne --player Bot --since 2999-01-01")["summary"].texts().at(0) ==
        "There is no finished game to report on.");
  for (const std::string& source : {std::string("throne"), server.url})
    check_fails("hnefatafl report --player Nobody " + source, "Nobody");
  check_fails("hnefatafl report throne", "--player", 2);
  check_fails("hnefatafl report throne --player Bot --nodes 5", "--analyse", 2);
}

TEST_CASE_METHOD(FlawedBots, "a report tells a ladder's versions apart, from the server and from its folder") {
  const ServerProcess server = serve("--data ladder --ladder");
  std::vector<std::int64_t> totals;
  for (const char* version : {"1.0", "1.1"}) {
    output_of(fmt::format(
        "hnefatafl bot --server {} --name Bot --key-file key --engine house:1 --ladder --games 2 --version-label {}",
        server.url, version));
    totals.push_back(report(server.url + " --player Bot")["total"]["games"].integer());
  }
  for (const std::string& source : {server.url, std::string("ladder")}) {
    const std::vector<Json> versions = report(source + " --player Bot")["byVersion"].items();
    REQUIRE(versions.size() == 2);
    CHECK(versions[0]["name"].text() == "1.1");
    CHECK(versions[1]["name"].text() == "1.0");
    CHECK(versions[1]["games"].integer() == totals[0]);
  }
}

TEST_CASE_METHOD(FlawedBots, "the Report route searches a few games at a time, as the command does") {
  play("attack", 12);
  const Json whole = report("attack --player Bot --side attackers --analyse")["analysis"];
  const ServerProcess server = serve("--data attack");
  Client client(server.port);
  std::vector<std::string> paged;
  int requests = 0;
  for (std::string before = "1000"; before != "null"; ++requests) {
    const Json analysis = ok(client.get("Report?player=bot&side=attackers&analyse=true&before=" + before))["analysis"];
    for (const Json& point : analysis["turningPoints"].items()) paged.push_back(point.dump());
    before = analysis["next"].dump();
  }
  CHECK(requests == 2);
  CHECK(fmt::format("[{}]", fmt::join(paged, ",")) == whole["turningPoints"].dump());
}

TEST_CASE_METHOD(FlawedBots, "losses become a suite, which the flawed bot fails and a better one solves") {
  play("corner", 8);
  output_of("hnefatafl report corner --player Bot --side attackers --suite lost.epd --nodes 2000");
  const auto solved_by = [this](const std::string& engine) {
    return Json(output_of("hnefatafl suite lost.epd --json --at-least 0 --nodes 10000 --engine '" + engine + "'"));
  };
  const Json flawed = solved_by(FLAWED_ENGINE " corner");
  REQUIRE(flawed["total"].integer() >= 2);
  CHECK(flawed["solved"].integer() < flawed["total"].integer());
  CHECK(solved_by("hnefatafl engine")["solved"].integer() == flawed["total"].integer());
  check_fails("hnefatafl suite lost.epd --engine '" FLAWED_ENGINE " corner'", "had to solve");

  check_fails("hnefatafl report corner --player Bot --suite no/such.epd", "no/such.epd");
  check_fails("hnefatafl report corner --player Bot --suite export.jsonl", "is no suite");
  CHECK(read_file(path("export.jsonl")) == read_file("tests/fixtures/format-1/export.jsonl"));
}

TEST_CASE_METHOD(FlawedBots, "suite reads EPD as people write it, and names what is wrong with a line or an engine") {
  write("two.epd",
        "\xEF\xBB\xBF# Escapes\r\n\r\n2A1K4/9/7A1/9/9/9/1A7/9/9 d - - BM E9-I9#; id \"out; at once\";\r\n"
        "9/9/2K6/9/9/9/1A7/9/9 d am c7c6; Variant Ashton;\r\n");
  CHECK(output_of("hnefatafl suite two.epd --engine house:3") == "Solved 2 of 2 positions.\n");
  engine("plain", "echo bestmove e9i9");
  check_fails("hnefatafl suite two.epd --engine 'sh plain.sh'", "ashton");

  write("three.epd",
        "2A1K4/9/7A1/9/9/9/1A7/9/9 d bm e9i9;\n2A1K4/9/7A1/9/9/9/1A7/9/9 d bm e9i9;\n2A1K4/9/7A1/9/9/9/1A7/9/9 a bm "
        "h7h9;\n");
  engine("once", "[ -e crashed ] || { touch crashed; exit 3; }; echo bestmove e9i9");
  CHECK_THAT(output_of("hnefatafl suite three.epd --engine 'sh once.sh' --at-least 33%"),
             contains("exited with status 3") && contains("The piece on e9 is your opponent's.") &&
                 contains("Solved 1 of 3 positions."));
  CHECK(run("hnefatafl suite three.epd --engine 'sh once.sh' --at-least 3").status == 1);
  check_fails("hnefatafl suite three.epd --engine house:1 --at-least 101%", "--at-least", 2);

  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"2A1K4/9/7A1/9/9/9/1A7/9/9 d bm e9a9;", "line 1: in bm: c9 blocks"},
           {"2A1K4/9/7A1/9/9/9/1A7/9/9 d 0 1", "line 1: it has no bm"},
           {"2A1K4/9/7A1/9/9/9/1A7/9/9 d bm e9i9; variant chess;", "not 'chess'"},
           {"2A5K/9/7A1/9/9/9/1A7/9/9 a bm b3b2;", "over already"},
           {"# nothing", "no position"}}) {
    write("bad.epd", line);
    check_fails("hnefatafl suite bad.epd --engine house:1", cause);
  }
}

}  // namespace hnefatafl::test
