#pragma once

#include "app/shell/frame.hpp"

// The ways to change the order without a drag. The order's card and a slide both lay them out.

namespace permlens {

Tool shuffle_tool(Frame& frame);
/// It makes the selected token a blank, or brings it back.
Tool blank_tool(Frame& frame);

Tools order_tools(Frame& frame);
Tools target_tools(Frame& frame);
Tools round_tools(Frame& frame);
/// These are needed at once where blanks or a custom mask decide the targets.
Tools urgent_tools(Frame& frame);

/// All of the above but the blank's, or none if the model has no order.
Tools all_order_tools(Frame& frame);

}  // namespace permlens
