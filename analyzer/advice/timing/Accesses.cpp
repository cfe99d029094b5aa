#include "analyzer/advice/timing/Accesses.h"

#include "analyzer/advice/timing/Wording.h"
#include "analyzer/polyhedral/Orderly.h"
#include "analyzer/symbolic/Algebra.h"

#include <numeric>

namespace offload::advice {
namespace {

using costmodel::Operation;
using Space = costmodel::Array::Space;

/// Rows behind a table of pointers are laid this many bytes apart for each byte of the table: far
/// enough not to overlap, and aligned as malloc aligns.
constexpr int64_t RowSpacing = (int64_t{1} << 24) + 2;

/// The pairs of \p Stores to one array whose distance is not a constant, counted up to \p
/// MostOverlapChecks.
unsigned overlapChecks(llvm::ArrayRef<const ir::Access *> Stores, unsigned MostOverlapChecks) {
  unsigned Pairs = 0;
  for (size_t Later = 0; Later < Stores.size() && Pairs <= MostOverlapChecks; ++Later)
    for (const ir::Access *Earlier : Stores.take_front(Later).take_back(MostOverlapChecks))
      Pairs += Earlier->At.Target == Stores[Later]->At.Target &&
               !(Earlier->At.Offset - Stores[Later]->At.Offset).constant();
  return Pairs;
}

/// For how many trips of \p Counter the floor or remainder \p Atom keeps its quotient.
std::optional<Expr> periodOf(const Expr &Atom, const Expr &Counter) {
  Expr Period = Atom.operand(1);
  forEachAtom(Atom.operand(0), [&](const Expr &Inner) {
    if (Inner.is(ExprKind::FloorDiv) && contains(Inner.operand(0), Counter))
      Period *= Inner.operand(1);
    return !Inner.symbol();
  });
  return contains(Atom.operand(0), Counter) && !(Period.loops() & Counter.loops())
             ? std::optional(Period)
             : std::nullopt;
}

/// Whether each trip of \p Counter moves \p Offset by \p Bytes, up or down.
bool stepsBy(const Expr &Offset, const Expr &Counter, double Bytes) {
  const Term *Own = nullptr;
  for (const Term &Part : Offset.terms())
    if (llvm::is_contained(Part.Factors, Counter) && std::exchange(Own, &Part))
      return false;
  return Own && Own->Factors.size() == 1 &&
         toDouble(abs(Own->Coefficient)) == Bytes * toDouble(Offset.denominator()) &&
         isLinearIn(Offset, Counter);
}

/// The bytes by which \p Offset moves if each of its data grows by one.
Expr dataStepOf(const Expr &Offset, LoopMask Nest) {
  Expr Step = 0;
  for (Term Part : Offset.terms()) {
    const size_t Factors = Part.Factors.size();
    llvm::erase_if(Part.Factors, [&](const Expr &Factor) { return dataLoops(Factor, Nest); });
    Part.Coefficient = llvm::abs(Part.Coefficient);
    if (Part.Factors.size() < Factors)
      Step += Expr::polynomial({Part});
  }
  return Step;
}

/// The bytes over which the data in \p Offset can move it, by its masks and types.
std::optional<Expr> reachOf(const Expr &Offset, LoopMask Nest) {
  Expr Reach = 0;
  for (const Term &Term : Offset.terms()) {
    if (llvm::none_of(Term.Factors, [&](const Expr &Factor) { return dataLoops(Factor, Nest); }))
      continue;
    Expr Product = llvm::abs(Term.Coefficient);
    for (const Expr &Factor : Term.Factors) {
      const SymbolRef &Head = Factor.symbol();
      if (!dataLoops(Factor, Nest))
        Product *= Factor;
      else if (Factor.is(ExprKind::Mod) && !dataLoops(Factor.operand(1), Nest))
        Product *= Factor.operand(1);
      else if (Head && Head->Limits && Head->Limits->Least >= INT16_MIN &&
               Head->Limits->Most <= UINT16_MAX)
        Product *= Head->Limits->Most - Head->Limits->Least + 1;
      else
        return std::nullopt;
    }
    Reach += Product;
  }
  return Reach;
}

} // namespace

void Accesses::enter(const ir::Loop &Source, const TripCount &Trips) {
  Level &Made = Loops.emplace_back(
      Level{&Source, Trips.Begin.loops(), Trips.IsAdjacent ? 0 : dataLoops(Source.Begin, Nest)});
  std::vector<const ir::Access *> Stores;
  ir::walk(Source.Body, [&](ir::Path At) {
    const auto *Barrier = At.back()->as<ir::Sync>();
    Made.HasBarrier |= Barrier && Barrier->Scope != ir::SyncScope::SubGroup;
    const auto *Touch = At.back()->as<ir::Access>();
    if (!Touch || !Touch->At.Target || Touch->Scalar)
      return true;
    Made.Touched.try_emplace(Touch->At.Target, Touch);
    if (Touch->Write)
      Stores.push_back(Touch);
    return true;
  });
  const auto MostChecks = static_cast<unsigned>(Facts[FactKind::OverlapChecks].Number.Value);
  Made.AllowsVectors = overlapChecks(Stores, MostChecks) <= MostChecks;
  for (const ir::Access *Store : Stores) {
    llvm::SmallDenseSet<Expr, 2> &Offsets = Made.Stored[Store->At.Target];
    if (Store->At.Offset.loops() & loopBit(Source.Depth))
      Offsets.insert(Store->At.Offset);
  }
}

unsigned Accesses::arrayOf(const ir::Object &Target) {
  auto [Entry, IsNew] = ArrayIndex.try_emplace(&Target, Out.Arrays.size());
  if (IsNew) {
    CodeArray &Made = Out.Arrays.emplace_back(CodeArray{&Target});
    if (Placed.of(Target) == Storage::Group)
      Made.AddressSpace = Space::Group;
    else if (Placed.of(Target) == Storage::Thread)
      Made.AddressSpace = Space::Thread;
    // Of a device's globals, only those in constant memory are out of every store's reach.
    Made.IsConstant = Target.Kind == ir::Object::Storage::Global && Target.Restrict &&
                      Target.AddressSpace == ir::Space::Device;
    if (Target.Bytes && Target.Kind != ir::Object::Storage::Rows &&
        !dataLoops(*Target.Bytes, Nest) && !llvm::is_contained(Subject.InBlocks, &Target))
      Made.Bytes = Table.add(*Target.Bytes);
  }
  return Entry->second;
}

bool Accesses::mayOverlap(const ir::Access &One, const ir::Access &Other) const {
  auto IsApart = [&](const ir::Access &Access) {
    return ((Access.Restrict || Access.At.Target->Restrict) && Subject.Arrays != Overlap::All) ||
           Placed.of(*Access.At.Target) != Storage::Global;
  };
  // C lets only characters alias other types.
  const bool TypesDiffer =
      One.Ty.Bytes > 1 && Other.Ty.Bytes > 1 && numberOf(One.Ty) != numberOf(Other.Ty);
  return Subject.Arrays != Overlap::None && !IsApart(One) && !IsApart(Other) && !TypesDiffer;
}

/// The loops in which \p Touch must be repeated although its address may stay the same.
LoopMask Accesses::pinnedIn(const ir::Access &Touch) const {
  LoopMask Pinned = 0;
  for (const Level &Around : Loops) {
    auto Conflicts = [&](const auto &Other) {
      const auto Stored = Around.Stored.find(Other.first);
      if (Other.first != Touch.At.Target)
        return (Touch.Write || Stored != Around.Stored.end()) && mayOverlap(*Other.second, Touch);
      return Stored != Around.Stored.end() &&
             Stored->second.size() > Stored->second.count(Touch.At.Offset);
    };
    if ((Around.HasBarrier && Placed.of(*Touch.At.Target) != Storage::Thread) ||
        (Subject.Arrays == Overlap::None ? Conflicts(std::pair(Touch.At.Target, &Touch))
                                         : llvm::any_of(Around.Touched, Conflicts)))
      Pinned |= loopBit(Around.Source->Depth);
  }
  return Pinned;
}

std::optional<unsigned> Accesses::storeBefore(const ir::Access &Load) const {
  std::optional<unsigned> Last;
  if (Subject.Arrays == Overlap::None)
    return Last;
  for (const auto &[Store, Index] : llvm::make_second_range(LastStore))
    if (Store->At.Target == Load.At.Target ? !(Store->At.Offset - Load.At.Offset).constant()
                                           : mayOverlap(*Store, Load))
      Last = std::max(Last.value_or(0), Index);
  return Last;
}

void Accesses::add(const ir::Access &Touch, const Location &Where) {
  const bool Atomic = Touch.Atomic || (Touch.Update != ir::Op::None &&
                                       llvm::is_contained(Subject.Contended, Touch.At.Target));
  Out.Privatises |= Atomic && !Touch.Atomic;
  const int64_t Piece = pieceOf(Touch);
  const bool IsBlock = !Touch.Bytes.constant() || *Touch.Bytes.constant() > Piece;
  const bool Repeats =
      !Touch.Write && !IsBlock && !Touch.Value.constant() && Numbered.isKnown(Touch.Value);
  if (!Touch.At.Target || (Touch.Scalar && !Atomic) || Repeats ||
      (Atomic && !Touch.Write && Touch.Update != ir::Op::None))
    return;
  Values::Inputs From;
  if (Touch.Write)
    Numbered.need(Touch.Value, From);
  if (const Storage Storage = Placed.of(*Touch.At.Target);
      Storage == Storage::Registers || (Storage == Storage::Table && Touch.Write))
    return keepInRegisters(Touch, From);
  Expr Offset = Touch.At.Offset;
  for (const Expr &Row : Touch.At.Row)
    Offset += Row * RowSpacing;
  if (llvm::is_contained(Subject.InBlocks, Touch.At.Target))
    for (const ir::Loop *Thread : Subject.Threads)
      Offset += Thread->Counter * *Touch.At.Target->Bytes;
  if (IsBlock)
    Offset += openPieces(Touch.Bytes, Piece, Where) * Piece;

  const unsigned Array = arrayOf(*Touch.At.Target);
  Numbered.needAddress(Array, Numbered.asLoaded(Offset), From);
  Out.Arrays[Array].MovesOutside |= (Offset.loops() & ~Nest) != 0;
  if (!Touch.Write)
    Numbered.needGuard(From);
  const LoopMask Pinned = Atomic || IsBlock ? Nest : pinnedIn(Touch);
  const Operation Opcode =
      !Touch.Write ? Operation::Load : (Atomic ? Operation::Atomic : Operation::Store);
  const unsigned Index =
      Numbered.emit({Opcode, numberOf(Touch.Ty)}, Numbered.scopeFor(Offset.loops() | Pinned),
                    Offset.loops(), From);
  CodeInstruction &Made = Out.Instructions[Index];
  Made.Where = Where;
  Made.Pinned = Pinned | Touch.Value.loops();
  Made.Known.Touches = {Array, IsBlock ? static_cast<double>(Piece)
                                       : std::max(1.0, toDouble(*Touch.Bytes.constant()))};
  if (Touch.Write)
    LastStore[Touch.At.Target] = {&Touch, Index};
  else
    Made.Known.After = storeBefore(Touch);
  placeAccess(Made, roughly(Offset, Nest));
  if (IsBlock)
    Numbered.close();
  else if (!Atomic)
    linkAccess(Touch, Index, Pinned);
}

/// An element of an array in registers is there as soon as the value that was stored in it.
void Accesses::keepInRegisters(const ir::Access &Touch, const Values::Inputs &Stored) {
  const ir::Object &Array = *Touch.At.Target;
  if (Placed.of(Array) == Storage::Registers) {
    LiveRange &Range = InRegisters.try_emplace(&Array, ++RegisterAccesses).first->second;
    Range.Last = RegisterAccesses;
    Range.HoldsValues |= Touch.Write && (Touch.Bulk || (Touch.Value.loops() & Nest));
  }
  const unsigned Around = innermostLoop();
  const ir::Loop *Source = Out.Scopes[Around].Source;
  const bool Stays = Source && !(Touch.At.Offset.loops() & loopBit(Source->Depth));
  const std::pair Element(&Array, Touch.At.Offset);
  const auto Known = Loaded.find(Element);
  const bool IsFromLoop = Known != Loaded.end() && Out.Instructions[Known->second].Scope >= Around;
  if (Touch.Write && !Stored.empty()) {
    if (Stays && IsFromLoop && Out.Instructions[Known->second].Known.Count == 0)
      Numbered.carry(Around, {Known->second, Stored.front()});
    Loaded[Element] = Stored.front();
  } else if (!Touch.Write && Stays && !IsFromLoop &&
             (Touch.Value.loops() & loopBit(Source->Depth))) {
    // The trip before has left it.
    Numbered.define(Touch.Value, Loaded[Element] = Numbered.emit({.Count = 0}, Around, Nest, {}));
  } else if (!Touch.Write && Known != Loaded.end()) {
    Numbered.define(Touch.Value, Known->second);
  }
}

unsigned Accesses::innermostLoop() const {
  unsigned Around = Numbered.Current;
  while (Around != 0 && !Out.Scopes[Around].isLoop())
    Around = Out.Scopes[Around].Parent;
  return Around;
}

double Accesses::mostBytesInRegisters() const {
  std::vector<double> Change(RegisterAccesses + 2);
  for (const auto &[Array, Range] : InRegisters) {
    const double Bytes = Range.HoldsValues ? toDouble(*Array->Bytes->constant()) : 0;
    Change[Range.First] += Bytes;
    Change[Range.Last + 1] -= Bytes;
  }
  double Live = 0, Most = 0;
  for (const double Bytes : Change)
    Most = std::max(Most, Live += Bytes);
  return Most;
}

/// A kernel moves a record in pieces of its alignment, which only a vector type raises above that
/// of a double.
int64_t Accesses::pieceOf(const ir::Access &Touch) const {
  const int64_t Bytes = Touch.Bytes.smallConstant().value_or(0);
  if (!Subject.AsWritten || !Touch.Bulk || Bytes <= 0 ||
      (Bytes <= WidestAccess && llvm::isPowerOf2_64(Bytes)))
    return WidestAccess;
  return std::gcd(Bytes, int64_t{sizeof(double)});
}

/// Opens a loop over the pieces of a block, and returns its counter.
Expr Accesses::openPieces(const Expr &Bytes, int64_t Piece, const Location &Where) {
  // Defining a counter twice would make the table forget the others of the nest.
  const Expr Counter(std::make_shared<Symbol>(Symbol{.Id = uint64_t{INT64_MAX} - Table.counters(),
                                                     .Kind = Symbol::Role::Counter,
                                                     .Name = "piece",
                                                     .Loops = Nest}));
  Scope Made{.Kind = ScopeKind::Loop, .Where = Where, .Per = Table.add(1)};
  if (dataLoops(Bytes, Nest)) {
    const Fact &Taken = Facts[FactKind::RowLength];
    Made.Value = Table.add(1);
    Made.Share = Taken.Number;
    addGuesses(Out.Guesses, Guess{Where,
                                  "a block's length depends on data, and is taken as " +
                                      inBytes(Taken.Number.Value * static_cast<double>(Piece)),
                                  Taken});
  } else {
    Out.noteSizes(Bytes, Nest);
    Made.Value = Table.add(ceilDiv(Bytes, Piece));
    Made.Varies = (Bytes.loops() & Nest) != 0;
  }
  Made.Position = Table.defineCounter(Counter, Table.add(0), Made.Value);
  Made.Known.FixedTrips = Bytes.constant().has_value();
  Numbered.open(std::move(Made));
  return Counter;
}

void Accesses::placeAccess(CodeInstruction &Made, const Expr &Offset) {
  const Expr Regular = withoutData(Offset, Nest);
  Made.Offset = Table.add(Regular);
  Made.Scatters = dataLoops(Offset, Nest);
  Made.Picked = Nest;
  notePicks(Made, Offset);
  // A counter moves with whatever its first value moves with.
  for (const Level &Start : llvm::reverse(Loops)) {
    const ir::Loop *Around = Start.Source;
    if (stepsBy(Regular, Around->Counter, Made.Known.Touches.Bytes))
      Made.Along = Around;
    const LoopMask Own = loopBit(Around->Depth);
    if (Made.Scatters & Own)
      Made.Scatters |= Start.Moves & Nest;
    if (Made.Moves & Own) {
      notePicks(Made, Around->Begin);
      Made.Scatters |= Start.Scatters;
      Made.Moves |= Start.Moves | Start.Scatters;
    }
  }
  CodeArray &Array = Out.Arrays[Made.Known.Touches.Array];
  Made.IsOrderly = dataLoops(Offset, Nest) && polyhedral::isOrderly(*Subject.Ctx, Offset, Nest);
  if (Made.Scatters && Array.AddressSpace == Space::Global)
    addGuesses(Out.Guesses,
               Guess{Made.Where,
                     "where '" + Array.Target->Name +
                         "' is touched depends on data; the places are taken to be " +
                         (Made.IsOrderly ? "in order, as the indices are filled" : "random"),
                     {"scatter"}});
  if (dataLoops(Offset, Nest)) {
    Made.DataStep = Table.add(dataStepOf(Offset, Nest));
    if (const std::optional<Expr> Reach = reachOf(Offset, Nest))
      Made.Reach = Table.add(*Reach);
  }
  notePeriods(Regular);
}

void Accesses::notePicks(CodeInstruction &Made, const Expr &Value) {
  constexpr unsigned VersionOfLoad = 1;
  forEachAtom(Value, [&](const Expr &Atom) {
    if (!dataLoops(Atom, Nest) || !Atom.symbol())
      return dataLoops(Atom, Nest) != 0;
    if (!Atom.is(ExprKind::Load)) {
      Made.Picked &= ~Atom.loops();
      return false;
    }
    for (const auto &[Index, Subscript] : llvm::enumerate(Atom.operands())) {
      // Memory that a thread's own loop rewrites gives other data at the same place.
      if (Index == VersionOfLoad) {
        Made.Picked &= ~Subscript.loops();
        continue;
      }
      Made.Picks.push_back(Table.add(withoutData(Subscript, Nest)));
      notePicks(Made, Subscript);
    }
    return false;
  });
}

void Accesses::notePeriods(const Expr &Offset) {
  if (Subject.Threads.empty())
    return;
  forEachAtom(Offset, [&](const Expr &Atom) {
    if (Atom.is(ExprKind::FloorDiv) || Atom.is(ExprKind::Mod))
      for (Scope &Scope : Out.Scopes)
        if (const auto Period = Scope.Kind == ScopeKind::Threads
                                    ? periodOf(Atom, Scope.Source->Counter)
                                    : std::nullopt)
          Scope.Periods.push_back(Table.add(*Period));
    return !Atom.symbol();
  });
}

/// Finds the values that trips hand on through memory: a[k] += x, or a[i] = f(a[i - 1]).
void Accesses::linkAccess(const ir::Access &Touch, unsigned Index, LoopMask Pinned) {
  const unsigned Around = innermostLoop();
  const ir::Loop *Source = Out.Scopes[Around].Source;
  if (!Touch.Write) {
    const bool Hoisted = Out.Instructions[Index].Scope < Around;
    const unsigned Head = Hoisted && (Touch.Value.loops() & loopBit(Source->Depth))
                              ? Numbered.emit({.Count = 0}, Around, Nest, {})
                              : Index;
    Numbered.define(Touch.Value, Head);
    Numbered.noteLoad(Touch);
    Loaded[{Touch.At.Target, Touch.At.Offset}] = Head;
    if (Subject.Arrays != Overlap::None && Source && (Pinned & loopBit(Source->Depth)))
      Out.Scopes[Around].Known.InOrder = true;
    return;
  }
  if (!Source)
    return;
  const Expr Before =
      substitute(Touch.At.Offset, Source->Counter, Source->Counter + (Source->Descending ? 1 : -1));
  const auto Head = Loaded.find({Touch.At.Target, Before});
  Values::Inputs Next;
  Numbered.need(Touch.Value, Next);
  if (Head == Loaded.end() || Next.empty() || dataLoops(Before, Nest))
    return;
  Numbered.carry(Around, {Head->second, Next.front()});
  Out.Scopes[Around].Known.Vectorisable = false;
}

} // namespace offload::advice
