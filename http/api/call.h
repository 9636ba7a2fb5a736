#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "events/projections/history.h"
#include "http/api/backend.h"
#include "http/api/inputs.h"
#include "http/api/route.h"
#include "http/transport/exchange.h"

namespace hnefatafl::http {

/// The `wait` input of a long poll: a route that holds its reply `until` something happens.
Field wait_input(std::string_view until);

/// One request as a route's handler sees it. A handler ends each path with `reply`, with an `ApiError`, or by passing a
/// continuation (a `Step`). Every step runs on the HTTP thread in its client's turn, and none after the client has hung
/// up.
class Call : public std::enable_shared_from_this<Call> {
 public:
  using Step = std::function<void(Call&)>;
  using GameStep = std::function<void(Call&, const events::Game&)>;

  /// Checks the key and the rate limit. Throws `ApiError`.
  Call(Backend& backend, const Route& route, ExchangePtr exchange);

  /// Reads the inputs, and runs the route's handler.
  void start();

  const Backend& backend() const { return backend_; }
  const Request& request() const { return exchange_->request(); }
  const Inputs& inputs() const { return inputs_.value(); }
  events::PlayerId caller() const { return caller_.value(); }

  // For a route that takes the organiser's key.
  std::optional<events::PlayerId> player() const { return caller_; }
  bool is_by_organiser() const { return !caller_; }

  void reply(std::string json, Pairs headers = {});
  void reply_with_text(std::string text, std::string_view type = kTextType);

  /// Sends a message to the actors. Once their answer is committed, a refusal ends the call, and anything else goes to
  /// `then(call, answer)`. If a failed journal write drops the events behind the answer, the handler starts again.
  template <class Message, class Then>
  void ask(typename Message::Question question, Then then);

  /// The same for a batch of moves, which first waits for those of the same client.
  void play(std::vector<events::PlayMove> moves,
            std::function<void(Call&, const actors::Answer<actors::MovesRequest::Value>&)> then);

  /// Counts more against the client's rate limit, for a request that is costly to answer.
  void charge(std::size_t tokens) { backend_.admission().charge(client_, tokens); }

  /// Continues after `work` has run in the search pool.
  void compute(Task work, Step then);

  /// Runs `read()` in the reading pool, and continues with `then(call, result)`.
  template <class Read, class Then>
  void fetch(Read read, Then then);

  /// The same for a `read(reach)` that gives an optional, but at once if that finds all it needs in memory.
  template <class Read, class Then>
  void read_log(Read read, Then then);

  /// Continues once the log has committed this far, or has dropped the mark.
  void when_settled(events::Mark mark, Step then);

  /// Replays a game, which may not exist. A game that has ended is passed on only once it is rated, unless
  /// the journal is failing.
  void with_game(events::GameId id, const GameStep& then);

  /// Replays a game as far as that event, and no further.
  void with_game_at(events::GameId id, events::Seq up_to, const GameStep& then);

  /// Throws `ApiError` if there is no such game.
  void with_history(events::GameId id, const std::function<void(Call&, events::History&)>& then);

  /// Has the caller count as present on its ladders of that variant, or of all, until the reply or a hang-up.
  void attend(std::optional<engine::Variant> variant) { visit_ = backend_.system().attend({caller(), variant}); }

  /// Whether any of the request's `wait` is left.
  bool may_wait() const { return std::chrono::steady_clock::now() < wait_ends(); }

  /// Long poll: continues at the subject's next event or the end of `wait`, and at the latest at `due`.
  void wait_for(WaitingRoom::Subject subject, Step then, std::optional<events::Instant> due = std::nullopt);

 private:
  /// A task that keeps this call alive, and schedules the step. It is to be run once.
  Task continuation(Step step);

  /// What `work` throws is thrown again on the HTTP thread.
  void offload(actors::SearchPool& pool, std::size_t tokens, Task work, Step then);

  void begin();
  void leave_gate();
  SteadyTime wait_ends() const;
  void hold(WaitingRoom::Subject subject, SteadyTime deadline, Step then);
  void respond(const Response& response);
  void refuse(const events::Refusal& refusal);

  /// Thread-safe, unlike the rest.
  static void resume_when_committed(Inbox& inbox, std::shared_ptr<Call> call, events::Mark mark, Step step);

  Backend& backend_;
  const Route& route_;
  ExchangePtr exchange_;
  SteadyTime arrived_ = std::chrono::steady_clock::now();
  std::optional<events::PlayerId> caller_;
  actors::Lane client_;  ///< Who pays for it, under the rate limit and in the pools.
  std::optional<Inputs> inputs_;
  std::unique_ptr<actors::RollCall::Visit> visit_;
  bool is_in_gate_ = false;
};

template <class Read, class Then>
void Call::fetch(Read read, Then then) {
  const auto result = std::make_shared<std::optional<decltype(read())>>();
  offload(
      backend_.environment().reading_pool, Tokens::kForDiskRead,
      [result, job = std::move(read)] { result->emplace(job()); },
      [result, next = std::move(then)](Call& call) { next(call, **result); });
}

template <class Read, class Then>
void Call::read_log(Read read, Then then) {
  if (auto found = read(events::Reach::memory)) return then(*this, *found);
  fetch([job = std::move(read)] { return job(events::Reach::archive).value(); }, std::move(then));
}

template <class Message, class Then>
void Call::ask(typename Message::Question question, Then then) {
  using Value = typename Message::Value;
  auto on_answer = [self = shared_from_this(), inbox = backend_.inbox(),
                    next = std::move(then)](actors::Answer<Value> given) mutable {
    const events::Mark as_of = given.as_of;
    resume_when_committed(*inbox, std::move(self), as_of,
                          [step = std::move(next), answer = std::move(given)](Call& call) {
                            if (answer.refusal) return call.refuse(*answer.refusal);
                            step(call, answer);
                          });
  };
  backend_.system().send(
      Message{std::move(question), actors::Reply<Value>(std::move(on_answer)), exchange_->sender().arrival});
  exchange_->keep(nullptr);
}

}  // namespace hnefatafl::http
