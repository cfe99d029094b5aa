//===- Store.h - The interpreter's memory, laid over the evaluator's ------===//
//
// A run reads through to the evaluator's memory and writes only here. So a run
// that gives up leaves no trace, and one that ends holds exactly its changes.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/evaluate/Evaluator.h"

#include "llvm/Support/StringSaver.h"

#include <map>

namespace offload::evaluate::startup {

struct Block;

/// A number or an address, if it is known.
struct Datum {
  enum class Form : uint8_t { Unknown, Integer, Real, Pointer };

  Form Kind = Form::Unknown;
  int64_t Number = 0; ///< An Integer's bits, or a Pointer's offset.
  double Real = 0;
  Block *Target = nullptr;
  const PathElement *Path = nullptr;
  /// Set if the number rests on the program's input. It then becomes a size and not a constant.
  const Remark *Origin = nullptr;
  const Value *Imported = nullptr; ///< The evaluator's value, while this is only a copy of it.

  static Datum integer(int64_t Number) { return {.Kind = Form::Integer, .Number = Number}; }
  static Datum real(double Number, ir::Type Ty);
  static Datum pointer(Block &Target, int64_t Offset = 0) {
    return {.Kind = Form::Pointer, .Number = Offset, .Target = &Target};
  }

  bool isKnown() const { return Kind != Form::Unknown; }
  bool isInteger() const { return Kind == Form::Integer; }
  bool isPointer() const { return Kind == Form::Pointer; }
  bool isNull() const { return isInteger() && Number == 0; }
  /// The pointer \p Bytes further on.
  Datum movedBy(int64_t Bytes) const;
  bool isSameAs(const Datum &Other) const;
};

/// \p Bits as the integer type \p Ty holds them.
int64_t truncate(int64_t Bits, ir::Type Ty);

/// What the bytes [Begin, End) of a block hold where it has no cell.
struct Layer {
  enum class Form : uint8_t { Unknown, Zero, Text, Outer };

  Form Kind = Form::Unknown;
  int64_t Begin = 0, End = 0;
  int64_t Shift = 0; ///< From an offset in the block to one in Text or Source.
  llvm::StringRef Text;
  MemoryObject *Source = nullptr; ///< As the evaluator has it.
  const PathElement *SourcePath = nullptr, *Path = nullptr;

  bool operator==(const Layer &) const = default;
};

/// One piece of memory.
struct Block {
  struct Scalar {
    ir::Type Ty;
    Datum Holds;
    const PathElement *Path = nullptr;
  };
  using Position = std::pair<int64_t, llvm::StringRef>; ///< An offset and a slot.
  /// What the run has done to the block.
  struct Changes {
    std::map<Position, Scalar> Cells;
    std::vector<Layer> Layers; ///< The newest is last.
    std::optional<int64_t> AllocatedBytes;
    bool Freed = false;
  };

  MemoryObject *Outer = nullptr;       ///< Null if the run made the block.
  std::optional<llvm::StringRef> Text; ///< The contents of a constant.
  bool OnHeap = false;
  bool IsLibraryState = false; ///< Such as a FILE, which is no data of the program's.
  Location Made;
  Changes State;
  uint64_t Serial = 0;

  bool mayBeNull() const;
};

class Store {
public:
  /// A read that went through to the evaluator's memory.
  struct Import {
    Place At;
    ir::Type Ty;
    Datum Found;
  };
  /// The earlier states of the blocks that one arm of a branch has changed.
  using Journal = llvm::MapVector<Block *, Block::Changes>;

  explicit Store(Evaluator &Walk) : Walk(Walk) {}

  Block &make();
  Datum allocate(int64_t Bytes, const Location &Where);
  Datum allocateState();
  /// A constant with a copy of \p Text.
  Datum constant(llvm::StringRef Text);
  /// The same for a text that outlives the run.
  Datum lastingConstant(llvm::StringRef Text);
  Datum import(const Value &Outer);

  Datum load(const Datum &Pointer, ir::Type Ty, llvm::StringRef Slot = {});
  /// As load, for a slot that was set. It makes the evaluator invent nothing.
  Datum loadIfSet(const Datum &Pointer, llvm::StringRef Slot, ir::Type Ty = ir::PointerType);
  void store(const Datum &Pointer, ir::Type Ty, Datum New, llvm::StringRef Slot = {});
  void fill(const Datum &Pointer, int64_t Bytes, Layer::Form With);
  void forget(const Datum &Pointer);
  void copy(const Datum &To, const Datum &From, int64_t Bytes);
  /// The characters up to a NUL or to \p Limit, if all are known.
  std::optional<llvm::StringRef> textAt(const Datum &Pointer, size_t Limit = SIZE_MAX);
  /// Writes \p Bytes bytes: those of \p Text, and then zeros.
  void write(const Datum &Pointer, llvm::StringRef Text, int64_t Bytes);
  /// Null, and the run gives up, unless \p Pointer leads to a block that can be written.
  Block::Changes *edit(const Datum &Pointer);

  /// Whether a number that the run has read rests on the value of a size.
  bool readsSizes() const { return Computed != nullptr; }

  void beginArm() { Arms.push_back({Blocks.size(), {}}); }
  /// Undoes the arm's changes to older blocks, and returns the states that it had left.
  Journal endArm();
  void apply(Journal &Arm);
  /// Keeps what both arms agree on.
  void join(Journal &Then, Journal &Else);

  /// The run has met something that it cannot follow, and its results mean nothing.
  bool GaveUp = false;
  uint64_t Steps = 0;
  std::deque<Block> Blocks;
  llvm::MapVector<std::tuple<CellKey, unsigned>, Import> Imports;

private:
  struct Arm {
    uint64_t FirstSerial;
    Journal Before;
  };

  Datum read(const Block &From, const Block::Changes &State, const Datum &Pointer, ir::Type Ty,
             llvm::StringRef Slot);
  Datum readOuter(const Place &At, ir::Type Ty);
  void cover(const Datum &Pointer, const Layer &New);
  void joinBlock(Block &Changed, const Block::Changes &Then, const Block::Changes &Else);

  Evaluator &Walk;
  llvm::DenseMap<const MemoryObject *, Block *> ByObject;
  llvm::DenseMap<const char *, Block *> ByText;
  std::deque<Value> ImportedValues;
  std::vector<Arm> Arms;
  const Remark *Computed = nullptr;
  llvm::BumpPtrAllocator Arena;
  llvm::UniqueStringSaver Texts{Arena};
};

} // namespace offload::evaluate::startup
