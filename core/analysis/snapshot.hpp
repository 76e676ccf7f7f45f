#pragma once

#include <cstdint>

#include "core/document/document.hpp"

namespace permlens {

struct Details;
struct Survey;

/// For the Compare view: a GPT-2 and a BERT, where they are loaded.
using ComparedModels = std::array<LanguageModel, 2>;

/// A document with what has been computed from it: all that a figure needs.
struct Snapshot {
  Document document;
  LanguageModel model;
  ComparedModels compared;
  std::shared_ptr<const Masks> masks;
  /// Of this sentence, but of an earlier order while the model catches up. May be null.
  std::shared_ptr<const Trace> trace;
  /// May be null, or a moment behind the trace and the view.
  std::shared_ptr<const Details> details;
  std::shared_ptr<const Survey> survey;  // null, or the document's
  bool is_behind = false;                // the trace is old enough for that to be shown
  std::uint64_t revision = 0;            // changes whenever anything above does

  [[nodiscard]] int size() const { return document.size(); }
  [[nodiscard]] const View& view() const { return document.view; }
  [[nodiscard]] const Tokens& tokens() const { return document.sentence->tokens; }
  [[nodiscard]] bool has_order() const { return document.sentence->has_order(); }
  [[nodiscard]] std::string why_no_order() const {
    return permlens::why_no_order(document.sentence->objective);
  }
  [[nodiscard]] std::span<const Stream> streams() const {
    return std::span(both_streams).first(has_order() ? 2 : 1);
  }
  /// The view's, if the model has it.
  [[nodiscard]] Stream stream() const { return has_order() ? view().stream : Stream::content; }
  [[nodiscard]] bool can_run() const { return model.network && document.sentence->has_ids(); }
  /// Why `can_run` is false, with the remedy.
  [[nodiscard]] std::string why_not_run() const;

  /// The masks that belong with the numbers on show.
  [[nodiscard]] const Masks& trace_masks() const { return trace ? trace->masks() : *masks; }
  /// The model's; in the Compare view, the largest model's.
  [[nodiscard]] int layer_count() const;
  [[nodiscard]] int head_count() const;
  /// The view's layer and head, within those.
  [[nodiscard]] int layer() const;
  [[nodiscard]] int head() const;
  /// The selected position, or the last step's.
  [[nodiscard]] int focus() const;
};

/// Without running the model.
Snapshot snapshot_of(Document document, LanguageModel model);

}  // namespace permlens
