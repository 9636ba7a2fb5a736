#include "http/views/analysis_view.h"

#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

void write_score(JsonWriter& json, std::string_view key, engine::Score score, engine::Side side) {
  const auto mate = engine::moves_to_win(score);
  json.object(key, [&] { json.field(mate ? "mate" : "cp", for_attackers(mate.value_or(score), side)); });
}

Field score_shape(std::string_view name, const std::string& about) {
  return object(name, about + ", from the attackers' side. It has one of the two members.",
                {integer("cp", "A guess: 400 stands for about 85% of the game's point.", -250).optional(),
                 integer("mate", "The moves until a forced win; negative if it is the defenders'.", -3).optional()})
      .with_example(R"({"cp":-250})");
}

}  // namespace

void write_judgement(JsonWriter& json, const engine::Judgement& judgement) {
  json.object([&] {
    json.field("move", judgement.move.name());
    write_score(json, "score", judgement.score, judgement.side);
    write_score(json, "bestScore", judgement.best_score, judgement.side);
    json.list("bestLine", judgement.best_line, [&json](engine::Move move) { json.value(move.name()); });
    json.field("lossPercent", judgement.loss());
    json.field("blunder", judgement.is_blunder());
  });
}

Field judgement_shape() {
  return object("", "",
                {text("move", "The move that was played.", "e2d2"), score_shape("score", "The score after it"),
                 score_shape("bestScore", "The score after the best move"),
                 moves_field("bestLine", "The best move, and how play should go on."),
                 integer("lossPercent", "How much of the game's point the move gives away.", 0),
                 boolean("blunder", "Whether it gives much away, misses a short win or allows a forced loss.", false)});
}

}  // namespace hnefatafl::http
