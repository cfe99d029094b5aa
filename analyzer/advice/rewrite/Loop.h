//===- Loop.h - What a kernel's directive must say ------------------------===//
//
// The effect tree proved the loop parallel. This checks that the source agrees
// with it: that every variable which the text writes has a clause, and that the
// device can reach all that the text names.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Kernel.h"
#include "analyzer/advice/rewrite/Patch.h"

namespace offload::advice::rewrite {

struct LoopText {
  /// A member or a container, for which the kernel uses a local: its object stays on the host.
  struct Local {
    ir::Named Named;
    bool Written = false;
  };

  Location Where; ///< Of its `for`.
  ir::Statements Whole;
  std::vector<ir::TextRange> Replaced; ///< Directives whose work the port's own take over.
  /// The other directives of a parallel region that it was in, each with what takes its place.
  std::vector<Pragma> Dissolved;
  unsigned Collapse = 1;
  std::vector<std::string> Private, FirstPrivate, LastPrivate;
  std::vector<std::pair<std::string, std::string>> Reductions; ///< Operator and variable.
  std::vector<Local> Locals;
  std::vector<ir::Named> Records;    ///< It uses these whole, so each launch sends a copy.
  std::vector<ir::Named> ForCallees; ///< Global numbers that its callees read.
  std::vector<ir::Named> Globals;    ///< Those that it names itself.
  /// Arrays that it names only in code that never runs. Without a clause, they would be copied.
  std::vector<ir::Named> Idle;
  std::map<ir::TextRange, ir::Wording> Reworded;
  std::vector<std::pair<ir::Statements, ir::Wording>> Prefaces;
  std::vector<ir::Statements> Atomic;
  std::vector<ir::Callee> Callees;
  bool NamesItsArrays = true;
  bool Simd = true;
};

/// \p Text is that of the loop's file, after blankComments.
std::variant<LoopText, plan::Refusal> readLoop(ir::Syntax &Source, llvm::StringRef Text,
                                               const Subject &Function, const plan::Kernel &Proved);

/// Whether a clause and a kernel can use \p Named as it is written. Anything else gets a local.
inline bool isPlainVariable(const ir::Named &Named) {
  using enum ir::Named::Shape;
  return Named.IsVariable && Named.Kind != Container && (!Named.IsReference || Named.Kind == Array);
}

/// "this->n" and "n" are one name, as are "(*p)" and "*p".
inline llvm::StringRef bareName(llvm::StringRef Name) {
  Name.consume_front("this->");
  return Name.starts_with("(*") ? Name.drop_front().drop_back() : Name;
}

} // namespace offload::advice::rewrite
