// The Analysis route. A request has one move in the search pool at a time, in a lane that takes turns with the house's.

#include <fmt/core.h>

#include <algorithm>

#include "http/api/call.h"
#include "http/routes/move_inputs.h"
#include "http/routes/table.h"
#include "http/views/analysis_view.h"
#include "http/views/common_fields.h"

namespace hnefatafl::http {
namespace {

constexpr std::uint64_t kNodes = 20'000;
constexpr int kMostMoves = 16;

struct Analysis {
  Quota::Share share;
  events::GameId game;
  engine::Line line;
  std::size_t first_ply;
  std::size_t end_ply;
  std::vector<engine::Judgement> judgements{};

  std::size_t next_ply() const { return first_ply + judgements.size(); }
};

void reply_with(Call& call, Analysis& analysis) {
  // Released here, since the pool's thread may still own the analysis when this client asks for the next.
  analysis.share.reset();
  call.reply(json_object([&](JsonWriter& json) {
    json.field("gameId", number_of(analysis.game));
    json.field("totalMoves", analysis.line.moves().size());
    json.field("variant", name_of(analysis.line.start().variant));
    json.field("nodes", kNodes);
    json.field("ply", analysis.first_ply);
    json.list("analysis", analysis.judgements, [&json](const auto& each) { write_judgement(json, each); });
  }));
}

void judge_the_rest(Call& call, const std::shared_ptr<Analysis>& analysis) {
  const std::size_t ply = analysis->next_ply();
  if (ply == analysis->end_ply) return reply_with(call, *analysis);
  call.compute(
      [analysis, ply] {
        const engine::Line& line = analysis->line;
        analysis->judgements.push_back(judge(line.at(ply), line.moves()[ply], {.nodes = kNodes}));
      },
      [analysis](Call& self) { judge_the_rest(self, analysis); });
}

engine::Line searchable_line(const events::History& history) {
  const auto game = number_of(history.game.id());
  if (!history.game.is_over()) {
    throw ApiError(ErrorCode::wrong_state, fmt::format("Game {} is still active. Ask again once it is over.", game));
  }
  engine::Line line = history.legal_part();
  if (line.moves().size() == history.plies.size()) return line;
  throw ApiError(ErrorCode::wrong_state,
                 fmt::format("Ply {} of game {} breaks the rules; verify says how.", line.moves().size() + 1, game));
}

void analyse_history(Call& call, const events::History& history) {
  engine::Line line = searchable_line(history);
  const std::size_t first = chosen_ply(call.inputs(), history.game).value();
  const std::size_t end = std::min(first + call.inputs().as<std::size_t>("limit").value(), history.plies.size());
  Quota::Share share = call.backend().take_analysis_share();
  judge_the_rest(
      call, std::make_shared<Analysis>(Analysis{std::move(share), history.game.id(), std::move(line), first, end}));
}

void analyse(Call& call) { call.with_history(call.inputs().as<events::GameId>("gameId").value(), analyse_history); }

}  // namespace

Route analysis_route() {
  return {.method = Method::get,
          .name = "Analysis",
          .access = Access::open,
          .about = "Has the house judge some moves of a finished game. The same request always gets the same answer.",
          .inputs = {count_input("gameId", "The game.", 1),
                     count_input("ply", "How many moves to pass over.", 0).by_default("0"),
                     limit_input(kMostMoves).at_most(kMostMoves)},
          .replies = {response({game_id_field(), integer("totalMoves", "How many moves the whole game has.", 1),
                                variant_field(), integer("nodes", "The limit of each search.", kNodes),
                                integer("ply", "How many moves come before these.", 0),
                                list("analysis", "An entry for each move, in order.", judgement_shape())})},
          .refusals = {ErrorCode::not_found, ErrorCode::wrong_state},
          .handle = analyse};
}

}  // namespace hnefatafl::http
