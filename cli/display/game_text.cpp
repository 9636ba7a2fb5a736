#include "cli/display/game_text.h"

#include <fmt/format.h>

#include <cassert>

#include "cli/display/board_text.h"
#include "cli/replay/judgement_view.h"
#include "engine/rules/fen.h"
#include "events/formats/timestamp.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

using namespace events;
using engine::Side;

std::string seconds(Millis span) { return fmt::format("{:.3f} s", std::chrono::duration<double>(span).count()); }

std::string in_quotes(const PrivateText& text) {
  return text ? fmt::format("\"{}\"", printable(*text)) : "(hidden until the game is over)";
}

std::string describe_clocks(const GameTerms& terms) {
  if (!terms.side_clocks) return terms.clock.describe();
  const auto& [attackers, defenders] = *terms.side_clocks;
  if (attackers == defenders) return attackers.describe();
  return fmt::format("{} for the attackers and {} for the defenders", attackers.describe(), defenders.describe());
}

std::string describe_end(const GameEnded& ended, Side to_move) {
  std::string text = "ended: " + ended.outcome.describe();
  if (ended.elapsed > Millis{0})
    text += fmt::format(", {} into the {}' turn", seconds(ended.elapsed), name_of(to_move));
  if (ended.turn_fetched) text += *ended.turn_fetched ? ", which they had fetched" : ", which they NEVER FETCHED";
  if (ended.worker) text += fmt::format(", on worker {}", *ended.worker);
  return text;
}

std::string describe_interruption(const GameInterrupted& interrupted) {
  const std::string length = seconds(interrupted.length);
  switch (interrupted.cause) {
    case GameInterrupted::Cause::stall: return fmt::format("the server stalled for {}, which is on no clock", length);
    case GameInterrupted::Cause::restart:
      return fmt::format("the server restarted {} after its last event, and the turn began again", length);
    case GameInterrupted::Cause::journal_fault: break;
  }
  return fmt::format("the journal could not be written for {}, and the turn began again", length);
}

std::string describe_voiding(const GameVoided& voided) {
  return fmt::format("VOIDED by the {}{}{}", name_of(voided.act.by), voided.replay ? ", to be played again" : "",
                     voided.act.reason ? ": " + in_quotes(voided.act.reason) : "");
}

std::string describe_move(const MovePlayed& played) {
  return played.move.name() + (played.captures.empty() ? "" : " takes " + played.captures.describe(played.move));
}

std::string describe_origin(const events::GameOrigin& origin) {
  if (const auto challenge = challenge_of(origin)) return fmt::format(" by challenge {}", number_of(*challenge));
  const auto tournament = tournament_of(origin);
  const auto voided = replay_of(origin);
  return (tournament ? fmt::format(" in tournament {}", number_of(*tournament)) : "") +
         (voided ? fmt::format(" as the replay of game {}", number_of(*voided)) : "");
}

std::string describe_opening(const engine::Position& start) {
  const Opening opening = opening_of(start);
  return opening ? " from opening " + name_of(*opening) : "";
}

}  // namespace

GameText::GameText(const History& history, std::span<const Recorded> events, const Accounts& accounts,
                   std::span<const engine::Judgement> judgements)
    : history_(history), judgements_(judgements), has_clock_(history.game.setup.terms.clock.time > Millis{0}) {
  assert(judgements.empty() || judgements.size() == history.plies.size());
  for (const Side side : engine::kSides)
    names_[side] = printable(accounts.at(history.game.setup.seats[side].player).name);
  add_line("seq", "time (UTC)", "ply", "score", "event");
  for (const Recorded& recorded : events) describe(recorded);
}

void GameText::describe(const Recorded& recorded) {
  const Game& game = history_.game;
  const auto add = [&](const std::string& text, bool reaches_ply = false, const std::string& score = "") {
    const std::string ply = reaches_ply ? std::to_string(line_of_ply_.size()) : "";
    if (reaches_ply) line_of_ply_.push_back(lines_.size());
    add_line(std::to_string(recorded.seq), iso_8601(recorded.time).substr(11, 12), ply, score, text);
  };
  on_event(
      recorded.event,
      [&](const GameStarted& started) {
        add(fmt::format("started{}{}{}", describe_origin(started.origin), describe_opening(started.terms.start),
                        has_clock_ ? ", with " + describe_clocks(started.terms) : ""),
            true);
      },
      [&](const MovePlayed& played) {
        const std::size_t ply = line_of_ply_.size() - 1;
        const engine::Judgement* judged = judgements_.empty() ? nullptr : &judgements_[ply];
        add(fmt::format("{} {}{}", name_of(game.side_at(ply)), describe_move(played),
                        has_clock_ ? " in " + seconds(played.elapsed) : ""),
            true, judged != nullptr ? score_text(judged->score, judged->side) : "");
        if (judged != nullptr && judged->is_blunder()) add_line("", "", "", "", "  " + blunder_text(*judged));
      },
      [&](const MoveNoted& noted) {
        const auto nodes = noted.assessment.nodes;
        add("  note " + in_quotes(noted.note) + (nodes ? fmt::format(", {} nodes", *nodes) : ""));
      },
      [&](const MoveRefused& refused) {
        add(fmt::format("{} REFUSED {}, {}: {}", name_of(refused.side), in_quotes(refused.move), name_of(refused.code),
                        history_.explain(refused).value_or("the reason is hidden too.")));
      },
      [&](const GameInterrupted& interrupted) { add("INTERRUPTED: " + describe_interruption(interrupted)); },
      [&](const EngineFailed& failed) {
        add(fmt::format("{} FAILED: the engine {}", name_of(failed.side), printable(failed.cause)));
        for (const std::string& line : failed.output) add_line("", "", "", "", "  | " + printable(line));
      },
      [&](const GameEnded& ended) {
        add(describe_end(ended, game.position().side_to_move));
        if (ended.never_moved)
          add_line("", "", "", "", fmt::format("not rated: the {} never moved", name_of(*ended.never_moved)));
      },
      [&](const GameVoided& voided) { add(describe_voiding(voided)); });
  if (const auto* changes = rating_changes_in(recorded.event)) {
    const auto& [attackers, defenders] = *changes;
    add(fmt::format("{}: {} {} ({:+}), {} {} ({:+})",
                    std::holds_alternative<GameRated>(recorded.event) ? "rated" : "rating returned", names_.attackers,
                    attackers.elo, attackers.change, names_.defenders, defenders.elo, defenders.change));
  }
}

void GameText::add_line(const std::string& seq, const std::string& time, const std::string& ply,
                        const std::string& score, const std::string& text) {
  lines_.push_back(fmt::format("{:>9}  {}{:>4}  {}{}", seq, has_clock_ ? fmt::format("{:14}", time) : "", ply,
                               judgements_.empty() ? "" : fmt::format("{:>6}  ", score), text));
}

std::string GameText::count_of_blunders() const {
  engine::BySide<int> blunders;
  for (const engine::Judgement& judgement : judgements_) blunders[judgement.side] += judgement.is_blunder() ? 1 : 0;
  return fmt::format("blunders: {} by the attackers, {} by the defenders", blunders.attackers, blunders.defenders);
}

std::vector<std::string> GameText::heading(std::size_t ply, bool in_colour) const {
  assert(ply <= plies());
  const Game& game = history_.game;
  const auto player = [&](Side side) {
    const std::string elo = game.setup.terms.rated ? fmt::format(", {}", game.setup.seats[side].elo) : "";
    return fmt::format("{} ({}{})", names_[side], name_of(side), elo);
  };
  const std::string date = history_.started == Instant{} ? "" : ", " + iso_8601(history_.started).substr(0, 10);
  const engine::Rules& rules = rules_of(game.setup.variant());
  const std::string variant = game.setup.variant() == engine::kDefaultVariant ? "" : fmt::format(", {}", rules.title);
  std::vector<std::string> lines{
      fmt::format("Game {}{}{}: {} against {}", number_of(game.id()), variant, date, player(Side::attackers),
                  player(Side::defenders)),
      fmt::format("{} after {} {}{}", game.outcome ? game.outcome->describe() : "active", plies(),
                  plies() == 1 ? "ply" : "plies", game.is_voided ? ", and voided" : ""),
      ""};

  if (!judgements_.empty()) lines.insert(lines.end() - 1, count_of_blunders());

  const engine::Position position = history_.position_at(ply);
  const MovePlayed* last = ply == 0 ? nullptr : &history_.plies.at(ply - 1).played;
  std::vector<std::string> board = draw_board(position, last, in_colour);
  board.at(0) += fmt::format("   ply {} of {}", ply, plies());
  if (last != nullptr) board.at(1) += fmt::format("   {} {}", name_of(game.side_at(ply - 1)), describe_move(*last));
  if (!game.is_over() || ply < plies()) board.at(2) += fmt::format("   {} to move", name_of(position.side_to_move));
  board.at(7) += "   [ ] moved to   ( ) moved from";
  board.at(8) +=
      rules.camps.empty() ? "    x  captured    +  throne, corner" : "    x  captured    +  throne    #  camp";
  lines.insert(lines.end(), board.begin(), board.end());
  lines.insert(lines.end(), {"", "fen " + to_fen(position), ""});
  return lines;
}

std::vector<std::string> GameText::event_lines(std::size_t ply) const {
  std::vector<std::string> lines;
  lines.reserve(lines_.size());
  for (const std::string& line : lines_) lines.push_back((lines.size() == marked_line(ply) ? ">" : " ") + line);
  return lines;
}

std::string GameText::page(std::size_t ply) const {
  return fmt::format("{}\n{}\n", fmt::join(heading(ply, false), "\n"), fmt::join(event_lines(ply), "\n"));
}

}  // namespace hnefatafl::cli
