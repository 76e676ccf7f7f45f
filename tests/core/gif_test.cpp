#include <gif_lib.h>

#include "core/native/writers.hpp"
#include "tests/support/support.hpp"

namespace {

/// What a viewer shows after each frame.
std::vector<std::vector<Color>> played(std::string_view bytes) {
  const auto read = [](GifFileType* file, GifByteType* into, int count) {
    auto& rest = *static_cast<std::string_view*>(file->UserData);
    const std::size_t copied = rest.copy(reinterpret_cast<char*>(into), count);
    rest.remove_prefix(copied);
    return static_cast<int>(copied);
  };
  GifFileType* gif = DGifOpen(&bytes, read, nullptr);
  REQUIRE(DGifSlurp(gif) == GIF_OK);
  std::vector<Color> screen(static_cast<std::size_t>(gif->SWidth) * gif->SHeight);
  std::vector<std::vector<Color>> frames;
  for (int index = 0; index < gif->ImageCount; ++index) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(gif, index, &control);
    const SavedImage& image = gif->SavedImages[index];
    for (std::size_t pixel = 0; pixel < screen.size(); ++pixel) {
      const GifColorType color = image.ImageDesc.ColorMap->Colors[image.RasterBits[pixel]];
      if (image.RasterBits[pixel] != control.TransparentColor)
        screen[pixel] = {color.Red, color.Green, color.Blue, 255};
    }
    frames.push_back(screen);
  }
  DGifCloseFile(gif, nullptr);
  return frames;
}

/// Stripes in a hundred colours that stay, and a square that moves over them.
Scene stripes_with_square(float left) {
  Scene scene{{100, 40}, Color::hex(0xFFFFFF), {}};
  for (int column = 0; column < 100; ++column)
    scene.marks.emplace_back(
        mark::Rectangle{{as_float(column), 0, 1, 30}, 0, Color::hex(0x020100 * column)});
  scene.marks.emplace_back(mark::Rectangle{{left, 25, 10, 10}, 0, Color::hex(0x0000FF)});
  return scene;
}

}  // namespace

TEST_CASE("a GIF plays each page exactly, also one that repeats or goes back") {
  const std::array places{0.0F, 5.0F, 5.0F, 90.0F, 0.0F};
  const auto writer = native_graphics().writer(Format::gif, 1);
  for (const float left : places) writer->add(stripes_with_square(left));
  const auto frames = played(writer->finish());
  REQUIRE(frames.size() == places.size());
  for (std::size_t index = 0; index < places.size(); ++index) {
    CAPTURE(index);
    CHECK((frames[index] ==
           native_graphics().rasterize(stripes_with_square(places[index]), 1).colors));
  }
}
