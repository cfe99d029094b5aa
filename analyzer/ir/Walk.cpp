#include "analyzer/ir/Walk.h"

namespace offload::ir {
namespace {

void walkBelow(const Block &Nodes, llvm::function_ref<bool(Path)> Visit,
               std::vector<const Node *> &Ancestors) {
  for (const Node &Node : Nodes) {
    Ancestors.push_back(&Node);
    if (Visit(Ancestors))
      for (const Block *Child : children(Node))
        walkBelow(*Child, Visit, Ancestors);
    Ancestors.pop_back();
  }
}

template <class BlockT, class NodeT> llvm::SmallVector<BlockT *, 2> childrenOf(NodeT &Parent) {
  if (auto *Choice = Parent.template as<Branch>())
    return {&Choice->Then, &Choice->Else};
  if (auto *Repeated = Parent.template as<Loop>())
    return {&Repeated->Body};
  if (auto *Marked = Parent.template as<Region>())
    return {&Marked->Body};
  if (auto *Inlined = Parent.template as<Call>())
    return {&Inlined->Body};
  return {};
}

struct ExprVisitor {
  llvm::function_ref<void(Expr &)> Visit;

  void each(Expr &Value) const { Visit(Value); }
  void each(Pointer &At) const {
    llvm::for_each(At.Row, Visit);
    Visit(At.Offset);
  }
  template <class... Parts> void all(Parts &...Each) const { (each(Each), ...); }

  void operator()(Access &Access) const { all(Access.At, Access.Bytes, Access.Value); }
  void operator()(Work &Work) const {
    llvm::for_each(Work.Operands, Visit);
    Visit(Work.Result);
  }
  void operator()(Loop &Loop) const {
    all(Loop.Begin, Loop.End);
    if (Loop.GroupSize)
      Visit(*Loop.GroupSize);
    if (Loop.Groups)
      Visit(*Loop.Groups);
    for (CarriedScalar &Scalar : Loop.Carried) {
      Visit(Scalar.Next);
      if (Scalar.First)
        Visit(*Scalar.First);
    }
  }
  void operator()(Branch &Branch) const { Visit(Branch.Condition); }
  void operator()(Region &Region) const { all(Region.OnDevice, Region.GroupBytes); }
  void operator()(Call &Call) const {
    for (Call::Argument &Size : Call.Sizes)
      Visit(Size.Value);
  }
  void operator()(Opaque &Opaque) const { llvm::for_each(Opaque.Arguments, Visit); }
  void operator()(Transfer &Transfer) const { all(Transfer.To, Transfer.From, Transfer.Bytes); }
  void operator()(Map &Map) const {
    all(Map.At, Map.Bytes);
    llvm::for_each(Map.Sizes, Visit);
  }
  void operator()(Wait &Wait) const {
    for (std::optional<Expr> *Queue : {&Wait.Waiter, &Wait.Awaited})
      if (*Queue)
        Visit(**Queue);
  }
  void operator()(NewQueue &Made) const { Visit(Made.Queue); }
  void operator()(Prefetch &Moved) const { all(Moved.At, Moved.Bytes); }
  void operator()(Fits &Fits) const { Visit(Fits.Value); }
  void operator()(Alloc & /*Is*/) const {}
  void operator()(Free & /*Is*/) const {}
  void operator()(Sync & /*Is*/) const {}
};

} // namespace

llvm::SmallVector<const Block *, 2> children(const Node &Parent) {
  return childrenOf<const Block>(Parent);
}

llvm::SmallVector<Block *, 2> children(Node &Parent) { return childrenOf<Block>(Parent); }

void walk(const Block &Nodes, llvm::function_ref<bool(Path)> Visit) {
  std::vector<const Node *> Ancestors;
  walkBelow(Nodes, Visit, Ancestors);
}

void forEachExpr(Node &Subject, llvm::function_ref<void(Expr &)> Visit) {
  std::visit(ExprVisitor{Visit}, Subject.Data);
  if (Subject.Queued)
    Visit(Subject.Queued->Queue);
}

void rewriteExprs(Block &Nodes, llvm::function_ref<Expr(const Expr &)> Replace) {
  for (Node &Node : Nodes) {
    forEachExpr(Node, [&](Expr &Value) { Value = Replace(Value); });
    for (Block *Child : children(Node))
      rewriteExprs(*Child, Replace);
  }
}

const Node *outermostLoop(const Region &Subject) {
  const Node *Found = nullptr;
  walk(Subject.Body, [&](Path At) {
    if (!Found && At.back()->as<Loop>())
      Found = At.back();
    // A loop that maps rows one by one is part of the construct, not of the kernel.
    if (Subject.OnDevice != 0 && At.back()->as<Map>() && llvm::is_contained(At, Found))
      Found = nullptr;
    return !Found || llvm::is_contained(At, Found);
  });
  return Found;
}

} // namespace offload::ir
