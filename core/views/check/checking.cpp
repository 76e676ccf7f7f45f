#include "core/views/check/checking.hpp"

namespace permlens {
namespace {

Parameters sentence_parameters(const Sentence& sentence, const Plan& plan, const Family& family) {
  const Masks masks = masks_for(sentence, plan);
  Parameters text{.length = sentence.size()};
  if (!family.takes("order")) return text;
  text.order = sentence.has_order() ? masks.order() : plan.order;
  text.predict = plan.predict;
  if (!family.is_xlnet()) return text;
  text.recipe = plan.recipe;
  text.padding = sentence.pads();
  text.separators = sentence.separators();
  if (!text.padding.empty()) text.targets = masks.targets();
  return text;
}

Subject slot_subject(const Document& document, Door door) {
  const CheckedMask& mask = *document.checked;
  Subject subject = mask.reads ? subject_of(mask, door)
                               : example_of(mask,
                                            sentence_parameters(*document.sentence, document.plan,
                                                                checked_family(document)),
                                            door);
  if (!mask.options.contains("empty-row")) subject.depth.empty_row = document.empty_row;
  return subject;
}

/// With the plan's mask, if that was pasted.
CheckedMask whole_checked_mask(const Document& document) {
  if (!document.checked) return {{{"family", "xlnet"}}};
  CheckedMask mask = *document.checked;
  if (document.checks_slots() || !checks_own_mask(document)) return mask;
  const CustomMask& custom = *document.plan.custom;
  mask.reads = {custom.visibility};
  if (count_of(custom.targets) < document.size())
    mask.options["targets"] = numbers_text(custom.targets);
  if (const auto replaced = document.settings[setting::replaced_positions]; !replaced.empty())
    mask.options["replaced"] = numbers_text(replaced);
  return mask;
}

/// Says that 1 means the opposite of what was taken.
void note_inversion(Reading& reading) {
  if (reading.notation != Notation::numbers) return;
  reading.ones = reading.ones == Ones::hidden ? Ones::visible : Ones::hidden;
  reading.ones_basis = Basis::option;
}

}  // namespace

const Family& checked_family(const Document& document) {
  return family_of(document.checked ? document.checked->options : CheckOptions());
}

bool checks_own_mask(const Document& document) {
  return document.checked &&
         (document.checks_slots() ? document.checked->reads.has_value()
                                  : document.checked->options.empty() && document.plan.custom);
}

Subject checked_subject(const Snapshot& snapshot, Door door) {
  const Document& document = snapshot.document();
  if (document.checks_slots()) return slot_subject(document, door);
  Subject subject =
      xlnet_subject(snapshot.masks(), snapshot.leak_options(snapshot[setting::replaced_positions]),
                    checks_own_mask(document) ? &document.checked->reading : nullptr);
  if (document.plan.custom) subject.order_on_screen = document.plan.order;
  return subject;
}

bool is_for_plan(const CheckedMask& mask) {
  return mask.reads && mask.reads->mask.is_square() && !mask.reads->content &&
         family_of(mask.options).is_xlnet() &&
         std::ranges::all_of(mask.options, [](const auto& option) {
           return option.first == "family" || option.first == "targets" ||
                  option.first == "replaced";
         });
}

Edit edit::check(CheckedMask mask, bool is_in_doubt) {
  return [given = std::move(mask), is_in_doubt](Document& document) {
    document.settings.reset(setting::traced);
    if (is_in_doubt || !given.reads || !is_for_plan(given) || !document.sentence->has_order() ||
        given.reads->mask.size() != document.size()) {
      document.settings.reset(setting::row);
      return checked(given)(document);
    }
    Parameters found{.length = document.size()};
    read_parameters(found, given.options, Door::window);
    edit::mask(CustomMask{given.reads->mask, found.targets_or_default()})(document);
    document.settings.set(setting::replaced_positions, found.replaced);
    checked({.reading = given.reading})(document);
  };
}

Edit edit::check_family(const Family& family) {
  return [&family](Document& document) {
    CheckedMask mask = whole_checked_mask(document);
    if (&family != &checked_family(document)) {
      const bool keeps_targets =
          mask.reads && family.takes("targets") && mask.options.contains("targets");
      std::erase_if(mask.options, [&](const auto& option) {
        return option.first != "targets" || !keeps_targets;
      });
      if (!keeps_targets) mask.reading.targets_name.clear();
    }
    mask.options["family"] = family.name;
    if (mask.reads) {
      Reading& reading = mask.reading;
      reading.family_basis = Basis::option;
      if (reading.may_be_inverted() && family.ones.value_or(reading.ones) != reading.ones) {
        reading.ones = family.ones.value_or(reading.ones);
        mask.reads = mask.reads->inverted();
      }
      // The mask has moved out of the plan.
      if (!document.checks_slots()) document.plan.custom.reset();
    }
    check(std::move(mask))(document);
  };
}

Edit edit::check_option(std::string key, std::string_view value) {
  return [key = std::move(key), value = std::string(trimmed(value))](Document& document) {
    CheckedMask mask = whole_checked_mask(document);
    mask.options[key] = value;
    if (value.empty()) mask.options.erase(key);
    if (key == "targets") mask.reading.targets_name.clear();
    checked(std::move(mask))(document);
  };
}

Edit edit::check_example(bool shows_mistake) {
  return [shows_mistake](Document& document) {
    CheckOptions options{{"family", checked_family(document).name}};
    if (document.checks_slots() && !document.checked->reads) options = document.checked->options;
    checked({.options = options, .shows_mistake = shows_mistake})(document);
  };
}

Edit edit::flip_cell(Cell cell) {
  return [cell](Document& document) {
    const auto assumed = cell.is_in_content && document.checks_slots()
                             ? slot_subject(document, Door::window).reads.content
                             : std::nullopt;
    change_reads([&](Reads reads) {
      if (!reads.content) reads.content = assumed;
      // The click may be on a figure that is a moment old.
      const Visibility mask =
          cell.is_in_content ? reads.content.value_or(Visibility()) : reads.mask;
      if (cell.row < mask.rows() && cell.column < mask.columns()) reads.flip(cell);
      return reads;
    })(document);
  };
}

Edit edit::change_reads(std::function<Reads(Reads)> change) {
  return [change = std::move(change)](Document& document) {
    const bool is_in_plan = !document.checks_slots();
    CheckedMask mask = whole_checked_mask(document);
    if (!is_in_plan && !mask.reads) {
      const Subject example = slot_subject(document, Door::window);
      mask = {settled_options(example),
              example.reads,
              {Notation::marks, Ones::visible, Basis::option, Basis::option}};
    }
    const Reads before =
        mask.reads ? *mask.reads : Reads{masks_for(*document.sentence, document.plan).visibility()};
    const Reads after = change(before);
    if (after.mask.rows() > 1 && after == before.inverted()) note_inversion(mask.reading);
    if (!is_in_plan) return checked({mask.options, after, mask.reading})(document);
    if (mask.reads) checked({.reading = mask.reading})(document);
    change_mask([&](const Visibility& /*mask*/) { return after.mask; })(document);
  };
}

}  // namespace permlens
