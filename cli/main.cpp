#include <csignal>
#include <cstdio>
#include <exception>

#include "cli/subcommands.h"
#include "cli/support/output.h"

namespace hnefatafl::cli {
namespace {

constexpr int kDone = 0;
constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

void add_subcommands(const Command& program) {
  for (const auto add : {add_serve,   add_organiser, add_tournament, add_worker, add_bot,    add_standings, add_replay,
                         add_report,  add_suite,     add_verify,     add_export, add_import, add_backup,    add_restore,
                         add_salvage, add_key,       add_perft,      add_engine, add_book,   add_train})
    add(program);
}

}  // namespace
}  // namespace hnefatafl::cli

int main(int argc, char** argv) {
  using namespace hnefatafl::cli;
  // A write past RLIMIT_FSIZE then fails, as on a full disk, instead of killing the process.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const bool has_run = run_subcommand(argc, argv, add_subcommands);
    flush_out();
    return has_run ? kDone : kWrongUsage;
  } catch (const UsageError& error) {
    std::fprintf(stderr, "hnefatafl: %s (see --help)\n", error.what());
    return kWrongUsage;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "hnefatafl: %s\n", error.what());
  }
  return kFailed;
}
