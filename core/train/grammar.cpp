#include "core/train/grammar.hpp"

#include <algorithm>
#include <map>
#include <random>
#include <unordered_set>

#include "core/base/strings.hpp"

namespace permlens::train {
namespace {

using Ways = std::map<std::string_view, std::vector<std::string_view>>;

void expand(std::string_view word, const Ways& ways, std::mt19937_64& engine,
            std::string& sentence) {
  const auto found = ways.find(word);
  if (found == ways.end()) return void(sentence.append(word).append(" "));
  for (const std::string_view part : split(found->second[engine() % found->second.size()], ' '))
    expand(part, ways, engine, sentence);
}

}  // namespace

std::string Grammar::sentences() const {
  constexpr int count = 4000;
  Ways ways;
  for (const std::string_view line : split(trimmed(rules), '\n')) {
    const auto colon = line.find(':');
    for (const std::string_view way : split(line.substr(colon + 1), '|'))
      ways[line.substr(0, colon)].push_back(trimmed(way));
  }
  std::mt19937_64 engine(0);
  std::unordered_set<std::string> seen;
  std::string lines;
  while (count_of(seen) < count) {
    std::string sentence;
    expand("start", ways, engine, sentence);
    if (seen.insert(sentence).second) lines += sentence + "\n";
  }
  return lines;
}

const Grammar* find_grammar(std::string_view name) {
  const auto* found = std::ranges::find(grammars, name, &Grammar::name);
  return found != grammars.end() ? found : nullptr;
}

}  // namespace permlens::train
