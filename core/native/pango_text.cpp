#include "core/native/pango_text.hpp"

#include <fontconfig/fontconfig.h>

#include <cmath>
#include <mutex>
#include <span>

#include "core/base/platform.hpp"
#include "core/base/strings.hpp"
#include "core/native/cairo_painter.hpp"

#if CAIRO_HAS_FT_FONT
#include <cairo-ft.h>
#endif

namespace permlens {
namespace {

/// Cairo 1.16 damages some glyphs, such as 如, when it cuts a PDF's font out of Noto Sans CJK. It
/// builds the font from outlines instead if the face is marked as synthetic, and a mark that is
/// neither bold nor oblique changes no shape.
void embed_from_outlines([[maybe_unused]] PangoLayout* layout) {
#if CAIRO_HAS_FT_FONT
  constexpr unsigned int mark = 1U << 15U;
  static std::mutex mutex;  // threads share their faces
  const std::scoped_lock lock(mutex);
  for (GSList* run = pango_layout_get_line_readonly(layout, 0)->runs; run != nullptr;
       run = run->next) {
    PangoFont* font = static_cast<PangoGlyphItem*>(run->data)->item->analysis.font;
    if (font == nullptr) continue;
    // An instance of a variable font may have no face to ask, but it has a description.
    const std::unique_ptr<PangoFontDescription, decltype(&pango_font_description_free)> description(
        pango_font_describe(font), pango_font_description_free);
    const std::string_view family = pango_font_description_get_family(description.get());
    if (!family.starts_with("Inter"))
      cairo_ft_font_face_set_synthesize(
          cairo_scaled_font_get_font_face(pango_cairo_font_get_scaled_font(PANGO_CAIRO_FONT(font))),
          mark);
  }
#endif
}

constexpr float reference_size = 32;  // pixels; small enough for 64 kB of text in Pango's integers
constexpr float units_per_em = reference_size * PANGO_SCALE;

float ems(int pango_units) { return as_float(pango_units) / units_per_em; }

/// The wheel and the programs for Windows and macOS bring their own fonts, for a system that may
/// have none, nor any settings for them.
void add_own_fonts() {
  const Path folder = assets_folder() / "fonts";
  if (!is_directory(folder)) return;
  FcConfig* config = FcConfigCreate();
  FcConfigParseAndLoad(config, nullptr, FcFalse);
  FcConfigBuildFonts(config);
  for (const auto& entry : std::filesystem::directory_iterator(folder))
    FcConfigAppFontAddFile(config, reinterpret_cast<const FcChar8*>(entry.path().string().c_str()));
  FcConfigSetCurrent(config);
  FcConfigDestroy(config);
}

PangoContext* context() {
  static std::once_flag once;
  std::call_once(once, add_own_fonts);
  thread_local const std::unique_ptr<PangoContext, decltype(&g_object_unref)> shared(
      [] {
        // With FreeType on every system, a figure looks the same on all of them.
        PangoFontMap* fonts = pango_cairo_font_map_new_for_font_type(CAIRO_FONT_TYPE_FT);
        PangoContext* made = pango_font_map_create_context(fonts);
        g_object_unref(fonts);
        cairo_font_options_t* options = cairo_font_options_create();
        cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
        cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
        cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
        pango_cairo_context_set_font_options(made, options);
        cairo_font_options_destroy(options);
        pango_context_set_round_glyph_positions(made, FALSE);
        // A figure must not depend on the desktop's language.
        pango_context_set_language(made, pango_language_from_string("en"));
        pango_context_set_base_dir(made, PANGO_DIRECTION_LTR);
        return made;
      }(),
      g_object_unref);
  return shared.get();
}

std::shared_ptr<PangoLayout> make_layout(const std::string& text, Weight weight,
                                         bool is_traditional) {
  constexpr std::array weights{PANGO_WEIGHT_NORMAL, PANGO_WEIGHT_MEDIUM, PANGO_WEIGHT_SEMIBOLD};
  std::shared_ptr<PangoLayout> layout(pango_layout_new(context()), g_object_unref);
  PangoFontDescription* font = pango_font_description_new();
  pango_font_description_set_family_static(
      font, is_traditional ? "Inter,Noto Sans CJK TC,Noto Sans,sans-serif"
                           : "Inter,Noto Sans CJK SC,Noto Sans,sans-serif");
  pango_font_description_set_weight(font, weights[static_cast<int>(weight)]);
  pango_font_description_set_absolute_size(font, units_per_em);
  pango_layout_set_font_description(layout.get(), font);
  pango_font_description_free(font);

  PangoAttrList* attributes = pango_attr_list_new();
  // Inter would turn a typed "->" into an arrow.
  if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0xD6 || byte > 0xE1; })) {
    pango_attr_list_insert(attributes, pango_attr_font_features_new("calt=0"));
  }
  pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
  pango_layout_set_attributes(layout.get(), attributes);
  pango_attr_list_unref(attributes);
  pango_layout_set_auto_dir(layout.get(), FALSE);
  pango_layout_set_text(layout.get(), text.c_str(), count_of(text));
  return layout;
}

PangoFont* font_of(const Glyph& glyph) {
  return static_cast<PangoFont*>(const_cast<void*>(glyph.font));
}

void render_glyph(cairo_t* cairo, const Glyph& glyph, float size,
                  void (*render)(cairo_t*, PangoFont*, PangoGlyphString*)) {
  PangoGlyphString* single = pango_glyph_string_new();
  pango_glyph_string_set_size(single, 1);
  single->glyphs[0] = {glyph.index, {static_cast<int>(units_per_em), 0, 0}, {}};
  cairo_save(cairo);
  cairo_scale(cairo, size / reference_size, size / reference_size);
  cairo_move_to(cairo, 0, 0);
  render(cairo, font_of(glyph), single);
  cairo_restore(cairo);
  pango_glyph_string_free(single);
}

class PangoShaper final : public TextShaper {
 public:
  explicit PangoShaper(bool is_traditional) : is_traditional_(is_traditional) {}

 private:
  std::shared_ptr<const ShapedText> shape_line(std::string text, Weight weight) override {
    return std::make_shared<const PangoText>(std::move(text), weight, is_traditional_);
  }

  std::vector<std::string> break_lines(const std::string& text, Weight weight,
                                       float width) override {
    const auto layout = make_layout(text, weight, is_traditional_);
    pango_layout_set_width(layout.get(), static_cast<int>(width * units_per_em));
    pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
    std::vector<std::string> lines;
    for (const GSList* link = pango_layout_get_lines_readonly(layout.get()); link != nullptr;
         link = link->next) {
      const auto* line = static_cast<const PangoLayoutLine*>(link->data);
      lines.emplace_back(trimmed(std::string_view(text).substr(line->start_index, line->length)));
    }
    return lines;
  }

  bool is_traditional_;
};

}  // namespace

TextShaper& pango_shaper(bool is_traditional) {
  thread_local PangoShaper simplified(false);
  thread_local PangoShaper traditional(true);
  return is_traditional ? traditional : simplified;
}

PangoText::PangoText(std::string text, Weight weight, bool is_traditional)
    : ShapedText(std::move(text), weight), layout_(make_layout(text_, weight, is_traditional)) {
  pango_layout_set_single_paragraph_mode(layout_.get(), TRUE);
  std::int64_t pen = 0;
  for (const GSList* link = pango_layout_get_line_readonly(layout_.get(), 0)->runs; link != nullptr;
       link = link->next) {
    const auto* run = static_cast<const PangoLayoutRun*>(link->data);
    for (const PangoGlyphInfo& info : std::span(run->glyphs->glyphs, run->glyphs->num_glyphs)) {
      const Point offset{static_cast<float>(pen + info.geometry.x_offset) / units_per_em,
                         ems(info.geometry.y_offset)};
      if (info.glyph != PANGO_GLYPH_EMPTY)
        glyphs_.push_back({run->item->analysis.font, info.glyph, offset});
      pen += info.geometry.width;
    }
  }
  width_ = static_cast<float>(pen) / units_per_em;
}

void PangoText::draw(cairo_t* cairo, float size) const {
  cairo_save(cairo);
  cairo_scale(cairo, size / reference_size, size / reference_size);
  if (cairo_surface_get_type(cairo_get_target(cairo)) == CAIRO_SURFACE_TYPE_PDF)
    embed_from_outlines(layout_.get());
  cairo_move_to(cairo, 0, 0);
  pango_cairo_show_layout_line(cairo, pango_layout_get_line_readonly(layout_.get(), 0));
  cairo_new_path(cairo);
  cairo_restore(cairo);
}

float PangoText::caret_at(int index) const {
  PangoRectangle caret{};
  pango_layout_get_cursor_pos(layout_.get(), index, &caret, nullptr);
  return ems(caret.x);
}

int PangoText::index_at(float x) const {
  int index = 0;
  int trailing = 0;
  pango_layout_line_x_to_index(pango_layout_get_line_readonly(layout_.get(), 0),
                               static_cast<int>(x * units_per_em), &index, &trailing);
  if (x >= width_) return count_of(text_);
  return static_cast<int>(g_utf8_offset_to_pointer(text_.c_str() + index, trailing) -
                          text_.c_str());
}

std::vector<Point> PangoText::stretches(int start, int end) const {
  int* edges = nullptr;
  int count = 0;
  pango_layout_line_get_x_ranges(pango_layout_get_line_readonly(layout_.get(), 0), start, end,
                                 &edges, &count);
  std::vector<Point> result;
  for (int index = 0; index < 2 * count; index += 2)
    result.emplace_back(ems(edges[index]), ems(edges[index + 1]));
  g_free(edges);
  return result;
}

GlyphImage PangoText::rasterize(const Glyph& glyph, float size, float shift) const {
  const Box ink = glyph_bounds(glyph);
  if (ink.is_empty()) return {};
  const Point offset{std::floor(ink.x * size) - 1, std::floor(ink.y * size) - 1};
  const Surface surface =
      owned(cairo_image_surface_create(CAIRO_FORMAT_ARGB32, static_cast<int>(ink.width * size) + 5,
                                       static_cast<int>(ink.height * size) + 4));
  const Cairo cairo = cairo_for(surface);
  cairo_translate(cairo.get(), shift - offset.x, -offset.y);
  cairo_set_source_rgb(cairo.get(), 1, 1, 1);
  render_glyph(cairo.get(), glyph, size, pango_cairo_show_glyph_string);
  return {image_of(surface), offset};
}

Box glyph_bounds(const Glyph& glyph) {
  PangoRectangle ink{};
  pango_font_get_glyph_extents(font_of(glyph), glyph.index, &ink, nullptr);
  return {ems(ink.x), ems(ink.y), ems(ink.width), ems(ink.height)};
}

void trace_glyph(cairo_t* cairo, const Glyph& glyph, float size) {
  render_glyph(cairo, glyph, size, pango_cairo_glyph_string_path);
}

}  // namespace permlens
