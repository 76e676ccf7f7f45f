#include "core/checkpoint/download.hpp"

#include <future>
#include <ostream>

#include "app/cli/command.hpp"
#include "core/model/language_model.hpp"

namespace permlens {
namespace {

int run(const Arguments& arguments, const Console& console) {
  if (!arguments.has("NAME"))
    fail("Name the model, as in: permlens download xlnet/xlnet-base-cased");
  Progress progress;
  auto folder = std::async(std::launch::async, [&] {
    return download_model(arguments.text("NAME"), model_types(), progress);
  });
  for (int shown_tenths = 0;
       folder.wait_for(std::chrono::milliseconds(200)) != std::future_status::ready;) {
    const auto tenths = static_cast<int>(10 * progress.fraction());
    if (std::exchange(shown_tenths, tenths) < tenths)
      console.err << fmt::format("Downloading {}: {}%\n", arguments.text("NAME"), 10 * tenths);
  }
  console.out << folder.get().string() << '\n';
  return 0;
}

}  // namespace

Command download_command() {
  return {"download",
          "Fetch a model into the Hugging Face cache",
          {{"NAME", "NAME", "Such as xlnet/xlnet-base-cased"}},
          run};
}

}  // namespace permlens
