//===- Records.h - The state that a model keeps for a library's objects ---===//

#pragma once

#include "analyzer/frontend/models/kernels/Queries.h"

namespace offload::frontend::models::kernels {

inline ir::Value numberIn(const ir::Value &Record, const llvm::Twine &Name) {
  return ir::load(ir::slot(Record, Name.str()), ir::SizeType);
}
inline ir::Value pointerIn(const ir::Value &Record, const llvm::Twine &Name = "data()") {
  return ir::load(ir::slot(Record, Name.str()), ir::PointerType);
}
/// What \p Slot holds, or \p Otherwise for a record that was made by code that is not seen.
ir::Value loadOr(ir::Value Slot, ir::Value Otherwise);
void setNumber(Lowering &Lowerer, const ir::Value &Record, const llvm::Twine &Name,
               ir::Value Number);
void setPointer(Lowering &Lowerer, const ir::Value &Record, ir::Value Pointer,
                const llvm::Twine &Name = "data()");

/// The address of element \p Index, of type \p Element, after \p First.
ir::Value elementAt(Lowering &Lowerer, ir::Value First, ir::Value Index, clang::QualType Element);
ir::Value bytesAfter(ir::Value Pointer, ir::Value Bytes);
ir::Value product(llvm::ArrayRef<ir::Value> Factors);
/// The offset of \p At in a row-major box of \p Extents.
ir::Value linearise(llvm::ArrayRef<ir::Value> At, llvm::ArrayRef<ir::Value> Extents);
ir::Value isEqual(ir::Value Left, ir::Value Right);
ir::Value isSet(ir::Value Subject); ///< Neither zero nor null.
/// \p Condition ? \p Then : \p Else
ir::Value either(Lowering &Lowerer, ir::Value Condition, ir::Value Then, ir::Value Else);
/// \p Choice of \p Which, a number below \p Count that may only be known once calls are inlined.
ir::Value pick(Lowering &Lowerer, const ir::Value &Which, unsigned Count,
               llvm::function_ref<ir::Value(unsigned)> Choice);

/// As Lowering::branch, for a test that is taken to fail unless its values are known.
void ifKnown(Lowering &Lowerer, ir::Value Condition, Builder Then, Builder Else = {});

/// A copy by a device's runtime, which need not be told the direction.
void copyByRuntime(Call &Site, ir::Value To, ir::Value From, ir::Value Bytes,
                   ir::Direction Way = ir::Direction::BySpaces);

/// For a constructor or assignment: both objects then refer to the same thing. Declines other
/// calls.
Outcome copyHandle(Call &Site);

} // namespace offload::frontend::models::kernels
