#include "core/export/interactive_page.hpp"

#include "core/checkpoint/hub_cache.hpp"
#include "core/document/export_settings.hpp"
#include "core/model/bundled.hpp"
#include "core/setup/lecture_file.hpp"
#include "core/setup/setup.hpp"
#include "core/views/list.hpp"
#include "core/views/train/train.hpp"

namespace permlens {
namespace {

std::string page_with_json(std::string page, const std::string& json,
                           const std::optional<Language>& language) {
  constexpr std::string_view opening = R"(<script type="application/json" id="document" )";
  const auto start = page.find(opening);
  const auto end = start != std::string::npos ? page.find("</script>", start) : start;
  if (end == std::string::npos) fail("permlens.html is damaged. Build or install it again.");
  std::string tag;
  if (language) tag = language->second() != nullptr ? language->second()->tag() : language->tag();
  // In JSON a "<" stands only within a string. Escaped, no text can end the element.
  return page.replace(start + opening.size(), end - start - opening.size(),
                      "data-language=\"" + tag + "\">" + replaced(json, "<", "\\u003c"));
}

std::string public_name(const std::string& model) {
  std::error_code absent;
  if (model.empty() || is_in_every_copy(model) ||
      (is_hub_name(model) && !exists(Path(model), absent)))
    return model;
  // With the dot, a folder that is called like a bundled model is not taken for that one.
  return "./" + last_name(model);
}

}  // namespace

Document without_private_paths(Document document) {
  auto sentence = std::make_shared<Sentence>(*document.sentence);
  sentence->model = public_name(sentence->model);
  document.sentence = std::move(sentence);
  // A text that was once pasted into Train would otherwise go along unseen.
  if (&view_of(document.settings) != &train_view() ||
      document.settings[setting::corpus] != own_corpus)
    document.settings.reset(setting::corpus_text);
  for (const AnySetting* setting : all_settings()) {
    if (!setting->names_model) continue;
    const std::string name = std::get<std::string>(document.settings.value_of(*setting));
    document.settings.set_value(*setting, public_name(name));
  }
  return document;
}

bool page_holds_models_of(const Document& document) {
  return is_in_every_copy(document.sentence->model) &&
         std::ranges::all_of(view_of(document.settings).other_models(document.settings),
                             is_in_every_copy);
}

std::string page_with_document(std::string page, const Document& document,
                               const std::optional<Language>& language) {
  if (document.settings[setting::frames] == Stops::worksheet)
    fail("A worksheet is for paper. Export it as PDF.");
  return page_with_json(std::move(page), document_text(without_private_paths(document)), language);
}

std::string page_with_lesson(std::string page, const Lecture& lecture) {
  if (lecture.slides.empty()) fail("The lecture has no slides yet.");
  Lecture handout = handed_out(lecture);
  for (Slide& slide : handout.slides) {
    for (auto& [tag, document] : slide.documents) document = without_private_paths(document);
  }
  return page_with_json(std::move(page), lecture_text(handout), lecture.language);
}

std::string page_with_only_model(std::string page, std::string_view model) {
  constexpr std::string_view closing = "</script>";
  for (const std::string_view name : bundled_models) {
    const std::string opening =
        R"(<script type="text/plain" data-file="/assets/)" + bundled_folder(name) + "/";
    for (auto start = page.find(opening); name != model && start != page.npos;
         start = page.find(opening, start))
      page.erase(start, page.find(closing, start) + closing.size() - start);
  }
  return page;
}

}  // namespace permlens
