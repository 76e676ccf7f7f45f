#pragma once

#include <cstdint>

#include "core/base/task.hpp"
#include "core/document/document.hpp"
#include "core/plm/leaks.hpp"

namespace permlens {

/// What the masks say about the sequence of predictions.
enum class Ordering {
  given,     // they come from the document's order
  read_off,  // a custom mask that is exactly one order's
  groups,    // a custom mask that is sound, but that no single order gives
  cycle,     // a custom mask in which a target's token comes back to it
};

/// One document with its model, its masks and perhaps the model's pass over exactly that document.
/// No part can be replaced by itself, so the parts cannot be of different ages.
class Snapshot {
 public:
  /// With masks only. `others` are the further models that the view asks for.
  Snapshot(Document document, const LanguageModel& model, std::vector<LanguageModel> others = {});
  // Not inline, to spare compile time.
  Snapshot(const Snapshot& other);
  Snapshot(Snapshot&& other) noexcept;
  Snapshot& operator=(const Snapshot& other);
  Snapshot& operator=(Snapshot&& other) noexcept;
  ~Snapshot();

  /// Runs the model, if it can run and has yet to. `reusable` may be null, or any earlier pass.
  [[nodiscard]] Task<Snapshot> with_pass(std::shared_ptr<const Trace> reusable,
                                         Progress& progress) const;
  /// Takes over the pass if it is of the same input to the same model. It may be null.
  [[nodiscard]] Snapshot with_trace(std::shared_ptr<const Trace> trace) const;
  [[nodiscard]] Snapshot sharing_pass_of(const Snapshot& other) const {
    return with_trace(other.trace_);
  }
  /// The pass stays, since no setting changes it.
  [[nodiscard]] Snapshot with_settings(const Settings& settings,
                                       std::vector<LanguageModel> others) const;
  /// For a pass that could not be finished.
  [[nodiscard]] Snapshot with_problem(Message problem) const;

  [[nodiscard]] const Document& document() const { return document_; }
  [[nodiscard]] const LanguageModel& model() const { return model_; }
  [[nodiscard]] const std::vector<LanguageModel>& other_models() const { return others_; }
  [[nodiscard]] const Masks& masks() const { return *masks_; }
  /// Null until the model has run.
  [[nodiscard]] const std::shared_ptr<const Trace>& trace() const { return trace_; }
  [[nodiscard]] Request request() const { return request_for(document_, masks_); }
  /// Equal only between copies of one snapshot.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  [[nodiscard]] int size() const { return document_.size(); }
  [[nodiscard]] const Sentence& sentence() const { return *document_.sentence; }
  [[nodiscard]] const Tokens& tokens() const { return sentence().tokens; }
  [[nodiscard]] bool has_order() const { return sentence().has_order(); }
  /// Whether its attention came from elsewhere, so that there is no model to run again.
  [[nodiscard]] bool is_given() const { return sentence().objective == Objective::given; }
  [[nodiscard]] Message why_no_order() const {
    return permlens::why_no_order(sentence().objective);
  }
  /// Whether the masks are those for filling blanks, which a custom mask overrides.
  [[nodiscard]] bool fills_blanks() const {
    return !masks_->is_custom() && sentence().has_blanks();
  }
  [[nodiscard]] const SwitchedOff& switched_off() const { return document_.switched_off; }
  [[nodiscard]] Ordering ordering() const { return ordering_; }
  /// Whether the masks' sequence of steps is an order that may be shown as such.
  [[nodiscard]] bool shows_order() const { return has_order() && ordering_ <= Ordering::read_off; }
  [[nodiscard]] LeakOptions leak_options(std::vector<int> replaced = {}) const;
  /// Whether the query row has nothing in view, and so reads every token, its own included.
  [[nodiscard]] bool is_uniform_row(int position) const;
  [[nodiscard]] bool gives_probability() const { return why_no_probability().empty(); }
  /// Why the predictions' product is no probability of the text, or nothing.
  [[nodiscard]] Message why_no_probability() const;

  [[nodiscard]] bool can_run() const { return why_not_run_.empty(); }
  /// With the remedy. Empty if the model can run.
  [[nodiscard]] const Message& why_not_run() const { return why_not_run_; }
  /// Why predictions under different orders or masks cannot be compared, or nothing.
  [[nodiscard]] Message why_no_experiment() const;

  template <typename Value>
  Value operator[](const Setting<Value>& setting) const {
    return document_.settings[setting];
  }
  [[nodiscard]] std::span<const Stream> streams() const {
    return std::span(both_streams).first(has_order() ? 2 : 1);
  }
  [[nodiscard]] int layer_count() const { return size_of(model_, &ModelInfo::layers); }
  [[nodiscard]] int head_count() const { return size_of(model_, &ModelInfo::heads); }
  /// The most layers or heads that any of the models has. The controls go that far, and a snapshot
  /// of each model shows the nearest that it has.
  [[nodiscard]] int largest(int ModelInfo::*size) const;
  // The selection always lies within this snapshot's own model, so it can address its pass.
  [[nodiscard]] Stream stream() const;
  [[nodiscard]] int layer() const;
  [[nodiscard]] int head() const;
  [[nodiscard]] std::optional<int> row() const { return (*this)[setting::row]; }
  [[nodiscard]] std::optional<int> column() const { return (*this)[setting::column]; }
  /// The selected position, or the last step's.
  [[nodiscard]] int focus() const;

 private:
  [[nodiscard]] Snapshot next_revision() const;
  static int size_of(const LanguageModel& model, int ModelInfo::*size) {
    return model.network ? model.network->info().*size : 1;
  }

  Document document_;
  LanguageModel model_;
  std::vector<LanguageModel> others_;
  std::shared_ptr<const Masks> masks_;
  std::shared_ptr<const Trace> trace_;
  Ordering ordering_;
  Message why_not_run_;
  std::uint64_t revision_;
};

/// Whether the same document is read by the same models, and both have or lack its pass.
bool operator==(const Snapshot& first, const Snapshot& second);
bool have_same_networks(const std::vector<LanguageModel>& first,
                        const std::vector<LanguageModel>& second);

}  // namespace permlens
