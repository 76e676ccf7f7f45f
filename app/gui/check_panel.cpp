#include "app/gui/check_panel.hpp"

#include "app/gui/commands.hpp"
#include "app/gui/helpers.hpp"
#include "app/gui/views.hpp"
#include "core/base/limits.hpp"
#include "core/figures/check.hpp"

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

}  // namespace

void CheckPanel::use(Session& session, Document document, const ReadMask& mask) {
  // Targets that were chosen for an earlier mask stay.
  const std::vector<int> targets = document.plan.custom
                                       ? document.plan.custom->targets
                                       : Order::left_to_right(document.size()).positions();
  session.history.apply(action::Replace{
      applied(std::move(document), action::SetMask{CustomMask{mask.visibility, targets}})});
  session.tell(mask.notes.empty()
                   ? (mask.is_additive ? "" : "Read with 1 or True for hidden, as in perm_mask.")
                   : joined(mask.notes, " "),
               mask.is_additive);
  misfit_.reset();
}

void CheckPanel::take_mask(Session& session, const std::string& bytes) {
  session.attempt([&] {
    const ReadMask mask = read_mask(bytes);
    session.change_view([](View& view) { view.figure = FigureKind::flow; });
    try {
      use(session, session.document(), mask);
    } catch (const Error& error) {
      if (session.document().size() == 0 || !session.document().sentence->has_order()) throw;
      misfit_ = mask;
      misfit_reason_ = error.what();
    }
  });
}

void CheckPanel::open_mask(Session& session, const Path& file) {
  session.attempt([&] { take_mask(session, read_file(file, max_mask_bytes)); });
}

void CheckPanel::draw_controls(Frame& frame, Box row) {
  Ui& ui = frame.ui;
  Session& session = frame.session;
  const Masks& masks = *frame.snapshot.masks;
  const auto set = [&](Visibility visibility) {
    session.apply(action::SetMask{CustomMask{std::move(visibility), masks.targets()}});
  };
  if (button_right(
          ui, row, "Paste",
          {"A printed tensor, nested lists or CSV (Ctrl V). You can also drop a file on the window",
           true}))
    take_mask(session, ui.desktop.clipboard());
  if (button_right(ui, row, "Open…",
                   {has_file_dialog() ? "A text, CSV or .npy file"
                                      : "Drop the file on the window, or install zenity",
                    false, has_file_dialog() && !session.errands.is_busy()})) {
    session.errands.submit([this, &session](Progress& progress) -> Worker::Delivery {
      return [this, &session, file = choose_path(Choose::file_to_open, "./", progress)] {
        if (file) open_mask(session, *file);
      };
    });
  }
  if (button_right(ui, row, "Copy", {"As PyTorch code (Ctrl C). The File menu has other forms"}))
    copy_masks(frame, MaskFormat::pytorch);
  row.take_right(8);
  if (button_right(ui, row, "Transpose")) set(masks.visibility().transposed());
  if (button_right(ui, row, "Invert", {"For a mask in which 1 means visible"}))
    set(masks.visibility().inverted());
  if (button_right(ui, row, "Diagonal only",
                   {"The tempting mask in which each token sees all but itself"})) {
    set(Visibility::from(masks.size(), [](int first, int second) { return first != second; }));
  }
}

void CheckPanel::draw_positions(Frame& frame, Box row) {
  const Masks& masks = *frame.snapshot.masks;
  const auto edit = [&](TextField& field, Box box, const std::string& name,
                        const std::string& value, const char* placeholder, const char* hint,
                        const auto& use_positions) {
    if (frame.ui.is_over(box) && !field.is_editing()) frame.ui.hint(hint);
    box.take_left(frame.canvas.text(box, name, frame.canvas.caption()), 6);
    if (!field.draw(frame.ui, name, box, value, placeholder, 13).finished || field.text() == value)
      return;
    frame.session.attempt([&] {
      use_positions(
          parse_positions(field.text(), masks.size(), "list of " + ascii_lowercase(name)));
    });
  };
  const bool has_all = count_of(masks.targets()) == masks.size();
  edit(targets_, row.column(0, 2, 10), "Targets", has_all ? "" : joined_from_one(masks.targets()),
       "all", "The positions that are predicted, such as 4,2",
       [&](const std::vector<int>& positions) {
         frame.session.history.apply(action::SetMask{CustomMask{
             masks.visibility(), positions.empty() ? masks.order().positions() : positions}});
       });
  edit(replaced_, row.column(1, 2, 10), "Replaced", joined_from_one(frame.snapshot.view().replaced),
       "none", "Positions whose input is <mask> in your code",
       [&](const std::vector<int>& positions) {
         frame.session.change_view([&](View& view) { view.replaced = positions; });
       });
}

void CheckPanel::draw_misfit(Frame& frame, Box room) {
  Session& session = frame.session;
  const int size = misfit_->visibility.size();
  if (size == session.document().size()) {
    session.attempt([&] { use(session, session.document(), ReadMask(*misfit_)); });
    return;
  }
  Box box = Box::around(frame.canvas.card(room).centre(), 480, 130);
  Box buttons = box.take_bottom(control_height, 8);
  frame.canvas.paragraph(box, misfit_reason_,
                         frame.canvas.body().with(frame.canvas.theme.ink).sized(16));
  if (button(frame.ui, "stand-in", buttons.take_left(260, control_gap),
             fmt::format("Check it on {} stand-in tokens", size), {"", true})) {
    session.attempt([&] {
      use(session,
          applied(session.document(), action::SetSentence{read_sentence(
                                          session.model(), stand_in(session.model(), size))}),
          ReadMask(*misfit_));
    });
  }
  if (button_left(frame.ui, buttons, "Discard")) misfit_.reset();
}

void CheckPanel::draw(Frame& frame, Box controls, Box room) {
  Canvas& canvas = frame.canvas;
  if (!frame.snapshot.has_order())
    return canvas.notice(canvas.card(room), frame.snapshot.why_no_order());
  if (!controls.is_empty()) draw_controls(frame, controls);
  if (misfit_) return draw_misfit(frame, room);
  const Box findings =
      canvas.card(room.take_right(std::clamp(room.width * 0.28F, 300.0F, 460.0F), card_gap));
  Box editor = canvas.card(room.take_left(room.width * 0.43F, card_gap));
  if (!controls.is_empty()) draw_positions(frame, editor.take_top(28, 6));
  draw_mask_editor(canvas, editor, frame.snapshot);
  draw_flow(canvas, canvas.card(room), frame.snapshot);
  draw_findings(canvas, findings, frame.snapshot);
}

}  // namespace permlens
