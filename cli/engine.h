#pragma once

namespace hnefatafl::cli {

/// Speaks UCI on standard input and output, until `quit` or the end of the input.
void run_engine();

}  // namespace hnefatafl::cli
