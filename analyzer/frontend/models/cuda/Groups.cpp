// Cooperative groups. A group's class says which threads it has; one that is
// only known as a thread_group keeps its rank and size from when it was made.

#include "analyzer/frontend/models/cuda/Cuda.h"
#include "analyzer/frontend/models/kernels/Launch.h"

namespace offload::frontend::models::cuda {

using namespace clang;
using ir::Value;

namespace {

constexpr llvm::StringLiteral Namespace = "cooperative_groups::";
constexpr ir::Type UnsignedType{ir::TypeKind::Unsigned, 4};

std::vector<Value> slowestFirst(Coordinate Asked) {
  return {workItem(Asked, 2), workItem(Asked, 1), workItem(Asked, 0)};
}

Value blockInGrid() {
  return linearise(slowestFirst(Coordinate::GroupId), slowestFirst(Coordinate::Groups));
}

Value gridSize() { return product(slowestFirst(Coordinate::Groups)); }

struct Members {
  Value Rank, Size;
};

/// Nothing if only the object knows.
std::optional<Members> membersOf(QualType Group) {
  const llvm::StringRef Class = className(Group);
  if (Class == "thread_block")
    return Members{threadInBlock(), blockSize()};
  if (Class == "grid_group")
    return Members{blockInGrid() * blockSize() + threadInBlock(), gridSize() * blockSize()};
  const auto Arguments = templateArguments(Group);
  if (!Class.contains("tile") || Arguments.empty() ||
      Arguments.front().getKind() != TemplateArgument::Integral)
    return std::nullopt;
  const Value Size = ir::integer(Arguments.front().getAsIntegral().getExtValue());
  return Members{threadInBlock() % Size, Size};
}

Members membersOf(QualType Group, const Value &Place) {
  return membersOf(Group).value_or(
      Members{numberIn(Place, "thread_rank()"), numberIn(Place, "size()")});
}

/// Most of the methods are static.
Members ownMembers(Call &Site) {
  if (Site.hasSelf())
    return membersOf(Site.selfType(), Site.self());
  const CXXRecordDecl *Class = cast<CXXMethodDecl>(Site.Callee)->getParent();
  const Value Unknown = ir::unknown(ir::SizeType, (Site.name() + "()").str());
  return membersOf(Site.Lowerer.context().getCanonicalTagType(Class))
      .value_or(Members{Unknown, Unknown});
}

void remember(Lowering &Lowerer, const Value &Place, const Members &Group) {
  setNumber(Lowerer, Place, "thread_rank()", Group.Rank);
  setNumber(Lowerer, Place, "size()", Group.Size);
}

Outcome makeGroup(Call &Site) {
  std::optional<Members> Group = membersOf(Site.resultType());
  if (!Group && Site.name() == "tiled_partition" && Site.size() == 2)
    Group = Members{threadInBlock() % sizeArgument(Site, 1), sizeArgument(Site, 1)};
  const Value Unknown = ir::unknown(ir::SizeType, (Site.name() + "()").str());
  remember(Site.Lowerer, Site.result(), Group.value_or(Members{Unknown, Unknown}));
  return Nothing;
}

Outcome setCoordinates(Call &Site, Coordinate Asked) {
  for (const unsigned Dimension : llvm::seq(GridDimensions))
    Site.Lowerer.assign(ir::field(Site.result(), int64_t{Dimension} * UnsignedType.Bytes),
                        Site.Lowerer.convert(workItem(Asked, Dimension), UnsignedType));
  return Nothing;
}

Outcome useMethod(Call &Site) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
  if (!Method)
    return std::nullopt;
  const llvm::StringRef Name = Site.name(), Class = Method->getParent()->getName();
  if (isa<CXXConstructorDecl>(Method) && Site.size() == 1 && Site.type(0)->isRecordType()) {
    remember(Site.Lowerer, Site.self(), membersOf(Site.type(0), Site.address(0)));
    return Nothing;
  }
  if (isa<CXXConversionDecl>(Method) && Site.resultType()->isRecordType()) {
    remember(Site.Lowerer, Site.result(), ownMembers(Site));
    return Nothing;
  }
  if (Name == "sync")
    return barrier(Site);
  if (Name.starts_with("shfl") || Name.starts_with("match") ||
      llvm::is_contained({"any", "all", "ballot"}, Name))
    return collective(Site);
  if (Name == "thread_rank" || Name == "size" || Name == "num_threads")
    return Site.returning(Name == "thread_rank" ? ownMembers(Site).Rank : ownMembers(Site).Size);
  // A tile is taken to be cut from its block.
  if (Name == "meta_group_rank")
    return Site.returning(threadInBlock() / ownMembers(Site).Size);
  if (Name == "meta_group_size")
    return Site.returning((blockSize() + ownMembers(Site).Size - ir::integer(1)) /
                          ownMembers(Site).Size);
  if (Class == "grid_group" && (Name == "block_rank" || Name == "num_blocks"))
    return Site.returning(Name == "block_rank" ? blockInGrid() : gridSize());
  if (Class != "grid_group" && Class != "thread_block")
    return plainMember(Site);
  if (Name == "group_index" || Name == "block_index")
    return setCoordinates(Site, Coordinate::GroupId);
  if (Name == "group_dim" || Name == "dim_blocks" || Name == "dim_threads")
    return setCoordinates(Site, Class == "grid_group" ? Coordinate::Groups : Coordinate::LocalSize);
  if (Name == "thread_index" && Class == "thread_block")
    return setCoordinates(Site, Coordinate::LocalId);
  return Name == "is_valid" ? ir::integer(1, ir::BoolType) : plainMember(Site);
}

/// (group, to, from, bytes), which the group's first thread is taken to copy.
Outcome copyTogether(Call &Site) {
  if (Site.size() != 4 || !Site.type(3)->isIntegerType())
    return std::nullopt;
  const Value Rank = membersOf(Site.type(0), Site.address(0)).Rank;
  const Value To = Site.scalar(1), From = Site.scalar(2), Bytes = sizeArgument(Site, 3);
  Site.Lowerer.branch(isEqual(Rank, ir::integer(0)), [&] { Site.Lowerer.copy(To, From, Bytes); });
  return Nothing;
}

} // namespace

Value threadInBlock() {
  return linearise(slowestFirst(Coordinate::LocalId), slowestFirst(Coordinate::LocalSize));
}

Value blockSize() { return product(slowestFirst(Coordinate::LocalSize)); }

void addGroups(Registry &Into) {
  Into.addLibrary("cooperative_groups");
  Into.addAlias("cooperative_groups::__v1::", Namespace);
  addEach(Into, {Namespace},
          "this_thread_block this_grid this_thread this_cluster tiled_partition coalesced_threads "
          "labeled_partition binary_partition",
          makeGroup);
  addEach(Into, {Namespace}, "sync synchronize wait wait_prior", barrier);
  addEach(Into, {Namespace}, "reduce inclusive_scan exclusive_scan", collective);
  addEach(Into, {Namespace}, "thread_rank group_size", [](Call &Site) -> Outcome {
    const Members Group = membersOf(Site.type(0), Site.address(0));
    return Site.returning(Site.name() == "thread_rank" ? Group.Rank : Group.Size);
  });
  addEach(Into, {Namespace}, "memcpy_async", copyTogether);
  addEach(Into, {Namespace}, "*", useMethod);
}

} // namespace offload::frontend::models::cuda
