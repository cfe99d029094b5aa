// Buffers, programs and kernels, whichever API they are reached through.

#include "analyzer/frontend/models/libc/Routines.h"
#include "analyzer/frontend/models/opencl/OpenCL.h"
#include "analyzer/frontend/models/opencl/Sources.h"

namespace offload::frontend::models::opencl {

using namespace clang;
using ir::Value;

namespace {

/// CL_MEM_USE_HOST_PTR and CL_MEM_COPY_HOST_PTR. A device with its own memory copies for both.
constexpr int64_t HasHostData = 1 << 3 | 1 << 5;
/// An index that is not a constant is taken to be below this.
constexpr unsigned MaxArguments = 32;
constexpr int64_t ArgumentBytes = ir::PointerType.Bytes + ir::SizeType.Bytes;

Value bufferAt(Call &Site, size_t Index) {
  return Site.Lowerer.isScalar(Site.type(Index)) ? Site.scalar(Index)
                                                 : Site.Lowerer.save(handleIn(Site.address(Index)));
}

Value spells(Lowering &Lowerer, const Value &Text, llvm::StringRef Name) {
  return isEqual(libc::compareTexts(Lowerer, Text, ir::stringConstant(Name)), ir::integer(0));
}

Value isAmong(const Value &Id, llvm::ArrayRef<int64_t> Ids) {
  Value Count = ir::integer(0);
  for (const int64_t Item : Ids)
    Count = std::move(Count) + isEqual(Id, ir::integer(Item));
  return Count;
}

/// What tells \p Wanted from the other builds that have a kernel of this \p Name.
Value isBuiltAs(const Value &Program, const Build &Wanted, llvm::ArrayRef<Build> All,
                llvm::StringRef Name) {
  Value Matches = ir::integer(1);
  for (const auto &[Slot, Ids] :
       {std::pair("source", &Build::Literals), {"options", &Build::Calls}})
    if (llvm::any_of(All, [&](const Build &Other) {
          return Other.*Ids != Wanted.*Ids && llvm::is_contained(Other.Kernels, Name);
        }))
      Matches = std::move(Matches) *
                isAmong(loadOr(ir::slot(Program, Slot), ir::integer(-1)), Wanted.*Ids);
  return isSet(std::move(Matches));
}

std::string chooserKey(const ASTContext &Context) {
  const SourceManager &Files = Context.getSourceManager();
  return entryKey(
      "@" + Locator(Context).at(Files.getLocForStartOfFile(Files.getMainFileID())).File.str());
}

} // namespace

void addChooser(UnitLowering &Unit, ir::Unit &Into) {
  const auto Builds = compileSources(Unit, Into);
  if (!Builds)
    return;
  defineHelper(Unit, chooserKey(Unit.context()), "clCreateKernel", 3,
               [&](Lowering &Lowerer, llvm::ArrayRef<Value> Given) {
                 const Value &Kernel = Given[0], &Program = Given[1], &Text = Given[2];
                 for (const Build &Build : *Builds)
                   for (const std::string &Name : Build.Kernels)
                     Lowerer.branch(spells(Lowerer, Text, Name), [&] {
                       Lowerer.branch(isBuiltAs(Program, Build, *Builds, Name), [&] {
                         setPointer(Lowerer, Kernel,
                                    ir::functionAddress(entryKey(Name) + Build.Suffix), "function");
                       });
                     });
               });
}

void defineHelper(UnitLowering &Unit, std::string Key, llvm::StringRef Name, unsigned Pointers,
                  llvm::function_ref<void(Lowering &, llvm::ArrayRef<Value>)> Body) {
  ir::Function Helper{
      .Key = std::move(Key), .Name = Name.str(), .InLibrary = true, .Parameters = Pointers};
  std::vector<Value> Parameters;
  for (const int Pointer : llvm::seq<int>(Pointers)) {
    Helper.Locals.push_back({.Ty = ir::PointerType, .Register = true});
    Parameters.push_back(ir::load(ir::localAddress(Pointer), ir::PointerType));
  }
  RegionNumbering Unused{Helper.Key, {{Helper.Name}}};
  Lowering Lowerer(Unit, Helper, Unused);
  Body(Lowerer, Parameters);
  Unit.add(std::move(Helper));
}

Value createProgram(Lowering &Lowerer, const clang::Expr *Text) {
  Value Program = Lowerer.allocate(ir::integer(1));
  setNumber(Lowerer, Program, "source", ir::integer(sourceIn(Text, Lowerer.context())));
  return Program;
}

void buildProgram(Call &Site, const Value &Program) {
  setNumber(Site.Lowerer, Program, "options",
            ir::integer(Site.Source->getID(Site.Lowerer.context())));
}

Value createKernel(Lowering &Lowerer, const Value &Program, const Value &Name) {
  Value Kernel = Lowerer.allocate(ir::integer(MaxArguments * ArgumentBytes));
  // Unless the host file has it, it may be in a .cl file that is analysed beside that.
  setPointer(Lowerer, Kernel,
             Name.Kind == ir::ValueKind::String ? ir::functionAddress(entryKey(Name.Text))
                                                : ir::unknown(ir::PointerType, "the kernel"),
             "function");
  Lowerer
      .emit(ir::StmtKind::Call,
            {ir::functionAddress(chooserKey(Lowerer.context())), Kernel, Program, Name})
      .Text = intern("clCreateKernel");
  return Kernel;
}

Value placeOf(Lowering &Lowerer, const Value &Kernel, const Value &Index, Argument As) {
  return pick(Lowerer, Index,
              Index.Kind == ir::ValueKind::Integer ? Index.Number + 1 : MaxArguments,
              [&](unsigned Item) {
                return ir::field(Kernel, Item * ArgumentBytes +
                                             (As == Argument::Pointer ? 0 : ir::PointerType.Bytes));
              });
}

Value createBuffer(Lowering &Lowerer, const Value &Flags, const Value &Bytes, const Value &Host) {
  Value Memory = Lowerer.allocate(Bytes, ir::Space::Device);
  Lowerer.branch(
      isSet(ir::derived(ir::Op::BitAnd, ir::SizeType, {Flags, ir::integer(HasHostData)})),
      [&] { Lowerer.copy(Memory, Host, Bytes, {}, ir::Direction::ToDevice); });
  return Memory;
}

void setArgument(Lowering &Lowerer, const Value &Kernel, const Value &Index, const Operand &To) {
  if (Lowerer.typeOf(To.Ty).isInteger())
    Lowerer.assign(placeOf(Lowerer, Kernel, Index, Argument::Integer),
                   Lowerer.convert(Lowerer.scalarOf(To), ir::SizeType));
  else if (To.Ty->isPointerType())
    Lowerer.assign(placeOf(Lowerer, Kernel, Index, Argument::Pointer), Lowerer.scalarOf(To));
  else if (!Lowerer.isScalar(To.Ty))
    Lowerer.assign(placeOf(Lowerer, Kernel, Index, Argument::Pointer),
                   apiName(To.Ty) == "cl::Buffer" ? handleIn(To.Val) : To.Val);
}

/// (index, bytes, address)
Outcome setArgumentAt(Call &Site, const Value &Kernel, size_t First) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Index = Site.scalar(First), Bytes = sizeArgument(Site, First + 1);
  const Value Address = Site.scalar(First + 2);
  const QualType Written = Site.expression(First + 2)->IgnoreParenCasts()->getType();
  if (Written->isPointerType() && !Written->isVoidPointerType()) {
    setArgument(Lowerer, Kernel, Index, {Address, Written->getPointeeType(), true});
  } else if (Address.Kind != ir::ValueKind::Integer) { // Only the size hints at the type.
    const ASTContext &Context = Lowerer.context();
    Lowerer.branch(isSet(Address), [&] {
      for (const QualType Ty : {Context.VoidPtrTy, Context.LongTy, Context.IntTy})
        Lowerer.branch(isEqual(Bytes, Lowerer.sizeOf(Ty)),
                       [&] { setArgument(Lowerer, Kernel, Index, {Address, Ty, true}); });
    });
  }
  return Nothing;
}

void enqueueKernel(Call &Site, const Value &Kernel, const clang::Expr *Named,
                   std::vector<GridAxis> Grid, Value HasGroups) {
  Lowering &Lowerer = Site.Lowerer;
  const std::string Name = variableName(Named);
  const Value Function = Lowerer.save(pointerIn(Kernel, "function"));
  auto Run = [&] {
    forEachWorkItem(Lowerer, Grid, Fastest::First,
                    [&] { Lowerer.emit(ir::StmtKind::Call, {Function, Kernel}).ReadOnly = 1; });
  };
  Lowerer.region(Site.mark(ir::RegionKind::Kernel, "opencl", Name), ir::integer(1), [&] {
    Lowerer.branch(std::move(HasGroups), Run, [&] {
      for (GridAxis &Along : Grid)
        Along.GroupSize = {};
      Run();
    });
  });
}

void reportSuccess(Call &Site) {
  const size_t Last = Site.size() - 1;
  if (Site.isDefault(Last) || !Site.type(Last)->isPointerType() ||
      !Site.type(Last)->getPointeeType()->isSpecificBuiltinType(BuiltinType::Int))
    return;
  const Value Status = Site.scalar(Last);
  if (Status.Kind != ir::ValueKind::Integer)
    Site.Lowerer.branch(isSet(Status),
                        [&] { Site.Lowerer.assign(Status, ir::integer(0, ir::IntType)); });
}

/// (buffer, blocking, offset, bytes, host)
Outcome readOrWrite(Call &Site, size_t Buffer) {
  const Value Memory = bufferAt(Site, Buffer);
  const Value Device = bytesAfter(Memory, sizeArgument(Site, Buffer + 2));
  const Value Bytes = sizeArgument(Site, Buffer + 3), Host = Site.scalar(Buffer + 4);
  if (Site.name().contains("Read"))
    Site.Lowerer.copy(Host, Device, Bytes, {}, ir::Direction::ToHost);
  else
    Site.Lowerer.copy(Device, Host, Bytes, {}, ir::Direction::ToDevice);
  return Nothing;
}

/// (from, to, offset, offset, bytes)
Outcome copyBuffer(Call &Site, size_t Buffer) {
  const Value From = bufferAt(Site, Buffer), To = bufferAt(Site, Buffer + 1);
  const Value Skipped = sizeArgument(Site, Buffer + 2), Start = sizeArgument(Site, Buffer + 3);
  Site.Lowerer.copy(bytesAfter(To, Start), bytesAfter(From, Skipped),
                    sizeArgument(Site, Buffer + 4), {}, ir::Direction::OnDevice);
  return Nothing;
}

} // namespace offload::frontend::models::opencl
