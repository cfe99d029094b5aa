// The forms of gemm that only cuBLAS and hipBLAS have.

#include "analyzer/frontend/models/blas/Gemm.h"
#include "analyzer/frontend/models/blas/Handles.h"
#include "analyzer/frontend/models/kernels/Builtins.h"

namespace offload::frontend::models::blas {

using namespace clang;
using namespace kernels;
using ir::Value;

namespace {

constexpr ir::Type FloatType{ir::TypeKind::Float, 4};

/// cuBLAS counts its operations from 0, and hipBLAS from 111.
Value isTransposed(Lowering &Lowerer, const Value &Operation) {
  constexpr int64_t HipblasPlain = 111;
  return Lowerer.save(isSet(Operation * (Operation - ir::integer(HipblasPlain))));
}

/// Alpha or beta. Behind a `void *` it has the type that it was written with.
Value factorAt(Call &Site, size_t Index) {
  const QualType Written =
      Site.expression(Index) ? Site.expression(Index)->IgnoreParenCasts()->getType() : QualType();
  const ir::Type Ty = !Written.isNull() && Written->isPointerType()
                          ? Site.Lowerer.typeOf(Written->getPointeeType())
                          : ir::Type();
  return Site.Lowerer.save(ir::load(Site.scalar(Index), Ty.Bytes ? Ty : FloatType, Site.Where));
}

void launchProduct(Call &Site, const Product &Asked, Builder Epilogue = {}) {
  Site.Lowerer.region(Site.mark(ir::RegionKind::LibraryCall, "cublas"), ir::integer(1), [&] {
    multiply(Site.Lowerer, Asked);
    if (Epilogue)
      Epilogue();
  });
}

/// (handle, op, op, m, n, k, alpha, A, B, beta, C[, batch]), each matrix as (first[, type], leading
/// dimension[, stride]). The name says which parts there are.
Outcome generalProduct(Call &Site, ir::Type Element) {
  Lowering &Lowerer = Site.Lowerer;
  const bool Typed = Site.name().contains("Ex"), Strided = Site.name().contains("Strided"),
             Batched = Site.name().contains("Batched");
  constexpr size_t PlainArguments = 14;
  if (Site.size() < PlainArguments + 3 * (size_t{Typed} + size_t{Strided}) + Batched)
    return std::nullopt;
  size_t Next = 7;
  auto TakeMatrix = [&] {
    Matrix Made{.First = Site.scalar(Next++), .IsTable = Batched && !Strided};
    Made.Element = Typed ? elementTypeIn(Site, Next++) : ElementType{Element};
    Made.Leading = sizeArgument(Site, Next++);
    if (Strided)
      Made.Stride = sizeArgument(Site, Next++);
    return Made;
  };
  Product Asked{.Rows = sizeArgument(Site, 3),
                .Columns = sizeArgument(Site, 4),
                .Terms = sizeArgument(Site, 5),
                .Alpha = factorAt(Site, 6)};
  Asked.Left = TakeMatrix();
  Asked.Right = TakeMatrix();
  Asked.Left.Transposed = isTransposed(Lowerer, sizeArgument(Site, 1));
  Asked.Right.Transposed = isTransposed(Lowerer, sizeArgument(Site, 2));
  Asked.Beta = factorAt(Site, Next++);
  Asked.Added = Asked.Result = TakeMatrix();
  if (Batched)
    Asked.Batch = sizeArgument(Site, Next);
  launchProduct(Site, Asked);
  return Nothing;
}

/// The attributes of Lt's descriptors that bear on memory. Each is kept in the slot of its name.
struct Attribute {
  llvm::StringLiteral Name;
  ir::Type Ty;
  int64_t Default = 0;
};
constexpr auto Attributes = std::to_array<Attribute>({{"TRANSA", ir::IntType},
                                                      {"TRANSB", ir::IntType},
                                                      {"EPILOGUE", ir::IntType, 1},
                                                      {"BIAS_POINTER", ir::PointerType},
                                                      {"EPILOGUE_AUX_POINTER", ir::PointerType},
                                                      {"BATCH_COUNT", ir::IntType, 1},
                                                      {"STRIDED_BATCH_OFFSET", ir::SizeType},
                                                      {"ORDER", ir::IntType},
                                                      {"TYPE", ir::IntType},
                                                      {"ROWS", ir::SizeType},
                                                      {"COLS", ir::SizeType},
                                                      {"LD", ir::SizeType}});

void setAttribute(Lowering &Lowerer, const Value &Descriptor, const Attribute &Which, Value New) {
  Lowerer.assign(ir::slot(Descriptor, Which.Name),
                 Lowerer.convert(std::move(New), Which.Ty.isPointer() ? Which.Ty : ir::SizeType));
}

/// (&descriptor, ...), or for a layout (&layout, type, rows, columns, leading dimension)
Outcome createDescriptor(Call &Site) {
  const Value Made = makeDescriptor(Site, 0);
  for (const Attribute &Next : Attributes)
    setAttribute(Site.Lowerer, Made, Next, ir::integer(Next.Default));
  if (Site.name().contains("Layout"))
    for (const auto &[Index, Next] : llvm::enumerate(llvm::ArrayRef(Attributes).take_back(4)))
      setAttribute(Site.Lowerer, Made, Next, Site.scalar(Index + 1));
  return Nothing;
}

/// (descriptor, attribute, &value, bytes)
Outcome changeDescriptor(Call &Site) {
  llvm::StringRef Name = enumeratorName(Site, 1);
  if (Name.empty())
    return hideDevice(Site);
  Name = Name.split(Name.contains("_DESC_") ? "_DESC_" : "_LAYOUT_").second;
  for (const Attribute &Next : Attributes)
    if (Next.Name == Name)
      setAttribute(Site.Lowerer, Site.scalar(0), Next, ir::load(Site.scalar(2), Next.Ty));
  return Nothing;
}

/// (handle, descriptor, alpha, A, layout, B, layout, beta, C, layout, D, layout, ...)
Outcome describedProduct(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  auto Slot = [&](size_t Index, llvm::StringRef Name) {
    return Lowerer.save(numberIn(Site.scalar(Index), Name));
  };
  auto MatrixAt = [&](size_t Index) {
    return Matrix{.First = Site.scalar(Index),
                  .Leading = Slot(Index + 1, "LD"),
                  .Element = {.Code = Slot(Index + 1, "TYPE")},
                  .Stride = Slot(Index + 1, "STRIDED_BATCH_OFFSET")};
  };
  Product Asked{.Left = MatrixAt(3),
                .Right = MatrixAt(5),
                .Added = MatrixAt(8),
                .Result = MatrixAt(10),
                .Rows = Slot(11, "ROWS"),
                .Columns = Slot(11, "COLS"),
                .Alpha = factorAt(Site, 2),
                .Beta = factorAt(Site, 7),
                .Batch = Slot(11, "BATCH_COUNT")};
  Asked.Left.Transposed = isTransposed(Lowerer, Slot(1, "TRANSA"));
  Asked.Right.Transposed = isTransposed(Lowerer, Slot(1, "TRANSB"));
  Asked.Terms = either(Lowerer, Asked.Left.Transposed, Slot(4, "ROWS"), Slot(4, "COLS"));
  const Value Epilogue = Slot(1, "EPILOGUE"),
              Bias = Lowerer.save(pointerIn(Site.scalar(1), "BIAS_POINTER")),
              Auxiliary = Lowerer.save(pointerIn(Site.scalar(1), "EPILOGUE_AUX_POINTER")),
              Orders = Lowerer.save(Slot(4, "ORDER") + Slot(6, "ORDER") + Slot(11, "ORDER"));
  launchProduct(Site, Asked, [&] {
    // Of an epilogue's bits, this one adds the bias, and those from the next on keep more data.
    constexpr int64_t AddsBias = 4, KeepsMore = 128;
    Lowerer.branch(isSet(Epilogue / ir::integer(AddsBias) % ir::integer(2)), [&] {
      withType(Lowerer, Asked.Result.Element, [&](ir::Type Ty) {
        Lowerer.parallelFor(ir::integer(0), Asked.Rows, [&](const Value &Row) {
          Lowerer.emit(ir::StmtKind::Evaluate,
                       {ir::load(elementAt(Bias, Row, Ty), Ty, Site.Where)});
        });
      });
    });
    Lowerer.branch(isSet(Epilogue / ir::integer(KeepsMore)), [&] {
      Lowerer.opaque(ir::Obstacle::Unsupported, "has an epilogue that is not modelled",
                     {Bias, Auxiliary});
    });
    Lowerer.branch(isSet(Orders), [&] {
      Lowerer.opaque(ir::Obstacle::Unsupported, "multiplies matrices that are not column-major",
                     {Asked.Left.First, Asked.Right.First, Asked.Added.First, Asked.Result.First});
    });
  });
  return Nothing;
}

} // namespace

void addDeviceGemms(Registry &Into) {
  auto Add = [&](const llvm::Twine &Name, const Model &Lower) {
    addEach(Into, {("cublas" + Name).str(), ("hipblas" + Name).str()}, " _v2 _64",
            succeeding(Lower));
  };
  using enum ir::TypeKind;
  for (const auto &[Letter, Element] : {std::pair("H", ir::Type{Float, 2}),
                                        {"S", {Float, 4}},
                                        {"D", {Float, 8}},
                                        {"C", {Complex, 8}},
                                        {"Z", {Complex, 16}}})
    for (const char *Form : {"gemmBatched", "gemmStridedBatched", "gemmEx"})
      Add(llvm::Twine(Letter) + Form,
          onStreamOfHandle([Element](Call &Site) { return generalProduct(Site, Element); }));
  for (const char *Name : {"Hgemm", "GemmEx", "GemmBatchedEx", "GemmStridedBatchedEx"})
    Add(Name, onStreamOfHandle([](Call &Site) { return generalProduct(Site, {Float, 2}); }));

  Add("LtMatmulDescCreate", createDescriptor);
  Add("LtMatrixLayoutCreate", createDescriptor);
  Add("LtMatmulDescSetAttribute", changeDescriptor);
  Add("LtMatrixLayoutSetAttribute", changeDescriptor);
  Add("LtMatmul", describedProduct);
  for (const char *Name : {"LtCreate", "LtDestroy", "LtMatmulDescDestroy", "LtMatrixLayoutDestroy",
                           "LtMatmulPreferenceCreate", "LtMatmulPreferenceDestroy",
                           "LtMatmulPreferenceSetAttribute", "SetWorkspace", "SetAtomicsMode"})
    Add(Name, ignore);
  // (handle, descriptor, four layouts, preference, count, results, &found)
  Add("LtMatmulAlgoGetHeuristic", [](Call &Site) {
    Site.Lowerer.opaque(ir::Obstacle::HostLibrary, "calls '" + Site.name() + "'", {Site.scalar(8)});
    Site.Lowerer.assign(Site.scalar(9), ir::integer(1, ir::IntType));
    return Nothing;
  });
}

} // namespace offload::frontend::models::blas
