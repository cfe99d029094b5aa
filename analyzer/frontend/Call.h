//===- Call.h - One call, as a model sees it ------------------------------===//
//
// An argument is lowered when it is first asked for. Those that a model never
// asks for are lowered after it, if they have effects.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/frontend/Lowering.h"

namespace offload::frontend {

/// The bit of ir::Stmt::ReadOnly for argument \p Index. Past the last bit, none counts as constant.
constexpr uint64_t readOnlyBit(size_t Index) {
  return Index < std::numeric_limits<uint64_t>::digits ? uint64_t{1} << Index : 0;
}

class Call {
public:
  Call(Lowering &Lowerer, const clang::FunctionDecl *Callee)
      : Lowerer(Lowerer), Callee(Callee), Where(Lowerer.Here) {}

  Lowering &Lowerer;
  const clang::FunctionDecl *Callee;   ///< Null for a call through a pointer; never for a model.
  const clang::Expr *Source = nullptr; ///< Null for a call that only another model makes.
  Location Where;

  llvm::StringRef name() const;                    ///< Unqualified: "size", "operator[]".
  size_t size() const { return Arguments.size(); } ///< Without the object of a method.
  bool isDefault(size_t Index) const;              ///< Missing, or left to its default.
  clang::QualType type(size_t Index) const { return Arguments[Index].Lowered.Ty; }
  /// Null for an argument that a model gave, or has lowered itself.
  const clang::Expr *expression(size_t Index) const { return Arguments[Index].Source; }

  /// These may be used any number of times.
  const Operand &operand(size_t Index);
  ir::Value scalar(size_t Index);   ///< Loaded, if it is passed by reference.
  std::vector<ir::Value> scalars(); ///< Of every argument, in order.
  ir::Value address(size_t Index) { return Lowerer.addressOf(operand(Index)); }
  /// For a model that has taken the argument's expression apart and lowered the parts itself.
  void markLowered(size_t Index) { Arguments[Index].Source = nullptr; }

  /// The address of a method's object, or of the object under construction.
  bool hasSelf() const { return !SelfType.isNull(); }
  const ir::Value &self();
  clang::QualType selfType() const { return SelfType; } ///< As written, before any upcast.

  clang::QualType resultType() const { return ResultType; } ///< May be a reference or void.
  /// Where a record that is returned by value is to be built.
  const ir::Value &result();
  /// A result about which nothing is known.
  ir::Value unknownResult();
  /// Returns \p Scalar as the callee does: converted, and by reference if it returns one.
  ir::Value returning(ir::Value Scalar);

  /// A mark for this call; \p Name defaults to the callee's, except for a kernel.
  ir::RegionMark mark(ir::RegionKind Kind, llvm::StringRef Model, llvm::StringRef Name = {}) const;
  /// Lowers \p Body, the call's one copy or fill, as a region if a loop could stand for it.
  void block(llvm::function_ref<void()> Body);
  /// Lowers the call as something that may touch all that its arguments lead to.
  ir::Value opaque(ir::Obstacle Kind, const llvm::Twine &Reason, bool Unbounded = false);

private:
  friend class CallLowering;
  struct Argument {
    const clang::Expr *Source = nullptr;
    Operand Lowered;
  };
  void addArguments(llvm::ArrayRef<const clang::Expr *> Sources);
  void lowerRemainingEffects();

  llvm::SmallVector<Argument, 4> Arguments;
  const clang::Expr *SelfSource = nullptr; ///< An object, or a pointer to one.
  ir::Value Self, Result, Target;
  clang::QualType SelfType, ResultType;
  bool Virtual = false;
};

} // namespace offload::frontend
