//===- Spelling.h - Sections and sizes in the source's own words ----------===//
//
// The effect tree names a size after a variable that once held it. A directive
// may use that name only where the variable is visible and holds it still.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Layout.h"
#include "analyzer/ir/Syntax.h"

namespace offload::advice::rewrite {

/// One item of a clause.
struct Item {
  ir::Named Array;
  std::string Subscripts;    ///< "[0:n]"; empty for the whole of a declared array.
  bool HasFixedSize = false; ///< A number stands for what the source computes at compile time.
};

/// Spells for one place in one function.
class Speller {
public:
  /// \p Calls are those of the function that the roots make.
  Speller(ir::Syntax &Source, const Subject &Function, llvm::ArrayRef<const ir::Call *> Calls,
          Location At)
      : Source(Source), Function(Function), Calls(Calls), At(At) {}

  std::optional<Item> spell(const plan::ArrayPart &Part);
  std::optional<std::string> spell(const Expr &Value);

  std::string WhyNot; ///< After either has failed.

private:
  Expr inWords(const Expr &Value);
  std::string nameOf(const Expr &Atom);
  std::string asConditional(const Expr &Extreme);
  std::map<std::string, Expr> namedConstants();
  std::string number(const Expr &Value);
  std::string length(const Expr &Value);
  std::string subscripts(const plan::ArrayPart &Part, const ir::Named &Array);

  ir::Syntax &Source;
  const Subject &Function;
  llvm::ArrayRef<const ir::Call *> Calls;
  Location At;
  std::vector<ir::Getter> Getters;
  const ir::Object *Sized = nullptr; ///< The array that is being spelled.
  bool HasFixedSize = false;
};

} // namespace offload::advice::rewrite
