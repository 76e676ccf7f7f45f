#include <gif_lib.h>

#include <bit>
#include <future>
#include <unordered_map>

#include "core/base/platform.hpp"
#include "core/draw/graphics.hpp"

namespace permlens {
namespace {

constexpr int hundredths_per_frame = 160;
/// The palette's last index is transparent, so the frame before shows through.
constexpr int unchanged = 255;

int squared_distance(Color first, Color second) {
  const auto square = [](int value) { return value * value; };
  return square(first.red - second.red) + square(first.green - second.green) +
         square(first.blue - second.blue);
}

struct IndexedImage {
  std::array<GifColorType, 256> palette{};
  std::vector<std::uint8_t> indices;
};

/// Figures are flat colours with smoothed edges: keep the commonest colours exactly, spread the
/// rest of the palette over what is left, and do not dither. `before` is empty for the first frame.
IndexedImage with_palette(std::span<const Color> pixels, std::span<const Color> before) {
  std::unordered_map<std::uint32_t, int> table;  // first a colour's count, then its index
  struct Run {
    const int* entry;
    int length;
  };
  std::vector<Run> runs;  // A colour is looked up once for all its pixels in a row.
  const auto is_same = [](Color first, Color second) {
    return std::bit_cast<std::uint32_t>(first) == std::bit_cast<std::uint32_t>(second);
  };
  for (std::size_t done = 0; done < pixels.size(); done += runs.back().length) {
    const auto rest = pixels.subspan(done);
    if (!before.empty() && is_same(rest[0], before[done])) {
      const auto end = std::mismatch(rest.begin(), rest.end(), &before[done], is_same).first;
      runs.push_back({&unchanged, static_cast<int>(end - rest.begin())});
      continue;
    }
    const auto end =
        std::ranges::find_if(rest, [&](Color pixel) { return !is_same(pixel, rest[0]); });
    int& count = table[std::bit_cast<std::uint32_t>(rest[0])];
    runs.push_back({&count, static_cast<int>(end - rest.begin())});
    count += runs.back().length;
  }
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
       {std::pair{0, 48}, {900, unchanged}, {200, unchanged}, {40, unchanged}, {0, unchanged}}) {
    for (auto entry = by_count.begin(); entry != by_count.end() && count_of(palette) < size;
         ++entry) {
      const auto color = std::bit_cast<Color>(entry->second);
      if (palette.empty() || squared_distance(*nearest(color), color) > spacing)
        palette.push_back(color);
    }
  }
  IndexedImage image;
  std::ranges::transform(palette, image.palette.begin(), [](Color color) {
    return GifColorType{color.red, color.green, color.blue};
  });
  for (auto& [color, index] : table)
    index = static_cast<int>(nearest(std::bit_cast<Color>(color)) - palette.begin());
  image.indices.reserve(pixels.size());
  for (const auto [entry, length] : runs)
    image.indices.insert(image.indices.end(), length, static_cast<std::uint8_t>(*entry));
  return image;
}

void check_gif(int status) {
  if (status != GIF_OK) fail("The GIF could not be encoded. Lower the scale.");
}

int append(GifFileType* gif, const GifByteType* data, int length) {
  static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(data), length);
  return length;
}

void begin_endless_loop(GifFileType* gif, int width, int height) {
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> for_ever{1, 0, 0};
  EGifSetGifVersion(gif, true);
  check_gif(EGifPutScreenDesc(gif, width, height, 8, 0, nullptr));
  check_gif(EGifPutExtensionLeader(gif, APPLICATION_EXT_FUNC_CODE));
  check_gif(EGifPutExtensionBlock(gif, count_of(application), application.data()));
  check_gif(EGifPutExtensionBlock(gif, count_of(for_ever), for_ever.data()));
  check_gif(EGifPutExtensionTrailer(gif));
}

void add_frame(GifFileType* gif, IndexedImage image) {
  const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths_per_frame, unchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check_gif(EGifPutExtension(gif, GRAPHICS_EXT_FUNC_CODE, count_of(extension), extension.data()));
  const ColorMapObject palette{count_of(image.palette), 8, false, image.palette.data()};
  check_gif(EGifPutImageDesc(gif, 0, 0, gif->SWidth, gif->SHeight, false, &palette));
  check_gif(EGifPutLine(gif, image.indices.data(), count_of(image.indices)));
}

class GifWriter final : public PageWriter {
 public:
  GifWriter(const Graphics& graphics, float scale)
      : graphics_(graphics), scale_(scale), gif_(EGifOpen(&bytes_, append, nullptr), close) {
    if (!gif_) throw std::bad_alloc();
  }

  void add(const Scene& page) override {
    if (!page.background.is_visible())
      fail(
          "A GIF cannot have smooth edges on a transparent background. Choose a solid one, or "
          "PNG.");
    const bool is_first = size_.x == 0;
    if (is_first) size_ = page.size;
    Scene frame = page;
    frame.size = size_;
    CellImage image = graphics_.rasterize(frame, scale_);
    is_first ? begin_endless_loop(gif_.get(), image.columns, image.rows) : encoding_.get();
    // A frame is compressed while the next is drawn. The page has one thread, so `get` does it
    // there.
    const auto when = usable_cores() > 1 ? std::launch::async : std::launch::deferred;
    encoding_ = std::async(when, [this, pixels = std::move(image.colors)]() mutable {
      add_frame(gif_.get(), with_palette(pixels, last_frame_));
      last_frame_ = std::move(pixels);
    });
  }

  std::string finish() override {
    if (encoding_.valid()) encoding_.get();
    check_gif(close(gif_.release()));
    return std::move(bytes_);
  }

 private:
  static int close(GifFileType* file) { return EGifCloseFile(file, nullptr); }

  const Graphics& graphics_;
  float scale_;
  Point size_{0, 0};  // the first page's
  std::vector<Color> last_frame_;
  std::string bytes_;
  std::unique_ptr<GifFileType, decltype(&close)> gif_;
  std::future<void> encoding_;  // It is last, so that it ends before what it writes to.
};

}  // namespace

std::unique_ptr<PageWriter> gif_writer(const Graphics& graphics, float scale) {
  return std::make_unique<GifWriter>(graphics, scale);
}

}  // namespace permlens
