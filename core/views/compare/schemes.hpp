#pragma once

#include "core/document/edits.hpp"
#include "core/panels/result.hpp"

namespace permlens {

/// One way to train on a sentence.
struct Scheme {
  enum class Kind {
    decoder,
    bert,
    xlnet,
    fine_tuning,
    diagonal,
    masked_diffusion,
    block_diffusion
  };

  Kind kind = Kind::decoder;
  Plan plan;
  Masks masks;            // each target's row holds what its prediction reads
  Tokens inputs;          // Block diffusion has the text twice, and all below goes by its slots.
  Visibility visibility;  // as each position's output sees it
  /// For each position, the one whose token comes out there.
  std::vector<std::optional<int>> predicts;
  std::vector<int> replaced;
  std::vector<Leak> leaks;
  std::optional<Masks> factors;  // of its objective, where they are not `masks`' own

  /// The scheme's real model on the same sentence, in its own tokens.
  std::optional<Snapshot> real;
};

template <>
inline constexpr std::array<std::string_view, 7> names_of<Scheme::Kind>{
    "decoder", "bert", "xlnet", "fine-tuning", "diagonal", "masked-diffusion", "block-diffusion"};
inline constexpr int scheme_count = names_of<Scheme::Kind>.size();

/// Block diffusion's blocks have this many tokens.
inline int block_size(int tokens) { return tokens <= 8 ? 2 : 4; }

/// The chosen targets, or else BERT's masks, or else the last steps of the order. In step order.
std::vector<int> compared_targets(const Document& document);
/// Makes them the last steps of the order and its only targets, where the document has an order.
Edit choose_targets(std::vector<int> targets);
/// Whether XLNet's scheme differs from the masks of the document's own order.
bool departs_from_order(const Document& document);

/// The sentence's tokens, with a symbol for each word that a typed mask hides.
Tokens whole_text(const Sentence& sentence);
std::vector<Scheme> make_schemes(const Snapshot& snapshot);

/// What the scheme's own model would run, if that is loaded.
std::optional<Snapshot> real_scheme(const Snapshot& snapshot, const Scheme& scheme);

/// XLNet's masks with no target seeing another: the independence that BERT assumes.
Masks with_independent_targets(const Masks& masks);

}  // namespace permlens
