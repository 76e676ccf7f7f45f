#include "core/audit/cover.hpp"

#include <algorithm>
#include <bit>

#include "core/base/strings.hpp"

namespace permlens {
namespace {

bool has_all_bits(BitsView bits, BitsView part) {
  for (std::size_t word = 0; word < bits.size(); ++word) {
    if ((part[word] & ~bits[word]) != 0) return false;
  }
  return true;
}

Visibility borders_of(const Visibility& forbidden) {
  const Visibility allowed = forbidden.inverted();
  return forbidden.edited([&](int row, BitsSpan bits) {
    const BitsView open = allowed.row(row);
    for (std::size_t word = 0; word < bits.size(); ++word) {
      const BitWord from_left = word > 0 ? open[word - 1] >> 63U : 0;
      const BitWord from_right = word + 1 < bits.size() ? open[word + 1] << 63U : 0;
      bits[word] &= open[word] << 1U | open[word] >> 1U | from_left | from_right;
    }
  });
}

}  // namespace

Cover::Cover(Visibility forbidden, const Visibility& wanted)
    : forbidden_(std::move(forbidden)), borders_(borders_of(forbidden_)) {
  for (int row = 0; row < wanted.rows(); ++row) {
    untested_.emplace_back(wanted.row(row).begin(), wanted.row(row).end());
    if (!wanted.is_empty(row)) open_rows_.push_back(row);
  }
  std::ranges::stable_sort(open_rows_, std::greater<>(),
                           [](int row) { return std::countr_zero(row + 1U); });
}

std::optional<Bits> Cover::next_test() const {
  if (open_rows_.empty()) return std::nullopt;
  // Each row that joins the test narrows `tokens` to those that are forbidden to it. It must leave
  // the tokens for which the earlier rows joined.
  Bits tokens(words_for(forbidden_.columns()), ~BitWord{0});
  Bits promised(tokens.size());
  Bits gain;
  for (const bool only_borders : {true, false}) {
    for (const int row : open_rows_) {
      if (!has_all_bits(forbidden_.row(row), promised)) continue;
      gain = untested_[row];
      keep_bits(gain, tokens);
      if (only_borders) keep_bits(gain, borders_.row(row));
      if (is_clear(gain)) continue;
      add_bits(promised, gain);
      keep_bits(tokens, forbidden_.row(row));
    }
  }
  return tokens;
}

std::vector<int> Cover::note_test(BitsView tokens) {
  std::vector<int> watched;
  for (int row = 0; row < forbidden_.rows(); ++row) {
    if (!has_all_bits(forbidden_.row(row), tokens)) continue;
    watched.push_back(row);
    drop_bits(untested_[row], tokens);
  }
  std::erase_if(open_rows_, [this](int row) { return is_clear(untested_[row]); });
  return watched;
}

Visibility Cover::untested() const {
  return Visibility::by_rows(count_of(untested_), forbidden_.columns(),
                             [this](int row, BitsSpan bits) { add_bits(bits, untested_[row]); });
}

}  // namespace permlens
