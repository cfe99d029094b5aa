#include "analyzer/advice/plan/Kernel.h"

#include "analyzer/advice/timing/Launches.h"

namespace offload::advice::plan {
namespace {

using polyhedral::Parallelism;
using polyhedral::Shared;

/// A thread's stack on a device is small.
constexpr int64_t MaxPrivateBytes = 4096;

bool fitsOnStack(const ir::Object &Array) {
  const auto Bytes = Array.Bytes ? Array.Bytes->smallConstant() : std::nullopt;
  return Array.Kind == ir::Object::Storage::Local && Bytes && *Bytes <= MaxPrivateBytes;
}

std::optional<Refusal> findBlocker(const ir::Node &Inner) {
  if (const auto *Hidden = Inner.as<ir::Opaque>())
    return Refusal{{Inner.Where, Hidden->Kind == ir::Obstacle::ErrorExit ? "it may end the program"
                                                                         : "it " + Hidden->Reason},
                   Hidden->Kind == ir::Obstacle::NoBody ? "analyse the file that defines it too"
                                                        : "move that out of the loop"};
  if (const auto *Born = Inner.as<ir::Alloc>(); Born && !fitsOnStack(*Born->Target))
    return Refusal{{Inner.Where, "each trip allocates " + quoted(Born->Target->Name)},
                   "allocate it once, with a part for each trip"};
  if (const auto *Touch = Inner.as<ir::Access>(); Touch && Touch->At.Target->Table)
    return Refusal{{Inner.Where, "the rows of " + quoted(Touch->At.Target->Table->Name) +
                                     " are reached through pointers"},
                   "store them in one array"};
  if (const auto *Sum = Inner.as<ir::Work>();
      Sum && Sum->Ty.Kind == ir::TypeKind::Float && Sum->Ty.Bytes / Sum->Ty.Lanes > sizeof(double))
    return Refusal{{Inner.Where, "it computes in long double"}, "use double"};
  return std::nullopt;
}

std::optional<Refusal> checkSharing(const Kernel &Made) {
  const Parallelism &Found = *Made.Sharing;
  if (Found.Kind > polyhedral::ParallelismKind::Reduction)
    return Refusal{Found.Reasons.front(),
                   Found.Kind == polyhedral::ParallelismKind::Serial
                       ? "it needs an algorithm whose trips are independent"
                       : "if its trips are independent, say so with 'omp parallel for'"};
  for (const Shared &Shared : Found.Private)
    if (Shared.Array && !fitsOnStack(*Shared.Array))
      return Refusal{{Made.Loop->Where, "every trip works in " + quoted(Shared.Name)},
                     "give each trip a small array of its own"};
  for (const Shared &Reduction : Found.Reductions)
    if (Reduction.Array && (Reduction.Reduces == ir::Op::Min || Reduction.Reduces == ir::Op::Max))
      return Refusal{
          {Made.Loop->Where, "several trips keep an extreme in " + quoted(Reduction.Name)},
          "keep it in a scalar"};
  return std::nullopt;
}

void collectArrays(Kernel &Made) {
  llvm::DenseSet<const ir::Object *> Seen;
  for (const Shared &Shared : Made.Sharing->Private)
    Seen.insert(Shared.Array);
  ir::walk(Made.Path.back()->as<ir::Region>()->Body, [&](ir::Path At) {
    if (const auto *Born = At.back()->as<ir::Alloc>())
      Seen.insert(Born->Target);
    const auto *Touch = At.back()->as<ir::Access>();
    if (!Touch || Touch->Scalar)
      return true;
    if (Seen.insert(Touch->At.Target).second)
      Made.Arrays.push_back(Touch->At.Target);
    if (Touch->Write && llvm::any_of(Made.Sharing->Reductions, [&](const Shared &Reduction) {
          return Reduction.Array == Touch->At.Target;
        }))
      Made.Atomic.push_back(At.back()->Where);
    return true;
  });
}

void collectNest(polyhedral::Context &Ctx, const NodePath &ToLoop, Kernel &Made) {
  Made.Nest = {Made.Loop->as<ir::Loop>()};
  const LoopMask Own = loopsFrom(Made.Nest.front()->Depth);
  const std::vector<Launch> Launches = findLaunches(Ctx, ToLoop);
  const NodePath &Innermost = Launches.front().Innermost;
  for (size_t Length = ToLoop.size() + 1; Length <= Innermost.size(); ++Length) {
    const auto *Inner = Innermost[Length - 1]->as<ir::Loop>();
    if (!Inner && !Innermost[Length - 1]->as<ir::Region>())
      return;
    if (!Inner)
      continue;
    if (((Inner->Begin.loops() | Inner->End.loops()) & Own) ||
        llvm::any_of(polyhedral::classifyLoop(Ctx, ir::Path(Innermost).take_front(Length)).Private,
                     [&](const Shared &Shared) {
                       return Shared.Array && llvm::is_contained(Made.Arrays, Shared.Array);
                     }))
      return;
    Made.Nest.push_back(Inner);
  }
}

} // namespace

std::vector<const ir::CarriedScalar *> Kernel::results() const {
  std::vector<const ir::CarriedScalar *> Results;
  for (const Shared &Reduction : Sharing->Reductions)
    if (Reduction.Scalar)
      Results.push_back(Reduction.Scalar);
  for (const Shared &Shared : Sharing->Private)
    if (Shared.Scalar && Shared.LiveAfter)
      Results.push_back(Shared.Scalar);
  return Results;
}

bool Kernel::needsOldValue(const ir::CarriedScalar &Result) const {
  return Result.Kind != ir::CarriedKind::Private ||
         llvm::any_of(Nest, [](const ir::Loop *Loop) { return less(Loop->Begin, Loop->End) != 1; });
}

std::variant<Kernel, Refusal> makeKernel(polyhedral::Context &Ctx, const NodePath &Subject) {
  using Kind = ir::RegionKind;
  const ir::Region &Marked = *Subject.back()->as<ir::Region>();
  const Location &Where = Marked.Mark->Where;
  const auto Outermost =
      llvm::find_if(Marked.Body, [](const ir::Node &Node) { return Node.as<ir::Loop>(); });
  if (Marked.Mark->Kind != Kind::Loop && Marked.Mark->Kind != Kind::ParallelLoop)
    return Refusal{{Where, "it is a call of " + quoted(Marked.Mark->Name)}, "write it as a loop"};
  if (Outermost == Marked.Body.end())
    return Refusal{{Where, "it has no loop to spread over threads"}};
  for (const ir::Node *Outer : Subject)
    if (const auto *Around = Outer->as<ir::Loop>(); Around && Around->DeclaredParallel)
      return Refusal{{Outer->Where, "it is inside a loop that runs on the host's threads"}};

  std::optional<Refusal> Blocked;
  ir::walk(Marked.Body, [&](ir::Path At) {
    if (!Blocked)
      Blocked = findBlocker(*At.back());
    return !Blocked;
  });
  if (Blocked)
    return std::move(*Blocked);
  NodePath ToLoop = Subject;
  ToLoop.push_back(&*Outermost);
  Kernel Made{Subject, &*Outermost, &polyhedral::classifyLoop(Ctx, ToLoop)};
  if (auto Unsafe = checkSharing(Made))
    return std::move(*Unsafe);
  collectArrays(Made);
  collectNest(Ctx, ToLoop, Made);
  return Made;
}

} // namespace offload::advice::plan
