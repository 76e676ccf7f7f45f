#pragma once

#include <functional>

#include "core/document/document.hpp"

namespace permlens {

/// A change to whichever document is current when it is applied. It names only what it changes, so
/// a click on a figure that is a moment old undoes nothing newer.
using Edit = std::function<void(Document&)>;

/// The only way in which a document changes. Throws if the edit does not fit it. Selected positions
/// that the sentence no longer has are dropped.
Document edited(Document document, const Edit& edit);

namespace edit {

/// Keeps the order while it fits, and otherwise starts from left to right.
Edit sentence(std::shared_ptr<const Sentence> sentence);
Edit order(Order order);
Edit predict(int count);
/// Divides the blanks, or else the targets, into that many steps.
Edit rounds(int count);
Edit recipe(Recipe recipe);
Edit empty_row(EmptyRow policy);
Edit switch_heads(std::vector<HeadId> heads, bool are_off);
/// Nothing brings every term back.
Edit leave_out(std::optional<Term> term);
/// Nothing returns to the order.
Edit mask(std::optional<CustomMask> mask);
/// Makes the masks custom ones, with the same targets.
Edit change_mask(std::function<Visibility(Visibility)> change);
/// Makes the current plan order A.
Edit pin();
Edit replace(Document document);

Edit set_value(const AnySetting& setting, SettingValue value);
template <typename Value>
Edit set(const Setting<Value>& setting, std::type_identity_t<Value> value) {
  return set_value(setting, Setting<Value>::stored(std::move(value)));
}
Edit settings(Settings settings);
Edit select_row(int position);

Edit in_turn(std::vector<Edit> edits);

}  // namespace edit
}  // namespace permlens
