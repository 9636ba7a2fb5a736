#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <future>
#include <mutex>
#include <stop_token>

#include "cli/subcommands.h"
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
  RunningSearch(Searcher& searcher, const Position& position, uci::Go go, SearchLimits limits, int lines)
      : position_(position),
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
    const std::string move = outcome_of(position_) ? report_game_over() : search(searcher).name();
    if (go_.is_infinite) wait_for(stop_.get_token());
    is_endless_ = false;
    say(fmt::format("bestmove {}\n", move));
  }

  std::string report_game_over() const {
    say(fmt::format("info string the game is over: {}\n", outcome_of(position_).value().describe()));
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
      return search_lines(searcher, position_, limits, lines_, [this](auto lines) { show_all(lines); })[0].best_move();
    const SearchReport report = searcher.search(position_, limits);
    show(report);
    return report.best_move();
  }

  void show_all(std::span<const SearchReport> lines) const {
    for (int number = 1; const SearchReport& line : lines)
      say(uci::info_line(line, std::chrono::steady_clock::now() - start_, number++));
  }

  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Position position_;
  uci::Go go_;
  SearchLimits limits_;
  std::size_t lines_;
  std::atomic<bool> is_endless_;
  std::stop_source stop_;
  std::future<void> done_;  ///< Last, since its thread uses the rest. Its destructor waits.
};

class UciSession {
 public:
  bool has_quit() const { return has_quit_; }

  void handle_line(std::string_view line) {
    try {
      std::visit([this](const auto& command) { handle(command); }, uci::parse_command(line));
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
  using Settings = std::array<int, uci::kOptions.size()>;

  static int value_of(const Settings& settings, Option option) { return settings.at(static_cast<std::size_t>(option)); }

  static std::unique_ptr<Searcher> searcher_for(const Settings& settings) {
    return std::make_unique<Searcher>(
        SearchSettings{.table_bytes = static_cast<std::size_t>(value_of(settings, Option::hash)) << 20,
                       .threads = value_of(settings, Option::threads)});
  }

  void handle(uci::Word word) {
    switch (word) {
      case uci::Word::uci: return say(uci::introduction("hnefatafl " HNEFATAFL_VERSION));
      case uci::Word::isready: return say("readyok\n");
      case uci::Word::ucinewgame: require_idle(); return searcher_->clear();
      case uci::Word::quit: has_quit_ = true; [[fallthrough]];
      case uci::Word::stop:
        if (search_) search_->stop();
        return wait_for_search();
      case uci::Word::nothing: return;
    }
  }

  void handle(const uci::SetOption& set) {
    require_idle();
    Settings changed = settings_;
    changed.at(static_cast<std::size_t>(set.option)) = set.value;
    try {
      if (set.option == Option::hash || set.option == Option::threads) searcher_ = searcher_for(changed);
    } catch (const std::bad_alloc&) {
      throw BadLine("there is not enough memory for that");
    }
    settings_ = changed;
  }

  void handle(const Line& game) { position_ = game.position(); }

  void handle(const uci::Go& go) {
    for (const Move move : go.only) {
      if (const auto illegal = check_move(position_, move)) throw BadLine("searchmoves: " + illegal->describe());
    }
    require_idle();
    SearchLimits limits = limits_for(go.is_infinite ? GoLimits{} : go.go_limits, position_.side_to_move,
                                     Millis{value_of(settings_, Option::move_overhead)});
    limits.only = go.only;
    if (const int level = value_of(settings_, Option::level); level > 0 && !outcome_of(position_))
      limits = at_level(limits, level, position_, static_cast<std::uint64_t>(value_of(settings_, Option::seed)));
    search_.emplace(*searcher_, position_, go, std::move(limits), value_of(settings_, Option::multi_pv));
  }

  void require_idle() {
    if (search_ && search_->needs_stop()) throw BadLine("a search with no limit is running; send stop first");
    wait_for_search();
  }

  void wait_for_search() {
    if (search_) search_->wait();
    search_.reset();
  }

  Settings settings_ = [] {
    Settings initial{};
    std::ranges::transform(uci::kOptions, initial.begin(), &uci::OptionRange::initial);
    return initial;
  }();
  std::unique_ptr<Searcher> searcher_ = searcher_for(settings_);
  Position position_ = start_position();
  std::optional<RunningSearch> search_;
  bool has_quit_ = false;
};

/// Speaks UCI on standard input and output, until `quit` or the end of the input.
void run_engine() {
  UciSession session;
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

}  // namespace

void add_engine(const Command& program) { program.add("engine", "Be the house as a UCI engine", run_engine); }

}  // namespace hnefatafl::cli
