//===- Timeline.h - What happens to each object, in order -----------------===//
//
// Host code between two copies and a whole kernel each become one event per
// object. A host loop appears as a few trips (see Trips.h). Both arms of a
// branch appear, each event under its guards.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/MappingTable.h"
#include "analyzer/residency/Trips.h"

#include <deque>

namespace offload::residency {

struct Guard {
  /// What the sizes say about it, bound or large. Other sizes may say otherwise.
  enum class Odds : uint8_t { Unlikely, Open, Likely };

  const Guard *Outer = nullptr;
  Expr Condition;
  const Trip *On = nullptr; ///< The innermost trip that it varies with.
  Odds Likelihood = Odds::Open;
  /// Likelihood takes an unbound flag to be large. That serves a finding, but a figure covers both
  /// cases.
  bool GuessesFlag = false;
};

/// Bytes of one object on one side.
struct Effect {
  polyhedral::ByteSet Reads; ///< Whose earlier values matter.
  polyhedral::ByteSet Writes;
  polyhedral::ByteSet Touched;
};

enum class EventKind : uint8_t {
  Use,     ///< Code reads or writes.
  Send,    ///< A copy reads.
  Receive, ///< A copy writes.
  Begin,   ///< Storage comes with no values. Writes says which bytes, as for End.
  End,
  Mention,    ///< A map that neither copies nor allocates. Touched is its section.
  Unfollowed, ///< Code that is not understood may do anything to it, on either side.
};

struct Event {
  EventKind Kind = EventKind::Use;
  Side On = Side::Host;
  const ir::Object *Target = nullptr;
  unsigned Time = 0; ///< Rises along the timeline, across objects.
  const Trip *During = nullptr;
  const Guard *If = nullptr;

  Effect Does;
  LoopMask Varies = 0;              ///< The loops on whose trips Does depends.
  const Trip *VariesWith = nullptr; ///< The innermost of those trips.
  Effect Overall;                   ///< If it varies, what it may do on any trip.
  /// If it varies, the outermost loop that it does so with, and what all code in that one writes.
  const ir::Node *WidenedOver = nullptr;
  polyhedral::ByteSet WrittenByLoop;

  const DataOp *Cause = nullptr;    ///< Null for code, and for allocations.
  const ir::Node *Kernel = nullptr; ///< The kernel that it is part of.
  ir::Path Path;
  Location Read, Written;       ///< The first such places, for a Use.
  polyhedral::ByteSet Pointers; ///< The bytes of a Use that hold pointers.
  bool Switched = false;   ///< Which of its accesses happen is decided by a size, or not known.
  bool OnlyClears = false; ///< All that it writes is zero.
  bool OnlyScalars = false;
  bool ReadsBlocks = false;   ///< It copies whole records or arrays, padding included.
  bool WritesMembers = false; ///< It writes parts of records, and so leaves their padding.
  bool IsLost = false;        ///< It writes a kernel's private copy.

  bool is(EventKind Wanted, Side Where) const { return Kind == Wanted && On == Where; }
  /// Whether this Receive is the other end of \p Sent, a Send.
  bool isArrivalOf(const Event &Sent) const { return Time == Sent.Time + 1; }
  /// Of a Use: where it first reads, or else where it first writes.
  const Location &accessed() const { return Read ? Read : Written; }
  bool isUnlikely() const;
  /// The loops on only some of whose trips it happens.
  LoopMask guardedLoops() const;
  const ir::Node &node() const { return *Path.back(); }
};

struct Timeline {
  /// The first execution of a call.
  struct Span {
    unsigned From = 0, To = 0; ///< Its events' times are in [From, To).
    const Trip *During = nullptr;
    const Guard *If = nullptr;
    size_t Depth = 0; ///< The length of the path to it.
  };

  llvm::MapVector<const ir::Object *, std::vector<Event>> Objects;
  llvm::DenseMap<const ir::Node *, Span> Calls; ///< With null for the whole tree.
  std::optional<Remark> GaveUp;

  std::deque<Trip> Trips;
  std::deque<Guard> Guards;
  std::deque<std::vector<const ir::Node *>> Paths;
  std::deque<ir::Block> Specialised; ///< Code as it runs on one turn, which sets point into.

  llvm::ArrayRef<Event> of(const ir::Object *Target) const {
    const auto *Found = Objects.find(Target);
    return Found == Objects.end() ? llvm::ArrayRef<Event>() : llvm::ArrayRef(Found->second);
  }
};

/// Follows every object that a kernel, a map or a copy call touches. \p Table must outlive it, and
/// \p Ctx must not be asked anything once it is gone.
Timeline layOutTimeline(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                        const MappingTable &Table);

} // namespace offload::residency
