#include <windows.h>
// The other headers of Windows need that one first.
#include <fcntl.h>
#include <imm.h>
#include <io.h>
#include <shellapi.h>
#include <shobjidl.h>
#include <wrl/client.h>

#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3.h>
#include <GLFW/glfw3native.h>
#include <cairo.h>

#include <atomic>
#include <cstring>
#include <span>

#include "app/desktop/system/system.hpp"
#include "core/base/error.hpp"
#include "core/base/platform.hpp"

namespace permlens {
namespace {

using Microsoft::WRL::ComPtr;

std::atomic<HWND> main_window{nullptr};

/// A thread needs COM started while it shows a dialog.
class ComSession {
 public:
  ComSession() { CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED); }
  ~ComSession() { CoUninitialize(); }
  ComSession(const ComSession&) = delete;
  ComSession& operator=(const ComSession&) = delete;
};

void check_dialog(HRESULT outcome) {
  if (FAILED(outcome))
    fail("The file dialog of {program} failed, so permlens shows its own.",
         {{"program", verbatim("Windows")}});
}

/// The picture as a bitmap with its header, on white, for programs that take no PNG.
std::string bitmap_of(std::string_view png) {
  const auto read = [](void* rest, unsigned char* bytes, unsigned count) {
    auto& unread = *static_cast<std::string_view*>(rest);
    unread.remove_prefix(unread.copy(reinterpret_cast<char*>(bytes), count));
    return CAIRO_STATUS_SUCCESS;
  };
  const std::unique_ptr<cairo_surface_t, decltype(&cairo_surface_destroy)> image(
      cairo_image_surface_create_from_png_stream(read, &png), cairo_surface_destroy);
  cairo_t* painter = cairo_create(image.get());
  cairo_set_operator(painter, CAIRO_OPERATOR_DEST_OVER);
  cairo_set_source_rgb(painter, 1, 1, 1);
  cairo_paint(painter);
  cairo_destroy(painter);

  const BITMAPINFOHEADER header{sizeof header,
                                cairo_image_surface_get_width(image.get()),
                                cairo_image_surface_get_height(image.get()),
                                1,
                                32,
                                BI_RGB};
  std::string bytes(reinterpret_cast<const char*>(&header), sizeof header);
  const auto* pixels = reinterpret_cast<const char*>(cairo_image_surface_get_data(image.get()));
  const std::size_t stride = cairo_image_surface_get_stride(image.get());
  for (int row = header.biHeight - 1; row >= 0; --row) bytes.append(pixels + row * stride, stride);
  return bytes;
}

/// The clipboard must be open. It keeps the memory.
bool offer(UINT format, std::string_view bytes) {
  HGLOBAL memory = GlobalAlloc(GMEM_MOVEABLE, bytes.size());
  if (memory == nullptr) return false;
  std::memcpy(GlobalLock(memory), bytes.data(), bytes.size());
  GlobalUnlock(memory);
  if (SetClipboardData(format, memory) != nullptr) return true;
  GlobalFree(memory);
  return false;
}

}  // namespace

std::vector<std::string> start_console(int /*count*/, char** /*words*/) {
  // Text mode would damage an array that is piped in.
  for (FILE* stream : {stdin, stdout}) _setmode(_fileno(stream), _O_BINARY);
  // The console outlives the program, so it gets its own code page back.
  static const UINT code_page = GetConsoleOutputCP();
  SetConsoleOutputCP(CP_UTF8);
  std::atexit([] { SetConsoleOutputCP(code_page); });

  int count = 0;
  wchar_t** wide = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> words;
  for (const wchar_t* word : std::span(wide, count).subspan(1))
    words.push_back(Path(word).string());
  LocalFree(static_cast<void*>(wide));
  return words;
}

void set_main_window(GLFWwindow* window) {
  main_window = window != nullptr ? glfwGetWin32Window(window) : nullptr;
  place_input_method(std::nullopt);
}

void place_input_method(const std::optional<Box>& field) {
  // Outside a field it is off, or it would swallow the shortcuts that are single letters.
  ImmAssociateContextEx(main_window, nullptr, field ? IACE_DEFAULT : 0);
  if (!field) return;
  HIMC context = ImmGetContext(main_window);
  COMPOSITIONFORM place{CFS_POINT,
                        {static_cast<LONG>(field->x), static_cast<LONG>(field->bottom())}};
  ImmSetCompositionWindow(context, &place);
  ImmReleaseContext(main_window, context);
}

bool has_system_dialog() { return true; }

std::optional<Path> ask_system_for_path(Choose what, const Path& start, Progress& /*progress*/) {
  const ComSession session;
  const bool saves = what == Choose::file_to_save;
  ComPtr<IFileDialog> dialog;
  check_dialog(CoCreateInstance(saves ? CLSID_FileSaveDialog : CLSID_FileOpenDialog, nullptr,
                                CLSCTX_INPROC_SERVER, IID_PPV_ARGS(dialog.GetAddressOf())));
  FILEOPENDIALOGOPTIONS options = 0;
  dialog->GetOptions(&options);
  dialog->SetOptions(options | FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR |
                     (what == Choose::folder ? FILEOPENDIALOGOPTIONS{FOS_PICKFOLDERS} : 0));
  if (saves) dialog->SetFileName(start.filename().c_str());
  if (saves && start.has_extension()) dialog->SetDefaultExtension(start.extension().c_str() + 1);

  // A program that was double-clicked works in its own folder, which is no place for a user's
  // files.
  const Path folder = absolute(start).parent_path().make_preferred();
  if (ComPtr<IShellItem> item; folder != executable_path().parent_path() &&
                               SUCCEEDED(SHCreateItemFromParsingName(
                                   folder.c_str(), nullptr, IID_PPV_ARGS(item.GetAddressOf()))))
    dialog->SetFolder(item.Get());

  const HRESULT outcome = dialog->Show(main_window);
  if (outcome == HRESULT_FROM_WIN32(ERROR_CANCELLED)) return std::nullopt;
  check_dialog(outcome);
  ComPtr<IShellItem> chosen;
  check_dialog(dialog->GetResult(chosen.GetAddressOf()));
  wchar_t* name = nullptr;
  check_dialog(chosen->GetDisplayName(SIGDN_FILESYSPATH, &name));
  const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owner(name, CoTaskMemFree);
  return Path(name);
}

void put_png_on_clipboard(const std::string& png, Progress& /*progress*/) {
  const std::string bitmap = bitmap_of(png);
  const bool worked = OpenClipboard(main_window) != FALSE && EmptyClipboard() != FALSE &&
                      offer(RegisterClipboardFormatW(L"PNG"), png) && offer(CF_DIB, bitmap);
  CloseClipboard();
  if (!worked)
    fail("{program} could not reach the clipboard. Save the figure as a file instead.",
         {{"program", verbatim("permlens")}});
}

}  // namespace permlens
