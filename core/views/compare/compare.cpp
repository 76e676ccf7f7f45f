#include "core/views/compare/compare.hpp"

#include <cmath>

#include "core/panels/rounds_stepper.hpp"

namespace permlens {
namespace {

class CompareView final : public ViewOf<CompareData> {
 public:
  CompareView()
      : ViewOf({.title = tr("Compare"),
                .figures = {"compare"},
                .settings = {&setting::compared_targets, &setting::compares_attention,
                             &setting::compared_decoder, &setting::compared_bert,
                             &setting::compares_diffusion, &setting::later_schemes}}) {}

  [[nodiscard]] Needs needs(const Snapshot& /*snapshot*/) const override {
    return Needs::masks_only;
  }

  [[nodiscard]] bool shows_order(const Snapshot& /*snapshot*/) const override { return false; }

  [[nodiscard]] ViewControls controls(const Snapshot& snapshot) const override {
    const SettingList row =
        snapshot[setting::compares_attention]
            ? SettingList{&setting::layer, &setting::head, &setting::compares_attention}
            : SettingList{&setting::compares_attention};
    Controls choices = controls_of(snapshot, row);
    choices.push_back(controls_of(snapshot, {&setting::compares_diffusion})[0]);
    // The stepper divides the order's own targets, which are the cards' only if some are context.
    const bool has_rounds = snapshot[setting::compares_diffusion] &&
                            snapshot.document().plan.predict && !snapshot.sentence().has_blanks();
    return {choices, target_chips(snapshot),
            has_rounds ? Controls{rounds_stepper(snapshot, "chart rounds")} : Controls()};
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

  [[nodiscard]] Panels panels(const Snapshot& snapshot) const override {
    const float grid = std::clamp(as_float(snapshot.size()) * 22, 160.0F, 300.0F);
    const bool shows_later = snapshot[setting::later_schemes];
    Panels all{{.id = "dependency",
                .label = tr("Dependency"),
                .card = from_result(dependency_card),
                .place = Panel::Place::above,
                .least = {0, 24},
                .answers = {Concealed::prediction}}};
    const bool shows_diffusion = snapshot[setting::compares_diffusion];
    if (shows_diffusion)
      all = {{.id = "difference",
              .label = tr("Explanation"),
              .card = from_result(diffusion_note_card),
              .place = Panel::Place::above,
              .least = {0, 60}}};
    for (int index = 0; index < scheme_count; ++index) {
      const auto kind = static_cast<Scheme::Kind>(index);
      const bool is_diffusion = kind >= Scheme::Kind::masked_diffusion;
      if (shows_diffusion && !is_diffusion && kind != Scheme::Kind::xlnet) continue;
      const bool is_usual =
          shows_diffusion || (shows_later ? kind >= Scheme::Kind::xlnet && !is_diffusion
                                          : kind <= Scheme::Kind::xlnet);
      all.push_back({.id = name_of(kind),
                     .label = scheme_title(kind),
                     .card = from_result(scheme_card, kind),
                     .least = {Panel::narrow.x, 246},
                     .natural = {grid + 130, grid + 260},
                     .detail = is_usual ? Detail::usual : Detail::extra,
                     .answers = {Concealed::verdict, Concealed::mask},
                     .conceals_itself = true,
                     .is_current = shows_later && kind == Scheme::Kind::diagonal});
    }
    if (shows_diffusion)
      all.push_back({.id = "work",
                     .label = tr("The work of each round"),
                     .card = from_result(round_work_card),
                     .least = {Panel::narrow.x, 246},
                     .natural = {grid + 130, grid + 260},
                     .detail = Detail::extra});
    return all;
  }

 private:
  Task<CompareData> compute(const Snapshot& snapshot, Work& work) const override {
    CompareData data{whole_text(snapshot.sentence()), compared_targets(snapshot.document()),
                     make_schemes(snapshot)};
    for (Scheme& scheme : data.schemes) {
      if (snapshot[setting::compares_attention]) scheme.real = real_scheme(snapshot, scheme);
      if (!scheme.real) continue;
      auto pass = work.run(name_of(scheme.kind), *scheme.real);
      scheme.real = co_await pass;
    }
    // The dependency is that of the targets one after another, also where the order ties them.
    Plan in_turn = data.scheme(Scheme::Kind::xlnet).plan;
    in_turn.order = Order(in_turn.order.positions());
    const Masks chained = masks_for(snapshot.sentence(), in_turn);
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
};

}  // namespace

const View& compare_view() {
  static const CompareView view;
  return view;
}

}  // namespace permlens
