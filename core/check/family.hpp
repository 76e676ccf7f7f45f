#pragma once

#include "core/check/parameters.hpp"
#include "core/paste/paste.hpp"

namespace permlens {

struct Mistake {
  Message what;  // a sentence
  Reads reads;
  bool keeps_targets = false;  // in the input
  bool shows_family = true;    // false if it could as well be a sound mask of another
};

/// One way to lay a text out in slots, with the mask that goes with it.
struct Family {
  std::string name;  // for --family
  Message title;
  Message rule;            // who predicts what, in a sentence
  const char* shape = "";  // of its mask
  bool is_square = true;
  std::optional<Ones> ones;  // in its reference code

  /// The keys of its options. Every family also takes "layers" and "forbidden".
  std::vector<std::string> options;
  std::vector<std::string> required;  // to check a mask
  std::vector<std::string> shaping;   // to know which mask was meant
  int usual_layers = 0;               // 0: any
  bool has_end_symbol = false;        // predicted as token n + 1
  bool hides_only_padding = false;    // so a row of a tokenizer's attention_mask is a whole mask
  bool is_plain_causal = false;       // so it may have padding, a cache or shifted labels
  bool may_have_last_slot = false;    // which predicts nothing; an order's length tells

  /// The length of the text behind a mask. Null if the option gives it.
  int (*length_of)(int rows, int columns) = nullptr;
  SlotLayout (*lay_out)(const Parameters&) = nullptr;
  /// The sound mask. Null if only the user knows it.
  Reads (*right)(const Parameters&) = nullptr;
  /// The most typical first.
  std::vector<Mistake> (*mistakes)(const Parameters&) = nullptr;
  /// Sets what is still unset to what fits this mask best. May be null.
  void (*guess)(Parameters&, const Visibility&) = nullptr;
  /// The same with values that make a good example. May be null.
  void (*example)(Parameters&) = nullptr;

  [[nodiscard]] bool takes(std::string_view key) const;
  [[nodiscard]] bool is_xlnet() const { return name == "xlnet"; }
};

/// XLNet first.
const std::vector<Family>& all_families();
/// The one under the key "family", or else XLNet. Throws if there is none of that name.
const Family& family_of(const CheckOptions& options, Door door = Door::command_line);

// The definitions, by kind.
Family xlnet_family();
Family parseq_family();
/// Those with one stream under a causal mask, or a variation of it.
std::vector<Family> decoder_families();
/// Those that predict at a blank or a query, and "custom".
std::vector<Family> blank_families();

/// The order that `reuse_len` and `perm_size` make of the given one: the parts and blocks run from
/// left to right, and each block of a part follows that part's first. Throws if they do not fit.
Order blocked_order(const Parameters& parameters);

/// Where `reads` is not `other`, leaving out the cells that can change nothing.
std::vector<Cell> differences(const SlotLayout& layout, const Reads& reads, const Reads& other);

}  // namespace permlens
