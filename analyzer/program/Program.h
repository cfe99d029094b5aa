//===- Program.h - All units, linked --------------------------------------===//
//
// One database may hold several programs, so a key can have several
// definitions. A caller gets its own file's, else the one nearest to it in the
// tree of folders, and none if that is a tie.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Code.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"

#include <deque>

namespace offload::program {

struct Variable;

/// A file, an offset and a mangled name.
using Text = std::tuple<llvm::StringRef, unsigned, llvm::StringRef>;

struct Definition {
  const ir::Function *Code = nullptr;
  const ir::Unit *Owner = nullptr;
  std::string Id; ///< Its key, made unique in the program.

  /// Counts from 1 among the functions with regions that share its name: overloads and statics.
  unsigned Namesake = 1;
  std::vector<const Variable *> Globals;        ///< Those that its own statements name.
  std::vector<const Variable *> WrittenGlobals; ///< Those of them that they may change.

  // From the call graph.
  std::vector<const Definition *> Callers, Callees;
  bool HasCallers = false; ///< In the user's code, other than through its own recursion.
  bool Recursive = false;
  bool AddressTaken = false;
  bool RunsBeforeMain = false; ///< It initialises a global, or is called to.
  bool OwnsRegions = false;    ///< In its body or its lambdas.
  bool ReachesRegions = false; ///< Itself or through callees; copies to a device count too.
  bool ReachesDevice = false;
  bool CallsIndirectly = false; ///< Its own statements call through a pointer.
  bool HasFlops = false;        ///< Itself or through callees.
  bool HasFlopsInLoops = false; ///< Likewise. Such code is where a program spends its time.
  uint64_t InlinedSize = 0;     ///< Statements, with every callee inlined. Saturates.

  bool isMain() const { return Code->Key == "main"; }
  /// Equal for the copies of a static function in a header, which are one function to the user.
  Text text() const {
    return {Code->Where.File, Code->Where.Begin, llvm::StringRef(Code->Key).split('@').first};
  }
};

struct Variable {
  const ir::Global *Declared = nullptr; ///< The definition, if any unit has it.
  const ir::Unit *Owner = nullptr;
  unsigned Writes = 0; ///< Assignments, and uses of its address that could lead to one.
  /// The offsets that are assigned to by name. If there are as many as Writes, each part of it is
  /// set in one place only.
  llvm::SmallDenseSet<int64_t, 2> Assigned;
  bool AddressEscapes = false;          ///< Code that does not name it may change it.
  bool WrittenBeforeMain = false;       ///< By the initialiser of another.
  const ir::Stmt *Assignment = nullptr; ///< The last of them, if it assigns a constant.
};

/// The globals that \p Root and its callees change by name. Nothing if one of these functions is
/// not known, or is refused by \p MayLookAt.
std::optional<llvm::DenseSet<const Variable *>>
globalsWrittenBy(const Definition &Root, llvm::function_ref<bool(const Definition &)> MayLookAt);

class Program {
public:
  explicit Program(std::vector<ir::Unit> All);
  Program(const Program &) = delete;
  Program &operator=(const Program &) = delete;

  const std::vector<ir::Unit> &units() const { return Units; }
  const std::deque<Definition> &functions() const { return Definitions; }
  const std::deque<Variable> &globals() const { return Variables; }
  llvm::ArrayRef<const Definition *> reachingDevice() const { return ReachingDevice; }
  bool hasMain() const { return FunctionsByKey.contains("main"); }

  /// Each returns null if there is none, or no telling which.
  const Definition *function(llvm::StringRef Key, const ir::Unit &From) const;
  const Variable *global(llvm::StringRef Key, const ir::Unit &From) const;
  const Definition *initialiser(const Variable &Global) const {
    return function(Global.Declared->Initialiser, *Global.Owner);
  }

  /// What a virtual call of \p Method reaches for the class with the table \p Class; else empty.
  llvm::StringRef overrider(llvm::StringRef Class, llvm::StringRef Method) const;
  /// What it may reach for any class that the program constructs.
  llvm::ArrayRef<llvm::StringRef> overriders(llvm::StringRef Method) const;

private:
  void addFunctions(const ir::Unit &From);
  void addGlobals(const ir::Unit &From);
  void addClasses(const ir::Unit &From);
  void noteGlobals(Definition &Def);
  void findStartUpCode();
  void numberNamesakes();

  std::vector<ir::Unit> Units;
  std::deque<Definition> Definitions;
  std::vector<const Definition *> ReachingDevice;
  std::deque<Variable> Variables;
  llvm::StringMap<std::vector<Definition *>> FunctionsByKey;
  llvm::StringMap<std::vector<Variable *>> GlobalsByKey;
  llvm::StringMap<const ir::ClassTable *> Classes;
  llvm::StringMap<std::vector<llvm::StringRef>> Overriders;
};

} // namespace offload::program
