#include <fmt/core.h>
#include <unistd.h>

#include <condition_variable>
#include <future>
#include <mutex>
#include <stop_token>

#include "cli/house/bologna_client.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "cli/support/output.h"
#include "engine/rules/fen.h"
#include "engine/rules/legality.h"
#include "engine/search/multi_pv.h"
#include "engine/uci/answer.h"
#include "engine/uci/command.h"
#include "engine/uci/line_buffer.h"

namespace hnefatafl::cli {
namespace {

using namespace engine;
using uci::BadLine;
using uci::Option;

void say(std::string_view lines) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  write_out(lines);
  flush_out();
}

void wait_for(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait(lock, stop, [] { return false; });
}

/// One `go`, answered on a thread of its own.
class RunningSearch {
 public:
  RunningSearch(Searcher& searcher, Line game, uci::Go go, SearchLimits limits, int lines)
      : game_(std::move(game)),
        go_(std::move(go)),
        limits_(std::move(limits)),
        lines_(static_cast<std::size_t>(lines)),
        is_endless_(go_.is_infinite ||
                    (!limits_.must_stop && !go_.go_limits.depth && limits_.nodes >= SearchLimits{}.nodes)),
        done_(std::async(std::launch::async, [this, &searcher] { answer(searcher); })) {}

  ~RunningSearch() { stop(); }
  RunningSearch(const RunningSearch&) = delete;
  RunningSearch& operator=(const RunningSearch&) = delete;

  bool needs_stop() const { return is_endless_; }
  void stop() { stop_.request_stop(); }
  void wait() { done_.get(); }

 private:
  void answer(Searcher& searcher) {
    const std::string move = game_.outcome() ? report_game_over() : search(searcher).name();
    if (go_.is_infinite) wait_for(stop_.get_token());
    is_endless_ = false;
    say(fmt::format("bestmove {}\n", move));
  }

  std::string report_game_over() const {
    say(fmt::format("info string the game is over: {}\n", game_.outcome().value().describe()));
    return "0000";
  }

  Move search(Searcher& searcher) const {
    std::uint64_t nodes_shown = 0;
    const auto show = [&](const SearchReport& report) {
      if (lines_ == 1 && std::exchange(nodes_shown, report.nodes) != report.nodes)
        say(uci::info_line(report, std::chrono::steady_clock::now() - start_));
    };
    SearchLimits limits = limits_;
    limits.must_stop = [this] { return stop_.stop_requested() || (limits_.must_stop && limits_.must_stop()); };
    limits.goes_deeper = [&](const SearchReport& report) {
      show(report);
      const int win_in = moves_to_win(report.score).value_or(0);
      return (win_in <= 0 || win_in > go_.mate.value_or(0)) && (!limits_.goes_deeper || limits_.goes_deeper(report));
    };
    if (lines_ > 1)
      return search_lines(searcher, game_, limits, lines_, [this](auto lines) { show_all(lines); })[0].best_move();
    const SearchReport report = searcher.search(game_, limits);
    show(report);
    return report.best_move();
  }

  void show_all(std::span<const SearchReport> lines) const {
    for (int number = 1; const SearchReport& line : lines)
      say(uci::info_line(line, std::chrono::steady_clock::now() - start_, number++));
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Line game_;
  uci::Go go_;
  SearchLimits limits_;
  std::size_t lines_;
  std::atomic<bool> is_endless_;
  std::stop_source stop_;
  std::future<void> done_;  ///< Last, since its thread uses the rest. Its destructor waits.
};

class UciSession {
 public:
  explicit UciSession(HouseEngine& house) : house_(house) {}

  bool has_quit() const { return has_quit_; }

  void handle_line(std::string_view line) {
    try {
      std::visit([this](const auto& command) { handle(command); }, uci::parse_command(line, game_.start().variant));
    } catch (const BadLine& fault) {
      say(fmt::format("info string error: {}\n", fault.what()));
    }
  }

  /// A script that ends its input still gets the answers that it asked for.
  void end_input() {
    if (search_ && search_->needs_stop()) search_->stop();
    wait_for_search();
  }

 private:
  void handle(uci::Word word) {
    switch (word) {
      case uci::Word::uci: return say(uci::introduction("hnefatafl " HNEFATAFL_VERSION));
      case uci::Word::isready: return say("readyok\n");
      case uci::Word::ucinewgame: require_idle(); return house_.searcher().clear();
      case uci::Word::quit: has_quit_ = true; [[fallthrough]];
      case uci::Word::stop:
        if (search_) search_->stop();
        return wait_for_search();
      case uci::Word::nothing: return;
    }
  }

  void handle(const uci::SetOption& set) {
    require_idle();
    if (set.option == Option::variant && set.value != house_.value_of(Option::variant))
      game_ = Line(start_position(static_cast<Variant>(set.value)));
    house_.set(set);
  }

  void handle(const Line& game) { game_ = game; }

  void handle(const uci::Go& go) {
    for (const Move move : go.only) {
      if (const auto illegal = check_move(game_.position(), move)) throw BadLine("searchmoves: " + illegal->describe());
    }
    require_idle();
    SearchLimits limits = house_.limits_for(go.is_infinite ? GoLimits{} : go.go_limits, game_);
    if (!go.only.empty()) limits.only = go.only;
    search_.emplace(house_.searcher(), game_, go, std::move(limits), house_.value_of(Option::multi_pv));
  }

  void require_idle() {
    if (search_ && search_->needs_stop()) throw BadLine("a search with no limit is running; send stop first");
    wait_for_search();
  }

  void wait_for_search() {
    if (search_) search_->wait();
    search_.reset();
  }

  HouseEngine& house_;
  Line game_{start_position()};
  std::optional<RunningSearch> search_;
  bool has_quit_ = false;
};

/// Speaks UCI on standard input and output, until `quit` or the end of the input.
void speak_uci(HouseEngine& house) {
  UciSession session(house);
  uci::LineBuffer input;
  std::array<char, 4096> bytes{};
  for (ssize_t size = 1; size > 0;) {
    size = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (size < 0) throw std::system_error(errno, std::generic_category(), "cannot read the input");
    input.add(size > 0 ? std::string_view(bytes.data(), static_cast<std::size_t>(size)) : "\n");
    while (const auto line = input.take_line()) {
      session.handle_line(*line);
      if (session.has_quit()) return;
    }
  }
  session.end_input();
}

struct EngineOptions {
  std::optional<BolognaSeat> seat;
  GoLimits limits;
  std::vector<uci::SetOption> settings;
};

void run_engine(const EngineOptions& options) {
  if (!options.seat && options.limits != GoLimits{})
    throw UsageError("--nodes, --depth and --movetime need --bologna; in UCI, go has the limits");
  HouseEngine house;
  for (const uci::SetOption& set : options.settings) house.set(set);
  options.seat ? play_on_referee(*options.seat, options.limits, house) : speak_uci(house);
}

uci::SetOption read_setting(const FlagValue& given) {
  const auto [name, value] = read_engine_option(given);
  try {
    return std::get<uci::SetOption>(uci::parse_command(fmt::format("setoption name {} value {}", name, value)));
  } catch (const BadLine& fault) {
    given.refuse(fault.what());
  }
}

BolognaSeat read_seat(const std::vector<std::string>& words) {
  const auto side = engine::bologna::parse_role(words.at(0));
  if (!side) FlagValue{"--bologna ROLE", words[0]}.refuse_as_not("WHITE or BLACK");
  BolognaSeat seat{*side};
  if (words.size() > 1) seat.time = std::chrono::seconds(FlagValue{"--bologna SECONDS", words[1]}.number(1, 86'400));
  if (words.size() > 2) seat.address = FlagValue{"--bologna ADDRESS", words[2]}.filled();
  return seat;
}

void declare(const Command& command, EngineOptions& options) {
  command.words("--bologna", "ROLE [SECONDS [ADDRESS]]",
                "Play one game on a Bologna referee, as WHITE or BLACK (default 60 and localhost)", 3,
                [&](const std::vector<std::string>& words) { options.seat = read_seat(words); });
  command
      .flag("--option", "NAME=VALUE", "Sets a UCI option at the start; may be repeated",
            [&](const FlagValue& given) { options.settings.push_back(read_setting(given)); })
      .repeated();
  add_limits(command, options.limits, ", with --bologna", " (default: nearly all of SECONDS)");
}

}  // namespace

void add_engine(const Command& program) {
  program.add("engine", "Be the house as a UCI engine or a Bologna bot", declare, run_engine);
}

}  // namespace hnefatafl::cli
