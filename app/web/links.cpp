#include "app/web/links.hpp"

#include <zlib.h>

#include "core/base/error.hpp"
#include "core/base/limits.hpp"

namespace permlens {
namespace {

constexpr std::size_t most_link_bytes = 48'000;  // 64,000 characters, which browsers still open
constexpr std::size_t most_linked_text = 8 * megabyte;

}  // namespace

std::string compressed_for_link(std::string_view text) {
  std::string bytes(most_link_bytes, '\0');
  uLongf size = bytes.size();
  if (text.size() > most_linked_text || compress2(reinterpret_cast<Bytef*>(bytes.data()), &size,
                                                  reinterpret_cast<const Bytef*>(text.data()),
                                                  text.size(), Z_BEST_COMPRESSION) != Z_OK)
    fail("This state is too large for a link. Export it as an interactive page instead.");
  return bytes.substr(0, size);
}

std::string text_of_link(std::string_view bytes) {
  std::string text(most_linked_text, '\0');
  uLongf size = text.size();
  if (uncompress(reinterpret_cast<Bytef*>(text.data()), &size,
                 reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()) != Z_OK)
    fail("The link is cut short or damaged, so the page opens as usual. Ask for the whole link.");
  return text.substr(0, size);
}

}  // namespace permlens
