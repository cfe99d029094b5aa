//===- Variables.h - Addresses and sizes of variables ---------------------===//

#pragma once

#include "analyzer/frontend/lower/CodeBuilder.h"

namespace offload::frontend {

ir::Variable describe(const clang::VarDecl &Decl, Locator &Places);

class Variables {
public:
  explicit Variables(Lowering &Lowerer) : Lowerer(Lowerer) {}

  ir::Value addressOf(const clang::ValueDecl &Variable); ///< Of what a reference refers to.
  ir::Value thisPointer();
  /// Declares a new local for \p Variable and returns its address.
  ir::Value declare(const clang::VarDecl &Variable);
  /// Runs \p Body with \p Variable standing for the memory at \p Place: a private copy.
  void withAddress(const clang::VarDecl &Variable, ir::Value Place, Builder Body);
  ir::Value temporary(clang::QualType Ty, llvm::StringRef Name = {});   ///< Its address.
  ir::Value memberOf(ir::Value Record, const clang::FieldDecl &Member); ///< Not through references.
  ir::Value sizeOf(clang::QualType Ty); ///< In bytes; variable-length arrays too.

  /// Declares \p Variable, initialises it, and schedules its destructor.
  void declaration(const clang::VarDecl &Variable);
  void bind(const clang::ValueDecl &Variable, ir::Value Place) {
    Addresses[&Variable] = std::move(Place);
  }
  bool hasAddress(const clang::ValueDecl &Variable) const { return Addresses.contains(&Variable); }
  /// The variables in scope that have one of \p Names, in the order of their declarations.
  std::vector<ir::Value> addressesOf(llvm::function_ref<bool(llvm::StringRef)> IsWanted) const;
  /// Evaluates the lengths of the variable-length arrays in \p Ty, which later changes don't
  /// affect.
  void saveArraySizes(clang::QualType Ty);
  /// For an expression that is evaluated once and named again, as by an OpaqueValueExpr.
  void remember(const clang::Expr *Source, ir::Value Result) { Saved[Source] = std::move(Result); }
  ir::Value remembered(const clang::Expr *Source) const { return Saved.lookup(Source); }

private:
  Lowering &Lowerer;
  llvm::DenseMap<const clang::ValueDecl *, ir::Value> Addresses;
  llvm::DenseMap<const clang::Expr *, ir::Value> Saved;
};

} // namespace offload::frontend
