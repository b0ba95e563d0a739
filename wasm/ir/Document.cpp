#include "ir/Document.h"

#include "ir/Context.h"
#include "ir/Diagnostics.h"
#include "ir/Limits.h"
#include "mlir/AsmParser/AsmParser.h"
#include "mlir/AsmParser/AsmParserState.h"
#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Parser/Parser.h"

using namespace mlir;
using namespace explorer;

/// The name that mlir-opt gives to standard input would clash with locations in
/// pasted output of it, so the text goes by one of our own.
static constexpr StringLiteral bufferName = "<text>";

Document::Document(std::string text, ParseOptions options)
    : source(std::move(text), bufferName), context(createContext()),
      handles([this](function_ref<void(Node)> visit) {
        visit(getRoot());
        llvm::for_each(detached, visit);
      }) {
  const bool isBinary = isBytecode({source.getText(), bufferName});
  if (Objection refusal =
          isBinary ? std::nullopt : checkLimits(source, &nesting))
    parseProblems.push_back(*refusal);
  else
    descend([&] { parse(options, isBinary); });
}

Document::~Document() {
  descend([&] {
    // Detached operations and the rest may use each other's values.
    if (!detached.empty())
      getRoot()->dropAllReferences();
    for (Operation *op : detached)
      op->dropAllReferences();
    for (Operation *op : detached)
      op->destroy();
    root = nullptr;
  });
}

/// MLIR's own helper for this verifies the new module, which a fragment fails.
static Operation *wrapInModule(Block &block, MLIRContext *context) {
  if (llvm::hasSingleElement(block) && isa<ModuleOp>(block.front())) {
    Operation *module = &block.front();
    module->remove();
    return module;
  }
  auto module =
      ModuleOp::create(FileLineColLoc::get(context, bufferName, 0, 0));
  module.getBody()->getOperations().splice(module.getBody()->begin(),
                                           block.getOperations());
  return module;
}

void Document::parse(ParseOptions options, bool isBinary) {
  if (options.outline)
    parsed = std::make_unique<AsmParserState>();

  DiagnosticCollector diagnostics(getContext(), source, ProblemKind::Parse);
  const ParserConfig config(getContext(), /*verifyAfterParse=*/false,
                            &resources);
  Block block;
  const LogicalResult result =
      isBinary ? parseSourceFile(source.getManager(), &block, config)
               : parseAsmSourceFile(source.getManager(), &block, config,
                                    parsed.get());
  parseProblems = diagnostics.take();
  if (failed(result)) {
    if (parseProblems.empty())
      parseProblems.emplace_back(ProblemKind::Parse,
                                 "MLIR rejected the IR and gave no reason");
    return;
  }

  block.walk([&](Operation *) { ++operationCount; });
  if (operationCount > maxOperations)
    return parseProblems.push_back(tooManyOperations({}));
  root = wrapInModule(block, getContext());
  if (options.outline) {
    reserveHandles();
    outline = buildOutline(getRoot(), *parsed, source, handles);
  }
}

Place Document::placeOf(Node node) const {
  for (; node; node = parentOf(node)) {
    if (const Id id = handles.find(node); outline.has(id))
      return {outline.lines[id], outline.columns[id]};
    if (auto *op = dyn_cast<Operation *>(node))
      return placeInSource(op->getLoc(), source);
  }
  return {};
}

bool Document::isValid(Operation *op) const {
  bool valid = false;
  descend([&] { valid = succeeded(mlir::verify(op)); });
  return valid;
}

std::vector<Problem> Document::verify(Operation *op) {
  DiagnosticCollector diagnostics(getContext(), source, ProblemKind::Verify);
  if (isValid(op))
    return {};
  std::vector<Problem> unplaced = diagnostics.take();

  // Once more, with locations that say where the operations are in the text.
  std::vector<std::pair<Operation *, Location>> originals;
  op->walk([&](Operation *nested) {
    Operation *written = nested;
    while (placeOf(written).line == 0 && written->getParentOp())
      written = written->getParentOp();
    const Place place = placeOf(written);
    if (place.line == placeInSource(nested->getLoc(), source).line)
      return;
    originals.emplace_back(nested, nested->getLoc());
    nested->setLoc(diagnostics.pin(nested, place));
  });
  const bool failsAgain = !originals.empty() && !isValid(op);
  for (auto [nested, location] : originals)
    nested->setLoc(location);

  std::vector<Problem> problems = failsAgain ? diagnostics.take() : unplaced;
  if (problems.empty())
    problems.emplace_back(ProblemKind::Verify,
                          "the verifier failed and gave no reason",
                          placeOf(op));
  return problems;
}

static OpPrintingFlags flagsFor(PrintOptions options) {
  return OpPrintingFlags()
      .printGenericOpForm(options.generic)
      .enableDebugInfo(options.locations);
}

std::string Document::print(Operation *op, PrintOptions options,
                            AsmState::LocationMap *positions) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  descend([&] {
    AsmState state(op, flagsFor(options), positions, &resources);
    op->print(stream, state);
  });
  return text;
}

std::string Document::print(Node node, PrintOptions options) {
  auto *op = dyn_cast<Operation *>(node);
  if (op == getRoot())
    return print(op, options, nullptr);

  std::string text;
  llvm::raw_string_ostream stream(text);
  if (op)
    descend([&] { op->print(stream, flagsFor(options)); });
  else if (auto value = dyn_cast<Value>(node))
    value.printAsOperand(stream, flagsFor(options));
  else if (auto *block = dyn_cast<Block *>(node))
    block->print(stream);
  else
    for (Block &member : *cast<Region *>(node))
      member.print(stream);
  return text;
}

Listing Document::list(PrintOptions options) {
  AsmState::LocationMap positions;
  Listing listing{.text = print(getRoot(), options, &positions)};
  getRoot()->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (auto position = positions.find(op); position != positions.end()) {
      listing.nodes.push_back(handles.idOf(op));
      listing.lines.push_back(static_cast<int32_t>(position->second.first));
    }
  });
  return listing;
}
