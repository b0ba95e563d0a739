#include "rewrite/ConstraintLog.h"

using namespace mlir;
using namespace explorer;

using Copy = ConstraintLog::Copy;
using Kind = PDLValue::Kind;

namespace {
/// MLIR lets only a subclass read what a native function has returned.
struct ResultReader : PDLResultList {
  static ArrayRef<PDLValue> read(const PDLResultList &list) {
    return list.*&ResultReader::results;
  }
};
} // namespace

static std::vector<Copy> copyAll(ArrayRef<PDLValue> values) {
  std::vector<Copy> copies;
  for (const PDLValue value : values) {
    Copy &copy = copies.emplace_back(Copy{value.getKind(), {}});
    if (value && copy.kind == Kind::TypeRange)
      for (const Type type : value.cast<TypeRange>())
        copy.items.push_back(type.getAsOpaquePointer());
    else if (value && copy.kind == Kind::ValueRange)
      for (const Value item : value.cast<ValueRange>())
        copy.items.push_back(item.getAsOpaquePointer());
    else
      copy.items.push_back(value.getAsOpaquePointer());
  }
  return copies;
}

static void append(PDLResultList &list, const Copy &copy) {
  switch (copy.kind) {
  case Kind::Attribute:
    return list.push_back(Attribute::getFromOpaquePointer(copy.items[0]));
  case Kind::Operation:
    return list.push_back(
        static_cast<Operation *>(const_cast<void *>(copy.items[0])));
  case Kind::Type:
    return list.push_back(Type::getFromOpaquePointer(copy.items[0]));
  case Kind::Value:
    return list.push_back(Value::getFromOpaquePointer(copy.items[0]));
  case Kind::TypeRange:
    return list.push_back(
        TypeRange(llvm::map_to_vector(copy.items, Type::getFromOpaquePointer)));
  case Kind::ValueRange:
    return list.push_back(ValueRange(
        llvm::map_to_vector(copy.items, Value::getFromOpaquePointer)));
  }
}

void ConstraintLog::record(const NativeCall &call, LogicalResult verdict) {
  if (call.isConstraint)
    entries.push_back({call.name, call.file, copyAll(call.arguments),
                       copyAll(ResultReader::read(call.results)),
                       succeeded(verdict)});
}

std::optional<LogicalResult>
ConstraintLog::repeat(const NativeCall &call) const {
  const std::vector<Copy> arguments = copyAll(call.arguments);
  for (const Entry &entry : entries) {
    if (entry.name != call.name || entry.file != call.file ||
        entry.arguments != arguments)
      continue;
    if (!entry.holds)
      return failure();
    if (!llvm::equal(llvm::map_range(entry.results, std::mem_fn(&Copy::kind)),
                     call.resultKinds))
      continue;
    for (const Copy &result : entry.results)
      append(call.results, result);
    return success();
  }
  return std::nullopt;
}
