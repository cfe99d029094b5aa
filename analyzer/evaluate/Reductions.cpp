#include "analyzer/evaluate/Reductions.h"
#include "analyzer/evaluate/Symbols.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

using ir::Op;
using Kind = ExprKind;

namespace {

/// Follows one chain of operations down to the old value.
class Chain {
public:
  explicit Chain(const Expr &Old) : Old(Old) {}

  bool follows(const Expr &Value) {
    if (Value == Old || Value == isTrue(Old))
      return true;
    if (auto Known = Followed.find(Value); Known != Followed.end())
      return Known->second;
    const bool Result = step(Value);
    return Followed[Value] = Result;
  }

  /// Where the last write wins, the order matters unless all writes give the same.
  bool dependsOnOrder() const { return Flag && Settings.size() > 1; }

  Op By = Op::None;
  std::optional<Expr> Flag; ///< A constant that replaces the old value.

private:
  /// Setting a flag is an `or`, and clearing it an `and`.
  bool sets(const Expr &Constant) {
    Flag = Constant;
    Settings.insert(Constant);
    return join(Constant == 0 ? Op::BitAnd : Op::BitOr);
  }

  bool join(Op Opcode) {
    if (By != Op::None && By != Opcode)
      return false;
    By = Opcode;
    return true;
  }

  /// Exactly one of \p Parts leads to the old value, and its index is in [First, End).
  bool through(Op Opcode, llvm::ArrayRef<Expr> Parts, size_t First = 0, size_t End = SIZE_MAX) {
    auto Holds = [&](const Expr &Part) { return contains(Part, Old); };
    const size_t Index = llvm::find_if(Parts, Holds) - Parts.begin();
    return llvm::count_if(Parts, Holds) == 1 && Index >= First && Index < End && join(Opcode) &&
           follows(Parts[Index]);
  }

  bool step(const Expr &Value) {
    const auto Parts = Value.operands();
    switch (Value.kind()) {
    case Kind::Sum:
      return polynomial(Value);
    case Kind::Min:
      return through(Op::Min, Parts);
    case Kind::Max:
      return through(Op::Max, Parts);
    case Kind::And:
      return through(Op::BitAnd, Parts);
    case Kind::Or:
      return sets(1) && through(Op::BitOr, Parts);
    case Kind::Mod: // A narrow counter wraps in any order alike.
      return Parts[1].constant() && follows(Parts[0]) && By == Op::Add;
    case Kind::Select:
      return choice(Parts[0], Parts[1], Parts[2]);
    case Kind::Apply:
      return applied(Value);
    default:
      return false;
    }
  }

  bool polynomial(const Expr &Value) {
    auto Holding = llvm::to_vector<4>(Value.terms());
    const size_t Terms = Holding.size();
    llvm::erase_if(Holding, [&](const Term &Term) {
      return llvm::none_of(Term.Factors, [&](const Expr &Factor) { return contains(Factor, Old); });
    });
    if (Holding.size() == 1 && Holding[0].Factors.size() == 1 &&
        Holding[0].Coefficient == Value.denominator())
      return through(Op::Add, Holding[0].Factors);
    return Holding.size() == Terms && linearIn(Value, Old) && join(Op::Multiply);
  }

  bool choice(const Expr &Condition, const Expr &Then, const Expr &Else) {
    if (!contains(Condition, Old)) {
      if (Then.constant() || Else.constant())
        return sets(Then.constant() ? Then : Else) && follows(Then.constant() ? Else : Then);
      return follows(Then) && follows(Else);
    }
    const Expr &Test = Condition.is(Kind::IsZero) ? Condition.operand(0) : Condition;
    if (operationOf(Test) != Op::Less && operationOf(Test) != Op::LessEqual)
      return false;
    // The comparison may be in a wider type than the variable.
    auto Same = [](const Expr &Compared, const Expr &Kept) {
      auto Bare = [](const Expr &Value) {
        return operationOf(Value) == Op::Convert ? Value.operand(0) : Value;
      };
      return Bare(Compared) == Bare(Kept) || Bare(Compared) == Kept;
    };
    // Condition is the comparison's failure, so Else is taken when operand 0 is the lesser.
    if (Same(Test.operand(0), Else) && Same(Test.operand(1), Then))
      return through(Op::Min, {Then, Else});
    return Same(Test.operand(0), Then) && Same(Test.operand(1), Else) &&
           through(Op::Max, {Then, Else});
  }

  bool applied(const Expr &Value) {
    switch (const Op Opcode = operationOf(Value)) {
    case Op::Subtract:
      return through(Op::Add, Value.operands(), 0, 1);
    case Op::Convert:
      return Value.symbol()->Name != FromInteger && follows(Value.operand(0));
    case Op::Math:
      return Value.symbol()->Name == "fma" && through(Op::Add, Value.operands(), 2);
    case Op::BitOr:
      for (const Expr &Bits : Value.operands())
        if (!contains(Bits, Old))
          Settings.insert(Bits.isCondition() ? 1 : Bits);
      return through(Opcode, Value.operands());
    default:
      return llvm::is_contained({Op::Add, Op::Multiply, Op::BitAnd, Op::BitXor, Op::Min, Op::Max},
                                Opcode) &&
             through(Opcode, Value.operands());
    }
  }

  const Expr &Old;
  llvm::DenseMap<Expr, bool> Followed;
  llvm::SmallDenseSet<Expr, 2> Settings; ///< What is assigned, or merged in with `|`.
};

bool samePlace(const ir::Pointer &Left, const ir::Pointer &Right) {
  return Left.Target == Right.Target && Left.Offset == Right.Offset && Left.Row == Right.Row;
}

struct Update {
  ir::Access *Read, *Write;
  Expr Original; ///< The load that a run of updates starts from.
};

/// Updates of one element stand close together, and a search of all would be quadratic.
constexpr size_t MaxUpdatesSearched = 16;

/// The load of \p At that \p Value is, or has accumulated into.
std::optional<Expr> loadBehind(const Expr &Value, const ir::Pointer &At,
                               llvm::ArrayRef<Update> Earlier) {
  if (Value.is(Kind::Load))
    return Value;
  for (const Update &Update : llvm::reverse(Earlier.take_back(MaxUpdatesSearched)))
    if (samePlace(Update.Write->At, At) && contains(Value, Update.Original))
      return Update.Original;
  return std::nullopt;
}

void findUpdates(ir::Block &Nodes, std::vector<Update> &Found) {
  llvm::DenseMap<std::pair<const ir::Object *, uint64_t>, ir::Access *> LastRead;
  for (ir::Node &Node : Nodes) {
    for (ir::Block *Child : ir::children(Node))
      findUpdates(*Child, Found);
    auto *Own = Node.as<ir::Access>();
    if (!Own || Own->Scalar || Own->Ty.Kind == ir::TypeKind::None)
      continue;
    ir::Access *&Read = LastRead[{Own->At.Target, Own->At.Offset.hash()}];
    if (!Own->Write) {
      Read = Own;
    } else if (Read && samePlace(Read->At, Own->At)) {
      if (auto Original = loadBehind(Read->Value, Own->At, Found))
        if (const Op Opcode = accumulation(Own->Value, *Original); Opcode != Op::None) {
          Read->Update = Own->Update = Opcode;
          Found.push_back({Read, Own, *Original});
        }
      Read = nullptr;
    }
  }
}

} // namespace

Op accumulation(const Expr &New, const Expr &Old) {
  Chain Steps(Old);
  return Steps.follows(New) && !Steps.dependsOnOrder() ? Steps.By : Op::None;
}

std::optional<Expr> flagSetting(const Expr &New, const Expr &Old) {
  Chain Steps(Old);
  return Steps.follows(New) ? Steps.Flag : std::nullopt;
}

void Uses::add(const Expr &Value) {
  if (Value.is(Kind::Constant) || (Within && !(Value.loops() & *Within)) ||
      !Seen.insert(Value.hash()).second)
    return;
  if (Value.is(Kind::Sum))
    for (const Term &Term : Value.terms())
      for (const Expr &Factor : Term.Factors)
        add(Factor);
  for (const Expr &Operand : Value.operands())
    add(Operand);
}

void Uses::add(const ir::Block &Nodes) {
  for (const ir::Node &Node : Nodes)
    addNode(Node);
}

/// Returns whether it does more than read and compute.
bool Uses::addNode(const ir::Node &Subject) {
  if (Subject.as<ir::Work>() || Subject.as<ir::Fits>())
    return false;
  if (const auto *Own = Subject.as<ir::Access>()) {
    add(Own->At.Offset);
    add(Own->Bytes);
    for (const Expr &Row : Own->At.Row)
      add(Row);
    if (Own->Write && !Own->Scalar && Own->Update == Op::None)
      add(Own->Value);
    return Own->Write && !Own->Scalar;
  }
  bool Acts = !Subject.as<ir::Branch>();
  for (const ir::Block *Child : ir::children(Subject))
    for (const ir::Node &Node : *Child)
      Acts |= addNode(Node);
  if (Acts)
    ir::forEachExpr(const_cast<ir::Node &>(Subject), [&](const Expr &Value) { add(Value); });
  return Acts;
}

void markUpdates(ir::Block &Nodes) {
  std::vector<Update> Found;
  findUpdates(Nodes, Found);
  if (Found.empty())
    return;
  Uses Others;
  Others.add(Nodes);
  for (const Update &Update : Found)
    Others.add(substitute(Update.Write->Value, Update.Original, 0));
  for (const Update &Update : Found)
    if (Others.has(Update.Original))
      Update.Read->Update = Update.Write->Update = Op::None;
}

} // namespace offload::evaluate
