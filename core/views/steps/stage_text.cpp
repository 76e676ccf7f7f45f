#include <fmt/format.h>

#include "core/charts/wording.hpp"
#include "core/views/steps/parts.hpp"

namespace permlens {
namespace {

bool norms_first(const RowSteps& steps) { return steps.trace->model->info().norms_first; }

StageText inputs_text(const Snapshot& snapshot, const RowSteps& steps) {
  const std::string state = state_symbol(steps);
  const Message name = quoted_token(snapshot.tokens(), steps.row);
  const std::string embedding = fmt::format("{} = E[x_{{{}}}]", state, steps.row + 1);
  if (steps.layer > 0) {
    return {tr("What enters the layer"),
            {tr("{state} = position {position}, after layer {layer}",
                {{"state", state}, {"position", steps.row + 1}, {"layer", steps.layer}})},
            tr("This row carries on from layer {layer}. Whatever it reads, it reads from the "
               "content states h that enter this layer.",
               {{"layer", steps.layer}})};
  }
  if (!steps.is_relative()) {
    return {tr("Words become vectors"),
            {fmt::format("{} + P[{}]", embedding, steps.row + 1)},
            norms_first(steps)
                ? tr("The state of {token} starts as its word embedding plus a learned vector for "
                     "its position.",
                     {{"token", name}})
                : tr("The state of {token} starts as its word embedding plus a learned vector for "
                     "its position and one for its segment, all normalized.",
                     {{"token", name}})};
  }
  if (steps.leaves_out(Term::position)) {
    return {tr("The query starts as w"),
            {state + " = w"},
            tr("Every query starts as the same learned vector w. With the position term off, it "
               "never learns where it stands.")};
  }
  if (steps.stream == Stream::query) {
    return {tr("The query starts as w"),
            {state + " = w"},
            tr("Every query starts as the same learned vector w (mask_emb in the code), so it "
               "knows nothing of {token}. No "
               "position is added: it learns where it stands from the distances i − j in the "
               "position term.",
               {{"token", name}})};
  }
  return {tr("Words become vectors"),
          {embedding},
          tr("The content state of {token} starts as its word embedding. No position is added: "
             "XLNet brings in distance later, inside the score.",
             {{"token", name}})};
}

StageText vectors_text(const Snapshot& snapshot, const RowSteps& steps) {
  StageText text{tr("Query, keys and values"),
                 {"q = " + state_symbol(steps) + " · W_{q}",
                  verbatim("k_{j} = h_{j} · W_{k}     v_{j} = h_{j} · W_{v}")},
                 tr("The query comes from this row’s own state. Keys and values always come from "
                    "the content stream.")};
  if (snapshot.has_order()) return text;
  text.sentence =
      norms_first(steps)
          ? tr("All three are projections of the one stream after a norm, each with a learned "
               "bias.")
          : tr("All three are projections of the one stream, each with a learned bias.");
  return text;
}

StageText terms_text(const RowSteps& steps) {
  StageText text{tr("Queries meet keys"),
                 {},
                 tr("One dot product scores each token. Position is already inside q and k.")};
  for (const Term term : steps.used_terms) {
    const auto factors = term_factors(steps, term);
    text.formulas.emplace_back(
        fmt::format("{}_{{j}} = {} · {}", name_of(term), factors[0], factors[1]));
  }
  if (!steps.is_relative()) return text;
  text.title = tr("Several reasons to attend");
  text.sentence = sentences(
      {tr("Content asks what a token is. Position asks for the distance i − "
          "j, which is all that tells this row where it stands."),
       steps.leaves_out(Term::position) ? tr("That is switched off, so nothing comes of it.")
                                        : Message(),
       steps.used_terms.size() == 2 ? tr("Each u is learned. With segments there is a third term.")
                                    : tr("Each u is learned.")});
  return text;
}

StageText sum_text(const RowSteps& steps) {
  const std::array names{tr_context("term", "content"), tr_context("term", "position"),
                         tr_context("term", "segment")};
  Message sum;
  for (const Term term : steps.used_terms) {
    const Message& name = names[static_cast<int>(term)];
    sum = sum.empty() ? name : tr("{first} + {second}", {{"first", sum}, {"second", name}});
  }
  return {tr("One score per token"),
          {tr("score = ({sum}) / √{width}", {{"sum", sum}, {"width", steps.head_width()}})},
          tr("Dividing by the root of the head’s width keeps the softmax from saturating. No mask "
             "has been applied yet.")};
}

StageText mask_text(const Snapshot& snapshot, const RowSteps& steps) {
  return {tr("The mask hides tokens"),
          {tr("{formula}  if visible", {{"formula", verbatim("score_{j} + 0")}}),
           tr("{formula}  if hidden", {{"formula", verbatim("score_{j} − ∞")}})},
          sentences(
              {tr_plural("This row sees {seen} of {count} token.",
                         "This row sees {seen} of {count} tokens.", count_of(steps.visible),
                         {{"seen", std::ranges::count(steps.visible, 1)}}),
               snapshot.has_order() ? tr("Here alone does the order enter a layer.") : Message()})};
}

StageText softmax_text(const Snapshot& snapshot, const RowSteps& steps) {
  StageText text{tr("Scores become weights"), {verbatim("a_{j} = exp(score_{j}) / Σ exp(score)")}};
  const auto best = std::ranges::max_element(steps.attention);
  if (std::ranges::count(steps.visible, 1) == 0) {
    text.sentence =
        *best > 0 ? tr("Every score is masked alike, so transformers spreads the weight over all "
                       "tokens, the answer included. That is a leak.")
                  : tr("Nothing is visible, so there is nothing to weigh: this row reads nothing.");
    return text;
  }
  const Token& favourite = column_token(snapshot, static_cast<int>(best - steps.attention.begin()));
  text.sentence = tr("{token} gets {share} of this head’s attention.",
                     {{"token", quoted_token(favourite)}, {"share", percent(*best)}});
  if (steps.visible[steps.trace->memory_size() + steps.row] != 0) return text;
  const Message own = quoted_token(snapshot.tokens(), steps.row);
  text.sentence =
      sentences({text.sentence,
                 snapshot.ordering() == Ordering::cycle
                     ? tr("{token} gets exactly none, though in this mask an answer can come back "
                          "through another token.",
                          {{"token", own}})
                     : tr("{token} gets exactly none, so the prediction cannot copy the answer.",
                          {{"token", own}})});
  return text;
}

StageText values_text(const Snapshot& snapshot, const RowSteps& steps) {
  if (steps.is_head_off())
    return {tr("Weights mix the values"),
            {verbatim("out = 0")},
            tr("This head is switched off, so its output is zero, whatever its weights are.")};
  std::vector<std::string> products;
  for (const int column : chosen_columns(snapshot, steps, 5)) {
    if (steps.attention[column] > 0)
      products.push_back(fmt::format("{}·v_{{{}}}", decimal(steps.attention[column]),
                                     column_number(steps, column)));
  }
  if (std::ranges::count_if(steps.attention, [](float weight) { return weight > 0; }) >
      count_of(products))
    products.emplace_back("…");
  StageText text{tr("Weights mix the values"),
                 {verbatim("out = Σ a_{j} · v_{j}")},
                 tr("This head’s output is the weighted sum of the values that it may see.")};
  if (products.empty()) text.formulas.push_back(verbatim("= 0"));
  for (int first = 0; first < count_of(products); first += 3) {
    const std::vector line(products.begin() + first,
                           products.begin() + std::min(first + 3, count_of(products)));
    text.formulas.emplace_back((first == 0 ? "= " : "+ ") + joined(line, " + "));
  }
  return text;
}

StageText feed_forward_text(const RowSteps& steps) {
  const std::string state = state_symbol(steps);
  const std::string sum = state + " + heads · W_{o}";
  return {tr("The layer finishes"),
          {norms_first(steps) ? "s = " + sum : "s = norm(" + sum + ")",
           state + (norms_first(steps) ? " = s + FF(norm(s))" : " = norm(s + FF(s))")},
          tr("What all heads found is added to the state. Then a small network works on this row "
             "alone.")};
}

StageText prediction_text(const RowSteps& steps) {
  const ModelInfo& info = steps.trace->model->info();
  const int remaining = info.layers - steps.layer - 1;
  StageText text{
      tr("A state becomes a guess"),
      {verbatim(info.has_query_stream() ? "logits = g · E + bias" : "logits = h · E + bias"),
       verbatim("p = softmax(logits)")}};
  if (steps.stream == Stream::content && info.has_query_stream()) {
    text.sentence =
        tr("A content state predicts nothing: later steps read it. The prediction comes from the "
           "query stream.");
  } else if (remaining > 0) {
    text.sentence = tr_plural(
        "After {count} more layer, the final state is compared with each of the {words} word "
        "embeddings.",
        "After {count} more layers, the final state is compared with each of the {words} word "
        "embeddings.",
        remaining, {{"words", info.vocabulary_size}});
  } else {
    text.sentence = tr("The final state is compared with each of the {words} word embeddings.",
                       {{"words", info.vocabulary_size}});
  }
  return text;
}

}  // namespace

std::string state_symbol(const RowSteps& steps) {
  return fmt::format("{}_{{{}}}", steps.stream == Stream::query ? 'g' : 'h', steps.row + 1);
}

Message term_title(Term term) {
  if (term == Term::content) return tr_context("score term", "Content");
  return term == Term::position ? tr_context("score term", "Position")
                                : tr_context("score term", "Segment");
}

Message added_term_title(Term term) {
  return term == Term::content ? term_title(term) : tr("+ {term}", {{"term", term_title(term)}});
}

std::array<std::string, 2> term_factors(const RowSteps& steps, Term term) {
  if (term == Term::content) return {steps.is_relative() ? "(q + u_{c})" : "q", "k_{j}"};
  return term == Term::position ? std::array<std::string, 2>{"(q + u_{p})", "r_{i−j}"}
                                : std::array<std::string, 2>{"(q + u_{s})", "seg_{ij}"};
}

StageText stage_text(const Snapshot& snapshot, const RowSteps& steps) {
  switch (snapshot[setting::stage]) {
    case Stage::inputs:
      return inputs_text(snapshot, steps);
    case Stage::vectors:
      return vectors_text(snapshot, steps);
    case Stage::terms:
      return terms_text(steps);
    case Stage::sum:
      return sum_text(steps);
    case Stage::mask:
      return mask_text(snapshot, steps);
    case Stage::softmax:
      return softmax_text(snapshot, steps);
    case Stage::values:
      return values_text(snapshot, steps);
    case Stage::feed_forward:
      return feed_forward_text(steps);
    case Stage::prediction:
      break;
  }
  return prediction_text(steps);
}

}  // namespace permlens
