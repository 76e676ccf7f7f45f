#include <cgif.h>

#include <unordered_map>

#include "core/draw/cairo_painter.hpp"
#include "core/draw/writers.hpp"

namespace permlens {
namespace {

constexpr int hundredths_per_frame = 160;

int squared_distance(Color first, Color second) {
  const auto square = [](int value) { return value * value; };
  return square(first.red - second.red) + square(first.green - second.green) +
         square(first.blue - second.blue);
}

struct IndexedImage {
  std::vector<std::uint8_t> palette;  // red, green, blue
  std::vector<std::uint8_t> indices;
};

/// Figures are flat colours with smoothed edges: keep the commonest colours exactly, spread the
/// rest of the palette over what is left, and do not dither.
IndexedImage with_palette(const std::vector<Color>& pixels) {
  std::unordered_map<std::uint32_t, int> table;  // first a colour's count, then its index
  for (const Color pixel : pixels) ++table[std::bit_cast<std::uint32_t>(pixel)];
  std::vector<std::pair<int, std::uint32_t>> by_count;
  by_count.reserve(table.size());
  for (const auto& [color, count] : table) by_count.emplace_back(count, color);
  std::ranges::sort(by_count, std::greater{});

  std::vector<Color> palette;
  const auto nearest = [&](Color color) {
    return std::ranges::min_element(palette, {},
                                    [&](Color kept) { return squared_distance(kept, color); });
  };
  for (const auto& [spacing, size] :
       {std::pair{0, 48}, {900, 256}, {200, 256}, {40, 256}, {0, 256}}) {
    for (auto entry = by_count.begin(); entry != by_count.end() && count_of(palette) < size;
         ++entry) {
      const auto color = std::bit_cast<Color>(entry->second);
      if (palette.empty() || squared_distance(*nearest(color), color) > spacing)
        palette.push_back(color);
    }
  }
  IndexedImage image;
  for (const Color color : palette)
    image.palette.insert(image.palette.end(), {color.red, color.green, color.blue});
  for (auto& [color, index] : table)
    index = static_cast<int>(nearest(std::bit_cast<Color>(color)) - palette.begin());
  for (const Color pixel : pixels)
    image.indices.push_back(static_cast<std::uint8_t>(table[std::bit_cast<std::uint32_t>(pixel)]));
  return image;
}

}  // namespace

std::string encode_gif(const Pages& pages, float scale) {
  std::string bytes;
  std::unique_ptr<CGIF, decltype(&cgif_close)> gif(nullptr, cgif_close);
  Point size{0, 0};
  for (int index = 0; index < pages.count; ++index) {
    Scene scene = pages.draw(index);
    if (!scene.background.is_visible())
      fail(
          "A GIF cannot have smooth edges on a transparent background. Choose a solid one, or "
          "PNG.");
    if (index == 0) size = scene.size;
    scene.size = size;
    const Surface surface = rasterize(scene, scale);
    if (!gif) {
      CGIF_Config config{};
      config.attrFlags = CGIF_ATTR_IS_ANIMATED | CGIF_ATTR_NO_GLOBAL_TABLE;
      config.width = static_cast<std::uint16_t>(cairo_image_surface_get_width(surface.get()));
      config.height = static_cast<std::uint16_t>(cairo_image_surface_get_height(surface.get()));
      config.pContext = &bytes;
      config.pWriteFn = [](void* out, const std::uint8_t* data, std::size_t length) {
        static_cast<std::string*>(out)->append(reinterpret_cast<const char*>(data), length);
        return 0;
      };
      gif.reset(cgif_newgif(&config));
    }
    IndexedImage image = with_palette(pixels_of(surface));
    CGIF_FrameConfig frame{};
    frame.attrFlags = CGIF_FRAME_ATTR_USE_LOCAL_TABLE;
    frame.pLocalPalette = image.palette.data();
    frame.numLocalPaletteEntries = static_cast<std::uint16_t>(image.palette.size() / 3);
    frame.pImageData = image.indices.data();
    frame.delay = hundredths_per_frame;
    if (!gif || cgif_addframe(gif.get(), &frame) != CGIF_OK)
      fail("The GIF could not be encoded. Lower the scale.");
  }
  if (cgif_close(gif.release()) != CGIF_OK) fail("The GIF could not be encoded. Lower the scale.");
  return bytes;
}

}  // namespace permlens
