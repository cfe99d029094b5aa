// Functions are laid out callers first, so that each knows what is on the device when it starts.
// Where its calls disagree about that, or it cannot do its part, its duty changes and all starts
// again.

#include "analyzer/advice/plan/Scopes.h"

namespace offload::advice::plan {
namespace {

using Objects = std::set<const ir::Object *>;
/// The file and offset of an access, and whether it writes: the same in every tree that holds it.
using Site = std::tuple<const char *, unsigned, bool>;

/// In `g->u[i]` the pointer is read at the element's own place, and only the element counts.
std::map<Site, Objects> objectsBySite(llvm::ArrayRef<ir::Node> Nodes) {
  std::map<Site, Objects> Elements, Scalars;
  forEachNode(Nodes, [&](ir::Path At) {
    const Location &Where = At.back()->Where;
    const auto *Touch = At.back()->as<ir::Access>();
    if (const auto *Born = At.back()->as<ir::Alloc>())
      Scalars[{Where.File.data(), Where.Begin, true}].insert(Born->Target);
    forEachTouch(*At.back(), [&](const ir::Object *Target, bool Writes) {
      (Touch && Touch->Scalar ? Scalars : Elements)[{Where.File.data(), Where.Begin, Writes}]
          .insert(Target);
    });
  });
  Elements.merge(Scalars);
  return Elements;
}

/// What the calls of a function leave on the device.
class Arrival {
public:
  explicit Arrival(const ir::EffectTree &Callee) : Inside(objectsBySite(Callee.Body)) {
    forEachNode(Callee.Body, [&](ir::Path At) {
      if (const auto *Made = At.back()->as<ir::Alloc>())
        Born.insert(Made->Target);
    });
  }

  void add(const Step &Call, const Residents &AtCall) {
    const std::map<Site, Objects> Outside = objectsBySite(Call.Nodes);
    for (const auto &[Own, Theirs] : correspond(Outside))
      for (const ir::Object *Target : Theirs)
        if (AtCall.contains(Target))
          Held[Own] |= AtCall.lookup(Target);
        else
          NotHeld.insert(Own);
    for (const auto &[Where, Theirs] : Outside)
      Unforeseen |= !Inside.contains(Where) &&
                    llvm::any_of(Theirs, [&](auto *Target) { return AtCall.contains(Target); });
  }

  Residents Held;
  Objects NotHeld;
  Objects Born; ///< The function allocates these.
  bool Overlaps = false;
  /// A call touches a held array where the function's own tree does not, as in a callback.
  bool Unforeseen = false;

private:
  /// For each array that outlives the function, what it may be in a caller's tree:
  /// whatever the same accesses touch there.
  std::map<const ir::Object *, Objects> correspond(const std::map<Site, Objects> &Outside) const {
    std::map<const ir::Object *, Objects> Found;
    for (const auto &[Where, Own] : Inside) {
      const auto There = Outside.find(Where);
      for (const ir::Object *Target : There == Outside.end() ? Objects() : Own) {
        if (Target->Kind == ir::Object::Storage::Local)
          continue;
        Objects &Known = Found[Target], Both;
        std::ranges::set_intersection(Known, There->second, std::inserter(Both, Both.end()));
        if (Both.empty())
          Known.insert(There->second.begin(), There->second.end());
        else
          Known = std::move(Both);
      }
    }
    return Found;
  }

  std::map<Site, Objects> Inside;
};

} // namespace

/// One attempt to lay out a set of loops.
class Layouts::Attempt {
public:
  Attempt(Layouts &Owner, const Marks &Moved, Refusals &Refused)
      : Owner(Owner), Moved(Moved), Refused(Refused), RefusedBefore(Refused.size()) {}

  bool run() {
    for (const Subject &Subject : Owner.Subjects)
      addCalleesFirst(Subject);
    std::ranges::reverse(Order);
    refuseUnwritten();
    for (const Subject *Entry : Owner.Entries)
      DutyOf.ByFunction[Entry->Tree->Function] = Duty::Itself;
    while (Refused.size() == RefusedBefore && !layOutAll())
      ;
    return Refused.size() == RefusedBefore;
  }

private:
  struct Function {
    std::unique_ptr<FunctionSteps> Steps;
    FunctionLayout Bare; ///< With its kernels only.
  };

  void refuseAllIn(llvm::ArrayRef<ir::Node> Nodes, const Refusal &Why) {
    forEachNode(Nodes, [&](ir::Path At) {
      if (const auto *Marked = At.back()->as<ir::Region>(); Marked && Moved.contains(Marked->Mark))
        Refused.try_emplace(Marked->Mark, Why);
    });
  }

  void addKernel(const Step &At, FunctionLayout &Into) {
    auto Judged = makeKernel(*Into.Ctx, At.path());
    const auto *Safe = std::get_if<Kernel>(&Judged);
    std::optional<Refusal> Why = Safe ? Owner.Source.check(Into, *Safe) : std::get<Refusal>(Judged);
    if (!Why && Safe->mark().Function != Into.Function->Code->Key)
      Why = Refusal{{At.Where.First, "it is in a lambda"}, "move it to a function"};
    if (Why) {
      Refused.try_emplace(At.Nodes.front().as<ir::Region>()->Mark, std::move(*Why));
      return;
    }
    refuseAllIn(At.Nodes.front().as<ir::Region>()->Body,
                {{At.Where.First, "it is also called from a loop that runs on the device"}});
    Into.Kernels.emplace_back(*Safe).ValuesSent = Owner.Source.valuesSent(Into, *Safe);
  }

  void addCalleesFirst(const Subject &Fn) {
    if (!Seen.insert(&Fn).second || !holdsMoved(Fn.Tree->Body, Moved))
      return;
    polyhedral::Context &Ctx = Owner.Contexts.try_emplace(&Fn, *Fn.Tree).first->second.Ctx;
    Function Made{std::make_unique<FunctionSteps>(Fn, Ctx, Moved), {&Fn, &Ctx}};
    if (Fn.HasUnseenCallers)
      DutyOf.ByFunction[Fn.Tree->Function] = Duty::Itself;
    if (usesDevice(*Fn.Tree))
      refuseAllIn(Fn.Tree->Body,
                  {{Fn.Code->Where, quoted(Fn.Code->Name) + " uses a device already"}});
    if (llvm::count_if(Owner.Subjects, [&](const Subject &Subject) {
          return Subject.Code->Where == Fn.Code->Where;
        }) > 1)
      refuseAllIn(Fn.Tree->Body,
                  {{Fn.Code->Where, quoted(Fn.Code->Name) + " is compiled more than once"},
                   "keep one instantiation, in one file"});
    for (const Step *Anchor : Made.Steps->Anchors) {
      Made.Bare.Anchors.push_back(Anchor->Where.First);
      const Subject *Callee = calleeOf(*Anchor);
      if (Anchor->Kind == Step::Kind::Kernel)
        addKernel(*Anchor, Made.Bare);
      else if (Callee && Made.Steps->isInFunction(Anchor->Where.First))
        addCalleesFirst(*Callee);
      else
        refuseAllIn(Anchor->Nodes, {{Anchor->Where.First, "it is reached through a lambda"},
                                    "move it to a function that is called by its name"});
    }
    Order.push_back(std::move(Made));
  }

  /// A caller's tree may have a loop that its function's own has not, as under `if (x == y)`.
  void refuseUnwritten() {
    if (Refused.size() > RefusedBefore)
      return;
    Marks Unwritten = Moved;
    for (const Function &Function : Order)
      for (const Kernel &Written : Function.Bare.Kernels)
        Unwritten.erase(&Written.mark());
    for (const ir::RegionMark *Mark : Unwritten)
      Refused.try_emplace(Mark, Refusal{{Mark->Where, "only some calls reach it, through arrays "
                                                      "that overlap or a pointer to a function"}});
  }

  const Subject *calleeOf(const Step &At) const {
    return At.Kind == Step::Kind::Call ? Owner.ByKey.lookup(At.Callees.front()) : nullptr;
  }

  /// Moves \p Function's duty on to \p AtLeast or beyond. Past the last, the loops in \p Nodes
  /// stay.
  bool escalate(const Subject &Function, Duty AtLeast, llvm::ArrayRef<ir::Node> Nodes,
                const Refusal &Why) {
    Duty &Own = DutyOf.ByFunction[Function.Tree->Function];
    if (Own == Duty::Itself)
      refuseAllIn(Nodes, Why);
    Own = Own < AtLeast ? AtLeast : Duty::Itself;
    return false;
  }

  bool takeBack(const Subject &Function, const Refusal &Why) {
    if (!DutyOf.TakeBack.insert(Function.Tree->Function).second)
      refuseAllIn(Function.Tree->Body, Why);
    return false;
  }

  /// Fails if it changes a duty or has none left to try; run() then starts again or gives up.
  bool layOut(const Function &Next, std::map<const Subject *, Arrival> &Arrivals) {
    const Subject &Function = *Next.Bare.Function;
    const Arrival &Given = Arrivals.at(&Function);
    const Refusal Unsettled{
        {Function.Code->Where, "the calls of " + quoted(Function.Code->Name) +
                                   " pass arrays that overlap or cannot be mapped"}};
    if (Given.Unforeseen)
      return escalate(Function, Duty::Itself, Function.Tree->Body, Unsettled);
    for (const ir::Object *Target : Given.NotHeld)
      if (Given.Born.contains(Target) && Given.Held.contains(Target))
        return takeBack(Function, Unsettled);
    for (const ir::Object *Target : Given.NotHeld)
      if (!Given.Born.contains(Target) && (Given.Overlaps || Given.Held.contains(Target)) &&
          touchOf(Next.Steps->Body, {Target}).Device)
        return escalate(Function, Duty::Callers, Function.Tree->Body, Unsettled);

    Residents Held = Given.Held;
    for (auto &[Target, Newer] : Held) // Its own tree takes the arrays to be distinct.
      Newer |= Given.Overlaps;
    FunctionLayout &Made = Owner.Functions.emplace_back(Next.Bare);
    Made.Overlaps = Given.Overlaps;
    const PlacedScopes Placed = placeScopes(*Next.Steps, Held, DutyOf, Owner.Source, Made);
    if (!Placed.HandsOver)
      return takeBack(Function, Unsettled);
    if (!Placed.KeepsCurrent)
      return escalate(Function, Duty::Itself, Function.Tree->Body, Unsettled);
    for (const auto &[At, Why] : Placed.Unmapped) {
      if (DutyOf.of(Function.Tree->Function) == Duty::Either)
        return escalate(Function, Duty::Callers, At->Nodes, Why);
      if (const Subject *Callee = calleeOf(*At))
        return escalate(*Callee, Duty::Itself, At->Nodes, Why);
      refuseAllIn(At->Nodes, Why);
    }
    for (const Step *Anchor : Next.Steps->Anchors)
      if (const Subject *Callee = calleeOf(*Anchor)) {
        Arrivals.at(Callee).add(*Anchor, Placed.AtCalls.lookup(Anchor));
        Arrivals.at(Callee).Overlaps |= Given.Overlaps || Owner.Overlapping.contains(Callee);
      }
    return true;
  }

  bool layOutAll() {
    Owner.Functions.clear();
    std::map<const Subject *, Arrival> Arrivals;
    for (const Subject &Subject : Owner.Subjects)
      if (holdsMoved(Subject.Tree->Body, Moved))
        Arrivals.try_emplace(&Subject, *Subject.Tree);
    return llvm::all_of(Order,
                        [&](const Function &Function) { return layOut(Function, Arrivals); });
  }

  Layouts &Owner;
  const Marks &Moved;
  Refusals &Refused;
  const size_t RefusedBefore;
  llvm::DenseSet<const Subject *> Seen;
  std::vector<Function> Order;
  Duties DutyOf;
};

Layouts::Layouts(llvm::ArrayRef<Subject> Subjects, llvm::ArrayRef<const Subject *> Entries,
                 Notation &Source)
    : Subjects(Subjects), Entries(Entries), Source(Source) {
  for (const Subject &Subject : Subjects)
    ByKey[Subject.Tree->Function] = &Subject;
  for (const Subject &Subject : Subjects)
    ir::walk(Subject.Tree->Body, [&](ir::Path At) {
      if (const auto *Called = At.back()->as<ir::Call>(); Called && Called->Overlaps)
        Overlapping.insert(ByKey.lookup(Called->Callee));
      return Subject.IsRoot;
    });
}

bool Layouts::arrange(const Marks &Moved, Refusals &Refused) {
  return Attempt(*this, Moved, Refused).run();
}

} // namespace offload::advice::plan
