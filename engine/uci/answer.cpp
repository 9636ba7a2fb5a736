#include "engine/uci/answer.h"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "engine/uci/command.h"
#include "engine/util/ascii.h"

namespace hnefatafl::engine::uci {
namespace {

/// Leaves the figure as it is, unless the next word is a number in the range. Some engines write 12.0 or +12.
template <class Number>
void take_figure(std::string_view& words, std::optional<Number>& figure, double lowest, double highest) {
  std::string_view word = take_word(words);
  if (word.starts_with('+')) word.remove_prefix(1);
  if (const auto number = parse_number(word, lowest, highest)) figure = static_cast<Number>(std::llround(*number));
}

}  // namespace

std::string introduction(std::string_view name) {
  std::string text = fmt::format("id name {}\nid author the hnefatafl project\n", name);
  for (const OptionRange& option : kOptions) {
    if (option.choices.empty()) {
      text += fmt::format("option name {} type spin default {} min {} max {}\n", option.name, option.initial,
                          option.lowest, option.highest);
    } else {
      text += fmt::format("option name {} type combo default {} var {}\n", option.name,
                          option.choices[static_cast<std::size_t>(option.initial)], fmt::join(option.choices, " var "));
    }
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

std::optional<std::string> id_name_in(std::string_view line) {
  if (!equal_ignoring_case(take_word(line), "id") || !equal_ignoring_case(take_word(line), "name")) return std::nullopt;
  return std::string(trim(line));
}

bool Answer::read(std::string_view line) {
  const std::string_view kind = take_word(line);
  if (equal_ignoring_case(kind, "bestmove")) {
    move = take_word(line);
    return true;
  }
  if (equal_ignoring_case(kind, "info")) read_info(line);
  return false;
}

void Answer::read_info(std::string_view words) {
  constexpr double kLargest = Assessment::kLargest;
  Assessment said;
  bool is_best_line = true;
  bool is_bound = false;
  for (auto word = take_word(words); !word.empty(); word = take_word(words)) {
    const auto is = [word](std::string_view name) { return equal_ignoring_case(word, name); };
    if (is("string")) remark = trim(std::exchange(words, {}));
    if (is("depth")) take_figure(words, said.depth, 0, kLargest);
    if (is("nodes")) take_figure(words, assessment.nodes, 0, Assessment::kMostNodes);
    if (is("cp")) take_figure(words, said.score, -kLargest, kLargest);
    if (is("mate")) take_figure(words, said.mate, -kLargest, kLargest);
    if (is("multipv")) is_best_line = !parse_number(take_word(words), 2.0, kLargest);
    if (is("lowerbound") || is("upperbound")) is_bound = true;
  }
  if (!is_best_line) return;
  if (said.depth) latest_depth_ = said.depth;
  if ((said.score || said.mate) && !is_bound) {
    assessment = {latest_depth_, said.mate ? std::nullopt : said.score, said.mate, assessment.nodes};
  } else if (!assessment.score && !assessment.mate) {
    assessment.depth = latest_depth_;
  }
}

}  // namespace hnefatafl::engine::uci
