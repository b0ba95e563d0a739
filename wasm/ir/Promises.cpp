#include "ir/Promises.h"

#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"

using namespace mlir;

namespace {
struct AbsentConversion : ConvertToLLVMPatternInterface {
  using ConvertToLLVMPatternInterface::ConvertToLLVMPatternInterface;

  void
  populateConvertToLLVMConversionPatterns(ConversionTarget &,
                                          LLVMTypeConverter &,
                                          RewritePatternSet &) const override {
    llvm::report_fatal_error("this engine has no conversions to LLVM");
  }
};

struct ConversionMarker : DialectExtensionBase {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(ConversionMarker)

  /// An extension that names no dialect is applied to each one that is loaded.
  ConversionMarker() : DialectExtensionBase({}) {}

  void apply(MLIRContext *,
             MutableArrayRef<Dialect *> dialects) const override {
    for (Dialect *dialect : dialects)
      // These three dialects have a conversion to LLVM without having promised
      // one.
      if (llvm::is_contained({"amx", "mpi", "xevm"}, dialect->getNamespace()) ||
          dialect->hasPromisedInterface(
              dialect->getTypeID(),
              ConvertToLLVMPatternInterface::getInterfaceID()))
        dialect->addInterface<AbsentConversion>();
  }

  std::unique_ptr<DialectExtensionBase> clone() const override {
    return std::make_unique<ConversionMarker>(*this);
  }
};
} // namespace

void explorer::declareConversionsToLlvm(DialectRegistry &registry) {
  registry.addExtensions<ConversionMarker>();
}
