#include "analyzer/ir/Verify.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"
#include "analyzer/symbolic/Print.h"

namespace offload::ir {
namespace {

class Verifier {
public:
  explicit Verifier(const EffectTree &Tree) : Tree(Tree) {}

  void check(const Block &Nodes) {
    for (const Node &Subject : Nodes) {
      Here = Subject.Where;
      if (const auto *Repeated = Subject.as<Loop>()) {
        checkLoop(*Repeated);
        continue;
      }
      checkOwn(Subject);
      for (const Block *Child : children(Subject))
        check(*Child);
    }
  }

  std::vector<Remark> Faults;

private:
  void require(bool Holds, const llvm::Twine &Fault) {
    if (!Holds)
      Faults.push_back({Here, Fault.str()});
  }

  void checkValue(const Expr &Value) {
    if (Value.loops() & loopsFrom(Counters.size()))
      return require(false, "'" + toString(Value) + "' varies with a loop that is not around it");
    forEachAtom(Value, [&](const Expr &Atom) {
      if (Atom.hasRole(Symbol::Role::Counter))
        require(llvm::is_contained(Counters, Atom),
                "'" + toString(Atom) + "' is used outside its loop");
      return Atom.mentions(Symbol::Role::Counter);
    });
  }

  void checkObject(const Object *Target) {
    require(Target && Target->Id < Tree.Objects.size() && Target == &Tree.Objects[Target->Id],
            "an object is not the tree's own");
  }

  void checkPointer(const Pointer &At, const Expr &Bytes) {
    checkObject(At.Target);
    size_t Tables = 0;
    for (const Object *Rows = At.Target; Rows && Rows->Table; Rows = Rows->Table)
      ++Tables;
    require(At.Row.size() == Tables, "a pointer does not have one row for each table on its way");
    for (const Expr &Part :
         llvm::concat<const Expr>(At.Row, llvm::ArrayRef(At.Offset), llvm::ArrayRef(Bytes)))
      checkValue(Part);
  }

  void checkLoop(const Loop &Repeated) {
    require(Repeated.Depth == Counters.size(),
            "a loop's depth is not the number of loops around it");
    require(Repeated.Counter.hasRole(Symbol::Role::Counter) &&
                Repeated.Counter.loops() == loopBit(Repeated.Depth),
            "a loop's counter does not vary with just that loop");
    checkValue(Repeated.Begin);
    checkValue(Repeated.End);
    Counters.push_back(Repeated.Counter);
    check(Repeated.Body);
    Counters.pop_back();
  }

  void checkOwn(const Node &Subject) {
    if (const auto *Touch = Subject.as<Access>()) {
      checkPointer(Touch->At, Touch->Bytes);
    } else if (const auto *Choice = Subject.as<Branch>()) {
      checkValue(Choice->Condition);
    } else if (const auto *Marked = Subject.as<Region>()) {
      require(Marked->Mark, "a region has no mark");
      checkValue(Marked->OnDevice);
    } else if (const auto *Hidden = Subject.as<Opaque>()) {
      require(!Hidden->Reason.empty(), "an obstacle gives no reason");
      for (const Object *Target : llvm::concat<const Object *const>(Hidden->Reads, Hidden->Writes))
        checkObject(Target);
    } else if (const auto *Copy = Subject.as<Transfer>()) {
      require(Copy->Way != Direction::BySpaces && Copy->Way != Direction::OnHost,
              "a transfer has no device at either end");
      checkPointer(Copy->To, Copy->Bytes);
      checkPointer(Copy->From, Copy->Bytes);
    } else if (const auto *Mapped = Subject.as<Map>()) {
      require(Mapped->Request, "a map has no request");
      if (Mapped->At.Target)
        checkPointer(Mapped->At, Mapped->Bytes);
    } else if (const auto *Made = Subject.as<Alloc>()) {
      checkObject(Made->Target);
    } else if (const auto *Freed = Subject.as<Free>()) {
      checkObject(Freed->Target);
    }
  }

  const EffectTree &Tree;
  llvm::SmallVector<Expr, 8> Counters; ///< Of the loops around, outermost first.
  Location Here;
};

} // namespace

std::vector<Remark> findFaults(const EffectTree &Tree) {
  Verifier Checks(Tree);
  Checks.check(Tree.Body);
  return std::move(Checks.Faults);
}

} // namespace offload::ir
