#include "core/charts/what_if.hpp"

#include "core/document/blanks.hpp"

namespace permlens {

Message switched_off_text(const Snapshot& snapshot) {
  const auto& [heads, term] = snapshot.switched_off();
  if (snapshot.switched_off().is_empty()) return {};
  if (heads.empty() && term == Term::segment && snapshot.sentence().segments.empty())
    return tr(
        "Switched off: the query stream’s segment term. This input has no segments, so nothing "
        "changes.");
  std::vector<Message> parts;
  if (term) {
    parts.push_back(std::array{tr("the query stream’s content term"),
                               tr("the query stream’s position term"),
                               tr("the query stream’s segment term")}[static_cast<int>(*term)]);
  }
  for (const auto [layer, head] : heads)
    parts.push_back(tr("head {head} of layer {layer}", {{"head", head + 1}, {"layer", layer + 1}}));
  return tr("Switched off: {parts}. These are not the whole model’s numbers.",
            {{"parts", listed(std::move(parts), 4)}});
}

std::vector<HeadId> heads_meant(const Snapshot& snapshot, int layer, int head) {
  if (head != mean_of_heads) return {{layer, head}};
  std::vector<HeadId> all(snapshot.head_count());
  for (int index = 0; index < count_of(all); ++index) all[index] = {layer, index};
  return all;
}

bool is_off(const Snapshot& snapshot, int layer, int head) {
  return std::ranges::all_of(heads_meant(snapshot, layer, head),
                             [&](HeadId each) { return snapshot.switched_off().has(each); });
}

Message blank_text(const Snapshot& snapshot, int position) {
  if (snapshot.masks().is_custom()) return {};
  if (snapshot.sentence().is_open_blank(position)) {
    return snapshot.masks().is_target(position)
               ? tr("This blank is the next to be filled. Nothing reads it until then.")
               : tr("This blank waits for its turn. Nothing reads it until it is filled.");
  }
  if (snapshot.sentence().is_blank(position)) return tr("The model wrote this token into a blank.");
  return snapshot.masks().is_unread(position)
             ? tr("A pad only takes up room: nothing reads it, and nothing predicts it.")
             : Message();
}

MisspelledMask misspelled_mask(const Snapshot& snapshot) {
  const Input& input = snapshot.sentence().input;
  const std::string right = snapshot.has_order() ? "<mask>" : "[MASK]";
  if (input.kind != Input::Kind::text || !snapshot.model().tokenizer ||
      !snapshot.model().tokenizer->find(right))
    return {};
  for (const std::string typed : {"[MASK]", "[mask]", "<MASK>", "<mask>"}) {
    if (typed != right && input.text.find(typed) != std::string::npos)
      return {typed, right,
              tr("This model reads {typed} as ordinary text. It spells a blank {right}.",
                 {{"typed", typed}, {"right", right}})};
  }
  return {};
}

}  // namespace permlens
