// The start and the end of a walk: what the root gets from outside, and what it leaves.

#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Finish.h"
#include "analyzer/evaluate/RowLengths.h"
#include "analyzer/evaluate/trace/Proof.h"
#include "analyzer/ir/Build.h"

namespace offload::evaluate {

using Shape = ir::Variable::Shape;
using Storage = ir::Object::Storage;

namespace {

class RootWalk : WalkPart {
public:
  explicit RootWalk(Evaluator &Walk) : WalkPart(Walk) {}
  bool run();

private:
  std::vector<Value> rootArguments();
  Value pointerArgument(const ir::Variable &Parameter, const Interface::Source &Source);
  void listRegionsUnknown();
  void markEscapes(const std::optional<Value> &Returned);
  void completeInterface();
  void listResults(size_t Mark, Time Entered, const std::optional<Value> &Returned);
};

} // namespace

bool walkRoot(Evaluator &Walk) { return RootWalk(Walk).run(); }

bool RootWalk::run() {
  const program::Definition &Root = *Walk.Result.Root;
  Tree.Function = Root.Id;
  Tree.Name = Root.Code->Name;
  Tree.Where = Walk.Here = Root.Code->Where;
  Tree.IsMain = Root.isMain();
  Tree.UnifiedMemory = llvm::any_of(Linked.units(), [&](const ir::Unit &Unit) {
    return Unit.UnifiedMemory && (&Unit == Root.Owner || Tree.IsMain);
  });

  Namer.enter(*Root.Code);
  const std::vector<Value> Arguments = rootArguments();
  const size_t Start = Mem.mark();
  const Time Entered = Mem.tick();
  std::optional<Value> Returned;
  if (isTooLong(Root))
    listRegionsUnknown();
  else
    Walk.Calls.inlineCall(Root, Arguments, Returned);
  Walk.StartUp.checkAbsentFiles();
  Walk.Shared.mark(Tree);
  markEscapes(Returned);
  if (Walk.Proof)
    Walk.Proof->finish();
  completeInterface();
  listResults(Start, Entered, Returned);

  // A port names the members themselves, so a proof keeps them.
  resolveRowLengths(Tree, /*InRecords=*/Walk.guessesCounts());
  finish(Tree, Walk.facts(), [&](unsigned Liveness) { return Mem.isLive(Liveness); });
  if (Walk.guessesCounts())
    Walk.Likely.publish(Tree);
  Walk.Result.UsedParams = Namer.Used;
  if (llvm::any_of(Tree.Conditions,
                   [&](const Expr &Condition) { return Tree.Sizes.apply(Condition) == 0; })) {
    Walk.Retry.MayAssume = false;
    return false;
  }
  return !Walk.WalkAgain;
}

void RootWalk::completeInterface() {
  for (const MemoryObject &Object : Objects.all())
    if (Object.InInterface && Object.Touched) {
      Interface::Source &Taken = Walk.Result.Takes.Objects[*Object.InInterface];
      Taken.HoldsArrays = Object.Indexed || !Object.MemberArrays.empty();
      Taken.HoldsScalar = Object.UsedAsScalar && !Taken.HoldsArrays;
    }
}

void RootWalk::listResults(size_t Mark, Time Entered, const std::optional<Value> &Returned) {
  const ir::Function &Code = *Walk.Result.Root->Code;
  Tree.Results = Walk.Statements.resultsSince(Mark, Entered);
  llvm::erase_if(Tree.Results,
                 [](const ir::ScalarResult &Result) { return !Result.At.Target->Escapes; });
  if (Returned && Returned->Sym.hasData() && !Returned->Sym.hasAddress() && !Tree.IsMain)
    Tree.Results.push_back({.Name = "result", .Bytes = Code.Locals[Code.Result].Ty.Bytes});
  for (ir::ScalarResult &Result : Tree.Results)
    Result.Live = true;
}

void RootWalk::listRegionsUnknown() {
  const ir::Node Skipped{Walk.Here, ir::Opaque{.Kind = ir::Obstacle::Limit,
                                               .Reason = "is part of a function of more than " +
                                                         std::to_string(MaxFunctionLength) +
                                                         " statements, which is the limit",
                                               .Unbounded = true,
                                               .HidesDevice = Walk.Result.Root->ReachesDevice}};
  ir::Branch Perhaps{isTrue(Names.data("reached", 0))};
  ir::forEachStmt(Walk.Result.Root->Code->Body, [&](const ir::Stmt &Statement) {
    if (Statement.Mark && Statement.Mark->Parent.empty() && Perhaps.Then.size() < MaxRegionsListed)
      Perhaps.Then.push_back(
          {Statement.Where, ir::Region{.Mark = Statement.Mark.get(),
                                       .OnDevice = Statement.Mark->Kind == ir::RegionKind::Kernel,
                                       .Body = {Skipped}}});
  });
  Walk.Out->push_back(Skipped);
  Walk.emit(std::move(Perhaps));
}

std::vector<Value> RootWalk::rootArguments() {
  const ir::Function &Code = *Walk.Result.Root->Code;
  std::vector<Value> Arguments;
  for (size_t Index = 0; Index < Code.Parameters; ++Index) {
    const ir::Variable &Parameter = Code.Locals[Index];
    const Interface::Source Source{.Index = Index, .Ty = Parameter.Ty};
    if (Tree.IsMain && Index < 2) {
      Arguments.push_back(Walk.StartUp.programArguments(Parameter));
    } else if (Parameter.Ty.isPointer()) {
      Arguments.push_back(pointerArgument(Parameter, Source));
    } else {
      const bool IsSize = Parameter.Ty.isInteger();
      Arguments.push_back({Expr(Names.make(IsSize ? Symbol::Role::Size : Symbol::Role::Data,
                                           Parameter.Name, 0, Parameter.Where, Parameter.Ty))});
      if (IsSize)
        Walk.Result.Takes.Sizes.emplace_back(Arguments.back().Sym, Source);
    }
  }
  return Arguments;
}

Value RootWalk::pointerArgument(const ir::Variable &Parameter, const Interface::Source &Source) {
  MemoryObject &Pointee =
      Mem.foreign(Parameter.Kind == Shape::This ? "this" : Parameter.Name.str(),
                  Parameter.Kind == Shape::Scalar ? MemoryObject::Spelled::Pointee
                                                  : MemoryObject::Spelled::Direct,
                  0);
  Pointee.Public->Declared = Parameter.Where;
  Pointee.Public->Restrict = Parameter.Restrict;
  // `double a[1]` is an old way to say a[].
  if (Parameter.DeclaredBytes > ir::PointerType.Bytes)
    Pointee.Public->Bytes = Parameter.DeclaredBytes;
  if (Parameter.Kind == Shape::Owned) {
    Pointee.Public->Kind = Storage::Local;
    Pointee.Public->AddressSpace = ir::Space::Host;
    Pointee.Public->Escapes = false;
  }
  Pointee.InInterface = Walk.Result.Takes.Objects.size();
  Walk.Result.Takes.Objects.push_back(Source);
  return {Pointee.address()};
}

void RootWalk::markEscapes(const std::optional<Value> &Returned) {
  if (Returned)
    Walk.Accesses.escape(*Returned);
  std::vector<MemoryObject *> Pending;
  for (MemoryObject &Object : Objects.all())
    if (Object.Public->Escapes)
      Pending.push_back(&Object);
  auto Reach = [&](MemoryObject *Found) {
    if (!std::exchange(Found->Public->Escapes, true))
      Pending.push_back(Found);
  };
  while (!Pending.empty()) {
    MemoryObject &Holder = *Pending.back();
    Pending.pop_back();
    llvm::for_each(Holder.Children, Reach);
    Mem.useAll(Holder);
    for (const Cell &Cell : Mem.contents(Holder).Cells)
      for (const Target &Pointee : Objects.targets(Cell.Holds))
        Reach(Pointee.At.Object);
  }
}

} // namespace offload::evaluate
