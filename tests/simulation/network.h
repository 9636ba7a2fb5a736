#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "actors/system.h"
#include "engine/util/rng.h"
#include "tests/simulation/expectations.h"
#include "tests/support/simulation.h"

namespace hnefatafl::test {

/// Stands where the HTTP thread and the network do. Requests arrive in any order and perhaps twice, and an answer is
/// acknowledged once its mark is committed.
class Network {
 public:
  explicit Network(engine::Rng& rng) : rng_(rng) {}

  template <class Message>
  void post(const typename Message::Question& question);

  /// Says whether there was a request to deliver.
  bool deliver_one(const Simulation& server);

  /// Judges the answers given since the last call, and acknowledges those that are committed.
  void settle(const events::Log& log, const Ledger& live, const Ledger& disk);

  /// The server is gone, and all that it has not acknowledged is sent again.
  void cut();

  bool is_quiet() const { return unsent_.empty() && unanswered_.empty() && unsettled_.empty(); }
  std::size_t acknowledged() const { return acknowledged_; }

 private:
  struct Errand;
  using ErrandPtr = std::shared_ptr<const Errand>;

  struct Errand {
    std::function<void(const Simulation&, const ErrandPtr& self)> send;
  };

  /// Each check is empty if there is nothing to check.
  struct Heard {
    ErrandPtr errand;  ///< What to send again. Of a batch's answers, only the first has it.
    events::Mark as_of;
    bool is_unavailable = false;
    std::function<bool(const Ledger&)> agrees{};
    std::function<bool(const Ledger&)> is_kept{};
  };

  template <class Question, class Value>
  static Heard hear(const ErrandPtr& errand, const Question& question, const Answer<Value>& answer);

  template <class Question, class Value>
  void take(const ErrandPtr& errand, const Question& question, const Answer<Value>& answer) {
    unsettled_.push_back(hear(errand, question, answer));
  }

  void take(const ErrandPtr& errand, const actors::MovesRequest::Question& moves,
            const Answer<actors::MovesRequest::Value>& answer);

  engine::Rng& rng_;
  std::vector<ErrandPtr> unsent_;
  std::vector<ErrandPtr> unanswered_;
  std::vector<Heard> unsettled_;
  std::size_t acknowledged_ = 0;
};

template <class Message>
void Network::post(const typename Message::Question& question) {
  using Value = typename Message::Value;
  const auto send = [this, question](const Simulation& server, const ErrandPtr& self) {
    server.system().send(Message{question, actors::Reply<Value>([this, question, self](const Answer<Value>& answer) {
                                   unanswered_.erase(std::ranges::find(unanswered_, self));
                                   take(self, question, answer);
                                 }),
                                 server.arrival()});
  };
  unsent_.push_back(std::make_shared<Errand>(Errand{send}));
}

template <class Question, class Value>
Network::Heard Network::hear(const ErrandPtr& errand, const Question& question, const Answer<Value>& answer) {
  Heard heard{errand, answer.as_of, answer.refusal && answer.refusal->code == events::Refusal::Code::unavailable};
  if (heard.is_unavailable) return heard;
  heard.agrees = [=](const Ledger& log) { return agrees(log, question, answer); };
  if constexpr (requires(const Ledger& disk) { is_kept(disk, question, answer); }) {
    if (!answer.refusal) heard.is_kept = [=](const Ledger& disk) { return is_kept(disk, question, answer); };
  }
  return heard;
}

}  // namespace hnefatafl::test
