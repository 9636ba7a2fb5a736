#include "actors/storage/journal_writer.h"

#include <fmt/core.h>

#include <utility>

#include "actors/runtime/diagnostics.h"

namespace hnefatafl::actors {
namespace {

using events::Head;

constexpr std::chrono::milliseconds kPauseBetweenTries{500};

}  // namespace

JournalWriter::JournalWriter(events::Journal& journal, events::Log& log, const events::Keyring& keyring,
                             std::size_t saved_keys)
    : journal_(journal), log_(log), keyring_(keyring), saved_keys_(saved_keys) {
  follow();
  write();
  thread_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
}

void JournalWriter::follow() {
  const auto ring = [bell = bell_] {
    const std::scoped_lock lock(bell->mutex);
    bell->has_news = true;
    bell->rung.notify_one();
  };
  follower_.emplace(log_, Head::appended, ring);
}

void JournalWriter::submit(Job job) {
  const std::scoped_lock lock(bell_->mutex);
  bell_->jobs.push_back(std::move(job));
  bell_->rung.notify_one();
}

void JournalWriter::work(const std::stop_token& stop) {
  while (!stop.stop_requested()) {
    // A job that is still waiting at the end would have nobody to answer to.
    if (const Job job = await_work(stop); job && !stop.stop_requested()) job(journal_);
    if (!follower_) try_again();
    if (follower_) write();
  }
}

JournalWriter::Job JournalWriter::await_work(const std::stop_token& stop) {
  std::unique_lock lock(bell_->mutex);
  if (follower_) {
    bell_->rung.wait(lock, stop, [this] { return std::exchange(bell_->has_news, false) || !bell_->jobs.empty(); });
  } else {
    bell_->rung.wait_for(lock, stop, kPauseBetweenTries, [] { return false; });
  }
  if (bell_->jobs.empty()) return nullptr;
  Job job = std::move(bell_->jobs.front());
  bell_->jobs.pop_front();
  return job;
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
