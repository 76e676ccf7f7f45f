#pragma once

#include "app/shell/frame.hpp"
#include "core/views/check/pasting.hpp"

namespace permlens {

/// Bringing a mask into Check, and taking it out again.
class MaskTools {
 public:
  /// Both make the mask the document's, and show Check.
  void paste_mask(Session& session, const Display& display);
  void open_mask(Session& session, const Path& file);

  [[nodiscard]] Tools tools(Frame& frame);

  /// While a mask waits for a text of its size, takes a bar off `room`. Returns whether it did.
  bool draw_misfit(Frame& frame, Box& room);

 private:
  void read_in_background(Session& session, std::function<Paste()> read);
  void receive(Session& session, const PastedForCheck& pasted);

  std::optional<PastedForCheck> misfit_;
  std::weak_ptr<OpenDocument> misfit_owner_;
};

}  // namespace permlens
