#pragma once

#include "app/cli/state.hpp"
#include "core/check/reading.hpp"

// What `check`, `masks` and `export` share for masks of any family.

namespace permlens {

inline const Option mistake_option{"--mistake", "",
                                   tr("The family’s typical mistake in place of its sound mask")};

inline const Option content_option{"--content", "FILE",
                                   tr("The content mask, of a family with two streams")};

/// Adds --family, and those of the families' options that the command does not have yet.
Command with_family_options(Command command);

/// Those that describe a mask, without their dashes.
CheckOptions family_options_in(const Arguments& arguments);
/// Whether they ask for more than XLNet's plain masks.
bool names_family(const Arguments& arguments);

/// A mask's file, or standard input.
Paste read_paste_argument(const std::string& file, const Console& console);
/// The mask or batch in a file, which may be a saved document.
CheckedMask read_checked_mask(const std::string& file, const Arguments& arguments,
                              const Console& console);
/// `apply_options`, after which the document checks that family's example, or --mask.
void apply_family_options(State& state, Arguments arguments, const Console& console);

/// That, in the figure "flow", if a family is named. Otherwise `apply_options`.
void apply_figure_options(State& state, Arguments arguments, const Console& console);

/// Rows and columns are numbered. With `marks`, the cells that differ from the sound mask are + and
/// −. With `centre`, it prints only the neighbourhood of that cell.
void print_cells(const Console& console, const Reading& reading, bool marks = false,
                 std::optional<Cell> centre = {});

}  // namespace permlens
