#include "analyzer/polyhedral/nest/Wraps.h"
#include "analyzer/polyhedral/schedule/Loops.h"
#include "analyzer/symbolic/Algebra.h"

#include <isl/options.h>
#include <isl/schedule.h>

namespace offload::polyhedral {
namespace {

/// For each proposal: some tenths of a second, and several times what PolyBench's nests take.
constexpr unsigned long MostOperations = 1'500'000;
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

isl::schedule runScheduler(const Relations &Sets, Algorithm How) {
  isl_ctx *Isl = startProblem().get();
  isl_options_set_schedule_outer_coincidence(Isl, 1);
  isl_options_set_schedule_maximize_coincidence(Isl, 1);
  isl_options_set_schedule_maximize_band_depth(Isl, 1);
  isl_options_set_schedule_whole_component(Isl, 0);
  isl_options_set_schedule_serialize_sccs(Isl, How == Algorithm::Split);
  isl_options_set_schedule_algorithm(Isl, How == Algorithm::Feautrier
                                              ? ISL_SCHEDULE_ALGORITHM_FEAUTRIER
                                              : ISL_SCHEDULE_ALGORITHM_ISL);
  isl::union_set All = isl::union_set::empty(Isl);
  for (const isl::set &Domain : Sets.Domains)
    All = All.unite(Domain);
  return isl::schedule_constraints::on_domain(All)
      .set_validity(Sets.Dependences)
      .set_coincidence(Sets.Dependences)
      .set_proximity(Sets.Dependences)
      .compute_schedule();
}

/// Cuts isl's schedule tree at the outermost parallel bands, which become launches.
class LaunchFinder {
public:
  LaunchFinder(const Scop &Nest, const Relations &Sets, const isl::schedule &Tree)
      : Nest(Nest), Sets(Sets) {
    visit(Tree.root(), {});
  }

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
    auto Together = [&](unsigned Count) {
      return Sets.Dependences.eq_at(Tried.upTo(Count).as_multi_union_pw_aff());
    };
    const isl::union_map Forward = isl::manage(isl_union_map_lex_lt_at_multi_union_pw_aff(
        Sets.Dependences.copy(), Tried.When.as_multi_union_pw_aff().release()));
    return Sets.Dependences.is_subset(Forward) &&
           (Tried.HostDimensions == 0 ? Sets.Dependences : Together(Tried.HostDimensions))
               .is_subset(Together(Tried.firstInThread()));
  }

  /// Joins neighbouring launches, which saves the runtime's overhead. Says whether it did.
  bool fuse() {
    bool Fused = false;
    for (size_t Next = 1; Next < Launches.size(); ++Next) {
      Launch &First = Launches[Next - 1], &Second = Launches[Next];
      if (First.HostLoops != Second.HostLoops || First.Threads.empty() || Second.Threads.empty())
        continue;
      std::vector<Dimension> Apart = std::exchange(Second.Host, First.Host);
      if (isValid(timetable()))
        Fused = true;
      else
        Second.Host = std::move(Apart);
    }
    return Fused;
  }

private:
  /// A loop of a band, or else a position in a sequence.
  struct Dimension {
    std::optional<isl::union_pw_aff> Loop;
    unsigned Position = 0;
  };
  struct Launch {
    std::vector<Dimension> Host, Threads;
    unsigned HostLoops = 0; ///< Numbers the innermost band around it.
    std::vector<unsigned> Statements;
  };

  isl::pw_aff valueOf(const Dimension &Next, unsigned Statement) const {
    const isl::set &Domain = Sets.Domains[Statement];
    if (!Next.Loop)
      return Domain.pw_aff_on_domain(Next.Position);
    return isl::manage(isl_union_pw_aff_extract_pw_aff(
        Next.Loop->get(), Domain.space().add_unnamed_tuple(1).release()));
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
      if (!Domain.is_disjoint(Instances))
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
  unsigned Bands = 0;
};

void propose(Variables &Names, const Scop &Nest, const Relations &Sets, Algorithm How,
             std::vector<Schedule> &Into) {
  LaunchFinder Finder(Nest, Sets, runScheduler(Sets, How));
  auto Add = [&] {
    if (const Timetable Chosen = Finder.timetable(); Finder.isValid(Chosen))
      if (Schedule Made = generateLoops(Names, Nest, Sets, Chosen); !llvm::is_contained(Into, Made))
        Into.push_back(std::move(Made));
  };
  if (!Finder.hasThreads())
    return;
  Add();
  if (How == Algorithm::Fused && Finder.fuse())
    Add();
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
    for (const Algorithm How : {Algorithm::Fused, Algorithm::Split, Algorithm::Feautrier})
      attempt([&] { propose(Shared.Names, Nest, Sets, How, Found.Proposed); });
  });
  return Found;
}

} // namespace offload::polyhedral
