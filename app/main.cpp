#include <iostream>

#include "app/cli/command_line.hpp"
#include "app/desktop/system/system.hpp"
#include "app/desktop/window_command.hpp"

int main(int count, char** words) {
  return permlens::run_command_line(permlens::start_console(count, words),
                                    {std::cin, std::cout, std::cerr}, permlens::window_command());
}
