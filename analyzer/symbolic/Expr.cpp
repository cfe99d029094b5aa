// The representation of expressions, and polynomial arithmetic.

#include "analyzer/symbolic/Expr.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/Support/raw_ostream.h"

namespace offload {

namespace {

/// Not llvm::hash_combine, whose seed may differ between runs.
uint64_t mix(uint64_t Seed, uint64_t Value) {
  uint64_t Bits = (Seed ^ (Seed >> 29)) * 0xbf58476d1ce4e5b9ULL + Value + 0x9e3779b97f4a7c15ULL;
  Bits = (Bits ^ (Bits >> 31)) * 0x94d049bb133111ebULL;
  return Bits ^ (Bits >> 32);
}

uint64_t mix(uint64_t Seed, const Integer &Value) {
  if (auto Small = toInt64(Value))
    return mix(Seed, static_cast<uint64_t>(*Small));
  for (const char Digit : toString(Value))
    Seed = mix(Seed, static_cast<uint64_t>(Digit));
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

/// Higher degrees first. It is a monomial order, which polynomial division relies on.
bool comesFirst(const Term &Left, const Term &Right) {
  if (Left.Factors.size() != Right.Factors.size())
    return Left.Factors.size() > Right.Factors.size();
  return Left.Factors < Right.Factors;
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

std::optional<int64_t> toInt64(const Integer &Value) {
  if (Value > INT64_MAX || Value < INT64_MIN)
    return std::nullopt;
  return static_cast<int64_t>(Value);
}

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

void Expr::Node::include(const Expr &Part) {
  Hash = mix(Hash, Part.hash());
  Atoms |= Part.Data->Atoms;
  Loops |= Part.loops();
  DataLoops |= Part.dataLoops();
  Roles |= Part.Data->Roles;
  Height = std::max(Height, Part.height() + 1);
}

void Expr::Node::setConstant(const Integer &Value) {
  Hash = mix(1, Value);
  if (Value != 0)
    Terms.push_back({Value, {}});
}

void Expr::Node::destroy() const {
  // An atom's own term does not own it.
  if (Kind != ExprKind::Constant && Kind != ExprKind::Sum)
    const_cast<Expr &>(Terms.front().Factors.front()).Data.resetWithoutRelease();
  delete this;
}

Expr::Expr(int64_t Value) {
  constexpr int64_t Least = -64, Most = 1024;
  static const Node *const Common = [] {
    auto *Nodes = new Node[Most - Least + 1];
    for (int64_t Item = Least; Item <= Most; ++Item) {
      Nodes[Item - Least].Permanent = true;
      Nodes[Item - Least].setConstant(Integer(Item));
    }
    return Nodes;
  }();
  if (Value >= Least && Value <= Most) {
    Data = &Common[Value - Least];
    return;
  }
  auto *Made = new Node;
  Made->setConstant(Integer(Value));
  Data = Made;
}

Expr::Expr(const Integer &Value) {
  if (auto Small = toInt64(Value)) {
    *this = Expr(*Small);
    return;
  }
  auto *Made = new Node;
  Made->setConstant(Value);
  Data = Made;
}

Expr::Expr(SymbolRef Name) : Expr(ExprKind::Symbol, std::move(Name), {}) {}

Expr::Expr(ExprKind Kind, SymbolRef Head, llvm::ArrayRef<Expr> Operands) {
  auto *Made = new Node;
  Data = Made;
  Made->Kind = Kind;
  Made->Hash = mix(static_cast<uint64_t>(Kind) + 2, Head ? Head->Id : 0);
  for (const Expr &Operand : Operands)
    Made->include(Operand);
  Made->Atoms |= uint64_t{1} << (Made->Hash % 64);
  if (Head) {
    Made->Loops |= Head->Loops;
    Made->DataLoops |= Head->Kind == Symbol::Role::Counter ? 0 : Made->Loops;
    Made->Roles |= 1 << static_cast<unsigned>(Head->Kind);
  }
  Made->HasAddress =
      Kind == ExprKind::Address ||
      (Kind == ExprKind::Select && (Operands[1].hasAddress() || Operands[2].hasAddress()));
  if (isCondition())
    Made->Topic = topicOf(Kind, Operands);
  Made->Operands.append(Operands.begin(), Operands.end());
  Made->Head = std::move(Head);
  Made->Terms.emplace_back(Integer(1)).Factors.push_back(*this);
  Made->Owners.store(1, std::memory_order_relaxed);
}

Expr Expr::polynomial(llvm::SmallVector<Term, 4> Terms, Integer Denominator) {
  for (Term &Term : Terms)
    if (Term.Factors.size() > 1 && !llvm::is_sorted(Term.Factors))
      llvm::sort(Term.Factors);
  if (!llvm::is_sorted(Terms, comesFirst))
    llvm::sort(Terms, comesFirst);
  for (size_t Index = 1; Index < Terms.size(); ++Index)
    if (Terms[Index - 1].Factors == Terms[Index].Factors)
      Terms[Index].Coefficient += std::exchange(Terms[Index - 1].Coefficient, Integer(0));
  auto Made = std::make_unique<Node>();
  Made->Denominator = Denominator;
  Made->Terms.reserve(Terms.size());
  for (Term &Term : Terms)
    if (Term.Coefficient != 0)
      Made->Terms.push_back(std::move(Term));
  return ofOrderedTerms(std::move(Made));
}

Expr Expr::ofOrderedTerms(std::unique_ptr<Node> Made) {
  auto &Terms = Made->Terms;
  Integer &Denominator = Made->Denominator;
  if (Terms.empty())
    return {};
  if (Denominator != 1) {
    Integer Common = abs(Denominator);
    for (const Term &Term : Terms)
      Common = gcd(Common, abs(Term.Coefficient));
    if (Denominator < 0)
      Common = -Common;
    Denominator /= Common;
    for (Term &Term : Terms)
      Term.Coefficient /= Common;
  }
  if (Term &Only = Terms.front(); Terms.size() == 1 && Denominator == 1) {
    if (Only.Factors.empty())
      return Only.Coefficient;
    if (Only.Factors.size() == 1 && Only.Coefficient == 1)
      return std::move(Only.Factors.front());
  }

  Made->Kind = ExprKind::Sum;
  Made->Hash = mix(0, Denominator);
  for (const Term &Term : Terms) {
    Made->Hash = mix(Made->Hash, Term.Coefficient);
    for (const Expr &Factor : Term.Factors) {
      Made->include(Factor);
      Made->HasAddress |= Factor.hasAddress();
    }
  }
  return Expr(Made.release());
}

std::optional<Integer> Expr::constant() const {
  if (!is(ExprKind::Constant))
    return std::nullopt;
  return terms().empty() ? Integer(0) : terms().front().Coefficient;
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

Expr addMultiple(const Expr &Left, const Integer &Times, const Expr &Right) {
  llvm::ArrayRef<Term> First = Left.terms(), Second = Right.terms();
  if (Second.empty() || Times == 0)
    return Left;
  if (First.empty() && Times == 1)
    return Right;
  if (Left.is(ExprKind::Constant) && Right.is(ExprKind::Constant))
    return *Left.constant() + Times * *Right.constant();
  const Integer &FirstScale = Right.denominator(), SecondScale = Left.denominator() * Times;
  auto Made = std::make_unique<Expr::Node>();
  Made->Denominator = Left.denominator() * Right.denominator();
  Made->Terms.reserve(First.size() + Second.size());
  while (!First.empty() || !Second.empty()) {
    const bool FromFirst = Second.empty() || (!First.empty() && !comesFirst(Second[0], First[0]));
    const bool FromSecond =
        !FromFirst || (!Second.empty() && First[0].Factors == Second[0].Factors);
    const Term &Taken = FromFirst ? First[0] : Second[0];
    Integer Coefficient(0);
    if (FromFirst)
      Coefficient = First.consume_front().Coefficient * FirstScale;
    if (FromSecond)
      Coefficient += Second.consume_front().Coefficient * SecondScale;
    if (Coefficient != 0)
      Made->Terms.emplace_back(Coefficient).Factors.append(Taken.Factors);
  }
  const Expr Sum = Expr::ofOrderedTerms(std::move(Made));
  return Left.terms().empty() ? Sum : joinQuotientAndRemainder(Sum);
}

Expr operator+(const Expr &Left, const Expr &Right) { return addMultiple(Left, Integer(1), Right); }
Expr operator-(const Expr &Left, const Expr &Right) {
  return addMultiple(Left, Integer(-1), Right);
}
Expr operator-(const Expr &Value) { return addMultiple(0, Integer(-1), Value); }

Expr operator*(const Expr &Left, const Expr &Right) {
  if (const auto Scale = Left.constant())
    return addMultiple(0, *Scale, Right);
  if (const auto Scale = Right.constant())
    return addMultiple(0, *Scale, Left);
  llvm::SmallVector<Term, 4> Product;
  for (const Term &First : Left.terms())
    for (const Term &Second : Right.terms())
      llvm::append_range(
          Product.emplace_back(First.Coefficient * Second.Coefficient, First.Factors).Factors,
          Second.Factors);
  return Expr::polynomial(std::move(Product), Left.denominator() * Right.denominator());
}

Expr exactDiv(const Expr &Value, const Integer &Divisor) {
  if (Divisor == 1)
    return Value;
  return Expr::polynomial(llvm::to_vector<4>(Value.terms()), Value.denominator() * Divisor);
}

Expr keepTerms(const Expr &Value, llvm::function_ref<bool(const Term &)> Wanted) {
  llvm::SmallVector<Term, 4> Kept;
  llvm::copy_if(Value.terms(), std::back_inserter(Kept), Wanted);
  if (Kept.size() == Value.terms().size())
    return Value;
  return Expr::polynomial(std::move(Kept), Value.denominator());
}

} // namespace offload
