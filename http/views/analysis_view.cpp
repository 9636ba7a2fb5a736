#include "http/views/analysis_view.h"

#include "http/views/common_fields.h"

namespace hnefatafl::http {

void write_score(JsonWriter& json, std::string_view key, engine::Score score) {
  const auto mate = engine::moves_to_win(score);
  json.object(key, [&] { json.field(mate ? "mate" : "cp", mate.value_or(score)); });
}

Field score_shape(std::string_view name, std::string about) {
  const Field guess = integer("cp", "400 stands for about 85% of the game's point.", -250);
  const Field mate = integer("mate", "The moves until then; negative if it is the other side's.", -3);
  return one_of(
             name, std::move(about),
             {object("", "A guess.", {guess}).named("CpScore"), object("", "A forced win.", {mate}).named("MateScore")})
      .named("Score");
}

void write_judgement(JsonWriter& json, const engine::Judgement& judgement) {
  json.object([&] {
    json.field("move", judgement.move.name());
    write_score(json, "score", for_attackers(judgement.score, judgement.side));
    write_score(json, "bestScore", for_attackers(judgement.best_score, judgement.side));
    json.list("bestLine", judgement.best_line, [&json](engine::Move move) { json.value(move.name()); });
    json.field("lossPercent", judgement.loss());
    json.field("blunder", judgement.is_blunder());
  });
}

Field judgement_shape() {
  return object("", "",
                {text("move", "The move that was played.", "e2d2"),
                 score_shape("score", "The score after it, from the attackers' side."),
                 score_shape("bestScore", "The score after the best move, likewise."),
                 moves_field("bestLine", "The best move, and how play should go on."),
                 integer("lossPercent", "How much of the game's point the move gives away.", 0),
                 boolean("blunder", "Whether it gives much away, misses a short win or allows a forced loss.", false)})
      .named("Judgement");
}

}  // namespace hnefatafl::http
