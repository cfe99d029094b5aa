//===- Memory.h - The values in memory, at one point of the walk ----------===//
//
// An object's contents are cells at fixed offsets, over a backing that says
// what everything else holds. Nothing is made before it is read: a struct from
// outside costs only the members that are used.
//
// An array element that has no cell is a Load of the array's version. Each store
// makes a new version, but only for its own class of type, as C's aliasing
// rules allow.
//
// Changes go on a trail, so a branch costs what it changes and not a copy.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Evaluate.h"
#include "analyzer/evaluate/Naming.h"

#include "llvm/ADT/MapVector.h"

namespace offload::evaluate {

/// A set of the kinds of scalar that C's aliasing rules keep apart.
using TypeClasses = uint8_t;
constexpr TypeClasses IntegerClass = 1, FloatingClass = 2, PointerClass = 4;
constexpr TypeClasses AllClasses = IntegerClass | FloatingClass | PointerClass;
template <class T> using PerClass = std::array<T, llvm::popcount(AllClasses)>;
TypeClasses classesOf(ir::Type Ty);

/// The value of one scalar at a fixed place in an object.
struct Cell {
  int64_t Offset = 0;
  llvm::StringRef Slot;
  int64_t Bytes = 0;
  ir::Type Ty; ///< None for a record that was written whole; the backing has its values.
  const PathElement *Path = nullptr;
  Value Holds;
  Time Since = 0; ///< It was written at this time or later on every path,
  Time Last = 0;  ///< and at this time on some.
  Location Written;
  llvm::SmallVector<unsigned, 1> Livenesses; ///< Of the loops and regions whose result this may be.

  bool isRecord() const { return Ty.Kind == ir::TypeKind::None; }
  void inheritLiveness(const Cell &From) {
    for (const unsigned Liveness : From.Livenesses)
      if (!llvm::is_contained(Livenesses, Liveness))
        Livenesses.push_back(Liveness);
  }
  bool overlaps(int64_t Begin, int64_t End) const {
    return Offset < End && Begin < Offset + (Slot.empty() ? Bytes : 1);
  }
  /// Whether it is a scalar with bytes on both sides of \p Edge.
  bool straddles(int64_t Edge) const { return !isRecord() && overlaps(Edge, Edge); }
  /// Whether it shares storage with a scalar of \p Size bytes at \p Begin and \p InSlot.
  bool meets(int64_t Begin, llvm::StringRef InSlot, int64_t Size) const {
    return Slot == InSlot && overlaps(Begin, Begin + (Slot.empty() ? Size : 1));
  }
  Place placeIn(MemoryObject &Object) const { return {&Object, {}, Offset, Slot, Path}; }
};

struct Contents;
using Snapshot = std::shared_ptr<const Contents>;

enum class BackingKind : uint8_t { Unknown, Zero, Copy, Choice };

/// What an object holds in [Begin, End) where it has no cell. Layers stack, the newest on top.
struct Backing {
  BackingKind Kind = BackingKind::Unknown;
  int64_t Begin = INT64_MIN, End = INT64_MAX;
  TypeClasses Classes = AllClasses;
  Time Made = 0;
  LoopMask Loops = 0;
  std::shared_ptr<const Backing> Under; ///< For the rest; for a Choice, if its condition fails.

  Place From; ///< Copy: the place that Begin stands for, with what its object held.
  Snapshot Source;
  PerClass<Expr> Versions;
  const PathElement *Path = nullptr;

  Expr Condition; ///< Choice
  std::shared_ptr<const Backing> Then;
  unsigned Choices = 0;
};

struct Contents {
  struct Version {
    Time Made = 0;
    LoopMask Loops = 0;
  };
  llvm::SmallVector<Cell, 1> Cells;
  std::shared_ptr<const Backing> Base;
  PerClass<Version> Versions;

  const Cell *find(int64_t Offset, llvm::StringRef Slot) const;
  /// When all of it last became unknown, if nothing has been stored since; 0 if it never changed.
  std::optional<Time> unknownSince() const;
};

/// New contents for some objects.
struct Changes {
  using Entry = std::pair<unsigned, Snapshot>;
  std::vector<Entry> ByObject; ///< In order.

  auto begin() const { return ByObject.begin(); }
  auto end() const { return ByObject.end(); }
  const Contents *find(unsigned Id) const;
};

/// A scalar's object, offset and slot.
using CellKey = std::tuple<unsigned, int64_t, llvm::StringRef>;
inline CellKey keyOf(const Place &At) {
  return {At.Object->id(), At.Offset.smallConstant().value_or(0), At.Slot};
}

/// What a loop's body has used from before the trip. Whether that was right is only known at the
/// end of the body.
struct OpenLoop {
  struct Read {
    Place At;
    ir::Type Ty;
    Time Since;
    Location Where;
  };
  Time Entry = 0;
  llvm::MapVector<CellKey, Read> Exposed;
  /// Stands for an object's version, by its id and class, at the start of a trip.
  llvm::MapVector<std::pair<unsigned, unsigned>, Expr> Versions;
  std::vector<Expr> HiddenUses; ///< Values that were used in ways that leave no node.
};

class Memory {
public:
  Memory(ObjectTable &Objects, Symbols &Names, Naming &Namer, const Bindings &Sizes,
         Interface &Takes)
      : Objects(Objects), Names(Names), Namer(Namer), Sizes(Sizes), Takes(Takes) {}

  Time tick() { return ++Now; }
  Time now() const { return Now; }
  LoopMask loops() const { return loopBit(Open.size()) - 1; }
  const Contents &contents(const MemoryObject &Object) const;

  // MemoryRead.cpp
  Value load(const Place &At, ir::Type Ty, const Location &Where);
  /// As load, but not as a use by the program.
  Value peek(const Place &At, ir::Type Ty);
  /// A use of all that \p Object holds.
  void useAll(MemoryObject &Object);
  Expr version(const MemoryObject &Object, unsigned Class);
  /// A pointer to memory that is assumed to overlap nothing else.
  MemoryObject &foreign(std::string Name, MemoryObject::Spelled Naming, LoopMask Loops);

  // MemoryWrite.cpp
  void store(const Place &At, ir::Type Ty, const Value &New, const Location &Where);
  void copy(const Place &To, const Place &From, const Expr &Bytes, ir::Type Element,
            const Location &Where);
  /// Makes \p Bytes at \p At zero, or unknown. Without \p Bytes, the whole object.
  void overwrite(const Place &At, std::optional<Expr> Bytes, bool Zero, const Location &Where,
                 TypeClasses Classes = AllClasses);
  void forget(MemoryObject &Object, int64_t Begin, int64_t End, TypeClasses Classes);
  /// Whether to forget all of \p Object would change nothing, as nobody has looked since the last
  /// time.
  bool isForgotten(const MemoryObject &Object) const;
  /// Sets a cell as it is, times and all.
  void put(MemoryObject &Object, Cell New);
  void newVersion(MemoryObject &Object, TypeClasses Classes);

  // MemoryMerge.cpp
  size_t mark() const { return Trail.size(); }
  Changes since(size_t Mark) const;
  void rewind(size_t Mark);
  void apply(const Changes &New);
  /// At the end of a call that began at \p Mark and \p Entered. Its locals leave the trail, so that
  /// no join around the call has to look at them.
  void retireLocals(size_t Mark, Time Entered);
  /// Installs \p New for good, as if it had always been so.
  void backdate(const Changes &New);
  /// What the state is after either of two sets of changes to the present one. With \p Sized, an
  /// integer that data chooses becomes a size of its own. The two paths parted at \p Forked.
  Changes merge(const Expr &Condition, const Changes &Then, const Changes &Else, bool Sized,
                Time Forked);

  /// From now on every state is kept, for contentsAt and peekAt.
  void keepHistory() { KeepsHistory = true; }
  size_t historyLength() const { return Changed; }
  const Contents &contentsAt(size_t Version, const MemoryObject &Object) const;
  Value peekAt(size_t Version, const Place &At, ir::Type Ty);

  /// A record of whether a result is ever read.
  unsigned newLiveness(bool Live);
  bool isLive(unsigned Liveness) const { return Livenesses[Liveness]; }
  void use(const Cell &Read);

  std::vector<OpenLoop> Open;
  /// The walk is a proof, in which a pointer that one path leaves unset stays a choice.
  bool Proves = false;
  /// Told of each pointer that an unknown write covers, since it may still be there.
  std::function<void(const Expr &)> OnLostPointer;

private:
  /// \p Use is null for a peek. \p Frozen is the Copy that is being read through, if any, whose
  /// versions then stand for the object's present ones.
  Value read(const Contents &From, const Place &At, ir::Type Ty, const Location *Use,
             const Backing *Frozen);
  Value readBacking(const Backing *Layer, const Place &At, ir::Type Ty, const Location *Use,
                    const Backing *Frozen);
  std::optional<Value> readTable(const Contents &From, const Place &At, ir::Type Ty,
                                 const Location *Use);
  Value row(const Place &At, llvm::StringRef Key, ir::Type Ty);
  Value element(const Place &At, ir::Type Ty, const Backing *Frozen);
  Value unknown(const Place &At, ir::Type Ty, const Backing *Layer);
  void expose(const Place &At, ir::Type Ty, Time Since, const Location *Use);
  Contents &edit(const MemoryObject &Object);
  void set(unsigned Id, Snapshot New);
  void remember(unsigned Id);
  void cover(MemoryObject &Object, Backing Layer);
  void markRecord(const Place &At, int64_t Bytes, const Location &Where);
  std::shared_ptr<const Backing> mergeBackings(const MemoryObject &Object, const Expr &Condition,
                                               const Contents &Then, const Contents &Else);
  Cell mergeCell(MemoryObject &Object, const Expr &When, Cell Own, const Contents &Otherwise,
                 bool Sized);
  Contents mergeContents(MemoryObject &Object, const Expr &Condition, const Contents &Then,
                         const Contents &Else, bool Sized);

  ObjectTable &Objects;
  Symbols &Names;
  Naming &Namer;
  const Bindings &Sizes;
  Interface &Takes;
  Time Now = 1;
  std::vector<Snapshot> State;
  bool KeepsHistory = false;
  size_t Changed = 0;                                            ///< How often State has been.
  std::vector<std::vector<std::pair<size_t, Snapshot>>> History; ///< By object, then by Changed.
  std::optional<size_t> Viewing;
  std::vector<std::pair<unsigned, Snapshot>> Trail;
  std::vector<bool> Livenesses;
  llvm::DenseMap<std::tuple<CellKey, Time, unsigned>, Value> Unknowns;
  llvm::DenseMap<std::tuple<unsigned, llvm::StringRef, unsigned>, SymbolRef> Arrays;
  llvm::DenseMap<std::pair<unsigned, llvm::StringRef>, MemoryObject *> RowsOf;
  llvm::DenseMap<Time, Expr> VersionSymbols;
};

} // namespace offload::evaluate
