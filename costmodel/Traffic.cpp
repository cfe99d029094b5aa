#include "costmodel/Traffic.h"

#include "costmodel/Times.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace offload::costmodel {
namespace {

/// What the streams of one array cover, added up and from end to end.
struct ArrayCover {
  double Sum = 0, Occupied = 0;
  double Low = HUGE_VAL, High = -HUGE_VAL;
  bool Scatters = false;

  /// Streams that lie on top of each other count once.
  double distinctShare(double Granule) const {
    return Scatters || Sum == 0 ? 1 : std::min(1.0, (High - Low + Granule) / Sum);
  }
};

class TrafficCounter {
public:
  TrafficCounter(const Cache &Level, const Workload &Work, llvm::ArrayRef<Stream> Streams)
      : Level(Level), Work(Work), Streams(Streams), Traffic(Streams.size()) {}

  std::vector<StreamTraffic> count() && {
    double Weight = 1;
    if (Level.Root == 0)
      Weight = missShare(occupied(0, withInnerLoops(Work, Level.Together, 0)) / Level.Copies);
    if (Weight > 0)
      visit(Level.Root, Weight);
    return std::move(Traffic);
  }

private:
  double missShare(double Bytes) const {
    const double Usable = Level.Bytes * Level.UsableShare;
    if (Bytes <= Usable)
      return 0;
    return Bytes >= Level.Bytes ? 1 : (Bytes - Usable) / (Level.Bytes - Usable);
  }

  llvm::SmallVector<ArrayCover, 8> coverArrays(unsigned Within, const Box &Trips) const {
    llvm::SmallVector<ArrayCover, 8> Arrays(Work.Arrays.size());
    for (const Stream &Stream : Streams) {
      if (!Work.isWithin(Stream.Loop, Within))
        continue;
      const Cover Covered =
          cover(Stream, Stream.Reads.size() >= Stream.Writes.size() ? Stream.Reads : Stream.Writes,
                Trips, Level.Granule);
      ArrayCover &Array = Arrays[Stream.Array];
      Array.Sum += Covered.Bytes;
      // Pieces that are a power of two apart can use only some of the sets.
      const double Spacing =
          Level.WayBytes > 0 && Covered.Gap > 0 ? alignmentOf(Covered.Gap, Level.WayBytes) : 0;
      Array.Occupied += std::max(Covered.Bytes, Covered.Pieces * Spacing);
      const auto Ends = hull(Stream, Trips);
      Array.Scatters |= !Ends;
      if (Ends) {
        Array.Low = std::min(Array.Low, Ends->first);
        Array.High = std::max(Array.High, Ends->second);
      }
    }
    return Arrays;
  }

  double occupied(unsigned Within, const Box &Trips) const {
    double Bytes = 0;
    for (const ArrayCover &Array : coverArrays(Within, Trips))
      Bytes += Array.Occupied * Array.distinctShare(Level.Granule);
    return Bytes;
  }

  void visit(unsigned Index, double Weight) {
    Box Trips = withInnerLoops(Work, Level.Together, Index);
    const double Misses = missShare(occupied(Index, Trips));
    if (Index != Level.Root)
      Trips[Index] = std::max(1.0, Work.Loops[Index].Trips);
    if (Misses < 1)
      chargeAll(Index, Trips, Weight * (1 - Misses));
    if (Misses == 0)
      return;
    for (const auto &[Position, Stream] : llvm::enumerate(Streams))
      if (Stream.Loop == Index)
        charge(Position, Level.Together, Weight * Misses);
    for (unsigned Inner = Index + 1; Inner < Work.Loops.size(); ++Inner)
      if (Work.Loops[Inner].Parent == Index)
        visit(Inner, Weight * Misses);
  }

  void chargeAll(unsigned Within, const Box &Trips, double Weight) {
    const auto Arrays = coverArrays(Within, Trips);
    for (const auto &[Position, Stream] : llvm::enumerate(Streams))
      if (Work.isWithin(Stream.Loop, Within))
        charge(Position, Trips, Weight * Arrays[Stream.Array].distinctShare(Level.Granule));
  }

  /// How often \p Subject covers a box of \p Trips, which holds \p Bytes. Guards and triangles
  /// leave trips out, but spare no data that the remaining trips use as well.
  double boxes(const Stream &Subject, const Box &Trips, double Bytes) const {
    double InBox = 1;
    double InAll = 1;
    for (unsigned Index = Subject.Loop; Index != 0; Index = Work.Loops[Index].Parent) {
      InBox *= Trips[Index];
      InAll *= std::max(1.0, Work.Loops[Index].Trips);
    }
    const double Present = Work.Loops[Subject.Loop].Runs * Subject.Share / InAll;
    const double Reuse = std::max(1.0, InBox * Subject.Bytes / Bytes);
    return InAll / InBox * std::min(1.0, Present * Reuse);
  }

  /// Random accesses come back to a place too late, unless it is in the part that the cache holds.
  Cover moved(const Stream &Subject, llvm::ArrayRef<double> Offsets, const Box &Trips) const {
    const Cover Distinct = cover(Subject, Offsets, Trips, Level.Granule);
    const double Misses = 1 - (Level.Bytes * Level.UsableShare / std::max(1.0, Subject.Reach));
    if (Misses <= 0 || !Subject.scatters() ||
        llvm::any_of(Subject.Strides, std::mem_fn(&Stride::Bisects)))
      return Distinct;
    Stream Unlimited = Subject;
    Unlimited.Reach = std::numeric_limits<float>::max();
    const Cover All = cover(Unlimited, Offsets, Trips, Level.Granule);
    return All.Bytes * Misses > Distinct.Bytes ? Cover{All.Bytes * Misses, All.Pieces * Misses}
                                               : Distinct;
  }

  void charge(size_t Position, const Box &Trips, double Weight) {
    const Stream &Subject = Streams[Position];
    const Cover Read = moved(Subject, Subject.Reads, Trips);
    const Cover Written = moved(Subject, Subject.Writes, Trips);
    const double Times = Weight * boxes(Subject, Trips, std::max(Read.Bytes, Written.Bytes));
    StreamTraffic &Sum = Traffic[Position];
    Sum.Read.Bytes += Read.Bytes * Times;
    Sum.Read.Pieces += Read.Pieces * Times;
    Sum.Written.Bytes += Written.Bytes * Times;
    Sum.Written.Pieces += Written.Pieces * Times;
    if (Subject.Reads.empty()) {
      // A granule that is written in part is taken to be half written, or less.
      const double Unwritten =
          Written.Bytes - cover(Subject, Subject.Writes, Trips, Subject.Bytes).Bytes;
      Sum.Filled += std::clamp(Unwritten * 2, 0.0, Written.Bytes) * Times;
    }
  }

  const Cache &Level;
  const Workload &Work;
  llvm::ArrayRef<Stream> Streams;
  std::vector<StreamTraffic> Traffic;
};

} // namespace

Box withInnerLoops(const Workload &Work, Box Trips, unsigned Outer) {
  for (unsigned Index = Outer + 1; Index < Work.Loops.size() && Work.isWithin(Index, Outer);
       ++Index)
    Trips[Index] = std::max(1.0, Work.Loops[Index].Trips);
  return Trips;
}

std::vector<StreamTraffic> trafficBelow(const Cache &Level, const Workload &Work,
                                        llvm::ArrayRef<Stream> Streams) {
  return TrafficCounter(Level, Work, Streams).count();
}

std::vector<ArrayBytes> bytesTouched(const Workload &Work, double Granule) {
  std::vector<ArrayBytes> Arrays(Work.Arrays.size());
  const Box All = withInnerLoops(Work, Box(Work.Loops.size(), 1), 0);
  for (const Stream &Stream : findStreams(Work)) {
    ArrayBytes &Array = Arrays[Stream.Array];
    const double Unit = std::max(Granule, Stream.Bytes);
    Array.Read = std::max(Array.Read, cover(Stream, Stream.Reads, All, Unit).Bytes);
    Array.Written = std::max(Array.Written, cover(Stream, Stream.Writes, All, Unit).Bytes);
  }
  return Arrays;
}

} // namespace offload::costmodel
