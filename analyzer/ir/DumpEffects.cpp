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
    for (const Node &Node : Nodes) {
      line() << Node.Where.Line << ": ";
      if (Node.Queued)
        Out << "on queue " << toString(Node.Queued->Queue) << ": ";
      std::visit([this](const auto &Access) { print(Access); }, Node.Data);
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

  void print(const Access &Access) {
    Out << (Access.Write ? "write " : "read ") << name(Access.At) << ", " << toString(Access.Bytes)
        << " bytes" << (Access.Scalar ? ", scalar" : "") << (Access.Atomic ? ", atomic" : "")
        << (Access.Update != Op::None ? ", update " : "") << spelling(Access.Update) << "\n";
  }
  void print(const Work &Work) {
    Out << "work " << spelling(Work.Opcode) << " " << Work.Function << " " << spelling(Work.Ty)
        << "\n";
  }
  void print(const Loop &Loop) {
    static constexpr std::array Kinds = {"induction", "private", "reduction", "conditional",
                                         "recurrence"};
    Out << (Loop.DeclaredParallel ? "parallel " : "") << "loop " << toString(Loop.Counter)
        << " in [" << toString(Loop.Begin) << ", " << toString(Loop.End) << ")"
        << (Loop.Descending ? ", descending" : "") << (Loop.StopsEarly ? ", may stop early" : "");
    for (const CarriedScalar &Scalar : Loop.Carried)
      Out << ", " << Kinds[static_cast<size_t>(Scalar.Kind)] << " " << Scalar.Name
          << (Scalar.LiveAfter ? " (live)" : "");
    Out << "\n";
    print(Loop.Body);
  }
  void print(const Branch &Branch) {
    Out << "if " << toString(Branch.Condition) << "\n";
    print(Branch.Then);
    if (!Branch.Else.empty())
      line() << "else\n";
    print(Branch.Else);
  }
  void print(const Region &Region) {
    Out << "region " << Region.Mark->Id << ", on device: " << toString(Region.OnDevice);
    for (const ScalarResult &Result : Region.Results)
      if (Result.Live)
        Out << ", result " << Result.Name;
    Out << "\n";
    print(Region.Body);
  }
  void print(const Call &Call) {
    Out << "call " << Call.Callee << (Call.Overlaps ? ", overlapping" : "");
    for (const Call::Argument &Size : Call.Sizes)
      Out << ", " << toString(Size.Size) << " = " << toString(Size.Value);
    Out << "\n";
    print(Call.Body);
  }
  void print(const Opaque &Opaque) {
    Out << "opaque '" << Opaque.Reason << "'" << (Opaque.Unbounded ? ", unbounded" : "");
    for (const Object *Target : Opaque.Reads)
      Out << ", reads " << name(Target);
    for (const Object *Target : Opaque.Writes)
      Out << ", writes " << name(Target);
    Out << "\n";
  }
  void print(const Alloc &Alloc) {
    Out << "alloc " << name(Alloc.Target) << ", "
        << (Alloc.Target->Bytes ? toString(*Alloc.Target->Bytes) : "?") << " bytes"
        << (Alloc.Target->Escapes ? ", escapes" : "") << "\n";
  }
  void print(const Free &Free) { Out << "free " << name(Free.Target) << "\n"; }
  void print(const Transfer &Transfer) {
    Out << "transfer " << name(Transfer.From) << " to " << name(Transfer.To) << ", "
        << toString(Transfer.Bytes) << " bytes, way " << static_cast<int>(Transfer.Way) << "\n";
  }
  void print(const Map &Map) {
    Out << "map phase " << static_cast<int>(Map.Request->When) << (Map.Request->To ? " to" : "")
        << (Map.Request->From ? " from" : "") << " " << name(Map.At) << ", " << toString(Map.Bytes)
        << " bytes\n";
  }
  void print(const Sync & /*Is*/) { Out << "sync\n"; }
  void print(const NewQueue &Made) { Out << "new queue " << toString(Made.Queue) << "\n"; }
  void print(const Wait &Wait) {
    Out << (Wait.Waiter ? "queue " + toString(*Wait.Waiter) : "host")
        << (Wait.Kind == WaitKind::Possible ? " may wait for " : " waits for ")
        << (Wait.Awaited ? "queue " + toString(*Wait.Awaited) : "all") << "\n";
  }
  void print(const Prefetch &Moved) {
    Out << "prefetch " << name(Moved.At) << ", " << toString(Moved.Bytes) << " bytes\n";
  }
  void print(const Fits &Fits) {
    Out << toString(Fits.Value) << " fits " << spelling(Fits.Ty) << "\n";
  }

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
