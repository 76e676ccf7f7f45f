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

std::string encode_vector(const Pages& pages, Format format) {
  std::string bytes;
  Scene page = pages.draw(0);
  const auto create = format == Format::pdf ? cairo_pdf_surface_create_for_stream
                                            : cairo_svg_surface_create_for_stream;
  const Surface surface =
      owned(create(append, &bytes, page.size.x * points_per_unit, page.size.y * points_per_unit));
  if (format == Format::svg) cairo_svg_surface_set_document_unit(surface.get(), CAIRO_SVG_UNIT_PT);
  // Without a date, the same document gives the same bytes.
  if (format == Format::pdf)
    cairo_pdf_surface_set_metadata(surface.get(), CAIRO_PDF_METADATA_CREATE_DATE, "");
  for (int index = 0; index < pages.count; ++index) {
    if (index > 0) page = pages.draw(index);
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

std::string encode_png(const Scene& scene, float scale) {
  std::string bytes;
  check(cairo_surface_write_to_png_stream(rasterize(scene, scale).get(), append, &bytes));
  return bytes;
}

std::string encode(const Pages& pages, Format format, float scale) {
  if (format == Format::png) return encode_png(pages.draw(0), scale);
  if (format == Format::tex) return encode_tikz(pages.draw(0));
  return format == Format::gif ? encode_gif(pages, scale) : encode_vector(pages, format);
}

}  // namespace permlens
