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
std::optional<int64_t> fixedSize(QualType Of) {
  const llvm::ArrayRef<TemplateArgument> All = templateArguments(Of);
  if (All.size() != 2 || All[1].getKind() != TemplateArgument::Integral ||
      All[1].getAsIntegral().isAllOnes())
    return std::nullopt;
  return All[1].getAsIntegral().getExtValue();
}

QualType innermost(const ASTContext &Context, QualType Of) {
  Of = Context.getBaseElementType(Of);
  return apiName(Of) == "std::array" ? innermost(Context, typeArgument(Of)) : Of;
}

Elements inPlace(Lowering &In, const Operand &Array, QualType Element, int64_t Count) {
  const int64_t Unit = bytesOf(In.context(), innermost(In.context(), Element));
  return {ir::decay(Array.Is, ir::integer(Count * bytesOf(In.context(), Element)), Unit),
          ir::integer(Count), Element};
}

Elements held(Lowering &In, const Operand &Holder) {
  const QualType Element = typeArgument(Holder.Of);
  const std::optional<int64_t> Fixed = fixedSize(Holder.Of);
  if (apiName(Holder.Of) == "std::array")
    return inPlace(In, Holder, Element, Fixed.value_or(0));
  return {dataOf(In, Holder.Is), Fixed ? ir::integer(*Fixed) : sizeOf(In, Holder.Is), Element};
}

/// Returns the element at \p Place by reference, or by the proxy that stands for one.
Outcome element(Call &Site, Value Place) {
  return Site.In.typeOf(Site.resultType()).isPointer() ? Outcome(std::move(Place)) : std::nullopt;
}

Outcome reversed(Call &Site, const Value &Base) {
  Site.In.assign(Site.result(), Base);
  return Nothing;
}

} // namespace

Value dataOf(Lowering &In, const Value &Holder) {
  return ir::load(ir::slot(Holder, "data()"), ir::PointerType, In.Here);
}

Value sizeOf(Lowering &In, const Value &Holder) {
  return ir::load(ir::slot(Holder, "size()"), ir::SizeType, In.Here);
}

void setElements(Lowering &In, const Value &Holder, Value First, Value Count) {
  Count = In.save(std::move(Count));
  In.assign(ir::slot(Holder, "data()"), std::move(First));
  In.assign(ir::slot(Holder, "size()"), std::move(Count));
}

void moveElements(Lowering &In, const Value &To, const Value &From) {
  setElements(In, To, dataOf(In, From), sizeOf(In, From));
  setElements(In, From, ir::integer(0, ir::PointerType), ir::integer(0));
}

std::optional<Elements> elementsOf(Lowering &In, const Operand &Holder) {
  if (const ConstantArrayType *Array = In.context().getAsConstantArrayType(Holder.Of))
    return inPlace(In, Holder, Array->getElementType(), Array->getSExtSize());
  const CXXRecordDecl *Class = Holder.Of->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition())
    return std::nullopt;
  if (holders().contains(apiName(*Class)))
    return held(In, Holder);
  if (Class->getNumBases() == 1 && !Class->isPolymorphic())
    return elementsOf(In, {Holder.Is, Class->bases_begin()->getType(), true});
  return std::nullopt;
}

Elements ownElements(Call &Site) { return held(Site.In, {Site.self(), ownerOf(Site), true}); }

QualType pointeeOf(const Lowering &In, QualType Of) {
  if (Of->isPointerType())
    return Of->getPointeeType();
  if (!Of->isRecordType() || !In.typeOf(Of).isPointer())
    return {};
  const QualType First = typeArgument(Of), Inner = pointeeOf(In, First);
  return apiName(Of).ends_with("iterator") || apiName(Of).ends_with("_iter") ? Inner : First;
}

void constructAt(Call &Site, const Value &Place, QualType Of, llvm::ArrayRef<Operand> Arguments) {
  Lowering &In = Site.In;
  const bool IsCopy =
      Arguments.size() == 1 && ASTContext::hasSameUnqualifiedType(Arguments[0].Of, Of);
  if (Arguments.size() == 1 && In.isScalar(Of) && In.isScalar(Arguments[0].Of))
    return In.store(Place, Of, Arguments[0]);
  if (IsCopy && Of.isTriviallyCopyableType(In.context()))
    return In.copy(Place, Arguments[0].Is, In.sizeOf(Of));

  // construct_at, _Construct or an allocator's construct, with the overload already resolved.
  const FunctionDecl *Builder = findUsed(*Site.Callee, [&](const FunctionDecl &Each) {
    return identifierOf(&Each).contains("onstruct") &&
           Each.getNumParams() == Arguments.size() + 1 &&
           ASTContext::hasSameUnqualifiedType(
               Each.getParamDecl(0)->getType(),
               In.context().getPointerType(Of.getUnqualifiedType())) &&
           In.unit().treatmentOf(Each).Follow;
  });
  if (Builder) {
    std::vector<Operand> All{{Place, In.context().getPointerType(Of)}};
    llvm::append_range(All, Arguments);
    In.invoke(*Builder, ir::integer(0, ir::PointerType), All);
  } else if (Arguments.empty()) {
    In.valueInitialise(Place, Of);
  } else if (IsCopy) {
    In.copyConstruct(Place, Of, Arguments[0].Is);
  } else {
    In.opaque(ir::Obstacle::Unsupported,
              "builds an object in '" + Site.name() + "' in a way that is not followed", {Place});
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
    return Own.at(Site.In, Own.Count - ir::integer(Back));
  };
  holders().insert_range(Classes);
  Into.addMembers(Classes, {"size", "length"},
                  [](Call &Site) { return Site.returning(ownElements(Site).Count); });
  Into.addMembers(Classes, {"size_bytes"}, [](Call &Site) {
    const Elements Own = ownElements(Site);
    return Site.returning(Own.Count * Site.In.sizeOf(Own.Of));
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
    return element(Site, Own.at(Site.In, Site.scalar(0)));
  });
}

} // namespace offload::frontend::models::stdlib
