#include "app/cli/families.hpp"
#include "app/cli/output.hpp"
#include "core/check/phrases.hpp"
#include "core/check/writer.hpp"
#include "core/views/check/checking.hpp"

namespace permlens {
namespace {

void write_json_masks(std::ostream& out, const Snapshot& snapshot) {
  const Masks& masks = snapshot.masks();
  JsonObject object(out);
  const auto write_bits = [&](std::string_view key, int rows, const auto& bit) {
    if (!snapshot.has_order() && key != "content_visible") {
      object[key] << "null";
      return;
    }
    write_json_list(object[key], rows, [&](int row) {
      write_json_list(out, masks.size(),
                      [&](int column) { out << (bit(row, column) ? '1' : '0'); });
    });
  };
  write_json_tokens(object, snapshot.tokens());
  write_json_order(object, snapshot);
  for (const Stream stream : both_streams) {
    write_bits(name_of(stream) + "_visible", masks.size(),
               [&](int row, int column) { return masks.sees(stream, row, column); });
  }
  write_bits("perm_mask", masks.size(),
             [&](int row, int column) { return !masks.visibility().sees(row, column); });
  // transformers lets a row that sees nothing read every token, and so its own answer.
  std::vector<int> targets = masks.targets();
  if (snapshot.sentence().memory.empty())
    std::erase_if(targets, [&](int row) { return masks.visibility().is_empty(row); });
  write_bits("target_mapping", count_of(targets),
             [&](int row, int column) { return targets[row] == column; });
}

void print_masks(const Console& console, const Snapshot& snapshot) {
  print_order(console, snapshot);
  for (const Stream stream : snapshot.streams()) {
    console.print({});
    console.print(stream == Stream::content ? tr("Content stream (1: the row may read the column)")
                                            : tr("Query stream (1: the row may read the column)"));
    print_grid(console, snapshot, [&](int row, int column) -> std::string {
      if (!snapshot.masks().has_row(stream, row)) return "-";
      return column < 0 || snapshot.masks().sees(stream, row, column) ? "1" : "0";
    });
  }
}

void write_json_family(std::ostream& out, const Reading& reading) {
  const SlotLayout& layout = reading.layout;
  JsonObject object(out);
  const auto write_mask = [&](std::string_view key, const Visibility& mask) {
    const std::vector<std::string> rows = mask_rows(mask, ",", written_ones(reading));
    write_json_list(object[key], count_of(rows), [&](int row) { out << '[' << rows[row] << ']'; });
  };
  CheckOptions options = settled_options(reading, Spelling::command_line);
  if (written_ones(reading) != reading.family->ones)
    options["ones"] = name_of(written_ones(reading));
  object["family"] << json_string(reading.family->name);
  object["options"] << json_string(options_text(options));
  object["ones"] << json_string(name_of(written_ones(reading)));
  write_json_list(object["slots"], count_of(layout.slots),
                  [&](int slot) { out << json_string(slot_label(layout.slots[slot], nullptr)); });
  write_json_list(object["predicts"], count_of(layout.losses), [&](int loss) {
    out << fmt::format(R"({{"row":{},"token":{}}})", layout.losses[loss].slot + 1,
                       layout.losses[loss].token + 1);
  });
  write_mask("mask", reading.masks.mask);
  if (reading.masks.content) write_mask("content_mask", *reading.masks.content);
}

void show_family(const Reading& reading, Stream stream, const Arguments& arguments,
                 const Console& console) {
  if (arguments.has("--as")) {
    console.out << write_masks(
        reading, parse_name<MaskFormat>(arguments.text("--as"), verbatim("--as")), stream);
  } else if (arguments.has("--json")) {
    write_json_family(console.out, reading);
  } else {
    console.print("# " + check_command_text(reading));
    console.print(
        tr("{family} (●: the row may read the column)", {{"family", reading.family->title}}));
    print_cells(console, reading);
    console.print(sentences({reading.family->rule, reading.layout.remark}));
  }
}

int show_masks(const Arguments& arguments, const Console& console) {
  State state = open_state(arguments, console);
  if (names_family(arguments)) {
    apply_family_options(state, arguments, console);
    const Reading reading = settled_reading(state.document, Spelling::command_line);
    if (reading.layout.streams != Streams::tied || !reading.masks.mask.is_square()) {
      show_family(reading, state.document.settings[setting::stream], arguments, console);
      return 0;
    }
    state.document =
        edited(state.document,
               edit::mask(CustomMask{reading.masks.mask, reading.parameters.targets_or_default()}));
  } else {
    apply_options(state, arguments, console);
    refuse_empty(state.document);
  }
  const Snapshot snapshot(std::move(state.document), state.model);
  if (arguments.has("--as")) {
    if (!snapshot.has_order()) fail_with(snapshot.why_no_order());
    console.out << write_masks(plan_reading(snapshot.document()),
                               parse_name<MaskFormat>(arguments.text("--as"), verbatim("--as")));
  } else {
    arguments.has("--json") ? write_json_masks(console.out, snapshot)
                            : print_masks(console, snapshot);
  }
  return 0;
}

}  // namespace

Command masks_command() {
  return with_family_options(
      with_state_options({"masks",
                          tr("Print both streams’ masks"),
                          {json_option,
                           {"--as", "FORMAT", tr("Ready to paste: pytorch, numpy, csv or latex")},
                           mistake_option},
                          {},
                          show_masks}));
}

}  // namespace permlens
