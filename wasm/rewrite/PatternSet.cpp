#include "rewrite/PatternSet.h"

#include "ir/Diagnostics.h"
#include "mlir/Dialect/PDL/IR/PDLOps.h"
#include "rewrite/Pdl.h"

using namespace mlir;
using namespace explorer;

namespace {
class HostedPattern : public RewritePattern {
public:
  template <typename Root>
  HostedPattern(Root root, int benefit, MLIRContext *context, PatternHost &host,
                int index)
      : RewritePattern(root, benefit, context), host(host), index(index) {}

  LogicalResult matchAndRewrite(Operation *op,
                                PatternRewriter &rewriter) const override {
    return host.matchAndRewrite(index, op, rewriter);
  }

  static std::unique_ptr<HostedPattern> create(const HostPattern &description,
                                               MLIRContext *context,
                                               PatternHost &host, int index) {
    if (description.root.empty())
      return std::make_unique<HostedPattern>(
          MatchAnyOpTypeTag(), description.benefit, context, host, index);
    return std::make_unique<HostedPattern>(
        StringRef(description.root), description.benefit, context, host, index);
  }

private:
  PatternHost &host;
  int index;
};

class AnnounceRewrite : public PDLPatternConfigBase<AnnounceRewrite> {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(AnnounceRewrite)
  explicit AnnounceRewrite(std::function<void()> announce)
      : announce(std::move(announce)) {}
  void notifyRewriteBegin(PatternRewriter &) override { announce(); }

private:
  std::function<void()> announce;
};
} // namespace

static std::string rootOf(const Pattern &pattern) {
  const std::optional<OperationName> root = pattern.getRootKind();
  return root ? root->getStringRef().str() : "";
}

/// MLIR's debug name, which is the C++ type, without the noise.
static std::string displayName(const Pattern &pattern) {
  std::string name = pattern.getDebugName().str();
  // An operation's `canonicalize` method is wrapped in a class of this name.
  if (name.empty() || StringRef(name).ends_with("FnPattern"))
    return rootOf(pattern) + "::canonicalize";
  for (const StringRef noise :
       {"(anonymous namespace)::", "{anonymous}::", "mlir::"})
    for (size_t at = name.find(noise); at != std::string::npos;
         at = name.find(noise))
      name.erase(at, noise.size());
  return name;
}

bool PatternSet::list(PatternInfo info) {
  info.enabled = !llvm::is_contained(disabled, info.name);
  return catalogue.emplace_back(std::move(info)).enabled;
}

void PatternSet::addNative(std::unique_ptr<RewritePattern> pattern,
                           PatternInfo info) {
  info.root = rootOf(*pattern);
  info.benefit = pattern->getBenefit().getBenefit();
  if (!list(std::move(info)))
    return;
  rows[pattern.get()] = static_cast<int>(catalogue.size()) - 1;
  patterns.add(std::move(pattern));
}

/// As the canonicalize pass gathers them.
void PatternSet::addCanonicalization() {
  context->getOrLoadDialect("ub");
  RewritePatternSet gathered(context);
  for (Dialect *dialect : context->getLoadedDialects())
    dialect->getCanonicalizationPatterns(gathered);
  for (const RegisteredOperationName name : context->getRegisteredOperations())
    name.getCanonicalizationPatterns(gathered, context);
  for (std::unique_ptr<RewritePattern> &pattern :
       gathered.getNativePatterns()) {
    PatternInfo info{.name = displayName(*pattern)};
    addNative(std::move(pattern), std::move(info));
  }
}

static std::string rootOf(pdl::PatternOp pattern) {
  const Value root = pattern.getRewriter().getRoot();
  auto op = root ? root.getDefiningOp<pdl::OperationOp>() : nullptr;
  return op ? op.getOpName().value_or("").str() : "";
}

Objection PatternSet::addFile(const PdlFile &file, int index) {
  SourceText source(file.source, file.name);
  OwningOpRef<ModuleOp> module;
  if (Objection problem = compilePdl(file, source, context, module))
    return problem;

  for (auto pattern :
       llvm::make_early_inc_range(module->getOps<pdl::PatternOp>())) {
    const Place place = placeInSource(pattern.getLoc(), source);
    const std::string unnamed = file.name + ":" + std::to_string(place.line);
    if (!list({.name = pattern.getSymName().value_or(unnamed).str(),
               .origin = PatternOrigin::Pdl,
               .file = file.name,
               .place = place,
               .root = rootOf(pattern),
               .benefit = pattern.getBenefit()}))
      continue;

    // A configuration belongs to a whole module, so each pattern gets its own.
    // MLIR merges them again, where equal names would clash.
    pattern.removeSymNameAttr();
    OwningOpRef<ModuleOp> single = ModuleOp::create(pattern.getLoc());
    pattern->moveBefore(single->getBody(), single->getBody()->end());
    const int row = static_cast<int>(catalogue.size()) - 1;
    PDLPatternModule compiled(
        std::move(single), AnnounceRewrite([this, row] { onPdlRewrite(row); }));
    if (Objection problem =
            bindNativeFunctions(pattern, file, index, source, host, compiled))
      return problem;
    patterns.add(std::move(compiled));
  }
  return std::nullopt;
}

Objection PatternSet::build(const PatternSources &sources) {
  disabled = sources.disabled;
  // These come first because they load the dialects that they create.
  for (auto [index, file] : llvm::enumerate(sources.files))
    if (Objection problem = addFile(file, static_cast<int>(index)))
      return std::move(*problem).in(file.name);
  for (auto [index, hosted] : llvm::enumerate(sources.hosted))
    addNative(
        HostedPattern::create(hosted, context, host, static_cast<int>(index)),
        {.name = hosted.name,
         .origin = PatternOrigin::Host,
         .file = hosted.file});
  if (sources.canonicalize)
    addCanonicalization();
  frozen = FrozenRewritePatternSet(std::move(patterns));
  return std::nullopt;
}
