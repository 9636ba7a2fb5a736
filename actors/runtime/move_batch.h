#pragma once

#include <optional>
#include <vector>

#include "actors/requests.h"
#include "events/log/log.h"

namespace hnefatafl::actors {

/// Scatter-gather for the moves of one request. The games' actors share it; when the last reference goes, it replies
/// and wakes the log's followers once.
class MoveBatch {
 public:
  MoveBatch(MovesRequest request, events::Log& log)
      : request_(std::move(request)), answers_(moves().size()), log_(log) {}
  MoveBatch(const MoveBatch&) = delete;
  MoveBatch& operator=(const MoveBatch&) = delete;

  ~MoveBatch() {
    MovesRequest::Value answers;
    answers.reserve(answers_.size());
    for (auto& answer : answers_)
      answers.push_back(answer ? *std::move(answer) : Answer<engine::Status>{.refusal = lost_request()});
    request_.reply({.value = std::move(answers)});
    log_.wake_followers();
  }

  const std::vector<events::PlayMove>& moves() const { return request_.question; }
  const std::optional<Arrival>& arrival() const { return request_.arrival; }

  void answer(std::size_t place, Answer<engine::Status> answer) { answers_[place] = std::move(answer); }

 private:
  MovesRequest request_;
  std::vector<std::optional<Answer<engine::Status>>> answers_;
  events::Log& log_;
};

}  // namespace hnefatafl::actors
