#pragma once

#include "core/setup/document_file.hpp"
#include "core/setup/lecture.hpp"

// Lessons and lectures as JSON. docs/lessons.md describes the file.

namespace permlens {

inline constexpr std::string_view lesson_extension = ".json";
inline bool has_lecture_extension(const Path& file) {
  return ascii_lowercase(file.extension().string()) == lesson_extension;
}

/// The bundled ones, which read the text of a slide's `setup`. A saved lecture needs none.
using LectureModels = std::vector<LanguageModel>;
/// Loads those that `known` lacks.
Task<LectureModels> load_lesson_models(LectureModels known, Progress& progress);

struct StoredLecture {
  Lecture lecture;
  std::vector<Message> warnings;  // about keys that were passed over
  /// Not saved by permlens, which would rewrite it in its own way.
  bool is_handwritten = true;
  Origin origin;  // of a recovery copy
  Fingerprint fingerprint = 0;
};

/// Sets each slide's document up for each language. `name` is the title of one that has none.
StoredLecture parse_lecture(std::string_view text, const Message& source, const std::string& name,
                            const LectureModels& models);
StoredLecture read_lecture(const Path& file, const LectureModels& models);
/// Whether JSON is a lesson's. A document or a mask may stand in a .json file too.
bool is_lecture_text(std::string_view text);
bool is_lecture_file(const Path& file);

/// Throws if the text could not be opened again. Only a recovery copy has an origin.
std::string lecture_text(const Lecture& lecture,
                         const std::optional<Origin>& origin = std::nullopt);
/// What saving there would replace, if anything. Throws unless that is a lecture that permlens
/// saved.
std::optional<Fingerprint> lesson_in_the_way(const Path& file);

/// The lessons in a folder, by file name.
std::vector<Path> lesson_files(const Path& folder);
/// A file, or the number of a bundled lesson.
Path lesson_named(const std::string& name);

}  // namespace permlens
