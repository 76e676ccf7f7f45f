#include <numeric>
#include <utility>

#include "core/check/family.hpp"
#include "core/check/writer.hpp"
#include "core/setup/document_json.hpp"

// A document's key "check".

namespace permlens {
namespace {

/// A long row is written as the lengths of its runs, which are visible and hidden by turns.
std::vector<std::string> hidden_rows(const Visibility& mask) {
  if (mask.columns() <= max_tokens) return mask_rows(mask, "", Ones::hidden);
  std::vector<std::string> rows(mask.rows());
  std::size_t bytes = 0;
  for (int row = 0; row < mask.rows(); bytes += rows[row++].size()) {
    if (bytes > max_json_bytes)
      fail("This mask is too long and too irregular for a document. Keep its own file.");
    bool is_visible = true;
    for (int first = 0; first < mask.columns(); is_visible = !is_visible) {
      const int end = std::min(next_bit(mask.row(row), first, !is_visible), mask.columns());
      rows[row] += std::to_string(end - std::exchange(first, end)) + ",";
    }
  }
  return rows;
}

/// The lengths of a row's runs, or nothing if it is no row.
std::vector<int> run_lengths(std::string_view row) {
  std::vector<int> runs;
  if (!row.ends_with(',')) {
    if (row.find_first_not_of("01") != row.npos) return {};
    for (char bit = '0'; !row.empty(); bit ^= 1)
      row.remove_prefix(runs.emplace_back(std::min(row.find_first_not_of(bit), row.size())));
    return runs;
  }
  for (const std::string_view word : split(row.substr(0, row.size() - 1), ',')) {
    if (runs.emplace_back(parse_integer(word).value_or(-1)) < 0) return {};
  }
  return runs;
}

/// `cells` counts those of all the masks that are read.
std::optional<Visibility> read_hidden_rows(const Fields& fields, const char* key,
                                           long long& cells) {
  if (!fields.has(key)) return std::nullopt;
  std::vector<std::string> rows;
  fields.read(key, rows);
  const auto width_of = [](const std::vector<int>& runs) {
    return std::accumulate(runs.begin(), runs.end(), 0LL);
  };
  const auto refuse = [key] {
    fail("\"{key}\" should be rows of 0 and 1, all of one length.", {{"key", verbatim(key)}});
  };
  const long long width = rows.empty() ? 0 : width_of(run_lengths(rows[0]));
  if (width == 0 || width > max_mask_side || count_of(rows) > max_mask_side ||
      (cells += width * count_of(rows)) > 3 * max_mask_cells)
    refuse();
  return Visibility::by_rows(count_of(rows), static_cast<int>(width), [&](int row, BitsSpan bits) {
    const std::vector<int> runs = run_lengths(rows[row]);
    if (width_of(runs) != width) refuse();
    for (int index = 0, first = 0; index < count_of(runs); first += runs[index++])
      set_bits(bits, first, first + runs[index], index % 2 == 0);
  });
}

OrderedJson write_head(const StreamMasks& masks) {
  OrderedJson json{{"hidden", hidden_rows(masks.mask)}};
  if (masks.content) json["content_hidden"] = hidden_rows(*masks.content);
  return json;
}

StreamMasks read_head(const Fields& fields, long long& cells) {
  return {read_hidden_rows(fields, "hidden", cells).value_or(Visibility()),
          read_hidden_rows(fields, "content_hidden", cells)};
}

CheckOptions read_options(const Fields& fields) {
  CheckOptions options;
  const Fields part = fields.part("options");
  for (const auto& item : part.json().items()) part.read(item.key().c_str(), options[item.key()]);
  return options;
}

void refuse_unlike_shapes(const CheckedMask& mask) {
  const auto shape_of = [](const StreamMasks& masks) {
    return std::tuple(masks.mask.rows(), masks.mask.columns(), masks.content.has_value(),
                      masks.table(true).rows(), masks.table(true).columns());
  };
  for (const Sequence& sequence : mask.batch) {
    if (sequence.heads.empty() || std::ranges::any_of(sequence.heads, [&](const StreamMasks& head) {
          return head.mask.rows() == 0 || shape_of(head) != shape_of(mask.batch[0].heads[0]);
        }))
      fail("The masks in \"batch\" should all have one shape.");
  }
}

constexpr std::array<std::pair<const char*, bool Source::*>, 6> source_flags{
    {{"named_content", &Source::is_named_content},
     {"named_hidden", &Source::is_named_hidden},
     {"floats", &Source::is_float},
     {"finite_fill", &Source::hides_by_constant},
     {"next_labels", &Source::has_next_labels},
     {"plain_expected", &Source::has_plain_expected}}};

}  // namespace

OrderedJson write_source(const Source& source) {
  OrderedJson json{
      {"notation", name_of(source.notation)},        {"ones", name_of(source.ones)},
      {"family_from", name_of(source.family_basis)}, {"ones_from", name_of(source.ones_basis)},
      {"targets_from", source.targets_name},         {"pasted", source.is_pasted}};
  if (source.content_notation) json["content_notation"] = name_of(*source.content_notation);
  for (const auto& [key, flag] : source_flags) {
    if (source.*flag) json[key] = true;
  }
  return json;
}

Source read_source(const Fields& fields) {
  Source source{.is_pasted = true};
  fields.read("notation", source.notation);
  if (fields.has("content_notation"))
    fields.read("content_notation", source.content_notation.emplace());
  fields.read("ones", source.ones);
  fields.read("family_from", source.family_basis);
  fields.read("ones_from", source.ones_basis);
  fields.read("targets_from", source.targets_name);
  fields.read("pasted", source.is_pasted);
  for (const auto& [key, flag] : source_flags) fields.read(key, source.*flag);
  return source;
}

OrderedJson write_checked_mask(const CheckedMask& mask) {
  OrderedJson json;
  json["options"] = mask.options;
  if (mask.shows_mistake) json["mistake"] = true;
  if (mask.batch.size() == 1 && mask.batch[0].heads.size() == 1 && mask.batch[0].options.empty()) {
    json.update(write_head(mask.batch[0].heads[0]));
  } else {
    for (const Sequence& sequence : mask.batch) {
      OrderedJson& each = json["batch"].emplace_back();
      each["options"] = sequence.options;
      for (const StreamMasks& head : sequence.heads) each["heads"].push_back(write_head(head));
    }
  }
  for (const Visibility& expected : mask.expected)
    json["expected"].push_back(write_head({expected}));
  if (!mask.is_example() || mask.source != Source()) json["reading"] = write_source(mask.source);
  return json;
}

CheckedMask read_checked_mask(const Fields& fields) {
  CheckedMask mask{read_options(fields)};
  family_of(mask.options, Spelling::python);  // throws if there is none of that name
  fields.read("mistake", mask.shows_mistake);
  long long cells = 0;
  if (fields.has("hidden")) mask.batch = {{{read_head(fields, cells)}}};
  for (const Fields& each : fields.parts("batch", max_pasted_masks)) {
    Sequence& sequence = mask.batch.emplace_back(Sequence{.options = read_options(each)});
    for (const Fields& head : each.parts("heads", max_pasted_masks))
      sequence.heads.push_back(read_head(head, cells));
  }
  refuse_unlike_shapes(mask);
  for (const Fields& each : fields.parts("expected", max_pasted_masks))
    mask.expected.push_back(read_head(each, cells).mask);
  if (!mask.is_example() || fields.has("reading"))
    mask.source = read_source(fields.part("reading"));
  if (mask.is_example()) return mask;
  // The rows already say what is hidden, so the option only says that it is no longer open.
  if (mask.options.erase("ones") > 0) mask.source.ones_basis = Basis::option;
  if (mask.source.family_basis != Basis::assumed) mask.options.try_emplace("family", "xlnet");
  return mask;
}

}  // namespace permlens
