#include "core/native/writers.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>
#include <png.h>

#include <future>

#include "core/native/cairo_painter.hpp"
#include "core/native/pango_text.hpp"

namespace permlens {
namespace {

cairo_status_t append_bytes(void* bytes, const unsigned char* data, unsigned int length) {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), length);
  return CAIRO_STATUS_SUCCESS;
}

void check_cairo(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    fail("The figure could not be drawn: {cause}.",
         {{"cause", verbatim(cairo_status_to_string(status))}});
}

/// PDF or SVG.
class VectorWriter final : public PageWriter {
 public:
  explicit VectorWriter(Format format) : format_(format) {}

  void add(const Scene& page) override {
    const double width = page.size.x * unit_in_points;
    const double height = page.size.y * unit_in_points;
    if (!surface_) open(width, height);
    if (format_ == Format::pdf) cairo_pdf_surface_set_size(surface_.get(), width, height);
    const Cairo cairo = cairo_for(surface_);
    cairo_scale(cairo.get(), unit_in_points, unit_in_points);
    paint(cairo.get(), page);
    cairo_show_page(cairo.get());
    check_cairo(cairo_status(cairo.get()));
  }

  std::string finish() override {
    cairo_surface_finish(surface_.get());
    check_cairo(cairo_surface_status(surface_.get()));
    return std::move(bytes_);
  }

 private:
  static constexpr double unit_in_points = 0.75;  // a unit is a CSS pixel

  void open(double width, double height) {
    if (format_ == Format::svg) {
      surface_ = owned(cairo_svg_surface_create_for_stream(append_bytes, &bytes_, width, height));
      return cairo_svg_surface_set_document_unit(surface_.get(), CAIRO_SVG_UNIT_PT);
    }
    surface_ = owned(cairo_pdf_surface_create_for_stream(append_bytes, &bytes_, width, height));
    // Without a date, the same document gives the same bytes.
    cairo_pdf_surface_set_metadata(surface_.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
  }

  Format format_;
  std::string bytes_;
  Surface surface_ = owned(nullptr);
};

std::string png_of(const Surface& surface, Color background) {
  const std::span colors = straightened(surface);
  // Cairo's own writer takes six times as long, for a file that is a quarter smaller.
  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(cairo_image_surface_get_width(surface.get())),
                  .height = static_cast<png_uint_32>(cairo_image_surface_get_height(surface.get())),
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
  if (background.alpha == 255) {  // Some journals refuse a picture with an alpha channel.
    image.format = PNG_FORMAT_RGB;
    auto* packed = reinterpret_cast<std::byte*>(colors.data());
    for (const Color color : colors)
      packed = std::copy_n(reinterpret_cast<const std::byte*>(&color), 3, packed);
  }
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
  // NOLINTNEXTLINE(*-avoid-c-arrays): a string would fill pages that are mostly never used.
  const auto bytes = std::make_unique_for_overwrite<char[]>(size);
  if (png_image_write_to_memory(&image, bytes.get(), &size, 0, colors.data(), 0, nullptr) == 0)
    fail("The figure could not be drawn: {cause}.", {{"cause", verbatim(image.message)}});
  return {bytes.get(), size};
}

/// It takes one page, and compresses it while the caller goes on with other work.
class PngWriter final : public PageWriter {
 public:
  explicit PngWriter(float scale) : scale_(scale) {}

  void add(const Scene& page) override {
    bytes_ = std::async(std::launch::async, png_of, rasterize(page, scale_), page.background);
  }
  std::string finish() override { return bytes_.get(); }

 private:
  float scale_;
  std::future<std::string> bytes_;
};

class NativeGraphics final : public Graphics {
 public:
  [[nodiscard]] TextShaper& shaper(const Language& language) const override {
    return pango_shaper(language.is_traditional());
  }

  [[nodiscard]] CellImage rasterize(const Scene& scene, float scale) const override {
    return image_of(permlens::rasterize(scene, scale));
  }

  [[nodiscard]] std::unique_ptr<PageWriter> writer(Format format, float scale) const override {
    if (format == Format::gif) return gif_writer(*this, scale);
    if (format == Format::tex) return page_by_page_writer(encode_tikz);
    if (format != Format::png) return std::make_unique<VectorWriter>(format);
    return std::make_unique<PngWriter>(scale);
  }
};

}  // namespace

const Graphics& native_graphics() {
  static const NativeGraphics graphics;
  return graphics;
}

}  // namespace permlens
