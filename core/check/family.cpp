#include "core/check/family.hpp"

#include <algorithm>

namespace permlens {

bool Family::takes(std::string_view key) const {
  return key == "layers" || key == "forbidden" || std::ranges::count(options, key) > 0;
}

const std::vector<Family>& all_families() {
  static const std::vector<Family> all = [] {
    std::vector<Family> list{xlnet_family()};
    for (const auto& kind : {decoder_families(), blank_families()})
      list.insert(list.end(), kind.begin(), kind.end());
    return list;
  }();
  return all;
}

const Family& family_of(const CheckOptions& options, Door door) {
  if (!options.contains("family")) return all_families()[0];
  std::vector<std::string> names;
  for (const Family& family : all_families()) names.push_back(family.name);
  return all_families()[parse_word(options.at("family"), names, option_name("family", door))];
}

std::vector<Cell> differences(const SlotLayout& layout, const Reads& reads, const Reads& other) {
  std::vector<bool> is_query(reads.mask.rows());
  if (layout.streams == Streams::tied) {
    for (const Loss& loss : layout.losses) is_query[loss.slot] = true;
  }
  std::vector<Cell> cells;
  const auto compare = [&](const Visibility& first, const Visibility& second, bool is_in_content) {
    const int cached = first.columns() - first.rows();
    for (int row = 0; row < first.rows(); ++row) {
      if (std::ranges::equal(first.row(row), second.row(row)) ||
          (!layout.has_queries() && layout.slots[cached + row].is_padding))
        continue;
      const int ignored = layout.streams == Streams::tied && !is_query[row] ? cached + row : -1;
      for (int column = 0; column < first.columns(); ++column) {
        if (first.sees(row, column) != second.sees(row, column) && column != ignored)
          cells.push_back({row, column, is_in_content});
      }
    }
  };
  compare(reads.mask, other.mask, false);
  if (reads.content && other.content) compare(*reads.content, *other.content, true);
  return cells;
}

}  // namespace permlens
