#include "core/charts/wording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/base/unicode.hpp"
#include "core/charts/what_if.hpp"

namespace permlens {
namespace {

int step_number(const Masks& masks, int position) {
  return masks.order().step_of(Position{position}).index + 1;
}

Message cell_reason(const Snapshot& snapshot, Stream stream, int row, int column) {
  const Masks& masks = snapshot.masks();
  const Message token = quoted_token(snapshot.tokens(), row);
  const Message source = quoted_token(snapshot.tokens(), column);
  const Message reader =
      stream == Stream::query ? tr("The query for {token}", {{"token", token}}) : token;
  if (snapshot.is_given())
    return masks.sees(stream, row, column)
               ? tr("{reader} reads {source}.", {{"reader", token}, {"source", source}})
               : tr("{reader} gives {source} no weight in any head.",
                    {{"reader", token}, {"source", source}});
  if (snapshot.sentence().sees_ahead)
    return tr("{reader} sees {source}: this GPT-2 hides nothing.",
              {{"reader", token}, {"source", source}});
  if (snapshot.sentence().objective == Objective::masked)
    return tr("{reader} sees {source}: BERT hides nothing.",
              {{"reader", token}, {"source", source}});
  if (snapshot.sentence().objective == Objective::next_token) {
    return column <= row
               ? tr("{reader} sees {source}: GPT-2 sees everything up to its own position.",
                    {{"reader", token}, {"source", source}})
               : tr("{reader} cannot see {source}, which stands to its right.",
                    {{"reader", token}, {"source", source}});
  }
  switch (masks.reason(stream, row, column)) {
    case Reason::earlier_step:
      return tr(
          "{reader} sees {source}, because {source} comes earlier in the order (step {earlier} "
          "before step {later}).",
          {{"reader", reader},
           {"source", source},
           {"earlier", step_number(masks, column)},
           {"later", step_number(masks, row)}});
    case Reason::later_step:
      return tr(
          "{reader} cannot see {source}, because {source} comes later in the order (step {later} "
          "after step {earlier}).",
          {{"reader", reader},
           {"source", source},
           {"later", step_number(masks, column)},
           {"earlier", step_number(masks, row)}});
    case Reason::same_step:
      return tr(
          "{reader} cannot see {source}, because they share step {step}: both are predicted at "
          "once.",
          {{"reader", reader}, {"source", source}, {"step", step_number(masks, row)}});
    case Reason::own_content:
      return tr(
          "{reader} sees itself: the content stream must hold its own token, for later steps to "
          "read.",
          {{"reader", reader}});
    case Reason::own_answer:
      return tr("{reader} cannot see its own token: that is the answer it has to predict.",
                {{"reader", reader}});
    case Reason::no_query_row:
      return tr("{token} is not a target, so it has no row in the query stream.",
                {{"token", token}});
    case Reason::unread:
      return snapshot.sentence().is_open_blank(column)
                 ? tr("{reader} cannot see position {position}: nothing reads a blank until it is "
                      "filled.",
                      {{"reader", reader}, {"position", column + 1}})
                 : tr("{reader} cannot see position {position}: nothing reads a pad.",
                      {{"reader", reader}, {"position", column + 1}});
    case Reason::shared_context:
      if (snapshot.fills_blanks())
        return tr("{reader} sees {source}: every row sees the given tokens.",
                  {{"reader", reader}, {"source", source}});
      return tr(
          "{reader} sees {source}: in the released recipe, every row sees the ordinary tokens that "
          "are not targets.",
          {{"reader", reader}, {"source", source}});
    case Reason::kept_from_context:
      if (snapshot.fills_blanks())
        return tr("{reader} cannot see {source}: the given tokens see no blank, even a filled one.",
                  {{"reader", reader}, {"source", source}});
      return tr(
          "{reader} cannot see {source}: in the released recipe, ordinary non-targets see only "
          "each other.",
          {{"reader", reader}, {"source", source}});
    case Reason::set_visible:
      return row == column
                 ? tr("{reader} sees its own token, which is the answer: the mask leaks here.",
                      {{"reader", reader}})
                 : tr("{reader} sees {source}, because the mask allows it.",
                      {{"reader", reader}, {"source", source}});
    case Reason::set_hidden:
      break;
  }
  return tr("{reader} cannot see {source}, because the mask hides it.",
            {{"reader", reader}, {"source", source}});
}

Message memory_reason(const Snapshot& snapshot, int row, int column) {
  const Tokens& memory = snapshot.sentence().memory;
  const Message reader = quoted_token(snapshot.tokens(), row);
  if (snapshot[setting::memory_collapsed])
    return tr("{reader} sees all of the memory: earlier text is visible to every row.",
              {{"reader", reader}});
  return tr("{reader} sees {source} in the memory: earlier text is visible to every row.",
            {{"reader", reader}, {"source", quoted_token(memory, count_of(memory) + column)}});
}

/// What a target's query has in view.
Message sight_text(const Snapshot& snapshot, int position) {
  std::vector<int> context = snapshot.masks().context(Stream::query, position);
  std::ranges::sort(context);
  const Message seen = token_list(snapshot.tokens(), context);
  if (snapshot.sentence().memory.empty())
    return context.empty() ? tr("The query stream sees no token.")
                           : tr("The query stream sees {tokens}.", {{"tokens", seen}});
  return context.empty()
             ? tr("The query stream sees only the memory.")
             : tr("The query stream sees {tokens}, and the memory.", {{"tokens", seen}});
}

/// What a target's query reads.
Message context_text(const Snapshot& snapshot, int position) {
  const Message name = quoted_token(snapshot.tokens(), position);
  if (snapshot.is_uniform_row(position)) {
    return tr(
        "The mask hides every token from position {position}, so its row turns uniform and reads "
        "them all, the answer {token} included.",
        {{"position", position + 1}, {"token", name}});
  }
  const std::vector<int> context = snapshot.masks().context(Stream::query, position);
  // With fewer than two tokens in view, distances cannot change the softmax.
  const bool knows_position = context.size() + snapshot.sentence().memory.size() >= 2 &&
                              snapshot.switched_off().term != Term::position;
  Message answer = snapshot.masks().sees(Stream::query, position, position)
                       ? tr("That includes the answer.")
                       : tr("It cannot see {token}: that is the answer.", {{"token", name}});
  if (snapshot.masks().is_unread(position)) answer = blank_text(snapshot, position);
  return sentences(
      {sight_text(snapshot, position), answer,
       knows_position ? tr("It knows its position from the distances i − j.") : Message()});
}

Message token_oddity(const Token& token) {
  if (token.kind == Token::Kind::unknown)
    return tr("This model does not know it, and reads its token for the unknown here.");
  if (token.kind == Token::Kind::space)
    return tr(
        "It stands for the white space before a word, alone because no piece joins it to what "
        "follows.");
  if (token.kind == Token::Kind::bytes)
    return tr("It is part of one character's UTF-8 bytes, shown in hex.");
  if (token.kind == Token::Kind::ordinary && token.label == "-" + token.piece)
    return tr("The hyphen marks a piece that continues a word.");
  return {};
}

}  // namespace

std::string token_name(const Token& token) { return isolated(excerpt(token.label)); }

Message quoted_token(const Token& token) { return tr("“{token}”", {{"token", token_name(token)}}); }

Message quoted_token(const Tokens& tokens, int position) {
  if (std::ranges::count(tokens, tokens[position].label, &Token::label) == 1)
    return quoted_token(tokens[position]);
  return tr("“{token}” ({position})",
            {{"token", token_name(tokens[position])}, {"position", position + 1}});
}

Message token_list(const Tokens& tokens, const std::vector<int>& positions, int most) {
  std::vector<Message> names(positions.size());
  for (int index = 0; index < std::min(count_of(positions), most); ++index)
    names[index] = quoted_token(tokens, positions[index]);
  return listed(std::move(names), most);
}

const Token& column_token(const Snapshot& snapshot, int column) {
  const Tokens& memory = snapshot.sentence().memory;
  return column < count_of(memory) ? memory[column] : snapshot.tokens()[column - count_of(memory)];
}

std::string factor_text(const Snapshot& snapshot, int target, int most) {
  return factor_text(snapshot.tokens(), snapshot.masks(), target, most,
                     !snapshot.sentence().memory.empty());
}

std::string factor_text(const Tokens& tokens, const Masks& masks, int target, int most,
                        bool has_memory) {
  const std::vector<int> context = masks.context(Stream::query, target);
  const auto remoteness = [target](int position) {
    return 2 * std::abs(position - target) + (position > target ? 1 : 0);
  };
  std::vector<int> nearest(std::min(most, count_of(context)));
  std::ranges::partial_sort_copy(context, nearest, {}, remoteness, remoteness);
  std::vector<std::string> names;
  if (has_memory) names.emplace_back("mem");
  for (const int position : context) {
    if (std::ranges::count(nearest, position) > 0) names.push_back(token_name(tokens[position]));
  }
  if (count_of(context) > most) names.emplace_back("…");
  return "p(" + token_name(tokens[target]) + (names.empty() ? "" : " | ") + joined(names, ", ") +
         ")";
}

Message total_text(const Snapshot& snapshot, double total, int digits) {
  if (snapshot.gives_probability()) return "log p = " + decimal(total, digits);
  if (const int unknown = snapshot.sentence().unknown_count(); unknown > 0)
    return tr_plural("no log p: {count} unknown token", "no log p: {count} unknown tokens",
                     unknown);
  return tr("sum of logs = {sum}, not a probability", {{"sum", decimal(total, digits)}});
}

Message explain_token(const Snapshot& snapshot, int position) {
  const Token& token = snapshot.tokens()[position];
  const Masks& masks = snapshot.masks();
  return sentences(
      {masks.is_custom() ? tr("{token} stands at position {position}.",
                              {{"token", quoted_token(token)}, {"position", position + 1}})
                         : tr("{token} stands at position {position} and comes at step {step}.",
                              {{"token", quoted_token(token)},
                               {"position", position + 1},
                               {"step", step_number(masks, position)}}),
       masks.is_target(position) || masks.is_unread(position) ? Message()
                                                              : tr("It is context, not a target."),
       blank_text(snapshot, position), token_oddity(token)});
}

Message explain_cell(const Snapshot& snapshot, Stream stream, int row, int column,
                     std::optional<float> weight) {
  const bool has_weight = weight && !std::isnan(*weight);
  if (stream == Stream::query && snapshot.is_uniform_row(row)) {
    return sentences(
        {tr("The mask hides every token from the query for {token}. In transformers such a row "
            "turns uniform, which leaks.",
            {{"token", quoted_token(snapshot.tokens(), row)}}),
         has_weight ? tr("Each token gets {share}.", {{"share", percent(*weight)}}) : Message()});
  }
  Message reason = column < 0 && snapshot.masks().has_row(stream, row)
                       ? memory_reason(snapshot, row, column)
                       : cell_reason(snapshot, stream, row, std::max(column, 0));
  if (!has_weight) return reason;
  return sentences(
      {reason,
       tr("It gets {share} of the attention in {head}.",
          {{"share", percent(*weight)}, {"head", head_name(snapshot.layer(), snapshot.head())}}),
       is_off(snapshot, snapshot.layer(), snapshot.head())
           ? tr("That is switched off, so nothing comes of it.")
           : Message()});
}

Message explain_prediction(const Snapshot& snapshot, int position) {
  const Masks& masks = snapshot.masks();
  const Message name = quoted_token(snapshot.tokens(), position);
  if (snapshot.is_given())
    return tr("{token} reads {count} of the {size} positions.",
              {{"token", name},
               {"count", masks.visibility().count_in(position)},
               {"size", snapshot.size()}});
  if (snapshot.sentence().objective == Objective::masked) {
    return masks.is_target(position) ? tr("BERT guesses what this [MASK] stands for from the whole "
                                          "text, and apart from any other [MASK].")
                                     : tr("BERT predicts only where the text says [MASK]. Type "
                                          "[MASK] in place of a word.");
  }
  if (snapshot.sentence().objective == Objective::next_token) {
    if (position == 0)
      return tr("Nothing comes before the first token, so GPT-2 does not predict it.");
    if (snapshot.sentence().sees_ahead)
      return tr(
          "This GPT-2 sets \"is_causal\" to false, so it has already read {token} when it predicts "
          "it.",
          {{"token", name}});
    return tr_plural(
        "GPT-2’s output is shifted: {token} is predicted at position {count}, from the {count} "
        "token up to there.",
        "GPT-2’s output is shifted: {token} is predicted at position {count}, from the {count} "
        "tokens up to there.",
        position, {{"token", name}});
  }
  if (masks.is_unread(position) && !masks.is_target(position))
    return blank_text(snapshot, position);
  if (masks.targets().empty() && !masks.is_custom())
    return tr(
        "Nothing is predicted: the last steps are separators, which the released recipe never "
        "predicts. Predict more steps.");
  if (!masks.is_target(position))
    return tr("{token} is not a target: it is context for the targets, and nothing predicts it.",
              {{"token", name}});
  if (masks.is_custom()) return context_text(snapshot, position);
  return sentences({tr("Step {step} of {steps}.", {{"step", step_number(masks, position)},
                                                   {"steps", masks.order().step_count()}}),
                    context_text(snapshot, position)});
}

Message explain_context(const Snapshot& snapshot, int position) {
  const Masks& masks = snapshot.masks();
  const bool is_plain = snapshot.has_order() && masks.is_target(position) &&
                        !masks.is_unread(position) && !snapshot.is_uniform_row(position) &&
                        !masks.sees(Stream::query, position, position);
  return is_plain ? sight_text(snapshot, position) : explain_prediction(snapshot, position);
}

Message prediction_caveat(const Snapshot& snapshot, int position) {
  const Masks& masks = snapshot.masks();
  if (!masks.is_target(position) || !snapshot.can_run() || !snapshot.has_order()) return {};
  if (snapshot.is_uniform_row(position))
    return tr("That is a leak, and the transformers library has it too.");
  if (snapshot.tokens()[position].kind == Token::Kind::mask && !masks.is_unread(position))
    return tr(
        "As an id or under a custom mask, <mask> is no blank: other rows can read it like a word.");
  if (snapshot.tokens()[position].kind == Token::Kind::unknown)
    return tr("The model does not know this token, so this is the probability of <unk>.");
  if (masks.context(Stream::query, position).size() + snapshot.sentence().memory.size() < 2)
    return tr(
        "With fewer than two tokens in view, position cannot affect the softmax: this guess would "
        "be the same anywhere.");
  return {};
}

Message missing_prediction_text(const Snapshot& snapshot) {
  if (!snapshot.can_run()) return snapshot.why_not_run();
  if (snapshot.is_given()) return why_not_with_given_attention();
  if (!snapshot.model().network->info().predicts)
    return tr(
        "This checkpoint has no language-model head, as is usual after fine-tuning. It has "
        "attention but no predictions.");
  return snapshot.trace() ? Message() : tr("The model is running…");
}

Message missing_order_text(const Snapshot& snapshot) {
  if (!snapshot.has_order()) return snapshot.why_no_order();
  if (snapshot.ordering() == Ordering::cycle)
    return tr(
        "This mask has a cycle: a target’s own token comes back to it. No order gives such a "
        "mask.");
  if (snapshot.ordering() == Ordering::groups)
    return tr("No single order gives this mask. The Check tab lists its groups of tokens.");
  return {};
}

Message short_text_caveat(const Snapshot& snapshot) {
  // The published XLNets were trained on 512 tokens with memory. Nothing is known of any other.
  constexpr std::array published{"xlnet-base-cased", "xlnet-large-cased", "chinese-xlnet-"};
  const Sentence& sentence = snapshot.sentence();
  const bool is_published = std::ranges::any_of(
      published, [&](const char* name) { return sentence.model.find(name) != std::string::npos; });
  if (!snapshot.can_run() || !snapshot.has_order() || !snapshot.model().tokenizer ||
      !is_published || !sentence.memory.empty() || sentence.size() > 32)
    return {};
  return tr("Pretrained XLNet guesses badly from a short text, in transformers too.");
}

Message separator_caveat(const Snapshot& snapshot) {
  const Sentence& sentence = snapshot.sentence();
  if (sentence.input.kind != Input::Kind::text || sentence.has_special_tokens() ||
      !sentence.segments.empty() || sentence.size() < 3)
    return {};
  const auto inside = std::span(sentence.tokens).subspan(1, sentence.size() - 2);
  const auto found = std::ranges::find_if(
      inside, [](const Token& token) { return token.piece == "<sep>" || token.piece == "[SEP]"; });
  if (found == inside.end()) return {};
  return tr(
      "The text has {separator}, but its two parts get segments only when special tokens are on.",
      {{"separator", found->piece}});
}

std::string movement_text(double distance) {
  if (distance == 0) return "0";
  return distance >= 0.001 ? decimal(distance, distance >= 0.1 ? 2 : 3)
                           : fmt::format("{:.0e}", distance);
}

Message range_text(int first, int count, int total) {
  return tr("{first}–{last} of {total}",
            {{"first", first + 1}, {"last", first + count}, {"total", total}});
}

Message stream_title(Stream stream) {
  return stream == Stream::content ? tr("Content stream  h") : tr("Query stream  g");
}

Message stream_title(const Snapshot& snapshot, Stream stream) {
  return snapshot.has_order() ? stream_title(stream) : tr("Self-attention");
}

Message stream_label(const Snapshot& snapshot, Stream stream) {
  return snapshot.has_order() ? setting::stream.choices[static_cast<int>(stream)].label
                              : tr("Self-attention");
}

Message head_name(int layer, int head) {
  return head == mean_of_heads
             ? tr("layer {layer}, mean of heads", {{"layer", layer + 1}})
             : tr("layer {layer}, head {head}", {{"layer", layer + 1}, {"head", head + 1}});
}

Message model_credit(const Snapshot& snapshot) {
  return sentences(
      {tr("Model: {model}.", {{"model", snapshot.model().title}}),
       snapshot.sentence().unknown_count() > 0 ? snapshot.why_no_probability() : Message()});
}

Message source_caption(const Snapshot& snapshot, Stream stream, int layer, int head) {
  return sentences({stream == Stream::content
                        ? tr("The content stream in {head}.", {{"head", head_name(layer, head)}})
                        : tr("The query stream in {head}.", {{"head", head_name(layer, head)}}),
                    model_credit(snapshot)});
}

}  // namespace permlens
