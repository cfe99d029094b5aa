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

  Step perform(bool MappedBefore) {
    const ir::Object *Target = Asked.At.Target;
    if (Asked.Bytes == 0 || (Tree.UnifiedMemory && !Done.isTracked() && !Request.Private))
      return Done;
    if (Request.Private)
      Done.CopiesIn = when(Request.To);
    else if (!Target || State.Lost.contains(Target))
      guess();
    else if (Target->ResidentOnDevice)
      copy(when(Request.Always || Request.When == Phase::Update));
    else
      consultTable(MappedBefore);
    State.dropUnreferenced();
    return Done;
  }

private:
  void consultTable(bool MappedBefore) {
    Mapping *Entry = lookUp();
    if (State.Lost.contains(Asked.At.Target))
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
    Done.Doubt = remark("it is not known whether ", " is on the device already");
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
        Done.Doubt = remark("", " is only partly mapped, which runtimes treat differently");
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
      Done.Doubt = remark("", " may be on the device already");
    } else if (Request.Present && !Tree.IsMain) {
      Entry.Cells[References] = 1;
    } else if (Expected && !MappedBefore && isSharedWithCaller(Tree, *Asked.At.Target)) {
      Entry.Cells[References] = 1;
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
      copy(Request.Always || isSecondName(Entry, 1) ? 1 : Done.Creates);
      if (Absent == 1)
        Entry.Maker = &Node;
      Count += 1;
      return;
    case Phase::Exit:
      Done.Destroys = Request.Delete ? Present : equal(Count, 1);
      copy(Request.Always || isSecondName(Entry, 2) ? Present : Done.Destroys);
      Count = Request.Delete ? 0 : Count - Present;
      return;
    default:
      copy(Present);
    }
  }

  /// Two items of one directive name the same storage. Which of them copies is up to the runtime.
  bool isSecondName(const Mapping &Entry, int64_t ReferencesIfSo) {
    if (Entry.Cells[References] != ReferencesIfSo || !isOwnConstruct(Entry))
      return false;
    const ir::MapRequest &First = *Entry.Maker->as<ir::Map>()->Request;
    if ((First.To == Request.To && First.From == Request.From) || First.Implicit ||
        Request.Implicit)
      return false;
    Done.Doubt = remark("", " is mapped twice by this directive, in different ways");
    return true;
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
      Cells = {1, 0, 0, when(Request.To)};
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
  Step Done;
};

} // namespace

Step performMap(const ir::EffectTree &Tree, const Bindings &Sizes, ir::Path At, bool MappedBefore,
                Mappings &State) {
  return MapCall(Tree, Sizes, At, State).perform(MappedBefore);
}

} // namespace offload::residency
