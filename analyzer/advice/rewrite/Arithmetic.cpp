#include "analyzer/advice/rewrite/Arithmetic.h"

#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice::rewrite {

std::string spellInC(const Expr &Value, const std::map<Expr, std::string> &Names,
                     const ir::SourceFunction &User, Patches &Files) {
  auto Spell = [&](const Expr &Part) { return spellInC(Part, Names, User, Files); };
  auto Call = [&](const std::string &Macro, const std::string &Body, const Expr &Atom) {
    Files.define(User, {"#define " + Macro + "(a, b) " + Body});
    std::string Text = Spell(Atom.operands().back());
    for (const Expr &Operand : llvm::reverse(Atom.operands().drop_back()))
      Text = (llvm::Twine(Macro) + "(" + Spell(Operand) + ", " + Text + ")").str();
    return placement::symbolFor(Text);
  };
  return toString(Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (Atom.symbol())
      return placement::symbolFor(Names.at(Atom));
    switch (Atom.kind()) {
    case ExprKind::Min:
      return Call("OFFLOAD_MIN", "((a) < (b) ? (a) : (b))", Atom);
    case ExprKind::Max:
      return Call("OFFLOAD_MAX", "((a) > (b) ? (a) : (b))", Atom);
    case ExprKind::FloorDiv:
      return Call("OFFLOAD_FLOOR", "((a) / (b) - ((a) % (b) < 0))", Atom);
    case ExprKind::Mod:
      return Call("OFFLOAD_MOD", "(((a) % (b) + (b)) % (b))", Atom);
    case ExprKind::Select:
      return placement::symbolFor("(" + Spell(Atom.operand(0)) + " ? " + Spell(Atom.operand(1)) +
                                  " : " + Spell(Atom.operand(2)) + ")");
    default:
      return std::nullopt;
    }
  })(Value));
}

} // namespace offload::advice::rewrite
