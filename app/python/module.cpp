#include <iostream>

#include "app/cli/command_line.hpp"
#include "app/cli/families.hpp"
#include "app/python/binding.hpp"
#include "core/base/platform.hpp"
#include "core/native/disk.hpp"

namespace permlens {
namespace {

/// The module has no window, so the page stands in for it. `page` is set once that is written.
Command page_command(std::string& page) {
  Command command = export_command();
  command.name.clear();
  command.summary =
      tr("See XLNet’s permutation language modelling. With no subcommand, permlens opens its page "
         "in your browser.");
  std::erase_if(command.options, [](const Option& option) { return option.name == "-o,--output"; });
  command.run = [&page, save = command.run](Arguments arguments, const Console& console) {
    create_directories(state_folder());
    const std::string file = arguments.values["--output"] =
        (state_folder() / "permlens.html").string();
    if (!arguments.has("FILE") && !arguments.has("--lesson") && !names_family(arguments))
      arguments.values.try_emplace("--figure", "attention");
    const int status = save(arguments, console);
    console.out << (page = file) << '\n';
    return status;
  };
  return command;
}

std::pair<int, nb::bytes> run_command(const std::vector<nb::bytes>& arguments) {
  std::vector<std::string> words;
  words.reserve(arguments.size());
  for (const nb::bytes& word : arguments) words.emplace_back(view_of_bytes(word));
  std::string page;
  const int status = run_command_line(words, {std::cin, std::cout, std::cerr}, page_command(page));
  return {status, nb::bytes(page.data(), page.size())};
}

void use_assets(const nb::bytes& name) { set_assets_folder(view_of_bytes(name)); }

void raise_value_error(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    PyErr_SetString(PyExc_ValueError, error.what());
  } catch (const std::filesystem::filesystem_error& error) {
    PyErr_SetString(PyExc_ValueError, in_english(message_of(error)).c_str());
  }
}

}  // namespace

FloatArray array_of(std::vector<float> values, const std::vector<std::size_t>& shape) {
  auto* kept = new std::vector<float>(std::move(values));
  const nb::capsule owner(
      kept, [](void* data) noexcept { delete static_cast<std::vector<float>*>(data); });
  return {kept->data(), shape.size(), shape.data(), owner};
}

void work_in_slices(const std::function<bool(Progress::Clock::time_point)>& advance,
                    const std::function<double()>& fraction, nb::handle watcher) {
  while (true) {
    {
      const nb::gil_scoped_release unlocked;
      if (advance(Progress::Clock::now() + std::chrono::milliseconds(100))) return;
    }
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    if (!watcher.is_none()) watcher(fraction());
  }
}

}  // namespace permlens

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param): nanobind's own macro
  using namespace permlens;
  nb::set_leak_warnings(false);  // a notebook's objects outlive the module
  nb::register_exception_translator(raise_value_error);
  module.def("use_assets", use_assets);
  module.def("run_command", run_command);
  bind_checks(module);
  bind_audits(module);
  bind_models(module);
  bind_figures(module);
}
