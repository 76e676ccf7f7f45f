#pragma once

#include "core/base/language.hpp"
#include "core/slides/lesson.hpp"

namespace permlens {

/// `page` is the text of permlens.html. The result opens on that document or lecture, in place of
/// any other. `language` is for a reader who has chosen none; without it the page follows the
/// browser.
std::string page_with_document(std::string page, std::string_view document_text,
                               const std::optional<Language>& language = {});
/// It opens on the first slide. The speaker's notes are left out.
std::string page_with_lesson(std::string page, const Lesson& lesson);

/// Without the bundled models, but for that one.
std::string page_with_only_model(std::string page, std::string_view model);

}  // namespace permlens
