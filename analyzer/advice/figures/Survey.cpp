#include "analyzer/advice/figures/Survey.h"

#include "analyzer/advice/figures/Copies.h"
#include "analyzer/advice/figures/Describe.h"
#include "analyzer/advice/timing/Estimate.h"
#include "analyzer/ir/Names.h"

namespace offload::advice {

using result::Figure;

namespace {

/// Distinct sets of sizes that a function is measured with; the largest are kept.
constexpr size_t MaxSizings = 8;

llvm::StringRef kindOf(const ir::RegionMark &Mark) {
  using enum ir::RegionMark::Kind;
  switch (Mark.Is) {
  case Loop:
    return "loop";
  case Algorithm:
    return "algorithm";
  case ParallelLoop:
    return "parallel_for";
  case Kernel:
    return llvm::StringRef(Mark.Model).equals_insensitive("openmp") ? "target" : "kernel";
  case LibraryCall:
    return "blas";
  }
  return {};
}

/// Lower is better: exact before bounded, then with a number before without.
std::pair<Bound, bool> quality(const polyhedral::Footprint &Measured) {
  return {std::max(Measured.BytesIn.Is, Measured.BytesOut.Is),
          !Measured.BytesIn.Value || !Measured.BytesOut.Value};
}

auto magnitude(const polyhedral::Footprint &Measured) {
  return advice::magnitude(Measured.BytesIn, Measured.BytesOut);
}

/// Among calls, one whose size is not known may well be the largest.
auto claimToBeLargest(const polyhedral::Footprint &Measured) {
  const auto [HasNumber, Bytes] = magnitude(Measured);
  return std::pair(!HasNumber, Bytes);
}

bool callsItself(const Subject &Of) {
  bool Found = false;
  if (Of.HasUnseenCallers)
    ir::walk(Of.Tree->Body, [&](ir::Path At) {
      const auto *Hidden = At.back()->as<ir::Opaque>();
      return !(Found |= Hidden && Hidden->Is == ir::Obstacle::Recursion);
    });
  return Found;
}

/// As when it passes a loop's counter, or a size from which the function computes another.
bool onlyCallerKnowsTrips(const Reach &Call, ir::Path Own, const Bindings &Sizes) {
  const ir::Region &Marked = *Own.back()->as<ir::Region>();
  return llvm::is_contained(Call.Site->RegionsWithTrips, Marked.Mark->Id) &&
         !hasAllTrips(Marked, Sizes);
}

class Surveyor {
public:
  Surveyor(const Subject &Of, const Usage &Used, const Targets &For)
      : Of(Of), Used(Used), For(For), Unsized(*Of.Tree, Of.Tree->Sizes) {}

  Survey run();

private:
  /// The function's own tree under the sizes of one call.
  struct Sized {
    const Bindings &Sizes;
    polyhedral::Context &In;
    const Reach *Call;
    bool Valid; ///< The call breaks no assumption of that tree.
  };
  /// Calls that pass the same numbers share one.
  struct Numbered {
    Numbered(const polyhedral::Context &Unsized, Bindings Numbers)
        : Sizes(std::move(Numbers)), In(Unsized, Sizes) {}
    Bindings Sizes;
    polyhedral::Context In;
  };
  /// A region's largest execution in one call.
  struct Candidate {
    Setting At;
    NodePath Path;
    std::vector<NodePath> Siblings; ///< All executions in that call.
    const polyhedral::Footprint *Measured = nullptr;
    /// If it is measured in a caller's tree, the same in the function's own names.
    const polyhedral::Footprint *Formulas = nullptr;
  };

  Bindings sizesFrom(const Reach *Call) const;
  Sized sizedFor(const Reach *Call);
  void chooseSizings();
  Setting inCaller(const Reach &Call);
  static Candidate measure(const Setting &At, const std::vector<NodePath> &Paths);
  static bool callerMayKnowMore(const Sized &Under, const Candidate &Alone);
  Candidate improveInCaller(const Sized &Under, const ir::RegionMark &Mark, Candidate Alone);
  void report(const ir::RegionMark &Mark, llvm::ArrayRef<Candidate> All);
  result::Function measureWhole();

  const Subject &Of;
  const Usage &Used;
  const Targets &For;
  polyhedral::Context Unsized;
  std::deque<Numbered> OwnContexts;
  std::vector<Sized> Sizings;
  std::map<const Root *, polyhedral::Context> InCallers;
  Survey Done;
};

Bindings Surveyor::sizesFrom(const Reach *Call) const {
  Bindings All = Of.Tree->Sizes;
  if (!Call)
    return All;
  for (const CallSite::Argument &Each : Call->Site->Sizes)
    if (Each.Number)
      if (const Expr &Size = *std::ranges::find(Used.Sizes, Each.Size, &Expr::hash);
          !All.find(Size))
        All.bind(Size, *Each.Number);
  return All;
}

Surveyor::Sized Surveyor::sizedFor(const Reach *Call) {
  Bindings Sizes = sizesFrom(Call);
  auto Same = llvm::find_if(OwnContexts, [&](const Numbered &Known) {
    return std::ranges::equal(Known.Sizes.atoms(), Sizes.atoms(), [](auto &Left, auto &Right) {
      return Left.first == Right.first && Left.second.Value == Right.second.Value;
    });
  });
  Numbered &Own =
      Same != OwnContexts.end() ? *Same : OwnContexts.emplace_back(Unsized, std::move(Sizes));
  const auto Fails = [&](const Expr &Condition) { return Own.Sizes.apply(Condition) == 0; };
  return {Own.Sizes, Own.In, Call,
          !Call || (!Call->Site->Overlaps && llvm::none_of(Of.Tree->Conditions, Fails))};
}

void Surveyor::chooseSizings() {
  auto Calls = llvm::to_vector(llvm::make_pointer_range(Used.Calls));
  // The formula for a whole call costs one measurement, however many calls there are.
  if (Calls.size() > MaxSizings) {
    const polyhedral::Footprint &Whole = polyhedral::measureFootprint(Unsized, {});
    const Expr Formula = Whole.BytesIn.Formula + Whole.BytesOut.Formula;
    llvm::DenseMap<const Reach *, double> Bytes;
    for (const Reach *Each : Calls) {
      const auto Number = sizesFrom(Each).evaluate(Formula);
      Bytes[Each] = Number ? toDouble(*Number) : HUGE_VAL;
    }
    llvm::stable_sort(Calls, [&](auto *Left, auto *Right) { return Bytes[Left] > Bytes[Right]; });
    Calls.truncate(MaxSizings);
  }
  if (Calls.empty() || callsItself(Of))
    Calls.push_back(nullptr);
  for (const Reach *Each : Calls)
    Sizings.push_back(sizedFor(Each));
}

Setting Surveyor::inCaller(const Reach &Call) {
  const Root &From = Call.From();
  return {&From.Tree, &InCallers.try_emplace(&From, From.In, From.Tree.Sizes).first->second,
          Call.path().size()};
}

Surveyor::Candidate Surveyor::measure(const Setting &At, const std::vector<NodePath> &Paths) {
  auto Size = [&](const NodePath &Each) {
    return magnitude(polyhedral::measureFootprint(*At.In, Each));
  };
  const NodePath &Largest = *std::ranges::max_element(Paths, {}, Size);
  return {At, Largest, Paths, &polyhedral::measureFootprint(*At.In, Largest)};
}

bool Surveyor::callerMayKnowMore(const Sized &Under, const Candidate &Alone) {
  if (Under.Call && onlyCallerKnowsTrips(*Under.Call, Alone.Path, Under.Sizes))
    return true;
  if (!Under.Call || (Under.Valid && quality(*Alone.Measured) == std::pair(Bound::Exact, false)))
    return false;
  bool CallsThroughPointer = false;
  ir::walk(Alone.Path.back()->as<ir::Region>()->Body, [&](ir::Path At) {
    const auto *Obstacle = At.back()->as<ir::Opaque>();
    CallsThroughPointer |= Obstacle && Obstacle->Is == ir::Obstacle::IndirectCall;
    return true;
  });
  if (!Under.Valid || CallsThroughPointer)
    return true;
  // Else only a number would be better, and that needs the caller to have one for every size.
  const std::vector<Expr> Needed = sizesIn(
      Under.Sizes.apply(Alone.Measured->BytesIn.Formula + Alone.Measured->BytesOut.Formula));
  return llvm::none_of(Under.Call->Site->Sizes, [&](const CallSite::Argument &Each) {
    return Each.NeedsSizes && std::ranges::count(Needed, Each.Size, &Expr::hash);
  });
}

Surveyor::Candidate Surveyor::improveInCaller(const Sized &Under, const ir::RegionMark &Mark,
                                              Candidate Alone) {
  if (!callerMayKnowMore(Under, Alone))
    return Alone;
  const Setting Caller = inCaller(*Under.Call);
  const std::vector<NodePath> Paths =
      regionsOf(Mark.Function, *Caller.Tree, Under.Call->path()).lookup(&Mark);
  if (Paths.empty()) // This call does not reach it.
    return Alone;
  Candidate There = measure(Caller, Paths);
  if (!Under.Valid)
    return There;
  const auto Before = quality(*Alone.Measured), After = quality(*There.Measured);
  const bool Tighter = After == Before && After == std::pair(Bound::Upper, false) &&
                       magnitude(*There.Measured) < magnitude(*Alone.Measured);
  const bool HasTime =
      After == Before && onlyCallerKnowsTrips(*Under.Call, Alone.Path, Under.Sizes);
  There.Formulas = Alone.Measured;
  return After < Before || Tighter || HasTime ? There : Alone;
}

void Surveyor::report(const ir::RegionMark &Mark, llvm::ArrayRef<Candidate> All) {
  const Candidate &Chosen = *std::ranges::max_element(All, {}, [](const Candidate &Each) {
    return std::pair(claimToBeLargest(*Each.Measured), Each.At.Frame == 0);
  });
  result::Region &Out = Done.Regions.emplace_back(result::Region{.Id = Mark.Id,
                                                                 .Parent = Mark.Parent,
                                                                 .Where = Mark.Where,
                                                                 .EndLine = Mark.EndLine,
                                                                 .Kind = kindOf(Mark).str(),
                                                                 .Model = Mark.Model});
  std::tie(Out.Function, Out.Instantiation) = ir::splitInstantiation(Of.Code->QualifiedName);
  describeRegion(Chosen.At, Chosen.Path, Chosen.Siblings, Out);
  if (const polyhedral::Footprint *Own = Chosen.Formulas)
    for (const auto &[Shown, Named] :
         {std::pair(&Out.BytesIn, &Own->BytesIn), std::pair(&Out.BytesOut, &Own->BytesOut)})
      if (Named->Is == Bound::Exact && Shown->Is == Bound::Exact)
        Shown->Formula = Figure::of(*Named, Of.Tree->Sizes).Formula;

  for (const Candidate &Each : All) {
    // It is parallel only if it is so in every call.
    if (result::Region Other; &Each != &Chosen && Out.Is <= result::Parallelism::Reduction) {
      describeParallelism(Each.At, Each.Path, Other);
      if (Other.Is > Out.Is)
        std::tie(Out.Is, Out.Conflict) = std::tie(Other.Is, Other.Conflict);
    }
    const Bindings &Sizes = Each.At.In->sizes();
    result::Reach Other{sizesOf({&Each.Measured->BytesIn, &Each.Measured->BytesOut}, Sizes),
                        Figure::of(Each.Measured->BytesIn, Sizes),
                        Figure::of(Each.Measured->BytesOut, Sizes)};
    auto IsSame = [&](const auto &Known) {
      return Known.BytesIn.Value == Other.BytesIn.Value &&
             Known.BytesOut.Value == Other.BytesOut.Value;
    };
    if (!IsSame(Out) && llvm::none_of(Out.OtherSizes, IsSame))
      Out.OtherSizes.push_back(std::move(Other));
  }
  if (Used.Calls.size() > MaxSizings)
    Out.Assumptions.push_back(
        {Mark.Where, "the largest of its " + std::to_string(Used.Calls.size()) +
                         " sets of sizes is among the " + std::to_string(MaxSizings) +
                         " that are largest for the whole call"});
  describeCopies(Mark, Used, Out);
  llvm::append_range(Done.Findings,
                     estimateRegion(*Chosen.At.In, *Chosen.At.Tree, Chosen.Path, For, Out));
}

result::Function Surveyor::measureWhole() {
  Sized &Chosen = *std::ranges::max_element(Sizings, {}, [](Sized &Each) {
    return std::pair(Each.Valid, claimToBeLargest(polyhedral::measureFootprint(Each.In, {})));
  });
  result::Function Out{.Name = Of.Code->Name,
                       .Where = Of.Code->Where,
                       .Launches =
                           Figure::of(countLaunches({Of.Tree, &Chosen.In}, {}), Chosen.Sizes)};
  std::tie(Out.QualifiedName, Out.Instantiation) = ir::splitInstantiation(Of.Code->QualifiedName);

  // Where every call breaks an assumption of the function's own tree, the largest stands for it.
  const Reach *Instead = Chosen.Valid ? nullptr : Sizings.front().Call;
  polyhedral::Context &In = Instead ? *inCaller(*Instead).In : Chosen.In;
  const polyhedral::Footprint &Measured =
      polyhedral::measureFootprint(In, Instead ? ir::Path(Instead->path()) : ir::Path());
  Out.BytesIn = Figure::of(Measured.BytesIn, In.sizes());
  Out.BytesOut = Figure::of(Measured.BytesOut, In.sizes());
  Out.Arrays = arraysOf(Measured, In.sizes());

  if (const Reach *Call = describeCopies(Used, Out);
      Call && (!Out.Launches.Value || Out.Launches.Is != Bound::Exact))
    Out.Launches =
        Figure::of(countLaunches(inCaller(*Call), Call->path()), Call->From().Tree.Sizes);
  return Out;
}

Survey Surveyor::run() {
  chooseSizings();
  const std::string &Key = Of.Code->Maker.empty() ? Of.Code->Key : Of.Code->Maker;
  for (const auto &[Mark, Paths] : regionsOf(Key, *Of.Tree)) {
    if (Used.Calls.empty() && Used.IsInsideKernel(*Mark))
      continue;
    std::vector<Candidate> All;
    for (Sized &Each : Sizings)
      All.push_back(improveInCaller(Each, *Mark, measure({Of.Tree, &Each.In}, Paths)));
    report(*Mark, All);
  }
  if (Of.Code->Maker.empty() &&
      (!Used.Calls.empty() || Of.IsRoot || Used.Own || !Done.Regions.empty()))
    Done.Whole = measureWhole();
  return std::move(Done);
}

} // namespace

Survey survey(const Subject &Of, const Usage &Used, const Targets &For) {
  return Surveyor(Of, Used, For).run();
}

} // namespace offload::advice
