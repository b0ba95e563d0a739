#pragma once

#include "llvm/ADT/STLFunctionalExtras.h"

namespace explorer {

/// Runs its argument on a larger stack than the caller's.
using StackSwitch = void (*)(llvm::function_ref<void()> work);

/// Set by a host whose own stack is too small for the deepest IR allowed.
inline StackSwitch switchStack = nullptr;

/// Runs `work`, which recurses through `nesting` levels of IR.
inline void withStackFor(int nesting, llvm::function_ref<void()> work) {
  constexpr int fitsAnyStack = 200;
  if (switchStack && nesting > fitsAnyStack)
    switchStack(work);
  else
    work();
}

} // namespace explorer
