#include "rewrite/PdlChecks.h"

#include "mlir/Dialect/PDL/IR/PDLOps.h"
#include "mlir/Dialect/PDLInterp/IR/PDLInterp.h"
#include "llvm/ADT/StringExtras.h"

using namespace mlir;
using namespace mlir::pdl_interp;
using namespace explorer;

using Facts = ArrayRef<PDLValue>;
using Kind = PDLValue::Kind;

/// Prints a value for a message, and cuts it short, since a constant may hold
/// megabytes.
template <typename Printable>
static std::string brief(const Printable &printable) {
  constexpr size_t limit = 80;
  std::string text;
  llvm::raw_string_ostream(text) << printable;
  return text.size() > limit ? text.substr(0, limit) + "..." : text;
}

static std::string quoted(StringRef name) { return ("'" + name + "'").str(); }

static std::string nameOf(Operation *op) {
  return quoted(op->getName().getStringRef());
}

/// Returns the name that the user gave to a constraint, without the part that
/// makes it unique among all files.
static std::string nameOf(ApplyConstraintOp op) {
  return quoted(op.getName().rsplit('@').first);
}

static std::string expectedName(Value operation) {
  for (Operation *user : operation.getUsers())
    if (auto check = dyn_cast<CheckOperationNameOp>(user))
      return quoted(check.getName());
  return "";
}

static bool isRoot(Value value) {
  return isa<BlockArgument>(value) &&
         isa<FuncOp>(value.getParentBlock()->getParentOp());
}

static std::string subjectOf(Value value);

/// Returns the words that name the owner of a part. They are empty for the
/// root, whose parts need no owner.
static std::string of(Value owner) {
  return isRoot(owner) ? "" : " of " + subjectOf(owner);
}

/// Names a group of operands or results. PDLL makes a group of each operand
/// that is written, and most groups hold one value.
static std::string groupOf(std::optional<uint32_t> index,
                           const std::string &noun) {
  return index ? noun + " " + std::to_string(*index) : "the " + noun + "s";
}

/// Returns what a value of the matcher stands for, such as "the type of operand
/// 1".
static std::string subjectOf(Value value) {
  Operation *op = value.getDefiningOp();
  if (!op) {
    auto loop = dyn_cast<ForEachOp>(value.getParentBlock()->getParentOp());
    return loop ? "one of " + subjectOf(loop.getValues()) : "the operation";
  }
  if (auto get = dyn_cast<GetOperandOp>(op))
    return "operand " + std::to_string(get.getIndex()) + of(get.getInputOp());
  if (auto get = dyn_cast<GetResultOp>(op))
    return "result " + std::to_string(get.getIndex()) + of(get.getInputOp());
  if (auto get = dyn_cast<GetOperandsOp>(op))
    return groupOf(get.getIndex(), "operand") + of(get.getInputOp());
  if (auto get = dyn_cast<GetResultsOp>(op))
    return groupOf(get.getIndex(), "result") + of(get.getInputOp());
  if (auto get = dyn_cast<GetAttributeOp>(op))
    return "the attribute " + quoted(get.getName()) + of(get.getInputOp());
  if (auto get = dyn_cast<GetDefiningOpOp>(op)) {
    const std::string name = expectedName(value);
    return "the " + (name.empty() ? "operation" : name) + " that defines " +
           subjectOf(get.getValue());
  }
  if (isa<GetValueTypeOp, GetAttributeTypeOp>(op))
    return (isa<pdl::RangeType>(value.getType()) ? "the types of "
                                                 : "the type of ") +
           subjectOf(op->getOperand(0));
  if (auto get = dyn_cast<GetUsersOp>(op))
    return "the users of " + subjectOf(get.getValue());
  if (auto extract = dyn_cast<ExtractOp>(op))
    return "the first of " + subjectOf(extract.getRange());
  if (auto call = dyn_cast<ApplyConstraintOp>(op))
    return "what the constraint " + nameOf(call) + " returns";
  return "the pattern's constant";
}

static std::string listTypes(TypeRange types) {
  return "(" + llvm::join(llvm::map_range(types, brief<Type>), ", ") + ")";
}

/// Returns the text of a type, a list of types or an attribute, and an empty
/// string for any other value.
static std::string spell(PDLValue fact) {
  if (!fact)
    return "";
  switch (fact.getKind()) {
  case Kind::Attribute:
    return brief(fact.cast<Attribute>());
  case Kind::Type:
    return brief(fact.cast<Type>());
  case Kind::TypeRange:
    return listTypes(fact.cast<TypeRange>());
  default:
    return "";
  }
}

static CheckWording fixed(const std::string &sentence) {
  return {{}, [=](Facts) { return sentence; }};
}

static CheckWording wordPresence(IsNotNullOp check) {
  auto get = check.getValue().getDefiningOp<GetDefiningOpOp>();
  if (!get)
    return fixed(subjectOf(check.getValue()) + " is missing");
  const std::string name = expectedName(get);
  const std::string start = subjectOf(get.getValue()) + " is not defined by " +
                            (name.empty() ? "an operation" : name);
  return {{get.getValue()}, [=](Facts facts) {
            const bool isAbsent =
                !facts[0] || (facts[0].getKind() == Kind::ValueRange &&
                              facts[0].cast<ValueRange>().empty());
            return start + (isAbsent ? ": there is no such value"
                                     : ": it is a block argument");
          }};
}

static CheckWording wordName(CheckOperationNameOp check) {
  const std::string wanted = quoted(check.getName());
  auto get = check.getInputOp().getDefiningOp<GetDefiningOpOp>();
  const std::string start =
      get ? subjectOf(get.getValue()) + " is not defined by " + wanted +
                ", but by "
          : subjectOf(check.getInputOp()) + " is not " + wanted + ", but ";
  return {{check.getInputOp()}, [=](Facts facts) {
            return start + nameOf(facts[0].cast<Operation *>());
          }};
}

static std::string miscount(const std::string &things, size_t actual,
                            size_t wanted, bool isMinimum = false) {
  return "the number of " + things + " is " + std::to_string(actual) +
         (isMinimum ? ", not at least " : ", not ") + std::to_string(wanted);
}

template <typename Check>
static CheckWording wordCount(Check check, const char *noun,
                              unsigned (Operation::*count)()) {
  return {{check.getInputOp()},
          [count, things = noun + of(check.getInputOp()),
           wanted = check.getCount(),
           isMinimum = check.getCompareAtLeast()](Facts facts) {
            return miscount(things, (facts[0].cast<Operation *>()->*count)(),
                            wanted, isMinimum);
          }};
}

static CheckWording wordValue(Value value, const std::string &wanted) {
  return {{value}, [wanted, subject = subjectOf(value)](Facts facts) {
            return subject + " is " + (facts[0] ? spell(facts[0]) : "missing") +
                   ", not " + wanted;
          }};
}

static CheckWording wordTypes(CheckTypesOp check) {
  const auto wanted =
      llvm::to_vector(check.getTypes().getAsValueRange<TypeAttr>());
  std::string things = subjectOf(check.getValue());
  if (auto get = check.getValue().getDefiningOp<GetValueTypeOp>())
    if (auto results = get.getValue().getDefiningOp<GetResultsOp>();
        results && !results.getIndex())
      things = "results" + of(results.getInputOp());
  return {{check.getValue()},
          [wanted, things, subject = subjectOf(check.getValue())](Facts facts) {
            const auto types = facts[0].cast<TypeRange>();
            if (types.size() != wanted.size())
              return miscount(things, types.size(), wanted.size());
            return subject + " are " + listTypes(types) + ", not " +
                   listTypes(wanted);
          }};
}

static CheckWording wordEquality(AreEqualOp check) {
  const std::string start = subjectOf(check.getLhs()) + " is not the same as " +
                            subjectOf(check.getRhs());
  return {{check.getLhs(), check.getRhs()}, [=](Facts facts) {
            const std::string left = spell(facts[0]);
            const std::string right = spell(facts[1]);
            return left.empty() || right.empty()
                       ? start
                       : start + ": " + left + " against " + right;
          }};
}

std::optional<CheckWording> explorer::wordCheck(Operation *op) {
  if (auto check = dyn_cast<IsNotNullOp>(op))
    return wordPresence(check);
  if (auto check = dyn_cast<CheckOperationNameOp>(op))
    return wordName(check);
  if (auto check = dyn_cast<CheckOperandCountOp>(op))
    return wordCount(check, "operands", &Operation::getNumOperands);
  if (auto check = dyn_cast<CheckResultCountOp>(op))
    return wordCount(check, "results", &Operation::getNumResults);
  if (auto check = dyn_cast<CheckTypeOp>(op))
    return wordValue(check.getValue(), brief(check.getType()));
  if (auto check = dyn_cast<CheckAttributeOp>(op))
    return wordValue(check.getAttribute(), brief(check.getConstantValue()));
  if (auto check = dyn_cast<CheckTypesOp>(op))
    return wordTypes(check);
  if (auto check = dyn_cast<AreEqualOp>(op))
    return wordEquality(check);
  if (auto check = dyn_cast<ApplyConstraintOp>(op))
    return fixed("the constraint " + nameOf(check) +
                 (check.getIsNegated() ? " holds, and the pattern negates it"
                                       : " does not hold"));
  if (auto loop = dyn_cast<ForEachOp>(op))
    return fixed("none of " + subjectOf(loop.getValues()) + " matches");
  return std::nullopt;
}
