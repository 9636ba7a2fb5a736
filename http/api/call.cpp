#include "http/api/call.h"

#include <fmt/core.h>

#include <algorithm>

#include "events/archive/archive.h"
#include "http/api/authentication.h"
#include "http/limits.h"

namespace hnefatafl::http {
namespace {

using std::chrono::steady_clock;

/// Rating takes microseconds. This only keeps a request from hanging if the rating board cannot be revived.
constexpr std::chrono::seconds kLongestRatingDelay{10};

/// Gives the owner of the request's key, if any.
std::optional<events::PlayerId> admit(Backend& backend, const Route& route, Exchange& exchange) {
  if (route.access == Access::monitoring) return std::nullopt;
  const Request& request = exchange.request();
  const bool is_keyed = route.access == Access::keyed;
  // Register counts against the address, or each new key would allow more new keys.
  const auto key = is_keyed || route.method == Method::get ? key_of(request) : std::nullopt;
  const auto player = key ? backend.owner_of(*key) : std::nullopt;
  backend.admission().admit(exchange, player, backend.environment().clock.now());
  if (route.writes() && backend.is_read_only())
    throw ApiError(ErrorCode::forbidden,
                   "This server is read-only: it shows games, and takes no players, moves or tournaments.");
  if (player) return player;
  if (is_keyed || route.method == Method::post) check_origin(request);
  if (is_keyed) throw key ? unknown_key() : missing_key();
  return std::nullopt;
}

}  // namespace

Field wait_input(std::string_view until) {
  const auto about = fmt::format("Seconds to hold the reply until {}. More than {} counts as {}.", until,
                                 kLongestWait.count(), kLongestWait.count());
  return number("wait", about, kLongestWait.count()).at_least(0).by_default("0");
}

Call::Call(Backend& backend, const Route& route, ExchangePtr exchange)
    : backend_(backend),
      route_(route),
      exchange_(std::move(exchange)),
      caller_(admit(backend, route, *exchange_)),
      client_(caller_ ? actors::Lane::of(*caller_) : actors::Lane::of_address(exchange_->network())),
      inputs_(route.inputs, exchange_->request(), route.unknown_inputs) {
  // Checked before the handler runs, so that a move is never both played and refused.
  if (std::ranges::count(route.inputs, "wait", &Field::name) > 0 && wait_ends() > arrived_)
    backend.admission().admit_waiting(*exchange_, caller_);
}

void Call::reply(std::string json, Pairs headers) {
  exchange_->respond({.body = std::move(json), .headers = std::move(headers)});
}

void Call::reply_with_text(std::string text, std::string_view type) {
  exchange_->respond({.body = std::move(text), .content_type = type});
}

Task Call::continuation(Step step) {
  return [self = shared_from_this(), then = std::move(step)] { self->exchange_->run([&] { then(*self); }); };
}

void Call::compute(Task work, Step then) {
  offload(backend_.environment().search_pool, std::move(work), std::move(then));
}

void Call::offload(actors::SearchPool& pool, Task work, Step then) {
  const auto thrown = std::make_shared<std::exception_ptr>();
  const Task resume = continuation([thrown, next = std::move(then)](Call& call) {
    if (*thrown) std::rethrow_exception(*thrown);
    next(call);
  });
  pool.submit(client_, [job = std::move(work), inbox = backend_.inbox(), resume, thrown](const auto& /*stop*/) {
    try {
      job();
    } catch (const events::ArchiveError& error) {
      *thrown = std::make_exception_ptr(
          ApiError(ErrorCode::unavailable, fmt::format("Finished games cannot be read for now: {}.", error.what())));
    } catch (...) {
      *thrown = std::current_exception();
    }
    inbox->post(resume);
  });
}

void Call::when_settled(events::Mark mark, Step then) { backend_.when_settled(mark, continuation(std::move(then))); }

void Call::with_game(events::GameId id, const GameStep& then) {
  with_game_at(id, backend_.cursor(), [id, then](Call& self, const events::Game& game) {
    if (!game.awaits_rating() || self.backend_.is_suspended()) return then(self, game);
    const SteadyTime give_up = steady_clock::now() + kLongestRatingDelay;
    self.hold(id, give_up, [id, then, give_up](Call& call) {
      if (steady_clock::now() >= give_up) throw ApiError(ErrorCode::unavailable, "The game is still being rated.");
      call.with_game(id, then);
    });
  });
}

void Call::with_game_at(events::GameId id, events::Seq up_to, const GameStep& then) {
  read_log([&log = backend_.environment().log, id,
            up_to](events::Reach reach) { return replay_game(log, id, up_to, reach); },
           then);
}

void Call::with_history(events::GameId id, const std::function<void(Call&, events::History&)>& then) {
  const auto read = [&log = backend_.environment().log, game = backend_.started_game(id),
                     up_to = backend_.cursor()](events::Reach reach) {
    std::optional<events::History> history(std::in_place);
    if (!log.replay(
            game, 0, up_to, [&history](const events::Recorded& recorded) { evolve(*history, recorded); }, reach))
      history.reset();
    return history;
  };
  read_log(read, then);
}

void Call::wait_for(WaitingRoom::Subject subject, Step then, std::optional<events::Instant> due) {
  SteadyTime deadline = wait_ends();
  if (due) deadline = std::min(deadline, steady_clock::now() + (*due - backend_.environment().clock.now()));
  const Step resume = [since = steady_clock::now(), next = std::move(then)](Call& call) {
    call.exchange_->exclude_from_latency(steady_clock::now() - since);
    next(call);
  };
  hold(subject, deadline, resume);
}

SteadyTime Call::wait_ends() const {
  using Seconds = std::chrono::duration<double>;
  const Seconds wait = std::min<Seconds>(Seconds(inputs_.number("wait").value()), kLongestWait);
  return arrived_ + std::chrono::ceil<steady_clock::duration>(wait);
}

void Call::hold(WaitingRoom::Subject subject, SteadyTime deadline, Step then) {
  WaitingRoom& room = backend_.waiting_room();
  const auto ticket = room.hold(subject, deadline, continuation(std::move(then)));
  exchange_->on_hang_up([&room, ticket] { room.cancel(ticket); });
}

void Call::refuse(const events::Refusal& refusal) {
  const auto send = [response = ApiError(refusal).to_response()](Call& call) { call.exchange_->respond(response); };
  if (!refusal.game) return send(*this);
  // A refusal can be the first reply to show a game's end.
  with_game(*refusal.game, [send](Call& call, const events::Game& /*game*/) { send(call); });
}

void Call::resume_when_committed(Inbox& inbox, std::shared_ptr<Call> call, events::Mark mark, Step step) {
  inbox.post([self = std::move(call), mark, then = std::move(step)]() mutable {
    self->when_settled(mark, [mark, next = std::move(then)](Call& settled) {
      settled.backend_.environment().log.was_dropped(mark) ? settled.route_.handle(settled) : next(settled);
    });
  });
}

}  // namespace hnefatafl::http
