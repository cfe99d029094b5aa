// The code that other builds have in a function, and what it might do there.

#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/frontend/syntax/Recorder.h"

#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

bool changesOperand(const RawToken &Token) {
  return llvm::is_contained({tok::equal, tok::plusequal, tok::minusequal, tok::starequal,
                             tok::slashequal, tok::lesslessequal, tok::greatergreaterequal,
                             tok::plusplus, tok::minusminus},
                            Token.Kind);
}

/// Judges tokens that were never parsed, by what their words mean where they stand.
class InactiveFinder {
public:
  explicit InactiveFinder(const Body &Fn) : Fn(Fn), Whole(Fn.rangeOf(*Fn.Function.getBody())) {}

  std::vector<ir::InactiveCode> find() && {
    bool HasOtherDefinition = false;
    for (const ConditionalGroup &Group : Fn.Lexed.Groups)
      if (Whole.holds(Group.Over.Begin))
        addSkippedArms(Group);
      else if (!Group.IsIncludeGuard && Group.Over.holds(Whole.Begin) && Group.Arms.size() > 1)
        HasOtherDefinition = true;
    if (HasOtherDefinition)
      add({.Over = Whole, .MayUseArrays = true},
          Fn.Text.requirementsAround(Fn.locationOf(Whole.Begin)));
    addDroppedArguments();
    addAlternatives(Fn.Function.getBody(), /*Matters=*/false);
    return std::move(Found);
  }

private:
  void add(ir::InactiveCode Code, std::vector<std::string> Requires) {
    Code.Line = Fn.Context.getSourceManager().getLineNumber(Fn.File, Code.Over.Begin);
    Code.Requires = std::move(Requires);
    if (!Code.Requires.empty())
      Found.push_back(std::move(Code));
  }

  ir::InactiveCode judge(llvm::ArrayRef<RawToken> Tokens) const {
    ir::InactiveCode Code{.Over = {Tokens.front().Offset, Tokens.back().end()}};
    for (const auto &[Index, Token] : llvm::enumerate(Tokens)) {
      if (!Token.isWord())
        continue;
      const RawToken *Before = Index > 0 ? &Token - 1 : nullptr;
      const RawToken *After = Index + 1 < Tokens.size() ? &Token + 1 : nullptr;
      const bool IsMember = Before && (Before->Kind == tok::period || Before->Kind == tok::arrow);
      const NamedDecl *Meant = IsMember ? nullptr : Fn.findVisible(Token.Offset, Token.Text);
      const auto *Variable = dyn_cast_or_null<ValueDecl>(Meant);
      if (Meant && Fn.Context.getSourceManager().isInSystemHeader(Meant->getLocation()))
        continue;
      const bool IsChanged =
          (After && changesOperand(*After)) ||
          (Before && (Before->Kind == tok::amp || Before->Kind == tok::plusplus ||
                      Before->Kind == tok::minusminus));
      Code.Assigns |=
          IsChanged && (IsMember || (Variable && !Variable->getType()->isRealFloatingType()));
      const bool IsUnknownCall =
          !Meant && After && After->Kind == tok::l_paren && !Token.Text.starts_with("omp_") &&
          !Fn.Context.Idents.get(Token.Text).isKeyword(Fn.Context.getLangOpts());
      Code.MayUseArrays |= IsUnknownCall || Token.Text == "return" || Token.Text == "break" ||
                           Token.Text == "goto" || Token.Text == "this" ||
                           (Variable && !Variable->getType()->isArithmeticType() &&
                            !Variable->getType()->isEnumeralType());
    }
    return Code;
  }

  bool isActive(ir::TextRange Arm) {
    if (Starts.empty()) {
      forEachPart(Fn.Function.getBody(), [&](const Stmt &Part) {
        const SourceManager &Sources = Fn.Context.getSourceManager();
        Starts.push_back(Sources.getFileOffset(Sources.getExpansionLoc(Part.getBeginLoc())));
        return true;
      });
      llvm::sort(Starts);
    }
    const auto Next = llvm::lower_bound(Starts, Arm.Begin);
    return Next != Starts.end() && *Next < Arm.End;
  }

  void addSkippedArms(const ConditionalGroup &Group) {
    if (llvm::any_of(Skipped, [&](ir::TextRange Outer) { return Outer.holds(Group.Over.Begin); }))
      return;
    for (const auto &[Index, Arm] : llvm::enumerate(Group.Arms)) {
      const auto Tokens = Fn.Lexed.tokensIn(Arm);
      const bool Offloads = Fn.isForeign(Arm);
      if ((Tokens.empty() && !Offloads) || isActive(Arm))
        continue;
      Skipped.push_back(Arm);
      add(Offloads ? ir::InactiveCode{.Over = Arm, .MayUseArrays = true} : judge(Tokens),
          requirementsToSkip(Group, Index));
    }
  }

  /// An arm stays inactive while an earlier one is taken, or while its own test fails.
  std::vector<std::string> requirementsToSkip(const ConditionalGroup &Group, size_t Arm) {
    const SourceLocation Where = Fn.locationOf(Group.Over.Begin);
    const size_t Taken =
        llvm::find_if(Group.Arms, [&](ir::TextRange Own) { return isActive(Own); }) -
        Group.Arms.begin();
    if (Taken < Group.Arms.size() || Arm == 0)
      return Fn.Text.requirementsOn(Group.Tests[std::min(Taken, Arm)], Taken < Arm, Where);
    // An earlier arm without statements may be the one that is taken.
    std::vector<std::string> Requires;
    for (const MacroTest &Test : llvm::ArrayRef(Group.Tests).take_front(Arm + 1))
      llvm::append_range(Requires, Fn.Text.requirementsOn(Test, std::nullopt, Where));
    return Requires;
  }

  void addDroppedArguments() {
    for (llvm::ArrayRef<RawToken> Rest = Fn.Lexed.tokensIn(Whole); Rest.size() > 2;
         Rest = Rest.drop_front()) {
      if (!Rest[0].isWord() || Rest[1].Kind != tok::l_paren)
        continue;
      const MacroInfo *Macro = Fn.Text.macroAt(Rest[0].Text, Fn.locationOf(Rest[0].Offset));
      if (!Macro || Macro->params().empty() ||
          llvm::any_of(Macro->tokens(), [&](const Token &Part) {
            return llvm::is_contained(Macro->params(), Part.getIdentifierInfo());
          }))
        continue;
      int Depth = 1;
      const auto Arguments = Rest.drop_front(2).take_while([&](const RawToken &Token) {
        return (Depth += (Token.Kind == tok::l_paren) - (Token.Kind == tok::r_paren)) > 0;
      });
      const bool IsSystem =
          Fn.Context.getSourceManager().isInSystemHeader(Macro->getDefinitionLoc());
      if (Arguments.empty() || (IsSystem && Rest[0].Text != "assert"))
        continue;
      add(judge(Arguments), IsSystem ? Fn.Text.requirementsOn({"defined(NDEBUG)", {"NDEBUG"}}, true,
                                                              Fn.locationOf(Rest[0].Offset))
                                     : Fn.Text.requirementsAround(Macro->getDefinitionLoc()));
    }
  }

  /// A subscript, a bound or a length may come from a macro that other builds define otherwise.
  void addAlternatives(const Stmt *Root, bool Matters) {
    forEachPart(Root, [&](const Stmt &Part) {
      const auto *Call = dyn_cast<CallExpr>(&Part);
      if (!Matters && (isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt, CXXNewExpr>(Part) ||
                       (Call && Call->getBuiltinCallee() && Call->getType()->isPointerType()))) {
        addAlternatives(&Part, /*Matters=*/true);
        return false;
      }
      const auto *Value = dyn_cast<clang::Expr>(&Part);
      if (!Matters || !Value || Value->getExprLoc().isFileID())
        return true;
      if (Value->getType()->isIntegerType() && Fn.Unit.syntax().constantFor(*Value))
        return false;
      const auto *Use = dyn_cast<DeclRefExpr>(Value);
      if (isa<ArraySubscriptExpr, MemberExpr>(Value) || (Use && isa<VarDecl>(Use->getDecl())) ||
          (isa<BinaryOperator>(Value) && !Value->getType()->isFloatingType()))
        addAlternativesAt(isa<ArraySubscriptExpr>(Value) ? Value->getEndLoc()
                                                         : Value->getExprLoc());
      return true;
    });
  }

  /// For each macro whose own text leads to the token at \p Where.
  void addAlternativesAt(SourceLocation Where) {
    const SourceManager &Sources = Fn.Context.getSourceManager();
    const unsigned Offset = Sources.getFileOffset(Sources.getExpansionLoc(Where));
    for (; Where.isMacroID(); Where = Sources.getImmediateMacroCallerLoc(Where))
      if (const SourceLocation Spelling = Sources.getSpellingLoc(Where);
          !Sources.isMacroArgExpansion(Where) && !Sources.isInSystemHeader(Spelling) &&
          Alternatives.insert(Spelling).second)
        add({.Over = {Offset, Offset + 1}, .MayUseArrays = true},
            Fn.Text.requirementsOfAlternative(Spelling));
  }

  const Body &Fn;
  const ir::TextRange Whole;
  llvm::DenseSet<SourceLocation> Alternatives; ///< The tokens of macros that were looked at.
  std::vector<unsigned> Starts;                ///< Of all that the AST has.
  std::vector<ir::TextRange> Skipped;
  std::vector<ir::InactiveCode> Found;
};

} // namespace

std::vector<ir::InactiveCode> Body::inactiveCode() const { return InactiveFinder(*this).find(); }

} // namespace offload::frontend::syntax
