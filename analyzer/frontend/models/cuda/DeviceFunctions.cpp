// The functions that CUDA and HIP give to device code.
//
// A toolkit defines them by built-in functions and PTX, so its bodies are not read.

#include "analyzer/frontend/lower/FastMath.h"
#include "analyzer/frontend/models/cuda/Cuda.h"
#include "analyzer/frontend/models/libc/Libc.h"
#include "analyzer/ir/Dialects.h"

namespace offload::frontend::models::cuda {

using namespace clang;
using ir::Op;
using ir::Value;

namespace {

/// Declines a function of the user's that shares a name as common as min.
Model builtIn(Model Lower) {
  return [Lower = std::move(Lower)](Call &Site) {
    return Site.Lowerer.unit().treatmentOf(*Site.Callee).InLibrary ? Lower(Site) : std::nullopt;
  };
}

/// A load with a hint for the caches.
Outcome loadThrough(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (Lowerer.isScalar(Site.resultType()))
    return ir::load(Site.scalar(0), Lowerer.typeOf(Site.resultType()), Site.Where);
  Lowerer.copyObject(Site.result(), Site.scalar(0), Site.resultType());
  return Nothing;
}

Outcome storeThrough(Call &Site) {
  Site.Lowerer.store(Site.scalar(0), Site.type(0)->getPointeeType(), Site.operand(1));
  return Nothing;
}

Model arithmetic(Op Opcode) {
  return [Opcode](Call &Site) {
    const ir::Type Ty = Site.Lowerer.typeOf(Site.resultType());
    std::vector<Value> Operands = Site.scalars();
    if (Operands.size() == 1) // A reciprocal.
      Operands.insert(Operands.begin(), ir::real(1, Ty));
    return ir::operation(Opcode, Ty, std::move(Operands), Site.Where);
  };
}

Model math(llvm::StringRef Name) {
  return [Name](Call &Site) { return libc::mathCall(Site, Name); };
}

Outcome sineAndCosine(Call &Site) {
  const Value Angle = Site.scalar(0);
  Site.Lowerer.assign(Site.scalar(1), ir::math("sin", Angle.Ty, {Angle}, Site.Where));
  Site.Lowerer.assign(Site.scalar(2), ir::math("cos", Angle.Ty, {Angle}, Site.Where));
  return Nothing;
}

/// Any other device function of numbers alone has no effect but its result.
Outcome pureFunction(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const FunctionDecl &Callee = *Site.Callee;
  auto IsNumber = [&](QualType Ty) { return Ty->isArithmeticType(); };
  if (!Lowerer.context().getLangOpts().CUDA || !Callee.hasAttr<CUDADeviceAttr>() ||
      !Callee.getDeclContext()->getRedeclContext()->isTranslationUnit() ||
      (Callee.hasAttr<CUDAHostAttr>() && !Site.name().starts_with("__")) || Callee.isConstexpr() ||
      !IsNumber(Site.resultType()) ||
      !llvm::all_of(Callee.parameters(),
                    [&](const ParmVarDecl *Parameter) { return IsNumber(Parameter->getType()); }))
    return std::nullopt;
  if (Site.size() == 0) // A clock, or a register that says where the thread runs.
    return Site.unknownResult();
  return ir::math(Site.name(), Lowerer.typeOf(Site.resultType()), Site.scalars(), Site.Where);
}

void addArithmetic(Registry &Into) {
  auto Rounded = [&](llvm::StringRef Names, const Model &Lower) {
    for (const llvm::StringRef Name : llvm::split(Names, ' '))
      addEach(Into, {("__" + Name + "_r").str()}, "n z u d", Lower);
  };
  Rounded("fadd dadd", arithmetic(Op::Add));
  Rounded("fsub dsub", arithmetic(Op::Subtract));
  Rounded("fmul dmul", arithmetic(Op::Multiply));
  Rounded("fdiv ddiv frcp drcp", arithmetic(Op::Divide));
  Rounded("fsqrt dsqrt", math("sqrt"));
  Rounded("frsqrt", math("rsqrt"));
  Rounded("fmaf fma fmaf_ieee", math("fma"));
  Rounded("int2float uint2float int2double uint2double ll2float ull2float ll2double ull2double "
          "double2float",
          [](Call &Site) { return Site.returning(Site.scalar(0)); });
  addEach(Into, {""}, "fdividef fdivide", builtIn(arithmetic(Op::Divide)));
  Into.add("__fdividef",
           builtIn([](Call &Site) { return approximateDivision(*arithmetic(Op::Divide)(Site)); }));
  addEach(Into, {"__"}, "mul24 umul24", builtIn(arithmetic(Op::Multiply)));
  addEach(Into, {""}, "min max", builtIn(deviceMath));
  addEach(Into, {"u", "ll", "ull"}, "min", builtIn(arithmetic(Op::Min)));
  addEach(Into, {"u", "ll", "ull"}, "max", builtIn(arithmetic(Op::Max)));
  for (const llvm::StringRef Name : llvm::split(ir::ApproximatedFunctions, ' '))
    Into.add(("__" + Name + "f").str(), math(ir::approximationOf(Name)));
  addEach(Into, {""}, "__sincosf sincospi sincospif", builtIn(sineAndCosine));
}

} // namespace

void addDeviceFunctions(Registry &Into) {
  addEach(Into, {"__sync"}, "threads block warp", barrier);
  addEach(Into, {"__"},
          "threadfence threadfence_block threadfence_system nanosleep prof_trigger brkpt "
          "nv_atomic_thread_fence pipeline_commit pipeline_wait_prior",
          ignore);
  Into.add("__trap", [](Call &Site) {
    Site.Lowerer.abort(ir::Obstacle::ErrorExit);
    return Nothing;
  });
  addEach(Into, {"__"},
          "shfl shfl_up shfl_down shfl_xor shfl_sync shfl_up_sync shfl_down_sync shfl_xor_sync "
          "ballot ballot_sync any all any_sync all_sync uni_sync activemask match_any_sync "
          "reduce_add_sync reduce_min_sync reduce_max_sync reduce_and_sync reduce_or_sync "
          "reduce_xor_sync syncthreads_count syncthreads_and syncthreads_or",
          collective);
  for (const llvm::StringRef Scope : {"", "_block", "_system"})
    for (const llvm::StringRef Operation :
         llvm::split("Add Sub Exch Min Max Inc Dec CAS And Or Xor", ' '))
      Into.add(("atomic" + Operation + Scope).str(), builtIn(atomicFunction));
  addEach(Into, {""}, "unsafeAtomicAdd safeAtomicAdd atomicAddNoRet", builtIn(atomicFunction));
  addEach(Into, {"__nv_atomic_", "__nv_atomic_fetch_"},
          "load_n store_n exchange_n compare_exchange_n add sub and or xor min max",
          atomicFunction);
  addEach(Into, {"__ld"}, "g ca cg cs lu cv", builtIn(loadThrough));
  addEach(Into, {"__st"}, "wb cg cs wt", builtIn(storeThrough));
  Into.add("__pipeline_memcpy_async", [](Call &Site) {
    Site.Lowerer.copy(Site.scalar(0), Site.scalar(1), sizeArgument(Site, 2));
    return Nothing;
  });
  addArithmetic(Into);
  llvm::append_values(Into.Fallbacks, halfFunction, pureFunction);
}

} // namespace offload::frontend::models::cuda
