#pragma once

#include "core/document/document.hpp"

// The .permlens format. docs/document-format.md describes it.

namespace permlens {

inline constexpr int document_format_version = 3;
inline constexpr std::string_view document_extension = ".permlens";

/// Tells whether a file is still as it was read or written.
using Fingerprint = std::uint64_t;
Fingerprint fingerprint_of(std::string_view text);

/// A file, and what was in it when a window last read or wrote it.
struct SavedFile {
  Path path;
  Fingerprint fingerprint = 0;

  bool operator==(const SavedFile&) const = default;
};

/// What a recovery copy says beside its document.
struct Origin {
  std::optional<SavedFile> file;
  bool is_unsaved = true;

  bool operator==(const Origin&) const = default;
};

struct StoredDocument {
  Document document;
  Origin origin;
  Fingerprint fingerprint = 0;
};

/// Throws if the text could not be opened again. Only a recovery copy has an origin.
std::string document_text(const Document& document,
                          const std::optional<Origin>& origin = std::nullopt);
/// Needs no model. `source` names the text in errors.
StoredDocument parse_document(std::string_view text, const Message& source);
StoredDocument read_document(const Path& file);

/// What saving there would replace, if anything. Throws for a file that cannot be opened, so that a
/// damaged or newer document is never overwritten.
std::optional<Fingerprint> document_in_the_way(const Path& file);

}  // namespace permlens
