#include "engine/search/turning_point.h"
#include "events/projections/game_filter.h"
#include "events/report/findings.h"
#include "http/views/analysis_view.h"
#include "http/views/common_fields.h"
#include "http/views/report_view.h"

namespace hnefatafl::http {
namespace {

std::vector<Field> game_ply_fields() {
  return {game_id_field(), integer("ply", "How many moves to play, to see it.", 37)};
}

Field examples_field() {
  return list("examples", "Up to five games that show it.", object("", "", game_ply_fields()).named("GamePly"));
}

Field timed_plies_field(std::string_view name, std::string about) {
  return list(name, std::move(about),
              object("", "", joined(game_ply_fields(), {integer("ms", "That time.", 120)})).named("TimedGamePly"));
}

Field game_group_shape(std::string_view name, std::string about) {
  const auto share = [](std::string_view key, std::string meaning) {
    return number(key, std::move(meaning), 0).with_example("0.5");
  };
  return object(name, std::move(about),
                {text("name", "What the games share. Null for all games, the usual start, or no version.", "attackers")
                     .or_null(),
                 integer("games", "How many there are.", 32), integer("wins", "The player's.", 8),
                 integer("draws", "The player's.", 16), integer("losses", "The player's.", 8),
                 share("share", "The player's share of the points, or an ending's of the games."),
                 share("low", "The bottom of its 95% interval."), share("high", "The top of it."), examples_field()})
      .named("GameGroup");
}

std::vector<Field> judged_move_fields() {
  return joined(game_ply_fields(),
                {choice("side", "The player's.", engine::kSideNames, "attackers"),
                 choice("result", "The game's, for the player.", events::kGameResultNames, "loss"),
                 text("fen", "The position before the move.", engine::kStartFen),
                 text("move", "The move that was played.", "e2d2"), text("bestMove", "The house's choice.", "d1d3"),
                 score_shape("score", "The house's score after the move, for the player."),
                 score_shape("bestScore", "Its score after its own choice.")});
}

Field report_analysis_shape() {
  const Field turning_point =
      object("", "",
             joined({choice("kind", "What went wrong.", engine::kTurningKindNames, "left_escape").open_ended(),
                     integer("lossPercent", "How much of the game's point the move gives away.", 45)},
                    judged_move_fields()))
          .named("TurningPoint");
  const Field misjudgement =
      object("", "",
             joined(judged_move_fields(),
                    {score_shape("ownScore", "The score that came with the move."),
                     integer("gapPercent", "Between that and score, as a part of the game's point.", 60)}))
          .named("Misjudgement");
  return object("analysis",
                "With analyse: the house's search of the newest games that were lost or drawn on the board.",
                {integer("nodes", "The limit of each search.", 20'000), integer("losses", "How many were searched.", 3),
                 integer("draws", "How many were searched.", 1),
                 null_in_example(
                     integer("next", "Give this as before, to go on with older games. Null if there are none.", 1)),
                 list("turningPoints", "One for each game, but for a draw in which the player never stood better.",
                      turning_point),
                 list("misjudged",
                      "The move of each game at which the player's own score was most wrong, if it was by much.",
                      misjudgement)})
      .optional()
      .named("ReportAnalysis");
}

Field finding_shape() {
  static constexpr auto kFindingKinds = [] {
    std::array<std::string_view, events::kHabitNames.size() + events::kOtherFindingNames.size()> kinds;
    std::ranges::copy(events::kOtherFindingNames, std::ranges::copy(events::kHabitNames, kinds.begin()).out);
    return kinds;
  }();
  return object("", "",
                {choice("kind", "What it is about.", kFindingKinds, "overran").open_ended(),
                 text("text", "Sentences for people.", "It lost 1 of 32 games on time, at ply 37."), examples_field()})
      .named("Finding");
}

Field habit_shape() {
  return object("", "",
                {choice("kind", "Which it is.", events::kHabitNames, "missed_win").open_ended(),
                 text("text", "What the player did.", "passed up a win in one move"),
                 text("among", "What its chances are.", "chances"), integer("times", "How often it did so.", 2),
                 integer("chances", "Out of how many.", 10),
                 integer("opponentTimes", "How often its opponents did, in the same games.", 0),
                 integer("opponentChances", "Out of how many.", 8), examples_field()})
      .named("Habit");
}

Field thinking_shape() {
  return object("", "",
                {integer("fromPly", "Where this part of a game begins.", 1),
                 integer("moves", "The player's, in it.", 320), number("meanMs", "The time that one took.", 40),
                 integer("timeouts", "Games that it lost on time there.", 0),
                 timed_plies_field("longest", "Its slowest moves, with the time that each took.")})
      .named("Thinking");
}

Field refusals_shape() {
  return object(
             "", "",
             {choice("cause", "Why they were refused.", events::kRefusalCauseNames, "blocked").open_ended(),
              integer("moves", "How many the games have kept.", 3), integer("games", "In how many games.", 1),
              text("text", "The reason for the first example.", "e2 blocks the way from e1 to e3."), examples_field()})
      .named("RefusalsByCause");
}

}  // namespace

Field report_view_shape() {
  const auto groups = [](std::string_view name, std::string about) {
    return list(name, std::move(about), game_group_shape("", ""));
  };
  return response(
      {name_field(), variant_field("That of all these games."),
       list("findings", "The weaknesses that are more than chance, the costliest first. Up to four.", finding_shape()),
       list("summary", "Sentences on the player's record.",
            text("", "A sentence.", "No one weakness stands out from chance in 32 games.")),
       integer("gamesRepeated", "Those with the players, start and moves of another. They are no evidence.", 0),
       integer("gamesLeftOut", "Those that are active, voided or cancelled.", 0),
       boolean("hasOlder", "Whether limit has left games out.", false), game_group_shape("total", "All the games."),
       groups("bySide", "The attackers first."), groups("byOpponent", "By high, so the surest weakness comes first."),
       groups("byVersion", "The latest first."), groups("byOpening", "By high."),
       groups("byEnding", "The commonest first."),
       list("habits", "Mistakes that the rules alone show. Repeated games are left out.", habit_shape()),
       list("thinking", "The player's time, by the part of the game.", thinking_shape()),
       timed_plies_field("closestToFlag", "The moves that were only just in time, with the time that was left."),
       list("refusals", "Its refused moves.", refusals_shape()), report_analysis_shape()});
}

}  // namespace hnefatafl::http
