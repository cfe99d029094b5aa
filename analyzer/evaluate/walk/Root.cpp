// The start and the end of a walk: what the root gets from outside, and what it leaves.

#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Finish.h"
#include "analyzer/evaluate/RowLengths.h"
#include "analyzer/ir/Build.h"

namespace offload::evaluate {

using Shape = ir::Variable::Shape;
using Storage = ir::Object::Storage;

Evaluator::Evaluator(const program::Program &Linked, const Inputs &Given, const Interfaces &Callees,
                     const Inlining &Affordable, Hindsight &Learned, Evaluation &Result)
    : Linked(Linked), Given(Given), Callees(Callees), Affordable(Affordable), Learned(Learned),
      Result(Result), Tree(*Result.Tree), Things(Tree, Names), Namer(Given, Names, Tree.Sizes),
      Mem(Things, Names, Namer, Tree.Sizes, Result.Takes), Maths(Names, Tree.Sizes),
      Out(&Tree.Body) {}

bool Evaluator::run() {
  const program::Definition &Root = *Result.Root;
  Tree.Function = Root.Id;
  Tree.Name = Root.Code->Name;
  Tree.Where = Here = Root.Code->Where;
  Tree.IsMain = Root.isMain();
  Tree.UnifiedMemory = llvm::any_of(Linked.units(), [&](const ir::Unit &Each) {
    return Each.UnifiedMemory && (&Each == Root.In || Tree.IsMain);
  });

  Namer.enter(*Root.Code);
  const std::vector<Value> Arguments = rootArguments();
  const size_t Start = Mem.mark();
  const Time Entered = Mem.tick();
  std::optional<Value> Returned;
  if (isTooLong(Root))
    listRegionsUnknown();
  else
    inlineCall(Root, Arguments, Returned);
  Shared.mark(Tree);
  markEscapes(Returned);
  completeInterface();
  listResults(Start, Entered, Returned);

  resolveRowLengths(Tree);
  finish(Tree, facts(), [&](unsigned Fate) { return Mem.isLive(Fate); });
  Result.UsedParams = Namer.Used;
  if (llvm::any_of(Tree.Conditions,
                   [&](const Expr &Each) { return Tree.Sizes.apply(Each) == 0; })) {
    Learned.MayAssume = false;
    return false;
  }
  return !WalkAgain;
}

void Evaluator::completeInterface() {
  for (const Thing &Each : Things.all())
    if (Each.InInterface && Each.Touched) {
      Interface::Source &Taken = Result.Takes.Objects[*Each.InInterface];
      Taken.HoldsArrays = Each.Indexed || !Each.MemberArrays.empty();
      Taken.HoldsScalar = Each.UsedAsScalar && !Taken.HoldsArrays;
    }
}

void Evaluator::listResults(size_t Mark, Time Entered, const std::optional<Value> &Returned) {
  const ir::Function &Code = *Result.Root->Code;
  Tree.Results = resultsSince(Mark, Entered);
  llvm::erase_if(Tree.Results,
                 [](const ir::ScalarResult &Each) { return !Each.At.Target->Escapes; });
  if (Returned && Returned->Is.hasData() && !Returned->Is.hasAddress() && !Tree.IsMain)
    Tree.Results.push_back({.Name = "result", .Bytes = Code.Locals[Code.Result].Of.Bytes});
  for (ir::ScalarResult &Each : Tree.Results)
    Each.Live = true;
}

void Evaluator::listRegionsUnknown() {
  const ir::Node Skipped{Here, ir::Opaque{.Is = ir::Obstacle::Limit,
                                          .Reason = "is part of a function of more than " +
                                                    std::to_string(MaxFunctionLength) +
                                                    " statements, which is the limit",
                                          .Unbounded = true,
                                          .HidesDevice = Result.Root->ReachesDevice}};
  ir::Branch Perhaps{isTrue(Names.data("reached", 0))};
  ir::forEachStmt(Result.Root->Code->Body, [&](const ir::Stmt &Each) {
    if (Each.Mark && Each.Mark->Parent.empty() && Perhaps.Then.size() < MaxRegionsListed)
      Perhaps.Then.push_back(
          {Each.Where, ir::Region{.Mark = Each.Mark.get(),
                                  .OnDevice = Each.Mark->Is == ir::RegionMark::Kind::Kernel,
                                  .Body = {Skipped}}});
  });
  Out->push_back(Skipped);
  emit(std::move(Perhaps));
}

std::vector<Value> Evaluator::rootArguments() {
  const ir::Function &Code = *Result.Root->Code;
  std::vector<Value> Arguments;
  for (size_t Index = 0; Index < Code.Parameters; ++Index) {
    const ir::Variable &Parameter = Code.Locals[Index];
    const Interface::Source Source{.Index = Index, .Of = Parameter.Of};
    if (Tree.IsMain && Index < 2) {
      Arguments.push_back(programArguments(Parameter));
    } else if (Parameter.Of.isPointer()) {
      Arguments.push_back(pointerArgument(Parameter, Source));
    } else {
      const bool IsSize = Parameter.Of.isInteger();
      Arguments.push_back({Expr(Names.make(IsSize ? Symbol::Role::Size : Symbol::Role::Data,
                                           Parameter.Name, 0, Parameter.Where, Parameter.Of))});
      if (IsSize)
        Result.Takes.Sizes.emplace_back(Arguments.back().Is, Source);
    }
  }
  return Arguments;
}

Value Evaluator::pointerArgument(const ir::Variable &Parameter, const Interface::Source &Source) {
  Thing &Pointee = Mem.foreign(
      Parameter.Is == Shape::This ? "this" : Parameter.Name.str(),
      Parameter.Is == Shape::Scalar ? Thing::Spelled::Pointee : Thing::Spelled::Direct, 0);
  Pointee.Public->Declared = Parameter.Where;
  Pointee.Public->Restrict = Parameter.Restrict;
  // `double a[1]` is an old way to say a[].
  if (Parameter.DeclaredBytes > ir::PointerType.Bytes)
    Pointee.Public->Bytes = Parameter.DeclaredBytes;
  if (Parameter.Is == Shape::Owned) {
    Pointee.Public->Is = Storage::Local;
    Pointee.Public->In = ir::Space::Host;
    Pointee.Public->Escapes = false;
  }
  Pointee.InInterface = Result.Takes.Objects.size();
  Result.Takes.Objects.push_back(Source);
  return {Pointee.address()};
}

Value Evaluator::programArguments(const ir::Variable &Parameter) {
  if (!Parameter.Of.isPointer()) {
    ArgumentCount = Names.external("argc", ir::IntType, 0, Parameter.Where);
    if (Given.Argv)
      Tree.Sizes.bind(*ArgumentCount, {Integer(static_cast<int64_t>(Given.Argv->size()) + 1),
                                       {{}, "is given by --argv"}});
    return {*ArgumentCount};
  }
  Thing &Table = Mem.foreign(Parameter.Name.str(), Thing::Spelled::Pointee, 0);
  Table.Indexed = Table.Quiet = true;
  Table.Public->Escapes = false;
  if (Given.Argv) {
    int64_t Offset = 0;
    auto Append = [&](const Expr &Pointer) {
      Mem.put(Table, {Offset, {}, ir::PointerType.Bytes, ir::PointerType, nullptr, {Pointer}});
      Offset += ir::PointerType.Bytes;
    };
    Append(constantThing(intern("program"), /*IsText=*/true).address());
    for (const std::string &Word : *Given.Argv)
      Append(constantThing(intern(Word), /*IsText=*/true).address());
    Append(0);
  }
  return {Table.address()};
}

void Evaluator::markEscapes(const std::optional<Value> &Returned) {
  if (Returned)
    escape(*Returned);
  std::vector<Thing *> Pending;
  for (Thing &Each : Things.all())
    if (Each.Public->Escapes)
      Pending.push_back(&Each);
  auto Reach = [&](Thing *Found) {
    if (!std::exchange(Found->Public->Escapes, true))
      Pending.push_back(Found);
  };
  while (!Pending.empty()) {
    Thing &Holder = *Pending.back();
    Pending.pop_back();
    llvm::for_each(Holder.Children, Reach);
    Mem.useAll(Holder);
    for (const Cell &Each : Mem.contents(Holder).Cells)
      for (const Target &Pointee : Things.targets(Each.Holds))
        Reach(Pointee.At.In);
  }
}

} // namespace offload::evaluate
