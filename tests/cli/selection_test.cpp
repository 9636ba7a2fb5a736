// The filters of replay and export, and the training data.

#include "tests/support/client.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

/// It has the log with every type of event: as `all.jsonl`, as the folder `indexed`, and as `bare` without an index.
struct VariedLog : Workbench {
  VariedLog() {
    std::filesystem::copy("tests/fixtures/format-3/export.jsonl", path("all.jsonl"));
    output_of("hnefatafl import all.jsonl --data indexed; mkdir bare; cp indexed/journal.db bare");
  }

  std::string ids_in_list(const std::string& source, const std::string& filters) const {
    return output_of(
        fmt::format("hnefatafl replay {} {} --format json | jq '.games | reverse[].gameId'", source, filters));
  }
};

}  // namespace

TEST_CASE_METHOD(VariedLog, "a filtered export has the games of the list, from any source, and is a source itself") {
  const ServerProcess server = serve("--data indexed --read-only");
  const Json games = ok(Client(server.port).get("Games?variant=any&status=attackers_win"))["games"];
  const Json game = games.items().at(games.items().size() / 2);
  const std::string player = fmt::format("--player '{}' ", game["attackers"].text());
  for (const std::string& filters :
       {std::string("--limit 1000"), std::string("--variant ashton --limit 2"),
        std::string("--opening none --before 9"), player + "--side attackers --result win",
        player + fmt::format("--opponent '{}'", game["defenders"].text()), "--since " + game["startedAt"].text(),
        "--status attackers_win --until " + game["startedAt"].text()}) {
    INFO(filters);
    const std::string some = output_of(fmt::format("hnefatafl export indexed {} | tee some.jsonl", filters));
    const std::string ids = ids_in_list(server.url, filters);
    CHECK_FALSE(ids.empty());
    CHECK(output_of("jq 'select(.type == \"GameStarted\").gameId' some.jsonl") == ids);
    for (const char* source : {"indexed", "all.jsonl", "some.jsonl"}) CHECK(ids_in_list(source, filters) == ids);
    for (const char* source : {"bare", "- < all.jsonl", "some.jsonl"})
      CHECK(output_of(fmt::format("hnefatafl export {} {}", source, filters)) == some);
    // A server withholds the private text of active games.
    const std::string seqs = " | jq .seq";
    CHECK(output_of(fmt::format("hnefatafl export {} {}", server.url, filters) + seqs) ==
          output_of("cat some.jsonl" + seqs));
    CHECK(output_of("hnefatafl export some.jsonl") == some);
    CHECK_THAT(output_of("hnefatafl verify some.jsonl"), starts_with("ok: "));
  }
}

TEST_CASE_METHOD(VariedLog, "games are picked the same when the index is behind or damaged") {
  const std::string options = " --limit 1000";
  const std::string all = output_of("hnefatafl export all.jsonl" + options);
  output_of(R"sh(
    last=$(jq -s 'map(select(.type == "GameVoided"))[0].seq - 1' all.jsonl)
    head -n $((last + 1)) all.jsonl | jq -c "if .format then .events = $last else . end" | hnefatafl import - --data behind
    cp indexed/journal.db behind
    cp -r indexed damaged; sqlite3 damaged/index.db 'UPDATE settled SET plies = 99 WHERE id = 2'
    cp -r indexed astray; sqlite3 astray/index.db 'INSERT INTO late_events VALUES (2, 1)')sh");
  for (const std::string folder : {"behind", "damaged", "astray"}) {
    INFO(folder);
    CHECK(output_of(fmt::format("hnefatafl export {}{}", folder, options)) == all);
    CHECK(output_of(fmt::format("hnefatafl replay {} --format json", folder)) ==
          output_of("hnefatafl replay all.jsonl --format json"));
  }
}

TEST_CASE_METHOD(Workbench, "an opening's id leads to its games and its position") {
  const std::string fen = "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/3A5/3AAA3 d 1 1";
  write("openings.txt", fen + "\n");
  output_of(
      "hnefatafl tournament --engine a=random --engine b=random --games 2 --openings openings.txt --data own;"
      "hnefatafl tournament --engine a=random --engine b=random --games 4 --data own");
  const ServerProcess server = serve("--data own");
  Client client(server.port);
  const std::string id = ok(client.get("Replay?gameId=1"))["opening"].text();
  CHECK(ok(client.get("Openings?opening=" + id))["openings"].items().at(0)["fen"].text() == fen);
  CHECK(output_of(fmt::format("sqlite3 own/index.db \"SELECT id FROM games WHERE opening_id = '{}' ORDER BY id\"",
                              id)) == "1\n2\n");
  CHECK_THAT(output_of("hnefatafl replay own --opening " + id),
             matches(fmt::format("game .* opening +started\n2 .*{0}.*\n1 .*{0}.*\n", id)));
  CHECK_THAT(output_of("hnefatafl replay own --game 1"), contains("from opening " + id));
}

TEST_CASE_METHOD(Workbench, "positions have a row a ply, with the score and the result of the side that moves") {
  const ServerProcess server("--house-wait off");
  Match match(server.port, R"(=Astrid, \"A\")", "Dag");
  ok(match.attackers.post("Move", R"({"move":"e2d2","assessment":{"score":-40}})"));
  ok(match.defenders.post("Move", R"({"move":"e3d3","assessment":{"mate":3}})"));
  ok(match.attackers.post("Resign"));
  match.start();
  ok(match.attackers.post("Move", R"({"move":"e2d2","assessment":{"score":7}})"));
  const std::string start = "hnefatafl,3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3 a 0 1,attackers,";
  const std::string csv = output_of("hnefatafl export --positions --format csv " + server.url);
  CHECK(csv ==
        "gameId,ply,variant,fen,side,player,move,score,mate,result,endReason\n"
        "1,0," +
            start +
            R"("'=Astrid, ""A""",e2d2,-40,,-1,resignation)"
            "\n"
            "1,1,hnefatafl,3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/3A5/3AAA3 d 1 "
            "1,defenders,\"Dag\",e3d3,,3,1,resignation\n"
            "2,0," +
            start +
            R"("'=Astrid, ""A""",e2d2,,,,)"
            "\n");
  CHECK(output_of("hnefatafl export --positions --game 1 " + server.url + " | jq -c '[.score, .mate, .result]'") ==
        "[-40,null,-1]\n[null,3,1]\n");
  CHECK(output_of("hnefatafl export data --positions | jq -r 'select(.gameId == 1).fen' | tail -1") ==
        output_of("hnefatafl replay data --game 1 --ply 24 --format json | jq -r .fen"));
}

TEST_CASE_METHOD(VariedLog, "a voided game's positions have no result") {
  CHECK(output_of(R"sh(
    hnefatafl replay indexed --format json | jq '.games[] | select(.voided and .totalMoves > 0).gameId' > voided
    hnefatafl export indexed --positions |
      jq -sc --slurpfile voided voided 'map(select(.gameId | IN($voided[])).result) | unique')sh") == "[null]\n");
}

TEST_CASE_METHOD(Workbench, "a game saved from Replay as jsonl is its export, and one saved as json is explained") {
  const ServerProcess server = serve();
  Client client(server.port);
  CHECK(client.get("Replay?gameId=1&format=jsonl").body == output_of("hnefatafl export data --game 1"));
  write("part.jsonl", client.get("Replay?gameId=1&format=jsonl&ply=3").body);
  CHECK_THAT(output_of("hnefatafl verify part.jsonl"), ends_with("1 game, 3 moves\n"));
  write("live.jsonl", client.get("Replay?gameId=4&format=jsonl").body);
  CHECK_THAT(output_of("hnefatafl replay live.jsonl"), contains("REFUSED") && !contains("still secret"));
  write("reply.json", client.get("Replay?gameId=1").body);
  for (const char* command : {"hnefatafl replay reply.json", "jq . reply.json | hnefatafl replay -"})
    check_fails(command, "line 1: it is a saved Replay");
}

TEST_CASE_METHOD(Workbench, "filters that make no sense are refused by name") {
  check_fails("hnefatafl export data --result win", "they need --player", 2);
  check_fails("hnefatafl replay data --side attackers", "--side needs --player", 2);
  check_fails("hnefatafl export data --since monday", "--since: 'monday' is not a date or a time", 2);
  check_fails("hnefatafl export data --since 2026-12-26 --until 2026-12-25", "later than --until", 2);
  check_fails("hnefatafl export data --opening e2d2", "8 consonants", 2);
  check_fails("hnefatafl export data --game 1 --player Astrid", "--game excludes", 2);
  check_fails("hnefatafl export data --format csv", "needs --positions", 2);
  check_fails("hnefatafl replay data --limit 1001", "up to 1000 games", 2);
  check_fails("hnefatafl export data --player Astrid --opponent Nobody", "no player named 'Nobody'");
  output_of("hnefatafl export data --status attackers_win > won.jsonl");
  check_fails("hnefatafl replay won.jsonl --game 3", "only the games that passed its filters");
  check_fails("hnefatafl import won.jsonl --data new", "import needs a whole log");
  check_fails(R"(sed 's/"captured":\["e3"\]/"captured":[]/' won.jsonl | hnefatafl verify -)",
              "captures e3, not nothing");
  CHECK(output_of("hnefatafl export data --status draw | hnefatafl verify -") == "ok: 0 events, 0 games, 0 moves\n");
}

}  // namespace hnefatafl::test
