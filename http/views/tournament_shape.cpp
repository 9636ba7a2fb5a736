// What Docs and openapi.json say of the Tournaments and Tournament replies.

#include "http/views/common_fields.h"
#include "http/views/tournament_view.h"

namespace hnefatafl::http {
namespace {

std::vector<Field> summary_fields() {
  return {integer("tournamentId", "The tournament.", 1),
          text("name", "Its name.", "Yule Open"),
          choice("format", "Who meets whom.", events::kTournamentFormatNames, "round_robin").open_ended(),
          choice("status", "How it stands.", events::kTournamentStatusNames, "finished"),
          text("creator", "Who steers it. Null for the organiser, and for the tournament command.", "Ragnar").or_null(),
          integer("entrants", "How many have joined.", 2),
          integer("gamesPlayed", "Finished games that count, forfeits included.", 2),
          integer("gamesTotal",
                  "The games of its entrants as things stand. An SPRT may stop sooner. A ladder's so far.", 2),
          boolean("paused", "Whether it is running with its clocks stopped.", false),
          boolean("voided", "Whether all its games count nowhere.", false),
          null_in_example(text("startsAt", "When it starts by itself, in UTC.", "2026-12-25T09:30:00.000Z")),
          boolean("hasSprt", "Whether it is a match that an SPRT may stop.", false),
          variant_field()};
}

std::vector<Field> rule_fields() {
  return {null_in_example(integer("rounds", "How many rounds a Swiss has.", 5)),
          integer("gamesPerPair", "The games of two entrants when they meet.", 2),
          integer("concurrency", "The most games at once for each entrant.", 1),
          time_control_field(),
          move_time_field(),
          null_in_example(integer("randomPlies", "The random moves of each opening.", 4)),
          integer("seed", "What chose the openings.", 7),
          boolean("rated", "Whether its games count for the leaderboard.", false),
          list("invited", "Who may join. Empty if anyone may.", text("", "A name.", "Astrid")).with_example("[]"),
          integer("withdrawAfter", "After so many absences in a row an entrant is withdrawn; 0 is never.", 3)};
}

std::vector<Field> tally_fields(int wins) {
  return {integer("wins", "Games won.", wins), integer("losses", "Games lost.", 0),
          integer("draws", "Games drawn.", 0)};
}

std::vector<Field> rating_fields(const std::string& against) {
  return {number("eloDiff", "Elo over " + against + ". Null until a pair of games is over.", 191).or_null(),
          number("eloError", "Half its 95% interval. Null while the results set no bound.", 321).or_null(),
          number("los", "The likelihood, from 0 to 1, that the true eloDiff is above 0.", 0)
              .or_null()
              .with_example("0.9214")};
}

Field tally_shape(std::string_view name) { return object(name, "", tally_fields(1)).named("Tally"); }

Field comparison_shape(std::string_view name, std::string about) {
  return null_in_example(object(name, std::move(about), rating_fields("the other")).named("EloEstimate"));
}

std::vector<Field> grading_fields() {
  return {
      integer("place", "The rank after the tie-breaks.", 1),
      object(
          "tieBreaks", "",
          {null_in_example(number("headToHead", "Points against those with equal points, if all of them have met.", 1)),
           number("sonnebornBerger",
                  "The points scored against each opponent, times that one's points. Null on a ladder.", 0)
               .or_null(),
           null_in_example(number("buchholz", "In a Swiss, the points of the opponents.", 4))})
          .named("TieBreaks"),
      list("byeRounds", "The rounds of its byes.", integer("", "A round.", 1)).with_example("[]"),
      integer("timeouts", "Games lost on time.", 0),
      integer("forfeits", "Games lost by forfeit.", 0),
      integer("moves", "Moves played.", 31),
      integer("refusedMoves", "Moves refused while their game was active, up to 16 a game.", 0),
      integer("thinkingMs", "The time of the moves played. Null in a run of the tournament command.", 5200).or_null(),
      boolean("connected", "Until the end: whether a request of its is waiting, or came in the last 10 s.", false)};
}

Field standing_shape() {
  std::vector<Field> fields =
      joined({integer("rank", "By points alone, so equal points share it. On a ladder, by rating.", 1), name_field(),
              number("points", "1 for a win, 0.5 for a draw, and gamesPerPair for a bye.", 2)},
             tally_fields(2));
  fields = joined(
      fields, {tally_shape("asAttackers"), tally_shape("asDefenders"),
               integer("byes", "Rounds of a Swiss without an opponent.", 0),
               boolean("withdrawn", "Whether the entrant has left, went silent, or was removed or banned.", false)});
  fields = joined(
      fields, rating_fields("the other entrant, or with three or more over their mean, or on a ladder over House-1"));
  fields.push_back(comparison_shape("againstFirst", "In a gauntlet, for all but the first entrant: against that one."));
  fields = joined(
      fields,
      {null_in_example(text("version", "The label that it joined with.", "1.2")),
       null_in_example(number("rating", "On a ladder, where House-1 has 1000. eloError is its error.", 1450)),
       null_in_example(
           text("joinedAt", "On a ladder, when this version first joined, in UTC.", "2026-12-25T09:30:00.000Z")),
       comparison_shape("againstPrevious", "On a ladder, for a player's later versions: against the one before.")});
  return object("", "", joined(fields, grading_fields())).named("Standing");
}

Field meeting_shape() {
  std::vector<Field> fields =
      joined({text("player", "Whose results these are.", "Ragnar"), text("opponent", "Against whom.", "House-2"),
              null_in_example(integer("round", "The round of a Swiss.", 1)), number("points", "The player's.", 2)},
             tally_fields(2));
  fields.push_back(null_in_example(text("playerVersion", "The player's version.", "1.2")));
  fields.push_back(null_in_example(text("opponentVersion", "The opponent's.", "1.0")));
  fields.push_back(integer("doubleForfeits", "Further games, which both have lost by being absent.", 0));
  fields.push_back(list("pentanomial", "How many pairs of games gave the player 0, 0.5, 1, 1.5 and 2 points.",
                        integer("", "A count.", 0))
                       .with_example("[0,0,0,0,1]"));
  return object("", "", joined(fields, rating_fields("the opponent, from these games alone"))).named("Meeting");
}

Field engine_shape() {
  return object("", "",
                {name_field(),
                 text("idName", "Its UCI id name. Null until a machine has started it.", "Mybot 1.0").or_null(),
                 list("options", "Its UCI options.", text("", "NAME=VALUE", "Hash=64")),
                 text("timeControl", "Its clock, in seconds, after any moves of a period.", "40/60+0").or_null(),
                 null_in_example(integer("moveTimeMs", "Its time for each move.", 100)),
                 null_in_example(integer("depth", "Its limit of plies.", 6)),
                 null_in_example(integer("nodes", "Its limit of nodes.", 5000)),
                 integer("marginMs", "How far a move may overstep its time.", 0)})
      .named("Engine");
}

Field sprt_shape() {
  return null_in_example(
      object("sprt", "The test of one entrant against the other, if there is one.",
             {text("candidate", "Who is tested. Null until that is known.", "Astrid").or_null(),
              text("baseline", "Against whom. Null until that player has joined.", "Ragnar").or_null(),
              choice("model", "The kind of Elo that elo0 and elo1 are in.", engine::kEloModelNames, "logistic"),
              number("elo0", "The difference under H0.", 0), number("elo1", "The difference under H1.", 10),
              number("alpha", "The chance of accepting H1 wrongly.", 0).with_example("0.05"),
              number("beta", "The chance of accepting H0 wrongly.", 0).with_example("0.05"),
              integer("pairs", "How many pairs of games it has taken.", 120),
              number("llr", "The log-likelihood ratio.", 1), number("lowerBound", "H0 is accepted at this llr.", -3),
              number("upperBound", "H1 is accepted at this llr.", 3),
              choice("result", "Null until one is accepted.", engine::kHypothesisNames, "H1").or_null()})
          .named("Sprt"));
}

}  // namespace

Field tournaments_view_shape() {
  return response({list("tournaments", "The newest first.", object("", "", summary_fields()).named("TournamentRow"))});
}

Field tournament_view_shape() {
  return response(joined(
      joined(summary_fields(), rule_fields()),
      {null_in_example(integer("round", "The latest round of a Swiss.", 1)),
       integer("gamesActive", "Games under way.", 0),
       integer("gamesRepeated", "Games with the players, start and moves of an earlier one. A ladder counts none.", 0),
       object("results", "Finished games by status.",
              {integer("attackers_win", "", 1), integer("defenders_win", "", 1), integer("draw", "", 0)})
           .named("ResultCounts"),
       map_of("endings", "Finished games by endReason, for each that has occurred.", integer("", "A count.", 1))
           .with_example(R"({"king_escaped":1,"king_captured":1})"),
       null_in_example(text("firstEntrant", "In a gauntlet, who meets each of the rest.", "Ragnar")),
       integer("gamesVoided", "Games that have been voided.", 0),
       null_in_example(text("voidReason", "Why the tournament was voided.", "A trial run")),
       list("removed", "Those who have been removed, and cannot join.", text("", "A name.", "Astrid"))
           .with_example("[]"),
       list("tieBreakOrder", "The tie-breaks that give place, the weightiest first.",
            choice("", "A key of tieBreaks.", events::kTieBreakNames, "headToHead").open_ended()),
       list("standings", "Every entrant, by rank. A ladder has a row for each version.", standing_shape()),
       integer("crosstableRows", "How many rows the whole crosstable has.", 1),
       list("crosstable", "A page of it: a row for each meeting of two entrants.", meeting_shape()), sprt_shape(),
       list("engines", "In a run of the tournament command, how each entrant is played.", engine_shape())
           .with_example("[]"),
       list("warnings", "About workers that cast doubt on the standings.",
            text("", "For people.", "Worker 2 on loft: its engines keep failing, in 5 of its 8 games."))
           .with_example("[]")}));
}

}  // namespace hnefatafl::http
