// MLIR's own dynamic operations can have neither traits nor properties, so a
// declared operation gets a model of its own, as a compiled one does.

#include "dialects/DeclaredModel.h"

#include "mlir/IR/OpImplementation.h"
#include "mlir/IR/RegionKindInterface.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace explorer;

#define TRAIT(name) {#name, TypeID::get<OpTrait::name>()}

static const llvm::StringMap<TypeID> &getTraits() {
  static const llvm::StringMap<TypeID> traits = {
      TRAIT(AffineScope),
      TRAIT(AlwaysSpeculatableImplTrait),
      TRAIT(AutomaticAllocationScope),
      TRAIT(HasOnlyGraphRegion),
      TRAIT(HasRecursiveMemoryEffects),
      TRAIT(IsCommutative),
      TRAIT(IsIdempotent),
      TRAIT(IsInvolution),
      TRAIT(IsIsolatedFromAbove),
      TRAIT(IsTerminator),
      TRAIT(MemRefsNormalizable),
      TRAIT(NoTerminator),
      TRAIT(RecursivelySpeculatableImplTrait),
      TRAIT(ReturnLike),
      TRAIT(SingleBlock),
      TRAIT(SymbolTable),
  };
  return traits;
}

bool explorer::takesEffect(StringRef trait) {
  return getTraits().contains(trait) ||
         llvm::is_contained({"ConditionallySpeculatable", "SymbolOpInterface",
                             "RegionKindInterface", "AttrSizedOperandSegments",
                             "AttrSizedResultSegments"},
                            trait);
}

ParseResult explorer::refuseCustomSyntax(OpAsmParser &parser,
                                         OperationState &) {
  return parser.emitError(parser.getNameLoc())
         << "is of a declared dialect, whose custom syntax takes its C++: "
            "print the IR with --mlir-print-op-generic";
}

namespace {
/// This is the model of a declared operation. It stores the operation's
/// properties as one dictionary, which is null while there are none.
class Model : public OperationName::Impl {
public:
  Model(StringRef name, Dialect &dialect, const DeclaredOperation &declared,
        std::unique_ptr<SelfOwningTypeID> id)
      : Impl(name, &dialect, *id, {}), declared(declared), id(std::move(id)) {
    for (const auto &[trait, traitId] : getTraits())
      if (has(trait))
        traits.insert(traitId);
    addInterfaces(interfaceMap, declared);
  }

  bool hasTrait(TypeID trait) override { return traits.contains(trait); }

  LogicalResult foldHook(Operation *op, ArrayRef<Attribute> operands,
                         SmallVectorImpl<OpFoldResult> &results) override {
    OpFoldResult result;
    const bool fits = op->getNumResults() == 1 && op->getNumOperands() > 0;
    if (fits && has("IsInvolution"))
      result = OpTrait::impl::foldInvolution(op);
    if (fits && has("IsIdempotent") && !result)
      result = OpTrait::impl::foldIdempotent(op);
    if (result) {
      results.push_back(result);
      return success();
    }
    return has("IsCommutative")
               ? OpTrait::impl::foldCommutative(op, operands, results)
               : failure();
  }

  /// The structural traits are verified first, because MLIR's own code takes
  /// for granted what their verifiers check.
  LogicalResult verifyInvariants(Operation *op) override {
    if (has("IsTerminator") && failed(OpTrait::impl::verifyIsTerminator(op)))
      return failure();
    return success(!has("SymbolOpInterface") ||
                   succeeded(detail::verifySymbol(op)));
  }
  LogicalResult verifyRegionInvariants(Operation *op) override {
    if (has("SymbolTable") && failed(detail::verifySymbolTable(op)))
      return failure();
    return success(!has("IsIsolatedFromAbove") ||
                   succeeded(OpTrait::impl::verifyIsIsolatedFromAbove(op)));
  }

  OperationName::ParseAssemblyFn getParseAssemblyFn() override {
    return refuseCustomSyntax;
  }
  void printAssembly(Operation *op, OpAsmPrinter &printer, StringRef) override {
    printer.printGenericOp(op);
  }

  std::optional<Attribute> getInherentAttr(Operation *op,
                                           StringRef name) override {
    const DictionaryAttr all = stored(op->getPropertiesStorage());
    const Attribute value = all ? all.get(name) : Attribute();
    return value || declared.attributes.contains(name) ? std::optional(value)
                                                       : std::nullopt;
  }
  void setInherentAttr(Operation *op, StringAttr name,
                       Attribute value) override {
    DictionaryAttr &all = stored(op->getPropertiesStorage());
    NamedAttrList changed(all);
    if (value)
      changed.set(name, value);
    else
      changed.erase(name);
    all = changed.empty() ? nullptr : changed.getDictionary(op->getContext());
  }
  void populateInherentAttrs(Operation *op, NamedAttrList &list) override {
    if (const DictionaryAttr all = stored(op->getPropertiesStorage()))
      list.append(all.getValue());
  }

  int getOpPropertyByteSize() override { return sizeof(DictionaryAttr); }
  void initProperties(OperationName, OpaqueProperties storage,
                      OpaqueProperties initial) override {
    new (storage.as<DictionaryAttr *>())
        DictionaryAttr(initial ? stored(initial) : nullptr);
  }
  LogicalResult
  setPropertiesFromAttr(OperationName, OpaqueProperties properties,
                        Attribute attribute,
                        function_ref<InFlightDiagnostic()> emitError) override {
    const auto all = dyn_cast<DictionaryAttr>(attribute);
    if (!all)
      return emitError() << "expected a dictionary of properties";
    stored(properties) = all.empty() ? nullptr : all;
    return success();
  }
  Attribute getPropertiesAsAttr(Operation *op) override {
    return stored(op->getPropertiesStorage());
  }
  void copyProperties(OpaqueProperties to, OpaqueProperties from) override {
    stored(to) = stored(from);
  }
  bool compareProperties(OpaqueProperties left,
                         OpaqueProperties right) override {
    return stored(left) == stored(right);
  }
  llvm::hash_code hashProperties(OpaqueProperties properties) override {
    return hash_value(Attribute(stored(properties)));
  }

  void getCanonicalizationPatterns(RewritePatternSet &,
                                   MLIRContext *) override {}
  void populateDefaultAttrs(const OperationName &, NamedAttrList &) override {}
  void populateDefaultProperties(OperationName, OpaqueProperties) override {}
  void deleteProperties(OpaqueProperties) override {}
  LogicalResult
  verifyInherentAttrs(OperationName, NamedAttrList &,
                      function_ref<InFlightDiagnostic()>) override {
    return success();
  }

private:
  static DictionaryAttr &stored(OpaqueProperties properties) {
    return *properties.as<DictionaryAttr *>();
  }
  bool has(StringRef trait) const { return declared.traits.contains(trait); }

  const DeclaredOperation &declared;
  std::unique_ptr<SelfOwningTypeID> id;
  llvm::SmallDenseSet<TypeID> traits;
};
} // namespace

void explorer::registerOperation(Dialect &dialect, StringRef name,
                                 const DeclaredOperation &declared) {
  RegisteredOperationName::insert(
      std::make_unique<Model>(name, dialect, declared,
                              std::make_unique<SelfOwningTypeID>()),
      {});
}
