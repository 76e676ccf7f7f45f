#include "core/train/recipe.hpp"

#include <algorithm>

#include "core/base/error.hpp"
#include "core/base/strings.hpp"
#include "core/train/attention.hpp"

namespace permlens::train {
namespace {

[[noreturn]] void refuse_recipe() { fail("The recipe of its trained model is damaged."); }

}  // namespace

void OwnMask::check() const {
  if (visibility.size() < 2 || visibility.size() > longest_sentence)
    fail("A mask to train under has 2 to {limit} tokens, and this one has {count}.",
         {{"limit", longest_sentence}, {"count", visibility.size()}});
  if (targets.empty()) fail("This mask has no target, so there is nothing to learn.");
}

std::string OwnMask::text() const {
  std::string rows;
  for (int row = 0; row < visibility.size(); ++row) {
    rows += row > 0 ? "/" : "";
    for (int column = 0; column < visibility.size(); ++column)
      rows += visibility.sees(row, column) ? '0' : '1';
  }
  return rows + " " + joined_from_one(targets) + " " + name_of(empty_row);
}

std::optional<OwnMask> OwnMask::parse(std::string_view text) {
  if (text.empty()) return std::nullopt;
  const auto parts = split(text, ' ');
  const auto rows = split(parts[0], '/');
  const auto is_row = [&](std::string_view row) {
    return row.size() == rows.size() && row.find_first_not_of("01") == row.npos;
  };
  if (parts.size() != 3 || !std::ranges::all_of(rows, is_row)) refuse_recipe();
  OwnMask mask{Visibility::from(count_of(rows),
                                [&](int row, int column) { return rows[row][column] == '0'; }),
               parse_positions(parts[1], count_of(rows), verbatim("targets")),
               parse_name<EmptyRow>(parts[2], verbatim("empty_row"))};
  mask.check();
  return mask;
}

std::shared_ptr<const Corpus> Recipe::read_corpus() const {
  if (mask) mask->check();
  return std::make_shared<const Corpus>(corpus, mask ? mask->visibility.size() : 0);
}

std::string ModelName::text() const {
  return "trained;scheme=" + name_of(recipe.scheme) + ";layers=" + std::to_string(recipe.layers) +
         ";steps=" + std::to_string(steps) + ";seed=" + std::to_string(recipe.seed) +
         ";mask=" + (recipe.mask ? recipe.mask->text() : "") + ";corpus=" + recipe.corpus;
}

ModelName ModelName::parse(std::string_view name) {
  // The corpus comes last, since it may hold any character.
  const auto next = [&name](const std::string& key) {
    name.remove_prefix(std::min(name.find(';'), name.size()));
    if (!name.starts_with(";" + key + "=")) refuse_recipe();
    name.remove_prefix(key.size() + 2);
    return key == "corpus" ? name : name.substr(0, name.find(';'));
  };
  const auto number = [&](const std::string& key, int lowest, int highest) {
    return parse_bounded_integer(next(key), lowest, highest, key);
  };
  ModelName parsed;
  parsed.recipe.scheme = parse_name<Scheme>(next("scheme"), verbatim("scheme"));
  parsed.recipe.layers = number("layers", 1, most_layers);
  parsed.steps = number("steps", 0, most_steps);
  parsed.recipe.seed = number("seed", 0, INT_MAX);
  parsed.recipe.mask = OwnMask::parse(next("mask"));
  parsed.recipe.corpus = next("corpus");
  if (parsed.recipe.scheme == Scheme::custom && !parsed.recipe.mask) refuse_recipe();
  return parsed;
}

}  // namespace permlens::train
