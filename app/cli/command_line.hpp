#pragma once

#include "app/cli/command.hpp"

namespace permlens {

/// The whole program. Returns the exit status: 0 done, 1 a fault was found, 2 bad input.
/// `plain` runs if no subcommand is named.
int run_command_line(std::vector<std::string> words, Console console, const Command& plain);

}  // namespace permlens
