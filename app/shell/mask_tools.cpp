#include "app/shell/mask_tools.hpp"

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
void use_mask(Session& session, const PastedForCheck& pasted,
              const std::shared_ptr<const Sentence>& sentence = nullptr) {
  session.history().apply([&](Document& document) {
    if (sentence) edit::sentence(sentence)(document);
    edit::check(pasted.mask)(document);
    for (const AnySetting* chosen : {&setting::traced, &setting::shown_cell})
      document.settings.reset(*chosen);
    if (document.checked) document.settings.reset(setting::row);
  });
  session.open()->has_pasted_mask = true;
  if (!pasted.notes.empty()) session.tell(sentences(pasted.notes));
}

}  // namespace

void MaskTools::receive(Session& session, const PastedForCheck& pasted) {
  const Document& document = session.document();
  const bool is_misfit = pasted.model_size > 0 && pasted.model_size != document.size() &&
                         document.sentence->has_order();
  session.set(setting::figure, "flow");
  misfit_ = is_misfit && document.size() > 0 ? std::optional(pasted) : std::nullopt;
  misfit_owner_ = session.open();
  if (misfit_) return;
  // With no text at all there would be no figure.
  const Input words = stand_in(session.model(), pasted.model_size > 0 ? pasted.model_size : 4);
  use_mask(session, pasted, document.size() == 0 ? read_sentence(session.model(), words) : nullptr);
}

void MaskTools::read_in_background(Session& session, std::function<Paste()> read) {
  session.jobs.submit("mask", {tr("Reading the mask"),
                               [this, &session, document = session.document(),
                                read = std::move(read)](Progress& /*progress*/) -> Task<Delivery> {
                                 co_return [this, &owner = session,
                                            pasted = take_paste(read(), document)] {
                                   receive(owner, pasted);
                                 };
                               }});
}

void MaskTools::paste_mask(Session& session, const Display& display) {
  if (auto text = display.clipboard())
    read_in_background(session, [bytes = std::move(*text)] { return read_paste(bytes); });
}

void MaskTools::open_mask(Session& session, const Path& file) {
  read_in_background(session, [file] { return read_paste_file(file); });
}

Tools MaskTools::tools(Frame& frame) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  return {
      tool(ui,
           {"copy mask", tr("Copy"),
            tr("As PyTorch code ({keys}). The File menu has other forms",
               {{"keys", key_names("Ctrl C")}})},
           [&frame](int) { copy_masks(frame, MaskFormat::pytorch); }),
      tool(ui, {"open mask", tr("Open…"), tr("A text, CSV, .npy, .npz, .pt or .safetensors file")},
           [this, &session](int) {
             session.choose_path(Choose::file_to_open, "./",
                                 [this, &session](const Path& file) { open_mask(session, file); });
           }),
      tool(ui,
           {"paste mask", tr("Paste"),
            tr("A printed tensor, nested lists or CSV ({keys}). You can also drop a file on the "
               "window",
               {{"keys", key_names("Ctrl V")}}),
            true},
           [this, &session, &ui](int) { paste_mask(session, ui.display); })};
}

bool MaskTools::draw_misfit(Frame& frame, Box& room) {
  Session& session = frame.session;
  if (misfit_owner_.lock() != session.open()) misfit_.reset();
  if (!misfit_) return false;
  const int size = misfit_->model_size;
  Message reason;
  try {
    check_mask_size(size, frame.snapshot.size());
  } catch (const Error& error) {
    reason = error.message();
  }
  // The text fits only once it has been typed to its end. After Undo, an edit would end Redo.
  const bool was_undone = reason.empty() && session.history().can_redo();
  if (reason.empty() && !was_undone && &session.document() == &session.history().settled()) {
    session.attempt([&] { use_mask(session, *std::exchange(misfit_, std::nullopt)); });
    return false;
  }
  const auto check = [&](int) {
    session.attempt([&] {
      if (misfit_)
        use_mask(
            session, *misfit_,
            was_undone ? nullptr : read_sentence(session.model(), stand_in(session.model(), size)));
      misfit_.reset();
    });
  };
  const Control on_stand_in{
      "stand-in",
      tr_plural("Check it on {count} stand-in token", "Check it on {count} stand-in tokens", size),
      {},
      true};
  if (reason.empty())
    reason = was_undone ? tr("The pasted mask fits this text.")
                        : tr("The mask fits this text. Press Enter to check it.");
  draw_banner(
      frame, room,
      {"misfit",
       reason,
       {tool(frame.ui, was_undone ? Control{"check mask", tr("Check it"), {}, true} : on_stand_in,
             check),
        tool(frame.ui, {"discard mask", tr("Discard")}, [this](int) { misfit_.reset(); })}});
  return true;
}

}  // namespace permlens
