//===- Wording.cpp - The texts that fixes of a directive would write ------===//

#include "analyzer/frontend/models/directives/Wording.h"

namespace offload::frontend::models::directives {

using namespace clang;

namespace {

/// A data region must be left at its end.
bool jumps(const Stmt &Part) {
  return isa<ReturnStmt, GotoStmt, IndirectGotoStmt, LabelStmt, CXXThrowExpr, CoreturnStmt>(Part);
}

/// Whether an item made of such parts means the same wherever its variables do.
bool isPlain(const Stmt &Part) {
  return isa<DeclRefExpr, IntegerLiteral, ParenExpr, CastExpr, ArraySectionExpr, ConstantExpr,
             UnaryExprOrTypeTraitExpr>(Part) ||
         (isa<BinaryOperator>(Part) && !cast<BinaryOperator>(Part).isAssignmentOp());
}

} // namespace

Wording::Wording(Lowering &Lowerer, SourceRange Pragma, const Syntax &Words,
                 const Surroundings &Code)
    : Lowerer(Lowerer), Words(Words), Code(Code),
      Directive(Lowerer.unit().locator().at(Pragma.getBegin())) {
  const SourceManager &Sources = Lowerer.context().getSourceManager();
  if (!Directive || Directive.InMacro || Pragma.getEnd().isMacroID())
    return;
  File = Sources.getBufferData(Sources.getFileID(Pragma.getBegin()));
  // A new clause goes after the last token, before any comment.
  SourceLocation Last = Pragma.getBegin();
  while (const auto Next = Lexer::findNextToken(Last, Sources, Lowerer.context().getLangOpts())) {
    if (!(Next->getLocation() < Pragma.getEnd()) || Next->is(tok::eof))
      break;
    Last = Next->getLocation();
  }
  End = Lowerer.unit().locator().at(
      Lexer::getLocForEndOfToken(Last, 0, Sources, Lowerer.context().getLangOpts()));
  Directive.End = End.End = End.Begin;
}

Location Wording::over(SourceRange Tokens) const {
  Location Where = Lowerer.unit().locator().over(Tokens);
  Where.InMacro |= Tokens.getEnd().isMacroID() || File.empty() || Where.File != Directive.File;
  return Where;
}

std::string Wording::textOf(const clang::Expr &Source) const {
  if (const Location Where = over(Source.getSourceRange()); Where && !Where.InMacro)
    return File.slice(Where.Begin, Where.End).str();
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Source.printPretty(Out, nullptr, Lowerer.context().getPrintingPolicy());
  return Text;
}

std::optional<Remark> Wording::placeBefore(const Stmt &Loop) const {
  const Location Where = Lowerer.unit().locator().at(Loop.getBeginLoc());
  if (Where.InMacro || Where.File != Directive.File || containsPart(&Loop, jumps))
    return std::nullopt;
  const llvm::StringRef Before = File.take_front(Where.Begin);
  const llvm::StringRef Lines = Before.rtrim(" \t");
  if (!Lines.ends_with("\n"))
    return std::nullopt;
  return Remark{Where,
                (Lines.ends_with("\r\n") ? "\r\n" : "\n") + Before.substr(Lines.size()).str()};
}

ir::MapWording Wording::common(std::string ItemText,
                               llvm::ArrayRef<const VarDecl *> Variables) const {
  ir::MapWording Made{.DirectiveEnd = End, .ItemText = std::move(ItemText)};
  if (!End || Words.DataRegion.empty())
    return Made;
  for (const llvm::StringRef Keyword :
       llvm::ArrayRef(Words.Keywords).take_front(ir::MapWording::Both + 1))
    Made.Openings.push_back((Words.BeforeKeyword + Keyword + Words.AfterKeyword).str());
  Made.DataRegion = Words.DataRegion;
  const Ancestry Around = Code.around();
  for (size_t Depth = Around.size(); Depth-- > 1 && !Variables.empty();) {
    const Stmt *Loop = Around[Depth], *Parent = Around[Depth - 1];
    auto IsSettled = [&](const VarDecl *VarDecl) {
      return Lowerer.context().getSourceManager().isBeforeInTranslationUnit(VarDecl->getLocation(),
                                                                            Loop->getBeginLoc()) &&
             (!Lowerer.isScalar(VarDecl->getType().getNonReferenceType()) ||
              !Code.isChangedIn(*VarDecl, *Loop));
    };
    if (isa<LambdaExpr>(Loop) || (isLoop(Loop) && !llvm::all_of(Variables, IsSettled)))
      break;
    if (!isLoop(Loop) || isa<AttributedStmt, OMPLoopBasedDirective, OpenACCLoopConstruct>(Parent))
      continue;
    if (auto Place = placeBefore(*Loop))
      Made.Loops.push_back(std::move(*Place));
  }
  return Made;
}

/// The whole clause anew. An item that has company moves to a clause of its own.
std::string Wording::retyped(const clang::Expr &Item, const WrittenClause &Clause,
                             size_t Form) const {
  const Location Whole = over(Clause.Whole), Own = over(Item.getSourceRange());
  const unsigned List = over(Clause.Items.front()->getSourceRange()).Begin;
  std::string Head = (Words.BeforeKeyword + Words.Keywords[Form] + Words.AfterKeyword).str();
  if (const Location Keyword = over({Clause.Keyword, Clause.Keyword}))
    Head = (File.slice(Whole.Begin, Keyword.Begin) + Words.Keywords[Form] +
            File.slice(Keyword.End, List))
               .str();
  if (Clause.Items.size() == 1)
    return Head + File.slice(List, Whole.End).str();

  const auto *Position = llvm::find(Clause.Items, &Item);
  unsigned From = Own.Begin, To = Own.End;
  if (Position != Clause.Items.begin())
    From = over(Position[-1]->getSourceRange()).End;
  if (Position == Clause.Items.begin() ||
      (File.slice(From, To).contains('\n') && Position + 1 != Clause.Items.end())) {
    From = Own.Begin;
    To = over(Position[1]->getSourceRange()).Begin;
  }
  return (File.slice(Whole.Begin, From) + File.slice(To, Whole.End) + " " + Head +
          File.slice(Own.Begin, Own.End) + ")")
      .str();
}

ir::MapWording Wording::forWritten(const clang::Expr &Item, const WrittenClause &Clause) const {
  std::vector<const VarDecl *> Variables;
  if (!containsPart(&Item, [](const Stmt &Part) { return !isPlain(Part); }))
    forEachPart(&Item, [&](Ancestry At) {
      if (isa<DeclRefExpr>(At.back()))
        if (const VarDecl *Variable = rootOf(*cast<clang::Expr>(At.back())))
          Variables.push_back(Variable);
    });
  ir::MapWording Made = common(textOf(Item), Variables);
  const Location Whole = over(Clause.Whole);
  // What stands in the keyword's place may be a macro, or a modifier.
  const Location Keyword = over({Clause.Keyword, Clause.Keyword});
  const llvm::StringRef Spelled = File.slice(Keyword.Begin, Keyword.End);
  const bool IsKeyword = Words.BeforeKeyword.empty() ||
                         llvm::is_contained(Words.Keywords, Spelled) || Spelled == "delete";
  if (Whole.InMacro || (Keyword && (Keyword.InMacro || !IsKeyword)) ||
      llvm::any_of(Clause.Items,
                   [&](const clang::Expr *Value) { return over(Value->getSourceRange()).InMacro; }))
    return Made;
  for (const auto [Form, Word] : llvm::enumerate(Words.Keywords))
    Made.Retypes.push_back(Word.empty() ? Remark() : Remark{Whole, retyped(Item, Clause, Form)});
  return Made;
}

ir::MapWording Wording::forImplicit(const VarDecl &Variable) const {
  ir::MapWording Made = common(Variable.getNameAsString(), &Variable);
  for (const std::string &Opening : Made.Openings)
    Made.Retypes.push_back({End, " " + Opening + Made.ItemText + ")"});
  return Made;
}

} // namespace offload::frontend::models::directives
