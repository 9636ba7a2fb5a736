#pragma once

#include <optional>
#include <span>

#include "cli/source/source.h"
#include "events/journal/journal_draft.h"

namespace hnefatafl::cli {

/// Gives a data folder a new journal and its index. Until `finish`, a failure leaves the folder as it was, or missing.
class NewJournal {
 public:
  /// Makes the folder if it is missing, and locks it.
  explicit NewJournal(const std::filesystem::path& folder);
  ~NewJournal();
  NewJournal(const NewJournal&) = delete;
  NewJournal& operator=(const NewJournal&) = delete;

  /// Throws if the folder holds a log. `command` is for the message.
  void check_has_no_log(std::string_view command) const;

  void begin(const std::string& log_id);
  void add(const events::Recorded& recorded);

  /// Gives where the folder's earlier journal has been put, if it had one.
  std::optional<std::filesystem::path> finish(std::span<const events::Keyring::Entry> keys = {});

  const Contents& contents() const { return contents_; }

 private:
  bool is_folder_new_;
  events::DataFolder folder_;
  std::optional<events::JournalDraft> draft_;
  Contents contents_;
};

}  // namespace hnefatafl::cli
