#include "analyzer/advice/schedule/InnerLoops.h"

namespace offload::advice::plan {

/// The arrays of a trip must be in the small memory that a group's threads share.
constexpr int64_t MaxSharedBytes = 256;

bool needsOnlyClauses(const Kernel &Moved) {
  const ir::DeviceCode &Code = Moved.code();
  return Moved.Loop->Loop->HeaderEnd && Code.Checks.empty() && Code.Asides.empty() &&
         !Code.Extreme && Code.Prefaces.empty() && !Moved.RestoresCounter &&
         !Moved.HasForeignPort && Moved.Data.Summed.empty() &&
         llvm::all_of(llvm::zip_equal(Moved.Variables, Code.Uses), [](const auto &Pair) {
           const auto &[Own, Used] = Pair;
           if (Own.isPrivate() || Own.Role == Sharing::Reduction)
             return Own.Name->isPlain() && !Own.Name->IsClass;
           return Own.Role <= Sharing::Mapped ||
                  ((Own.Role == Sharing::Copied || Own.Role == Sharing::Member) && !Used.Written);
         });
}

std::vector<Kernel> findInnerLoops(const Kernel &Outer, Legality &Proofs) {
  const ir::SourceFunction &Fn = *Outer.Loop.Fn;
  std::vector<Kernel> Found;
  if (!needsOnlyClauses(Outer) || Outer.stackBytes() > MaxSharedBytes ||
      Outer.code().SelectsFromResult)
    return Found;
  const unsigned Body = Outer.threadLoops().back() + 1;
  for (const unsigned Child :
       Fn[Body].Kind == ir::SourceKind::Block ? Fn.Syntax.childrenOf(Body) : std::vector{Body}) {
    if (!Fn[Child].Loop || Fn[Child].Loop->Call)
      continue;
    Judgement Proof = Proofs.proveInKernel({&Fn, Child});
    if (Kernel *Inner = std::get_if<Kernel>(&Proof);
        Inner && needsOnlyClauses(*Inner) && Inner->Data.Conditions.empty() &&
        llvm::all_of(Inner->Atomic,
                     [&](unsigned Update) { return llvm::is_contained(Outer.Atomic, Update); }))
      Found.push_back(std::move(*Inner));
  }
  return Found;
}

} // namespace offload::advice::plan
