#include "analyzer/advice/plan/Steps.h"

#include "analyzer/advice/plan/Sections.h"
#include "analyzer/ir/Build.h"

#include "llvm/ADT/EquivalenceClasses.h"
#include "llvm/ADT/SetVector.h"

namespace offload::advice::plan {
namespace {

bool isMoved(const ir::Node &Subject, const Marks &Moved) {
  const auto *Marked = Subject.as<ir::Region>();
  return Marked && Moved.contains(Marked->Mark);
}

bool isFixedBranch(const ir::Node *Subject) {
  const auto *Choice = Subject->as<ir::Branch>();
  return Choice && !Choice->Condition.loops();
}

void addTouches(Step &Into, ir::Path At, const Marks &Moved) {
  const ir::Node &Leaf = *At.back();
  auto Holds = [&](auto Test) { return llvm::any_of(At, Test); };
  const bool OnDevice = Holds([&](const ir::Node *Node) { return isMoved(*Node, Moved); });
  const auto *Element = Leaf.as<ir::Access>();
  forEachTouch(Leaf, [&](const ir::Object *Target, bool Writes) {
    if (OnDevice && Element && !Element->Scalar)
      Into.Touches[Target] |=
          {.Device = true, .DeviceWrites = Writes, .Certain = !Holds(isFixedBranch)};
    else // A kernel gets its scalars from the host.
      Into.Touches[Target] |=
          {.Host = true,
           .HostWrites = Writes,
           .HostInCallee = Into.Kind == Step::Kind::Call,
           .HostRefills = Writes && Into.Touches.lookup(Target).Device &&
                          Holds([](const ir::Node *Node) { return Node->as<ir::Loop>(); })};
  });
  if (const auto *Born = Leaf.as<ir::Alloc>())
    Into.Touches[Born->Target].Born = true;
  if (const auto *Freed = Leaf.as<ir::Free>())
    Into.Touches[Freed->Target].Freed = true;
  if (const auto *Hidden = Leaf.as<ir::Opaque>())
    Into.Unbounded |= Hidden->Unbounded;
  if (const auto *Called = Leaf.as<ir::Call>(); Called && holdsMoved(Leaf, Moved))
    Into.Callees.emplace_back(Called->Callee);
}

void sumUp(Step &Nest) {
  const ir::Node &Own = Nest.Nodes.front();
  for (const std::vector<Step> &Block : Nest.Blocks)
    for (const Step &Inner : Block) {
      for (auto [Target, Does] : Inner.Touches) {
        Does.Certain &= !isFixedBranch(&Own);
        Nest.Touches[Target] |= Does;
      }
      Nest.Unbounded |= Inner.Unbounded;
      llvm::append_range(Nest.Callees, Inner.Callees);
      // What follows an `if (c) continue;` is a branch too, so only its kernels show where it is.
      if (Own.as<ir::Branch>())
        Nest.Where.include(Inner.Where);
    }
}

/// Of a region, the loop's own place: a pragma before it is not a statement.
Location placeOf(const ir::Node &Subject) {
  const auto *Marked = Subject.as<ir::Region>();
  if (!Marked)
    return Subject.Where;
  const ir::Node *Loop = ir::outermostLoop(*Marked);
  return Loop && Marked->Mark->Kind == ir::RegionKind::ParallelLoop ? Loop->Where
                                                                    : Marked->Mark->Where;
}

/// Output on every hundredth step should not make a boundary's update copy as much on each.
void splitAtBranches(Step &Host) {
  auto IsConditional = [](const ir::Node &Node) {
    bool Found = false;
    if (Node.as<ir::Branch>())
      forEachNode(Node, [&](ir::Path At) {
        forEachTouch(*At.back(), [&](auto *, bool) { Found |= !choosesTarget(Node, *At.back()); });
      });
    return Found;
  };
  for (llvm::ArrayRef<ir::Node> Rest = Host.Nodes; !Rest.empty();) {
    const size_t Length = std::max<size_t>(1, Rest.take_until(IsConditional).size());
    if (Length == Host.Nodes.size())
      return;
    Step &Piece = Host.Pieces.emplace_back(Step::Kind::Host, Host.Around, Rest.take_front(Length));
    forEachNode(Piece.Nodes, [&](ir::Path At) { addTouches(Piece, At, {}); });
    Rest = Rest.drop_front(Length);
  }
}

void collectAnchors(const std::vector<Step> &Block, std::vector<const Step *> &Into) {
  for (const Step &Op : Block) {
    if (Op.Kind == Step::Kind::Kernel || Op.Kind == Step::Kind::Call)
      Into.push_back(&Op);
    for (const std::vector<Step> &Inner : Op.Blocks)
      collectAnchors(Inner, Into);
  }
}

} // namespace

void forEachTouch(const ir::Node &Leaf, llvm::function_ref<void(const ir::Object *, bool)> Visit) {
  if (const auto *Element = Leaf.as<ir::Access>())
    Visit(Element->At.Target, Element->Write);
  if (const auto *Hidden = Leaf.as<ir::Opaque>()) {
    for (const ir::Object *Target : Hidden->Reads)
      Visit(Target, false);
    for (const ir::Object *Target : Hidden->Writes)
      Visit(Target, true);
  }
}

static void forEachNode(llvm::ArrayRef<ir::Node> Nodes, NodePath &Path,
                        llvm::function_ref<void(ir::Path)> Visit) {
  for (const ir::Node &Node : Nodes) {
    Path.push_back(&Node);
    Visit(Path);
    for (const ir::Block *Inner : ir::children(Node))
      forEachNode(*Inner, Path, Visit);
    Path.pop_back();
  }
}

void forEachNode(llvm::ArrayRef<ir::Node> Nodes, llvm::function_ref<void(ir::Path)> Visit) {
  NodePath Path;
  forEachNode(Nodes, Path, Visit);
}

bool choosesTarget(const ir::Node &Around, const ir::Node &Access) {
  return Around.as<ir::Branch>() && Around.Where == Access.Where;
}

bool holdsMoved(llvm::ArrayRef<ir::Node> Nodes, const Marks &Moved) {
  return llvm::any_of(Nodes, [&](const ir::Node &Node) {
    return isMoved(Node, Moved) || llvm::any_of(ir::children(Node), [&](const ir::Block *Inner) {
             return holdsMoved(*Inner, Moved);
           });
  });
}

void Stretch::include(const Location &Where) {
  if (Where && (!First || Where.Begin < First.Begin))
    First = Where;
  if (Where && (!Last || Where.Begin > Last.Begin))
    Last = Where;
}

Touch &Touch::operator|=(const Touch &Other) {
  for (const auto Flag :
       {&Touch::Device, &Touch::DeviceWrites, &Touch::Host, &Touch::HostWrites,
        &Touch::HostInCallee, &Touch::HostRefills, &Touch::Born, &Touch::Freed, &Touch::Certain})
    this->*Flag |= Other.*Flag;
  return *this;
}

Touch touchOf(const Step &At, const Group &Arrays) {
  Touch All;
  for (const ir::Object *Target : Arrays)
    All |= At.Touches.lookup(Target);
  return All;
}

Touch touchOf(Run Within, const Group &Arrays) {
  Touch All;
  for (const Step &Op : Within)
    All |= touchOf(Op, Arrays);
  return All;
}

NodePath Step::path() const {
  NodePath Path = Around;
  Path.push_back(&Nodes.front());
  return Path;
}

FunctionSteps::FunctionSteps(const Subject &Function, polyhedral::Context &Ctx, const Marks &Moved)
    : Function(Function), Ctx(Ctx) {
  ir::forEachStmt(Function.Code->Body, [&](const ir::Stmt &Statement) {
    if (Statement.Where.File == Function.Code->Where.File)
      LastLine = std::max(LastLine, Statement.Where.Line);
    if (Statement.Kind == ir::StmtKind::Call && Statement.Where)
      Calls.push_back(Statement.Where);
  });
  ir::walk(Function.Tree->Body, [&](ir::Path At) {
    const bool IsCall = At.back()->as<ir::Call>() != nullptr;
    if (IsCall)
      llvm::erase(Calls, At.back()->Where);
    return !IsCall;
  });
  NodePath Around;
  Body = divide(Function.Tree->Body, Around, Moved);
  collectAnchors(Body, Anchors);
  findGroups();
}

std::vector<Step> FunctionSteps::divide(const ir::Block &Nodes, NodePath &Around,
                                        const Marks &Moved) {
  using enum Step::Kind;
  std::vector<Step> Steps;
  for (const ir::Node &Node : Nodes) {
    const auto Kind = !holdsMoved(Node, Moved) ? Host
                      : isMoved(Node, Moved)   ? Kernel
                      : Node.as<ir::Call>()    ? Call
                                               : Nest;
    if (Kind == Host && !Steps.empty() && Steps.back().Kind == Host)
      Steps.back().Nodes = {Steps.back().Nodes.begin(), &Node + 1};
    else
      Steps.push_back({Kind, Around, Node});
    Step &Own = Steps.back();
    if (Kind != Host && (Node.as<ir::Region>() || Node.as<ir::Call>()))
      Own.Where.include(placeOf(Node));
    if (Kind != Nest) {
      forEachNode(Node, [&](ir::Path At) { addTouches(Own, At, Moved); });
      continue;
    }
    Around.push_back(&Node);
    for (const ir::Block *Inner : ir::children(Node))
      Own.Blocks.push_back(divide(*Inner, Around, Moved));
    Around.pop_back();
    sumUp(Own);
  }
  for (Step &Step : Steps)
    if (Step.Kind == Host)
      splitAtBranches(Step);
  return Steps;
}

void FunctionSteps::findGroups() {
  llvm::EquivalenceClasses<const ir::Object *> Turns;
  llvm::SetVector<const ir::Object *> All;
  const ir::Node *Previous = nullptr;
  forEachNode(Function.Tree->Body, [&](ir::Path At) {
    const ir::Node &Leaf = *At.back();
    forEachTouch(Leaf, [&](const ir::Object *Target, bool) {
      All.insert(Target);
      Turns.insert(Target);
    });
    const auto *Element = Leaf.as<ir::Access>();
    if (!Element)
      return;
    const bool IsChosen = At.size() > 1 && choosesTarget(*At.end()[-2], Leaf) && !Element->Scalar;
    if (IsChosen && Previous && Previous->Where == Leaf.Where &&
        Previous->as<ir::Access>()->Write == Element->Write)
      Turns.unionSets(Previous->as<ir::Access>()->At.Target, Element->At.Target);
    Previous = IsChosen ? &Leaf : nullptr;
  });
  llvm::MapVector<const ir::Object *, Group> ByLeader;
  for (const ir::Object *Target : All)
    ByLeader[Turns.getLeaderValue(Target)].push_back(Target);
  llvm::append_range(Groups, llvm::make_second_range(ByLeader));
}

const polyhedral::ObjectAccesses &FunctionSteps::accessesOf(const Step &At,
                                                            const ir::Object *Target) {
  static const polyhedral::ObjectAccesses None;
  auto [Entry, IsNew] = Accesses.try_emplace(&At);
  if (IsNew)
    Entry->second = polyhedral::accessesOf(Ctx, At.Around, At.Nodes);
  const auto Found = llvm::find_if(
      Entry->second, [&](const auto &ObjectAccesses) { return ObjectAccesses.Target == Target; });
  return Found == Entry->second.end() ? None : *Found;
}

std::optional<polyhedral::Section> FunctionSteps::hullOf(Run Within, const Group &Arrays,
                                                         bool WritesOnly) {
  using polyhedral::Section;
  std::optional<Section> All;
  for (const Step &Op : Within)
    for (const ir::Object *Target : Arrays) {
      if (!Op.Touches.contains(Target))
        continue;
      const polyhedral::ObjectAccesses &Does = accessesOf(Op, Target);
      const polyhedral::ByteSet Bytes = WritesOnly ? Does.Written : Does.Read | Does.Written;
      if (!Bytes.root())
        continue;
      const std::optional<Section> Hull = polyhedral::hullOf(Ctx, Bytes);
      if (!Hull || !isNameable(Hull->Begin) || !isNameable(Hull->End))
        return std::nullopt;
      const Section Rows = roundToElements(roundToRows(*Hull, Target->Strides), *Target);
      All = All ? Section{min(All->Begin, Rows.Begin), max(All->End, Rows.End)} : Rows;
    }
  return All;
}

bool FunctionSteps::isInFunction(const Location &Where) const {
  return Where.File == Function.Code->Where.File && Where.Begin >= Function.Code->Where.Begin &&
         Where.Line <= LastLine;
}

/// The offsets in the file between which \p Host lies, by its loop and the anchors beside it.
std::pair<unsigned, unsigned> FunctionSteps::gapAround(const Step &Host) const {
  unsigned After = 0, Before = UINT_MAX;
  for (const ir::Node *Outer : Host.Around)
    if (const auto *Marked = Outer->as<ir::Region>()) {
      After = Marked->Mark->Where.Begin;
      Before = Marked->Mark->Where.End;
    }
  const NodePath Own = Host.path();
  for (const Step *Anchor : Anchors) {
    const NodePath Other = Anchor->path();
    const auto [Mine, Theirs] = std::ranges::mismatch(Own, Other);
    const auto *Fork = Mine == Own.begin() ? nullptr : Mine[-1]->as<ir::Branch>();
    auto IsThen = [&](const ir::Node *Node) {
      return Fork && llvm::is_contained(llvm::make_pointer_range(Fork->Then), Node);
    };
    if (IsThen(*Mine) != IsThen(*Theirs))
      continue;
    // The two are in one block, so their addresses give their order.
    if (const Location &Where = Anchor->Where.First; *Theirs < *Mine)
      After = std::max({After, Where.Begin + 1, Where.End});
    else
      Before = std::min(Before, Where.Begin);
  }
  return {After, Before};
}

Stretch FunctionSteps::locate(const Step &At, const Group &Arrays) const {
  Stretch Found;
  bool InHelper = false;
  forEachNode(At.Nodes, [&](ir::Path Inner) {
    forEachTouch(*Inner.back(), [&](const ir::Object *Target, bool) {
      if (!llvm::is_contained(Arrays, Target))
        return;
      const auto *Outermost =
          llvm::find_if(Inner, [](const ir::Node *Node) { return !Node->as<ir::Branch>(); });
      const Location Where = placeOf(**Outermost);
      if (isInFunction(Where))
        Found.include(Where);
      else
        InHelper = true;
    });
  });
  if (!InHelper)
    return Found;

  // A callee without loops leaves no node of its own. It is one of the calls between the kernels
  // before and after, in the same loop.
  const auto [After, Before] = gapAround(At);
  bool HasCall = false;
  for (const Location &Where : Calls)
    if (After <= Where.Begin && Where.Begin < Before) {
      Found.include(Where);
      HasCall = true;
    }
  return HasCall ? Found : Stretch();
}

} // namespace offload::advice::plan
