// std::atomic holds its value; std::atomic_ref points to one.

#include "analyzer/frontend/models/stdlib/Elements.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Op;
using ir::Value;

static Op operationOf(const Call &Site) {
  return llvm::StringSwitch<Op>(Site.name())
      .Case("fetch_add", Op::Add)
      .Case("fetch_sub", Op::Subtract)
      .Case("fetch_and", Op::BitAnd)
      .Case("fetch_or", Op::BitOr)
      .Case("fetch_xor", Op::BitXor)
      .Case("fetch_min", Op::Min)
      .Case("fetch_max", Op::Max)
      .Default(arithmeticOf(Site));
}

static Value update(Call &Site, const Value &Place, ir::Type Ty) {
  Lowering &Lowerer = Site.Lowerer;
  const llvm::StringRef Name = Site.name();
  const bool Steps = Name == "operator++" || Name == "operator--";
  const bool Compares = Name.starts_with("compare_exchange");
  const Value Given =
      Lowerer.save(Lowerer.convert(Steps ? ir::integer(1) : Site.scalar(Compares ? 1 : 0), Ty));
  const Op Opcode = operationOf(Site);
  Value Old, New = Given;
  Lowerer.atomically([&] {
    if (Name != "store" && Name != "operator=")
      Old = Lowerer.save(ir::load(Place, Ty, Site.Where));
    if (Opcode != Op::None)
      New = Lowerer.save(ir::operation(Opcode, Ty, {Old, Given}, Site.Where));
    Lowerer.assign(Place, Compares ? ir::derived(Name, Ty, {Old, Given}) : New);
  });
  if (Compares) {
    Lowerer.assign(Site.address(0), Old);
    return ir::unknown(ir::BoolType);
  }
  const bool GivesNew = Name.starts_with("operator") && !(Steps && Site.size() == 1);
  return GivesNew ? New : Old;
}

static Outcome member(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Held = Site.hasSelf() ? typeArgument(Site.selfType()) : QualType();
  if (Held.isNull() || !Lowerer.isScalar(Held) || Held->isPointerType())
    return std::nullopt;
  const ir::Type Ty = Lowerer.typeOf(Held);
  const bool IsReference = apiName(Site.selfType()) == "std::atomic_ref";
  if (isa<CXXConstructorDecl>(Site.Callee)) {
    if (IsReference)
      Lowerer.assign(ir::slot(Site.self(), "data()"), Lowerer.isScalar(Site.type(0))
                                                          ? Site.address(0)
                                                          : dataOf(Lowerer, Site.address(0)));
    else
      Lowerer.assign(Site.self(),
                     Lowerer.convert(Site.size() ? Site.scalar(0) : ir::integer(0), Ty));
    return Nothing;
  }
  const Value Place = Lowerer.save(IsReference ? dataOf(Lowerer, Site.self()) : Site.self());
  const llvm::StringRef Name = Site.name();
  if (Name == "load" || Name == "operator cast") {
    Value Loaded;
    Lowerer.atomically([&] { Loaded = Lowerer.save(ir::load(Place, Ty, Site.Where)); });
    return Loaded;
  }
  if (operationOf(Site) == Op::None && !Name.contains("exchange") && Name != "store" &&
      Name != "operator=")
    return std::nullopt;
  return update(Site, Place, Ty);
}

void addAtomics(Registry &Into) {
  addEachIn(Into, "std", "atomic::* atomic_ref::*", member);
  addReadable(Into, "std",
              "atomic_load atomic_store atomic_exchange atomic_fetch_add atomic_fetch_sub "
              "atomic_load_explicit atomic_store_explicit atomic_exchange_explicit "
              "atomic_fetch_add_explicit atomic_fetch_sub_explicit");
  addEachIn(Into, "std", "atomic_thread_fence atomic_signal_fence", [](Call &) { return Nothing; });
}

} // namespace offload::frontend::models::stdlib
