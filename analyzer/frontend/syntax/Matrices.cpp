#include "analyzer/frontend/syntax/Matrices.h"

#include "analyzer/frontend/Types.h"
#include "analyzer/frontend/syntax/Scanner.h"

#include "clang/AST/ExprCXX.h"

namespace offload::frontend::syntax {

using namespace clang;

std::optional<Matrix> matrixOf(QualType Ty) {
  // Scalar, Rows, Cols, Options, MaxRows, MaxCols; a number that is not fixed is -1.
  const llvm::ArrayRef<TemplateArgument> Given = templateArguments(Ty);
  if (Given.size() != 6 || !llvm::is_contained({"Eigen::Matrix", "Eigen::Array"}, apiName(Ty)))
    return std::nullopt;
  auto NumberAt = [&](size_t Index) {
    const int64_t Number = Given[Index].getAsIntegral().getExtValue();
    return Number < 0 ? std::nullopt : std::optional(Number);
  };
  const QualType Element = Given[0].getAsType();
  if (!Element->isRealType() || (NumberAt(4) && NumberAt(5)))
    return std::nullopt;
  return Matrix{Ty.isConstQualified() ? Element.withConst() : Element, NumberAt(1), NumberAt(2),
                (*NumberAt(3) & 1) != 0};
}

llvm::SmallVector<llvm::StringRef, 2> Matrix::membersBehind(llvm::StringRef Method) const {
  const bool IsLength = Method == "size()" && isVector();
  if (Method == "data()")
    return {"m_storage", "m_data"};
  if (!Rows && (Method == "rows()" || IsLength))
    return {"m_storage", "m_rows"};
  if (!Columns && (Method == "cols()" || IsLength))
    return {"m_storage", "m_cols"};
  return {};
}

bool Scanner::addMatrixUse(const CallExpr &Call) {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&Call);
  const auto *Method = dyn_cast<CXXMemberCallExpr>(&Call);
  const FunctionDecl *Callee = Call.getDirectCallee();
  const bool IsElement = Operator
                             ? llvm::is_contained({OO_Call, OO_Subscript}, Operator->getOperator())
                             : Method && Callee && Callee->getIdentifier() &&
                                   llvm::is_contained({"coeff", "coeffRef"}, Callee->getName());
  if (!IsElement || !Call.getType()->isRealType() || IsCallee)
    return false;
  llvm::ArrayRef<const clang::Expr *> Subscripts(Call.getArgs(), Call.getNumArgs());
  const clang::Expr &Object =
      *(Operator ? Subscripts.consume_front() : Method->getImplicitObjectArgument())
           ->IgnoreParenImpCasts();
  const std::optional<Matrix> Kind = matrixOf(Object.getType());
  const std::optional<NamePath> Owner = Kind ? ownerOf(Object, Current) : std::nullopt;
  if (!Owner || !Fn.tokensOf(Call) || Subscripts.empty() || Subscripts.size() > 2 ||
      !llvm::all_of(Subscripts,
                    [](const clang::Expr *Index) { return Index->getType()->isIntegerType(); }))
    return false;
  auto Use = [&](llvm::StringRef Member) {
    const std::optional<NamePath> Path = Fn.resolve(Start, Owner->Text + Member.str());
    if (Path)
      noteUse(Fn.describe(*Path), {.Line = Fn.Places.at(Call.getExprLoc()).Line});
    else
      refuse(Call, "it uses a matrix that it cannot name");
    return word(Owner->Text + Member.str());
  };
  auto Subscript = [&](const clang::Expr &Index, bool Enclosed) {
    visit(&Index, {.Enclosed = Enclosed});
    const QualType Written = Index.IgnoreUnlessSpelledInSource()->getType();
    return operandOf(Index, Written->isIntegerType() ? Written : Index.getType(), Enclosed);
  };
  ir::Wording Index;
  if (Subscripts.size() == 1) {
    Index = Subscript(*Subscripts.front(), /*Enclosed=*/true);
  } else {
    const std::optional<int64_t> Fixed = Kind->IsRowMajor ? Kind->Columns : Kind->Rows;
    Index = join(
        {Subscript(*Subscripts[Kind->IsRowMajor], /*Enclosed=*/false), text(" + "),
         Subscript(*Subscripts[!Kind->IsRowMajor], /*Enclosed=*/false), text(" * "),
         Fixed ? text(llvm::Twine(*Fixed) + "L") : Use(Kind->IsRowMajor ? "cols()" : "rows()")});
  }
  Found.DroppedChecks.push_back(Fn.Places.over(Call.getSourceRange()));
  return reword(Fn.tokensOf(Call), join({Use("data()"), text("["), Index, text("]")}));
}

} // namespace offload::frontend::syntax
