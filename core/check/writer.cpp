#include "core/check/writer.hpp"

#include <fmt/format.h>

namespace permlens {
namespace {

std::string header_comment(const Subject& subject, char sign) {
  return fmt::format("{0} {1}\n{0} 1 = the row may {2}attend to the column\n", sign,
                     check_command_text(subject),
                     written_ones(subject) == Ones::hidden ? "not " : "");
}

std::string python_masks(const Subject& subject, bool is_torch) {
  const Reads& reads = subject.reads;
  const bool is_perm_mask = subject.layout.streams == Streams::tied;
  const auto assignment = [&](const char* name, const Visibility& mask) {
    return fmt::format("{} = {}({}\n    [{}],\n{}, dtype={}.{})\n", name,
                       is_torch ? "torch.tensor" : "np.array", is_perm_mask ? "[[" : "[",
                       joined(written_rows(subject, mask, ", "), "],\n    ["),
                       is_perm_mask ? "]]" : "]", is_torch ? "torch" : "np",
                       is_perm_mask ? "float32" : (is_torch ? "bool" : "bool_"));
  };
  return (is_torch ? "import torch\n\n" : "import numpy as np\n\n") + header_comment(subject, '#') +
         (reads.content
              ? assignment("query_mask", reads.mask) + assignment("content_mask", *reads.content)
              : assignment(is_perm_mask ? "perm_mask" : "mask", reads.mask));
}

std::string latex_masks(const Subject& subject) {
  const Reads& reads = subject.reads;
  const auto matrix = [&](const char* name, const Visibility& mask) {
    return latex_matrix(name, written_rows(subject, mask, " & "), mask.columns());
  };
  return header_comment(subject, '%') + "\\[\n" +
         (reads.content ? matrix("M_h", *reads.content) + "\n\\qquad\n" + matrix("M_g", reads.mask)
                        : matrix("M", reads.mask)) +
         "\n\\]\n";
}

}  // namespace

Ones written_ones(const Subject& subject) {
  if (subject.is_example && subject.options.contains("ones"))
    return parse_name<Ones>(subject.options.at("ones"), option_name("ones", subject.door));
  return subject.family->ones.value_or(subject.reading.ones);
}

std::vector<std::string> written_rows(const Subject& subject, const Visibility& mask,
                                      std::string_view separator) {
  return perm_mask_rows(written_ones(subject) == Ones::hidden ? mask : mask.inverted(), separator);
}

std::string check_command_text(const Subject& subject) {
  CheckOptions options = settled_options(subject);
  if (subject.depth.empty_row == EmptyRow::uniform)
    options["empty-row"] = name_of(EmptyRow::uniform);
  return "permlens check " + options_text(options);
}

std::string write_masks(const Subject& subject, MaskFormat format, Stream stream) {
  if (format == MaskFormat::latex) return latex_masks(subject);
  if (format != MaskFormat::csv) return python_masks(subject, format == MaskFormat::pytorch);
  const Reads& reads = subject.reads;
  const Visibility& mask = stream == Stream::content && reads.content ? *reads.content : reads.mask;
  return joined(written_rows(subject, mask, ","), "\n") + "\n";
}

}  // namespace permlens
