#pragma once

#include <memory>

namespace hnefatafl::http {

/// A non-blocking counting semaphore, built on a reference count. One thread takes shares, and any may drop them.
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
