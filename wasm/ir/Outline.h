#pragma once

#include "ir/Handles.h"
#include "ir/SourceText.h"

namespace mlir {
class AsmParserState;
} // namespace mlir

namespace explorer {

/// The operations, regions and blocks of a text as it was parsed, in pre-order,
/// one column for each fact. A node's row is its id.
struct Outline {
  std::vector<NodeKind> kinds;
  std::vector<Id> parents;
  /// One past the node's last descendant.
  std::vector<Id> ends;
  /// The node's position among its siblings.
  std::vector<int32_t> indices;
  /// The name of the operation, or of the owning operation, in `strings`.
  std::vector<int32_t> names;
  /// Where an operation's name, a block's label or a region's brace starts.
  /// Line 0 is for what has no text, such as an implicit terminator.
  std::vector<int32_t> lines, columns;
  /// Where an operation's text, or a block's label, ends.
  std::vector<int32_t> endLines, endColumns;

  /// The edges of all control-flow graphs, between blocks.
  std::vector<Id> edgeSources, edgeTargets;
  /// In ascending order.
  std::vector<Id> unreachableBlocks;
  /// Operations with a symbol name, and that name in `strings`.
  std::vector<Id> symbolNodes;
  std::vector<int32_t> symbolNames;

  std::vector<std::string> strings;
  /// Each operation name that occurs, and those of them that MLIR does not
  /// know.
  std::vector<std::string> operationNames;
  std::vector<std::string> unregisteredNames;

  bool has(Id id) const {
    return id >= 0 && static_cast<size_t>(id) < kinds.size();
  }
};

/// `handles` must not have given out any id yet.
Outline buildOutline(mlir::Operation *root, const mlir::AsmParserState &parsed,
                     const SourceText &source, Handles &handles);

} // namespace explorer
