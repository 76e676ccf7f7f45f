#include "app/shell/advice.hpp"

#include "core/base/unicode.hpp"
#include "core/charts/what_if.hpp"
#include "core/charts/wording.hpp"

namespace permlens {
namespace {

void add_sample_memory(Session& session) {
  const bool is_chinese =
      session.model().tokenizer->encode("的").back().kind != Token::Kind::unknown;
  session.change_input([&](Input& input) {
    input.memory = is_chinese ? "这座小镇坐落在河边，已经有几百年的历史。每天早上，人们去市场买菜"
                                "，孩子们走路去学校。到了晚上，大家常常在广场上聊天。"
                              : "The town lies on a river and has been a market for hundreds of "
                                "years. In the morning people buy bread and fruit, and the "
                                "children walk to school. Visitors come to see the old bridge, "
                                "the gardens and the farms on the hills around it.";
  });
  session.set(setting::memory_collapsed, true);
}

/// Chinese is written without spaces, so any between its characters mark words.
Message spaced_words_caveat(const Sentence& sentence) {
  if (sentence.model != no_model || sentence.input.kind != Input::Kind::text ||
      sentence.input.split == Split::spaces)
    return {};
  const std::u32string text = decode_utf8(sentence.input.text);

  bool has_space = false;
  bool has_word = false;
  for (int index = 1; index < count_of(text); ++index) {
    if (!is_unspaced_letter(text[index])) continue;
    has_word = has_word || is_unspaced_letter(text[index - 1]);
    has_space = has_space ||
                (index > 1 && is_space(text[index - 1]) && is_unspaced_letter(text[index - 2]));
  }
  if (!has_space || !has_word) return {};
  return tr("You put spaces between the words, but each character is a token.");
}

}  // namespace

void split_tokens(Session& session, Split split) {
  session.change_input([split](Input& input) {
    input.split = split;
    input.segments.clear();
  });
}

void draw_switched_off(Frame& frame, Box& room) {
  const Message words = switched_off_text(frame.snapshot);
  if (words.empty()) return;
  const Control restore{.id = "switch all on",
                        .label = tr("Switch everything on"),
                        .edit = [](Document& document) { document.switched_off = {}; }};
  draw_banner(frame, room, {"switched off", words, {tool(frame.ui, restore)}, &Theme::warning});
}

void draw_advice(Frame& frame, Box& room) {
  Session& session = frame.session;
  const auto offer = [&](const Message& words, const char* id, const Message& label,
                         const Message& hint) {
    if (words.empty()) return false;
    bool is_taken = false;
    draw_banner(frame, room,
                {"advice", words, {tool(frame.ui, {id, label, hint, true}, [&is_taken](int) {
                   is_taken = true;
                 })}});
    return is_taken;
  };
  if (session.engine.is_stopped()) {
    if (offer(tr("The computation was stopped."), "run again", tr("Run again"), {}))
      session.engine.run_again();
  } else if (const Message caveat = separator_caveat(frame.snapshot); !caveat.empty()) {
    if (offer(caveat, "add special tokens", tr("Turn special tokens on"),
              tr("You can turn them off again under Menu, Options")))
      session.change_input([](Input& input) { input.special_tokens = true; });
  } else if (const MisspelledMask mask = misspelled_mask(frame.snapshot); !mask.hint.empty()) {
    if (offer(mask.hint, "respell mask", tr("Write {right}", {{"right", mask.right}}), {}))
      session.change_input(
          [&](Input& input) { input.text = replaced(input.text, mask.typed, mask.right); });
  } else if (offer(spaced_words_caveat(frame.snapshot.sentence()), "split at spaces",
                   tr("Take the words as spaced"),
                   tr("You can change this again under Menu, Options"))) {
    split_tokens(session, Split::spaces);
  } else if (offer(short_text_caveat(frame.snapshot), "add memory", tr("Add memory"),
                   tr("Some ordinary text, which you can edit under Menu, Options"))) {
    add_sample_memory(session);
  }
}

}  // namespace permlens
