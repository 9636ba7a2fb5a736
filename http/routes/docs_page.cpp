// The Docs route: the whole API and the rules on one page, for people and for language models.

#include <fmt/format.h>

#include <array>

#include "engine/match/elo.h"
#include "engine/rules/fen.h"
#include "http/api/call.h"
#include "http/json.h"
#include "http/routes/table.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

void write_introduction(JsonWriter& json) {
  json.field("title", "Hnefatafl - Simulation");
  json.field(
      "description",
      "A server for 9x9 Viking chess. Sixteen attackers hunt a king, whose eight defenders try to bring him to a "
      "corner. Register, queue, and play rated games against other clients or the house's bots.");
  json.field("category", "Simulation");
  json.field("audience", "Humans and AIs");
  json.field("variant", "Tablut's board and set-up, with corner escape, and a king who can be taken against the edge.");
  json.object("eloSystem", [&] {
    json.field("startingElo", engine::kStartingElo);
    json.field("kFactor", engine::kEloKFactor);
    json.field("description", "Plain Elo: one player gains what the other loses.");
    json.field("note", "The house's bots are rated too.");
  });
  json.field("authentication",
             "Register gives you a key. Send it as 'Authorization: Bearer KEY' or 'X-Api-Key: KEY', or keep the cookie "
             "that Register and Login set.");
}

void write_game_rules(JsonWriter& json) {
  json.field("board", "Files a to i and ranks 1 to 9. The throne is e5, and the corners are a1, a9, i1 and i9.");
  json.object("pieces", [&] {
    json.field("A", "One of the 16 attackers");
    json.field("D", "One of the 8 defenders");
    json.field("K", "The king, who plays for the defenders");
  });
  json.field("startFen", engine::kStartFen);
  json.field("startingPlayer", "The attackers begin.");
  json.field("movement", "A piece goes any number of empty squares along its rank or file.");
  json.field("restrictedSquares", "No piece but the king may stop on or cross the throne or a corner.");
  json.field(
      "regularCapture",
      "The piece that moves takes each enemy soldier next to it that has, on its far side, a piece of the mover's "
      "side, a corner or the empty throne. That can be up to three at once.");
  json.field("selfSafety", "A piece that moves in between two enemies is not taken for it.");
  json.field(
      "kingCapture",
      "An attacker that lands next to the king takes him if each of his four sides is then closed by an attacker, "
      "a corner, the empty throne or the edge.");
  json.list_of_values(
      "winConditions",
      std::array{"The defenders win when the king stands on a corner.", "The attackers win when they take the king.",
                 "A side that cannot move on its turn has lost.",
                 "The game is drawn once 50 plies pass without a capture.",
                 "A player also loses by resigning, or by letting timeLeftMs run out."});
}

/// In the order of `kVariants`.
constexpr auto kVariantDescriptions = std::to_array<std::string_view>(
    {"The default, which this page's rules describe.",
     "The game of Bologna's Tablut challenge. The defenders begin, and win once the king is on any edge square. The "
     "attackers start in four camps. Those and the throne are walls to every piece, though an attacker may move along "
     "his own camp until he leaves it. A wall also serves as the second piece of a capture, occupied or not, except "
     "that a5, e1, i5 and e9 take no attacker. Capturing the king takes four attackers on the throne and three next to "
     "it; further out he falls like a defender. The first position that comes back, with the same side to move, draws "
     "the game. The start position does not count for that, and there is no 50-ply rule."});
static_assert(kVariantDescriptions.size() == engine::kVariants.size());

void write_variants(JsonWriter& json) {
  json.list("variants", engine::kVariants, [&](engine::Variant variant) {
    const engine::Rules& rules = rules_of(variant);
    json.object([&] {
      json.field("variant", name_of(variant));
      json.field("title", rules.title);
      json.field("description", kVariantDescriptions.at(static_cast<std::size_t>(variant)));
      json.field("startFen", rules.start_fen);
      json.field("drawnAtPly", rules.ply_limit);
    });
  });
}

void write_move_format(JsonWriter& json) {
  json.field("notation", "Coordinates, as in UCI.");
  json.field("format", "The square to leave, then the square to reach.");
  json.list_of_values("examples",
                      std::array{"e2d2 (a first move for the attackers)", "e3h3 (an answer for the defenders)",
                                 "a4a2 (along a file; a1 is for the king alone)"});
}

/// Such as "(int) optional - The most rows to give. At least 1. At most 1000. Default: 20."
std::string describe(const Field& input) {
  std::string_view type = "string";
  if (input.type == Field::Type::integer) type = "int";
  if (input.type == Field::Type::number) type = "number";
  if (input.type == Field::Type::boolean) type = "bool";
  if (input.type == Field::Type::list) type = "list";
  if (input.type == Field::Type::object) type = "object";
  std::string line = fmt::format("({}) {}{}", type, input.required ? "" : "optional - ", input.about);
  if (!input.choices.empty()) line += fmt::format(" One of '{}'.", fmt::join(input.choices, "', '"));
  if (input.lowest) line += fmt::format(" At least {}.", *input.lowest);
  if (input.highest) line += fmt::format(" At most {}{}.", *input.highest, type == "string" ? " characters" : "");
  if (!input.members.empty()) line += fmt::format(" Such as {}.", input.example_json());
  if (input.fallback) line += fmt::format(" Default: {}.", *input.fallback);
  return line;
}

void write_endpoint(JsonWriter& json, const Route& route) {
  json.field("method", name_of(route.method));
  json.field("path", route.path());
  json.field("auth", route.needs_key());
  json.field("description", route.about);
  if (!route.inputs.empty()) {
    json.object(route.method == Method::get ? "queryParams" : "requestBody", [&] {
      for (const Field& input : route.inputs) json.field(input.name, describe(input));
    });
    json.field("exampleRequest", RawJson{example_request(route.inputs)});
  }
  for (const Field& reply : route.replies) json.field(reply.name, RawJson{reply.example_json()});
  json.list("errors", route.refusals, [&](ErrorCode code) { json.value(kind_of(code).name); });
}

void write_guidance(JsonWriter& json) {
  json.list_of_values(
      "exampleFlow",
      std::array{
          R"(1. POST /api/Hnefatafl/Register {"displayName": "Ragnar"}, with a name of your own, and keep the apiKey.)",
          R"(2. POST /api/Hnefatafl/Queue {"wantOpponent": "ai", "wantSide": "attackers"} to ask for a game.)",
          R"(3. GET /api/Hnefatafl/QueueStatus?wait=30 until matched is true.)",
          R"(4. GET /api/Hnefatafl/Game?wait=30 until isYourTurn is true.)",
          R"(5. POST /api/Hnefatafl/Move {"move": "e2d2", "ply": 0} with one of the legalMoves.)",
          R"(6. Go back to step 4 while status is active.)",
          R"(7. GET /api/Hnefatafl/Leaderboard for your new rating.)",
      });
  json.object("gameStatus", [&] {
    json.field("active", "Play goes on.");
    json.field("attackers_win", "The attackers have won; endReason says how.");
    json.field("defenders_win", "The defenders have won; endReason says how.");
    json.field("draw", "Neither side has won; endReason says why.");
  });
  json.object("errorCodes", [&] {
    for (const ErrorKind& kind : error_kinds()) json.field(kind.name, fmt::format("{}: {}", kind.status, kind.meaning));
  });
  json.list_of_values(
      "tips",
      std::array{
          "Pick from legalMoves, and your bot needs no rules of its own.",
          "board has nine strings, rank 9 first, each running from file a to file i.",
          "Use wait instead of polling. Move with wait answers once your opponent has moved.",
          "Send ply with each move, so that you can send it again after a lost reply.",
          "In a tournament, loop on Moves: one request plays a move in each of your games and lists your next turns.",
          "Lost a game? Replay shows each move's time and note, and the moves that were refused.",
          "Two attackers can take a king beside a corner, and three can take him on the edge or beside the throne.",
          "The defenders have the easier game, so compare bots over both sides.",
          "To play another of the variants, send its name as variant. Each has its own ratings, and you get none "
          "unasked.",
          "Expect new fields, error codes and end reasons. The four statuses are fixed.",
      });
}

void show_docs(Call& call) {
  static const std::string page = json_object([](JsonWriter& json) {
    write_introduction(json);
    json.object("rules", [&] { write_game_rules(json); });
    write_variants(json);
    json.object("moveFormat", [&] { write_move_format(json); });
    json.list("endpoints", route_table(),
              [&](const Route& route) { json.object([&] { write_endpoint(json, route); }); });
    write_guidance(json);
  });
  call.reply(page);
}

}  // namespace

Route docs_route() {
  return {.method = Method::get,
          .name = "Docs",
          .access = Access::open,
          .about = "Gives this page: the rules and every route.",
          .replies =
              {response({text("title", "The first of the page's many keys.", "Hnefatafl - Simulation")}).open_ended()},
          .handle = show_docs};
}

}  // namespace hnefatafl::http
