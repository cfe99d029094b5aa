//===- FormulaText.cpp - Arithmetic on printed formulas -------------------===//

#include "analyzer/result/FormulaText.h"

#include "llvm/Support/CheckedArithmetic.h"

namespace offload::result {
namespace {

using llvm::StringRef;

/// The printer stops at 12 levels, each of which is a sum, a product and a bracket here.
constexpr unsigned MaxDepth = 48;

struct Fragment {
  StringRef After; ///< The operator before it; empty for the first.
  StringRef Text;
};

/// Splits at the \p Operators outside all brackets. One that opens a piece, as in *xmax, stays.
llvm::SmallVector<Fragment> piecesOf(StringRef Text, llvm::ArrayRef<StringRef> Operators) {
  llvm::SmallVector<Fragment> Pieces;
  StringRef Last;
  size_t Start = 0;
  int Depth = 0;
  for (size_t At = 0; At < Text.size(); ++At) {
    if (Text[At] == '(' || Text[At] == '[')
      ++Depth;
    else if (Text[At] == ')' || Text[At] == ']')
      --Depth;
    if (Depth != 0 || At <= Start)
      continue;
    for (const StringRef Operator : Operators)
      if (Text.substr(At).starts_with(Operator)) {
        Pieces.push_back({Last, Text.slice(Start, At)});
        Last = Operator;
        Start = At + Operator.size();
      }
  }
  Pieces.push_back({Last, Text.substr(Start)});
  return Pieces;
}

bool bindsLooserThanSum(StringRef Text) {
  return piecesOf(Text, {" ? ", " % ", " >= ", " <= ", " == ", " != ", " && ", " || "}).size() > 1;
}

struct Monomial {
  int64_t Coefficient = 1;
  std::string Product; ///< Empty for a constant.
};

std::vector<Monomial> monomials(StringRef Formula) {
  if (bindsLooserThanSum(Formula))
    return {{1, "(" + Formula.str() + ")"}};
  std::vector<Monomial> Terms;
  for (auto [Sign, Text] : piecesOf(Formula, {" + ", " - "})) {
    const bool Negative = Text.consume_front("-") || Sign == " - ";
    const auto [Head, Rest] = Text.split('*');
    int64_t Factor = 1;
    // 4*n/3 rounds, so its 4 is no coefficient.
    if (piecesOf(Text, {"/"}).size() == 1 && !Head.getAsInteger(10, Factor) && Factor >= 0)
      Terms.push_back({Negative ? -Factor : Factor, Rest.str()});
    else
      Terms.push_back(
          {Negative ? -1 : 1, Text.contains('/') ? "(" + Text.str() + ")" : Text.str()});
  }
  return Terms;
}

std::string print(llvm::ArrayRef<Monomial> Terms) {
  std::string Text;
  for (const auto &[Coefficient, Product] : Terms) {
    if (Coefficient == 0)
      continue;
    if (!Text.empty())
      Text += Coefficient < 0 ? " - " : " + ";
    else if (Coefficient < 0)
      Text = "-";
    const uint64_t Size = llvm::AbsoluteValue(Coefficient);
    if (Size != 1 || Product.empty())
      Text += std::to_string(Size) + (Product.empty() ? "" : "*");
    Text += Product;
  }
  return Text.empty() ? "0" : Text;
}

class Evaluator {
public:
  explicit Evaluator(llvm::function_ref<double(StringRef)> SizeOf) : SizeOf(SizeOf) {}

  /// NaN stands for no value.
  double sum(StringRef Text, unsigned Depth) const {
    if (Depth > MaxDepth || bindsLooserThanSum(Text))
      return NAN;
    double Total = 0;
    for (auto [Sign, Term] : piecesOf(Text, {" + ", " - "})) {
      double Product = Term.consume_front("-") || Sign == " - " ? -1 : 1;
      for (const auto &[Operator, Factor] : piecesOf(Term, {"*", "/"})) {
        const double Value = factor(Factor, Depth + 1);
        Product *= Operator == "/" ? 1 / Value : Value;
      }
      Total += Product;
    }
    return Total;
  }

private:
  double factor(StringRef Text, unsigned Depth) const {
    if (double Number = 0; llvm::all_of(Text, llvm::isDigit))
      return Text.getAsDouble(Number) ? NAN : Number;
    if (Text.starts_with("(") && Text.ends_with(")"))
      return sum(Text.drop_front().drop_back(), Depth);
    if (!Text.starts_with("min(") && !Text.starts_with("max("))
      return SizeOf(Text);
    llvm::SmallVector<double> Values;
    for (const Fragment &Operand : piecesOf(Text.drop_front(4).rsplit(')').first, {", "}))
      if (std::isnan(Values.emplace_back(sum(Operand.Text, Depth))))
        return NAN;
    return Text.starts_with("min") ? *llvm::min_element(Values) : *llvm::max_element(Values);
  }

  llvm::function_ref<double(StringRef)> SizeOf;
};

} // namespace

std::string addFormulas(StringRef Left, StringRef Right) {
  if (Left == "0" || Right == "0")
    return (Left == "0" ? Right : Left).str();
  std::vector<Monomial> Terms = monomials(Left);
  for (const Monomial &More : monomials(Right)) {
    const auto Like = llvm::find_if(Terms, [&](auto &T) { return T.Product == More.Product; });
    const auto Sum =
        Like == Terms.end() ? std::nullopt : llvm::checkedAdd(Like->Coefficient, More.Coefficient);
    if (Sum)
      Like->Coefficient = *Sum;
    else
      Terms.push_back(More);
  }
  const auto Degree = [](const Monomial &T) {
    return T.Product.empty() ? 0 : 1 + llvm::count(T.Product, '*');
  };
  llvm::stable_sort(Terms, [&](auto &A, auto &B) { return Degree(A) > Degree(B); });
  return print(Terms);
}

std::optional<double> evaluateFormula(StringRef Formula,
                                      llvm::function_ref<double(StringRef)> SizeOf) {
  const double Value = Evaluator(SizeOf).sum(Formula, 0);
  return std::isfinite(Value) ? std::optional(Value) : std::nullopt;
}

} // namespace offload::result
