#include "events/journal/head_note.h"

#include <fmt/core.h>

namespace hnefatafl::events {

// The number is there twice, so that a torn or damaged note is ignored.
Seq HeadNote::read(const std::filesystem::path& journal) {
  std::ifstream file(path_for(journal));
  Seq head = 0;
  Seq again = 0;
  return file >> head >> again && head == again ? head : 0;
}

HeadNote::~HeadNote() {
  std::error_code harmless;
  remove(path_, harmless);
}

void HeadNote::write(Seq head) {
  if (!file_.is_open()) file_.open(path_);
  file_.clear();
  file_.seekp(0) << fmt::format("{0:010} {0:010}\n", head) << std::flush;
}

}  // namespace hnefatafl::events
