#include "core/check/family.hpp"

#include <algorithm>

namespace permlens {

bool Family::takes(std::string_view key) const {
  return key == "layers" || key == "forbidden" || std::ranges::count(options, key) > 0;
}

const std::vector<Family>& all_families() {
  static const std::vector<Family> all = [] {
    std::vector<Family> list{xlnet_family()};
    for (const auto& kind : {causal_families(), shuffled_families(), blank_families()})
      list.insert(list.end(), kind.begin(), kind.end());
    return list;
  }();
  return all;
}

const Family& family_of(const CheckOptions& options, Spelling spelling) {
  if (!options.contains("family")) return all_families()[0];
  std::vector<std::string> names;
  for (const Family& family : all_families()) names.push_back(family.name);
  return all_families()[parse_word(options.at("family"), names, option_name("family", spelling))];
}

void refuse_foreign_options(const Family& family, const CheckOptions& options, Spelling spelling) {
  for (const CheckOption& option : check_options()) {
    if (!options.contains(option.key) || family.takes(option.key)) continue;
    std::vector<Message> takers;
    for (const Family& other : all_families()) {
      if (other.takes(option.key)) takers.emplace_back(other.name);
    }
    fail("The family {family} has no {option}. It goes with {families}.",
         {{"family", family.name},
          {"option", option_name(option.key, spelling)},
          {"families", listed(takers)}});
  }
}

const Family& family_named(const std::string& name) { return family_of({{"family", name}}); }

}  // namespace permlens
