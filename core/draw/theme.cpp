#include "core/draw/theme.hpp"

#include <cmath>

namespace permlens {
namespace {

float luminance(Color color) {
  static const auto linear = [] {
    std::array<float, 256> table{};
    for (int level = 0; level < 256; ++level) {
      const float value = as_float(level) / 255;
      table[level] = value <= 0.04045F ? value / 12.92F : std::pow((value + 0.055F) / 1.055F, 2.4F);
    }
    return table;
  }();
  return 0.2126F * linear[color.red] + 0.7152F * linear[color.green] + 0.0722F * linear[color.blue];
}

// Vermilion against blue, and green against purple, stay apart for colour-blind eyes.
constexpr Theme light{.page = Color::hex(0xF4F5F8),
                      .card = Color::hex(0xFFFFFF),
                      .well = Color::hex(0xF3F4F8),
                      .border = Color::hex(0xE0E3EA),
                      .line = Color::hex(0xB9C1D0),
                      .ink = Color::hex(0x1B202E),
                      .muted = Color::hex(0x5B6478),
                      .content = Color::hex(0xC8432B),
                      .query = Color::hex(0x2463B8),
                      .positive = Color::hex(0x267D67),
                      .negative = Color::hex(0x8558B5),
                      .warning = Color::hex(0xA85B00),
                      .changed = Color::hex(0xD18A00),
                      .hatch = Color::hex(0xCBD1DC)};

constexpr Theme dark{.page = Color::hex(0x11141B),
                     .card = Color::hex(0x1B1F2A),
                     .well = Color::hex(0x242937),
                     .border = Color::hex(0x323949),
                     .line = Color::hex(0x566079),
                     .ink = Color::hex(0xEDF0F6),
                     .muted = Color::hex(0xA0A9BC),
                     .content = Color::hex(0xFF8A6B),
                     .query = Color::hex(0x6FB0FF),
                     .positive = Color::hex(0x52C7A6),
                     .negative = Color::hex(0xBE97EE),
                     .warning = Color::hex(0xF5B841),
                     .changed = Color::hex(0xFFE07A),
                     .hatch = Color::hex(0x414A5F)};

constexpr Theme paper{.page = Color::hex(0xFFFFFF),
                      .card = Color::hex(0xFFFFFF),
                      .well = Color::hex(0xF4F4F4),
                      .border = Color::hex(0xD8D8D8),
                      .line = Color::hex(0x9A9A9A),
                      .ink = Color::hex(0x000000),
                      .muted = Color::hex(0x505050),
                      .content = Color::hex(0xC8231A),
                      .query = Color::hex(0xC8231A),
                      .positive = Color::hex(0x267D67),
                      .negative = Color::hex(0x8558B5),
                      .warning = Color::hex(0xA85B00),
                      .changed = Color::hex(0xD18A00),
                      .hatch = Color::hex(0xC8C8C8),
                      .draws_dots = true};

constexpr Theme print{.page = Color::hex(0xFFFFFF),
                      .card = Color::hex(0xFFFFFF),
                      .well = Color::hex(0xF4F4F4),
                      .border = Color::hex(0xD8D8D8),
                      .line = Color::hex(0x9A9A9A),
                      .ink = Color::hex(0x000000),
                      .muted = Color::hex(0x404040),
                      .content = Color::hex(0x606060),
                      .query = Color::hex(0x000000),
                      .positive = Color::hex(0x505050),
                      .negative = Color::hex(0x606060),
                      .warning = Color::hex(0x000000),
                      .changed = Color::hex(0x606060),
                      .hatch = Color::hex(0xA8A8A8),
                      .draws_dots = true,
                      .is_grey = true};

}  // namespace

Color mixed(Color from, Color to, float share) {
  const auto blend = [share](std::uint8_t first, std::uint8_t second) {
    return static_cast<std::uint8_t>(
        std::lround(as_float(first) + as_float(second - first) * std::clamp(share, 0.0F, 1.0F)));
  };
  return {blend(from.red, to.red), blend(from.green, to.green), blend(from.blue, to.blue),
          blend(from.alpha, to.alpha)};
}

float contrast(Color first, Color second) {
  const float ratio = (luminance(first) + 0.05F) / (luminance(second) + 0.05F);
  return std::max(ratio, 1 / ratio);
}

const Theme& Theme::of(ThemeKind kind) {
  static constexpr std::array themes{light, dark, paper, print};
  return themes[static_cast<int>(kind)];
}

Color Theme::ink_on(Color background) const {
  constexpr float least_contrast = 4.5F;  // WCAG asks this of small text.
  const auto better = [&](Color first, Color second) {
    return contrast(first, background) >= contrast(second, background) ? first : second;
  };
  const Color own = better(ink, card);
  return contrast(own, background) >= least_contrast ? own
                                                     : better(Color::hex(0), Color::hex(0xFFFFFF));
}

}  // namespace permlens
