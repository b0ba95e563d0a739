// Assertions bring the code behind `-debug` with them. Nothing switches that
// output on here, so this header, which is precompiled into MLIR's
// libraries, keeps the code out of the download.

#include "llvm/Support/Debug.h"
#include "llvm/Support/DebugLog.h"

#undef DEBUG_WITH_TYPE
#define DEBUG_WITH_TYPE(...)                                                   \
  do {                                                                         \
  } while (false)

#undef LDBG
#define LDBG(...)                                                              \
  while (false)                                                                \
  ::llvm::nulls()

#undef LDBG_OS
#define LDBG_OS(...)
