#include "app/shell/fill_controls.hpp"

#include "core/document/blanks.hpp"

namespace permlens {
namespace {

constexpr std::array temperatures{0.0F, 0.3F, 0.5F, 0.7F, 1.0F, 1.5F, 2.0F};

Message temperature_label(float temperature) { return "T = " + decimal(temperature, 1); }

float seed_width(const Canvas& canvas) {
  return stepper_width(canvas, {setting::seed.stepper_label(99)});
}

/// Fills `count` blanks of `start`. Unless the document has changed meanwhile, `take` gets the
/// edit.
void start_writing(Session& session, const Document& start, int count,
                   std::function<void(const Edit&)> take) {
  const auto finish = [&session, asked = session.document(), model = session.model(),
                       take = std::move(take)](const Written& written) {
    if (session.document().same_but_for_settings(asked) &&
        session.history().settled().same_but_for_settings(asked))
      take(fill_in(written.document.sentence->input.filled, model));
  };
  session.jobs.submit("fill", {tr("Filling the blanks"),
                               [snapshot = Snapshot(start, session.model()), count,
                                finish](Progress& progress) -> Task<Delivery> {
                                 auto writing = fill_blanks(snapshot, count, progress);
                                 const Written written = co_await writing;
                                 co_return [next = finish, written] { next(written); };
                               }});
}

/// As many blanks as are filled now.
void write_again(Session& session, std::function<void(const Edit&)> take) {
  const int count = count_of(session.document().sentence->input.filled);
  if (count > 0)
    start_writing(session, edited(session.document(), fill_in({}, session.model())), count,
                  std::move(take));
}

void draw_chance_controls(Frame& frame, Box row, bool can_fill) {
  Session& session = frame.session;
  const float temperature = frame.snapshot[setting::temperature];
  const int seed = frame.snapshot[setting::seed];
  const Box seed_box = row.take_right(seed_width(frame.canvas), control_gap);
  const int warmer = stepper(frame.ui, "temperature", row, temperature_label(temperature),
                             {tr("The temperature. At 0 the likeliest token is taken; at 1 a token "
                                 "is drawn by its probability"),
                              false, can_fill});
  const int onward = stepper(frame.ui, "fill seed", seed_box, setting::seed.stepper_label(seed),
                             {tr("Above a temperature of 0, another seed draws other tokens"),
                              false, can_fill && temperature > 0});
  if (warmer == 0 && onward == 0) return;
  const auto index = std::ranges::lower_bound(temperatures, temperature) - temperatures.begin();
  if (warmer != 0)
    session.set(
        setting::temperature,
        temperatures[std::clamp(static_cast<int>(index) + warmer, 0, count_of(temperatures) - 1)]);
  session.set(setting::seed,
              static_cast<int>(std::clamp<long long>(0LL + seed + onward, 0, INT_MAX)));
  write_again(session, [&session](const Edit& edit) { session.apply(edit); });
}

}  // namespace

float FillControls::width(const Canvas& canvas) {
  float total = stepper_width(canvas, {temperature_label(0)}) + control_gap + seed_width(canvas);
  for (const Message& label : {tr("Fill one"), tr("Fill all"), tr_context("blanks", "Empty")})
    total += button_width(canvas, label) + control_gap;
  return total;
}

void FillControls::draw(Frame& frame, Box row) {
  const Sentence& sentence = frame.snapshot.sentence();
  const Message obstacle = why_no_filling(frame.snapshot);
  const bool can_go_on = obstacle.empty() && !sentence.open_blanks().empty();
  const auto hint = [&](const Message& usual) { return obstacle.empty() ? usual : obstacle; };
  if (button_left(frame.ui, row, "fill one", tr("Fill one"),
                  {hint(tr("The model writes the next blank (F)")), can_go_on, can_go_on}))
    fill_more_blanks(frame, 1);
  if (button_left(
          frame.ui, row, "fill all", tr("Fill all"),
          {hint(tr("It writes every open blank, in the order (Shift F)")), false, can_go_on}))
    fill_more_blanks(frame, max_tokens);
  if (button_left(frame.ui, row, "empty blanks", tr_context("blanks", "Empty"),
                  {hint(tr("Take out what the model wrote")), false,
                   obstacle.empty() && !sentence.input.filled.empty()}))
    frame.session.apply(
        edit::in_turn({fill_in({}, frame.session.model()), edit::set(setting::row, std::nullopt)}));
  draw_chance_controls(frame, row, obstacle.empty());
}

void FillControls::follow_order(Session& session) {
  const Document& document = session.history().settled();
  if (is_filled_in_order(document)) return rewriting_.reset();
  const bool is_settled = document.same_but_for_settings(session.document());
  if (!is_settled || rewriting_ == document.pass_inputs() ||
      !why_no_filling(session.engine.current()).empty())
    return;
  rewriting_ = document.pass_inputs();
  write_again(session, [&session](const Edit& edit) {
    session.history().discard_preview();
    session.history().correct(edited(session.document(), edit));
  });
}

void fill_more_blanks(Frame& frame, int count) {
  Session& session = frame.session;
  if (const Message cause = why_no_filling(frame.snapshot); !cause.empty())
    return session.tell(cause, true);
  // With no selection, the guesses on show are those for the latest target.
  start_writing(session, session.document(), count, [&session](const Edit& edit) {
    session.apply(edit::in_turn({edit, edit::set(setting::row, std::nullopt)}));
  });
}

void toggle_selected_blank(Frame& frame) {
  if (frame.snapshot.size() == 0) return;
  if (const Message cause = why_no_blanks(frame.snapshot); !cause.empty())
    return frame.session.tell(cause, true);
  frame.session.apply(toggle_blank(frame.snapshot.focus(), frame.session.model()));
}

}  // namespace permlens
