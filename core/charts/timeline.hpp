#pragma once

#include "core/draw/canvas.hpp"

namespace permlens {

inline constexpr float timeline_height = 45;

/// Stops along a line, passed up to `current`. Labels are thinned out where they would collide.
void draw_timeline(Canvas& canvas, const Box& box, const std::vector<Message>& labels, int current,
                   Color hue);

/// The stop nearest to `x`.
int timeline_stop_at(const Box& box, int count, float x);

}  // namespace permlens
