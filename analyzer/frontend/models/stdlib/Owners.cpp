// unique_ptr, shared_ptr and function: what each owns is in its slot "data()".

#include "analyzer/frontend/models/kernels/Records.h"
#include "analyzer/frontend/models/stdlib/Elements.h"
#include "analyzer/frontend/models/stdlib/Instantiated.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

namespace {

Value null() { return ir::integer(0, ir::PointerType); }

bool isSmartPointer(QualType Ty) {
  return llvm::is_contained(
      {"std::unique_ptr", "std::shared_ptr", "std::weak_ptr", "std::__shared_ptr"}, apiName(Ty));
}

void point(Lowering &Lowerer, const Value &Owner, Value At) {
  Lowerer.assign(ir::slot(Owner, "data()"), std::move(At));
}

bool hasOwnDeleter(QualType Owner) {
  return apiName(Owner) == "std::unique_ptr" &&
         apiName(typeArgument(Owner, 1)) != "std::default_delete";
}

/// The address of the deleter that \p Owner was given. It is null for a library's function.
Value deleterOf(const Value &Owner) { return kernels::loadOr(ir::slot(Owner, "deleter"), null()); }

Value keepDeleter(Call &Site, size_t Index) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Ty = typeArgument(ownerOf(Site), 1);
  if (const clang::Expr *Given = Site.expression(Index)) {
    Given = Given->IgnoreParenImpCasts();
    if (const auto *Address = dyn_cast<UnaryOperator>(Given))
      Given = Address->getSubExpr();
    const auto *Name = dyn_cast<DeclRefExpr>(Given);
    if (const auto *Named = Name ? dyn_cast<FunctionDecl>(Name->getDecl()) : nullptr;
        Named && Lowerer.context().getSourceManager().isInSystemHeader(Named->getLocation()))
      return null();
  }
  if (Ty->isReferenceType())
    return Site.address(Index);
  Value Kept = Lowerer.allocate(Lowerer.sizeOf(Ty));
  if (Lowerer.isScalar(Ty))
    Lowerer.assign(Kept, Site.scalar(Index));
  else
    Lowerer.copy(Kept, Site.address(Index), Lowerer.sizeOf(Ty));
  return Kept;
}

/// Who else shares an object is not tracked, so only a unique_ptr ends its object's life.
void letGo(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (apiName(ownerOf(Site)) != "std::unique_ptr")
    return;
  const Value Owned = Lowerer.save(dataOf(Lowerer, Site.self()));
  const QualType Ty = typeArgument(ownerOf(Site));
  if (!hasOwnDeleter(ownerOf(Site))) {
    Lowerer.destroyPointee(Owned, Ty);
    Lowerer.release(Owned);
    return;
  }
  const QualType Deleter = typeArgument(ownerOf(Site), 1).getNonReferenceType();
  const QualType Pointer =
      Lowerer.context().getPointerType(Lowerer.context().getBaseElementType(Ty));
  const Value Kept = Lowerer.save(deleterOf(Site.self()));
  auto Delete = [&] {
    Lowerer.branch(compare(ir::Op::NotEqual, Owned, null()), [&] {
      Lowerer.invoke(Operand{Kept, Deleter, /*IsPlace=*/true}, {Operand{Owned, Pointer}});
    });
  };
  if (Deleter->isRecordType() && Deleter->getAsCXXRecordDecl()->isEmpty())
    Delete();
  else
    Lowerer.branch(compare(ir::Op::NotEqual, Kept, null()), Delete,
                   [&] { Lowerer.release(Owned); });
}

/// A constructor, an assignment or reset().
Outcome take(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  // The aliasing constructor shares one object and points to another.
  const size_t From = Site.size() == 2 && isSmartPointer(Site.type(0)) ? 1 : 0;
  Value New = null();
  if (From < Site.size() && isSmartPointer(Site.type(From))) {
    New = Lowerer.save(dataOf(Lowerer, Site.address(From)));
    if (isMovedFrom(Site, From))
      point(Lowerer, Site.address(From), null());
  } else if (From < Site.size() && Site.type(From)->isPointerType()) {
    New = Site.scalar(From);
  }
  if (!isa<CXXConstructorDecl>(Site.Callee))
    letGo(Site);
  // Whichever owner is the last runs the deleter, with all that it has captured.
  if (const CXXRecordDecl *Deleter =
          Site.size() > 1 && From == 0 ? Site.type(1)->getAsCXXRecordDecl() : nullptr;
      Deleter && !Deleter->isEmpty() && apiName(ownerOf(Site)) == "std::shared_ptr")
    Site.opaque(ir::Obstacle::IndirectCall, "keeps a deleter for later", /*Unbounded=*/true);
  point(Lowerer, Site.self(), std::move(New));
  if (hasOwnDeleter(ownerOf(Site)) && Site.size() == 2)
    Lowerer.assign(ir::slot(Site.self(), "deleter"), keepDeleter(Site, 1));
  else if (hasOwnDeleter(ownerOf(Site)) && Site.size() == 1 && isSmartPointer(Site.type(0)))
    Lowerer.assign(ir::slot(Site.self(), "deleter"), deleterOf(Site.address(0)));
  return Site.self();
}

Outcome makeShared(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Ty = typeArgument(Site.resultType());
  Value Made;
  if (const ArrayType *Array = Lowerer.context().getAsArrayType(Ty)) {
    const Value Bytes = Lowerer.save(
        Ty->isIncompleteArrayType() ? countOf(Site, 0) * Lowerer.sizeOf(Array->getElementType())
                                    : Lowerer.sizeOf(Ty));
    Made = Lowerer.allocate(Bytes);
    Lowerer.fill(Made, Bytes, ir::unknown(ir::IntType));
  } else {
    const std::vector<Operand> Arguments = operandsFrom(Site, 0);
    Made = Lowerer.allocate(Lowerer.sizeOf(Ty));
    constructAt(Site, Made, Ty, Arguments);
  }
  point(Lowerer, Site.result(), std::move(Made));
  return Nothing;
}

Outcome compareOwners(Call &Site) {
  if (Site.size() != 2 || (!isSmartPointer(Site.type(0)) && !isSmartPointer(Site.type(1))))
    return std::nullopt;
  auto Side = [&](size_t Index) {
    return isSmartPointer(Site.type(Index)) ? dataOf(Site.Lowerer, Site.address(Index)) : null();
  };
  Value Left = Side(0);
  return comparison(Site, std::move(Left), Side(1));
}

void addSmartPointers(Registry &Into) {
  const std::array<llvm::StringRef, 5> Classes{"std::unique_ptr", "std::shared_ptr",
                                               "std::weak_ptr", "std::__shared_ptr",
                                               "std::__shared_ptr_access"};
  Into.addMembers(Classes, {"unique_ptr", "shared_ptr", "weak_ptr", "operator=", "reset"}, take);
  Into.addMembers(Classes, {"get", "operator*", "operator->"},
                  [](Call &Site) { return dataOf(Site.Lowerer, Site.self()); });
  Into.addMembers(Classes, {"operator[]"}, [](Call &Site) {
    Value First = dataOf(Site.Lowerer, Site.self());
    return ir::index(std::move(First), Site.scalar(0),
                     Site.Lowerer.sizeOf(Site.resultType().getNonReferenceType()));
  });
  Into.addMembers(Classes, {"operator cast"}, [](Call &Site) {
    return compare(ir::Op::NotEqual, dataOf(Site.Lowerer, Site.self()), null());
  });
  Into.addMembers(Classes, {"release"}, [](Call &Site) {
    Value Old = Site.Lowerer.save(dataOf(Site.Lowerer, Site.self()));
    point(Site.Lowerer, Site.self(), null());
    return Old;
  });
  Into.addMembers(Classes, {"swap"}, swapWithSelf);
  Into.addMembers(Classes, {"~unique_ptr"}, [](Call &Site) {
    letGo(Site);
    return Nothing;
  });
  Into.addMembers(Classes, {"use_count", "expired"},
                  [](Call &Site) { return Site.unknownResult(); });
  addEachIn(Into, "std", "weak_ptr::lock static_pointer_cast const_pointer_cast", [](Call &Site) {
    point(Site.Lowerer, Site.result(),
          dataOf(Site.Lowerer, Site.hasSelf() ? Site.self() : Site.address(0)));
    return Nothing;
  });
  addEachIn(Into, "std", "operator== operator!=", compareOwners);
  Into.add("std::make_shared", makeShared);
  addReadable(Into, "std", "make_unique make_unique_for_overwrite");
}

/// The bytes that a copy of a function needs for a target of its own. With 0 it can share the
/// target, which no call changes; with -1, copying its bytes is not enough.
int64_t stateOf(const Lowering &Lowerer, QualType Target, const FunctionDecl *Adaptor) {
  const CXXRecordDecl *Class = Target->getAsCXXRecordDecl();
  if (!Class || Class->isEmpty() || !Adaptor)
    return 0;
  const auto *Called =
      dyn_cast_or_null<CXXMethodDecl>(findUsed(*Adaptor, [](const FunctionDecl &FunctionDecl) {
        return FunctionDecl.getOverloadedOperator() == OO_Call;
      }));
  if (Called && Called->isConst() && !Class->hasMutableFields())
    return 0;
  return Target.isTriviallyCopyableType(Lowerer.context()) ? bytesOf(Lowerer.context(), Target)
                                                           : -1;
}

/// Gives the function at \p Self, just copied, a target of its own if it needs one.
void unshareTarget(Lowering &Lowerer, const Value &Self, const Value &State) {
  Lowerer.branch(compare(ir::Op::Less, ir::integer(0), State), [&] {
    const Value Own = Lowerer.allocate(State);
    Lowerer.copy(Own, dataOf(Lowerer, Self), State);
    point(Lowerer, Self, Own);
  });
  Lowerer.branch(compare(ir::Op::Less, State, ir::integer(0)),
                 [&] { Lowerer.assign(ir::slot(Self, "target()"), ir::unknown(ir::PointerType)); });
}

/// A function keeps libstdc++'s own adaptor, which converts the arguments for its target.
Outcome setTarget(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  Value Adaptor = null(), Target = null(), State = ir::integer(0);
  const bool FromFunction =
      Site.size() && ASTContext::hasSameUnqualifiedType(Site.type(0), ownerOf(Site));
  if (FromFunction) {
    Adaptor = ir::load(ir::slot(Site.address(0), "target()"), ir::PointerType);
    Target = dataOf(Lowerer, Site.address(0));
    State = Lowerer.save(kernels::loadOr(ir::slot(Site.address(0), "state"), ir::integer(0)));
  } else if (Site.size() && !Site.type(0)->isNullPtrType()) {
    const FunctionDecl *Invoke = findUsed(*Site.Callee, [](const FunctionDecl &FunctionDecl) {
      return identifierOf(&FunctionDecl) == "_M_invoke";
    });
    const Operand Given = Site.operand(0);
    const QualType Ty =
        Given.Ty->isFunctionType() ? Lowerer.context().getPointerType(Given.Ty) : Given.Ty;
    Adaptor = Invoke ? Lowerer.addressOf(*Invoke) : ir::unknown(ir::PointerType);
    State = ir::integer(stateOf(Lowerer, Ty, Invoke));
    Target = Lowerer.allocate(Lowerer.sizeOf(Ty));
    if (Lowerer.isScalar(Ty))
      Lowerer.assign(Target, Lowerer.scalarOf(Given));
    else
      Lowerer.copyConstruct(Target, Ty, Given.Val);
  }
  Lowerer.assign(ir::slot(Site.self(), "target()"), std::move(Adaptor));
  Lowerer.assign(ir::slot(Site.self(), "state"), State);
  point(Lowerer, Site.self(), std::move(Target));
  if (FromFunction && !isMovedFrom(Site, 0))
    unshareTarget(Lowerer, Site.self(), State);
  return Site.self();
}

Outcome callTarget(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  for (const FieldDecl *Member : ownerOf(Site)->getAsCXXRecordDecl()->fields()) {
    if (Member->getName() != "_M_invoker")
      continue;
    std::vector<Operand> Arguments{{Site.self(), ownerOf(Site), true}};
    llvm::append_range(Arguments, operandsFrom(Site, 0));
    const Operand Result = Lowerer.invoke(
        Operand{ir::load(ir::slot(Site.self(), "target()"), ir::PointerType), Member->getType()},
        Arguments);
    if (Lowerer.isScalar(Site.resultType()) || Site.resultType()->isVoidType())
      return Result.Val;
    Lowerer.copy(Site.result(), Result.Val, Lowerer.sizeOf(Site.resultType()));
    return Nothing;
  }
  return std::nullopt;
}

} // namespace

void addOwners(Registry &Into) {
  addSmartPointers(Into);
  addEachIn(Into, "std::function", "function operator=", setTarget);
  Into.add("std::function::operator()", callTarget);
  Into.add("std::function::operator cast", [](Call &Site) {
    return compare(ir::Op::NotEqual, dataOf(Site.Lowerer, Site.self()), null());
  });
  Into.add("std::_Function_base::_Base_manager::_M_get_pointer",
           [](Call &Site) { return dataOf(Site.Lowerer, Site.address(0)); });
}

} // namespace offload::frontend::models::stdlib
