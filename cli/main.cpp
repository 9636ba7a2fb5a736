#include <csignal>
#include <cstdio>
#include <exception>

#include "cli/command_line.h"
#include "cli/output.h"

int main(int argc, char** argv) {
  using namespace hnefatafl::cli;
  // A limit on file size then fails the write, as a full disk does.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const int status = run_command_line(argc, argv);
    flush_out();
    return status;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "hnefatafl: %s\n", error.what());
  }
  return kFailed;
}
