#pragma once

#include "walk/Walker.h"

namespace explorer {

/// Rules give the callback of a walk as selectors. A blank selector is not in
/// use. Interrupt beats skip, and erasing comes before either.
struct Rules {
  Traversal traversal;
  std::string filter;
  std::string skip;
  std::string interrupt;
  std::string erase;
};

/// Runs and records the walk. Each callback first runs `inner`, if given, from
/// the node that it visits; an interrupt of that walk ends only that walk.
/// The Walker must be recording.
Objection walkWithRules(Walker &walker, const WalkRoot &root,
                        const Rules &rules, const std::optional<Rules> &inner);

/// Finds the first match of `selector`, or the top-level operation if the
/// selector is blank.
Objection findRoot(Document &document, llvm::StringRef selector, Node &root);

} // namespace explorer
