#include "app/shell/corpus_menu.hpp"

#include "app/shell/popup.hpp"
#include "core/base/unicode.hpp"
#include "core/views/train/train.hpp"

namespace permlens {
namespace {

std::vector<Alternative> corpora() {
  return {{"en", tr("English")},
          {"zh", tr("Simplified Chinese")},
          {"zh-TW", tr("Traditional Chinese")},
          {own_corpus, tr("Your text")}};
}

void read_corpus(Session& session, std::function<std::string()> read) {
  session.jobs.submit(
      "corpus", {tr("Reading the text"),
                 [&session, asker = std::weak_ptr(session.open()),
                  read = std::move(read)](Progress& /*progress*/) -> Task<Delivery> {
                   co_return [&owner = session, document = asker, edit = use_own_corpus(read())] {
                     if (document.lock() != owner.open()) return;
                     owner.apply(edit);
                     owner.tell(tr("They will learn from your text. Press Start."));
                   };
                 }});
}

}  // namespace

Tool corpus_tool(Frame& frame) {
  const std::vector<Alternative> all = corpora();
  const Message name =
      std::ranges::find(all, corpus_name(frame.snapshot.document()), &Alternative::id)->label;
  return frame.opener({.id = "corpus",
                       .label = tr("Text: {name} ▾", {{"name", name}}),
                       .hint = tr("The sentences to train on")},
                      Popup::corpus);
}

void draw_corpus_menu(Frame& frame) {
  Session& session = frame.session;
  Box& room = open_menu(frame, tr("The sentences to train on"), 420);
  for (const auto& [name, label, hint] : corpora()) {
    const bool is_own = name == own_corpus;
    if (is_own && frame.snapshot[setting::corpus_text].empty()) continue;
    closing_item(frame, room,
                 {.id = "corpus " + name,
                  .label = label,
                  .is_on = name == corpus_name(frame.snapshot.document()),
                  .edit = use_corpus(name),
                  .note = is_own ? Message() : tr("short, built-in sentences")});
  }
  frame.canvas.rule(room);
  const Message hint =
      tr("A sentence on each line, or paragraphs. A few thousand sentences work best");
  if (closing_item(frame, room,
                   {.id = "paste corpus",
                    .label = tr("Paste your own text"),
                    .hint = hint,
                    .note = frame.ui.input.is_touch ? Message() : key_names("Ctrl V")}))
    paste_corpus(session, frame.ui.display);
  if (closing_item(frame, room,
                   {.id = "open corpus", .label = tr("Open a text file…"), .hint = hint}))
    session.choose_path(Choose::file_to_open, "./",
                        [&session](const Path& file) { open_corpus(session, file); });
}

void paste_corpus(Session& session, const Display& display) {
  if (auto text = display.clipboard())
    read_corpus(session,
                [bytes = std::move(*text)] { return decode_text(bytes, tr("The clipboard")); });
}

void open_corpus(Session& session, const Path& file) {
  read_corpus(session, [file] { return read_text_file(file, train::max_corpus_bytes); });
}

}  // namespace permlens
