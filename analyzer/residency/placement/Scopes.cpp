//===- Scopes.cpp - Where each array is mapped ----------------------------===//
//
// An array gets the narrowest scope that holds all its kernels and the loops
// around them. Where a barrier or a lack of names prevents that, it gets several.
//
//===----------------------------------------------------------------------===//

#include "analyzer/residency/placement/Barriers.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Prover.h"

namespace offload::residency::placement {
namespace {

using Siblings = llvm::ArrayRef<Instance *>;

/// Whether \p Offset into \p Array may be negative. Nothing lies before a known allocation, so
/// there only a difference such as that of `a - 1` counts.
bool mayCountDown(const Expr &Offset, const ir::Object &Array, const Instance &Statement) {
  return isUnknown(Array) ? canBeNegativeIn(*Statement.Owner, Offset) : mayBeNegative(Offset);
}

class ScopeFinder {
public:
  explicit ScopeFinder(Layout &State)
      : State(State), Index(State.Index), Words(Index.Words), Blocked(State) {}

  void run() {
    for (const ir::Object *Target : Index.Mapped) {
      Instance &Root = *Index[Target].Owner->InOrder.front();
      if (!holdOnce(Root, Target) && !holdForLife(Target))
        holdInParts(Root, Target);
    }
    for (const KernelUse &Kernel : Index.Kernels)
      addOwnClauses(Kernel);
    for (const auto &[Target, All] : State.Holds)
      for (const Hold &Held : All)
        if (Held.IsWhole)
          State.noteWholeUse(Target, Span(Held.Over));
  }

private:
  std::vector<Instance *> usersIn(Siblings All, const ir::Object *Target) const {
    std::vector<Instance *> Users;
    llvm::copy_if(All, std::back_inserter(Users),
                  [&](const Instance *Child) { return Index.isOnDevice(Target, *Child); });
    return Users;
  }

  bool isWholeEverywhere(const Section &Part, StatementRange Over) const {
    return llvm::all_of(Index.Runs.instancesOf(Over), [&](Siblings Reached) {
      return Words.isWholeAt(Part, *Reached.front()) &&
             Index.hasCurrentBounds(Part, *Reached.front());
    });
  }

  /// The part from the start of the array, since a kernel finds its device copy by that address.
  std::optional<Section> partOf(const ir::Object *Target, StatementRange Over,
                                const Instance &First) const {
    const Accesses &Touched = Words.accessesOf(Over);
    const auto Found = llvm::find_if(Touched.Arrays, [&](const NamedAccess &Access) {
      return leadsTo(Words.targetsOf(Access.Array, First), Target);
    });
    if (!Touched.AllAreNamed || Found == Touched.Arrays.end() || !Found->FromStart ||
        !Found->FromStart->Rows.empty() || !Found->Array.Path->Row.empty())
      return std::nullopt;
    for (const Siblings Reached : Index.Runs.instancesOf(Over))
      for (const ir::Pointer &At : Words.targetsOf(Found->Array, *Reached.front()).Places)
        if (State.Learnt.NeverInPart.contains(At.Target) ||
            mayCountDown(At.Offset, *At.Target, *Reached.front()) ||
            !Index.hasCurrentBounds(*Found->FromStart, *Reached.front()) ||
            llvm::count_if(Touched.Arrays, [&](const NamedAccess &Access) {
              return leadsTo(Words.targetsOf(Access.Array, *Reached.front()), At.Target);
            }) > 1)
          return std::nullopt;
    return Found->FromStart;
  }

  /// Whether each array that the name of \p Part may lead to is only allocated in the runs where it
  /// does. One clause then holds them all.
  bool leadsToWhicheverExists(const Section &Part, const Instance &Statement) const {
    auto IsImplied = [&](const Alternative &One) {
      if (One.Found.Places.empty())
        return true;
      const auto Tests = Statement.Owner->BornUnder.find(One.Found.Places.front().Target);
      return One.Found.Places.size() == 1 && !One.Found.MayBeOther &&
             Tests != Statement.Owner->BornUnder.end() &&
             Alternative{One.Whole, Tests->second}.assumeIn(allOf(One.Conditions)) == 1;
    };
    return Part.IsWhole && Part.Array.meansAllocation() &&
           llvm::all_of(Words.alternativesOf(Part.Array, Statement), IsImplied);
  }

  /// A directive runs in every call, so it must be right for whatever its name leads to there.
  bool addScope(StatementRange Over, const Section &Part) {
    const Guard *Condition = State.Made.guardAround(Over);
    std::vector<std::pair<const ir::Object *, Hold>> Held;
    for (const Siblings Reached : Index.Runs.instancesOf(Over)) {
      const ir::Targets Found = Words.targetsOf(Part.Array, *Reached.front());
      if ((Found.MayBeOther || Found.Places.size() > 1) &&
          !leadsToWhicheverExists(Part, *Reached.front()))
        return false;
      const Span Own(Reached);
      auto Crosses = [&](const Hold &Other) {
        return Own.meets(Span(Other.Over)) && !Own.holds(Span(Other.Over)) &&
               !Span(Other.Over).holds(Own);
      };
      for (const ir::Pointer &At : Found.Places) {
        if (Blocked.block(At.Target, Own, Condition) ||
            llvm::any_of(State.Holds.lookup(At.Target), Crosses))
          return false;
        Held.emplace_back(At.Target,
                          Hold{State.Made.Clauses.size(), Reached, Part.IsWhole, Condition});
      }
    }
    State.Made.Clauses.push_back({ClauseKind::Scope, Over, Part});
    for (const auto &[Target, One] : Held)
      State.Holds[Target].push_back(One);
    return true;
  }

  bool tryScope(Instance &First, const Instance &Last, const ir::Object *Target) {
    if (First.isBody())
      return false;
    const StatementRange Over(First.Source, Last.Source.Index);
    const Span Own(First.Order, Last.OrderEnd);
    if (State.holdAround(Target, Own))
      return true;
    if (Blocked.block(Target, Own, State.Made.guardAround(Over)) || !Index.admitsDirectives(Over) ||
        llvm::any_of(inSpan(First.Owner->InOrder, Own), [&](const Instance *Inner) {
          // The scope ends before a jump, so the jump itself must not need it.
          return Inner->Source->Kind == ir::SourceKind::Jump && Over.holds(Inner->Source) &&
                 Index.launches(*Inner->Owner, *Inner);
        }))
      return false;
    std::vector<Section> Wholes = Words.wholeOf(First, *Target);
    llvm::erase_if(Wholes, [&](const Section &Whole) { return !isWholeEverywhere(Whole, Over); });
    const auto Part = Wholes.empty() || isShort(inSpan(First.Parent->Children, Own))
                          ? partOf(Target, Over, First)
                          : std::nullopt;
    if (Part && (Wholes.empty() || !isMostOf(Index, *Part, Wholes.front(), First)) &&
        addScope(Over, *Part))
      return true;
    return llvm::any_of(Wholes, [&](const Section &Whole) { return addScope(Over, Whole); });
  }

  /// With one scope at most, at or inside \p Statement.
  bool holdOnce(Instance &Statement, const ir::Object *Target) {
    if (State.holdAround(Target, Statement))
      return true;
    if (const KernelUse *Kernel = Index.kernelAt(Statement.Source))
      return mapsItself(*Kernel, Statement, Target) || tryScope(Statement, Statement, Target);
    const std::vector<Instance *> Users = usersIn(Statement.Children, Target);
    if (!repeats(Statement) && Users.size() == 1 && holdOnce(*Users.front(), Target))
      return true;
    if (Statement.Source->Kind == ir::SourceKind::Block && Users.size() > 1 &&
        tryScope(*Users.front(), *Users.back(), Target))
      return true;
    return tryScope(Statement, Statement, Target) || tryWithNeighbours(Statement, Target);
  }

  /// Where `#if` holds only the head and the end of a loop, a scope can still start before them.
  bool tryWithNeighbours(Instance &Statement, const ir::Object *Target) {
    if (Statement.isBody() || Statement.Source->FirstArm == Statement.Source->LastArm)
      return false;
    const Siblings All = Statement.Parent->Children;
    const auto *Own = llvm::find(All, &Statement);
    return Own != All.begin() && Own + 1 != All.end() &&
           Statement.Parent->Source->Kind == ir::SourceKind::Block &&
           tryScope(*Own[-1], *Own[1], Target);
  }

  void holdInParts(Instance &Statement, const ir::Object *Target) {
    const std::vector<Instance *> Users = Index.kernelAt(Statement.Source)
                                              ? std::vector<Instance *>()
                                              : usersIn(Statement.Children, Target);
    for (size_t First = 0; First < Users.size(); ++First) {
      size_t Last = Statement.Source->Kind == ir::SourceKind::Block ? Users.size() - 1 : First;
      auto IsBlocked = [&] {
        return Blocked.block(
            Target, {Users[First]->Order, Users[Last]->OrderEnd},
            State.Made.guardAround({Users[First]->Source, Users[Last]->Source.Index}));
      };
      while (Last > First && IsBlocked())
        --Last;
      if (Last > First && tryScope(*Users[First], *Users[Last], Target))
        First = Last;
      else if (!holdOnce(*Users[First], Target))
        holdInParts(*Users[First], Target);
    }
  }

  /// The simple statement of \p Call's own function that \p Inner is part of.
  static Instance *statementOf(Instance *Inner, const Instance &Call) {
    Instance *Found = Inner;
    for (; Inner != &Call; Inner = Inner->Parent)
      if (Inner->isBody())
        Found = Inner->Parent;
    return Found;
  }

  /// The one array that \p Statement allocates or frees, if it does nothing else to it.
  const ir::Object *lifeAt(const ir::Named &Name, const Instance &Statement, bool After) const {
    const ir::Targets Found = Words.targetsOf(Name, Statement, After);
    if (Found.Places.size() != 1 || Found.Places.front().Offset != 0)
      return nullptr;
    const Touch How = Index.touchIn(Found.Places.front().Target, Statement);
    return !How.Reads && !How.Writes && How.Born == After && How.Freed != After
               ? Found.Places.front().Target
               : nullptr;
  }

  /// The simple statement that \p Inner is part of, in the innermost call that holds \p Other too.
  static Instance *statementBeside(Instance *Inner, const Instance &Other) {
    const Instance *Call = Inner;
    while (!Call->isBody() || !Call->holds(Other))
      Call = Call->Parent;
    return statementOf(Inner, *Call);
  }

  bool admitsEnd(StatementId End) const {
    return End->Next == End.Index + 1 && Index.admitsDirectives(StatementRange(End));
  }

  /// Whether \p Array may stay mapped until the program ends: no code at exit can read it, and no
  /// update would be sent in vain.
  bool mayStayMapped(const ir::Object *Array) const {
    const Uses::Array &Used = Index[Array];
    return Used.Owner && Used.Owner->IsMain && !Array->Exposed && !Used.Readers.empty() &&
           !Index.touchIn(Array, {Used.Readers.back()->OrderEnd, UINT_MAX}).Writes &&
           !Index.touchIn(Array, {0, UINT_MAX}).Freed;
  }

  /// From after \p First, which allocates it, to before \p Last or else to the end of the run.
  std::optional<Hold> lifeOf(const ir::Object *Array, Instance &First, const Instance *Last) {
    const Span Life(First.OrderEnd, Last ? Last->Order : First.Owner->InOrder.size());
    if (Life.End < Life.Begin || State.Holds.contains(Array) ||
        Blocked.block(Array, Life, nullptr) ||
        (Last ? Index.touchIn(Array, {Last->OrderEnd, UINT_MAX}).any() : !mayStayMapped(Array)))
      return std::nullopt;
    Instance *Block = First.Parent;
    for (; Last ? !Block->holds(*Last) : Block->Parent != nullptr; Block = Block->Parent)
      if (repeats(*Block))
        return std::nullopt;
    if (!Last && repeats(*Block))
      return std::nullopt;
    const Siblings Between =
        llvm::ArrayRef(Block->Children)
            .drop_until([&](const Instance *Child) { return Child->holds(First); })
            .take_while([&](const Instance *Child) { return Child->Order <= Life.End; });
    return Hold{State.Made.Clauses.size(), Between, /*IsWhole=*/true};
  }

  /// Scratch that one branch allocates and another frees has no block that could be its scope. Nor
  /// has an array that a kernel fills in the function that allocates it.
  bool holdForLife(const ir::Object *Target) {
    auto Where = [&](bool Touch::*Event) {
      return llvm::filter_to_vector(Index[Target].Touches, [&](const Instance *Statement) {
        return Statement->Own.lookup(Target).*Event;
      });
    };
    const auto Born = Where(&Touch::Born), Freed = Where(&Touch::Freed);
    if (Target->Kind != ir::Object::Storage::Heap || Born.size() != 1 || Freed.size() > 1)
      return false;
    const Instance &FirstUser = *Index[Target].Readers.front();
    const Instance &Birth = *statementBeside(Born.front(), FirstUser);
    const Instance *Death =
        Freed.empty() ? nullptr : statementBeside(Freed.front(), *Index[Target].Readers.back());
    const bool IsInOneCall = Death && Death->Source.Fn == Birth.Source.Fn;
    if (!admitsEnd(Birth.Source) || (Death && !admitsEnd(Death->Source)) ||
        (!IsInOneCall && !Index.deviceWrites(Target, FirstUser)) ||
        State.Made.guardAround(StatementRange(Birth.Source)) !=
            (Death ? State.Made.guardAround(StatementRange(Death->Source)) : nullptr))
      return false;
    const Siblings Starts = Index.Runs.instancesOf(Birth.Source),
                   Ends = Death ? Index.Runs.instancesOf(Death->Source) : Siblings();
    const auto Wholes = Words.wholeOf(Birth, *Target, /*After=*/true);
    const auto Released = !Death || IsInOneCall ? Wholes : Words.wholeOf(*Death, *Target);
    if (Wholes.empty() || Released.empty() || (Death && Starts.size() != Ends.size()))
      return false;
    llvm::MapVector<const ir::Object *, Hold> Held;
    for (const auto &[Rank, First] : llvm::enumerate(Starts)) {
      const ir::Object *Own = lifeAt(Wholes.front().Array, *First, /*After=*/true);
      const Instance *Last = Death ? Ends[Rank] : nullptr;
      if (!Own || !Words.isWholeAt(Wholes.front(), *First, /*After=*/true) ||
          (Last && Own != lifeAt(Released.front().Array, *Last, /*After=*/false)))
        return false;
      const std::optional<Hold> Life = lifeOf(Own, *First, Last);
      if (!Life)
        return false;
      Held[Own] = *Life;
    }
    State.Made.Clauses.push_back(
        {ClauseKind::Allocation, StatementRange(Birth.Source), Wholes.front()});
    if (Death)
      State.Made.Clauses.push_back(
          {ClauseKind::Release, StatementRange(Death->Source), Released.front()});
    for (const auto &[Own, Life] : Held)
      State.Holds[Own].push_back(Life);
    return true;
  }

  std::optional<Section> ownSectionOf(const KernelUse &Kernel, const ir::Named &Name) const {
    const StatementRange Over(Kernel.Loop);
    const auto Launches = Index.Runs.instancesOf(Kernel.Loop);
    // Rows take a loop of directives, so only a scope can map them.
    if (Name.MeansRows)
      return std::nullopt;
    const Accesses &Touched = Words.accessesOf(Over);
    if (llvm::all_of(Launches, [&](const Instance *Launch) {
          return llvm::none_of(Words.targetsOf(Name, *Launch).Places, [&](const ir::Pointer &At) {
            return Index.isOnDevice(At.Target, *Launch);
          });
        }))
      return Section{.Array = Name, .Count = 0, .Offset = 0, .Bytes = 0};
    if (const NamedAccess *Own = Touched.find(Name);
        Own && Own->Touched && Touched.AllAreNamed &&
        !llvm::is_contained(Kernel.Summed, Name.Text) &&
        llvm::all_of(Launches, [&](const Instance *Launch) {
          return Index.hasCurrentBounds(*Own->Touched, *Launch);
        }))
      return Own->Touched;
    if (Name.hasFixedExtent() && Name.ElementBytes.front() > 0)
      return Section{.Array = Name, .IsWhole = true, .Offset = 0};
    for (const Instance *Launch : Launches)
      for (const ir::Pointer &At : Words.targetsOf(Name, *Launch).Places)
        for (Section &Whole : Words.wholeOf(*Launch, *At.Target))
          if (bareName(Whole.Array.Text) == bareName(Name.Text) && isWholeEverywhere(Whole, Over))
            return std::move(Whole);
    return std::nullopt;
  }

  /// Sections of one array in one directive must be the same, or be different members.
  bool mapsItself(const KernelUse &Kernel, const Instance &Launch, const ir::Object *Target) const {
    std::set<std::tuple<Expr, std::optional<Expr>, std::optional<Expr>>> Shapes;
    bool AreMembers = true;
    for (const ir::Named &Name : Kernel.Arrays)
      for (const ir::Pointer &At : Words.targetsOf(Name, Launch).Places) {
        if (At.Target != Target)
          continue;
        const std::optional<Section> Part = ownSectionOf(Kernel, Name);
        if (!Part)
          return false;
        Shapes.emplace(At.Offset, Words.valueAt(Part->Offset, Launch),
                       Words.valueAt(Part->Bytes, Launch));
        AreMembers &= Name.hasFixedExtent() && !Name.IsVariable;
      }
    return Shapes.size() == 1 || (AreMembers && !Shapes.empty());
  }

  /// A scope under a caller's guard may not be there.
  const Hold *sureHoldOf(const ir::Object *Target, const Instance &Launch) const {
    if (const auto *Found = State.Holds.find(Target); Found != State.Holds.end())
      for (const Hold &Held : Found->second)
        if (Span(Held.Over).holds(Launch) &&
            (!Held.Condition || Held.Condition->Over.holds(Launch.Source)))
          return &Held;
    return nullptr;
  }

  /// Whether the pointer \p At itself may lie outside all that is mapped, as it may if the kernel
  /// counts backwards from it. Offset 0 of an unknown array need not be the array's start.
  bool mayLieOutside(const ir::Named &Name, const ir::Pointer &At, const Instance &Launch) const {
    if (mayCountDown(At.Offset, *At.Target, Launch))
      return true;
    const RowTable *Rows = Launch.Owner->Tables.of(At.Target);
    if (At.Offset == 0 && (Rows ? Rows->Layout != RowLayout::Contiguous : !isUnknown(*At.Target)))
      return false;
    const NamedAccess *Own = Words.accessesOf(StatementRange(Launch.Source)).find(Name);
    if (Own && Own->Touched) {
      const Expr &First =
          Own->Touched->Rows.empty() ? Own->Touched->First : Own->Touched->Rows.front();
      return mayBeNegative(First) || mentionsSigned(First);
    }
    bool Found = false;
    for (const std::vector<const ir::Node *> &Path : Launch.Regions)
      ir::walk(Path.back()->as<ir::Region>()->Body, [&](ir::Path Inner) {
        const auto *Touch = Inner.back()->as<ir::Access>();
        return !(Found |= Touch && Touch->At.Target == At.Target &&
                          mayCountDown(Touch->At.Offset - At.Offset, *At.Target, Launch));
      });
    return Found;
  }

  /// Without a clause, a pointer is looked up by its value, and a declared array is mapped whole.
  bool needsClause(const ir::Named &Name, const Instance &Launch) const {
    const bool IsDeclared = Name.Kind == ir::NameKind::Array && Name.isPlain();
    const ir::Targets Found = Words.targetsOf(Name, Launch);
    return (IsDeclared && Found.Places.empty()) ||
           llvm::any_of(Found.Places, [&](const ir::Pointer &At) {
             const Hold *Held = sureHoldOf(At.Target, Launch);
             if (!Index.isOnDevice(At.Target, Launch))
               return IsDeclared;
             return !Held || mayLieOutside(Name, At, Launch) || (IsDeclared && !Held->IsWhole);
           });
  }

  void addOwnClause(const KernelUse &Kernel, const ir::Named &Name, Section Part) {
    DataClause Clause{ClauseKind::OnKernel, StatementRange(Kernel.Loop), std::move(Part)};
    for (Instance *const &Launch : Index.Runs.instancesOf(Kernel.Loop))
      for (const ir::Pointer &At : Words.targetsOf(Name, *Launch).Places) {
        if (Clause.Part.IsWhole)
          State.noteWholeUse(At.Target, *Launch);
        if (sureHoldOf(At.Target, *Launch) || !Index.isOnDevice(At.Target, *Launch))
          continue;
        Clause.From |=
            Index.deviceWrites(At.Target, *Launch) && Index.isLiveAfter(At.Target, Launch);
        Clause.To |= needsOldValues(State, Clause, At.Target, Launch);
      }
    // One call's copy back must not bring garbage to an array that another call leaves alone.
    for (Instance *const &Launch : Index.Runs.instancesOf(Kernel.Loop))
      for (const ir::Pointer &At : Words.targetsOf(Name, *Launch).Places)
        Clause.To |= Clause.From && !sureHoldOf(At.Target, *Launch) &&
                     needsOldValues(State, Clause, At.Target, Launch);
    State.Made.Clauses.push_back(std::move(Clause));
  }

  /// Where a kernel that runs once fills the table of lengths by which \p Kernel maps its rows,
  /// that one is the smaller loss.
  bool refuseSetUpOfBounds(const KernelUse &Kernel) {
    const size_t Before = State.Made.Refused.size();
    for (const NamedAccess &Own : Words.accessesOf(StatementRange(Kernel.Loop)).Arrays)
      for (const Instance *Launch : Own.Touched ? Index.Runs.instancesOf(Kernel.Loop) : Siblings())
        for (const Instance *Writer : Index.writersOfBounds(*Own.Touched, *Launch)) {
          const Instance *Outer = Writer->Parent;
          while (Outer && !repeats(*Outer))
            Outer = Outer->Parent;
          if (!Outer && Writer->Source != Kernel.Loop)
            State.Made.Refused.emplace_back(
                Writer->Source, "the host needs what it writes, to map '" + Own.Array.Text + "'");
        }
    return State.Made.Refused.size() > Before;
  }

  /// A vector's own pointer cannot be named, so each launch takes along a table of where the rows
  /// are on the device.
  bool addTableOfRows(const KernelUse &Kernel, const ir::Named &Name) {
    const auto Count = Words.spellerAt(*Index.Runs.instancesOf(Kernel.Loop).front())
                           .wordNamed(Name.Text + ".size()");
    if (Count)
      State.Made.Clauses.push_back({ClauseKind::RowTable,
                                    StatementRange(Kernel.Loop),
                                    {.Array = Name, .Count = Count, .Layout = RowLayout::Vectors},
                                    /*To=*/true});
    return Count.has_value();
  }

  void addOwnClauses(const KernelUse &Kernel) {
    const auto Launches = Index.Runs.instancesOf(Kernel.Loop);
    auto Refuse = [&](const std::string &Name) {
      if (!refuseSetUpOfBounds(Kernel))
        State.Made.Refused.emplace_back(
            Kernel.Loop, "the extent of '" + Name + "' cannot be named where it must be mapped");
    };
    for (const Instance *Launch : Launches)
      for (const ir::Object *Target : Index.objectsIn(*Launch->Owner, *Launch)) {
        const bool IsNamed = llvm::any_of(Kernel.Arrays, [&](const ir::Named &Name) {
          return leadsTo(Words.targetsOf(Name, *Launch), Target);
        });
        if (Index.isOnDevice(Target, *Launch) &&
            (!IsNamed || (!sureHoldOf(Target, *Launch) && !mapsItself(Kernel, *Launch, Target))))
          return Refuse(Target->Name);
      }
    for (const ir::Named &Name : Kernel.Arrays) {
      if (Name.MeansRows && Name.HasVectorRows && !addTableOfRows(Kernel, Name))
        return Refuse(Name.Text);
      if (llvm::none_of(Launches,
                        [&](const Instance *Launch) { return needsClause(Name, *Launch); }))
        continue;
      std::optional<Section> Part = ownSectionOf(Kernel, Name);
      if (!Part)
        return Refuse(Name.Text);
      addOwnClause(Kernel, Name, std::move(*Part));
    }
  }

  Layout &State;
  const Uses &Index;
  Sections &Words;
  Barriers Blocked;
};

} // namespace

void findScopes(Layout &Into) { ScopeFinder(Into).run(); }

} // namespace offload::residency::placement
