// The options that a function builds its kernels with, read off its strings.

#include "analyzer/frontend/Source.h"
#include "analyzer/frontend/models/opencl/Sources.h"

namespace offload::frontend::models::opencl {

using namespace clang;

namespace {

class OptionReader {
public:
  explicit OptionReader(const ASTContext &Context) : Context(Context) {}

  void read(const Stmt *Source) {
    if (!Source)
      return;
    const auto *Choice = dyn_cast<IfStmt>(Source);
    if (bool Holds = false; Choice && Choice->getCond() &&
                            Choice->getCond()->EvaluateAsBooleanCondition(Holds, Context))
      return read(Holds ? Choice->getThen() : Choice->getElse());
    if (const auto *Called = dyn_cast<CallExpr>(Source); Called && readJoined(*Called))
      return;
    if (const auto *Literal = dyn_cast<StringLiteral>(Source))
      return addWords(Literal->getBytes());
    if (const auto *Named = dyn_cast<DeclRefExpr>(Source))
      if (const auto *Global = dyn_cast<VarDecl>(Named->getDecl());
          Global && Global->isFileVarDecl() && Seen.insert(Global).second)
        read(Global->getAnyInitializer());
    for (const Stmt *Child : Source->children())
      read(Child);
  }

  std::vector<std::string> options() const {
    std::vector<std::string> All;
    for (const auto &[Name, Value] : Values)
      All.push_back(Name + Value);
    return All;
  }

private:
  /// The text of a constant; a space for anything else.
  std::string spell(const clang::Expr &Source) const {
    if (const auto *Literal = dyn_cast<StringLiteral>(Source.IgnoreParenImpCasts()))
      return Literal->getBytes().str();
    const auto *Called = dyn_cast<CallExpr>(Source.IgnoreImplicit());
    const FunctionDecl *Callee = Called ? Called->getDirectCallee() : nullptr;
    if (Callee &&
        (Callee->getOverloadedOperator() == OO_LessLess ||
         Callee->getOverloadedOperator() == OO_Plus) &&
        Called->getNumArgs() == 2)
      return spell(*Called->getArg(0)) + spell(*Called->getArg(1));
    if (identifierOf(Callee) == "to_string" && Called->getNumArgs() == 1)
      return spell(*Called->getArg(0));
    if (const auto *Made =
            dyn_cast<CXXConstructExpr>(Source.IgnoreImplicit()->IgnoreCasts()->IgnoreImplicit());
        Made && Made->getNumArgs() > 0)
      return spell(*Made->getArg(0));
    clang::Expr::EvalResult Folded;
    if (!Source.getType()->isArithmeticType() || !Source.EvaluateAsRValue(Folded, Context))
      return " ";
    return Folded.Val.isInt() ? llvm::toString(Folded.Val.getInt(), 10)
                              : Folded.Val.getAsString(Context, Source.getType());
  }

  /// `out << "-DN=" << N`, `"-DN=" + to_string(N)` or `sprintf(text, "-DN=%d", N)`.
  bool readJoined(const CallExpr &Called) {
    const FunctionDecl *Callee = Called.getDirectCallee();
    if (Callee && llvm::is_contained({OO_LessLess, OO_Plus}, Callee->getOverloadedOperator())) {
      addWords(spell(Called));
      return true;
    }
    if (!llvm::is_contained({"sprintf", "snprintf"}, identifierOf(Callee)))
      return false;
    auto Arguments = llvm::ArrayRef(Called.getArgs(), Called.getNumArgs())
                         .drop_until([](const clang::Expr *Value) {
                           return isa<StringLiteral>(Value->IgnoreParenImpCasts());
                         });
    const std::string Format = Arguments.empty() ? "" : spell(*Arguments.consume_front());
    std::string Text = Format.substr(0, Format.find('%'));
    for (const llvm::StringRef Part : llvm::drop_begin(llvm::split(Format, '%')))
      if (!Arguments.empty())
        Text += spell(*Arguments.consume_front()) +
                Part.substr(Part.find_first_of("diufegs") + 1).str();
    addWords(Text);
    return true;
  }

  void addWords(llvm::StringRef Text) {
    llvm::SmallVector<llvm::StringRef> Words;
    llvm::SplitString(Text, Words);
    for (const auto &[Index, Word] : llvm::enumerate(Words)) {
      if (!Word.starts_with("-D") && !Word.starts_with("-I"))
        continue;
      const std::string Whole =
          (Word + (Word.size() == 2 && Index + 1 < Words.size() ? Words[Index + 1] : "")).str();
      const size_t Split = std::min(Whole.find('='), Whole.size());
      if (Split <= 2)
        continue;
      // Which of two values holds is decided at run time.
      const auto [Known, IsNew] = Values.try_emplace(Whole.substr(0, Split), Whole.substr(Split));
      if (Known->second != Whole.substr(Split))
        Known->second = "=";
    }
  }

  const ASTContext &Context;
  std::map<std::string, std::string> Values; ///< "-DN" has "=4".
  llvm::DenseSet<const VarDecl *> Seen;
};

} // namespace

std::vector<std::string> buildOptions(const FunctionDecl &Builder) {
  OptionReader Reader(Builder.getASTContext());
  Reader.read(Builder.getBody());
  return Reader.options();
}

} // namespace offload::frontend::models::opencl
