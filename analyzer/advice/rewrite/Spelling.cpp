#include "analyzer/advice/rewrite/Spelling.h"

#include "analyzer/advice/plan/Sections.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

#include "llvm/Support/xxhash.h"

namespace offload::advice::rewrite {

using plan::mayBeNegative;
using plan::quoted;
using Shape = ir::Named::Shape;

/// A number up to this is a border or an offset, not a size.
constexpr int64_t SmallNumber = 4;
/// Nobody would write, or could check, a longer expression.
constexpr size_t MaxLength = 160;

static Expr word(const std::string &Text) {
  return Expr(std::make_shared<Symbol>(Symbol{llvm::xxh3_64bits(Text), Symbol::Role::Size, Text}));
}

static bool touches(const ir::Node &Code, const ir::Object *Array) {
  bool Found = false;
  plan::forEachNode(Code, [&](ir::Path At) {
    plan::forEachTouch(*At.back(),
                       [&](const ir::Object *Target, bool) { Found |= Target == Array; });
  });
  return Found;
}

/// max(n - 1, 1) + 1 reads better as max(n, 2).
static Expr withOffsetInside(const Expr &Value) {
  const Expr Offset = constantTerm(Value), Choice = Value - Offset;
  if (!Choice.is(ExprKind::Min) && !Choice.is(ExprKind::Max))
    return Value;
  llvm::SmallVector<Expr, 2> Shifted;
  for (const Expr &Operand : Choice.operands())
    Shifted.push_back(Operand + Offset);
  return Expr::atom(Choice.kind(), Shifted);
}

std::string Speller::nameOf(const Expr &Atom) {
  const Symbol &Own = *Atom.symbol();
  const std::string &Name = Own.Name;
  if (const std::optional<ir::Named> Found = Source.lookUp(At, Name);
      Found && (Found->Kind == Shape::Scalar) != Atom.is(ExprKind::Load)) {
    const bool HoldsIt =
        Own.Kind == Symbol::Role::Counter
            ? Found->IsCounter
            : Found->LastDefinedOn != UINT_MAX &&
                  (Found->Definitions <= 1 || Found->LastDefinedOn == Own.Where.Line);
    llvm::append_range(Getters, Found->Getters);
    if (HoldsIt)
      return Name.starts_with("*") ? "(" + Found->Spelled + ")" : Found->Spelled;
  }
  WhyNot = "no variable is known to hold the size " + quoted(Own.Name) + " there";
  return Own.Name;
}

/// A minimum or a maximum.
std::string Speller::asConditional(const Expr &Extreme) {
  auto Text = [&](const Expr &Part) { return toString(inWords(Part)); };
  const bool IsMin = Extreme.is(ExprKind::Min);
  const llvm::ArrayRef<Expr> Operands = Extreme.operands();
  // Compared as a difference, an unsigned size could wrap.
  if (Operands.size() == 2)
    return llvm::formatv("({0} ? {1} : {2})", Text(lessEqual(Operands[0], Operands[1])),
                         Text(Operands[IsMin ? 0 : 1]), Text(Operands[IsMin ? 1 : 0]));
  std::string Chosen = Text(Operands.front());
  for (const Expr &Next : Operands.drop_front())
    Chosen = llvm::formatv("({0} {2} {1} ? {0} : {1})", Chosen, Text(Next), IsMin ? "<" : ">");
  return Chosen;
}

/// \p Value over words of C, with a conditional for each minimum and maximum.
Expr Speller::inWords(const Expr &Value) {
  return Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    auto Text = [&](const Expr &Part) { return toString(inWords(Part)); };
    switch (Atom.kind()) {
    case ExprKind::Symbol:
      return word(nameOf(Atom));
    case ExprKind::Load: {
      const Symbol &Array = *Atom.symbol();
      if (Atom.operands().size() != 2 || !Array.Member.empty() || Array.Code == 0)
        WhyNot = "its size is an element of " + quoted(Array.Name);
      return word(nameOf(Atom) + "[" +
                  Text(floorDiv(Atom.operand(0), std::max<int64_t>(Array.Code, 1))) + "]");
    }
    case ExprKind::Min:
    case ExprKind::Max:
      return word(asConditional(Atom));
    case ExprKind::Select:
      return word("(" + Text(Atom.operand(0)) + " ? " + Text(Atom.operand(1)) + " : " +
                  Text(Atom.operand(2)) + ")");
    case ExprKind::Address:
    case ExprKind::Apply:
      WhyNot = "its size is only known from data";
      return Atom;
    default:
      return std::nullopt;
    }
  })(Value);
}

/// Those of the loops over the array, if their names mean the same here.
std::map<std::string, Expr> Speller::namedConstants() {
  std::map<std::string, Expr> Constants;
  ir::walk(Function.Tree->Body, [&](ir::Path Inner) {
    // Another array's size may be the same number by chance.
    if (const auto *Marked = Inner.back()->as<ir::Region>();
        Marked && touches(*Inner.back(), Sized))
      for (const auto &[Name, Bound] : Marked->Constants)
        if (const auto Found = Source.lookUp(At, Name);
            Found && Found->Definitions <= 1 && Found->Spelled == Name)
          Constants.try_emplace(Name, Bound.Value);
    return !Inner.back()->as<ir::Call>();
  });
  return Constants;
}

/// A constant, by the names that the function's loops know it by.
std::string Speller::number(const Expr &Value) {
  const auto Number = Value.smallConstant();
  if (!Number)
    return toString(inWords(withOffsetInside(Value)));
  if (*Number <= SmallNumber)
    return toString(Value);
  const std::map<std::string, Expr> Constants = namedConstants();
  std::set<std::string> Ways;
  for (const auto &[Name, Size] : Constants)
    if (const auto Border = (Value - Size).smallConstant();
        Border && std::abs(*Border) <= SmallNumber)
      Ways.insert(toString(word(Name) + *Border));
  if (Ways.empty())
    for (const auto &[Name, Size] : Constants)
      for (const auto &[Other, OtherSize] : Constants)
        if (Size * OtherSize == Value)
          Ways.insert(toString(word(Name) * word(Other)));
  HasFixedSize = true;
  return Ways.size() == 1 ? *Ways.begin() : toString(Value);
}

/// A runtime fails on a negative length, which sizes too small for a single trip would give.
std::string Speller::length(const Expr &Value) {
  auto IsPositiveIn = [&](const ir::Call *Call) {
    Expr There = Value;
    for (const ir::Call::Argument &Size : Call->Sizes)
      There = substitute(There, Size.Size, Size.Value);
    return !mayBeNegative(There);
  };
  const bool IsSafe =
      !mayBeNegative(Value) || (!Calls.empty() && llvm::all_of(Calls, IsPositiveIn));
  return number(IsSafe ? Value : max(Value, 0));
}

std::string Speller::subscripts(const plan::ArrayPart &Part, const ir::Named &Array) {
  Expr Begin = Part.Bytes.Begin;
  const Expr Bytes = Part.Bytes.End - Begin;
  if (Begin == 0 && plan::extentOf(*Part.Target) == Bytes) {
    if (Array.Kind == Shape::Array && Array.IsVariable)
      return "";
    if (!Array.Count.empty())
      return "[0:" + Array.Count + "]";
  }
  auto Strides = llvm::make_filter_range(Part.Target->Strides,
                                         [](const Expr &Stride) { return !Stride.constant(); });
  auto NextStride = Strides.begin();
  std::string Text;
  for (const int64_t &Fixed : Array.ElementBytes) {
    if (Fixed == 0 && NextStride == Strides.end())
      break;
    const Expr Element = Fixed == 0 ? *NextStride++ : Fixed;
    if (&Fixed == &Array.ElementBytes.back()) {
      const Expr First = floorDiv(Begin, Element);
      return Text + "[" + number(First) + ":" + length(ceilDiv(Begin + Bytes, Element) - First) +
             "]";
    }
    const Expr Row = plan::rowOf(Begin, Element);
    const Expr Rows = plan::rowOf(Begin + Bytes - 1, Element) + 1 - Row;
    if (Row * Element == Begin && Rows * Element == Bytes)
      return Text + "[" + number(Row) + ":" + length(Rows) + "]";
    if (Rows != 1)
      break;
    Text += "[" + number(Row) + "]";
    Begin = Begin - Row * Element;
  }
  WhyNot = "the part of " + quoted(Array.Text) + " that it uses is no array section";
  return {};
}

std::optional<Item> Speller::spell(const plan::ArrayPart &Part) {
  WhyNot.clear();
  HasFixedSize = false;
  Getters.clear();
  Sized = Part.Target;
  const std::string &Name = Part.Target->Name;
  std::optional<ir::Named> Array = Source.lookUp(At, Name);
  if (!Array || Array->ElementBytes.empty())
    WhyNot = "no array or pointer names " + quoted(Name) + " there";
  else if (Array->Definitions > 1 + (Part.Swapped ? Array->Swaps : 0))
    WhyNot = quoted(Name) + " may point elsewhere by then";
  if (!WhyNot.empty())
    return std::nullopt;
  const std::string Subscripts = subscripts(Part, *Array);
  llvm::append_range(Array->Getters, Getters);
  if (Subscripts.size() > MaxLength)
    WhyNot = "the part of " + quoted(Name) + " that it uses has no simple form";
  return WhyNot.empty() ? std::optional(Item{std::move(*Array), Subscripts, HasFixedSize})
                        : std::nullopt;
}

std::optional<std::string> Speller::spell(const Expr &Value) {
  WhyNot.clear();
  std::string Text = toString(inWords(Value));
  return WhyNot.empty() && Getters.empty() ? std::optional(std::move(Text)) : std::nullopt;
}

} // namespace offload::advice::rewrite
