#pragma once

#include "core/document/edits.hpp"
#include "core/panels/result.hpp"

namespace permlens {

/// How much a figure depends on the model. It decides what the window shows while a pass runs.
enum class Needs {
  masks_only,     // It never waits.
  masks_first,    // After a moment it shows the new masks with no numbers.
  numbers_first,  // It shows the last order that has numbers, or else masks.
  numbers,        // It does the same, but draws nothing without numbers.
};

/// Each list goes from left to right.
struct ViewControls {
  Controls beside_tabs;
  Controls modes;  // These choose what the figure is of.
  Controls beside_modes;
};

/// The settings that were named by options, with their values.
using NamedSettings = Settings::Values;

/// One tab of the window, and one or more values of --figure. A view derives from `ViewOf`.
class View {
 public:
  struct Declaration {
    Message title;                     // This is on its tab.
    std::vector<std::string> figures;  // Its tab opens the first.
    SettingList settings;
    /// Such a view has no mean of heads, and no query for a token that is no target.
    bool follows_one_score = false;
    bool takes_given_attention = false;  // It needs nothing of a model but its attention.
    bool has_order_card = true;          // Without it, the window leaves the chips out.
  };

  explicit View(Declaration declaration) : declared(std::move(declaration)) {}
  virtual ~View() = default;

  const Declaration declared;

  [[nodiscard]] virtual Needs needs(const Snapshot& snapshot) const = 0;
  /// Whether it has nothing to compute, so that it is drawn in the same frame.
  [[nodiscard]] virtual bool is_instant(const Snapshot& /*snapshot*/) const { return false; }
  [[nodiscard]] bool shows(const Snapshot& snapshot) const {
    return !snapshot.is_given() || declared.takes_given_attention;
  }
  /// Why there is no figure to draw, or nothing. The window shows this, and an export refuses.
  [[nodiscard]] virtual Message obstacle(const Snapshot& /*snapshot*/) const { return {}; }
  /// The parts of its figure. The model need not have run, and there is no obstacle.
  [[nodiscard]] virtual Panels panels(const Snapshot& snapshot) const = 0;
  /// Whether an exported page has the chips above the figure.
  [[nodiscard]] virtual bool shows_order(const Snapshot& /*snapshot*/) const { return true; }
  /// Under an exported figure.
  [[nodiscard]] virtual Message caption(const Snapshot& /*snapshot*/) const { return {}; }
  [[nodiscard]] virtual ViewControls controls(const Snapshot& /*snapshot*/) const { return {}; }

  /// These come before the modes, and depend on how far a result of this view has come.
  [[nodiscard]] virtual Controls controls_of_result(const Result& /*result*/) const { return {}; }
  /// A model of that name which the result holds, so that it need not be made again.
  [[nodiscard]] virtual std::optional<LanguageModel> model_in(const Result& /*result*/,
                                                              const std::string& /*name*/) const {
    return std::nullopt;
  }
  /// The labels of `setting::stage`, if Page Down goes along that and not along the order.
  [[nodiscard]] virtual std::vector<Message> stages(const Snapshot& /*snapshot*/) const {
    return {};
  }

  /// The names of models to load beside the document's own.
  [[nodiscard]] virtual std::vector<std::string> other_models(const Settings& /*settings*/) const {
    return {};
  }
  /// Whether the figure changes with the selected row, so that it can show a sequence of steps.
  [[nodiscard]] virtual bool follows_row(const Settings& /*settings*/) const { return true; }
  /// Sets what some of its options imply, and refuses what cannot be shown as they ask.
  virtual void follow_options(Document& /*document*/, const NamedSettings& /*named*/,
                              const LanguageModel& /*model*/) const {}
  /// Changes what else must change once a user has chosen a setting's value.
  virtual void follow_choice(const AnySetting& /*chosen*/, Settings& /*settings*/) const {}

  /// The usual controls of those settings, made from their declarations. Their ids are their keys.
  [[nodiscard]] Controls controls_of(const Snapshot& snapshot, const SettingList& settings) const;

  virtual Task<std::shared_ptr<const Result>> make_result(const Snapshot& snapshot,
                                                          Work& work) const = 0;
};

template <typename Data>
class ViewOf;

/// A snapshot with what one view computed from it. Only `ViewOf` can put the two together.
template <typename Data>
class ResultOf final : public Result {
 public:
  const Data data;

 private:
  friend class ViewOf<Data>;
  ResultOf(const Snapshot& snapshot, Data computed, Panels own)
      : Result(snapshot, std::move(own)), data(std::move(computed)) {}
};

/// A view that computes a `Data` from a snapshot, for its panels to show.
template <typename Data>
class ViewOf : public View {
 public:
  using View::View;

  Task<std::shared_ptr<const Result>> make_result(const Snapshot& snapshot,
                                                  Work& work) const final {
    auto computing = compute(snapshot, work);
    Data data = co_await computing;
    co_return std::shared_ptr<const Result>(
        new ResultOf<Data>(snapshot, std::move(data), panels(snapshot)));
  }

 protected:
  /// A panel's `card`, from a function of the canvas, the result and any further `arguments`.
  template <typename Function, typename... Arguments>
  static Panel::CardMaker from_result(Function make, Arguments... arguments) {
    return [=](const Canvas& canvas, const Snapshot& result) {
      return make(canvas, static_cast<const ResultOf<Data>&>(result), arguments...);
    };
  }

 private:
  /// The snapshot lacks its pass if the model cannot run or, unless the view needs numbers, has yet
  /// to.
  virtual Task<Data> compute(const Snapshot& snapshot, Work& work) const = 0;
};

}  // namespace permlens
