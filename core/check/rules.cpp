#include "core/check/rules.hpp"

#include <numeric>

namespace permlens {
namespace {

/// Each row reads the cache, its ancestors and itself.
Visibility tree_mask(const Parameters& given, const std::vector<int>& parents) {
  const Span slots = row_slots(given);
  std::vector<BitsView> earlier;
  return Visibility::by_rows(slots.size(), given.length, [&](int row, BitsSpan bits) {
    parents[row] < 0 ? set_bits(bits, 0, slots.first) : add_bits(bits, earlier[parents[row]]);
    set_bit(bits, slots.first + row);
    earlier.emplace_back(bits);
  });
}

}  // namespace

Span row_slots(const Parameters& given) {
  const int cache = given.cache.value_or(0);
  return {cache, (given.rows > 0 ? cache + given.rows : given.length) - 1};
}

std::vector<Span> documents_by_slot(const std::vector<int>& lengths, int slots) {
  std::vector<Span> documents;
  for (const int length : lengths)
    documents.insert(documents.end(), length,
                     {count_of(documents), count_of(documents) + length - 1});
  documents.resize(slots, {count_of(documents), slots - 1});
  return documents;
}

std::vector<Span> all_blocks(const Parameters& given, const Rules& rules) {
  std::vector<Span> blocks = rules.blocks.value_or(std::vector<Span>());
  if (given.prefix) blocks.insert(blocks.begin(), {0, *given.prefix - 1});
  return blocks;
}

Visibility causal_mask(const Parameters& given, const Rules& rules, int ahead) {
  const Span slots = row_slots(given);
  const std::vector<Span> documents = documents_by_slot(rules.documents, given.length);
  const std::vector<Span> blocks = all_blocks(given, rules);
  const Bits padding = bits_at(given.padding, given.length);
  const Visibility tree = rules.parents.empty() ? Visibility() : tree_mask(given, rules.parents);
  return Visibility::by_rows(slots.size(), given.length, [&](int row, BitsSpan bits) {
    const int own = slots.first + row;
    set_bits(bits, std::max(0, own + 1 - rules.window.value_or(given.length)),
             std::min(own + 1 + ahead, given.length));
    if (!rules.parents.empty()) keep_bits(bits, tree.row(row));
    for (const Span& block : blocks) {
      if (block.holds(own)) set_bits(bits, block.first, block.last + 1);
    }
    set_bits(bits, 0, documents[own].first, false);
    set_bits(bits, documents[own].last + 1, given.length, false);
    drop_bits(bits, padding);
  });
}

void want_two_documents(Parameters& given) {
  if (!given.wants("documents")) return;
  const int length = row_slots(given).last + 1;
  std::vector<int>& lengths = given.rules.documents = given.found.value_or(Rules()).documents;
  if (lengths.empty()) lengths = {(length + 1) / 2, length / 2};
  std::erase(lengths, 0);
}

void refuse_unfitting_rules(const Parameters& given, const Visibility& mask, Spelling spelling) {
  if (given.cache && *given.cache > given.extra_columns())
    fail("{option} is {cache}, but a mask of {rows}×{columns} has room for only {most}.",
         {{"option", option_name("cache", spelling)},
          {"cache", *given.cache},
          {"rows", mask.rows()},
          {"columns", mask.columns()},
          {"most", given.extra_columns()}});
  if (const int count = count_of(given.rules.parents); count > 0 && count != mask.rows())
    fail("{option} needs an entry for each row. It has {count}, and the mask has {rows}.",
         {{"option", option_name("parents", spelling)}, {"count", count}, {"rows", mask.rows()}});
  const std::vector<int>& lengths = given.rules.documents;
  const int sum = std::accumulate(lengths.begin(), lengths.end(), 0);
  if (sum == 0 || sum >= given.cache.value_or(0) + mask.rows()) return;
  // The documents may end before padding that is kept apart from them.
  const BitsView last_row = mask.row(mask.rows() - 1);
  if (last_bit(last_row) >= sum && next_bit(last_row) < sum)
    fail("The lengths in {option} add up to {sum}, but the text’s is {length}.",
         {{"option", option_name("documents", spelling)}, {"sum", sum}, {"length", given.length}});
}

}  // namespace permlens
