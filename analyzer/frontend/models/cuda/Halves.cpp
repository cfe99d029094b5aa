// Floating-point numbers of 16 bits, alone and in pairs.
//
// A toolkit makes them classes, whose functions are PTX on a device and bit
// manipulation on the host. Here each is a number, and its functions go by name.

#include "analyzer/frontend/models/cuda/Cuda.h"
#include "analyzer/frontend/models/libc/Libc.h"

namespace offload::frontend::models::cuda {

using namespace clang;
using ir::Op;
using ir::Value;

namespace {

constexpr std::array<llvm::StringRef, 4> Singles{"__half", "__nv_bfloat16", "__hip_bfloat16",
                                                 "hip_bfloat16"};
// Those of 8 bits are only stored and converted.
constexpr std::array<llvm::StringRef, 4> Bytes{"fp8_e4m3", "fp8_e5m2", "fp8_e4m3_fnuz",
                                               "fp8_e5m2_fnuz"};
constexpr std::array<llvm::StringRef, 3> Pairs{"__half2", "__nv_bfloat162", "__hip_bfloat162"};

bool isHalf(const Lowering &Lowerer, QualType Ty) {
  const ir::Type Scalar = Lowerer.typeOf(Ty.getNonReferenceType());
  return Scalar.Kind == ir::TypeKind::Float && Scalar.Bytes <= 2 * Scalar.Lanes;
}

/// "add" for __hadd2_rn, and "exp" for h2exp.
llvm::StringRef stemOf(llvm::StringRef Name) {
  Name = Name.ltrim('_');
  if (!Name.consume_front("h2") && !Name.consume_front("h"))
    return Name;
  return Name.split('_').first.rtrim(Name.starts_with("exp") || Name.starts_with("log") ? "" : "2");
}

/// A function with a record, such as float2, among its arguments or as its result.
Outcome withRecords(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  std::vector<Value> Inputs;
  for (const size_t Index : llvm::seq(Site.size())) {
    if (Lowerer.isScalar(Site.type(Index)))
      Inputs.push_back(Site.scalar(Index));
    else if (const RecordDecl *Record = Site.type(Index)->getAsRecordDecl())
      for (const FieldDecl *Member : Record->fields())
        Inputs.push_back(Lowerer.save(ir::load(Lowerer.memberOf(Site.address(Index), *Member),
                                               Lowerer.typeOf(Member->getType()), Site.Where)));
  }
  if (Site.hasSelf() && isa<CXXConversionDecl>(Site.Callee))
    Inputs.push_back(
        Lowerer.save(ir::load(Site.self(), Lowerer.typeOf(Site.selfType()), Site.Where)));
  else if (Site.hasSelf()) {
    Lowerer.assign(Site.self(), ir::derived("compose", Lowerer.typeOf(Site.selfType()), Inputs));
    return Site.self();
  }
  if (Lowerer.isScalar(Site.resultType()))
    return ir::derived("compose", Lowerer.typeOf(Site.resultType()), Inputs);
  if (const RecordDecl *Record = Site.resultType()->getAsRecordDecl())
    for (const FieldDecl *Member : Record->fields())
      Lowerer.assign(Lowerer.memberOf(Site.result(), *Member),
                     ir::derived(Member->getName(), Lowerer.typeOf(Member->getType()), Inputs));
  return Nothing;
}

} // namespace

Outcome halfFunction(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  auto IsHalf = [&](QualType Ty) { return isHalf(Lowerer, Ty); };
  const bool Concerned =
      Site.hasSelf() ? IsHalf(Site.selfType())
                     : Site.Callee->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
                           (IsHalf(Site.resultType()) || findArgument(Site, IsHalf));
  if (!Concerned || findArgument(Site, [](QualType Ty) { return Ty->isPointerType(); }))
    return std::nullopt;
  if (Outcome Result = scalarMember(Site))
    return Result;
  if (!Lowerer.isScalar(Site.resultType()) ||
      findArgument(Site, [&](QualType Ty) { return !Lowerer.isScalar(Ty); }))
    return withRecords(Site);

  const ir::Type Ty = Lowerer.typeOf(Site.resultType());
  const llvm::StringRef Stem = stemOf(Site.name());
  std::vector<Value> Operands = Site.scalars();
  const Op Opcode = llvm::StringSwitch<Op>(Stem)
                        .Case("add", Op::Add)
                        .Case("sub", Op::Subtract)
                        .Case("mul", Op::Multiply)
                        .Case("div", Op::Divide)
                        .Case("neg", Op::Negate)
                        .Case("min", Op::Min)
                        .Case("max", Op::Max)
                        .Default(Op::None);
  if (Opcode != Op::None)
    return ir::operation(Opcode, Ty, std::move(Operands), Site.Where);
  if (llvm::is_contained(llvm::split(libc::mathFunctions(), ' '), Stem))
    return libc::mathCall(Site, Stem);
  if (Operands.size() == 1 && Site.name().contains('2') && Operands[0].Ty.Lanes == Ty.Lanes &&
      Ty.Lanes == 1)
    return Lowerer.convert(std::move(Operands[0]), Ty);
  return ir::derived(Site.name(), Ty, std::move(Operands));
}

void addHalves(Registry &Into) {
  for (const llvm::StringRef Class : Singles)
    Into.addScalarClass(Class, [](const CXXRecordDecl &) { return ir::Type{ir::TypeKind::Float}; });
  for (const llvm::StringRef Prefix : {"__nv_", "__hip_"})
    for (const llvm::StringRef Format : Bytes)
      Into.addScalarClass((Prefix + Format).str(),
                          [](const CXXRecordDecl &) { return ir::Type{ir::TypeKind::Float}; });
  for (const llvm::StringRef Class : Pairs)
    Into.addScalarClass(Class, [](const CXXRecordDecl &) {
      return ir::Type{.Kind = ir::TypeKind::Float, .Lanes = 2};
    });
}

} // namespace offload::frontend::models::cuda
