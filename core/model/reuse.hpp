#pragma once

#include "core/model/trace.hpp"

namespace permlens {

/// Takes over each row of `earlier` whose mask row is unchanged, along with everything that it
/// reads, directly or through other rows. The two requests differ at most in their masks.
void reuse_rows(const Trace& earlier, Trace& trace);

}  // namespace permlens
