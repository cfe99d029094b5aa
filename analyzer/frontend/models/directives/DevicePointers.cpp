#include "analyzer/frontend/models/directives/DevicePointers.h"
#include "analyzer/frontend/models/directives/Construct.h"

namespace offload::frontend::models::directives {

using namespace clang;
using ir::Value;
using Kind = ir::StmtKind;

namespace {

class Redirection {
public:
  explicit Redirection(Lowering &Lowerer) : Lowerer(Lowerer) {}

  void add(const VarDecl &Variable) {
    const Value Place = Lowerer.addressOf(Variable);
    if (Variable.getType().getNonReferenceType()->isPointerType())
      Pointers.push_back(Place);
    else
      Arrays.push_back(Place);
  }

  /// Emits \p Body again, with its uses of the device's addresses changed.
  void emit(ir::Stmts Body) {
    for (ir::Stmt &Statement : Body) {
      const llvm::SaveAndRestore Where(Lowerer.Here, Statement.Where);
      const llvm::SaveAndRestore Offset(Lowerer.StatementOffset, Statement.Statement);
      if (redirect(Statement))
        continue;
      // A kernel uses the device's copy as it is.
      if (Statement.Kind != Kind::Region || Statement.Operands[0].Number == 0)
        for (ir::Stmts *Inner : {&Statement.Body, &Statement.Other})
          *Inner = Lowerer.build([&] { emit(std::move(*Inner)); });
      Lowerer.emit(Statement.Kind) = std::move(Statement);
    }
  }

private:
  static bool isSamePlace(const Value &Left, const Value &Right) {
    return Left.Kind == Right.Kind && Left.Number == Right.Number && Left.Text == Right.Text &&
           std::ranges::equal(Left.Operands, Right.Operands, isSamePlace);
  }

  bool isOnDevice(const Value &Address) const {
    using enum ir::ValueKind;
    auto IsAmong = [](const std::vector<Value> &Places, const Value &Place) {
      return llvm::any_of(Places, [&](const Value &Known) { return isSamePlace(Known, Place); });
    };
    if (IsAmong(Arrays, Address))
      return true;
    if (Address.Kind == Load)
      return IsAmong(Pointers, Address.Operands[0]);
    return llvm::is_contained({Field, Decay, Index, Derived}, Address.Kind) &&
           Address.Ty.isPointer() && !Address.Operands.empty() && isOnDevice(Address.Operands[0]);
  }

  /// Whether \p Statement has been emitted in another form.
  bool redirect(ir::Stmt &Statement) {
    const std::vector<Value> &Operands = Statement.Operands;
    if (Statement.Kind == Kind::Assign && Statement.has(ir::Stmt::Initialises) &&
        isOnDevice(Operands[1]))
      Pointers.push_back(Operands[0]);
    if (Statement.Kind == Kind::Opaque &&
        llvm::any_of(Operands, [&](const Value &Operand) { return isOnDevice(Operand); }))
      Statement.Number = static_cast<int64_t>(ir::Obstacle::IndirectCall);
    if (Statement.Kind == Kind::Fill && isOnDevice(Operands[0]))
      return throughScratch(Operands[0], Operands[1], /*Writes=*/true);
    if (Statement.Kind == Kind::Input && isOnDevice(Operands[0]))
      return throughScratch(Operands[0], ir::integer(Statement.Ty.Bytes), /*Writes=*/true);
    if (Statement.Kind != Kind::Copy || !isOnDevice(Operands[1]))
      return false;
    if (Operands[0].Kind == ir::ValueKind::Integer) // It only reads.
      return throughScratch(Operands[1], Operands[2], /*Writes=*/false);
    if (isOnDevice(Operands[0]))
      Statement.Number = static_cast<int64_t>(ir::Direction::OnDevice);
    return false;
  }

  bool throughScratch(const Value &Data, const Value &Length, bool Writes) {
    const Value Bytes = Lowerer.save(Length), Scratch = Lowerer.allocate(Bytes, ir::Space::Device);
    if (Writes)
      Lowerer.fill(Scratch, Bytes, ir::unknown(ir::IntType));
    Lowerer.copy(Writes ? Data : Scratch, Writes ? Scratch : Data, Bytes, {},
                 ir::Direction::OnDevice);
    if (!Writes) // What was sent is not dead.
      Lowerer.read(Scratch, Bytes);
    Lowerer.release(Scratch);
    return true;
  }

  Lowering &Lowerer;
  std::vector<Value> Pointers; ///< The places of variables that hold a device's address.
  std::vector<Value> Arrays;
};

} // namespace

void withDevicePointers(Lowering &Lowerer, llvm::ArrayRef<const clang::Expr *> Items,
                        Builder Body) {
  if (Items.empty())
    return Body();
  Redirection Changes(Lowerer);
  for (const clang::Expr *Item : Items)
    if (const VarDecl *Variable = rootOf(*Item))
      Changes.add(*Variable);
  Changes.emit(Lowerer.build(Body));
}

} // namespace offload::frontend::models::directives
