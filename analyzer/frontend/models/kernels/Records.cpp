#include "analyzer/frontend/models/kernels/Records.h"

namespace offload::frontend::models::kernels {

using namespace clang;
using ir::Value;

Value loadOr(Value Slot, Value Otherwise) {
  Value Loaded = ir::load(std::move(Slot), Otherwise.Of);
  Loaded.Operands.push_back(std::move(Otherwise));
  return Loaded;
}

void setNumber(Lowering &In, const Value &Record, const llvm::Twine &Name, Value Number) {
  In.assign(ir::slot(Record, Name.str()), In.convert(std::move(Number), ir::SizeType));
}

void setPointer(Lowering &In, const Value &Record, Value Pointer, const llvm::Twine &Name) {
  In.assign(ir::slot(Record, Name.str()), std::move(Pointer));
}

Value elementAt(Lowering &In, Value First, Value Index, QualType Element) {
  return ir::index(std::move(First), std::move(Index), In.sizeOf(Element.getNonReferenceType()));
}

Value bytesAfter(Value Pointer, Value Bytes) {
  if (Bytes.Is == Value::Kind::Integer && Bytes.Number == 0)
    return Pointer;
  return ir::index(std::move(Pointer), std::move(Bytes), ir::integer(1));
}

Value product(llvm::ArrayRef<Value> Factors) {
  if (Factors.size() <= 1)
    return Factors.empty() ? ir::integer(1) : Factors.front();
  return Factors.front() * product(Factors.drop_front());
}

Value linearise(llvm::ArrayRef<Value> At, llvm::ArrayRef<Value> Extents) {
  Value Sum = At.front();
  for (const auto &[Index, Extent] : llvm::drop_begin(llvm::zip(At, Extents)))
    Sum = std::move(Sum) * Extent + Index;
  return Sum;
}

Value isEqual(Value Left, Value Right) {
  return ir::derived(ir::Op::Equal, ir::BoolType, ir::operands(std::move(Left), std::move(Right)));
}

Value isSet(Value Subject) {
  return ir::derived(ir::Op::Convert, ir::BoolType, ir::operands(std::move(Subject)));
}

Value either(Lowering &In, Value Condition, Value Then, Value Else) {
  const ir::Type Of = Then.Of;
  const Value Result = In.temporary(Of);
  In.branch(
      std::move(Condition), [&] { In.assign(Result, std::move(Then)); },
      [&] { In.assign(Result, std::move(Else)); });
  return In.save(ir::load(Result, Of));
}

Value pick(Lowering &In, const Value &Which, unsigned Count,
           llvm::function_ref<Value(unsigned)> Choice) {
  if (Which.Is == Value::Kind::Integer || Count == 1)
    return Choice(std::clamp<int64_t>(Which.Number, 0, Count - 1));
  Value Result = Choice(Count - 1);
  for (const unsigned Each : llvm::reverse(llvm::seq(Count - 1)))
    Result = either(In, isEqual(Which, ir::integer(Each)), Choice(Each), std::move(Result));
  return Result;
}

void copyByRuntime(Call &Site, Value To, Value From, Value Bytes, ir::Direction Way) {
  ir::Stmt &Made =
      Site.In.emit(ir::Stmt::Kind::Copy, {std::move(To), std::move(From), std::move(Bytes)});
  Made.Number = static_cast<int64_t>(Way);
  Made.Text = intern(Site.name());
}

Value sizeArgument(Call &Site, size_t Index) {
  return Site.In.save(Site.In.convert(Site.scalar(Index), ir::SizeType));
}

size_t givenArguments(const Call &Site) {
  size_t Count = Site.size();
  while (Count > 0 && Site.isDefault(Count - 1))
    --Count;
  return Count;
}

std::optional<size_t> findArgument(const Call &Site, llvm::function_ref<bool(QualType)> Wanted) {
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    if (Wanted(Site.type(Index)))
      return Index;
  return std::nullopt;
}

std::optional<size_t> findArgument(const Call &Site, llvm::StringRef Class) {
  return findArgument(Site, [&](QualType Of) { return apiName(Of) == Class; });
}

bool copiesOwnClass(const Call &Site) {
  return Site.hasSelf() && givenArguments(Site) == 1 &&
         apiName(Site.type(0)) == apiName(Site.selfType()) &&
         (isa<CXXConstructorDecl>(Site.Callee) || Site.name() == "operator=");
}

Outcome copyHandle(Call &Site) {
  if (!copiesOwnClass(Site))
    return std::nullopt;
  const ASTContext &Context = Site.In.context();
  const Value From = Site.address(0);
  Site.In.copy(
      Site.self(), From,
      ir::integer(std::min(bytesOf(Context, Site.selfType()), bytesOf(Context, Site.type(0)))));
  return Site.self();
}

static llvm::StringRef enumeratorName(QualType Of, const llvm::APSInt &Number) {
  if (const EnumDecl *Names = Of->getAsEnumDecl())
    for (const EnumConstantDecl *Each : Names->enumerators())
      if (llvm::APSInt::isSameValue(Each->getInitVal(), Number))
        return Each->getName();
  return {};
}

llvm::StringRef enumeratorName(const TemplateArgument &Argument) {
  return Argument.getKind() == TemplateArgument::Integral
             ? enumeratorName(Argument.getIntegralType(), Argument.getAsIntegral())
             : "";
}

llvm::StringRef enumeratorName(const Call &Site, size_t Index) {
  const clang::Expr *Source = Index < Site.size() ? Site.expression(Index) : nullptr;
  clang::Expr::EvalResult Folded;
  return Source && Source->EvaluateAsInt(Folded, Site.In.context())
             ? enumeratorName(Source->getType(), Folded.Val.getInt())
             : "";
}

llvm::SmallVector<QualType> typeArguments(QualType Of) {
  llvm::SmallVector<QualType> Types;
  for (const TemplateArgument &Outer : templateArguments(Of))
    for (const TemplateArgument &Each :
         Outer.getKind() == TemplateArgument::Pack ? Outer.pack_elements() : Outer)
      if (Each.getKind() == TemplateArgument::Type)
        Types.push_back(Each.getAsType());
  return Types;
}

QualType memberType(QualType Of, llvm::StringRef Name) {
  const CXXRecordDecl *Class = Of.getNonReferenceType()->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return {};
  for (const NamedDecl *Found : Class->lookup(&Class->getASTContext().Idents.get(Name)))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Found->getUnderlyingDecl()))
      return Alias->getUnderlyingType();
  for (const CXXBaseSpecifier &Base : Class->bases())
    if (const QualType Inherited = memberType(Base.getType(), Name); !Inherited.isNull())
      return Inherited;
  return {};
}

llvm::StringRef className(QualType Of) {
  const RecordDecl *Record = Of.getNonReferenceType()->getAsRecordDecl();
  return Record ? Record->getName() : "";
}

bool anyStatement(const Stmt *Root, llvm::function_ref<bool(const Stmt &)> Visit) {
  return Root && (Visit(*Root) || llvm::any_of(Root->children(), [&](const Stmt *Child) {
                    return anyStatement(Child, Visit);
                  }));
}

std::string variableName(const clang::Expr *Source) {
  std::string Name;
  anyStatement(Source, [&](const Stmt &Part) {
    if (const auto *Member = dyn_cast<MemberExpr>(&Part);
        Member && isa<FieldDecl>(Member->getMemberDecl()))
      Name = Member->getMemberDecl()->getNameAsString();
    else if (const auto *Named = dyn_cast<DeclRefExpr>(&Part);
             Named && isa<VarDecl>(Named->getDecl()))
      Name = Named->getDecl()->getNameAsString();
    return !Name.empty();
  });
  return Name;
}

bool mayCall(const UnitLowering &Unit, const FunctionDecl &Function, llvm::StringRef Callee) {
  llvm::SetVector<const FunctionDecl *> Reached;
  Reached.insert(&Function);
  auto Visit = [&](const Stmt &Each) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(&Each))
      if (const FunctionTemplateDecl *Generic = Lambda->getDependentCallOperator())
        Reached.insert_range(Generic->specializations());
    const auto *Called = dyn_cast<CallExpr>(&Each);
    const FunctionDecl *Target = Called ? Called->getDirectCallee() : nullptr;
    if (Target && !Unit.isInLibrary(*Target))
      Reached.insert(Target);
    return Target && Target->getIdentifier() && Target->getName() == Callee;
  };
  for (size_t Next = 0; Next < Reached.size(); ++Next)
    if (anyStatement(Reached[Next]->getBody(), Visit))
      return true;
  return false;
}

} // namespace offload::frontend::models::kernels
