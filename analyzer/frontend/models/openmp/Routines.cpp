//===- Routines.cpp - OpenMP's runtime library ----------------------------===//
//
// The program is taken to have one device, number 0, so the host is number 1.
//
//===----------------------------------------------------------------------===//

#include "analyzer/frontend/Call.h"
#include "analyzer/frontend/models/openmp/OpenMP.h"

namespace offload::frontend::models::openmp {

using namespace clang;
using ir::Value;

namespace {

bool calls(const clang::Expr &Source, llvm::StringRef Name) {
  return identifierOf(calleeOf(Source)) == Name;
}

Model allocateIn(ir::Space Where) {
  return [Where](Call &Site) {
    const bool OnHost = Site.size() > 1 && Site.expression(1) && namesHost(*Site.expression(1));
    return Site.Lowerer.allocate(Site.scalar(0),
                                 OnHost && Where == ir::Space::Device ? ir::Space::Host : Where);
  };
}

/// ([alignment,] [count,] bytes, allocator), where LLVM's allocators are named for their memory.
Outcome allocateBy(Call &Site) {
  const bool Clears = Site.name().ends_with("calloc");
  const size_t First = Site.name().contains("aligned"), Allocator = First + 1 + Clears;
  if (Site.size() < Allocator)
    return std::nullopt;
  const clang::Expr *Given = Allocator < Site.size() ? Site.expression(Allocator) : nullptr;
  const auto *Named = Given ? dyn_cast<DeclRefExpr>(Given->IgnoreParenCasts()) : nullptr;
  const ir::Space Where =
      llvm::StringSwitch<ir::Space>(identifierOf(Named ? Named->getDecl() : nullptr))
          .EndsWith("target_shared_mem_alloc", ir::Space::Managed)
          .EndsWith("target_device_mem_alloc", ir::Space::Device)
          .EndsWith("target_host_mem_alloc", ir::Space::Pinned)
          .EndsWith("managed_mem_alloc", ir::Space::Managed)
          .EndsWith("pinned_mem_alloc", ir::Space::Pinned)
          .Default(ir::Space::Host);
  const Value Bytes = Clears ? Site.scalar(First) * Site.scalar(First + 1) : Site.scalar(First);
  Value Memory = Site.Lowerer.allocate(Bytes, Where);
  if (Clears)
    Site.Lowerer.fill(Memory, Bytes, ir::integer(0));
  return Memory;
}

/// Of a copy whose arguments \p First and the next are the devices of its target and its source.
ir::Direction directionOf(Call &Site, size_t First) {
  auto IsHost = [&](size_t Index) {
    return Site.expression(Index) && namesHost(*Site.expression(Index));
  };
  using enum ir::Direction;
  if (IsHost(First))
    return IsHost(First + 1) ? OnHost : ToHost;
  return IsHost(First + 1) ? ToDevice : BySpaces;
}

Value plusBytes(Value Pointer, Value Bytes) {
  return ir::index(std::move(Pointer), std::move(Bytes), ir::integer(1));
}

/// (to, from, bytes, to's offset, from's offset, to's device, from's device)
Outcome copyBytes(Call &Site) {
  if (Site.size() < 7)
    return std::nullopt;
  Site.Lowerer.copy(plusBytes(Site.scalar(0), Site.scalar(3)),
                    plusBytes(Site.scalar(1), Site.scalar(4)), Site.scalar(2), {},
                    directionOf(Site, 5));
  return ir::integer(0, ir::IntType);
}

/// The positions of omp_target_memcpy_rect's arguments.
namespace rect {
enum : uint8_t {
  To,
  From,
  ElementBytes,
  Dimensions,
  Volume,
  ToOffsets,
  FromOffsets,
  ToExtents,
  FromExtents,
  ToDevice,
  FromDevice
};
} // namespace rect

/// \p To and \p From are the offsets that the dimensions before \p Dimension add up to.
void copyRows(Call &Site, int64_t Dimension, int64_t Dimensions, const Value &To,
              const Value &From) {
  auto Entry = [&](size_t Table) {
    return ir::load(
        ir::index(Site.scalar(Table), ir::integer(Dimension), ir::integer(ir::SizeType.Bytes)),
        ir::SizeType);
  };
  auto Bytes = [&] { return Site.scalar(rect::ElementBytes); };
  const Value ToRow = Site.Lowerer.save(To * Entry(rect::ToExtents) + Entry(rect::ToOffsets));
  const Value FromRow =
      Site.Lowerer.save(From * Entry(rect::FromExtents) + Entry(rect::FromOffsets));
  if (Dimension + 1 == Dimensions)
    return Site.Lowerer.copy(plusBytes(Site.scalar(rect::To), ToRow * Bytes()),
                             plusBytes(Site.scalar(rect::From), FromRow * Bytes()),
                             Entry(rect::Volume) * Bytes(), {}, directionOf(Site, rect::ToDevice));
  Site.Lowerer.countedLoop(Entry(rect::Volume), [&](const Value &Index) {
    copyRows(Site, Dimension + 1, Dimensions, ToRow + Index, FromRow + Index);
  });
}

Outcome copyRectangle(Call &Site) {
  const auto Dimensions =
      Site.size() > rect::FromDevice && Site.expression(rect::Dimensions)
          ? Site.expression(rect::Dimensions)->getIntegerConstantExpr(Site.Lowerer.context())
          : std::nullopt;
  constexpr int64_t MostDimensions = 8;
  if (!Dimensions || *Dimensions < 1 || *Dimensions > MostDimensions)
    return std::nullopt;
  for (size_t Index = 0; Index < Site.size(); ++Index)
    Site.operand(Index);
  copyRows(Site, 0, Dimensions->getExtValue(), ir::integer(0), ir::integer(0));
  return ir::integer(0, ir::IntType);
}

/// The host's array counts as mapped from now on. That it shares its device storage is not
/// modelled.
Outcome associate(Call &Site) {
  Site.Lowerer.map({.Implicit = true}, {Site.scalar(0), Site.scalar(2)});
  return Site.opaque(ir::Obstacle::Unsupported, "gives host memory a device allocation of its own");
}

Model memberQuery(Level Level, Asked What) {
  return [=](Call &Site) { return Site.returning(askMembers(Site.Lowerer, Level, What)); };
}

/// Clang's header has a variant of omp_is_initial_device that answers for the host alone.
Outcome askWhetherOnHost(Lowering &Lowerer, const clang::Expr &Source) {
  const auto *Variant = dyn_cast<PseudoObjectExpr>(&Source);
  if (!calls(Variant ? *Variant->getSyntacticForm() : Source, "omp_is_initial_device"))
    return std::nullopt;
  const directives::Surroundings Code(Lowerer, Source);
  for (const Stmt *Outer : Code.around())
    if (const auto *Kernel = dyn_cast<OMPExecutableDirective>(Outer);
        Kernel && isOpenMPTargetExecutionDirective(Kernel->getDirectiveKind()) &&
        !Kernel->hasClausesOfKind<OMPIfClause>() && !Kernel->hasClausesOfKind<OMPDeviceClause>())
      return ir::integer(0, ir::IntType);
  return Lowerer.convert(directives::undecided(Lowerer, "omp_is_initial_device()"), ir::IntType);
}

Model constant(int64_t Number) {
  return [Number](Call &) { return ir::integer(Number, ir::IntType); };
}

} // namespace

bool namesHost(const clang::Expr &Device) {
  const clang::Expr *Inner = Device.IgnoreParenCasts();
  const auto *Named = dyn_cast<DeclRefExpr>(Inner);
  if (calls(*Inner, "omp_get_initial_device") || calls(*Inner, "omp_get_num_devices") ||
      (Named && identifierOf(Named->getDecl()) == "omp_initial_device"))
    return true;
  // Where omp_initial_device is a macro, it is -1.
  if (const auto *Minus = dyn_cast<UnaryOperator>(Inner); Minus && Minus->getOpcode() == UO_Minus)
    if (const auto *Number = dyn_cast<IntegerLiteral>(Minus->getSubExpr()))
      return Number->getValue() == 1;
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  if (!Variable || !Variable->getInit() || isa<ParmVarDecl>(Variable) ||
      directives::rootOf(*Variable->getInit()) == Variable || !namesHost(*Variable->getInit()))
    return false;
  // A variable that only starts as the host's number may later get a device's.
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Variable->getParentFunctionOrMethod());
  return !Function || !directives::containsPart(Function->getBody(), [&](const Stmt &Part) {
    const auto *Binary = dyn_cast<BinaryOperator>(&Part);
    return Binary && Binary->isAssignmentOp() && directives::rootOf(*Binary->getLHS()) == Variable;
  });
}

void addRoutines(Registry &Into) {
  Into.add({"omp_target_alloc", "omp_target_alloc_device", "llvm_omp_target_alloc_device"},
           allocateIn(ir::Space::Device));
  Into.add({"omp_target_alloc_shared", "llvm_omp_target_alloc_shared"},
           allocateIn(ir::Space::Managed));
  Into.add({"omp_target_alloc_host", "llvm_omp_target_alloc_host"}, allocateIn(ir::Space::Pinned));
  Into.add({"omp_alloc", "omp_aligned_alloc", "omp_calloc", "omp_aligned_calloc"}, allocateBy);
  Into.add({"omp_target_free", "omp_free"}, [](Call &Site) {
    Site.Lowerer.release(Site.scalar(0));
    return Nothing;
  });
  Into.add({"omp_target_memcpy", "omp_target_memcpy_async"}, copyBytes);
  Into.add({"omp_target_memcpy_rect", "omp_target_memcpy_rect_async"}, copyRectangle);
  Into.add("omp_target_memset", [](Call &Site) {
    Site.Lowerer.fill(Site.scalar(0), Site.scalar(2), Site.scalar(1));
    return Site.scalar(0);
  });
  Into.add("omp_target_associate_ptr", associate);
  Into.add("omp_target_disassociate_ptr", [](Call &Site) {
    Site.Lowerer.map({.When = directives::Phase::Exit, .Delete = true, .Implicit = true},
                     {Site.scalar(0), ir::integer(1)});
    return ir::integer(0, ir::IntType);
  });
  Into.add("omp_get_mapped_ptr", [](Call &Site) { return Site.scalar(0); });

  Into.add("omp_get_team_num", memberQuery(Level::Teams, Asked::Number));
  Into.add("omp_get_num_teams", memberQuery(Level::Teams, Asked::Count));
  Into.add("omp_get_thread_num", memberQuery(Level::Threads, Asked::Number));
  Into.add("omp_get_num_threads", memberQuery(Level::Threads, Asked::Count));
  Into.Expressions.emplace_back(askWhetherOnHost);
  Into.add("omp_get_default_device", constant(0));
  Into.add({"omp_get_num_devices", "omp_get_initial_device"}, constant(1));
  Into.add({"omp_get_wtime",          "omp_get_wtick",
            "omp_get_max_threads",    "omp_get_num_procs",
            "omp_get_thread_limit",   "omp_get_max_teams",
            "omp_get_device_num",     "omp_in_parallel",
            "omp_target_is_present",  "omp_target_is_accessible",
            "omp_set_num_threads",    "omp_set_num_teams",
            "omp_set_default_device", "omp_set_dynamic",
            "omp_set_nested",         "omp_set_max_active_levels",
            "omp_init_lock",          "omp_destroy_lock",
            "omp_set_lock",           "omp_unset_lock",
            "omp_test_lock"},
           [](Call &Site) { return Site.unknownResult(); });
}

} // namespace offload::frontend::models::openmp
