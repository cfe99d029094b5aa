// Where a function gives its names new values, and what follows from that for arrays.

#include "analyzer/frontend/syntax/Body.h"

namespace offload::frontend::syntax {

using namespace clang;

namespace {

void collectFactors(const clang::Expr &Product, llvm::SmallVectorImpl<const clang::Expr *> &Into) {
  const auto *Times = dyn_cast<BinaryOperator>(Product.IgnoreImpCasts());
  if (!Times || Times->getOpcode() != BO_Mul)
    return Into.push_back(Product.IgnoreImpCasts());
  collectFactors(*Times->getLHS(), Into);
  collectFactors(*Times->getRHS(), Into);
}

/// The factors of the number of elements that \p Value allocates; none if it is no allocation.
llvm::SmallVector<const clang::Expr *> allocatedBy(const clang::Expr &Value, int64_t ElementBytes,
                                                   const ASTContext &Context) {
  llvm::SmallVector<const clang::Expr *> Factors;
  if (const auto *New = dyn_cast<CXXNewExpr>(Value.IgnoreParenImpCasts());
      New && New->getArraySize())
    return {(*New->getArraySize())->IgnoreImpCasts()};
  const auto *Call = dyn_cast<CallExpr>(Value.IgnoreParenCasts());
  const llvm::StringRef Callee = Call ? identifierOf(Call->getDirectCallee()) : "";
  if (!llvm::is_contained({"malloc", "calloc", "aligned_alloc"}, Callee))
    return {};
  for (const clang::Expr *Argument : llvm::drop_begin(Call->arguments(), Callee == "aligned_alloc"))
    collectFactors(*Argument, Factors);
  const auto *Element = llvm::find_if(Factors, [&](const clang::Expr *Factor) {
    return isa<UnaryExprOrTypeTraitExpr>(Factor->IgnoreParens()) &&
           Factor->getIntegerConstantExpr(Context) == ElementBytes;
  });
  if (Element == Factors.end())
    return {};
  Factors.erase(Element);
  return Factors;
}

/// Whether one is the other, or a member of it.
bool overlap(const NamePath &First, const NamePath &Second) {
  llvm::StringRef Short = First.Text, Long = Second.Text;
  for (llvm::StringRef *Text : {&Short, &Long}) {
    Text->consume_front("*");
    Text->consume_front("this->");
  }
  if (Short.size() > Long.size())
    std::swap(Short, Long);
  return First.Root == Second.Root && Long.consume_front(Short) &&
         (Long.empty() || Long.starts_with(".") || Long.starts_with("->"));
}

/// Whether \p Code may reach an element through \p Array. Freeing it does not count.
bool mayUse(const Stmt *Code, const NamePath &Array, const SourceManager &Sources) {
  bool Found = false;
  forEachPart(Code, [&](const Stmt &Part) {
    const auto *Call = dyn_cast<CallExpr>(&Part);
    const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
    if (isa<CXXDeleteExpr>(Part) || (Callee && Callee->getBuiltinID() == Builtin::BIfree))
      return false;
    const bool IsGlobal = Array.Root && Array.Root->hasGlobalStorage();
    Found |= (isa<CXXThisExpr>(Part) && !Array.Root) ||
             (IsGlobal && (Call || isa<CXXConstructExpr>(Part)) &&
              !(Callee && Sources.isInSystemHeader(Callee->getLocation())));
    const auto Path =
        isa<clang::Expr>(Part) && !Call ? pathOf(cast<clang::Expr>(Part)) : std::nullopt;
    Found |= Path && overlap(*Path, Array);
    return !Path || Path->Text.ends_with("()");
  });
  return Found;
}

} // namespace

/// A record that is passed on is not counted: the effect tree follows what callees do to it.
void Body::addChanges(const CallExpr &Call) {
  const bool Swaps = identifierOf(Call.getDirectCallee()) == "swap";
  auto Passed = llvm::to_vector_of<const clang::Expr *>(Call.arguments());
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call); Method && Swaps)
    Passed.push_back(Method->getImplicitObjectArgument());
  for (const clang::Expr *Value : Passed)
    if (auto Path = pathOf(*Value); Path && Value->isLValue() &&
                                    !Value->getType().isConstQualified() &&
                                    (Swaps || Path->Ty->isScalarType()))
      Changes.push_back({std::move(*Path), &Call, nullptr, Swaps});
}

void Body::findChanges() {
  auto Assign = [&](std::optional<NamePath> Path, const Stmt &By, const clang::Expr *Value) {
    if (Path && !(Value && Path->Ty->isPointerType() &&
                  Value->isNullPointerConstant(Context, clang::Expr::NPC_NeverValueDependent)))
      Changes.push_back({std::move(*Path), &By, Value, Value && pathOf(*Value)});
  };
  forEachPart(Function.getBody(), [&](const Stmt &Part) {
    if (const auto *Declared = dyn_cast<DeclStmt>(&Part)) {
      for (const Decl *Decl : Declared->decls())
        if (const auto *Variable = dyn_cast<VarDecl>(Decl); Variable && Variable->hasInit())
          Assign(variablePath(*Variable), Part, Variable->getInit());
    } else if (const auto *Set = dyn_cast<BinaryOperator>(&Part); Set && Set->isAssignmentOp()) {
      Assign(pathOf(*Set->getLHS()), Part, Set->isCompoundAssignmentOp() ? nullptr : Set->getRHS());
    } else if (const auto *Step = dyn_cast<UnaryOperator>(&Part);
               Step && (Step->isIncrementDecrementOp() || Step->getOpcode() == UO_AddrOf) &&
               Step->getSubExpr()->getType()->isScalarType()) {
      Assign(pathOf(*Step->getSubExpr()), Part, nullptr);
    } else if (const auto *Call = dyn_cast<CallExpr>(&Part)) {
      addChanges(*Call);
    }
    return true;
  });
}

/// The count of \p Allocation as it is written, if each name in it still \p Holds its value.
std::string Body::wordsOf(const Change &Allocation, int64_t ElementBytes,
                          llvm::function_ref<bool(const NamePath &)> Holds) const {
  std::vector<llvm::StringRef> Words;
  bool Valid = true;
  for (const clang::Expr *Factor : allocatedBy(*Allocation.Value, ElementBytes, Context)) {
    const auto Tokens = tokensOf(*Factor);
    Valid &= Tokens && !Factor->HasSideEffects(Context);
    Words.push_back(Tokens ? fileOf(*Factor).slice(Tokens->Begin, Tokens->End) : "");
    forEachPart(Factor, [&](const Stmt &Part) {
      const auto Path = isa<clang::Expr>(Part) ? pathOf(cast<clang::Expr>(Part)) : std::nullopt;
      Valid &= !isa<ArraySubscriptExpr>(Part) && (!Path || Holds(*Path));
      return true;
    });
  }
  return Valid ? llvm::join(Words, " * ") : "";
}

std::string Body::countOf(const Change &Allocation, int64_t ElementBytes, unsigned Offset) const {
  return wordsOf(Allocation, ElementBytes, [&](const NamePath &Size) {
    return (!Size.Root || findVisible(Offset, Size.Root->getName()) == Size.Root) &&
           llvm::none_of(Changes, [&](const Change &Change) {
             return Change.Path.Text == Size.Text && Change.Path.Root == Size.Root &&
                    rangeOf(*Change.By).Begin > rangeOf(*Allocation.By).Begin;
           });
  });
}

std::string Body::countOfGlobal(unsigned Offset, llvm::StringRef Name,
                                llvm::ArrayRef<const Body *> All) const {
  auto ChangesOf = [&](const NamePath &Path) {
    std::vector<std::pair<const Body *, const Change *>> Found;
    for (const Body *Other : All)
      for (const Change &Change : Other->Changes)
        if (overlap(Change.Path, Path))
          Found.emplace_back(Other, &Change);
    return Found;
  };
  const NamePath Pointer = *resolve(Offset, Name);
  const auto Assignments = ChangesOf(Pointer);
  if (Assignments.size() != 1 || !Assignments.front().second->Value)
    return {};
  const auto [Maker, Allocation] = Assignments.front();
  if (Maker->fileOf(*Allocation->By).data() != fileOf(*Function.getBody()).data())
    return {};
  return Maker->wordsOf(
      *Allocation, describe(Pointer).ElementBytes.front(), [&](const NamePath &Size) {
        return Size.IsVariable && findVisible(Offset, Size.Text) == Size.Root &&
               llvm::all_of(ChangesOf(Size), [&](const auto &Entry) {
                 return Entry.first == Maker && Maker->rangeOf(*Entry.second->By).Begin <
                                                    Maker->rangeOf(*Allocation->By).Begin;
               });
      });
}

std::vector<std::string> Body::usedAmong(ir::TextRange Over,
                                         llvm::ArrayRef<std::string> Names) const {
  std::vector<NamePath> Paths;
  for (const std::string &Name : Names)
    if (auto Path = resolve(Over.Begin, Name))
      Paths.push_back(std::move(*Path));
    else
      return Names;
  // After the names come their copies, each of which may lead to any of the arrays.
  const SourceManager &Sources = Context.getSourceManager();
  for (const Change &Change : Changes)
    if (!Change.Path.Ty->isArithmeticType() ||
        (Change.Path.Root && Change.Path.Root->getType()->isReferenceType()))
      if (llvm::none_of(Paths,
                        [&](const NamePath &Known) { return overlap(Known, Change.Path); }) &&
          llvm::any_of(Paths,
                       [&](const NamePath &Known) { return mayUse(Change.Value, Known, Sources); }))
        Paths.push_back(Change.Path);
  std::vector<bool> Used(Paths.size());
  forEachPart(Function.getBody(), [&](const Stmt &Part) {
    if (&Part == Function.getBody() || !Over.holds(rangeOf(Part).Begin))
      return !isa<clang::Expr>(Part);
    for (const auto &[Index, Path] : llvm::enumerate(Paths))
      Used[Index] = Used[Index] || mayUse(&Part, Path, Sources);
    return false;
  });
  const bool ThroughCopy = llvm::is_contained(llvm::drop_begin(Used, Names.size()), true);
  std::vector<std::string> Found;
  for (const auto &[Index, Name] : llvm::enumerate(Names))
    if (ThroughCopy || Used[Index])
      Found.push_back(Name);
  return Found;
}

} // namespace offload::frontend::syntax
