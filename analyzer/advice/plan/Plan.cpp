#include "analyzer/advice/plan/Plan.h"

#include "analyzer/advice/plan/Totals.h"

#include "llvm/ADT/StringSet.h"

namespace offload::advice {

using namespace plan;

/// Each round leaves at least one more loop behind. Programs settle in a few.
constexpr unsigned MaxRounds = 64;

/// Another choice is laid out only if it may save this share of the program's time.
constexpr double WorthTrying = 0.005;

static bool isAt(const ir::RegionMark &Mark, const Location &Where) {
  return Mark.Where.File == Where.File && Mark.Where.Begin == Where.Begin;
}

Planner::Planner(llvm::ArrayRef<Subject> Subjects, const Targets &Machines,
                 const PlanRequest &Asked, Notation &Source)
    : Subjects(Subjects), Machines(Machines), Asked(Asked) {
  findPrograms();
  Arranged.emplace(Subjects, Entries, Source);
}

/// A function that is asked for by name gets its sizes from its first call.
void Planner::findPrograms() {
  const bool HasMain =
      llvm::any_of(Subjects, [](const Subject &Subject) { return Subject.Tree->IsMain; });
  for (const Subject &Function : Subjects) {
    bool IsStart =
        Asked.FromReported || (HasMain && !Asked.All ? Function.Tree->IsMain : Function.IsRoot);
    if (Asked.Only)
      IsStart = llvm::any_of(regionsOf(Function.Code->Key, *Function.Tree),
                             [&](const auto &Region) { return isAt(*Region.first, Asked.Only); });
    if (!IsStart || !Function.Reported || usesDevice(*Function.Tree))
      continue;
    Entries.push_back(&Function);
    const ir::EffectTree *Tree = Function.Tree;
    NodePath Start;
    for (const Subject &Caller : Function.IsRoot ? llvm::ArrayRef<Subject>() : Subjects)
      ir::walk(Caller.Tree->Body, [&](ir::Path At) {
        const auto *Called = At.back()->as<ir::Call>();
        if (Caller.IsRoot && Start.empty() && Called && Called->Callee == Function.Tree->Function)
          std::tie(Tree, Start) = std::pair(Caller.Tree, At.vec());
        return Caller.IsRoot && Start.empty();
      });
    Programs.emplace_back(Function, *Tree, std::move(Start), Machines);
  }
}

/// A loop has one directive, so it must be safe in every call: also in those of other programs,
/// and where arguments overlap.
void Planner::refuseUnsafeCalls() {
  for (Program &Whole : Programs)
    for (const PricedLoop &Loop : Whole.Loops)
      if (Loop.Stays && Moved.contains(Loop.mark()))
        Refused.try_emplace(Loop.mark(), *Loop.Stays);
  llvm::DenseMap<const ir::RegionMark *, const Kernel *> Written;
  for (const FunctionLayout &Function : Arranged->Functions)
    for (const Kernel &Kernel : Function.Kernels)
      Written[&Kernel.mark()] = &Kernel;
  for (const Subject &Caller : Subjects) {
    if (!Caller.IsRoot || !holdsMoved(Caller.Tree->Body, Moved))
      continue;
    const auto Planned = llvm::find_if(
        Programs, [&](const Program &Program) { return &Program.Tree == Caller.Tree; });
    std::optional<polyhedral::Context> Fresh;
    polyhedral::Context &Ctx =
        Planned != Programs.end() ? Planned->Ctx : Fresh.emplace(*Caller.Tree, Caller.Tree->Sizes);
    ir::walk(Caller.Tree->Body, [&](ir::Path At) {
      const auto *Marked = At.back()->as<ir::Region>();
      const Kernel *Own = Marked ? Written.lookup(Marked->Mark) : nullptr;
      if (!Own)
        return true;
      const auto There = makeKernel(Ctx, At.vec());
      if (const auto *Why = std::get_if<Refusal>(&There))
        Refused.try_emplace(Marked->Mark, *Why);
      else if (std::get<Kernel>(There).Sharing->Reductions.size() >
                   Own->Sharing->Reductions.size() ||
               (!std::get<Kernel>(There).Atomic.empty() && Own->Atomic.empty()))
        Refused.try_emplace(
            Marked->Mark, Refusal{{Marked->Mark->Where, "one call passes it arrays that overlap"}});
      return false;
    });
  }
}

/// Moved must be laid out, and is so afterwards unless this fails.
bool Planner::improve(const Choices &Posed) {
  if (Asked.All || Moved.empty())
    return true;
  double Now = 0;
  auto TimeWith = [&](const Marks &Tried) {
    double After = Now = 0;
    for (Program &Whole : Programs) {
      const result::Plan Sum = addUp(Whole, Tried, Arranged->Functions);
      Now += Sum.TimeNow;
      After += Sum.TimeAfter;
    }
    return After;
  };
  const double First = TimeWith(Moved);
  bool Disturbed = false;
  Moved = Posed.choose(WorthTrying * First, [&](const Marks &Tried) {
    if (Tried == Moved)
      return First - Now;
    Disturbed = true;
    Refusals Unwritable;
    const double After = Arranged->arrange(Tried, Unwritable) ? TimeWith(Tried) : HUGE_VAL;
    return After - Now;
  });
  return !Disturbed || Arranged->arrange(Moved, Refused);
}

bool Planner::refuseUnprofitable() {
  const size_t Before = Refused.size();
  for (Program &Whole : Programs)
    if (const result::Plan Sum = addUp(Whole, Moved, Arranged->Functions);
        Sum.MovedTimeAfter > Sum.MovedTimeNow)
      for (const PricedLoop &Loop : Whole.Loops)
        if (Moved.contains(Loop.mark()))
          Refused.try_emplace(
              Loop.mark(),
              Refusal{{Loop.mark()->Where, "its data cannot stay on the device between launches"},
                      "keep other uses of its arrays out of the loop around it"});
  return Refused.size() > Before;
}

void Planner::refuseUnasked() {
  if (!Asked.Only && Asked.Withheld.empty())
    return;
  for (const Subject &Subject : Subjects)
    ir::walk(Subject.Tree->Body, [&](ir::Path At) {
      const auto *Marked = At.back()->as<ir::Region>();
      if (!Marked)
        return true;
      if (Asked.Only && !isAt(*Marked->Mark, Asked.Only))
        Refused.try_emplace(Marked->Mark);
      for (const Remark &Why : Asked.Withheld)
        if (isAt(*Marked->Mark, Why.Where))
          Refused.try_emplace(Marked->Mark, Refusal{Why});
      return true;
    });
}

/// A function that moves some loops also moves those that today's calls never reach. Left on the
/// host, they would each need updates.
void Planner::addUnreached() {
  Marks Reached;
  for (const Program &Whole : Programs)
    ir::walk(Whole.body(), [&](ir::Path At) {
      if (const auto *Marked = At.back()->as<ir::Region>())
        Reached.insert(Marked->Mark);
      return true;
    });
  llvm::StringSet<> Moving;
  for (const ir::RegionMark *Mark : Moved)
    Moving.insert(Mark->Function);
  for (const Subject &Subject : Subjects)
    ir::walk(Subject.Tree->Body, [&](ir::Path At) {
      const auto *Marked = At.back()->as<ir::Region>();
      if (Marked && Moving.contains(Subject.Code->Key) && !Reached.contains(Marked->Mark) &&
          !Refused.contains(Marked->Mark))
        Moved.insert(Marked->Mark);
      return !At.back()->as<ir::Call>() && !(Marked && Moved.contains(Marked->Mark));
    });
}

void Planner::run(const Runner &Run) {
  refuseUnasked();
  for (unsigned Round = 0; Round < MaxRounds; ++Round) {
    Run.InParallel(Programs.size(), [&](size_t Index) {
      Program &Whole = Programs[Index];
      if (!Run.Safely(*Whole.Function.Code, [&] { Whole.findLoops(Refused, Asked.All); }))
        Whole.Loops.clear();
    });
    const Choices Posed(Programs, Asked.All);
    Moved = Posed.choose();
    if (Asked.All)
      addUnreached();
    const size_t Before = Refused.size();
    if (Arranged->arrange(Moved, Refused) && improve(Posed))
      refuseUnsafeCalls();
    if (Refused.size() == Before && (Asked.All || !refuseUnprofitable())) {
      Crowded = Posed.chooseWithoutLimit();
      return;
    }
  }
  Moved.clear();
  Arranged->arrange(Moved, Refused);
}

static std::optional<result::Plan> describeProgram(Program &Whole, const Marks &Moved,
                                                   const Marks &Crowded,
                                                   llvm::ArrayRef<FunctionLayout> Functions,
                                                   RegionIds IdOf) {
  result::Plan Sum = addUp(Whole, Moved, Functions);
  if (Sum.PricedLoops == 0 && !holdsMoved(Whole.body(), Moved))
    return std::nullopt;
  listMoves(Whole, Moved, IdOf, Sum);
  for (auto &[Mark, Left] : listStays(Whole, Moved, Crowded))
    if (matters(Left, Sum)) {
      Left.Region = IdOf(*Mark);
      Sum.Stays.push_back(std::move(Left));
    }
  return Sum;
}

std::vector<result::Plan> Planner::describe(RegionIds IdOf) {
  std::vector<result::Plan> Plans;
  for (Program &Whole : Programs)
    if (auto Made = describeProgram(Whole, Moved, Crowded, Arranged->Functions, IdOf))
      Plans.push_back(std::move(*Made));
  return Plans;
}

std::vector<Remark> Planner::listRefused() {
  std::vector<Remark> Listed;
  Marks Seen;
  for (const Subject &Subject : Subjects)
    if (Subject.IsRoot && Subject.Reported && usesDevice(*Subject.Tree))
      Listed.push_back(
          {Subject.Code->Where, quoted(Subject.Code->Name) + " uses a device already"});
  for (Program &Whole : Programs)
    for (const auto &[Mark, Left] : listStays(Whole, Moved, Crowded)) {
      const auto &[Where, Why] = Left.Reason;
      if (!Why.empty() && Seen.insert(Mark).second)
        Listed.push_back({Mark->Where, Why +
                                           (Where && Where.Line != Mark->Where.Line
                                                ? " (line " + std::to_string(Where.Line) + ")"
                                                : "") +
                                           (Left.WouldChange.empty() ? "" : "; ") +
                                           Left.WouldChange});
    }
  return Listed;
}

std::vector<result::Plan> planPrograms(llvm::ArrayRef<Subject> Subjects, const Targets &Machines,
                                       const PlanRequest &Asked, const Runner &Run,
                                       RegionIds IdOf) {
  Notation Anything;
  Planner Chosen(Subjects, Machines, Asked, Anything);
  Chosen.run(Run);
  return Chosen.describe(IdOf);
}

StandalonePlan standalonePlanOf(const Subject &Root, const Targets &Machines, RegionIds IdOf) {
  Program Whole(Root, *Root.Tree, {}, Machines);
  Whole.findLoops(Refusals(), /*EveryLevel=*/false);
  StandalonePlan Seen{.WithoutMoves = describeProgram(Whole, {}, {}, {}, IdOf)};
  std::set<std::string> Owners;
  for (const PricedLoop &Loop : Whole.Loops) {
    if (Loop.Stays)
      continue;
    Seen.Gains |= Loop.Host > Loop.Device;
    Owners.insert(Loop.mark()->Function);
    ir::walk(Loop.Path.back()->as<ir::Region>()->Body, [&](ir::Path At) {
      if (const auto *Inner = At.back()->as<ir::Region>())
        Owners.insert(Inner->Mark->Function);
      return true;
    });
  }
  Seen.Owners.assign(Owners.begin(), Owners.end());
  return Seen;
}

} // namespace offload::advice
