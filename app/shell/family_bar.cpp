#include "app/shell/family_bar.hpp"

#include "app/shell/popup.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

struct OptionField {
  std::string key;
  std::string value;
  Message placeholder;
  std::function<Edit(const std::string&)> edit_for;
};

/// The plan holds these two for the masks that the model runs with.
std::vector<OptionField> plan_fields(const Snapshot& snapshot) {
  const Masks& masks = snapshot.masks();
  const auto positions = [&masks](const std::string& text, const char* key) {
    return parse_positions(text, masks.size(), check_option(key).label);
  };
  const auto set_targets = [&masks, &snapshot, positions](const std::string& text) -> Edit {
    const std::vector<int> typed = positions(text, "targets");
    const auto& custom = snapshot.document().plan.custom;
    Source source = custom ? custom->source : Source();
    source.targets_name.clear();
    return edit::mask(
        CustomMask{masks.visibility(), typed.empty() ? masks.order().positions() : typed, source});
  };
  return {
      {"targets", count_of(masks.targets()) == masks.size() ? "" : joined_from_one(masks.targets()),
       tr_context("positions", "all"), set_targets},
      {"replaced", joined_from_one(snapshot[setting::replaced_positions]),
       tr_context("positions", "none"), [positions](const std::string& text) {
         return edit::set(setting::replaced_positions, positions(text, "replaced"));
       }}};
}

bool offers_option(const Document& document, const std::string& key) {
  const Family& family = checked_family(document);
  if (!document.checked) return !document.plan.custom && (key == "reuse-len" || key == "perm-size");
  if (document.checked->options.contains(key)) return true;
  if (!document.checked->options.contains("family")) return key == "targets" || key == "layers";
  // A rule has a field once it is switched on, or if the family is named after it.
  const bool is_rule =
      key == "documents" || (family.is_causal() && key != "layers" && key != "forbidden");
  if (!family.takes(key) || (is_rule && std::ranges::count(family.required, key) == 0))
    return false;
  // An example has the sentence's length and order.
  if (!checks_own_mask(document))
    return key != "order" && key != "length" && key != "replaced" && key != "forbidden";
  return key != "perm-size";
}

std::vector<OptionField> option_fields(Frame& frame) {
  const Document& document = frame.snapshot.document();
  if (!document.checked && (!frame.snapshot.has_order() || document.size() == 0)) return {};
  std::vector<OptionField> fields =
      document.checked ? std::vector<OptionField>() : plan_fields(frame.snapshot);
  const auto shown =
      std::dynamic_pointer_cast<const ResultOf<CheckData>>(frame.session.engine.result());
  const Family& family = checked_family(document);
  for (const CheckOption& option : check_options()) {
    const std::string key = option.key;
    if (!offers_option(document, key)) continue;
    OptionField field{key, "", {}, [key](const std::string& text) {
                        return trimmed(text).empty()
                                   ? edit::remove_check_option(key)
                                   : edit::check_options({{key, std::string(trimmed(text))}});
                      }};
    if (document.checked && document.checked->options.contains(key))
      field.value = document.checked->options.at(key);
    // What is taken while the field is empty.
    if (key == "layers") {
      field.placeholder =
          family.usual_layers > 0 ? Message(family.usual_layers) : tr_context("layers", "any");
    } else if (shown && shown->data.report.reading.family == &family && key != "order" &&
               !(checks_own_mask(document) && shown->data.report.reading.parameters.wants(key))) {
      const std::string taken =
          parameter_text(shown->data.report.reading.parameters, key, Spelling::window);
      if (!taken.empty()) field.placeholder = excerpt(taken);
    }
    if (field.placeholder.empty())
      field.placeholder =
          key == "targets" ? tr_context("positions", "all") : tr_context("positions", "none");
    fields.push_back(std::move(field));
  }
  return fields;
}

bool is_family_open(const Frame& frame) {
  const auto& checked = frame.snapshot.document().checked;
  return checked && !checked->options.contains("family");
}

void draw_example_choice(Frame& frame, Box& row) {
  const Document& document = frame.snapshot.document();
  if (!document.checked && (document.plan.custom || !frame.snapshot.has_order())) return;
  if (checks_own_mask(document)) {
    if (button_left(frame.ui, row, "family example", tr("Example"),
                    {tr("This family’s sound mask, in place of yours")}))
      frame.session.apply(edit::check_example(false));
    return;
  }
  const std::vector<Alternative> examples{
      {"sound", tr("Sound"), tr("This family’s mask for the sentence")},
      {"mistake", tr("Typical mistake"), tr("A slip that is easy to make in this family")}};
  if (const auto chosen = choice(
          frame.ui, "example", row.take_left(choice_width(frame.canvas, examples), control_gap),
          examples, document.checked && document.checked->shows_mistake ? 1 : 0))
    frame.session.apply(edit::check_example(*chosen == 1));
}

}  // namespace

void FamilyBar::draw(Frame& frame, Box row) {
  Canvas& canvas = frame.canvas;
  const Family& family = checked_family(frame.snapshot.document());
  const Box second_row = frame.is_narrow() ? row.take_bottom(28, 6) : Box();
  const Box anchor = row;
  if (button_left(frame.ui, row, "family",
                  is_family_open(frame) ? tr("Choose the family ▾")
                                        : tr("Family: {family} ▾", {{"family", family.title}}),
                  {tr("The kind of model that the mask is for")})) {
    frame.window.popup = Popup::family;
    frame.window.anchor = anchor;
  }
  const Box rules_anchor = row;
  if (button_left(frame.ui, row, "rules", tr("Rules ▾"),
                  {tr("What else the mask should hide or show. Rules combine")})) {
    frame.window.popup = Popup::rules;
    frame.window.anchor = rules_anchor;
  }
  draw_example_choice(frame, row);
  if (frame.is_narrow()) row = second_row;

  const std::vector<OptionField> fields = option_fields(frame);
  constexpr float gap = 10;
  float spare = row.width;
  for (const OptionField& field : fields)
    spare -= canvas.width_of(check_option(field.key).label, canvas.caption()) + 6 + gap;
  const float width = std::clamp(spare / as_float(std::max(1, count_of(fields))), 24.0F, 150.0F);
  for (const OptionField& field : fields) {
    const CheckOption& option = check_option(field.key);
    row.take_left(gap);
    Box box = row.take_left(canvas.width_of(option.label, canvas.caption()) + 6 + width);
    TextField& editor = fields_[field.key];
    if (frame.ui.is_over(box) && !editor.is_editing()) frame.ui.hint(option.help);
    box.take_left(canvas.text(box, option.label, canvas.caption()), 6);
    if (editor.draw(frame.ui, "mask " + field.key, box, field.value, field.placeholder, 13)
            .is_new_value)
      frame.session.attempt([&] { frame.session.history().apply(field.edit_for(editor.text())); });
  }
}

void draw_family_menu(Frame& frame) {
  constexpr float line = 30;
  Box room = menu_card(frame, {380, line * as_float(count_of(all_families()))});
  for (const Family& family : all_families()) {
    const Box box = room.take_top(line);
    if (frame.ui.is_over(box)) frame.ui.hint(family.rule);
    if (!menu_item(frame.ui, "family " + family.name, box, family.title, verbatim(family.shape),
                   !is_family_open(frame) && &family == &checked_family(frame.snapshot.document())))
      continue;
    frame.session.apply(edit::check_family(family));
    frame.window.popup = Popup::none;
  }
}

void draw_rules_menu(Frame& frame) {
  constexpr float line = 30;
  const auto& checked = frame.snapshot.document().checked;
  Box room = menu_card(frame, {300, line * (rule_keys.size() + 1)});
  const auto offer = [&](const std::string& key, const Message& label, const Message& help,
                         bool is_on, const Edit& toggle) {
    const Box box = room.take_top(line);
    if (frame.ui.is_over(box)) frame.ui.hint(help);
    if (!menu_item(frame.ui, "rule " + key, box, label, {}, is_on)) return;
    frame.session.apply(toggle);
    frame.window.popup = Popup::none;
  };
  const Family& family = checked_family(frame.snapshot.document());
  for (const std::string_view name : rule_keys) {
    const std::string key(name);
    offer(key, check_option(key).label, check_option(key).help,
          checked && checked->options.contains(key) && (family.is_causal() || key == "documents"),
          edit::toggle_rule(key));
  }
  offer("expected", tr("Expect this mask"),
        tr("Compare the masks that follow with the one on show"),
        checked && !checked->expected.empty(), edit::toggle_expected());
}

}  // namespace permlens
