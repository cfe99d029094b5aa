#include "analyzer/residency/placement/Executions.h"

#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::residency::placement {

std::vector<unsigned> StatementRange::exits() const {
  std::vector<unsigned> Found;
  for (unsigned Index = First; Index < end(); ++Index)
    if ((*Fn)[Index].Kind == ir::SourceKind::Jump && (*Fn)[Index].Target < First)
      Found.push_back(Index);
  return Found;
}

bool StatementRange::declares() const {
  for (unsigned Index = First; Index < end(); Index = (*Fn)[Index].Next)
    if ((*Fn)[Index].Kind == ir::SourceKind::Declaration)
      return true;
  return false;
}

StatementId statementAt(ir::Tracer &Source, const ir::Site &Site) {
  const ir::SourceFunction *Fn = Source.sourceOf(*Site.Code);
  return {Fn, Site.Statement ? Fn->Syntax.statementAt(Site.Statement) : 0};
}

llvm::ArrayRef<Instance *> reachedIn(const Instance &Block, StatementRange Over) {
  auto IsInside = [&](const Instance *Child) {
    return !Child->isBody() && Over.holds(Child->Source);
  };
  return llvm::ArrayRef(Block.Children).drop_until(IsInside).take_while(IsInside);
}

Touch &Touch::operator|=(const Touch &Other) {
  for (const auto Flag : {&Touch::Reads, &Touch::Writes, &Touch::Born, &Touch::Freed})
    this->*Flag |= Other.*Flag;
  OnlyScalars &= Other.OnlyScalars;
  return *this;
}

constexpr uint32_t AnyType = ~uint32_t{0};

/// C lets a character, or a copy of a block, alias anything. Other types alias their own kind.
static uint32_t bitOf(ir::Type Ty) {
  if (Ty.Bytes <= 1 || Ty.Lanes > 1 || Ty.Kind == ir::TypeKind::Complex)
    return AnyType;
  return 1U << (llvm::Log2_32(Ty.Bytes) + (Ty.isFloating() ? 8 : Ty.isPointer() ? 16 : 0));
}

bool Run::mayAlias(const ir::Object &Left, const ir::Object &Right) const {
  const RowTable *LeftRows = Tables.of(&Left), *RightRows = Tables.of(&Right);
  if (LeftRows && RightRows)
    return LeftRows->sharesMemoryWith(*RightRows);
  if (const RowTable *Rows = LeftRows ? LeftRows : RightRows) {
    const ir::Object &Other = LeftRows ? Right : Left;
    if (llvm::is_contained(Rows->Sources, &Other))
      return true;
    // The rows of vectors may have been moved in from elsewhere.
    if (!isUnknown(Other) && Rows->Layout != RowLayout::Vectors)
      return false;
  }
  auto IsFindable = [](const ir::Object &Array) { return isUnknown(Array) || Array.Exposed; };
  return &Left != &Right && (isUnknown(Left) || isUnknown(Right)) && IsFindable(Left) &&
         IsFindable(Right) && !Left.Restrict && !Right.Restrict &&
         (Types.lookup(&Left) & Types.lookup(&Right));
}

namespace {

class RunBuilder {
public:
  RunBuilder(ir::Tracer &Source, Run &Made)
      : Source(Source), Made(Made), Tree(Made.Trace->tree()) {}

  void build() {
    for (unsigned Site = 0; Site < Tree.Sites.size(); ++Site)
      addSite(Site);
    ir::walk(Tree.Body, [&](ir::Path At) {
      addEffect(At, *BySite[At.back()->Site]);
      return true;
    });
    number(*BySite.front());
  }

private:
  /// A site comes after its caller's, and after those of the statements around it.
  void addSite(unsigned Site) {
    const ir::Site &Own = Tree.Sites[Site];
    const ir::SourceFunction &Fn = *Source.sourceOf(*Own.Code);
    const unsigned Index = Own.Statement ? Fn.Syntax.statementAt(Own.Statement) : 0;
    Instance &Added = Made.Storage.emplace_back(Instance{{&Fn, Index}, &Made, Site});
    BySite.push_back(&Added);
    ByCall[{Own.Statement ? Own.Caller : Site, Index}] = &Added;
    if (Site == 0)
      return;
    Added.Parent =
        Own.Statement ? ByCall.lookup({Own.Caller, Fn[Index].Parent}) : BySite[Own.Caller];
    offload_assert(Added.Parent, "a statement is entered before those in it");
    Added.Parent->Children.push_back(&Added);
  }

  void addOpaque(const ir::Opaque &Hidden, Instance &Into) {
    Into.CallsUnseen |= Hidden.Unbounded;
    Into.Throws |= Hidden.Kind == ir::Obstacle::Throw;
    Into.Communicates |= Hidden.Kind == ir::Obstacle::Communication;
    const bool Moves = Hidden.Kind == ir::Obstacle::Allocation || Hidden.Unbounded;
    for (const ir::Object *Target : Hidden.Reads)
      Into.Own[Target] |= {.Reads = true, .OnlyScalars = false};
    for (const ir::Object *Target : Hidden.Writes)
      Into.Own[Target] |=
          {.Reads = true, .Writes = true, .Born = Moves, .Freed = Moves, .OnlyScalars = false};
  }

  /// Nothing inside a loop.
  static std::optional<std::vector<Expr>> testsOnTheWayTo(ir::Path At) {
    std::vector<Expr> Tests;
    for (const auto [Around, Inner] : llvm::zip(At, At.drop_front())) {
      if (Around->as<ir::Loop>())
        return std::nullopt;
      if (const auto *Test = Around->as<ir::Branch>())
        llvm::append_range(Tests, conjuncts(conditionFor(*Test, *Inner)));
    }
    return Tests;
  }

  void addEffect(ir::Path At, Instance &Into) {
    const ir::Node &Effect = *At.back();
    if (const auto *Access = Effect.as<ir::Access>()) {
      Into.Own[Access->At.Target] |=
          {.Reads = !Access->Write, .Writes = Access->Write, .OnlyScalars = Access->Scalar};
      // What a caller's pointer leads to as a scalar is a member of its record, or is guarded
      // apart.
      if (!Access->Scalar || Made.IsMain)
        Made.Types[Access->At.Target] |= bitOf(Access->Ty);
    } else if (const auto *Hidden = Effect.as<ir::Opaque>()) {
      addOpaque(*Hidden, Into);
      if (const auto Tests =
              Hidden->Kind == ir::Obstacle::ErrorExit ? testsOnTheWayTo(At) : std::nullopt;
          Tests && !Into.Source->IsAssertion)
        Made.ErrorExits.emplace_back(&Into, allOf(*Tests));
    } else if (const auto *Born = Effect.as<ir::Alloc>()) {
      Into.Own[Born->Target].Born = true;
      if (auto Tests =
              Born->Target->Kind == ir::Object::Storage::Heap ? testsOnTheWayTo(At) : std::nullopt)
        Made.BornUnder[Born->Target] = std::move(*Tests);
    } else if (const auto *Freed = Effect.as<ir::Free>()) {
      Into.Own[Freed->Target].Freed = true;
    } else if (const auto *Repeated = Effect.as<ir::Loop>()) {
      Made.LeastOfCounters.try_emplace(Repeated->Counter, Repeated->Begin);
    } else if (Effect.as<ir::Region>()) {
      Into.Regions.push_back(At.vec());
    }
  }

  void number(Instance &Statement) {
    Statement.Order = Made.InOrder.size();
    Made.InOrder.push_back(&Statement);
    // The calls of a condition come before the statements, and those of destructors after them.
    const auto First = llvm::find_if_not(Statement.Children, std::mem_fn(&Instance::isBody));
    std::stable_sort(First, Statement.Children.end(), [](const Instance *A, const Instance *B) {
      return std::pair(A->isBody(), A->Source.Index) < std::pair(B->isBody(), B->Source.Index);
    });
    for (Instance *Child : Statement.Children)
      number(*Child);
    Statement.OrderEnd = Made.InOrder.size();
  }

  ir::Tracer &Source;
  Run &Made;
  const ir::EffectTree &Tree;
  std::vector<Instance *> &BySite = Made.BySite;
  llvm::DenseMap<std::pair<unsigned, unsigned>, Instance *> ByCall;
};

} // namespace

Run::Run(ir::Tracer &Source, std::unique_ptr<ir::Trace> Made)
    : Trace(std::move(Made)), Tables(Trace->tree()) {
  const ir::EffectTree &Tree = Trace->tree();
  IsMain = Tree.IsMain;
  Ctx = std::make_unique<polyhedral::Context>(Tree, Tree.Sizes);
  RunBuilder(Source, *this).build();
}

void Executions::add(const ir::Function &Entry) {
  std::unique_ptr<ir::Trace> Proof = Source.prove(Entry);
  Prepare(Proof->tree());
  for (Instance *Statement : Runs.emplace_back(Source, std::move(Proof)).InOrder)
    Instances[Statement->Source].push_back(Statement);
}

bool Executions::cover(const ir::Function &Callee) {
  if (const auto Known = Covered.find(&Callee);
      Known != Covered.end() && Known->second == Runs.size())
    return true;
  // A run that cannot follow a call makes the callee an entry of its own.
  for (size_t Before = -1; std::exchange(Before, Runs.size()) != Runs.size();)
    for (const ir::Function *Entry : Source.entriesReaching(Callee)) {
      if (!Source.sourceOf(*Entry))
        return false;
      if (Entries.insert(Entry).second)
        add(*Entry);
    }
  Covered[&Callee] = Runs.size();
  return true;
}
llvm::ArrayRef<Instance *> Executions::instancesOf(StatementId Statement) const {
  const auto Found = Instances.find(Statement);
  return Found == Instances.end() ? llvm::ArrayRef<Instance *>() : llvm::ArrayRef(Found->second);
}

std::vector<llvm::ArrayRef<Instance *>> Executions::instancesOf(StatementRange Over) const {
  std::vector<llvm::ArrayRef<Instance *>> Found;
  for (const Instance *Block : instancesOf(StatementId{Over.Fn, Over.first()->Parent}))
    if (const auto Reached = reachedIn(*Block, Over); !Reached.empty())
      Found.push_back(Reached);
  return Found;
}

} // namespace offload::residency::placement
