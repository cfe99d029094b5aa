//===- Runtime.cpp - What a runtime does for one map ----------------------===//

#include "analyzer/residency/Runtime.h"
#include "analyzer/residency/Survey.h"

namespace offload::residency {
namespace {

using Phase = ir::MapRequest::Phase;
using enum Mapping::Cell;

Expr when(bool Flag, const Expr &Condition = 1) { return Flag ? Condition : 0; }

class MapCall {
public:
  MapCall(const ir::EffectTree &Tree, const Bindings &Sizes, ir::Path At, Mappings &State)
      : Tree(Tree), Order(Sizes, At), Node(*At.back()), Asked(*Node.as<ir::Map>()),
        Request(*Asked.Request), State(State) {
    Done = {.Path = At.vec(),
            .Request = &Request,
            .Host = Asked.At,
            .Device = Asked.At,
            .Bytes = Asked.Bytes,
            .Storage = {Asked.At.Offset, Asked.At.Offset + Asked.Bytes}};
  }

  DataOp perform(bool MappedBefore, llvm::ArrayRef<DataOp *> Earlier) {
    const ir::Object *Target = Asked.At.Target;
    if (Tree.UnifiedMemory && !Done.isTracked() && !Request.Private)
      return Done;
    if (Asked.Bytes == 0) {
      if (Target && !Request.Implicit && !Request.Private && !Done.isTracked())
        countEmptySection();
    } else if (Request.Private)
      Done.CopiesIn = when(Request.To);
    else if (!Target || State.Lost.contains(Target))
      guess();
    else if (Target->ResidentOnDevice)
      copy(when(Request.Always || Request.When == Phase::Update));
    else if (const auto Sharers = sharersAmong(Earlier); !Sharers.empty())
      share(Sharers);
    else
      consultTable(MappedBefore);
    State.dropUnreferenced();
    return Done;
  }

private:
  void consultTable(bool MappedBefore) {
    Mapping *Entry = lookUp();
    if (State.Lost.contains(Asked.At.Target) || (!Entry && mayHaveAnotherName(MappedBefore)))
      return guess();
    if (!Entry)
      Entry = &addEntry(MappedBefore);
    Done.Storage = {Entry->At.Offset, Entry->At.Offset + Entry->Bytes};
    if (Done.isTracked())
      track(*Entry);
    else
      count(*Entry);
    Done.MappedBy = Entry->Maker;
  }

  /// Whether a pointer that was not followed, and finds nothing mapped, may lead to what is.
  bool mayHaveAnotherName(bool MappedBefore) const {
    using enum ir::Object::Storage;
    const ir::Object &Target = *Asked.At.Target;
    const bool IsStray = Target.Kind == Rows || (Target.Kind == Foreign && Tree.IsMain);
    return IsStray && !MappedBefore && !Done.isTracked() && Request.When != Phase::Enter &&
           !isSharedWithCaller(Tree, Target);
  }

  Remark remark(llvm::StringRef Before, llvm::StringRef After) const {
    return {Node.Where, (Before + "'" + Request.Name + "'" + After).str()};
  }

  /// Copies in whichever direction the request has at this phase.
  void copy(const Expr &Condition) {
    Done.CopiesIn = when(Request.To && Request.When != Phase::Exit, Condition);
    Done.CopiesOut = when(Request.From && Request.When != Phase::Enter, Condition);
  }

  void guess() {
    copy(when(!Request.Tracked || Request.When == Phase::Exit));
    if (Request.When == Phase::AcquireOnDevice)
      Done.CopiesOut = 0;
    if (Request.When == Phase::AcquireOnHost)
      Done.CopiesOut = std::exchange(Done.CopiesIn, 0);
    Done.Imprecision = remark("it is not known whether ", " is on the device already");
  }

  Mapping *lookUp() {
    llvm::SmallVector<Mapping *, 2> Undecided;
    for (Mapping &Entry : State.Entries) {
      if (Entry.At.Target != Asked.At.Target)
        continue;
      const Overlap Lies = overlap(Entry, Asked.At, Asked.Bytes, Order);
      // How much a caller has mapped is not known, only that it did.
      if (!Entry.Maker && !Done.isTracked() && Entry.At.Row == Asked.At.Row &&
          (Lies != Overlap::Apart || Request.When != Phase::Exit))
        return &Entry;
      if (Lies == Overlap::SticksOut && Request.When == Phase::Update)
        Done.Imprecision = remark("", " is only partly mapped, which runtimes treat differently");
      if (Lies == Overlap::Inside || Lies == Overlap::SticksOut)
        return &Entry;
      if (Lies == Overlap::Unknown)
        Undecided.push_back(&Entry);
    }
    if (Undecided.empty())
      return nullptr;
    // Mapping part of a section anew is an error, so a piece of what is mapped from its start is
    // most likely inside it.
    Mapping &Only = *Undecided.front();
    if (Undecided.size() == 1 && Only.At.Offset == 0 && Only.At.Row == Asked.At.Row &&
        Only.Pieces.empty() && !isOwnConstruct(Only)) {
      Done.Assumption = remark("this section of ", " lies within the one that is mapped");
      return &Only;
    }
    if (Request.When == Phase::Update) {
      Done.Assumption = remark("this section of ", " is mapped");
      return &Only;
    }
    State.Lost.insert(Asked.At.Target);
    return nullptr;
  }

  bool isOwnConstruct(const Mapping &Entry) const {
    return Entry.Maker && Entry.Maker != &Node && Entry.Maker->Where == Node.Where &&
           Entry.Maker->as<ir::Map>()->Request != &Request;
  }

  Mapping &addEntry(bool MappedBefore) {
    Mapping &Entry = State.Entries.emplace_back(Mapping{.At = Asked.At, .Bytes = Asked.Bytes});
    const bool Expected = Request.When != Phase::Enter || Request.Present;
    if (Expected && Done.isTracked()) {
      Entry.Cells[References] = Entry.Cells[HasValues] = 1;
      Done.Imprecision = remark("", " may be on the device already");
    } else if (Request.Present && !Tree.IsMain) {
      Entry.Cells[References] = Entry.Cells[DynamicReferences] = 1;
    } else if (Expected && !MappedBefore && isSharedWithCaller(Tree, *Asked.At.Target)) {
      Entry.Cells[References] = Entry.Cells[DynamicReferences] = 1;
      Done.Assumption = remark("the caller has mapped ", ", once");
    }
    return Entry;
  }

  void count(Mapping &Entry) {
    Expr &Count = Entry.Cells[References];
    const Expr Absent = isZero(Count), Present = negation(Absent);
    switch (Request.When) {
    case Phase::Enter:
      Done.Creates = when(!Request.Present, Absent);
      copy(Request.Always ? 1 : Done.Creates);
      if (Absent == 1)
        Entry.Maker = &Node;
      Count += 1;
      Entry.Cells[DynamicReferences] += when(Request.Dynamic);
      return;
    case Phase::Exit: {
      Expr &Dynamic = Entry.Cells[DynamicReferences];
      const Expr Own = Request.Dynamic ? Dynamic : Count;
      const Expr Dropped = Request.Delete ? Own : isTrue(Own);
      Done.Destroys = Request.Delete ? both(Present, equal(Count, Own)) : equal(Count, 1);
      if (Own != Count)
        Done.Destroys = both(Done.Destroys, isTrue(Own));
      copy(Request.Always ? Present : Done.Destroys);
      Count = Count - Dropped;
      Dynamic = Dynamic - when(Request.Dynamic, Dropped);
      return;
    }
    default:
      copy(Present);
    }
  }

  /// A section of no length finds its storage by its address, and counts if there is any.
  void countEmptySection() {
    Mapping *Entry = lookUp();
    if (!Entry || Request.When == Phase::Update)
      return;
    Expr &Count = Entry->Cells[References];
    if (Request.When == Phase::Enter) {
      Count += isTrue(Count);
      return;
    }
    Done.Storage = {Entry->At.Offset, Entry->At.Offset + Entry->Bytes};
    Done.MappedBy = Entry->Maker;
    count(*Entry);
    Done.CopiesOut = 0;
  }

  /// The steps of this directive that have already counted the storage that this one names.
  llvm::SmallVector<DataOp *, 2> sharersAmong(llvm::ArrayRef<DataOp *> Earlier) const {
    if (Done.isTracked() || Request.When == Phase::Update)
      return {};
    return llvm::to_vector<2>(llvm::make_filter_range(Earlier, [&](const DataOp *Other) {
      if (Other->Device.Target != Asked.At.Target || Other->Bytes == 0 || Other->Request->Private ||
          Other->Request->Delete != Request.Delete)
        return false;
      const Mapping Held{.At = {Asked.At.Target, Other->Device.Row, Other->Storage.Begin},
                         .Bytes = Other->Storage.End - Other->Storage.Begin};
      const Overlap Lies = overlap(Held, Asked.At, Asked.Bytes, Order);
      return Lies == Overlap::Inside || Lies == Overlap::SticksOut;
    }));
  }

  void share(llvm::ArrayRef<DataOp *> Sharers) {
    Done.Storage = Sharers.front()->Storage;
    Done.MappedBy = Sharers.front()->MappedBy;
    Done.Destroys = std::exchange(Sharers.back()->Destroys, 0);
    const Expr Acts = either(Sharers.front()->Creates, Done.Destroys);
    const Mapping *Entry = Request.Always ? lookUp() : nullptr;
    copy(Entry ? either(Acts, isTrue(Entry->Cells[References])) : Acts);
    for (DataOp *Other : Sharers)
      if (const bool Within = contains(*Other, Done); Within || contains(Done, *Other))
        copyOnce(Within ? *Other : Done, Within ? Done : *Other);
  }

  bool contains(const DataOp &Outer, const DataOp &Inner) const {
    const auto Around = Outer.section(Side::Device), Part = Inner.section(Side::Device);
    return Order.atMost(Around.Begin, Part.Begin) && Order.atMost(Part.End, Around.End);
  }

  void copyOnce(DataOp &Outer, DataOp &Inner) const {
    Inner.CopiesIn = both(Inner.CopiesIn, negation(Outer.CopiesIn));
    Inner.CopiesOut = both(Inner.CopiesOut, negation(Outer.CopiesOut));
    // Of the two copies that the standard asks for, Clang 22 makes only one.
    const ir::MapRequest &One = *Outer.Request, &Other = *Inner.Request;
    if (One.To != Other.To && One.From != Other.From && One.To != One.From)
      Outer.Imprecision = Inner.Imprecision =
          remark("", " is mapped twice by this directive, in different ways");
  }

  void track(Mapping &Entry) {
    auto &Cells = Entry.Cells;
    Done.Host = Done.Device = Entry.At;
    Done.Bytes = Entry.Bytes;
    switch (Request.When) {
    case Phase::Enter:
      if (Request.Present) { // Another handle of the same buffer.
        Cells[References] += 1;
        return;
      }
      Done.Creates = 1;
      Entry.Maker = &Node;
      Cells = {};
      Cells[References] = 1;
      Cells[HasValues] = when(Request.To);
      return;
    case Phase::AcquireOnDevice:
      Done.CopiesIn = when(Request.To, both(Cells[HasValues], isZero(Cells[DeviceIsCurrent])));
      Cells[DeviceIsCurrent] = 1;
      if (Request.From)
        Cells[DeviceIsNewer] = Cells[HasValues] = 1;
      return;
    case Phase::AcquireOnHost:
    case Phase::Update:
      Done.CopiesOut = when(Request.To, isTrue(Cells[DeviceIsNewer]));
      Cells[DeviceIsNewer] = 0;
      if (Request.From) {
        Cells[DeviceIsCurrent] = 0;
        Cells[HasValues] = 1;
      }
      return;
    case Phase::Exit:
      Done.Destroys = equal(Cells[References], 1);
      Done.CopiesOut = when(Request.From, both(Done.Destroys, isTrue(Cells[DeviceIsNewer])));
      Cells[References] = Cells[References] - 1;
      for (Expr &Cell : Cells)
        Cell = select(Done.Destroys, 0, Cell);
    }
  }

  const ir::EffectTree &Tree;
  const Comparer Order;
  const ir::Node &Node;
  const ir::Map &Asked;
  const ir::MapRequest &Request;
  Mappings &State;
  DataOp Done;
};

} // namespace

DataOp performMap(const ir::EffectTree &Tree, const Bindings &Sizes, ir::Path At, bool MappedBefore,
                  llvm::ArrayRef<DataOp *> Earlier, Mappings &State) {
  return MapCall(Tree, Sizes, At, State).perform(MappedBefore, Earlier);
}

} // namespace offload::residency
