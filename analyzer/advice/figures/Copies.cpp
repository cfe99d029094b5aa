#include "analyzer/advice/figures/Copies.h"

#include "analyzer/advice/figures/Describe.h"

#include "llvm/ADT/SetVector.h"

namespace offload::advice {
namespace {

using result::Figure;
using Roots = llvm::SmallSetVector<const Root *, 2>;

Roots rootsOnDevice(const Usage &Used) {
  Roots All;
  for (const Reach &Reach : Used.OnDevice)
    All.insert(&Reach.From());
  if (Used.Own)
    All.insert(Used.Own);
  return All;
}

bool wereFollowed(const Roots &All) {
  return llvm::all_of(All, [](const Root *Root) { return Root->Copies.has_value(); });
}

Figure notFollowed(const Location &Where) {
  return Figure::unknown({Where, "the copies could not be followed"});
}

bool exceeds(const residency::Traffic &Copied, const residency::Traffic &Other) {
  return magnitude(Copied.BytesIn, Copied.BytesOut) > magnitude(Other.BytesIn, Other.BytesOut);
}

/// Also adds the arrays that are copied and never touched.
void addDeclared(const residency::Traffic &Copied, const Bindings &Sizes,
                 std::vector<result::ArrayUse> &Arrays) {
  for (result::ArrayUse &Array : Arrays)
    Array.DeclaredIn = Array.DeclaredOut = Figure();
  for (const residency::ArrayTraffic &Array : Copied.Arrays) {
    if (!Array.Target)
      continue;
    auto Use = llvm::find_if(
        Arrays, [&](const result::ArrayUse &Known) { return Known.Name == Array.Target->Name; });
    if (Use == Arrays.end())
      Use = Arrays.insert(Use, {Array.Target->Name});
    Use->DeclaredIn = Figure::of(Array.BytesIn, Sizes);
    Use->DeclaredOut = Figure::of(Array.BytesOut, Sizes);
  }
}

} // namespace

void describeCopies(const ir::RegionMark &Mark, const Usage &Used, result::Region &Out) {
  const Roots All = rootsOnDevice(Used);
  if (!wereFollowed(All)) {
    if (Out.Offloaded)
      Out.DeclaredIn = Out.DeclaredOut = notFollowed(Mark.Where);
    return;
  }
  const residency::Traffic *Largest = nullptr;
  for (const Root *From : All)
    for (const ir::Node *Launch : From->Kernels.lookup(&Mark)) {
      const auto Found = From->Copies->Launches.find(Launch);
      if (Found == From->Copies->Launches.end() || (Largest && !exceeds(Found->second, *Largest)))
        continue;
      Largest = &Found->second;
      Out.DeclaredIn = Figure::of(Largest->BytesIn, From->Tree.Sizes);
      Out.DeclaredOut = Figure::of(Largest->BytesOut, From->Tree.Sizes);
      if (Used.Own) // A caller's names for the arrays are not this function's.
        addDeclared(*Largest, From->Tree.Sizes, Out.Arrays);
    }
}

const Reach *describeCopies(const Usage &Used, result::Function &Out) {
  if (!wereFollowed(rootsOnDevice(Used))) {
    Out.DeclaredIn = Out.DeclaredOut = notFollowed(Out.Where);
    return nullptr;
  }
  const CallTransfers *Largest = Used.Own ? &Used.Own->Copies->Whole : nullptr;
  const Reach *Call = nullptr;
  for (const Reach &Reach : Used.OnDevice) {
    const auto &ByCall = Reach.From().Copies->Calls;
    if (const auto Found = ByCall.find(Reach.path().back());
        Found != ByCall.end() && (!Largest || exceeds(Found->second.Declared, Largest->Declared))) {
      Largest = &Found->second;
      Call = &Reach;
    }
  }
  if (!Largest)
    return nullptr;
  const Bindings &Sizes = (Call ? Call->From() : *Used.Own).Tree.Sizes;
  Out.DeclaredIn = Figure::of(Largest->Declared.BytesIn, Sizes);
  Out.DeclaredOut = Figure::of(Largest->Declared.BytesOut, Sizes);
  Out.ExcessTransfer = Largest->ExcessTime;
  if (const auto &Needed = Largest->Needed) {
    Out.BytesIn = Figure::of(Needed->BytesIn, Sizes);
    Out.BytesOut = Figure::of(Needed->BytesOut, Sizes);
    Out.Arrays.clear();
    for (const residency::ArrayTraffic &Array : Needed->Arrays)
      Out.Arrays.push_back({Array.Target->Name, Figure::of(Array.BytesIn, Sizes),
                            Figure::of(Array.BytesOut, Sizes)});
    addDeclared(Largest->Declared, Sizes, Out.Arrays);
  }
  return Call;
}

} // namespace offload::advice
