#pragma once

#include <emscripten/val.h>

#include <span>

namespace permlens {

using Js = emscripten::val;

/// A view for JavaScript, which lasts only until the next allocation.
template <typename Value>
Js bytes_for_js(std::span<const Value> values) {
  return Js(emscripten::typed_memory_view(values.size_bytes(),
                                          reinterpret_cast<const std::uint8_t*>(values.data())));
}
inline Js bytes_for_js(std::string_view bytes) {
  return bytes_for_js(std::span<const char>(bytes));
}

/// From a typed array that has exactly as many bytes.
template <typename Value>
void copy_from_js(const Js& array, std::span<Value> values) {
  bytes_for_js(std::span<const Value>(values)).template call<void>("set", array);
}

}  // namespace permlens
