#pragma once

#include "app/session/session.hpp"

namespace permlens {

/// Whether it is an array of attention weights, or a text file while such weights are on show.
bool is_attention_file(const Session& session, const Path& file);

/// Shows the weights in an array. Any other file gives the tokens for those that are on show.
void open_attention(Session& session, const Path& file);

}  // namespace permlens
