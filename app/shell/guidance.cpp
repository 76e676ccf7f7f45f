#include "app/shell/guidance.hpp"

#include "core/base/strings.hpp"
#include "core/charts/last_move.hpp"
#include "core/charts/stream_grids.hpp"
#include "core/charts/wording.hpp"
#include "core/document/blanks.hpp"
#include "core/views/train/cards.hpp"
#include "core/views/wiring/wiring.hpp"

namespace permlens {
namespace {

/// What "{name}" in an answer stands for. It is unset while that is not computed.
std::optional<Message> live_value(std::string_view name, const Snapshot& start, const Snapshot& now,
                                  const Result* result) {
  const int position = start.focus();
  if (name == "token") return quoted_token(start.tokens(), position);
  if (name == "text") return written_text(now.sentence());
  if (name == "cell") return pinned_cell_text(now, CellValues::mask);
  if (name == "difference") {
    const auto* wiring = dynamic_cast<const ResultOf<WiringData>*>(result);
    if (wiring == nullptr || !wiring->data.questions || wiring->document() != now.document())
      return std::nullopt;
    return percent(wiring->data.questions->distance);
  }
  if (name == "diagonal") {
    const auto* training = dynamic_cast<const TrainResult*>(result);
    // The verdict waits until the curves have had time to part.
    if (training == nullptr || training->document() != now.document() ||
        training->data.race.steps() < 200)
      return std::nullopt;
    const RacerVerdict verdict =
        verdict_on((*training->data.race.racers)[static_cast<int>(train::Scheme::diagonal)]);
    return sentences({verdict.claim, verdict.evidence});
  }
  if (name == "sees") return explain_context(now, position);
  const Snapshot& state = name.starts_with("old ") ? start : now;
  if (name.ends_with("log p")) {
    const std::optional<double> total = state.trace() ? state.trace()->log_prob() : std::nullopt;
    return total ? std::optional<Message>(decimal(*total)) : std::nullopt;
  }
  const std::optional<double> chance = chance_at(state, position);
  return chance ? std::optional<Message>(percent(*chance)) : std::nullopt;
}

/// Where a control, a stepper or a panel has been drawn in this frame.
std::optional<Box> place_of(const Frame& frame, const std::string& id) {
  const std::map<std::string, Box>& boxes = frame.ui.memory.boxes;
  if (boxes.contains(id)) return boxes.at(id);
  if (const auto half = boxes.find(id + " back"); half != boxes.end())
    return Box{half->second.x, half->second.y, 2 * half->second.width, half->second.height};
  const auto area = std::ranges::find(frame.canvas.areas, id, &Area::id);
  return area != frame.canvas.areas.end() ? std::optional(area->box.inset(space::tight))
                                          : std::nullopt;
}

}  // namespace

Response Guidance::respond(Frame& frame) {
  const Guide* guide = frame.course.guide();
  const Language& language = frame.canvas.language;
  const Engine& engine = frame.session.engine;
  const Snapshot& now = engine.latest_pass();
  is_done_ = false;
  if (guide == nullptr) return {};
  const Document& start = frame.course.slide()->document(language);
  // An answer speaks of the step's own sentence.
  if (now.sentence().input.text != start.sentence->input.text || now.size() != start.size() ||
      now.model().name != start.sentence->model || !guide->is_done(now, start))
    return {};
  if (!start_ || start_->document() != start) {
    Progress unwatched;
    start_ = Snapshot(start, now.model()).with_pass(now.trace(), unwatched).get();
  }

  const std::string pattern = guide->answer.in(language);
  std::string words;
  for (const std::string_view piece : split(pattern, '{')) {
    const auto end = piece.find('}');
    if (end != std::string_view::npos) {
      const std::optional<Message> value =
          live_value(piece.substr(0, end), *start_, now, engine.result().get());
      if (!value) return {};
      words += language.text(*value);
    }
    words += piece.substr(end == std::string_view::npos ? 0 : end + 1);
  }
  is_done_ = true;
  return {words, true};
}

void Guidance::point(Frame& frame, const Box& clip) {
  const Guide* guide = frame.course.guide();
  UiMemory& memory = frame.ui.memory;
  if (guide == nullptr || is_done_ || (frame.ui.input.is_down && memory.has_dragged)) return;
  std::optional<Box> found;
  // Only a later control can lie in a popup.
  for (int each = frame.window.popup == Popup::none ? 0 : 1; each < count_of(guide->points_at);
       ++each) {
    if (const std::optional<Box> place = place_of(frame, guide->points_at[each])) found = place;
  }
  if (!found) return;
  const Box box = *found;
  if (std::exchange(revealed_generation_, memory.generation) != memory.generation) {
    memory.to_reveal = {box, clip};
    frame.ui.redraw_within(0);
  }
  frame.canvas.begin_clip(clip);
  frame.canvas.outline(box.inset(-7), frame.canvas.theme.positive.faded(0.25F), 15, 4);
  frame.canvas.outline(box.inset(-4), frame.canvas.theme.positive, 12, 2.5F);
  frame.canvas.end_clip();
}

bool is_finished(const Frame& frame, const Lecture& lesson) {
  return frame.window.preferences.finished_lessons.contains(lesson.title.in({}));
}

void mark_finished(Frame& frame) {
  frame.window.preferences.finished_lessons.insert(frame.course.lesson()->title.in({}));
}

}  // namespace permlens
