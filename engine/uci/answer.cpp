#include "engine/uci/answer.h"

#include <fmt/format.h>

#include "engine/uci/command.h"
#include "engine/util/ascii.h"

namespace hnefatafl::engine::uci {

std::string introduction(std::string_view name) {
  std::string text = fmt::format("id name {}\nid author the hnefatafl project\n", name);
  for (const OptionRange& option : kOptions) {
    text += fmt::format("option name {} type spin default {} min {} max {}\n", option.name, option.initial,
                        option.lowest, option.highest);
  }
  return text + "uciok\n";
}

std::string info_line(const SearchReport& report, std::chrono::nanoseconds elapsed, std::optional<int> multi_pv) {
  const auto mate = moves_to_win(report.score);
  const double seconds = std::max(std::chrono::duration<double>(elapsed).count(), 1e-6);
  return fmt::format("info depth {}{} score {} {} nodes {} nps {:.0f} time {} pv {}\n", report.depth,
                     multi_pv ? fmt::format(" multipv {}", *multi_pv) : "", mate ? "mate" : "cp",
                     mate.value_or(report.score), report.nodes, static_cast<double>(report.nodes) / seconds,
                     std::chrono::floor<Millis>(elapsed).count(), names_of(report.line));
}

bool Answer::read(std::string_view line) {
  const std::string_view kind = take_word(line);
  if (equal_ignoring_case(kind, "bestmove")) {
    move = take_word(line);
    return true;
  }
  if (!equal_ignoring_case(kind, "info")) return false;
  std::string depth;
  for (auto word = take_word(line); !word.empty(); word = take_word(line)) {
    if (equal_ignoring_case(word, "string")) {
      remark = trim(line);
      break;
    }
    if (equal_ignoring_case(word, "depth")) depth = fmt::format("depth {} ", take_word(line));
    if (equal_ignoring_case(word, "score")) {
      const std::string_view unit = take_word(line);
      assessment = fmt::format("{}score {} {}", depth, unit, take_word(line));
    }
  }
  return false;
}

}  // namespace hnefatafl::engine::uci
