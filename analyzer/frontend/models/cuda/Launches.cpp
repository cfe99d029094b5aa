// kernel<<<grid, block>>>(...), and what a thread knows of its place.

#include "analyzer/frontend/models/cuda/Streams.h"
#include "analyzer/frontend/models/kernels/Launch.h"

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
           forEachWorkItem(Lowerer, Grid, Fastest::First, Body);
           if (!Options.IsCooperative)
             markConcurrent(Lowerer,
                            {.LockStep = IsHip ? WavefrontLanes : WarpLanes, .HasGroups = true});
         });
  if (!Lowerer.output().InLibrary)
    Lowerer.lastStatement().Operands.push_back(Options.GroupBytes);
  enqueueLaunch(Lowerer, Options.Stream);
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
    for (const clang::Expr *Argument : Launch->arguments())
      Arguments.push_back(Lowerer.argument(Argument));
  };
  run(Lowerer, Source, Kernel, gridOf(Lowerer, Grid, Block), Options, Prepare, [&] {
    if (Kernel)
      Lowerer.invoke(*Kernel, {}, Arguments);
    else
      Lowerer.invoke(Target, Arguments);
  });
  return Nothing;
}

/// cudaLaunchKernel(kernel, grid, block, {&first, &second}, ...), where the kernel is named there.
Outcome launchByCall(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (Site.size() < 4 || !Site.Source)
    return std::nullopt;
  const clang::Expr *Named = Site.expression(0)->IgnoreParenCasts();
  if (const auto *Address = dyn_cast<UnaryOperator>(Named))
    Named = Address->getSubExpr()->IgnoreParenCasts();
  const auto *Kernel = dyn_cast_or_null<FunctionDecl>(Named->getReferencedDeclOfCallee());
  if (!Kernel)
    return std::nullopt;
  std::vector<Operand> Arguments;
  auto Prepare = [&] {
    for (const auto &[Index, Parameter] : llvm::enumerate(Kernel->parameters())) {
      const Value Entry =
          elementAt(Lowerer, Site.scalar(3), ir::integer(Index), Lowerer.context().VoidPtrTy);
      Operand Given{Lowerer.save(ir::load(Entry, ir::PointerType)), Parameter->getType(), true};
      Arguments.push_back(Lowerer.isScalar(Given.Ty)
                              ? Operand{Lowerer.save(Lowerer.scalarOf(Given)), Given.Ty}
                              : Given);
    }
  };
  const Value Grid = Site.address(1), Block = Site.address(2);
  const LaunchOptions Options{Site.isDefault(4) ? ir::integer(0) : sizeArgument(Site, 4),
                              streamOf(Site), Site.name().contains("Cooperative")};
  run(Lowerer, *Site.Source, Kernel, gridOf(Lowerer, Grid, Block), Options, Prepare,
      [&] { Lowerer.invoke(*Kernel, {}, Arguments); });
  return Nothing;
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
