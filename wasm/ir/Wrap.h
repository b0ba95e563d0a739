#pragma once

// The linker's `--wrap` routes every call of a function of MLIR through a
// wrapper of ours, and MLIR stays unpatched. A wrapper is for what no hook of
// MLIR's own reports. It adds to the real call, and does not stand in for it.

/// Declares `real<Name>`, and opens the definition of its wrapper. A member
/// function takes `this` first. The build finds the mangled names by searching
/// the sources for this macro, so each has to be one string literal.
#define WRAP(Result, Name, mangled, ...)                                       \
  Result real##Name(__VA_ARGS__) asm("__real_" mangled);                       \
  Result wrap##Name(__VA_ARGS__) asm("__wrap_" mangled);                       \
  Result wrap##Name(__VA_ARGS__)
