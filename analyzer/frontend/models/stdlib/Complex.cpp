// A complex number is one scalar, as C's _Complex is.

#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

namespace {

bool isComplex(const Call &Site, QualType Ty) {
  return Site.Lowerer.typeOf(Ty).Kind == ir::TypeKind::Complex;
}

/// Declines unless a complex number goes in or comes out.
Model onComplex(Model Lower) {
  return [Lower = std::move(Lower)](Call &Site) {
    bool Involved = isComplex(Site, Site.resultType());
    for (size_t Index = 0; Index < Site.size(); ++Index) {
      if (!Site.Lowerer.isScalar(Site.type(Index)))
        return Outcome();
      Involved |= isComplex(Site, Site.type(Index));
    }
    return Involved ? Lower(Site) : std::nullopt;
  };
}

ir::Type ownType(const Call &Site) { return Site.Lowerer.typeOf(ownerOf(Site)); }
Value own(Call &Site) { return ir::load(Site.self(), ownType(Site), Site.Where); }

Outcome set(Call &Site) {
  const bool Converts = Site.size() == 1 && isComplex(Site, Site.type(0));
  Value New = Converts ? Site.Lowerer.convert(Site.scalar(0), ownType(Site))
                       : ir::derived("compose", ownType(Site), Site.scalars());
  Site.Lowerer.assign(Site.self(), std::move(New));
  return Site.self();
}

/// real() and imag() touch half of the number, as they would a member.
Outcome part(Call &Site) {
  const Value Whole = Site.hasSelf() ? Site.self() : Site.address(0);
  const QualType Class = Site.hasSelf() ? ownerOf(Site) : Site.type(0);
  const ir::Type Half = Site.Lowerer.typeOf(typeArgument(Class));
  const bool IsReal = Site.name() == "real";
  if (Site.hasSelf() && Site.size() == 1) {
    Site.Lowerer.assign(ir::field(Whole, IsReal ? 0 : Half.Bytes), Site.scalar(0));
    return Nothing;
  }
  if (Half.Kind == ir::TypeKind::None)
    return std::nullopt;
  return ir::derived(IsReal ? "creal" : "cimag", Half,
                     {ir::load(Whole, Site.Lowerer.typeOf(Class), Site.Where)});
}

Outcome compound(Call &Site) {
  const Value Change = Site.scalar(0);
  Site.Lowerer.assign(Site.self(), ir::operation(arithmeticOf(Site), ownType(Site),
                                                 {own(Site), Change}, Site.Where));
  return Site.self();
}

Outcome arithmetic(Call &Site) {
  const Op Opcode = arithmeticOf(Site);
  if (Opcode == Op::None) {
    Value Left = Site.scalar(0);
    return comparison(Site, std::move(Left), Site.scalar(1));
  }
  if (Site.size() == 1 && Opcode == Op::Add)
    return Site.scalar(0);
  return ir::operation(Site.size() == 1 ? Op::Negate : Opcode,
                       Site.Lowerer.typeOf(Site.resultType()), Site.scalars(), Site.Where);
}

} // namespace

void addComplex(Registry &Into, llvm::StringRef Class, llvm::StringRef Namespace) {
  Into.addScalarClass(Class, [](const CXXRecordDecl &) { return ir::Type{ir::TypeKind::Complex}; });
  Into.add({constructorOf(Class), (Class + "::operator=").str()}, set);
  addEachIn(Into, Class, "real imag", part);
  addEachIn(Into, Class, "operator+= operator-= operator*= operator/=", compound);
  addEachIn(Into, Namespace, "real imag", onComplex(part));
  addEachIn(Into, Namespace,
            "operator+ operator- operator* operator/ operator== operator!=", onComplex(arithmetic));
  addEachIn(Into, Namespace,
            "abs arg norm conj proj polar exp log log10 pow sqrt sin cos tan sinh cosh tanh",
            onComplex([](Call &Site) {
              return ir::math(Site.name(), Site.Lowerer.typeOf(Site.resultType()), Site.scalars(),
                              Site.Where);
            }));
  addEachIn(Into, Namespace, R"(operator""i operator""if operator""il)", [](Call &Site) {
    return ir::derived("imaginary", Site.Lowerer.typeOf(Site.resultType()), Site.scalars());
  });
}

} // namespace offload::frontend::models::stdlib
