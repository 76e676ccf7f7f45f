#pragma once

#include "core/panels/panel.hpp"

// This is the only code that divides a room among panels, for every medium.

namespace permlens {

/// The width that panels need side by side, in their cards.
float least_width(const Medium& medium, std::span<const Panel> panels);
/// The height that they need in one row, below their lines.
float least_height(std::span<const Panel> panels);
/// The size of a page that suits them.
Point natural_size(const Medium& medium, std::span<const Panel> panels);
/// As few pages as hold them, each with all the lines. The last is filled up from the one before.
std::vector<Panels> pages_of_panels(const Medium& medium, const Panels& panels, float width);

/// Panels in a room of a given width. The lines come first. Then comes the leading row: as many
/// main panels as fit, and as many others as fit beside them. The rest go below, or are left for
/// further pages. Main panels that do not fit take turns on a screen, and wrap on paper.
class Arrangement {
 public:
  /// Where a panel was drawn.
  struct Placed {
    const Panel* panel = nullptr;
    Box card;
    Box picture;  // This is what its title and legend left.
    Box corner;
    bool is_waiting = false;
  };

  /// The canvas, the panels and the snapshots must outlive it. A `live` panel is drawn from
  /// `latest_pass`, so that the others never wait for the model.
  Arrangement(Canvas& canvas, const Panels& panels, const Snapshot& result, float width,
              const Snapshot* latest_pass = nullptr);

  /// The room to keep free at the top right of a card of that width, for the window's buttons.
  std::function<Point(float width)> corner_size = [](float /*width*/) { return Point(0); };

  [[nodiscard]] std::vector<const Panel*> main_panels() const;
  /// The main panels on show are `shown_count` of them, from the index `first_shown` on.
  [[nodiscard]] int shown_count() const { return shown_count_; }
  [[nodiscard]] int first_shown() const { return first_shown_; }
  void show_from(int first) {
    first_shown_ = std::clamp(first, 0, count_of(mains_) - shown_count_);
  }

  // Both take what they use off the top of `room`, which may be more than it has.
  /// Draws the lines and the leading row.
  void draw_lead(Box& room);
  void draw_rest(Box& room);

  [[nodiscard]] const std::vector<Placed>& placed() const { return placed_; }

 private:
  struct Item {
    const Panel* panel = nullptr;
    Card card;
  };
  using Items = std::vector<Item>;

  /// The heights above and below a picture. They are the same along a row, to keep it level.
  struct Margins {
    float heading = 0;
    float legend = 0;
    bool is_note_below = false;
  };

  void leave_out_repeated_titles();
  [[nodiscard]] float row_height(const Items& items, const std::vector<float>& widths,
                                 const Box& room) const;
  void draw_row(Box& room, Items items);
  // Both return the bottom of what they drew.
  float draw_mains(Box box, std::span<Item> items);
  float draw_card(Box box, const Item& item, Margins margins, bool hugs_words);

  Canvas& canvas_;
  Items lines_;
  Items mains_;
  Items beside_;
  Items below_;
  int shown_count_ = 0;
  int first_shown_ = 0;
  std::vector<Placed> placed_;
};

/// Draws all that the medium has room for, and takes it off the top of `room`.
void draw_panels(Canvas& canvas, Box& room, const Panels& panels, const Snapshot& result);

}  // namespace permlens
