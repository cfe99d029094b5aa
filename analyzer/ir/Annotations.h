//===- Annotations.h - What both IR levels say in the same words ----------===//

#pragma once

#include "analyzer/ir/Operation.h"
#include "analyzer/symbolic/Location.h"

#include <string>
#include <vector>

namespace offload::ir {

enum class Space : uint8_t {
  Unknown, ///< Behind a parameter or a global pointer whose allocation is not seen.
  Host,
  Pinned,
  Device,
  Managed, ///< Migrates on demand.
  Group,   ///< Shared by a work-group for one launch; never crosses the link.
};

enum class Direction : uint8_t { BySpaces, ToDevice, ToHost, OnHost, OnDevice };

/// Why something cannot be followed, or cannot run on a device.
enum class Obstacle : uint8_t {
  NoBody,
  IndirectCall,
  Recursion,
  LinkedData,
  InputOutput,
  Allocation,
  Throw,
  ErrorExit, ///< An assertion or abort, taken never to happen.
  Communication,
  HostLibrary, ///< A known function with hidden state, such as rand.
  Unsupported,
  Limit,
};

/// Whose memory a call can free.
enum class Deallocator : uint8_t { Any, OfHost, OfRuntime };

enum class RegionKind : uint8_t { Loop, Algorithm, ParallelLoop, Kernel, LibraryCall };

/// Something that could be, or is, offloaded as a whole.
struct RegionMark {
  RegionKind Kind = RegionKind::Loop;
  std::string Id;       ///< Its function's qualified name and its place in the loop tree: "f/0/1".
  std::string Parent;   ///< The id of the region around it in the same function, if any.
  std::string Function; ///< The key of that function; a lambda's regions are its maker's.
  std::string Model;    ///< For the report and the default toolchain only: "openmp", "sycl".
  std::string Name;     ///< Of the kernel, algorithm or library routine.
  Location Where;       ///< The whole construct, from its pragma or first token.
  unsigned EndLine = 0;
  /// If not 0, it is one block copy or fill, of elements with this many bytes. Such a region is
  /// there for a port to move, and is only reported where a plan names it.
  int64_t BlockElement = 0;
};

/// How the source of a map could say something else. Only the front end knows a model's syntax, so
/// it leaves the words here. Whatever is empty cannot be edited.
struct MapWording {
  /// Indexes Retypes and Openings.
  enum Form : uint8_t { Neither, To, From, Both, AlwaysTo, AlwaysFrom, Forms };

  /// For each form, the text that must replace a range of the source to give the map that form.
  std::vector<Remark> Retypes;
  /// For each form, a clause up to its list: "map(to: ". A section "a[0:n]" and ")" complete it.
  std::vector<std::string> Openings;
  Location DirectiveEnd;          ///< Where a clause can be added.
  std::string ItemText;           ///< "a[0:n]"
  int64_t ElementBytes = 0;       ///< What a section of it counts in; 0 if it cannot have one.
  std::vector<std::string> Sizes; ///< The spellings of Map::Sizes.
  std::string DataRegion;         ///< The directive that keeps data mapped over one statement.
  /// The loops around, innermost first, that such a directive with this item could stand before.
  /// Each text is the line ending and indentation that must follow it.
  std::vector<Remark> Loops;
};

/// What a program asks of a runtime that keeps a device's copy of host memory.
struct MapRequest {
  enum class Phase : uint8_t {
    Enter,  ///< Counts a reference; the first allocates, and copies if To.
    Exit,   ///< Drops one; the last copies if From, and frees.
    Update, ///< Copies now, if the data is present.
    /// The runtime tracks validity itself, as for a buffer. It brings the data to the side that
    /// is about to use it if To, and From says that this side may change it.
    AcquireOnDevice,
    AcquireOnHost,
  };

  Phase When = Phase::Enter;
  bool To = false;
  bool From = false;
  bool Always = false;
  bool Delete = false;   ///< Drops every reference.
  bool Present = false;  ///< The program asserts that the data is there.
  bool Implicit = false; ///< No clause names it.
  bool Tracked = false;  ///< Enter and Exit of a buffer: Exit copies only what the device changed.
  bool Private = false;  ///< The kernel gets a copy of its own, and what it writes there is lost.
  bool Dynamic = false;  ///< Counts apart from the constructs around it, and drops none of theirs.
  bool Zeroed = false;   ///< New storage starts as zeros.
  std::string Name;      ///< The variable, as the clause spells it.
  Location Item;         ///< The list item or access mode.
  MapWording Wording;
};

// Queues. A queue runs its commands in order, at the same time as the host and other queues, and
// only waits order it against those. A CUDA stream and an OpenACC queue are one each. An event is a
// queue with no commands, which waits for what it records. A command of an out-of-order queue, and
// a deferred task, gets a queue of its own. A queue is named by an integer or a pointer.

/// The queue that exists without being made. It takes turns with every blocking queue, and a copy
/// or a kernel that is on no queue waits for it.
constexpr int64_t DefaultQueue = 0;

enum class QueueKind : uint8_t {
  Independent,
  Blocking, ///< Its commands and those of the default queue wait for each other.
  Event,    ///< Each wait of its own replaces the one before.
};

enum class WaitKind : uint8_t {
  Explicit, ///< The program asks for it.
  Implied,  ///< It is part of another call, such as a free or the recording of an event.
  Possible, ///< A query, or a call that is not modelled in full. It costs no time.
};

/// The work-items that a barrier holds.
enum class SyncScope : uint8_t { Group, SubGroup, Grid };

/// Says that threads run a loop's trips at once, and that nothing but the barriers and atomic
/// accesses of the tree keeps them apart. A conflict between two trips is then a data race.
struct Concurrency {
  /// A variable that all threads share, and that the loop both assigns and reads.
  struct SharedScalar {
    std::string Name;
    Location Written;
    bool AssignedOnce = false; ///< By one plain assignment, so all may be giving it the same value.
  };

  /// This many neighbouring threads may run in step, and programs count on it.
  unsigned LockStep = 1;
  unsigned MostInGroup = 0; ///< The largest group that the kernel was compiled for, if it says.
  /// The work-items of a group meet at barriers, and share its group memory.
  bool HasGroups = false;
  /// All threads run the same code, and there are several even if their number is not known.
  bool Redundant = false;
  std::vector<SharedScalar> SharedScalars;
  Location DirectiveEnd; ///< Where a `private` or `reduction` clause can be added, if anywhere.
};

} // namespace offload::ir
