// The warp matrix functions, which run on tensor cores.
//
// Which lane holds which element of a fragment is not specified. The lanes are
// given those that the hardware's loads give them, so that between them they
// touch each element of a tile once, and their banks conflict as they would.

#include "analyzer/frontend/models/cuda/Cuda.h"
#include "analyzer/ir/Dialects.h"

namespace offload::frontend::models::cuda {

using namespace clang;
using ir::Value;

namespace {

/// One instruction moves a piece for each lane, from at most this many rows.
constexpr int64_t RowsAtOnce = 8;

/// An object of the type fragment<Use, M, N, K, Element, Layout>.
struct Fragment {
  int64_t Rows = 0, Columns = 0;
  bool IsAccumulator = false, ByColumns = false;
  ir::Type Element;
  int64_t Elements = 0; ///< In each lane.
};

const FieldDecl *elementsOf(const CXXRecordDecl &Class) {
  if (!Class.field_empty())
    return *Class.field_begin();
  return Class.bases().empty() ? nullptr
                               : elementsOf(*Class.bases_begin()->getType()->getAsCXXRecordDecl());
}

/// Nothing for any other type, and for elements of less than a byte.
std::optional<Fragment> fragmentOf(const Call &Site, size_t Index) {
  const auto Arguments = templateArguments(Site.type(Index));
  if (className(Site.type(Index)) != "fragment" || Arguments.size() != 6)
    return std::nullopt;
  const FieldDecl *Member =
      elementsOf(*Site.type(Index).getNonReferenceType()->getAsCXXRecordDecl());
  const ConstantArrayType *Array =
      Member ? Site.Lowerer.context().getAsConstantArrayType(Member->getType()) : nullptr;
  if (!Array || llvm::is_contained({"u4", "s4", "b1"}, className(Arguments[4].getAsType())))
    return std::nullopt;
  auto Extent = [&](size_t Place) { return Arguments[Place].getAsIntegral().getExtValue(); };
  const llvm::StringRef Use = className(Arguments[0].getAsType());
  return Fragment{.Rows = Extent(Use == "matrix_b" ? 3 : 1),
                  .Columns = Extent(Use == "matrix_a" ? 3 : 2),
                  .IsAccumulator = Use == "accumulator",
                  .ByColumns = className(Arguments[5].getAsType()) == "col_major",
                  .Element = Site.Lowerer.typeOf(Array->getElementType()),
                  .Elements = Array->getSExtSize()};
}

Value elementOf(const Value &Place, const Fragment &Held, int64_t Index) {
  return ir::index(Place, ir::integer(Index), ir::integer(Held.Element.Bytes));
}

/// One value that stands for all that a lane holds.
Value readAll(Call &Site, size_t Index, const Fragment &Held) {
  const Value Place = Site.address(Index);
  std::vector<Value> Elements;
  for (const int64_t Element : llvm::seq(Held.Elements))
    Elements.push_back(ir::load(elementOf(Place, Held, Element), Held.Element, Site.Where));
  return Site.Lowerer.save(ir::derived("fragment", Held.Element, std::move(Elements)));
}

void writeAll(Call &Site, const Fragment &Held, Value Whole) {
  const Value Place = Site.address(0), Saved = Site.Lowerer.save(std::move(Whole));
  for (const int64_t Element : llvm::seq(Held.Elements))
    Site.Lowerer.assign(elementOf(Place, Held, Element),
                        ir::derived("element", Held.Element, {Saved, ir::integer(Element)}));
}

using PieceVisitor = llvm::function_ref<void(Value Place, ir::Type Ty)>;

/// Visits the running lane's pieces of the tile at \p First, whose lines are \p Pitch elements
/// apart.
void forEachPiece(const Fragment &Held, bool ByColumns, const Value &First, const Value &Pitch,
                  PieceVisitor Visit) {
  const int64_t Lines = ByColumns ? Held.Columns : Held.Rows,
                Length = ByColumns ? Held.Rows : Held.Columns;
  const int64_t AtOnce = std::min(Lines, RowsAtOnce), InLine = WarpSize / AtOnce;
  const int64_t Widest = Held.IsAccumulator ? 2 : std::max(1, 4 / Held.Element.Bytes);
  const int64_t Piece = std::min(Widest, Length / InLine);
  const ir::Type Ty{Held.Element.Kind, static_cast<uint16_t>(Piece * Held.Element.Bytes),
                    static_cast<uint8_t>(Piece)};
  const Value Lane = threadInBlock() % ir::integer(WarpSize);
  const Value Own =
      (Lane / ir::integer(InLine) * Pitch) + (Lane % ir::integer(InLine) * ir::integer(Piece));
  for (int64_t Line = 0; Line < Lines; Line += AtOnce)
    for (int64_t Along = 0; Along < Length; Along += InLine * Piece)
      Visit(ir::index(First, Own + (ir::integer(Line) * Pitch) + ir::integer(Along),
                      ir::integer(Held.Element.Bytes)),
            Ty);
}

/// Calls \p Move with the layout in memory, which for an accumulator is the last argument.
void inLayout(Call &Site, const Fragment &Held, llvm::function_ref<void(bool ByColumns)> Move) {
  if (Site.size() < 4)
    return Move(Held.ByColumns);
  Site.Lowerer.branch(isSet(Site.scalar(3)), [&] { Move(true); }, [&] { Move(false); });
}

/// (fragment, pointer, pitch[, layout])
Outcome loadMatrix(Call &Site) {
  const std::optional<Fragment> Held = Site.size() >= 3 ? fragmentOf(Site, 0) : std::nullopt;
  if (!Held)
    return std::nullopt;
  Site.address(0);
  const Value First = Site.scalar(1), Pitch = sizeArgument(Site, 2);
  inLayout(Site, *Held, [&](bool ByColumns) {
    std::vector<Value> Pieces;
    forEachPiece(*Held, ByColumns, First, Pitch, [&](Value Place, ir::Type Ty) {
      Pieces.push_back(Site.Lowerer.save(ir::load(std::move(Place), Ty, Site.Where)));
    });
    writeAll(Site, *Held, ir::derived("tile", Held->Element, std::move(Pieces)));
  });
  return Nothing;
}

/// (pointer, fragment, pitch, layout)
Outcome storeMatrix(Call &Site) {
  const std::optional<Fragment> Held = Site.size() >= 3 ? fragmentOf(Site, 1) : std::nullopt;
  if (!Held)
    return std::nullopt;
  const Value First = Site.scalar(0), Whole = readAll(Site, 1, *Held),
              Pitch = sizeArgument(Site, 2);
  inLayout(Site, *Held, [&](bool ByColumns) {
    int64_t Number = 0;
    forEachPiece(*Held, ByColumns, First, Pitch, [&](Value Place, ir::Type Ty) {
      Site.Lowerer.assign(std::move(Place),
                          ir::derived("piece", Ty, {Whole, ir::integer(Number++)}));
    });
  });
  return Nothing;
}

/// (d, a, b, c) for d = a * b + c
Outcome multiplyMatrices(Call &Site) {
  std::vector<Fragment> Held;
  for (const size_t Index : llvm::seq(std::min<size_t>(Site.size(), 4)))
    if (const std::optional<Fragment> Own = fragmentOf(Site, Index))
      Held.push_back(*Own);
  if (Held.size() != 4)
    return std::nullopt;
  std::vector<Value> Inputs;
  for (const size_t Index : llvm::seq<size_t>(1, Held.size()))
    Inputs.push_back(readAll(Site, Index, Held[Index]));
  writeAll(Site, Held[0],
           matrixProduct(Site.Lowerer, Held[1].Element, std::move(Inputs),
                         Held[1].Rows * Held[1].Columns * Held[2].Columns / WarpSize));
  return Nothing;
}

/// (fragment, value)
Outcome fillFragment(Call &Site) {
  const std::optional<Fragment> Held = Site.size() == 2 ? fragmentOf(Site, 0) : std::nullopt;
  if (!Held)
    return std::nullopt;
  const Value Place = Site.address(0), Filler = Site.scalar(1);
  for (const int64_t Element : llvm::seq(Held->Elements))
    Site.Lowerer.assign(elementOf(Place, *Held, Element), Filler);
  return Nothing;
}

} // namespace

Value matrixProduct(Lowering &Lowerer, ir::Type Factor, std::vector<Value> Inputs,
                    int64_t MultiplyAdds) {
  // The other lanes hold most of what goes in.
  Inputs.push_back(ir::unknown(ir::SizeType, "a matrix product"));
  return Lowerer.save(
      ir::math(ir::MatrixProduct, Factor,
               {ir::derived("factors", Factor, std::move(Inputs)), ir::integer(MultiplyAdds)},
               Lowerer.Here));
}

void addMatrices(Registry &Into) {
  Into.add("nvcuda::wmma::load_matrix_sync", loadMatrix);
  Into.add("nvcuda::wmma::store_matrix_sync", storeMatrix);
  Into.add("nvcuda::wmma::mma_sync", multiplyMatrices);
  Into.add("nvcuda::wmma::fill_fragment", fillFragment);
  Into.add("nvcuda::wmma::__float_to_tf32", [](Call &Site) {
    return ir::derived(Site.name(), Site.Lowerer.typeOf(Site.resultType()), Site.scalars());
  });
}

} // namespace offload::frontend::models::cuda
