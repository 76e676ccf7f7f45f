#include "core/document/history.hpp"

#include "core/base/limits.hpp"

namespace permlens {

void History::announce(bool amends) const {
  if (on_change) on_change(settled_, amends);
}

void History::amend(const Edit& edit) {
  preview_.reset();
  settled_ = edited(settled_, edit);
  announce(true);
}

void History::settle(Document document) {
  if (!document.same_but_for_settings(settled_)) {
    past_.push_back(settled_);
    if (std::ssize(past_) > undo_depth) past_.pop_front();
    future_.clear();
  }
  settled_ = std::move(document);
  preview_.reset();
  announce();
}

void History::apply(const Edit& edit) {
  Document next = edited(current(), edit);
  if (preview_ && next.same_but_for_settings(*preview_)) {
    settled_ = edited(settled_, edit::settings(next.settings));
    preview_ = std::move(next);
    return announce();
  }
  commit_preview();
  settle(std::move(next));
}

void History::preview(const Edit& edit) { preview_ = edited(settled_, edit); }

void History::commit_preview() {
  if (preview_) settle(*preview_);
}

void History::travel(std::deque<Document>& from, std::deque<Document>& to) {
  commit_preview();
  if (from.empty()) return;
  to.push_back(settled_);
  settled_ = edited(from.back(), edit::settings(settled_.settings));
  from.pop_back();
  announce();
}

void History::undo() { travel(past_, future_); }
void History::redo() { travel(future_, past_); }

}  // namespace permlens
