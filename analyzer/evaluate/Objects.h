//===- Objects.h - What pointers point to, and what users call it ---------===//
//
// A MemoryObject is one piece of memory: the ir::Object that the tree keeps, and what
// only the walk needs of it. A Place is a position in one, and carries the
// members and subscripts that led there, so that it can be spelled as the
// program would spell it.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Symbols.h"
#include "analyzer/ir/Effects.h"
#include "analyzer/program/Program.h"

#include "llvm/ADT/SetVector.h"

namespace offload::ir {
struct Targets;
} // namespace offload::ir

namespace offload::evaluate {

/// Counts the evaluator's stores, so that "written since this loop began" is a comparison.
using Time = uint32_t;

/// The last step on the way from an object to a place in it. It only serves names.
struct PathElement {
  const PathElement *Before = nullptr;
  llvm::StringRef Member; ///< As in ir::Value::Kind::Field; empty for a subscript.
  int64_t Stride = 0;     ///< Of a subscript.
};

struct Value {
  Expr Sym;
  const PathElement *Path = nullptr; ///< Of a pointer.
  const Remark *Origin = nullptr;    ///< Of a number: completes "n = 1000 ...".
};

/// What the evaluator knows of an ir::Object.
struct MemoryObject {
  /// How Object::Name leads to a member: a.x or a->x.
  enum class Spelled : uint8_t { Direct, Pointee };
  struct MemberArray {
    int64_t Begin, End;
  };

  ir::Object *Public = nullptr;
  SymbolRef Address;
  Spelled Naming = Spelled::Direct;
  Time Born = 0;
  Time LastRead = 0;
  size_t NamedAtDepth = 0;   ///< A caller's name for heap memory replaces a callee's.
  bool Indexed = false;      ///< It is an array as a whole.
  bool UsedAsScalar = false; ///< As *p.
  bool Quiet = false;        ///< A local without arrays: its accesses are left out.
  bool Defined = false;      ///< It has contents before anything is stored.
  bool Touched = false;      ///< It is accessed, or handed to unseen code.
  /// Where all that the pointers stored in it lead to lies; Unknown if that differs.
  std::optional<ir::Space> RowsIn;
  bool IsMember = false; ///< Rows whose pointers are members of the table's elements.
  bool IsStray = false;  ///< It stands for wherever a pointer leads that was not followed.
  /// The records and scalars, each with an offset, that its pointers lead to. For what a pointer
  /// stands for that goes from object to object, those that it may be itself.
  llvm::SmallSetVector<std::pair<MemoryObject *, int64_t>, 0> Aliases;
  std::vector<MemberArray> MemberArrays;
  std::vector<MemoryObject *> Children; ///< What pointers that were found in it lead to.
  std::optional<size_t> InInterface;    ///< Its index in Interface::Objects.

  std::optional<llvm::StringRef> Text; ///< A string's.
  llvm::StringRef Key;                 ///< A function's, a class table's or a global's.
  const ir::Unit *NamedIn = nullptr;   ///< Where Key is looked up from.

  unsigned id() const { return Public->Id; }
  Expr address(llvm::ArrayRef<Expr> Row = {}) const { return {ExprKind::Address, Address, Row}; }
  const MemberArray *memberArrayAt(int64_t Offset) const;
  /// A library model's own variable, such as a thread's index, is a local that was never declared.
  /// It means nothing after its kernel.
  bool belongsToModel() const { return Born == 0 && Public->Kind == ir::Object::Storage::Local; }
};

struct Place {
  MemoryObject *Object = nullptr;
  llvm::SmallVector<Expr, 0> Row;
  Expr Offset;
  llvm::StringRef Slot;
  const PathElement *Path = nullptr;

  ir::Pointer pointer() const { return {Object->Public, Row, Offset}; }
  /// An array's element or part of one, and not a scalar.
  bool inArray() const;
};

/// One of the places that a pointer may hold, and when it does.
struct Target {
  Expr When;
  Place At;
};

class ObjectTable {
public:
  ObjectTable(ir::EffectTree &Tree, Symbols &Names) : Tree(Tree), Names(Names) {}

  MemoryObject &make(ir::Object::Storage Storage, std::string Name, MemoryObject::Spelled Naming,
                     LoopMask Loops, Time Born);
  MemoryObject &operator[](size_t Id) { return Objects[Id]; }
  std::deque<MemoryObject> &all() { return Objects; }

  /// Null is no target, so there are none for a value that is not a pointer to something known.
  llvm::SmallVector<Target, 1> targets(const Value &Pointer);
  /// The target, if there is just one.
  std::optional<Place> only(const Value &Pointer);
  ir::Targets targetsOf(const Expr &Pointer);

  const PathElement *member(const PathElement *Before, llvm::StringRef Name);
  const PathElement *subscript(const PathElement *Before, int64_t Stride);
  /// \p Path with its beginning \p Old replaced by \p New.
  const PathElement *rebase(const PathElement *Path, const PathElement *Old,
                            const PathElement *New);

private:
  const PathElement *step(const PathElement &Wanted);
  void collect(const Expr &Pointer, const Expr &When, const PathElement *Path,
               llvm::SmallVector<Target, 1> &Into);

  ir::EffectTree &Tree;
  Symbols &Names;
  std::deque<MemoryObject> Objects;
  std::deque<PathElement> Steps;
  llvm::DenseMap<std::tuple<const PathElement *, const char *, int64_t>, const PathElement *>
      KnownSteps;
};

/// "grid->nx", "a[2].x". A member is named by its accessor, "a.rows()", if \p Outside its class.
std::string spell(const Place &At, bool Outside = true);
/// "a[].x", which stands for the same place in every element.
std::string spellFamily(const Place &At);

} // namespace offload::evaluate
