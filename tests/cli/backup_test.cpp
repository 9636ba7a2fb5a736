// backup, restore and salvage.

#include <unistd.h>

#include <csignal>

#include "tests/support/client.h"
#include "tests/support/played_log.h"
#include "tests/support/stored_log.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {

TEST_CASE_METHOD(Workbench, "a running server is backed up with its keys, and restored over a crashed one") {
  output_of("mv data private; ln -s private data");
  ServerProcess server = serve();
  const Client early = Client::registered(server.port, "Early");
  CHECK(output_of("hnefatafl backup data 'my backup'") == "backed up 65 events, 4 games, 29 moves, 3 keys\n");
  CHECK(output_of("stat -c %a my*") == "600\n");
  check_fails("hnefatafl backup data 'my backup'", "exists already");
  check_fails("hnefatafl restore 'my backup' --data data", "the journal is in use");
  const Client late = Client::registered(server.port, "Late");
  server.signal(SIGKILL);
  server.wait();

  if (geteuid() == 0) output_of("chown -R 65534 private");
  CHECK(output_of("hnefatafl restore 'my backup' --data data") ==
        "restored 65 events, 4 games, 29 moves, 3 keys\nThe journal that was there is now in data/replaced-1.\n");
  CHECK(output_of("stat -c %u private private/*.db | uniq | wc -l") == "1\n");
  CHECK_THAT(output_of("hnefatafl verify data/replaced-1"), starts_with("ok: 66 events"));
  const ServerProcess restored = serve();
  CHECK(Client(restored.port, early.key()).get("Me").status == 200);
  CHECK(Client(restored.port, late.key()).get("Me").status == 401);
  CHECK(restored.errors().empty());
}

TEST_CASE_METHOD(Workbench, "a backup or a restore that fails leaves everything as it was") {
  output_of("hnefatafl backup data good; sed s/Astrid/Astrix/ good > flipped; head -c 9000 good > cut");
  const std::string list = "find . -type f | sort | xargs md5sum; ls";
  const std::string before = output_of(list);
  for (const char* folder : {"data", "new"}) {
    for (const auto& [file, cause] :
         std::vector<std::pair<std::string, std::string>>{{"flipped", "fails its checksum"},
                                                          {"cut", "damaged"},
                                                          {"export.jsonl", "goes in with import"},
                                                          {"missing", "no such file"}})
      check_fails(fmt::format("hnefatafl restore {} --data {}", file, folder), cause);
    check_fails(fmt::format("ulimit -f 8; hnefatafl restore good --data {}", folder), "cannot write the journal");
  }
  check_fails("ulimit -f 8; hnefatafl backup data full", "full: cannot write the journal");
  check_fails("hnefatafl backup data nowhere/file", "nowhere/file: cannot write");
  check_fails("hnefatafl backup flipped copy", "fails its checksum");
  check_fails("hnefatafl backup export.jsonl copy", "not a data folder");
  check_fails("hnefatafl backup data -", "cannot be piped", 2);
  CHECK(output_of(list) == before);
}

TEST_CASE_METHOD(Workbench, "two backups to one name at once leave a whole one") {
  events::Log log;
  play_games(log, 500);
  write_journal(path("long"), log);
  output_of("hnefatafl backup long copy & hnefatafl backup long copy & wait");
  CHECK_THAT(output_of("ls copy*; hnefatafl verify copy"), starts_with("copy\nok: "));
}

TEST_CASE_METHOD(Workbench, "salvage keeps all that comes before the damage, and the keys, and changes nothing") {
  events::Log log;
  play_games(log, 200);
  write_journal(path("good"), log);
  const std::string key = words_of(output_of("hnefatafl key bot1 --data good")).at(0);
  output_of("hnefatafl export good | sed 1d > all");
  const std::string sql = "sqlite3 bad/journal.db ";
  for (const auto& [damage, fewest] : std::vector<std::pair<std::string, events::Seq>>{
           {"truncate -s -4096 bad/journal.db", log.head(events::Head::appended) - 8192},
           {"truncate -s 100001 bad/journal.db", 4096},
           {"dd if=/dev/zero of=bad/journal.db bs=4096 seek=30 count=1 conv=notrunc", 4096},
           {sql + "'DELETE FROM batches WHERE first_seq = 8193'", 8190},
           {sql + "'UPDATE log SET head = 5'", log.head(events::Head::appended)},
       }) {
    INFO(damage);
    const std::string before = output_of("rm -rf bad saved; cp -r good bad; " + damage + "; md5sum bad/*");
    check_fails("hnefatafl verify bad", "hnefatafl salvage");
    const std::string told = output_of("hnefatafl salvage bad --data saved");
    const events::Seq kept = std::stoul(words_of(told).at(1));
    CHECK(kept >= fewest);
    CHECK_THAT(told, contains("The damage: ") && contains("Lost: ") && contains("399 players: bot0, bot2,"));
    CHECK(output_of("md5sum bad/*") == before);
    output_of(fmt::format("hnefatafl verify saved; hnefatafl export saved | sed 1d | cmp - <(head -n {} all)", kept));
    const ServerProcess server = serve("--data saved");
    CHECK(Client(server.port, key).get("Me").status == 200);
  }
  CHECK_THAT(output_of("hnefatafl salvage data --data same"), contains("2 keys\nNo damage was found."));
  check_fails("hnefatafl salvage bad --data same", "already holds a log");
  check_fails("hnefatafl salvage bad --data bad/", "must be a new folder", 2);
  check_fails("cp export.jsonl bad/journal.db; hnefatafl salvage bad --data none", "nothing can be salvaged");
  CHECK_FALSE(std::filesystem::exists(path("none")));
}

TEST_CASE_METHOD(Workbench, "salvage keeps no part of a game that was reported whole, so its tournament can go on") {
  const std::string play =
      "hnefatafl tournament --engine a=random --engine b=random --games 200 --seed 1 --json --data ";
  const Json whole(output_of(play + "played"));
  output_of(
      "hnefatafl import played --data bad; sqlite3 bad/journal.db 'DELETE FROM batches WHERE first_seq > 9000'; "
      "hnefatafl salvage bad --data saved; hnefatafl verify saved");
  CHECK(Json(output_of(play + "saved"))["standings"].dump() == whole["standings"].dump());
}

TEST_CASE_METHOD(Workbench, "a replaced key does not come back when the write-ahead log loses its replacement") {
  ServerProcess server = serve();
  const Client other = Client::registered(server.port, "Other");
  ok(Client(server.port, std::string(kKeyOfAstrid)).post("ReplaceKey"));
  server.signal(SIGKILL);
  server.wait();
  output_of(
      "printf x | dd of=data/journal.db-wal bs=1 seek=$(($(stat -c %s data/journal.db-wal) - 2000)) conv=notrunc");
  for (const char* command :
       {"verify data", "serve --port 0 --data data", "serve --port 0 --read-only --data data", "backup data copy"})
    check_fails(fmt::format("timeout 60 hnefatafl {}", command), "player 6 replaced a key, and it has lost that");
  CHECK_THAT(output_of("hnefatafl salvage data --data saved"),
             contains("No event was lost") && contains("1 player: Astrid"));
  const ServerProcess saved = serve("--data saved");
  CHECK(Client(saved.port, std::string(kKeyOfAstrid)).get("Me").status == 401);
  CHECK(Client(saved.port, other.key()).get("Me").status == 200);
}

}  // namespace hnefatafl::test
