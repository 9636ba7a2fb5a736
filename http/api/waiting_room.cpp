#include "http/api/waiting_room.h"

#include <set>

namespace hnefatafl::http {

WaitingRoom::Ticket WaitingRoom::hold(Subject subject, SteadyTime deadline, Task resume) {
  const Ticket ticket{subject, ++issued_};
  held_.emplace(ticket, Held{timers_.add(deadline, [this, ticket] { release(ticket); }), std::move(resume)});
  return ticket;
}

void WaitingRoom::cancel(const Ticket& ticket) {
  if (const auto entry = held_.extract(ticket)) timers_.cancel(entry.mapped().timer);
}

void WaitingRoom::notify(Subject subject) {
  const Ticket last{subject, issued_};
  for (;;) {
    const auto next = held_.lower_bound({subject, 0});
    if (next == held_.end() || next->first > last) return;
    release(next->first);
  }
}

void WaitingRoom::notify_all() {
  std::set<Subject> subjects;
  for (const auto& [ticket, held] : held_) subjects.insert(ticket.first);
  for (const Subject& subject : subjects) notify(subject);
}

void WaitingRoom::release(const Ticket& ticket) {
  const auto entry = held_.extract(ticket);
  timers_.cancel(entry.mapped().timer);
  entry.mapped().resume();
}

}  // namespace hnefatafl::http
