#include <set>

#include "engine/book/book.h"
#include "engine/book/opening_id.h"
#include "engine/rules/epd.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/util/ascii.h"
#include "tests/support/catch.h"

namespace hnefatafl::test {

using namespace engine;
using Row = std::pair<std::string, std::string>;

TEST_CASE("a move is read as people type it") {
  for (const char* text : {"e2d2", "E2D2", "e2-d2", "  e2d2\r\n", "e2 d2", "E2 - d2"}) {
    CHECK(parse_move(text).value().name() == "e2d2");
  }
  for (const char* text : {"", "e2", "e2d", "e2d0", "j2d2", "e2d10", "e2--d2", "e2d2d3", "2e2d"})
    CHECK_FALSE(parse_move(text));
}

TEST_CASE("an opening has one id for good, and no two of the books share one") {
  const auto id = opening_of(parse_fen("9/7K1/9/9/9/A8/9/1A2A2D1/4A4 a 0 1"));
  CHECK(name_of(id.value()) == "zksdfbqp");
  CHECK(opening_of(parse_fen("9/7K1/9/9/9/A8/9/1A2A2D1/4A4 a 3 7")) == id);
  CHECK(opening_of(parse_fen("9/7K1/9/9/9/A8/9/1A2A2D1/4A4 d 0 1")) != id);
  CHECK(parse_opening_id(" ZKSDFBQP\r\n") == id);
  for (const char* text : {"", "zksdfbq", "zksdfbqa", "zksdfbqpp"}) CHECK_FALSE(parse_opening_id(text));

  std::set<OpeningId> seen;
  for (const Variant variant : kVariants) {
    CHECK_FALSE(opening_of(start_position(variant)));
    for (const Position& opening : built_in_book(variant)) REQUIRE(seen.insert(opening_of(opening).value()).second);
  }
}

TEST_CASE("an illegal move says what is wrong") {
  const Position position = parse_fen("9/7K1/9/9/9/A8/9/1A2A2D1/4A4 a 0 1");
  for (const auto& [move, message] : std::vector<Row>{
           {"e1e3", "e2 blocks the way from e1 to e3."},
           {"e2h2", "h2 is occupied."},
           {"c3c4", "There is no piece on c3."},
           {"h8h7", "The piece on h8 is your opponent's."},
           {"b2b2", "The piece on b2 has to leave its square."},
           {"b2c3", "b2 and c3 share no rank or file."},
           {"e2e5", "Only the king may stop on the throne e5."},
           {"e2e7", "Only the king may cross the throne e5."},
           {"a4a1", "Only the king may stop on the corner a1."},
       }) {
    CHECK(check_move(position, parse_move(move).value()).value().describe() == message);
  }
}

TEST_CASE("a FEN is read as people type it") {
  const std::string board = "3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/4A4/3AAA3";
  for (const std::string& fen :
       {board + " a", board + "  A\t0   1\r\n", "\xEF\xBB\xBF " + to_lower(board) + " a 0 1"}) {
    CHECK(to_fen(parse_fen(fen)) == kStartFen);
  }
}

TEST_CASE("a bad FEN says what is wrong") {
  for (const auto& [fen, cause] : std::vector<Row>{
           {" ", "it is empty"},
           {"9/9/9/9/4K4/9/9/9 a 0 1", "and has 8"},
           {"3AAA3/4A4/4D4/A3D3A/AADDKDDAA/A3D3A/4D4/3AA3/3AAA3 d 1 1", "rank 2 has 8 squares"},
           {"9A/9/9/9/4K4/9/9/9/9 a 0 1", "rank 9 has 10 squares"},
           {"9/9/9/9/4Q4/9/9/9/9 a 0 1", "rank 5 holds 'Q'"},
           {"9/9/9/9/4\x1B"
            "4/9/9/9/9 a 0 1",
            "holds '\\x1B'"},
           {"9/9/9/9/3KK4/9/9/9/9 a 0 1", "2 kings"},
           {"9/AAAAAAAAA/AAAAAAAA1/9/4K4/9/9/9/9 a 0 1", "17 attackers"},
           {"9/DDDDDDDDD/9/9/4K4/9/9/9/9 a 0 1", "9 defenders"},
           {"A8/9/9/9/4K4/9/9/9/9 a 0 1", "only the king may stand on a9"},
           {"9/9/9/9/3KD4/9/9/9/9 a 0 1", "only the king may stand on e5"},
           {"9/9/9/9/4K4/9/9/9/9", "side to move, a or d, is missing"},
           {"9/9/9/9/4K4/9/9/9/9 w 0 1", "'w', not a or d"},
           {"9/9/9/9/4K4/9/9/9/9 a 51 1", "'51', not a number from 0 to 50"},
           {"9/9/9/9/4K4/9/9/9/9 a 0 99999999999999999999", "move number"},
           {"9/9/9/9/4K4/9/9/9/9 a 0 1 moves", "'moves' follows"},
       }) {
    CHECK_THROWS_WITH(parse_fen(fen), contains(cause));
  }
}

TEST_CASE("a line of EPD gives its position and counters, whatever else it says") {
  const std::string board = "4K4/9/9/9/9/9/1A7/9/9 d";
  for (const char* rest : {" 3 12", " 3 12# mine; hmvc 9;", " - - 3 12", " 3 12; id 7;", " HMVC 3; fmvn 12;",
                           R"( - - bm e9i9#; c0 "#1; hmvc 9"; fmvn 12;hmvc 3 ; # mine)"}) {
    INFO(rest);
    CHECK(to_fen(engine::parse_epd(board + rest)) == board + " 3 12");
  }
  CHECK(to_fen(engine::parse_epd(board + " id 5;")) == board + " 0 1");
  CHECK_THROWS_WITH(engine::parse_epd(board + " x 12"), contains("'x 12' is neither a counter nor an operation"));
  CHECK_THROWS_WITH(engine::parse_epd(board + " hmvc 51;"), contains("not a number from 0 to 50"));
}

}  // namespace hnefatafl::test
