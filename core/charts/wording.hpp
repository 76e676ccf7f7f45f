#pragma once

#include "core/document/snapshot.hpp"

// The sentences that explain a state. Positions and steps count from 1 in all of them.

namespace permlens {

/// A token's label, made safe to quote in running text.
std::string token_name(const Token& token);
/// The same in quotation marks, without which "sees the, because the comes first" is unreadable.
Message quoted_token(const Token& token);
/// A word that occurs twice gets its position too.
Message quoted_token(const Tokens& tokens, int position);
Message token_list(const Tokens& tokens, const std::vector<int>& positions, int most = 6);
/// The memory's columns come first.
const Token& column_token(const Snapshot& snapshot, int column);

/// "p(York | is, a, city, New)". A longer context than `most` keeps the tokens that stand nearest
/// to the target, since those tell the most.
std::string factor_text(const Tokens& tokens, const Masks& masks, int target, int most,
                        bool has_memory = false);
/// The same for the snapshot's own masks. Its memory stands in the context as "mem".
std::string factor_text(const Snapshot& snapshot, int target, int most);
/// "log p = −5.67", or the same sum under a name that claims no probability.
Message total_text(const Snapshot& snapshot, double total, int digits);

/// What a token is, with a word on the odd ones.
Message explain_token(const Snapshot& snapshot, int position);

/// Why a cell is visible or hidden, with its weight if one is given. Memory columns are negative.
Message explain_cell(const Snapshot& snapshot, Stream stream, int row, int column,
                     std::optional<float> weight = std::nullopt);

/// What the prediction at a position may use.
Message explain_prediction(const Snapshot& snapshot, int position);
/// The same, but only the tokens in view where nothing else is remarkable.
Message explain_context(const Snapshot& snapshot, int position);
/// Why that prediction should be read with care, or nothing.
Message prediction_caveat(const Snapshot& snapshot, int position);
/// Why there is no prediction to show, or nothing.
Message missing_prediction_text(const Snapshot& snapshot);
/// Why the masks have no order to show, or nothing.
Message missing_order_text(const Snapshot& snapshot);

/// For a published XLNet with few tokens and no memory, or else nothing.
Message short_text_caveat(const Snapshot& snapshot);
/// For a typed separator that gives no segments, or else nothing.
Message separator_caveat(const Snapshot& snapshot);

/// A distance between predictions, which shows as "0" only if it is exactly that.
std::string movement_text(double distance);
/// "3–7 of 20", for `count` items from the index `first` on.
Message range_text(int first, int count, int total);

Message stream_title(Stream stream);
/// The same, but for a model that has one stream only.
Message stream_title(const Snapshot& snapshot, Stream stream);
/// The same in one word, for a button.
Message stream_label(const Snapshot& snapshot, Stream stream);
/// "layer 4, head 3" or "layer 4, mean of heads".
Message head_name(int layer, int head);
Message model_credit(const Snapshot& snapshot);
/// Where a figure's numbers come from.
Message source_caption(const Snapshot& snapshot, Stream stream, int layer, int head);

}  // namespace permlens
