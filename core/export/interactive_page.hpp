#pragma once

#include "core/document/document.hpp"

namespace permlens {

/// `page` is the text of permlens.html. The result opens on that document, in place of any other.
std::string page_with_document(std::string page, std::string_view document_text);

}  // namespace permlens
