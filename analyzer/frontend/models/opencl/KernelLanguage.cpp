// OpenCL C: its built-in functions, and how a kernel is entered.

#include "analyzer/frontend/models/opencl/OpenCL.h"
#include "analyzer/frontend/models/opencl/Sources.h"

namespace offload::frontend::models::opencl {

using namespace clang;
using ir::Value;

namespace {

Operand argumentFor(Lowering &Lowerer, const Value &Kernel, const ParmVarDecl &Parameter) {
  const QualType Ty = Parameter.getType();
  auto Place = [&](Argument As) {
    return placeOf(Lowerer, Kernel, ir::integer(Parameter.getFunctionScopeIndex()), As);
  };
  if (Ty->isPointerType() && Ty->getPointeeType().getAddressSpace() == LangAS::opencl_local)
    return {Lowerer.allocate(ir::unknown(ir::SizeType, "local memory"), ir::Space::Group), Ty};
  if (Lowerer.typeOf(Ty).isInteger())
    return {ir::load(Place(Argument::Integer), ir::SizeType), Ty};
  if (Ty->isPointerType() || !Lowerer.isScalar(Ty))
    return {ir::load(Place(Argument::Pointer), ir::PointerType), Ty, !Ty->isPointerType()};
  return {ir::derived(Parameter.getName(), Lowerer.typeOf(Ty), {}), Ty};
}

/// Each kernel gets a function that takes a kernel object and calls it with the arguments set
/// there.
void addEntries(UnitLowering &Unit, ir::Unit &) {
  if (!Unit.context().getLangOpts().OpenCL)
    return;
  for (const Decl *Decl : Unit.context().getTranslationUnitDecl()->decls()) {
    const auto *Kernel = dyn_cast<FunctionDecl>(Decl);
    if (!Kernel || !Kernel->hasAttr<DeviceKernelAttr>() || !Kernel->doesThisDeclarationHaveABody())
      continue;
    defineHelper(Unit, entryKey(Kernel->getName()), Kernel->getName(), 1,
                 [&](Lowering &Lowerer, llvm::ArrayRef<Value> Given) {
                   std::vector<Operand> Arguments;
                   for (const ParmVarDecl *Parameter : Kernel->parameters())
                     Arguments.push_back(argumentFor(Lowerer, Given.front(), *Parameter));
                   Lowerer.invoke(*Kernel, {}, Arguments);
                 });
  }
}

/// vloadN(offset, pointer) and vstoreN(vector, offset, pointer)
Outcome moveVector(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const bool Stores = Site.size() == 3;
  ir::Type Ty = Lowerer.typeOf(Stores ? Site.type(0) : Site.resultType());
  const QualType Element = Site.type(Stores + 1)->getPointeeType();
  Ty.Bytes = Ty.Lanes * bytesOf(Lowerer.context(), Element);
  const Value Offset = sizeArgument(Site, Stores) * ir::integer(Ty.Lanes);
  Value Place = elementAt(Lowerer, Site.scalar(Stores + 1), Offset, Element);
  if (!Stores)
    return ir::load(std::move(Place), Ty, Site.Where);
  Lowerer.assign(std::move(Place), Lowerer.convert(Site.scalar(0), Ty));
  return Nothing;
}

void addBuiltIns(Registry &Into, llvm::ArrayRef<llvm::StringRef> Prefixes, llvm::StringRef Names,
                 const Model &Lower) {
  addEach(Into, Prefixes, Names, [Lower](Call &Site) {
    return Site.Lowerer.context().getLangOpts().OpenCL ? Lower(Site) : std::nullopt;
  });
}

} // namespace

void addKernelLanguage(Registry &Into) {
  Into.Units.emplace_back(addEntries);
  Into.Globals.emplace_back([](const VarDecl &Variable, ir::Global &Made) {
    if (Variable.getASTContext().getLangOpts().OpenCL)
      Made.As.AddressSpace = ir::Space::Device;
  });

  using enum Coordinate;
  for (const auto &[Name, Coordinate] : {std::pair("global_id", GlobalId),
                                         {"local_id", LocalId},
                                         {"group_id", GroupId},
                                         {"global_size", GlobalSize},
                                         {"local_size", LocalSize},
                                         {"enqueued_local_size", LocalSize},
                                         {"num_groups", Groups},
                                         {"global_offset", Offset}})
    addBuiltIns(Into, {"get_"}, Name, [Coordinate](Call &Site) {
      return workItem(Site.Lowerer, Coordinate, Site.scalar(0));
    });
  addBuiltIns(Into, {"", "work_group_", "sub_group_"}, "barrier", barrier);
  addBuiltIns(Into, {"", "read_", "write_"}, "mem_fence", ignore);
  addBuiltIns(
      Into, {"work_group_", "sub_group_"},
      "all any broadcast reduce_add reduce_min reduce_max scan_inclusive_add scan_exclusive_add",
      collective);
  addBuiltIns(Into, {"", "native_", "half_"}, deviceMathFunctions(), deviceMath);
  addBuiltIns(Into, {"atomic_", "atom_", "atomic_fetch_"},
              "add sub inc dec min max and or xor xchg cmpxchg", atomicFunction);
  addBuiltIns(Into, {"vload", "vstore"}, "2 3 4 8 16", moveVector);
  addBuiltIns(Into, {"convert_"}, "int uint long ulong float double",
              [](Call &Site) { return Site.returning(Site.scalar(0)); });
}

} // namespace offload::frontend::models::opencl
