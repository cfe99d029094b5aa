//===- Proof.h - What a walk does differently when an edit rests on it ----===//
//
// A figure describes one run, in which nothing fails and unseen code is tame. An
// edit must hold in all runs and all builds. So a proof keeps error paths, lets
// unseen code do all that it can, and takes no macro's value for granted.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/trace/SiteRecorder.h"

namespace offload::evaluate {

class ProofMode {
public:
  ProofMode(Evaluator &Walk, SourceLookup SourceOf) : Walk(Walk), SourceOf(std::move(SourceOf)) {}

  /// Makes the walk a proof.
  void attach();

  /// A symbol in place of a macro or an enumerator, so that a section can name it.
  std::optional<Expr> symbolFor(const ir::Value &Constant);
  Expr symbolOf(const ir::NamedConstant &Constant) const;
  /// Likewise for a number that a variable is given.
  Expr symbolFor(const Expr &Number, llvm::StringRef Name);

  /// Notes that pointers which are not followed may come to hold \p Pointer.
  void expose(const Expr &Pointer);
  void expose(MemoryObject &Object);
  /// Unseen code may read all globals and all that was ever exposed. A library changes only what it
  /// is handed, and the user's code \p ChangesAll of it.
  void callUnseen(bool ChangesAll);
  Flow tryBlock(const ir::Stmt &Subject);
  /// At the end of a call that began at \p Entered. No code can reach its locals any more.
  void retireLocals(Time Entered);
  void finish();

  Bindings Constants;
  /// The names of the constants that sizes are compared with, by the size and the constant's value.
  llvm::DenseMap<std::pair<Expr, int64_t>, llvm::StringRef> Labels;
  llvm::DenseSet<const program::Definition *> Skipped;
  bool SkipsVirtualCalls = false;
  bool GlobalsExposed = false;

private:
  /// A copy of a whole record can put new pointers into an object that is exposed already.
  void exposeContents(MemoryObject &Object);
  Expr makeSymbol(llvm::StringRef Name, const Integer &Value, bool Configurable);

  Evaluator &Walk;
  SourceLookup SourceOf;
  std::map<std::pair<std::string, int64_t>, Expr> Named;
  std::vector<MemoryObject *> Exposed;
  Time NewestExposed = 0; ///< No local among them was born later.
  llvm::DenseSet<const MemoryObject *> ConstantsSeen;
};

/// Walks the statements of the root within \p Over, each variable from outside them a symbol.
/// Returns false if it learned something that calls for another walk.
bool walkStatements(Evaluator &Walk, ir::TextRange Over);

} // namespace offload::evaluate
