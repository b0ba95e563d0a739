#pragma once

#include "ir/Problem.h"
#include "walk/Traversal.h"

#include <deque>

namespace explorer {

class Document;

/// Knows what the running walks hold pointers to. A callback may change
/// anything: the hazard is in letting a walk go on into what has changed, and
/// the Guard objects when that is what the walk would do next.
class Guard {
public:
  explicit Guard(const Document &document) : document(document) {}

  /// The result becomes true once a callback has changed the IR. From then on
  /// the Guard has to hear of every node, those that a filter hides too.
  const bool &enterWalk(const WalkRoot &root, Traversal traversal);
  void leaveWalk() { frames.pop_back(); }
  bool isWalking() const { return !frames.empty(); }

  void enterNode(Node node, int stage) {
    Frame &frame = frames.back();
    frame.current = node;
    frame.stage = stage;
    if (frame.isTracking)
      extendPath(frame);
  }
  /// The hazard in letting the innermost walk act on `result`.
  Objection leaveNode(mlir::WalkResult result) {
    return frames.back().isTracking ? checkAdvance(frames.back(), result)
                                    : std::nullopt;
  }

  /// The hazard that `leaveNode` would give if the current node were erased.
  Objection checkEraseCurrent(mlir::WalkResult result);

  // Call these before the change. They return whether it puts a walk at risk.
  bool willErase(Node node);
  /// A null `block` detaches, and a null `before` is the end of the block.
  bool willMove(mlir::Operation *op, mlir::Block *block,
                mlir::Operation *before);
  /// Returns what to tell `didRewrite` if the driver changes anything.
  llvm::SmallVector<size_t> willRewrite(mlir::Operation *root);
  void didRewrite(llvm::ArrayRef<size_t> walksInside, mlir::Operation *root);

private:
  /// An operation, a region or a block that a walk is inside, or is visiting.
  struct Level {
    /// Null once it has been erased.
    Node node;
    Node parent;
    /// Whether the loop over its siblings moved on before it entered this one.
    /// A loop that did not will read this node's link to the next.
    bool savesNext = false;
    mlir::Operation *savedNext = nullptr;
    bool wasMoved = false;
    /// The hazards in going on from here to the next sibling. Moving the thing
    /// back takes away the second.
    Objection ifLeft, whileMoved;
    /// For a region under the forward dominance iterator: the way from its
    /// entry to the present block, of which the iterator holds the terminators.
    llvm::SmallVector<mlir::Block *, 0> route;
  };

  struct Frame {
    WalkRoot root;
    Traversal traversal;
    Node current;
    int stage = noStage;
    bool isLastStage = false;
    /// The path is kept only once a callback has changed the IR. Until then,
    /// the siblings that MLIR saved are the present ones.
    bool isTracking = false;
    /// From the root to the current node.
    std::vector<Level> path;
    /// The hazard in anything but an interrupt.
    Objection ifContinued;
    /// The hazard in going into the current node.
    Objection ifEntered;
  };

  void startTracking();
  static void extendPath(Frame &frame);
  static void enterLevel(Frame &frame, Node node);
  static bool leavesCurrent(const Frame &frame, mlir::WalkResult result);
  static bool hasNextVisit(const Frame &frame, const Level &level);
  static Objection checkAdvance(Frame &frame, mlir::WalkResult result);

  Problem hazard(Node node, const llvm::Twine &message) const;
  Problem objectToEntering(const Frame &frame) const;
  Objection objectToLeavingErased(const Frame &frame) const;
  bool noteErasure(Frame &frame, Node node) const;
  bool noteMove(Frame &frame, mlir::Operation *op, mlir::Block *block) const;
  bool noteNewEnd(Frame &frame, mlir::Block *block, const llvm::Twine &action,
                  bool freesTerminator) const;

  const Document &document;
  std::deque<Frame> frames;
};

} // namespace explorer
