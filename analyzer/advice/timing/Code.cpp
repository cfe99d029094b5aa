#include "analyzer/advice/timing/Code.h"

#include "analyzer/advice/timing/DataDependence.h"
#include "analyzer/advice/timing/Values.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice {
namespace {

using costmodel::Operation;
using Space = costmodel::Array::Space;

/// Rows behind a table of pointers are laid this many bytes apart for each byte of the table: far
/// enough not to overlap, and aligned as malloc aligns.
constexpr int64_t RowSpacing = (int64_t{1} << 24) + 2;
/// The widest single access, in bytes. A longer block is moved in pieces.
constexpr int64_t WidestAccess = 16;

/// GCC and Clang give up vectorising a loop that needs more tests for overlap at run time.
constexpr unsigned MostOverlapChecks = 10;

/// The pairs of \p Stores to one array whose distance is not a constant.
unsigned overlapChecks(llvm::ArrayRef<const ir::Access *> Stores) {
  unsigned Pairs = 0;
  for (size_t Later = 0; Later < Stores.size() && Pairs <= MostOverlapChecks; ++Later)
    for (const ir::Access *Earlier : Stores.take_front(Later).take_back(MostOverlapChecks))
      Pairs += Earlier->At.Target == Stores[Later]->At.Target &&
               !(Earlier->At.Offset - Stores[Later]->At.Offset).constant();
  return Pairs;
}

/// For how many trips of \p Counter the floor or remainder \p Atom keeps its quotient.
std::optional<Expr> periodOf(const Expr &Atom, const Expr &Counter) {
  Expr Period = Atom.operand(1);
  forEachAtom(Atom.operand(0), [&](const Expr &Inner) {
    if (Inner.is(Expr::Kind::FloorDiv) && contains(Inner.operand(0), Counter))
      Period *= Inner.operand(1);
    return !Inner.symbol();
  });
  return contains(Atom.operand(0), Counter) && !(Period.loops() & Counter.loops())
             ? std::optional(Period)
             : std::nullopt;
}

/// The bytes over which the data in \p Offset can move it, by its masks and types.
std::optional<Expr> reachOf(const Expr &Offset, LoopMask Nest) {
  Expr Reach = 0;
  for (const Term &Each : Offset.terms()) {
    if (llvm::none_of(Each.Factors, [&](const Expr &Factor) { return dataLoops(Factor, Nest); }))
      continue;
    Expr Product = llvm::abs(Each.Coefficient);
    for (const Expr &Factor : Each.Factors) {
      const SymbolRef &Head = Factor.symbol();
      if (!dataLoops(Factor, Nest))
        Product *= Factor;
      else if (Factor.is(Expr::Kind::Mod) && !dataLoops(Factor.operand(1), Nest))
        Product *= Factor.operand(1);
      else if (Head && Head->Limits && Head->Limits->Least >= INT16_MIN &&
               Head->Limits->Most <= UINT16_MAX)
        Product *= Head->Limits->Most - Head->Limits->Least + 1;
      else
        return std::nullopt;
    }
    Reach += Product;
  }
  return Reach;
}

class Compiler {
public:
  Compiler(const Launch &Subject, const Bindings &Sizes, Formulas &Table)
      : Subject(Subject), Sizes(Sizes), Table(Table),
        Nest(loopsFrom(llvm::count_if(llvm::ArrayRef(Subject.Path).drop_back(),
                                      [](const ir::Node *Each) { return Each->as<ir::Loop>(); }))),
        Numbered(Out, Nest) {}

  Code run() && {
    Out.Tuned = llvm::any_of(Subject.Path, [](const ir::Node *Each) {
      const auto *Marked = Each->as<ir::Region>();
      return Marked && Marked->Mark->Is == ir::RegionMark::Kind::LibraryCall;
    });
    visit(*Subject.Path.back());
    Numbered.fuseMultiplyAdds();
    return std::move(Out);
  }

private:
  /// What one loop's body stores, at any depth.
  using Stores = std::vector<const ir::Access *>;

  void visit(const ir::Block &Nodes) {
    for (const ir::Node &Each : Nodes)
      visit(Each);
  }

  void visit(const ir::Node &At) {
    if (Out.Unpriced || llvm::is_contained(Subject.LeftOut, &At))
      return;
    if (const auto *Step = At.as<ir::Work>())
      Numbered.addWork(*Step);
    else if (const auto *Touch = At.as<ir::Access>())
      addAccess(*Touch, At.Where);
    else if (const auto *Loop = At.as<ir::Loop>())
      addLoop(*Loop, At.Where);
    else if (const auto *Choice = At.as<ir::Branch>())
      addBranch(*Choice, At.Where);
    else if (const auto *Hidden = At.as<ir::Opaque>())
      addOpaque(*Hidden, At.Where);
    else if (const auto *Made = At.as<ir::Alloc>(); Made && !Loops.empty())
      Private.insert(Made->Target);
    else if (At.as<ir::Sync>())
      Numbered.emit({Operation::Barrier}, Numbered.Current, Nest, {});
    else
      for (const ir::Block *Inner : ir::children(At))
        visit(*Inner);
  }

  void addOpaque(const ir::Opaque &Hidden, const Location &Where) {
    using enum ir::Obstacle;
    const bool Rare = Hidden.Is == ErrorExit || Hidden.Is == Throw ||
                      (Subject.AsWritten && Hidden.Is == InputOutput);
    const bool Slight = Hidden.Is == Unsupported && !Hidden.Unbounded && Hidden.Reads.empty() &&
                        Hidden.Writes.empty();
    if (!Rare && !Slight)
      Out.Unpriced = Remark{Where, Hidden.Reason};
  }

  void noteData(const Location &Where, const llvm::Twine &Cause) {
    if (!Out.OnData)
      Out.OnData = Remark{Where, Cause.str()};
  }

  unsigned open(Scope Made) {
    Made.Parent = Numbered.Current;
    Out.Scopes.push_back(std::move(Made));
    return Numbered.Current = Out.Scopes.size() - 1;
  }
  void close() { Numbered.Current = Out.Scopes[Numbered.Current].Parent; }

  void noteSizes(const Expr &Value) {
    for (const Expr &Leaf : leavesOf(Value))
      if (!Leaf.hasRole(Symbol::Role::Counter) || !(Leaf.loops() & Nest))
        Out.Sizes.insert(Leaf);
  }

  /// A flag without a value is as unknown as data. A size that the loops need will get one.
  bool canDecide(const Expr &Condition) const {
    return !dataLoops(Condition, Nest) && llvm::all_of(leavesOf(Condition), [&](const Expr &Leaf) {
      return Leaf.hasRole(Symbol::Role::Counter) || Out.Sizes.contains(Leaf) ||
             Sizes.evaluate(Leaf);
    });
  }

  void addBranch(const ir::Branch &Choice, const Location &Where) {
    Values::Inputs Ignored;
    Numbered.need(Choice.Condition, Ignored);
    const bool OnData = !canDecide(Choice.Condition);
    // What follows the test that ends a loop runs on all its trips but the last.
    if (OnData && Choice.Else.empty() && Out.Scopes[Numbered.Current].Known.InOrder &&
        Loops.back()->StopsEarly) {
      visit(Choice.Then);
      return;
    }
    const bool Diverges = !Subject.Threads.empty() &&
                          (Choice.Condition.loops() & loopBit(Subject.Threads.back()->Depth));
    for (const auto &[Side, Condition] : {std::pair(&Choice.Then, Choice.Condition),
                                          std::pair(&Choice.Else, negation(Choice.Condition))}) {
      if (Side->empty())
        continue;
      const size_t Before = Out.Instructions.size();
      open({.Is = OnData ? Scope::Kind::DataBranch : Scope::Kind::Branch,
            .Where = Where,
            .Value = OnData ? 0 : Table.add(Condition),
            .Varies = !OnData && (Condition.loops() & Nest) != 0,
            .Diverges = Diverges});
      visit(*Side);
      close();
      if (OnData && Out.Instructions.size() > Before)
        noteData(Where, "a branch depends on data; each side is taken to run half the time");
    }
  }

  Scope::Kind kindOf(const ir::Loop &Source) const {
    if (llvm::is_contained(Subject.Threads, &Source))
      return Scope::Kind::Threads;
    const bool InTeam = llvm::any_of(Loops, [&](const ir::Loop *Each) {
      return Each->DeclaredParallel && !llvm::is_contained(Subject.Threads, Each);
    });
    return Subject.AsWritten && Source.DeclaredParallel && !InTeam ? Scope::Kind::Team
                                                                   : Scope::Kind::Loop;
  }

  void addLoop(const ir::Loop &Source, const Location &Where) {
    const std::optional<TripCount> Trips = countTrips(Source, Loops, Nest, Sizes);
    if (!Trips) {
      Out.Unpriced = Remark{Where, "runs a loop whose length depends on data"};
      return;
    }
    noteSizes(Trips->Total);
    Scope Made{.Is = kindOf(Source),
               .Where = Where,
               .Value = Table.add(Trips->Total),
               .Varies = (Trips->Total.loops() & Nest) != 0,
               .Source = &Source,
               .Per = Table.add(Trips->Per),
               .IsLimit = Trips->IsLimit};
    Made.Position = Table.defineCounter(Source.Counter, Table.add(Trips->Begin),
                                        Table.add(floorDiv(Trips->Total, Trips->Per)));
    if (Source.GroupSize)
      Made.GroupSize = Table.add(*Source.GroupSize);
    Made.Known.FixedTrips = Trips->Total.constant() && !Source.StopsEarly;
    Made.Known.InOrder = Source.StopsEarly.has_value();
    Made.Known.Ragged = Trips->IsMean;
    if (Trips->IsLimit)
      noteData(Where, "a loop may end early; it is taken to run half its trips");
    if (Trips->IsMean)
      noteData(Where, "rows differ in length; the longest in a warp is taken to be twice the mean");

    const unsigned Index = open(std::move(Made));
    Loops.push_back(&Source);
    Starts.push_back({Trips->Begin.loops(), Trips->IsMean ? 0 : dataLoops(Source.Begin, Nest)});
    Stored.push_back(storesIn(Source));
    addBody(Source, Index);
    Stored.pop_back();
    Starts.pop_back();
    Loops.pop_back();
    close();
  }

  static Stores storesIn(const ir::Loop &Source) {
    Stores Found;
    ir::walk(Source.Body, [&](ir::Path At) {
      if (const auto *Touch = At.back()->as<ir::Access>(); Touch && Touch->Write && !Touch->Scalar)
        Found.push_back(Touch);
      return true;
    });
    return Found;
  }

  void addBody(const ir::Loop &Source, unsigned Index) {
    using enum ir::CarriedScalar::Kind;
    std::vector<std::pair<const ir::CarriedScalar *, unsigned>> Heads;
    for (const ir::CarriedScalar &Each : Source.Carried) {
      if (Each.Is != Reduction && Each.Is != Recurrence)
        continue;
      Heads.emplace_back(&Each, Numbered.emit({.Count = 0}, Index, Nest, {}));
      Numbered.define(Each.Head, Heads.back().second);
      if (Each.Is == Reduction && !Subject.Threads.empty() && &Source == Subject.Threads.front())
        Out.Reductions.push_back(numberOf(Each.Of));
    }
    Out.Scopes[Index].Known.Vectorisable =
        !Source.StopsEarly && overlapChecks(Stored.back()) <= MostOverlapChecks &&
        llvm::all_of(Heads, [](const auto &Each) {
          return Each.first->Is == Reduction && !Each.first->Of.isFloating();
        });
    visit(Source.Body);
    for (const auto &[Scalar, Head] : Heads) {
      Values::Inputs Next;
      Numbered.need(Scalar->Next, Next);
      if (!Next.empty())
        Out.Scopes[Index].Known.Carried.push_back({Head, Next.front()});
    }
  }

  unsigned arrayOf(const ir::Object &Target) {
    auto [Entry, IsNew] = ArrayIndex.try_emplace(&Target, Out.Arrays.size());
    if (IsNew) {
      CodeArray &Made = Out.Arrays.emplace_back(CodeArray{&Target});
      if (Target.In == ir::Space::Group)
        Made.In = Space::Group;
      else if (Private.contains(&Target))
        Made.In = Space::Thread;
      if (Target.Bytes && Target.Is != ir::Object::Storage::Rows && !dataLoops(*Target.Bytes, Nest))
        Made.Bytes = Table.add(*Target.Bytes);
    }
    return Entry->second;
  }

  /// A port is taken to promise that its arrays do not overlap. A kernel must say so itself.
  bool mayOverlap(const ir::Object &One, const ir::Object &Other) const {
    auto IsApart = [&](const ir::Object &Each) {
      return Each.Restrict || Each.In == ir::Space::Group || Private.contains(&Each);
    };
    return Subject.AsWritten && !IsApart(One) && !IsApart(Other);
  }

  /// The loops in which \p Touch must be repeated although its address may stay the same.
  LoopMask pinnedIn(const ir::Access &Touch) const {
    LoopMask Pinned = 0;
    for (const auto &[Around, Written] : llvm::zip_equal(Loops, Stored))
      for (const ir::Access *Store : Written) {
        const bool Same = Store->At.Target == Touch.At.Target;
        if (Same ? Store->At.Offset != Touch.At.Offset &&
                       (Store->At.Offset.loops() & loopBit(Around->Depth))
                 : !Touch.Write && mayOverlap(*Store->At.Target, *Touch.At.Target))
          Pinned |= loopBit(Around->Depth);
      }
    return Pinned;
  }

  /// A small array of one thread's, with subscripts that unrolling makes constant.
  bool isInRegisters(const ir::Access &Touch) const {
    return Private.contains(Touch.At.Target) && Touch.At.Target->In != ir::Space::Group &&
           !dataLoops(Touch.At.Offset, Nest) && llvm::all_of(Loops, [&](const ir::Loop *Each) {
             return !(Touch.At.Offset.loops() & loopBit(Each->Depth)) ||
                    (Each->End - Each->Begin).constant();
           });
  }

  void addAccess(const ir::Access &Touch, const Location &Where) {
    const bool Atomic = Touch.Atomic || (Touch.Update != ir::Op::None &&
                                         llvm::is_contained(Subject.Contended, Touch.At.Target));
    Out.Privatises |= Atomic && !Touch.Atomic;
    const bool IsBlock = !Touch.Bytes.constant() || *Touch.Bytes.constant() > WidestAccess;
    const bool Repeats =
        !Touch.Write && !IsBlock && !Touch.Value.constant() && Numbered.isKnown(Touch.Value);
    if (!Touch.At.Target || (Touch.Scalar && !Atomic) || Repeats ||
        (Atomic && !Touch.Write && Touch.Update != ir::Op::None))
      return;
    Values::Inputs From;
    if (Touch.Write)
      Numbered.need(Touch.Value, From);
    if (isInRegisters(Touch))
      return;
    Expr Offset = Touch.At.Offset;
    for (const Expr &Row : Touch.At.Row)
      Offset += Row * RowSpacing;
    if (IsBlock)
      Offset += openPieces(Touch.Bytes, Where) * WidestAccess;

    const unsigned Array = arrayOf(*Touch.At.Target);
    Numbered.needAddress(Array, Offset, From);
    const LoopMask Pinned = Atomic || IsBlock ? Nest : pinnedIn(Touch);
    const Operation Is =
        !Touch.Write ? Operation::Load : (Atomic ? Operation::Atomic : Operation::Store);
    const unsigned Index = Numbered.emit(
        {Is, numberOf(Touch.Of)}, Numbered.scopeFor(Offset.loops() | Pinned), Offset.loops(), From);
    CodeInstruction &Made = Out.Instructions[Index];
    Made.Where = Where;
    Made.Known.Touches = {Array, IsBlock ? WidestAccess
                                         : std::max(1.0, toDouble(*Touch.Bytes.constant()))};
    placeAccess(Made, Offset);
    if (IsBlock)
      close();
    else if (!Atomic)
      linkAccess(Touch, Index, Pinned);
  }

  /// Opens a loop over the pieces of a block, and returns its counter.
  Expr openPieces(const Expr &Bytes, const Location &Where) {
    const Expr Counter(std::make_shared<Symbol>(
        Symbol{.Id = INT64_MAX, .Is = Symbol::Role::Counter, .Name = "piece", .Loops = Nest}));
    if (dataLoops(Bytes, Nest))
      Out.Unpriced = Remark{Where, "copies a block whose length depends on data"};
    noteSizes(Bytes);
    Scope Made{.Is = Scope::Kind::Loop,
               .Where = Where,
               .Value = Table.add(ceilDiv(Bytes, WidestAccess)),
               .Varies = (Bytes.loops() & Nest) != 0,
               .Per = Table.add(1)};
    Made.Position = Table.defineCounter(Counter, Table.add(0), Made.Value);
    Made.Known.FixedTrips = Bytes.constant().has_value();
    open(std::move(Made));
    return Counter;
  }

  void placeAccess(CodeInstruction &Made, const Expr &Offset) {
    const Expr Regular = withoutData(Offset, Nest);
    Made.Offset = Table.add(Regular);
    Made.Scatters = dataLoops(Offset, Nest);
    // A counter moves with whatever its first value moves with.
    for (const auto &[Around, Start] : llvm::reverse(llvm::zip_equal(Loops, Starts))) {
      const std::optional<Linear> Step = linearIn(Regular, Around->Counter);
      if (Step && std::abs(Step->Slope.smallConstant().value_or(0)) == Made.Known.Touches.Bytes)
        Made.Along = Around;
      const LoopMask Own = loopBit(Around->Depth);
      Made.Scatters |=
          (Made.Scatters & Own ? Start.Moves & Nest : 0) | (Made.Moves & Own ? Start.Scatters : 0);
      Made.Moves |= Made.Moves & Own ? Start.Moves | Start.Scatters : 0;
    }
    CodeArray &Array = Out.Arrays[Made.Known.Touches.Array];
    if (Made.Scatters && Array.In == Space::Global)
      noteData(Made.Where, "where '" + Array.Target->Name +
                               "' is touched depends on data; the places are taken to be random");
    if (const std::optional<Expr> Reach =
            Made.Scatters && !Array.Bytes ? reachOf(Offset, Nest) : std::nullopt)
      Array.Bytes = Table.add(*Reach);
    notePeriods(Regular);
  }

  void notePeriods(const Expr &Offset) {
    forEachAtom(Offset, [&](const Expr &Atom) {
      if (Atom.is(Expr::Kind::FloorDiv) || Atom.is(Expr::Kind::Mod))
        for (Scope &Each : Out.Scopes)
          if (const auto Period = Each.Is == Scope::Kind::Threads
                                      ? periodOf(Atom, Each.Source->Counter)
                                      : std::nullopt)
            Each.Periods.push_back(Table.add(*Period));
      return !Atom.symbol();
    });
  }

  /// Finds the values that trips hand on through memory: a[k] += x, or a[i] = f(a[i - 1]).
  void linkAccess(const ir::Access &Touch, unsigned Index, LoopMask Pinned) {
    unsigned Around = Numbered.Current;
    while (Around != 0 && !Out.Scopes[Around].isLoop())
      Around = Out.Scopes[Around].Parent;
    const ir::Loop *Source = Out.Scopes[Around].Source;
    if (!Touch.Write) {
      const bool Hoisted = Out.Instructions[Index].Scope < Around;
      const unsigned Head = Hoisted && (Touch.Value.loops() & loopBit(Source->Depth))
                                ? Numbered.emit({.Count = 0}, Around, Nest, {})
                                : Index;
      Numbered.define(Touch.Value, Head);
      Loaded[{Touch.At.Target, Touch.At.Offset}] = Head;
      if (Subject.AsWritten && Source && (Pinned & loopBit(Source->Depth)))
        Out.Scopes[Around].Known.InOrder = true;
      return;
    }
    if (!Source)
      return;
    const Expr Before = substitute(Touch.At.Offset, Source->Counter,
                                   Source->Counter + (Source->Descending ? 1 : -1));
    const auto Head = Loaded.find({Touch.At.Target, Before});
    Values::Inputs Next;
    Numbered.need(Touch.Value, Next);
    if (Head == Loaded.end() || Next.empty() || dataLoops(Before, Nest))
      return;
    Out.Scopes[Around].Known.Carried.push_back({Head->second, Next.front()});
    Out.Scopes[Around].Known.Vectorisable = false;
  }

  struct Start {
    LoopMask Moves = 0, Scatters = 0;
  };

  const Launch &Subject;
  const Bindings &Sizes;
  Formulas &Table;
  LoopMask Nest;
  Code Out;
  Values Numbered;
  std::vector<const ir::Loop *> Loops; ///< Around the node that is being visited.
  std::vector<Start> Starts;           ///< Of each of Loops.
  std::vector<Stores> Stored;          ///< In each of Loops.
  llvm::DenseMap<const ir::Object *, unsigned> ArrayIndex;
  llvm::DenseSet<const ir::Object *> Private;
  std::map<std::pair<const ir::Object *, Expr>, unsigned> Loaded;
};

} // namespace

Code compile(const Launch &Subject, const Bindings &Sizes, Formulas &Into) {
  return Compiler(Subject, Sizes, Into).run();
}

} // namespace offload::advice
