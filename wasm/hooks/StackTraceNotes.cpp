// MLIR's parser formats a note for LLVM's stack trace at every operation that
// it reads. The engine prints no stack traces, and formatting the notes would
// be a tenth of the time of a parse, so they are left empty.

#include "hooks/Wrap.h"

WRAP(void *, MakeNote, "_ZN4llvm22PrettyStackTraceFormatC1EPKcz", void *note,
     const char *format, ...) {
  return realMakeNote(note, "");
}
