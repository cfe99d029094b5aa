#include "analyzer/frontend/models/blas/Gemm.h"

namespace offload::frontend::models::blas {

using namespace kernels;
using ir::Op;
using ir::Value;

namespace {

Value compute(Lowering &Lowerer, Op Opcode, Value Left, Value Right) {
  const ir::Type Ty = Right.Ty.Kind == ir::TypeKind::Complex ? Right.Ty : Left.Ty;
  return ir::operation(Opcode, Ty, ir::operands(std::move(Left), std::move(Right)), Lowerer.Here);
}

/// One matrix of a batch, with its type settled.
struct Plain {
  Value First, Leading, Transposed;
  ir::Type Ty;

  Value at(const Value &Row, const Value &Column) const {
    return elementAt(First, Column * Leading + Row, Ty);
  }
  Value load(Lowering &Lowerer, const Value &Row, const Value &Column) const {
    const Value Loaded = Lowerer.temporary(Ty);
    Lowerer.branch(
        Transposed, [&] { Lowerer.assign(Loaded, ir::load(at(Column, Row), Ty, Lowerer.Here)); },
        [&] { Lowerer.assign(Loaded, ir::load(at(Row, Column), Ty, Lowerer.Here)); });
    return ir::load(Loaded, Ty);
  }
};

void multiplyOne(Lowering &Lowerer, const Product &Asked, const Value &Member, ir::Type Inputs,
                 ir::Type Outputs) {
  auto Choose = [&](const Matrix &All, ir::Type Ty) {
    const Value First = All.IsTable ? ir::load(elementAt(All.First, Member, ir::PointerType),
                                               ir::PointerType, Lowerer.Here)
                                    : elementAt(All.First, Member * All.Stride, Ty);
    return Plain{Lowerer.save(First), All.Leading, All.Transposed, Ty};
  };
  const Plain Left = Choose(Asked.Left, Inputs), Right = Choose(Asked.Right, Inputs);
  const Plain Added = Choose(Asked.Added, Outputs), Result = Choose(Asked.Result, Outputs);
  Lowerer.parallelFor(ir::integer(0), Asked.Columns, [&](const Value &Column) {
    Lowerer.parallelFor(ir::integer(0), Asked.Rows, [&](const Value &Row) {
      updateElement(Lowerer, Result.at(Row, Column),
                    ir::load(Added.at(Row, Column), Outputs, Lowerer.Here), Asked.Alpha, Asked.Beta,
                    Asked.Terms, [&](const Value &Inner) {
                      Value First = Left.load(Lowerer, Row, Inner);
                      return compute(Lowerer, Op::Multiply, std::move(First),
                                     Right.load(Lowerer, Inner, Column));
                    });
    });
  });
}

} // namespace

void updateElement(Lowering &Lowerer, const Value &Place, const Value &Old, const Value &Alpha,
                   const Value &Beta, const Value &Count,
                   llvm::function_ref<Value(const Value &)> Term) {
  const ir::Type Ty = Old.Ty;
  const Value Sum = Lowerer.temporary(Ty);
  Lowerer.assign(Sum, ir::real(0, Ty));
  auto AddTerms = [&] {
    Lowerer.countedLoop(Count, [&](const Value &Index) {
      const Value Added = Lowerer.save(Term(Index));
      Lowerer.assign(Sum, compute(Lowerer, Op::Add, ir::load(Sum, Ty), Added));
    });
    Lowerer.assign(Sum, compute(Lowerer, Op::Multiply, ir::load(Sum, Ty), Alpha));
  };
  ifKnown(Lowerer, isEqual(Alpha, ir::real(0, Alpha.Ty)), [] {}, AddTerms);
  Lowerer.branch(
      isEqual(Beta, ir::real(0, Beta.Ty)), [&] { Lowerer.assign(Place, ir::load(Sum, Ty)); },
      [&] {
        Lowerer.assign(Place, compute(Lowerer, Op::Add, ir::load(Sum, Ty),
                                      compute(Lowerer, Op::Multiply, Old, Beta)));
      });
}

void multiply(Lowering &Lowerer, const Product &Asked) {
  withType(Lowerer, Asked.Left.Element, [&](ir::Type Inputs) {
    withType(Lowerer, Asked.Result.Element, [&](ir::Type Outputs) {
      auto One = [&](const Value &Member) { multiplyOne(Lowerer, Asked, Member, Inputs, Outputs); };
      // No product narrows its inputs, which spares most of the pairs of types.
      if (Outputs.Bytes < Inputs.Bytes && Asked.Result.Element.Code)
        Lowerer.abort(ir::Obstacle::ErrorExit);
      else if (Asked.Batch)
        Lowerer.parallelFor(ir::integer(0), Asked.Batch, One);
      else
        One(ir::integer(0));
    });
  });
}

} // namespace offload::frontend::models::blas
