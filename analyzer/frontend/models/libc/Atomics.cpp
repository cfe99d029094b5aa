// C11's and GCC's atomic operations.

#include "analyzer/frontend/models/libc/Libc.h"

namespace offload::frontend::models::libc {

namespace {

ir::Op operationIn(llvm::StringRef Name) {
  for (const auto &[Word, Is] : {std::pair("add", ir::Op::Add),
                                 {"sub", ir::Op::Subtract},
                                 {"xor", ir::Op::BitXor},
                                 {"_or", ir::Op::BitOr},
                                 {"min", ir::Op::Min},
                                 {"max", ir::Op::Max},
                                 {"and_and", ir::Op::BitAnd},
                                 {"fetch_and_and", ir::Op::BitAnd}})
    if (Name.contains(Word))
      return Is;
  return ir::Op::None;
}

/// An operation that is not known leaves a value that is not known. Returns the old value, or the
/// new one if \p Name asks for that.
ir::Value update(Lowering &In, llvm::StringRef Name, const ir::Value &Place, ir::Type Of,
                 ir::Value Change) {
  ir::Value Old, New;
  In.atomically([&] {
    if (!Name.contains("store") && !Name.contains("init"))
      Old = In.save(ir::load(Place, Of, In.Here));
    if (!Change)
      return;
    const ir::Op Is = operationIn(Name);
    New = In.convert(std::move(Change), Of);
    if (Old && Is != ir::Op::None)
      New = ir::operation(Is, Of, {Old, New}, In.Here);
    else if (Old)
      New = ir::derived(Name, Of, {Old, New});
    New = In.save(std::move(New));
    In.assign(Place, New);
  });
  return Name.ends_with("_fetch") || !Old ? New : Old;
}

/// GCC's forms for any type, which take and give their values through pointers.
bool isGeneric(llvm::StringRef Name) {
  return (Name.consume_front("__atomic_") || Name.consume_front("__scoped_atomic_")) &&
         llvm::is_contained({"load", "store", "exchange", "compare_exchange"}, Name);
}

ir::Value lowerAtomic(Lowering &In, const clang::AtomicExpr &Source) {
  const llvm::StringRef Name = Source.getOpAsString();
  const ir::Value Place = In.save(In.value(Source.getPtr()));
  if (Name.ends_with("test_and_set") || Name.ends_with("clear"))
    return update(In, Name, Place, ir::BoolType, ir::integer(Name.ends_with("set")));
  const ir::Type Of = In.typeOf(Source.getValueType());
  const bool Loads = Name.contains("load"), Compares = Source.isCmpXChg(),
             Generic = isGeneric(Name);
  ir::Value Change, Answer; // The old value goes to where Answer points.
  if (Compares || (Generic && !Name.ends_with("store")))
    Answer = In.save(In.value(Compares || Loads ? Source.getVal1() : Source.getVal2()));
  if (!Loads)
    Change = In.value(Compares ? Source.getVal2() : Source.getVal1());
  if (Generic && !In.isScalar(Source.getValueType())) {
    In.opaque(ir::Obstacle::Unsupported, "has an atomic operation on a record",
              {Place, Change ? Change : Place, Answer ? Answer : Place});
    return ir::unknown(ir::BoolType);
  }
  if (Generic && Change)
    Change = In.save(ir::load(std::move(Change), Of, In.Here));

  ir::Value Old = update(In, Name, Place, Of, std::move(Change));
  if (Compares) {
    In.branch(ir::derived(ir::Op::NotEqual, ir::BoolType, {Old, ir::load(Answer, Of, In.Here)}),
              [&] { In.assign(Answer, Old); });
    return ir::unknown(Of);
  }
  if (Answer)
    In.assign(Answer, Old);
  return Old;
}

} // namespace

void addAtomics(Registry &Into) {
  Into.Expressions.emplace_back([](Lowering &In, const clang::Expr &Source) -> Outcome {
    const auto *Atomic = llvm::dyn_cast<clang::AtomicExpr>(&Source);
    return Atomic ? Outcome(lowerAtomic(In, *Atomic)) : std::nullopt;
  });
  for (const char *Operation :
       {"fetch_and_add", "fetch_and_sub", "fetch_and_or", "fetch_and_and", "fetch_and_xor",
        "add_and_fetch", "sub_and_fetch", "val_compare_and_swap", "bool_compare_and_swap"})
    for (const char *Bytes : {"1", "2", "4", "8"})
      Into.add(std::string("__sync_") + Operation + "_" + Bytes, [Operation](Call &Site) {
        const ir::Value Result = update(Site.In, Operation, Site.scalar(0),
                                        Site.In.typeOf(Site.type(1)), Site.scalar(Site.size() - 1));
        return llvm::StringRef(Operation).contains("compare") ? ir::unknown(Result.Of) : Result;
      });
}

} // namespace offload::frontend::models::libc
