#pragma once

#include <memory>

namespace permlens {

/// A large part that never changes, shared between copies of a document but compared by value.
template <typename Value>
struct Shared : std::shared_ptr<const Value> {
  using std::shared_ptr<const Value>::operator=;
  bool operator==(const Shared& other) const {
    return this->get() == other.get() ||
           (this->get() != nullptr && other.get() != nullptr && **this == *other);
  }
};

}  // namespace permlens
