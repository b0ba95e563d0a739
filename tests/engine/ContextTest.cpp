#include "ir/Context.h"
#include "../judge/AllDialects.h"
#include "mlir/Conversion/ConvertToLLVM/ToLLVMInterface.h"

#include <gtest/gtest.h>
#include <set>

using namespace mlir;

static std::set<std::string> loadedWith(MLIRContext &context, StringRef name) {
  context.getOrLoadDialect(name);
  std::set<std::string> names;
  for (const Dialect *dialect : context.getLoadedDialects())
    names.insert(dialect->getNamespace().str());
  return names;
}

TEST(Context, LoadsWithEachDialectWhatMlirOptDoes) {
  const DialectRegistry registry = allDialects();
  ASSERT_GT(llvm::range_size(registry.getDialectNames()), 40U);
  for (const StringRef name : registry.getDialectNames()) {
    MLIRContext native(registry, MLIRContext::Threading::DISABLED);
    EXPECT_EQ(loadedWith(*explorer::createContext(), name),
              loadedWith(native, name))
        << name.str();
  }
}

TEST(Context, KnowsWhichDialectsMlirOptConvertsToLlvm) {
  auto listConvertible = [](MLIRContext &context) {
    context.loadAllAvailableDialects();
    std::set<std::string> names;
    for (Dialect *dialect : context.getLoadedDialects())
      if (isa<ConvertToLLVMPatternInterface>(dialect))
        names.insert(dialect->getNamespace().str());
    return names;
  };
  MLIRContext native(allDialects(), MLIRContext::Threading::DISABLED);
  ASSERT_TRUE(listConvertible(native).contains("arith"));
  EXPECT_EQ(listConvertible(*explorer::createContext()),
            listConvertible(native));
}
