//===- Layout.h - Where the data scopes and updates go --------------------===//
//
// An array is on the device from its first kernel to its last, in the widest
// stretch of code that can name it. Within that scope one rule holds: the
// device's copy is always current. Host code fetches what it touches if the
// device may have written the array, and sends back what it writes. The rule
// needs no context, so a function that several scopes call is right in each.
// Within a function, a copy is left out if the other side has the same bytes, or
// is about to replace them.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/advice/plan/Steps.h"

namespace offload::advice::plan {

struct ArrayPart {
  const ir::Object *Target = nullptr;
  polyhedral::Section Bytes;
  bool Swapped = false;    ///< Its name may hold another array of its group by now.
  bool ByLastName = false; ///< Its scope ends with whichever array has its name by then.
};

struct DataScope {
  ArrayPart Part;
  Stretch Over;
  NodePath Path; ///< To its first node.
  bool To = false, From = false;
  /// A function that allocates an array may leave it on the device. Its scope then does not exit,
  /// and its caller's does not enter.
  bool Enters = true, Exits = true;
  bool Changes = false;  ///< The device may write it.
  bool OnKernel = false; ///< It is a clause of the one kernel that it spans.
  /// The array is copied back unsent only because a loop fills it; this says that the loop runs.
  std::optional<Expr> OnlyIf;
};

struct Update {
  ArrayPart Part;
  Stretch Around; ///< Host code. A fetch goes before it, and a send after.
  NodePath Path;  ///< To a node that runs as often.
  bool Fetches = false;
};

struct FunctionLayout {
  const Subject *Function = nullptr;
  polyhedral::Context *Ctx = nullptr;
  std::vector<Kernel> Kernels;
  std::vector<DataScope> Scopes;
  std::vector<Update> Updates;
  std::vector<Location> Anchors;            ///< Its kernels, and its calls that launch some.
  std::vector<const ir::Object *> Expected; ///< Its callers keep these on the device.
  bool Overlaps = false;                    ///< Some call passes one array under two of its names.
};

/// What the source lets a directive say. This base class sees no source, and allows everything.
class Notation {
public:
  virtual ~Notation() = default;

  /// Each says why it cannot be written, if so.
  virtual std::optional<Refusal> check(const FunctionLayout &, const Kernel &) { return {}; }
  virtual std::optional<std::string> check(const FunctionLayout &, const DataScope &) { return {}; }
  virtual std::optional<std::string> check(const FunctionLayout &, const Update &) { return {}; }
  /// Whether the loop reaches its arrays by their own names, so that its own clauses can map them.
  virtual bool namesItsArrays(const FunctionLayout &, const Kernel &) { return true; }
  /// The sizes of the records and globals that each launch sends, beside its arrays.
  virtual std::vector<int64_t> valuesSent(const FunctionLayout &, const Kernel &) { return {}; }
  /// Whether all the statements of \p First come before those of \p Second.
  virtual bool areApart(const Stretch &First, const Stretch &Second) {
    return First.Last.Line < Second.First.Line;
  }
  /// Each gives those of the swapped arrays whose names the code may use.
  virtual Group usedIn(const FunctionLayout &, const Stretch &, const Group &Arrays) {
    return Arrays;
  }
  virtual Group usedAfter(const FunctionLayout &, const DataScope &, const Group &Arrays) {
    return Arrays;
  }
};

/// Lays out the data of every function that launches one of the moved loops.
class Layouts {
public:
  /// The functions in \p Entries are called from outside, so they map all that they need.
  Layouts(llvm::ArrayRef<Subject> Subjects, llvm::ArrayRef<const Subject *> Entries,
          Notation &Source);

  /// Fails, having added to \p Refused, if one of \p Moved cannot be a kernel after all.
  bool arrange(const Marks &Moved, Refusals &Refused);
  /// Callers first. They live as long as this object.
  std::vector<FunctionLayout> Functions;

private:
  struct Own {
    explicit Own(const ir::EffectTree &Tree) : Ctx(Tree, Unbound) {}
    Bindings Unbound;
    polyhedral::Context Ctx;
  };
  class Attempt;

  llvm::ArrayRef<Subject> Subjects;
  llvm::ArrayRef<const Subject *> Entries;
  Notation &Source;
  llvm::StringMap<const Subject *> ByKey;
  llvm::DenseSet<const Subject *> Overlapping; ///< Some call passes one array twice.
  std::map<const Subject *, Own> Contexts;
};

} // namespace offload::advice::plan
