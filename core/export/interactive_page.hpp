#pragma once

#include "core/base/language.hpp"
#include "core/setup/lecture.hpp"

namespace permlens {

/// `page` is the text of permlens.html. The result opens on that document, in place of anything
/// else. `language` is for a reader who has chosen none; without it the page follows the browser.
std::string page_with_document(std::string page, const Document& document,
                               const std::optional<Language>& language = {});
/// It opens on the first slide. The speaker's notes are left out.
std::string page_with_lesson(std::string page, const Lecture& lecture);

/// For a page or a link, which go to other people: a model's folder keeps only its last name. The
/// page looks for it under that name.
Document without_private_paths(Document document);
/// Whether a page has every model that the document uses.
bool page_holds_models_of(const Document& document);

/// Without the bundled models, but for that one.
std::string page_with_only_model(std::string page, std::string_view model);

}  // namespace permlens
