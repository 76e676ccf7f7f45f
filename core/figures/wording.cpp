#include "core/figures/wording.hpp"

#include <algorithm>
#include <cmath>

#include "core/base/unicode.hpp"

namespace permlens {
namespace {

int step_number(const Masks& masks, int position) {
  return masks.order().step_of(Position{position}).index + 1;
}

std::string because(Objective objective, const Tokens& tokens, const Masks& masks, Stream stream,
                    int row, int column) {
  const std::string reader = quoted_token(tokens, row);
  const std::string source = quoted_token(tokens, column);
  if (objective == Objective::masked)
    return fmt::format("{} sees {}: BERT hides nothing.", reader, source);
  if (objective == Objective::next_token) {
    return column <= row
               ? fmt::format("{} sees {}: GPT-2 sees everything up to its own position.", reader,
                             source)
               : fmt::format("{} cannot see {}, which stands to its right.", reader, source);
  }
  const std::string who = stream == Stream::query ? "The query for " + reader : reader;
  switch (masks.reason(stream, row, column)) {
    case Reason::earlier_step:
      return fmt::format(
          "{} sees {}, because {} comes earlier in the order (step {} before step {}).", who,
          source, source, step_number(masks, column), step_number(masks, row));
    case Reason::later_step:
      return fmt::format(
          "{} cannot see {}, because {} comes later in the order (step {} after step {}).", who,
          source, source, step_number(masks, column), step_number(masks, row));
    case Reason::own_content:
      return fmt::format(
          "{} sees itself: the content stream must hold its own token, for later steps to read.",
          who);
    case Reason::own_answer:
      return fmt::format("{} cannot see its own token: that is the answer it has to predict.", who);
    case Reason::no_query_row:
      return fmt::format("{} is not a target, so it has no row in the query stream.", reader);
    case Reason::shared_context:
      return fmt::format(
          "{} sees {}: in the released recipe, every row sees the ordinary tokens that are not "
          "targets.",
          who, source);
    case Reason::kept_from_context:
      return fmt::format(
          "{} cannot see {}: in the released recipe, ordinary non-targets see only each other.",
          who, source);
    case Reason::set_visible:
      return row == column ? who + " sees its own token, which is the answer: the mask leaks here."
                           : fmt::format("{} sees {}, because the mask allows it.", who, source);
    case Reason::set_hidden:
      break;
  }
  return fmt::format("{} cannot see {}, because the mask hides it.", who, source);
}

}  // namespace

std::string token_name(const Tokens& tokens, int position) {
  return isolated(excerpt(tokens[position].label));
}

std::string quoted_token(const Tokens& tokens, int position) {
  const bool is_repeated = std::ranges::count(tokens, tokens[position].label, &Token::label) > 1;
  return "“" + token_name(tokens, position) + "”" +
         (is_repeated ? fmt::format(" ({})", position + 1) : "");
}

std::string token_list(const Tokens& tokens, const std::vector<int>& positions, int most) {
  std::vector<std::string> names(positions.size());
  for (int index = 0; index < std::min(count_of(positions), most); ++index)
    names[index] = quoted_token(tokens, positions[index]);
  return listed(std::move(names), most);
}

std::string factor_text(const Tokens& tokens, const Masks& masks, int target, int most) {
  const std::vector<int> context = masks.context(Stream::query, target);
  std::vector<std::string> names;
  if (count_of(context) > most) names.emplace_back("…");
  for (int index = std::max(0, count_of(context) - most); index < count_of(context); ++index)
    names.push_back(token_name(tokens, context[index]));
  return "p(" + token_name(tokens, target) + (names.empty() ? "" : " | ") + joined(names, ", ") +
         ")";
}

std::string explain_token(const Snapshot& snapshot, int position) {
  const Token& token = snapshot.tokens()[position];
  std::string words =
      fmt::format("{} stands at position {}", quoted_token({token}, 0), position + 1);
  if (!snapshot.masks->is_custom())
    words += fmt::format(" and comes at step {}", step_number(*snapshot.masks, position));
  words += snapshot.masks->is_target(position) ? "." : ". It is context, not a target.";
  if (token.kind == Token::Kind::unknown)
    words += " This model does not know it, and reads its token for the unknown here.";
  if (token.kind == Token::Kind::space)
    words +=
        " It stands for the white space before a word, alone because no piece joins it "
        "to what follows.";
  if (token.kind == Token::Kind::bytes)
    words += " It is part of one character's UTF-8 bytes, shown in hex.";
  if (token.kind == Token::Kind::ordinary && token.label == "-" + token.piece)
    words += " The hyphen marks a piece that continues a word.";
  return words;
}

std::string explain_cell(const Snapshot& snapshot, const Masks& masks, Stream stream, int row,
                         int column, std::optional<float> weight) {
  const Tokens& tokens = snapshot.tokens();
  const Tokens& memory = snapshot.document.sentence->memory;
  std::string words;
  if (column < 0 && masks.has_row(stream, row)) {
    const std::string source =
        snapshot.view().memory_collapsed
            ? "all of the memory"
            : quoted_token(memory, count_of(memory) + column) + " in the memory";
    words = fmt::format("{} sees {}: earlier text is visible to every row.",
                        quoted_token(tokens, row), source);
  } else {
    words = because(snapshot.document.sentence->objective, tokens, masks, stream, row,
                    std::max(column, 0));
  }
  if (!weight || std::isnan(*weight)) return words;
  if (column >= 0 && !masks.sees(stream, row, column)) {
    return words + fmt::format(
                       " Yet it gets {}: in transformers a row with nothing in view turns uniform, "
                       "which leaks.",
                       percent(*weight));
  }
  return words + fmt::format(" It gets {} of the attention in {}.", percent(*weight),
                             head_name(snapshot.layer(), snapshot.head()));
}

std::string explain_prediction(const Snapshot& snapshot, const Masks& masks, int position) {
  const Tokens& tokens = snapshot.tokens();
  const std::string name = quoted_token(tokens, position);
  if (snapshot.document.sentence->objective == Objective::masked) {
    return masks.is_target(position)
               ? "BERT guesses what this [MASK] stands for from the whole text, and apart from any "
                 "other [MASK]."
               : "BERT predicts only where the text says [MASK]. Type [MASK] in place of a word.";
  }
  if (snapshot.document.sentence->objective == Objective::next_token) {
    if (position == 0) return "Nothing comes before the first token, so GPT-2 does not predict it.";
    return fmt::format(
        "GPT-2’s output is shifted: {} is predicted at position {}, from the {} up to there.", name,
        position, counted(position, "token"));
  }
  if (masks.targets().empty() && !masks.is_custom())
    return "Nothing is predicted: the last steps are separators, which the released recipe never "
           "predicts. Predict more steps.";
  if (!masks.is_target(position))
    return fmt::format(
        "{} is not a target: it is context for the targets, and nothing predicts it.", name);
  std::vector<int> context = masks.context(Stream::query, position);
  std::ranges::sort(context);
  std::string seen = context.empty() ? "no token" : token_list(tokens, context);
  if (!snapshot.document.sentence->memory.empty())
    seen = context.empty() ? "only the memory" : seen + ", and the memory";
  const std::string step =
      masks.is_custom()
          ? ""
          : fmt::format("Step {} of {}. ", step_number(masks, position), masks.size());
  const bool sees_itself = masks.sees(Stream::query, position, position);
  return fmt::format("{}The query stream knows that this is position {} and sees {}. {}", step,
                     position + 1, seen,
                     sees_itself ? "That includes the answer."
                                 : fmt::format("It cannot see {}: that is the answer.", name));
}

std::string prediction_caveat(const Snapshot& snapshot, const Masks& masks, int position) {
  if (!masks.is_target(position) || !snapshot.can_run() || !snapshot.has_order()) return "";
  if (snapshot.tokens()[position].kind == Token::Kind::mask)
    return "XLNet never reads a target’s own token, so <mask> only holds the place. Put it last in "
           "the order.";
  const int keys = count_of(masks.context(Stream::query, position)) +
                   count_of(snapshot.document.sentence->memory);
  if (keys == 0 && snapshot.document.empty_row == EmptyRow::uniform)
    return "Leak: this empty row is uniform, as in transformers, so it reads the answer too.";
  if (snapshot.tokens()[position].kind == Token::Kind::unknown)
    return "The model does not know this token, so this is the probability of <unk>.";
  if (keys < 2)
    return "With fewer than two tokens in view, position cannot affect the softmax: this guess "
           "would be the same anywhere.";
  return "";
}

std::string short_text_caveat(const Snapshot& snapshot) {
  // The published XLNets were trained on 512 tokens with memory.
  const Sentence& sentence = *snapshot.document.sentence;
  if (!snapshot.can_run() || !snapshot.has_order() || !snapshot.model.tokenizer ||
      sentence.model == bundled_model || !sentence.memory.empty() || sentence.size() > 32)
    return "";
  return "Pretrained XLNet guesses badly from a short text, in transformers too.";
}

std::string movement_text(double distance) {
  if (distance == 0) return "0";
  return distance >= 0.001 ? decimal(distance, distance >= 0.1 ? 2 : 3)
                           : fmt::format("{:.0e}", distance);
}

std::string stream_title(Stream stream) {
  return stream == Stream::content ? "Content stream  h" : "Query stream  g";
}

std::string stream_title(const Snapshot& snapshot, Stream stream) {
  return snapshot.has_order() ? stream_title(stream) : "Self-attention";
}

std::string head_name(int layer, int head) {
  return head == mean_of_heads ? fmt::format("layer {}, mean of heads", layer + 1)
                               : fmt::format("layer {}, head {}", layer + 1, head + 1);
}

}  // namespace permlens
