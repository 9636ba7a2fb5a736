#pragma once

#include <termios.h>

#include <csignal>
#include <cstddef>
#include <string>

#include "events/support/descriptor.h"

namespace hnefatafl::cli {

/// Switches the terminal to the alternate screen and to non-canonical input. The destructor restores both.
class Terminal {
 public:
  enum class Key { left, right, up, down, home, end, quit, other };

  struct Size {
    std::size_t rows;
    std::size_t columns;
  };

  /// Where keys can come from: standard input, or the controlling terminal if that input is taken. There is none unless
  /// standard output is a terminal that can move its cursor.
  static events::Descriptor find_keyboard(bool stdin_is_taken);

  explicit Terminal(events::Descriptor keyboard);
  ~Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;

  static Size size();

  /// A change of size counts as `other`, and a signal to stop as `quit`.
  Key next_key();

 private:
  /// Adds typed bytes to `typed_`, and says whether any came in time.
  bool read_more(int millis);

  events::Descriptor keyboard_;
  events::Descriptor signals_;
  termios modes_before_{};
  sigset_t mask_before_{};
  std::string typed_;
};

}  // namespace hnefatafl::cli
