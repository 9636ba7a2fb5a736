#include "cli/replay/retrial_view.h"

#include <fmt/core.h>

#include "events/formats/json_writer.h"
#include "events/support/unicode.h"
#include "http/views/analysis_view.h"

namespace hnefatafl::cli {
namespace {

constexpr std::size_t kLongestQuote = 48;

std::string engines_text(std::string_view text) { return events::printable(text.substr(0, kLongestQuote)); }

std::string judged(const std::optional<engine::Judgement>& judgement) {
  if (!judgement) return "";
  return fmt::format(" ({}{})", score_text(judgement->score, judgement->side),
                     judgement->is_blunder() ? ", BLUNDER" : "");
}

}  // namespace

std::string retrial_text(const Retrial& retrial) {
  const std::string& assessment = retrial.answer.assessment;
  return fmt::format("after ply {}, {} played {}{}; now {}{}{}{}\n", retrial.ply, name_of(retrial.side),
                     retrial.played ? retrial.played->name() : "nothing", judged(retrial.of_played),
                     engines_text(retrial.answer.move), judged(retrial.of_answer),
                     assessment.empty() ? "" : " [" + engines_text(assessment) + "]",
                     retrial.fault ? " ILLEGAL: " + *retrial.fault : "");
}

void write_retrial(events::JsonWriter& json, const Retrial& retrial) {
  const auto write_if_judged = [&json](std::string_view key, const std::optional<engine::Judgement>& judgement) {
    if (!judgement) return;
    json.value(key);
    http::write_judgement(json, *judgement);
  };
  json.object([&] {
    json.field("ply", retrial.ply);
    json.field("side", name_of(retrial.side));
    json.field("played", retrial.played ? std::optional(retrial.played->name()) : std::nullopt);
    json.field("move", engines_text(retrial.answer.move));
    json.field("differs", retrial.differs());
    json.field("error", retrial.fault);
    json.field("info", engines_text(retrial.answer.assessment));
    write_if_judged("playedAnalysis", retrial.of_played);
    write_if_judged("moveAnalysis", retrial.of_answer);
  });
}

}  // namespace hnefatafl::cli
