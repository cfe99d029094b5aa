#include "analyzer/residency/placement/Guards.h"

namespace offload::residency::placement {
namespace {

using Pairs = std::vector<std::pair<Section, Section>>;

/// More tests than this would bury the code that they guard.
constexpr size_t MaxPairs = 66;

class GuardFinder {
public:
  GuardFinder(const Uses &Index, Placement &Into) : Index(Index), Into(Into) {}

  void run() {
    for (Run &Whole : Index.Runs.runs())
      if (llvm::any_of(Whole.Trace->tree().Objects, isUnknown))
        visit(*Whole.InOrder.front());
    for (const KernelUse &Kernel : Index.Kernels)
      if (!tryGuard(StatementRange(Kernel.Loop)))
        Into.Refused.emplace_back(
            Kernel.Loop, "its arrays may overlap, and their extents are not known for a test");
    for (const KernelUse &Kernel : Index.Kernels)
      if (!Kernel.Conditions.empty() || !Kernel.Flags.empty()) {
        Guard &Own = ownGuardOf(StatementRange(Kernel.Loop));
        Own.Conditions = Kernel.Conditions;
        Own.Flags = Kernel.Flags;
        if (Own.Apart.empty())
          Own.Detour = detourOf(Kernel);
      }
  }

private:
  std::optional<std::vector<DataClause>> detourOf(const KernelUse &Kernel) const {
    const StatementRange Over(Kernel.Loop);
    const Accesses &Touched = Index.Words.accessesOf(Over);
    const auto Launches = Index.Runs.instancesOf(Kernel.Loop);
    // The updates are for the kernel's arrays, and its old text may touch others.
    if (!Touched.AllAreNamed || !Index.admitsDirectives(Over) ||
        llvm::any_of(Kernel.NotMapped, [&](const ir::Object *Other) {
          return !Kernel.Flags.empty() && Index.Mapped.contains(Other);
        }))
      return std::nullopt;
    std::vector<DataClause> Updates;
    for (const ir::Named &Name : Kernel.Arrays) {
      const bool DeviceWrites = llvm::any_of(Launches, [&](const Instance *Launch) {
        return llvm::any_of(
            Index.Words.targetsOf(Name, *Launch).Places,
            [&](const ir::Pointer &At) { return !Index[At.Target].Writers.empty(); });
      });
      if (!DeviceWrites)
        continue;
      const NamedAccess *Own = Touched.find(Name);
      if (!Own || !Own->Touched || !llvm::all_of(Launches, [&](const Instance *Launch) {
            return Index.hasCurrentBounds(*Own->Touched, *Launch);
          }))
        return std::nullopt;
      Updates.push_back({ClauseKind::Update, Over, *Own->Touched, Own->Writes, /*From=*/true});
    }
    return Updates;
  }

  Guard &ownGuardOf(StatementRange Over) {
    const auto Found = std::ranges::find(Into.Guards, Over, &Guard::Over);
    return Found != Into.Guards.end() ? *Found : Into.Guards.emplace_back(Guard{Over});
  }

  /// The widest statements are tried first, since data can only stay on the device under one guard.
  void visit(Instance &Statement) {
    const auto Launching = llvm::filter_to_vector(Statement.Children, [&](const Instance *Child) {
      return Index.launches(*Child->Owner, *Child);
    });
    if (Launching.empty() || Index.kernelAt(Statement.Source))
      return;
    if (Statement.Source->Kind == ir::SourceKind::Block &&
        (Launching.size() > 1 || repeats(*Launching.front()))) {
      const StatementRange Over(Launching.front()->Source, Launching.back()->Source.Index);
      if (Into.guardAround(Over) || (Index.admitsDirectives(Over) && tryGuard(Over)))
        return;
    }
    for (Instance *Child : Launching)
      if (!repeats(*Child) || Child->isBody() ||
          !Index.admitsDirectives(StatementRange(Child->Source)) ||
          !tryGuard(StatementRange(Child->Source)))
        visit(*Child);
  }

  std::vector<Section> sectionsOf(const ir::Object *Target, StatementRange Over,
                                  const Instance &First) {
    const Accesses &Touched = Index.Words.accessesOf(Over);
    std::vector<Section> Found;
    for (const NamedAccess &Access :
         Touched.AllAreNamed ? llvm::ArrayRef(Touched.Arrays) : llvm::ArrayRef<NamedAccess>())
      if (leadsTo(Index.Words.targetsOf(Access.Array, First), Target)) {
        if (!Access.FromStart || !Index.hasCurrentBounds(*Access.FromStart, First))
          return {};
        Found.push_back(*Access.FromStart);
      }
    return Found;
  }

  static void addPair(const Section &Left, const Section &Right, Pairs &Apart) {
    if (Left != Right && !llvm::is_contained(Apart, std::pair(Left, Right)) &&
        !llvm::is_contained(Apart, std::pair(Right, Left)))
      Apart.emplace_back(Left, Right);
  }

  bool addArrays(StatementRange Over, llvm::ArrayRef<Instance *> Reached, Pairs &Apart) {
    const Run &Whole = *Reached.front()->Owner;
    const Span Within(Reached);
    const auto Objects = Index.objectsIn(Whole, Within);
    for (const ir::Object *Left : Objects)
      for (const ir::Object *Right : Objects) {
        if (!Index.isOnDevice(Left, Within) || !Whole.mayAlias(*Left, *Right) ||
            Index.touchIn(Right, Within).Born ||
            (Index.touchIn(Right, Within).OnlyScalars && !Whole.IsMain))
          continue;
        const auto Lefts = sectionsOf(Left, Over, *Reached.front()),
                   Rights = sectionsOf(Right, Over, *Reached.front());
        if (Lefts.empty() || Rights.empty())
          return false;
        for (const Section &One : Lefts)
          for (const Section &Other : Rights)
            addPair(One, Other, Apart);
      }
    return true;
  }

  /// A scalar behind a pointer or a reference may be an element of one of the arrays.
  bool addScalars(const KernelUse &Kernel, StatementRange Over, llvm::ArrayRef<Instance *> Reached,
                  Pairs &Apart) {
    const Span Within(Reached);
    for (const Instance *Launch : inSpan(Reached.front()->Owner->InOrder, Within))
      for (const ir::Named &Scalar : Launch->Source == Kernel.Loop ? llvm::ArrayRef(Kernel.Indirect)
                                                                   : llvm::ArrayRef<ir::Named>())
        for (const ir::Pointer &Holder : Index.holdersOf(Scalar, *Launch).Places) {
          if (!isUnknown(*Holder.Target) || Holder.Target->Restrict ||
              !(Scalar.IsVariable || Scalar.Text.starts_with("*")))
            continue;
          for (const ir::Object *Target : Index.objectsIn(*Launch->Owner, Within)) {
            if (Target == Holder.Target || !Index.isOnDevice(Target, Within) ||
                Target->ElementBytes != Scalar.PlainBytes || Target->Restrict ||
                !(isUnknown(*Target) || Target->Exposed) ||
                !(Index.touchIn(Target, Within).Writes ||
                  Index.touchIn(Holder.Target, Within).Writes))
              continue;
            const auto Parts = sectionsOf(Target, Over, *Reached.front());
            // The old text must stand beside the kernel, which a call that declares its result
            // cannot.
            if (Parts.empty() || Kernel.Loop.Fn != Over.Fn || Kernel.Loop->Loop->Call ||
                Scalar.Path->Declared > Over.text().Begin)
              return false;
            for (const Section &Part : Parts)
              addPair({.Array = Scalar}, Part, Apart);
          }
        }
    return true;
  }

  /// Succeeds without a guard where nothing may overlap.
  bool tryGuard(StatementRange Over) {
    if (Into.guardAround(Over))
      return true;
    const bool IsOneKernel = Over.First == Over.Last && Index.kernelAt(Over.first());
    Pairs Apart;
    for (const llvm::ArrayRef<Instance *> Reached : Index.Runs.instancesOf(Over)) {
      if (llvm::none_of(Reached.front()->Owner->Trace->tree().Objects, isUnknown))
        continue;
      const bool Hides = llvm::any_of(inSpan(Reached.front()->Owner->InOrder, Span(Reached)),
                                      [](const Instance *Inner) { return Inner->CallsUnseen; });
      if (!addArrays(Over, Reached, Apart) || (Hides && !Apart.empty() && !IsOneKernel) ||
          !llvm::all_of(Index.Kernels, [&](const KernelUse &Kernel) {
            return Kernel.Indirect.empty() || addScalars(Kernel, Over, Reached, Apart);
          }))
        return false;
    }
    auto Meets = [&](const Guard &Other) {
      return Other.Over.Fn == Over.Fn && Other.Over.First < Over.end() &&
             Over.First < Other.Over.end();
    };
    if (!Apart.empty() &&
        (llvm::any_of(Into.Guards, Meets) || (Apart.size() > MaxPairs && !IsOneKernel)))
      return false;
    if (!Apart.empty())
      Into.Guards.push_back({Over, std::move(Apart)});
    return true;
  }

  const Uses &Index;
  Placement &Into;
};

} // namespace

void findGuards(const Uses &Index, Placement &Into) { GuardFinder(Index, Into).run(); }

} // namespace offload::residency::placement
