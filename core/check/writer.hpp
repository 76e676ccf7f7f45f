#pragma once

#include "core/check/subject.hpp"
#include "core/plm/mask_writer.hpp"

namespace permlens {

/// What 1 means in what is written: as in the family's code, or else as in the user's paste.
Ones written_ones(const Subject& subject);
/// The rows of one of its masks in that sense.
std::vector<std::string> written_rows(const Subject& subject, const Visibility& mask,
                                      std::string_view separator);
/// "permlens check --family causal". The reader takes its options from this line.
std::string check_command_text(const Subject& subject);

/// Ready to paste. CSV has room for one mask and no comment, so it holds that of `stream`.
std::string write_masks(const Subject& subject, MaskFormat format, Stream stream = Stream::query);

}  // namespace permlens
