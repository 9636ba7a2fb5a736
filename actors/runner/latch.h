#pragma once

#include <poll.h>
#include <sys/eventfd.h>

#include <atomic>
#include <chrono>

#include "events/support/descriptor.h"

namespace hnefatafl::actors {

/// A flag that is raised once, from any thread or a signal handler, and that `poll` can wait for.
class Latch {
 public:
  void raise() {
    is_raised_ = true;
    eventfd_write(signal_.get(), 1);
  }

  bool is_raised() const { return is_raised_; }
  int fd() const { return signal_.get(); }

  /// Says whether it is raised. A signal may cut the wait short.
  bool wait_for(std::chrono::milliseconds time) const {
    pollfd raised{signal_.get(), POLLIN, 0};
    poll(&raised, 1, static_cast<int>(time.count()));
    return is_raised_;
  }

 private:
  events::Descriptor signal_ = events::Descriptor::checked(eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC), "eventfd");
  std::atomic<bool> is_raised_ = false;
};

}  // namespace hnefatafl::actors
