#include "core/base/names.hpp"

#include <algorithm>

namespace permlens {

int parse_word(std::string_view word, const std::vector<std::string>& words, const Message& name) {
  const auto found = std::ranges::find(words, ascii_lowercase(word));
  if (found != words.end()) return static_cast<int>(found - words.begin());
  fail("\"{word}\" is no choice for {name}. Use one of: {choices}.",
       {{"word", excerpt(word)}, {"name", name}, {"choices", joined(words, ", ")}});
}

}  // namespace permlens
