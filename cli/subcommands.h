#pragma once

#include "cli/support/flags.h"

namespace hnefatafl::cli {

// Each is in the file or folder of its name. Those that make or change a data folder are in folder/.
void add_serve(const Command& program);
void add_organiser(const Command& program);
void add_tournament(const Command& program);
void add_worker(const Command& program);
void add_bot(const Command& program);
void add_standings(const Command& program);
void add_replay(const Command& program);
void add_report(const Command& program);
void add_suite(const Command& program);
void add_verify(const Command& program);
void add_export(const Command& program);
void add_import(const Command& program);
void add_backup(const Command& program);
void add_restore(const Command& program);
void add_salvage(const Command& program);
void add_key(const Command& program);
void add_perft(const Command& program);
void add_engine(const Command& program);
void add_book(const Command& program);
void add_train(const Command& program);

}  // namespace hnefatafl::cli
