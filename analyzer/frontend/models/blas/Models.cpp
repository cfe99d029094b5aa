// The names of the BLAS in Fortran, CBLAS, cuBLAS, hipBLAS and oneMKL.

#include "analyzer/frontend/models/blas/Gemm.h"
#include "analyzer/frontend/models/blas/Handles.h"
#include "analyzer/frontend/models/blas/Routines.h"
#include "analyzer/frontend/models/kernels/Queues.h"

namespace offload::frontend::models::blas {

using namespace clang;
using ir::Value;
using Layout = Binding::Layout;

namespace {

/// A routine's names for single, double, complex and double complex elements.
struct Family {
  llvm::StringRef Routine;
  std::array<llvm::StringRef, 4> Names;
};

constexpr auto Families = std::to_array<Family>(
    {{"axpy", {"saxpy", "daxpy", "caxpy", "zaxpy"}},
     {"scal", {"sscal", "dscal", "cscal csscal", "zscal zdscal"}},
     {"copy", {"scopy", "dcopy", "ccopy", "zcopy"}},
     {"swap", {"sswap", "dswap", "cswap", "zswap"}},
     {"dot",
      {"sdot", "ddot", "cdotu cdotc cdotu_sub cdotc_sub", "zdotu zdotc zdotu_sub zdotc_sub"}},
     {"nrm2", {"snrm2", "dnrm2", "scnrm2", "dznrm2"}},
     {"asum", {"sasum", "dasum", "scasum", "dzasum"}},
     {"amax", {"isamax", "idamax", "icamax", "izamax"}},
     {"gemv", {"sgemv", "dgemv", "cgemv", "zgemv"}},
     {"ger", {"sger", "dger", "cgeru cgerc", "zgeru zgerc"}},
     {"gemm", {"sgemm", "dgemm", "cgemm", "zgemm"}}});

constexpr std::array<ir::Type, 4> Elements{{{ir::TypeKind::Float, 4},
                                            {ir::TypeKind::Float, 8},
                                            {ir::TypeKind::Complex, 8},
                                            {ir::TypeKind::Complex, 16}}};

void addTyped(Registry &Into, llvm::StringRef Routine, llvm::StringRef Name, ir::Type Element) {
  // A program's own saxpy, in another file, has the plain name; the Fortran one takes addresses.
  Into.add({(Name + "_").str(), Name, Name.upper()}, [Routine, Element](Call &Site) {
    for (const ParmVarDecl *ParmVarDecl : Site.Callee->parameters().take_front(3))
      if (!ParmVarDecl->getType()->isPointerType() && !ParmVarDecl->getType()->isReferenceType())
        return Outcome();
    // Some compilers return a complex product through a first argument.
    if (Routine == "dot" && Site.resultType()->isVoidType())
      return Outcome();
    return lowerRoutine(Site, Routine, {"blas"}, Element);
  });
  Into.add(("cblas_" + Name).str(), [Routine, Element](Call &Site) {
    return lowerRoutine(Site, Routine, {.Model = "blas", .Matrices = Layout::Argument}, Element);
  });
  const std::string Capital = Name.take_front().upper() + Name.drop_front().str();
  const Model OnDevice = [Routine, Element](Call &Site) {
    const bool HasHandle = Site.size() && Site.type(0)->isPointerType();
    return HasHandle ? lowerRoutine(Site, Routine, {"cublas", true}, Element) : std::nullopt;
  };
  // The host waits for a number that it gets back.
  const bool Blocks = llvm::is_contained({"dot", "nrm2", "asum", "amax"}, Routine);
  Into.add({"cublas" + Capital + "_v2", "cublas" + Capital + "_v2_64", "cublas" + Capital,
            "hipblas" + Capital},
           Blocks ? OnDevice : onStreamOfHandle(OnDevice));
}

/// oneMKL overloads on the type. Its forms on buffers are not modelled.
Outcome onQueue(Call &Site, llvm::StringRef Routine, Layout Matrices) {
  for (size_t Index = 0; Index < Site.size(); ++Index) {
    if (llvm::StringRef(apiName(Site.type(Index))).ends_with("::buffer"))
      break;
    if (Site.type(Index)->isPointerType())
      return lowerRoutine(Site, Routine, {"onemkl", true, Matrices, true},
                          Site.Lowerer.typeOf(Site.type(Index)->getPointeeType()));
  }
  return std::nullopt;
}

void addOneMkl(Registry &Into, llvm::StringRef Routine, llvm::StringRef Name) {
  for (const auto &[Scope, Matrices] : {std::pair("", Layout::ColumnMajor),
                                        {"column_major::", Layout::ColumnMajor},
                                        {"row_major::", Layout::RowMajor}})
    Into.add((llvm::Twine("oneapi::mkl::blas::") + Scope + Name).str(),
             [Routine, Matrices](Call &Site) { return onQueue(Site, Routine, Matrices); });
}

/// cublasSetVector(n, size, from, step, to, step), and cublasSetMatrix(rows, columns, size, ...)
/// with leading dimensions for steps.
Outcome transfer(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const bool IsMatrix = Site.name().contains("Matrix");
  const size_t From = IsMatrix ? 3 : 2;
  auto Size = [&](size_t Index) { return Lowerer.convert(Site.scalar(Index), ir::SizeType); };
  const Value Run = IsMatrix ? Size(0) : ir::integer(1), Runs = Size(From - 2),
              Unit = Size(From - 1);
  const Value Source = Site.scalar(From), SourceStep = Size(From + 1);
  const Value Target = Site.scalar(From + 2), TargetStep = Size(From + 3);
  const auto Way = Site.name().contains("Set") ? ir::Direction::ToDevice : ir::Direction::ToHost;
  auto IsDense = [&](const Value &Step) {
    return ir::derived(ir::Op::Equal, ir::BoolType, {Step, Run});
  };
  Lowerer.branch(
      ir::derived(ir::Op::BitAnd, ir::BoolType, {IsDense(SourceStep), IsDense(TargetStep)}),
      [&] { Lowerer.copy(Target, Source, Runs * Run * Unit, {}, Way); },
      [&] {
        Lowerer.countedLoop(Runs, [&](const Value &Index) {
          Lowerer.copy(ir::index(Target, Index * TargetStep, Unit),
                       ir::index(Source, Index * SourceStep, Unit), Run * Unit, {}, Way);
        });
      });
  return Site.returning(ir::integer(0));
}

} // namespace

void addModels(Registry &Into) {
  Into.addAlias("oneapi::math::", "oneapi::mkl::");
  for (const Family &Family : Families) {
    for (const auto &[Names, Element] : llvm::zip(Family.Names, Elements))
      for (const llvm::StringRef Name : llvm::split(Names, ' '))
        addTyped(Into, Family.Routine, Name, Element);
    addOneMkl(Into, Family.Routine, Family.Routine == "amax" ? "iamax" : Family.Routine);
  }
  addDeviceGemms(Into);
  addOneMkl(Into, "dot", "dotc");
  addOneMkl(Into, "dot", "dotu");
  for (const std::string Prefix : {"cublas", "hipblas"}) {
    for (const char *Name : {"SetVector", "GetVector", "SetMatrix", "GetMatrix"})
      Into.add({Prefix + Name, Prefix + Name + "Async"}, transfer);
    Into.add({Prefix + "Create", Prefix + "Create_v2"}, createHandle);
    Into.add({Prefix + "SetStream", Prefix + "SetStream_v2"}, setStream);
    // Destroying a handle waits for the device.
    Into.add({Prefix + "Destroy", Prefix + "Destroy_v2"}, [](Call &Site) {
      kernels::hostWaits(Site.Lowerer, ir::WaitKind::Implied);
      return Site.returning(ir::integer(0));
    });
    for (const char *Name : {"SetMathMode", "SetPointerMode"})
      Into.add({Prefix + Name, Prefix + Name + "_v2"},
               [](Call &Site) { return Site.returning(ir::integer(0)); });
  }
}

} // namespace offload::frontend::models::blas
