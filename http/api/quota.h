#pragma once

#include <memory>

namespace hnefatafl::http {

/// Counts those who hold a share of something. One thread takes shares, and any may drop them.
class Quota {
 public:
  /// Each copy counts as one more.
  using Share = std::shared_ptr<const void>;

  /// Null if `most` are held already.
  Share take(long most) const { return token_.use_count() > most ? nullptr : token_; }

 private:
  Share token_ = std::make_shared<char>();
};

}  // namespace hnefatafl::http
