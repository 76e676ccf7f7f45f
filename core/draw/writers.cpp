#include "core/draw/writers.hpp"

#include <cairo-pdf.h>
#include <cairo-svg.h>

#include "core/draw/cairo_painter.hpp"

namespace permlens {
namespace {

constexpr double points_per_unit = 0.75;  // a unit is a CSS pixel

cairo_status_t append(void* bytes, const unsigned char* data, unsigned int length) {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), length);
  return CAIRO_STATUS_SUCCESS;
}

void check(cairo_status_t status) {
  if (status != CAIRO_STATUS_SUCCESS)
    fail("The figure could not be drawn: {}.", cairo_status_to_string(status));
}

std::string encode_vector(std::span<const Scene> pages, Format format) {
  std::string bytes;
  const auto create = format == Format::pdf ? cairo_pdf_surface_create_for_stream
                                            : cairo_svg_surface_create_for_stream;
  const Surface surface = owned(
      create(append, &bytes, pages[0].size.x * points_per_unit, pages[0].size.y * points_per_unit));
  if (format == Format::svg) cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PT);
  for (const Scene& page : pages) {
    if (format == Format::pdf)
      cairo_pdf_surface_set_size(surface.get(), page.size.x * points_per_unit,
                                 page.size.y * points_per_unit);
    const Cairo cairo = cairo_for(surface);
    cairo_scale(cairo.get(), points_per_unit, points_per_unit);
    paint(cairo.get(), page);
    cairo_show_page(cairo.get());
    check(cairo_status(cairo.get()));
  }
  cairo_surface_finish(surface.get());
  check(cairo_surface_status(surface.get()));
  return bytes;
}

}  // namespace

Format format_of(const Path& file) {
  const std::string extension = file.extension().string();
  if (extension.empty())
    fail("\"{}\" has no extension to tell the format. End it in one of: .{}.", shown(file),
         joined(all_names<Format>(), ", ."));
  return parse_name<Format>(extension.substr(1), "a figure's extension");
}

std::string encode(std::span<const Scene> pages, Format format, float scale) {
  if (format != Format::png) return encode_vector(pages, format);
  std::string bytes;
  check(cairo_surface_write_to_png_stream(rasterize(pages[0], scale).get(), append, &bytes));
  return bytes;
}

}  // namespace permlens
