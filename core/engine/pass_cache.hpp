#pragma once

#include "core/document/snapshot.hpp"

namespace permlens {

/// Recent passes of one model, and those that were computed ahead.
class PassCache {
 public:
  /// The bytes that it may hold beside the pass on show: a share of the weights' own size.
  static std::size_t budget_for(const ModelInfo& info);
  /// Without its memory's.
  static std::size_t bytes_of(const Trace& trace);

  /// Null if there is none. It then counts as the most recent.
  std::shared_ptr<const Trace> find(const Document& document, const Model* model);
  /// `trace` is the document's pass.
  void keep(const Document& document, std::shared_ptr<const Trace> trace);
  /// Drops the least recent until `spare` more bytes fit. `shown` costs nothing, and rows that
  /// passes share count for each.
  void trim(const Trace& shown, std::size_t spare = 0);
  void clear() { entries_.clear(); }

 private:
  struct Entry {
    Document inputs;
    std::shared_ptr<const Trace> trace;
    std::size_t bytes = 0;
  };
  std::vector<Entry> entries_;  // the most recent first
};

}  // namespace permlens
