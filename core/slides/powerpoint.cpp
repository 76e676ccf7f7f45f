#include "core/slides/powerpoint.hpp"

#include <fmt/format.h>

#include <cmath>

#include "core/base/unicode.hpp"

// The parts and their order follow ECMA-376, Part 1.

namespace permlens {
namespace {

constexpr const char* xml_start = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
constexpr const char* namespaces =
    R"(xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" )"
    R"(xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" )"
    R"(xmlns:p="http://schemas.openxmlformats.org/presentationml/2006/main")";
constexpr const char* color_map =
    R"(<p:clrMap bg1="lt1" tx1="dk1" bg2="lt2" tx2="dk2" accent1="accent1" accent2="accent2" )"
    R"(accent3="accent3" accent4="accent4" accent5="accent5" accent6="accent6" hlink="hlink" )"
    R"(folHlink="folHlink"/>)";
constexpr const char* title_role = R"(type="title")";
constexpr const char* body_role = R"(type="body" idx="1")";
constexpr const char* image_role = R"(type="sldImg" idx="2")";
constexpr float points_per_unit = 1.25F;

long emu(float units) { return std::lround(units * points_per_unit * 12700); }

/// Without the characters that XML cannot hold.
std::string xml_text(std::string_view text) {
  std::string result;
  for (const char32_t code : decode_utf8(text)) {
    if (code < ' ' || code == 0xFFFE || code == 0xFFFF) {
      result += ' ';
    } else if (code == '&' || code == '<' || code == '>' || code == '"') {
      result += fmt::format("&#{};", static_cast<int>(code));
    } else {
      result += encode_utf8(code);
    }
  }
  return result;
}

std::string xml_place(const Box& box) {
  return fmt::format(R"(<a:xfrm><a:off x="{}" y="{}"/><a:ext cx="{}" cy="{}"/></a:xfrm>)"
                     R"(<a:prstGeom prst="rect"><a:avLst/></a:prstGeom>)",
                     emu(box.x), emu(box.y), emu(box.width), emu(box.height));
}

/// A paragraph for each line. With no size, the master's holds.
std::string xml_paragraphs(const SlideText& text, const Language& language, bool is_task = false) {
  if (text.words.empty()) return "";
  const long size = std::lround(text.size * points_per_unit * 100);
  std::string xml;
  for (const auto line : split(text.words, '\n')) {
    const bool is_chinese = std::ranges::any_of(decode_utf8(line), is_unspaced_letter);
    xml += fmt::format(R"(<a:p><a:r><a:rPr lang="{}"{}{}>{}</a:rPr><a:t>{}</a:t></a:r></a:p>)",
                       is_chinese ? (language.is_traditional() ? "zh-TW" : "zh-CN") : "en-US",
                       size > 0 ? fmt::format(R"( sz="{}")", size) : "", is_task ? R"( b="1")" : "",
                       is_task ? R"(<a:solidFill><a:schemeClr val="accent1"/></a:solidFill>)" : "",
                       xml_text(line));
  }
  return xml;
}

std::string xml_placeholder(int id, const char* name, const char* role, const Box& box,
                            const std::string& paragraphs) {
  const std::string text =
      role == image_role
          ? ""
          : R"(<p:txBody><a:bodyPr lIns="0" tIns="0" rIns="0" bIns="0"><a:normAutofit/>)"
            R"(</a:bodyPr><a:lstStyle/>)" +
                (paragraphs.empty() ? "<a:p/>" : paragraphs) + "</p:txBody>";
  return fmt::format(
      R"(<p:sp><p:nvSpPr><p:cNvPr id="{}" name="{}"/><p:cNvSpPr><a:spLocks noGrp="1"/>)"
      R"(</p:cNvSpPr><p:nvPr><p:ph {}/></p:nvPr></p:nvSpPr><p:spPr>{}</p:spPr>{}</p:sp>)",
      id, name, role, xml_place(box), text);
}

std::string xml_picture(const PowerPoint::Picture& picture) {
  return fmt::format(
      R"(<p:pic><p:nvPicPr><p:cNvPr id="4" name="Figure" descr="{}"/><p:cNvPicPr>)"
      R"(<a:picLocks noChangeAspect="1"/></p:cNvPicPr><p:nvPr/></p:nvPicPr><p:blipFill>)"
      R"(<a:blip r:embed="rId3"><a:extLst><a:ext uri="{{96DAC541-7B7A-43D3-8B79-37D633B846F1}}">)"
      R"(<asvg:svgBlip xmlns:asvg="http://schemas.microsoft.com/office/drawing/2016/SVG/main" )"
      R"(r:embed="rId4"/></a:ext></a:extLst></a:blip><a:stretch><a:fillRect/></a:stretch>)"
      R"(</p:blipFill><p:spPr>{}</p:spPr></p:pic>)",
      xml_text(trimmed(picture.description)), xml_place(picture.box));
}

/// A slide, a layout, a master or a page of notes.
std::string xml_sheet(std::string_view element, const std::string& shapes,
                      const std::string& after = "") {
  const bool is_master = element.ends_with("Master");
  return fmt::format(
      R"(<p:{0} {1}><p:cSld{2}>{3}<p:spTree><p:nvGrpSpPr><p:cNvPr id="1" name=""/>)"
      R"(<p:cNvGrpSpPr/><p:nvPr/></p:nvGrpSpPr><p:grpSpPr/>{4}</p:spTree></p:cSld>{5}{6}</p:{0}>)",
      element, namespaces, element == "sldLayout" ? R"( name="Figure with caption")" : "",
      is_master ? R"(<p:bg><p:bgRef idx="1001"><a:schemeClr val="bg1"/></p:bgRef></p:bg>)" : "",
      shapes, is_master ? color_map : "<p:clrMapOvr><a:masterClrMapping/></p:clrMapOvr>", after);
}

std::string xml_theme(const Theme& theme) {
  const std::vector<std::pair<const char*, Color>> roles{
      {"dk1", theme.ink},          {"lt1", theme.card},         {"dk2", theme.muted},
      {"lt2", theme.well},         {"accent1", theme.query},    {"accent2", theme.content},
      {"accent3", theme.positive}, {"accent4", theme.negative}, {"accent5", theme.warning},
      {"accent6", theme.line},     {"hlink", theme.content},    {"folHlink", theme.muted}};
  std::string colors;
  for (const auto& [role, color] : roles)
    colors += fmt::format(R"(<a:{0}><a:srgbClr val="{1:02X}{2:02X}{3:02X}"/></a:{0}>)", role,
                          color.red, color.green, color.blue);
  // Every system has Arial or its like, and it is narrower than the Inter that measured the boxes.
  constexpr const char* fonts =
      R"(<a:latin typeface="Arial"/><a:ea typeface=""/><a:cs typeface=""/>)"
      R"(<a:font script="Hans" typeface="Microsoft YaHei"/>)"
      R"(<a:font script="Hant" typeface="Microsoft JhengHei"/>)";
  const std::string fill = R"(<a:solidFill><a:schemeClr val="phClr"/></a:solidFill>)";
  const auto thrice = [](const std::string& style) { return style + style + style; };
  return fmt::format(
      R"(<a:theme xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" name="permlens">)"
      R"(<a:themeElements><a:clrScheme name="permlens">{0}</a:clrScheme>)"
      R"(<a:fontScheme name="permlens"><a:majorFont>{1}</a:majorFont><a:minorFont>{1}</a:minorFont>)"
      R"(</a:fontScheme><a:fmtScheme name="permlens"><a:fillStyleLst>{2}</a:fillStyleLst>)"
      R"(<a:lnStyleLst>{3}</a:lnStyleLst><a:effectStyleLst>{4}</a:effectStyleLst>)"
      R"(<a:bgFillStyleLst>{2}</a:bgFillStyleLst></a:fmtScheme></a:themeElements></a:theme>)",
      colors, fonts, thrice(fill), thrice(R"(<a:ln w="9525">)" + fill + "</a:ln>"),
      thrice("<a:effectStyle><a:effectLst/></a:effectStyle>"));
}

std::string xml_text_style(const char* element, int points, bool is_bold) {
  return fmt::format(
      R"(<p:{0}><a:lvl1pPr marL="0" indent="0" algn="l"><a:buNone/><a:defRPr sz="{1}00" b="{2:d}">)"
      R"(<a:solidFill><a:schemeClr val="tx1"/></a:solidFill><a:latin typeface="+mn-lt"/>)"
      R"(<a:ea typeface="+mn-ea"/></a:defRPr></a:lvl1pPr></p:{0}>)",
      element, points, is_bold);
}

std::string xml_links(const std::vector<std::pair<std::string, std::string>>& links) {
  std::string xml = xml_start;
  xml += R"(<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">)";
  for (int id = 0; const auto& [type, target] : links) {
    xml += fmt::format(
        R"(<Relationship Id="rId{}" Type="http://schemas.openxmlformats.org/{}/{}" Target="{}"/>)",
        ++id,
        type == "core-properties" ? "package/2006/relationships/metadata"
                                  : "officeDocument/2006/relationships",
        type, target);
  }
  return xml + "</Relationships>";
}

/// On a page of 7.5 × 10 inches.
std::string xml_notes_shapes(Point slide, const std::string& paragraphs) {
  const float height = 360 * slide.y / slide.x;
  return xml_placeholder(2, "Slide", image_role, {36, 36, 360, height}, "") +
         xml_placeholder(3, "Notes", body_role, {36, height + 54, 360, 486 - height}, paragraphs);
}

}  // namespace

void PowerPoint::add_part(const std::string& name, const std::string& type, const std::string& xml,
                          const Links& links) {
  content_types_ += fmt::format(
      R"(<Override PartName="/{}" ContentType="application/vnd.openxmlformats-{}+xml"/>)", name,
      type);
  entries_.push_back({name, xml_start + xml});
  const auto slash = name.rfind('/');
  if (!links.empty())
    entries_.push_back(
        {name.substr(0, slash) + "/_rels" + name.substr(slash) + ".rels", xml_links(links)});
}

void PowerPoint::add(const SlidePage& page, const std::string& notes, const Language& language,
                     std::optional<Picture> picture) {
  const std::string number = std::to_string(++slides_);
  std::string shapes;
  if (!page.title.words.empty())
    shapes += xml_placeholder(2, "Title", title_role, page.title.box,
                              xml_paragraphs(page.title, language));
  if (!page.text.words.empty() || !page.task.words.empty()) {
    Box box = page.text.box;
    box.height += page.task.box.height;
    shapes += xml_placeholder(
        3, "Caption", body_role, box,
        xml_paragraphs(page.text, language) + xml_paragraphs(page.task, language, true));
  }
  Links links{{"slideLayout", "../slideLayouts/slideLayout1.xml"},
              {"notesSlide", "../notesSlides/notesSlide" + number + ".xml"}};
  if (picture) {
    shapes += xml_picture(*picture);
    const std::string name = "media/figure" + number;
    for (const char* extension : {".png", ".svg"})
      links.emplace_back("image", "../" + name + extension);
    finish_png();
    entries_.push_back({"ppt/" + name + ".svg", std::move(picture->svg)});
    png_name_ = "ppt/" + name + ".png";
    png_ = std::move(picture->png);
  }
  add_part("ppt/slides/slide" + number + ".xml", "officedocument.presentationml.slide",
           xml_sheet("sld", shapes), links);
  add_part("ppt/notesSlides/notesSlide" + number + ".xml",
           "officedocument.presentationml.notesSlide",
           xml_sheet("notes", xml_notes_shapes(size_, xml_paragraphs({{}, 0, notes}, language))),
           {{"notesMaster", "../notesMasters/notesMaster1.xml"},
            {"slide", "../slides/slide" + number + ".xml"}});
}

void PowerPoint::add_masters() {
  Box room = Box{0, 0, size_.x, size_.y}.inset(16, 8);
  const std::string title = xml_placeholder(2, "Title", title_role, room.take_top(32, 2), "");
  const std::string shapes = title + xml_placeholder(3, "Caption", body_role, room, "");
  add_part(
      "ppt/slideMasters/slideMaster1.xml", "officedocument.presentationml.slideMaster",
      xml_sheet(
          "sldMaster", shapes,
          R"(<p:sldLayoutIdLst><p:sldLayoutId id="2147483649" r:id="rId1"/></p:sldLayoutIdLst><p:txStyles>)" +
              xml_text_style("titleStyle", 28, true) + xml_text_style("bodyStyle", 17, false) +
              "<p:otherStyle/></p:txStyles>"),
      {{"slideLayout", "../slideLayouts/slideLayout1.xml"}, {"theme", "../theme/theme1.xml"}});
  add_part("ppt/slideLayouts/slideLayout1.xml", "officedocument.presentationml.slideLayout",
           xml_sheet("sldLayout", shapes), {{"slideMaster", "../slideMasters/slideMaster1.xml"}});
  add_part("ppt/notesMasters/notesMaster1.xml", "officedocument.presentationml.notesMaster",
           xml_sheet("notesMaster", xml_notes_shapes(size_, ""),
                     xml_text_style("notesStyle", 12, false)),
           {{"theme", "../theme/theme2.xml"}});
  add_part("ppt/theme/theme1.xml", "officedocument.theme", xml_theme(theme_), {});
  add_part("ppt/theme/theme2.xml", "officedocument.theme", xml_theme(Theme::of(ThemeKind::light)),
           {});
}

void PowerPoint::finish_png() {
  if (png_) entries_.push_back({png_name_, std::exchange(png_, nullptr)->finish()});
}

std::string PowerPoint::finish() {
  finish_png();
  add_masters();
  Links links{{"slideMaster", "slideMasters/slideMaster1.xml"},
              {"notesMaster", "notesMasters/notesMaster1.xml"},
              {"theme", "theme/theme1.xml"},
              {"presProps", "presProps.xml"}};
  add_part("ppt/presProps.xml", "officedocument.presentationml.presProps",
           fmt::format("<p:presentationPr {}/>", namespaces), {});
  std::string list;
  for (int slide = 1; slide <= slides_; ++slide) {
    links.emplace_back("slide", fmt::format("slides/slide{}.xml", slide));
    list += fmt::format(R"(<p:sldId id="{}" r:id="rId{}"/>)", 255 + slide, links.size());
  }
  add_part(
      "ppt/presentation.xml", "officedocument.presentationml.presentation.main",
      fmt::format(
          R"(<p:presentation {}><p:sldMasterIdLst><p:sldMasterId id="2147483648" r:id="rId1"/>)"
          R"(</p:sldMasterIdLst><p:notesMasterIdLst><p:notesMasterId r:id="rId2"/>)"
          R"(</p:notesMasterIdLst><p:sldIdLst>{}</p:sldIdLst><p:sldSz cx="{}" cy="{}"/>)"
          R"(<p:notesSz cx="6858000" cy="9144000"/></p:presentation>)",
          namespaces, list, emu(size_.x), emu(size_.y)),
      links);
  add_part("docProps/core.xml", "package.core-properties",
           R"(<cp:coreProperties xmlns:dc="http://purl.org/dc/elements/1.1/" )"
           R"(xmlns:cp="http://schemas.openxmlformats.org/package/2006/metadata/core-properties">)"
           "<dc:title>" +
               xml_text(title_) + "</dc:title></cp:coreProperties>",
           {});
  const std::string types =
      R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
      R"(<Default Extension="rels" )"
      R"(ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/>)"
      R"(<Default Extension="png" ContentType="image/png"/>)"
      R"(<Default Extension="svg" ContentType="image/svg+xml"/>)" +
      content_types_ + "</Types>";
  entries_.insert(entries_.begin(),
                  {{"[Content_Types].xml", xml_start + types},
                   {"_rels/.rels", xml_links({{"officeDocument", "ppt/presentation.xml"},
                                              {"core-properties", "docProps/core.xml"}})}});
  return zipped(entries_);
}

}  // namespace permlens
