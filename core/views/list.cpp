#include "core/views/list.hpp"

#include "core/views/check/check.hpp"
#include "core/views/compare/compare.hpp"
#include "core/views/grids/grids.hpp"
#include "core/views/heads/heads.hpp"
#include "core/views/orders/orders.hpp"
#include "core/views/steps/steps.hpp"
#include "core/views/train/train.hpp"
#include "core/views/wiring/wiring.hpp"

namespace permlens {

const std::vector<const View*>& all_views() {
  static const std::vector<const View*> views{
      &grids_view(),  &wiring_view(),  &steps_view(), &heads_view(),
      &orders_view(), &compare_view(), &check_view(), &train_view(),
  };
  return views;
}

std::vector<std::string> figure_names() {
  std::vector<std::string> names;
  for (const View* view : all_views())
    names.insert(names.end(), view->declared.figures.begin(), view->declared.figures.end());
  return names;
}

const View& view_named(const std::string& figure) {
  for (const View* view : all_views()) {
    if (std::ranges::count(view->declared.figures, figure) > 0) return *view;
  }
  fail("There is no figure \"{name}\". Use one of: {names}.",
       {{"name", excerpt(figure)}, {"names", joined(figure_names(), ", ")}});
}

}  // namespace permlens
