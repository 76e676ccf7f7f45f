#include "core/document/history.hpp"

namespace permlens {
namespace {
constexpr std::size_t undo_depth = 200;
}  // namespace

bool History::differs_from_settled(Document document) const {
  document.view = settled_.view;
  return document != settled_;
}

void History::settle(Document document) {
  if (differs_from_settled(document)) {
    past_.push_back(settled_);
    if (past_.size() > undo_depth) past_.pop_front();
    future_.clear();
  }
  settled_ = std::move(document);
  preview_.reset();
}

void History::apply(const Action& action) {
  Document next = applied(current(), action);
  if (preview_ && std::holds_alternative<action::SetView>(action)) {
    settled_ = applied(settled_, action);
    preview_ = std::move(next);
    return;
  }
  commit_preview();
  settle(std::move(next));
}

void History::preview(const Action& action) { preview_ = applied(settled_, action); }

void History::commit_preview() {
  if (preview_) settle(*preview_);
}

void History::travel(std::deque<Document>& from, std::deque<Document>& to) {
  commit_preview();
  if (from.empty()) return;
  to.push_back(settled_);
  settled_ = applied(from.back(), action::SetView{settled_.view});
  from.pop_back();
}

void History::undo() { travel(past_, future_); }
void History::redo() { travel(future_, past_); }

}  // namespace permlens
