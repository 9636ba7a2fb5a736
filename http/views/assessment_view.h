// An engine's figures for a move, as Move takes them and Replay gives them.

#pragma once

#include "engine/search/assessment.h"
#include "http/api/field.h"
#include "http/json.h"

namespace hnefatafl::http {

inline void write_assessment(JsonWriter& json, const engine::Assessment& assessment) {
  json.field("depth", assessment.depth);
  json.field("score", assessment.score);
  json.field("mate", assessment.mate);
  json.field("nodes", assessment.nodes);
}

/// `finish` makes each member optional for a request, or nullable for a reply.
inline Field assessment_field(std::string about, Field (Field::*finish)() &&) {
  constexpr int kLargest = engine::Assessment::kLargest;
  const bool is_reply = finish == &Field::or_null;
  const auto figure = [finish](Field field, std::int64_t lowest, std::int64_t highest) {
    return (std::move(field).at_least(lowest).at_most(highest).*finish)();
  };
  return (object("assessment", std::move(about),
                 {figure(integer("depth", "The plies searched.", 6), 0, kLargest),
                  figure(integer("score", "UCI's cp, for the side that moved.", 40), -kLargest, kLargest),
                  figure(integer("mate", "In place of a score: the moves to a forced win, or negative for a loss.", 3),
                         -kLargest, kLargest),
                  figure(integer("nodes", "The positions searched.", 5200), 0, engine::Assessment::kMostNodes)})
              .named(is_reply ? "Assessment" : "AssessmentInput")
              .with_example(is_reply ? R"({"depth":6,"score":40,"mate":null,"nodes":5200})"
                                     : R"({"depth":6,"score":40,"nodes":5200})").*
          finish)();
}

}  // namespace hnefatafl::http
