// Other words for the same code, where OpenMP needs another form.

#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/StmtCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

/// Whether an operator beside it cannot take it apart.
static bool isTight(const clang::Expr &Source) {
  const clang::Expr *Bare = Source.IgnoreUnlessSpelledInSource();
  if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Bare))
    return Operator->getOperator() == OO_Subscript || Operator->getOperator() == OO_Call;
  return isa<ParenExpr>(Source.IgnoreImplicit()) ||
         isa<DeclRefExpr, MemberExpr, ArraySubscriptExpr, CallExpr, IntegerLiteral, FloatingLiteral,
             CXXNamedCastExpr>(Bare);
}

ir::Wording join(std::initializer_list<ir::Wording> Parts) {
  ir::Wording All;
  for (const ir::Wording &Part : Parts)
    llvm::append_range(All, Part);
  return All;
}

/// Drops the rewordings inside \p Tokens, which \p New has taken in.
bool Scanner::reword(std::optional<ir::TextRange> Tokens, ir::Wording New) {
  if (!Tokens)
    return false;
  Rewordings &All = Current ? Current->Reworded : Reworded;
  All.erase(All.lower_bound({Tokens->Begin, 0}), All.lower_bound({Tokens->End, 0}));
  All[*Tokens] = std::move(New);
  return true;
}

/// \p Source has been visited.
ir::Wording Scanner::wordingOf(const Stmt &Source) {
  const std::optional<ir::TextRange> Tokens = Fn.tokensOf(Source);
  if (!Tokens) {
    refuse(Source, "a part of it that must be reworded is inside a macro");
    return {};
  }
  const Rewordings &All = Current ? Current->Reworded : Reworded;
  ir::Wording Made;
  unsigned Done = Tokens->Begin;
  for (const auto &[Part, New] :
       llvm::make_range(All.lower_bound({Tokens->Begin, 0}), All.lower_bound({Tokens->End, 0}))) {
    Made.push_back({Fn.fileOf(Source).slice(Done, Part.Begin).str()});
    llvm::append_range(Made, New);
    Done = Part.End;
  }
  Made.push_back({Fn.fileOf(Source).slice(Done, Tokens->End).str()});
  return Made;
}

/// With the conversion that passing or returning it made, and the parentheses that it needs.
ir::Wording Scanner::operandOf(const clang::Expr &Source, QualType Wanted, bool Enclosed) {
  Wanted = Wanted.getNonReferenceType().getCanonicalType().getUnqualifiedType();
  const clang::Expr &Bare = *Source.IgnoreUnlessSpelledInSource();
  const bool Converts = !Fn.Context.hasSameUnqualifiedType(Bare.getType(), Wanted);
  if (Converts && Wanted->isRecordType())
    refuse(Source, "a call that must be written out converts an object");
  if (Converts && Wanted->isArithmeticType()) {
    const std::string Type = Wanted.getAsString(Fn.Context.getPrintingPolicy());
    return join({text(Fn.Context.getLangOpts().CPlusPlus ? "static_cast<" + Type + ">("
                                                         : "(" + Type + ")("),
                 wordingOf(Source), text(")")});
  }
  // A call inside that was written out has parentheses of its own, unless it was Enclosed too.
  return Enclosed || isTight(Source) ? wordingOf(Source)
                                     : join({text("("), wordingOf(Source), text(")")});
}

ir::Wording Scanner::sizeOf(const clang::Expr &Container) {
  const NamePath Path = *pathAtLoop(Container, Current);
  if (addressMethod(Container.getType()) != "data")
    return text("sizeof " + Path.Text + " / sizeof " + Path.Text + "[0]");
  const std::string Count = Path.Text + ".size()";
  ir::Named Size = Fn.describe(
      Fn.resolve(Start, Count).value_or(NamePath{Path.Root, Count, Fn.Context.getSizeType()}));
  Size.TypeBefore = "std::size_t ";
  noteUse(std::move(Size), {});
  return word(Count);
}

static bool hasName(const Stmt &Source, llvm::StringRef Name) {
  bool Found = false;
  forEachPart(&Source, [&](const Stmt &Part) {
    const auto *Use = dyn_cast<DeclRefExpr>(&Part);
    const auto *Member = dyn_cast<MemberExpr>(&Part);
    const auto *Range = dyn_cast<CXXForRangeStmt>(&Part);
    const NamedDecl *Named = Use      ? Use->getDecl()
                             : Member ? Member->getMemberDecl()
                             : Range  ? Range->getLoopVariable()
                                      : nullptr;
    return !(Found |= Named && Named->getNameAsString() == Name);
  });
  return Found;
}

std::string Scanner::newIndex(const Stmt &Loop) {
  const llvm::ArrayRef<RawToken> Whole = Fn.Lexed.tokensIn(Fn.rangeOf(Code));
  auto IsTaken = [&](const std::string &Name) {
    return llvm::is_contained(llvm::map_range(Whole, std::mem_fn(&RawToken::Text)), Name) ||
           Fn.Text.Macros.isMacroDefined(Name) || Fn.findVisible(Start, Name) ||
           llvm::is_contained(llvm::make_second_range(Indexes), Name) ||
           (Current && hasName(Loop, Name));
  };
  std::string Index = "i";
  for (unsigned Number = 2; IsTaken(Index); ++Number)
    Index = "i" + std::to_string(Number);
  return Indexes[&Loop] = Index;
}

} // namespace offload::frontend::syntax
