#include "analyzer/evaluate/RowLengths.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/DenseSet.h"

#include <map>

namespace offload::evaluate {

namespace {

/// Every element of a table holds Value, in Bytes at Within from its start.
struct Column {
  const ir::Object *Table = nullptr;
  Expr Stride, Within, Bytes;
  Expr Value, Index; ///< Value may depend on Index, which stands for the element's.

  /// The element that has it at \p Offset.
  std::optional<Expr> elementAt(const Expr &Offset) const {
    const Division Parts = divide(Offset - Within, Stride);
    return Parts.Remainder == 0 ? std::optional(Parts.Quotient) : std::nullopt;
  }
  bool mayBeChangedBy(const ir::Node &Subject) const;
};

bool Column::mayBeChangedBy(const ir::Node &Subject) const {
  if (const auto *Moved = Subject.as<ir::Transfer>())
    return Moved->To.Target == Table;
  if (const auto *Hidden = Subject.as<ir::Opaque>())
    return llvm::is_contained(Hidden->Writes, Table) || (Hidden->Unbounded && Table->Exposed);
  const auto *Store = Subject.as<ir::Access>();
  if (!Store || !Store->Write || Store->At.Target != Table || Store->Ty.isPointer() ||
      Store->Ty.isFloating())
    return false;
  const Expr Gap = mod(Store->At.Offset - Within, Stride);
  return both(lessEqual(Bytes, Gap), lessEqual(Gap + Store->Bytes, Stride)) != 1;
}

class Resolver {
public:
  Resolver(const ir::EffectTree &Tree, bool InRecords) : InRecords(InRecords) {
    for (const ir::Object &Rows : Tree.Objects)
      if (Rows.Table && (Rows.InContainer || (InRecords && Rows.Table->Bytes)))
        Tables.insert(Rows.Table);
  }

  bool hasTables() const { return !Tables.empty(); }
  void scan(const ir::Block &Nodes);
  bool foundAny() const { return !Lengths.empty() || !JustStored.empty(); }
  Rewriter rewriter() const;

private:
  bool isLength(const Expr &Atom) const {
    return Atom.is(ExprKind::Load) && Atom.operands().size() == 2 &&
           (InRecords ? !Atom.symbol()->Member.empty() : Atom.symbol()->Member == ".size()");
  }
  void noteFilled(const ir::Loop &Subject);

  const bool InRecords;
  llvm::DenseSet<const ir::Object *> Tables;
  std::vector<Column> Known;
  /// By the symbol of a load and the version of the memory that it reads.
  std::map<std::pair<uint64_t, Expr>, std::vector<Column>> Lengths;
  /// The loads of what the same trip has stored.
  llvm::DenseMap<Expr, Expr> JustStored;
};

void forget(std::vector<Column> &Columns, const ir::Node &Subject) {
  llvm::erase_if(Columns, [&](const Column &Own) { return Own.mayBeChangedBy(Subject); });
}

void forgetWritten(std::vector<Column> &Columns, const ir::Block &Nodes) {
  if (!Columns.empty())
    ir::walk(Nodes, [&](ir::Path At) {
      forget(Columns, *At.back());
      return true;
    });
}

Rewriter Resolver::rewriter() const {
  return Rewriter([this](const Expr &Atom) -> std::optional<Expr> {
    if (!isLength(Atom))
      return std::nullopt;
    if (const auto Stored = JustStored.find(Atom); Stored != JustStored.end())
      return Stored->second;
    if (const auto All = Lengths.find({Atom.symbol()->Id, Atom.operand(1)}); All != Lengths.end())
      for (const Column &Own : All->second)
        if (const std::optional<Expr> Element = Own.elementAt(Atom.operand(0)))
          return substitute(Own.Value, Own.Index, *Element);
    return std::nullopt;
  });
}

/// Looks for tables whose element at the counter is written last with a value that no data decides.
void Resolver::noteFilled(const ir::Loop &Subject) {
  if (Subject.StopsEarly || Subject.Begin != 0)
    return;
  auto OwnElement = [&](const ir::Access &Touch) -> std::optional<Linear> {
    const std::optional<Linear> At = linearIn(Touch.At.Offset, Subject.Counter);
    const bool Covers =
        At && Touch.At.Row.empty() && At->Slope.constant() &&
        Touch.At.Target->Bytes == At->Slope * Subject.End &&
        both(nonNegative(At->Rest), lessEqual(At->Rest + Touch.Bytes, At->Slope)) == 1;
    return Covers ? At : std::nullopt;
  };
  std::vector<Column> Filled;
  std::vector<const ir::Node *> Strays;
  ir::walk(Subject.Body, [&](ir::Path Path) {
    const auto *Touch = Path.back()->as<ir::Access>();
    if (Touch && !Tables.contains(Touch->At.Target))
      return true;
    forget(Filled, *Path.back());
    // A later trip of an inner loop comes after all that the loop writes.
    if (const auto *Inner = Path.back()->as<ir::Loop>())
      forgetWritten(Filled, Inner->Body);
    const std::optional<Linear> At = Touch ? OwnElement(*Touch) : std::nullopt;
    if (!At) {
      if (!Path.back()->as<ir::Work>())
        Strays.push_back(Path.back());
    } else if (!Touch->Write) {
      for (const Column &Own : Filled)
        if (Own.Table == Touch->At.Target && Own.Within == At->Rest && Own.Bytes == Touch->Bytes &&
            isLength(Touch->Value))
          JustStored.try_emplace(Touch->Value, Own.Value);
    } else if (Touch->Ty.isInteger() && !Touch->Bulk &&
               llvm::all_of(Path.drop_back(), [](const ir::Node *Around) {
                 return Around->as<ir::Call>() != nullptr;
               })) {
      if (const Expr Value = rewriter()(Touch->Value);
          !(Value.dataLoops() & loopsFrom(Subject.Depth)))
        Filled.push_back(
            {Touch->At.Target, At->Slope, At->Rest, Touch->Bytes, Value, Subject.Counter});
    }
    return true;
  });
  for (const ir::Node *Stray : Strays)
    forget(Filled, *Stray);
  llvm::append_range(Known, Filled);
}

void Resolver::scan(const ir::Block &Nodes) {
  for (const ir::Node &Node : Nodes) {
    forget(Known, Node);
    if (const auto *Read = Node.as<ir::Access>(); Read && !Read->Write && isLength(Read->Value))
      for (const Column &Own : Known)
        if (Own.Table == Read->At.Target && Own.Bytes == Read->Bytes &&
            Own.elementAt(Read->At.Offset)) {
          std::vector<Column> &All = Lengths[{Read->Value.symbol()->Id, Read->Value.operand(1)}];
          if (llvm::none_of(All, [&](const Column &Other) { return Other.Within == Own.Within; }))
            All.push_back(Own);
        }

    // What a loop or a branch writes may have been written, or not, both inside it and after it.
    const auto *Repeated = Node.as<ir::Loop>();
    for (const ir::Block *Child : ir::children(Node)) {
      if (Repeated)
        forgetWritten(Known, *Child);
      scan(*Child);
      if (Repeated || Node.as<ir::Branch>())
        forgetWritten(Known, *Child);
    }
    if (Repeated)
      noteFilled(*Repeated);
  }
}

} // namespace

void resolveRowLengths(ir::EffectTree &Tree, bool InRecords) {
  Resolver Rows(Tree, InRecords);
  if (Rows.hasTables())
    Rows.scan(Tree.Body);
  if (!Rows.foundAny())
    return;
  Rewriter Replace = Rows.rewriter();
  ir::rewriteExprs(Tree.Body, Replace);
  for (ir::Object &Object : Tree.Objects)
    if (Object.Bytes)
      Object.Bytes = Replace(*Object.Bytes);
}

} // namespace offload::evaluate
