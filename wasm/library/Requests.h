#pragma once

// The plain values that Session takes and gives.

#include "rewrite/Rewrite.h"
#include "walk/Traversal.h"

namespace explorer {

enum class Relation : uint8_t {
  Parent,
  /// An operation's regions, a region's blocks, or a block's operations.
  Children,
  Next,
  Previous,
  Operands,
  /// An operation's results, or a block's arguments.
  Values,
  Successors,
  Predecessors,
};

struct Use {
  Id user;
  int operand;
};

struct NamedId {
  std::string name;
  Id id;
};

struct OperationFacts {
  bool isRegistered = false;
  std::vector<std::string> traits;
  std::vector<std::string> interfaces;
};

/// A row of `getCapabilities()`.
struct CapabilityInfo {
  std::string name;
  bool isInterface = false;
  std::string header;
  std::string condition;
};

std::vector<CapabilityInfo> listCapabilities();

struct NewOperation {
  std::string name;
  /// When absent they are inferred, if the operation knows how.
  std::optional<std::vector<Id>> results;
  std::vector<Id> operands;
  /// How many of them each operand of ODS has, if the host has said.
  std::optional<std::vector<int32_t>> groups;
  std::vector<NamedId> attributes;
  std::vector<Id> successors;
  int regions = 0;
  /// An attribute, or `noId` for an unknown location.
  Id location = noId;
};

/// Before an operation of a block, or at its end if `before` is `noId`.
struct Insertion {
  Id block = noId;
  Id before = noId;
};

struct WalkRequest {
  Id root = noId;
  Traversal traversal;
  std::optional<IndexRange> range;
  /// Only operations of these names, or only what this selector matches.
  std::optional<std::vector<std::string>> names;
  std::string selector;
};

enum class Verdict : uint8_t {
  Success,
  Failure,
  /// The host has an exception to throw once MLIR has returned.
  Abort,
};

struct PdlValue {
  mlir::PDLValue::Kind kind;
  /// One for each member of a range; none for null.
  std::vector<Id> ids;
};

/// A call of a native PDL function. A Question comes in the same way, under a
/// name that starts with `?` and with its subject as `file`. A failure then
/// means that the operation is illegal, and no result that there is no answer.
struct NativeRequest {
  std::string name;
  int file = 0;
  bool isConstraint = false;
  std::vector<PdlValue> values;
  Insertion insertion;
};

struct NativeReply {
  Verdict verdict = Verdict::Abort;
  std::vector<PdlValue> results;
};

enum class NoticeKind : uint8_t {
  Change,
  PatternBegin,
  PatternEnd,
  MatchFailure
};

struct Notice {
  NoticeKind kind = NoticeKind::Change;
  ChangeKind change = ChangeKind::Unreported;
  Id node = noId;
  std::vector<Id> values;
  /// A pattern's name, or the reason for a failure.
  std::string text;
  bool succeeded = false;
};

/// The functions through which MLIR calls the host. None of them may throw.
using ProblemCallback = std::function<void(Problem)>;
/// Returns a VisitResult as a number, which is cheaper than its name.
using VisitCallback = std::function<int(Id node, int stage)>;
using PatternCallback = std::function<Verdict(int pattern, Id op)>;
using NativeCallback = std::function<NativeReply(NativeRequest)>;
/// Returns false to abort.
using NoticeCallback = std::function<bool(Notice)>;

struct RewriteRequest {
  Id root = noId;
  PatternSources patterns;
  RewriteOptions options;
  bool hasListener = false;
};

} // namespace explorer
