//===- Declared.cpp - The bytes that a program copies as it is written ----===//

#include "analyzer/residency/Declared.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency {
namespace {

using polyhedral::Context;

bool dependsOnRun(const Expr &Condition, const Bindings &Sizes) {
  return Sizes.apply(Condition).hasData();
}

void qualify(Quantity &Figure, const DataOp &Copy, bool Guessed) {
  if (Guessed)
    Figure.weaken(Bound::Upper, {Copy.node().Where,
                                 "whether '" + Copy.name() + "' is copied here depends on data"});
  if (Copy.Imprecision)
    Figure.weaken(Bound::Upper, *Copy.Imprecision);
  if (Copy.Assumption)
    Figure.Assumptions.push_back(*Copy.Assumption);
}

/// \p Measure gives the sum of a value over the copies to one side.
ArrayTraffic trafficOf(const DataOp &Copy,
                       llvm::function_ref<Quantity(Side, const Expr &)> Measure) {
  ArrayTraffic Moved{.Target = Copy.Device.Target};
  if (Copy.Host.Target)
    Moved.HostSide = Copy.Host.Target->AddressSpace;
  // The rows of a strided copy are one call.
  Expr Calls = 1;
  for (const ir::Node *Around : Copy.Path)
    if (!Copy.Request && repeatsRowsOf(*Around, Copy.node()))
      Calls = both(Calls, equal(Around->as<ir::Loop>()->Counter, Around->as<ir::Loop>()->Begin));
  if (Copy.CopiesIn != 0) {
    Moved.BytesIn = Measure(Side::Device, Copy.Bytes);
    Moved.CopiesIn = Measure(Side::Device, Calls);
  }
  if (Copy.CopiesOut != 0) {
    Moved.BytesOut = Measure(Side::Host, Copy.Bytes);
    Moved.CopiesOut = Measure(Side::Host, Calls);
  }
  return Moved;
}

bool copies(const DataOp &Copy) { return Copy.CopiesIn != 0 || Copy.CopiesOut != 0; }

/// Whether what \p Copy moves in one execution of its first \p Outer nodes differs between them.
bool variesOutside(const DataOp &Copy, Side Where, size_t Outer) {
  LoopMask Loops = Copy.Bytes.loops() | Copy.copiesTo(Where).loops();
  for (const ir::Node *Node : ir::Path(Copy.Path).drop_front(Outer)) {
    if (const auto *Choice = Node->as<ir::Branch>())
      Loops |= Choice->Condition.loops();
    if (const auto *Repeated = Node->as<ir::Loop>())
      Loops |= Repeated->Begin.loops() | Repeated->End.loops();
  }
  return Copy.copiesTo(Where) != 0 && (Loops & loopsOn(ir::Path(Copy.Path).take_front(Outer)));
}

/// Calls \p Visit with each Call on \p At, null for the root, and the length of the path up to it.
void forEachFrame(ir::Path At, llvm::function_ref<void(const ir::Node *, size_t)> Visit) {
  Visit(nullptr, 0);
  for (const auto [Index, Node] : llvm::enumerate(At))
    if (Node->as<ir::Call>())
      Visit(Node, Index + 1);
}

void measureCalls(Context &Ctx, const MappingTable &Table, DeclaredTraffic &Out) {
  llvm::DenseMap<const ir::Node *, std::array<unsigned, 2>> Varying;
  for (const DataOp &Copy : llvm::make_second_range(Table.Steps)) {
    if (!copies(Copy))
      continue;
    forEachFrame(Copy.Path, [&](const ir::Node *Frame, size_t Outer) {
      Traffic &Total = Out.Calls[Frame];
      Total.add(trafficOf(Copy, [&](Side Where, const Expr &Value) {
        return sumOverCopies(Ctx, Copy, Where, Value, Outer);
      }));
      // Each copy was taken at its own largest, which need not be in the same call.
      for (const Side Where : {Side::Host, Side::Device})
        if (variesOutside(Copy, Where, Outer) && ++Varying[Frame][Where == Side::Device] == 2)
          (Where == Side::Device ? Total.BytesIn : Total.BytesOut)
              .weaken(Bound::Upper, {Frame->Where, "the copies differ from call to call"});
    });
  }
}

/// Code that was not followed may copy too.
void noteHiddenCopies(const ir::EffectTree &Tree, const MappingTable &Table, DeclaredTraffic &Out) {
  ir::walk(Tree.Body, [&](ir::Path At) {
    if (involvesDevice(*At.back()))
      forEachFrame(At, [&](const ir::Node *Frame, size_t) { Out.Calls.try_emplace(Frame); });
    const auto *Skipped = At.back()->as<ir::Opaque>();
    if (Skipped && Skipped->HidesDevice)
      forEachFrame(At, [&](const ir::Node *Frame, size_t) {
        Out.Calls[Frame].weaken(Bound::Unknown, {At.back()->Where, Skipped->Reason});
      });
    return true;
  });
  for (const ir::Node *Begun : Table.NeverEnded)
    forEachFrame(Table.find(*Begun)->Path, [&](const ir::Node *Frame, size_t) {
      Out.Calls[Frame].BytesOut.weaken(Bound::Unknown,
                                       {Begun->Where, "this buffer is not seen to be destroyed"});
    });
  if (Table.GaveUp)
    for (auto *Figures : {&Out.Calls, &Out.Launches})
      for (Traffic &Total : llvm::make_second_range(*Figures))
        Total.weaken(Bound::Unknown, *Table.GaveUp);
}

/// Decides which kernel each copy belongs to.
class Attributor {
public:
  Attributor(Context &Ctx, const MappingTable &Table) : Ctx(Ctx), Table(Table) {}

  void run(const ir::EffectTree &Tree, DeclaredTraffic &Out) {
    ir::walk(Tree.Body, [&](ir::Path At) {
      if (isKernel(*At.back())) {
        visitKernel(At);
        return false;
      }
      if (const DataOp *Copy = Table.find(*At.back()))
        visitCopy(*Copy);
      return true;
    });
    for (const Kernel &Kernel : Kernels)
      Out.Launches[Kernel.Path.back()] = measure(Kernel);
  }

private:
  struct Kernel {
    std::vector<const ir::Node *> Path;
    std::vector<const DataOp *> Copies;
  };

  void visitKernel(ir::Path At) {
    Kernel &Launched = Kernels.emplace_back(Kernel{At.vec()});
    ir::walk(At.back()->as<ir::Region>()->Body, [&](ir::Path Inside) {
      const ir::Node &Node = *Inside.back();
      if (const DataOp *Copy = Table.find(Node)) {
        Launched.Copies.push_back(Copy);
        if (Copy->isTracked() && Copy->Request->From)
          LastWriter[Copy->Device.Target] = &Launched;
      }
      if (const auto *Touch = Node.as<ir::Access>())
        use(Launched, Touch->At.Target);
      if (const auto *Skipped = Node.as<ir::Opaque>())
        for (const ir::Object *Target :
             llvm::concat<const ir::Object *const>(Skipped->Reads, Skipped->Writes))
          use(Launched, Target);
      return true;
    });
    for (const DataOp *Acquired : std::exchange(Acquires, {})) {
      Launched.Copies.push_back(Acquired);
      if (Acquired->Request->From)
        LastWriter[Acquired->Device.Target] = &Launched;
    }
  }

  void use(Kernel &Launched, const ir::Object *Target) {
    LastUser[Target] = &Launched;
    if (const auto Waiting = Uploads.find(Target); Waiting != Uploads.end()) {
      for (const DataOp *Upload : Waiting->second)
        giveIfInSameLoops(Launched, *Upload);
      Uploads.erase(Waiting);
    }
  }

  void visitCopy(const DataOp &Copy) {
    const ir::Object *Target = Copy.Device.Target;
    if (Copy.is(ir::MapRequest::Phase::AcquireOnDevice))
      Acquires.push_back(&Copy);
    else if (Copy.isTracked() && LastWriter.contains(Target))
      LastWriter[Target]->Copies.push_back(&Copy);
    else if (!Copy.Request && Copy.CopiesIn != 0)
      Uploads[Target].push_back(&Copy);
    else if (!Copy.Request && LastUser.contains(Target))
      giveIfInSameLoops(*LastUser[Target], Copy);
  }

  static size_t sharedDepth(const Kernel &Launched, const DataOp &Copy) {
    return llvm::mismatch(Launched.Path, Copy.Path).first - Launched.Path.begin();
  }

  /// Whether each of \p Loops is part of the call that copies, as the rows of a pitched copy are.
  static bool areOwnLoops(ir::Path Loops, const DataOp &Copy) {
    return llvm::all_of(Loops, [&](const ir::Node *Node) {
      return !Node->as<ir::Loop>() || Node->Where == Copy.node().Where;
    });
  }

  static void giveIfInSameLoops(Kernel &Launched, const DataOp &Copy) {
    const size_t Shared = sharedDepth(Launched, Copy);
    if (!loopsOn(ir::Path(Launched.Path).drop_front(Shared)) &&
        areOwnLoops(ir::Path(Copy.Path).drop_front(Shared), Copy))
      Launched.Copies.push_back(&Copy);
  }

  /// For one launch; it may mention the counters of the loops around the kernel.
  Quantity perLaunch(const Kernel &Launched, const DataOp &Copy, Side Where, const Expr &Value) {
    const size_t Shared = sharedDepth(Launched, Copy);
    const ir::Path Below = ir::Path(Copy.Path).drop_front(Shared);
    if (loopsOn(Below) && (Shared == Launched.Path.size() || areOwnLoops(Below, Copy)))
      return sumOverCopies(Ctx, Copy, Where, Value, Shared);
    Expr Condition = Copy.copiesTo(Where);
    for (const auto [Parent, Child] : llvm::zip(Below, Below.drop_front()))
      if (Parent->as<ir::Branch>())
        Condition = both(Condition, conditionFor(*Parent, *Child));
    const bool Guessed =
        dependsOnRun(Condition, Ctx.sizes()) || (Condition.loops() & loopsOn(Below));
    Quantity Figure = Quantity::exact(Guessed ? Value : Value * Condition, Ctx.sizes());
    qualify(Figure, Copy, Guessed);
    return Figure;
  }

  Traffic measure(const Kernel &Launched) {
    Traffic Moved;
    for (const DataOp *Copy : Launched.Copies)
      if (copies(*Copy))
        Moved.add(trafficOf(*Copy, [&](Side Where, const Expr &Value) {
          return perLaunch(Launched, *Copy, Where, Value);
        }));
    auto TakeLargest = [&](std::initializer_list<Quantity *> Figures) {
      for (Quantity *Figure : Figures)
        if (Figure->Formula.loops())
          *Figure = polyhedral::largestOverExecutions(Ctx, Launched.Path, *Figure);
    };
    TakeLargest({&Moved.BytesIn, &Moved.BytesOut});
    for (ArrayTraffic &Array : Moved.Arrays)
      TakeLargest({&Array.BytesIn, &Array.BytesOut, &Array.CopiesIn, &Array.CopiesOut});
    return Moved;
  }

  Context &Ctx;
  const MappingTable &Table;
  std::deque<Kernel> Kernels;
  std::vector<const DataOp *> Acquires; ///< Waiting for their kernel, as are the uploads.
  llvm::DenseMap<const ir::Object *, std::vector<const DataOp *>> Uploads;
  llvm::DenseMap<const ir::Object *, Kernel *> LastUser, LastWriter;
};

} // namespace

Quantity sumOverCopies(Context &Ctx, const DataOp &Copy, Side Where, const Expr &Value,
                       size_t Outer) {
  const Expr &Condition = Copy.copiesTo(Where);
  const bool Guessed = dependsOnRun(Condition, Ctx.sizes());
  Quantity Sum =
      polyhedral::sumOverExecutions(Ctx, Copy.Path, Guessed ? Value : Value * Condition, Outer);
  qualify(Sum, Copy, Guessed);
  return Sum;
}

DeclaredTraffic measureDeclared(Context &Ctx, const ir::EffectTree &Tree,
                                const MappingTable &Table) {
  DeclaredTraffic Out;
  Out.Calls.try_emplace(nullptr);
  measureCalls(Ctx, Table, Out);
  Attributor(Ctx, Table).run(Tree, Out);
  noteHiddenCopies(Tree, Table, Out);
  return Out;
}

} // namespace offload::residency
