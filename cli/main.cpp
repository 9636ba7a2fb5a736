#include <cstdio>
#include <exception>

#include "cli/command_line.h"

int main(int argc, char** argv) {
  using namespace hnefatafl::cli;
  try {
    const int status = run_command_line(argc, argv);
    if (status != kDone || std::fflush(stdout) == 0) return status;
    std::perror("hnefatafl: cannot write the output");
  } catch (const std::exception& error) {
    std::fprintf(stderr, "hnefatafl: %s\n", error.what());
  }
  return kFailed;
}
