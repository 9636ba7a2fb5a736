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

/// About what an item of a list takes once it is read, with its command and its result.
constexpr std::size_t kBytesPerItem = 600;

/// A larger body can take milliseconds to parse, and is left to the reading pool.
constexpr std::size_t kLargestQuickBody = std::size_t{64} << 10;

/// Register counts against the address, or each new key would allow more new keys.
bool heeds_key(const Route& route) {
  return route.needs_key() || (route.access == Access::open && route.method == Method::get);
}

/// One who has made a player's key the organiser's too is that player only where the organiser cannot be.
std::optional<events::PlayerId> caller_of(const Backend& backend, const Route& route, const Sender& sender) {
  const bool acts_as_organiser = sender.is_organiser && route.access != Access::keyed;
  return heeds_key(route) && !acts_as_organiser ? backend.if_stored(sender.player) : std::nullopt;
}

void check_ban(const Backend& backend, const Route& route, std::optional<events::PlayerId> caller) {
  if (!caller || !route.needs_key()) return;
  if (const auto ban = check_not_banned(backend.accounts(), *caller)) throw ApiError(*ban);
}

void check_access(const Backend& backend, const Route& route, Exchange& exchange,
                  std::optional<events::PlayerId> caller) {
  const Request& request = exchange.request();
  const bool is_organiser = exchange.sender().is_organiser;
  if (!caller && (route.needs_key() || route.method == Method::post)) check_origin(request);
  if (!route.needs_key() || (is_organiser && route.access != Access::keyed)) return;
  if (route.access == Access::organiser && key_of(request) && !backend.policy().organiser_key)
    throw ApiError(ErrorCode::forbidden,
                   "This server has no organiser's key. Start it with --organiser-key or --data.");
  if (route.access == Access::organiser && caller)
    throw ApiError(ErrorCode::forbidden, "This route takes only the organiser's key.");
  if (route.access == Access::organiser)
    throw ApiError(ErrorCode::unauthorized,
                   key_of(request) ? "That is not the organiser's key." : "This route needs the organiser's key.");
  if (caller) return check_ban(backend, route, caller);
  if (is_organiser)
    throw ApiError(ErrorCode::forbidden, "This route takes a player's key, and that is the organiser's.");
  throw key_of(request) ? unknown_key() : missing_key();
}

/// Gives the client that pays for the request. Monitoring is the server's own.
actors::Lane admit(Backend& backend, const Route& route, Exchange& exchange, std::optional<events::PlayerId> caller) {
  if (route.access == Access::monitoring) return {};
  const Request& request = exchange.request();
  const Sender& sender = exchange.sender();
  const actors::Lane client = caller || sender.is_organiser ? sender.client() : sender.address;
  const events::Instant now = backend.environment().clock.now();
  if (caller) backend.presence().note_request(*caller, now);
  backend.admission().admit(client, exchange, now);
  backend.admission().charge(client, (request.target.size() + request.body.size()) / Tokens::kBytesInOne);
  if (route.writes() && backend.is_read_only())
    throw ApiError(ErrorCode::forbidden,
                   "This server is read-only: it shows games, and takes no players, moves or tournaments.");
  check_access(backend, route, exchange, caller);
  return client;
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
      caller_(caller_of(backend, route, exchange_->sender())),
      client_(admit(backend, route, *exchange_, caller_)) {}

void Call::start() {
  const auto read_inputs = [this](IgnoredNames& ignored) {
    inputs_.emplace(route_.inputs, request(), route_.unknown_inputs, ignored, route_.handles_faults);
  };
  if (request().body.size() <= kLargestQuickBody) {
    read_inputs(exchange_->ignored());
    return begin();
  }
  // The exchange is the HTTP thread's, so the pool fills a list of its own.
  const auto ignored = std::make_shared<IgnoredNames>();
  offload(
      backend_.environment().reading_pool, 0, [read_inputs, ignored] { read_inputs(*ignored); },
      [ignored](Call& call) {
        call.exchange_->ignored() = *ignored;
        call.begin();
      });
}

void Call::begin() {
  // Checked before the handler runs, so that a move is never both played and refused.
  if (!inputs().fault() && inputs().declares("wait") && wait_ends() > arrived_)
    backend_.admission().admit_waiting(client_, *exchange_);
  if (route_.unknown_inputs == UnknownInputs::unreported) exchange_->ignored().clear();
  exchange_->begin(inputs().count_items() * kBytesPerItem);
  route_.handle(*this);
}

void Call::play(std::vector<events::PlayMove> moves,
                std::function<void(Call&, const actors::Answer<actors::MovesRequest::Value>&)> then) {
  backend_.batch_gate().enter(client_,
                              [self = shared_from_this(), batch = std::move(moves), next = std::move(then)]() mutable {
                                self->is_in_gate_ = true;
                                // An empty batch takes the place of one that nobody waits for, and its answer opens the
                                // gate.
                                if (!self->exchange_->is_wanted()) batch.clear();
                                self->ask<actors::MovesRequest>(std::move(batch), std::move(next));
                              });
}

void Call::leave_gate() {
  if (std::exchange(is_in_gate_, false)) backend_.batch_gate().leave(client_);
}

void Call::reply(std::string json, Pairs headers) { respond({.body = std::move(json), .headers = std::move(headers)}); }

void Call::reply_with_text(std::string text, std::string_view type) {
  respond({.body = std::move(text), .content_type = type});
}

void Call::respond(const Response& response) {
  if (visit_) visit_->note_answer(backend_.environment().clock.now());
  visit_.reset();
  backend_.admission().charge(client_, response.body.size() / Tokens::kBytesInOne);
  exchange_->respond(response);
}

Task Call::continuation(Step step) {
  return [exchange = exchange_.get(), bound = Task([self = shared_from_this(), then = std::move(step)] {
                                        then(*self);
                                      })]() mutable { exchange->schedule(std::move(bound)); };
}

void Call::compute(Task work, Step then) {
  offload(backend_.environment().search_pool, Tokens::kForSearch, std::move(work), std::move(then));
}

void Call::offload(actors::SearchPool& pool, std::size_t tokens, Task work, Step then) {
  backend_.admission().charge(client_, tokens);
  const auto thrown = std::make_shared<std::exception_ptr>();
  const Task resume = continuation([thrown, next = std::move(then)](Call& call) {
    if (*thrown) std::rethrow_exception(*thrown);
    next(call);
  });
  pool.submit(client_, [job = std::move(work), exchange = exchange_, inbox = backend_.inbox(), resume,
                        thrown](const auto& /*stop*/) {
    if (!exchange->is_wanted()) return;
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
  const events::Log& log = backend_.environment().log;
  if (const auto game = backend_.recent_games().replay(log, id, up_to)) return then(*this, *game);
  fetch([&log, id, up_to] { return replay_game(log, id, up_to); }, then);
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
    check_ban(call.backend_, call.route_, call.caller_);
    next(call);
  };
  hold(subject, deadline, resume);
}

SteadyTime Call::wait_ends() const {
  using Seconds = std::chrono::duration<double>;
  const Seconds wait = std::min<Seconds>(Seconds(inputs().number("wait").value()), kLongestWait);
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
    self->leave_gate();
    self->when_settled(mark, [mark, next = std::move(then)](Call& settled) {
      settled.backend_.environment().log.was_dropped(mark) ? settled.route_.handle(settled) : next(settled);
    });
  });
}

}  // namespace hnefatafl::http
