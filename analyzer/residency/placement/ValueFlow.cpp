// A use takes its bytes from the writes before it, nearest first, until they give most of what it
// needs. In a loop that writes the array, the last write also feeds the next trip's first uses.

#include "analyzer/residency/placement/ValueFlow.h"

#include "analyzer/ir/Walk.h"
#include "analyzer/polyhedral/Counts.h"
#include "analyzer/polyhedral/Footprint.h"

#include "llvm/ADT/MapVector.h"

namespace offload::residency::placement {
namespace {

constexpr Party Host = 0;

/// Small writes, such as boundaries, that a use looks past.
constexpr size_t MaxWriters = 8;

/// A use looks no further back once the nearer writes give this share of what it reads.
constexpr double EnoughShare = 0.5;

struct HostLoop {
  const ir::Node *At;
  double Trips; ///< Over the whole program.
};

struct Use {
  Party By = Host;
  std::vector<HostLoop> Around;
  double Executions = 1;
  double Read = 0, Written = 0; ///< The bytes of one execution; infinite if not known.
  unsigned Moment = 0;
  unsigned Outermost = 0; ///< The moment at which the outermost loop around it starts.
};

class FlowFinder {
public:
  FlowFinder(polyhedral::Context &Ctx, const ir::EffectTree &Tree, const FlowRequest &Asked,
             unsigned &Moment)
      : Ctx(Ctx), Tree(Tree), Asked(Asked), Moment(Moment), Path(Asked.Start.vec()) {}

  std::vector<ArrayFlow> find() {
    visit(Path.empty() ? Tree.Body : Path.back()->as<ir::Call>()->Body, Host, 1);
    std::vector<ArrayFlow> Found;
    for (auto &[Target, Uses] : ByArray)
      if (llvm::any_of(Uses, [](const Use &Use) { return Use.By != Host; }))
        Found.push_back(flowOf(*Target, Uses));
    return Found;
  }

private:
  double bytesOf(const Quantity &Bytes) const { return Asked.NumberOf(Bytes).value_or(HUGE_VAL); }

  void record(const ir::Object *Target, Party By, double Executions, double Read, double Written) {
    ByArray[Target].push_back(
        {By, Around, Executions, Read, Written, Moment, Around.empty() ? Moment : LoopStart});
  }

  /// Only the extents, if the loops inside give the uses.
  void addLoop(Party By, double Executions, bool ExtentsOnly) {
    for (const auto &[Uses, Spans] :
         llvm::zip_equal(polyhedral::measureFootprint(Ctx, Path).Objects,
                         polyhedral::measureSections(Ctx, Path).Objects)) {
      if (Uses.Private)
        continue;
      if (const auto Bytes = Asked.NumberOf(Spans.Touched.Bytes))
        Extents[Uses.Target] = std::max(Extents[Uses.Target], *Bytes);
      const bool NeedsOld = bytesOf(Uses.BytesIn) > 0 || (By != Host && !Spans.WritesCoverSection);
      if (!ExtentsOnly)
        record(Uses.Target, By, Executions, NeedsOld ? bytesOf(Spans.Touched.Bytes) : 0,
               Uses.IsWritten ? bytesOf(Spans.Written.Bytes) : 0);
    }
  }

  void addLeaf(const ir::Node &Leaf, Party By, double Executions) {
    if (const auto *Touch = Leaf.as<ir::Access>(); Touch && !Touch->Scalar) {
      const double Bytes = bytesOf(Quantity::exact(Touch->Bytes, Tree.Sizes));
      record(Touch->At.Target, By, Executions, Touch->Write ? 0 : Bytes, Touch->Write ? Bytes : 0);
    } else if (const auto *Hidden = Leaf.as<ir::Opaque>()) {
      for (const ir::Object *Target : Hidden->Reads)
        record(Target, By, Executions, HUGE_VAL, 0);
      for (const ir::Object *Target : Hidden->Writes)
        record(Target, By, Executions, HUGE_VAL, HUGE_VAL);
    }
  }

  void visitChildren(const ir::Node &Parent, Party By, double Executions) {
    const bool Repeats = Parent.as<ir::Loop>() != nullptr;
    if (Repeats) {
      LoopStart = Around.empty() ? Moment : LoopStart;
      Executions = Asked.NumberOf(polyhedral::countTrips(Ctx, Path, Asked.Start.size()))
                       .value_or(Executions);
      Around.push_back({&Parent, Executions});
    }
    for (const ir::Block *Inner : ir::children(Parent)) {
      double Taken = Executions;
      if (Parent.as<ir::Branch>() && !Inner->empty()) {
        Path.push_back(&Inner->front());
        Taken = Asked.NumberOf(polyhedral::countExecutions(Ctx, Path, Asked.Start.size()))
                    .value_or(Executions);
        Path.pop_back();
      }
      visit(*Inner, By, Taken);
    }
    if (Repeats)
      Around.pop_back();
  }

  void visit(const ir::Block &Nodes, Party By, double Executions) {
    for (const ir::Node &Node : Nodes) {
      Path.push_back(&Node);
      ++Moment;
      addLeaf(Node, By, Executions);
      const FlowRequest::Loop Listed = Asked.Loops.lookup(&Node);
      const Party Own = Listed.By.value_or(By);
      const bool IsLeaf = Node.as<ir::Region>() && !Listed.HasInner;
      if (IsLeaf || Own != By)
        addLoop(Own, Executions, /*ExtentsOnly=*/!IsLeaf);
      if (!IsLeaf)
        visitChildren(Node, Own, Executions);
      Path.pop_back();
    }
  }

  /// \p Copies of what \p Writer makes are read by \p Reader, each of \p Extent at most.
  static ArrayFlow::Reader feed(const Use &Writer, const Use &Reader, double Copies,
                                double Extent) {
    Copies = std::min({Copies, Writer.Executions, Reader.Executions});
    if (Copies <= 0)
      return {Reader.By};
    return {Reader.By, Copies,
            std::min({Extent, Writer.Written * Writer.Executions / Copies,
                      Reader.Read * Reader.Executions / Copies})};
  }

  static size_t sharedLoops(const Use &First, const Use &Second) {
    return std::mismatch(First.Around.begin(), First.Around.end(), Second.Around.begin(),
                         Second.Around.end(), [](auto &A, auto &B) { return A.At == B.At; })
               .first -
           First.Around.begin();
  }

  static void addValues(llvm::ArrayRef<Use> Uses, double Extent, ArrayFlow &Into) {
    llvm::DenseMap<const ir::Node *, const Use *> LastWriter;
    for (const Use &Use : Uses)
      if (Use.Written > 0)
        for (const HostLoop &Loop : Use.Around)
          LastWriter[Loop.At] = &Use;
    llvm::MapVector<const Use *, ArrayFlow::Value> Values;
    auto Feed = [&](const Use &Writer, const Use &Reader, double Copies) {
      if (Writer.By != Reader.By)
        Values.try_emplace(&Writer, ArrayFlow::Value{Writer.By})
            .first->second.Readers.push_back(feed(Writer, Reader, Copies, Extent));
    };
    std::vector<const Use *> Writers;
    for (const Use &Reader : Uses) {
      double Missing = std::min(Extent, Reader.Read * Reader.Executions) * EnoughShare;
      size_t Fed = Reader.Read > 0 ? 0 : Reader.Around.size();
      for (const Use *Writer : llvm::reverse(llvm::ArrayRef(Writers).take_back(MaxWriters))) {
        if (!(Missing > 0))
          break;
        Fed = sharedLoops(*Writer, Reader);
        const double Copies = Fed == 0 ? 1 : Reader.Around[Fed - 1].Trips;
        Feed(*Writer, Reader, Copies);
        Missing -= Writer->Written * Writer->Executions / std::max(Copies, 1.0);
      }
      for (const HostLoop &Loop : llvm::drop_begin(Reader.Around, Fed))
        if (const Use *Writer = LastWriter.lookup(Loop.At))
          Feed(*Writer, Reader, Loop.Trips);
      if (Reader.Written > 0)
        Writers.push_back(&Reader);
    }
    llvm::append_range(Into.Values, llvm::make_second_range(Values));
  }

  ArrayFlow flowOf(const ir::Object &Target, std::vector<Use> &Uses) const {
    const double Allocated =
        Target.Bytes ? bytesOf(Quantity::exact(*Target.Bytes, Tree.Sizes)) : HUGE_VAL;
    const double Extent = std::isfinite(Allocated) ? Allocated : Extents.lookup(&Target);
    ArrayFlow Held{Extents.lookup(&Target)};
    for (const Use &Use : Uses)
      Held.Uses.push_back({Use.By, Use.Outermost, Use.Moment});
    // The host has all of it at the start, and may want all of it at the end.
    Uses.insert(Uses.begin(), Use{.Written = Extent});
    if (Target.Escapes ||
        (!Asked.Start.empty() &&
         llvm::any_of(polyhedral::measureFootprint(Ctx, Asked.Start).Objects,
                      [&](const auto &Own) { return Own.Target == &Target && Own.LiveAfter; })))
      Uses.push_back({.Read = Extent});
    addValues(Uses, Extent, Held);
    return Held;
  }

  polyhedral::Context &Ctx;
  const ir::EffectTree &Tree;
  const FlowRequest &Asked;
  unsigned &Moment;
  unsigned LoopStart = 0;
  std::vector<const ir::Node *> Path;
  std::vector<HostLoop> Around;
  llvm::MapVector<const ir::Object *, std::vector<Use>> ByArray;
  llvm::DenseMap<const ir::Object *, double> Extents;
};

} // namespace

std::vector<ArrayFlow> traceValueFlow(polyhedral::Context &Ctx, const ir::EffectTree &Tree,
                                      const FlowRequest &Asked, unsigned &Moment) {
  return FlowFinder(Ctx, Tree, Asked, Moment).find();
}

} // namespace offload::residency::placement
