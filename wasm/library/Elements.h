#pragma once

#include "ir/Handles.h"
#include "mlir/IR/BuiltinTypeInterfaces.h"

namespace explorer {

enum class AttributeKind : uint8_t {
  Unit,
  Bool,
  Integer,
  Float,
  String,
  Symbol,
  Type,
  Array,
  Dictionary,
  Other
};

/// What is inside a builtin attribute.
struct AttributeContents {
  AttributeKind kind = AttributeKind::Other;
  /// A scalar's value. Numbers are decimal, so that none is too wide.
  std::string text;
  /// Its type, or the type that it holds.
  Id type = noId;
  std::vector<Id> elements;
  std::vector<std::string> names;
};

/// The parts of a type, or of an attribute that holds many values. What each
/// list means depends on `form`; web/mlir/types.ts and attributes.ts read them.
struct Parts {
  std::string form;
  std::vector<Id> first, second;
  std::vector<std::string> words;
  std::vector<int32_t> numbers;
};

/// Ids for attributes and types, which live as long as their context.
class Elements {
public:
  using Element = llvm::PointerUnion<mlir::Attribute, mlir::Type>;

  Id idOf(Element element);
  /// Null if there is none of that id.
  Element resolve(Id id) const;
  AttributeContents inspect(mlir::Attribute attribute);

  Parts takeApart(mlir::Attribute attribute);
  Parts takeApart(mlir::Type type);

private:
  Parts takeApart(mlir::ShapedType type);
  std::vector<Element> elements;
  llvm::DenseMap<void *, Id> ids;
};

} // namespace explorer
