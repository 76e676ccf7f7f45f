#include "app/panels/mask_tools.hpp"

#include "app/shell/advice.hpp"
#include "app/shell/commands.hpp"
#include "core/views/check/check.hpp"

namespace permlens {
namespace {

/// `size` tokens to run the model on, where the user's own text is not at hand.
Input stand_in(const LanguageModel& model, int size) {
  if (!model.tokenizer) return {Input::Kind::length, "", {}, size};
  const Tokens words =
      model.tokenizer->encode("the city is in the north and the people there live by the sea");
  Input ids{Input::Kind::ids, ""};
  std::vector<std::string> labels;
  for (int index = 0; index < size; ++index) {
    ids.ids.push_back(words[index % words.size()].id);
    labels.push_back(words[index % words.size()].label);
  }
  // Words are easier to edit than ids, but not every vocabulary keeps them whole.
  const std::string text = joined(labels, " ");
  return ids_of(model.tokenizer->encode(text)) == ids.ids ? Input{Input::Kind::text, text} : ids;
}

/// With `sentence`, if that is given, as one undo step.
void use_mask(Session& session, const Arrival& arrival,
              const std::shared_ptr<const Sentence>& sentence = nullptr) {
  session.history().apply([&](Document& document) {
    if (sentence) edit::sentence(sentence)(document);
    edit::check(arrival.mask, arrival.is_in_doubt)(document);
  });
  session.open()->has_pasted_mask = true;
  if (!arrival.notes.empty()) session.tell(sentences(arrival.notes));
}

}  // namespace

void MaskTools::receive(Session& session, const Arrival& arrival) {
  const Document& document = session.document();
  const bool is_misfit = arrival.plan_size() > 0 && arrival.plan_size() != document.size() &&
                         document.sentence->has_order();
  session.set(setting::figure, "flow");
  misfit_ = is_misfit && document.size() > 0 ? std::optional(arrival) : std::nullopt;
  misfit_owner_ = session.open();
  if (misfit_) return;
  // With no text at all there would be no figure.
  const Input words = stand_in(session.model(), arrival.plan_size() > 0 ? arrival.plan_size() : 4);
  use_mask(session, arrival,
           document.size() == 0 ? read_sentence(session.model(), words) : nullptr);
}

void MaskTools::read_in_background(Session& session, std::function<std::string()> bytes) {
  session.jobs.submit(
      "mask", {tr("Reading the mask"),
               [this, &session, document = session.document(),
                bytes = std::move(bytes)](Progress& /*progress*/) -> Task<Delivery> {
                 co_return [this, &owner = session, arrival = read_arrival(bytes(), document)] {
                   receive(owner, arrival);
                 };
               }});
}

void MaskTools::paste_mask(Session& session, const Display& display) {
  if (auto text = display.clipboard())
    read_in_background(session, [bytes = std::move(*text)] { return bytes; });
}

void MaskTools::open_mask(Session& session, const Path& file) {
  read_in_background(session, [file] { return read_file(file, max_mask_bytes); });
}

void MaskTools::draw_buttons(Frame& frame, Box& row) {
  Ui& ui = frame.ui;
  Session& session = frame.session;

  if (button_right(ui, row, "paste mask", tr("Paste"),
                   {tr("A printed tensor, nested lists or CSV (Ctrl V). You can also drop a file "
                       "on the window"),
                    true}))
    paste_mask(session, ui.display);
  if (button_right(ui, row, "open mask", tr("Open…"), {tr("A text, CSV or .npy file")}))
    session.choose_path(Choose::file_to_open, "./",
                        [this, &session](const Path& file) { open_mask(session, file); });
  if (button_right(ui, row, "copy mask", tr("Copy"),
                   {tr("As PyTorch code (Ctrl C). The File menu has other forms")}))
    copy_masks(frame, MaskFormat::pytorch);
  row.take_right(8);
}

bool MaskTools::draw_misfit(Frame& frame, Box& room) {
  Session& session = frame.session;
  if (misfit_owner_.lock() != session.open()) misfit_.reset();
  if (!misfit_) return false;
  const int size = misfit_->plan_size();
  Message reason;
  try {
    check_mask_size(Visibility(size, 0, false), frame.snapshot.size());
  } catch (const Error& error) {
    reason = error.message();
  }
  // The text fits only once it has been typed to its end. After Undo, an edit would end Redo.
  const bool was_undone = reason.empty() && session.history().can_redo();
  if (reason.empty() && !was_undone && &session.document() == &session.history().settled()) {
    session.attempt([&] { use_mask(session, *std::exchange(misfit_, std::nullopt)); });
    return false;
  }
  Box bar = take_bar(frame.canvas, room, 46);
  if (button_right(frame.ui, bar, "discard mask", tr("Discard"))) misfit_.reset();
  if (was_undone) {
    if (button_right(frame.ui, bar, "check mask", tr("Check it"), {{}, true}) && misfit_)
      session.attempt([&] { use_mask(session, *std::exchange(misfit_, std::nullopt)); });
    draw_bar_words(frame.canvas, bar, tr("The pasted mask fits this text."));
    return true;
  }
  const Message label =
      tr_plural("Check it on {count} stand-in token", "Check it on {count} stand-in tokens", size);
  if (button_right(frame.ui, bar, "stand-in", label, {{}, true}) && misfit_) {
    session.attempt([&] {
      use_mask(session, *misfit_, read_sentence(session.model(), stand_in(session.model(), size)));
      misfit_.reset();
    });
  }
  draw_bar_words(frame.canvas, bar,
                 reason.empty() ? tr("The mask fits this text. Press Enter to check it.") : reason);
  return true;
}

}  // namespace permlens
