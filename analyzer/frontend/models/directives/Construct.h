//===- Construct.h - One directive that moves data or starts a kernel -----===//
//
// What OpenMP and OpenACC have in common. A model adds the directive's items,
// which evaluates their bounds, and then says what kind of construct it is.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/models/directives/Storage.h"
#include "analyzer/frontend/models/directives/Wording.h"

namespace offload::frontend::models::directives {

using Phase = ir::MapRequest::Phase;

/// A variable that a construct has a copy of its own of.
struct Private {
  const clang::VarDecl *Variable = nullptr;
  bool Initialised = false;
  const clang::ArraySectionExpr *Section = nullptr; ///< If only what a pointer leads to is private.
};

/// A condition that is only decided when the program runs.
ir::Value undecided(Lowering &Lowerer, llvm::StringRef Name);

void withPrivates(Lowering &Lowerer, llvm::ArrayRef<Private> Privates, Builder Body);

/// From the directive to the end of the statement that it applies to.
ir::RegionMark markFor(Lowering &Lowerer, const clang::Stmt &Directive, ir::RegionKind Kind,
                       llvm::StringRef Model);

class Construct {
public:
  Construct(Lowering &Lowerer, const clang::Stmt &Directive, const Syntax &Words);

  const Surroundings &code() const { return Code; }
  /// Does the construct only if \p Condition holds; a kernel then runs on the host.
  void onlyIf(const ir::Value &Condition);

  /// Fills in the name and wording of \p Request. Without \p Clause, the item is implicit.
  ir::MapRequest describe(const clang::Expr &Item, const WrittenClause *Clause,
                          ir::MapRequest Request);
  ir::MapRequest describe(const clang::VarDecl &Variable, ir::MapRequest Request) const;
  /// With \p Perhaps, runtimes differ in whether they make this map.
  /// With \p AlwaysAt, the request is Always in that phase alone.
  void map(const Storage &Bytes, ir::MapRequest Request, bool Perhaps = false,
           std::optional<Phase> AlwaysAt = {});
  void map(const clang::VarDecl &Variable, const ir::MapRequest &Request, bool Perhaps = false);
  /// Adds maps that \p Emit makes itself.
  void mapBy(std::function<void(Phase)> Emit) { Maps.push_back(std::move(Emit)); }

  /// The kernel gets \p Variable by value, because a clause says so or by default.
  void passByValue(const clang::VarDecl &Variable, bool Implicit);
  void makePrivate(const clang::VarDecl &Variable) { Privates.push_back({&Variable}); }

  void standalone(Phase When);
  void dataRegion(Builder Body);
  void kernel(llvm::StringRef Model, Builder Body);

private:
  void findSizes();
  void addSize(llvm::StringRef Text, llvm::function_ref<ir::Value()> Evaluate);
  void addSize(const clang::VarDecl &Variable);

  Lowering &Lowerer;
  const clang::Stmt &Directive;
  const Surroundings Code;
  const Wording Words;
  ir::Value Condition;
  std::vector<std::function<void(Phase)>> Maps;
  std::vector<Private> Privates;
  std::vector<std::pair<std::string, ir::Value>> Sizes; ///< What a fix may name.
};

} // namespace offload::frontend::models::directives
