#include "analyzer/advice/timing/Storage.h"

#include "analyzer/advice/timing/DataDependence.h"
#include "analyzer/advice/timing/Formulas.h"
#include "analyzer/ir/RunTimeOperand.h"

namespace offload::advice {

bool endsAtRunTime(const ir::Loop &Subject) {
  // The loop's own test is the first comparison of a trip.
  for (const ir::Node &Node : Subject.Body)
    if (const auto *Step = Node.as<ir::Work>(); Step && ir::isComparison(Step->Opcode))
      return Step->Function == ir::RunTimeOperand;
  return false;
}

const ir::Work *runTimeStep(const ir::Loop &Subject) {
  for (const ir::Node &Node : llvm::reverse(Subject.Body))
    if (const auto *Step = Node.as<ir::Work>())
      return Step->Opcode == ir::Op::Add && Step->Function == ir::RunTimeOperand &&
                     !Step->Result.dataLoops()
                 ? Step
                 : nullptr;
  return nullptr;
}

const ir::Dialect &dialectOf(const Launch &Subject) {
  for (const ir::Node *Node : llvm::reverse(Subject.Path))
    if (const auto *Marked = Node->as<ir::Region>(); Marked && Subject.AsWritten)
      return ir::dialectOf(Marked->Mark->Model);
  return ir::dialectOf("");
}

/// The trips of \p Subject that a compiler would have to copy, if it knows a limit to them.
static std::optional<Expr> lengthToUnroll(const ir::Loop &Subject, bool AsWritten) {
  const Expr Length = Subject.End - Subject.Begin;
  if (Length.is(ExprKind::Min))
    for (const Expr &Limit : Length.operands())
      if (Limit.constant())
        return Limit;
  return AsWritten && endsAtRunTime(Subject) ? std::nullopt : std::optional(Length);
}

/// The loops along \p Inside that a compiler could unroll whole, so as to be rid of \p Wanted.
static LoopMask unrollable(ir::Path Inside, LoopMask Wanted, double MostCopies, bool AsWritten) {
  Inside = Inside.drop_until([&](const ir::Node *Node) {
    return Node->as<ir::Loop>() && (Wanted & loopBit(Node->as<ir::Loop>()->Depth));
  });
  LoopMask Found = 0;
  double Copies = 1, Trips = 1;
  for (const ir::Node *Node : Inside) {
    const auto *Loop = Node->as<ir::Loop>();
    if (const std::optional<Expr> Length = Loop ? lengthToUnroll(*Loop, AsWritten) : std::nullopt;
        Length && llvm::all_of(leavesOf(*Length), [&](const Expr &Leaf) {
          return Leaf.hasRole(Symbol::Role::Counter) && (Leaf.loops() & Found);
        })) {
      Found |= loopBit(Loop->Depth);
      // The inner loop of a triangle is taken to be as long as the outer.
      if (const std::optional<Integer> Fixed = Length->constant())
        Trips = toDouble(*Fixed);
      Copies *= Trips;
    }
  }
  return Copies <= MostCopies ? Found : 0;
}

static Storage storageFor(const ir::Access &Touch, ir::Path Inside, bool AsWritten, LoopMask Nest,
                          const FactTable &Facts) {
  if (AsWritten && llvm::any_of(Inside, [](const ir::Node *Node) {
        return Node->as<ir::Loop>() && Node->as<ir::Loop>()->DeclaredParallel;
      }))
    return Storage::Group;
  const std::optional<Expr> &Bytes = Touch.At.Target->Bytes;
  const bool Small = Bytes && Bytes->constant() &&
                     toDouble(*Bytes->constant()) <= Facts[FactKind::RegisterArray].Number.Value;
  const double MostCopies = Facts[FactKind::UnrolledTrips].Number.Value;
  const LoopMask Used = Touch.At.Offset.loops() & Nest;
  // The bounds of a triangle's inner loop need the outer one unrolled too.
  const LoopMask Unrolled = unrollable(Inside, Used, MostCopies, AsWritten) |
                            unrollable(Inside, Nest, MostCopies, AsWritten);
  return Small && !dataLoops(Touch.At.Offset, Nest) && !(Used & ~Unrolled) ? Storage::Registers
                                                                           : Storage::Thread;
}

/// Whether \p Write, which follows \p Before, is a part of an initialiser that every thread has.
static bool writesConstant(const ir::Access &Write, const ir::Access *Before, ir::Path Inside) {
  const bool Copies =
      Write.Bytes != Write.Ty.Bytes && Before && !Before->Write && Before->Bytes == Write.Bytes;
  return Inside.size() == 1 && Write.At.Offset.constant() && !Write.Value.loops() && !Copies;
}

ArrayStorage::ArrayStorage(const Launch &Subject, LoopMask Nest, const FactTable &Facts)
    : SharesTables(!dialectOf(Subject).ThreadsCopyTables) {
  const ir::Access *Before = nullptr;
  for (const ir::Block *Body : ir::children(*Subject.Path.back()))
    ir::walk(*Body, [&](ir::Path At) {
      // Scratch that serial code takes from the heap is memory like any other.
      if (const auto *Made = At.back()->as<ir::Alloc>();
          Made && (Made->Target->Kind == ir::Object::Storage::Local || !Subject.Threads.empty()))
        Objects[Made->Target].Depth = At.size() - 1;
      const auto *Touch = At.back()->as<ir::Access>();
      if (!Touch)
        return true;
      if (auto Found = Objects.find(Touch->At.Target); Found != Objects.end()) {
        Declared &Own = Found->second;
        const ir::Path Inside = At.drop_front(std::min(Own.Depth, At.size()));
        Own.Kind = std::max(Own.Kind, storageFor(*Touch, Inside, Subject.AsWritten, Nest, Facts));
        Own.Constant &= !Touch->Write || writesConstant(*Touch, Before, Inside);
      }
      Before = Touch;
      return true;
    });
}

Storage ArrayStorage::of(const ir::Object &Target) const {
  if (Target.AddressSpace == ir::Space::Group)
    return Storage::Group;
  const Declared Own = Objects.lookup_or(&Target, {Storage::Global});
  return Own.Kind == Storage::Thread && Own.Constant && SharesTables ? Storage::Table : Own.Kind;
}

} // namespace offload::advice
