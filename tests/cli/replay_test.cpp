#include <fcntl.h>
#include <poll.h>
#include <termios.h>

#include <array>
#include <csignal>

#include "tests/support/client.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

/// The far end of a pseudo-terminal.
class Screen {
 public:
  Screen() : end_(events::Descriptor::checked(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC), "posix_openpt")) {
    if (unlockpt(end_.get()) != 0) throw std::runtime_error("no terminal");
    kept_open_ = events::Descriptor::checked(open(device().c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC), "open");
  }

  std::string device() const { return ptsname(end_.get()); }
  void type(std::string_view keys) const { REQUIRE(write(end_.get(), keys.data(), keys.size()) == std::ssize(keys)); }

  /// Gives what was shown up to that text.
  std::string read_until(std::string_view text) {
    while (shown_.find(text) == std::string::npos) {
      pollfd readable{end_.get(), POLLIN, 0};
      std::array<char, 4096> bytes{};
      const ssize_t size = poll(&readable, 1, 60'000) > 0 ? read(end_.get(), bytes.data(), bytes.size()) : 0;
      if (size <= 0) throw std::runtime_error("the terminal shows only: " + shown_);
      shown_.append(bytes.data(), static_cast<std::size_t>(size));
    }
    std::string passed = shown_.substr(0, shown_.find(text) + text.size());
    shown_.erase(0, passed.size());
    return passed;
  }

  std::string next_frame() { return read_until("q: quit"); }

  bool echoes() const {
    termios modes{};
    return tcgetattr(kept_open_.get(), &modes) == 0 && (modes.c_lflag & ECHO) != 0;
  }

 private:
  events::Descriptor end_;
  events::Descriptor kept_open_;
  std::string shown_;
};

}  // namespace

TEST_CASE_METHOD(Workbench, "replay draws the board with the last move and its captures, and lists the events") {
  const std::string page = output_of("hnefatafl replay data --game 1 --ply 3");
  CHECK_THAT(page, contains("Game 1, 2026-12-25: Astrid (attackers, 1200) against Dagný 龍 (defenders, 1200)\n"
                            "attackers_win by king_captured after 25 plies\n"));
  CHECK_THAT(page, contains(" 4 ( ) .  .  . [A] .  .  D  A \n 3  .  .  .  .  x  .  .  .  . \n"));
  CHECK_THAT(page, contains("attackers REFUSED \"e1e3\", illegal_move: e2 blocks the way from e1 to e3.\n"));
  CHECK_THAT(page, matches(R"([^]*\n> +19  [0-9:.]+ +3  attackers a4e4 takes e3 in 0.005 s\n[^]*)"));
  CHECK_THAT(page, contains(R"(note ""hold" the ⚔ line\u000A\u001B[31m")") && !contains("\x1B"));
  CHECK_THAT(page, contains("rated: Astrid 1216 (+16), Dagný 龍 1184 (-16)"));
  CHECK_THAT(output_of("hnefatafl replay data --game 2"), contains("by timeout, 1.000 s into the defenders' turn"));
  CHECK_THAT(output_of("hnefatafl replay data --game 4"), contains("still secret"));
}

TEST_CASE_METHOD(Workbench, "replay prints what the routes answer, from any source") {
  const ServerProcess server = serve();
  Client client(server.port);
  ok(client.get("Events?after=63&wait=30"));  // The restart, in game 4.
  output_of("hnefatafl export data > export.jsonl");
  for (const auto& [options, route] : std::vector<std::pair<std::string, std::string>>{
           {"--game 1 --format json", "Replay?gameId=1"},
           {"--game 1 --ply 7 --format OTG", "Replay?gameId=1&ply=7&format=otg"},
           {"--game 4 --format json", "Replay?gameId=4"},
           {"--game 4 --format otg", "Replay?gameId=4&format=otg"},
           {"--format json", "Games"},
           {"--format json --player 'DAGNÝ 龍' --before 4 --limit 1",
            "Games?player=Dagn%C3%BD+%E9%BE%8D&before=4&limit=1"},
           {"--format json --status attackers_win --end-reason timeout", "Games?endReason=timeout"},
           {"--format json --tournament 1", "Games?tournamentId=1"},
       }) {
    for (const std::string& source : {std::string("data"), std::string("- < export.jsonl"), server.url}) {
      INFO(source << ' ' << options);
      std::string reply = client.get(route).body;
      // Only the server's clock runs.
      if (route == "Replay?gameId=4") reply.replace(reply.find(R"(},"ply")") - 6, 6, "600000");
      CHECK(output_of(fmt::format("hnefatafl replay {} {}", source, options)) == reply);
    }
  }
  check_fails("hnefatafl replay --player Nobody " + server.url, "no player named 'Nobody'");
}

TEST_CASE_METHOD(Workbench, "replay lists games in columns") {
  CHECK(output_of("hnefatafl replay data --limit 3") ==
        "game  attackers  defenders  status         reason       plies\n"
        "4     Astrid     Dagný 龍   active         -            1\n"
        "3     Astrid     House-1    defenders_win  resignation  2\n"
        "2     Dagný 龍   Astrid     attackers_win  timeout      1\n"
        "For older games, add --before 2.\n");
  CHECK(output_of("hnefatafl replay data --status draw") == "No games.\n");
}

TEST_CASE_METHOD(Workbench, "replay refuses what it cannot show") {
  check_fails("hnefatafl replay data --game 1 --ply 26", "--ply must be from 0 to 25");
  check_fails("hnefatafl replay data --player Nobody", "no player named 'Nobody'");
  check_fails("hnefatafl replay data --ply 3", "need --game", 2);
  check_fails("hnefatafl replay data --format otg", "need --game", 2);
  check_fails("hnefatafl replay data --status won", "'won' is not one of active,", 2);
  check_fails("hnefatafl replay data --game 1 --player Astrid", "the filters are for the list", 2);
  check_fails("hnefatafl replay", "SOURCE is required", 2);
}

TEST_CASE_METHOD(Workbench, "an OpenTafl record is a source for every command that reads") {
  output_of("hnefatafl replay data --game 1 --format otg > game.otg");
  CHECK(output_of("hnefatafl verify game.otg") == "ok: 29 events, 1 game, 25 moves\n");
  CHECK(output_of("hnefatafl export game.otg | hnefatafl replay - --format otg") == read_file(path("game.otg")));
  CHECK(Json(output_of("hnefatafl replay game.otg --game 7 --ply 2 --format json"))["moveHistory"].texts() ==
        words_of("b5b1 e4h4"));
  CHECK_THAT(output_of("sed '/^2\\./,$d; /^.result/d' game.otg | hnefatafl replay - --format otg"),
             contains("[depth 6"));
  check_fails("sed s/ks:m/ks:w/ game.otg | hnefatafl replay -",
              "line 7: the record is of another variant: it has 'ks:w'");
}

TEST_CASE_METHOD(Workbench, "on a terminal replay steps with the arrow keys, and gives the terminal back") {
  Screen screen;
  Process replay(
      fmt::format("TERM=xterm exec hnefatafl replay {} --game 1 --ply 3 <>{} >&0", path("data"), screen.device()));
  CHECK_THAT(screen.next_frame(), contains("ply 3 of 25"));
  CHECK_FALSE(screen.echoes());
  for (const auto& [key, ply] : std::vector<std::pair<std::string, int>>{{"\x1B[C", 4},
                                                                         {"\x1BOD", 3},
                                                                         {"\x1B[B", 13},
                                                                         {"\x1B[F", 25},
                                                                         {"\x1B[C", 25},
                                                                         {"\x1B[A", 15},
                                                                         {"\x1B[1;5Z", 15},
                                                                         {"\x1B[H", 0},
                                                                         {"\x1B[D", 0}}) {
    screen.type(key);
    CHECK_THAT(screen.next_frame(), contains(fmt::format("ply {} of 25", ply)) && contains("K>"));
  }
  SECTION("q") { screen.type("q"); }
  SECTION("Esc") { screen.type("\x1B"); }
  SECTION("Ctrl-C") { screen.type("\x03"); }
  SECTION("SIGTERM") { replay.signal(SIGTERM); }
  screen.read_until("\x1B[?1049l");
  CHECK(replay.wait().status == 0);
  CHECK(screen.echoes());
}

}  // namespace hnefatafl::test
