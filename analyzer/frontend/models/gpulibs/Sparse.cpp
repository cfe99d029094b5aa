// cuSPARSE and hipSPARSE: products of a sparse matrix with a dense vector or matrix.

#include "analyzer/frontend/models/gpulibs/Libraries.h"

namespace offload::frontend::models::gpulibs {

using ir::Op;
using ir::Value;

namespace {

/// Keeps a call's arguments, from the second on, in the descriptor's slots of these \p Names.
Model describing(llvm::StringRef Names) {
  return [Names](Call &Site) {
    const Value Descriptor =
        Site.name().contains("Create") ? makeDescriptor(Site, 0) : Site.scalar(0);
    size_t Index = 0;
    for (const llvm::StringRef Name : llvm::split(Names, ' ')) {
      ++Index;
      const bool IsPointer = Site.type(Index)->isPointerType() || Site.type(Index)->isNullPtrType();
      if (Name != "_")
        Site.Lowerer.assign(ir::slot(Descriptor, Name),
                            IsPointer ? Site.scalar(Index) : sizeArgument(Site, Index));
    }
    // A row of a compressed matrix is where its entries start; a coordinate list has one for each.
    if (Site.name().contains("Create") && Names.contains("entries"))
      setNumber(Site.Lowerer, Descriptor, "starts",
                Site.name().ends_with("Coo")
                    ? sizeArgument(Site, 3)
                    : sizeArgument(Site, Site.name().ends_with("Csc") ? 2 : 1) + ir::integer(1));
    if (Site.name().ends_with("DnVec")) {
      setNumber(Site.Lowerer, Descriptor, "columns", ir::integer(1));
      setNumber(Site.Lowerer, Descriptor, "leading", sizeArgument(Site, 1));
      setNumber(Site.Lowerer, Descriptor, "order", ir::integer(1));
    }
    return Nothing;
  };
}

class SparseProduct {
public:
  /// (handle, operations..., alpha, A, x, beta, y, type, ...)
  explicit SparseProduct(Call &Site)
      : Site(Site), Lowerer(Site.Lowerer), Alpha(Site.name().ends_with("MV") ? 2 : 3) {}

  void lower() {
    const ElementType Element = elementTypeIn(Site, Alpha + 5);
    const Value Matrix = Site.scalar(Alpha + 1), Input = Site.scalar(Alpha + 2),
                Output = Site.scalar(Alpha + 4);
    const Value Beta = Lowerer.temporary(ir::BoolType);
    withType(Lowerer, Element, [&](ir::Type Ty) {
      Lowerer.assign(Beta, isEqual(ir::load(Site.scalar(Alpha + 3), Ty), ir::real(0, Ty)));
    });
    const Value Overwrites = Lowerer.save(ir::load(Beta, ir::BoolType));
    onDevice(Site, "cusparse", [&] {
      readIndices(Matrix, "outer", "starts");
      readIndices(Matrix, "inner", "entries");
      withType(Lowerer, Element, [&](ir::Type Ty) {
        multiply(Matrix, Input, Output, Ty);
        forEachElement(Output, Ty, [&](const Value &Place) {
          Lowerer.branch(Overwrites, [] {}, [&] { use(ir::load(Place, Ty, Site.Where)); });
          Lowerer.assign(Place, ir::unknown(Ty, (Site.name() + "()").str()));
        });
      });
    });
  }

private:
  Value number(const Value &Descriptor, llvm::StringRef Name) {
    return Lowerer.save(numberIn(Descriptor, Name));
  }
  void use(Value Used) { Lowerer.emit(ir::StmtKind::Evaluate, ir::operands(std::move(Used))); }

  void readIndices(const Value &Matrix, llvm::StringRef Array, llvm::StringRef Count) {
    constexpr int64_t Index64 = 3;
    auto ReadAs = [&](ir::Type Ty) {
      Lowerer.parallelFor(ir::integer(0), number(Matrix, Count), [&](const Value &Index) {
        use(ir::load(elementAt(pointerIn(Matrix, Array), Index, Ty), Ty, Site.Where));
      });
    };
    ifKnown(
        Lowerer, isEqual(number(Matrix, "index_type"), ir::integer(Index64)),
        [&] { ReadAs(ir::SizeType); }, [&] { ReadAs(ir::IntType); });
  }

  void forEachElement(const Value &Dense, ir::Type Ty, IndexedBuilder Body) {
    constexpr int64_t RowMajor = 2;
    const Value Flips = Lowerer.save(isEqual(number(Dense, "order"), ir::integer(RowMajor)));
    const Value Rows = number(Dense, "rows"), Columns = number(Dense, "columns");
    const Value Lines = either(Lowerer, Flips, Rows, Columns),
                Length = either(Lowerer, Flips, Columns, Rows), Leading = number(Dense, "leading");
    Lowerer.parallelFor(ir::integer(0), Lines, [&](const Value &Line) {
      Lowerer.parallelFor(ir::integer(0), Length, [&](const Value &Index) {
        Body(elementAt(pointerIn(Dense, "values"), Line * Leading + Index, Ty));
      });
    });
  }

  /// Which of the input's elements are read depends on the matrix's indices.
  void multiply(const Value &Matrix, const Value &Input, const Value &Output, ir::Type Ty) {
    forEachElement(Input, Ty, [&](const Value &Place) {
      const Value IsUsed = isSet(ir::unknown({ir::TypeKind::Float, 8}, "the matrix's indices"));
      Lowerer.branch(IsUsed, [&] { use(ir::load(Place, Ty, Site.Where)); });
    });
    Lowerer.parallelFor(ir::integer(0), number(Matrix, "entries"), [&](const Value &Index) {
      const Value Entry =
          Lowerer.save(ir::load(elementAt(pointerIn(Matrix, "values"), Index, Ty), Ty, Site.Where));
      Lowerer.countedLoop(number(Output, "columns"), [&](const Value &) {
        const Value Term = ir::operation(Op::Multiply, Ty, {Entry, ir::unknown(Ty)}, Site.Where);
        use(ir::operation(Op::Add, Ty, {Term, ir::unknown(Ty)}, Site.Where));
      });
    });
  }

  Call &Site;
  Lowering &Lowerer;
  const size_t Alpha; ///< The position of that argument.
};

} // namespace

void addSparse(Registry &Into) {
  auto Add = [&](llvm::StringRef Names, const Model &Lower) {
    addEach(Into, {"cusparse", "hipsparse"}, Names, succeeding(Lower));
  };
  Add("CreateCsr CreateCsc CreateCoo CreateConstCsr CreateConstCsc CreateConstCoo",
      describing("rows columns entries outer inner values index_type"));
  Add("CreateDnVec CreateConstDnVec", describing("rows values"));
  Add("CreateDnMat CreateConstDnMat", describing("rows columns leading values _ order"));
  Add("CsrSetPointers CscSetPointers CooSetPointers", describing("outer inner values"));
  Add("SpMatSetValues DnVecSetValues DnMatSetValues", describing("values"));
  Add("SpMV SpMM", [](Call &Site) {
    SparseProduct(Site).lower();
    return Nothing;
  });
  Add("SpMV_bufferSize SpMM_bufferSize", [](Call &Site) {
    Site.Lowerer.assign(Site.scalar(Site.size() - 1),
                        ir::unknown(ir::SizeType, "the buffer's size"));
    return Nothing;
  });
  Add("Create Destroy SetStream DestroySpMat DestroyDnVec DestroyDnMat SpMV_preprocess "
      "SpMM_preprocess",
      ignore);
}

} // namespace offload::frontend::models::gpulibs
