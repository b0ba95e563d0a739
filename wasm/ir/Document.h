#pragma once

#include "ir/Outline.h"
#include "ir/Progress.h"
#include "ir/Stack.h"
#include "mlir/IR/AsmState.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/ADT/SetVector.h"

namespace explorer {

struct ParseOptions {
  /// Whether to keep the Outline and the parser's record of names. It about
  /// doubles the memory that parsing takes.
  bool outline = true;
  /// May attach parsers for the text's resources.
  llvm::function_ref<void(mlir::ParserConfig &)> configure = nullptr;
};

struct PrintOptions {
  bool generic = false;
  bool locations = false;
};

/// How a Document makes its Listings. The later ways are for IR on which the
/// earlier ones crash or hang.
enum class Listings : uint8_t { Custom, Generic, None };

struct Policy {
  /// When this is off, the verifier runs only on a call of `verify`.
  bool allowsVerifier = true;
  Listings listings = Listings::Custom;
};

/// Printed IR, and the line on which each operation starts.
struct Listing {
  std::string text;
  /// The same lines with stable names; empty if they were not worth their time.
  std::string stable;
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

  void setPolicy(Policy chosen) { policy = chosen; }
  bool allowsVerifier() const { return policy.allowsVerifier; }

  /// Call when a conversion was given up halfway. What it has left can be
  /// printed only in generic form, and cannot be destroyed.
  void abandon() {
    isAbandoned = true;
    policy = {false, std::max(policy.listings, Listings::Generic)};
  }

  /// Call for every change of the IR. What is remembered about the IR holds
  /// only while the count stays the same.
  void noteEdit() { ++editCount; }
  int64_t getEditCount() const { return editCount; }

  /// Where `node` stands in the text. What was created later has the place of
  /// its location, if that points into the text.
  Place placeOf(Node node) const;

  /// The verifier's errors, at their places in the text whatever `loc(...)`
  /// the operations carry.
  std::vector<Problem> verify(mlir::Operation *op);
  Objection findError(mlir::Operation *op);
  /// Objects to an operation that is in no block and still linked to the IR.
  const Objection &findStrayOperation();

  std::string print(Node node, PrintOptions options = {});
  Listing list(PrintOptions options = {});
  /// A Listing in the middle of a run. It always has stable names, and gives
  /// out no ids: an operation that nothing has reported has `noId`.
  Listing snapshot(PrintOptions options);

  /// Runs `work`, which recurses as deeply as the IR nests.
  void descend(llvm::function_ref<void()> work) const {
    withStackFor(nesting, work);
  }

  /// Operations that are in no block belong to the Document.
  void adopt(mlir::Operation *op) {
    detached.insert(op);
    noteEdit();
  }
  llvm::ArrayRef<mlir::Operation *> getDetached() const {
    return detached.getArrayRef();
  }
  /// Returns whether `op` was one of them.
  bool release(mlir::Operation *op) { return detached.remove(op); }

private:
  void parse(ParseOptions options, bool isBinary);
  bool isValid(mlir::Operation *op) const;
  mlir::OpPrintingFlags flagsFor(Node node, PrintOptions options);
  bool survivesCustomForm();
  std::string printTop(mlir::OpPrintingFlags flags);
  Listing makeListing(PrintOptions options, bool isSnapshot);
  mlir::AsmState &stateFor(mlir::Operation *top, mlir::OpPrintingFlags flags);

  SourceText source;
  int nesting = 0;
  int operationCount = 0;
  std::unique_ptr<mlir::MLIRContext> context;
  mlir::FallbackAsmResourceMap resources;
  mlir::OwningOpRef<mlir::Operation *> root;
  llvm::SetVector<mlir::Operation *> detached;
  std::unique_ptr<mlir::AsmParserState> parsed;
  Handles handles;
  Outline outline;
  std::vector<Problem> parseProblems;
  Policy policy;
  bool isAbandoned = false;
  std::optional<bool> isFitForCustomForm;
  int64_t editCount = 0;
  /// The printer need not verify again what has been verified since.
  int64_t verifiedAt = -1;
  int64_t strayCheckedAt = 0;
  Objection stray;
  /// Numbering the values takes a walk of all the IR, so a script that prints
  /// each operation shares one numbering for as long as nothing is edited.
  std::unique_ptr<mlir::AsmState> sharedState;
  std::tuple<mlir::Operation *, int64_t, bool, bool> sharedFor;
};

} // namespace explorer
