#pragma once

#include "core/check/parameters.hpp"
#include "core/paste/paste.hpp"

namespace permlens {

struct Mistake {
  Message what;  // a sentence
  /// It may refer to the parameters that the mistake was asked for.
  std::function<StreamMasks()> build;
  bool shows_family = true;    // false if it could as well be a sound mask of some other kind
  bool keeps_targets = false;  // in the input
};

/// One way to lay a text out in slots, with the mask that goes with it.
struct Family {
  std::string name;  // for --family
  Message title;
  Message rule;              // who predicts what, in a sentence
  const char* shape = "";    // of its mask
  std::optional<Ones> ones;  // in its reference code

  /// The keys of its options. Every family also takes "layers" and "forbidden".
  std::vector<std::string> options;
  std::vector<std::string> required;  // to check a mask
  std::vector<std::string> shaping;   // to know which mask was meant
  int usual_layers = 0;               // 0: any

  /// The length of the text behind a mask, or 0 if the family has no mask of that shape. `steps` is
  /// the length of the order that was given, or 0.
  int (*length_of)(const StreamMasks& masks, int steps) = nullptr;
  SlotLayout (*lay_out)(const Parameters&) = nullptr;
  /// Null if only the user knows the sound mask.
  StreamMasks (*sound)(const Parameters&) = nullptr;
  /// The most typical come first.
  std::vector<Mistake> (*mistakes)(const Parameters&) = nullptr;
  /// Sets what is still unset to what fits this mask best. May be null.
  void (*guess)(Parameters&, const Visibility&) = nullptr;
  /// Gives what is still wanted a value that makes a good example. May be null.
  void (*example)(Parameters&) = nullptr;
  /// Rewrites an order as the family's code has it into a plain one. May be null.
  std::string (*plain_order)(std::string order, int length, int origin) = nullptr;

  [[nodiscard]] bool takes(std::string_view key) const;
  [[nodiscard]] bool is_xlnet() const { return name == "xlnet"; }
  /// Whether it is the causal family, or a name for that with one of its rules.
  [[nodiscard]] bool is_causal() const { return takes("cache"); }
};

/// XLNet first.
const std::vector<Family>& all_families();
/// The one under the key "family", or else XLNet. Throws if there is none of that name.
const Family& family_of(const CheckOptions& options, Spelling spelling = Spelling::command_line);
const Family& family_named(const std::string& name);
/// Throws at an option that the family does not take, and names those that do.
void refuse_foreign_options(const Family& family, const CheckOptions& options, Spelling spelling);

// The definitions, by kind.
Family xlnet_family();
Family parseq_family();
std::vector<Family> causal_families();
/// Those that lay a rearranged text under a causal mask.
std::vector<Family> shuffled_families();
/// Those that predict at a blank or a query, and "custom".
std::vector<Family> blank_families();

/// A `length_of` for a square mask with a slot for each token.
inline int square_side(const StreamMasks& masks, int /*steps*/) {
  return masks.mask.is_square() ? masks.mask.size() : 0;
}

/// The order that `reuse_len` and `perm_size` make of the given one: the parts and blocks run from
/// left to right, and each block of a part follows that part's first. Throws if they do not fit.
Order blocked_order(const Parameters& parameters);

/// The positions that an XLNet mask keeps from their own token, as it must a target.
std::vector<int> hidden_from_themselves(const Visibility& mask);

}  // namespace permlens
