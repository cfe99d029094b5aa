//===- Naming.h - Names for values, and the --params that match them ------===//
//
// A --param wins over a value found in the source, but only once along a chain
// of calls and never inside a region: where f(n) calls g(n / 2), or a loop
// calls dot(x, y, 3), the callee's n is another number.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Inputs.h"
#include "analyzer/evaluate/Objects.h"

namespace offload::evaluate {

/// A size that only a temporary has held, such as the result of `?:`.
constexpr llvm::StringLiteral Unnamed = "size";

class Naming {
public:
  Naming(const Inputs &Given, Symbols &Names, Bindings &Sizes);

  void enter(const ir::Function &Callee) { Scopes.push_back({&Callee}); }
  void leave() { Scopes.pop_back(); }
  size_t depth() const { return Scopes.size(); }

  /// A size that comes from outside the root, at \p At.
  void input(const Expr &Size, const Place &At);

  /// A made-up trip count, in the function being walked.
  void trips(const Expr &Count);

  struct Assignment {
    bool IsOnlyValue = false; ///< Else a zero is just a start, as for a counter.
    bool InRegion = false;
    bool ToLocal = false; ///< To a local variable as a whole, and not to a member or a global.
  };
  /// Whether assigned() could do anything with \p Number. Spelling a name is the costly part.
  bool cares(const Expr &Number) const { return !Params.empty() || Names.isExternal(Number); }
  bool hasParams() const { return !Params.empty(); }
  /// The value that the variable \p Spellings gets from \p Number.
  Expr assigned(const Expr &Number, llvm::ArrayRef<std::string> Spellings, Assignment How);

  /// The same for a floating-point \p Number.
  Expr assignedReal(const Expr &Number, ir::Type Ty, llvm::ArrayRef<std::string> Spellings,
                    Assignment How);
  /// The value of the floating-point variable at \p At, where it comes from outside.
  Expr realInput(const Expr &Number, ir::Type Ty, const Place &At);

  llvm::DenseSet<const Param *> Used;

private:
  struct Scope {
    const ir::Function *Code;
    std::vector<const Param *> Claimed;
  };
  const Param *match(llvm::ArrayRef<std::string> Spellings, const ir::Function &Fn,
                     bool ForReal = false);
  bool isClaimed(const Param *Given) const;
  void rename(const Expr &Size, const std::string &Name);

  Symbols &Names;
  Bindings &Sizes;
  llvm::StringMap<std::vector<const Param *>> Params; ///< By canonical name.
  llvm::DenseMap<const Param *, Expr> Overrides;
  llvm::DenseMap<uint64_t, size_t> NamedAtDepth;
  std::vector<Scope> Scopes;
};

/// Whether \p Name, plain or qualified, with or without template arguments, is \p Code's.
bool namesFunction(llvm::StringRef Name, const ir::Function &Code);

} // namespace offload::evaluate
