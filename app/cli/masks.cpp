#include "app/cli/output.hpp"
#include "app/cli/state.hpp"
#include "core/plm/mask_writer.hpp"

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
  write_bits("target_mapping", count_of(masks.targets()),
             [&](int row, int column) { return masks.targets()[row] == column; });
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

int show_masks(const Arguments& arguments, const Console& console) {
  const Snapshot snapshot = read_snapshot(arguments, console);
  if (arguments.has("--as")) {
    if (!snapshot.has_order()) fail_with(snapshot.why_no_order());
    console.out << write_masks(snapshot.masks(),
                               parse_name<MaskFormat>(arguments.text("--as"), verbatim("--as")));
  } else {
    arguments.has("--json") ? write_json_masks(console.out, snapshot)
                            : print_masks(console, snapshot);
  }
  return 0;
}

}  // namespace

Command masks_command() {
  return with_state_options(
      {"masks",
       tr("Print both streams’ masks"),
       {json_option, {"--as", "FORMAT", tr("Ready to paste: pytorch, numpy, csv or latex")}},
       {},
       show_masks});
}

}  // namespace permlens
