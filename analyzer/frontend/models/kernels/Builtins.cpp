#include "analyzer/frontend/models/kernels/Builtins.h"
#include "analyzer/frontend/models/kernels/Launch.h"
#include "analyzer/frontend/models/kernels/Queues.h"
#include "analyzer/frontend/models/libc/Libc.h"
#include "analyzer/frontend/models/stdlib/Stdlib.h"
#include "analyzer/ir/Dialects.h"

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
  Lowering &Lowerer = Site.Lowerer;
  const clang::Expr *Source = Site.expression(Index);
  if (!Source || !Site.type(Index)->isPointerType() || Index >= Site.Callee->getNumParams() ||
      pointsToConstant(Site.Callee->getParamDecl(Index)->getType()) ||
      Source->IgnoreCasts()->isNullPointerConstant(Lowerer.context(),
                                                   clang::Expr::NPC_ValueDependentIsNull))
    return;
  const QualType Written = Source->IgnoreParenCasts()->getType();
  const QualType Ty = Written->isPointerType() ? Written->getPointeeType() : Written;
  if (Ty->isIncompleteType() && !Ty->isVoidType())
    return; // A handle.
  if (Written->isPointerType() && Ty->isIntegerType() && !Ty->isCharType())
    Lowerer.input(Site.scalar(Index), Lowerer.typeOf(Ty));
  else
    Lowerer.opaque(ir::Obstacle::HostLibrary, "calls '" + Site.name() + "'", {Site.scalar(Index)});
}

Outcome askRuntime(Call &Site) {
  if (isa<CXXDestructorDecl, CXXConstructorDecl>(Site.Callee))
    return Nothing;
  Site.Lowerer.opaque(ir::Obstacle::HostLibrary, "calls '" + Site.name() + "'");
  // Waits that have no model of their own must not be missed.
  if (llvm::any_of(std::array{"synchroniz", "wait", "query", "finish", "fence", "barrier", "reset",
                              "profiling", "ThreadExit"},
                   [&](llvm::StringRef Word) { return Site.name().contains_insensitive(Word); }))
    hostWaits(Site.Lowerer, ir::WaitKind::Possible);
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    answerThrough(Site, Index);
  if (Site.hasSelf() && Site.resultType()->isReferenceType() &&
      ASTContext::hasSameUnqualifiedType(Site.resultType().getNonReferenceType(), Site.selfType()))
    return Site.self();
  return Site.unknownResult();
}

Outcome hideDevice(Call &Site) {
  return Site.opaque(ir::Obstacle::IndirectCall,
                     "calls '" + Site.Lowerer.unit().treatmentOf(*Site.Callee).Name +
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
  Site.Lowerer.release(Site.scalar(0), ir::Deallocator::OfRuntime);
  return Nothing;
}

Outcome releaseWhenIdle(Call &Site) {
  Site.operand(0);
  hostWaits(Site.Lowerer, ir::WaitKind::Implied);
  return release(Site);
}

Outcome plainMember(Call &Site) {
  if (Outcome Copied = copyHandle(Site))
    return Copied;
  const bool HasData =
      findArgument(Site, [](QualType Ty) {
        return (Ty->isPointerType() && !pointsToConstant(Ty)) || className(Ty).ends_with("View");
      }).has_value();
  if (isa<CXXDestructorDecl>(Site.Callee) || (isa<CXXConstructorDecl>(Site.Callee) && !HasData))
    return Nothing;
  return std::nullopt;
}

/// The group that a barrier or a collective is given says how far it reaches, or else its name.
static void emitSync(Call &Site) {
  const llvm::StringRef Name = Site.name();
  const llvm::StringRef Class = Site.hasSelf() ? className(Site.selfType())
                                : Site.size()  ? className(Site.type(0))
                                               : "";
  const bool IsPartOfBlock = Class.contains("tile") || Class == "coalesced_group";
  const bool InWarp = Class == "sub_group" || Name.starts_with("sub_group") ||
                      Name == "__syncwarp" || (IsPartOfBlock && !Name.starts_with("sync")) ||
                      (Name.starts_with("__") && !Name.starts_with("__sync"));
  using enum ir::SyncScope;
  Site.Lowerer.emit(ir::StmtKind::Sync).Number = static_cast<int64_t>(
      Class.ends_with("grid_group") || Class == "cluster_group" || Class == "root_group" ? Grid
      : InWarp                                                                           ? SubGroup
                                                                                         : Group);
}

Outcome barrier(Call &Site) {
  emitSync(Site);
  return Nothing;
}

Value exchangeLanes(Lowering &Lowerer, ir::Type Ty, std::vector<Value> Inputs, llvm::StringRef Name,
                    bool IsTree) {
  constexpr int64_t LevelsOfWarp = 5;
  Inputs.push_back(ir::unknown(ir::SizeType, (Name + "()").str()));
  return Lowerer.save(
      ir::math(ir::LaneExchange, Ty,
               {ir::derived(Name, Ty, std::move(Inputs)), ir::integer(IsTree ? LevelsOfWarp : 1)},
               Lowerer.Here));
}

Outcome exchangeForResult(Call &Site, std::vector<Value> Inputs, bool IsTree) {
  const bool IsScalar = Site.Lowerer.isScalar(Site.resultType());
  Value Got =
      exchangeLanes(Site.Lowerer, IsScalar ? Site.Lowerer.typeOf(Site.resultType()) : ir::IntType,
                    std::move(Inputs), Site.name(), IsTree);
  return IsScalar ? Got : Site.unknownResult();
}

Outcome collective(Call &Site) {
  std::vector<Value> Inputs;
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    if (Site.Lowerer.isScalar(Site.type(Index)))
      Inputs.push_back(Site.scalar(Index));
  const llvm::StringRef Name = Site.name();
  // The sums of integers that are built in take one instruction.
  const bool IsTree = !Name.starts_with("__") && (Name.contains("reduce") || Name.contains("scan"));
  Outcome Got = exchangeForResult(Site, std::move(Inputs), IsTree);
  emitSync(Site);
  return Got;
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
  Lowering &Lowerer = Site.Lowerer;
  const QualType Result = Site.resultType().getNonReferenceType();
  const ir::Type Ty = Lowerer.typeOf(Result);
  if (Ty.Kind == ir::TypeKind::None || findArgument(Site, [&](QualType QualType) {
        return !Lowerer.isScalar(QualType) || QualType->isPointerType();
      }))
    return std::nullopt;

  llvm::StringRef Name = Site.name().ltrim('_');
  (void)(Name.consume_front("native_") || Name.consume_front("half_"));
  auto Apply = [&](Op Opcode, Value Left, size_t Right) {
    return ir::operation(Opcode, Ty, {std::move(Left), Lowerer.convert(Site.scalar(Right), Ty)},
                         Site.Where);
  };
  auto First = [&] { return Lowerer.convert(Site.scalar(0), Ty); };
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
  for (const auto &[Word, Opcode] : Words)
    if (Name.contains_insensitive(Word))
      return Opcode;
  return Op::None;
}

Value accumulate(Lowering &Lowerer, const Value &Place, ir::Type Ty, Op Opcode, Value Change) {
  Change = Lowerer.save(Lowerer.convert(std::move(Change), Ty));
  Value Old = Lowerer.save(ir::load(Place, Ty, Lowerer.Here));
  Lowerer.assign(Place, Opcode == Op::None
                            ? ir::derived("combine", Ty, {Old, std::move(Change)})
                            : ir::operation(Opcode, Ty, {Old, std::move(Change)}, Lowerer.Here));
  return Old;
}

Outcome atomicOperation(Call &Site, const Value &Place, QualType Type, size_t First) {
  Lowering &Lowerer = Site.Lowerer;
  const ir::Type Ty = Lowerer.typeOf(Type);
  if (Ty.Kind == ir::TypeKind::None)
    return std::nullopt;
  const llvm::StringRef Name = Site.name();
  const bool Steps = Name == "operator++" || Name == "operator--" ||
                     Name.contains_insensitive("inc") || Name.contains_insensitive("dec");
  const bool Loads = Name.contains("load") || Name == "operator cast";
  const bool Stores = Name.contains("store") || Name.contains("assign") || Name == "operator=";
  if (!Steps && !Loads && First >= Site.size())
    return std::nullopt;
  Value Result = Steps || Loads ? ir::integer(1) : Site.scalar(First);
  Lowerer.atomically([&] {
    if (Loads)
      Result = Lowerer.save(ir::load(Place, Ty, Lowerer.Here));
    else if (Stores)
      Lowerer.assign(Place, Lowerer.convert(Result, Ty));
    else
      Result = accumulate(Lowerer, Place, Ty, operationNamed(Name), Result);
  });
  if (Name.contains("compare_exchange") && !Site.type(First)->isPointerType() &&
      Site.Callee->getParamDecl(First)->getType()->isLValueReferenceType() &&
      !Site.type(First).isConstQualified())
    Lowerer.assign(Site.address(First), Result);
  if (!Lowerer.isScalar(Site.resultType()))
    return Nothing;
  // Which value a work-item finds is up to the others, so old and new are equally unknown.
  return Site.returning(Loads ? Result : ir::unknown(Ty, (Name + "()").str()));
}

Outcome atomicFunction(Call &Site) {
  if (Site.size() == 0 || !Site.type(0)->isPointerType())
    return std::nullopt;
  return atomicOperation(Site, Site.scalar(0), Site.type(0)->getPointeeType(), 1);
}

static Outcome constructScalar(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const ir::Type Ty = Lowerer.typeOf(Site.selfType());
  std::vector<Value> Parts;
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    Parts.push_back(Site.scalar(Index));
  if (Parts.size() > 1)
    Lowerer.assign(Site.self(), ir::derived("compose", Ty, std::move(Parts)));
  else
    Lowerer.assign(Site.self(),
                   Lowerer.convert(Parts.empty() ? ir::integer(0) : Parts.front(), Ty));
  return Site.self();
}

Outcome scalarMember(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if ((Site.hasSelf() && !Lowerer.isScalar(Site.selfType())) ||
      findArgument(Site, [&](QualType Ty) { return !Lowerer.isScalar(Ty); }))
    return std::nullopt;
  if (isa<CXXConstructorDecl>(Site.Callee) || Site.name() == "operator=")
    return constructScalar(Site);
  const Op Opcode = operationNamed(Site.name());
  const llvm::StringRef Sign = Site.name().substr(strlen("operator"));
  const bool Compares = llvm::is_contained({"<", ">", "<=", ">=", "==", "!="}, Sign);
  const size_t Arity = Site.size() + Site.hasSelf();
  if (!Site.name().starts_with("operator") || !Lowerer.isScalar(Site.resultType()) || Arity == 0 ||
      (Opcode == Op::None && !Compares && Sign != " cast"))
    return std::nullopt;

  const Operand Left =
      Site.hasSelf() ? Operand{Site.self(), Site.selfType(), true} : Site.operand(0);
  const bool Updates = Opcode != Op::None && (Sign.ends_with("=") || Sign == "++" || Sign == "--");
  const ir::Type Ty =
      Lowerer.typeOf(Updates || Compares ? Left.Ty : Site.resultType().getNonReferenceType());
  if (Updates) {
    Value Old = accumulate(Lowerer, Left.Val, Ty, Opcode,
                           Sign.ends_with("=") ? Site.scalar(Site.size() - 1) : ir::integer(1));
    return Site.resultType()->isReferenceType() ? Left.Val : Old;
  }
  Value First = Lowerer.convert(Lowerer.scalarOf(Left), Ty);
  if (Arity == 1)
    return Site.returning(
        Opcode == Op::Subtract ? ir::operation(Op::Negate, Ty, {First}, Site.Where) : First);
  Value Second = Lowerer.convert(Site.scalar(Site.size() - 1), Ty);
  return Compares ? stdlib::comparison(Site, First, Second)
                  : Site.returning(ir::operation(Opcode, Ty, {First, Second}, Site.Where));
}

} // namespace offload::frontend::models::kernels
