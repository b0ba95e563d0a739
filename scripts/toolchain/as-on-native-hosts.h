// Two of MLIR's sources take for granted what holds on native 64-bit hosts and
// not under Emscripten. This header is put in front of them.

#include "llvm/Support/Format.h"

#include <cstdint>

// Emscripten's macro gives a `long`, though its `int64_t` is a `long long`.
// TosaValidation.cpp needs the two to be one type.
#undef INT64_C
#define INT64_C(c) c##LL

namespace llvm {
/// PassStatistics.cpp passes 64-bit numbers for `%*u` and `%-*s`. A native host
/// gives each argument a register or a slot of 64 bits, and WebAssembly packs
/// them, so that each one after the first would be read from the wrong place.
inline auto format(const char *pattern, size_t width, uint64_t value,
                   size_t nameWidth, const char *name, const char *text) {
  return format(pattern, static_cast<int>(width), static_cast<unsigned>(value),
                static_cast<int>(nameWidth), name, text);
}
} // namespace llvm
