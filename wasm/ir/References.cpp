#include "ir/References.h"

#include "ir/Document.h"
#include "mlir/AsmParser/AsmParserState.h"

using namespace mlir;
using namespace explorer;

std::vector<Span> explorer::findReferences(const Document &document,
                                           Place place) {
  const AsmParserState *parsed = document.getParserState();
  if (!parsed || !document.getRoot())
    return {};
  const SourceText &source = document.getSource();
  const char *pointer = source.pointerTo(place);

  std::vector<Span> spans;
  auto covers = [&](SMRange range) {
    return range.isValid() && range.Start.getPointer() <= pointer &&
           pointer <= range.End.getPointer();
  };
  auto add = [&](SMRange range) {
    spans.push_back({source.placeOf(range.Start), source.placeOf(range.End)});
  };
  auto consider = [&](SMRange definition, ArrayRef<SMRange> uses) {
    if (!spans.empty() || !(covers(definition) || llvm::any_of(uses, covers)))
      return;
    add(definition);
    llvm::for_each(uses, add);
  };

  for (const auto &op : parsed->getOpDefs()) {
    for (const auto &group : op.resultGroups)
      consider(group.definition.loc, group.definition.uses);
    if (!op.symbolUses.empty())
      consider(op.loc, op.symbolUses);
  }
  for (const auto &block : parsed->getBlockDefs()) {
    consider(block.definition.loc, block.definition.uses);
    for (const auto &argument : block.arguments)
      consider(argument.loc, argument.uses);
  }
  for (const auto &alias : parsed->getAttributeAliasDefs())
    consider(alias.definition.loc, alias.definition.uses);
  for (const auto &alias : parsed->getTypeAliasDefs())
    consider(alias.definition.loc, alias.definition.uses);
  return spans;
}
