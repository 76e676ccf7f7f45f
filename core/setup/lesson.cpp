#include "core/setup/lesson.hpp"

#include "core/plm/mask_reader.hpp"
#include "core/setup/fields.hpp"

namespace permlens {
namespace {

AuthorsText read_authors_text(const Fields& parent, const char* key) {
  AuthorsText result;
  if (parent.has(key) && parent.json()[key].is_string()) {
    parent.read(key, result.texts["en"]);
    return result;
  }
  const Fields fields = parent.part(key);
  for (const auto& item : fields.json().items()) {
    if (!item.value().is_string() && item.key() != "en" && item.key() != "zh") continue;
    std::string text;
    fields.read(item.key().c_str(), text);
    if (!text.empty()) result.texts[item.key()] = text;
  }
  return result;
}

Setup read_step_setup(const Fields& fields) {
  Setup setup{Setup::Source::lesson};
  fields.fill(setup, setup_key::of_input);
  fields.fill(setup, setup_key::of_plan);
  fields.fill(setup, setup_key::of_pass);
  fields.fill(setup, {&setup_key::pin});
  fields.part("view").fill(setup, all_settings());
  if (fields.has("perm_mask")) {
    const Json& rows = fields.json()["perm_mask"];
    if (!rows.is_string()) fail("\"perm_mask\" should be text such as \"100/010/001\".");
    setup.mask = read_mask(rows.get<std::string>()).visibility;
  }
  return setup;
}

/// The step's `setup`, with what `setup_in` changes for "zh" and then for "zh-TW".
Json setup_for(const Fields& step, const std::string& tag) {
  Json setup = step.part("setup").json();
  for (const std::string& key : {tag.substr(0, tag.find('-')), tag})
    setup.update(step.part("setup_in").part(key.c_str()).json(), true);
  return setup;
}

}  // namespace

const Document& Lesson::Step::document(const Language& language) const {
  return documents.at(documents.contains(language.tag()) ? language.tag() : "en");
}

std::string AuthorsText::in(const Language& language) const {
  const std::string& tag = language.tag();
  for (const std::string& key :
       {tag, tag.substr(0, tag.find('-')), std::string("en"), std::string("zh")}) {
    if (texts.contains(key)) return texts.at(key);
  }
  return texts.empty() ? "" : texts.begin()->second;
}

Lesson read_lesson(const Path& file, const LanguageModel& english, const LanguageModel& chinese) {
  const Json json = read_json_object(file);
  Lesson lesson;
  try {
    const Fields fields(json);
    lesson.title = read_authors_text(fields, "title");
    if (lesson.title.texts.empty()) lesson.title.texts["en"] = shown(file.stem());
    lesson.note = read_authors_text(fields, "note");
    std::map<std::string, Document> documents;
    for (const Language& language : Language::all())
      documents[language.tag()] = set_up({}, {.reads_again = true}, english);
    for (const Fields& step : fields.parts("steps", 100)) {
      for (auto& [tag, document] : documents) {
        const Json keys = setup_for(step, tag);
        const Json name = keys.value("model", Json(document.sentence->model));
        const LanguageModel& model = name == std::string(bundled_chinese_model) ? chinese : english;
        Setup setup = read_step_setup(Fields(keys));
        setup.reads_again = model.name != document.sentence->model;
        document = set_up(document, setup, model);
      }
      lesson.steps.push_back(
          {read_authors_text(step, "text"), read_authors_text(step, "try"), documents});
    }
    if (lesson.steps.empty()) fail("\"steps\" should be a list of at least one step.");
  } catch (const Error& error) {
    fail("The lesson {file} has a fault at step {step}: {cause}",
         {{"file", shown(file)}, {"step", lesson.steps.size() + 1}, {"cause", error.message()}});
  }
  return lesson;
}

std::vector<Path> lesson_files(const Path& folder) {
  std::vector<Path> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    if (ascii_lowercase(entry.path().extension().string()) == ".json")
      files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace permlens
