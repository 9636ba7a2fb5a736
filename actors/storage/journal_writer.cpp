#include "actors/storage/journal_writer.h"

#include <fmt/core.h>

#include <utility>

#include "actors/runtime/diagnostics.h"
#include "actors/storage/pause.h"

namespace hnefatafl::actors {
namespace {

using events::Head;

constexpr std::chrono::milliseconds kPauseBetweenTries{500};

}  // namespace

JournalWriter::JournalWriter(events::Journal& journal, events::Log& log, const events::Keyring& keyring,
                             std::size_t saved_keys, std::shared_ptr<JournalInbox> inbox)
    : journal_(journal), log_(log), keyring_(keyring), saved_keys_(saved_keys), inbox_(std::move(inbox)) {
  follow();
  write();
  thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void JournalWriter::follow() {
  follower_.emplace(log_, Head::appended, [inbox = inbox_] { inbox->announce_events(); });
}

void JournalWriter::work(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    if (follower_) {
      inbox_->wait_for_work(stop);
    } else {
      pause(stop, kPauseBetweenTries);
    }
    const JournalInbox::Job job = inbox_->take_job();
    if (!follower_) try_again();
    if (follower_) write();
    // A job that is still waiting at the end would have nobody to answer to.
    if (job && !stop.stop_requested()) job(journal_);
  }
}

void JournalWriter::write() {
  const events::Seq saved = log_.head(Head::committed);
  const events::Seq head = follower_->skip_to_head();
  if (head == saved) return;
  // Read after the head, because a key is issued before its account is appended.
  const auto keys = keyring_.entries(saved_keys_);
  saved_keys_ += keys.size();
  const auto began = std::chrono::steady_clock::now();
  try {
    journal_.append(log_, saved, head, keys);
  } catch (const std::exception& error) {
    report(
        Severity::error,
        fmt::format("cannot write the journal: {}. Until it can, writes are refused and no clock runs.", error.what()));
    follower_.reset();
    return log_.suspend();
  }
  commit_seconds_.Observe(std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
  log_.commit(head);
}

void JournalWriter::try_again() {
  try {
    journal_.try_out();
  } catch (const std::exception&) {
    return;
  }
  report(Severity::warning, "the journal can be written again");
  log_.resume();
  follow();
}

}  // namespace hnefatafl::actors
