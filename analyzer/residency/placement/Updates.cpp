//===- Updates.cpp - The copies around host code inside a scope -----------===//

#include "analyzer/residency/placement/Holds.h"
#include "analyzer/residency/placement/Rows.h"

namespace offload::residency::placement {
namespace {

class UpdateFinder {
public:
  explicit UpdateFinder(Layout &State)
      : State(State), Index(State.Index), Words(Index.Words), Clauses(State.Made.Clauses) {}

  void run() {
    for (const auto &[Held, All] : State.Holds)
      for (const Hold &One : All)
        follow(Held, One);
    for (DataClause &Clause : Clauses)
      if (Clause.Kind == ClauseKind::Update && Clause.To)
        protectSend(Clause);
    for (const DataClause &Clause : Clauses)
      if (Clause.Kind == ClauseKind::Update)
        checkFetch(Clause);
  }

private:
  void follow(const ir::Object *Held, const Hold &One) {
    Target = Held;
    bool Newer = false;
    for (Instance *Statement : One.Over)
      Newer = visit(*Statement, Newer);
    DataClause &Clause = Clauses[One.Clause];
    if (Clause.Kind != ClauseKind::Scope)
      return;
    Newer |= !Clause.Over.exits().empty() && Index.deviceWrites(Target, Span(One.Over));
    Clause.From |= Newer && Index.isLiveAfter(Target, One.Over);
    Clause.To |= needsOldValues(State, Clause, Target, One.Over);
  }

  /// \p Newer says whether the device may have values that the host lacks. Returns the same for the
  /// end of \p Statement.
  bool visit(Instance &Statement, bool Newer) {
    const Touch All = Index.touchIn(Target, Statement);
    if (!All.Reads && !All.Writes)
      return Newer;
    if (Index.kernelAt(Statement.Source))
      return Newer || All.Writes;
    const bool DeviceWrites = Index.deviceWrites(Target, Statement);
    const ir::SourceKind Kind = Statement.Source->Kind;
    const Touch Own = Statement.Own.lookup(Target);
    if (!Index.isOnDevice(Target, Statement)) {
      if (!All.Writes && !Newer)
        return false;
      // A branch that is rarely taken then rarely pays for its copies.
      const bool GoesInside =
          (Kind == ir::SourceKind::If || Kind == ir::SourceKind::Block) && !Own.any() &&
          llvm::all_of(Statement.Children, [&](const Instance *Child) {
            return Child->isBody() ? !Index.touchIn(Target, *Child).any()
                                   : Index.admitsDirectives(StatementRange(Child->Source));
          });
      if (const auto StillNewer = GoesInside ? std::nullopt : bracket(Statement, Newer, All.Writes))
        return *StillNewer;
      // Updates inside a loop of the host alone would copy one element at a time.
      if (repeats(Statement) && !Index.launches(*Statement.Owner, Statement))
        State.Learnt.AreNew |= State.Learnt.Barriers[Target].insert(&Statement);
    }
    const bool CallsWrite = llvm::any_of(Statement.Children, [&](const Instance *Child) {
      return Child->isBody() && Index.deviceWrites(Target, *Child);
    });
    // What a block reads itself, its destructors read at its end.
    const bool ReadsFirst = !repeats(Statement) && !CallsWrite && Kind != ir::SourceKind::Block;
    if (Own.Writes || (Own.Reads && (Newer || !ReadsFirst) && (Newer || DeviceWrites) &&
                       !(ReadsFirst && bracket(Statement, Newer, /*Writes=*/false))))
      State.Learnt.AreNew |= State.Learnt.Barriers[Target].insert(&Statement);
    return visitInside(Statement, Newer);
  }

  bool visitInside(Instance &Statement, bool Newer) {
    const bool EverNewer = Newer || Index.deviceWrites(Target, Statement);
    const bool InOrder = runsInOrder(Statement);
    if (repeats(Statement))
      Newer = EverNewer;
    for (Instance *Child : Statement.Children)
      Newer = visit(*Child, Newer) || (Newer && !InOrder);
    const bool MayLeave =
        llvm::any_of(inSpan(Statement.Owner->InOrder, Statement), [](const Instance *Inner) {
          return Inner->Source->Kind == ir::SourceKind::Jump;
        });
    return Newer || (EverNewer && (MayLeave || repeats(Statement)));
  }

  std::optional<Section> wholeAt(const Instance &Statement, const ir::Named *Name) const {
    for (Section &Whole : Words.wholeOf(Statement, *Target))
      if ((Name ? bareName(Name->Text) == bareName(Whole.Array.Text)
                : Words.targetsOf(Whole.Array, Statement).Places.size() == 1) &&
          llvm::all_of(Index.Runs.instancesOf(Statement.Source), [&](const Instance *Other) {
            return Words.isWholeAt(Whole, *Other) && Index.hasCurrentBounds(Whole, *Other);
          }))
        return std::move(Whole);
    return std::nullopt;
  }

  struct Exchange {
    Section Fetched;
    std::optional<Section> Sent;
    bool NeedsOld = true;
  };

  bool isLessThanHalf(const Section &Part, const Section &Whole, const Instance &Statement) const {
    const Bindings &Constants = Statement.Owner->Trace->constants();
    const auto Own = Words.valueAt(Part.Bytes, Statement),
               All = Words.valueAt(Whole.Bytes, Statement);
    return Own && All && 2 * roughly(Constants.apply(*Own)) < roughly(Constants.apply(*All));
  }

  /// The envelope of \p Access in the runs where it lies within \p Whole, and else all of that.
  std::optional<Section> narrowed(const Section &Whole, const NamedAccess &Access,
                                  const Instance &Statement) const {
    if (!Access.Around || !Whole.Count || Whole.MayBeNull)
      return std::nullopt;
    const auto &[Begin, End, Holds] = *Access.Around;
    const Expr Fits = both(Holds, lessEqual(End, *Whole.Count));
    const int64_t Element = Whole.Array.ElementBytes.front();
    const Section Part{.Array = Whole.Array,
                       .First = select(Fits, Begin, 0),
                       .Count = select(Fits, End - Begin, *Whole.Count),
                       .Offset = Begin * Element,
                       .Bytes = (End - Begin) * Element,
                       .MayBeWhole = true};
    const bool IsCurrent =
        llvm::all_of(Index.Runs.instancesOf(Statement.Source),
                     [&](const Instance *Other) { return Index.hasCurrentBounds(Part, *Other); });
    return IsCurrent && isLessThanHalf(Part, Whole, Statement) ? std::optional(Part) : std::nullopt;
  }

  /// By the names through which \p Statement reaches the array. Nothing if one has no section.
  std::vector<Exchange> exchangesByName(const Instance &Statement, bool Writes) const {
    const Accesses &Touched = Words.accessesOf(StatementRange(Statement.Source));
    std::vector<Exchange> Found;
    for (const NamedAccess &Access :
         Touched.AllAreNamed ? llvm::ArrayRef(Touched.Arrays) : llvm::ArrayRef<NamedAccess>()) {
      if (!leadsTo(Words.targetsOf(Access.Array, Statement), Target))
        continue;
      if (!Access.Array.Path->Row.empty())
        return {};
      const bool Sends = Writes && Access.Writes;
      const auto Whole = State.holdAround(Target, Statement)->IsWhole
                             ? wholeAt(Statement, &Access.Array)
                             : std::nullopt;
      const bool IsExact =
          Access.Touched && (!Sends || Access.Written) &&
          llvm::all_of(Index.Runs.instancesOf(Statement.Source), [&](const Instance *Other) {
            return Index.hasCurrentBounds(*Access.Touched, *Other);
          });
      if (IsExact &&
          (!Whole || Access.FillsTouched || !isMostOf(Index, *Access.Touched, *Whole, Statement)))
        Found.push_back(
            {*Access.Touched, Sends ? Access.Written : std::nullopt, !Access.FillsTouched});
      else if (const auto Near = Whole ? narrowed(*Whole, Access, Statement) : std::nullopt)
        Found.push_back({*Near, Sends ? Near : std::nullopt});
      else if (Whole)
        Found.push_back({*Whole, Sends ? (IsExact ? Access.Written : Whole) : std::nullopt});
      else
        return {};
    }
    for (Exchange &One : Found)
      One.NeedsOld |= Found.size() > 1;
    return Found;
  }

  DataClause &clauseFor(StatementId Around, const Section &Part) {
    const auto [Entry, IsNew] = Updates.try_emplace(Around);
    for (const size_t Known : Entry->second)
      if (Clauses[Known].Part == Part)
        return Clauses[Known];
    Entry->second.push_back(Clauses.size());
    return Clauses.emplace_back(DataClause{ClauseKind::Update, StatementRange(Around), Part});
  }

  /// Whether an earlier statement of the same block has fetched \p Part, which is still current.
  /// Notes that \p Statement has it, either way.
  bool isFetchedBefore(const Instance &Statement, const Section &Part) {
    const auto Offset = Words.valueAt(Part.Offset, Statement),
               Bytes = Words.valueAt(Part.Bytes, Statement);
    const ir::Targets Found = Words.targetsOf(Part.Array, Statement);
    if (!Offset || !Bytes || Part.MayBeWhole || Found.Places.size() != 1 ||
        !Found.Places.front().Row.empty() || !runsInOrder(*Statement.Parent))
      return false;
    const Instance *Earlier = std::exchange(
        Fetches[{Statement.Parent, Target, Found.Places.front().Offset + *Offset, *Bytes}],
        &Statement);
    return Earlier && Earlier->Order < Statement.Order &&
           !Index.deviceWrites(Target, {Earlier->Order, Statement.Order});
  }

  /// Puts updates around \p Statement, and says if the device may still be newer. Nothing if none
  /// can stand there.
  std::optional<bool> bracket(Instance &Statement, bool Newer, bool Writes) {
    const StatementRange Over(Statement.Source);
    auto Launches = [&](const Instance *Other) { return Index.launches(*Other->Owner, *Other); };
    if (Statement.isBody() || State.Learnt.Opened.contains(Statement.Source) ||
        !Index.admitsDirectives(Over) ||
        (Writes && (!Over.exits().empty() ||
                    llvm::any_of(Index.Runs.instancesOf(Statement.Source), Launches))))
      return std::nullopt;
    const auto Whole =
        State.holdAround(Target, Statement)->IsWhole ? wholeAt(Statement, nullptr) : std::nullopt;
    Instance *Only = &Statement;
    std::vector<Exchange> Parts =
        !Whole || isShort(Only) ? exchangesByName(Statement, Writes) : std::vector<Exchange>();
    if (Parts.empty() && Whole)
      Parts.push_back({*Whole, Writes ? Whole : std::nullopt});
    if (Parts.empty())
      return std::nullopt;
    bool StillNewer = Newer;
    for (const auto &[Fetched, Sent, NeedsOld] : Parts) {
      if (Newer && NeedsOld && !isFetchedBefore(Statement, Fetched))
        clauseFor(Statement.Source, Fetched).From = true;
      if (Sent)
        clauseFor(Statement.Source, *Sent).To = true;
      StillNewer &= !Fetched.IsWhole || Words.targetsOf(Fetched.Array, Statement).Places.size() > 1;
    }
    if (Writes)
      Served.insert({&Statement, Target});
    return StillNewer;
  }

  /// A send that one call needs also runs in the others, where the host may be behind.
  void protectSend(DataClause &Clause) {
    for (Instance *Statement : Index.Runs.instancesOf(Clause.Over.first()))
      for (const ir::Pointer &At : Words.targetsOf(Clause.Part.Array, *Statement).Places)
        if (const Hold *Held = State.holdAround(At.Target, *Statement))
          Clause.From |= !Served.contains({Statement, At.Target}) &&
                         Index.deviceWrites(At.Target, Span(Held->Over));
  }

  /// Between a statement's first write and its send, the device is behind: no fetch may run there.
  void checkFetch(const DataClause &Clause) {
    for (Instance *Statement : Index.Runs.instancesOf(Clause.Over.first()))
      for (const ir::Pointer &At : Words.targetsOf(Clause.Part.Array, *Statement).Places) {
        if (Clause.Part.IsWhole || Clause.Part.MayBeWhole)
          State.noteWholeUse(At.Target, *Statement);
        for (const Instance *Outer = Statement->Parent; Outer && Clause.From; Outer = Outer->Parent)
          if (Served.contains({Outer, At.Target}))
            State.Learnt.AreNew |= State.Learnt.Opened.insert(Outer->Source).second;
      }
  }

  Layout &State;
  const Uses &Index;
  Sections &Words;
  std::vector<DataClause> &Clauses;
  const ir::Object *Target = nullptr;
  std::map<StatementId, std::vector<size_t>> Updates;
  /// By block, array, first byte and length: the last statement before which the host had them.
  std::map<std::tuple<const Instance *, const ir::Object *, Expr, Expr>, const Instance *> Fetches;
  /// The host statements that write an array, and have had their updates chosen for it.
  llvm::DenseSet<std::pair<const Instance *, const ir::Object *>> Served;
};

} // namespace

void findUpdates(Layout &Into) { UpdateFinder(Into).run(); }

} // namespace offload::residency::placement
