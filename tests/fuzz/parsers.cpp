// A libFuzzer target for the parsers that are our own. PERMLENS_PARSER picks one.

#include <cstdlib>
#include <fstream>
#include <sstream>

#include "core/check/report.hpp"
#include "core/check/writer.hpp"
#include "core/checkpoint/tensor_index.hpp"
#include "core/setup/lecture_file.hpp"

namespace permlens {
namespace {

void check_extents(const TensorIndex& index, std::size_t file_size) {
  for (const auto& entry : index) {
    if (entry.second.offset > file_size ||
        entry.second.byte_count > file_size - entry.second.offset)
      std::abort();
  }
}

void check_read_back(const Reading& reading) {
  if (!reading.lack.empty() || reading.layout.losses.empty()) return;
  std::vector<Message> notes;
  const Paste written = read_paste(write_masks(reading, MaskFormat::numpy));
  const CheckedMask mask = mask_from_paste(written, {}, {}, Spelling::window, notes);
  if (Checker(mask, Spelling::window).report(0).reading.masks != reading.masks) std::abort();
}

/// Arrays are read from their file a few rows at a time, and only safetensors needs its name.
Paste read_as_file(const std::string& bytes) {
  const Path file = "build-fuzz/input.safetensors";
  std::ofstream(file, std::ios::binary) << bytes;
  return read_paste_file(file);
}

void parse(std::string_view parser, const std::string& bytes) {
  std::istringstream stream(bytes);
  if (parser == "order") {
    Order::parse(bytes, 4);
  } else if (parser == "mask" || parser == "arrays") {
    std::vector<Message> notes;
    const CheckedMask mask =
        mask_from_paste(parser == "mask" ? read_paste(bytes) : read_as_file(bytes), {}, {},
                        Spelling::window, notes);
    Checker checker(mask, Spelling::window);
    check_read_back(checker.report(checker.worst()).reading);
  } else if (parser == "document") {
    const Document document = parse_document(bytes, {}).document;
    masks_for(*document.sentence, document.plan);
    if (document_text(parse_document(document_text(document), {}).document) !=
        document_text(document))
      std::abort();
  } else if (parser == "lesson") {
    lecture_text(parse_lecture(bytes, {}, "it", {}).lecture);
  } else {
    check_extents(
        (parser == "pickle" ? index_legacy_torch : index_safetensors)(stream, bytes.size(), "it"),
        bytes.size());
  }
}

}  // namespace
}  // namespace permlens

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const char* const parser = std::getenv("PERMLENS_PARSER");
  try {
    permlens::parse(parser != nullptr ? parser : "mask", {data, data + size});
  } catch (const permlens::Error&) {
    return 0;  // a refusal is a right answer
  }
  return 0;
}
