// Other words for the same code, where OpenMP needs another form.

#include "analyzer/frontend/syntax/Scanner.h"

#include "llvm/Support/Regex.h"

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

static ir::Wording join(std::initializer_list<ir::Wording> Parts) {
  ir::Wording All;
  for (const ir::Wording &Part : Parts)
    llvm::append_range(All, Part);
  return All;
}

static ir::Wording text(const llvm::Twine &Literal) { return {ir::Word{Literal.str()}}; }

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

void Scanner::moveMargin(const ForStmt &Loop, const Counting &Counts) {
  if (!Counts.Margin)
    return;
  const auto &Test = cast<BinaryOperator>(*Loop.getCond()->IgnoreImplicit());
  const clang::Expr &End = *Test.getRHS();
  const auto *Sum = dyn_cast<BinaryOperator>(End.IgnoreImplicit());
  const ir::Wording Margin = wordingOf(*Counts.Margin),
                    Limit = operandOf(End, End.IgnoreUnlessSpelledInSource()->getType(),
                                      Sum && !Sum->isShiftOp());
  ir::Wording Less = join({Limit, text(" - "), Margin});
  if (End.getType()->isUnsignedIntegerType())
    Less = join({text("("), Limit, text(" > "), Margin, text(" ? "), Less, text(" : 0)")});
  if (!reword(Fn.tokensOf(Test), join({text(Counts.Counter->getName() + " < "), Less})))
    refuse(Test, "its test is written in a macro");
}

/// `for (auto &x : v)` becomes a counted loop whose body starts with `auto &x = v[i];`.
bool Scanner::indexRange(const CXXForRangeStmt &Loop) {
  const clang::Expr &Range = *Loop.getRangeInit();
  const std::optional<NamePath> Path = pathOf(Range);
  const bool IsContainer = addressMethod(Range.getType()) == "data";
  const auto *Block = dyn_cast<CompoundStmt>(Loop.getBody());
  const Stmt *First = !Block ? Loop.getBody() : Block->body_empty() ? nullptr : Block->body_front();
  if (!Path || !isOuter(*Path) || !(IsContainer || Range.getType()->isConstantArrayType()) ||
      Current || !First || Loop.getInit() || Loop.getForLoc().isMacroID() ||
      !addUse(Range, Range, {}))
    return false;
  visit(Loop.getBody(), {});

  const llvm::StringRef File = Fn.fileOf(Loop), Whole = File.slice(Start, Fn.rangeOf(Code).End);
  auto IsTaken = [&](const std::string &Name) {
    return llvm::Regex("(^|[^A-Za-z0-9_])" + Name + "[^A-Za-z0-9_]").match(Whole) ||
           Fn.Text.Macros.isMacroDefined(Name) || Fn.findVisible(Start, Name) ||
           llvm::is_contained(llvm::make_second_range(Indexes), Name);
  };
  std::string Index = "i";
  for (unsigned Number = 2; IsTaken(Index); ++Number)
    Index = "i" + std::to_string(Number);
  Indexes[&Loop] = Index;

  ir::Wording Count = text("sizeof " + Path->Text + " / sizeof " + Path->Text + "[0]");
  if (IsContainer) {
    Count = {ir::Word{Path->Text + ".size()", /*IsName=*/true}};
    const std::optional<NamePath> Length = Fn.resolve(Start, Count.front().Text);
    ir::Named Size = Fn.describe(
        Length.value_or(NamePath{Path->Root, Count.front().Text, Fn.Context.getSizeType()}));
    Size.TypeBefore = "std::size_t ";
    noteUse(std::move(Size), {});
  }
  const unsigned Begin = Fn.rangeOf(*Loop.getLoopVarStmt()).Begin;
  const llvm::StringRef Variable =
      File.slice(Begin, Fn.Places.at(Loop.getColonLoc()).Begin).rtrim();
  Found.Prefaces.emplace_back(Fn.rangeOf(*First), join({text(Variable + " = "), wordingOf(Range),
                                                        text("[" + Index + "];")}));
  return reword(
      ir::TextRange{Begin, Fn.Places.at(Loop.getRParenLoc()).Begin},
      join({text((IsContainer ? "std::size_t " : "unsigned ") + Index + " = 0; " + Index + " < "),
            Count, text("; ++" + Index)}));
}

} // namespace offload::frontend::syntax
