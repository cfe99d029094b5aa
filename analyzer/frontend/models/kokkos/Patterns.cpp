// parallel_for, parallel_reduce, parallel_scan and single.
//
// A team whose members all do the same is run as one thread that shares out the
// nested ranges. Otherwise every thread runs, and the first does those.

#include "analyzer/frontend/models/directives/Sharing.h"
#include "analyzer/frontend/models/kernels/Queues.h"
#include "analyzer/frontend/models/kokkos/Kokkos.h"
#include "analyzer/frontend/models/stdlib/Instantiated.h"

namespace offload::frontend::models::kokkos {

using namespace clang;
using ir::Value;

namespace {

bool isPolicy(QualType Ty) {
  return Ty->isIntegralOrEnumerationType() || isNestedRange(Ty) ||
         llvm::is_contained({"Kokkos::RangePolicy", "Kokkos::MDRangePolicy", "Kokkos::TeamPolicy"},
                            apiName(Ty));
}

bool isReducer(QualType Ty) { return !memberType(Ty, "reducer").isNull(); }

/// Whether \p Part is a call of \p Name whose range is of a class that \p Range begins.
bool isNestedPattern(const Stmt &Part, llvm::StringRef Name, llvm::StringRef Range) {
  const auto *Source = dyn_cast<clang::Expr>(&Part);
  const auto *Called = Source ? dyn_cast<CallExpr>(Source->IgnoreImplicit()) : nullptr;
  return Called && Called->getNumArgs() > 0 && identifierOf(calleeOf(*Called)).starts_with(Name) &&
         isNestedRange(Called->getArg(0)->getType()) &&
         className(Called->getArg(0)->IgnoreImplicit()->getType()).starts_with(Range);
}

bool isLoopOverMembers(const Stmt &Part) {
  return isNestedPattern(Part, "parallel_for", "TeamThread");
}

/// Whether every member of a team that runs \p Body updates an element of a view, as in
/// `sums(team) += part` with no `single` around it.
bool updatesView(const FunctionDecl &Body) {
  const auto *Block = dyn_cast_or_null<CompoundStmt>(Body.getBody());
  return Block && llvm::any_of(Block->body(), [](const Stmt *Part) {
           const auto *Source = dyn_cast<clang::Expr>(Part);
           const auto *Update =
               Source ? dyn_cast<CompoundAssignOperator>(Source->IgnoreImplicit()) : nullptr;
           const auto *Element =
               Update ? dyn_cast<CXXOperatorCallExpr>(Update->getLHS()->IgnoreParens()) : nullptr;
           return Element && isView(Element->getArg(0)->IgnoreImpCasts()->getType());
         });
}

/// Whether this file takes scratch memory for single members of the class \p Member. The tree shows
/// it as one array that the whole team shares.
bool usesThreadScratch(QualType Member) {
  const CXXRecordDecl *Class = Member.getNonReferenceType()->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         llvm::any_of(Class->methods(), [](const CXXMethodDecl *Method) {
           return identifierOf(Method) == "thread_scratch" && Method->isUsed();
         });
}

/// Whether \p Part is a view that has memory traits, but none set. In a build with only the serial
/// backend, programs switch their atomic views off in this way.
bool hasEmptyTraits(const Stmt &Part) {
  const auto *Source = dyn_cast<clang::Expr>(&Part);
  return Source && !Source->getType().isNull() && isView(Source->getType()) &&
         llvm::any_of(typeArguments(Source->getType()), [](QualType Ty) {
           return className(Ty) == "MemoryTraits" &&
                  templateArguments(Ty).front().getAsIntegral() == 0;
         });
}

bool isSerialBuild(const ASTContext &Context) {
  return llvm::none_of(std::array{"CUDA", "HIP", "SYCL", "OPENMP", "THREADS"},
                       [&](const char *Backend) {
                         return isDefined(Context, std::string("KOKKOS_ENABLE_") + Backend);
                       });
}

/// One call of a pattern: ([label,] policy, functor, results...).
class Pattern {
public:
  Pattern(Call &Site, size_t Policy)
      : Site(Site), Lowerer(Site.Lowerer), Policy(Policy), Functor(Policy + 1),
        Scans(Site.name() == "parallel_scan"), Teams(className(Site.type(Policy)) == "TeamPolicy") {
  }

  Outcome lower() {
    const IndexSpace Space = indexSpaceOf(Lowerer, Site.operand(Policy));
    if (!findBody(Space.Axes.size()))
      return hideDevice(Site);
    auto Prepare = [&] {
      takeFunctor();
      declareTotals();
    };
    auto Run = [&] {
      forEachPoint(Lowerer, Space.Axes, Space.Order, [&](Indices At) { runAt(At); });
      if (!Scans && !hidesSharing() &&
          (isNestedRange(Site.type(Policy))
               ? Totals.empty()
               : spaceOf(Site.type(Policy), functorSpace()) != ir::Space::Host))
        markConcurrent(Lowerer, concurrency());
    };
    if (isNestedRange(Site.type(Policy))) {
      Prepare();
      Lowerer.branch(isLeader(Site.address(Policy)), Run, [&] { forgetTotals(); });
      // Each member gets the total, so all must have added their parts.
      if (!Totals.empty() && Site.Source && isNestedPattern(*Site.Source, "parallel_", "Team"))
        Lowerer.emit(ir::StmtKind::Sync);
    } else {
      const bool OnDevice = spaceOf(Site.type(Policy), functorSpace()) != ir::Space::Host;
      using enum ir::RegionKind;
      launch(Lowerer, Site.mark(OnDevice ? Kernel : ParallelLoop, "kokkos", label()), OnDevice,
             Prepare, Run);
      if (OnDevice)
        enqueueLaunch(Lowerer, numberedQueue(ir::DefaultQueue));
      if (OnDevice && !Totals.empty())
        hostWaits(Lowerer, ir::WaitKind::Implied, numberedQueue(ir::DefaultQueue));
    }
    storeTotals();
    return Nothing;
  }

private:
  /// Whether threads may be kept apart by something that the tree does not show.
  bool hidesSharing() const {
    auto HasOwnScratch = [](const Stmt &Part) {
      const auto *Source = dyn_cast<DeclRefExpr>(&Part);
      return Source && usesThreadScratch(Source->getType());
    };
    return (isNestedRange(Site.type(Policy)) &&
            anyStatement(Site.expression(Policy), HasOwnScratch)) ||
           (isSerialBuild(Lowerer.context()) && Body->getBody() &&
            directives::reachesPart(*Body->getBody(), hasEmptyTraits));
  }

  ir::Concurrency concurrency() const {
    ir::Concurrency Threads;
    if (Site.Source && isLoopOverMembers(*Site.Source))
      directives::joinPhase(Lowerer, *Site.Source, isLoopOverMembers, Threads);
    return Threads;
  }

  llvm::StringRef label() const {
    llvm::StringRef Text;
    anyStatement(Policy ? Site.expression(0) : nullptr, [&](const Stmt &Part) {
      if (const auto *Literal = dyn_cast<StringLiteral>(&Part))
        Text = Literal->getBytes();
      return !Text.empty();
    });
    return Text.empty() ? className(Site.type(Functor)) : Text;
  }

  /// A functor's own execution space serves where the policy names none.
  ir::Space functorSpace() const {
    for (const llvm::StringRef Name : {"execution_space", "device_type"})
      if (const QualType Own = memberType(Site.type(Functor), Name); !Own.isNull())
        return spaceOf(Own);
    return ir::Space::Device;
  }

  /// A kernel is given a copy of its functor, so `*this` need not be on the device.
  void takeFunctor() {
    Callable = Site.address(Functor);
    const QualType Ty = Site.type(Functor);
    if (isNestedRange(Site.type(Policy)) || className(Ty).empty())
      return;
    const Value Copy = Lowerer.temporary(Ty.getUnqualifiedType());
    Lowerer.copyObject(Copy, Callable, Ty);
    Callable = Copy;
  }

  size_t results() const {
    return Site.name() == "parallel_for" ? 0 : givenArguments(Site) - Functor - 1;
  }

  /// A class of the user's among the policy's arguments is a tag, which picks an operator().
  bool findBody(size_t Dimensions) {
    if (!isNestedRange(Site.type(Policy)))
      for (const QualType Ty : typeArguments(Site.type(Policy)))
        if (Ty->isRecordType() && !apiName(Ty).starts_with("Kokkos::"))
          Leading = {Operand{Lowerer.temporary(Ty), Ty, true}};
    const size_t Extra = Scans                           ? 2
                         : Site.name() == "parallel_for" ? 0
                                                         : std::max<size_t>(results(), 1);
    Body = Lowerer.callOperator(Site.type(Functor), Leading.size() + Dimensions + Extra, Leading);
    if (Body)
      for (const ParmVarDecl *Scan : Body->parameters().take_back(Extra).drop_back(Scans))
        Totals.push_back({{}, Scan->getType().getNonReferenceType(), true});
    return Body &&
           llvm::none_of(Totals, [](const Operand &Total) { return Total.Ty->isPointerType(); });
  }

  void declareTotals() {
    for (auto [Index, Total] : llvm::enumerate(Totals)) {
      const size_t Result = Functor + 1 + Index;
      const bool IsGiven = Index < results();
      Total.Val = Lowerer.temporary(Total.Ty, IsGiven ? variableName(Site.expression(Result)) : "");
      const bool FromZero = IsGiven && isReducer(Site.type(Result))
                                ? className(Site.type(Result)) == "Sum"
                                : !hasMember(Site.type(Functor), "init");
      Lowerer.fill(Total.Val, Lowerer.sizeOf(Total.Ty),
                   FromZero && !Scans ? ir::integer(0) : ir::unknown(ir::IntType));
    }
  }

  static bool hasMember(QualType Class, llvm::StringRef Name) {
    const CXXRecordDecl *Record = Class->getAsCXXRecordDecl();
    return Record && Record->hasMemberName(&Record->getASTContext().Idents.get(Name));
  }

  void forgetTotals() {
    for (const Operand &Total : Totals)
      Lowerer.fill(Total.Val, Lowerer.sizeOf(Total.Ty), ir::unknown(ir::IntType));
  }

  Value placeOfResult(size_t Index) {
    const QualType Ty = Site.type(Index);
    const Value Given = Site.address(Index);
    if (isView(Ty) || (isReducer(Ty) && apiName(Ty).starts_with("Kokkos::")))
      return pointerIn(Given);
    const CXXMethodDecl *Reference =
        isReducer(Ty) ? stdlib::findAccessor(Ty, "reference") : nullptr;
    return Reference ? Lowerer.invoke(*Reference, Given, {}).Val : Given;
  }

  void storeTotals() {
    for (const size_t Index : llvm::seq(std::min(results(), Totals.size())))
      Lowerer.store(placeOfResult(Functor + 1 + Index), Totals[Index].Ty, Totals[Index]);
  }

  void runAt(Indices At) {
    if (!Teams) {
      std::vector<Operand> Place;
      for (const Value &Index : At)
        Place.push_back({Index, Lowerer.context().LongTy});
      return call(Place);
    }
    auto RunMember = [&](const Value &Rank) {
      const QualType Ty = Body->getParamDecl(Leading.size())->getType().getNonReferenceType();
      const Operand Member{Lowerer.temporary(Ty), Ty, true};
      setMember(Lowerer, Member.Val, Site.address(Policy), At.front(), Rank);
      call(Member);
    };
    const Value Size = teamSizeOf(Site.address(Policy));
    const bool AsksRank = mayCall(Lowerer.unit(), *Body, "team_rank");
    perThread(Lowerer, [&] {
      if (!AsksRank && !updatesView(*Body))
        return RunMember({});
      Lowerer.parallelFor(ir::integer(0), Size, RunMember, Size);
      // The tree gives the first member all of a nested range, which others may know better.
      auto SharesOut = [](const Stmt &Part) {
        return isNestedPattern(Part, "parallel_", "") || identifierOf(calleeOf(Part)) == "single";
      };
      if (spaceOf(Site.type(Policy), functorSpace()) != ir::Space::Host && !hidesSharing() &&
          !usesThreadScratch(Body->getParamDecl(Leading.size())->getType()) &&
          (!AsksRank || !directives::reachesPart(*Body->getBody(), SharesOut)))
        markConcurrent(Lowerer, {.LockStep = WarpLanes, .HasGroups = true, .Redundant = true});
    });
  }

  /// A scan is run as its final pass, where each index finds a sum that is not known.
  void call(llvm::ArrayRef<Operand> Place) {
    std::vector<Operand> Arguments = Leading;
    llvm::append_range(Arguments, Place);
    llvm::append_range(Arguments, Totals);
    if (Scans) {
      Operand &Sum = Arguments.back();
      Sum.Val = Lowerer.temporary(Sum.Ty);
      Lowerer.fill(Sum.Val, Lowerer.sizeOf(Sum.Ty), ir::unknown(ir::IntType));
      Arguments.push_back({ir::integer(1, ir::BoolType), Lowerer.context().BoolTy});
    }
    Lowerer.invoke(*Body, Callable, Arguments);
  }

  Call &Site;
  Lowering &Lowerer;
  const size_t Policy, Functor;
  const bool Scans, Teams;
  const FunctionDecl *Body = nullptr;
  Value Callable;
  std::vector<Operand> Leading; ///< The tag, if any.
  std::vector<Operand> Totals;
};

Outcome runPattern(Call &Site) {
  const auto Policy = findArgument(Site, isPolicy);
  return Policy ? Pattern(Site, *Policy).lower() : hideDevice(Site);
}

/// (PerTeam or PerThread, body[, value to hand to the others])
Outcome single(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Group = Site.address(0);
  const Operand Body = Site.operand(1);
  std::vector<Operand> Shared;
  if (Site.size() > 2)
    Shared.push_back(Site.operand(2));
  Lowerer.branch(
      isLeader(Group), [&] { Lowerer.invoke(Body, Shared); },
      [&] {
        for (const Operand &Operand : Shared)
          Lowerer.fill(Operand.Val, Lowerer.sizeOf(Operand.Ty), ir::unknown(ir::IntType));
      });
  return Nothing;
}

/// The built-in reducers, which all refer to their result and join two values.
Outcome useReducer(Call &Site) {
  if (!Site.hasSelf() || !isReducer(Site.selfType()) || copiesOwnClass(Site))
    return std::nullopt;
  Lowering &Lowerer = Site.Lowerer;
  if (isa<CXXConstructorDecl>(Site.Callee) && Site.size() == 1) {
    const Value Given = Site.address(0);
    setPointer(Lowerer, Site.self(), isView(Site.type(0)) ? pointerIn(Given) : Given);
    return Nothing;
  }
  if (Site.name() == "reference")
    return pointerIn(Site.self());
  if (Site.name() != "join" || !Lowerer.isScalar(Site.type(0)))
    return std::nullopt;
  const Value Place = Site.address(0);
  accumulate(Lowerer, Place, Lowerer.typeOf(Site.type(0)),
             operationNamed(className(Site.selfType())), Site.scalar(1));
  return Nothing;
}

} // namespace

void addPatterns(Registry &Into) {
  addEach(Into, {"Kokkos::parallel_"}, "for reduce scan", runPattern);
  Into.add("Kokkos::single", single);
  Into.add("Kokkos::*", useReducer);
}

} // namespace offload::frontend::models::kokkos
