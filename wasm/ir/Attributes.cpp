#include "ir/Attributes.h"

#include "ir/Node.h"
#include "mlir/IR/BuiltinAttributes.h"

using namespace mlir;
using namespace explorer;

static DictionaryAttr unregisteredPropertiesOf(Operation *op) {
  return op->isRegistered() ? nullptr
                            : dyn_cast_if_present<DictionaryAttr>(
                                  op->getPropertiesAsAttribute());
}

NamedAttrList explorer::listAttributes(Operation *op) {
  NamedAttrList all(op->getAttrDictionary());
  if (const DictionaryAttr properties = unregisteredPropertiesOf(op))
    for (const NamedAttribute entry : properties)
      all.set(entry.getName(), entry.getValue());
  return all;
}

Objection explorer::checkKept(Operation *op, StringRef name, Attribute value) {
  if (op->getAttr(name) == value)
    return std::nullopt;
  std::string message;
  llvm::raw_string_ostream stream(message);
  stream << "the attribute '" << name << "' of " << describe(op)
         << " cannot hold " << value;
  if (const Attribute usual = defaultAttributesOf(op->getName()).get(name))
    stream << "; it takes a value such as " << usual;
  else
    stream << ", which is an attribute of another kind";
  return Problem(ProblemKind::Misuse, message);
}

Objection explorer::setAttribute(Operation *op, StringRef name,
                                 Attribute value) {
  const Attribute previous = op->getAttr(name);
  op->setAttr(name, value);
  Objection objection = checkKept(op, name, value);
  if (objection)
    op->setAttr(name, previous);
  return objection;
}

void explorer::removeAttribute(Operation *op, StringRef name) {
  // The entry is removed by hand, because MLIR's own removal would leave a null
  // entry in this dictionary.
  if (const DictionaryAttr properties = unregisteredPropertiesOf(op);
      properties && properties.contains(name)) {
    NamedAttrList rest(properties);
    rest.erase(name);
    *op->getPropertiesStorage().as<Attribute *>() =
        rest.empty() ? nullptr : rest.getDictionary(op->getContext());
    return;
  }
  op->removeAttr(name);
  if (const Attribute usual = defaultAttributesOf(op->getName()).get(name);
      usual && !op->getAttr(name))
    op->setAttr(name, usual);
}

DictionaryAttr explorer::defaultAttributesOf(OperationName name) {
  Operation *blank = Operation::create(
      OperationState(UnknownLoc::get(name.getContext()), name));
  const DictionaryAttr defaults = blank->getAttrDictionary();
  blank->destroy();
  return defaults;
}
