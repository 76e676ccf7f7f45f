// Usage: permlens_tokenize_lines xlnet|bert|gpt2 FOLDER. Prints the ids of each line of its input.

#include <fmt/ranges.h>

#include <iostream>

#include "core/text/tokenizer.hpp"

int main(int count, char** words) {
  using namespace permlens;
  if (count != 3) return 2;
  const std::string kind = words[1];
  const auto tokenizer = kind == "xlnet" ? load_xlnet_tokenizer(words[2], false)
                                         : (kind == "bert" ? load_wordpiece_tokenizer
                                                           : load_byte_pair_tokenizer)(words[2]);
  for (std::string line; std::getline(std::cin, line);)
    fmt::print("{}\n", ids_of(tokenizer->encode(line)));
}
