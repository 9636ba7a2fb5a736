#pragma once

#include <memory>
#include <stop_token>

#include "events/archive/index_builder.h"
#include "events/archive/resumed_journal.h"

namespace hnefatafl::actors {

/// Reads the rest of the journal into the index `file`, from the start if that proves damaged, and tells the operator
/// how far it is. If it throws, as it does when stopped, the next call goes on from its last checkpoint.
std::unique_ptr<events::IndexBuilder> update_index(events::ResumedJournal& journal, const std::filesystem::path& file,
                                                   events::Seq interval = events::kCheckpointInterval,
                                                   const std::stop_token& stop = {});

}  // namespace hnefatafl::actors
