#include "rewrite/Pdl.h"

#include "dialects/Files.h"
#include "ir/Diagnostics.h"
#include "ir/Limits.h"
#include "mlir/Dialect/PDL/IR/PDL.h"
#include "mlir/Dialect/PDL/IR/PDLOps.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Tools/PDLL/AST/Context.h"
#include "mlir/Tools/PDLL/AST/Nodes.h"
#include "mlir/Tools/PDLL/CodeGen/MLIRGen.h"
#include "mlir/Tools/PDLL/ODS/Context.h"
#include "mlir/Tools/PDLL/Parser/Parser.h"

using namespace mlir;
using namespace explorer;

static OwningOpRef<ModuleOp>
compilePdll(SourceText &source, MLIRContext *context, Objection &problem) {
  pdll::ods::Context definitions;
  pdll::ast::Context syntax(definitions);
  syntax.getDiagEngine().setHandlerFn([&](pdll::ast::Diagnostic &diagnostic) {
    if (problem || diagnostic.getSeverity() != llvm::SourceMgr::DK_Error)
      return;
    problem.emplace(ProblemKind::Pattern, diagnostic.getMessage(),
                    source.placeOf(diagnostic.getLocation().Start));
    for (const pdll::ast::Diagnostic &note : diagnostic.getNotes())
      problem->notes.push_back(
          {note.getMessage().str(), source.placeOf(note.getLocation().Start)});
  });
  llvm::SourceMgr &manager = source.getManager();
  manager.setIncludeDirs(getIncludeFolders());
  const FailureOr<pdll::ast::Module *> parsed =
      pdll::parsePDLLAST(syntax, manager);
  if (failed(parsed) || problem)
    return nullptr;
  return pdll::codegenPDLLToMLIR(context, syntax, manager, **parsed);
}

static Objection keepOnlyPatterns(OwningOpRef<ModuleOp> &module,
                                  const SourceText &source) {
  OwningOpRef<ModuleOp> patterns = ModuleOp::create(module->getLoc());
  Block *gathered = patterns->getBody();
  module->walk([&](pdl::PatternOp pattern) {
    pattern->moveBefore(gathered, gathered->end());
  });
  if (gathered->empty() && !module->getBody()->empty()) {
    Operation &first = module->getBody()->front();
    return Problem(ProblemKind::Pattern,
                   "expected 'pdl.pattern', found '" +
                       first.getName().getStringRef() + "'",
                   placeInSource(first.getLoc(), source));
  }
  module = std::move(patterns);
  return std::nullopt;
}

/// Loads the dialects that the patterns name, as a pass would load its
/// dependent dialects. Without them, the operations that a pattern creates
/// would be unregistered.
static Objection loadDialects(ModuleOp module, const SourceText &source) {
  MLIRContext *context = module.getContext();
  Objection problem;
  module.walk([&](pdl::OperationOp op) {
    const StringRef name = op.getOpName().value_or("");
    Dialect *dialect = context->getOrLoadDialect(name.split('.').first);
    if (dialect && !dialect->allowsUnknownOperations() &&
        !context->isOperationRegistered(name) && !problem)
      problem.emplace(ProblemKind::Pattern,
                      "the dialect '" + dialect->getNamespace() +
                          "' has no operation '" + name + "'",
                      placeInSource(op.getLoc(), source));
  });
  return problem;
}

Objection explorer::compilePdl(const PdlFile &file, SourceText &source,
                               MLIRContext *context,
                               OwningOpRef<ModuleOp> &module) {
  Objection problem = checkLimits(source);
  if (problem)
    return problem;
  context->loadDialect<pdl::PDLDialect>();
  DiagnosticCollector diagnostics(context, source, ProblemKind::Pattern);
  module = file.isPdll
               ? compilePdll(source, context, problem)
               : parseSourceFile<ModuleOp>(source.getManager(), context);
  if (module) {
    problem = keepOnlyPatterns(module, source);
    return problem ? problem : loadDialects(*module, source);
  }
  if (problem)
    return problem;
  const std::vector<Problem> reported = diagnostics.take();
  return reported.empty()
             ? Problem(ProblemKind::Pattern, "the patterns do not compile")
             : reported.front();
}

PDLValue::Kind explorer::pdlKindOf(Type type) {
  using Kind = PDLValue::Kind;
  if (auto range = dyn_cast<pdl::RangeType>(type))
    return isa<pdl::TypeType>(range.getElementType()) ? Kind::TypeRange
                                                      : Kind::ValueRange;
  if (isa<pdl::AttributeType>(type))
    return Kind::Attribute;
  if (isa<pdl::OperationType>(type))
    return Kind::Operation;
  return isa<pdl::TypeType>(type) ? Kind::Type : Kind::Value;
}

static Objection bindNativeFunction(Operation *caller, StringAttr name,
                                    const PdlFile &file, int fileIndex,
                                    const NativeCaller &callNative,
                                    PDLPatternModule &target) {
  const bool isConstraint = isa<pdl::ApplyNativeConstraintOp>(caller);
  if (!llvm::is_contained(isConstraint ? file.constraints : file.rewrites,
                          name.getValue()))
    return Problem(
               ProblemKind::Pattern,
               "the native " + Twine(isConstraint ? "constraint" : "rewrite") +
                   " '" + name.getValue() +
                   "' is not registered, and MLIR would crash on calling it")
        .note("C++ cannot run here: write it in PDLL, or in JavaScript with "
              "PDLModule." +
              Twine(isConstraint ? "registerConstraintFunction"
                                 : "registerRewriteFunction"));

  // All files share one table of functions, and two callers of one name may
  // expect different results, so each kind of call has a name of its own.
  const auto resultKinds =
      llvm::map_to_vector(caller->getResultTypes(), pdlKindOf);
  std::string uniqueName = (name.getValue() + "@" + Twine(fileIndex)).str();
  for (const PDLValue::Kind kind : resultKinds)
    uniqueName += "," + std::to_string(static_cast<int>(kind));
  caller->setAttr("name", StringAttr::get(caller->getContext(), uniqueName));

  PDLRewriteFunction function = [=](PatternRewriter &rewriter,
                                    PDLResultList &results,
                                    ArrayRef<PDLValue> arguments) {
    return callNative({name.getValue(), fileIndex, isConstraint, arguments,
                       resultKinds, results},
                      rewriter);
  };
  if (isConstraint)
    target.registerConstraintFunction(uniqueName, std::move(function));
  else
    target.registerRewriteFunction(uniqueName, std::move(function));
  return std::nullopt;
}

Objection explorer::bindNativeFunctions(Operation *pattern, const PdlFile &file,
                                        int fileIndex, const SourceText &source,
                                        const NativeCaller &callNative,
                                        PDLPatternModule &target) {
  Objection problem;
  pattern->walk([&](Operation *op) {
    if (problem || !isa<pdl::ApplyNativeConstraintOp, pdl::ApplyNativeRewriteOp,
                        pdl::RewriteOp>(op))
      return;
    if (auto name = op->getAttrOfType<StringAttr>("name"))
      problem =
          bindNativeFunction(op, name, file, fileIndex, callNative, target);
    if (problem)
      problem->place = placeInSource(op->getLoc(), source);
  });
  return problem;
}
