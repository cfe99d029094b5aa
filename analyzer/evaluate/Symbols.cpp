#include "analyzer/evaluate/Symbols.h"

#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

#include <bit>

namespace offload::evaluate {

static constexpr llvm::StringLiteral LiteralName = "real";

static std::optional<Symbol::Range> limitsOf(ir::Type Ty) {
  if (Ty.Kind == ir::TypeKind::Bool)
    return Symbol::Range{0, 1};
  if (!Ty.isInteger() || Ty.Bytes == 0 || Ty.Bytes > 2)
    return std::nullopt;
  const unsigned Bits = 8 * Ty.Bytes;
  if (Ty.Kind == ir::TypeKind::Signed)
    return Symbol::Range{llvm::minIntN(Bits), llvm::maxIntN(Bits)};
  return Symbol::Range{0, llvm::maxIntN(Bits + 1)};
}

static uint64_t firstId(const program::Definition &Root) {
  const llvm::StringRef MangledName = llvm::StringRef(Root.Code->Key).split('@').first;
  return llvm::xxh3_64bits((MangledName + " " + llvm::sys::path::filename(Root.Owner->File) + " " +
                            llvm::Twine(Root.Namesake))
                               .str());
}

Symbols::Symbols(const program::Definition &Root) : LastId(firstId(Root)) {}

SymbolRef Symbols::make(Symbol::Role Kind, const llvm::Twine &Name, LoopMask Loops,
                        const Location &Where, ir::Type Ty) {
  return std::make_shared<Symbol>(Symbol{.Id = ++LastId,
                                         .Kind = Kind,
                                         .Name = Name.str(),
                                         .Loops = Loops,
                                         .Limits = limitsOf(Ty),
                                         .Where = Where});
}

Expr Symbols::external(const llvm::Twine &Name, ir::Type Ty, LoopMask Loops,
                       const Location &Where) {
  SymbolRef Made =
      make(Ty.isInteger() ? Symbol::Role::Size : Symbol::Role::Data, Name, Loops, Where, Ty);
  External.insert(Made->Id);
  return Expr(std::move(Made));
}

Expr Symbols::apply(ir::Op Opcode, ir::Type Ty, llvm::ArrayRef<Expr> Operands,
                    llvm::StringRef Function) {
  const unsigned Code =
      static_cast<unsigned>(Opcode) << 24 | static_cast<unsigned>(Ty.Kind) << 16 | Ty.Bytes;
  SymbolRef &Head = Functions[{Code, Function}];
  if (!Head) {
    Head =
        make(Symbol::Role::Function, Function.empty() ? ir::spelling(Opcode) : Function, 0, {}, Ty);
    Head->Code = static_cast<int64_t>(Opcode);
  }
  return {ExprKind::Apply, Head, Operands};
}

Expr Symbols::real(double Number) {
  return apply(ir::Op::None, {}, {Expr(std::bit_cast<int64_t>(Number))}, LiteralName);
}

ir::Op operationOf(const Expr &Value) {
  return Value.is(ExprKind::Apply) ? static_cast<ir::Op>(Value.symbol()->Code) : ir::Op::None;
}

std::optional<double> realLiteral(const Expr &Value) {
  if (!Value.is(ExprKind::Apply) || operationOf(Value) != ir::Op::None ||
      Value.symbol()->Name != LiteralName)
    return std::nullopt;
  return std::bit_cast<double>(Value.operand(0).smallConstant().value_or(0));
}

} // namespace offload::evaluate
