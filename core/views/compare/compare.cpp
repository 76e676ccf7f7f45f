#include "core/views/compare/compare.hpp"

#include <cmath>

#include "core/draw/layout.hpp"

namespace permlens {
namespace {

class CompareView final : public ViewOf<CompareData> {
 public:
  CompareView()
      : ViewOf({.title = tr("Compare"),
                .figures = {"compare"},
                .settings = {&setting::compared_targets, &setting::compares_attention,
                             &setting::compared_decoder, &setting::compared_bert,
                             &setting::later_schemes},

                .slide_height = 270}) {}

  [[nodiscard]] Needs needs(const Snapshot& /*snapshot*/) const override {
    return Needs::masks_only;
  }

  [[nodiscard]] bool shows_order(const Snapshot& /*snapshot*/) const override { return false; }

  [[nodiscard]] Point natural_size(const Snapshot& snapshot) const override {
    const float grid = std::clamp(as_float(snapshot.size()) * 22, 160.0F, 300.0F);
    return {scheme_count * (grid + 140) + 40, grid + 350};
  }

  [[nodiscard]] Controls controls(const Snapshot& snapshot) const override {
    std::vector<Control> row{&setting::compares_attention};
    if (snapshot[setting::compares_attention])
      row.insert(row.begin(), {&setting::layer, &setting::head});
    return {row};
  }

  [[nodiscard]] std::vector<std::string> other_models(const Settings& settings) const override {
    std::vector<std::string> names{settings[setting::compared_decoder],
                                   settings[setting::compared_bert]};
    std::erase_if(names, [&](const std::string& name) {
      return name.empty() || !settings[setting::compares_attention];
    });
    return names;
  }

  [[nodiscard]] bool follows_row(const Settings& /*settings*/) const override { return false; }

  void follow_options(Document& document, const NamedSettings& named,
                      const LanguageModel& /*model*/) const override {
    if (named.contains(&setting::compared_decoder) || named.contains(&setting::compared_bert))
      document.settings.set(setting::compares_attention, true);
  }

  [[nodiscard]] std::vector<Panel> panels(const Snapshot& snapshot) const override {
    std::vector<Panel> all{{"dependency", tr("Dependency"), 0, true, {Concealed::prediction}}};
    for (int index = 0; index < scheme_count; ++index) {
      const auto kind = static_cast<Scheme::Kind>(index);
      const bool is_usual = snapshot[setting::later_schemes] ? kind >= Scheme::Kind::xlnet
                                                             : kind <= Scheme::Kind::xlnet;
      all.push_back({name_of(kind),
                     scheme_title(kind),
                     Panel::narrow,
                     is_usual,
                     {Concealed::verdict, Concealed::mask},
                     true});
    }
    return all;
  }

 private:
  void draw_panel(Canvas& canvas, const Box& box, const std::string& id,
                  const ResultOf<CompareData>& result) const override {
    draw_scheme_card(canvas, box, result, result.data.scheme(parse_name<Scheme::Kind>(id, {})));
  }

  void draw_around_panels(Canvas& canvas, Box& room, const PanelIds& shown,
                          const ResultOf<CompareData>& result) const override {
    if (canvas.has_controls && canvas.is_slide)
      draw_compared_targets(canvas, room.take_top(26, 4), result);
    draw_compare_legend(canvas, room.take_bottom(18, 4), result);
    if (has_panel(shown, "dependency"))
      canvas.paragraph(room, dependency_text(result.data), canvas.caption().with(canvas.theme.ink),
                       4);
  }

  Task<CompareData> compute(const Snapshot& snapshot, Work& work) const override {
    CompareData data{whole_text(snapshot.sentence()), compared_targets(snapshot.document()),
                     make_schemes(snapshot)};
    for (Scheme& scheme : data.schemes) {
      if (snapshot[setting::compares_attention]) scheme.real = real_scheme(snapshot, scheme);
      if (!scheme.real) continue;
      auto pass = work.run(name_of(scheme.kind), *scheme.real);
      scheme.real = co_await pass;
    }
    const Masks& chained = data.scheme(Scheme::Kind::xlnet).masks;
    if (!snapshot.why_no_experiment().empty() || chained.targets().size() < 2) co_return data;
    std::shared_ptr<const Trace> trace = snapshot.trace();
    data.chances.emplace();
    for (int index = 0; index < 2; ++index) {
      const auto masks =
          std::make_shared<Masks>(index == 0 ? chained : with_independent_targets(chained));
      auto pass = work.run(index == 0 ? "chained" : "independent", *snapshot.model().network,
                           request_for(snapshot.document(), masks), trace);
      trace = co_await pass;
      (*data.chances)[index] = std::exp(trace->prediction(chained.targets().back())->log_prob);
    }
    co_return data;
  }

  void draw(Canvas& canvas, Box box, const ResultOf<CompareData>& result) const override {
    if (canvas.is_export()) box = box.inset(8, 0);
    const bool is_tight = box.height < 460;
    const float height = is_upright(box) ? 90 : (is_tight ? 44 : 54);
    draw_compared_targets(canvas, canvas.card(box.take_top(height, 8)).inset(0, is_tight ? -5 : -1),
                          result);
    draw_scheme_cards(canvas, box, result);
  }
};

}  // namespace

const View& compare_view() {
  static const CompareView view;
  return view;
}

}  // namespace permlens
