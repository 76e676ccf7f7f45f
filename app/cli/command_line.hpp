#pragma once

#include "app/cli/console.hpp"

namespace permlens {

/// The whole program. Returns the exit status: 0 done, 1 a leak was found, 2 bad input.
int run_command_line(std::vector<std::string> words, Console console);

}  // namespace permlens
