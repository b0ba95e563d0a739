#pragma once

#include "ir/Outline.h"
#include "ir/Stack.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/OwningOpRef.h"

namespace explorer {

struct ParseOptions {
  /// Whether to keep the Outline and the parser's record of names. It about
  /// doubles the memory that parsing takes.
  bool outline = true;
};

struct PrintOptions {
  bool generic = false;
  bool locations = false;
};

/// Printed IR, and the line on which each operation starts.
struct Listing {
  std::string text;
  std::vector<Id> nodes;
  std::vector<int32_t> lines;
};

/// One text, or bytecode, parsed in a context of its own.
class Document {
public:
  /// Parses without verifying. On failure there is no root.
  Document(std::string text, ParseOptions options);
  Document(const Document &) = delete;
  Document &operator=(const Document &) = delete;
  ~Document();

  mlir::MLIRContext *getContext() const { return context.get(); }
  mlir::Operation *getRoot() const { return root.get(); }
  const std::vector<Problem> &getParseProblems() const { return parseProblems; }
  const SourceText &getSource() const { return source; }
  const Outline &getOutline() const { return outline; }
  const mlir::AsmParserState *getParserState() const { return parsed.get(); }
  Handles &getHandles() { return handles; }
  /// Call before giving an id to every operation, to spare the table's growth.
  void reserveHandles() { handles.reserve(operationCount); }

  /// Where `node` stands in the text. What was created later has the place of
  /// its location, if that points into the text.
  Place placeOf(Node node) const;

  /// The verifier's errors, at their places in the text whatever `loc(...)`
  /// the operations carry.
  std::vector<Problem> verify(mlir::Operation *op);

  std::string print(Node node, PrintOptions options = {});
  Listing list(PrintOptions options = {});

  /// Runs `work`, which recurses as deeply as the IR nests.
  void descend(llvm::function_ref<void()> work) const {
    withStackFor(nesting, work);
  }

  /// Operations that are in no block belong to the Document.
  void adopt(mlir::Operation *op) { detached.insert(op); }
  /// Returns whether `op` was one of them.
  bool release(mlir::Operation *op) { return detached.erase(op); }

private:
  void parse(ParseOptions options, bool isBinary);
  bool isValid(mlir::Operation *op) const;
  std::string print(mlir::Operation *op, PrintOptions options,
                    mlir::AsmState::LocationMap *positions);

  SourceText source;
  int nesting = 0;
  int operationCount = 0;
  std::unique_ptr<mlir::MLIRContext> context;
  mlir::FallbackAsmResourceMap resources;
  mlir::OwningOpRef<mlir::Operation *> root;
  llvm::DenseSet<mlir::Operation *> detached;
  std::unique_ptr<mlir::AsmParserState> parsed;
  Handles handles;
  Outline outline;
  std::vector<Problem> parseProblems;
};

} // namespace explorer
