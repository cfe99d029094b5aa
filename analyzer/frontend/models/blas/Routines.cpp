#include "analyzer/frontend/models/blas/Routines.h"
#include "analyzer/frontend/models/blas/Gemm.h"

namespace offload::frontend::models::blas {

using namespace clang;
using ir::Op;
using ir::Value;

namespace {

/// A vector with its increment, or a column-major matrix with its leading dimension.
struct Strided {
  Value First, Stride;
};

class Routine {
public:
  Routine(Call &Site, const Binding &How, ir::Type Element)
      : Site(Site), Lowerer(Site.Lowerer), How(How), Element(Element), Next(How.OnDevice ? 1 : 0) {}

  Value axpy();
  Value scal();
  Value copy() { return move(/*BothWays=*/false); }
  Value swap() { return move(/*BothWays=*/true); }
  Value dot();
  Value nrm2() { return measure("nrm2"); }
  Value asum() { return measure("asum"); }
  Value amax() { return measure("amax"); }
  Value gemv();
  Value ger();
  Value gemm();

private:
  // Each of these takes the next arguments.
  Value number(ir::Type IfUntyped);
  Value size() { return Lowerer.save(Lowerer.convert(number(ir::IntType), ir::SizeType)); }
  Value isRowMajor();
  Value isTransposed();
  Strided matrix();
  Strided vector(const Value &Length);

  Value at(const Strided &Vector, const Value &Index) const {
    return ir::index(Vector.First, Index * Vector.Stride, ir::integer(Element.Bytes));
  }
  Value at(const Strided &Matrix, const Value &Row, const Value &Column) const {
    return ir::index(Matrix.First, Column * Matrix.Stride + Row, ir::integer(Element.Bytes));
  }
  Value load(Value Place) const { return ir::load(std::move(Place), Element, Site.Where); }
  Value loadFlipped(const Strided &Matrix, const Value &Flipped, const Value &Row,
                    const Value &Column);
  Value compute(Op Opcode, Value Left, Value Right) const {
    const ir::Type Ty = Right.Ty.Kind == ir::TypeKind::Complex ? Right.Ty : Left.Ty;
    return ir::operation(Opcode, Ty, ir::operands(std::move(Left), std::move(Right)), Site.Where);
  }
  void region(Builder Body) {
    Lowerer.region(Site.mark(ir::RegionKind::LibraryCall, How.Model), ir::integer(How.OnDevice),
                   Body);
  }
  void forAll(const Value &Count, IndexedBuilder Body) {
    Lowerer.parallelFor(ir::integer(0), Count, Body);
  }
  using Term = llvm::function_ref<Value(const Value &)>;
  Value reduce(const Value &Count, ir::Type Ty, Op Opcode, Term Term);
  Value move(bool BothWays);
  Value measure(llvm::StringRef Name);

  Call &Site;
  Lowering &Lowerer;
  const Binding &How;
  ir::Type Element;
  size_t Next;
};

Value Routine::number(ir::Type IfUntyped) {
  const size_t Index = Next++;
  const QualType Ty = Site.type(Index);
  if (Lowerer.isScalar(Ty) && !Ty->isPointerType())
    return Site.scalar(Index);
  const ir::Type Pointee = Ty->isPointerType() ? Lowerer.typeOf(Ty->getPointeeType()) : ir::Type();
  return Lowerer.save(
      ir::load(Ty->isPointerType() || Ty->isArrayType() ? Site.scalar(Index) : Site.address(Index),
               Pointee.Bytes ? Pointee : IfUntyped, Site.Where));
}

Value Routine::isRowMajor() {
  constexpr int64_t CblasRowMajor = 101;
  if (How.Matrices != Binding::Layout::Argument)
    return ir::integer(How.Matrices == Binding::Layout::RowMajor, ir::BoolType);
  return kernels::isEqual(size(), ir::integer(CblasRowMajor));
}

Value Routine::isTransposed() {
  constexpr int64_t CblasNoTrans = 111;
  const Value Given =
      Lowerer.save(Lowerer.convert(number({ir::TypeKind::Signed, 1}), ir::SizeType));
  Value Plain = ir::integer(0, ir::BoolType);
  for (const int64_t Spelling : std::array<int64_t, 4>{0, CblasNoTrans, 'N', 'n'})
    Plain = ir::derived(Op::BitOr, ir::BoolType,
                        {Plain, kernels::isEqual(Given, ir::integer(Spelling))});
  return Lowerer.save(ir::derived(Op::Not, ir::BoolType, {Plain}));
}

Strided Routine::matrix() {
  Value First = Site.scalar(Next++);
  return {std::move(First), size()};
}

/// With a negative increment, a vector starts at its far end.
Strided Routine::vector(const Value &Length) {
  Strided Made = matrix();
  const Value Start = Lowerer.temporary(ir::PointerType);
  kernels::ifKnown(
      Lowerer, ir::derived(Op::Less, ir::BoolType, {Made.Stride, ir::integer(0)}),
      [&] { Lowerer.assign(Start, at(Made, ir::integer(1) - Length)); },
      [&] { Lowerer.assign(Start, Made.First); });
  Made.First = Lowerer.save(ir::load(Start, ir::PointerType));
  return Made;
}

Value Routine::loadFlipped(const Strided &Matrix, const Value &Flipped, const Value &Row,
                           const Value &Column) {
  const Value Loaded = Lowerer.temporary(Element);
  Lowerer.branch(
      Flipped, [&] { Lowerer.assign(Loaded, load(at(Matrix, Column, Row))); },
      [&] { Lowerer.assign(Loaded, load(at(Matrix, Row, Column))); });
  return load(Loaded);
}

/// The result is returned, or stored through the argument that follows.
Value Routine::reduce(const Value &Count, ir::Type Ty, Op Opcode, Term Term) {
  const bool Stores = Next < Site.size() && Site.type(Next)->isPointerType();
  const Value Target = Stores ? Site.scalar(Next) : Value(),
              Total = Lowerer.temporary(Ty, "result");
  const ir::Type Written =
      Lowerer.typeOf(Stores ? Site.type(Next)->getPointeeType() : Site.resultType());
  const Value Result =
      ir::derived(Site.name(), Written.Bytes ? Written : Ty, {ir::load(Total, Ty)});
  Lowerer.assign(Total, ir::real(0, Ty));
  region([&] {
    forAll(Count, [&](const Value &Index) {
      const Value Added = Lowerer.save(Term(Index));
      Lowerer.assign(Total, compute(Opcode, ir::load(Total, Ty), Added));
    });
    if (Stores && How.ResultOnDevice)
      Lowerer.assign(Target, Result);
  });
  if (Stores && !How.ResultOnDevice)
    Lowerer.assign(Target, Result);
  return Stores ? Value() : Result;
}

Value Routine::axpy() {
  const Value Count = size(), Alpha = number(Element);
  const Strided X = vector(Count), Y = vector(Count);
  region([&] {
    forAll(Count, [&](const Value &Index) {
      Lowerer.assign(at(Y, Index), compute(Op::Add, load(at(Y, Index)),
                                           compute(Op::Multiply, Alpha, load(at(X, Index)))));
    });
  });
  return {};
}

Value Routine::scal() {
  const Value Count = size(), Alpha = number(Element);
  const Strided X = vector(Count);
  region([&] {
    forAll(Count, [&](const Value &Index) {
      Lowerer.assign(at(X, Index), compute(Op::Multiply, Alpha, load(at(X, Index))));
    });
  });
  return {};
}

Value Routine::move(bool BothWays) {
  const Value Count = size();
  const Strided X = vector(Count), Y = vector(Count);
  region([&] {
    forAll(Count, [&](const Value &Index) {
      const Value Moved = Lowerer.save(load(at(X, Index)));
      if (BothWays)
        Lowerer.assign(at(X, Index), load(at(Y, Index)));
      Lowerer.assign(at(Y, Index), Moved);
    });
  });
  return {};
}

Value Routine::dot() {
  const Value Count = size();
  const Strided X = vector(Count), Y = vector(Count);
  return reduce(Count, Element, Op::Add, [&](const Value &Index) {
    return compute(Op::Multiply, load(at(X, Index)), load(at(Y, Index)));
  });
}

Value Routine::measure(llvm::StringRef Name) {
  const Value Count = size();
  const Strided X = vector(Count);
  const bool IsComplex = Element.Kind == ir::TypeKind::Complex;
  const ir::Type Real{ir::TypeKind::Float,
                      static_cast<uint16_t>(Element.Bytes / (IsComplex ? 2 : 1))};
  return reduce(Count, Real, Name == "amax" ? Op::Max : Op::Add, [&](const Value &Index) {
    const Value Value = Lowerer.save(load(at(X, Index)));
    if (Name == "nrm2" && !IsComplex)
      return compute(Op::Multiply, Value, Value);
    return ir::math(Name == "nrm2" ? "norm" : "abs", Real, {Value}, Site.Where);
  });
}

Value Routine::gemv() {
  const Value RowMajor = isRowMajor(), Transposed = isTransposed(), M = size(), N = size();
  const Value Outputs = Lowerer.save(kernels::either(Lowerer, Transposed, N, M));
  const Value Terms = Lowerer.save(kernels::either(Lowerer, Transposed, M, N)),
              Alpha = number(Element);
  const Strided A = matrix(), X = vector(Terms);
  const Value Beta = number(Element);
  const Strided Y = vector(Outputs);
  const Value Flipped = ir::derived(Op::NotEqual, ir::BoolType, {RowMajor, Transposed});
  region([&] {
    forAll(Outputs, [&](const Value &Row) {
      updateElement(
          Lowerer, at(Y, Row), load(at(Y, Row)), Alpha, Beta, Terms, [&](const Value &Column) {
            return compute(Op::Multiply, loadFlipped(A, Flipped, Row, Column), load(at(X, Column)));
          });
    });
  });
  return {};
}

Value Routine::ger() {
  const Value RowMajor = isRowMajor(), M = size(), N = size(), Alpha = number(Element);
  const Strided X = vector(M), Y = vector(N), A = matrix();
  auto Update = [&](const Value &Rows, const Value &Columns, const Strided &Down,
                    const Strided &Across) {
    forAll(Columns, [&](const Value &Column) {
      const Value Scale = Lowerer.save(compute(Op::Multiply, Alpha, load(at(Across, Column))));
      forAll(Rows, [&](const Value &Row) {
        Lowerer.assign(at(A, Row, Column),
                       compute(Op::Add, load(at(A, Row, Column)),
                               compute(Op::Multiply, Scale, load(at(Down, Row)))));
      });
    });
  };
  region(
      [&] { Lowerer.branch(RowMajor, [&] { Update(N, M, Y, X); }, [&] { Update(M, N, X, Y); }); });
  return {};
}

/// A row-major C = A B is the column-major C' = B' A'.
Value Routine::gemm() {
  const Value RowMajor = isRowMajor(), FlipsLeft = isTransposed(), FlipsRight = isTransposed();
  auto TakeMatrix = [&](const Value &Transposed) {
    const Strided Given = matrix();
    return Matrix{Given.First, Given.Stride, {Element}, Transposed};
  };
  Product Asked{.Rows = size(), .Columns = size(), .Terms = size(), .Alpha = number(Element)};
  Asked.Left = TakeMatrix(FlipsLeft);
  Asked.Right = TakeMatrix(FlipsRight);
  Asked.Beta = number(Element);
  Asked.Added = Asked.Result = TakeMatrix(ir::integer(0, ir::BoolType));
  Product Swapped = Asked;
  std::swap(Swapped.Left, Swapped.Right);
  std::swap(Swapped.Rows, Swapped.Columns);
  region([&] {
    Lowerer.branch(
        RowMajor, [&] { multiply(Lowerer, Swapped); }, [&] { multiply(Lowerer, Asked); });
  });
  return {};
}

struct Signature {
  llvm::StringRef Name;
  Value (Routine::*Lower)();
  size_t Arguments; ///< In Fortran.
  bool HasMatrix = false;
};

constexpr auto Signatures = std::to_array<Signature>({{"axpy", &Routine::axpy, 6},
                                                      {"scal", &Routine::scal, 4},
                                                      {"copy", &Routine::copy, 5},
                                                      {"swap", &Routine::swap, 5},
                                                      {"dot", &Routine::dot, 5},
                                                      {"nrm2", &Routine::nrm2, 3},
                                                      {"asum", &Routine::asum, 3},
                                                      {"amax", &Routine::amax, 3},
                                                      {"gemv", &Routine::gemv, 11, true},
                                                      {"ger", &Routine::ger, 9, true},
                                                      {"gemm", &Routine::gemm, 13, true}});

} // namespace

Outcome lowerRoutine(Call &Site, llvm::StringRef Name, const Binding &How, ir::Type Element) {
  const auto *Found =
      llvm::find_if(Signatures, [&](const Signature &Signature) { return Signature.Name == Name; });
  const bool Leads =
      How.OnDevice || (Found->HasMatrix && How.Matrices == Binding::Layout::Argument);
  if (Site.size() < Found->Arguments + (Leads ? 1 : 0))
    return std::nullopt;
  Routine Called(Site, How, Element);
  if (Value Result = (Called.*Found->Lower)(); Result && Site.Lowerer.isScalar(Site.resultType()))
    return Result;
  // A status is success.
  return Site.Lowerer.isScalar(Site.resultType()) ? Site.returning(ir::integer(0))
                                                  : Site.unknownResult();
}

} // namespace offload::frontend::models::blas
