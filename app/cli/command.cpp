#include "app/cli/command.hpp"

#include <algorithm>

#include "core/views/list.hpp"

namespace permlens {
namespace {

Option option_for(const AnySetting& setting, bool names_view) {
  Option option{setting.option, setting.placeholder, setting.help};
  if (option.value.empty() && !setting.words.empty()) {
    option.value = joined(setting.words, "|");
    if (option.value.size() > 16) {
      option.value = "NAME";
      option.help = tr("{help}: {choices}",
                       {{"help", option.help}, {"choices", joined(setting.words, ", ")}});
    }
  }
  for (const View* view : all_views()) {
    if (names_view && std::ranges::count(view->declared.settings, &setting) > 0)
      option.help =
          tr("[{figure}] {help}", {{"figure", view->declared.figures[0]}, {"help", option.help}});
  }
  return option;
}

}  // namespace

std::vector<Option> all_options(const Command& command) {
  std::vector<Option> options = command.options;
  const bool has_figures = std::ranges::count(command.settings, &setting::figure) > 0;
  for (const AnySetting* setting : command.settings) {
    const Option option = option_for(*setting, has_figures);
    if (option.name.empty()) continue;
    const auto same = std::ranges::find(options, option.name, &Option::name);
    if (same == options.end()) {
      options.push_back(option);
    } else {
      same->help = lines_of({same->help, option.help});
    }
  }
  options.push_back({"--language", "en|zh-CN|zh-TW",
                     command.name == "export"
                         ? tr("The language of all text; en+zh-CN or en+zh-TW gives two")
                         : tr("The language of all text")});
  return options;
}

}  // namespace permlens
