#include "cli/display/terminal.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/signalfd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace hnefatafl::cli {
namespace {

using events::Descriptor;
using Key = Terminal::Key;

constexpr char kEscape = '\x1B';

/// How long the rest of an escape sequence may take. After that, Esc itself was pressed.
constexpr int kEscapeMillis = 100;

struct Binding {
  std::string_view bytes;
  Key key;
};

constexpr auto kBindings = std::to_array<Binding>({
    {"\x1B[D", Key::left},  {"\x1BOD", Key::left}, {"h", Key::left},      {"\x1B[C", Key::right},
    {"\x1BOC", Key::right}, {"l", Key::right},     {" ", Key::right},     {"\x1B[A", Key::up},
    {"\x1BOA", Key::up},    {"k", Key::up},        {"\x1B[B", Key::down}, {"\x1BOB", Key::down},
    {"j", Key::down},       {"\x1B[H", Key::home}, {"\x1BOH", Key::home}, {"\x1B[1~", Key::home},
    {"\x1B[7~", Key::home}, {"\x1B[F", Key::end},  {"\x1BOF", Key::end},  {"\x1B[4~", Key::end},
    {"\x1B[8~", Key::end},  {"q", Key::quit},      {"Q", Key::quit},      {"\x1B", Key::quit},
    {"\x03", Key::quit},    {"\x04", Key::quit},
});

/// The size of the first key's bytes, or 0 if more of them must come.
std::size_t size_of_first_key(std::string_view typed) {
  if (typed.front() != kEscape) return 1;
  if (typed.size() == 1) return 0;
  if (typed[1] != '[' && typed[1] != 'O') return 2;
  const std::size_t last = typed.find_first_not_of("0123456789;", 2);
  return last == std::string_view::npos ? 0 : last + 1;
}

}  // namespace

Descriptor Terminal::find_keyboard(bool stdin_is_taken) {
  const char* kind = std::getenv("TERM");
  if (isatty(STDOUT_FILENO) == 0 || (kind != nullptr && std::string_view(kind) == "dumb")) return {};
  if (stdin_is_taken) return Descriptor(::open("/dev/tty", O_RDONLY | O_CLOEXEC));
  return Descriptor(isatty(STDIN_FILENO) != 0 ? dup(STDIN_FILENO) : -1);
}

Terminal::Terminal(Descriptor keyboard) : keyboard_(std::move(keyboard)) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGWINCH}) sigaddset(&signals, signal);
  signals_ = Descriptor::checked(signalfd(-1, &signals, SFD_CLOEXEC), "signalfd");
  pthread_sigmask(SIG_BLOCK, &signals, &mask_before_);

  tcgetattr(keyboard_.get(), &modes_before_);
  termios modes = modes_before_;
  modes.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO | ISIG);
  modes.c_cc[VMIN] = 1;
  modes.c_cc[VTIME] = 0;
  tcsetattr(keyboard_.get(), TCSANOW, &modes);
  std::fputs("\x1B[?1049h\x1B[?25l", stdout);  // The alternate screen, with the cursor hidden.
}

Terminal::~Terminal() {
  std::fputs("\x1B[?25h\x1B[?1049l", stdout);
  std::fflush(stdout);
  tcsetattr(keyboard_.get(), TCSANOW, &modes_before_);
  pthread_sigmask(SIG_SETMASK, &mask_before_, nullptr);
}

Terminal::Size Terminal::size() {
  winsize window{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_row == 0 || window.ws_col == 0) return {24, 80};
  return {window.ws_row, window.ws_col};
}

Key Terminal::next_key() {
  if (typed_.empty()) {
    std::array<pollfd, 2> sources{{{keyboard_.get(), POLLIN, 0}, {signals_.get(), POLLIN, 0}}};
    if (poll(sources.data(), sources.size(), -1) < 0) return Key::other;
    if (signalfd_siginfo signal{}; sources[1].revents != 0 && ::read(signals_.get(), &signal, sizeof signal) > 0) {
      return signal.ssi_signo == SIGWINCH ? Key::other : Key::quit;
    }
    if (!read_more(0)) return Key::quit;
  }
  std::size_t size = size_of_first_key(typed_);
  while (size == 0) size = read_more(kEscapeMillis) ? size_of_first_key(typed_) : typed_.size();
  const auto* const binding = std::ranges::find(kBindings, typed_.substr(0, size), &Binding::bytes);
  typed_.erase(0, size);
  return binding == kBindings.end() ? Key::other : binding->key;
}

bool Terminal::read_more(int millis) {
  pollfd source{keyboard_.get(), POLLIN, 0};
  std::array<char, 64> bytes{};
  const ssize_t size = poll(&source, 1, millis) > 0 ? ::read(keyboard_.get(), bytes.data(), bytes.size()) : 0;
  if (size > 0) typed_.append(bytes.data(), static_cast<std::size_t>(size));
  return size > 0;
}

}  // namespace hnefatafl::cli
