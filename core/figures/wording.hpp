#pragma once

#include "core/analysis/snapshot.hpp"

// The sentences that explain a state. Positions and steps count from 1 in all of them.

namespace permlens {

/// A token's label, made safe to quote in running text.
std::string token_name(const Tokens& tokens, int position);
/// The same in quotation marks, without which "sees the, because the comes first" is unreadable.
/// A word that occurs twice gets its position too.
std::string quoted_token(const Tokens& tokens, int position);
std::string token_list(const Tokens& tokens, const std::vector<int>& positions, int most = 6);

/// "p(York | is, a, city, New)". A longer context than `most` keeps its latest steps.
std::string factor_text(const Tokens& tokens, const Masks& masks, int target, int most);

/// What a token is, with a word on the odd ones.
std::string explain_token(const Snapshot& snapshot, int position);

/// Why a cell is visible or hidden, with its weight if one is given. Memory columns are negative.
std::string explain_cell(const Snapshot& snapshot, const Masks& masks, Stream stream, int row,
                         int column, std::optional<float> weight);

/// What the prediction at a position may use.
std::string explain_prediction(const Snapshot& snapshot, const Masks& masks, int position);
/// Why that prediction should be read with care, or nothing.
std::string prediction_caveat(const Snapshot& snapshot, const Masks& masks, int position);

/// For a pretrained XLNet with few tokens and no memory, or else nothing.
std::string short_text_caveat(const Snapshot& snapshot);

/// A distance between predictions, which shows as "0" only if it is exactly that.
std::string movement_text(double distance);

std::string stream_title(Stream stream);
/// The same, but for a model that has one stream only.
std::string stream_title(const Snapshot& snapshot, Stream stream);
/// "layer 4, head 3" or "layer 4, mean of heads".
std::string head_name(int layer, int head);

}  // namespace permlens
