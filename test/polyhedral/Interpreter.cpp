#include "test/polyhedral/Interpreter.h"

#include "llvm/Support/MathExtras.h"

namespace offload::test {
namespace {

using Kind = ExprKind;
constexpr int64_t Element = 8;

/// One execution that is under way.
struct Watch {
  struct Cell {
    int64_t FirstTrip = 0;
    bool ReadFirst = false, Written = false, Shared = false;
  };

  std::map<std::pair<const ir::Object *, int64_t>, Cell> Cells;
  int64_t Trip = 0, Flops = 0;

  void addTo(Truth &Largest) const;
};

void Watch::addTo(Truth &Largest) const {
  int64_t Owner = 0, Out = 0, Span = 0;
  std::optional<std::pair<const ir::Object *, int64_t>> LastWritten;
  for (const auto &[Place, Use] : Cells) {
    Owner += Use.ReadFirst * Element;
    Out += Use.Written * Element;
    Largest.Conflict |= Use.Shared && Use.Written;
    if (Use.Written) {
      Span += LastWritten && LastWritten->first == Place.first ? Place.second - LastWritten->second
                                                               : Element;
      LastWritten = Place;
    }
  }
  ++Largest.Executions;
  Largest.BytesIn = std::max(Largest.BytesIn, Owner);
  Largest.BytesOut = std::max(Largest.BytesOut, Out);
  Largest.WrittenSpan = std::max(Largest.WrittenSpan, Span);
  Largest.Flops = std::max(Largest.Flops, Flops);
}

class Interpreter {
public:
  explicit Interpreter(const Bindings &Sizes) {
    for (const auto &[Name, Bound] : Sizes.atoms())
      Values[Name.hash()] = *toInt64(Bound.Value);
  }

  void watch(const ir::Node *Subject, llvm::function_ref<void()> Body) {
    Watches.emplace_back();
    Body();
    Watches.back().addTo(Found[Subject]);
    Watches.pop_back();
  }
  void run(const ir::Block &Nodes);

  std::map<const ir::Node *, Truth> Found;

private:
  int64_t evaluate(const Expr &Value);
  void touch(const ir::Access &Touch);
  void repeat(const ir::Loop &Repeated);

  llvm::DenseMap<uint64_t, int64_t> Values;
  std::vector<Watch> Watches;
};

int64_t Interpreter::evaluate(const Expr &Value) {
  auto Operand = [&](unsigned Index) { return evaluate(Value.operand(Index)); };
  auto Holds = [&](const Expr &Part) { return evaluate(Part) != 0; };
  switch (Value.kind()) {
  case Kind::Constant:
    return *Value.smallConstant();
  case Kind::Sum: {
    int64_t Sum = 0;
    for (const Term &Term : Value.terms()) {
      int64_t Product = *toInt64(Term.Coefficient);
      for (const Expr &Factor : Term.Factors)
        Product *= evaluate(Factor);
      Sum += Product;
    }
    return Sum / *toInt64(Value.denominator());
  }
  case Kind::FloorDiv:
    return llvm::divideFloorSigned(Operand(0), Operand(1));
  case Kind::Mod:
    return llvm::mod(Operand(0), Operand(1));
  case Kind::Min:
    return std::min(Operand(0), Operand(1));
  case Kind::Max:
    return std::max(Operand(0), Operand(1));
  case Kind::Select:
    return Operand(Operand(0) ? 1 : 2);
  case Kind::NonNegative:
    return Operand(0) >= 0;
  case Kind::IsZero:
  case Kind::Not:
    return Operand(0) == 0;
  case Kind::And:
    return llvm::all_of(Value.operands(), Holds);
  case Kind::Or:
    return llvm::any_of(Value.operands(), Holds);
  case Kind::Load:
    return Expr(Operand(0)).hash() % 4;
  default:
    return Values.at(Value.hash());
  }
}

void Interpreter::touch(const ir::Access &Touch) {
  const int64_t Begin = evaluate(Touch.At.Offset), End = Begin + evaluate(Touch.Bytes);
  for (int64_t Offset = Begin; Offset < End; Offset += Element)
    for (Watch &Watch : Watches) {
      auto &Use = Watch.Cells.try_emplace({Touch.At.Target, Offset}, Watch.Trip, !Touch.Write)
                      .first->second;
      Use.Written |= Touch.Write;
      Use.Shared |= Use.FirstTrip != Watch.Trip;
    }
}

void Interpreter::repeat(const ir::Loop &Repeated) {
  const int64_t Begin = evaluate(Repeated.Begin), End = evaluate(Repeated.End);
  for (int64_t Trip = 0; Trip < End - Begin; ++Trip) {
    Watches.back().Trip = Trip;
    Values[Repeated.Counter.hash()] = Repeated.Descending ? End - 1 - Trip : Begin + Trip;
    run(Repeated.Body);
  }
}

void Interpreter::run(const ir::Block &Nodes) {
  for (const ir::Node &Node : Nodes) {
    if (const auto *Touch = Node.as<ir::Access>())
      touch(*Touch);
    else if (const auto *Repeated = Node.as<ir::Loop>())
      watch(&Node, [&] { repeat(*Repeated); });
    else if (const auto *Choice = Node.as<ir::Branch>())
      run(evaluate(Choice->Condition) ? Choice->Then : Choice->Else);
    else
      for (Watch &Open : Watches)
        ++Open.Flops;
  }
}

} // namespace

std::map<const ir::Node *, Truth> run(const ir::EffectTree &Tree, const Bindings &Sizes) {
  Interpreter Machine(Sizes);
  Machine.watch(nullptr, [&] { Machine.run(Tree.Body); });
  return std::move(Machine.Found);
}

} // namespace offload::test
