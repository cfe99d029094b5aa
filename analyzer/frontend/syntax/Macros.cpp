// Writing out a macro that reaches into a host object, as an accessor is written out.
//
//     #define AT(g, i, j) ((g)->v[(i) * (g)->ny + (j)])
//     AT(a, i - 1, j)    becomes    (a_v[(i - 1) * a_ny + j])

#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/ExprCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

using Names = llvm::DenseMap<const Stmt *, std::string>;
using OwnWording = llvm::function_ref<std::optional<ir::Wording>(const Stmt &)>;

/// Prints the expression, with the source's own text wherever a part has one.
class MacroPrinter : PrinterHelper {
public:
  MacroPrinter(const Body &Fn, const Names &Renamed, OwnWording WordingOf)
      : Fn(Fn), Sources(Fn.Context.getSourceManager()), Renamed(Renamed), WordingOf(WordingOf) {}

  /// Nothing if the text would not follow the macros into every build.
  std::optional<ir::Wording> print(const clang::Expr &Source) && {
    llvm::raw_string_ostream Out(Pending);
    Source.printPretty(Out, this, Fn.Context.getPrintingPolicy());
    append({});
    return IsSettled ? std::optional(std::move(Made)) : std::nullopt;
  }

private:
  bool handledStmt(Stmt *Part, llvm::raw_ostream &Out) override {
    if (isa<ImplicitCastExpr>(Part))
      return false;
    if (const auto Own = WordingOf(*Part))
      return append(*Own);
    if (const auto Mentions = Fn.Text.macrosThatGive(Part->getSourceRange());
        !Mentions.empty() && !holdsName(*Part)) {
      check(Mentions.back());
      return append(text(Fn.Text.wordAt(Mentions.back())));
    }
    const auto *Value = dyn_cast<clang::Expr>(Part);
    if (!Value)
      return !(IsSettled = false);
    for (const SourceLocation Token :
         {Value->getBeginLoc(), Value->getExprLoc(), Value->getEndLoc()})
      check(Token);
    if (const auto Name = Renamed.find(Part); Name != Renamed.end())
      return append(word(Name->second));
    if (const auto *Brackets = dyn_cast<ParenExpr>(Part); Brackets && isOneWord(*Brackets)) {
      Brackets->getSubExpr()->printPretty(Out, this, Fn.Context.getPrintingPolicy());
      return true;
    }
    if (isa<IntegerLiteral, FloatingLiteral>(Part)) {
      IsSettled &= !isInObjectMacro(Part->getBeginLoc());
      return append(text(Fn.Text.wordAt(Part->getBeginLoc())));
    }
    const auto *Cast = dyn_cast<CStyleCastExpr>(Part);
    IsSettled &=
        isa<ParenExpr, DeclRefExpr, MemberExpr, ArraySubscriptExpr, BinaryOperator, UnaryOperator,
            ConditionalOperator, CallExpr>(Part) ||
        (Cast && Sources.getFileID(Cast->getTypeInfoAsWritten()->getTypeLoc().getBeginLoc()) ==
                     Sources.getFileID(Cast->getLParenLoc()));
    return false;
  }

  bool append(const ir::Wording &Words) {
    Made.push_back({std::exchange(Pending, "")});
    llvm::append_range(Made, Words);
    return true;
  }

  bool holdsName(const Stmt &Source) const {
    bool Found = false;
    forEachPart(&Source, [&](const Stmt &Part) { return !(Found |= Renamed.contains(&Part)); });
    return Found;
  }

  /// Such a number is a piece of a macro without brackets, whose value must not be copied.
  bool isInObjectMacro(SourceLocation Token) const {
    while (Sources.isMacroArgExpansion(Token))
      Token = Sources.getImmediateSpellingLoc(Token);
    return Token.isMacroID() && Sources.getImmediateExpansionRange(Token).getBegin() ==
                                    Sources.getImmediateExpansionRange(Token).getEnd();
  }

  bool isOneWord(const ParenExpr &Brackets) const {
    const clang::Expr *Inner = Brackets.getSubExpr()->IgnoreImpCasts();
    return isa<DeclRefExpr>(Inner) || Renamed.contains(Inner);
  }

  /// Every macro on the way to \p Token must have the one definition that was seen.
  void check(SourceLocation Token) {
    for (; Token.isMacroID(); Token = Sources.getImmediateExpansionRange(Token).getBegin()) {
      if (Sources.isMacroArgExpansion(Token)) {
        check(Sources.getImmediateSpellingLoc(Token));
        continue;
      }
      const SourceLocation Spelling = Sources.getSpellingLoc(Token);
      IsSettled &= Sources.getFileEntryRefForID(Sources.getFileID(Spelling)) &&
                   !Sources.isInSystemHeader(Spelling) && !Fn.Text.isConditional(Spelling);
    }
  }

  const Body &Fn;
  const SourceManager &Sources;
  const Names &Renamed;
  const OwnWording WordingOf;
  ir::Wording Made;
  std::string Pending;
  bool IsSettled = true;
};

} // namespace

/// Whether a part of \p Source needs a local, and has no text of its own that one could replace.
bool Scanner::hidesMember(const clang::Expr &Source) const {
  const std::optional<ir::TextRange> Whole = Fn.tokensOf(Source);
  bool Found = false;
  forEachPart(Whole ? &Source : nullptr, [&](const Stmt &Part) {
    const std::optional<ir::TextRange> Own = Fn.tokensOf(Part);
    const auto *Value = dyn_cast<clang::Expr>(&Part);
    if (const auto Path = Value && !Own ? pathAtLoop(*Value, Current) : std::nullopt;
        Path && isOuter(*Path))
      Found |= Current || !Path->IsVariable || Path->Root->getType()->isReferenceType() ||
               !addressMethod(Path->Ty).empty();
    return !Found && (!Own || Own == Whole);
  });
  return Found;
}

bool Scanner::writeOutMacro(const clang::Expr &Source, Role As) {
  if (InMacro || (Source.getBeginLoc().isFileID() && Source.getEndLoc().isFileID()) ||
      (Current && !Current->IsCopy))
    return false;
  if (!hidesMember(Source)) { // The brackets may be those of a macro around it.
    const auto *Brackets = dyn_cast<ParenExpr>(Source.IgnoreImpCasts());
    return Brackets && writeOutMacro(*Brackets->getSubExpr(), As);
  }
  const std::optional<ir::TextRange> Whole = Fn.tokensOf(Source);
  Names Renamed;
  {
    const llvm::SaveAndRestore Writing(InMacro, &Renamed);
    visit(&Source, As);
  }
  // An argument keeps its text, unless it holds a macro that must be written out too.
  auto OwnWording = [&](const Stmt &Part) -> std::optional<ir::Wording> {
    const std::optional<ir::TextRange> Own = Fn.tokensOf(Part);
    bool IsUsable = Own && Own != Whole;
    forEachPart(IsUsable ? &Part : nullptr, [&](const Stmt &Inner) {
      return IsUsable &= !Renamed.contains(&Inner) || Fn.tokensOf(Inner);
    });
    return IsUsable ? std::optional(wordingOf(Part)) : std::nullopt;
  };
  if (auto Printed = MacroPrinter(Fn, Renamed, OwnWording).print(Source))
    return reword(Whole, std::move(*Printed));
  // Where that fails, a local can stand for none of these names.
  forEachPart(&Source, [&](const Stmt &Part) {
    const auto Name = Renamed.find(&Part);
    if (Name == Renamed.end() || Fn.tokensOf(Part))
      return true;
    auto &Used =
        *llvm::find_if(Found.Uses, [&](const auto &Use) { return Use.Name.Text == Name->second; });
    Used.CanBeRenamed = false;
    if (const auto Member = pathAtLoop(cast<clang::Expr>(Part), Current))
      useWholeRecord(*Member, cast<clang::Expr>(Part), Used.Written);
    return true;
  });
  if (Current)
    refuse(Source,
           "it calls '" + Current->Callee->getNameAsString() + "', whose macros use members");
  return true;
}

} // namespace offload::frontend::syntax
