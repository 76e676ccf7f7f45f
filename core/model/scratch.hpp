#pragma once

#include <memory>

#include "core/model/layer.hpp"

namespace permlens {

/// A pass's working memory. Paused passes share a thread, so each borrows its own.
struct Scratch {
  struct GiveBack {
    void operator()(Scratch* scratch) const noexcept;
  };
  using Loan = std::unique_ptr<Scratch, GiveBack>;

  /// The one that was given back last, which is likely to be large enough and in the cache.
  static Loan borrow();

  Matrix input;
  Matrix logits;
  LayerStates states;
  Scratch* next_idle = nullptr;
};

}  // namespace permlens
