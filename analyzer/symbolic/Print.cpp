#include "analyzer/symbolic/Print.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/StringExtras.h"

namespace offload {
namespace {

using Kind = ExprKind;

/// Values of long computations share their parts, so in full they could be exponentially long.
constexpr unsigned MaxPrintedDepth = 12;
/// The rounds of a hash are too wide even for that depth, and get a smaller one.
constexpr int64_t MaxPrintedParts = 10'000;

/// Takes the parts of \p Value down to \p Depth from \p Room, and says whether it lasted.
bool fits(const Expr &Value, unsigned Depth, int64_t &Room) {
  auto AllFit = [&](llvm::ArrayRef<Expr> Parts) {
    return llvm::all_of(Parts, [&](const Expr &Part) { return fits(Part, Depth - 1, Room); });
  };
  if (--Room < 0 || Depth == 0)
    return Room >= 0;
  return Value.is(Kind::Sum)
             ? llvm::all_of(Value.terms(), [&](const Term &Term) { return AllFit(Term.Factors); })
             : AllFit(Value.operands());
}

class Printer {
public:
  explicit Printer(unsigned MaxDepth) : MaxDepth(MaxDepth) {}

  std::string print(const Expr &Value) {
    if (Depth == MaxDepth)
      return "...";
    ++Depth;
    std::string Text = Value.is(Kind::Sum) ? sum(Value) : atom(Value);
    --Depth;
    return Text;
  }

private:
  std::string grouped(const Expr &Value) {
    const bool Bare =
        Value.is(Kind::Constant) || Value.symbol() || Value.is(Kind::Min) || Value.is(Kind::Max);
    return Bare ? print(Value) : "(" + print(Value) + ")";
  }

  std::string list(llvm::ArrayRef<Expr> Values, llvm::StringRef Separator, bool Sorted) {
    llvm::SmallVector<std::string> Texts;
    for (const Expr &Value : Values)
      Texts.push_back(Value.is(Kind::Or) ? grouped(Value) : print(Value));
    if (Sorted)
      llvm::sort(Texts, [](const std::string &Left, const std::string &Right) {
        return std::pair(llvm::isDigit(Left[0]), Left) < std::pair(llvm::isDigit(Right[0]), Right);
      });
    return llvm::join(Texts, Separator);
  }

  std::string sum(const Expr &Value) {
    struct Printed {
      int Rank;
      bool Negative;
      std::string Product, Coefficient;
      auto operator<=>(const Printed &) const = default;
    };
    std::vector<Printed> Parts;
    for (const Term &Term : Value.terms()) {
      llvm::SmallVector<std::string> Factors;
      for (const Expr &Factor : Term.Factors)
        Factors.push_back(grouped(Factor));
      llvm::sort(Factors);
      const Integer Size = abs(Term.Coefficient);
      Parts.push_back({-static_cast<int>(Factors.size()), Term.Coefficient < 0,
                       llvm::join(Factors, "*"),
                       Factors.empty() ? toString(Size)
                       : Size == 1     ? ""
                                       : toString(Size) + "*"});
    }
    llvm::sort(Parts);
    std::string Text;
    for (const Printed &Part : Parts) {
      if (Text.empty())
        Text = Part.Negative ? "-" : "";
      else
        Text += Part.Negative ? " - " : " + ";
      Text += Part.Coefficient + Part.Product;
    }
    if (Value.denominator() == 1)
      return Text;
    return (Parts.size() > 1 ? "(" + Text + ")" : Text) + "/" + toString(Value.denominator());
  }

  /// Puts the negative terms of \p Difference on the right.
  std::string comparison(const Expr &Difference, llvm::StringRef Relation) {
    const Expr Left = keepTerms(Difference, [](const Term &Term) { return Term.Coefficient > 0; });
    const Expr Right = Left - Difference;
    auto Side = [&](const Expr &Value) {
      return Value.isCondition() || Value.is(Kind::Select) ? grouped(Value) : print(Value);
    };
    const auto *Limits = Left.symbol() && Left.symbol()->Limits ? &*Left.symbol()->Limits : nullptr;
    if (!Left.constant() && !(Limits && Limits->Least == Limits->Most))
      return Side(Left) + " " + Relation.str() + " " + Side(Right);
    return Side(Right) + " " + (Relation == ">=" ? "<=" : Relation.str()) + " " + Side(Left);
  }

  std::string element(const Expr &Load) {
    const Symbol &Array = *Load.symbol();
    std::string Text = Array.Name;
    for (const Expr &Row : Load.operands().drop_front(2))
      if (const size_t Slot = Text.find("[]"); Slot != std::string::npos)
        Text.insert(Slot + 1, print(floorDiv(Row, sizeof(void *))));
    return Text + "[" +
           print(floorDiv(Load.operand(0) - Array.Start, std::max<int64_t>(Array.Code, 1))) + "]" +
           Array.Member;
  }

  std::string atom(const Expr &Value) {
    const auto Operands = Value.operands();
    switch (Value.kind()) {
    case Kind::FloorDiv:
    case Kind::Mod:
      return grouped(Operands[0]) + (Value.is(Kind::Mod) ? " % " : "/") + grouped(Operands[1]);
    case Kind::Min:
    case Kind::Max:
      return (Value.is(Kind::Min) ? "min(" : "max(") + list(Operands, ", ", true) + ")";
    case Kind::Select:
      return print(Operands[0]) + " ? " + print(Operands[1]) + " : " + print(Operands[2]);
    case Kind::NonNegative:
      return comparison(Operands[0], ">=");
    case Kind::IsZero:
      return comparison(Operands[0], "==");
    case Kind::Not:
      return comparison(Operands[0].operand(0), "!=");
    case Kind::And:
    case Kind::Or:
      return list(Operands, Value.is(Kind::And) ? " && " : " || ", true);
    case Kind::Load:
      return element(Value);
    case Kind::Address:
      return "&" + Value.symbol()->Name;
    case Kind::Symbol:
    case Kind::Apply:
      return Value.symbol()->Name +
             (Operands.empty() ? "" : "(" + list(Operands, ", ", false) + ")");
    default:
      return toString(constantTerm(Value));
    }
  }

  unsigned MaxDepth;
  unsigned Depth = 0;
};

} // namespace

std::string toString(const Expr &Value) {
  unsigned Depth = MaxPrintedDepth;
  for (int64_t Room = MaxPrintedParts; Depth > 3 && !fits(Value, Depth, Room);
       Room = MaxPrintedParts)
    Depth /= 2;
  return Printer(Depth).print(Value);
}

} // namespace offload
