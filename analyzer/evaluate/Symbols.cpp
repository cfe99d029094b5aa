#include "analyzer/evaluate/Symbols.h"

#include <bit>

namespace offload::evaluate {

static constexpr llvm::StringLiteral LiteralName = "real";

static std::optional<Symbol::Range> limitsOf(ir::Type Of) {
  if (Of.Is == ir::Type::Kind::Bool)
    return Symbol::Range{0, 1};
  if (!Of.isInteger() || Of.Bytes == 0 || Of.Bytes > 2)
    return std::nullopt;
  const unsigned Bits = 8 * Of.Bytes;
  if (Of.Is == ir::Type::Kind::Signed)
    return Symbol::Range{llvm::minIntN(Bits), llvm::maxIntN(Bits)};
  return Symbol::Range{0, llvm::maxIntN(Bits + 1)};
}

SymbolRef Symbols::make(Symbol::Role Is, const llvm::Twine &Name, LoopMask Loops,
                        const Location &Where, ir::Type Of) {
  return std::make_shared<Symbol>(Symbol{.Id = ++LastId,
                                         .Is = Is,
                                         .Name = Name.str(),
                                         .Loops = Loops,
                                         .Limits = limitsOf(Of),
                                         .Where = Where});
}

Expr Symbols::external(const llvm::Twine &Name, ir::Type Of, LoopMask Loops,
                       const Location &Where) {
  SymbolRef Made =
      make(Of.isInteger() ? Symbol::Role::Size : Symbol::Role::Data, Name, Loops, Where, Of);
  External.insert(Made->Id);
  return Expr(std::move(Made));
}

Expr Symbols::apply(ir::Op Is, ir::Type Of, llvm::ArrayRef<Expr> Operands,
                    llvm::StringRef Function) {
  const unsigned Code =
      static_cast<unsigned>(Is) << 24 | static_cast<unsigned>(Of.Is) << 16 | Of.Bytes;
  SymbolRef &Head = Functions[{Code, Function}];
  if (!Head) {
    Head = make(Symbol::Role::Function, Function.empty() ? ir::spelling(Is) : Function, 0, {}, Of);
    Head->Code = static_cast<int64_t>(Is);
  }
  return {Expr::Kind::Apply, Head, Operands};
}

Expr Symbols::real(double Number) {
  return apply(ir::Op::None, {}, {Expr(std::bit_cast<int64_t>(Number))}, LiteralName);
}

ir::Op operationOf(const Expr &Value) {
  return Value.is(Expr::Kind::Apply) ? static_cast<ir::Op>(Value.symbol()->Code) : ir::Op::None;
}

std::optional<double> realLiteral(const Expr &Value) {
  if (!Value.is(Expr::Kind::Apply) || operationOf(Value) != ir::Op::None ||
      Value.symbol()->Name != LiteralName)
    return std::nullopt;
  return std::bit_cast<double>(Value.operand(0).smallConstant().value_or(0));
}

} // namespace offload::evaluate
