#include <fmt/core.h>

#include "cli/source/source.h"
#include "cli/subcommands.h"
#include "cli/support/common_flags.h"
#include "events/archive/index_check.h"
#include "events/audit/verifier.h"

namespace hnefatafl::cli {
namespace {

struct VerifyOptions {
  std::string source;
};

/// The index is a cache, so only one that is in use and wrong is a fault.
void verify_journal(const std::filesystem::path& file, const events::EventVisitor& count) {
  const events::ResumedJournal resumed(file);
  std::optional<events::IndexFault> fault = resumed.fault;
  std::optional<events::IndexCheck> check;
  const auto unless_at_fault = [&fault](const auto& step) {
    try {
      if (!fault) step();
    } catch (const events::IndexFault& found) {
      fault = found;
    }
  };
  unless_at_fault([&] { check.emplace(resumed.index); });
  events::JournalReader reader(file);
  events::verify(reader, [&](const events::Recorded& recorded) {
    count(recorded);
    unless_at_fault([&] { check->add(recorded); });
  });
  if (!fault || !fault->is_damage()) return;
  throw std::runtime_error(fmt::format("{}: {}. The journal is sound: delete the index, and serve builds it again",
                                       resumed.index.string(), fault->what()));
}

/// Throws on the first event that does not follow from the rules.
void verify_log(const VerifyOptions& options) {
  Contents contents;
  const auto count = [&contents](const events::Recorded& recorded) { contents.add(recorded); };
  const auto journal = journal_of(options.source);
  journal ? verify_journal(*journal, count) : events::verify(*open_source(options.source), count);
  fmt::print("ok: {}\n", contents.text());
}

void declare(const Command& command, VerifyOptions& options) { add_source(command, options.source); }

}  // namespace

void add_verify(const Command& program) {
  program.add("verify", "Play a log again through the rules, and check its index", declare, verify_log);
}

}  // namespace hnefatafl::cli
