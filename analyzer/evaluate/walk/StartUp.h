//===- StartUp.h - Following the run that --argv describes ----------------===//
//
// The bridge to the interpreter of startup/. It gets each routine of
// ir/Routines.h, and each loop of main's tree that lies in no other loop.
//
// Without --argv there is no run to follow. Only routines on constant strings are
// computed then, and their results hold for every input.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/walk/WalkPart.h"

#include "llvm/ADT/StringSet.h"

namespace offload::evaluate {

class StartUpWalk : WalkPart {
public:
  explicit StartUpWalk(Evaluator &Walk) : WalkPart(Walk) {}

  /// The value of main's argc or argv.
  Value programArguments(const ir::Variable &Parameter);
  bool mentionsCount(const Expr &Condition) const;
  Flow routine(const ir::Stmt &Subject);
  /// A loop that only parses is interpreted in place of \p Symbolically. Any other short one is
  /// interpreted as well, for the numbers that it leaves.
  Flow loop(const ir::Stmt &Subject, Arm Symbolically);
  /// The test of the If \p Subject, with files taken to exist where their absence is an error.
  Expr assumeFilesExist(const Expr &Condition, const ir::Stmt &Subject);
  /// At the end of the walk. Asks for another if a file was absent that the program needs.
  void checkAbsentFiles();

  // For the interpreter.
  RunFile open(llvm::StringRef Name, bool ForWriting);
  /// Of the number that \p Digits spell, which is parsed at \p Where.
  const Remark *originOf(llvm::StringRef Digits, const Location &Where);
  /// Of a routine that was not computed.
  Value resultOf(const ir::Stmt &Subject);
  MemoryObject &makeState();
  /// Where a library keeps what it remembers between calls.
  Expr hiddenState();
  bool isFirstProcess() const { return IsFirstProcess; }
  bool isOnlyProcess() const { return IsOnlyProcess; }

private:
  struct AbsentFile {
    std::string Name;
    Location Where;
    unsigned Landmarks; ///< As the evaluator had counted them.
  };

  bool followsRun() const;
  bool compute(const ir::Stmt &Subject, llvm::ArrayRef<Value> Arguments);
  void loseStream(const ir::Stmt &Subject, llvm::ArrayRef<Value> Arguments);

  std::optional<Expr> ArgumentCount;
  uint64_t InterpretedSteps = 0;
  llvm::StringSet<> WrittenFiles;
  std::string LastFile;
  std::vector<AbsentFile> AbsentFiles;
  bool PretendsFilesExist = false;
  /// For each symbol that says whether a file exists, whether that has been assumed.
  llvm::DenseMap<Expr, bool> FileExists;
  MemoryObject *Hidden = nullptr;
  bool IsFirstProcess = true, IsOnlyProcess = true;
};

} // namespace offload::evaluate
