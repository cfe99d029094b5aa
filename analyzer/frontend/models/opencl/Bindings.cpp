// The C++ bindings: cl.hpp, cl2.hpp and opencl.hpp.

#include "analyzer/frontend/models/opencl/OpenCL.h"
#include "analyzer/frontend/models/stdlib/Strings.h"

namespace offload::frontend::models::opencl {

using namespace clang;
using ir::Direction;
using ir::Value;

namespace {

bool isIterator(const Call &Site, QualType Ty) { return Site.Lowerer.typeOf(Ty).isPointer(); }

/// The first of a pair of iterators among the arguments.
std::optional<size_t> findIterators(const Call &Site) {
  const auto First = findArgument(Site, [&](QualType Ty) { return isIterator(Site, Ty); });
  const bool IsPair = First && *First + 1 < Site.size() &&
                      ASTContext::hasSameUnqualifiedType(Site.type(*First), Site.type(*First + 1));
  return IsPair ? First : std::nullopt;
}

Value bytesBetween(Call &Site, size_t First) {
  const Value Start = Site.scalar(First);
  return Site.Lowerer.save(ir::distance(Start, Site.scalar(First + 1), 1));
}

Outcome hold(Call &Site, Value Handle) {
  Site.Lowerer.assign(Site.self(), std::move(Handle));
  reportSuccess(Site);
  return Nothing;
}

/// Takes over a handle of the C API, or has none yet.
Outcome adopt(Call &Site) {
  if (Site.isDefault(0))
    return Nothing;
  const QualType Ty = Site.type(0);
  if (Ty->isPointerType() && className(Ty->getPointeeType()).starts_with("_cl_"))
    return hold(Site, Site.scalar(0));
  return copyHandle(Site);
}

/// ([context,] flags, bytes, host) or ([context or queue,] first, last, ...)
Outcome constructBuffer(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (const auto First = findIterators(Site)) {
    const Value Bytes = bytesBetween(Site, *First),
                Memory = Lowerer.allocate(Bytes, ir::Space::Device);
    Lowerer.copy(Memory, Site.scalar(*First), Bytes, {}, Direction::ToDevice);
    return hold(Site, Memory);
  }
  const size_t Flags = !Lowerer.isScalar(Site.type(0));
  if (Site.size() < Flags + 3 || !Site.type(Flags)->isIntegerType())
    return hideDevice(Site);
  const Value Bits = sizeArgument(Site, Flags), Bytes = sizeArgument(Site, Flags + 1);
  return hold(Site, createBuffer(Lowerer, Bits, Bytes, Site.scalar(Flags + 2)));
}

/// ([queue,] buffer, first, last) or ([queue,] first, last, buffer)
Outcome copyElements(Call &Site) {
  const auto First = findIterators(Site), Buffer = findArgument(Site, "cl::Buffer");
  if (!First || !Buffer)
    return hideDevice(Site);
  const Value Device = Site.Lowerer.save(handleIn(Site.address(*Buffer)));
  const Value Bytes = bytesBetween(Site, *First), Host = Site.scalar(*First);
  if (*Buffer < *First)
    Site.Lowerer.copy(Host, Device, Bytes, {}, Direction::ToHost);
  else
    Site.Lowerer.copy(Device, Host, Bytes, {}, Direction::ToDevice);
  return Nothing;
}

/// (buffer, pattern, offset, bytes)
Outcome fillBuffer(Call &Site) {
  const Value Memory = Site.Lowerer.save(handleIn(Site.address(0)));
  const Value Filler =
      Site.Lowerer.isScalar(Site.type(1)) ? Site.scalar(1) : ir::unknown(ir::IntType);
  const Value First = bytesAfter(Memory, sizeArgument(Site, 2));
  Site.Lowerer.fill(First, sizeArgument(Site, 3), Filler);
  return Nothing;
}

Outcome constructProgram(Call &Site) {
  return hold(Site,
              createProgram(Site.Lowerer, Site.expression(className(Site.type(0)) == "Context" &&
                                                          Site.size() > 1)));
}

/// (program, name), or a kernel for a functor to call.
Outcome constructKernel(Call &Site) {
  if (className(Site.type(0)) == "Kernel")
    return hold(Site, handleIn(Site.address(0)));
  const Value Program = Site.Lowerer.save(handleIn(Site.address(0)));
  const Value Name = Site.size() > 1 ? stdlib::textOf(Site, 1) : Value();
  return Name ? hold(Site, createKernel(Site.Lowerer, Program, Site.Lowerer.save(Name)))
              : hideDevice(Site);
}

Outcome setKernelArgument(Call &Site) {
  if (Site.size() != 2)
    return setArgumentAt(Site, Site.Lowerer.save(handleIn(Site.self())), 0);
  const Value Kernel = Site.Lowerer.save(handleIn(Site.self())), Index = Site.scalar(0);
  setArgument(Site.Lowerer, Kernel, Index, Site.operand(1));
  return Nothing;
}

constexpr llvm::StringLiteral Parts[] = {"offset", "global", "local"};

std::string sizeName(llvm::StringRef Part, size_t Dimension) {
  return (Part + "[" + llvm::Twine(Dimension) + "]").str();
}

Outcome constructRange(Call &Site) {
  if (findArgument(Site, [](QualType Ty) { return !Ty->isIntegralOrEnumerationType(); }))
    return std::nullopt;
  for (const size_t GridDimension : llvm::seq(GridDimensions))
    setNumber(Site.Lowerer, Site.self(), sizeName("get()", GridDimension),
              GridDimension < Site.size() ? Site.scalar(GridDimension) : ir::integer(0));
  setNumber(Site.Lowerer, Site.self(), "dimensions()", ir::integer(Site.size()));
  return Nothing;
}

/// Keeps the NDRange in argument \p Index, or a null one, as \p Part of the record at \p Place.
void keepRange(Call &Site, std::optional<size_t> Index, const Value &Place, llvm::StringRef Part) {
  Lowering &Lowerer = Site.Lowerer;
  const bool Given =
      Index && !Site.isDefault(*Index) && variableName(Site.expression(*Index)) != "NullRange";
  const Value Dimensions =
      Given ? Lowerer.save(numberIn(Site.address(*Index), "dimensions()")) : ir::integer(0);
  const Value Missing = ir::integer(Part != "offset");
  setNumber(Lowerer, Place, Part, Dimensions);
  for (const size_t GridDimension : llvm::seq(GridDimensions))
    setNumber(Lowerer, Place, sizeName(Part, GridDimension),
              Given ? either(Lowerer,
                             ir::derived(ir::Op::Less, ir::BoolType,
                                         {ir::integer(GridDimension), Dimensions}),
                             numberIn(Site.address(*Index), sizeName("get()", GridDimension)),
                             Missing)
                    : Missing);
}

/// The ranges among the arguments are ([offset,] global[, local]).
void keepRanges(Call &Site, const Value &Place) {
  std::vector<std::optional<size_t>> Ranges;
  for (const size_t Index : llvm::seq(Site.size()))
    if (className(Site.type(Index)) == "NDRange")
      Ranges.emplace_back(Index);
  if (Ranges.size() < std::size(Parts))
    Ranges.emplace(Ranges.begin());
  Ranges.resize(std::size(Parts));
  for (const auto &[Index, Part] : llvm::zip(Ranges, Parts))
    keepRange(Site, Index, Place, Part);
}

void enqueue(Call &Site, const Value &Kernel, const clang::Expr *Named, const Value &Ranges) {
  std::vector<GridAxis> Grid;
  for (const size_t GridDimension : llvm::seq(GridDimensions))
    Grid.push_back({.Size = numberIn(Ranges, sizeName("global", GridDimension)),
                    .GroupSize = numberIn(Ranges, sizeName("local", GridDimension)),
                    .Offset = numberIn(Ranges, sizeName("offset", GridDimension))});
  enqueueKernel(Site, Kernel, Named, std::move(Grid), isSet(numberIn(Ranges, "local")));
}

Outcome enqueueRange(Call &Site) {
  const Value Kernel = Site.Lowerer.save(handleIn(Site.address(0)));
  const Value Ranges = Site.Lowerer.temporary(Site.type(0));
  keepRanges(Site, Ranges);
  enqueue(Site, Kernel, Site.expression(0), Ranges);
  return Nothing;
}

/// functor(EnqueueArgs(...), arguments...)
Outcome callKernel(Call &Site) {
  const Value Kernel = Site.Lowerer.save(handleIn(Site.self())), Ranges = Site.address(0);
  for (const size_t Index : llvm::seq<size_t>(1, Site.size()))
    setArgument(Site.Lowerer, Kernel, ir::integer(Index - 1), Site.operand(Index));
  const auto *Called = dyn_cast_or_null<CXXOperatorCallExpr>(Site.Source);
  enqueue(Site, Kernel, Called ? Called->getArg(0) : nullptr, Ranges);
  return Nothing;
}

/// Whatever has no model of its own, unless it is given a buffer or is one.
Outcome anythingElse(Call &Site) {
  if (Outcome Result = plainMember(Site))
    return Result;
  if (Site.hasSelf() && Site.size() == 0 && (Site.name() == "operator()" || Site.name() == "get") &&
      Site.Lowerer.typeOf(Site.resultType().getNonReferenceType()).isPointer() &&
      className(Site.selfType()) != "NDRange")
    return Site.resultType()->isReferenceType() ? Site.self() : handleIn(Site.self());
  if (Site.name().starts_with("enqueue") && !Site.name().contains("Barrier") &&
      !Site.name().contains("Marker"))
    return hideDevice(Site);
  if (Site.name() == "createSubBuffer" ||
      (Site.hasSelf() && className(Site.selfType()).starts_with("Image")))
    return hideDevice(Site);
  if (isa<CXXConstructorDecl>(Site.Callee) && Site.size() > 0)
    reportSuccess(Site);
  const bool GivesStatus = Site.resultType()->isSpecificBuiltinType(BuiltinType::Int);
  return GivesStatus ? succeeding(askRuntime)(Site) : askRuntime(Site);
}

} // namespace

void addBindings(Registry &Into) {
  Into.addLibrary("cl");
  const llvm::StringRef Kernels =
      "Kernel::Kernel KernelFunctor::KernelFunctor make_kernel::make_kernel "
      "compatibility::make_kernel::make_kernel";
  addEach(Into, {"cl::"}, ("Buffer::Buffer Program::Program " + Kernels).str(), adopt);
  Into.add("cl::Buffer::Buffer", constructBuffer);
  Into.add("cl::Program::Program", constructProgram);
  addEach(Into, {"cl::"}, Kernels, constructKernel);
  Into.add("cl::Program::build", succeeding([](Call &Site) {
             buildProgram(Site, handleIn(Site.self()));
             return Nothing;
           }));
  Into.add("cl::Kernel::setArg", succeeding(setKernelArgument));
  Into.add("cl::NDRange::NDRange", constructRange);
  Into.add("cl::EnqueueArgs::EnqueueArgs", copyHandle);
  Into.add("cl::EnqueueArgs::EnqueueArgs", [](Call &Site) {
    keepRanges(Site, Site.self());
    return Nothing;
  });
  addEach(Into, {"cl::KernelFunctor::", "cl::make_kernel::", "cl::compatibility::make_kernel::"},
          "operator()", callKernel);
  Into.add("cl::CommandQueue::enqueueNDRangeKernel", succeeding(enqueueRange));

  const llvm::StringRef Queues[] = {"cl::CommandQueue::enqueue", "cl::enqueue"};
  addEach(Into, Queues, "ReadBuffer WriteBuffer",
          succeeding([](Call &Site) { return readOrWrite(Site, 0); }));
  addEach(Into, Queues, "CopyBuffer", succeeding([](Call &Site) { return copyBuffer(Site, 0); }));
  addEach(Into, Queues, "FillBuffer", succeeding(fillBuffer));
  Into.add("cl::copy", succeeding(copyElements));
  Into.add("cl::*", anythingElse);
}

} // namespace offload::frontend::models::opencl
