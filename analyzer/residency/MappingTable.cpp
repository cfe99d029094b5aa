//===- MappingTable.cpp - What each map and copy call really does ---------===//

#include "analyzer/residency/MappingTable.h"
#include "analyzer/residency/CellRecurrence.h"
#include "analyzer/residency/Runtime.h"
#include "analyzer/residency/Survey.h"

#include "llvm/ADT/SetOperations.h"

namespace offload::residency {
namespace {

/// A loop is walked up to three times, so this is reached only by deep nests that change what is
/// mapped at every level.
constexpr unsigned MostSteps = 500'000;
/// Beyond this a cell says little, and every use of it is slow.
constexpr unsigned TallestCell = 12;

DataOp performTransfer(ir::Path At) {
  const auto &Copy = *At.back()->as<ir::Transfer>();
  const bool Back = Copy.Way == ir::Direction::ToHost;
  return {.Path = At.vec(),
          .Host = Back ? Copy.To : Copy.From,
          .Device = Back ? Copy.From : Copy.To,
          .Bytes = Copy.Bytes,
          .CopiesIn = Copy.Way == ir::Direction::ToDevice ? 1 : 0,
          .CopiesOut = Back ? 1 : 0,
          .WithinDevice = Copy.Way == ir::Direction::OnDevice};
}

class RuntimeSimulator {
public:
  RuntimeSimulator(const ir::EffectTree &Tree, const Bindings &Sizes)
      : Tree(Tree), Sizes(Sizes),
        Relevant(nodesLeadingTo(
            Tree.Body,
            [](const ir::Node &Node) { return Node.as<ir::Map>() || Node.as<ir::Transfer>(); })),
        Table{Aliases(Tree)} {}

  MappingTable run() && {
    walk(Tree.Body);
    if (!Tree.IsMain)
      endLocals(Tree.Body);
    if (!Table.FreedWhileMapped.empty())
      findMaybeUnmapped();
    if (Tree.IsMain)
      llvm::for_each(State.Entries, [&](const Mapping &Entry) { noteIfNeverEnded(Entry); });
    return std::move(Table);
  }

private:
  void walk(const ir::Block &Nodes) {
    for (const ir::Node &Node : Nodes) {
      if (const auto *Freed = Node.as<ir::Free>())
        forget(Node, Freed->Target);
      if (!Relevant.contains(&Node) || Table.GaveUp)
        continue;
      if (++Walked > MostSteps)
        Table.GaveUp = {Node.Where, "what is mapped here changes in too many ways to follow"};
      Path.push_back(&Node);
      Preceding = {Nodes.data(), &Node};
      visit(Node);
      Path.pop_back();
    }
  }

  void findMaybeUnmapped() {
    ir::walk(Tree.Body, [&](ir::Path At) {
      const auto *Skipped = At.back()->as<ir::Opaque>();
      const auto *Asked = At.back()->as<ir::Map>();
      if (Skipped && mayUseDevice(*Skipped))
        Table.MaybeUnmapped.insert_range(Skipped->Reads);
      if ((Skipped && Skipped->HidesDevice) || (Asked && !Asked->At.Target && Asked->Bytes != 0))
        Table.MaybeUnmapped.insert_range(EverMapped);
      return true;
    });
  }

  void visit(const ir::Node &Subject) {
    if (const auto *Asked = Subject.as<ir::Map>())
      visitMap(Subject, *Asked);
    else if (Subject.as<ir::Transfer>())
      visitTransfer(Subject);
    else if (const auto *Choice = Subject.as<ir::Branch>())
      visitBranch(*Choice);
    else if (const auto *Repeated = Subject.as<ir::Loop>())
      visitLoop(*Repeated);
    else
      walk(*ir::children(Subject).front());
    if (const auto *Inlined = Subject.as<ir::Call>())
      endLocals(Inlined->Body);
  }

  /// A local array has no Free, so its Alloc stands for its end.
  void endLocals(const ir::Block &Function) {
    for (const ir::Node &Node : Function)
      if (const auto *Made = Node.as<ir::Alloc>();
          Made && Made->Target->Kind == ir::Object::Storage::Local)
        noteIfStillMapped(Node, Made->Target);
  }

  /// The handles of a buffer that are kept in an array or a container are not seen to be destroyed.
  void noteIfNeverEnded(const Mapping &Entry) {
    if (Entry.Maker && Entry.Cells[Mapping::DeviceIsNewer] != 0 &&
        Entry.Maker->as<ir::Map>()->Request->To) {
      Table.NeverEnded.insert(Entry.Maker);
      Table.Tangled.insert(Entry.At.Target);
    }
  }

  void noteIfStillMapped(const ir::Node &Freed, const ir::Object *Target) {
    // A loop is walked until its guesses hold, and only its last walk counts.
    llvm::erase_if(Table.FreedWhileMapped,
                   [&](const auto &Known) { return Known.first.back() == &Freed; });
    for (const Mapping &Entry : State.Entries) {
      if (Entry.At.Target != Target)
        continue;
      if (Freed.as<ir::Free>())
        noteIfNeverEnded(Entry);
      if (Entry.Maker && !Entry.Maker->as<ir::Map>()->Request->Tracked && Entry.At.Row.empty() &&
          Entry.Cells[Mapping::References].smallConstant().value_or(0) > 0)
        Table.FreedWhileMapped.emplace_back(Path, Entry.Maker).first.push_back(&Freed);
    }
  }

  /// Memory that is freed while mapped is taken not to come back from the allocator.
  void forget(const ir::Node &Freed, const ir::Object *Target) {
    noteIfStillMapped(Freed, Target);
    if (Target && Target->Kind != ir::Object::Storage::Rows)
      llvm::erase_if(State.Entries, [&](const Mapping &Entry) {
        return Entry.At.Target == Target && Entry.Maker &&
               !Entry.Maker->as<ir::Map>()->Request->Tracked;
      });
  }

  void visitTransfer(const ir::Node &Subject) {
    const DataOp &Done = Table.Steps[&Subject] = performTransfer(Path);
    for (const ir::Pointer *End : {&Done.Host, &Done.Device})
      if (!End->Row.empty())
        Table.Tangled.insert(End->Target);
  }

  /// The steps that the directive at the end of the path has made so far, at this phase.
  llvm::SmallVector<DataOp *, 8> earlierItems() {
    const ir::Node &Own = *Path.back();
    llvm::SmallVector<DataOp *, 8> Items;
    for (const ir::Node &Node : llvm::reverse(Preceding)) {
      const auto *Other = Node.as<ir::Map>();
      if (!Other || Node.Where != Own.Where ||
          Other->Request->When != Own.as<ir::Map>()->Request->When)
        break;
      Items.insert(Items.begin(), &Table.Steps.find(&Node)->second);
    }
    return Items;
  }

  void visitMap(const ir::Node &Subject, const ir::Map &Asked) {
    const ir::Object *Target = Asked.At.Target;
    for (const ir::Object *Other : Table.Shared.of(Target))
      if (EverMapped.contains(Other) && Asked.Bytes != 0 && !Asked.Request->Private) {
        State.Lost.insert_range(std::array{Target, Other});
        Table.Tangled.insert(Other);
      }
    DataOp Made = performMap(Tree, Sizes, Path, EverMapped.contains(Target), earlierItems(), State);
    const DataOp &Done = Table.Steps[&Subject] = std::move(Made);
    if (Done.Creates != 0)
      EverMapped.insert(Target);
    if (Target && (Done.Imprecision || !Asked.At.Row.empty() || State.Lost.contains(Target)))
      Table.Tangled.insert(Target);
  }

  void visitBranch(const ir::Branch &Choice) {
    const Expr Condition = isTrue(Choice.Condition);
    const Mappings Before = State;
    auto Follow = [&](const Expr &Holds, const ir::Block &Body) {
      State = Before;
      State.rewriteCells([&](const Expr &Value) { return given(Holds, Value); });
      walk(Body);
      return std::move(State);
    };
    const Mappings Then = Follow(Condition, Choice.Then);
    const Mappings Else = Follow(negation(Condition), Choice.Else);
    State = Mappings::merge(Then, Else, [&](const Expr &Left, const Expr &Right) {
      const Expr Either = select(Condition, Left, Right);
      return Either.height() > TallestCell ? unknownCell(Either.loops()) : Either;
    });
    // Splitting a cell and joining it again need not give back the same expression.
    for (Mapping &Entry : State.Entries)
      if (const Mapping *Old = Before.find(Entry))
        for (auto [Value, Was] : llvm::zip(Entry.Cells, Old->Cells))
          if (Value == select(Condition, given(Condition, Was), given(negation(Condition), Was)))
            Value = Was;
  }

  Expr unknownCell(LoopMask Loops) {
    constexpr uint64_t BeyondAnyTree = uint64_t{1} << 61;
    return Expr(std::make_shared<Symbol>(
        Symbol{.Id = BeyondAnyTree + ++Unknowns, .Name = "references", .Loops = Loops}));
  }

  /// Guesses each cell's value at the head of a trip, and walks the body to check the guesses. A
  /// wrong one is replaced by the next more general one.
  void visitLoop(const ir::Loop &Repeated) {
    State.enterLoop(Repeated);
    const LoopMask Bit = loopBit(Repeated.Depth);
    auto Unknown = [&] { return unknownCell(loopsOn(Path)); };
    Mappings Head = State;
    std::vector<CellCourses> Courses;
    for (bool Changed = true; Changed && !Table.GaveUp;) {
      State = Head;
      State.dropUnreferenced();
      walk(Repeated.Body);
      Changed = llvm::set_union(Head.Lost, State.Lost);
      for (const Mapping &Entry : State.Entries)
        if (!Head.find(Entry) && !(Entry.loops() & Bit))
          Head.Entries.emplace_back(Entry).Cells = {};
      for (auto [Index, Entry] : llvm::enumerate(Head.Entries)) {
        if (Index == Courses.size())
          for (auto [Course, Value] : llvm::zip(Courses.emplace_back(), Entry.Cells))
            Course.Before = Course.Head = Value;
        if ((Entry.loops() & Bit) || Head.Lost.contains(Entry.At.Target))
          continue;
        const Mapping *After = State.find(Entry);
        for (auto [Cell, Course] : llvm::enumerate(Courses[Index])) {
          Changed |= Course.revise(After ? After->Cells[Cell] : 0, Repeated, Unknown);
          Entry.Cells[Cell] = Course.Head;
        }
      }
    }
    if (!Table.GaveUp && solveByTurns(*Path.back(), Courses)) {
      for (auto [Entry, Cells] : llvm::zip(Head.Entries, Courses))
        for (auto [Value, Course] : llvm::zip(Entry.Cells, Cells))
          Value = Course.Head;
      State = Head;
      State.dropUnreferenced();
      walk(Repeated.Body);
    }
    finishLoop(Repeated, Head, Courses);
  }

  void finishLoop(const ir::Loop &Repeated, const Mappings &Head,
                  llvm::ArrayRef<CellCourses> Courses) {
    const LoopMask Bit = loopBit(Repeated.Depth);
    auto Unknown = [&] { return unknownCell(loopsOn(ir::Path(Path).drop_back())); };
    llvm::erase_if(State.Entries, [&](const Mapping &Entry) { return !(Entry.loops() & Bit); });
    for (const Mapping &Piece : State.Entries)
      Table.Tangled.insert(Piece.At.Target);
    for (auto [Entry, Cells] : llvm::zip(Head.Entries, Courses))
      if (!(Entry.loops() & Bit))
        for (auto [Value, Course] : llvm::zip(State.Entries.emplace_back(Entry).Cells, Cells))
          Value = Course.afterLoop(Repeated, Unknown);
    State.leaveLoop(Repeated, Comparer(Sizes, Path));
  }

  const ir::EffectTree &Tree;
  const Bindings &Sizes;
  const NodeSet Relevant;
  std::vector<const ir::Node *> Path;
  llvm::ArrayRef<ir::Node> Preceding; ///< The nodes before the last of Path, in its block.
  Mappings State;
  llvm::DenseSet<const ir::Object *> EverMapped;
  unsigned Walked = 0, Unknowns = 0;
  MappingTable Table;
};

} // namespace

std::string DataOp::name() const {
  if (Request && !Request->Name.empty())
    return Request->Name;
  const ir::Object *Named = Host.Target ? Host.Target : Device.Target;
  return Named ? Named->Name : "?";
}

MappingTable buildMappingTable(const ir::EffectTree &Tree, const Bindings &Sizes) {
  return RuntimeSimulator(Tree, Sizes).run();
}

} // namespace offload::residency
