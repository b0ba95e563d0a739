#pragma once

#include "observe/Step.h"

namespace explorer {

/// The first two are the host's own code. The others are MLIR's patterns for
/// converting the types of functions, calls, returns and branches.
enum class PatternForm : uint8_t {
  Rewrite,
  Conversion,
  Signature,
  Call,
  Return,
  Branch
};

/// A pattern written in the host's language.
struct HostPattern {
  std::string name;
  std::string file;
  /// Empty for any operation.
  std::string root;
  int benefit = 1;
  PatternForm form = PatternForm::Rewrite;
  /// The host's number for its type converter, or -1.
  int converter = -1;
};

enum class Legality : uint8_t { Legal, Illegal, Dynamic, Recursive };

/// One call of a `ConversionTarget`. Without a name, it is for all the rest.
struct LegalityRule {
  std::string name;
  bool isDialect = false;
  Legality legality = Legality::Legal;
};

/// A file of PDLL or of the PDL dialect, with the native functions that the
/// host provides for it.
struct PdlFile {
  std::string name;
  std::string source;
  bool isPdll = true;
  std::vector<std::string> constraints;
  std::vector<std::string> rewrites;
};

/// Everything from which a pattern set is made.
struct PatternSources {
  bool canonicalize = false;
  std::vector<HostPattern> hosted;
  std::vector<PdlFile> files;
  /// Names of patterns to leave out.
  std::vector<std::string> disabled;
  std::vector<LegalityRule> rules;
};

/// A call of a native PDL function.
struct NativeCall {
  llvm::StringRef name;
  /// A row of `PatternSources::files`.
  int file;
  bool isConstraint;
  llvm::ArrayRef<mlir::PDLValue> arguments;
  /// What the function has to give, if it succeeds.
  llvm::ArrayRef<mlir::PDLValue::Kind> resultKinds;
  mlir::PDLResultList &results;
};

/// What the conversion driver asks of the host's target or type converters.
struct Question {
  enum class Kind : uint8_t { Legality, Type, Source, Target };
  Kind kind;
  /// A row of `PatternSources::rules`, or a type converter.
  int subject;
  mlir::Operation *op = nullptr;
  mlir::Type type = {};
  /// What a materialization makes a value of `type` from, and where.
  mlir::ValueRange inputs = {};
  mlir::OpBuilder *builder = nullptr;
  mlir::LocationAttr location = {};
};

/// What the host has no answer to is left empty.
struct Answer {
  std::optional<bool> isLegal;
  mlir::Type type;
  mlir::Value value;
};

/// The code outside C++ that patterns call, and that hears what a run does.
class PatternHost : public Subscriber {
public:
  /// `pattern` is a row of `PatternSources::hosted`. Only a conversion pattern
  /// has `operands`, which are the converted ones.
  virtual mlir::LogicalResult matchAndRewrite(int pattern, mlir::Operation *op,
                                              mlir::PatternRewriter &rewriter,
                                              mlir::ValueRange operands) = 0;
  virtual Answer ask(const Question &question) = 0;
  virtual mlir::LogicalResult callNative(const NativeCall &call,
                                         mlir::PatternRewriter &rewriter) = 0;
};

} // namespace explorer
