#include "analyzer/advice/figures/Survey.h"

#include "analyzer/advice/figures/Copies.h"
#include "analyzer/advice/figures/Describe.h"
#include "analyzer/advice/timing/CallTime.h"
#include "analyzer/advice/timing/Estimate.h"
#include "analyzer/ir/Dialects.h"
#include "analyzer/ir/Names.h"
#include "analyzer/polyhedral/Parallelism.h"

namespace offload::advice {

using result::Figure;

namespace {

/// Distinct sets of sizes that all of a function is measured with; the largest are kept.
constexpr size_t MaxSizings = 8;
/// Further ones that a region is measured with, as its formulas say that they might matter.
constexpr size_t MaxExtraSizings = 24;

llvm::StringRef kindOf(const ir::RegionMark &Mark) {
  using enum ir::RegionKind;
  switch (Mark.Kind) {
  case Loop:
    return "loop";
  case Algorithm:
    return "algorithm";
  case ParallelLoop:
    return "parallel_for";
  case Kernel:
    return ir::dialectOf(Mark.Model).KernelNoun;
  case LibraryCall:
    return "blas";
  }
  return {};
}

/// Lower is better: exact before bounded, then with a number before without.
std::pair<Bound, bool> quality(const polyhedral::Footprint &Measured) {
  return {std::max(Measured.BytesIn.Exactness, Measured.BytesOut.Exactness),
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

bool callsItself(const Subject &Function) {
  bool Found = false;
  if (Function.HasUnseenCallers)
    ir::walk(Function.Tree->Body, [&](ir::Path At) {
      const auto *Hidden = At.back()->as<ir::Opaque>();
      return !(Found |= Hidden && Hidden->Kind == ir::Obstacle::Recursion);
    });
  return Found;
}

/// As when it passes a loop's counter, or a size from which the function computes another.
bool onlyCallerKnowsTrips(const Reach &Call, ir::Path Own, const Bindings &Sizes) {
  const ir::Region &Marked = *Own.back()->as<ir::Region>();
  return llvm::is_contained(Call.Site->RegionsWithTrips, Marked.Mark->Id) &&
         !hasAllTrips(Marked, Sizes);
}

/// Whether \p Subject complains or throws for some values of its counters, as an accessor does.
bool hasIndexCheck(const ir::Node &Subject) {
  bool Found = false;
  ir::walk(Subject.as<ir::Region>()->Body, [&](ir::Path At) {
    const auto *Obstacle = At.back()->as<ir::Opaque>();
    const auto *Check = Obstacle && At.size() > 1 ? At.end()[-2]->as<ir::Branch>() : nullptr;
    const bool Throws =
        Obstacle && Obstacle->Kind == ir::Obstacle::Throw && !Obstacle->Arguments.empty();
    if (Check || Throws) {
      const Expr &Condition = Throws ? Obstacle->Arguments.front() : Check->Condition;
      Found |= Condition.loops() && !Condition.hasData();
    }
    return !Found;
  });
  return Found;
}

class Surveyor {
public:
  Surveyor(const Subject &Function, const Usage &Used, const Targets &Machines)
      : Function(Function), Used(Used), Machines(Machines),
        Unsized(*Function.Tree, Function.Tree->Sizes) {}

  Survey run();

private:
  /// The function's own tree under the sizes of one call.
  struct Sized {
    const Bindings &Sizes;
    polyhedral::Context &Ctx;
    const Reach *Call;
    bool Valid; ///< The call breaks no assumption of that tree.
  };
  /// Calls that pass the same numbers share one.
  struct Numbered {
    Numbered(const polyhedral::Context &Unsized, Bindings Numbers)
        : Sizes(std::move(Numbers)), Ctx(Unsized, Sizes) {}
    Bindings Sizes;
    polyhedral::Context Ctx;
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
  bool mightMatter(const Reach &Call, const std::vector<NodePath> &Paths,
                   llvm::ArrayRef<Candidate> Known);
  void report(const ir::RegionMark &Mark, llvm::ArrayRef<Candidate> All);
  result::Function measureWhole();
  void timeWhole(const Reach *Call, result::Function &Out);

  const Subject &Function;
  const Usage &Used;
  const Targets &Machines;
  polyhedral::Context Unsized;
  std::deque<Numbered> OwnContexts;
  std::vector<Sized> Sizings;
  std::vector<const Reach *> Others; ///< The calls that have no place in Sizings.
  std::map<const Root *, polyhedral::Context> InCallers;
  Survey Done;
};

Bindings Surveyor::sizesFrom(const Reach *Call) const {
  Bindings All = Function.Tree->Sizes;
  if (!Call)
    return All;
  for (const CallSite::Argument &Argument : Call->Site->Sizes)
    if (Argument.Number)
      if (const Expr &Size = *std::ranges::find(Used.Sizes, Argument.Size, &Expr::hash);
          !All.find(Size))
        All.bind(Size, *Argument.Number);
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
  return {Own.Sizes, Own.Ctx, Call,
          !Call || (!Call->Site->Overlaps && llvm::none_of(Function.Tree->Conditions, Fails))};
}

void Surveyor::chooseSizings() {
  auto Calls = llvm::to_vector(llvm::make_pointer_range(Used.Calls));
  // The formula for a whole call costs one measurement, however many calls there are.
  if (Calls.size() > MaxSizings) {
    const polyhedral::Footprint &Whole = polyhedral::measureFootprint(Unsized, {});
    const Expr Formula = Whole.BytesIn.Formula + Whole.BytesOut.Formula;
    llvm::DenseMap<const Reach *, double> Bytes;
    for (const Reach *Call : Calls) {
      const auto Number = sizesFrom(Call).evaluate(Formula);
      Bytes[Call] = Number ? toDouble(*Number) : HUGE_VAL;
    }
    llvm::stable_sort(Calls, [&](auto *Left, auto *Right) { return Bytes[Left] > Bytes[Right]; });
    Others.assign(Calls.begin() + MaxSizings, Calls.end());
    Calls.truncate(MaxSizings);
  }
  if (Calls.empty() || callsItself(Function))
    Calls.push_back(nullptr);
  for (const Reach *Call : Calls)
    Sizings.push_back(sizedFor(Call));
}

Setting Surveyor::inCaller(const Reach &Call) {
  const Root &From = Call.From();
  return {&From.Tree, &InCallers.try_emplace(&From, From.Ctx, From.Tree.Sizes).first->second,
          Call.path().size()};
}

Surveyor::Candidate Surveyor::measure(const Setting &At, const std::vector<NodePath> &Paths) {
  auto Size = [&](const NodePath &NodePath) {
    return magnitude(polyhedral::measureFootprint(*At.Ctx, NodePath));
  };
  const NodePath &Largest = *std::ranges::max_element(Paths, {}, Size);
  return {At, Largest, Paths, &polyhedral::measureFootprint(*At.Ctx, Largest)};
}

bool Surveyor::callerMayKnowMore(const Sized &Under, const Candidate &Alone) {
  if (Under.Call && onlyCallerKnowsTrips(*Under.Call, Alone.Path, Under.Sizes))
    return true;
  if (Under.Call && hasIndexCheck(*Alone.Path.back()))
    return true;
  if (!Under.Call || (Under.Valid && quality(*Alone.Measured) == std::pair(Bound::Exact, false)))
    return false;
  bool CallsThroughPointer = false;
  ir::walk(Alone.Path.back()->as<ir::Region>()->Body, [&](ir::Path At) {
    const auto *Obstacle = At.back()->as<ir::Opaque>();
    CallsThroughPointer |= Obstacle && Obstacle->Kind == ir::Obstacle::IndirectCall;
    return true;
  });
  if (!Under.Valid || CallsThroughPointer)
    return true;
  // Else only a number would be better, and that needs the caller to have one for every size.
  const std::vector<Expr> Needed = sizesIn(
      Under.Sizes.apply(Alone.Measured->BytesIn.Formula + Alone.Measured->BytesOut.Formula));
  return llvm::none_of(Under.Call->Site->Sizes, [&](const CallSite::Argument &Size) {
    return Size.NeedsSizes && std::ranges::count(Needed, Size.Size, &Expr::hash);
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
  const bool PassesChecks =
      After <= Before && hasIndexCheck(*Alone.Path.back()) && !hasIndexCheck(*There.Path.back());
  There.Formulas = PassesChecks ? nullptr : Alone.Measured;
  return After < Before || Tighter || HasTime || PassesChecks ? There : Alone;
}

/// Whether \p Call could make the region at \p Paths larger, or less parallel, than \p Known show.
bool Surveyor::mightMatter(const Reach &Call, const std::vector<NodePath> &Paths,
                           llvm::ArrayRef<Candidate> Known) {
  const Bindings Sizes = sizesFrom(&Call);
  const auto Fails = [&](const Expr &Condition) { return Sizes.apply(Condition) == 0; };
  if (Call.Site->Overlaps || llvm::any_of(Function.Tree->Conditions, Fails))
    return true;
  const Candidate Open = measure({Function.Tree, &Unsized}, Paths);
  const polyhedral::Footprint &Formulas = *Open.Measured;
  const std::optional<Integer> Bytes =
      Sizes.evaluate(Formulas.BytesIn.Formula + Formulas.BytesOut.Formula);
  const auto IsSmaller = [&](const Candidate &Other) {
    const auto [HasNumber, Own] = magnitude(*Other.Measured);
    return HasNumber && (!Bytes || Own < *Bytes);
  };
  if (llvm::all_of(Known, IsSmaller) || llvm::any_of(Formulas.BytesIn.Conditions, Fails))
    return true;

  const auto IsParallel = [](const Candidate &Subject, const auto &Breaks) {
    NodePath Path = Subject.Path;
    const ir::Node *Loop = ir::outermostLoop(*Path.back()->as<ir::Region>());
    result::Region Described;
    describeParallelism(Subject.At, Path, Described);
    if (Described.Parallel > result::Parallelism::Reduction || !Loop)
      return Described.Parallel <= result::Parallelism::Reduction;
    Path.push_back(Loop);
    return llvm::none_of(polyhedral::classifyLoop(*Subject.At.Ctx, Path).Conditions, Breaks);
  };
  const auto Never = [](const Expr &) { return false; };
  return !IsParallel(Open, Fails) &&
         llvm::all_of(Known, [&](const Candidate &Other) { return IsParallel(Other, Never); });
}

void Surveyor::report(const ir::RegionMark &Mark, llvm::ArrayRef<Candidate> All) {
  const Candidate &Chosen = *std::ranges::max_element(All, {}, [](const Candidate &Candidate) {
    return std::pair(claimToBeLargest(*Candidate.Measured), Candidate.At.Frame == 0);
  });
  result::Region &Out = Done.Regions.emplace_back(result::Region{.Id = Mark.Id,
                                                                 .Parent = Mark.Parent,
                                                                 .Where = Mark.Where,
                                                                 .EndLine = Mark.EndLine,
                                                                 .Kind = kindOf(Mark).str(),
                                                                 .Model = Mark.Model});
  if (Mark.Kind == ir::RegionKind::Kernel || Mark.Kind == ir::RegionKind::LibraryCall)
    Out.Kernel = Mark.Name;
  std::tie(Out.Function, Out.Instantiation) = ir::splitInstantiation(Function.Code->QualifiedName);
  describeRegion(Chosen.At, Chosen.Path, Chosen.Siblings, Out);
  if (const polyhedral::Footprint *Own = Chosen.Formulas)
    for (const auto &[Shown, Named] :
         {std::pair(&Out.BytesIn, &Own->BytesIn), std::pair(&Out.BytesOut, &Own->BytesOut)})
      if (Named->Exactness == Bound::Exact && Shown->Exactness == Bound::Exact)
        Shown->Formula = Figure::of(*Named, Function.Tree->Sizes).Formula;

  for (const Candidate &Candidate : All) {
    // It is parallel only if it is so in every call.
    if (result::Region Other;
        &Candidate != &Chosen && Out.Parallel <= result::Parallelism::Reduction) {
      describeParallelism(Candidate.At, Candidate.Path, Other);
      if (Other.Parallel > Out.Parallel)
        std::tie(Out.Parallel, Out.Conflict) = std::tie(Other.Parallel, Other.Conflict);
    }
    const Bindings &Sizes = Candidate.At.Ctx->sizes();
    result::Reach Other{
        sizesOf({&Candidate.Measured->BytesIn, &Candidate.Measured->BytesOut}, Sizes),
        Figure::of(Candidate.Measured->BytesIn, Sizes),
        Figure::of(Candidate.Measured->BytesOut, Sizes)};
    auto IsSame = [&](const auto &Known) {
      return Known.BytesIn.Value == Other.BytesIn.Value &&
             Known.BytesOut.Value == Other.BytesOut.Value;
    };
    if (!IsSame(Out) && llvm::none_of(Out.OtherSizes, IsSame))
      Out.OtherSizes.push_back(std::move(Other));
  }
  describeCopies(Mark, Used, Out);
  llvm::append_range(Done.Findings,
                     estimateRegion(*Chosen.At.Ctx, *Chosen.At.Tree, Chosen.Path, Machines, Out));
}

/// Of \p Call, the one that copies most, or else of the function as a root.
void Surveyor::timeWhole(const Reach *Call, result::Function &Out) {
  const Root *From = Call ? &Call->From() : Used.Own;
  if (!From || !From->Copies)
    return;
  const CallTransfers &Copied =
      Call ? From->Copies->Calls.find(Call->path().back())->second : From->Copies->Whole;
  const double Needed = Copied.DeclaredTime > 0 && Copied.ExcessTime
                            ? 1 - (*Copied.ExcessTime / *Copied.DeclaredTime)
                            : 1;
  Out.Estimates = timeCall(
      Call ? *inCaller(*Call).Ctx : Unsized, From->Tree, Call ? ir::Path(Call->path()) : ir::Path(),
      [&]() -> const residency::MappingTable & { return From->mappings(); }, Needed, Machines);
}

result::Function Surveyor::measureWhole() {
  Sized &Chosen = *std::ranges::max_element(Sizings, {}, [](Sized &Sized) {
    return std::pair(Sized.Valid, claimToBeLargest(polyhedral::measureFootprint(Sized.Ctx, {})));
  });
  result::Function Out{
      .Name = Function.Code->Name,
      .Where = Function.Code->Where,
      .Launches = Figure::of(countLaunches({Function.Tree, &Chosen.Ctx}, {}), Chosen.Sizes)};
  std::tie(Out.QualifiedName, Out.Instantiation) =
      ir::splitInstantiation(Function.Code->QualifiedName);

  // Where every call breaks an assumption of the function's own tree, the largest stands for it.
  const Reach *Instead = Chosen.Valid ? nullptr : Sizings.front().Call;
  polyhedral::Context &Ctx = Instead ? *inCaller(*Instead).Ctx : Chosen.Ctx;
  const polyhedral::Footprint &Measured =
      polyhedral::measureFootprint(Ctx, Instead ? ir::Path(Instead->path()) : ir::Path());
  Out.BytesIn = Figure::of(Measured.BytesIn, Ctx.sizes());
  Out.BytesOut = Figure::of(Measured.BytesOut, Ctx.sizes());
  Out.Arrays = arraysOf(Measured, Ctx.sizes());

  const Reach *Call = describeCopies(Used, Out);
  timeWhole(Call, Out);
  if (Call && (!Out.Launches.Value || Out.Launches.Exactness != Bound::Exact))
    Out.Launches =
        Figure::of(countLaunches(inCaller(*Call), Call->path()), Call->From().Tree.Sizes);
  return Out;
}

Survey Surveyor::run() {
  chooseSizings();
  const std::string &Key = Function.Code->Maker.empty() ? Function.Code->Key : Function.Code->Maker;
  for (const auto &[Mark, Paths] : regionsOf(Key, *Function.Tree)) {
    if (Used.Calls.empty() && Used.IsInsideKernel(*Mark))
      continue;
    std::vector<Candidate> All;
    for (Sized &Sizing : Sizings)
      All.push_back(improveInCaller(Sizing, *Mark, measure({Function.Tree, &Sizing.Ctx}, Paths)));
    bool IsComplete = true;
    for (const Reach *Call : Others) {
      if (!mightMatter(*Call, Paths, All))
        continue;
      IsComplete = All.size() < Sizings.size() + MaxExtraSizings;
      if (!IsComplete)
        break;
      const Sized Sizing = sizedFor(Call);
      All.push_back(improveInCaller(Sizing, *Mark, measure({Function.Tree, &Sizing.Ctx}, Paths)));
    }
    report(*Mark, All);
    if (!IsComplete) {
      result::Region &Out = Done.Regions.back();
      if (Out.Parallel <= result::Parallelism::Reduction)
        Out.Parallel = result::Parallelism::Unknown;
      Out.Assumptions.push_back(
          {Mark->Where, "the largest of its " + std::to_string(Used.Calls.size()) +
                            " sets of sizes is among the " + std::to_string(All.size()) +
                            " that were measured"});
    }
  }
  if (Function.Code->Maker.empty() &&
      (!Used.Calls.empty() || Function.IsRoot || Used.Own || !Done.Regions.empty()))
    Done.Whole = measureWhole();
  return std::move(Done);
}

} // namespace

Survey survey(const Subject &Function, const Usage &Used, const Targets &Machines) {
  return Surveyor(Function, Used, Machines).run();
}

} // namespace offload::advice
