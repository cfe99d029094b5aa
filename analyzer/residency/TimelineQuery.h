//===- TimelineQuery.h - Looking along the timeline from one event --------===//
//
// Every rule starts at an event and looks forwards or backwards. It claims
// waste only if no possible event needs the copy, and a defect only if no
// possible event explains it, so running out of budget only makes it quiet.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/Timeline.h"

namespace offload::residency {

/// Whether one event happens, given that another does.
enum class Chance : uint8_t {
  Never,
  Possible,
  Likely, ///< For the sizes at hand, and if loops run at all.
  Certain,
};

Chance chanceOf(const Guard *Wanted, const Guard *Given);

/// An event as it looks from another.
struct EventView {
  const Event &Seen;
  Chance Happens;
  const Effect &Does; ///< Widened if it is from another trip.

  bool is(EventKind Wanted, Side Where) const { return Seen.is(Wanted, Where); }
  bool isLikely() const { return Happens >= Chance::Likely; }
};

enum class Look : uint8_t { Back, Ahead };
enum class Then : uint8_t { GoOn, Stop };
enum class Outcome : uint8_t {
  Stopped,
  RanOut,  ///< It reached the start or the end of the root.
  Unclear, ///< It met code that was not followed, or the budget is spent.
};

class TimelineQuery {
public:
  TimelineQuery(polyhedral::Context &Ctx, const ir::EffectTree &Tree, const MappingTable &Table,
                const Timeline &Events, bool ForEveryInput = false);

  /// Shows \p Visit the events of \p Target that can happen before or after \p From.
  Outcome look(const Event &From, Look Way, const ir::Object *Target,
               llvm::function_ref<Then(const EventView &)> Visit);
  Outcome look(const Event &From, Look Way, llvm::function_ref<Then(const EventView &)> Visit) {
    return look(From, Way, From.Target, Visit);
  }
  /// Whether \p Test may hold of an event of \p Target between \p Earlier and \p Later.
  bool mayHappenBetween(const Event &Earlier, const Event &Later, const ir::Object *Target,
                        llvm::function_ref<bool(const EventView &)> Test);

  bool isEmpty(const polyhedral::ByteSet &Set) { return ask(Set) == polyhedral::Answer::Yes; }
  bool hasBytes(const polyhedral::ByteSet &Set) { return ask(Set) == polyhedral::Answer::No; }
  bool mayMeet(const polyhedral::ByteSet &Left, const polyhedral::ByteSet &Right) {
    return !isEmpty(Left & Right);
  }
  bool covers(const polyhedral::ByteSet &Outer, const polyhedral::ByteSet &Inner) {
    return Outer.isSameAs(Inner) || isEmpty(Inner - Outer);
  }

  Quantity sizeOf(const polyhedral::ByteSet &Set) {
    Questions += Set.root() != nullptr;
    return polyhedral::sizeOf(Ctx, Set);
  }
  bool isSpent() const;

  /// The events that a finding may start from: those of kind \p Kind on \p On, by object.
  std::vector<const Event *> all(EventKind Kind, Side On) const;
  /// \p Copy and the same end of the same step on other trips, in order.
  std::vector<const Event *> repeatsOf(const Event &Copy) const;
  /// Whether \p Target gets to the device by maps, not by copies into another allocation.
  bool isMapped(const ir::Object *Target) const;
  bool isWrittenOnDevice(const ir::Object *Target) const; ///< By code, at any time.
  /// The host arrays that device allocation \p Target is copied from or to, or that mirror it.
  std::vector<const ir::Object *> partnersOf(const ir::Object *Target) const;

  polyhedral::Context &Ctx;
  const ir::EffectTree &Tree;
  const MappingTable &Table;
  const Timeline &Events;
  /// A set counts as empty only if it is so at every size, and not just at large ones.
  const bool ForEveryInput;

private:
  polyhedral::Answer ask(const polyhedral::ByteSet &Set);

  const unsigned Allowed; ///< Questions; more for a longer timeline.
  unsigned Questions = 0, Views = 0;
};

} // namespace offload::residency
