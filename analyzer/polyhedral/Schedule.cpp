#include "analyzer/polyhedral/nest/Wraps.h"
#include "analyzer/polyhedral/schedule/Loops.h"
#include "analyzer/symbolic/Algebra.h"

#include "llvm/Support/FormatVariadic.h"

#include <isl/options.h>
#include <isl/schedule.h>

namespace offload::polyhedral {
namespace {

/// For each proposal: some tenths of a second, and several times what PolyBench's nests take.
constexpr unsigned long MostOperations = 600'000;
/// A larger factor or shift folds two loops of fixed length into one, which nobody would read, and
/// isl's numbers then grow without bound.
constexpr int LargestCoefficient = 8;
/// The accesses of a statement count this many times more for each loop around them.
constexpr double WeightOfLoop = 10;

enum class Algorithm : uint8_t {
  Fused,     ///< Pluto's, as isl has it: statements share loops where they lose no parallel one.
  Split,     ///< The same, with a loop nest for each cycle of dependences.
  Feautrier, ///< The fewest serial loops outside, and all that is inside them parallel.
};

isl::ctx startProblem() {
  thread_local const std::unique_ptr<isl_ctx, void (*)(isl_ctx *)> Context(isl_ctx_alloc(),
                                                                           isl_ctx_free);
  isl_options_set_on_error(Context.get(), ISL_ON_ERROR_CONTINUE);
  isl_ctx_set_max_operations(Context.get(), MostOperations);
  isl_ctx_reset_operations(Context.get());
  isl_ctx_reset_error(Context.get());
  return Context.get();
}

/// From the instances of \p Statement to those that the scheduler sees: of one trip, where the
/// outermost loop stays as it is.
isl::multi_aff viewOf(const Scop &Nest, const Relations &Sets, unsigned Statement) {
  const isl::set &Domain = Sets.Domains[Statement];
  return isl::manage(isl_multi_aff_set_tuple_id(
      isl_multi_aff_project_out_map(Domain.space().release(), isl_dim_set, 0,
                                    Nest.LaunchesInTrip > 0),
      isl_dim_out, isl_set_get_tuple_id(Domain.get())));
}

/// The counter of the outermost loop, or its negative if that counts down.
isl::pw_aff tripOf(const Relations &Sets, unsigned Statement) {
  return Sets.Places[Statement].as_pw_multi_aff().at(1);
}

isl::schedule runScheduler(const Scop &Nest, const Relations &Sets, Algorithm How) {
  isl_ctx *Isl = startProblem().get();
  isl_options_set_schedule_outer_coincidence(Isl, 1);
  isl_options_set_schedule_maximize_coincidence(Isl, 1);
  isl_options_set_schedule_maximize_band_depth(Isl, 1);
  isl_options_set_schedule_max_coefficient(Isl, LargestCoefficient);
  isl_options_set_schedule_max_constant_term(Isl, LargestCoefficient);
  isl_options_set_schedule_whole_component(Isl, 0);
  isl_options_set_schedule_serialize_sccs(Isl, How == Algorithm::Split);
  isl_options_set_schedule_algorithm(Isl, How == Algorithm::Feautrier
                                              ? ISL_SCHEDULE_ALGORITHM_FEAUTRIER
                                              : ISL_SCHEDULE_ALGORITHM_ISL);
  isl::union_set All = isl::union_set::empty(Isl);
  isl::union_map View = isl::union_map::empty(Isl), Trip = View;
  for (const auto &[Statement, Domain] : llvm::enumerate(Sets.Domains)) {
    All = All.unite(Domain);
    View = View.unite(viewOf(Nest, Sets, Statement).as_map());
    Trip = Trip.unite(tripOf(Sets, Statement).as_map());
  }
  const isl::union_map Seen =
      (Nest.LaunchesInTrip ? Sets.Dependences.intersect(Trip.apply_range(Trip.reverse()))
                           : Sets.Dependences)
          .apply_domain(View)
          .apply_range(View);
  return isl::schedule_constraints::on_domain(All.apply(View))
      .set_validity(Seen)
      .set_coincidence(Seen)
      .set_proximity(Seen)
      .compute_schedule();
}

/// Feautrier's algorithm does not keep to the bound that isl is given.
bool hasSmallFactors(const isl::schedule &Tree) {
  bool AreSmall = true;
  Tree.map().as_union_pw_multi_aff().pw_multi_aff_list().foreach ([&](const isl::pw_multi_aff &Of) {
    Of.foreach_piece([&](const isl::set &, const isl::multi_aff &Piece) {
      Piece.list().foreach ([&](const isl::aff &Value) {
        for (int Level = 0; Level < isl_aff_dim(Value.get(), isl_dim_in); ++Level)
          AreSmall &= isl::manage(isl_aff_get_coefficient_val(Value.get(), isl_dim_in, Level))
                          .abs()
                          .le(LargestCoefficient);
      });
    });
  });
  return AreSmall;
}

/// Cuts isl's schedule tree at the outermost parallel bands, which become launches.
class LaunchFinder {
public:
  LaunchFinder(const Scop &Nest, const Relations &Sets, const isl::schedule &Tree)
      : Nest(Nest), Sets(Sets) {
    visit(Tree.root(), {.Host = std::vector<Dimension>(Nest.LaunchesInTrip > 0, {.IsTrip = true})});
  }

  size_t countLaunches() const { return Launches.size() - Fused; }

  bool hasThreads() const {
    return llvm::any_of(Launches, [](const Launch &One) { return !One.Threads.empty(); });
  }

  Timetable timetable() const {
    size_t HostDimensions = 0;
    for (const Launch &One : Launches)
      HostDimensions = std::max(HostDimensions, One.Host.size());
    Timetable Made{isl::union_map::empty(Sets.Dependences.ctx()),
                   static_cast<unsigned>(HostDimensions)};
    for (const Launch &One : Launches) {
      std::vector<Dimension> Outer = One.Host;
      Outer.resize(HostDimensions + ThreadDimensions - One.Threads.size());
      llvm::append_range(Outer, One.Threads);
      for (const unsigned Statement : One.Statements) {
        isl::map When = Sets.Places[Statement].intersect_domain(Sets.Domains[Statement]);
        for (const Dimension &Next : llvm::reverse(Outer))
          When = isl::manage(isl_map_flat_range_product(
              isl_map_from_pw_aff(valueOf(Next, Statement).release()), When.release()));
        Made.Dimensions = When.range_tuple_dim();
        Made.When = Made.When.unite(When);
      }
    }
    return Made;
  }

  /// Every dependence must run forward, and none from one thread of a launch to another.
  bool isValid(const Timetable &Tried) const {
    std::string Tuple = "d0", Wrong = "false", Equal = "true";
    for (unsigned Index = 0; Index < Tried.Dimensions; ++Index) {
      const std::string Distance = "d" + std::to_string(Index);
      const bool IsThread = Index >= Tried.HostDimensions && Index < Tried.firstInThread();
      Tuple += Index ? ", " + Distance : "";
      Wrong += llvm::formatv(" or ({0} and {1} {2} 0)", Equal, Distance, IsThread ? "!=" : "<");
      Equal += " and " + Distance + " = 0";
    }
    return Sets.Dependences.apply_domain(Tried.When)
        .apply_range(Tried.When)
        .deltas()
        .is_disjoint(isl::union_set(Tried.When.ctx(),
                                    "{ [" + Tuple + "] : " + Wrong + " or (" + Equal + ") }"));
  }

  /// Whether a launch leaves two loops or more of a statement to each thread.
  bool hasLongThreads() const {
    return llvm::any_of(Launches, [&](const Launch &One) {
      const size_t Spread =
          One.Threads.size() +
          llvm::count_if(One.Host, [](const Dimension &Next) { return Next.Loop.has_value(); });
      return llvm::any_of(One.Statements, [&](unsigned Statement) {
        return Nest.Depths[Statement] >= Spread + (One.Threads.empty() ? 1 : 2);
      });
    });
  }

  /// Joins neighbouring launches, which saves the runtime's overhead. Says whether it did.
  bool fuse() {
    for (size_t Next = 1; Next < Launches.size(); ++Next) {
      Launch &First = Launches[Next - 1], &Second = Launches[Next];
      if (First.HostLoops != Second.HostLoops || First.Threads.empty() || Second.Threads.empty())
        continue;
      std::vector<Dimension> Apart = std::exchange(Second.Host, First.Host);
      if (isValid(timetable()))
        ++Fused;
      else
        Second.Host = std::move(Apart);
    }
    return Fused > 0;
  }

private:
  /// A loop of a band, the outermost loop of the source, or else a position in a sequence.
  struct Dimension {
    std::optional<isl::union_pw_aff> Loop;
    unsigned Position = 0;
    bool IsTrip = false;
  };
  struct Launch {
    std::vector<Dimension> Host, Threads;
    unsigned HostLoops = 0; ///< Numbers the innermost band around it.
    std::vector<unsigned> Statements;
  };

  isl::pw_aff valueOf(const Dimension &Next, unsigned Statement) const {
    const isl::set &Domain = Sets.Domains[Statement];
    if (!Next.Loop)
      return Next.IsTrip ? tripOf(Sets, Statement) : Domain.pw_aff_on_domain(Next.Position);
    const isl::multi_aff View = viewOf(Nest, Sets, Statement);
    return isl::manage(isl_union_pw_aff_extract_pw_aff(
                           Next.Loop->get(), View.space().range().add_unnamed_tuple(1).release()))
        .pullback(View);
  }

  static bool isParallel(const isl::schedule_node &Node) {
    return Node.isa<isl::schedule_node_band>() &&
           Node.as<isl::schedule_node_band>().member_get_coincident(0);
  }

  void visit(const isl::schedule_node &Node, Launch Around) {
    if (isParallel(Node) ||
        Node.every_descendant([](const isl::schedule_node &Inner) { return !isParallel(Inner); }))
      return addLaunch(Node, std::move(Around));
    if (Node.isa<isl::schedule_node_band>()) {
      const auto Band = Node.as<isl::schedule_node_band>();
      Around.HostLoops = ++Bands;
      for (unsigned Member = 0; Member < Band.n_member(); ++Member)
        Around.Host.push_back({Band.partial_schedule().at(Member)});
    }
    const bool Branches = Node.n_children() > 1;
    if (Branches)
      Around.Host.emplace_back();
    for (unsigned Child = 0; Child < Node.n_children(); ++Child) {
      if (Branches)
        Around.Host.back().Position = Child;
      visit(Node.child(Child), Around);
    }
  }

  void addLaunch(const isl::schedule_node &Node, Launch Made) {
    const isl::union_set Domain = isl::manage(isl_schedule_node_get_domain(
        (Node.isa<isl::schedule_node_filter>() ? Node.child(0) : Node).get()));
    for (const auto &[Statement, Instances] : llvm::enumerate(Sets.Domains))
      if (!Domain.is_disjoint(Instances.apply(viewOf(Nest, Sets, Statement).as_map())))
        Made.Statements.push_back(Statement);
    if (isParallel(Node)) {
      const auto Band = Node.as<isl::schedule_node_band>();
      for (unsigned Member = 0; Member < Band.n_member() && Band.member_get_coincident(Member);
           ++Member)
        Made.Threads.push_back({Band.partial_schedule().at(Member)});
      std::ranges::stable_sort(Made.Threads, {},
                               [&](const Dimension &Next) { return coalescingOf(Next, Made); });
      Made.Threads.erase(Made.Threads.begin(),
                         Made.Threads.end() -
                             std::min<size_t>(Made.Threads.size(), ThreadDimensions));
    }
    Launches.push_back(std::move(Made));
  }

  /// High where neighbouring threads of \p Next touch neighbouring elements, or the same one.
  double coalescingOf(const Dimension &Next, const Launch &Own) const {
    double Score = 0;
    for (const Scop::Part &Part : Nest.Parts) {
      if (!llvm::is_contained(Own.Statements, Part.Statement))
        continue;
      const isl::pw_aff Value = valueOf(Next, Part.Statement);
      unsigned Level = Nest.Depths[Part.Statement];
      while (Level > 0 && !isl_pw_aff_involves_dims(Value.get(), isl_dim_in, Level - 1, 1))
        --Level;
      for (const Scop::NodePath &Path : Level ? Part.Accesses : decltype(Part.Accesses)()) {
        const auto &Touch = *Path.back()->as<ir::Access>();
        const auto Form = linearIn(Touch.At.Offset, Part.Loops[Level - 1]->as<ir::Loop>()->Counter);
        const bool IsNear =
            Form && (Form->Slope == 0 || Form->Slope == Touch.Bytes || Form->Slope == -Touch.Bytes);
        Score -= IsNear ? 0
                        : std::pow(WeightOfLoop,
                                   llvm::popcount(Touch.At.Offset.loops()) + Part.Loops.size());
      }
    }
    return Score;
  }

  const Scop &Nest;
  const Relations &Sets;
  std::vector<Launch> Launches;
  unsigned Bands = 0, Fused = 0;
};

/// Says whether another algorithm might find more threads.
bool propose(Variables &Names, const Scop &Nest, const Relations &Sets, Algorithm How,
             std::vector<Schedule> &Into) {
  const isl::schedule Tree = runScheduler(Nest, Sets, How);
  if (!hasSmallFactors(Tree))
    return true;
  LaunchFinder Finder(Nest, Sets, Tree);
  auto Add = [&] {
    if (Nest.LaunchesInTrip && Finder.countLaunches() >= Nest.LaunchesInTrip)
      return;
    if (Schedule Made = generateLoops(Names, Nest, Sets, Finder.timetable());
        !llvm::is_contained(Into, Made))
      Into.push_back(std::move(Made));
  };
  if (!Finder.hasThreads() || !Finder.isValid(Finder.timetable()))
    return true;
  Add();
  if (Finder.fuse())
    Add();
  return !Nest.LaunchesInTrip && Finder.hasLongThreads();
}

/// Runs \p Work, which gives up by throwing.
void attempt(llvm::function_ref<void()> Work) {
  try {
    Work();
  } catch (const TooComplex &) {     // NOLINT(bugprone-empty-catch): what was found so far stands.
  } catch (const isl::exception &) { // NOLINT(bugprone-empty-catch)
  }
}

} // namespace

llvm::SmallVector<const ScheduleNode *, 3> ScheduleNode::threads() const {
  llvm::SmallVector<const ScheduleNode *, 3> Loops;
  for (const ScheduleNode *Outer = this; Outer->Body.size() == 1 && Outer->Body.front().Parallel;
       Outer = Loops.back())
    Loops.push_back(&Outer->Body.front());
  return Loops;
}

void forEachNode(llvm::ArrayRef<ScheduleNode> Nodes,
                 llvm::function_ref<void(const ScheduleNode &)> Visit) {
  for (const ScheduleNode &Node : Nodes) {
    Visit(Node);
    forEachNode(Node.Body, Visit);
    forEachNode(Node.Else, Visit);
  }
}

Schedules findSchedules(Context &Ctx, const Scop &Nest) {
  Schedules Found;
  Workspace &Shared = Ctx.workspace();
  if (!checkWraps(Shared, {}).Reasons.empty())
    return Found;
  attempt([&] {
    const Relations Sets = relationsOf(startProblem(), Shared, Nest);
    Found.Conditions = Sets.Conditions;
    bool MayImprove = true;
    for (const Algorithm How : {Algorithm::Fused, Algorithm::Split, Algorithm::Feautrier})
      if (MayImprove)
        attempt([&] { MayImprove = propose(Shared.Names, Nest, Sets, How, Found.Proposed); });
  });
  return Found;
}

} // namespace offload::polyhedral
