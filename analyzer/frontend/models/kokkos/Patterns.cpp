// parallel_for, parallel_reduce, parallel_scan and single.
//
// A team whose code never asks for team_rank() is run as one thread that shares
// out the nested ranges. Otherwise every thread runs, and the first does those.

#include "analyzer/frontend/models/kokkos/Kokkos.h"
#include "analyzer/frontend/models/stdlib/Instantiated.h"

namespace offload::frontend::models::kokkos {

using namespace clang;
using ir::Value;

namespace {

bool isPolicy(QualType Of) {
  return Of->isIntegralOrEnumerationType() || isNestedRange(Of) ||
         llvm::is_contained({"Kokkos::RangePolicy", "Kokkos::MDRangePolicy", "Kokkos::TeamPolicy"},
                            apiName(Of));
}

bool isReducer(QualType Of) { return !memberType(Of, "reducer").isNull(); }

/// One call of a pattern: ([label,] policy, functor, results...).
class Pattern {
public:
  Pattern(Call &Site, size_t Policy)
      : Site(Site), In(Site.In), Policy(Policy), Functor(Policy + 1),
        Scans(Site.name() == "parallel_scan"), Teams(className(Site.type(Policy)) == "TeamPolicy") {
  }

  Outcome lower() {
    const IndexSpace Space = indexSpaceOf(In, Site.operand(Policy));
    if (!findBody(Space.Axes.size()))
      return hideDevice(Site);
    auto Prepare = [&] {
      Site.operand(Functor);
      declareTotals();
    };
    auto Run = [&] { forEachPoint(In, Space.Axes, Space.Order, [&](Indices At) { runAt(At); }); };
    if (isNestedRange(Site.type(Policy))) {
      Prepare();
      In.branch(isLeader(Site.address(Policy)), Run, [&] { forgetTotals(); });
    } else {
      const bool OnDevice = spaceOf(Site.type(Policy)) != ir::Space::Host;
      using enum ir::RegionMark::Kind;
      launch(In, Site.mark(OnDevice ? Kernel : ParallelLoop, "kokkos", label()), OnDevice, Prepare,
             Run);
    }
    storeTotals();
    return Nothing;
  }

private:
  llvm::StringRef label() const {
    llvm::StringRef Text;
    anyStatement(Policy ? Site.expression(0) : nullptr, [&](const Stmt &Part) {
      if (const auto *Literal = dyn_cast<StringLiteral>(&Part))
        Text = Literal->getBytes();
      return !Text.empty();
    });
    return Text;
  }

  size_t results() const {
    return Site.name() == "parallel_for" ? 0 : givenArguments(Site) - Functor - 1;
  }

  /// A class of the user's among the policy's arguments is a tag, which picks an operator().
  bool findBody(size_t Dimensions) {
    if (!isNestedRange(Site.type(Policy)))
      for (const QualType Each : typeArguments(Site.type(Policy)))
        if (Each->isRecordType() && !apiName(Each).starts_with("Kokkos::"))
          Leading = {Operand{In.temporary(Each), Each, true}};
    const size_t Extra = Scans                           ? 2
                         : Site.name() == "parallel_for" ? 0
                                                         : std::max<size_t>(results(), 1);
    Body = In.callOperator(Site.type(Functor), Leading.size() + Dimensions + Extra, Leading);
    if (Body)
      for (const ParmVarDecl *Each : Body->parameters().take_back(Extra).drop_back(Scans))
        Totals.push_back({{}, Each->getType().getNonReferenceType(), true});
    return Body &&
           llvm::none_of(Totals, [](const Operand &Each) { return Each.Of->isPointerType(); });
  }

  void declareTotals() {
    for (auto [Index, Total] : llvm::enumerate(Totals)) {
      const size_t Result = Functor + 1 + Index;
      const bool IsGiven = Index < results();
      Total.Is = In.temporary(Total.Of, IsGiven ? variableName(Site.expression(Result)) : "");
      const bool FromZero = IsGiven && isReducer(Site.type(Result))
                                ? className(Site.type(Result)) == "Sum"
                                : !hasMember(Site.type(Functor), "init");
      In.fill(Total.Is, In.sizeOf(Total.Of),
              FromZero && !Scans ? ir::integer(0) : ir::unknown(ir::IntType));
    }
  }

  static bool hasMember(QualType Class, llvm::StringRef Name) {
    const CXXRecordDecl *Record = Class->getAsCXXRecordDecl();
    return Record && Record->hasMemberName(&Record->getASTContext().Idents.get(Name));
  }

  void forgetTotals() {
    for (const Operand &Total : Totals)
      In.fill(Total.Is, In.sizeOf(Total.Of), ir::unknown(ir::IntType));
  }

  Value placeOfResult(size_t Index) {
    const QualType Of = Site.type(Index);
    const Value Given = Site.address(Index);
    if (isView(Of) || (isReducer(Of) && apiName(Of).starts_with("Kokkos::")))
      return pointerIn(Given);
    const CXXMethodDecl *Reference =
        isReducer(Of) ? stdlib::findAccessor(Of, "reference") : nullptr;
    return Reference ? In.invoke(*Reference, Given, {}).Is : Given;
  }

  void storeTotals() {
    for (const size_t Index : llvm::seq(std::min(results(), Totals.size())))
      In.store(placeOfResult(Functor + 1 + Index), Totals[Index].Of, Totals[Index]);
  }

  void runAt(Indices At) {
    if (!Teams) {
      std::vector<Operand> Place;
      for (const Value &Index : At)
        Place.push_back({Index, In.context().LongTy});
      return call(Place);
    }
    auto RunMember = [&](const Value &Rank) {
      const QualType Of = Body->getParamDecl(Leading.size())->getType().getNonReferenceType();
      const Operand Member{In.temporary(Of), Of, true};
      setMember(In, Member.Is, Site.address(Policy), At.front(), Rank);
      call(Member);
    };
    const Value Size = teamSizeOf(Site.address(Policy));
    if (mayCall(In.unit(), *Body, "team_rank"))
      In.parallelFor(ir::integer(0), Size, RunMember, Size);
    else
      RunMember({});
  }

  /// A scan is run as its final pass, where each index finds a sum that is not known.
  void call(llvm::ArrayRef<Operand> Place) {
    std::vector<Operand> Arguments = Leading;
    llvm::append_range(Arguments, Place);
    llvm::append_range(Arguments, Totals);
    if (Scans) {
      Operand &Sum = Arguments.back();
      Sum.Is = In.temporary(Sum.Of);
      In.fill(Sum.Is, In.sizeOf(Sum.Of), ir::unknown(ir::IntType));
      Arguments.push_back({ir::integer(1, ir::BoolType), In.context().BoolTy});
    }
    In.invoke(*Body, Site.address(Functor), Arguments);
  }

  Call &Site;
  Lowering &In;
  const size_t Policy, Functor;
  const bool Scans, Teams;
  const FunctionDecl *Body = nullptr;
  std::vector<Operand> Leading; ///< The tag, if any.
  std::vector<Operand> Totals;
};

Outcome runPattern(Call &Site) {
  const auto Policy = findArgument(Site, isPolicy);
  return Policy ? Pattern(Site, *Policy).lower() : hideDevice(Site);
}

/// (PerTeam or PerThread, body[, value to hand to the others])
Outcome single(Call &Site) {
  Lowering &In = Site.In;
  const Value Group = Site.address(0);
  const Operand Body = Site.operand(1);
  std::vector<Operand> Shared;
  if (Site.size() > 2)
    Shared.push_back(Site.operand(2));
  In.branch(
      isLeader(Group), [&] { In.invoke(Body, Shared); },
      [&] {
        for (const Operand &Each : Shared)
          In.fill(Each.Is, In.sizeOf(Each.Of), ir::unknown(ir::IntType));
      });
  return Nothing;
}

/// The built-in reducers, which all refer to their result and join two values.
Outcome useReducer(Call &Site) {
  if (!Site.hasSelf() || !isReducer(Site.selfType()) || copiesOwnClass(Site))
    return std::nullopt;
  Lowering &In = Site.In;
  if (isa<CXXConstructorDecl>(Site.Callee) && Site.size() == 1) {
    const Value Given = Site.address(0);
    setPointer(In, Site.self(), isView(Site.type(0)) ? pointerIn(Given) : Given);
    return Nothing;
  }
  if (Site.name() == "reference")
    return pointerIn(Site.self());
  if (Site.name() != "join" || !In.isScalar(Site.type(0)))
    return std::nullopt;
  const Value Place = Site.address(0);
  accumulate(In, Place, In.typeOf(Site.type(0)), operationNamed(className(Site.selfType())),
             Site.scalar(1));
  return Nothing;
}

} // namespace

void addPatterns(Registry &Into) {
  addEach(Into, {"Kokkos::parallel_"}, "for reduce scan", runPattern);
  Into.add("Kokkos::single", single);
  Into.add("Kokkos::*", useReducer);
}

} // namespace offload::frontend::models::kokkos
