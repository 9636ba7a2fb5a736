#pragma once

#include <array>
#include <string>
#include <string_view>

namespace hnefatafl::events {

/// Players' keys that follow from the organiser's key, the log and the name, so that making them again gives the same.
class DerivedKeys {
 public:
  /// It takes about 0.1 s and 64 MiB.
  DerivedKeys(std::string_view organiser_key, std::string_view log_id);

  std::string key_for(std::string_view name) const;

 private:
  std::array<unsigned char, 32> seed_{};
};

}  // namespace hnefatafl::events
