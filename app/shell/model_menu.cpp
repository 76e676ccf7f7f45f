#include "app/shell/attention_files.hpp"
#include "app/shell/menus.hpp"
#include "app/shell/popup.hpp"
#include "core/checkpoint/hub_cache.hpp"
#include "core/model/trained.hpp"

namespace permlens {
namespace {

constexpr int most_model_entries = 13;

/// A browser can only download a file, so there the folder is zipped.
void save_trained_model(Session& session,
                        const std::shared_ptr<const std::vector<ZipEntry>>& files) {
  const auto save = [&session, files](const Path& place) {
    session.attempt([&] {
      Platform& platform = session.platform;
      if (platform.has_disk()) {
        check_folder_for_model(place);
        create_directories(place);
        for (const auto& [name, bytes] : *files) platform.write_file(place / name, bytes);
      } else {
        platform.write_file(place, zipped(*files));
      }
      session.tell(platform.written_text(place));
    });
  };
  session.platform.has_disk()
      ? session.choose_path(Choose::file_to_save, absolute(Path("trained-xlnet")), save)
      : save("trained-xlnet.zip");
}

void choose_model(Frame& frame, const std::string& name, bool downloads) {
  frame.session.switch_model(name, downloads);
  frame.window.popup = Popup::none;
}

}  // namespace

void ModelMenu::list_models(const Platform& platform) {
  const auto bundled = [](std::string_view name, Message note) {
    return Entry{std::string(name), bundled_title(name), std::move(note)};
  };
  entries_ = {bundled(english_model, tr("small; knows everyday sentences")),
              bundled(chinese_model, tr("small; reads both scripts by character")),
              bundled(dictionary_model, tr("small; knows only dictionary phrases")),
              {std::string(no_model), tr("No model"), tr("masks only, for any language")}};
  if (!platform.has_disk()) return;
  for (const PublishedModel& model : published_models) {
    const std::string name(model.name);
    const bool is_here = find_cached_model(name).has_value();
    entries_.push_back({name, name,
                        is_here
                            ? tr("downloaded, {megabytes} MB", {{"megabytes", model.megabytes}})
                            : tr("download about {megabytes} MB", {{"megabytes", model.megabytes}}),
                        !is_here});
  }
  for (const std::string& name : cached_models(model_types())) {
    if (count_of(entries_) < most_model_entries &&
        std::ranges::count(entries_, name, &Entry::name) == 0)
      entries_.push_back({name, name, tr("in your Hugging Face cache")});
  }
}

void ModelMenu::draw_typed(Frame& frame, Box row) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  const bool has_disk = session.platform.has_disk();
  const bool browses =
      has_disk
          ? button_right(ui, row, {"browse model", tr("Browse…")})
          : button(ui, row,
                   {"browse model", tr("Open a model’s folder…"),
                    tr("An XLNet, BERT or GPT-2 as Hugging Face has it. It stays on this device")});
  if (browses) {
    frame.window.popup = Popup::none;
    session.choose_path(Choose::folder, "./",
                        [&session](const Path& folder) { session.switch_model(folder.string()); });
  }
  if (!has_disk) return;
  const Box open = row.take_right(std::max(control_width(frame.canvas, {.label = tr("Download")}),
                                           control_width(frame.canvas, {.label = tr("Open")})),
                                  control_gap);
  const auto typed =
      name_.draw(ui, row, {"model name", tr("A folder, or a Hugging Face name")}, typed_);
  if (typed.changed) typed_ = name_.text();
  session.attempt([&] {
    const std::string name(trimmed(typed_));
    std::error_code absent;
    const bool is_name = is_hub_name(name) && !exists(Path(name), absent);
    const bool downloads = is_name && !find_cached_model(name);
    if (button(ui, open,
               {"open model", downloads ? tr("Download") : tr("Open"), {}, true, !name.empty()}) ||
        typed.entered)
      choose_model(frame, is_name ? name : typed_path(name).string(), downloads);
  });
}

void ModelMenu::draw(Frame& frame) {
  if (frame.window.is_popup_new)
    frame.session.attempt([&] { list_models(frame.session.platform); });
  Box& room = open_menu(frame, tr("Model"), 540);
  for (const Entry& entry : entries_) {
    if (menu_item(
            frame.ui, room,
            {.id = "use " + entry.name,
             .label = entry.title,
             .is_on = entry.name == frame.snapshot.sentence().model && !frame.snapshot.is_given(),
             .note = entry.note}))
      choose_model(frame, entry.name, entry.downloads);
  }
  if (const LanguageModel& model = frame.session.model(); model.files) {
    const train::ModelName name = train::ModelName::parse(model.name);
    menu_item(frame.ui, room,
              {.id = "trained model",
               .label = model.title,
               .is_on = true,
               .note = scheme_name(name.recipe.scheme)});
    if (closing_item(frame, room,
                     {.id = "save model",
                      .label = tr("Save this model…"),
                      .note = tr("as a folder that transformers loads")}))
      save_trained_model(frame.session, model.files);
  }
  if (closing_item(frame, room,
                   {.id = "open attention",
                    .label = tr("Any model’s attention…"),
                    .is_on = frame.snapshot.is_given(),
                    .note = frame.snapshot.is_given() ? tr("open other weights, or the tokens")
                                                      : tr("from a .npy file")}))
    frame.session.choose_path(
        Choose::file_to_open, "./",
        [&session = frame.session](const Path& file) { open_attention(session, file); });
  room.take_top(space::usual);
  draw_typed(frame, room.take_top(frame.line_height()));
}

}  // namespace permlens
