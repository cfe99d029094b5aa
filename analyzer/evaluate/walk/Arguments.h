//===- Arguments.h - Following --argv into the program --------------------===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

#include <set>

namespace offload::evaluate {

class ArgumentWalk : WalkPart {
public:
  explicit ArgumentWalk(Evaluator &Walk) : WalkPart(Walk) {}

  /// The value of main's argc or argv.
  Value programArguments(const ir::Variable &Parameter);
  bool mentionsCount(const Expr &Condition) const;
  void textCall(const ir::Stmt &Subject);
  std::optional<Flow> unrollOverArguments(const ir::Stmt &Subject);

private:
  /// An entry in the table of getopt_long.
  struct LongOption {
    Expr Code;
    bool TakesValue;
  };

  std::optional<llvm::StringRef> textAt(const Value &Pointer);
  std::optional<Value> computeText(const ir::Stmt &Subject, llvm::ArrayRef<Value> Arguments);
  std::optional<Value> parseNumber(llvm::StringRef &Text, ir::Type Ty, int Base);
  std::optional<Value> scanText(llvm::StringRef Text, llvm::StringRef Format,
                                llvm::ArrayRef<Value> Places);
  std::optional<LongOption> findLongOption(const Value &Table, llvm::StringRef Name);
  int64_t moveOperandsLast(const Value &Table);
  std::optional<Value> nextOption(llvm::ArrayRef<Value> Arguments, bool Long);

  std::optional<Expr> ArgumentCount;
  std::set<int64_t> SkippedWords; ///< The positions in argv of the operands that getopt has passed.
};

} // namespace offload::evaluate
