#include "analyzer/evaluate/RowLengths.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

#include <map>

namespace offload::evaluate {

namespace {

bool isRowLength(const Expr &Atom) {
  return Atom.is(ExprKind::Load) && Atom.symbol()->Member == ".size()" &&
         Atom.operands().size() == 2;
}

class Resolver {
public:
  void scan(const ir::Block &Nodes);
  bool foundAny() const { return !Lengths.empty(); }
  Rewriter rewriter() const;

private:
  /// Every element of a table holds Value, at Within bytes from its start.
  struct Uniform {
    Expr Stride, Within, Value;
  };

  void touch(const ir::Node &Subject);
  void forgetWritten(const ir::Block &Nodes);
  void noteFilled(const ir::Loop &Subject);

  llvm::DenseMap<const ir::Object *, Uniform> Tables;
  /// By the symbol of a load and the version of the memory that it reads.
  std::map<std::pair<uint64_t, Expr>, Expr> Lengths;
};

Rewriter Resolver::rewriter() const {
  return Rewriter([this](const Expr &Atom) -> std::optional<Expr> {
    const auto Known =
        isRowLength(Atom) ? Lengths.find({Atom.symbol()->Id, Atom.operand(1)}) : Lengths.end();
    return Known == Lengths.end() ? std::nullopt : std::optional(Known->second);
  });
}

void Resolver::touch(const ir::Node &Subject) {
  if (const auto *Used = Subject.as<ir::Access>(); Used && Used->Write && !Used->Ty.isPointer())
    Tables.erase(Used->At.Target);
  else if (const auto *Moved = Subject.as<ir::Transfer>())
    Tables.erase(Moved->To.Target);
  else if (const auto *Hidden = Subject.as<ir::Opaque>())
    for (const ir::Object *Write : Hidden->Writes)
      Tables.erase(Write);
}

void Resolver::forgetWritten(const ir::Block &Nodes) {
  if (!Tables.empty())
    ir::walk(Nodes, [&](ir::Path At) {
      touch(*At.back());
      return true;
    });
}

/// Looks for a table whose element at the counter is written last with a value that does not vary.
void Resolver::noteFilled(const ir::Loop &Subject) {
  if (Subject.StopsEarly || Subject.Begin != 0)
    return;
  auto OwnElement = [&](const ir::Access &Store) -> std::optional<Linear> {
    const std::optional<Linear> At = linearIn(Store.At.Offset, Subject.Counter);
    const bool Covers =
        At && Store.At.Row.empty() && At->Slope.constant() &&
        Store.At.Target->Bytes == At->Slope * Subject.End &&
        both(nonNegative(At->Rest), lessEqual(At->Rest + Store.Bytes, At->Slope)) == 1;
    return Covers ? At : std::nullopt;
  };
  llvm::DenseSet<const ir::Object *> Disturbed;
  ir::walk(Subject.Body, [&](ir::Path Path) {
    touch(*Path.back());
    if (const auto *Hidden = Path.back()->as<ir::Opaque>())
      Disturbed.insert_range(Hidden->Writes);
    const auto *Store = Path.back()->as<ir::Access>();
    if (!Store || !Store->Write || !(Store->Ty.isInteger() || Store->Ty.Bytes == 0))
      return true;
    const std::optional<Linear> At = OwnElement(*Store);
    if (!At)
      Disturbed.insert(Store->At.Target);
    else if (Path.size() == 1 && Store->Ty == ir::SizeType)
      if (const Expr Value = rewriter()(Store->Value); !(Value.loops() & loopsFrom(Subject.Depth)))
        Tables[Store->At.Target] = {At->Slope, At->Rest, Value};
    return true;
  });
  for (const ir::Object *Object : Disturbed)
    Tables.erase(Object);
}

void Resolver::scan(const ir::Block &Nodes) {
  for (const ir::Node &Node : Nodes) {
    touch(Node);
    if (const auto *Read = Node.as<ir::Access>(); Read && !Read->Write && isRowLength(Read->Value))
      if (const auto Known = Tables.find(Read->At.Target);
          Known != Tables.end() &&
          divide(Read->At.Offset - Known->second.Within, Known->second.Stride).Remainder == 0)
        Lengths[{Read->Value.symbol()->Id, Read->Value.operand(1)}] = Known->second.Value;

    // What a loop or a branch writes may have been written, or not, both inside it and after it.
    const auto *Repeated = Node.as<ir::Loop>();
    for (const ir::Block *Child : ir::children(Node)) {
      if (Repeated)
        forgetWritten(*Child);
      scan(*Child);
      if (Repeated || Node.as<ir::Branch>())
        forgetWritten(*Child);
    }
    if (Repeated)
      noteFilled(*Repeated);
  }
}

} // namespace

void resolveRowLengths(ir::EffectTree &Tree) {
  if (llvm::none_of(Tree.Objects, [](const ir::Object &Object) {
        return Object.Kind == ir::Object::Storage::Rows && Object.InContainer;
      }))
    return;
  Resolver Rows;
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
