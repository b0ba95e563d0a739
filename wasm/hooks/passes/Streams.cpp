#include "hooks/passes/Streams.h"

#include "hooks/Wrap.h"
#include "llvm/Support/raw_ostream.h"

#include <unistd.h>

using namespace explorer;

static Streams *captured = nullptr;

StreamCapture::StreamCapture(Streams &streams) { captured = &streams; }

StreamCapture::~StreamCapture() {
  llvm::outs().flush();
  captured = nullptr;
}

WRAP(ssize_t, Write, "write", int file, const void *bytes, size_t count) {
  if (!captured || (file != STDOUT_FILENO && file != STDERR_FILENO))
    return realWrite(file, bytes, count);
  (file == STDOUT_FILENO ? captured->out : captured->err)
      .append(static_cast<const char *>(bytes), count);
  // Standard error is also passed on to the host, because MLIR reports a fatal
  // error there.
  return file == STDERR_FILENO ? realWrite(file, bytes, count)
                               : static_cast<ssize_t>(count);
}
