// A script that was written against a release keeps working: the help of its commands is compared with today's.

#include <fmt/format.h>

#include <map>
#include <set>

#include "engine/util/ascii.h"
#include "tests/compatibility/releases.h"
#include "tests/support/workbench.h"

namespace hnefatafl::test {
namespace {

/// What the help says of a flag or a positional argument.
struct FlagFacts {
  std::set<std::string> offers;   ///< The forms of its value, its default and its variable. These may only grow.
  std::set<std::string> demands;  ///< That it is required, and what it needs or excludes. These may only shrink.
};

/// By command and name, such as "serve --port". A command itself is there under its own name.
using Flags = std::map<std::string, FlagFacts>;

/// From `open` up to the next `close`, or empty.
std::string part_between(const std::string& text, std::string_view open, char close) {
  const std::size_t start = text.find(open);
  return start == std::string::npos ? "" : text.substr(start, text.find(close, start) - start + 1);
}

/// `signature` is such as "--tc TIME+INC Excludes: --movetime".
FlagFacts facts_of(std::string_view signature, const std::string& about) {
  FlagFacts facts{{part_between(about, "(default", ')'), part_between(about, "[HNEFATAFL_", ']')}, {}};
  facts.offers.erase("");
  std::string relation;
  bool has_value = false;
  for (auto word = engine::take_word(signature); !word.empty(); word = engine::take_word(signature)) {
    if (word == "Needs:" || word == "Excludes:") {
      relation = word;
    } else if (word == "REQUIRED" || !relation.empty()) {
      facts.demands.insert(word == "REQUIRED" ? "REQUIRED" : fmt::format("{} {}", relation, word));
    } else {
      for (has_value = true; !word.empty();)
        facts.offers.insert(fmt::format("the value {}", engine::take_until(word, "|")));
    }
  }
  if (!has_value) facts.offers.insert("no value");
  return facts;
}

Flags read_help(const std::string& help) {
  // CLI11 begins a description here, on a line of its own if the signature reaches so far.
  constexpr std::size_t kAboutColumn = 30;
  Flags flags;
  std::string command;
  for (std::string_view rest = help; !rest.empty();) {
    std::string_view line = engine::take_until(rest, "\n");
    if (line.starts_with("Usage: hnefatafl ")) {
      command = words_of(std::string(line)).at(2);
      flags[command].offers = {fmt::format("the arguments{}", line.substr(line.find(']') + 1))};
    }
    if (!line.starts_with("  ")) continue;
    const bool is_long = rest.starts_with(std::string(kAboutColumn, ' '));
    const std::string about(is_long ? engine::take_until(rest, "\n") : line.substr(kAboutColumn));
    if (!is_long) line = line.substr(0, kAboutColumn);
    for (std::string_view names = engine::take_word(line); !names.empty();)
      flags[fmt::format("{} {}", command, engine::take_until(names, ","))] = facts_of(line, about);
  }
  return flags;
}

Breaks flag_breaks(const std::string& old_help, const std::string& help) {
  const Flags old = read_help(old_help);
  const Flags now = read_help(help);
  Breaks breaks;
  for (const auto& [name, facts] : old) {
    if (!now.contains(name)) breaks.push_back(name + " is gone");
    for (const std::string& offer : facts.offers) {
      if (now.contains(name) && !now.at(name).offers.contains(offer))
        breaks.push_back(fmt::format("{} no longer has {}", name, offer));
    }
  }
  for (const auto& [name, facts] : now) {
    const std::string command = name.substr(0, name.find(' '));
    for (const std::string& demand : facts.demands) {
      // No old script gives a new flag, so only being required can hurt there.
      const bool excludes_new =
          demand.starts_with("Excludes: ") && !old.contains(command + demand.substr(demand.find(' ')));
      const bool hurts = old.contains(name) ? !old.at(name).demands.contains(demand) && !excludes_new
                                            : old.contains(command) && demand == "REQUIRED";
      if (hurts) breaks.push_back(fmt::format("{} now has {}", name, demand));
    }
  }
  return breaks;
}

}  // namespace

TEST_CASE_METHOD(Workbench, "every command and flag of a release is still there, as it was") {
  const std::string today =
      output_of(fmt::format("'{}'", std::filesystem::absolute("tests/compatibility/print-help").string()));
  for (const auto& release : releases()) CHECK(flag_breaks(read_file(release / "help.txt"), today) == kNoBreaks);
}

TEST_CASE_METHOD(Workbench, "the comparison of flags sees each kind of break, and lets a command grow") {
  const std::string old = read_file(releases().at(0) / "help.txt");
  write("old.txt", old);
  const auto breaks_after = [&](std::string_view edit) {
    return flag_breaks(old, output_of(fmt::format("sed '{}' old.txt", edit)));
  };
  for (const auto& [edit, cause] : std::vector<std::pair<std::string, std::string>>{
           {"s/hnefatafl perft/hnefatafl count/", "perft is gone"},
           {"/--house-wait/d", "serve --house-wait is gone"},
           {"s/,--analyze/          /", "replay --analyze is gone"},
           {"s/text|json|otg/text|json    /", "replay --format no longer has the value otg"},
           {"s/--divide  /--divide N/", "perft --divide no longer has no value"},
           {"s/(default 8080)/(default 80)/", "serve --port no longer has (default 8080)"},
           {"s/HNEFATAFL_PORT/PORT/", "serve --port no longer has [HNEFATAFL_PORT]"},
           {"s/--fen F         /--fen F REQUIRED/", "perft --fen now has REQUIRED"},
           {"s/--fen F         /--new F REQUIRED/", "perft --new now has REQUIRED"},
           {"s/Excludes: --tc/Excludes: --tc --nodes/", "tournament --movetime now has Excludes: --nodes"},
       }) {
    INFO(edit);
    CHECK_THAT(fmt::format("{}", fmt::join(breaks_after(edit), "\n")), contains(cause));
  }
  CHECK(breaks_after("s/gauntlet|swiss/&|ladder/; s/Excludes: --tc/& --new/; /--fen F/{p;s/fen/new/}") == kNoBreaks);
}

}  // namespace hnefatafl::test
