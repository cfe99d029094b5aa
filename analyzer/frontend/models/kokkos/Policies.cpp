// Execution policies, and what a team's members ask of them.

#include "analyzer/frontend/models/kokkos/Kokkos.h"

namespace offload::frontend::models::kokkos {

using namespace clang;
using ir::Value;

namespace {

/// What Kokkos::AUTO is taken for. A correct program touches the same data with any size.
constexpr int64_t AutomaticTeamSize = 128;

std::string boundName(llvm::StringRef Which, size_t Dimension) {
  return (Which + "(" + (Dimension ? std::to_string(Dimension) : "") + ")").str();
}

void setAxis(Lowering &Lowerer, const Value &Policy, size_t Dimension, Value Begin, Value End) {
  setNumber(Lowerer, Policy, boundName("begin", Dimension), std::move(Begin));
  setNumber(Lowerer, Policy, boundName("end", Dimension), std::move(End));
}

/// The first argument that is not an execution space.
size_t firstBound(const Call &Site) {
  return !Site.isDefault(0) && !memberType(Site.type(0), "memory_space").isNull();
}

Outcome constructRange(Call &Site) {
  const size_t First = firstBound(Site);
  if (Site.isDefault(First + 1))
    return std::nullopt;
  const Value Begin = sizeArgument(Site, First);
  setAxis(Site.Lowerer, Site.self(), 0, Begin, sizeArgument(Site, First + 1));
  return Nothing;
}

/// The arguments of the Rank<N, outer, inner> of an MDRangePolicy.
llvm::ArrayRef<TemplateArgument> rankOf(QualType Policy) {
  for (const QualType Ty : typeArguments(Policy))
    if (className(Ty) == "Rank")
      return templateArguments(Ty);
  return {};
}

size_t dimensionsOf(QualType Policy) {
  return rankOf(Policy).empty() ? 1 : rankOf(Policy).front().getAsIntegral().getZExtValue();
}

/// A corner of an MDRangePolicy: a braced list, or an array of some kind.
std::vector<Value> cornerAt(Call &Site, size_t Index, size_t Dimensions) {
  Lowering &Lowerer = Site.Lowerer;
  std::vector<Value> Parts;
  anyStatement(Site.expression(Index), [&](const Stmt &Part) {
    const auto *List = dyn_cast<InitListExpr>(&Part);
    if (List && List->getNumInits() == Dimensions && Lowerer.isScalar(List->getInit(0)->getType()))
      for (const clang::Expr *Item : List->inits())
        Parts.push_back(Lowerer.save(Lowerer.convert(Lowerer.value(Item), ir::SizeType)));
    return !Parts.empty();
  });
  if (!Parts.empty()) {
    Site.markLowered(Index);
    return Parts;
  }
  const QualType Ty = Site.type(Index);
  const QualType Element =
      Ty->isArrayType() ? Lowerer.context().getBaseElementType(Ty) : typeArguments(Ty).front();
  for (const size_t Dimension : llvm::seq(Dimensions))
    Parts.push_back(
        ir::load(elementAt(Lowerer, Site.address(Index), ir::integer(Dimension), Element),
                 Lowerer.typeOf(Element)));
  return Parts;
}

Outcome constructBox(Call &Site) {
  const size_t First = firstBound(Site), Dimensions = dimensionsOf(Site.selfType());
  if (Site.isDefault(First + 1))
    return std::nullopt;
  const std::vector<Value> Lower = cornerAt(Site, First, Dimensions);
  for (const auto &[Item, Upper] : llvm::enumerate(cornerAt(Site, First + 1, Dimensions)))
    setAxis(Site.Lowerer, Site.self(), Item, Lower[Item], Upper);
  return Nothing;
}

Outcome constructTeams(Call &Site) {
  const size_t First = firstBound(Site);
  if (Site.isDefault(First + 1))
    return std::nullopt;
  setNumber(Site.Lowerer, Site.self(), "league_size()", Site.scalar(First));
  setNumber(Site.Lowerer, Site.self(), "team_size()",
            Site.Lowerer.isScalar(Site.type(First + 1)) ? Site.scalar(First + 1)
                                                        : ir::integer(AutomaticTeamSize));
  return Nothing;
}

/// A setting that changes nothing here, and gives the policy back.
Outcome tune(Call &Site) {
  if (Site.resultType()->isRecordType())
    Site.Lowerer.copy(Site.result(), Site.self(), Site.Lowerer.sizeOf(Site.resultType()));
  return Site.self();
}

/// Answers from the slot that has the method's name.
Outcome recall(Call &Site) { return Site.returning(numberIn(Site.self(), Site.name() + "()")); }

/// TeamThreadRange(member, [begin,] end) and PerTeam(member), and their kin for vector lanes.
Outcome divideWork(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (Lowerer.isScalar(Site.type(0)))
    return Nothing; // An amount of scratch memory.
  const Value Rank = numberIn(Site.address(0), "team_rank()");
  const bool ForTeam = Site.name().contains("Team");
  setNumber(Lowerer, Site.result(), "leads",
            ForTeam ? isEqual(Rank, ir::integer(0)) : ir::integer(1));
  if (const size_t Count = givenArguments(Site); Count > 1) {
    const Value Begin = Count > 2 ? sizeArgument(Site, 1) : ir::integer(0);
    setAxis(Lowerer, Site.result(), 0, Begin, sizeArgument(Site, Count - 1));
  }
  return Nothing;
}

/// Each backend has its own class of member.
Outcome askMember(Call &Site) {
  const llvm::StringRef Name = Site.name();
  if (!Site.hasSelf() || !className(Site.selfType()).contains("Member"))
    return std::nullopt;
  if (llvm::is_contained({"league_rank", "league_size", "team_rank", "team_size"}, Name))
    return recall(Site);
  if (Name == "team_barrier")
    return barrier(Site);
  if (llvm::is_contained({"team_scratch", "thread_scratch", "team_shmem"}, Name))
    return Site.self();
  return std::nullopt;
}

} // namespace

bool isNestedRange(QualType Ty) { return className(Ty).contains("RangeBoundaries"); }

Value isLeader(const Value &Group) { return isSet(numberIn(Group, "leads")); }

Value teamSizeOf(const Value &Policy) { return numberIn(Policy, "team_size()"); }

IndexSpace indexSpaceOf(Lowering &Lowerer, const Operand &Policy) {
  if (Lowerer.isScalar(Policy.Ty))
    return {boxOf(Lowerer.save(Lowerer.convert(Lowerer.scalarOf(Policy), ir::SizeType)))};
  if (className(Policy.Ty) == "TeamPolicy")
    return {boxOf(Lowerer.save(numberIn(Policy.Val, "league_size()")))};
  IndexSpace Box;
  for (const size_t Item : llvm::seq(dimensionsOf(Policy.Ty)))
    Box.Axes.push_back({Lowerer.save(numberIn(Policy.Val, boundName("begin", Item))),
                        Lowerer.save(numberIn(Policy.Val, boundName("end", Item)))});
  const llvm::StringRef Inner =
      rankOf(Policy.Ty).size() > 2 ? enumeratorName(rankOf(Policy.Ty)[2]) : "";
  if (Inner == "Right" || (Inner != "Left" && spaceOf(Policy.Ty) == ir::Space::Host))
    Box.Order = Fastest::Last;
  return Box;
}

void setMember(Lowering &Lowerer, const Value &Place, const Value &Policy, const Value &Team,
               const Value &Rank) {
  setNumber(Lowerer, Place, "league_rank()", Team);
  setNumber(Lowerer, Place, "league_size()", numberIn(Policy, "league_size()"));
  setNumber(Lowerer, Place, "team_rank()", Rank ? Rank : ir::integer(0));
  setNumber(Lowerer, Place, "team_size()", teamSizeOf(Policy));
}

void addPolicies(Registry &Into) {
  for (const auto &[Class, Construct] :
       {std::pair<llvm::StringRef, Model>("RangePolicy", constructRange),
        {"MDRangePolicy", constructBox},
        {"TeamPolicy", constructTeams}}) {
    const std::string Scope = ("Kokkos::" + Class + "::").str();
    Into.add(Scope + Class.str(), Construct);
    addEach(Into, {Scope}, "set_chunk_size set_scratch_size", tune);
    addEach(Into, {Scope}, "begin end league_size team_size", recall);
    addEach(Into, {Scope}, "team_size_max team_size_recommended scratch_size_max vector_length_max",
            askRuntime);
  }
  addEach(Into, {"Kokkos::"}, "TeamThreadRange TeamVectorRange ThreadVectorRange PerTeam PerThread",
          divideWork);
  Into.add("Kokkos::*", askMember);
}

} // namespace offload::frontend::models::kokkos
