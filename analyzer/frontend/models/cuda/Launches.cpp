// kernel<<<grid, block>>>(...), and what a thread knows of its place.

#include "analyzer/frontend/models/cuda/Streams.h"
#include "analyzer/frontend/models/kernels/Launch.h"
#include "analyzer/frontend/parse/DeviceSide.h"

namespace offload::frontend::models::cuda {

using namespace clang;
using ir::Value;

namespace {

constexpr ir::Type UnsignedType{ir::TypeKind::Unsigned, 4};

Value partOf(const Value &Dim3, unsigned Dimension) {
  return ir::field(Dim3, Dimension * UnsignedType.Bytes,
                   llvm::StringRef("xyz").substr(Dimension, 1));
}

std::vector<GridAxis> gridOf(Lowering &Lowerer, const Value &Grid, const Value &Block) {
  std::vector<GridAxis> Axes;
  for (const unsigned Dimension : llvm::seq(GridDimensions)) {
    auto Read = [&](const Value &Dim3) {
      return Lowerer.save(
          Lowerer.convert(ir::load(partOf(Dim3, Dimension), UnsignedType), ir::SizeType));
    };
    const Value Groups = Read(Grid), Size = Read(Block);
    Axes.push_back({Groups * Size, Size, Groups});
  }
  return Axes;
}

/// What a launch says besides its grid.
struct LaunchOptions {
  Value GroupBytes, Stream;
  bool IsCooperative = false; ///< Its groups may wait for one another.
};

/// The first number of `__launch_bounds__`, or 0.
unsigned launchBound(const FunctionDecl *Kernel) {
  const auto *Bounds =
      Kernel ? Kernel->getMostRecentDecl()->getAttr<CUDALaunchBoundsAttr>() : nullptr;
  const auto Most = Bounds && !Bounds->getMaxThreads()->isValueDependent()
                        ? Bounds->getMaxThreads()->getIntegerConstantExpr(Kernel->getASTContext())
                        : std::nullopt;
  return Most ? Most->getLimitedValue(UINT16_MAX) : 0;
}

void run(Lowering &Lowerer, const clang::Expr &Source, const FunctionDecl *Kernel,
         llvm::ArrayRef<GridAxis> Grid, const LaunchOptions &Options, Builder Prepare,
         Builder Body) {
  const bool IsHip = Lowerer.context().getLangOpts().HIP;
  launch(Lowerer,
         {.Kind = ir::RegionKind::Kernel,
          .Model = IsHip ? "hip" : "cuda",
          .Name = Kernel ? Kernel->getNameAsString() : "",
          .Where = Lowerer.unit().locator().over(Source.getSourceRange())},
         /*OnDevice=*/true, Prepare, [&] {
           Lowerer.assign(onDeviceFlag(), ir::integer(1));
           forEachWorkItem(Lowerer, Grid, Fastest::First, Body);
           if (!Options.IsCooperative)
             markConcurrent(Lowerer, {.LockStep = IsHip ? WavefrontLanes : WarpLanes,
                                      .MostInGroup = launchBound(Kernel),
                                      .HasGroups = true});
           Lowerer.assign(onDeviceFlag(), ir::integer(0));
         });
  if (!Lowerer.output().InLibrary)
    Lowerer.lastStatement().Operands.push_back(Options.GroupBytes);
  enqueueLaunch(Lowerer, Options.Stream);
}

/// Whether \p Argument is written as the address of a variable, which may well be the host's.
bool pointsToVariable(const clang::Expr &Argument) {
  const clang::Expr *Plain = Argument.IgnoreParenCasts();
  const auto *Address = dyn_cast<UnaryOperator>(Plain);
  return Argument.getType()->isPointerType() &&
         (Plain->getType()->isArrayType() || (Address && Address->getOpcode() == UO_AddrOf));
}

/// The `__device__` or `__constant__` variable whose address \p Argument is. On the host that name
/// stands for a placeholder in the host's memory.
const VarDecl *symbolIn(const Lowering &Lowerer, const clang::Expr &Argument) {
  const FunctionDecl *Caller = Lowerer.definition();
  if (!pointsToVariable(Argument) || !Caller || Caller->hasAttr<CUDAGlobalAttr>() ||
      Caller->hasAttr<CUDADeviceAttr>())
    return nullptr;
  const clang::Expr *Plain = Argument.IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Plain))
    Plain = Address->getSubExpr()->IgnoreParens();
  const auto *Named = dyn_cast<DeclRefExpr>(Plain);
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  return Variable && isDeviceSymbol(*Variable) ? Variable : nullptr;
}

Outcome chevrons(Lowering &Lowerer, const clang::Expr &Source) {
  const auto *Launch = dyn_cast<CUDAKernelCallExpr>(&Source);
  if (!Launch)
    return std::nullopt;
  const llvm::SaveAndRestore Where(Lowerer.Here, Lowerer.at(Source));
  const CallExpr &Shape = *Launch->getConfig();
  const Value Grid = Lowerer.save(Lowerer.place(Shape.getArg(0))),
              Block = Lowerer.save(Lowerer.place(Shape.getArg(1)));
  const LaunchOptions Options{
      Lowerer.save(Lowerer.convert(Lowerer.value(Shape.getArg(2)), ir::SizeType)),
      Lowerer.save(Lowerer.value(Shape.getArg(3)))};
  const FunctionDecl *Kernel = Launch->getDirectCallee();
  Operand Target;
  std::vector<Operand> Arguments;
  auto Prepare = [&] {
    if (!Kernel)
      Target = {Lowerer.save(Lowerer.value(Launch->getCallee())), Launch->getCallee()->getType()};
    for (const clang::Expr *Argument : Launch->arguments()) {
      Operand &Given = Arguments.emplace_back(Lowerer.argument(Argument));
      if (const VarDecl *Symbol = symbolIn(Lowerer, *Argument))
        Given.Val = Lowerer.temporary(Symbol->getType(), Symbol->getName());
      // The kernel loads it from memory, as a lambda does a capture, and so is seen to reach the
      // host.
      const bool ByReference =
          Kernel && Arguments.size() <= Kernel->getNumParams() &&
          Kernel->getParamDecl(Arguments.size() - 1)->getType()->isReferenceType();
      if (Given.IsPlace ? ByReference : pointsToVariable(*Argument)) {
        const Value Place = Lowerer.temporary(ir::PointerType);
        Lowerer.assign(Place, Given.Val);
        Given.Val = ir::load(Place, ir::PointerType);
      }
    }
  };
  run(Lowerer, Source, Kernel, gridOf(Lowerer, Grid, Block), Options, Prepare, [&] {
    if (Kernel)
      Lowerer.invoke(*Kernel, {}, Arguments);
    else
      Lowerer.invoke(Target, Arguments);
  });
  return Nothing;
}

/// The kernel that a launch call is given.
struct LaunchedKernel {
  const FunctionDecl *Named = nullptr; ///< Null if only a pointer to it is given.
  QualType Pointer;

  llvm::ArrayRef<QualType> parameters() const {
    return Pointer->getPointeeType()->castAs<FunctionProtoType>()->getParamTypes();
  }
};

/// Looks through casts to `void *`, and through the locals that hold one, for the kernel's type.
std::optional<LaunchedKernel> kernelIn(const ASTContext &Context, const clang::Expr &Source) {
  const clang::Expr *Plain = Source.IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Plain);
      Address && Address->getOpcode() == UO_AddrOf)
    Plain = Address->getSubExpr()->IgnoreParenCasts();
  const QualType Ty = Plain->getType();
  if (const QualType Function = Ty->isPointerType() ? Ty->getPointeeType() : Ty;
      Function->isFunctionProtoType())
    return LaunchedKernel{dyn_cast_or_null<FunctionDecl>(Plain->getReferencedDeclOfCallee()),
                          Context.getPointerType(Function)};
  const auto *Holder = dyn_cast_or_null<VarDecl>(Plain->getReferencedDeclOfCallee());
  if (!Holder || !Holder->isLocalVarDecl() || !Holder->getInit() ||
      variableName(Holder->getInit()) == Holder->getName())
    return std::nullopt;
  std::optional<LaunchedKernel> First = kernelIn(Context, *Holder->getInit());
  if (First) // The local may since have been given another kernel.
    First->Named = nullptr;
  return First;
}

/// \p Take gives the kernel's argument with a number and a type.
Outcome launchThrough(Call &Site, size_t KernelIndex, const Value &Grid, const Value &Block,
                      const LaunchOptions &Options, const LaunchedKernel &Kernel,
                      llvm::function_ref<Operand(size_t, QualType)> Take) {
  Lowering &Lowerer = Site.Lowerer;
  const Operand Target{Kernel.Named ? Value() : Site.scalar(KernelIndex), Kernel.Pointer};
  std::vector<Operand> Arguments;
  auto Prepare = [&] {
    for (const auto &[Index, Ty] : llvm::enumerate(Kernel.parameters())) {
      const Operand Given = Take(Index, Ty);
      Arguments.push_back(Lowerer.isScalar(Given.Ty)
                              ? Operand{Lowerer.save(Lowerer.scalarOf(Given)), Given.Ty}
                              : Given);
    }
  };
  run(Lowerer, *Site.Source, Kernel.Named, gridOf(Lowerer, Grid, Block), Options, Prepare, [&] {
    if (Kernel.Named)
      Lowerer.invoke(*Kernel.Named, {}, Arguments);
    else
      Lowerer.invoke(Target, Arguments);
  });
  return Nothing;
}

/// cudaLaunchKernel(kernel, grid, block, {&first, &second}, ...)
Outcome launchByCall(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const auto Kernel = Site.size() >= 4 && Site.Source
                          ? kernelIn(Lowerer.context(), *Site.expression(0))
                          : std::nullopt;
  if (!Kernel)
    return std::nullopt;
  const Value Grid = Site.address(1), Block = Site.address(2);
  const LaunchOptions Options{Site.isDefault(4) ? ir::integer(0) : sizeArgument(Site, 4),
                              streamOf(Site), Site.name().contains("Cooperative")};
  return launchThrough(Site, 0, Grid, Block, Options, *Kernel, [&](size_t Index, QualType Ty) {
    const Value Entry = elementAt(Lowerer, Site.scalar(3), ir::integer(static_cast<int64_t>(Index)),
                                  Lowerer.context().VoidPtrTy);
    return Operand{Lowerer.save(ir::load(Entry, ir::PointerType)), Ty, true};
  });
}

/// cudaLaunchKernelEx(&{grid, block, shared bytes, stream, ...}, kernel, first, second)
Outcome launchByConfiguration(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const auto Kernel = Site.size() >= 2 && Site.Source
                          ? kernelIn(Lowerer.context(), *Site.expression(1))
                          : std::nullopt;
  if (!Kernel || Site.size() != 2 + Kernel->parameters().size())
    return std::nullopt;
  constexpr int64_t BlockAt = 12, BytesAt = 24, StreamAt = 32;
  const Value Shape = Site.scalar(0);
  // Its attributes may make the launch cooperative.
  const LaunchOptions Options{Lowerer.save(ir::load(ir::field(Shape, BytesAt), ir::SizeType)),
                              Lowerer.save(ir::load(ir::field(Shape, StreamAt), ir::PointerType)),
                              /*IsCooperative=*/true};
  return launchThrough(Site, 1, Shape, ir::field(Shape, BlockAt), Options, *Kernel,
                       [&](size_t Index, QualType /*Ty*/) { return Site.operand(Index + 2); });
}

constexpr std::pair<llvm::StringLiteral, Coordinate> Variables[] = {
    {"threadIdx", Coordinate::LocalId},
    {"blockIdx", Coordinate::GroupId},
    {"blockDim", Coordinate::LocalSize},
    {"gridDim", Coordinate::Groups}};

std::optional<Coordinate> coordinateOf(const clang::Expr &Source) {
  const auto *Named = dyn_cast<DeclRefExpr>(Source.IgnoreParenImpCasts());
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  if (Variable && Variable->hasExternalStorage() && Variable->getIdentifier())
    for (const auto &[Name, Coordinate] : Variables)
      if (Variable->getName() == Name)
        return Coordinate;
  return std::nullopt;
}

Value unsignedCoordinate(Lowering &Lowerer, Coordinate Asked, unsigned Dimension) {
  return Lowerer.convert(workItem(Asked, Dimension), UnsignedType);
}

Outcome builtInVariable(Lowering &Lowerer, const clang::Expr &Source) {
  if (!Lowerer.context().getLangOpts().CUDA)
    return std::nullopt;
  if (const auto *Read = dyn_cast<ImplicitCastExpr>(&Source);
      Read && Read->getCastKind() == CK_LValueToRValue)
    if (const auto *Part = dyn_cast<MemberExpr>(Read->getSubExpr()->IgnoreParens()))
      if (const auto Asked = coordinateOf(*Part->getBase()))
        return unsignedCoordinate(Lowerer, *Asked, Part->getMemberDecl()->getName().front() - 'x');
  const auto Asked = isa<DeclRefExpr>(Source) ? coordinateOf(Source) : std::nullopt;
  if (!Asked || bytesOf(Lowerer.context(), Source.getType()) != GridDimensions * UnsignedType.Bytes)
    return std::nullopt;
  Value Whole = Lowerer.temporary(Source.getType());
  for (const unsigned Dimension : llvm::seq(GridDimensions))
    Lowerer.assign(partOf(Whole, Dimension), unsignedCoordinate(Lowerer, *Asked, Dimension));
  return Whole;
}

} // namespace

void addLaunches(Registry &Into) {
  Into.Expressions.emplace_back(chevrons);
  Into.Expressions.emplace_back(builtInVariable);
  addRuntimeCalls(Into, "LaunchKernel LaunchCooperativeKernel", launchByCall);
  addRuntimeCalls(Into, "LaunchKernelEx", launchByConfiguration);
  // Clang's own headers and HIP's make the variables' members properties, read by these.
  for (const auto &[Name, Coordinate] : Variables)
    for (const auto &[Dimension, Letter] : llvm::enumerate(llvm::StringRef("xyz")))
      Into.add({("__cuda_builtin_" + Name + "_t::__fetch_builtin_" + llvm::Twine(Letter)).str(),
                ("__hip_builtin_" + Name + "_t::__get_" + llvm::Twine(Letter)).str()},
               [Coordinate, Dimension](Call &Site) {
                 return Site.returning(workItem(Coordinate, Dimension));
               });
}

} // namespace offload::frontend::models::cuda
