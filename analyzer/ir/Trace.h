//===- Trace.h - An effect tree that is tied to the source ----------------===//
//
// A directive stands at a statement and uses the names that are visible there.
// So a plan needs to know which statement each effect comes from, and what each
// name holds before a statement. The evaluator answers both.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Code.h"
#include "analyzer/ir/Effects.h"
#include "analyzer/ir/Syntax.h"

namespace offload::ir {

/// A function of the user's, with the syntax of its text.
struct SourceFunction {
  const Function *Code = nullptr;
  FunctionSyntax Syntax;
  const UnitSyntax *Unit = nullptr;
  /// The other functions that are compiled from the same text, such as a template's.
  std::vector<const Function *> Twins;

  bool isRepeated() const { return !Twins.empty(); }

  llvm::StringRef file() const { return Code->Where.File; }
  const SourceStatement &operator[](unsigned Index) const { return Syntax.Statements[Index]; }
  Location placeOf(unsigned Index) const {
    const SourceStatement &Statement = (*this)[Index];
    return {file(), Statement.Line, 1, Statement.Over.Begin, Statement.Over.End};
  }
};

/// Just before the statement of a site, or just after it if it holds no others.
struct Moment {
  unsigned Site = 0;
  bool After = false;
};

/// Names the symbol for what a variable holds on a path that gives it no value.
constexpr llvm::StringLiteral UnsetName = "unset";

/// All that a pointer may hold.
struct Targets {
  llvm::SmallVector<Pointer, 1> Places;
  bool MayBeNull = false;
  bool MayBeOther = false; ///< It may be unset, or lead to what was not followed.
};

/// A call has a site of its own, whose Statement is 0. Its statements name that as their Caller.
/// Code in libraries and lambdas belongs to the statement that calls it.
class Trace {
public:
  virtual ~Trace() = default;

  virtual EffectTree &tree() = 0;
  /// On any trip of the loops around. Nothing if it is not known.
  virtual std::optional<Expr> valueOf(Moment When, const AccessPath &Name) = 0;
  virtual std::optional<Expr> elementAt(Moment When, const Expr &Address, Type Ty) = 0;
  virtual Targets targetsOf(const Expr &Pointer) = 0;
  virtual Expr isNotNull(const Expr &Pointer) = 0;
  /// Whether \p At may be an element, and not a variable or a record's plain member.
  virtual bool isInArray(const Pointer &At) = 0;
  /// Whether the call at \p Site is made by a library or a lambda, and so perhaps many times.
  virtual bool isIndirect(unsigned Site) const = 0;
  /// The symbol that stands for \p Constant, or its value where none does.
  virtual Expr valueOf(const NamedConstant &Constant) const = 0;
  /// If \p Size stands for a value that a branch has chosen, the Select that says how.
  virtual std::optional<Expr> choiceBehind(const Expr &Size) const = 0;
  /// The macro or enumerator with the value \p Number that the program compares \p Size with, if
  /// any.
  virtual llvm::StringRef labelOf(const Expr &Size, int64_t Number) const = 0;
  /// The values of all symbols that stand for constants, configurable ones included.
  virtual const Bindings &constants() const = 0;
};

/// Several threads may call sourceOf, but nothing else.
class Tracer {
public:
  virtual ~Tracer() = default;

  /// The run that --argv and --param describe. It chooses what pays, and proves nothing.
  virtual std::unique_ptr<Trace> forecast(const Function &Root) = 0;
  /// Every run: no input is known, error paths are kept, and unseen code does all that it can.
  virtual std::unique_ptr<Trace> prove(const Function &Root) = 0;
  /// As prove, for the statements of \p Owner within \p Over alone. Each variable that they use
  /// starts as a symbol, so their effects are in terms of names that are visible at their start.
  /// With \p AssumesSigns, the tree's conditions may take those not to be negative.
  virtual std::unique_ptr<Trace> isolate(const Function &Owner, TextRange Over,
                                         bool AssumesSigns) = 0;

  /// Null for a library's function, a lambda, and one that has no body.
  virtual const SourceFunction *sourceOf(const Function &Code) = 0;
  virtual const SourceFunction *sourceOf(llvm::StringRef Key, const SourceFunction &Caller) = 0;
  /// The function whose text holds \p Mark.
  virtual const SourceFunction *sourceOf(const RegionMark &Mark) = 0;
  /// The functions from which calls of \p Callee can start: `main`, and those that code which was
  /// not followed may call.
  virtual std::vector<const Function *> entriesReaching(const Function &Callee) = 0;
};

} // namespace offload::ir
