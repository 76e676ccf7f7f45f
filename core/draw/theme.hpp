#pragma once

#include <cstdint>

#include "core/base/names.hpp"
#include "core/draw/geometry.hpp"

namespace permlens {

/// sRGB, not premultiplied. The default is transparent.
struct Color {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 0;

  static constexpr Color hex(std::uint32_t rgb) {
    return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
            static_cast<std::uint8_t>(rgb), 255};
  }
  [[nodiscard]] Color faded(float opacity) const {
    return {red, green, blue, static_cast<std::uint8_t>(as_float(alpha) * opacity)};
  }
  [[nodiscard]] bool is_visible() const { return alpha != 0; }

  auto operator<=>(const Color&) const = default;  // NOLINT(modernize-use-nullptr): a false finding
};

Color mixed(Color from, Color to, float share);
/// As WCAG defines it, from 1 to 21.
float contrast(Color first, Color second);

enum class ThemeKind { light, dark, paper, print };
template <>
inline constexpr std::array<std::string_view, 4> names_of<ThemeKind>{"light", "dark", "paper",
                                                                     "print"};

struct Theme {
  Color page, card, well, border, line, ink, muted;
  Color content, query;      // one hue a stream
  Color positive, negative;  // signed numbers
  Color warning;
  Color changed;  // This marks what the last move changed.
  Color hatch;
  bool draws_dots = false;  // masks as in the XLNet paper
  bool is_grey = false;     // With no hue to show a sign, a signed scale runs from light to dark.

  static const Theme& of(ThemeKind kind);
  /// Whichever of the theme's light and dark reads better on `background`. On a middle tone
  /// only black or white has enough contrast.
  [[nodiscard]] Color ink_on(Color background) const;
};

}  // namespace permlens
