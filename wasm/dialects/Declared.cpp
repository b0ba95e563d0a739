#include "dialects/Declared.h"

#include "dialects/DeclaredModel.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/DialectImplementation.h"

using namespace mlir;
using namespace explorer;

namespace {
/// The contexts share this copy of the declaration, since they may outlive the
/// original.
struct Shared {
  DeclaredDialect declaration;
  SelfOwningTypeID id;
};

class OpaqueDialect : public Dialect {
public:
  OpaqueDialect(StringRef name, MLIRContext *context,
                std::shared_ptr<const Shared> given)
      : Dialect(name, context, given->id), shared(std::move(given)) {
    allowUnknownOperations();
    allowUnknownTypes();
    for (const auto &[operation, declared] : shared->declaration.operations)
      registerOperation(*this, operation, declared);
  }

  Attribute parseAttribute(DialectAsmParser &parser, Type type) const override {
    return OpaqueAttr::get(StringAttr::get(getContext(), getNamespace()),
                           parser.getFullSymbolSpec(),
                           type ? type : NoneType::get(getContext()));
  }

  std::optional<ParseOpHook> getParseOperationHook(StringRef) const override {
    return ParseOpHook(refuseCustomSyntax);
  }

  const DeclaredOperation &find(StringRef name) const {
    return shared->declaration.operations.at(name.str());
  }

private:
  std::shared_ptr<const Shared> shared;
};
} // namespace

const DeclaredOperation &explorer::declarationOf(Operation *op) {
  return static_cast<OpaqueDialect *>(op->getDialect())
      ->find(op->getName().getStringRef());
}

void explorer::registerDeclared(DialectRegistry &registry,
                                const std::string &name,
                                const DeclaredDialect &declaration) {
  auto shared = std::make_shared<Shared>();
  shared->declaration = declaration;
  registry.insert(shared->id, name, [name, shared](MLIRContext *context) {
    // A dialect keeps only a view of its name, so the name is stored in the
    // context, which outlives the dialect.
    const StringRef kept = StringAttr::get(context, name);
    return context->getOrLoadDialect(kept, shared->id, [&] {
      return std::make_unique<OpaqueDialect>(kept, context, shared);
    });
  });
}
