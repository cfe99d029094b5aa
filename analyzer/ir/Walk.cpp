#include "analyzer/ir/Walk.h"

namespace offload::ir {
namespace {

void walkBelow(const Block &Nodes, llvm::function_ref<bool(Path)> Visit,
               std::vector<const Node *> &Ancestors) {
  for (const Node &Each : Nodes) {
    Ancestors.push_back(&Each);
    if (Visit(Ancestors))
      for (const Block *Child : children(Each))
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

  void operator()(Access &Is) const { all(Is.At, Is.Bytes, Is.Value); }
  void operator()(Work &Is) const {
    llvm::for_each(Is.Operands, Visit);
    Visit(Is.Result);
  }
  void operator()(Loop &Is) const {
    all(Is.Begin, Is.End);
    if (Is.GroupSize)
      Visit(*Is.GroupSize);
    if (Is.Groups)
      Visit(*Is.Groups);
    for (CarriedScalar &Scalar : Is.Carried)
      Visit(Scalar.Next);
  }
  void operator()(Branch &Is) const { Visit(Is.Condition); }
  void operator()(Region &Is) const { Visit(Is.OnDevice); }
  void operator()(Call &Is) const {
    for (Call::Argument &Size : Is.Sizes)
      Visit(Size.Value);
  }
  void operator()(Opaque &Is) const { llvm::for_each(Is.Arguments, Visit); }
  void operator()(Transfer &Is) const { all(Is.To, Is.From, Is.Bytes); }
  void operator()(Map &Is) const {
    all(Is.At, Is.Bytes);
    llvm::for_each(Is.Sizes, Visit);
  }
  void operator()(Fits &Is) const { Visit(Is.Value); }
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
  std::visit(ExprVisitor{Visit}, Subject.Is);
}

void rewriteExprs(Block &Nodes, llvm::function_ref<Expr(const Expr &)> Replace) {
  for (Node &Each : Nodes) {
    forEachExpr(Each, [&](Expr &Value) { Value = Replace(Value); });
    for (Block *Child : children(Each))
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
