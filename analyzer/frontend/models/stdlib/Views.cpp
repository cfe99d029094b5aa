// array, span and initializer_list.

#include "analyzer/frontend/models/kernels/Records.h"
#include "analyzer/frontend/models/stdlib/Instantiated.h"
#include "analyzer/frontend/models/stdlib/Vector.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

namespace {

/// A user's container is asked for its data() and size().
std::optional<Elements> askFor(Lowering &Lowerer, const Operand &Holder) {
  const CXXMethodDecl *Data = findAccessor(Holder.Ty, "data");
  const CXXMethodDecl *Size = findAccessor(Holder.Ty, "size");
  if (!Data || !Size)
    return std::nullopt;
  Value First = Lowerer.scalarOf(Lowerer.invoke(*Data, Holder.Val, {}));
  return Elements{
      std::move(First),
      Lowerer.convert(Lowerer.scalarOf(Lowerer.invoke(*Size, Holder.Val, {})), ir::SizeType)};
}

Outcome makeSpan(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  std::optional<Elements> Viewed = Elements{ir::integer(0, ir::PointerType), ir::integer(0)};
  if (Site.size() == 1) {
    Viewed = elementsOf(Lowerer, Site.operand(0));
    if (!Viewed)
      Viewed = askFor(Lowerer, Site.operand(0));
  } else if (Site.size() == 2) {
    if (!Lowerer.isScalar(Site.type(0)) || !Lowerer.isScalar(Site.type(1)))
      return std::nullopt;
    Viewed->First = Site.scalar(0);
    Viewed->Count = Site.type(1)->isIntegerType()
                        ? countOf(Site, 1)
                        : ir::distance(Viewed->First, Site.scalar(1),
                                       bytesOf(Lowerer.context(), typeArgument(ownerOf(Site))));
  }
  if (!Viewed)
    return std::nullopt;
  setElements(Lowerer, Site.self(), Viewed->First, Viewed->Count);
  return Nothing;
}

/// The arguments of first(), last() or subspan(), given at run time or in the template.
llvm::SmallVector<Value, 2> boundsOf(Call &Site) {
  llvm::SmallVector<Value, 2> Bounds;
  if (const TemplateArgumentList *Fixed = Site.Callee->getTemplateSpecializationArgs())
    for (const TemplateArgument &TemplateArgument : Fixed->asArray())
      if (!TemplateArgument.getAsIntegral().isAllOnes())
        Bounds.push_back(ir::integer(TemplateArgument.getAsIntegral().getExtValue()));
  for (size_t Index = 0; !Site.isDefault(Index); ++Index)
    Bounds.push_back(countOf(Site, Index));
  return Bounds;
}

bool mentionsDynamicExtent(const clang::Expr *Count, const ASTContext &Context) {
  if (!Count || Count->isValueDependent())
    return false;
  if (const auto *Choice = dyn_cast<ConditionalOperator>(Count->IgnoreParenImpCasts()))
    return mentionsDynamicExtent(Choice->getTrueExpr(), Context) ||
           mentionsDynamicExtent(Choice->getFalseExpr(), Context);
  clang::Expr::EvalResult Folded;
  return Count->EvaluateAsInt(Folded, Context) && Folded.Val.getInt().isAllOnes();
}

/// Testing every count would bring the span's own size, often not known, into every formula.
bool mayBeDynamicExtent(const Call &Site) {
  const clang::Expr *Count = Site.isDefault(1) ? nullptr : Site.expression(1);
  const auto *Named = Count ? dyn_cast<DeclRefExpr>(Count->IgnoreParenImpCasts()) : nullptr;
  const auto *Variable = Named ? dyn_cast<VarDecl>(Named->getDecl()) : nullptr;
  return mentionsDynamicExtent(Variable ? Variable->getAnyInitializer() : Count,
                               Site.Lowerer.context());
}

Value countOrRest(Call &Site, const Value &Count, const Value &Rest) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Result = Lowerer.temporary(Count.Ty);
  Lowerer.assign(Result, Count);
  ir::Stmts Taken = Lowerer.build([&] { Lowerer.assign(Result, Rest); });
  ir::Stmt &Test = Lowerer.emit(ir::StmtKind::If, {compare(ir::Op::Less, Count, ir::integer(0))});
  Test.Body = std::move(Taken);
  Test.Flags = mayBeDynamicExtent(Site) ? 0 : ir::Stmt::OnlyIfKnown;
  return Lowerer.save(ir::load(Result, Count.Ty));
}

Outcome subspan(Call &Site) {
  const Elements Own = ownElements(Site);
  const llvm::SmallVector<Value, 2> Bounds = boundsOf(Site);
  if (Bounds.empty())
    return std::nullopt;
  Value Start = ir::integer(0), Count = Bounds[0];
  if (Site.name() == "last") {
    Start = Own.Count - Count;
  } else if (Site.name() == "subspan") {
    Start = Bounds[0];
    Count = Bounds.size() == 2 ? Bounds[1] : Own.Count - Start;
    if (Bounds.size() == 2)
      Count = countOrRest(Site, Count, Own.Count - Start);
  }
  setElements(Site.Lowerer, Site.result(), Own.at(Site.Lowerer, std::move(Start)),
              std::move(Count));
  return Nothing;
}

Outcome fillArray(Call &Site) {
  const Elements Own = ownElements(Site);
  const Operand Filler = Site.operand(0);
  Site.Lowerer.countedLoop(Own.Count, [&](const Value &Index) {
    Site.Lowerer.store(Site.Lowerer.save(Own.at(Site.Lowerer, Index)), Own.Ty, Filler);
  });
  return Nothing;
}

} // namespace

void addViews(Registry &Into) {
  addElementAccess(Into, {"std::array", "std::span", "std::initializer_list"});
  Into.add({"std::span::span", "std::initializer_list::initializer_list"}, makeSpan);
  addEachIn(Into, "std::span", "first last subspan", subspan);
  Into.add("std::array::fill", fillArray);
  Into.add("std::array::swap", swapWithSelf);
  // Those that the compiler writes, for elements that are not trivial.
  addReadable(Into, "std::array", "array ~array operator=");
}

} // namespace offload::frontend::models::stdlib
