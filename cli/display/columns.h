#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hnefatafl::cli {

using Row = std::vector<std::string>;

/// A line for each row. `alignment` has a `<` or a `>` for each column. The cells must be safe on a terminal.
std::string in_columns(const std::vector<Row>& rows, std::string_view alignment);

}  // namespace hnefatafl::cli
