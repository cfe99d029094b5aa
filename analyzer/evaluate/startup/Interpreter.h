//===- Interpreter.h - Running a program's start on known values ----------===//
//
// Option loops and input decks have no closed form, but they are short and all
// that they read is known. So the evaluator hands such a statement to this
// interpreter of the code IR, and takes over the memory that it leaves.
//
// Nothing is executed natively and no file is written. A value may be unknown,
// and a branch on one takes both arms. At anything worse the run gives up, and
// the evaluator walks the statement as it would any other.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/startup/Store.h"

namespace offload::evaluate::startup {

class Interpreter {
public:
  /// How control leaves a statement.
  struct Outcome {
    enum class Form : uint8_t { Falls, Exits, Aborts };

    Form Kind = Form::Falls;
    int64_t Label = 0;
    bool falls() const { return Kind == Form::Falls; }
    bool operator==(const Outcome &) const = default;
  };

  /// It starts in the function that \p Walk stands in.
  explicit Interpreter(Evaluator &Walk);

  /// The results mean nothing if Memory.GaveUp.
  Outcome runLoop(const ir::Stmt &Loop);
  /// Only computes the routine of \p Call. Nothing if that cannot be done.
  std::optional<Datum> runRoutine(const ir::Stmt &Call, llvm::ArrayRef<Value> Arguments);

  /// Whether the loop was there to read options or files, and did none of the program's work.
  bool onlyParsed() const { return Parses && !Computes; }
  /// What the loop made the result of the function that it stands in, if that is a register.
  std::optional<Datum> returned() const;

  Store Memory;

private:
  struct Activation {
    const program::Definition *Running;
    std::vector<std::optional<Datum>> Locals; ///< A register's value, or any other's address.
  };

  Outcome run(llvm::ArrayRef<ir::Stmt> Body);
  Outcome run(const ir::Stmt &Subject);
  void runEffect(const ir::Stmt &Subject);
  Outcome branch(const ir::Stmt &Subject);
  Outcome loop(const ir::Stmt &Subject);
  Outcome call(const ir::Stmt &Subject);
  const program::Definition *calleeOf(const ir::Stmt &Subject, llvm::ArrayRef<Datum> Arguments);
  Outcome routine(const ir::Stmt &Subject);
  void allocate(const ir::Stmt &Subject);
  void opaque(const ir::Stmt &Subject);
  Outcome giveUp();

  Datum evaluate(const ir::Value &Subject);
  llvm::SmallVector<Datum, 4> evaluate(llvm::ArrayRef<ir::Value> Subjects);
  /// A count of bytes, without which the run gives up.
  int64_t bytes(const ir::Value &Subject);
  Datum address(const ir::Value &Subject);
  Datum load(const ir::Value &Subject);
  const ir::Variable &variable(int64_t Index) const;
  Datum local(int64_t Index);
  void setLocal(int64_t Index, const Datum &New);

  Evaluator &Walk;
  std::deque<Activation> Calls;
  llvm::DenseMap<std::pair<const ir::Unit *, const char *>, Datum> Addresses;
  Location Here;
  unsigned OpenLoops = 0;
  uint64_t TextsRead = 0; ///< Routines computed, and single characters loaded.
  bool InOutermostTest = false, InUndecidedArm = false;
  bool Parses = false;   ///< The run has read options or a file.
  bool Computes = false; ///< It has done what looks like the program's own work.
};

} // namespace offload::evaluate::startup
