#include "analyzer/advice/schedule/OrderPrice.h"

#include "analyzer/advice/plan/Program.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice::plan {

using Shape = ScheduleNode::Shape;

/// \p Name with another identity, which varies with \p Loops.
static SymbolRef varyingWith(const Symbol &Name, LoopMask Loops) {
  auto Made = std::make_shared<Symbol>(Name);
  Made->Id = llvm::hash_combine(Name.Id, Loops);
  Made->Loops = Loops;
  return Made;
}

/// A copy of \p Subject without what is inside it.
static ir::Node shellOf(const ir::Node &Subject) {
  if (const auto *Loop = Subject.as<ir::Loop>())
    return {Subject.Where, ir::Loop{.Counter = Loop->Counter,
                                    .Depth = Loop->Depth,
                                    .Begin = Loop->Begin,
                                    .End = Loop->End,
                                    .Descending = Loop->Descending,
                                    .Carried = Loop->Carried}};
  return {Subject.Where, ir::Region{Subject.as<ir::Region>()->Mark}};
}

class OrderPricer::Builder {
public:
  Builder(const Nest &Own, const Reordering &Text, const placement::Instance &Call,
          OrderPricer &Into)
      : Own(Own), Text(Text), Into(Into), Around(Call.Regions.front()),
        Mark(Around.back()->as<ir::Region>()->Mark) {
    ir::Trace &Forecast = *Call.Owner->Trace;
    Into.Tree.Sizes = Forecast.tree().Sizes;
    for (const auto &[Size, Bound] : Own.Alone->constants().atoms())
      Values[Size] = Bound.Value;
    for (const ir::DeviceCode::Use &Used : Own.Moved.code().Uses)
      if (Used.Name.IsInteger && Used.Name.Path && !Used.Written)
        if (const auto Size = Own.Alone->valueOf({}, *Used.Name.Path))
          if (const auto Value = Forecast.valueOf(Call.before(), *Used.Name.Path)) {
            Values[*Size] = *Value;
            Varying |= Value->loops();
          }
  }

  void build() {
    ir::Block *Body = &Into.Tree.Body;
    for (const ir::Node *Node : Varying ? Around : decltype(Around)())
      if (Node->as<ir::Loop>()) {
        Body = &Body->emplace_back(shellOf(*Node)).as<ir::Loop>()->Body;
        ++Base;
      }
    Into.Outer = Base + 1;
    Body->emplace_back(Mark->Where, ir::Region{Mark}).as<ir::Region>()->Body =
        blockOf(Text.Order, Base);
    size_t Next = 0;
    ir::walk(Into.Tree.Body, [&](ir::Path At) {
      const bool IsLaunch = At.size() > Into.Outer && At.back()->as<ir::Region>();
      if (IsLaunch)
        Into.Launches[Next++].Path = At.vec();
      return !IsLaunch;
    });
  }

private:
  /// Moves \p Value to the forecast's sizes, and the loop at depth d to where \p Place says.
  Expr moved(const Expr &Value, llvm::function_ref<LoopMask(unsigned)> Place,
             const llvm::DenseMap<Expr, Expr> &Counters = llvm::DenseMap<Expr, Expr>()) const {
    return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
      for (const llvm::DenseMap<Expr, Expr> *Known : {&Counters, &Values})
        if (const auto Found = Known->find(Atom); Found != Known->end())
          return Found->second;
      if (!Atom.is(ExprKind::Symbol) || !Atom.loops())
        return std::nullopt;
      LoopMask Loops = 0;
      for (LoopMask Left = Atom.loops(); Left; Left &= Left - 1)
        Loops |= Place(llvm::countr_zero(Left));
      return Expr(varyingWith(*Atom.symbol(), Loops));
    })(Value);
  }

  /// For an expression of the order itself.
  Expr moved(const Expr &Value) const {
    return moved(Value, [&](unsigned Depth) { return loopBit(Base + Depth); });
  }

  ir::Block blockOf(llvm::ArrayRef<ScheduleNode> Nodes, unsigned Depth, bool InSerialLoop = false) {
    ir::Block Made;
    for (const ScheduleNode &Node : Nodes) {
      for (const unsigned Sum : Node.Sums)
        Kept.insert_range(Own.Problem.Sums[Sum].Accesses);
      if (Node.Kind == Shape::Statement)
        addStatement(Node, Depth, InSerialLoop, Made);
      else if (Node.Kind == Shape::Launch)
        Made.push_back(launchOf(Node, Depth));
      else if (Node.Kind == Shape::Branch)
        Made.emplace_back(Mark->Where,
                          ir::Branch{moved(Node.Condition), blockOf(Node.Body, Depth, InSerialLoop),
                                     blockOf(Node.Else, Depth, InSerialLoop)});
      else
        Made.emplace_back(Mark->Where,
                          ir::Loop{.Counter = moved(Node.Counter),
                                   .Depth = Depth,
                                   .Begin = moved(Node.Begin),
                                   .End = moved(Node.End),
                                   .Descending = Node.Descending,
                                   .DeclaredParallel = Node.Parallel,
                                   .Body = blockOf(Node.Body, Depth + 1, !Node.Parallel)});
    }
    return Made;
  }

  ir::Node launchOf(const ScheduleNode &Node, unsigned Depth) {
    Into.Launches.push_back({.Source = &Node});
    ir::Block Body = blockOf(Node.Body, Depth);
    if (!Node.threads().empty())
      for (const ir::CarriedScalar &Scalar :
           Own.Problem.Parts.front().Loops.front()->as<ir::Loop>()->Carried)
        if (Scalar.Kind == ir::CarriedKind::Reduction)
          Body.front().as<ir::Loop>()->Carried.push_back(Scalar);
    return {Mark->Where, ir::Region{.Mark = Mark, .OnDevice = 0, .Body = std::move(Body)}};
  }

  /// The effects of the statement's own parts and definitions, with the loops that it keeps.
  void addSlice(const ir::Block &Nodes, const Reordering::Statement &Wanted,
                ir::Block &Slice) const {
    const ir::SourceFunction &Fn = *Own.Moved.Loop.Fn;
    for (const ir::Node &Node : Nodes) {
      const unsigned Source = Own.statementOf(Node);
      auto Holds = [&](unsigned Part) { return Fn.Syntax.isWithin(Source, Part); };
      if (llvm::any_of(Wanted.Parts, Holds) || llvm::any_of(Wanted.Needs.Definitions, Holds)) {
        Slice.push_back(Node);
        continue;
      }
      ir::Block Inner;
      if (!Node.as<ir::Branch>())
        for (const ir::Block *Child : ir::children(Node))
          addSlice(*Child, Wanted, Inner);
      const auto *Loop = Node.as<ir::Loop>();
      if (Loop && !Inner.empty() && Loop->Depth >= Wanted.Loops.size())
        Slice.emplace_back(shellOf(Node)).as<ir::Loop>()->Body = std::move(Inner);
      else
        llvm::move(Inner, std::back_inserter(Slice));
    }
  }

  void addStatement(const ScheduleNode &Call, unsigned Depth, bool InSerialLoop, ir::Block &Body) {
    const Reordering::Statement &Wanted = Text.Statements[Call.Statement];
    const size_t Scheduled = Wanted.Loops.size();
    for (const polyhedral::Scop::Part &Part : Own.Problem.Parts)
      for (const auto &Path :
           Part.Statement == Call.Statement ? Part.Accesses : decltype(Part.Accesses)())
        Into.Launches.back().StoresInLoops |=
            Path.back()->as<ir::Access>()->Write && !Kept.contains(Path.back()) &&
            (InSerialLoop || static_cast<size_t>(llvm::count_if(Path, [](const ir::Node *Step) {
                               return Step->as<ir::Loop>();
                             })) > Scheduled);
    llvm::DenseMap<Expr, Expr> Counters;
    for (const auto &[Loop, Value] : llvm::zip_equal(Wanted.Loops, Call.Counters))
      Counters[Loop.Counter] = moved(Value);
    auto Place = [&](unsigned Old) {
      return Old < Scheduled ? Counters.lookup(Wanted.Loops[Old].Counter).loops()
                             : loopBit(Depth + Old - Scheduled);
    };
    ir::Block Slice;
    addSlice(Own.Alone->tree().Body, Wanted, Slice);
    move(Slice, Depth - Scheduled,
         [&](const Expr &Value) { return moved(Value, Place, Counters); });
    llvm::move(Slice, std::back_inserter(Body));
  }

  void move(ir::Block &Nodes, unsigned Deeper, llvm::function_ref<Expr(const Expr &)> Move) {
    for (ir::Node &Node : Nodes) {
      if (auto *Touch = Node.as<ir::Access>())
        moveToCopy(Touch->At, Move);
      ir::forEachExpr(Node, [&](Expr &Value) { Value = Move(Value); });
      if (auto *Loop = Node.as<ir::Loop>()) {
        Loop->Counter = Move(Loop->Counter);
        Loop->Depth += Deeper;
        for (ir::CarriedScalar &Scalar : Loop->Carried)
          Scalar.Head = Move(Scalar.Head);
      }
      for (ir::Block *Inner : ir::children(Node))
        move(*Inner, Deeper, Move);
    }
  }

  /// The array's rows have the forecast's sizes, and a scratch array its many copies.
  void moveToCopy(ir::Pointer &At, llvm::function_ref<Expr(const Expr &)> Move) {
    const auto [Entry, IsNew] = Copies.try_emplace(At.Target);
    if (IsNew) {
      ir::Object &Copy = Into.Tree.Objects.emplace_back(*At.Target);
      llvm::transform(Copy.Strides, Copy.Strides.begin(), Move);
      Entry->second = &Copy;
    }
    if (const auto Found = llvm::find(Own.Scratch, At.Target); Found != Own.Scratch.end()) {
      const Reordering::ScratchArray &Array = Text.Scratch[Found - Own.Scratch.begin()];
      const Expr Bytes =
          Array.Count * llvm::find_if(Own.Moved.Data.Arrays, [&](const ir::Named &Name) {
                          return Name.Text == Array.Name;
                        })->ElementBytes.front();
      At.Offset += Array.First * Bytes;
      const auto Total = Into.Tree.Sizes.evaluate(Move(Array.Copies * Bytes));
      Into.ScratchBytes += !IsNew ? 0 : Total ? toDouble(*Total) : HUGE_VAL;
    }
    At.Target = Entry->second;
  }

  const Nest &Own;
  const Reordering &Text;
  OrderPricer &Into;
  const llvm::ArrayRef<const ir::Node *> Around;
  const ir::RegionMark *Mark;
  llvm::DenseMap<Expr, Expr> Values; ///< Of the nest's sizes, in the forecast.
  LoopMask Varying = 0;
  unsigned Base = 0; ///< The depth of the nest.
  llvm::DenseMap<const ir::Object *, const ir::Object *> Copies;
  llvm::DenseSet<const ir::Node *> Kept;
};

OrderPricer::OrderPricer(const Nest &Own, const Reordering &Text, const placement::Instance &Call,
                         const Targets &Machines)
    : Machines(Machines) {
  Builder(Own, Text, Call, *this).build();
  Pricer.emplace(Ctx.emplace(Tree, Tree.Sizes), Tree, Machines);
}

RegionPrice OrderPricer::priceOf(size_t Index, unsigned GroupSize) {
  const Launch &Own = Launches[Index];
  const auto Threads = static_cast<unsigned>(Own.Source->threads().size());
  RegionPrice Price = Pricer->price(Own.Path, {.Device = &Machines.Devices.front(),
                                               .Compiler = &Machines.toolchainFor(ModelName),
                                               .ThreadLoops = Threads,
                                               .OnOneThread = Threads == 0,
                                               .GroupSize = GroupSize,
                                               .NoOverlap = !Own.StoresInLoops,
                                               .WithHost = false,
                                               .WithAllCores = false,
                                               .WithCopies = false});
  const Forecast Times = Pricer->countExecutions(llvm::ArrayRef(Own.Path).take_front(Outer));
  if (!Price.Device || !Price.Missing.empty() || !Times.known())
    return {};
  const double Share = 1 / std::max(Times.Value, 1.0);
  Price.Device = *Price.Device * Share;
  Price.Kernel *= Share;
  Price.Launches *= Share;
  return Price;
}

Quantity OrderPricer::countLaunches() {
  Quantity Sum = Quantity::exact(0, Tree.Sizes);
  for (const Launch &Own : Launches)
    Sum = Sum + polyhedral::countExecutions(*Ctx, Own.Path, Outer);
  if (!Sum.Value)
    return Quantity::unknown({Tree.Body.front().Where, "its launches depend on sizes"});
  // The formula has the symbols of another tree.
  Sum.Formula = *Sum.Value;
  Sum.Conditions.clear();
  if (Outer > 1 && !(Launches.size() == 1 && Launches.front().Path.size() == Outer + 1))
    Sum.weaken(Bound::Upper, {Tree.Body.front().Where, "its launches differ from trip to trip"});
  return Sum;
}

} // namespace offload::advice::plan
