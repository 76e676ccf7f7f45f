#pragma once

#include "core/document/edits.hpp"
#include "core/views/result.hpp"

namespace permlens {

/// How much a figure depends on the model. It decides what the window shows while a pass runs.
enum class Needs {
  masks_only,     // never waits
  masks_first,    // after a moment, the new masks with no numbers
  numbers_first,  // the last order that has numbers; masks only if there is none
  numbers,        // the same, and nothing can be drawn without them
};

/// A button of a view's own that edits the document.
struct Button {
  std::string id;
  Message label;
  Message hint;
  Edit click;
  bool is_on = false;
  bool is_enabled = true;
};

/// A setting's usual control, a button, or the name of a panel that the window provides.
using Control = std::variant<const AnySetting*, Button, std::string>;

/// Each from left to right.
struct Controls {
  std::vector<Control> beside_tabs;
  std::vector<Control> beside_modes;
  std::string bar;  // the name of a panel that gets a row of its own below the tabs
};

/// A part of a figure that can stand by itself on a slide.
struct Panel {
  // The least widths, in a slide's units: three, or one and a half, fit side by side at 16:9.
  static constexpr float narrow = 233;
  static constexpr float wide = 484;
  static constexpr float whole = 536;  // all of a 4:3 slide

  std::string id;
  Message label;
  float width = narrow;  // 0 for a line above the others
  bool is_usual = true;  // shown unless the lecturer chooses
  /// What it would give away. It is covered meanwhile, unless it `conceals_itself`.
  std::vector<Concealed> answers;
  bool conceals_itself = false;

  [[nodiscard]] bool gives_away(Concealed answer) const {
    return std::ranges::count(answers, answer) > 0;
  }
};

/// The settings that were named by options, with their values.
using NamedSettings = Settings::Values;

/// One tab of the window, and one or more values of --figure. A view derives from `ViewOf`.
class View {
 public:
  struct Declaration {
    Message title;                     // of its tab
    std::vector<std::string> figures;  // the first is the one that its tab opens
    SettingList settings;
    const AnySetting* mode = nullptr;  // chosen above the figure, in the place "modes"
    bool is_instant = false;           // it computes nothing, so it is drawn in the same frame

    bool follows_one_score = false;  // so it has no mean of heads, and no query for a non-target
    float slide_height = 224;        // the least that its panels need
  };

  explicit View(Declaration declaration) : declared(std::move(declaration)) {}
  virtual ~View() = default;

  const Declaration declared;

  [[nodiscard]] virtual Needs needs(const Snapshot& snapshot) const = 0;
  /// Why there is no figure to draw, or nothing. The window shows this, and an export refuses.
  [[nodiscard]] virtual Message obstacle(const Snapshot& /*snapshot*/) const { return {}; }
  /// The box that suits the figure on a page of its own. The model need not have run.
  [[nodiscard]] virtual Point natural_size(const Snapshot& snapshot) const = 0;
  /// Whether an exported page has the chips above the figure.
  [[nodiscard]] virtual bool shows_order(const Snapshot& /*snapshot*/) const { return true; }
  /// Under an exported figure.
  [[nodiscard]] virtual Message caption(const Snapshot& /*snapshot*/) const { return {}; }
  [[nodiscard]] virtual Controls controls(const Snapshot& /*snapshot*/) const { return {}; }

  /// The labels of `setting::stage`, if Page Down goes along that and not along the order.
  [[nodiscard]] virtual std::vector<Message> stages(const Snapshot& /*snapshot*/) const {
    return {};
  }

  /// How the figure divides on a slide. The model need not have run.
  [[nodiscard]] virtual std::vector<Panel> panels(const Snapshot& /*snapshot*/) const {
    return {{"figure", declared.title, Panel::whole}};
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
  /// Changes what else must change once a user has chosen a mode.
  virtual void follow_mode(Settings& /*settings*/) const {}

 private:
  friend Task<std::shared_ptr<const Result>> compute_result(Snapshot, Work&);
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

  void draw(Canvas& canvas, const Box& box) const override { view_.draw(canvas, box, *this); }
  [[nodiscard]] bool has_panels() const override { return true; }
  void draw_panel(Canvas& canvas, const Box& box, const std::string& id) const override {
    view_.draw_panel(canvas, box, id, *this);
  }
  void draw_around_panels(Canvas& canvas, Box& room, const PanelIds& shown) const override {
    view_.draw_around_panels(canvas, room, shown, *this);
  }

 private:
  friend class ViewOf<Data>;
  ResultOf(const Snapshot& snapshot, Data computed, const ViewOf<Data>& view)
      : Result(snapshot), data(std::move(computed)), view_(view) {}

  const ViewOf<Data>& view_;
};

/// A view that computes a `Data` from a snapshot, and draws the two together.
template <typename Data>
class ViewOf : public View {
 public:
  using View::View;

 private:
  friend class ResultOf<Data>;

  /// The snapshot lacks its pass if the model cannot run or, unless the view needs numbers, has yet
  /// to.
  virtual Task<Data> compute(const Snapshot& snapshot, Work& work) const = 0;
  /// Into any box, for the window and for export alike.
  virtual void draw(Canvas& canvas, Box box, const ResultOf<Data>& result) const = 0;
  // As `Result` describes them.
  virtual void draw_panel(Canvas& canvas, const Box& box, const std::string& /*id*/,
                          const ResultOf<Data>& result) const {
    draw(canvas, box, result);
  }
  virtual void draw_around_panels(Canvas& /*canvas*/, Box& /*room*/, const PanelIds& /*shown*/,
                                  const ResultOf<Data>& /*result*/) const {}

  Task<std::shared_ptr<const Result>> make_result(const Snapshot& snapshot,
                                                  Work& work) const final {
    auto computing = compute(snapshot, work);
    Data data = co_await computing;
    co_return std::shared_ptr<const Result>(new ResultOf<Data>(snapshot, std::move(data), *this));
  }
};

/// Draws a figure's main card, leaves the place for its modes, and returns the room below.
Box main_card(Canvas& canvas, const Box& box);

}  // namespace permlens
