#include "core/figures/steps.hpp"
#include "core/figures/wording.hpp"

namespace permlens {
namespace {

std::string state_symbol(const RowSteps& steps) {
  return fmt::format("{}_{{{}}}", steps.stream == Stream::query ? 'g' : 'h', steps.row + 1);
}

bool is_relative(const RowSteps& steps) { return steps.used_terms.size() > 1; }

StageText inputs_text(const Snapshot& snapshot, const RowSteps& steps) {
  const std::string state = state_symbol(steps);
  const std::string name = quoted_token(snapshot.tokens(), steps.row);
  if (steps.layer > 0) {
    return {"What enters the layer",
            {fmt::format("{} = output of layer {}", state, steps.layer)},
            fmt::format("This row carries on from layer {}. Whatever it reads, it reads from the "
                        "content states h that enter this layer.",
                        steps.layer)};
  }
  if (!is_relative(steps)) {
    return {"Words become vectors",
            {fmt::format("{} = E[x_{{{}}}] + P[{}]", state, steps.row + 1, steps.row + 1)},
            fmt::format("The state of {} starts as its word embedding plus a learned vector for "
                        "its position{}.",
                        name,
                        snapshot.model.network->info().norms_first
                            ? ""
                            : " and one for its segment, all normalized")};
  }
  if (steps.stream == Stream::query) {
    return {"The query starts blank",
            {state + " = mask_emb"},
            fmt::format("Every query starts as the same learned vector, so it knows nothing of {}. "
                        "No position is added.",
                        name)};
  }
  return {"Words become vectors",
          {fmt::format("{} = E[x_{{{}}}]", state, steps.row + 1)},
          fmt::format("The content state of {} starts as its word embedding. No position is added: "
                      "XLNet brings in distance later, inside the score.",
                      name)};
}

StageText terms_text(const RowSteps& steps) {
  StageText text{is_relative(steps) ? "Several reasons to attend" : "Queries meet keys", {}, ""};
  for (const Term term : steps.used_terms) {
    const auto factors = term_factors(steps, term);
    text.formulas.push_back(
        fmt::format("{}_{{j}} = {} · {}", name_of(term), factors[0], factors[1]));
  }
  text.sentence = is_relative(steps)
                      ? "Content asks what a token is, and position how far away it stands in the "
                        "sentence. u, w and s are learned."
                      : "One dot product scores each token. Position is already inside q and k.";
  if (steps.used_terms.size() == 2)
    text.sentence =
        replaced(text.sentence, "u, w and s", "u and w") + " With segments there is a third term.";
  return text;
}

StageText softmax_text(const Snapshot& snapshot, const RowSteps& steps) {
  StageText text{"Scores become weights", {"a_{j} = exp(score_{j}) / Σ exp(score)"}, ""};
  const auto best = std::ranges::max_element(steps.attention);
  if (std::ranges::count(steps.visible, 1) == 0) {
    text.sentence =
        *best > 0 ? "Every score is masked alike, so transformers spreads the weight over all "
                    "tokens, the answer included. That is a leak."
                  : "Nothing is visible, so there is nothing to weigh: this row reads nothing.";
    return text;
  }
  const Tokens favourite{column_token(snapshot, static_cast<int>(best - steps.attention.begin()))};
  text.sentence = fmt::format("{} gets {} of this head’s attention.", quoted_token(favourite, 0),
                              percent(*best));
  if (steps.visible[steps.trace->memory_size() + steps.row] == 0) {
    text.sentence += fmt::format(" {} gets exactly none, so the prediction cannot copy the answer.",
                                 quoted_token(snapshot.tokens(), steps.row));
  }
  return text;
}

StageText values_text(const Snapshot& snapshot, const RowSteps& steps) {
  std::vector<std::string> products;
  for (const int column : chosen_columns(snapshot, steps, 5)) {
    if (steps.attention[column] > 0)
      products.push_back(fmt::format("{}·v_{{{}}}", decimal(steps.attention[column]),
                                     column_number(steps, column)));
  }
  if (std::ranges::count_if(steps.attention, [](float weight) { return weight > 0; }) >
      count_of(products))
    products.emplace_back("…");
  StageText text{"Weights mix the values",
                 {"out = Σ a_{j} · v_{j}"},
                 "This head’s output is the weighted sum of the values that it may see."};
  if (products.empty()) text.formulas.emplace_back("= 0");
  for (int first = 0; first < count_of(products); first += 3) {
    const std::vector line(products.begin() + first,
                           products.begin() + std::min(first + 3, count_of(products)));
    text.formulas.push_back((first == 0 ? "= " : "+ ") + joined(line, " + "));
  }
  return text;
}

StageText prediction_text(const Snapshot& snapshot, const RowSteps& steps) {
  const ModelInfo& info = snapshot.model.network->info();
  const int remaining = info.layers - steps.layer - 1;
  std::string sentence =
      remaining > 0 ? fmt::format("After {}, the", counted(remaining, "more layer")) : "The";
  sentence += fmt::format(" final state is compared with each of the {} word embeddings.",
                          info.vocabulary_size);
  if (steps.stream == Stream::content && info.has_query_stream())
    sentence =
        "A content state predicts nothing: later steps read it. The prediction comes from the "
        "query stream.";
  return {"A state becomes a guess",
          {info.has_query_stream() ? "logits = g · E + bias" : "logits = h · E + bias",
           "p = softmax(logits)"},
          sentence};
}

}  // namespace

std::string term_title(Term term) {
  return std::array{"Content", "Position", "Segment"}[static_cast<int>(term)];
}

std::array<std::string, 2> term_factors(const RowSteps& steps, Term term) {
  if (term == Term::content) return {is_relative(steps) ? "(q + u)" : "q", "k_{j}"};
  return term == Term::position ? std::array<std::string, 2>{"(q + w)", "r_{i−j}"}
                                : std::array<std::string, 2>{"(q + s)", "seg_{ij}"};
}

StageText stage_text(const Snapshot& snapshot, const RowSteps& steps) {
  const std::string state = state_symbol(steps);
  switch (snapshot.view().stage) {
    case Stage::inputs:
      return inputs_text(snapshot, steps);
    case Stage::vectors:
      return {"Query, keys and values",
              {"q = " + state + " · W_{q}", "k_{j} = h_{j} · W_{k}     v_{j} = h_{j} · W_{v}"},
              snapshot.has_order()
                  ? "The query comes from this row’s own state. Keys and values always come from "
                    "the content stream."
                  : fmt::format(
                        "All three are projections of the one stream{}, each with a learned bias.",
                        snapshot.model.network->info().norms_first ? " after a norm" : "")};
    case Stage::terms:
      return terms_text(steps);
    case Stage::sum: {
      std::vector<std::string> names;
      for (const Term term : steps.used_terms) names.push_back(name_of(term));
      return {"One score a token",
              {fmt::format("score = ({}) / √{}", joined(names, " + "), steps.head_width())},
              "Dividing by the root of the head’s width keeps the softmax from saturating. No mask "
              "has been applied yet."};
    }
    case Stage::mask:
      return {"The mask hides tokens",
              {"score_{j} + 0  if visible", "score_{j} − ∞  if hidden"},
              fmt::format("This row sees {} of {}.{}", std::ranges::count(steps.visible, 1),
                          counted(count_of(steps.visible), "token"),
                          snapshot.has_order() ? " Here alone does the order enter a layer." : "")};
    case Stage::softmax:
      return softmax_text(snapshot, steps);
    case Stage::values:
      return values_text(snapshot, steps);
    case Stage::feed_forward:
      return {"The layer finishes",
              snapshot.model.network->info().norms_first
                  ? std::vector<std::string>{"s = " + state + " + heads · W_{o}",
                                             state + " = s + FF(norm(s))"}
                  : std::vector<std::string>{"s = norm(" + state + " + heads · W_{o})",
                                             state + " = norm(s + FF(s))"},
              "What all heads found is added to the state. Then a small network works on this row "
              "alone."};
    case Stage::prediction:
      break;
  }
  return prediction_text(snapshot, steps);
}

}  // namespace permlens
