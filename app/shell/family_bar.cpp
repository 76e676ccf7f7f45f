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

Controls example_choice(const Snapshot& snapshot) {
  const Document& document = snapshot.document();
  if (!document.checked && (document.plan.custom || !snapshot.has_order())) return {};
  if (checks_own_mask(document))
    return {{.id = "family example",
             .label = tr("Example"),
             .hint = tr("This family’s sound mask, in place of yours"),
             .edit = edit::check_example(false)}};
  Controls radios = choice_of(
      "example", tr("Example"),
      {{"sound", tr("Sound"), tr("This family’s mask for the sentence")},
       {"mistake", tr("Typical mistake"), tr("A slip that is easy to make in this family")}},
      document.checked && document.checked->shows_mistake ? 1 : 0);
  radios[0].edit = edit::check_example(false);
  radios[1].edit = edit::check_example(true);
  return radios;
}

}  // namespace

Tools FamilyBar::choices(Frame& frame) {
  const Family& family = checked_family(frame.snapshot.document());
  Tools tools{
      frame.opener({"family",
                    is_family_open(frame) ? tr("Choose the family ▾")
                                          : tr("Family: {family} ▾", {{"family", family.title}}),
                    tr("The kind of model that the mask is for")},
                   Popup::family),
      frame.opener(
          {"rules", tr("Rules ▾"), tr("What else the mask should hide or show. Rules combine")},
          Popup::rules)};
  add_tools(frame.ui, tools, example_choice(frame.snapshot));
  return tools;
}

Tools FamilyBar::fields(Frame& frame, float width) {
  Tools tools;

  const std::vector<OptionField> fields = option_fields(frame);
  const auto label_of = [&frame](const OptionField& field) {
    return tool(frame.ui, {.label = check_option(field.key).label, .role = Role::label});
  };
  float spare = width;
  for (const OptionField& field : fields) spare -= label_of(field).width + 2 * control_gap;
  const float field_width = std::clamp(spare / as_float(std::max(1, count_of(fields))),
                                       frame.is_compact() ? 84.0F : 60.0F, 150.0F);
  for (const OptionField& field : fields) {
    const auto draw = [&frame, &editor = fields_[field.key], field](const Box& box) {
      const CheckOption& option = check_option(field.key);
      if (editor
              .draw(frame.ui, box,
                    {.id = "mask " + field.key,
                     .label = field.placeholder,
                     .hint = option.help,
                     .name = option.label},
                    field.value, 13)
              .is_new_value)
        frame.session.attempt(
            [&] { frame.session.history().apply(field.edit_for(editor.text())); });
    };
    tools.push_back(joined_tools({label_of(field), {field_width, draw}}));
  }
  return tools;
}

void draw_family_menu(Frame& frame) {
  Box& room = open_menu(frame, tr("The kind of model that the mask is for"), 400);
  const Family* current =
      is_family_open(frame) ? nullptr : &checked_family(frame.snapshot.document());
  for (const Family& family : all_families())
    closing_item(frame, room,
                 {.id = "family " + family.name,
                  .label = family.title,
                  .hint = family.rule,
                  .is_on = &family == current,
                  .edit = edit::check_family(family),
                  .note = verbatim(family.shape)});
}

void draw_rules_menu(Frame& frame) {
  const auto& checked = frame.snapshot.document().checked;
  const Family& family = checked_family(frame.snapshot.document());
  Box& room = open_menu(frame, tr("Rules ▾"), 300);
  for (const std::string_view name : rule_keys) {
    const std::string key(name);
    closing_item(frame, room,
                 {.id = "rule " + key,
                  .label = check_option(key).label,
                  .hint = check_option(key).help,
                  .is_on = checked && checked->options.contains(key) &&
                           (family.is_causal() || key == "documents"),
                  .edit = edit::toggle_rule(key)});
  }
  closing_item(frame, room,
               {.id = "rule expected",
                .label = tr("Expect this mask"),
                .hint = tr("Compare the masks that follow with the one on show"),
                .is_on = checked && !checked->expected.empty(),
                .edit = edit::toggle_expected()});
}

}  // namespace permlens
