#include "actors/storage/replicator.h"

#include <fmt/core.h>

#include "actors/runtime/diagnostics.h"
#include "actors/storage/pause.h"

namespace hnefatafl::actors {
namespace {

constexpr std::chrono::milliseconds kPauseBetweenPolls{50};

}  // namespace

Replicator::Replicator(std::unique_ptr<events::JournalReader> reader, events::Log& log, events::Keyring& keyring)
    : reader_(std::move(reader)), log_(log), keyring_(keyring), last_(log.snapshot()->last) {
  copy();
}

void Replicator::run(const std::stop_token& stop, const std::function<void()>& on_replaced) {
  while (pause(stop, kPauseBetweenPolls)) {
    try {
      if (!reader_->refresh(last_)) return on_replaced();
      copy();
      if (is_failing_.exchange(false)) report(Severity::warning, "the journal can be read again");
    } catch (const std::exception& error) {
      if (!is_failing_.exchange(true))
        report(Severity::error, fmt::format("cannot follow the journal: {}", error.what()));
    }
  }
}

// Only a head that the writer has committed is committed here, so no reader sees half an append.
void Replicator::copy() {
  reader_->read([this](const events::Recorded& recorded) {
    log_.restore(recorded);
    last_ = events::EventStamp::of(recorded);
  });
  for (const events::Keyring::Entry& key : reader_->take_keys()) keyring_.replace(key);
  if (last_.seq == log_.head(events::Head::committed)) return;
  log_.commit(last_.seq);
  log_.wake_followers();
}

}  // namespace hnefatafl::actors
