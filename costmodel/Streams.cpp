#include "costmodel/Streams.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <map>

namespace offload::costmodel {
namespace {

struct Axis {
  double Step = 0, Extent = 1;
  double LeastShift = 0, MostShift = 0; ///< Of the offsets, in steps.
};

bool movesWith(const Stream &Subject, const Stream &Other) {
  return Subject.Array == Other.Array && Subject.Loop == Other.Loop &&
         Subject.Bytes == Other.Bytes && Subject.Strides == Other.Strides;
}

void sortDistinct(llvm::SmallVectorImpl<double> &Offsets) {
  std::ranges::sort(Offsets);
  Offsets.erase(llvm::unique(Offsets), Offsets.end());
}

/// Moves each offset by whole steps to lie near the first, and lengthens the axes to make up for
/// it: rows i - 1 and i + 1 over n trips are one row over n + 2.
void foldOffsets(llvm::MutableArrayRef<Axis> Axes, llvm::SmallVectorImpl<double> &Offsets) {
  const double First = Offsets.front();
  for (double &Offset : Offsets)
    for (Axis &Along : llvm::reverse(Axes)) {
      const double Shift = std::round((Offset - First) / Along.Step);
      if (Shift < Along.LeastShift - Along.Extent || Shift > Along.MostShift + Along.Extent)
        continue;
      Offset -= Shift * Along.Step;
      Along.LeastShift = std::min(Along.LeastShift, Shift);
      Along.MostShift = std::max(Along.MostShift, Shift);
    }
  sortDistinct(Offsets);
}

/// The granules of runs of \p Length bytes at \p Offsets, all shifted by multiples of \p Alignment.
Cover coverRuns(llvm::ArrayRef<double> Offsets, double Length, double Granule, double Alignment) {
  Cover Sum;
  for (size_t Next = 0; Next < Offsets.size();) {
    const double Begin = Offsets[Next];
    double End = Begin + Length;
    for (++Next; Next < Offsets.size() && Offsets[Next] < End + Granule; ++Next)
      End = Offsets[Next] + Length;
    const double Blocks = std::ceil(End / Alignment) - std::floor(Begin / Alignment);
    Sum.Bytes += ((Blocks - 1) * Alignment) + Granule;
    ++Sum.Pieces;
  }
  return Sum;
}

/// \p Draws copies of \p One, each at a random place in \p Reach bytes.
Cover scatter(const Cover &One, double Draws, double Reach) {
  Reach = std::max(Reach, One.Bytes);
  const double Bytes = std::max(One.Bytes, -Reach * std::expm1(-Draws * One.Bytes / Reach));
  return {Bytes, One.Pieces * Bytes / One.Bytes, 0};
}

} // namespace

bool Stream::scatters() const {
  return llvm::any_of(Strides, [](const Stride &Move) { return Move.Scattered; });
}

double alignmentOf(double Bytes, double Limit) {
  constexpr double Exact = 0x1p53;
  const auto Whole = static_cast<uint64_t>(std::min(std::abs(Bytes), Exact));
  return Whole == 0 ? Limit : std::min(Limit, static_cast<double>(Whole & -Whole));
}

Box threadBox(const Workload &Work, double Threads) {
  Box Trips(Work.Loops.size(), 1);
  for (unsigned Index = Work.ParallelDepth; Index >= 1; --Index) {
    Trips[Index] = std::max(1.0, std::min(Threads, Work.Loops[Index].Trips));
    Threads /= Trips[Index];
  }
  return Trips;
}

Stream streamOf(const Workload &Work, unsigned Instruction) {
  const costmodel::Instruction &Step = Work.Instructions[Instruction];
  const Access &Touched = Step.Touches;
  const double Extent = Work.Arrays[Touched.Array].Bytes;
  const double Reach =
      Touched.Window > 0 && (Extent <= 0 || Touched.Window < Extent) ? Touched.Window : Extent;
  Stream Made{Touched.Array, Step.Loop, Touched.Bytes, Step.When.Share, Reach, Touched.Strides};
  if (Step.Opcode != Operation::Store)
    Made.Reads = {Touched.Offset};
  if (Step.Opcode != Operation::Load)
    Made.Writes = {Touched.Offset};
  Made.Members = {Instruction};
  return Made;
}

/// How \p Step moves with its own loop, if that is a short one which a compiler unrolls.
static const Stride *unrolledStride(const Workload &Work, const Instruction &Step) {
  const Loop &Own = Work.Loops[Step.Loop];
  const auto *Move = llvm::find_if(Step.Touches.Strides, [&](const Stride &Known) {
    return Known.Loop == Step.Loop && !Known.Scattered;
  });
  return Step.Opcode == Operation::Load && Step.Loop > Work.ParallelDepth && Own.FixedTrips &&
                 Own.Trips <= Work.StencilTrips && Move != Step.Touches.Strides.end()
             ? Move
             : nullptr;
}

/// Makes the trips of the loop of \p Move offsets of \p Subject. The arms of a stencil with a loop
/// over its radius then move alike, and are seen to share their data.
static void unroll(const Workload &Work, const Stride &Move, Stream &Subject) {
  const Loop &Own = Work.Loops[Move.Loop];
  while (static_cast<double>(Subject.Reads.size()) < Own.Trips)
    Subject.Reads.push_back(Subject.Reads.back() + Move.Bytes);
  llvm::erase(Subject.Strides, Move);
  Subject.Loop = Own.Parent;
  Subject.Share *= Own.Entered.Share;
}

std::vector<Stream> findStreams(const Workload &Work) {
  // By array and loop, the one stride of its loads there, or 0 if they have several.
  std::map<std::pair<unsigned, unsigned>, double> CommonStride;
  for (const Instruction &Step : Work.Instructions)
    if (const Stride *Move = unrolledStride(Work, Step))
      if (double &Known =
              CommonStride.try_emplace({Step.Touches.Array, Step.Loop}, Move->Bytes).first->second;
          Known != Move->Bytes)
        Known = 0;

  std::vector<Stream> Streams;
  std::vector<llvm::SmallVector<unsigned, 4>> InLoop(Work.Loops.size());
  for (const auto &[Index, Step] : llvm::enumerate(Work.Instructions)) {
    if (!isAccess(Step.Opcode) || Work.runs(Step) <= 0 ||
        Work.Arrays[Step.Touches.Array].AddressSpace != Array::Space::Global)
      continue;
    Stream Own = streamOf(Work, Index);
    if (const Stride *Move = unrolledStride(Work, Step);
        Move && CommonStride.at({Own.Array, Own.Loop}) == 0)
      unroll(Work, *Move, Own);
    auto &Beside = InLoop[Own.Loop];
    const auto *Found =
        llvm::find_if(Beside, [&](unsigned Known) { return movesWith(Streams[Known], Own); });
    if (Found == Beside.end()) {
      Beside.push_back(Streams.size());
      Streams.push_back(std::move(Own));
      continue;
    }
    Stream *Same = &Streams[*Found];
    Same->Share = std::max(Same->Share, Own.Share);
    Same->Reads.append(Own.Reads);
    Same->Writes.append(Own.Writes);
    Same->Members.push_back(Index);
  }
  for (Stream &Stream : Streams) {
    sortDistinct(Stream.Reads);
    sortDistinct(Stream.Writes);
  }
  return Streams;
}

Cover cover(const Stream &Subject, llvm::ArrayRef<double> Offsets, const Box &Trips,
            double Granule) {
  if (Offsets.empty())
    return {};
  llvm::SmallVector<Axis, 6> Axes;
  double Draws = 1, Levels = 1, Windows = 1;
  const bool HasWindows = Subject.scatters() && Subject.Reach > 0;
  for (const Stride &Move : Subject.Strides) {
    if (Move.Bisects)
      Levels *= Trips[Move.Loop];
    else if (Move.Scattered)
      Draws *= Trips[Move.Loop];
    else if (HasWindows && std::abs(Move.Bytes) >= Subject.Reach)
      Windows *= Trips[Move.Loop];
    else if (Trips[Move.Loop] > 1)
      Axes.push_back({std::abs(Move.Bytes), Trips[Move.Loop]});
  }
  // Searches share the levels that have fewer nodes than there are searches, which together are as
  // large as two more. The last levels lie in one granule.
  if (Levels != 1)
    Draws *= std::clamp(2 + std::log2(std::max(1.0, Subject.Reach / Granule / Draws)), 1.0, Levels);
  llvm::sort(Axes, [](const Axis &A, const Axis &B) { return A.Step < B.Step; });

  // Short steps leave no granule out, and only lengthen a run.
  double Length = Subject.Bytes;
  llvm::MutableArrayRef<Axis> Sparse = Axes;
  for (; !Sparse.empty() && Sparse.front().Step < Length + Granule; Sparse = Sparse.drop_front())
    Length += Sparse.front().Step * (Sparse.front().Extent - 1);

  // A run starts wherever the other loops, and the earlier runs of its own, put it.
  double Alignment = Granule;
  for (const Stride &Move : Subject.Strides) {
    const bool InRun = !Move.Scattered && std::abs(Move.Bytes) < Length;
    const double Jump =
        Move.Scattered ? Subject.Bytes : Move.Bytes * (InRun ? Trips[Move.Loop] : 1);
    Alignment = alignmentOf(Jump, Alignment);
  }

  llvm::SmallVector<double, 8> Folded(Offsets);
  foldOffsets(Sparse, Folded);
  Cover Whole = coverRuns(Folded, Length, Granule, Alignment);
  double Span = Folded.back() - Folded.front() + Length;
  for (const Axis &Along : Sparse) {
    const double Copies = Along.Extent + Along.MostShift - Along.LeastShift;
    Span += Along.Step * (Copies - 1);
    Whole.Bytes = std::min(Whole.Bytes * Copies, Span + Granule);
    Whole.Pieces *= Copies;
  }
  Whole.Gap = Sparse.empty() ? 0 : Sparse.front().Step;
  if (Draws > 1)
    Whole = scatter(Whole, Draws, Subject.Reach);
  return {Whole.Bytes * Windows, Whole.Pieces * Windows, Whole.Gap};
}

std::optional<std::pair<double, double>> hull(const Stream &Subject, const Box &Trips) {
  double Low = HUGE_VAL;
  double High = -HUGE_VAL;
  for (const double Offset : llvm::concat<const double>(Subject.Reads, Subject.Writes)) {
    Low = std::min(Low, Offset);
    High = std::max(High, Offset + Subject.Bytes);
  }
  for (const Stride &Move : Subject.Strides) {
    if (Move.Scattered)
      return std::nullopt;
    (Move.Bytes < 0 ? Low : High) += Move.Bytes * (Trips[Move.Loop] - 1);
  }
  return std::pair(Low, High);
}

} // namespace offload::costmodel
