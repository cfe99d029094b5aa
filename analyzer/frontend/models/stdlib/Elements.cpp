#include "analyzer/frontend/models/stdlib/Elements.h"
#include "analyzer/frontend/models/stdlib/Instantiated.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

namespace {

/// The classes that addElementAccess() was given, while the registry was made.
llvm::StringSet<> &holders() {
  static llvm::StringSet<> Names;
  return Names;
}

/// The size that is part of an array's or a span's type.
std::optional<int64_t> fixedSize(QualType Ty) {
  const llvm::ArrayRef<TemplateArgument> All = templateArguments(Ty);
  if (All.size() != 2 || All[1].getKind() != TemplateArgument::Integral ||
      All[1].getAsIntegral().isAllOnes())
    return std::nullopt;
  return All[1].getAsIntegral().getExtValue();
}

QualType innermost(const ASTContext &Context, QualType Ty) {
  Ty = Context.getBaseElementType(Ty);
  return apiName(Ty) == "std::array" ? innermost(Context, typeArgument(Ty)) : Ty;
}

Elements inPlace(Lowering &Lowerer, const Operand &Array, QualType Element, int64_t Count) {
  const int64_t Unit = bytesOf(Lowerer.context(), innermost(Lowerer.context(), Element));
  return {ir::decay(Array.Val, ir::integer(Count * bytesOf(Lowerer.context(), Element)), Unit),
          ir::integer(Count), Element};
}

Elements held(Lowering &Lowerer, const Operand &Holder) {
  const QualType Element = typeArgument(Holder.Ty);
  const std::optional<int64_t> Fixed = fixedSize(Holder.Ty);
  if (apiName(Holder.Ty) == "std::array")
    return inPlace(Lowerer, Holder, Element, Fixed.value_or(0));
  return {dataOf(Lowerer, Holder.Val), Fixed ? ir::integer(*Fixed) : sizeOf(Lowerer, Holder.Val),
          Element};
}

/// Returns the element at \p Place by reference, or by the proxy that stands for one.
Outcome element(Call &Site, Value Place) {
  return Site.Lowerer.typeOf(Site.resultType()).isPointer() ? Outcome(std::move(Place))
                                                            : std::nullopt;
}

Outcome reversed(Call &Site, const Value &Base) {
  Site.Lowerer.assign(Site.result(), Base);
  return Nothing;
}

} // namespace

Value dataOf(Lowering &Lowerer, const Value &Holder) {
  return ir::load(ir::slot(Holder, "data()"), ir::PointerType, Lowerer.Here);
}

Value sizeOf(Lowering &Lowerer, const Value &Holder) {
  return ir::load(ir::slot(Holder, "size()"), ir::SizeType, Lowerer.Here);
}

void setElements(Lowering &Lowerer, const Value &Holder, Value First, Value Count) {
  Count = Lowerer.save(std::move(Count));
  Lowerer.assign(ir::slot(Holder, "data()"), std::move(First));
  Lowerer.assign(ir::slot(Holder, "size()"), std::move(Count));
}

void moveElements(Lowering &Lowerer, const Value &To, const Value &From) {
  setElements(Lowerer, To, dataOf(Lowerer, From), sizeOf(Lowerer, From));
  setElements(Lowerer, From, ir::integer(0, ir::PointerType), ir::integer(0));
}

std::optional<Elements> elementsOf(Lowering &Lowerer, const Operand &Holder) {
  if (const ConstantArrayType *Array = Lowerer.context().getAsConstantArrayType(Holder.Ty))
    return inPlace(Lowerer, Holder, Array->getElementType(), Array->getSExtSize());
  const CXXRecordDecl *Class = Holder.Ty->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return std::nullopt;
  if (holders().contains(apiName(*Class)))
    return held(Lowerer, Holder);
  if (Class->getNumBases() == 1 && !Class->isPolymorphic())
    return elementsOf(Lowerer, {Holder.Val, Class->bases_begin()->getType(), true});
  return std::nullopt;
}

Elements ownElements(Call &Site) { return held(Site.Lowerer, {Site.self(), ownerOf(Site), true}); }

QualType pointeeOf(const Lowering &Lowerer, QualType Ty) {
  if (Ty->isPointerType())
    return Ty->getPointeeType();
  if (!Ty->isRecordType() || !Lowerer.typeOf(Ty).isPointer())
    return {};
  const QualType First = typeArgument(Ty), Inner = pointeeOf(Lowerer, First);
  return apiName(Ty).ends_with("iterator") || apiName(Ty).ends_with("_iter") ? Inner : First;
}

void constructAt(Call &Site, const Value &Place, QualType Ty, llvm::ArrayRef<Operand> Arguments) {
  Lowering &Lowerer = Site.Lowerer;
  const bool IsCopy =
      Arguments.size() == 1 && ASTContext::hasSameUnqualifiedType(Arguments[0].Ty, Ty);
  if (Arguments.size() == 1 && Lowerer.isScalar(Ty) && Lowerer.isScalar(Arguments[0].Ty))
    return Lowerer.store(Place, Ty, Arguments[0]);
  if (IsCopy && Ty.isTriviallyCopyableType(Lowerer.context()))
    return Lowerer.copy(Place, Arguments[0].Val, Lowerer.sizeOf(Ty));

  // construct_at, _Construct or an allocator's construct, with the overload already resolved.
  const FunctionDecl *Builder = findUsed(*Site.Callee, [&](const FunctionDecl &FunctionDecl) {
    return identifierOf(&FunctionDecl).contains("onstruct") &&
           FunctionDecl.getNumParams() == Arguments.size() + 1 &&
           ASTContext::hasSameUnqualifiedType(
               FunctionDecl.getParamDecl(0)->getType(),
               Lowerer.context().getPointerType(Ty.getUnqualifiedType())) &&
           Lowerer.unit().treatmentOf(FunctionDecl).Follow;
  });
  if (Builder) {
    std::vector<Operand> All{{Place, Lowerer.context().getPointerType(Ty)}};
    llvm::append_range(All, Arguments);
    Lowerer.invoke(*Builder, ir::integer(0, ir::PointerType), All);
  } else if (Arguments.empty()) {
    Lowerer.valueInitialise(Place, Ty);
  } else if (IsCopy) {
    Lowerer.copyConstruct(Place, Ty, Arguments[0].Val);
  } else {
    Lowerer.opaque(ir::Obstacle::Unsupported,
                   "builds an object in '" + Site.name() + "' in a way that is not followed",
                   {Place});
  }
}

std::vector<Operand> operandsFrom(Call &Site, size_t First) {
  std::vector<Operand> All;
  for (size_t Index = First; Index < Site.size(); ++Index)
    All.push_back(Site.operand(Index));
  return All;
}

void addElementAccess(Registry &Into, llvm::ArrayRef<llvm::StringRef> Classes) {
  auto End = [](Call &Site, int64_t Back) {
    const Elements Own = ownElements(Site);
    return Own.at(Site.Lowerer, Own.Count - ir::integer(Back));
  };
  holders().insert_range(Classes);
  Into.addMembers(Classes, {"size", "length"},
                  [](Call &Site) { return Site.returning(ownElements(Site).Count); });
  Into.addMembers(Classes, {"size_bytes"}, [](Call &Site) {
    const Elements Own = ownElements(Site);
    return Site.returning(Own.Count * Site.Lowerer.sizeOf(Own.Ty));
  });
  Into.addMembers(Classes, {"empty"}, [](Call &Site) {
    return compare(ir::Op::Equal, ownElements(Site).Count, ir::integer(0));
  });
  Into.addMembers(Classes, {"data", "begin", "cbegin", "front"},
                  [](Call &Site) { return element(Site, ownElements(Site).First); });
  Into.addMembers(Classes, {"end", "cend"},
                  [End](Call &Site) { return element(Site, End(Site, 0)); });
  Into.addMembers(Classes, {"back"}, [End](Call &Site) { return element(Site, End(Site, 1)); });
  Into.addMembers(Classes, {"rbegin", "crbegin"},
                  [End](Call &Site) { return reversed(Site, End(Site, 0)); });
  Into.addMembers(Classes, {"rend", "crend"},
                  [](Call &Site) { return reversed(Site, ownElements(Site).First); });
  Into.addMembers(Classes, {"operator[]", "at"}, [](Call &Site) -> Outcome {
    if (!Site.type(0)->isIntegerType())
      return std::nullopt;
    const Elements Own = ownElements(Site);
    return element(Site, Own.at(Site.Lowerer, Site.scalar(0)));
  });
}

} // namespace offload::frontend::models::stdlib
