#include "events/archive/index_rows.h"

#include <algorithm>

#include "events/formats/bytes.h"

namespace hnefatafl::events {

// A run is its gap from the one before, with two flags in the low bits, and then its length unless that is 1.
void SeqRuns::each_run(std::string_view bytes, auto visit) {
  Run run;
  for (ByteReader reader(bytes); !reader.is_done(); visit(run)) {
    const std::uint64_t head = reader.take("place");
    run.after = run.last + head / 4;
    run.is_moves = (head & 2U) != 0;
    run.last = run.after + ((head & 1U) != 0 ? reader.take("place") : 1);
  }
}

void SeqRuns::close_run() {
  const Seq length = open_.last - open_.after;
  if (length == 0) return;
  ByteWriter writer(bytes_);
  writer.put(4 * (open_.after - written_) + (open_.is_moves ? 2 : 0) + (length > 1 ? 1 : 0));
  if (length > 1) writer.put(length);
  written_ = open_.last;
}

void SeqRuns::add(Seq seq, bool is_move) {
  if (seq != open_.last + 1 || is_move != open_.is_moves) {
    close_run();
    open_ = {.after = seq - 1, .is_moves = is_move};
  }
  open_.last = seq;
}

std::string SeqRuns::finish() && {
  close_run();
  return std::move(bytes_);
}

std::vector<Seq> SeqRuns::seqs_in(std::string_view bytes) {
  std::vector<Seq> seqs;
  each_run(bytes, [&seqs](const Run& run) {
    for (Seq seq = run.after; seq < run.last;) seqs.push_back(++seq);
  });
  return seqs;
}

std::size_t SeqRuns::moves_before(Seq seq, std::string_view bytes) {
  std::size_t moves = 0;
  each_run(bytes, [&](const Run& run) {
    if (run.is_moves) moves += std::clamp(seq - 1, run.after, run.last) - run.after;
  });
  return moves;
}

}  // namespace hnefatafl::events
