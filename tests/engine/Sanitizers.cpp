// Native MLIR is not instrumented, so it would never lift the poison that our
// copies of LLVM's inline allocators put on memory.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" const char *__asan_default_options() {
  return "allow_user_poisoning=0:detect_container_overflow=0";
}
