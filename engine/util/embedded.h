// Files that the build puts into the program. engine/util/embed.cmake defines these functions.

#pragma once

#include <algorithm>
#include <cassert>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "engine/rules/variant.h"

namespace hnefatafl::engine {

/// Each file's name and content.
using EmbeddedFolder = std::span<const std::pair<std::string_view, std::string_view>>;

EmbeddedFolder embedded_weights();
EmbeddedFolder embedded_books();

/// The content of the file that is named after the variant.
inline std::string_view file_for(Variant variant, EmbeddedFolder folder) {
  const auto file =
      std::ranges::find(folder, std::string(name_of(variant)) + ".txt", &EmbeddedFolder::value_type::first);
  assert(file != folder.end());
  return file->second;
}

}  // namespace hnefatafl::engine
