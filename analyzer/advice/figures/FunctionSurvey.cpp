#include "analyzer/advice/figures/FunctionSurvey.h"
#include "analyzer/advice/timing/Estimate.h"
#include "analyzer/ir/Names.h"

#include "llvm/ADT/SetVector.h"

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

Figure notFollowed(const Location &Where) {
  return Figure::unknown({Where, "the copies could not be followed"});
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

/// Whether every loop of the region at \p Path has a length under \p Sizes.
bool hasAllTrips(ir::Path Path, const Bindings &Sizes) {
  bool All = true;
  ir::walk(Path.back()->as<ir::Region>()->Body, [&](ir::Path At) {
    if (const auto *Loop = At.back()->as<ir::Loop>())
      All = All && sizesIn(Sizes.apply(Loop->End - Loop->Begin)).empty();
    return All;
  });
  return All;
}

/// As when it passes a loop's counter, or a size from which the function computes another.
bool onlyCallerKnowsTrips(const Reach &Call, ir::Path Own, const Bindings &Sizes) {
  if (hasAllTrips(Own, Sizes))
    return false;
  const ir::RegionMark *Mark = Own.back()->as<ir::Region>()->Mark;
  const auto Paths = regionsOf(Mark->Function, Call.From->Tree, Call.Path).lookup(Mark);
  return !Paths.empty() && llvm::all_of(Paths, [&](const NodePath &Each) {
    return hasAllTrips(Each, Call.From->Tree.Sizes);
  });
}

/// By the formula for a whole call, which costs one measurement however many calls there are.
void putLargestFirst(const ir::EffectTree &Tree, std::vector<const Reach *> &Calls) {
  polyhedral::Context In(Tree, Tree.Sizes);
  const polyhedral::Footprint &Whole = polyhedral::measureFootprint(In, {});
  llvm::DenseMap<const Reach *, double> Bytes;
  for (const Reach *Each : Calls) {
    const auto Number = Each->sizes(Tree).evaluate(Whole.BytesIn.Formula + Whole.BytesOut.Formula);
    Bytes[Each] = Number ? toDouble(*Number) : HUGE_VAL;
  }
  llvm::stable_sort(Calls, [&](auto *Left, auto *Right) { return Bytes[Left] > Bytes[Right]; });
}

} // namespace

FunctionSurvey::Sized::Sized(const ir::EffectTree &Tree, Bindings Numbers, const Reach *Call)
    : Sizes(std::move(Numbers)), In(std::in_place, Tree, Sizes), Call(Call),
      Valid(!Call ||
            (!Call->call().Overlaps && llvm::none_of(Tree.Conditions, [&](const Expr &Each) {
              return Sizes.apply(Each) == 0;
            }))) {}

FunctionSurvey::FunctionSurvey(const Subject &Of, llvm::ArrayRef<const Reach *> Calls, Root *Own,
                               const Targets &For)
    : Of(Of), AllCalls(Calls), Calls(distinctReaches(Calls)), Own(Own), For(For) {}

void FunctionSurvey::chooseSizings() {
  if (Calls.size() > MaxSizings)
    putLargestFirst(*Of.Tree, Calls);
  for (const Reach *Each : llvm::ArrayRef(Calls).take_front(MaxSizings))
    Sizings.emplace_back(*Of.Tree, Each->sizes(*Of.Tree), Each);
  if (Sizings.empty() || callsItself(Of))
    Sizings.emplace_back(*Of.Tree, Of.Tree->Sizes, nullptr);
}

FunctionSurvey::Candidate FunctionSurvey::measure(const Setting &At,
                                                  const std::vector<NodePath> &Paths) {
  auto Size = [&](const NodePath &Each) {
    return magnitude(polyhedral::measureFootprint(*At.In, Each));
  };
  const NodePath &Largest = *std::ranges::max_element(Paths, {}, Size);
  return {At, Largest, Paths, &polyhedral::measureFootprint(*At.In, Largest)};
}

bool FunctionSurvey::callerMayKnowMore(const Sized &Under, const Candidate &Alone) {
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
  return llvm::all_of(Under.Call->call().Sizes, [&](const ir::Call::Argument &Each) {
    return !llvm::is_contained(Needed, Each.Size) ||
           sizesIn(Under.Call->From->Tree.Sizes.apply(Each.Value)).empty();
  });
}

void FunctionSurvey::measureAlone(const llvm::DenseSet<const ir::RegionMark *> &InsideKernels) {
  chooseSizings();
  const std::string &Key = Of.Code->Maker.empty() ? Of.Code->Key : Of.Code->Maker;
  for (const auto &[Mark, Paths] : regionsOf(Key, *Of.Tree)) {
    if (Calls.empty() && InsideKernels.contains(Mark))
      continue;
    Candidates Alone;
    bool Defer = false;
    for (Sized &Each : Sizings)
      Defer |= callerMayKnowMore(Each, Alone.emplace_back(measure({Of.Tree, &*Each.In}, Paths)));
    if (Defer)
      Deferred.emplace_back(Mark, std::move(Alone));
    else
      report(*Mark, Alone);
  }
  if (Of.Code->Maker.empty() && (!Calls.empty() || Own || !Regions.empty()))
    measureWhole();
  if (Deferred.empty())
    releaseContexts();
}

FunctionSurvey::Candidate
FunctionSurvey::improveInCaller(const Sized &Under, const ir::RegionMark &Mark, Candidate Alone) {
  if (!callerMayKnowMore(Under, Alone))
    return Alone;
  Root &From = *Under.Call->From;
  const std::vector<NodePath> Paths =
      regionsOf(Mark.Function, From.Tree, Under.Call->Path).lookup(&Mark);
  if (Paths.empty()) // This call does not reach it.
    return Alone;
  Candidate There = measure({&From.Tree, &From.In, Under.Call->Path.size()}, Paths);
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

void FunctionSurvey::measureInCallers() {
  for (auto &[Mark, All] : Deferred) {
    for (auto [Under, Each] : llvm::zip(Sizings, All))
      Each = improveInCaller(Under, *Mark, std::move(Each));
    report(*Mark, All);
  }
  Deferred.clear();
  releaseContexts();
  if (!Whole)
    return;
  improveWhole(*Whole);
  measureCopies(*Whole);
}

/// What they remember is most of a large run's memory.
void FunctionSurvey::releaseContexts() {
  for (Sized &Each : Sizings)
    Each.In.reset();
}

/// Where every call breaks an assumption of the function's own tree, the largest call stands for
/// it.
void FunctionSurvey::improveWhole(result::Function &Out) {
  if (llvm::any_of(Sizings, [](const Sized &Each) { return Each.Valid; }))
    return;
  const Reach &Call = *Sizings.front().Call;
  const polyhedral::Footprint &Measured = polyhedral::measureFootprint(Call.From->In, Call.Path);
  const Bindings &Sizes = Call.From->Tree.Sizes;
  Out.BytesIn = Figure::of(Measured.BytesIn, Sizes);
  Out.BytesOut = Figure::of(Measured.BytesOut, Sizes);
  Out.Arrays = arraysOf(Measured, Sizes);
}

void FunctionSurvey::report(const ir::RegionMark &Mark, const Candidates &All) {
  const Candidate &Chosen = *std::ranges::max_element(All, {}, [](const Candidate &Each) {
    return std::pair(claimToBeLargest(*Each.Measured), Each.At.Frame == 0);
  });
  result::Region &Out = Regions.emplace_back(result::Region{.Id = Mark.Id,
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
  if (Calls.size() > MaxSizings)
    Out.Assumptions.push_back({Mark.Where, "the largest of its " + std::to_string(Calls.size()) +
                                               " sets of sizes is among the " +
                                               std::to_string(MaxSizings) +
                                               " that are largest for the whole call"});
  setDeclared(Mark, Out);
  llvm::append_range(Findings,
                     estimateRegion(*Chosen.At.In, *Chosen.At.Tree, Chosen.Path, For, Out));
}

void FunctionSurvey::setDeclared(const ir::RegionMark &Mark, result::Region &Out) const {
  llvm::SmallSetVector<const Root *, 2> Roots;
  for (const Reach *Each : AllCalls)
    Roots.insert(Each->From);
  if (Own)
    Roots.insert(Own);
  if (Out.Offloaded && llvm::any_of(Roots, [](const Root *Each) { return Each->Crashed; })) {
    Out.DeclaredIn = Out.DeclaredOut = notFollowed(Mark.Where);
    return;
  }
  const residency::Traffic *Largest = nullptr;
  for (const Root *From : Roots)
    for (const ir::Node *Launch : From->Kernels.lookup(&Mark)) {
      if (!From->Copies || !From->Copies->Launches.contains(Launch))
        continue;
      const residency::Traffic &Copied = From->Copies->Launches.find(Launch)->second;
      if (Largest && advice::magnitude(Copied.BytesIn, Copied.BytesOut) <=
                         advice::magnitude(Largest->BytesIn, Largest->BytesOut))
        continue;
      Largest = &Copied;
      Out.DeclaredIn = Figure::of(Copied.BytesIn, From->Tree.Sizes);
      Out.DeclaredOut = Figure::of(Copied.BytesOut, From->Tree.Sizes);
      if (Own) // A caller's names for the arrays are not this function's.
        addDeclared(Copied, From->Tree.Sizes, Out.Arrays);
    }
}

void FunctionSurvey::measureWhole() {
  Sized &Chosen = *std::ranges::max_element(Sizings, {}, [](Sized &Each) {
    return std::pair(Each.Valid, claimToBeLargest(polyhedral::measureFootprint(*Each.In, {})));
  });
  const polyhedral::Footprint &Measured = polyhedral::measureFootprint(*Chosen.In, {});
  Whole = {.Name = Of.Code->Name,
           .Where = Of.Code->Where,
           .BytesIn = Figure::of(Measured.BytesIn, Chosen.Sizes),
           .BytesOut = Figure::of(Measured.BytesOut, Chosen.Sizes),
           .Launches = Figure::of(countLaunches({Of.Tree, &*Chosen.In}, {}), Chosen.Sizes),
           .Arrays = arraysOf(Measured, Chosen.Sizes)};
  std::tie(Whole->QualifiedName, Whole->Instantiation) =
      ir::splitInstantiation(Of.Code->QualifiedName);
}

void FunctionSurvey::measureCopies(result::Function &Out) {
  if ((Own && Own->Crashed) ||
      llvm::any_of(AllCalls, [](const Reach *Each) { return Each->From->Crashed; })) {
    Out.DeclaredIn = Out.DeclaredOut = notFollowed(Out.Where);
    return;
  }
  const CallTransfers *Largest = Own && Own->Copies ? &Own->Copies->Whole : nullptr;
  const Reach *Call = nullptr;
  for (const Reach *Each : AllCalls) {
    if (!Each->From->Copies || !Each->From->Copies->Calls.contains(Each->Path.back()))
      continue;
    const CallTransfers &Copied = Each->From->Copies->Calls.find(Each->Path.back())->second;
    if (!Largest || advice::magnitude(Copied.Declared.BytesIn, Copied.Declared.BytesOut) >
                        advice::magnitude(Largest->Declared.BytesIn, Largest->Declared.BytesOut)) {
      Largest = &Copied;
      Call = Each;
    }
  }
  if (!Largest)
    return;
  Root &From = Call ? *Call->From : *Own;
  const Bindings &Sizes = From.Tree.Sizes;
  Out.DeclaredIn = Figure::of(Largest->Declared.BytesIn, Sizes);
  Out.DeclaredOut = Figure::of(Largest->Declared.BytesOut, Sizes);
  Out.ExcessTransfer = Largest->ExcessTime;
  if (Call && (!Out.Launches.Value || Out.Launches.Is != Bound::Exact))
    Out.Launches = Figure::of(countLaunches({&From.Tree, &From.In}, Call->Path), Sizes);
  if (const auto &Needed = Largest->Needed) {
    Out.BytesIn = Figure::of(Needed->BytesIn, Sizes);
    Out.BytesOut = Figure::of(Needed->BytesOut, Sizes);
    Out.Arrays.clear();
    for (const residency::ArrayTraffic &Each : Needed->Arrays)
      Out.Arrays.push_back(
          {Each.Target->Name, Figure::of(Each.BytesIn, Sizes), Figure::of(Each.BytesOut, Sizes)});
    addDeclared(Largest->Declared, Sizes, Out.Arrays);
  }
}

} // namespace offload::advice
