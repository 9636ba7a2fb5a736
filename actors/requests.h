#pragma once

#include <string>
#include <vector>

#include "actors/reply.h"
#include "events/aggregates/accounts.h"
#include "events/aggregates/game.h"
#include "events/aggregates/queue.h"
#include "events/aggregates/ratings.h"

namespace hnefatafl::actors {

/// A message that asks `Question` and is answered with a `Value`.
template <class QuestionType, class ValueType = Done>
struct Request {
  using Question = QuestionType;
  using Value = ValueType;

  Question question;
  Reply<Value> reply;
};

struct Credentials {
  events::PlayerId player{};
  std::string key;
};

struct ProfileQuery {
  events::PlayerId player{};
  events::Page history{};
};

struct Profile {
  events::Standing standing;
  std::vector<events::RatingPoint> history;
};

using RegisterRequest = Request<events::Register, Credentials>;
using JoinRequest = Request<events::JoinQueue>;
using PollRequest = Request<events::PollQueue>;
using LeaveRequest = Request<events::LeaveQueue>;
using MoveRequest = Request<events::PlayMove>;
using ResignRequest = Request<events::Resign>;
using ProfileRequest = Request<ProfileQuery, Profile>;
using LeadersRequest = Request<events::Page, std::vector<events::Standing>>;

}  // namespace hnefatafl::actors
