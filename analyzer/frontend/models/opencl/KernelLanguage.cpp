// OpenCL C: its built-in functions, and how a kernel is entered.

#include "analyzer/frontend/models/opencl/OpenCL.h"
#include "analyzer/frontend/models/opencl/Sources.h"

namespace offload::frontend::models::opencl {

using namespace clang;
using ir::Value;

namespace {

Operand argumentFor(Lowering &In, const Value &Kernel, const ParmVarDecl &Parameter) {
  const QualType Of = Parameter.getType();
  auto Place = [&](Argument As) {
    return placeOf(In, Kernel, ir::integer(Parameter.getFunctionScopeIndex()), As);
  };
  if (Of->isPointerType() && Of->getPointeeType().getAddressSpace() == LangAS::opencl_local)
    return {In.allocate(ir::unknown(ir::SizeType, "local memory"), ir::Space::Group), Of};
  if (In.typeOf(Of).isInteger())
    return {ir::load(Place(Argument::Integer), ir::SizeType), Of};
  if (Of->isPointerType() || !In.isScalar(Of))
    return {ir::load(Place(Argument::Pointer), ir::PointerType), Of, !Of->isPointerType()};
  return {ir::derived(Parameter.getName(), In.typeOf(Of), {}), Of};
}

/// Each kernel gets a function that takes a kernel object and calls it with the arguments set
/// there.
void addEntries(UnitLowering &Unit, ir::Unit &) {
  if (!Unit.context().getLangOpts().OpenCL)
    return;
  for (const Decl *Each : Unit.context().getTranslationUnitDecl()->decls()) {
    const auto *Kernel = dyn_cast<FunctionDecl>(Each);
    if (!Kernel || !Kernel->hasAttr<DeviceKernelAttr>() || !Kernel->doesThisDeclarationHaveABody())
      continue;
    defineHelper(Unit, entryKey(Kernel->getName()), Kernel->getName(), 1,
                 [&](Lowering &In, llvm::ArrayRef<Value> Given) {
                   std::vector<Operand> Arguments;
                   for (const ParmVarDecl *Parameter : Kernel->parameters())
                     Arguments.push_back(argumentFor(In, Given.front(), *Parameter));
                   In.invoke(*Kernel, {}, Arguments);
                 });
  }
}

/// vloadN(offset, pointer) and vstoreN(vector, offset, pointer)
Outcome moveVector(Call &Site) {
  Lowering &In = Site.In;
  const bool Stores = Site.size() == 3;
  ir::Type Of = In.typeOf(Stores ? Site.type(0) : Site.resultType());
  const QualType Element = Site.type(Stores + 1)->getPointeeType();
  Of.Bytes = Of.Lanes * bytesOf(In.context(), Element);
  const Value Offset = sizeArgument(Site, Stores) * ir::integer(Of.Lanes);
  Value Place = elementAt(In, Site.scalar(Stores + 1), Offset, Element);
  if (!Stores)
    return ir::load(std::move(Place), Of, Site.Where);
  In.assign(std::move(Place), In.convert(Site.scalar(0), Of));
  return Nothing;
}

void addBuiltIns(Registry &Into, llvm::ArrayRef<llvm::StringRef> Prefixes, llvm::StringRef Names,
                 const Model &Lower) {
  addEach(Into, Prefixes, Names, [Lower](Call &Site) {
    return Site.In.context().getLangOpts().OpenCL ? Lower(Site) : std::nullopt;
  });
}

} // namespace

void addKernelLanguage(Registry &Into) {
  Into.Units.emplace_back(addEntries);
  Into.Globals.emplace_back([](const VarDecl &Variable, ir::Global &Made) {
    if (Variable.getASTContext().getLangOpts().OpenCL)
      Made.As.In = ir::Space::Device;
  });

  using enum Coordinate;
  for (const auto &[Name, Is] : {std::pair("global_id", GlobalId),
                                 {"local_id", LocalId},
                                 {"group_id", GroupId},
                                 {"global_size", GlobalSize},
                                 {"local_size", LocalSize},
                                 {"enqueued_local_size", LocalSize},
                                 {"num_groups", Groups},
                                 {"global_offset", Offset}})
    addBuiltIns(Into, {"get_"}, Name,
                [Is](Call &Site) { return workItem(Site.In, Is, Site.scalar(0)); });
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
