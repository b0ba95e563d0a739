#pragma once

#include "ir/Document.h"

namespace explorer {

struct GivenName {
  std::string text;
  /// A name that no other value has, for when `text` is taken.
  std::string fallback;
  /// The value's place in a group such as `%r:2`, or -1.
  int member = -1;
  /// Whether the value has been moved to where another one has its name.
  bool isContested = false;
};

/// Chooses the name of each value, block and alias by its identity alone. It
/// gives out no ids, so that a replay has the same ones as the first run.
class GivenNames {
public:
  explicit GivenNames(Document &document);

  /// `printed` is the name that MLIR's printer has chosen.
  GivenName ofResult(mlir::OpResult result, llvm::StringRef printed) const;
  GivenName ofArgument(mlir::BlockArgument argument) const;
  std::string ofBlock(mlir::Block *block, llvm::StringRef printed) const;
  std::string ofAlias(llvm::StringRef printed,
                      llvm::StringRef definition) const;

private:
  bool isWritten(Node node) const { return outline.has(handles.find(node)); }
  /// Such as ".3" for the third thing that was made.
  std::string suffixOf(Node node) const;
  GivenName written(llvm::StringRef name, Node owner,
                    mlir::Region *region) const;
  llvm::StringRef writtenName(mlir::BlockArgument argument) const;
  void count(mlir::Region &region, llvm::StringMap<int> &names) const;

  const Document &document;
  const Outline &outline;
  const Handles &handles;
  const mlir::AsmParserState &parsed;
  /// How many values have each of the user's names, in a region that something
  /// was moved to.
  mutable llvm::DenseMap<mlir::Region *, llvm::StringMap<int>> counts;
  /// The user's aliases, by the text of what they stand for.
  llvm::StringMap<std::string> aliases;
};

} // namespace explorer
