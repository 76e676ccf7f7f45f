#pragma once

#include "app/toolkit/spot.hpp"

// What is on screen, as a screen reader is to be told.

namespace permlens {

/// One element. Its role and the names of its states are ARIA's.
struct Element {
  std::string role;
  std::string name;
  std::string id;  // `event::Focus` takes it. It is empty for what cannot have the focus.
  std::map<std::string, std::string> states;
  std::string text;
  Box box;
  std::vector<Element> children;
};

struct PlacedControl {
  Control control;
  Box box;
};

/// The order in which the eye, the Tab key and a screen reader go over the screen.
inline std::pair<int, float> reading_place(const Box& box) {
  return {static_cast<int>(std::floor((box.y + std::min(box.height, 50.0F) / 2) / 20)), box.x};
}

/// Those controls and the canvas's areas, in reading order. Of a large table it gives the cells
/// around `spot`, which is in the area `focus`.
std::vector<Element> describe(const Canvas& canvas, const std::vector<PlacedControl>& controls,
                              const std::string& focus, Spot spot);

}  // namespace permlens
