#include "cli/replay/engine_comparison_view.h"

#include <fmt/core.h>

#include "events/formats/json_writer.h"
#include "events/support/unicode.h"
#include "http/views/analysis_view.h"

namespace hnefatafl::cli {
namespace {

constexpr std::size_t kLongestExcerpt = 48;

std::string safe_excerpt(std::string_view text) { return events::printable(text.substr(0, kLongestExcerpt)); }

std::string judged(const std::optional<engine::Judgement>& judgement) {
  if (!judgement) return "";
  return fmt::format(" ({}{})", score_text(judgement->score, judgement->side),
                     judgement->is_blunder() ? ", BLUNDER" : "");
}

}  // namespace

std::string comparison_text(const EngineComparison& comparison) {
  const std::string assessment = comparison.answer.assessment.text();
  return fmt::format("after ply {}, {} played {}{}; now {}{}{}{}\n", comparison.ply, name_of(comparison.side),
                     comparison.played ? comparison.played->name() : "nothing", judged(comparison.of_played),
                     safe_excerpt(comparison.answer.move), judged(comparison.of_answer),
                     assessment.empty() ? "" : " [" + assessment + "]",
                     comparison.fault ? " ILLEGAL: " + *comparison.fault : "");
}

void write_comparison(events::JsonWriter& json, const EngineComparison& comparison) {
  const auto write_if_judged = [&json](std::string_view key, const std::optional<engine::Judgement>& judgement) {
    if (!judgement) return;
    json.key(key);
    http::write_judgement(json, *judgement);
  };
  json.object([&] {
    json.field("ply", comparison.ply);
    json.field("side", name_of(comparison.side));
    json.field("played", comparison.played ? std::optional(comparison.played->name()) : std::nullopt);
    json.field("move", safe_excerpt(comparison.answer.move));
    json.field("differs", comparison.differs());
    json.field("error", comparison.fault);
    json.field("info", comparison.answer.assessment.text());
    write_if_judged("playedAnalysis", comparison.of_played);
    write_if_judged("moveAnalysis", comparison.of_answer);
  });
}

}  // namespace hnefatafl::cli
