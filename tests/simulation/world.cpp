#include "tests/simulation/world.h"

#include <fmt/format.h>

#include "tests/simulation/clients.h"
#include "tests/simulation/disk.h"
#include "tests/support/simulation.h"

namespace hnefatafl::test {
namespace {

using namespace events;
using namespace std::chrono_literals;

constexpr int kSteps = 12'000;
constexpr int kMostSteps = 200'000;
constexpr int kMostRoundsToRest = 5'000;
constexpr std::size_t kMostRoom = 400'000;

class World {
 public:
  World(std::uint64_t seed, Counts& counts, bool is_traced) : rng_(seed), counts_(counts), is_traced_(is_traced) {
    // Each seed has its own mix and leaves some faults out, since one kind can hide the effects of another.
    const auto perhaps = [this](std::size_t most) { return rng_.one_in(3) ? 0 : 1 + rng_.below(most); };
    const auto some = [this](std::size_t least) { return least + rng_.below(3 * least); };
    const std::initializer_list<std::pair<Step, std::size_t>> weights{
        {&World::deliver, some(3000)},     {&World::request, some(500)},
        {&World::act, some(500)},          {&World::write, some(300)},
        {&World::search, some(100)},       {&World::tick, some(100)},
        {&World::fall_silent, perhaps(6)}, {&World::pause, perhaps(60)},
        {&World::kill_role, perhaps(40)},  {&World::kill_game, perhaps(40)},
        {&World::fail_write, perhaps(20)}, {&World::crash, perhaps(8)},
        {&World::fill_memory, perhaps(4)}, {&World::archive, some(60)},
        {&World::checkpoint, perhaps(30)}, {&World::fail_checkpoint, perhaps(10)},
        {&World::lose_index, perhaps(4)},  {&World::look_back, some(30)},
        {&World::organise, perhaps(60)},   {&World::attend, some(200)}};
    for (const auto& [step, weight] : weights) steps_.insert(steps_.end(), weight, step);
    start(kMorning);
  }

  std::vector<Recorded> run() {
    try {
      for (; step_ < kSteps; ++step_) {
        (this->*rng_.pick(steps_))();
        check();
      }
      come_to_rest();
    } catch (const std::exception& error) {
      throw std::runtime_error(fmt::format("at step {}, {}", step_, error.what()));
    }
    counts_["acknowledged writes"] += network_.acknowledged();
    counts_["events"] += live_.history().size();
    for (const Game& game : live_.games()) {
      ++counts_[name_of(game.outcome->reason)];
      if (challenge_of(game.setup.origin)) ++counts_["games from challenges"];
      if (ladder_slot_of(game.setup.origin)) ++counts_["games on ladders"];
    }
    for (const Tournament& each : live_.tournaments.all) counts_["SPRT verdicts"] += each.verdict ? 1U : 0U;
    for (const Recorded& recorded : live_.history()) {
      if (recorded.event.index() >= type_index<KeyIssued>()) ++counts_[kEventNames.at(recorded.event.index())];
    }
    return live_.history();
  }

 private:
  using Step = void (World::*)();

  Log& log() { return server_->log(); }

  void note(std::string_view fault) {
    ++counts_[fault];
    if (is_traced_) fmt::print("step {}: {}\n", step_, fault);
  }

  void start(Instant time) {
    const auto is_memory_full = [this] { return is_memory_full_; };
    disk_.open(checkpoint_interval_);
    server_.emplace(QueueSettings{.house_wait = 2s, .move_timeout = 30s},
                    Origin{&disk_.log(), time, rng_.bits(), is_memory_full});
    writing_up_to_.reset();
    restarts_owed_ = 0;
    refold();
  }

  void refold() {
    live_ = {};
    compared_ = 0;
    appended_at_.resize(log().head(Head::committed));
  }

  void deliver() { server_->deliver_one(rng_.bits()); }
  void request() { network_.deliver_one(*server_); }
  void act() { act_as_a_client(disk_.ledger(), rng_, network_); }
  void organise() { act_as_the_organiser(disk_.ledger(), rng_, network_); }
  /// A request for turns, which is answered at once.
  void attend() {
    if (const auto& players = disk_.ledger().accounts.players; !players.empty())
      server_->system().attend({rng_.pick(players).player, std::nullopt})->note_answer(server_->now());
  }

  void search() { server_->run_one_search(rng_.bits()); }

  void tick() {
    server_->advance(Millis(rng_.below(300)));
    if (rng_.one_in(10)) is_memory_full_ = false;
  }

  void pause() {
    note("pauses");
    const Millis length = 500ms + Millis(rng_.below(14'500));
    paused_ += length;
    server_->pause(length);
  }

  void fall_silent() {
    note("silences");
    server_->advance(Millis(rng_.below(70'000)));
  }

  void fill_memory() {
    note("full memories");
    is_memory_full_ = true;
  }

  void kill_role() {
    note("killed actors");
    ++restarts_owed_;
    server_->system().kill(rng_.pick(actors::kRoles));
  }

  void kill_game() {
    if (live_.games().empty()) return;
    note("killed games");
    ++restarts_owed_;
    const std::size_t games = live_.games().size();
    server_->system().kill(live_.games()[games - 1 - rng_.below(std::min<std::size_t>(games, 6))].id());
  }

  /// As in the journal's writer, a write takes the head, and commits it some time later.
  void write() {
    if (!log().is_writable(log().epoch())) {
      if (rng_.one_in(4)) begin_epoch([this] { log().resume(); });
    } else if (const auto up_to = std::exchange(writing_up_to_, std::nullopt)) {
      disk_.write(*up_to);
      log().commit(*up_to);
    } else {
      writing_up_to_ = log().head(Head::appended);
    }
  }

  void fail_write() {
    if (!std::exchange(writing_up_to_, std::nullopt)) return;
    note("failed writes");
    counts_["dropped events"] += log().head(Head::appended) - log().head(Head::committed);
    begin_epoch([this] { log().suspend(); });
  }

  void begin_epoch(const std::function<void()>& change) {
    restarts_owed_ += actors::kRoles.size();
    change();
    refold();
  }

  /// The write under way may or may not have reached the disk.
  void crash() {
    note("restarts");
    if (writing_up_to_ && rng_.one_in(2)) disk_.write(*writing_up_to_);
    const Instant back_at = server_->now() + Millis(rng_.below(100'000));
    server_.reset();
    network_.cut();
    disk_.close();
    if (rng_.one_in(3)) upgrade();
    start(back_at);
  }

  /// The index is built from the first event, and the disk fills up on the way.
  void upgrade() {
    note("upgrades");
    rng_.one_in(2) ? disk_.lose_index() : disk_.spoil_index();
    if (!disk_.open(checkpoint_interval_, rng_.below(kMostRoom))) note("interrupted upgrades");
    disk_.close();
  }

  /// Any one step of the archivist's thread.
  void archive() {
    actors::Archivist& archivist = disk_.archivist();
    const Seq base = log().base();
    const std::size_t roll = rng_.below(10);
    if (roll == 0) require(archivist.repair(), "the index cannot be rebuilt");
    roll < 5 ? archivist.catch_up() : archivist.release();
    counts_["archived events"] += log().base() - base;
  }

  void checkpoint() { disk_.archivist().checkpoint(); }

  void fail_checkpoint() {
    note("checkpoints on a full disk");
    disk_.checkpoint_with_room(rng_.below(kMostRoom));
  }

  void lose_index() {
    note("lost indexes");
    disk_.lose_index();
  }

  /// A game is the same wherever its events are, though the archive may have to be waited for.
  void look_back() {
    if (live_.games().empty()) return;
    const Game& game = rng_.pick(live_.games());
    try {
      require(server_->game(game.id()) == game, "game {} replays differently", number_of(game.id()));
      if (log().is_archived(game.id())) ++counts_["replays from the archive"];
    } catch (const ArchiveError&) {
      note("replays during a rebuild");
    }
  }

  void check() {
    const bool is_news = compared_ > 0;
    log().read(live_.history().size(), kEndOfLog, [&](const Recorded& recorded) {
      if (is_traced_ && is_news) trace(recorded);
      if (recorded.seq > appended_at_.size()) check_thinking_time(recorded.event);
      live_.add(recorded);
    });
    const auto& stored = disk_.ledger().history();
    require(log().head(Head::committed) == stored.size(), "the log has committed {} events, and the disk holds {}",
            log().head(Head::committed), stored.size());
    for (; compared_ < stored.size(); ++compared_)
      require(live_.history().at(compared_) == stored[compared_], "event {} is not as it was stored", compared_ + 1);
    network_.settle(log(), live_, disk_.ledger());
    require(server_->system().restarts() <= restarts_owed_, "an actor has died unprovoked");
  }

  /// No turn takes longer than the server has been running since it began.
  void check_thinking_time(const Event& event) {
    const Instant now = appended_at_.emplace_back(server_->now() - paused_);
    const auto check_turn = [&](GameId game, Millis elapsed) {
      const Millis most = now - appended_at_.at(live_.game(game).turn_seq - 1);
      require(elapsed <= most, "game {} is charged {} ms for a turn of {} ms", number_of(game), elapsed.count(),
              most.count());
    };
    on_event(
        event, [&](const MovePlayed& played) { check_turn(played.game, played.elapsed); },
        [&](const GameEnded& ended) { check_turn(ended.game, ended.elapsed); },
        [&](const GameInterrupted& /*interrupted*/) { ++counts_["interrupted games"]; });
  }

  void trace(const Recorded& recorded) const {
    const auto game = game_of(recorded.event);
    fmt::print("step {}: event {}, {}{}\n", step_, recorded.seq, kEventNames.at(recorded.event.index()),
               game ? fmt::format(" in game {}", number_of(*game)) : "");
  }

  /// Does all that can be done without time passing.
  void drain() {
    while (server_->deliver_one(rng_.bits()) || server_->run_one_search(rng_.bits())) {
      require(++step_ < kMostSteps, "the actors never come to rest");
      check();
    }
    write();
    check();
  }

  bool is_at_rest() {
    const auto is_settled = [](const Game& game) { return game.is_over() && !game.awaits_rating(); };
    return network_.is_quiet() && compared_ == live_.history().size() && live_.tournaments.schedules.empty() &&
           live_.tournaments.with_games_to_void.empty() && live_.tournaments.timed_starts.empty() &&
           live_.challenges.by_expiry.empty() && live_.ratings.is_settled() &&
           std::ranges::all_of(live_.games(), is_settled);
  }

  /// The faults stop and the clients fall silent. The clocks must then end everything.
  void come_to_rest() {
    is_memory_full_ = false;
    for (const bool asks_again : {true, false}) {
      for (int round = 0; round < kMostRoundsToRest && !is_at_rest(); ++round) {
        if (network_.is_quiet()) wind_everything_up(disk_.ledger(), network_);
        require(disk_.archivist().repair(), "the index cannot be rebuilt");
        while (network_.deliver_one(*server_)) check();
        drain();
        server_->advance(1s);
      }
      if (asks_again) ask_for_everything(disk_.ledger(), network_);
    }
    require(network_.is_quiet(), "a request is never answered");
    disk_.ledger().check_complete();
    server_.reset();
    disk_.verify();
  }

  engine::Rng rng_;
  Counts& counts_;
  bool is_traced_;
  std::vector<Step> steps_;  ///< Each as many times as its weight.
  int step_ = 0;
  Seq checkpoint_interval_ = 20 + rng_.below(200);
  Disk disk_;
  Network network_{rng_};
  bool is_memory_full_ = false;
  std::optional<Simulation> server_;
  std::optional<Seq> writing_up_to_;
  std::uint64_t restarts_owed_ = 0;
  Millis paused_{};
  std::vector<Instant> appended_at_;  ///< By seq, less the pauses until then.
  Ledger live_;
  Seq compared_ = 0;  ///< How many events of the log have been found on disk.
};

}  // namespace

std::vector<Recorded> run_world(std::uint64_t seed, Counts& counts, bool is_traced) {
  return World(seed, counts, is_traced).run();
}

}  // namespace hnefatafl::test
