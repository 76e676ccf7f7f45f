#include <clocale>
#include <iostream>

#include "app/cli/command_line.hpp"
#include "app/desktop/window_command.hpp"

int main(int count, char** words) {
  // Input methods need this one category. The others would put decimal commas into exports.
  std::setlocale(LC_CTYPE, "");
  return permlens::run_command_line({words + 1, words + count}, {std::cin, std::cout, std::cerr},
                                    permlens::window_command());
}
