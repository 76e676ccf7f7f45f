#include "core/hub/download.hpp"

#include <ostream>

#include "app/cli/command.hpp"

namespace permlens {
namespace {

int download(const Arguments& arguments, const Console& console) {
  if (!arguments.has("NAME"))
    fail("Name the model, as in: permlens download xlnet/xlnet-base-cased");
  const std::string& name = arguments.text("NAME");
  const Path folder = console.result_of<Path>(
      tr("Downloading {model}", {{"model", excerpt(name)}}), [&](Progress& progress) -> Task<Path> {
        co_return download_model(name, model_types(), progress);
      });
  console.out << folder.string() << '\n';
  return 0;
}

}  // namespace

Command download_command() {
  return {"download",
          tr("Fetch a model into the Hugging Face cache"),
          {{"NAME", "NAME", tr("Such as xlnet/xlnet-base-cased")}},
          {},
          download};
}

}  // namespace permlens
