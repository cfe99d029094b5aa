// The representation of expressions, and polynomial arithmetic.

#include "analyzer/symbolic/Expr.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/Support/raw_ostream.h"

namespace offload {

struct Expr::Node {
  Kind Is = Kind::Constant;
  bool HasAddress = false;
  bool HasData = false;
  unsigned Height = 0;
  uint64_t Hash = 0;
  LoopMask Loops = 0;
  Integer Number; ///< A constant's value, or a sum's denominator.
  std::vector<Term> Terms;
  llvm::SmallVector<Expr, 2> Operands;
  SymbolRef Head;

  void include(const Expr &Part);
  static Node ofConstant(const Integer &Value);
};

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

/// Higher degrees first. It is a monomial order, which polynomial division relies on.
bool comesFirst(const Term &Left, const Term &Right) {
  if (Left.Factors.size() != Right.Factors.size())
    return Left.Factors.size() > Right.Factors.size();
  return Left.Factors < Right.Factors;
}

const Expr *findFactor(llvm::ArrayRef<Term> Terms, llvm::function_ref<bool(const Expr &)> Wanted) {
  for (const Term &Each : Terms)
    if (const auto *Found = llvm::find_if(Each.Factors, Wanted); Found != Each.Factors.end())
      return Found;
  return nullptr;
}

/// b * (a / b) + a % b is a. This makes blockIdx * blockDim + threadIdx one index.
Expr joinQuotientAndRemainder(const Expr &Sum, llvm::ArrayRef<Term> Terms) {
  const Expr *Quotient = nullptr;
  const Expr *Remainder = findFactor(Terms, [&](const Expr &Atom) {
    if (!Atom.is(Expr::Kind::Mod))
      return false;
    Quotient = findFactor(Terms, [&](const Expr &Other) {
      return Other.is(Expr::Kind::FloorDiv) && Other.operands() == Atom.operands();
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
  Loops |= Part.loops();
  HasData |= Part.hasData();
  Height = std::max(Height, Part.height() + 1);
}

Expr::Node Expr::Node::ofConstant(const Integer &Value) {
  return {.Hash = mix(1, Value), .Number = Value};
}

Expr::Expr() : Expr(int64_t{0}) {}

Expr::Expr(int64_t Value) {
  // Common constants have no owner, so threads do not contend for their counts.
  constexpr int64_t Least = -64, Most = 1024;
  static const auto *const Common = [] {
    auto *Nodes = new std::vector<Node>;
    for (int64_t Each = Least; Each <= Most; ++Each)
      Nodes->push_back(Node::ofConstant(Integer(Each)));
    return Nodes;
  }();
  if (Value >= Least && Value <= Most)
    Data = {std::shared_ptr<void>(), &(*Common)[Value - Least]};
  else
    Data = std::make_shared<const Node>(Node::ofConstant(Integer(Value)));
}

Expr::Expr(const Integer &Value) {
  if (auto Small = toInt64(Value))
    *this = Expr(*Small);
  else
    Data = std::make_shared<const Node>(Node::ofConstant(Value));
}

Expr::Expr(SymbolRef Name) : Expr(Kind::Symbol, std::move(Name), {}) {}

Expr::Expr(Kind Is, SymbolRef Head, llvm::ArrayRef<Expr> Operands) {
  auto Made = std::make_shared<Node>();
  Made->Is = Is;
  Made->Hash = mix(static_cast<uint64_t>(Is) + 2, Head ? Head->Id : 0);
  for (const Expr &Operand : Operands)
    Made->include(Operand);
  if (Head) {
    Made->Loops |= Head->Loops;
    Made->HasData |= Head->Is == Symbol::Role::Data || Is == Kind::Load || Is == Kind::Apply;
  }
  Made->HasAddress = Is == Kind::Address ||
                     (Is == Kind::Select && (Operands[1].hasAddress() || Operands[2].hasAddress()));
  Made->Operands.assign(Operands.begin(), Operands.end());
  Made->Head = std::move(Head);
  Data = std::move(Made);
}

Expr Expr::polynomial(llvm::SmallVector<Term, 4> Terms, Integer Denominator) {
  for (Term &Each : Terms)
    if (Each.Factors.size() > 1 && !llvm::is_sorted(Each.Factors))
      llvm::sort(Each.Factors);
  if (!llvm::is_sorted(Terms, comesFirst))
    llvm::sort(Terms, comesFirst);
  std::vector<Term> Merged;
  Merged.reserve(Terms.size());
  for (Term &Each : Terms) {
    if (!Merged.empty() && Merged.back().Factors == Each.Factors)
      Merged.back().Coefficient += Each.Coefficient;
    else
      Merged.push_back(std::move(Each));
  }
  llvm::erase_if(Merged, [](const Term &Each) { return Each.Coefficient == 0; });
  if (Merged.empty())
    return {};

  if (Denominator != 1) {
    Integer Common = abs(Denominator);
    for (const Term &Each : Merged)
      Common = gcd(Common, abs(Each.Coefficient));
    if (Denominator < 0)
      Common = -Common;
    Denominator /= Common;
    for (Term &Each : Merged)
      Each.Coefficient /= Common;
  }
  if (const Term &Only = Merged.front(); Merged.size() == 1 && Denominator == 1) {
    if (Only.Factors.empty())
      return Only.Coefficient;
    if (Only.Factors.size() == 1 && Only.Coefficient == 1)
      return Only.Factors.front();
  }

  auto Made = std::make_shared<Node>();
  Made->Is = Kind::Sum;
  Made->Hash = mix(0, Denominator);
  for (const Term &Each : Merged) {
    Made->Hash = mix(Made->Hash, Each.Coefficient);
    for (const Expr &Factor : Each.Factors) {
      Made->include(Factor);
      Made->HasAddress |= Factor.hasAddress();
    }
  }
  Made->Number = Denominator;
  Made->Terms = std::move(Merged);
  return Expr(std::move(Made));
}

Expr::Kind Expr::kind() const { return Data->Is; }
llvm::ArrayRef<Expr> Expr::operands() const { return Data->Operands; }
const SymbolRef &Expr::symbol() const { return Data->Head; }
LoopMask Expr::loops() const { return Data->Loops; }
bool Expr::hasAddress() const { return Data->HasAddress; }
bool Expr::hasData() const { return Data->HasData; }
unsigned Expr::height() const { return Data->Height; }
uint64_t Expr::hash() const { return Data->Hash; }
Integer Expr::denominator() const { return is(Kind::Sum) ? Data->Number : Integer(1); }

std::optional<Integer> Expr::constant() const {
  return is(Kind::Constant) ? std::optional(Data->Number) : std::nullopt;
}

std::optional<int64_t> Expr::smallConstant() const {
  return is(Kind::Constant) ? toInt64(Data->Number) : std::nullopt;
}

llvm::SmallVector<Term, 4> Expr::terms() const {
  if (is(Kind::Sum))
    return {Data->Terms.begin(), Data->Terms.end()};
  if (!is(Kind::Constant))
    return {{Integer(1), {*this}}};
  if (Data->Number == 0)
    return {};
  return {{Data->Number, {}}};
}

Expr Expr::withOperands(llvm::ArrayRef<Expr> Operands) const {
  if (Operands == operands())
    return *this;
  switch (kind()) {
  case Kind::FloorDiv:
    return floorDiv(Operands[0], Operands[1]);
  case Kind::Mod:
    return mod(Operands[0], Operands[1]);
  case Kind::Min:
    return min(Operands[0], Operands[1]);
  case Kind::Max:
    return max(Operands[0], Operands[1]);
  case Kind::Select:
    return select(Operands[0], Operands[1], Operands[2]);
  case Kind::NonNegative:
    return nonNegative(Operands[0]);
  case Kind::IsZero:
    return isZero(Operands[0]);
  case Kind::Not:
    return negation(Operands[0]);
  case Kind::And:
  case Kind::Or: {
    Expr Joined = Operands.front();
    for (const Expr &Next : Operands.drop_front())
      Joined = is(Kind::And) ? both(Joined, Next) : either(Joined, Next);
    return Joined;
  }
  default:
    return {kind(), symbol(), Operands};
  }
}

Expr operator+(const Expr &Left, const Expr &Right) {
  if (Left == 0)
    return Right;
  if (Right == 0)
    return Left;
  if (auto First = Left.constant())
    if (auto Second = Right.constant())
      return *First + *Second;

  auto First = Left.terms(), Second = Right.terms();
  const Integer LeftScale = Right.denominator(), RightScale = Left.denominator();
  for (const auto &[Scaled, By] : {std::pair(&First, &LeftScale), std::pair(&Second, &RightScale)})
    if (*By != 1)
      for (Term &Each : *Scaled)
        Each.Coefficient *= *By;
  llvm::SmallVector<Term, 4> Terms;
  Terms.reserve(First.size() + Second.size());
  std::merge(std::move_iterator(First.begin()), std::move_iterator(First.end()),
             std::move_iterator(Second.begin()), std::move_iterator(Second.end()),
             std::back_inserter(Terms), comesFirst);
  const bool HasRemainder =
      findFactor(Terms, [](const Expr &Atom) { return Atom.is(Expr::Kind::Mod); });
  Expr Sum = Expr::polynomial(std::move(Terms), LeftScale * RightScale);
  return HasRemainder ? joinQuotientAndRemainder(Sum, Sum.terms()) : Sum;
}

Expr operator-(const Expr &Value) { return Value * -1; }
Expr operator-(const Expr &Left, const Expr &Right) { return Left == Right ? 0 : Left + -Right; }

Expr operator*(const Expr &Left, const Expr &Right) {
  if (Left == 1 || Right == 0)
    return Right;
  if (Right == 1 || Left == 0)
    return Left;
  if (auto First = Left.constant())
    if (auto Second = Right.constant())
      return *First * *Second;

  if (const bool Scales = Left.is(Expr::Kind::Constant); Scales || Right.is(Expr::Kind::Constant)) {
    const Integer By = *(Scales ? Left : Right).constant();
    auto Terms = (Scales ? Right : Left).terms();
    for (Term &Each : Terms)
      Each.Coefficient *= By;
    return Expr::polynomial(std::move(Terms), (Scales ? Right : Left).denominator());
  }

  llvm::SmallVector<Term, 4> Product;
  const auto RightTerms = Right.terms();
  for (const Term &First : Left.terms())
    for (const Term &Second : RightTerms) {
      Product.push_back({First.Coefficient * Second.Coefficient, First.Factors});
      llvm::append_range(Product.back().Factors, Second.Factors);
    }
  return Expr::polynomial(std::move(Product), Left.denominator() * Right.denominator());
}

Expr exactDiv(const Expr &Value, const Integer &Divisor) {
  return Expr::polynomial(Value.terms(), Value.denominator() * Divisor);
}

} // namespace offload

/// No real sum has a symbol.
static offload::Expr reservedKey(uint64_t Id) {
  return {
      offload::Expr::Kind::Sum, std::make_shared<offload::Symbol>(offload::Symbol{.Id = Id}), {}};
}

offload::Expr llvm::DenseMapInfo<offload::Expr>::getEmptyKey() {
  thread_local const offload::Expr Key = reservedKey(~uint64_t{0});
  return Key;
}

offload::Expr llvm::DenseMapInfo<offload::Expr>::getTombstoneKey() {
  thread_local const offload::Expr Key = reservedKey(~uint64_t{1});
  return Key;
}
