#include "app/shell/fill_controls.hpp"

#include "app/shell/commands.hpp"
#include "core/document/blanks.hpp"
#include "core/panels/rounds_stepper.hpp"

namespace permlens {
namespace {

constexpr std::array temperatures{0.0F, 0.3F, 0.5F, 0.7F, 1.0F, 1.5F, 2.0F};

Message temperature_label(float temperature) { return "T = " + decimal(temperature, 1); }

/// Fills `count` blanks of `start`. Unless the document has changed meanwhile, `take` gets the
/// edit.
void start_writing(Session& session, const Document& start, int count,
                   std::function<void(const Edit&)> take) {
  const auto finish = [&session, asked = session.document(), model = session.model(),
                       take = std::move(take)](const Written& written) {
    if (session.document().same_but_for_settings(asked) &&
        session.history().settled().same_but_for_settings(asked))
      take(edit::in_turn({edit::order(written.document.plan.order),
                          fill_in(written.document.sentence->input.filled, model)}));
  };
  session.jobs.submit(FillControls::lane, {tr("Filling the blanks"),
                                           [snapshot = Snapshot(start, session.model()), count,
                                            finish](Progress& progress) -> Task<Delivery> {
                                             auto writing = fill_blanks(snapshot, count, progress);
                                             const Written written = co_await writing;
                                             co_return [next = finish, written] { next(written); };
                                           }});
}

/// It fills as many blanks as are filled now, after that `change`.
void write_again(Session& session, const Edit& change, std::function<void(const Edit&)> take) {
  const int count = count_of(session.document().sentence->input.filled);
  if (count > 0)
    start_writing(session,
                  edited(session.document(), edit::in_turn({change, fill_in({}, session.model())})),
                  count, std::move(take));
}

/// It is one undo step with the writing that follows from it.
void change_and_write_again(Session& session, const Edit& change) {
  if (session.document().sentence->input.filled.empty()) return session.apply(change);
  write_again(session, change, [&session, change](const Edit& edit) {
    session.apply(edit::in_turn({change, edit}));
  });
}

/// Steps the temperature or the seed, and writes the filled blanks again.
void change_chance(Frame& frame, int warmer, int onward) {
  Session& session = frame.session;
  const float temperature = frame.snapshot[setting::temperature];
  const int seed = frame.snapshot[setting::seed];
  const auto index = std::ranges::lower_bound(temperatures, temperature) - temperatures.begin();
  if (warmer != 0)
    session.set(
        setting::temperature,
        temperatures[std::clamp(static_cast<int>(index) + warmer, 0, count_of(temperatures) - 1)]);
  session.set(setting::seed,
              static_cast<int>(std::clamp<long long>(0LL + seed + onward, 0, INT_MAX)));
  change_and_write_again(session, edit::in_turn({}));
}

}  // namespace

Tools FillControls::tools(Frame& frame) {
  const Sentence& sentence = frame.snapshot.sentence();
  const Message obstacle = why_no_filling(frame.snapshot);
  const bool can_go_on = obstacle.empty() && !sentence.open_blanks().empty();
  const auto hint = [&](const Message& usual) { return obstacle.empty() ? usual : obstacle; };
  const float temperature = frame.snapshot[setting::temperature];
  Ui& ui = frame.ui;
  Control rounds = rounds_stepper(frame.snapshot);
  const std::array regroupings{std::exchange(rounds.edit_back, nullptr),
                               std::exchange(rounds.edit, nullptr)};
  Tools picks;
  for (Control& radio : frame.view().controls_of(frame.snapshot, {&setting::pick})) {
    const Edit choose = std::exchange(radio.edit, nullptr);
    picks.push_back(tool(ui, radio, [&session = frame.session, choose](int) {
      session.apply(choose);
      change_and_write_again(session, edit::in_turn({}));
    }));
  }
  return {tool(ui,
               {"fill one",
                frame.snapshot.masks().order().has_ties() ? tr("Fill a round") : tr("Fill one"),
                hint(tr("The model writes the next step (F)")), can_go_on, can_go_on},
               [&frame](int) { fill_more_blanks(frame, 1); }),
          tool(ui,
               {"fill all", tr("Fill all"),
                hint(tr("It writes every open blank, in the order (Shift F)")), false, can_go_on},
               [&frame](int) { fill_more_blanks(frame, max_tokens); }),
          tool(ui,
               {.id = "fill play",
                .label = frame.window.is_playing ? tr("Pause") : tr("Play"),
                .hint = hint(tr("Watch the blanks fill, round by round (Space)")),
                .is_enabled = obstacle.empty(),
                .widest = tr("Pause")},
               [&frame](int) { toggle_playing(frame); }),
          tool(ui,
               {"empty blanks", tr_context("blanks", "Empty"),
                hint(tr("Take out what the model wrote")), false,
                obstacle.empty() && !sentence.input.filled.empty()},
               [&session = frame.session](int) {
                 session.apply(edit::in_turn(
                     {fill_in({}, session.model()), edit::set(setting::row, std::nullopt)}));
               }),
          tool(ui, rounds,
               [&session = frame.session, regroupings](int direction) {
                 change_and_write_again(session, regroupings[direction > 0 ? 1 : 0]);
               }),
          joined_tools(picks),
          tool(ui,
               {"temperature", temperature_label(temperature),
                tr("The temperature. At 0 the likeliest token is taken; at 1 a token is drawn by "
                   "its probability"),
                false, obstacle.empty(), Role::stepper},
               [&frame](int direction) { change_chance(frame, direction, 0); }),
          tool(ui,
               {.id = "fill seed",
                .label = setting::seed.stepper_label(frame.snapshot[setting::seed]),
                .hint = tr("Above a temperature of 0, another seed draws other tokens"),
                .is_enabled = obstacle.empty() && temperature > 0,
                .role = Role::stepper,
                .widest = setting::seed.stepper_label(99)},
               [&frame](int direction) { change_chance(frame, 0, direction); })};
}

void FillControls::follow_order(Session& session) {
  const Document& document = session.history().settled();
  if (is_filled_in_order(document)) return rewriting_.reset();
  const bool is_settled = document.same_but_for_settings(session.document());
  if (!is_settled || rewriting_ == document.pass_inputs() ||
      !why_no_filling(session.engine.current()).empty())
    return;
  rewriting_ = document.pass_inputs();
  // The user has chosen this order, so the model does not choose another.
  write_again(session, edit::set(setting::pick, Pick::order),
              [&session](const Edit& edit) { session.history().amend(edit); });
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
