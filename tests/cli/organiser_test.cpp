#include <csignal>

#include "tests/support/client.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

std::string as_organiser(const ServerProcess& server, std::string_view words) {
  return fmt::format("hnefatafl organiser --server {} --data data {}", server.url, words);
}

}  // namespace

TEST_CASE_METHOD(Workbench, "a data folder keeps an organiser's key that only its owner can read") {
  std::string key;
  for (int start = 0; start < 2; ++start) {
    const ServerProcess server = serve("--data data --log-level debug");
    CHECK(output_of("stat -c %a data/organiser.key") == "600\n");
    if (start == 0) key = words_of(read_file(path("data/organiser.key"))).at(0);
    CHECK_THAT(
        output_of(fmt::format("HNEFATAFL_ORGANISER_KEY={} hnefatafl organiser players --server {}", key, server.url)),
        contains("Astrid"));
    CHECK_THAT(server.errors(), !contains(key));
  }
  const ServerProcess server = serve("--data data --organiser-key Another");
  check_fails(as_organiser(server, "players"), "not the organiser's key");
  output_of(as_organiser(server, "players --organiser-key another"));
  check_fails("hnefatafl organiser players", "give the key with", 2);
  check_fails("hnefatafl organiser", "needs a verb", 2);
  check_fails("hnefatafl serve --organiser-key 'two words'", "no space", 2);
}

TEST_CASE_METHOD(Workbench, "a roster gives the same accounts and keys however a spreadsheet saved it") {
  const ServerProcess server = serve();
  write("plain.csv", "Åsa\n\"Doe, \"\"J\"\"\"\n=sum\n");
  const std::string keys = output_of(as_organiser(server, "roster plain.csv | tee keys.csv"));
  CHECK(output_of("sed 's/,[0-9a-f]*$//' keys.csv") == "displayName,apiKey\n\"Åsa\"\n\"Doe, \"\"J\"\"\"\n\"'=sum\"\n");
  CHECK(ok(Client(server.port, words_of(output_of("sed -n '2s/.*,//p' keys.csv")).at(0)).get("Me"))["displayName"]
            .text() == "Åsa");

  write("excel.csv",
        "\xEF\xBB\xBF"
        "Email,NAME ,Notes\r\na@x, Åsa ,\"two\r\nlines\"\r\n\r\n,\"Doe, \"\"J\"\"\",\r\nc@x,=sum\r\n,,\r\n");
  write("danish.csv", "sep=;\nid;Player\n1;A\u030Asa\n2;\"Doe, \"\"J\"\"\"\n3;=sum");
  write("tabs.txt", "Group\tElev\n\tÅsa\nb\t\"Doe, \"\"J\"\"\"\n\t=sum\n");
  output_of("iconv -t UTF-16 tabs.txt > unicode.txt");
  for (const char* words : {"excel.csv", "danish.csv", "unicode.txt --column elev", "- < plain.csv"})
    CHECK(output_of(as_organiser(server, fmt::format("roster {}", words))) == keys);

  write("more.csv", "astrid\nNew\n");
  const auto more = run(as_organiser(server, "roster more.csv"));
  CHECK_THAT(more.out, contains("\"Astrid\",\n\"New\","));
  CHECK_THAT(more.err, contains("Line 1: Astrid has an account already"));
  ok(Client(server.port, std::string(kKeyOfAstrid)).get("Me"));
}

TEST_CASE_METHOD(Workbench, "a bad row of a roster names itself, and no account is made") {
  const ServerProcess server = serve();
  for (const auto& [rows, cause] : std::vector<std::pair<std::string, std::string>>{
           {"name\nAnn\n\nPia\nANN\n", "line 5: ANN is on line 2 too"},
           {"name,email\nAnn,a@x\n,b@x\n", "line 3: '': A name needs"},
           {"Ann\nhouse-2\n", "line 2: house-2 is a house bot"},
           {"Ann\n" + std::string(33, 'x'), "this one has 33"},
           {"name\nAnn\nDoe, Jane\n", "line 3 has 2 cells"},
           {"Ann\n\"Pia\nUlf\n", "a quote is still open from line 2"},
           {"Ann\n\xC5sa\n", "line 2: the text is not UTF-8"},
           {"name\n", "it has no names"},
       }) {
    write("bad.csv", rows);
    check_fails(as_organiser(server, "roster bad.csv"), cause);
  }
  CHECK(Client(server.port).get("Player?name=Ann").verdict() == "404 not_found");
}

TEST_CASE_METHOD(Workbench, "acts on archived games and old accounts survive SIGKILL, and no export has the old name") {
  const auto check_repaired = [this](const ServerProcess& server, const std::string& key) {
    Client astrid(server.port, key);
    CHECK(Client(server.port, std::string(kKeyOfAstrid)).get("Me").verdict() == "401 unauthorized");
    const Json player = ok(astrid.get("Player?name=s1"));
    CHECK(player["wins"].integer() + player["losses"].integer() == 0);
    CHECK(player["elo"].integer() == 1200);
    CHECK(player["ratingHistory"].items().size() == 6);
    for (const char* result : {"win", "loss"})
      CHECK(ok(astrid.get(fmt::format("Games?player=s1&result={}", result)))["games"].items().empty());
    CHECK(ok(astrid.get("Games?endReason=timeout"))["games"].items().at(0)["voided"].boolean());
    for (const std::string& source : {std::string("data"), server.url}) {
      CHECK_THAT(
          output_of(fmt::format(
              "hnefatafl export {0} | tee all.jsonl; hnefatafl export {0} --game 1; hnefatafl replay {0}", source)),
          contains("s1") && !contains("Astrid") && !contains(key));
      output_of(fmt::format(
          "hnefatafl verify all.jsonl; hnefatafl verify {0}; hnefatafl export {0} --game 1 | hnefatafl verify -",
          source));
    }
  };
  ServerProcess first = serve();
  for (const char* words :
       {"void-game 1 --reason x", "void-game 2 --reason x", "void-game 3 --reason Spoilt", "rename Astrid s1"})
    output_of(as_organiser(first, words));
  const std::string key = words_of(output_of(as_organiser(first, "issue-key s1"))).at(0);
  check_repaired(first, key);
  first.signal(SIGKILL);
  first.wait();
  for (int start = 0; start < 2; ++start) {
    ServerProcess server = serve();
    check_repaired(server, key);
    server.signal(SIGTERM);
    server.wait();
  }
  CHECK(
      output_of(
          "sqlite3 data/index.db \"SELECT sum(voided), sum(rated), sum('s1' IN (attackers, defenders)) FROM games\"") ==
      "3|0|3\n");
  CHECK_THAT(output_of("hnefatafl replay data --game 3"),
             contains("VOIDED by the organiser: \"Spoilt\"") && contains("rating returned"));
  check_fails("sed '/GameVoided/s/\"attackersMoves\":/&1/' all.jsonl | hnefatafl verify -", "does not repeat the game");
  check_fails("sed '/RatingReturned/s/\"attackersElo\":/&1/' all.jsonl | hnefatafl verify -", "it should undo");
}

TEST_CASE_METHOD(Workbench, "the export of one tournament keeps its ids, and opens like any log") {
  std::filesystem::copy("tests/fixtures/format-3", path("three"));
  const std::size_t count = std::stoul(output_of("grep -c TournamentCreated three/export.jsonl"));
  for (std::size_t id = 1; id <= count; ++id) {
    INFO(id);
    output_of(fmt::format("hnefatafl export three --tournament {} > one.jsonl; hnefatafl verify one.jsonl", id));
    CHECK(output_of("hnefatafl standings one.jsonl --json") ==
          output_of(fmt::format("hnefatafl standings three --json --tournament {}", id)));
    CHECK(output_of("hnefatafl replay one.jsonl") ==
          output_of(fmt::format("hnefatafl replay three --tournament {}", id)));
    CHECK(output_of("hnefatafl export one.jsonl") == read_file(path("one.jsonl")));
  }
  const std::string game = words_of(output_of("hnefatafl replay one.jsonl | tail -n 1")).at(0);
  CHECK(output_of("hnefatafl replay one.jsonl --game " + game) == output_of("hnefatafl replay three --game " + game));
  check_fails("hnefatafl replay one.jsonl --game 1", "alone");
  check_fails("hnefatafl standings one.jsonl --tournament 1", "alone");
  check_fails("hnefatafl import one.jsonl --data new", "it holds one tournament");
  check_fails("hnefatafl export three --tournament 99", "there is no tournament 99");
}

}  // namespace hnefatafl::test
