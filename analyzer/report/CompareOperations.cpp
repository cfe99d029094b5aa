//===- CompareOperations.cpp - What changed in the use of the device ------===//

#include "analyzer/report/CompareOperations.h"

#include "analyzer/report/Sources.h"
#include "analyzer/report/Wording.h"
#include "analyzer/result/FindingKinds.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringSet.h"

namespace offload::report {
namespace {

using namespace result;
using Operations = llvm::SmallVector<const DeviceOperation *>;

/// A group of fewer threads leaves most of a warp idle on every device.
constexpr unsigned SmallGroup = 16;

Operations ofKind(const Result &Side, llvm::StringRef Kind) {
  return llvm::filter_to_vector(llvm::make_pointer_range(Side.Operations),
                                [&](const DeviceOperation *Item) { return Item->Kind == Kind; });
}

/// How many call paths reach one of \p Items inside at least \p Loops loops.
unsigned countIn(const Operations &Items, unsigned Loops) {
  unsigned Count = 0;
  for (const DeviceOperation *Item : Items)
    Count += Item->Loops >= Loops ? Item->Calls : 0;
  return Count;
}

std::string textAt(const Sources &Files, const Location &Where, unsigned EndLine = 0) {
  std::string Text;
  const unsigned Last = std::min(std::max(EndLine, Where.Line), Files.lineCount(Where.File));
  for (unsigned Line = Where.Line; Line <= Last; ++Line)
    llvm::copy_if(Files.line(Where.File, Line), std::back_inserter(Text),
                  [](char Next) { return !llvm::isSpace(Next); });
  return Text;
}

/// Those of \p Items that \p Others has no match for, by each of \p Keys in turn.
Operations unmatched(Operations Items, Operations Others,
                     llvm::ArrayRef<std::function<std::string(const DeviceOperation &)>> Keys) {
  llvm::DenseMap<const DeviceOperation *, unsigned> Left;
  for (const DeviceOperation *Item : llvm::concat<const DeviceOperation *>(Items, Others))
    Left[Item] = Item->Calls;
  for (const auto &KeyOf : Keys) {
    llvm::StringMap<Operations> Waiting;
    for (const DeviceOperation *Other : Others)
      Waiting[KeyOf(*Other)].push_back(Other);
    for (const DeviceOperation *Item : Items)
      for (const DeviceOperation *Other : Waiting[KeyOf(*Item)]) {
        const unsigned Paired = std::min(Left[Item], Left[Other]);
        Left[Item] -= Paired;
        Left[Other] -= Paired;
      }
  }
  llvm::erase_if(Items, [&](const DeviceOperation *Item) { return Left[Item] == 0; });
  return Items;
}

class OperationComparer {
public:
  OperationComparer(const Matching &Same, Comparison &Found)
      : Same(Same), Found(Found), Before(*Found.Before), After(*Found.After), OldFiles(Before),
        NewFiles(After) {}

  void run() {
    // A result from before these were listed has kernels, but no operations.
    if (Before.Operations.empty() && llvm::any_of(Before.Regions, std::mem_fn(&Region::Offloaded)))
      return;
    compareKernels();
    for (const char *Kind : {"copy in", "copy out", "allocation"})
      findNewInLoops(Kind);
    for (const char *Kind : {"copy in", "copy out"}) {
      findDroppedCopies(Kind);
      countChangedCopies(Kind);
    }
    findDroppedWaits();
    findStoppingRemarks();
  }

private:
  void add(const Location &Where, std::string Subject, std::string What, std::string Was,
           std::string Now, Trend Turn = Trend::Regression) {
    Found.Changes.push_back({Where, std::move(Subject), std::move(What), std::move(Was),
                             std::move(Now), std::nullopt,
                             Found.Judged ? Turn : std::min(Turn, Trend::Worse)});
  }

  std::string lineOf(const DeviceOperation &Item) const {
    const std::less<const DeviceOperation *> IsBefore;
    const DeviceOperation *First = Before.Operations.data();
    const bool IsOld = !IsBefore(&Item, First) && IsBefore(&Item, First + Before.Operations.size());
    return textAt(IsOld ? OldFiles : NewFiles, Item.Where);
  }

  /// By line and depth, then by array and depth.
  Operations changedIn(const Operations &Items, const Operations &Others) const {
    return unmatched(
        Items, Others,
        {[&](const DeviceOperation &Item) {
           return std::to_string(Item.Loops) + Item.Subject + lineOf(Item);
         },
         [&](const DeviceOperation &Item) { return std::to_string(Item.Loops) + lineOf(Item); },
         [](const DeviceOperation &Item) { return std::to_string(Item.Loops) + Item.Subject; }});
  }

  static const DeviceOperation *kernelAt(const Result &Side, const Region &Kernel) {
    const auto Item = llvm::find_if(Side.Operations, [&](const DeviceOperation &Other) {
      return Other.Kind == "kernel" && Other.Where.File == Kernel.Where.File &&
             Other.Where.Line == Kernel.Where.Line && Other.Where.Column == Kernel.Where.Column;
    });
    return Item == Side.Operations.end() ? nullptr : &*Item;
  }

  void countKernel(const Region &Kernel) {
    const DeviceOperation *Shape = kernelAt(After, Kernel);
    Found.Kernels.add(Shape && Shape->Followed && Kernel.BytesIn.Exactness != Bound::Unknown &&
                      Kernel.BytesOut.Exactness != Bound::Unknown);
  }

  void compareKernels() {
    for (const Region *Added : Same.Regions.Added)
      if (Added->Offloaded)
        countKernel(*Added);
    for (const auto &[Was, Now] : Same.Regions.Pairs) {
      if (Was->Offloaded != Now->Offloaded)
        Now->Offloaded ? countKernel(*Now) : Found.Kernels.add(true);
      if (Was->Offloaded && Now->Offloaded)
        compareKernel(*Was, *Now);
    }
    // Without its directive, a loop is too unlike its kernel to be matched with it.
    for (const Region *Gone : Same.Regions.Removed) {
      if (!Gone->Offloaded)
        continue;
      Found.Kernels.add(true);
      const std::string Text = textAt(OldFiles, Gone->Where, Gone->EndLine);
      const auto Twin = llvm::find_if(Same.Regions.Added, [&](const Region *Loop) {
        return !Loop->Offloaded && Loop->Parent.empty() == Gone->Parent.empty() &&
               Loop->Function == Gone->Function && !Text.empty() &&
               llvm::StringRef(Text).ends_with(textAt(NewFiles, Loop->Where, Loop->EndLine));
      });
      if (Twin != Same.Regions.Added.end())
        add((*Twin)->Where, subjectOf(**Twin), "runs on", "the device", "the host");
    }
  }

  void compareKernel(const Region &Was, const Region &Now) {
    const DeviceOperation *Old = kernelAt(Before, Was), *New = kernelAt(After, Now);
    const bool SameShape = Old && New
                               ? Old->Digest == New->Digest && Old->GroupSize == New->GroupSize &&
                                     Old->ParallelLoops == New->ParallelLoops
                               : Old == New;
    if (SameShape &&
        textAt(OldFiles, Was.Where, Was.EndLine) == textAt(NewFiles, Now.Where, Now.EndLine))
      return;
    countKernel(Now);
    ChangedKernels.insert(Now.Id);
    if (!Old || !New)
      return;
    // In one dimension a thread has the same neighbours, however large its group is.
    if (Old->Digest == New->Digest && New->ParallelLoops == 1)
      SameNeighbours.insert(Now.Id);
    auto Add = [&](const char *What, unsigned Then, unsigned Number) {
      add(Now.Where, subjectOf(Now), What, Then ? std::to_string(Then) : "any",
          std::to_string(Number));
    };
    // A nest that is flattened by hand has fewer loops, and as many threads.
    const bool SameThreads = Was.Iterations && Now.Iterations &&
                             Was.Iterations->Formula == Now.Iterations->Formula &&
                             Now.Iterations->Exactness != Bound::Unknown;
    if (New->ParallelLoops < Old->ParallelLoops && !SameThreads)
      Add("loops spread over threads", Old->ParallelLoops, New->ParallelLoops);
    if (New->GroupSize != 0 && New->GroupSize < SmallGroup &&
        (Old->GroupSize == 0 || Old->GroupSize >= SmallGroup))
      Add("threads in a group", Old->GroupSize, New->GroupSize);
    if (New->Strided > Old->Strided && New->Contiguous < Old->Contiguous)
      add(Now.Where, subjectOf(Now), "strided accesses", std::to_string(Old->Strided),
          std::to_string(New->Strided));
  }

  /// More copies in a loop are to be expected where it has more kernels.
  void findNewInLoops(const std::string &Kind) {
    const Operations Old = ofKind(Before, Kind), New = ofKind(After, Kind);
    const Operations OldKernels = ofKind(Before, "kernel"), NewKernels = ofKind(After, "kernel");
    for (const DeviceOperation *Item : changedIn(New, Old)) {
      const unsigned Depth = Item->Loops, Was = countIn(Old, Depth), Now = countIn(New, Depth);
      if (Depth > 0 && Now > Was)
        add(Item->Where, Kind + " of '" + Item->Subject + "'", "such operations in loops",
            std::to_string(Was), std::to_string(Now),
            countIn(NewKernels, Depth) > countIn(OldKernels, Depth) ? Trend::Worse
                                                                    : Trend::Regression);
    }
  }

  /// The uses of this kind that only the newer result has, if it has more of them.
  Operations newDoubts(llvm::StringRef Kind) const {
    const Operations Old = ofKind(Before, Kind), New = ofKind(After, Kind);
    return countIn(New, 0) > countIn(Old, 0) ? changedIn(New, Old) : Operations();
  }

  bool wasCalledWaste(const DeviceOperation &Item) const {
    return llvm::any_of(Found.FixedFindings, [&](const Finding *Fixed) {
      return Fixed->Where.File == Item.Where.File && Fixed->Where.Line == Item.Where.Line;
    });
  }

  void findDroppedCopies(const std::string &Kind) {
    const Operations Old = ofKind(Before, Kind), New = ofKind(After, Kind);
    if (countIn(New, 0) >= countIn(Old, 0))
      return;
    const bool SameKernels =
        countIn(ofKind(Before, "kernel"), 0) == countIn(ofKind(After, "kernel"), 0);
    const Operations Stale = newDoubts("stale read");
    for (const DeviceOperation *Item : changedIn(Old, New)) {
      if (wasCalledWaste(*Item) || (Item->ByClause ? Stale.empty() : !SameKernels))
        continue;
      add(Item->ByClause ? Stale.front()->Where : Item->Where, Kind + " of '" + Item->Subject + "'",
          "a copy that may be needed", "made", "dropped");
    }
  }

  void findDroppedWaits() {
    const Operations Early = newDoubts("unordered use");
    if (Early.empty())
      return;
    const unsigned Was = countIn(ofKind(Before, "wait"), 0),
                   Now = countIn(ofKind(After, "wait"), 0);
    add(Early.front()->Where, "use of '" + Early.front()->Subject + "'",
        "waits, and it may now come before a queued command ends", std::to_string(Was),
        std::to_string(Now), Now < Was ? Trend::Regression : Trend::Worse);
  }

  void countChangedCopies(llvm::StringRef Kind) {
    const Operations Old = ofKind(Before, Kind), New = ofKind(After, Kind);
    const auto ByLine = [&](const DeviceOperation &Item) {
      return std::to_string(Item.Loops) + lineOf(Item);
    };
    const Operations Gone = unmatched(Old, New, {ByLine}), Added = unmatched(New, Old, {ByLine});
    // An edited copy is on both lists.
    for (const DeviceOperation *Item : Added.size() >= Gone.size() ? Added : Gone)
      Found.Copies.add(Item->Followed);
  }

  void findStoppingRemarks() {
    const bool MoreKernels =
        countIn(ofKind(After, "kernel"), 0) > countIn(ofKind(Before, "kernel"), 0);
    for (const Finding *New : Found.NewFindings) {
      const FindingKind *Kind = findingKind(New->Name);
      if (Kind == &findingKind(FindingId::UncoalescedAccess) &&
          SameNeighbours.contains(New->Region))
        continue;
      if (Kind && Kind->Special == FindingKind::Trait::StopsMerge &&
          New->Level == Severity::Remark &&
          (New->Region.empty() ? !MoreKernels : ChangedKernels.contains(New->Region)))
        Found.StoppingRemarks.push_back(New);
    }
  }

  const Matching &Same;
  Comparison &Found;
  const Result &Before, &After;
  const Sources OldFiles, NewFiles;
  llvm::StringSet<> SameNeighbours; ///< Those of ChangedKernels whose accesses lie as they did.
  llvm::StringSet<> ChangedKernels; ///< By id; those that both results have.
};

} // namespace

void compareOperations(const Matching &Same, Comparison &Found) {
  OperationComparer(Same, Found).run();
}

} // namespace offload::report
