//===- Lifetimes.cpp - A runtime's memory is used after it is freed -------===//

#include "analyzer/residency/rules/Lifetimes.h"
#include "analyzer/residency/Survey.h"

#include "llvm/Support/SaveAndRestore.h"

namespace offload::residency {
namespace {

bool isFromRuntime(const ir::Object *Target) {
  using enum ir::Space;
  return Target && Target->Kind == ir::Object::Storage::Heap &&
         llvm::is_contained({Device, Pinned, Managed}, Target->AddressSpace);
}

class LifetimeChecker {
public:
  LifetimeChecker(const ir::EffectTree &Tree, const Bindings &Sizes, Findings &Out)
      : Sizes(Sizes), Out(Out), Freeing(nodesLeadingTo(Tree.Body, [](const ir::Node &Subject) {
          return Subject.as<ir::Free>() && isFromRuntime(Subject.as<ir::Free>()->Target);
        })) {}

  void walk(const ir::Block &Nodes) {
    for (const ir::Node &Subject : Nodes) {
      if (Freed.empty() && !Freeing.contains(&Subject))
        continue;
      Path.push_back(&Subject);
      visit(Subject);
      Path.pop_back();
    }
  }

private:
  void visit(const ir::Node &Subject) {
    if (const auto *Made = Subject.as<ir::Alloc>()) {
      Freed.erase(Made->Target);
    } else if (const auto *Released = Subject.as<ir::Free>()) {
      visitFree(Subject, Released->Target);
    } else if (const auto *Touch = Subject.as<ir::Access>()) {
      if (isPositive(Touch->Bytes))
        check(Touch->At.Target, Touch->Write ? "written" : "read");
    } else if (const auto *Copy = Subject.as<ir::Transfer>(); Copy && isPositive(Copy->Bytes)) {
      check(Copy->From.Target, "copied from");
      check(Copy->To.Target, "copied to");
    } else if (const auto *Choice = Subject.as<ir::Branch>()) {
      visitBranch(*Choice);
    } else if (const auto *Repeated = Subject.as<ir::Loop>()) {
      visitLoop(*Repeated);
    } else {
      const llvm::SaveAndRestore Inside(Kernel, !Kernel && isKernel(Subject) ? &Subject : Kernel);
      for (const ir::Block *Inner : ir::children(Subject))
        walk(*Inner);
    }
  }

  void visitFree(const ir::Node &Subject, const ir::Object *Target) {
    if (!isFromRuntime(Target))
      return;
    // Pinned memory has a second name on the device, which programs try to free as well.
    if (Target->AddressSpace != ir::Space::Pinned)
      check(Target, "freed again");
    Freed.try_emplace(Target, Subject.Where);
  }

  /// At the bound sizes, and at large values of the others.
  bool isPositive(const Expr &Amount) const {
    return Sizes.apply(leadingPiece(less(0, Amount), Sizes)) == 1;
  }

  /// \p Nodes may never run, so no free from outside them is known to matter there. Nor does any of
  /// theirs afterwards.
  void walkApart(const ir::Block &Nodes) {
    const llvm::SaveAndRestore Outside(Freed, decltype(Freed)());
    walk(Nodes);
  }

  void visitBranch(const ir::Branch &Choice) {
    const Expr Holds = Sizes.apply(isTrue(Choice.Condition));
    if (Holds.constant())
      return walk(Holds == 1 ? Choice.Then : Choice.Else);
    // Some thread passes the test that keeps a kernel within its bounds.
    const bool IsBoundsTest =
        Kernel && !Holds.hasData() && llvm::all_of(conjuncts(Holds), [&](const Expr &Part) {
          return Part.is(ExprKind::NonNegative) && (Part.loops() & loopsFrom(KernelDepth));
        });
    IsBoundsTest ? walk(Choice.Then) : walkApart(Choice.Then);
    walkApart(Choice.Else);
  }

  void visitLoop(const ir::Loop &Repeated) {
    const llvm::SaveAndRestore Depth(KernelDepth, Kernel ? KernelDepth : Repeated.Depth + 1);
    const Expr Trips = Sizes.apply(Repeated.End - Repeated.Begin);
    if (Trips.constant() && !isPositive(Trips))
      return;
    const bool HasTrips = Kernel ? !Trips.hasData() : isPositive(Trips);
    if (!HasTrips || Repeated.StopsEarly)
      return walkApart(Repeated.Body);
    const size_t Before = Freed.size();
    walk(Repeated.Body);
    if (Freed.size() > Before && isPositive(Trips - 1))
      walk(Repeated.Body);
  }

  void check(const ir::Object *Target, llvm::StringRef How) {
    const auto Found = Freed.find(Target);
    if (Found == Freed.end() || !Reported.insert(Target).second)
      return;
    Finding Defect{
        .Id = FindingId::UseAfterFree,
        .Where = Kernel ? placeOf(*Kernel->as<ir::Region>()) : Path.back()->Where,
        .Subject = Target->Name,
        .Message = quoted(Target->Name) + " is " + How.str() + (Kernel ? " by this kernel" : "") +
                   " after it has been freed",
        .Notes = {{Found->second, "it is freed here"}, {Target->Declared, "it is allocated here"}},
        .Path = Path};
    if (Kernel)
      Defect.Notes.push_back({Path.back()->Where, "the device uses it here"});
    addOnce(Out, std::move(Defect));
  }

  const Bindings &Sizes;
  Findings &Out;
  const NodeSet Freeing;
  std::vector<const ir::Node *> Path;
  const ir::Node *Kernel = nullptr;
  unsigned KernelDepth = 0; ///< The number of the host's loops around the node at hand.
  llvm::DenseMap<const ir::Object *, Location> Freed;
  llvm::DenseSet<const ir::Object *> Reported;
};

} // namespace

void findUsesAfterFree(const ir::EffectTree &Tree, const Bindings &Sizes, Findings &Out) {
  LifetimeChecker(Tree, Sizes, Out).walk(Tree.Body);
}

} // namespace offload::residency
