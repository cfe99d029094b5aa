//===- Shadow.h - Who last touched each address ---------------------------===//
//
// Two conflicts are let pass, since programs mean them: threads that store the
// same value, and neighbours in one warp that pass values without a barrier.
// An update that two lanes of a warp make together is still lost.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/residency/threads/Trace.h"

namespace offload::residency {

class ShadowMemory {
public:
  ShadowMemory(llvm::ArrayRef<Lane> Lanes, unsigned LockStep)
      : Lanes(Lanes), LockStep(std::max(LockStep, 1U)) {}

  /// Orders what the threads of each group have done before what they do next.
  void barrier() { ++Phase; }
  /// The lanes now make the Access \p Subject. An update writes what it has made of the old value.
  void beginAccess(const ir::Node &Subject, bool IsUpdate);
  /// Enters it for one lane, which is not \p Certain to make it if data decides.
  std::optional<Race> access(unsigned Index, uint64_t Row, int64_t Offset, const LaneValue &Value,
                             bool Certain);

  /// Enters a use of group memory at a place that data picks. It races with a table that several
  /// warps have filled, from end to end, since the last barrier.
  /// A write also races with the plain reads that follow it before the next barrier.
  std::optional<Race> lookUp(unsigned Index, int64_t Extent);

private:
  struct Mark {
    const ir::Node *Access = nullptr;
    unsigned Lane = 0, Phase = 0;
  };
  struct Cell {
    Mark Writer;
    LaneValue Value;
    /// The latest reader, and one in another warp: any writer is in a different warp from one.
    std::array<Mark, 2> Readers;
    unsigned UpdatedAt = 0, UpdatedBy = 0; ///< The step of the last update, and its lane.
    bool WrittenAlike = false; ///< By several threads, none of which is known to differ.
  };

  /// The plain writes of the first group to one object of its group memory, in one phase.
  struct Filling {
    Mark First, Last;
    int64_t FirstOffset = 0, LastOffset = 0, Bytes = 0;
  };

  void noteFilled(const Cell &Place, unsigned Index, int64_t Offset);
  /// The update at a place that data picked which a read of the whole table does not wait for.
  const Mark *scatterBefore(unsigned Index) const;
  bool shareWarp(unsigned Left, unsigned Right) const;
  bool isConcurrent(const Mark &Earlier, unsigned Index) const;
  const Mark *read(Cell &Place, unsigned Index);
  std::optional<Mark> write(Cell &Place, unsigned Index, const LaneValue &Value);

  llvm::ArrayRef<Lane> Lanes;
  const unsigned LockStep;
  /// By the object, a hash of the row or else the group, and the offset.
  llvm::DenseMap<std::tuple<const ir::Object *, uint64_t, int64_t>, Cell> Cells;
  llvm::DenseMap<const ir::Object *, Filling> Fillings;
  /// Of each table, the first and the last lane that data sent to some place of it.
  llvm::DenseMap<const ir::Object *, std::array<Mark, 2>> Scatters;
  const ir::Node *Current = nullptr;
  bool Updates = false;
  unsigned Phase = 0, Step = 0;
};

} // namespace offload::residency
