#pragma once

// Keeps track of what the engine is doing, for the moment when it traps or
// hangs and can no longer say.
//
// The work in progress is a stack of activities. Each change of the stack is a
// tick, and the host is told of some ticks as they happen. A run also passes
// numbered checkpoints, at which the IR is whole. The same run passes the same
// ticks and checkpoints each time, so the host can repeat a run that failed and
// have it stop at the last checkpoint before the failure.

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace explorer {

/// Whose code is running.
enum class Party : uint8_t { Parser, Verifier, Printer, Script, Step, Engine };

struct Activity {
  Party party;
  /// How messages speak of it. `$` stands for `name`, and `@` for `operation`.
  const char *phrase;
  /// Both have to outlive the activity.
  llvm::StringRef name = {};
  llvm::StringRef operation = {};
};

/// What the host is told.
struct Mark {
  Party party;
  const char *description;
  /// How many calls into a script have not returned.
  int scriptDepth;
  /// Where to stop so as not to come here, or -1 outside a run.
  int32_t checkpoint;
  int32_t tick;
  /// Whether the next tick will be announced too, so that silence after this
  /// mark means that its activity has not ended.
  bool isExact;
};

namespace progress {

/// The host's listener. It returns true to stop at the next checkpoint.
inline bool (*onMark)(const Mark &mark) = nullptr;

/// Whether the host is told as things happen, and not only when it asks.
inline bool isFollowed = false;

/// Starts counting. The ticks from `announceFrom` to `announceTo` are all
/// announced, and of the others only a few. Outside a run they all are.
/// `stopAt` is a checkpoint, or -1 for none.
void beginRun(int32_t announceFrom, int32_t announceTo, int32_t stopAt);
/// Returns the checkpoint at which the run stopped, or -1.
int32_t endRun();

/// Returns true if the run has to stop here, and then at every later call.
bool checkpoint();

size_t getDepth();
/// Ends the activities above `depth`, and begins `activity` there.
void enter(size_t depth, Activity activity);
/// Ends the activities above `depth`.
void leave(size_t depth);

/// Tells the host where the engine is. It allocates nothing, so it still works
/// after a trap.
void announce();

} // namespace progress

/// An activity that lasts as long as this object.
class ScopedActivity {
public:
  explicit ScopedActivity(Activity activity) : depth(progress::getDepth()) {
    progress::enter(depth, activity);
  }
  ScopedActivity(const ScopedActivity &) = delete;
  ScopedActivity &operator=(const ScopedActivity &) = delete;
  ~ScopedActivity() { progress::leave(depth); }

private:
  size_t depth;
};

} // namespace explorer
