// The representation of expressions, and polynomial arithmetic.

#include "analyzer/symbolic/Expr.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Recent.h"

#include "llvm/Support/raw_ostream.h"

#include <bit>

namespace offload {

namespace {

uint64_t mix(uint64_t Seed, const Integer &Value) {
  if (auto Small = toInt64(Value))
    return mixBits(Seed, static_cast<uint64_t>(*Small));
  for (const char Digit : toString(Value))
    Seed = mixBits(Seed, static_cast<uint64_t>(Digit));
  return Seed;
}

uint32_t topicOf(ExprKind Condition, llvm::ArrayRef<Expr> Operands) {
  uint32_t Topic = 0;
  for (const Expr &Operand : Operands) {
    if (Condition >= ExprKind::Not)
      Topic += Operand.topic();
    else
      for (const Term &Term : Operand.terms())
        for (const Expr &Factor : Term.Factors)
          Topic += Factor.hash();
  }
  return Topic;
}

/// A term whose factors are still another's.
struct TermView {
  Integer Coefficient;
  llvm::ArrayRef<Expr> Factors;
};
using TermViews = llvm::SmallVector<TermView, 16>;

/// Higher degrees first. It is a monomial order, which polynomial division relies on.
bool comesFirst(llvm::ArrayRef<Expr> Left, llvm::ArrayRef<Expr> Right) {
  if (Left.size() != Right.size())
    return Left.size() > Right.size();
  const auto [First, Second] = std::mismatch(Left.begin(), Left.end(), Right.begin());
  return First != Left.end() && *First < *Second;
}

const Expr *findFactor(llvm::ArrayRef<Term> Terms, llvm::function_ref<bool(const Expr &)> Wanted) {
  for (const Term &Term : Terms)
    if (const auto *Found = llvm::find_if(Term.Factors, Wanted); Found != Term.Factors.end())
      return Found;
  return nullptr;
}

/// b * (a / b) + a % b is a. This makes blockIdx * blockDim + threadIdx one index.
Expr joinQuotientAndRemainder(const Expr &Sum) {
  const llvm::ArrayRef<Term> Terms = Sum.terms();
  const Expr *Quotient = nullptr;
  const Expr *Remainder = findFactor(Terms, [&](const Expr &Atom) {
    if (!Atom.is(ExprKind::Mod))
      return false;
    Quotient = findFactor(Terms, [&](const Expr &Other) {
      return Other.is(ExprKind::FloorDiv) && Other.operands() == Atom.operands();
    });
    if (!Quotient)
      return false;
    auto InQuotient = linearIn(Sum, *Quotient), InRemainder = linearIn(Sum, Atom);
    return InQuotient && InRemainder && InQuotient->Slope == InRemainder->Slope * Atom.operand(1);
  });
  if (!Remainder)
    return Sum;
  return substitute(substitute(Sum, *Quotient, 0), *Remainder, Remainder->operand(0));
}

} // namespace

uint64_t hashOf(const Integer &Value) { return mix(1, Value); }

double toDouble(const Integer &Value) {
  if (auto Small = toInt64(Value))
    return static_cast<double>(*Small);
  return std::strtod(toString(Value).c_str(), nullptr);
}

std::string toString(const Integer &Value) {
  std::string Text;
  llvm::raw_string_ostream(Text) << Value;
  return Text;
}

class Expr::Builder {
public:
  static const Node *constant(const Integer &Value, bool Permanent = false);
  static Expr atom(ExprKind Kind, SymbolRef Head, llvm::ArrayRef<Expr> Operands);
  /// \p Terms are in order, distinct and not zero.
  static Expr ofOrderedTerms(TermViews &Terms, Integer Denominator);
  static Expr ofTerms(TermViews &Terms, const Integer &Denominator);

private:
  static Node *allocate(uint32_t Terms, uint32_t Operands);
  static void include(Node &Whole, const Expr &Part);
};

Expr::Node *Expr::Builder::allocate(uint32_t Terms, uint32_t Operands) {
  void *Room = ::operator new(sizeof(Node) + (Terms * sizeof(Term)) + (Operands * sizeof(Expr)));
  return new (Room) Node{.TermCount = Terms, .OperandCount = Operands};
}

void Expr::Node::destroy() const {
  // An atom's own term does not own it.
  if (Kind != ExprKind::Constant && Kind != ExprKind::Sum)
    const_cast<Expr &>(terms()->Factors.front()).Data.resetWithoutRelease();
  std::destroy_n(operands(), OperandCount);
  std::destroy_n(terms(), TermCount);
  this->~Node();
  ::operator delete(const_cast<Node *>(this));
}

void Expr::Builder::include(Node &Whole, const Expr &Part) {
  Whole.Hash = mixBits(Whole.Hash, Part.hash());
  Whole.Identity = std::rotl(Whole.Identity, 1) + Part.identity();
  Whole.Atoms |= Part.Data->Atoms;
  Whole.Loops |= Part.loops();
  Whole.DataLoops |= Part.dataLoops();
  Whole.Roles |= Part.Data->Roles;
  Whole.Height = std::max(Whole.Height, Part.height() + 1);
}

const Expr::Node *Expr::Builder::constant(const Integer &Value, bool Permanent) {
  Node *Made = allocate(Value != 0, 0);
  Made->Permanent = Permanent;
  Made->Hash = Made->Identity = hashOf(Value);
  if (Value != 0)
    new (Made + 1) Term{Value, {}};
  return Made;
}

Expr Expr::Builder::atom(ExprKind Kind, SymbolRef Head, llvm::ArrayRef<Expr> Operands) {
  Node *Made = allocate(1, Operands.size());
  Expr Owner(Made);
  Made->Kind = Kind;
  Made->Hash = mixBits(static_cast<uint64_t>(Kind) + 2, Head ? Head->Id : 0);
  for (const Expr &Operand : Operands)
    include(*Made, Operand);
  Made->Atoms |= uint64_t{1} << (Made->Hash % 64);
  if (Head) {
    Made->Loops |= Head->Loops;
    Made->DataLoops |= Head->Kind == Symbol::Role::Counter ? 0 : Made->Loops;
    Made->Roles |= 1 << static_cast<unsigned>(Head->Kind);
    // A remembered result keeps its symbols, so their addresses cannot come to mean others. Of a
    // symbol that it has lost, only the loops and the role can have mattered.
    Made->Identity += mixBits(reinterpret_cast<uintptr_t>(Head.get()), Head->Loops) + Made->Roles;
  }
  Made->Identity = mixBits(Made->Identity, Made->Hash);
  Made->HasAddress =
      Kind == ExprKind::Address ||
      (Kind == ExprKind::Select && (Operands[1].hasAddress() || Operands[2].hasAddress()));
  if (Owner.isCondition())
    Made->Topic = topicOf(Kind, Operands);
  std::uninitialized_copy(Operands.begin(), Operands.end(), const_cast<Expr *>(Made->operands()));
  Made->Head = std::move(Head);
  (new (Made + 1) Term{Integer(1), {}})->Factors.push_back(Owner);
  Made->Owners.store(1, std::memory_order_relaxed);
  return Owner;
}

Expr Expr::Builder::ofOrderedTerms(TermViews &Terms, Integer Denominator) {
  if (Terms.empty())
    return {};
  if (Denominator != 1) {
    Integer Common = abs(Denominator);
    for (const TermView &Term : Terms)
      Common = gcd(Common, abs(Term.Coefficient));
    if (Denominator < 0)
      Common = -Common;
    Denominator /= Common;
    for (TermView &Term : Terms)
      Term.Coefficient /= Common;
  }
  if (const TermView &Only = Terms.front(); Terms.size() == 1 && Denominator == 1) {
    if (Only.Factors.empty())
      return Only.Coefficient;
    if (Only.Factors.size() == 1 && Only.Coefficient == 1)
      return Only.Factors.front();
  }

  Node *Made = allocate(Terms.size(), 0);
  Made->Kind = ExprKind::Sum;
  Made->Hash = mix(0, Denominator);
  Made->Denominator = Denominator;
  auto *Next = const_cast<Term *>(Made->terms());
  for (const TermView &Source : Terms) {
    Made->Hash = mix(Made->Hash, Source.Coefficient);
    Term *Own = new (Next++) Term{Source.Coefficient, {}};
    for (const Expr &Factor : Source.Factors) {
      Own->Factors.push_back(Factor);
      include(*Made, Factor);
      Made->HasAddress |= Factor.hasAddress();
    }
  }
  Made->Identity = mixBits(Made->Identity, Made->Hash);
  return Expr(Made);
}

Expr Expr::Builder::ofTerms(TermViews &Terms, const Integer &Denominator) {
  auto IsBefore = [](const TermView &Left, const TermView &Right) {
    return comesFirst(Left.Factors, Right.Factors);
  };
  if (!llvm::is_sorted(Terms, IsBefore))
    llvm::sort(Terms, IsBefore);
  for (size_t Index = 1; Index < Terms.size(); ++Index)
    if (Terms[Index - 1].Factors == Terms[Index].Factors)
      Terms[Index].Coefficient += std::exchange(Terms[Index - 1].Coefficient, Integer(0));
  llvm::erase_if(Terms, [](const TermView &Term) { return Term.Coefficient == 0; });
  return ofOrderedTerms(Terms, Denominator);
}

Expr::Expr(int64_t Value) {
  constexpr int64_t Least = -64, Most = 1024;
  static const auto Common = [] {
    std::array<const Node *, Most - Least + 1> Nodes{};
    for (int64_t Item = Least; Item <= Most; ++Item)
      Nodes[Item - Least] = Builder::constant(Integer(Item), /*Permanent=*/true);
    return Nodes;
  }();
  Data =
      Value >= Least && Value <= Most ? Common[Value - Least] : Builder::constant(Integer(Value));
}

Expr::Expr(const Integer &Value)
    : Expr(toInt64(Value) ? Expr(static_cast<int64_t>(Value)) : Expr(Builder::constant(Value))) {}

Expr::Expr(SymbolRef Name) : Expr(ExprKind::Symbol, std::move(Name), {}) {}

Expr::Expr(ExprKind Kind, SymbolRef Head, llvm::ArrayRef<Expr> Operands)
    : Expr(Builder::atom(Kind, std::move(Head), Operands)) {}

Expr Expr::polynomial(llvm::SmallVector<Term, 4> Terms, Integer Denominator) {
  TermViews Views;
  for (Term &Term : Terms) {
    if (Term.Factors.size() > 1 && !llvm::is_sorted(Term.Factors))
      llvm::sort(Term.Factors);
    Views.push_back({Term.Coefficient, Term.Factors});
  }
  return Builder::ofTerms(Views, Denominator);
}

std::optional<int64_t> Expr::smallConstant() const {
  if (!is(ExprKind::Constant))
    return std::nullopt;
  return terms().empty() ? 0 : toInt64(terms().front().Coefficient);
}

Expr Expr::withOperands(llvm::ArrayRef<Expr> Operands) const {
  if (Operands == operands())
    return *this;
  switch (kind()) {
  case ExprKind::FloorDiv:
    return floorDiv(Operands[0], Operands[1]);
  case ExprKind::Mod:
    return mod(Operands[0], Operands[1]);
  case ExprKind::Min:
    return min(Operands[0], Operands[1]);
  case ExprKind::Max:
    return max(Operands[0], Operands[1]);
  case ExprKind::Select:
    return select(Operands[0], Operands[1], Operands[2]);
  case ExprKind::NonNegative:
    return nonNegative(Operands[0]);
  case ExprKind::IsZero:
    return isZero(Operands[0]);
  case ExprKind::Not:
    return negation(Operands[0]);
  case ExprKind::And:
  case ExprKind::Or: {
    Expr Joined = Operands.front();
    for (const Expr &Next : Operands.drop_front())
      Joined = is(ExprKind::And) ? both(Joined, Next) : either(Joined, Next);
    return Joined;
  }
  default:
    return {kind(), symbol(), Operands};
  }
}

static Expr addTerms(const Expr &Left, const Integer &Times, const Expr &Right) {
  llvm::ArrayRef<Term> First = Left.terms(), Second = Right.terms();
  const Integer &FirstScale = Right.denominator(), SecondScale = Left.denominator() * Times;
  TermViews Terms;
  while (!First.empty() || !Second.empty()) {
    const bool FromFirst =
        Second.empty() || (!First.empty() && !comesFirst(Second[0].Factors, First[0].Factors));
    const bool FromSecond =
        !FromFirst || (!Second.empty() && First[0].Factors == Second[0].Factors);
    const Term &Taken = FromFirst ? First[0] : Second[0];
    Integer Coefficient(0);
    if (FromFirst)
      Coefficient = First.consume_front().Coefficient * FirstScale;
    if (FromSecond)
      Coefficient += Second.consume_front().Coefficient * SecondScale;
    if (Coefficient != 0)
      Terms.push_back({Coefficient, Taken.Factors});
  }
  const Expr Sum = Expr::Builder::ofOrderedTerms(Terms, Left.denominator() * Right.denominator());
  return Left == 0 ? Sum : joinQuotientAndRemainder(Sum);
}

Expr addMultiple(const Expr &Left, const Integer &Times, const Expr &Right) {
  if (Right == 0 || Times == 0)
    return Left;
  if (Left == 0 && Times == 1)
    return Right;
  if (Left.is(ExprKind::Constant) && Right.is(ExprKind::Constant))
    return *Left.constant() + Times * *Right.constant();
  return recall<addTerms>(Left, Times, Right);
}

Expr sumOf(llvm::ArrayRef<Multiple> Parts, const Integer &Denominator) {
  Integer Common(1);
  for (const Multiple &Part : Parts)
    if (Part.Value.denominator() != 1)
      Common = lcm(Common, Part.Value.denominator());
  TermViews Terms;
  for (const auto &[Times, Value] : Parts) {
    const Integer Scale = Common == 1 ? Times : Times * Common / Value.denominator();
    for (const Term &Term : Value.terms())
      Terms.push_back({Term.Coefficient * Scale, Term.Factors});
  }
  const Expr Sum = Expr::Builder::ofTerms(Terms, Common);
  return exactDiv(Parts.size() > 1 ? joinQuotientAndRemainder(Sum) : Sum, Denominator);
}

Expr operator+(const Expr &Left, const Expr &Right) { return addMultiple(Left, Integer(1), Right); }
Expr operator-(const Expr &Left, const Expr &Right) {
  return addMultiple(Left, Integer(-1), Right);
}
Expr operator-(const Expr &Value) { return addMultiple(0, Integer(-1), Value); }

static Expr multiplyTerms(const Expr &Left, const Expr &Right) {
  llvm::SmallVector<Term, 4> Product;
  for (const Term &First : Left.terms())
    for (const Term &Second : Right.terms())
      llvm::append_range(
          Product.emplace_back(First.Coefficient * Second.Coefficient, First.Factors).Factors,
          Second.Factors);
  return Expr::polynomial(std::move(Product), Left.denominator() * Right.denominator());
}

Expr operator*(const Expr &Left, const Expr &Right) {
  if (const auto Scale = Left.constant())
    return addMultiple(0, *Scale, Right);
  if (const auto Scale = Right.constant())
    return addMultiple(0, *Scale, Left);
  return recall<multiplyTerms>(Left, Right);
}

Expr exactDiv(const Expr &Value, const Integer &Divisor) {
  if (Divisor == 1)
    return Value;
  TermViews Terms;
  for (const Term &Term : Value.terms())
    Terms.push_back({Term.Coefficient, Term.Factors});
  return Expr::Builder::ofOrderedTerms(Terms, Value.denominator() * Divisor);
}

Expr keepTerms(const Expr &Value, llvm::function_ref<bool(const Term &)> Wanted) {
  TermViews Kept;
  for (const Term &Term : Value.terms())
    if (Wanted(Term))
      Kept.push_back({Term.Coefficient, Term.Factors});
  if (Kept.size() == Value.terms().size())
    return Value;
  return Expr::Builder::ofOrderedTerms(Kept, Value.denominator());
}

} // namespace offload
