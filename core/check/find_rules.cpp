#include <numeric>
#include <utility>

#include "core/check/flips.hpp"
#include "core/check/rules.hpp"

namespace permlens {
namespace {

/// Slots that no token reads. On the left their own rows are empty, see only themselves or, as in
/// transformers, see everything. On the right they may see anything but each other.
std::vector<int> find_padding(const Parameters& given, const Visibility& mask) {
  const Span slots = row_slots(given);
  const auto is_blank = [&](int slot) {
    if (slot < slots.first) return true;
    const int seen = mask.count_in(slot - slots.first);
    return seen == mask.columns() || seen == (mask.sees(slot - slots.first, slot) ? 1 : 0);
  };
  Bits read(words_for(mask.columns()));
  for (int slot = slots.first; slot <= slots.last; ++slot) {
    if (slot == slots.last || !is_blank(slot)) add_bits(read, mask.row(slot - slots.first));
  }
  const int first = next_bit(read);
  // A text of one token is told from a mask of the diagonal by the rows of its padding.
  const bool is_one_token =
      first == slots.last && mask.rows() > 2 && mask.count_in(mask.rows() - 2) != 1;
  if (first >= slots.last && !is_one_token) return {};
  for (int slot = 0; slot <= slots.last; ++slot) {
    if (slot < first && !is_blank(slot)) return {};
    if (slot >= std::max(first, slots.first)) add_bits(read, mask.row(slot - slots.first));
  }
  // The tokens at the ends of a text read themselves.
  const int last = std::min(last_bit(read), slots.last);
  if (next_bit(read) < first || (last <= first && !is_one_token) || last < slots.first ||
      !mask.sees(std::max(0, first - slots.first), first) || !mask.sees(last - slots.first, last))
    return {};
  // A transposed triangle also starts with a full row that no other row reads.
  if (first > slots.first && mask.count_in(0) == mask.columns() &&
      last_bit(mask.row(first - slots.first)) > first)
    return {};
  std::vector<int> padding;
  for (int slot = 0; slot <= slots.last; ++slot) {
    const bool is_idle =
        slot >= slots.first && !has_bit(read, slot) && mask.is_empty(slot - slots.first);
    if (slot < first || slot > last || is_idle) padding.push_back(slot);
  }
  return padding;
}

/// Runs of slots that all read each other and nothing later. Two such slots are more likely a slip.
std::vector<Span> find_blocks(const Parameters& given, const Visibility& mask) {
  const Span slots = row_slots(given);
  std::vector<Span> blocks;
  // Padding in the cache has no rows.
  auto outside = slots.size() -
                 std::ranges::count_if(given.padding, [&](int pad) { return pad >= slots.first; });
  for (int first = std::max(slots.first, given.prefix.value_or(0)); first <= slots.last;) {
    const int last = last_bit(mask.row(first - slots.first));
    int end = first;
    while (end <= last && last <= slots.last && last_bit(mask.row(end - slots.first)) == last &&
           next_bit(mask.row(end - slots.first), first, false) > last)
      ++end;
    if (end > last && end - first > 2) {
      blocks.push_back({first, last});
      outside -= end - first;
    }
    first = end > last ? std::max(end, first + 1) : first + 1;
  }
  // A mask that is all blocks would predict nothing.
  return outside > 0 ? blocks : std::vector<Span>();
}

/// The commonest reach of the rows that do not read their document from its start.
std::optional<int> commonest_window(const Parameters& given, const Rules& rules,
                                    const Visibility& mask) {
  const Span slots = row_slots(given);
  const std::vector<Span> documents = documents_by_slot(rules.documents, given.length);
  const Bits padding = bits_at(given.padding, given.length);
  std::map<int, int> rows_by_width;
  for (int own = slots.first; own <= slots.last; ++own) {
    const int first = next_bit(mask.row(own - slots.first));
    if (first < own && first > next_bit(padding, documents[own].first, false))
      ++rows_by_width[own + 1 - first];
  }
  if (rows_by_width.empty()) return std::nullopt;
  return std::ranges::max_element(rows_by_width, {}, [](const auto& entry) { return entry.second; })
      ->first;
}

/// Each row's parent is the last row that it reads. A tree forks at least twice, since one fork is
/// more likely a lost cell.
std::vector<int> find_parents(const Parameters& given, const Visibility& mask) {
  const int cache = row_slots(given).first;
  std::vector<int> parents;
  int forks = 0;
  for (int row = 0; row < mask.rows(); ++row) {
    Bits earlier(mask.row(row).begin(), mask.row(row).end());
    set_bits(earlier, cache + row, mask.columns(), false);
    parents.push_back(std::max(last_bit(earlier) - cache, -1));
    forks += parents.back() != row - 1 ? 1 : 0;
  }
  return forks > 1 && std::ranges::max(parents) >= 0 ? parents : std::vector<int>();
}

}  // namespace

std::vector<int> possible_caches(const Visibility& mask, const Rules& rules) {
  // The rows lie within the documents.
  const int sum = std::accumulate(rules.documents.begin(), rules.documents.end(), 0);
  const int most = (sum >= mask.rows() ? sum : mask.columns()) - mask.rows();
  std::vector<int> ends;  // where each row stops reading, less its number
  // Rows of padding at the end stop where the last token's row does.
  int rows = mask.rows();
  while (rows > 1 && last_bit(mask.row(rows - 1)) == last_bit(mask.row(rows - 2))) --rows;
  for (int row = 0; row < rows && most > 0; ++row) {
    if (const int last = last_bit(mask.row(row)); last >= 0) ends.push_back(last - row);
  }
  if (ends.empty()) return {most};
  std::ranges::sort(ends);
  const int usual = std::clamp(ends[(ends.size() - 1) / 2], 0, most);
  std::vector<int> caches{usual};
  if (usual == 0 && mask.rows() == 1) caches = {most, 0};
  // Before unused columns, a mask that reads one slot too far looks like one with a longer cache.
  if (usual < most) caches.push_back(std::max(usual - 1, 0));
  if (mask.sees(mask.rows() - 1, most + mask.rows() - 1)) caches.push_back(most);
  // A single row has no other row to show that its last cell is a stray one.
  if (const int first = next_bit(mask.row(0)); mask.rows() == 1 && first != no_bit)
    caches.push_back(std::min(next_bit(mask.row(0), first, false) - 1, most));
  std::vector<int> distinct;
  for (const int cache : caches) {
    if (std::ranges::count(distinct, cache) == 0) distinct.push_back(cache);
  }
  return distinct;
}

std::vector<int> find_documents(const Parameters& given, const Visibility& mask) {
  if (!mask.is_square()) return {};
  const Bits padding = bits_at(given.padding, given.length);
  const int first_token = next_bit(padding, 0, false);
  std::vector<int> lengths{0};
  for (int row = 0; row < mask.rows(); ++row) {
    if (row > first_token && !has_bit(padding, row) && next_bit(mask.row(row)) == row)
      lengths.push_back(0);
    ++lengths.back();
  }
  const bool is_plausible = lengths.size() > 1 && 3 * count_of(lengths) <= 2 * given.length;
  return is_plausible ? lengths : std::vector<int>();
}

void find_causal_rules(Parameters& given, const Visibility& mask) {
  if (!given.cache) given.cache = possible_caches(mask, given.rules)[0];
  given.padding = find_padding(given, mask);
  if (given.wants("prefix")) given.prefix = std::max(1, mask.count_in(0));
  SlotLayout layout{std::vector<Slot>(given.length), {}, Streams::one, *given.cache};
  for (const int pad : given.padding) layout.slots[pad].is_padding = true;

  Rules& found = given.found.emplace(given.rules);
  long long misfit = distance(layout, {mask}, {causal_mask(given, found)});
  const auto consider = [&](auto Rules::*rule, const auto& find, bool must_be_exact = false) {
    if (misfit == 0 || found.*rule != Rules().*rule) return;
    Rules trial = found;
    trial.*rule = find();
    if (trial == found) return;
    const long long left = distance(layout, {mask}, {causal_mask(given, trial)});
    if (left >= (must_be_exact ? 1 : misfit)) return;
    misfit = left;
    found = std::move(trial);
  };
  consider(&Rules::blocks, [&] {
    const std::vector<Span> blocks = find_blocks(given, mask);
    return blocks.empty() ? std::nullopt : std::optional(blocks);
  });
  // Documents would explain a tree's roots, and a window some of its rows.
  const Rules without_tree = found;
  consider(&Rules::documents, [&] { return find_documents(given, mask); });
  consider(&Rules::window, [&] { return commonest_window(given, found, mask); });
  const Rules nearest = std::exchange(found, without_tree);
  consider(
      &Rules::parents, [&] { return find_parents(given, mask); }, true);
  if (found == without_tree) found = nearest;
}

}  // namespace permlens
