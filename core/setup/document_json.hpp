#pragma once

#include "core/setup/document_file.hpp"
#include "core/setup/fields.hpp"

// What a lecture's file shares with a document's.

namespace permlens {

OrderedJson document_json(const Document& document);

OrderedJson write_source(const Source& source);
Source read_source(const Fields& fields);
OrderedJson write_checked_mask(const CheckedMask& mask);
CheckedMask read_checked_mask(const Fields& fields);

OrderedJson write_origin(const Origin& origin);
Origin read_origin(const Fields& fields);

/// A key a line, but lists of numbers, and objects from `flat_depth` on, stand on one.
std::string pretty_json(const OrderedJson& value, int flat_depth);

}  // namespace permlens
