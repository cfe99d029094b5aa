// C11's and GCC's atomic operations.

#include "analyzer/frontend/models/libc/Libc.h"

namespace offload::frontend::models::libc {

namespace {

ir::Op operationIn(llvm::StringRef Name) {
  for (const auto &[Word, Opcode] : {std::pair("add", ir::Op::Add),
                                     {"sub", ir::Op::Subtract},
                                     {"xor", ir::Op::BitXor},
                                     {"_or", ir::Op::BitOr},
                                     {"min", ir::Op::Min},
                                     {"max", ir::Op::Max},
                                     {"and_and", ir::Op::BitAnd},
                                     {"fetch_and_and", ir::Op::BitAnd}})
    if (Name.contains(Word))
      return Opcode;
  return ir::Op::None;
}

/// An operation that is not known leaves a value that is not known. Returns the old value, or the
/// new one if \p Name asks for that.
ir::Value update(Lowering &Lowerer, llvm::StringRef Name, const ir::Value &Place, ir::Type Ty,
                 ir::Value Change) {
  ir::Value Old, New;
  Lowerer.atomically([&] {
    if (!Name.contains("store") && !Name.contains("init"))
      Old = Lowerer.save(ir::load(Place, Ty, Lowerer.Here));
    if (!Change)
      return;
    const ir::Op Opcode = operationIn(Name);
    New = Lowerer.convert(std::move(Change), Ty);
    if (Old && Opcode != ir::Op::None)
      New = ir::operation(Opcode, Ty, {Old, New}, Lowerer.Here);
    else if (Old)
      New = ir::derived(Name, Ty, {Old, New});
    New = Lowerer.save(std::move(New));
    Lowerer.assign(Place, New);
  });
  return Name.ends_with("_fetch") || !Old ? New : Old;
}

/// GCC's forms for any type, which take and give their values through pointers.
bool isGeneric(llvm::StringRef Name) {
  return (Name.consume_front("__atomic_") || Name.consume_front("__scoped_atomic_")) &&
         llvm::is_contained({"load", "store", "exchange", "compare_exchange"}, Name);
}

ir::Value lowerAtomic(Lowering &Lowerer, const clang::AtomicExpr &Source) {
  const llvm::StringRef Name = Source.getOpAsString();
  const ir::Value Place = Lowerer.save(Lowerer.value(Source.getPtr()));
  if (Name.ends_with("test_and_set") || Name.ends_with("clear"))
    return update(Lowerer, Name, Place, ir::BoolType, ir::integer(Name.ends_with("set")));
  const ir::Type Ty = Lowerer.typeOf(Source.getValueType());
  const bool Loads = Name.contains("load"), Compares = Source.isCmpXChg(),
             Generic = isGeneric(Name);
  ir::Value Change, Answer; // The old value goes to where Answer points.
  if (Compares || (Generic && !Name.ends_with("store")))
    Answer = Lowerer.save(Lowerer.value(Compares || Loads ? Source.getVal1() : Source.getVal2()));
  if (!Loads)
    Change = Lowerer.value(Compares ? Source.getVal2() : Source.getVal1());
  if (Generic && !Lowerer.isScalar(Source.getValueType())) {
    Lowerer.opaque(ir::Obstacle::Unsupported, "has an atomic operation on a record",
                   {Place, Change ? Change : Place, Answer ? Answer : Place});
    return ir::unknown(ir::BoolType);
  }
  if (Generic && Change)
    Change = Lowerer.save(ir::load(std::move(Change), Ty, Lowerer.Here));

  ir::Value Old = update(Lowerer, Name, Place, Ty, std::move(Change));
  if (Compares) {
    Lowerer.branch(
        ir::derived(ir::Op::NotEqual, ir::BoolType, {Old, ir::load(Answer, Ty, Lowerer.Here)}),
        [&] { Lowerer.assign(Answer, Old); });
    return ir::unknown(Ty);
  }
  if (Answer)
    Lowerer.assign(Answer, Old);
  return Old;
}

} // namespace

void addAtomics(Registry &Into) {
  Into.Expressions.emplace_back([](Lowering &Lowerer, const clang::Expr &Source) -> Outcome {
    const auto *Atomic = llvm::dyn_cast<clang::AtomicExpr>(&Source);
    return Atomic ? Outcome(lowerAtomic(Lowerer, *Atomic)) : std::nullopt;
  });
  for (const char *Operation :
       {"fetch_and_add", "fetch_and_sub", "fetch_and_or", "fetch_and_and", "fetch_and_xor",
        "add_and_fetch", "sub_and_fetch", "val_compare_and_swap", "bool_compare_and_swap"})
    for (const char *Bytes : {"1", "2", "4", "8"})
      Into.add(std::string("__sync_") + Operation + "_" + Bytes, [Operation](Call &Site) {
        const ir::Value Result =
            update(Site.Lowerer, Operation, Site.scalar(0), Site.Lowerer.typeOf(Site.type(1)),
                   Site.scalar(Site.size() - 1));
        return llvm::StringRef(Operation).contains("compare") ? ir::unknown(Result.Ty) : Result;
      });
}

} // namespace offload::frontend::models::libc
