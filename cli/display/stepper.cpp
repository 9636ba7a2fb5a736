#include "cli/display/stepper.h"

#include <algorithm>
#include <cstdlib>

#include "cli/display/terminal.h"
#include "cli/support/output.h"
#include "events/support/unicode.h"

namespace hnefatafl::cli {
namespace {

using Key = Terminal::Key;

constexpr std::size_t kLongStep = 10;
constexpr std::string_view kHelp = "Left, Right: one ply   Up, Down: ten   Home, End   q: quit";

/// A line that is too wide goes on in further rows, so that the whole of a note can be read.
void add_wrapped(std::vector<std::string>& rows, std::string_view line, std::size_t columns) {
  do {
    const std::string_view part = events::first_columns(line, std::max<std::size_t>(columns, 2));
    rows.emplace_back(part);
    line.remove_prefix(part.size());
  } while (!line.empty());
}

/// The titles, then the events around the marked one. Those after it matter more, since they belong to its ply.
std::vector<std::string> event_rows(const GameText& text, std::size_t ply, Terminal::Size room) {
  const std::vector<std::string> lines = text.event_lines(ply);
  std::vector<std::string> rows;
  std::size_t marked = 0;
  for (std::size_t i = 1; i < lines.size(); ++i) {
    if (i == text.marked_line(ply)) marked = rows.size();
    add_wrapped(rows, lines[i], room.columns);
  }
  const std::size_t shown = std::min(rows.size(), room.rows - 1);
  const std::size_t first = std::min(marked - std::min(marked, shown / 4), rows.size() - shown);
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(first));
  rows.resize(shown);
  rows.insert(rows.begin(), lines.front());
  return rows;
}

void draw(const GameText& text, std::size_t ply) {
  const Terminal::Size size = Terminal::size();
  const char* no_colour = std::getenv("NO_COLOR");
  std::vector<std::string> rows = text.heading(ply, no_colour == nullptr || *no_colour == '\0');
  if (size.rows > rows.size() + 1) {
    const auto events = event_rows(text, ply, {size.rows - rows.size() - 1, size.columns});
    rows.insert(rows.end(), events.begin(), events.end());
  }
  rows.resize(size.rows - 1);
  std::string frame = "\x1B[H\x1B[?7l";  // From the top, and without wrapping.
  for (const std::string& row : rows) frame.append("\x1B[K").append(row).append("\n");
  write_out(frame.append("\x1B[K").append(kHelp).append("\x1B[?7h"));
  flush_out();
}

}  // namespace

void step_through(const GameText& text, std::size_t ply, events::Descriptor keyboard) {
  Terminal terminal(std::move(keyboard));
  for (;;) {
    draw(text, ply);
    switch (terminal.next_key()) {
      case Key::left: ply -= std::min<std::size_t>(ply, 1); break;
      case Key::right: ply = std::min(ply + 1, text.plies()); break;
      case Key::up: ply -= std::min(ply, kLongStep); break;
      case Key::down: ply = std::min(ply + kLongStep, text.plies()); break;
      case Key::home: ply = 0; break;
      case Key::end: ply = text.plies(); break;
      case Key::quit: return;
      case Key::other: break;
    }
  }
}

}  // namespace hnefatafl::cli
