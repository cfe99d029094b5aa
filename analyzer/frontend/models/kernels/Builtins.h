//===- Builtins.h - Calls that every programming model has ----------------===//

#pragma once

#include "analyzer/frontend/models/kernels/Records.h"

namespace offload::frontend::models::kernels {

/// Adds each of the space-separated \p Names, after each of \p Prefixes.
void addEach(Registry &Into, llvm::ArrayRef<llvm::StringRef> Prefixes, llvm::StringRef Names,
             const Model &Lower);

/// Does nothing.
Outcome ignore(Call &Site);
/// Sets up or questions the runtime. Its result, and what it stores through pointers, is not known.
Outcome askRuntime(Call &Site);
/// A call that may copy or launch in a way that is not modelled.
Outcome hideDevice(Call &Site);
/// Makes \p Lower return 0, which every C runtime takes for success.
Model succeeding(Model Lower);

/// Frees the first argument.
Outcome release(Call &Site);
/// The same, once the whole device has finished its work.
Outcome releaseWhenIdle(Call &Site);
/// Copies, destructors, and constructors that are given no data: all that tags, properties and
/// handles need. Declines other calls.
Outcome plainMember(Call &Site);

Outcome barrier(Call &Site);
/// A result that other work-items decide: a shuffle, a vote, a group's sum.
Outcome collective(Call &Site);
/// The \p Ty that a lane gets for its \p Inputs, by one exchange or by a tree of them if \p IsTree.
ir::Value exchangeLanes(Lowering &Lowerer, ir::Type Ty, std::vector<ir::Value> Inputs,
                        llvm::StringRef Name, bool IsTree);
/// The same for the result of \p Site.
Outcome exchangeForResult(Call &Site, std::vector<ir::Value> Inputs, bool IsTree);
/// The maths of kernels: C's, with min, max, clamp and their kin for integers too.
Outcome deviceMath(Call &Site);
/// The space-separated names that deviceMath() is for.
llvm::StringRef deviceMathFunctions();
/// The operators and constructors of a class that Registry::addScalarClass made a number.
Outcome scalarMember(Call &Site);

/// The operation in a name such as "atomicAdd", "fetch_max", "operator+=" or "plus"; else None.
ir::Op operationNamed(llvm::StringRef Name);
/// \p Place = \p Place \p Opcode \p Change, which for None is some function of the two. Returns the
/// old value.
ir::Value accumulate(Lowering &Lowerer, const ir::Value &Place, ir::Type Ty, ir::Op Opcode,
                     ir::Value Change);
/// The atomic operation that the callee's name describes, on the \p Ty at \p Place. Its operands
/// begin at argument \p First.
Outcome atomicOperation(Call &Site, const ir::Value &Place, clang::QualType Ty, size_t First);
/// The same, for a function that takes a pointer first.
Outcome atomicFunction(Call &Site);

} // namespace offload::frontend::models::kernels
