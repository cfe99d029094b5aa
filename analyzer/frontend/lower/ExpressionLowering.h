//===- ExpressionLowering.h - Values and addresses ------------------------===//

#pragma once

#include "analyzer/frontend/lower/CodeBuilder.h"

namespace offload::frontend {

class ExpressionLowering {
public:
  explicit ExpressionLowering(Lowering &Lowerer) : Lowerer(Lowerer) {}

  ir::Value value(const clang::Expr *Source); ///< Of a scalar, loaded if need be.
  ir::Value place(const clang::Expr *Source); ///< Of anything; a prvalue gets a temporary.
  ir::Value condition(const clang::Expr *Source);
  void discard(const clang::Expr *Source);
  /// None unless Clang can fold \p Source to a number.
  ir::Value constant(const clang::Expr &Source);
  ir::Value choose(const clang::AbstractConditionalOperator &Source, ir::Type Ty,
                   llvm::function_ref<ir::Value(const clang::Expr *)> Arm);
  /// An assignment, increment or decrement: its place, and the value of the expression.
  std::pair<ir::Value, ir::Value> update(const clang::Expr &Source);

private:
  // lower/Value.cpp
  ir::Value castValue(const clang::CastExpr &Source);
  ir::Value otherValue(const clang::Expr &Source);
  ir::Value statementExpression(const clang::StmtExpr &Source);
  ir::Value loadFrom(ir::Value Place, const clang::Expr &Source);
  void storeTo(ir::Value Place, const clang::Expr &Target, ir::Value New);
  // lower/Operator.cpp
  ir::Value unary(const clang::UnaryOperator &Source);
  ir::Value binary(const clang::BinaryOperator &Source);
  ir::Value logical(const clang::BinaryOperator &Source);
  ir::Value arithmetic(clang::BinaryOperatorKind Opcode, Operand Left, Operand Right,
                       clang::QualType Result);
  // lower/Place.cpp
  ir::Value castPlace(const clang::CastExpr &Source);
  ir::Value classCast(ir::Value Object, const clang::CastExpr &Source);
  ir::Value materialise(const clang::Expr &Source, bool Extended);

  Lowering &Lowerer;
};

} // namespace offload::frontend
