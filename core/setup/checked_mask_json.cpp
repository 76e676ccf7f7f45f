#include "core/check/family.hpp"
#include "core/plm/mask_writer.hpp"
#include "core/setup/document_json.hpp"

// A document's key "check".

namespace permlens {
namespace {

std::optional<Visibility> read_hidden_rows(const Fields& fields, const char* key) {
  if (!fields.has(key)) return std::nullopt;
  std::vector<std::string> rows;
  fields.read(key, rows);
  const auto is_row = [&](const std::string& row) {
    return !row.empty() && row.size() == rows[0].size() && count_of(row) <= max_tokens &&
           row.find_first_not_of("01") == std::string::npos;
  };
  if (rows.empty() || count_of(rows) > max_tokens || !std::ranges::all_of(rows, is_row))
    fail("\"{key}\" should be rows of 0 and 1, all of one length.", {{"key", verbatim(key)}});
  return Visibility::from(count_of(rows), count_of(rows[0]),
                          [&](int row, int column) { return rows[row][column] == '0'; });
}

}  // namespace

OrderedJson write_checked_mask(const CheckedMask& mask) {
  OrderedJson json;
  json["options"] = mask.options;
  if (mask.shows_mistake) json["mistake"] = true;
  if (mask.reads) {
    json["hidden"] = perm_mask_rows(mask.reads->mask, "");
    if (mask.reads->content) json["content_hidden"] = perm_mask_rows(*mask.reads->content, "");
  }
  const Reading& reading = mask.reading;
  if (reading == Reading()) return json;
  json["reading"] = {
      {"notation", name_of(reading.notation)},        {"ones", name_of(reading.ones)},
      {"family_from", name_of(reading.family_basis)}, {"ones_from", name_of(reading.ones_basis)},
      {"targets_from", reading.targets_name},         {"named_content", reading.is_named_content},
      {"shifted_labels", reading.has_shifted_labels}};
  return json;
}

CheckedMask read_checked_mask(const Fields& fields) {
  CheckedMask mask;
  const Fields options = fields.part("options");
  for (const auto& item : options.json().items())
    options.read(item.key().c_str(), mask.options[item.key()]);
  family_of(mask.options, Door::python);  // throws if there is none of that name
  fields.read("mistake", mask.shows_mistake);
  if (auto rows = read_hidden_rows(fields, "hidden"))
    mask.reads = {std::move(*rows), read_hidden_rows(fields, "content_hidden")};
  const Fields reading = fields.part("reading");
  reading.read("notation", mask.reading.notation);
  reading.read("ones", mask.reading.ones);
  reading.read("family_from", mask.reading.family_basis);
  reading.read("ones_from", mask.reading.ones_basis);
  reading.read("targets_from", mask.reading.targets_name);
  reading.read("named_content", mask.reading.is_named_content);
  reading.read("shifted_labels", mask.reading.has_shifted_labels);
  return mask;
}

}  // namespace permlens
