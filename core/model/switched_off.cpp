#include "core/model/switched_off.hpp"

#include "core/base/unicode.hpp"

namespace permlens {

void SwitchedOff::set(HeadId head, bool is_off) {
  std::erase(heads, head);
  if (is_off) heads.insert(std::ranges::upper_bound(heads, head), head);
}

std::vector<HeadId> parse_heads(std::string_view text, const Message& name) {
  SwitchedOff off;
  const std::string plain = normalized(text, NormalForm::nfkc);  // for full-width marks
  for (const std::string_view pair : split(plain, ',')) {
    if (trimmed(pair).empty()) continue;
    const std::vector<std::string_view> parts = split(pair, ':');
    const auto number = [&](int index) {
      return parts.size() == 2 ? parse_integer(trimmed(parts[index])).value_or(0) : 0;
    };
    if (number(0) < 1 || number(1) < 1)
      fail("{name} has \"{word}\". Give layer:head pairs that count from 1, such as 1:1,3:2.",
           {{"name", name}, {"word", excerpt(trimmed(pair))}});
    off.set({number(0) - 1, number(1) - 1}, true);
  }
  return off.heads;
}

std::string heads_text(const std::vector<HeadId>& heads) {
  std::vector<std::string> pairs(heads.size());
  std::ranges::transform(heads, pairs.begin(), [](HeadId each) {
    return joined_from_one({each.layer, each.head}, ":");
  });
  return joined(pairs, ",");
}

}  // namespace permlens
