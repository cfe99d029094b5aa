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

/// An operation that is not known leaves a value that is not known.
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
  if (Name.contains("compare"))
    return ir::unknown(Of);
  return Name.ends_with("_fetch") || !Old ? New : Old;
}

} // namespace

void addAtomics(Registry &Into) {
  Into.Expressions.emplace_back([](Lowering &In, const clang::Expr &Source) -> Outcome {
    const auto *Atomic = llvm::dyn_cast<clang::AtomicExpr>(&Source);
    if (!Atomic)
      return std::nullopt;
    const llvm::StringRef Name = Atomic->getOpAsString();
    const ir::Value Place = In.save(In.value(Atomic->getPtr()));
    return update(In, Name, Place, In.typeOf(Atomic->getValueType()),
                  Name.contains("load") ? ir::Value() : In.value(Atomic->getVal1()));
  });
  for (const char *Operation :
       {"fetch_and_add", "fetch_and_sub", "fetch_and_or", "fetch_and_and", "fetch_and_xor",
        "add_and_fetch", "sub_and_fetch", "val_compare_and_swap", "bool_compare_and_swap"})
    for (const char *Bytes : {"1", "2", "4", "8"})
      Into.add(std::string("__sync_") + Operation + "_" + Bytes, [Operation](Call &Site) {
        return update(Site.In, Operation, Site.scalar(0), Site.In.typeOf(Site.type(1)),
                      Site.scalar(Site.size() - 1));
      });
}

} // namespace offload::frontend::models::libc
