#include "core/setup/lecture_file.hpp"

#include <set>

#include "core/base/platform.hpp"
#include "core/check/perm_mask.hpp"
#include "core/panels/result.hpp"
#include "core/setup/document_json.hpp"
#include "core/setup/fields.hpp"
#include "core/setup/guide.hpp"
#include "core/setup/stops.hpp"
#include "core/views/figure.hpp"

namespace permlens {
namespace {

constexpr const char* version_key = "lesson_format";
constexpr int lesson_format_version = 1;
constexpr std::array step_keys{"title",  "text",     "try",      "notes",
                               "setup",  "setup_in", "document", "document_in",
                               "panels", "conceal",  "through",  "guide"};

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
  Setup setup{Setup::Source::lecture};
  fields.fill(setup, setup_key::of_input);
  fields.fill(setup, setup_key::of_plan);
  fields.fill(setup, setup_key::of_pass);
  fields.fill(setup, {&setup_key::pin});
  fields.part("view").fill(setup, all_settings());
  if (fields.has("perm_mask")) {
    const Json& rows = fields.json()["perm_mask"];
    if (!rows.is_string()) fail("\"perm_mask\" should be text such as \"100/010/001\".");
    setup.mask = read_mask(read_paste(rows.get<std::string>())).visibility;
  }
  return setup;
}

/// The slide's `setup`, with what `setup_in` changes for "zh" and then for "zh-TW".
Json setup_for(const Fields& slide, const std::string& tag) {
  Json setup = slide.part("setup").json();
  for (const std::string& key : {tag.substr(0, tag.find('-')), tag})
    setup.update(slide.part("setup_in").part(key.c_str()).json(), true);
  return setup;
}

/// Reads one file's slides, which it calls steps, each from the one before.
class StepReader {
 public:
  StepReader(StoredLecture& stored, const Message& source, const LectureModels& models)
      : stored_(stored), source_(source), models_(models) {
    for (const Language& language : Language::all())
      documents_[language.tag()] = set_up({}, {.reads_again = true}, model_named(Json()));
  }

  void read(const Fields& fields) {
    Slide slide;
    slide.text = read_authors_text(fields, "text");
    slide.task = read_authors_text(fields, "try");
    const bool is_whole = !stored_.is_handwritten && fields.has("document");
    if (is_whole) {
      read_documents(fields);
    } else {
      slide.title = stored_.lecture.title;
    }
    if (!is_whole || fields.has("setup")) apply_setup(fields);
    slide.documents = documents_;
    std::erase_if(slide.documents, [&](const auto& entry) {
      return entry.first != "en" && entry.second == documents_["en"];
    });
    read_slide(fields, slide);
    if (stored_.is_handwritten) warn_of_unknown_panels(slide);
    warn_of_unknown_keys(fields);
    stored_.lecture.slides.push_back(std::move(slide));
  }

  /// The first lesson files could hold anything under the keys that came later.
  void read_later_key(const std::function<void()>& read_it) {
    stored_.is_handwritten ? warn_if_refused(read_it) : read_it();
  }

 private:
  void warn(const Message& cause) {
    // Each language reads the slide, and most faults are in all of them.
    if (!warned_.emplace(stored_.lecture.slides.size(), in_english(cause)).second) return;
    stored_.warnings.push_back(
        tr("In the lesson {file}, something at step {step} was passed over: {cause}",
           {{"file", source_}, {"step", stored_.lecture.slides.size() + 1}, {"cause", cause}}));
  }

  void warn_if_refused(const std::function<void()>& check) {
    try {
      check();
    } catch (const Error& error) {
      warn(error.message());
    }
  }

  /// A lesson that names no other bundled model has the dictionary one, whose numbers it may quote.
  [[nodiscard]] const LanguageModel& model_named(const Json& name) const {
    static const LanguageModel none;
    const std::string given = name.is_string() ? name.get<std::string>() : "";
    const auto found = std::ranges::find(models_, is_bundled(given) ? given : dictionary_model,
                                         &LanguageModel::name);
    return found != models_.end() ? *found : none;
  }

  void read_documents(const Fields& slide) {
    const auto parsed = [](const Fields& fields) {
      return parse_document(fields.json().dump(), verbatim("\"document\"")).document;
    };
    const Document english = parsed(slide.part("document"));
    const Fields others = slide.part("document_in");
    for (auto& [tag, document] : documents_)
      document = others.has(tag.c_str()) ? parsed(others.part(tag.c_str())) : english;
  }

  void apply_setup(const Fields& slide) {
    for (auto& [tag, document] : documents_) {
      const Json keys = setup_for(slide, tag);
      const LanguageModel& model = model_named(keys.value("model", Json(document.sentence->model)));
      Setup setup = read_step_setup(Fields(keys));
      setup.reads_again = model.name != document.sentence->model;
      document = set_up(document, setup, model);
      for (const AnySetting* setting : all_settings()) {
        if (!setup.names(*setting)) continue;
        warn_if_refused([&, &shown = document] {
          check_count(*setting, setup.values.at(setting),
                      verbatim('"' + std::string(setting->key) + '"'), shown, model);
        });
      }
    }
  }

  void warn_of_unknown_panels(const Slide& slide) {
    const Document& document = documents_["en"];
    // What Compare offers depends on models that are not loaded yet.
    if (slide.panels.empty() || slide.panels == words_alone ||
        !view_of(document.settings).other_models(document.settings).empty())
      return;
    warn_if_refused([&] {
      const Snapshot whole(document, model_named(document.sentence->model));
      const Snapshot first = whole.with_settings(stops_of(whole, slide.through).front(), {});
      if (obstacle_to_export(first).empty())
        check_panels(first, slide.panels, verbatim("\"panels\""));
    });
  }

  void read_slide(const Fields& fields, Slide& slide) {
    read_later_key([&] {
      if (fields.has("title")) slide.title = read_authors_text(fields, "title");
    });
    read_later_key([&] { slide.notes = read_authors_text(fields, "notes"); });
    read_later_key([&] { fields.read("conceal", slide.conceal); });
    read_later_key([&] {
      if (!fields.has("through")) return;
      std::string word;
      fields.read("through", word);
      slide.through = static_cast<Stops>(
          parse_word(word, {"single", "steps", "stages"}, verbatim("\"through\"")));
    });
    read_later_key([&] { fields.read("panels", slide.panels); });
    read_later_key([&] {
      if (!fields.has("guide")) return;
      Guide guide = read_guide(fields.part("guide"));
      guide.answer = read_authors_text(fields.part("guide"), "answer");
      slide.guide = std::make_shared<const Guide>(std::move(guide));
    });
  }

  void warn_of_unknown_keys(const Fields& slide) {
    const auto check = [&](const Fields& fields, std::set<std::string> known,
                           const std::vector<SettingList>& lists) {
      for (const SettingList& list : lists) {
        for (const AnySetting* setting : list) known.insert(setting->key);
      }
      for (const auto& item : fields.json().items()) {
        if (!known.contains(item.key()))
          warn(tr("There is no key \"{key}\".", {{"key", excerpt(item.key())}}));
      }
    };
    check(slide, {step_keys.begin(), step_keys.end()}, {});
    check(slide.part("setup"), {"model", "view", "perm_mask", "pin"},
          {setup_key::of_input, setup_key::of_plan, setup_key::of_pass});
    check(slide.part("setup").part("view"), {}, {all_settings()});
  }

  StoredLecture& stored_;
  const Message& source_;
  const LectureModels& models_;
  std::map<std::string, Document> documents_;
  std::set<std::pair<std::size_t, std::string>> warned_;  // These are slides and causes.
};

void write_authors_text(OrderedJson& parent, const char* key, const AuthorsText& text) {
  for (const auto& [tag, words] : text.texts) parent[key][tag] = words;
}

/// Without the view's defaults, which are most of a document's text.
OrderedJson write_short_document(const Document& document) {
  OrderedJson json = document_json(document);
  for (const AnySetting* setting : all_settings()) {
    if (!document.settings.changed().contains(setting)) json["view"].erase(setting->key);
  }
  return json;
}

OrderedJson write_step(const Slide& slide) {
  OrderedJson json;
  write_authors_text(json, "title", slide.title);
  write_authors_text(json, "text", slide.text);
  write_authors_text(json, "try", slide.task);
  write_authors_text(json, "notes", slide.notes);
  if (!slide.panels.empty()) json["panels"] = slide.panels;
  if (slide.conceal != Concealed::none) json["conceal"] = name_of(slide.conceal);
  if (slide.through != Stops::single) json["through"] = name_of(slide.through);
  for (const auto& [tag, document] : slide.documents)
    (tag == "en" ? json["document"] : json["document_in"][tag]) = write_short_document(document);
  return json;
}

}  // namespace

Task<LectureModels> load_lesson_models(LectureModels known, Progress& progress) {
  for (const std::string_view name : bundled_models) {
    if (std::ranges::count(known, name, &LanguageModel::name) > 0) continue;
    auto loading = start_loading_model(std::string(name), progress);
    LanguageModel model = co_await loading;
    known.push_back(std::move(model));
  }
  co_return known;
}

StoredLecture parse_lecture(std::string_view text, const Message& source, const std::string& name,
                            const LectureModels& models) {
  const Json json = parse_json_object(text, source);
  StoredLecture stored{.is_handwritten = !json.contains(version_key),
                       .fingerprint = fingerprint_of(text)};
  if (json.value("format", Json()) == "permlens" && !json.contains("steps"))
    fail("{source} is a document, and no lesson or lecture.", {{"source", source}});
  if (!stored.is_handwritten && !json[version_key].is_number_unsigned())
    fail("In {source}, \"{key}\" should be a whole number.",
         {{"source", source}, {"key", verbatim(version_key)}});
  if (!stored.is_handwritten) refuse_if_newer(source, json[version_key], lesson_format_version);
  Lecture& lecture = stored.lecture;
  try {
    const Fields fields(json);
    lecture.title = read_authors_text(fields, "title");
    if (lecture.title.texts.empty() && stored.is_handwritten) lecture.title.texts["en"] = name;
    lecture.note = read_authors_text(fields, "note");
    StepReader reader(stored, source, models);
    reader.read_later_key([&] { fields.read("page", lecture.page); });
    reader.read_later_key([&] {
      std::string tag;
      if (!stored.is_handwritten) fields.read("language", tag);
      if (!tag.empty()) lecture.language = Language::named(tag);
    });
    if (!stored.is_handwritten) stored.origin = read_origin(fields.part("recovery"));
    for (const Fields& slide : fields.parts("steps", Lecture::most_slides)) reader.read(slide);
    if (lecture.slides.empty() && stored.is_handwritten)
      fail("\"steps\" should be a list of at least one step.");
  } catch (const Error& error) {
    fail("The lesson {file} has a fault at step {step}: {cause}",
         {{"file", source}, {"step", lecture.slides.size() + 1}, {"cause", error.message()}});
  }
  return stored;
}

StoredLecture read_lecture(const Path& file, const LectureModels& models) {
  return parse_lecture(read_text_file(file, max_json_bytes), shown(file), shown(file.stem()),
                       models);
}

bool is_lecture_text(std::string_view text) {
  const auto steps_at = text.find("\"steps\"");
  if (steps_at == std::string_view::npos) return false;
  try {
    // A training run's log may have "steps" beside its mask, so that key alone does not tell.
    const Json json = parse_json_object(text, {});
    const Json steps = json.value("steps", Json());
    const auto is_step = [](const Json& slide) {
      return std::ranges::any_of(step_keys, [&](const char* key) { return slide.contains(key); });
    };
    return json.contains(version_key) || std::any_of(steps.begin(), steps.end(), is_step) ||
           json.size() == json.count("steps") + json.count("title");
  } catch (const Error&) {
    // A damaged lesson is still named as one.
    std::string start(text.substr(steps_at + 7, 64));
    std::erase_if(start, [](unsigned char byte) { return byte <= ' '; });
    return start.starts_with(":[{");
  }
}

bool is_lecture_file(const Path& file) {
  return has_lecture_extension(file) && is_lecture_text(read_text_file(file, max_json_bytes));
}

std::string lecture_text(const Lecture& lecture, const std::optional<Origin>& origin) {
  OrderedJson file;
  file[version_key] = lesson_format_version;
  write_authors_text(file, "title", lecture.title);
  write_authors_text(file, "note", lecture.note);
  file["page"] = name_of(lecture.page);
  if (lecture.language) file["language"] = lecture.language->name();
  file["steps"] = OrderedJson::array();
  for (const Slide& slide : lecture.slides) file["steps"].push_back(write_step(slide));
  if (origin) file["recovery"] = write_origin(*origin);
  std::string text = pretty_json(file, 3);
  try {
    if (text.size() > max_json_bytes)
      fail("It is larger than {limit} MB.", {{"limit", max_json_bytes / megabyte}});
    parse_lecture(text, tr("The lecture"), "", {});
  } catch (const Error& error) {
    fail_with(sentences(
        {tr("The lecture was not saved, because it could not be opened again."), error.message()}));
  }
  return text;
}

std::optional<Fingerprint> lesson_in_the_way(const Path& file) {
  std::error_code absent;
  if (const auto size = file_size(file, absent); absent || size == 0) return std::nullopt;
  try {
    if (!read_json_object(file).contains(version_key))
      fail("{file} is not a lecture that permlens saved.", {{"file", shown(file)}});
    return read_lecture(file, {}).fingerprint;
  } catch (const Error& error) {
    fail_with(sentences({error.message(), tr("It was left as it is. Save under another name.")}));
  }
}

Path lesson_named(const std::string& name) {
  const std::optional<int> number = parse_integer(name);
  if (!number) return name;
  const std::vector<Path> files = lesson_files(assets_folder() / "lessons");
  if (*number < 1 || *number > count_of(files))
    fail("There is no lesson {number}. Give a number from 1 to {highest}, or a file.",
         {{"number", *number}, {"highest", files.size()}});
  return files[*number - 1];
}

std::vector<Path> lesson_files(const Path& folder) {
  std::vector<Path> files;
  std::error_code absent;
  for (const auto& entry : std::filesystem::directory_iterator(folder, absent)) {
    if (has_lecture_extension(entry.path())) files.push_back(entry.path());
  }
  std::sort(files.begin(), files.end());
  return files;
}

}  // namespace permlens
