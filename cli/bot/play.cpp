// A bot's one loop: this thread long-polls for turns and news, a scheduler has the turns played, and a sender posts the
// moves.

#include <fmt/format.h>

#include "cli/bot/active_games.h"
#include "cli/bot/move_sender.h"
#include "cli/bot/offers.h"
#include "cli/bot/queue.h"
#include "cli/bot/tournament.h"
#include "cli/bot/turn_scheduler.h"
#include "cli/support/output.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

/// How often the queue is polled, however fast the turns come.
constexpr std::chrono::milliseconds kUpkeepPeriod{500};

class PlayLoop {
 public:
  PlayLoop(const BotOptions& options, RetryingClient& server, BotEngine& bot_engine, std::uint32_t& games_played)
      : options_(options), server_(server), engine_(bot_engine), games_played_(games_played) {
    if (options.enters()) entry_.emplace(options, server);
  }

  void run() {
    foreground_.wind_down_on_first_interrupt();
    if (entry_) announce_entry();
    try {
      play();
      if (!last_to_finish_) stop_seeking();
      report_end();
    } catch (const Stopped&) {
      foreground_.tell("The server cannot be asked which games are left with the clock running.");
    }
  }

 private:
  using Origin = ActiveGames::Origin;

  void announce_entry() {
    const std::string label = events::printable(options_.version.value());
    foreground_.tell(entry_->is_ladder() ? fmt::format("{} is on ladder {} as {}.", options_.name, entry_->id(), label)
                                         : fmt::format("{} is in tournament {}.", options_.name, entry_->id()));
  }

  void play() {
    MoveSender sender(options_, server_);
    TurnScheduler scheduler(options_.concurrency, [&](const BotTurn& turn, const TimeShare& share) {
      server_.end_on_fault([&] {
        if (auto move = engine_.choose(turn, server_, share)) sender.send(*std::move(move));
      });
    });
    for (events::Seq after = 0; !foreground_.ending().is_raised();) {
      // The first request is for the cursor, so it is not held.
      const JsonText reply = server_.get("Turns", {{"after", std::to_string(after)},
                                                   {"legalMoves", "false"},
                                                   {"wait", after > 0 ? kShortWait : "0"},
                                                   {"variant", std::string(name_of(options_.variant))}});
      if (after > 0) take_endings(reply.fields());
      const std::vector<BotTurn> turns = take_turns(reply.fields());
      scheduler.add(turns, games_.size());
      if (turns.empty() && entry_ && !is_entry_over_) is_entry_over_ = entry_->is_over();
      if (!last_to_finish_ && has_had_enough()) begin_finishing();
      if (!last_to_finish_) take_offers(reply.fields());
      keep_up();
      if (last_to_finish_ && is_finished(turns.empty())) return;
      after = reply.fields().seq("next");
    }
  }

  std::vector<BotTurn> take_turns(const events::JsonFields& reply) {
    std::vector<BotTurn> turns;
    for (const events::JsonFields& turn : reply.objects("turns")) {
      if (last_to_finish_ && turn.count("gameId") > *last_to_finish_) continue;
      games_.add(turn);
      turns.emplace_back(turn, turn.count("ply"));
    }
    return turns;
  }

  /// A server of version 2 gives no news.
  void take_endings(const events::JsonFields& reply) {
    must_check_games_ = must_check_games_ || !reply.has("endedComplete") || !reply.boolean("endedComplete");
    if (!reply.has("ended")) return;
    for (const events::JsonFields& ending : reply.objects("ended")) {
      if (const auto ended = games_.end(ending)) note_end(*ended);
    }
  }

  void note_end(const ActiveGames::Ended& game) {
    engine_.end_game(game.game, game.result);
    if (game.line.empty()) return;
    has_game_ended_ = true;
    if (game.origin == Origin::queue) queue_.note_game_over();
    const bool is_of_entry = entry_ && game.tournament == entry_->id();
    if (entry_ ? is_of_entry : game.origin == Origin::queue || !options_.queues()) ++games_played_;
    // A tournament's games are summed up at its end.
    if (is_of_entry && !entry_->is_ladder()) return;
    write_out(game.line + "\n");
    flush_out();
  }

  void take_offers(const events::JsonFields& reply) {
    const bool may_have_room = std::exchange(has_game_ended_, false);
    if (options_.accepted.empty() || !reply.has("challenges")) return;
    for (const events::JsonFields& invitation : reply.objects("invitations"))
      answer_invitation(options_, server_, invitation);
    if (reply.objects("challenges").empty() && !(has_challenges_waiting_ && may_have_room)) return;
    // One for each process, so that nobody can take the bot's time from its other games.
    const auto most = static_cast<std::size_t>(options_.concurrency);
    const auto taken = answer_challenges(options_, server_, most - std::min(most, games_.count(Origin::challenge)));
    for (const std::uint32_t game : taken.games) games_.add(game, Origin::challenge);
    has_challenges_waiting_ = taken.has_more;
  }

  /// The queue comes first, so that the check sees a game that began and ended unnoticed.
  void keep_up() {
    const bool is_queueing = options_.queues() && !last_to_finish_;
    const auto now = std::chrono::steady_clock::now();
    if (now < next_upkeep_ && !(is_queueing && queue_.is_out())) return;
    next_upkeep_ = now + kUpkeepPeriod;
    if (is_queueing && queue_.is_out() && games_played_ > 0 && games_.size() == 0) engine_.prepare_for_game();
    if (const auto game = is_queueing ? queue_.poll() : std::nullopt) games_.add(*game, Origin::queue);
    if (!std::exchange(must_check_games_, false)) return;
    for (const ActiveGames::Ended& ended : games_.check()) note_end(ended);
  }

  bool has_had_enough() const {
    return foreground_.is_winding_down() || is_entry_over_ || (options_.games && games_played_ >= *options_.games);
  }

  void stop_seeking() {
    queue_.leave();
    if (entry_) entry_->leave_ladder();
  }

  /// A tournament goes on starting games, so the bot finishes only those that it has now.
  void begin_finishing() {
    stop_seeking();
    const std::set<std::uint32_t> active = games_.fetch();
    last_to_finish_ = active.empty() ? 0 : *active.rbegin();
  }

  /// It waits for the news of the games that it knows, and then asks about any others.
  bool is_finished(bool is_idle) const {
    if (!is_idle || games_.has_any_up_to(*last_to_finish_)) return false;
    const std::set<std::uint32_t> active = games_.fetch();
    return active.empty() || *active.begin() > *last_to_finish_;
  }

  void report_end() {
    const bool has_result = entry_ && (entry_->is_ladder() || entry_->is_over());
    if (has_result) entry_->print_result();
    if (const auto left = games_.fetch(); !left.empty())
      foreground_.tell(fmt::format("Left with the clock running: {} {}.{}", left.size() == 1 ? "game" : "games",
                                   fmt::join(left, ", "), entry_ && !has_result ? "" : " The same command plays on."));
    if (entry_ && !has_result)
      foreground_.tell(
          fmt::format("{} is still in tournament {}. The same command plays on.", options_.name, entry_->id()));
  }

  const BotOptions& options_;
  RetryingClient& server_;
  BotEngine& engine_;
  std::uint32_t& games_played_;
  Foreground& foreground_ = server_.foreground();
  ActiveGames games_{server_};
  QueuePlace queue_{options_, server_};
  std::optional<TournamentEntry> entry_;
  std::optional<std::uint32_t> last_to_finish_;  ///< Set once it begins nothing new.
  std::chrono::steady_clock::time_point next_upkeep_;
  bool is_entry_over_ = false;
  bool must_check_games_ = false;
  bool has_game_ended_ = false;
  bool has_challenges_waiting_ = false;
};

}  // namespace

void play_games(const BotOptions& options, RetryingClient& server, BotEngine& bot_engine, std::uint32_t& games_played) {
  PlayLoop(options, server, bot_engine, games_played).run();
}

}  // namespace hnefatafl::cli
