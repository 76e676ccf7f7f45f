#pragma once

#include "app/cli/command.hpp"

namespace permlens {

Command window_command();

}  // namespace permlens
