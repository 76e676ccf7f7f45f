#pragma once

#include "core/model/trace.hpp"

namespace permlens {

/// Takes over each row of `earlier` whose token and mask row are unchanged, along with everything
/// that it reads, directly or through other rows. Both traces are of one model.
void reuse_rows(const Trace& earlier, Trace& trace);

/// If two requests differ only in the heads that are switched off, the layers below the first such
/// head are the same. This is their number, and otherwise 0.
int layers_in_common(const Request& earlier, Request later);

}  // namespace permlens
