#pragma once

#include "ir/Problem.h"
#include "walk/Traversal.h"

namespace explorer {

class Document;

/// Knows what the running walks hold pointers to, and objects to any change
/// that would leave one of them, or an operand, dangling.
class Guard {
public:
  explicit Guard(const Document &document) : document(document) {}

  void enterWalk(const WalkRoot &root, Traversal traversal);
  void leaveWalk() { frames.pop_back(); }

  void enterCallback(Node node, int stage) {
    Frame &frame = frames.back();
    frame.current = node;
    frame.stage = stage;
    frame.isPathCurrent = false;
    frame.erasedCurrent.reset();
  }
  /// The hazard in letting the innermost walk go on after its callback.
  const Objection &checkAdvance() const { return frames.back().erasedCurrent; }
  /// The hazard that `checkAdvance` would give if the current node were erased.
  Objection checkEraseThenAdvance() const {
    return objectToAdvance(frames.back());
  }

  /// Call these before the change, and make it only if there is no objection.
  Objection checkErase(Node node);
  /// The same for an operation whose uses are about to be replaced.
  Objection checkRemoval(Node node);
  /// A null `destination` detaches.
  Objection checkMove(mlir::Operation *op, mlir::Block *destination);
  Objection checkRewrite(mlir::Operation *root);
  void willErase(Node node);

private:
  /// An operation that a walk is inside, and the sibling it saved on entering.
  struct Level {
    mlir::Operation *op;
    mlir::Operation *savedNext;
    /// The walk may be inside it from its old place, or have met it again at
    /// the new one, so both are guarded.
    bool wasMoved = false;
  };

  struct Frame {
    WalkRoot root;
    Traversal traversal;
    /// Null once it has been erased.
    Node current;
    /// Where `current` was when the callback began, if inside the root.
    Node container;
    int stage = noStage;
    /// Outermost first. Brought up to date only when a callback changes the IR:
    /// until then, the siblings that MLIR saved are the present ones.
    std::vector<Level> path;
    bool isPathCurrent = false;
    Objection erasedCurrent;
  };

  void willChangeOrder();
  static void updatePath(Frame &frame);
  static mlir::Operation *savedNextOf(const Frame &frame, mlir::Operation *op);
  static bool mayBeReadingSuccessors(const Frame &frame, mlir::Operation *op);
  static bool isInside(const Frame &frame, Node node);

  Problem hazard(Node node, const llvm::Twine &message) const;
  Objection objectToAdvance(const Frame &frame) const;
  Objection objectToRemoval(const Frame &frame, Node node,
                            llvm::StringRef verb) const;
  Objection objectToErasure(const Frame &frame, Node node) const;

  const Document &document;
  std::vector<Frame> frames;
};

/// Objects to erasing what is still used, or the top of the Document.
Objection checkUnused(const Document &document, Node node);

} // namespace explorer
