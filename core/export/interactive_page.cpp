#include "core/export/interactive_page.hpp"

#include "core/setup/lesson_file.hpp"

namespace permlens {

std::string page_with_document(std::string page, std::string_view document_text,
                               const std::optional<Language>& language) {
  constexpr std::string_view opening = R"(<script type="application/json" id="document" )";
  const auto start = page.find(opening);
  const auto end = start != std::string::npos ? page.find("</script>", start) : start;
  if (end == std::string::npos) fail("permlens.html is damaged. Build or install it again.");
  std::string tag;
  if (language) tag = language->second() != nullptr ? language->second()->tag() : language->tag();
  // In JSON a "<" stands only within a string. Escaped, no text can end the element.
  return page.replace(
      start + opening.size(), end - start - opening.size(),
      "data-language=\"" + tag + "\">" + replaced(std::string(document_text), "<", "\\u003c"));
}

std::string page_with_only_model(std::string page, std::string_view model) {
  constexpr std::string_view closing = "</script>";
  for (const auto& [name, folder] :
       {std::pair(bundled_model, "model/"), {bundled_chinese_model, "model-zh/"}}) {
    const std::string opening =
        std::string(R"(<script type="text/plain" data-file="/assets/)") + folder;
    for (auto start = page.find(opening); name != model && start != page.npos;
         start = page.find(opening, start))
      page.erase(start, page.find(closing, start) + closing.size() - start);
  }
  return page;
}

std::string page_with_lesson(std::string page, const Lesson& lesson) {
  if (lesson.steps.empty()) fail("The lecture has no slides yet.");
  return page_with_document(std::move(page), lesson_text(handed_out(lesson)), lesson.language);
}

}  // namespace permlens
