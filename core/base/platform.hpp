#pragma once

#include "core/base/files.hpp"

// All that differs between operating systems.

namespace permlens {

Path executable_path();

/// share/permlens beside the program or one folder up, or what PERMLENS_ASSETS names.
Path assets_folder();

/// Where settings and the last state are kept. It may not exist yet.
Path state_folder();

}  // namespace permlens
