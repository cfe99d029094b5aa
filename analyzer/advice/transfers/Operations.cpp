//===- Operations.cpp - Where offloaded code uses its device --------------===//

#include "analyzer/advice/transfers/Operations.h"
#include "analyzer/residency/Survey.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

namespace offload::advice {
namespace {

using residency::Event;
using residency::EventKind;
using residency::Side;
using result::DeviceOperation;

/// Neighbouring threads whose accesses are further apart than a sector share no transaction.
constexpr int64_t SectorBytes = 32;

/// How far the address moves from one thread to the next. A row and a column that are made from
/// one index by / and % move by 0 and 1.
std::optional<Expr> strideAlong(const ir::Loop &Fastest, const Expr &Offset) {
  const Expr Plain = Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (!Atom.is(ExprKind::Mod) && !Atom.is(ExprKind::FloorDiv))
      return std::nullopt;
    return Atom.is(ExprKind::Mod) && isLinearIn(Atom.operand(0), Fastest.Counter) ? Atom.operand(0)
                                                                                  : 0;
  })(Offset);
  const auto Line = linearIn(Plain, Fastest.Counter);
  return Line && Line->Slope != 0 ? std::optional(Line->Slope) : std::nullopt;
}

void describeKernel(const ir::Region &Kernel, const Bindings &Sizes, DeviceOperation &Out) {
  std::string Shape;
  ir::walk(Kernel.Body, [&](ir::Path At) {
    const ir::Node &Subject = *At.back();
    if (Subject.as<ir::Map>() || Subject.as<ir::Fits>())
      return true;
    Shape += static_cast<char>(Subject.Data.index() + At.size());
    const ir::Loop *Fastest = nullptr;
    unsigned Parallel = 0;
    Expr GroupSize = 1;
    bool HasGroups = false;
    for (const ir::Node *Around : At)
      if (const auto *Repeated = Around->as<ir::Loop>(); Repeated && Repeated->DeclaredParallel) {
        Fastest = Repeated;
        ++Parallel;
        GroupSize *= Repeated->GroupSize.value_or(1);
        HasGroups |= Repeated->GroupSize.has_value();
      }
    if (Parallel > Out.ParallelLoops) {
      Out.ParallelLoops = Parallel;
      Out.GroupSize = HasGroups ? Sizes.apply(GroupSize).smallConstant().value_or(0) : 0;
    }
    if (const auto *Skipped = Subject.as<ir::Opaque>())
      Out.Followed &= !residency::mayUseDevice(*Skipped);
    const auto *Touch = Subject.as<ir::Access>();
    if (!Touch || Touch->Scalar || !Fastest || Touch->At.Target->AddressSpace == ir::Space::Group)
      return true;
    if (const auto Stride = strideAlong(*Fastest, Touch->At.Offset)) {
      const auto Bytes = Stride->smallConstant();
      ++(Bytes && std::abs(*Bytes) <= SectorBytes ? Out.Contiguous : Out.Strided);
      Shape += Bytes ? std::to_string(*Bytes) : "n";
    }
    return true;
  });
  Out.Digest = llvm::utohexstr(llvm::xxh3_64bits(Shape));
}

class Lister {
public:
  Lister(const ir::EffectTree &Tree, const residency::MappingTable &Table,
         const residency::Timeline &Events)
      : Tree(Tree), Table(Table), Events(Events) {
    for (const auto &[Target, History] : Events.Objects)
      if (llvm::is_contained(llvm::map_range(History, std::mem_fn(&Event::Kind)),
                             EventKind::Unfollowed))
        Unfollowed.insert(Target);
  }

  std::vector<DeviceOperation> run(const residency::OrderChecked &Order) && {
    ir::walk(Tree.Body, [&](ir::Path At) {
      visit(At);
      // A kernel's own maps stand directly in it, or under a condition.
      return At.size() < 2 || !residency::isKernel(*At[At.size() - 2]) ||
             At.back()->as<ir::Branch>();
    });
    for (const auto &[Target, History] : Events.Objects)
      addStaleReads(*Target, History);
    for (const auto &[Use, Target] : Order.Unordered)
      add("unordered use", Use->Where, Target->Name, {});
    mergeOperations(All);
    return std::move(All);
  }

private:
  DeviceOperation &add(llvm::StringRef Kind, const Location &Where, std::string Subject,
                       ir::Path At) {
    unsigned Loops = 0;
    for (const ir::Node *Around :
         At.take_until([](const ir::Node *Node) { return residency::isKernel(*Node); }))
      if (const auto *Repeated = Around->as<ir::Loop>())
        Loops +=
            Repeated->End - Repeated->Begin != 1 && Around->Where.Begin != At.back()->Where.Begin;
    return All.emplace_back(DeviceOperation{Kind.str(), Where, std::move(Subject), Loops, 1});
  }

  void visit(ir::Path At) {
    const ir::Node &Subject = *At.back();
    if (const residency::DataOp *Step = Table.find(Subject))
      return addStep(*Step);
    if (residency::isKernel(Subject)) {
      const auto &Kernel = *Subject.as<ir::Region>();
      const auto [Known, IsNew] = Kernels.try_emplace(Kernel.Mark, All.size());
      DeviceOperation &Made = add("kernel", residency::placeOf(Kernel), Kernel.Mark->Name, At);
      if (IsNew) {
        describeKernel(Kernel, Tree.Sizes, Made);
      } else {
        const unsigned Loops = Made.Loops;
        Made = All[Known->second];
        Made.Loops = Loops;
      }
    } else if (const auto *Made = Subject.as<ir::Alloc>()) {
      if (llvm::is_contained({ir::Space::Device, ir::Space::Pinned, ir::Space::Managed},
                             Made->Target->AddressSpace) &&
          Made->Target->Kind == ir::Object::Storage::Heap && !Subject.Queued)
        add("allocation", Subject.Where, Made->Target->Name, At);
    } else if (const auto *Edge = Subject.as<ir::Wait>();
               Edge && Edge->Kind == ir::WaitKind::Explicit) {
      add("wait", Subject.Where, "", At);
    }
  }

  void addStep(const residency::DataOp &Step) {
    if (Step.Bytes == 0 || (Step.Request && Step.Request->Private))
      return;
    const ir::Object *Target = Step.Host.Target;
    const bool Followed =
        Target && !Events.GaveUp && !Table.Tangled.contains(Target) && !Unfollowed.contains(Target);
    const bool Copies = Step.CopiesIn != 0 || Step.CopiesOut != 0;
    // A clause that finds its data present in all that was followed is no operation.
    for (const auto &[Kind, Happens] :
         {std::pair("copy in", Step.CopiesIn),
          {"copy out", Step.CopiesOut},
          {"allocation", Copies || Step.isTracked() ? 0 : Step.Creates}})
      if (Happens != 0 &&
          !(Step.Request && Step.Request->Implicit && (Step.Imprecision || Step.Assumption))) {
        DeviceOperation &Made = add(Kind, residency::placeOf(Step), Step.name(), Step.Path);
        Made.Followed = Followed;
        // An update is there for a reader, which code that is not followed may well be.
        Made.ByClause = Step.Request && (Followed || !Step.is(ir::MapRequest::Phase::Update));
      }
  }

  /// Unlike the rules for missing copies, this takes any write to spoil the other side's copy, any
  /// copy to mend it, and unseen code to read on the host.
  void addStaleReads(const ir::Object &Target, llvm::ArrayRef<Event> History) {
    if (!Target.ResidentOnDevice && llvm::none_of(History, [](const Event &Happened) {
          return Happened.Cause && Happened.Cause->Request;
        }))
      return;
    std::array<bool, 2> IsStale{};
    for (const Event &Happened : History) {
      bool &Own = IsStale[static_cast<size_t>(Happened.On)];
      if (Happened.Kind == EventKind::Receive || Happened.Kind == EventKind::Begin)
        Own = Happened.is(EventKind::Begin, Side::Device);
      if (Happened.Kind != EventKind::Use)
        continue;
      if (Own && Happened.Read)
        add("stale read", Happened.Read, Target.Name, {});
      if (Happened.Written) {
        Own = false;
        IsStale[static_cast<size_t>(opposite(Happened.On))] = true;
      }
    }
  }

  const ir::EffectTree &Tree;
  const residency::MappingTable &Table;
  const residency::Timeline &Events;
  llvm::DenseSet<const ir::Object *> Unfollowed;
  llvm::DenseMap<const ir::RegionMark *, size_t> Kernels;
  std::vector<DeviceOperation> All;
};

auto keyOf(const DeviceOperation &Item) {
  return std::tie(Item.Where.File, Item.Where.Line, Item.Where.Column, Item.Kind, Item.Subject,
                  Item.Loops);
}

} // namespace

std::vector<DeviceOperation> listOperations(const ir::EffectTree &Tree,
                                            const residency::MappingTable &Table,
                                            const residency::Timeline &Events,
                                            const residency::OrderChecked &Order) {
  return Lister(Tree, Table, Events).run(Order);
}

void mergeOperations(std::vector<DeviceOperation> &All) {
  std::erase_if(All, [](const DeviceOperation &Item) { return !Item.Where; });
  llvm::stable_sort(All,
                    [](const auto &Left, const auto &Right) { return keyOf(Left) < keyOf(Right); });
  std::vector<DeviceOperation> Merged;
  for (DeviceOperation &Item : All) {
    if (Merged.empty() || keyOf(Merged.back()) != keyOf(Item)) {
      Merged.push_back(std::move(Item));
      continue;
    }
    Merged.back().Calls += Item.Calls;
    Merged.back().Followed &= Item.Followed;
  }
  All = std::move(Merged);
}

} // namespace offload::advice
