// Usage: permlens_tokenize_lines xlnet|bert|gpt2 FOLDER. Prints the ids of each line of its input.

#include <fmt/ranges.h>

#include <iostream>

#include "core/text/tokenizer.hpp"

int main(int count, char** words) {
  using namespace permlens;
  if (count != 3) return 2;
  const auto tokenizer = load_tokenizer(words[2], words[1]);
  for (std::string line; std::getline(std::cin, line);)
    fmt::print("{}\n", ids_of(tokenizer->encode(line)));
}
