#include "core/document/blanks.hpp"

#include <cmath>
#include <numeric>
#include <random>

#include "core/base/unicode.hpp"
#include "core/model/readout.hpp"
#include "core/text/unigram.hpp"

namespace permlens {
namespace {

std::vector<int> writable_ids(const LanguageModel& model) {
  const int embeddings = model.network->info().vocabulary_size;
  std::vector<int> ids(model.tokenizer ? std::min(model.tokenizer->size(), embeddings)
                                       : embeddings);
  std::iota(ids.begin(), ids.end(), 0);
  std::erase_if(ids, [&](int id) { return !can_fill_blank(model.token(id)); });
  if (ids.empty()) fail("This tokenizer has no ordinary token to fill a blank with.");
  return ids;
}

/// From 0 up to 1. The standard's distributions differ between libraries; its engine does not.
double random_share(int seed, int step) {
  std::mt19937_64 engine(seed);
  engine.discard(step);
  return std::ldexp(static_cast<double>(engine() >> 11U), -53);
}

int drawn_id(const std::vector<double>& chances, const std::vector<int>& ids, double temperature,
             double share) {
  const int best = *std::ranges::max_element(ids, {}, [&](int id) { return chances[id]; });
  if (temperature == 0) return best;
  std::vector<double> sums(ids.size());
  std::ranges::transform(ids, sums.begin(), [&](int id) {
    return std::pow(chances[id] / chances[best], 1 / temperature);
  });
  std::partial_sum(sums.begin(), sums.end(), sums.begin());
  const auto drawn = std::ranges::upper_bound(sums, share * sums.back());
  return drawn == sums.end() ? best : ids[drawn - sums.begin()];
}

/// Which blanks a round fills, and the pass that predicts them.
struct Round {
  Order order;
  std::vector<int> blanks;
  std::shared_ptr<const Trace> trace;
};

Task<Round> next_round(Snapshot snapshot, int among, std::vector<int> ids,
                       std::shared_ptr<const Trace> earlier, Progress& progress) {
  const Order order = snapshot.masks().order();
  const Pick pick = snapshot[setting::pick];
  const int open = count_of(snapshot.sentence().open_blanks());
  const int first = order.size() - open;
  const int end = first + std::min(among, open);
  std::vector<int> row = order.positions();
  const auto size = std::count_if(row.begin() + first, row.begin() + end, [&](int blank) {
    return blank == row[first] || order.are_tied(blank, row[first]);
  });
  if (pick == Pick::random) {
    const Order chance = Order::random(order.size(), snapshot[setting::seed]);
    std::sort(row.begin() + first, row.begin() + end,
              [&](int one, int other) { return chance.ranks()[one] < chance.ranks()[other]; });
  }
  // No open blank sees another. So in one step together they are each predicted as if it came next,
  // and a single pass both ranks them and fills the surest.
  Order asked = order.with_positions(row);
  if (pick == Pick::confident) {
    for (const int blank : std::span(row).subspan(first + 1, end - first - 1))
      asked = asked.tied(Position{blank}, Position{row[first]});
  }
  const Snapshot asking(edited(snapshot.document(), edit::order(asked)), snapshot.model());
  auto pass = asking.with_pass(std::move(earlier), progress);
  const Snapshot passed = co_await pass;
  const Trace& trace = *passed.trace();
  if (pick == Pick::confident) {
    std::vector<float> confidence(order.size(), -INFINITY);
    for (const int blank : std::span(row).subspan(first, end - first)) {
      const std::vector<Guess>& top = trace.prediction(blank)->top;
      const auto best = std::ranges::find_if(
          top, [&](const Guess& guess) { return std::ranges::binary_search(ids, guess.id); });
      if (best != top.end()) confidence[blank] = best->log_prob;
    }
    std::stable_sort(row.begin() + first, row.begin() + end,
                     [&](int one, int other) { return confidence[one] > confidence[other]; });
  }
  co_return Round{
      order.with_positions(row), {row.begin() + first, row.begin() + first + size}, passed.trace()};
}

}  // namespace

Message why_no_blanks(const Snapshot& snapshot) {
  if (!snapshot.has_order()) return snapshot.why_no_order();
  if (snapshot.masks().is_custom())
    return tr(
        "Blanks are filled in an order, and a custom mask stands in for it. Set the mask aside.");
  return snapshot.sentence().model == snapshot.model().name ? Message() : snapshot.why_not_run();
}

Message why_no_filling(const Snapshot& snapshot) {
  if (Message cause = why_no_blanks(snapshot); !cause.empty()) return cause;
  if (!snapshot.can_run()) return snapshot.why_not_run();
  if (!snapshot.model().network->info().predicts)
    return tr("This checkpoint has no language-model head, so it cannot fill a blank.");
  if (snapshot.sentence().has_blanks()) return {};
  return tr(
      "There is no blank. Type <mask> in place of a word, make a token a blank, or give --blanks.");
}

Edit toggle_blank(int position, LanguageModel model) {
  return [position, model = std::move(model)](Document& document) {
    Input input = document.sentence->input;
    if (std::erase(input.blanks, position) == 0 && !document.sentence->is_blank(position))
      input.blanks.push_back(position);
    input.filled.clear();
    edit::sentence(read_sentence(model, std::move(input)))(document);
    edit::select_row(position)(document);
  };
}

Edit fill_in(std::vector<Filling> filled, LanguageModel model) {
  return [filled = std::move(filled), model = std::move(model)](Document& document) {
    Input input = document.sentence->input;
    input.filled = filled;
    edit::sentence(read_sentence(model, std::move(input)))(document);
  };
}

bool is_filled_in_order(const Document& document) {
  const Sentence& sentence = *document.sentence;
  const std::vector<Filling>& filled = sentence.input.filled;
  if (filled.empty() || document.plan.custom) return true;
  const Order order = order_in_effect(sentence, document.plan.order);
  const std::span blanks = std::span(order.positions()).last(sentence.blank_count());
  for (int index = 0; index < count_of(filled); ++index) {
    if (filled[index].position != blanks[index] ||
        filled[index].is_tied != (index > 0 && order.are_tied(blanks[index - 1], blanks[index])))
      return false;
  }
  return true;
}

int rounds_filled(const Sentence& sentence) {
  return static_cast<int>(std::ranges::count(sentence.input.filled, false, &Filling::is_tied));
}

Edit keep_rounds(int rounds, LanguageModel model) {
  return [rounds, model = std::move(model)](Document& document) {
    std::vector<Filling> filled = document.sentence->input.filled;
    int begun = 0;
    std::erase_if(filled,
                  [&](const Filling& each) { return (begun += each.is_tied ? 0 : 1) > rounds; });
    fill_in(filled, model)(document);
  };
}

Task<Written> fill_blanks(Snapshot snapshot, int count, Progress& progress, int among) {
  if (const Message cause = why_no_filling(snapshot); !cause.empty()) fail_with(cause);
  const LanguageModel model = snapshot.model();
  const std::vector<int> ids = writable_ids(model);
  if (!is_filled_in_order(snapshot.document()))
    snapshot = Snapshot(edited(snapshot.document(), fill_in({}, model)), model);
  count = std::min({count, among, count_of(snapshot.sentence().open_blanks())});
  Written written{snapshot.document(), {}};
  std::shared_ptr<const Trace> trace;
  for (int done = 0; done < count; done = count_of(written.steps)) {
    Progress part(progress, 1.0 * done / count, (done + 1.0) / count);
    auto choosing = next_round(snapshot, among - done, ids, trace, part);
    const Round round = co_await choosing;
    trace = round.trace;
    std::vector<Filling> filled = snapshot.sentence().input.filled;
    int rounds = rounds_filled(snapshot.sentence());
    for (const int position : round.blanks) {
      const std::vector<double> chances = distribution_at(*trace, position, trace->layout.layers);
      const int id = drawn_id(chances, ids, snapshot[setting::temperature],
                              random_share(snapshot[setting::seed], count_of(filled)));
      filled.push_back({position, id,
                        !filled.empty() && round.order.are_tied(filled.back().position, position)});
      rounds += filled.back().is_tied ? 0 : 1;
      written.steps.push_back(
          {filled.back(), std::log(chances[id]), trace->prediction(position)->top, rounds - 1});
    }
    // The plan's own order may have its blanks anywhere, and stays unless a pick has changed it.
    if (round.order != snapshot.masks().order())
      written.document = edited(written.document, edit::order(round.order));
    written.document = edited(written.document, fill_in(filled, model));
    snapshot = Snapshot(written.document, model);
  }
  co_return written;
}

std::string written_text(const Sentence& sentence) {
  std::span tokens(sentence.tokens);
  const bool has_added = sentence.input.kind == Input::Kind::text && sentence.has_special_tokens();
  for (int added = 0;
       has_added && added < 2 && !tokens.empty() && tokens.back().kind == Token::Kind::separator;
       ++added)
    tokens = tokens.first(tokens.size() - 1);
  const bool has_spaces = std::ranges::any_of(
      tokens, [](const Token& token) { return token.piece.starts_with(word_start); });
  // Without such marks, a token is a character or, in a model that was trained here, a whole word.
  std::vector<std::string> words;
  for (const Token& token : tokens) words.push_back(token.piece);
  const auto is_long = [](const Token& token) {
    return token.kind == Token::Kind::ordinary && graphemes(token.piece).size() > 1;
  };
  if (!has_spaces && std::ranges::any_of(tokens, is_long)) return joined_words(words);
  std::string text;
  for (const Token& token : tokens) {
    const bool is_reserved = token.kind >= Token::Kind::separator;
    text += (is_reserved && has_spaces ? " " : "") + token.piece;
  }
  return std::string(trimmed(replaced(text, word_start, " ")));
}

}  // namespace permlens
