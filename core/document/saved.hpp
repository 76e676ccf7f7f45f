#pragma once

#include "core/document/document.hpp"

// The .permlens format. docs/document-format.md describes it.

namespace permlens {

inline constexpr int document_format_version = 1;
inline constexpr std::string_view document_extension = ".permlens";

std::string document_text(const Document& document);
/// Needs no model. `source` names the text in errors.
Document parse_document(std::string_view text, std::string_view source);

class FieldReader;
/// `view` with the fields that are present changed. Lessons use the same keys as documents.
View read_view(const FieldReader& field, View view);

Document open_document(const Path& file);
/// Refuses to replace a file that it could not open, such as a damaged or a newer one.
void save_document(const Document& document, const Path& file);

}  // namespace permlens
