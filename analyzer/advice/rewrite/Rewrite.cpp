#include "analyzer/advice/rewrite/Rewrite.h"

#include "analyzer/advice/plan/Dump.h"
#include "analyzer/advice/plan/LoopText.h"
#include "analyzer/advice/rewrite/FusionWriter.h"
#include "analyzer/advice/rewrite/KernelWriter.h"
#include "analyzer/advice/rewrite/RowWriter.h"

namespace offload::advice {
namespace {

using namespace rewrite;
using placement::ClauseKind;
using placement::DataClause;
using placement::StatementRange;
using Group = std::vector<const DataClause *>;

Lines defineSwitch(llvm::ArrayRef<std::string> Requires) {
  return {"/* Other settings turn on code that this port was not checked with. */",
          "#if " + llvm::join(Requires, " && "),
          "#define " + Switch.str() + " 1",
          "#else",
          "#define " + Switch.str() + " 0",
          "#endif"};
}

const Lines &defineApart() {
  static const Lines Definition{
      "/* Whether a[0:n] and b[0:m] have no byte in common. */",
      "#define OFFLOAD_APART(a, n, b, m) ((unsigned long)((a) + (n)) <= (unsigned long)(b) || "
      "(unsigned long)((b) + (m)) <= (unsigned long)(a))"};
  return Definition;
}

/// The runtime reads its settings when it starts, in a constructor of priority 101.
Lines definePool() {
  return {"",
          "#if defined(__clang__) && defined(_OPENMP) && !defined(OFFLOAD_POOL)",
          "#define OFFLOAD_POOL",
          "/* Scratch is mapped on every step. LLVM's runtime then reuses its device memory. */",
          "extern int offload_setenv(const char *, const char *, int) __asm__(\"setenv\");",
          "__attribute__((constructor(100))) static void offload_pool(void) {",
          "  offload_setenv(\"LIBOMPTARGET_MEMORY_MANAGER_THRESHOLD\", \"4000000000\", 0);",
          "}",
          "#endif"};
}

/// Writes the directives of one function.
class FunctionWriter {
public:
  FunctionWriter(const ir::SourceFunction &Fn, const plan::Port &Port, plan::Legality &Proofs,
                 Patches &Files)
      : Fn(Fn), Port(Port), Source(Proofs.Runs.Source), Files(Files),
        Names(Fn, Proofs.Words.Words, Files) {
    for (const DataClause &Clause : Port.Data.Clauses)
      if (Clause.Over.Fn == &Fn)
        Groups[{Clause.Over.First, -int64_t{Clause.Over.Last}, Clause.Kind}].push_back(&Clause);
  }

  void write() {
    if (!Port.Requires.empty())
      Files.define(Fn, defineSwitch(Port.Requires));
    for (const placement::Guard &Test : Port.Data.Guards)
      if (Test.Over.Fn == &Fn)
        writeGuard(Test);
    for (const Group &Together : llvm::make_second_range(Groups))
      writeGroup(Together);
    llvm::DenseSet<const plan::Kernel *> Fused;
    for (const plan::Fusion &Run : Port.Fused)
      if (Run.Over.Fn == &Fn) {
        writeFusion(Run, switchIfAny(), Source, Names, Files);
        Fused.insert_range(Run.Parts);
      }
    for (const plan::Kernel *Moved : Port.Kernels)
      if (const unsigned Index = Moved->Loop.Index;
          Moved->Loop.Fn == &Fn && !Fused.contains(Moved)) {
        keepOldText(*Moved);
        writeKernel(*Moved,
                    llvm::to_vector(llvm::concat<const DataClause *>(
                        Groups[{Index, -int64_t{Index}, ClauseKind::RowTable}],
                        Groups[{Index, -int64_t{Index}, ClauseKind::OnKernel}])),
                    conditionAt(StatementRange(Moved->Loop)), Source, Names, Files);
      }
  }

private:
  /// A kernel lacks its asides, and reads `*factor` once, into a local. Where a flag is on, or that
  /// may be an element which it writes, only the loop as it was gives the old result.
  void keepOldText(const plan::Kernel &Moved) {
    const StatementRange Loop(Moved.Loop);
    const placement::Guard *Test = Port.Data.guardAround(Loop);
    Lines Reasons;
    if (!Moved.Order && !Moved.Data.Indirect.empty() && Test &&
        llvm::any_of(Test->Apart, [](const auto &Pair) { return !Pair.first.Array.hasElements(); }))
      Reasons.push_back("!" + Guards[Test->Over]);
    if (!Moved.Data.Flags.empty() && (Reasons.empty() || Test->Over != Loop))
      Reasons.push_back("!" + Guards[Loop]);
    if (Reasons.empty())
      return;
    Wrap Made{.Kind = Wrap::Layer::Update,
              .Before = {"if (" + llvm::join(Reasons, " || ") + ") {"},
              .Braces = true};
    // A directive of a team's would not find that team there.
    const bool KeepsDirectives =
        !Moved.Loop->HasDirectivesApart &&
        llvm::none_of(Moved.Loop->Directives,
                      [](const ir::Directive &Own) { return Own.Name.starts_with("for"); });
    for (const std::string &Line :
         Files.of(Fn).excerpt(KeepsDirectives ? Loop.text() : Moved.Loop->Over))
      Made.Before.push_back(Files.of(Fn).indentUnit() + Line);
    Made.Before.emplace_back("} else");
    Files.wrap(Loop, std::move(Made));
  }

  std::string switchIfAny() const { return Port.Requires.empty() ? "" : Switch.str(); }

  std::string conditionAt(StatementRange Inner) const {
    Lines Tests;
    // The switch goes first, since Clang 22 can crash on `if(independent && 0)`.
    if (!Port.Requires.empty())
      Tests.push_back(Switch.str());
    for (const auto &[Over, Name] : Guards)
      if (Over.holds(Inner.first()) && Over.holds({&Fn, Inner.Last}))
        Tests.push_back(Name);
    return llvm::join(Tests, " && ");
  }

  std::string ifClauseAt(StatementRange Over) const {
    const std::string Condition = conditionAt(Over);
    return Condition.empty() ? "" : " if(" + Condition + ")";
  }

  /// A section as the arguments of OFFLOAD_APART.
  std::string extentOf(const placement::Section &Part) {
    Files.addGetters(Part.Array);
    if (!Part.Array.hasElements())
      return "&" + Part.Array.Spelled + ", 1";
    std::string Start = Part.Array.Spelled + Part.Array.Address;
    for (const Expr &Row : Part.Rows)
      Start += "[" + Names.spell(Row) + "]";
    return Start + (Part.First == 0 ? "" : " + (" + Names.spell(Part.First) + ")") + ", " +
           Names.spell(*Part.Count);
  }

  void writeGuard(const placement::Guard &Test) {
    Lines Tests;
    for (const Expr &Condition : Test.Conditions)
      Tests.push_back("(" + Names.spell(Condition) + ")");
    for (const std::string &Flag : Test.Flags)
      Tests.push_back("!" + enclose(Flag));
    for (const auto &[Left, Right] : Test.Apart)
      Tests.push_back("OFFLOAD_APART(" + extentOf(Left) + ", " + extentOf(Right) + ")");
    if (!Test.Apart.empty())
      Files.define(Fn, defineApart());
    const std::string &Name = Guards[Test.Over] =
        Names.freshName(Test.Flags.empty() ? "independent" : "offloads", Test.Over.First);
    Wrap Made{.Kind = Wrap::Layer::Guard};
    for (const std::string &One : Tests)
      Made.Before.push_back((Made.Before.empty() ? "const int " + Name + " = " : "    ") + One +
                            (&One == &Tests.back() ? ";" : " &&"));
    if (Test.Detour) {
      const auto Detour = llvm::to_vector(llvm::make_pointer_range(*Test.Detour));
      Locals::Place Before{Test.Over.First, Made.Before};
      writeUpdates(Detour, &DataClause::From, "!" + Name, Before, Made.Before);
      writeUpdates(Detour, &DataClause::To, "!" + Name, Before, Made.After);
    }
    Files.wrap(Test.Over, std::move(Made));
  }

  void writeGroup(const Group &Together) {
    const StatementRange Over = Together.front()->Over;
    Wrap Made{.Kind = Wrap::Layer::Update};
    Locals::Place Before{Over.First, Made.Before}, After{Over.First, Made.After};
    Clauses Items;
    switch (Together.front()->Kind) {
    case ClauseKind::OnKernel:
    case ClauseKind::RowTable:
      return;
    case ClauseKind::Scope:
      return writeScope(Together);
    case ClauseKind::Update:
      writeUpdates(Together, &DataClause::From, switchIfAny(), Before, Made.Before);
      writeUpdates(Together, &DataClause::To, switchIfAny(), Before, Made.After);
      break;
    case ClauseKind::Allocation:
      for (const DataClause *Clause : Together)
        Items.add("map(alloc: ", Names.itemOf(Clause->Part, After));
      Made.After.push_back("#pragma omp target enter data" + Items.text() + ifClauseAt(Over));
      break;
    case ClauseKind::Release:
      for (const DataClause *Clause : Together)
        Items.add("map(release: ",
                  Names.baseOf(Clause->Part.Array, Before, /*MustLast=*/false) + "[0:0]");
      Made.Before.push_back("#pragma omp target exit data" + Items.text() + ifClauseAt(Over));
      break;
    }
    Files.wrap(Over, std::move(Made));
  }

  /// One directive may not name two parts of an array, so a second part starts another.
  void writeUpdates(llvm::ArrayRef<const DataClause *> Together, bool DataClause::*Way,
                    const std::string &Condition, Locals::Place &At, Lines &Into) {
    std::vector<Clauses> Directives;
    llvm::StringMap<unsigned> Listed;
    const std::string If = Condition.empty() ? "" : " if(" + Condition + ")";
    llvm::append_range(Into, updateRows(Together, Way, If, Names, At));
    for (const DataClause *Clause : Together) {
      if (!(Clause->*Way) || Clause->Part.Array.MeansRows)
        continue;
      const unsigned Rank = Listed[Clause->Part.Array.Text]++;
      Directives.resize(std::max<size_t>(Directives.size(), Rank + 1));
      Directives[Rank].add(Way == &DataClause::To ? "to(" : "from(",
                           Names.itemOf(Clause->Part, At, /*MustLast=*/Clause->To));
    }
    for (const Clauses &Directive : Directives)
      Into.push_back("#pragma omp target update" + Directive.text() + If);
  }

  bool crossesAnother(StatementRange Over) const {
    auto Crosses = [&](StatementRange Other) {
      return Other.Fn == &Fn &&
             ((Over.First < Other.First && Other.First <= Over.Last && Over.end() < Other.end()) ||
              (Other.First < Over.First && Over.First <= Other.Last && Other.end() < Over.end()));
    };
    return std::ranges::any_of(Port.Data.Clauses, Crosses, &DataClause::Over) ||
           std::ranges::any_of(Port.Data.Guards, Crosses, &placement::Guard::Over);
  }

  /// As one construct, unless its braces would hide a declaration, cross others or be left by a
  /// jump.
  void writeScope(const Group &Together) {
    const StatementRange Over = Together.front()->Over;
    const std::vector<unsigned> Exits = Over.exits();
    const bool IsConstruct = Exits.empty() && !Over.declares() && !crossesAnother(Over) &&
                             llvm::none_of(Together, [](const DataClause *Clause) {
                               return Clause->Part.Array.MeansRows;
                             });
    Wrap Made{.Kind = IsConstruct ? Wrap::Layer::Scope : Wrap::Layer::Ends,
              .Braces = IsConstruct && Over.First != Over.Last};
    Locals::Place At{Over.First, Made.Before};
    const std::string If = ifClauseAt(Over);
    Clauses Both, Entry, Exit;
    auto [Start, End] = mapRows(Together, If, Names, At);
    llvm::append_range(Made.Before, Start);
    for (const DataClause *Clause : Together) {
      if (Clause->Part.Array.MeansRows)
        continue;
      const std::string Item = Names.itemOf(Clause->Part, At, /*MustLast=*/!IsConstruct);
      Both.add("map(" + plan::mapType(*Clause) + ": ", Item);
      Entry.add(Clause->To ? "map(to: " : "map(alloc: ", Item);
      Exit.add(Clause->From ? "map(from: " : "map(release: ", Item);
    }
    if (IsConstruct) {
      Made.Before.push_back("#pragma omp target data" + Both.text() + If);
    } else if (!Entry.text().empty()) {
      Made.Before.push_back("#pragma omp target enter data" + Entry.text() + If);
      End.push_back("#pragma omp target exit data" + Exit.text() + If);
    }
    Made.After = End;
    for (const unsigned Jump : Exits)
      Files.wrap(StatementRange({&Fn, Jump}), {.Kind = Wrap::Layer::Exit, .Before = End});
    Files.wrap(Over, std::move(Made));
  }

  const ir::SourceFunction &Fn;
  const plan::Port &Port;
  ir::Tracer &Source;
  Patches &Files;
  Locals Names;
  std::map<std::tuple<unsigned, int64_t, ClauseKind>, Group> Groups; ///< Outer ones first.
  std::map<StatementRange, std::string> Guards;
};

/// A team whose loops have moved has one thread left, so that it launches each kernel once.
/// If it held nothing but shared loops, those that stay get teams of their own.
void emptyTeam(plan::StatementId Team, const plan::Port &Port, Patches &Files) {
  const ir::SourceFunction &Fn = *Team.Fn;
  const std::vector<unsigned> Children = Fn.Syntax.childrenOf(Team.Index);
  auto IsSharedLoop = [&](unsigned Child) {
    const std::vector<ir::Directive> &Own = Fn[Child].Directives;
    return Own.size() == 1 && Own.front().Name.starts_with("for") &&
           Files.textOf(Fn, Own.front().Lines).contains("omp for");
  };
  const bool OnlyShares = llvm::all_of(Team->Directives, std::mem_fn(&ir::Directive::OnlyShares));
  const bool Dissolves =
      OnlyShares && Team->Kind == ir::SourceKind::Block && llvm::all_of(Children, IsSharedLoop);
  const bool Goes = Dissolves || (OnlyShares && llvm::any_of(Team->Directives, plan::sharesLoop));
  if (Dissolves)
    for (const unsigned Child : Children) {
      if (llvm::is_contained(llvm::map_range(Port.Kernels, std::mem_fn(&plan::Kernel::Loop)),
                             plan::StatementId{&Fn, Child}))
        continue;
      const ir::TextRange Pragma = Fn[Child].Directives.front().Lines;
      const auto [Before, Rest] = Files.textOf(Fn, Pragma).split("omp for");
      const auto [Clauses, After] = Rest.split(" nowait");
      Files.of(Fn).replace(Pragma, (Before + "omp parallel for" + Clauses + After).str());
    }
  for (const ir::Directive &Pragma : Team->Directives)
    if (Pragma.Name == "parallel")
      Files.of(*Team.Fn).replace(Goes ? Pragma.Lines : ir::TextRange{Pragma.End, Pragma.End},
                                 Goes ? "" : " num_threads(1)");
}

} // namespace

Rewrite rewriteProgram(llvm::ArrayRef<Subject> Subjects, ir::Tracer &Source,
                       const Targets &Machines, const PlanRequest &Asked, TextOf Read) {
  Evidence Known(Subjects, Source);
  Planner Chosen(Known, Machines, Asked);
  const plan::Port &Port = Chosen.port();
  Rewrite Out{.Plans = Chosen.describe(), .Refused = Chosen.listRefused(), .Dump = dump(Port)};
  Patches Files(Read);
  llvm::SetVector<const ir::SourceFunction *> Edited;
  for (const plan::Kernel *Moved : Port.Kernels) {
    Edited.insert(Moved->Loop.Fn);
    Out.Offloaded.push_back(
        {Moved->Loop.Fn->placeOf(Moved->Loop.Index), Moved->Loop.Fn->Code->Name});
    llvm::append_range(Out.Assumptions, Moved->Assumptions);
    for (const plan::StatementId Team : Moved->Teams)
      emptyTeam(Team, Port, Files);
  }
  for (const DataClause &Clause : Port.Data.Clauses)
    Edited.insert(Clause.Over.Fn);
  for (const placement::Guard &Test : Port.Data.Guards)
    Edited.insert(Test.Over.Fn);
  // The instantiations of a template have one text, and the same port.
  std::set<std::pair<llvm::StringRef, unsigned>> Written;
  for (const ir::SourceFunction *Fn : Edited)
    if (Written.emplace(Fn->file(), Fn->Syntax.Definition.Begin).second)
      FunctionWriter(*Fn, Port, Known.Proofs, Files).write();
  if (Port.PoolsMemory)
    Files.of(*Port.PoolsMemory).append(definePool());
  Out.Edits = Files.finish();
  for (std::vector<Remark> *List : {&Out.Offloaded, &Out.Refused, &Out.Assumptions}) {
    auto LineOf = [](const Remark &Note) {
      return std::tie(Note.Where.File, Note.Where.Line, Note.Text);
    };
    std::ranges::stable_sort(*List, {}, LineOf);
    List->erase(std::ranges::unique(
                    *List, {},
                    [&](const Remark &Note) { return std::pair(LineOf(Note), Note.Where.Begin); })
                    .begin(),
                List->end());
  }
  return Out;
}

} // namespace offload::advice
