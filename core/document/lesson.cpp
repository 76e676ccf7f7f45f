#include "core/document/lesson.hpp"

#include "core/base/platform.hpp"
#include "core/document/fields.hpp"
#include "core/document/saved.hpp"
#include "core/plm/mask_reader.hpp"

namespace permlens {
namespace {

Translated read_translated(const FieldReader& parent, const char* key) {
  Translated result;
  if (!parent.has(key)) return result;
  const FieldReader field = parent.part(key);
  field("en", result.texts[0]);
  field("zh", result.texts[1]);
  return result;
}

/// A step changes only what it names.
Document set_up(Document document, const FieldReader& field, const LanguageModel& model) {
  const auto apply = [&](const Action& action) { document = applied(document, action); };
  const auto text_of = [&](const char* key) {
    std::string text;
    field(key, text);
    return text;
  };
  if (field.has("text") || field.has("length")) {
    Input input{field.has("text") ? Input::Kind::text : Input::Kind::length};
    field("text", input.text);
    field("length", input.length);
    field("memory", input.memory);
    apply(action::SetSentence{read_sentence(model, input)});
  }
  if (field.has("order")) apply(action::SetOrder{Order::parse(text_of("order"), document.size())});
  if (field.has("predict")) {
    int count = 0;
    field("predict", count);
    apply(action::SetPredict{count});
  }
  field("recipe", document.plan.recipe);
  field("empty_row", document.empty_row);
  if (field.has("pin"))
    document.pinned =
        applied(document, action::SetOrder{Order::parse(text_of("pin"), document.size())}).plan;
  if (field.has("perm_mask")) {
    CustomMask mask{read_mask(text_of("perm_mask")).visibility,
                    Order::left_to_right(document.size()).positions()};
    field.from_one("targets", mask.targets);
    apply(action::SetMask{mask});
  }
  if (field.has("view")) apply(action::SetView{read_view(field.part("view"), document.view)});
  return document;
}

}  // namespace

Lesson read_lesson(const Path& file, const LanguageModel& model) {
  const Json json = read_json_object(file);
  Lesson lesson;
  try {
    const FieldReader field(json);
    lesson.title = read_translated(field, "title");
    lesson.note = read_translated(field, "note");
    Document document = applied({}, action::SetSentence{read_sentence(model, {})});
    for (const FieldReader& step : field.parts("steps", 100)) {
      if (step.has("setup")) document = set_up(document, step.part("setup"), model);
      lesson.steps.push_back(
          {read_translated(step, "text"), read_translated(step, "try"), document});
    }
    FieldReader::expect(!lesson.steps.empty(), "steps", "a list of at least one step");
  } catch (const Error& error) {
    fail("The lesson {} has a fault at step {}: {}", shown(file), lesson.steps.size() + 1,
         error.what());
  }
  return lesson;
}

std::vector<Path> lesson_files() {
  std::vector<Path> files;
  for (const Path& folder : {assets_folder() / "lessons", data_folder() / "lessons"}) {
    const auto first = std::ssize(files);
    std::error_code absent;
    for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
      if (entry.path().extension() == ".json") files.push_back(entry.path());
    }
    std::sort(files.begin() + first, files.end());
  }
  return files;
}

}  // namespace permlens
