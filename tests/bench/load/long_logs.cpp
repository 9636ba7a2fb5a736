// What a folder of 100,000 and of 1,000,000 finished games costs, beside the release that held it all in memory.

#include "tests/bench/load/load.h"
#include "tests/support/client.h"
#include "tests/support/scratch.h"

namespace hnefatafl::test {
namespace {

using Figures = std::map<std::string, double>;

constexpr std::array kFilters{"",
                              "status=active",
                              "endReason=agreement",
                              "status=draw",
                              "tournamentId=1&before=50000",
                              "player=a&result=win",
                              "opening=nflfwhqc",
                              "opening=none&player=a",
                              "since=2020-01-01&player=a&side=attackers",
                              "player=a&opponent=b&endReason=timeout",
                              "player=b&tournamentId=1&result=loss&endReason=king_captured&limit=10"};

double megabytes(auto bytes) { return static_cast<double>(bytes) / 1e6; }

/// A program, and the folder of a tournament that it has played.
class PlayedTournament {
 public:
  PlayedTournament(std::string setup, std::size_t games) : setup_(std::move(setup)), games_(games) {
    const Run run = timed(fmt::format("hnefatafl tournament --engine a=random --engine b=random --games {} "
                                      "--concurrency 2 --seed 1 --json --data {}",
                                      games, folder()),
                          setup_);
    check_standings(Json(run.result.out), games);
    add("tournament s", run.seconds);
    add("tournament MB", megabytes(run.result.peak_bytes));
    double bytes = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder()))
      bytes += static_cast<double>(file.file_size());
    add("disk MB", megabytes(bytes));
  }

  /// The start is over when the rating board and the director have answered.
  void serve(int requests) {
    const auto start = Stopwatch::now();
    const ServerProcess server("--data " + folder(), setup_);
    Client client(server.port);
    ok(client.get("Leaderboard"));
    check_standings(ok(client.get("Tournament?tournamentId=1")), games_);
    add("start-up s", seconds_since(start));
    for (const char* filter : kFilters) {
      const auto first = Stopwatch::now();
      for (int i = 0; i < requests; ++i) {
        if (client.get(fmt::format("Games?{}", filter)).status != 200) throw std::runtime_error("Games failed");
      }
      add(fmt::format("Games?{} ms", filter), seconds_since(first) * 1000 / requests);
    }
    add("serve MB", megabytes(server.resident_bytes()));
  }

  void replay(std::size_t round) {
    add("replay s",
        timed(fmt::format("hnefatafl replay {} --game {}", folder(), 1 + round * 7919 * 11 % games_), setup_).seconds);
  }

  void measure(const std::string& name, const std::string& command) {
    const Run run = timed(fmt::format(fmt::runtime(command), folder()), setup_);
    add(name + " s", run.seconds);
    add(name + " MB", megabytes(run.result.peak_bytes));
  }

  Figures report(std::string_view whose) const {
    Figures figures;
    for (const auto& [name, each] : samples_)
      fmt::print("{}, {} games, {}: {:.4g}\n", whose, games_, name, figures[name] = median(each));
    return figures;
  }

 private:
  std::string folder() const { return scratch_.path("data"); }
  void add(const std::string& name, double value) { samples_[name].push_back(value); }

  Scratch scratch_{"build"};
  std::string setup_;
  std::size_t games_;
  std::map<std::string, std::vector<double>> samples_;
};

void judge_long_logs(Bench& bench, const Figures& small, const Figures& large, const Figures& released_small,
                     const Figures& released) {
  for (const auto& [name, value] : large) {
    const bool is_cost_of_a_question = name.starts_with("Games") || name == "start-up s" || name == "replay s";
    if (is_cost_of_a_question || name == "serve MB" || name == "export MB")
      bench.at_most(name + ", 1,000,000 games over 100,000", value / small.at(name), 1.5);
  }
  for (const auto& [name, target] :
       Figures{{"start-up s", 30}, {"serve MB", 15}, {"replay s", 100}, {"tournament MB", 10}, {"tournament s", 0.8}})
    bench.at_least(name + ", the release's over ours", released.at(name) / large.at(name), target);
  bench.at_most("disk, ours over the release's", large.at("disk MB") / released.at("disk MB"), 1.5);
  bench.at_least("export s, the release's over ours", released_small.at("export s") / small.at("export s"), 5);
  // A running tournament keeps 8 bytes a game, in several copies. No tournament is longer than this one.
  for (const char* name : {"import MB", "verify MB"})
    bench.at_most(fmt::format("{}, over what the release needs to serve", name),
                  large.at(name) / released.at("serve MB"), 0.1);
}

}  // namespace

void measure_long_logs(Bench& bench) {
  const auto release = bench.peer("--release");
  if (!release) return;
  PlayedTournament released_small(setup_for(*release), 100'000);
  PlayedTournament small("", 100'000);
  PlayedTournament released(setup_for(*release), 1'000'000);
  PlayedTournament large("", 1'000'000);
  released.serve(20);
  released.replay(1);
  for (std::size_t round = 0; round < 15; ++round) {
    for (PlayedTournament* each : {&small, &large}) {
      each->serve(200);
      each->replay(round);
    }
  }
  const std::string export_all = "hnefatafl export {} > /dev/null";
  for (int round = 0; round < 3; ++round) {
    for (PlayedTournament* each : {&released_small, &small}) each->measure("export", export_all);
  }
  large.measure("export", export_all);
  for (PlayedTournament* each : {&small, &large}) {
    each->measure("verify", "hnefatafl verify {}");
    each->measure("import", "hnefatafl export {0} | hnefatafl import - --data {0}-copy");
  }
  const Figures before_small = released_small.report("the release");
  const Figures before = released.report("the release");
  const Figures ours_small = small.report("ours");
  judge_long_logs(bench, ours_small, large.report("ours"), before_small, before);
}

}  // namespace hnefatafl::test
