// permlens.exe, which is started with a double click. It has no console, so a box shows what it
// says.

#include <windows.h>

#include <sstream>

#include "app/cli/command_line.hpp"
#include "app/desktop/system/system.hpp"
#include "app/desktop/window_command.hpp"

int main(int count, char** words) {
  std::istringstream nothing;
  std::ostringstream output;
  std::ostringstream notes;
  const int status = permlens::run_command_line(
      permlens::start_console(count, words), {nothing, output, notes}, permlens::window_command());
  const std::string text = output.str() + (status != 0 ? notes.str() : "");
  if (!text.empty())
    MessageBoxW(nullptr, permlens::Path(text).c_str(), L"permlens",
                status != 0 ? MB_ICONERROR : MB_OK);
  return status;
}
