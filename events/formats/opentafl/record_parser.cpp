#include "events/formats/opentafl/record_parser.h"

#include <algorithm>
#include <optional>

#include "engine/util/ascii.h"
#include "events/support/bad_record.h"

namespace hnefatafl::events {
namespace {

using engine::take_until;
using engine::trim;

class Parser {
 public:
  explicit Parser(LineReader& lines) : lines_(lines) {}

  ParsedRecord parse() && {
    while (next_line()) {
      for (; !rest_.empty(); rest_ = trim(rest_)) {
        if (rest_.front() == '[') {
          read_bracket();
        } else {
          read_words();
        }
      }
    }
    return std::move(record_);
  }

 private:
  bool next_line() {
    rest_ = lines_.next().value_or("");
    size_ += rest_.size();
    if (size_ > ParsedRecord::kLargestSize) throw BadRecord("the record is over {} bytes", ParsedRecord::kLargestSize);
    return !rest_.empty();
  }

  /// A tag before the first turn, and a comment after it. Either may run over several lines.
  void read_bracket() {
    const std::size_t line = lines_.number();
    std::string text;
    for (rest_.remove_prefix(1); rest_.find(']') == std::string_view::npos;) {
      text.append(rest_).append(" ");
      if (!next_line()) throw BadRecord("the record is cut off: the [ on line {} is never closed", line);
    }
    text += take_until(rest_, "]");
    std::string_view content = text;
    const bool is_rules = engine::to_lower(trim(content)).starts_with("rules:dim:");
    if (is_rules && record_.tags.contains("rules")) throw BadRecord("a second game begins here; a record holds one");
    if (turn_start_) return add_comments(content);
    const std::string name = engine::to_lower(trim(take_until(content, ":")));
    record_.tags[name] = {std::string(trim(content)), line};
  }

  void add_comments(std::string_view text) {
    for (std::size_t ply = *turn_start_; !in_variation_ && ply < record_.plies.size(); ++ply) {
      const std::string_view part = trim(take_until(text, "|"));
      std::string& comment = record_.plies[ply].comment;
      if (!part.empty()) comment.append(comment.empty() ? "" : " ").append(part);
    }
  }

  void read_words() {
    std::string_view words = rest_.substr(0, rest_.find('['));
    rest_.remove_prefix(words.size());
    for (std::string_view word = engine::take_word(words); !word.empty(); word = engine::take_word(words)) {
      if (word.front() >= '0' && word.front() <= '9') read_turn_number(word);
      if (!turn_start_) throw BadRecord("{} is neither a tag nor a turn", engine::quote(word));
      if (!in_variation_ && !word.empty()) record_.plies.push_back({std::string(word), lines_.number()});
    }
  }

  /// Leaves in `word` what follows the number. The address of a variation has a letter after its first number.
  void read_turn_number(std::string_view& word) {
    const std::string_view given = word;
    const std::string_view number = take_until(word, ".");
    in_variation_ = turn_start_ && !word.empty() && engine::to_lower(number.back()) >= 'a';
    if (in_variation_) return;
    const std::size_t plies = record_.plies.size();
    if (plies % 2 != 0) throw BadRecord("turn {} has one move, and more turns follow", plies / 2 + 1);
    if (number != std::to_string(plies / 2 + 1)) {
      throw BadRecord("turn {} should come here, not {}", plies / 2 + 1, engine::quote(given));
    }
    turn_start_ = plies;
  }

  LineReader& lines_;
  std::string_view rest_;  ///< Of the current line.
  std::size_t size_ = 0;
  std::optional<std::size_t> turn_start_;  ///< The first ply of the latest turn.
  bool in_variation_ = false;
  ParsedRecord record_;
};

}  // namespace

ParsedRecord parse_record(LineReader& lines) { return Parser(lines).parse(); }

}  // namespace hnefatafl::events
