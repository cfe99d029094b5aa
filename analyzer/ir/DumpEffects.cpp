#include "analyzer/ir/Dump.h"
#include "analyzer/symbolic/Print.h"

#include <array>

namespace offload::ir {
namespace {

class EffectPrinter {
public:
  explicit EffectPrinter(llvm::raw_ostream &Out) : Out(Out) {}

  void print(const Block &Nodes) {
    ++Depth;
    for (const Node &Each : Nodes) {
      line() << Each.Where.Line << ": ";
      std::visit([this](const auto &Is) { print(Is); }, Each.Is);
    }
    --Depth;
  }

private:
  llvm::raw_ostream &line() { return Out.indent(2 * Depth); }
  static std::string name(const Object *Target) {
    return Target ? Target->Name + "#" + std::to_string(Target->Id) : "?";
  }
  static std::string name(const Pointer &At) {
    std::string Text = name(At.Target);
    for (const Expr &Row : At.Row)
      Text += "{" + toString(Row) + "}";
    return Text + " + " + toString(At.Offset);
  }

  void print(const Access &Is) {
    Out << (Is.Write ? "write " : "read ") << name(Is.At) << ", " << toString(Is.Bytes) << " bytes"
        << (Is.Scalar ? ", scalar" : "") << (Is.Atomic ? ", atomic" : "")
        << (Is.Update != Op::None ? ", update " : "") << spelling(Is.Update) << "\n";
  }
  void print(const Work &Is) {
    Out << "work " << spelling(Is.Is) << " " << Is.Function << " " << spelling(Is.Of) << "\n";
  }
  void print(const Loop &Is) {
    static constexpr std::array Kinds = {"induction", "private", "reduction", "conditional",
                                         "recurrence"};
    Out << (Is.DeclaredParallel ? "parallel " : "") << "loop " << toString(Is.Counter) << " in ["
        << toString(Is.Begin) << ", " << toString(Is.End) << ")"
        << (Is.Descending ? ", descending" : "") << (Is.StopsEarly ? ", may stop early" : "");
    for (const CarriedScalar &Scalar : Is.Carried)
      Out << ", " << Kinds[static_cast<size_t>(Scalar.Is)] << " " << Scalar.Name
          << (Scalar.LiveAfter ? " (live)" : "");
    Out << "\n";
    print(Is.Body);
  }
  void print(const Branch &Is) {
    Out << "if " << toString(Is.Condition) << "\n";
    print(Is.Then);
    if (!Is.Else.empty())
      line() << "else\n";
    print(Is.Else);
  }
  void print(const Region &Is) {
    Out << "region " << Is.Mark->Id << ", on device: " << toString(Is.OnDevice);
    for (const ScalarResult &Result : Is.Results)
      if (Result.Live)
        Out << ", result " << Result.Name;
    Out << "\n";
    print(Is.Body);
  }
  void print(const Call &Is) {
    Out << "call " << Is.Callee << (Is.Overlaps ? ", overlapping" : "");
    for (const Call::Argument &Size : Is.Sizes)
      Out << ", " << toString(Size.Size) << " = " << toString(Size.Value);
    Out << "\n";
    print(Is.Body);
  }
  void print(const Opaque &Is) {
    Out << "opaque '" << Is.Reason << "'" << (Is.Unbounded ? ", unbounded" : "");
    for (const Object *Target : Is.Reads)
      Out << ", reads " << name(Target);
    for (const Object *Target : Is.Writes)
      Out << ", writes " << name(Target);
    Out << "\n";
  }
  void print(const Alloc &Is) {
    Out << "alloc " << name(Is.Target) << ", "
        << (Is.Target->Bytes ? toString(*Is.Target->Bytes) : "?") << " bytes"
        << (Is.Target->Escapes ? ", escapes" : "") << "\n";
  }
  void print(const Free &Is) { Out << "free " << name(Is.Target) << "\n"; }
  void print(const Transfer &Is) {
    Out << "transfer " << name(Is.From) << " to " << name(Is.To) << ", " << toString(Is.Bytes)
        << " bytes, way " << static_cast<int>(Is.Way) << "\n";
  }
  void print(const Map &Is) {
    Out << "map phase " << static_cast<int>(Is.Request->When) << (Is.Request->To ? " to" : "")
        << (Is.Request->From ? " from" : "") << " " << name(Is.At) << ", " << toString(Is.Bytes)
        << " bytes\n";
  }
  void print(const Sync & /*Is*/) { Out << "sync\n"; }
  void print(const Fits &Is) { Out << toString(Is.Value) << " fits " << spelling(Is.In) << "\n"; }

  llvm::raw_ostream &Out;
  unsigned Depth = 0;
};

} // namespace

void dump(const EffectTree &Tree, llvm::raw_ostream &Out) {
  Out << "tree " << Tree.Function;
  for (const auto &[Size, Bound] : Tree.Sizes.atoms())
    Out << ", " << toString(Size) << " = " << Bound.Value;
  for (const Expr &Condition : Tree.Conditions)
    Out << ", assuming " << toString(Condition);
  Out << "\n";
  EffectPrinter(Out).print(Tree.Body);
}

} // namespace offload::ir
