#include "analyzer/residency/placement/Copies.h"

#include "analyzer/ir/Walk.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/residency/Declared.h"
#include "analyzer/residency/placement/Uses.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency::placement {
namespace {

using Phase = ir::MapRequest::Phase;

/// A vector's row in a kernel's table is a pointer and a size.
constexpr int64_t RowEntryBytes = ir::PointerType.Bytes + ir::SizeType.Bytes;

bool isOnKernel(const DataClause &Clause) {
  return Clause.Kind == ClauseKind::OnKernel || Clause.Kind == ClauseKind::RowTable;
}

/// A forecast follows a single record as it would a variable, so its member leads to an array and
/// not to rows. Either way the first record's member stands for them all.
ir::Named meantBy(const Section &Part) {
  ir::Named Name = Part.Array;
  if (Name.RowMember) {
    Name.Path->Steps.push_back(Name.RowMember->Way);
    Name.MeansRows = false;
  }
  return Name;
}

class MapInserter {
public:
  MapInserter(Run &Forecast, const Placement &Data, Sections &Words)
      : Forecast(Forecast), Words(Words) {
    std::map<StatementId, std::vector<const DataClause *>> ByBlock;
    for (const DataClause &Clause : Data.Clauses)
      ByBlock[{Clause.Over.Fn, Clause.Over.first()->Parent}].push_back(&Clause);
    for (const Instance *Block : Forecast.InOrder)
      if (const auto Own = ByBlock.find(Block->Source); Own != ByBlock.end())
        for (const DataClause *Clause : Own->second)
          if (const auto Reached = reachedIn(*Block, Clause->Over); !Reached.empty())
            Uses.push_back({Clause, Reached.front(), Span(Reached)});
    llvm::stable_sort(Uses, [](const Use &A, const Use &B) {
      return std::tuple(A.Over.Begin, B.Over.End, A.Clause->Kind) <
             std::tuple(B.Over.Begin, A.Over.End, B.Clause->Kind);
    });
  }

  /// The loops, branches and calls of \p Nodes that hold a clause, with its maps.
  ir::Block skeletonOf(const ir::Block &Nodes) {
    return skeletonOf(Nodes, llvm::to_vector(llvm::make_pointer_range(std::as_const(Uses))));
  }

  /// The arrays that nothing writes before they are mapped.
  llvm::DenseSet<const ir::Object *> findUntouched() const {
    llvm::DenseMap<const ir::Object *, const Instance *> FirstWriters;
    for (const Instance *Statement : Forecast.InOrder)
      for (const auto &[Target, How] : Statement->Own)
        if (How.Writes && !How.Born)
          FirstWriters.try_emplace(Target, Statement);
    llvm::DenseSet<const ir::Object *> Found;
    for (const Use &Map : Uses)
      for (const ir::Pointer &At : Words.targetsOf(Map.Clause->Part.Array, *Map.First).Places)
        if (const Instance *Writer = FirstWriters.lookup(At.Target);
            Writer && !isUnknown(*At.Target) && !Map.Clause->To && Map.Over.holds(*Writer))
          Found.insert(At.Target);
    return Found;
  }

  /// What the map of a table stands for, besides the bytes of its rows.
  struct Rows {
    const DataClause *Clause = nullptr;
    Expr Count = 1;   ///< At the last level.
    Expr Entries = 0; ///< The pointers of all levels.
  };

  std::vector<Location> Unmeasured;
  llvm::DenseMap<const ir::MapRequest *, Rows> RowsOf;
  llvm::DenseMap<const ir::MapRequest *, const ir::RegionMark *> AsLongAs;

private:
  struct Use {
    const DataClause *Clause;
    const Instance *First;
    Span Over;
  };

  ir::Block skeletonOf(const ir::Block &Nodes, llvm::ArrayRef<const Use *> Pending) {
    ir::Block Made;
    std::vector<const Use *> Open;
    auto CloseUnless = [&](const Instance *Next, bool IsLaunch) {
      for (const Use *Last : std::vector(Open.rbegin(), Open.rend()))
        if (!Next || !Last->Over.holds(*Next) || (IsLaunch && isOnKernel(*Last->Clause))) {
          addMap(*Last, /*AtEnd=*/true, Made);
          llvm::erase(Open, Last);
        }
    };
    for (const ir::Node &Node : Nodes) {
      const Instance &Statement = *Forecast.BySite[Node.Site];
      const bool IsLaunch = Node.as<ir::Region>() != nullptr;
      CloseUnless(&Statement, IsLaunch);
      std::vector<const Use *> Inside;
      for (const Use *Next : Pending) {
        if (llvm::is_contained(Open, Next))
          continue;
        if (Next->Over.holds(Statement) && (IsLaunch || !isOnKernel(*Next->Clause))) {
          addMap(*Next, /*AtEnd=*/false, Made);
          Open.push_back(Next);
        } else if (Next->Over.End > Statement.Order &&
                   (Node.as<ir::Branch>() || Next->Over.meets(Statement) || Node.as<ir::Call>())) {
          Inside.push_back(Next);
        }
      }
      if (!Inside.empty())
        addHolder(Node, Inside, Made);
    }
    CloseUnless(nullptr, false);
    return Made;
  }

  void addHolder(const ir::Node &Node, llvm::ArrayRef<const Use *> Inside, ir::Block &Made) {
    if (const auto *Loop = Node.as<ir::Loop>()) {
      if (ir::Block Body = skeletonOf(Loop->Body, Inside); !Body.empty())
        Made.emplace_back(Node.Where, ir::Loop{.Counter = Loop->Counter,
                                               .Depth = Loop->Depth,
                                               .Begin = Loop->Begin,
                                               .End = Loop->End,
                                               .Descending = Loop->Descending,
                                               .StopsEarly = Loop->StopsEarly,
                                               .Carried = Loop->Carried,
                                               .Body = std::move(Body)});
    } else if (const auto *Test = Node.as<ir::Branch>()) {
      if (ir::Branch Both{Test->Condition, skeletonOf(Test->Then, Inside),
                          skeletonOf(Test->Else, Inside)};
          !Both.Then.empty() || !Both.Else.empty())
        Made.emplace_back(Node.Where, std::move(Both));
    } else {
      for (const ir::Block *Inner : ir::children(Node))
        llvm::move(skeletonOf(*Inner, Inside), std::back_inserter(Made));
    }
  }

  /// Of pointers that are swapped, any one has the size and the state of the others.
  void addMap(const Use &Made, bool AtEnd, ir::Block &Into) {
    const auto &[Kind, Over, Part, To, From] = *Made.Clause;
    const bool Starts = !AtEnd;
    ir::MapRequest Request{.When = AtEnd ? Phase::Exit : Phase::Enter,
                           .To = To && Starts,
                           .From = From && AtEnd,
                           .Name = Part.Array.Text};
    if (Kind == ClauseKind::Update)
      Request = {.When = Phase::Update,
                 .To = To && AtEnd,
                 .From = From && Starts,
                 .Name = Part.Array.Text};
    if (Kind == ClauseKind::Allocation || Kind == ClauseKind::Release)
      Request.When = Kind == ClauseKind::Allocation ? Phase::Enter : Phase::Exit;
    if ((Kind == ClauseKind::Update && !Request.To && !Request.From) ||
        (Kind == ClauseKind::Allocation && Starts) || (Kind == ClauseKind::Release && AtEnd))
      return;
    const bool After = Kind == ClauseKind::Allocation;
    ir::Targets Found = Words.targetsOf(meantBy(Part), *Made.First, After);
    if (Found.Places.size() > 1 && !Part.Array.MeansRows)
      for (Alternative &One : Words.alternativesOf(Part.Array, *Made.First, After))
        if (Forecast.Trace->tree().Sizes.apply(allOf(One.Conditions)) == 1)
          Found = std::move(One.Found);
    const Location Where = Over.Fn->placeOf(Over.First);
    const bool IsNull = !Part.Array.hasFixedExtent() && !Found.MayBeOther;
    if (Found.Places.empty())
      return !IsNull && (To || From) ? Unmeasured.push_back(Where) : void();
    ir::Pointer At = Found.Places.front();
    if (Part.Array.MeansRows)
      return addRows(Made, *At.Target, std::move(Request), Into);
    const auto Offset = Words.valueAt(Part.Offset, *Made.First, After);
    const bool IsAll = (!Part.Count || Part.IsWhole) && At.Target->Bytes;
    const auto Bytes = IsAll ? At.Target->Bytes : Words.valueAt(Part.Bytes, *Made.First, After);
    if (!Offset || !Bytes)
      return Unmeasured.push_back(Where);
    At.Offset += *Offset;
    Into.emplace_back(Where,
                      ir::Map{&Requests.emplace_back(std::move(Request)), std::move(At), *Bytes});
    if (Bytes->hasData())
      AsLongAs[&Requests.back()] = loopOfLength(*Bytes, Made.Over);
  }

  const ir::RegionMark *loopOfLength(const Expr &Bytes, Span Within) const {
    for (const Instance *Statement : inSpan(Forecast.InOrder, Within))
      for (const std::vector<const ir::Node *> &Path : Statement->Regions) {
        const ir::Region &Marked = *Path.back()->as<ir::Region>();
        const ir::Node *Outermost = ir::outermostLoop(Marked);
        if (Outermost && Outermost->as<ir::Loop>()->End.is(ExprKind::Load) &&
            contains(Bytes, Outermost->as<ir::Loop>()->End))
          return Marked.Mark;
      }
    return nullptr;
  }

  /// The rows of a table are played as one array, which stands where the table does.
  void addRows(const Use &Made, const ir::Object &Family, ir::MapRequest Request, ir::Block &Into) {
    const Section &Part = Made.Clause->Part;
    const RowTable *Table = Forecast.Tables.of(&Family);
    const Location Where = Made.Clause->Over.Fn->placeOf(Made.Clause->Over.First);
    Rows All{Made.Clause};
    for (const Expr &Count : llvm::concat<const Expr>(
             llvm::ArrayRef(*Part.Count),
             llvm::ArrayRef(Part.RowCounts).drop_back(!Part.RowCounts.empty()))) {
      const std::optional<Expr> Value = Words.valueAt(Count, *Made.First);
      if (!Value)
        return Unmeasured.push_back(Where);
      All.Entries += All.Count *= *Value;
    }
    const bool IsTable = Made.Clause->Kind == ClauseKind::RowTable;
    const std::optional<Expr> Each = IsTable ? RowEntryBytes
                                     : Table ? Table->rowBytes()
                                             : Family.Bytes;
    if (!Each)
      return Unmeasured.push_back(Where);
    Requests.push_back(std::move(Request));
    RowsOf[&Requests.back()] = All;
    Into.emplace_back(
        Where, ir::Map{&Requests.back(),
                       {IsTable || Part.Array.RowMember ? &Family : Table->Levels.front(), {}, 0},
                       All.Count * *Each});
  }

  Run &Forecast;
  Sections &Words;
  std::vector<Use> Uses;
  std::deque<ir::MapRequest> Requests;
};

} // namespace

std::vector<Copies> measureCopies(Run &Forecast, const Placement &Data, Sections &Words,
                                  const ir::Function &Within) {
  const ir::EffectTree &Whole = Forecast.Trace->tree();
  const ir::Block *Body = &Whole.Body;
  ir::walk(Whole.Body, [&](ir::Path At) {
    if (const auto *Called = At.back()->as<ir::Call>();
        Called && Called->Callee == Within.Key && Body == &Whole.Body)
      Body = &Called->Body;
    return Body == &Whole.Body && Whole.Function != Within.Key;
  });
  MapInserter Inserter(Forecast, Data, Words);
  const ir::EffectTree Ported{
      .IsMain = Whole.IsMain, .Body = Inserter.skeletonOf(*Body), .Sizes = Whole.Sizes};
  polyhedral::Context Ctx(Ported, Ported.Sizes);
  std::vector<Copies> Found;
  llvm::DenseSet<const ir::Object *> Untouched = Inserter.findUntouched();
  for (const auto &[Node, Step] : buildMappingTable(Ported, Ported.Sizes).Steps) {
    const Expr Bytes = max(Step.Bytes, 0);
    const MapInserter::Rows Rows = Inserter.RowsOf.lookup(Node->as<ir::Map>()->Request);
    const bool IsTable = Rows.Clause && Rows.Clause->Kind == ClauseKind::RowTable;
    const RowLayout Layout = Rows.Clause ? Rows.Clause->Part.Layout : RowLayout::Contiguous;
    const Expr Pieces = IsTable || Layout == RowLayout::Contiguous ? 1 : Rows.Count;
    const size_t Before = Found.size();
    for (const Side Towards : {Side::Device, Side::Host})
      if (Step.copiesTo(Towards) != 0)
        Found.push_back({Towards, sumOverCopies(Ctx, Step, Towards, Bytes),
                         sumOverCopies(Ctx, Step, Towards, Pieces), Node->Where});
    for (Copies &Own : llvm::drop_begin(Found, Before)) {
      Own.AsLongAs = Inserter.AsLongAs.lookup(Node->as<ir::Map>()->Request);
      Own.ElementBytes = Step.Host.Target->ElementBytes;
    }
    const Expr Creates = Step.Creates.hasData() ? 1 : Step.Creates;
    auto AddForEach = [&](Copies::Cost Kind, const Expr &Moved, const Expr &Count) {
      if (Creates != 0)
        Found.push_back({Side::Device,
                         polyhedral::sumOverExecutions(Ctx, Step.Path, Moved * Creates),
                         polyhedral::sumOverExecutions(Ctx, Step.Path, Count * Creates),
                         Node->Where, Kind, Count});
    };
    AddForEach(Copies::Cost::Allocation, Bytes, Pieces);
    if (IsTable)
      AddForEach(Copies::Cost::Lookup, 0, Rows.Count);
    else if (Rows.Clause && Rows.Clause->Part.hasAttachedRows()) // Each pointer takes a copy.
      AddForEach(Copies::Cost::Copy, Rows.Entries * ir::PointerType.Bytes, Rows.Entries);
    else if (Rows.Clause && Layout == RowLayout::Contiguous)
      AddForEach(Copies::Cost::Launch, 0, 1);
    if (Step.CopiesOut != 0 && Untouched.erase(Step.Host.Target))
      Found.push_back({Side::Host, Quantity::exact(Bytes, Ported.Sizes), Quantity::exact(1, {}),
                       Node->Where, Copies::Cost::FirstTouch});
  }
  for (const Location &Where : Inserter.Unmeasured)
    for (const Side Towards : {Side::Device, Side::Host}) {
      Quantity Open = nothing();
      Open.weaken(Bound::Unknown, {Where, "a section has a size that is not known"});
      Found.push_back({Towards, Open, Open, Where});
    }
  return Found;
}

} // namespace offload::residency::placement
