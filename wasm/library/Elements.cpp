#include "library/Elements.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/Format.h"

using namespace mlir;
using namespace explorer;

Id Elements::idOf(Element element) {
  if (!element)
    return noId;
  auto [known, isNew] =
      ids.try_emplace(element.getOpaqueValue(), elements.size());
  if (isNew)
    elements.push_back(element);
  return known->second;
}

Elements::Element Elements::resolve(Id id) const {
  return id >= 0 && static_cast<size_t>(id) < elements.size() ? elements[id]
                                                              : Element();
}

AttributeContents Elements::inspect(Attribute attribute) {
  using Kind = AttributeKind;
  AttributeContents contents;
  if (auto typed = dyn_cast<TypedAttr>(attribute))
    contents.type = idOf(typed.getType());
  auto scalar = [&](Kind kind, const Twine &text) {
    contents.text = text.str();
    return kind;
  };
  contents.kind =
      llvm::TypeSwitch<Attribute, Kind>(attribute)
          .Case([](UnitAttr) { return Kind::Unit; })
          .Case([&](BoolAttr flag) {
            return scalar(Kind::Bool, flag.getValue() ? "true" : "false");
          })
          .Case([&](IntegerAttr integer) {
            return scalar(
                Kind::Integer,
                llvm::toString(integer.getValue(), 10,
                               !integer.getType().isUnsignedInteger()));
          })
          .Case([&](FloatAttr real) {
            llvm::raw_string_ostream(contents.text)
                << llvm::format("%.17g", real.getValueAsDouble());
            return Kind::Float;
          })
          .Case([&](StringAttr string) {
            return scalar(Kind::String, string.getValue());
          })
          .Case([&](FlatSymbolRefAttr symbol) {
            return scalar(Kind::Symbol, symbol.getValue());
          })
          .Case([&](TypeAttr type) {
            contents.type = idOf(type.getValue());
            return Kind::Type;
          })
          .Case([&](ArrayAttr array) {
            for (const Attribute element : array)
              contents.elements.push_back(idOf(element));
            return Kind::Array;
          })
          .Case([&](DictionaryAttr dictionary) {
            for (const NamedAttribute entry : dictionary) {
              contents.names.push_back(entry.getName().str());
              contents.elements.push_back(idOf(entry.getValue()));
            }
            return Kind::Dictionary;
          })
          .Default(Kind::Other);
  return contents;
}
