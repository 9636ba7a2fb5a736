#include "cli/support/output.h"

#include <cerrno>
#include <cstdio>
#include <system_error>

namespace hnefatafl::cli {
namespace {

void check(bool is_written) {
  if (!is_written) throw std::system_error(errno, std::generic_category(), "cannot write the output");
}

}  // namespace

void write_out(std::string_view text) { check(std::fwrite(text.data(), 1, text.size(), stdout) == text.size()); }

void flush_out() { check(std::fflush(stdout) == 0); }

}  // namespace hnefatafl::cli
