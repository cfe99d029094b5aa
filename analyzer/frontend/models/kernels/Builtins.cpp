#include "analyzer/frontend/models/kernels/Builtins.h"
#include "analyzer/frontend/models/kernels/Launch.h"
#include "analyzer/frontend/models/libc/Libc.h"
#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::kernels {

using namespace clang;
using ir::Op;
using ir::Value;

void addEach(Registry &Into, llvm::ArrayRef<llvm::StringRef> Prefixes, llvm::StringRef Names,
             const Model &Lower) {
  for (const llvm::StringRef Prefix : Prefixes)
    for (const llvm::StringRef Name : llvm::split(Names, ' '))
      Into.add((Prefix + Name).str(), Lower);
}

Outcome ignore(Call &Site) { return Site.hasSelf() ? Site.self() : Nothing; }

/// Stores what is not known where argument \p Index points, if that is the callee's to write.
static void answerThrough(Call &Site, size_t Index) {
  Lowering &In = Site.In;
  const clang::Expr *Source = Site.expression(Index);
  if (!Source || !Site.type(Index)->isPointerType() || Index >= Site.Callee->getNumParams() ||
      pointsToConstant(Site.Callee->getParamDecl(Index)->getType()) ||
      Source->IgnoreCasts()->isNullPointerConstant(In.context(),
                                                   clang::Expr::NPC_ValueDependentIsNull))
    return;
  const QualType Written = Source->IgnoreParenCasts()->getType();
  const QualType Of = Written->isPointerType() ? Written->getPointeeType() : Written;
  if (Of->isIncompleteType() && !Of->isVoidType())
    return; // A handle.
  if (Written->isPointerType() && Of->isIntegerType() && !Of->isCharType())
    In.input(Site.scalar(Index), In.typeOf(Of));
  else
    In.opaque(ir::Obstacle::HostLibrary, "calls '" + Site.name() + "'", {Site.scalar(Index)});
}

Outcome askRuntime(Call &Site) {
  if (isa<CXXDestructorDecl, CXXConstructorDecl>(Site.Callee))
    return Nothing;
  Site.In.opaque(ir::Obstacle::HostLibrary, "calls '" + Site.name() + "'");
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    answerThrough(Site, Index);
  if (Site.hasSelf() && Site.resultType()->isReferenceType() &&
      ASTContext::hasSameUnqualifiedType(Site.resultType().getNonReferenceType(), Site.selfType()))
    return Site.self();
  return Site.unknownResult();
}

Outcome hideDevice(Call &Site) {
  return Site.opaque(ir::Obstacle::IndirectCall,
                     "calls '" + Site.In.unit().treatmentOf(*Site.Callee).Name +
                         "', which is not modelled",
                     /*Unbounded=*/true);
}

Model succeeding(Model Lower) {
  return [Lower = std::move(Lower)](Call &Site) -> Outcome {
    Outcome Result = Lower(Site);
    if (Result && Site.resultType()->isIntegralOrEnumerationType())
      return Site.returning(ir::integer(0));
    return Result;
  };
}

Outcome release(Call &Site) {
  Site.In.release(Site.scalar(0));
  return Nothing;
}

Outcome plainMember(Call &Site) {
  if (Outcome Copied = copyHandle(Site))
    return Copied;
  const bool HasData =
      findArgument(Site, [](QualType Of) {
        return (Of->isPointerType() && !pointsToConstant(Of)) || className(Of).ends_with("View");
      }).has_value();
  if (isa<CXXDestructorDecl>(Site.Callee) || (isa<CXXConstructorDecl>(Site.Callee) && !HasData))
    return Nothing;
  return std::nullopt;
}

Outcome barrier(Call &Site) {
  Site.In.emit(ir::Stmt::Kind::Sync);
  return Nothing;
}

Outcome collective(Call &Site) {
  std::vector<Value> Inputs;
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    if (Site.In.isScalar(Site.type(Index)))
      Inputs.push_back(Site.scalar(Index));
  Site.In.emit(ir::Stmt::Kind::Sync);
  if (!Site.In.isScalar(Site.resultType()))
    return Site.unknownResult();
  Inputs.push_back(ir::unknown(ir::SizeType, (Site.name() + "()").str()));
  return ir::derived(Site.name(), Site.In.typeOf(Site.resultType()), std::move(Inputs));
}

llvm::StringRef deviceMathFunctions() {
  static const std::string Names =
      (libc::mathFunctions() +
       " min max clamp mul24 mad24 mad mul_hi mad_hi abs_diff add_sat sub_sat hadd rhadd rotate "
       "popcount clz ctz powr pown rootn tanpi recip divide degrees radians mix step smoothstep "
       "sign dot cross length distance normalize fast_length fast_distance fast_normalize select")
          .str();
  return Names;
}

Outcome deviceMath(Call &Site) {
  Lowering &In = Site.In;
  const QualType Result = Site.resultType().getNonReferenceType();
  const ir::Type Of = In.typeOf(Result);
  if (Of.Is == ir::Type::Kind::None || findArgument(Site, [&](QualType Each) {
        return !In.isScalar(Each) || Each->isPointerType();
      }))
    return std::nullopt;

  llvm::StringRef Name = Site.name().ltrim('_');
  (void)(Name.consume_front("native_") || Name.consume_front("half_"));
  auto Apply = [&](Op Is, Value Left, size_t Right) {
    return ir::operation(Is, Of, {std::move(Left), In.convert(Site.scalar(Right), Of)}, Site.Where);
  };
  auto First = [&] { return In.convert(Site.scalar(0), Of); };
  if (Site.size() == 2 && (Name == "min" || Name == "max" || Name == "mul24"))
    return Site.returning(Apply(operationNamed(Name), First(), 1));
  if (Site.size() == 3 && Name == "clamp")
    return Site.returning(Apply(Op::Min, Apply(Op::Max, First(), 1), 2));
  if (Site.size() == 3 && Name == "mad24")
    return Site.returning(Apply(Op::Add, Apply(Op::Multiply, First(), 1), 2));
  return libc::mathCall(Site, Name == "mad" ? "fma" : Name);
}

Op operationNamed(llvm::StringRef Name) {
  if (Name.consume_front("operator"))
    return llvm::StringSwitch<Op>(Name)
        .Cases({"+", "+=", "++"}, Op::Add)
        .Cases({"-", "-=", "--"}, Op::Subtract)
        .Cases({"*", "*="}, Op::Multiply)
        .Cases({"/", "/="}, Op::Divide)
        .Cases({"%", "%="}, Op::Remainder)
        .Cases({"&", "&="}, Op::BitAnd)
        .Cases({"|", "|="}, Op::BitOr)
        .Cases({"^", "^="}, Op::BitXor)
        .Cases({"<<", "<<="}, Op::ShiftLeft)
        .Cases({">>", ">>="}, Op::ShiftRight)
        .Default(Op::None);
  static constexpr std::pair<llvm::StringLiteral, Op> Words[] = {
      {"add", Op::Add},      {"plus", Op::Add},     {"sum", Op::Add},      {"inc", Op::Add},
      {"sub", Op::Subtract}, {"dec", Op::Subtract}, {"mul", Op::Multiply}, {"prod", Op::Multiply},
      {"min", Op::Min},      {"max", Op::Max},      {"xor", Op::BitXor},   {"and", Op::BitAnd},
      {"or", Op::BitOr}};
  for (const auto &[Word, Is] : Words)
    if (Name.contains_insensitive(Word))
      return Is;
  return Op::None;
}

Value accumulate(Lowering &In, const Value &Place, ir::Type Of, Op Is, Value Change) {
  Change = In.save(In.convert(std::move(Change), Of));
  Value Old = In.save(ir::load(Place, Of, In.Here));
  In.assign(Place, Is == Op::None ? ir::derived("combine", Of, {Old, std::move(Change)})
                                  : ir::operation(Is, Of, {Old, std::move(Change)}, In.Here));
  return Old;
}

Outcome atomicOperation(Call &Site, const Value &Place, QualType Type, size_t First) {
  Lowering &In = Site.In;
  const ir::Type Of = In.typeOf(Type);
  if (Of.Is == ir::Type::Kind::None)
    return std::nullopt;
  const llvm::StringRef Name = Site.name();
  const bool Steps = Name == "operator++" || Name == "operator--" ||
                     Name.contains_insensitive("inc") || Name.contains_insensitive("dec");
  const bool Loads = Name.contains("load") || Name == "operator cast";
  const bool Stores = Name.contains("store") || Name.contains("assign") || Name == "operator=";
  if (!Steps && !Loads && First >= Site.size())
    return std::nullopt;
  Value Result = Steps || Loads ? ir::integer(1) : Site.scalar(First);
  In.atomically([&] {
    if (Loads)
      Result = In.save(ir::load(Place, Of, In.Here));
    else if (Stores)
      In.assign(Place, In.convert(Result, Of));
    else
      Result = accumulate(In, Place, Of, operationNamed(Name), Result);
  });
  if (Name.contains("compare_exchange") && !Site.type(First)->isPointerType() &&
      Site.Callee->getParamDecl(First)->getType()->isLValueReferenceType() &&
      !Site.type(First).isConstQualified())
    In.assign(Site.address(First), Result);
  if (!In.isScalar(Site.resultType()))
    return Nothing;
  // Which value a work-item finds is up to the others, so old and new are equally unknown.
  return Site.returning(Loads ? Result : ir::unknown(Of, (Name + "()").str()));
}

Outcome atomicFunction(Call &Site) {
  if (Site.size() == 0 || !Site.type(0)->isPointerType())
    return std::nullopt;
  return atomicOperation(Site, Site.scalar(0), Site.type(0)->getPointeeType(), 1);
}

static Outcome constructScalar(Call &Site) {
  Lowering &In = Site.In;
  const ir::Type Of = In.typeOf(Site.selfType());
  std::vector<Value> Parts;
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    Parts.push_back(Site.scalar(Index));
  if (Parts.size() > 1)
    In.assign(Site.self(), ir::derived("compose", Of, std::move(Parts)));
  else
    In.assign(Site.self(), In.convert(Parts.empty() ? ir::integer(0) : Parts.front(), Of));
  return Site.self();
}

Outcome scalarMember(Call &Site) {
  Lowering &In = Site.In;
  if ((Site.hasSelf() && !In.isScalar(Site.selfType())) ||
      findArgument(Site, [&](QualType Each) { return !In.isScalar(Each); }))
    return std::nullopt;
  if (isa<CXXConstructorDecl>(Site.Callee) || Site.name() == "operator=")
    return constructScalar(Site);
  const Op Is = operationNamed(Site.name());
  const llvm::StringRef Sign = Site.name().substr(strlen("operator"));
  const bool Compares = llvm::is_contained({"<", ">", "<=", ">=", "==", "!="}, Sign);
  const size_t Arity = Site.size() + Site.hasSelf();
  if (!Site.name().starts_with("operator") || !In.isScalar(Site.resultType()) || Arity == 0 ||
      (Is == Op::None && !Compares && Sign != " cast"))
    return std::nullopt;

  const Operand Left =
      Site.hasSelf() ? Operand{Site.self(), Site.selfType(), true} : Site.operand(0);
  const bool Updates = Is != Op::None && (Sign.ends_with("=") || Sign == "++" || Sign == "--");
  const ir::Type Of =
      In.typeOf(Updates || Compares ? Left.Of : Site.resultType().getNonReferenceType());
  if (Updates) {
    Value Old = accumulate(In, Left.Is, Of, Is,
                           Sign.ends_with("=") ? Site.scalar(Site.size() - 1) : ir::integer(1));
    return Site.resultType()->isReferenceType() ? Left.Is : Old;
  }
  Value First = In.convert(In.scalarOf(Left), Of);
  if (Arity == 1)
    return Site.returning(Is == Op::Subtract ? ir::operation(Op::Negate, Of, {First}, Site.Where)
                                             : First);
  Value Second = In.convert(Site.scalar(Site.size() - 1), Of);
  return Compares ? stdlib::comparison(Site, First, Second)
                  : Site.returning(ir::operation(Is, Of, {First, Second}, Site.Where));
}

} // namespace offload::frontend::models::kernels
