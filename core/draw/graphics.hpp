#pragma once

#include <functional>

#include "core/base/files.hpp"
#include "core/base/language.hpp"
#include "core/draw/scene.hpp"

namespace permlens {

enum class Format { png, svg, pdf, tex, gif, html, pptx };
template <>
inline constexpr std::array<std::string_view, 7> names_of<Format>{"png", "svg",  "pdf", "tex",
                                                                  "gif", "html", "pptx"};

Format format_of(const Path& file);
inline bool has_pages(Format format) {
  return format == Format::pdf || format == Format::gif || format == Format::pptx;
}
inline bool is_bitmap(Format format) { return format == Format::png || format == Format::gif; }

/// `scale` is in pixels a unit. Throws if a bitmap of that page would be too large or too small.
void check_image_size(Point page, float scale);

/// Takes one page at a time, so that a long sequence is never in memory at once.
class PageWriter {
 public:
  virtual ~PageWriter() = default;
  virtual void add(const Scene& page) = 0;
  /// The file's bytes.
  virtual std::string finish() = 0;
};

/// What figures need of a platform. Any thread may use it.
class Graphics {
 public:
  virtual ~Graphics() = default;

  /// The calling thread's, with the forms of Han characters that the language's readers expect.
  [[nodiscard]] virtual TextShaper& shaper(const Language& language) const = 0;
  [[nodiscard]] virtual CellImage rasterize(const Scene& scene, float scale) const = 0;
  [[nodiscard]] virtual bool can_write(Format /*format*/) const { return true; }
  /// For any format but the interactive page and PowerPoint, which are no pictures. `scale` is for
  /// bitmaps.
  [[nodiscard]] virtual std::unique_ptr<PageWriter> writer(Format format, float scale) const = 0;
};

/// Its file is what `encode` gives for each page, one after another.
std::unique_ptr<PageWriter> page_by_page_writer(std::function<std::string(const Scene&)> encode);
std::unique_ptr<PageWriter> gif_writer(const Graphics& graphics, float scale);

}  // namespace permlens
