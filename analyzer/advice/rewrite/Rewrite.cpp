#include "analyzer/advice/rewrite/Rewrite.h"

#include "analyzer/advice/plan/Sections.h"
#include "analyzer/advice/plan/Totals.h"
#include "analyzer/advice/rewrite/Locals.h"
#include "analyzer/symbolic/Print.h"

namespace offload::advice {
namespace {

using namespace plan;
using namespace rewrite;
using Shape = ir::Named::Shape;

/// Lists of items by what opens their clause: "map(to: ".
class Clauses {
public:
  void add(const llvm::Twine &Opening, std::string Item) {
    Items[Opening.str()].push_back(std::move(Item));
  }
  std::string text() const {
    std::string Text;
    for (const auto &[Opening, List] : Items)
      Text += " " + Opening + llvm::join(List, ", ") + ")";
    return Text;
  }

private:
  llvm::MapVector<std::string, Lines, std::map<std::string, unsigned>> Items;
};

/// The locals that a kernel uses in place of members and containers.
struct Renaming {
  llvm::StringMap<std::string> Locals;

  std::string operator()(const std::string &Name) const {
    const auto Found = Locals.find(Name);
    return Found == Locals.end() ? Name : Found->second;
  }
};

/// The clauses of the variables that the trips write.
void addWritten(const Kernel &Loop, const LoopText &Text, const Renaming &NameOf,
                const Patches &Files, Clauses &Said, Clauses &Maps) {
  // A global that the device has for good is only copied when a clause insists.
  auto MapBack = [&](const std::string &Name, llvm::StringRef Type) {
    const bool IsPresent = llvm::any_of(Text.Globals, [&](const ir::Named &Global) {
      return Global.Text == Name && isPlainVariable(Global) && Files.isShared(Global);
    });
    Maps.add((IsPresent ? "map(always, " : "map(") + Type + ": ", NameOf(Name));
  };
  for (const std::string &Name : Text.FirstPrivate)
    Said.add("firstprivate(", NameOf(Name));
  for (const std::string &Name : Text.Private)
    Said.add("private(", NameOf(Name));
  for (const std::string &Name : Text.LastPrivate) {
    Said.add("lastprivate(", NameOf(Name));
    const bool IsSent = llvm::any_of(Loop.results(), [&](const ir::CarriedScalar *Result) {
      return bareName(Result->Name) == bareName(Name) && Loop.needsOldValue(*Result);
    });
    MapBack(Name, IsSent ? "tofrom" : "from");
  }
  for (const auto &[Operator, Name] : Text.Reductions) {
    Said.add("reduction(" + Operator + ": ", NameOf(Name));
    MapBack(Name, "tofrom");
  }
}

class FunctionWriter {
public:
  FunctionWriter(const FunctionLayout &Layout, SourceNotation &Words, Patches &Files, Rewrite &Out)
      : Layout(Layout), Words(Words), Files(Files), Out(Out),
        File(Layout.Function->Code->Where.File), Declared(Words.Source, Files, File) {}

  void write() {
    writeScopes();
    writeUpdates();
    for (const Kernel &Kernel : Layout.Kernels)
      writeKernel(Kernel);
    for (const Kernel &Kernel : Layout.Kernels)
      for (const Pragma &Other : Words.textOf(Layout, Kernel).Dissolved)
        Files.of(File).reword(Other);
    noteAssumptions();
  }

private:
  using Scopes = std::vector<std::pair<const DataScope *, DataText>>;

  void assume(Remark Needed) {
    if (!llvm::is_contained(Out.Assumptions, Needed))
      Out.Assumptions.push_back(std::move(Needed));
  }

  void noteAssumptions() {
    const Location &Where = Layout.Function->Code->Where;
    if (!Declared.fixedSections().empty())
      assume({Where, "the sizes that are fixed at compile time keep their values, in " +
                         llvm::join(Declared.fixedSections(), ", ")});
    if (!Layout.Expected.empty() && !hasInternalLinkage(Layout.Function->Code->Key))
      assume({Where, quoted(Layout.Function->Code->Name) +
                         " is called only from the files that were analysed: it now expects " +
                         quoted(Layout.Expected.front()->Name) + " on the device"});
    for (const Expr &Condition : Layout.Function->Tree->Conditions)
      if (!Condition.is(ExprKind::NonNegative) || mayBeNegative(Condition.operand(0)))
        assume({Where, toString(Condition)});
  }

  void noteAssumptions(const Kernel &Loop, const LoopText &Text) {
    for (const Remark &Assumption : Loop.Sharing->Assumptions)
      assume({Text.Where, Assumption.Text});
    for (const Expr &Condition : Loop.Sharing->Conditions)
      assume({Text.Where, toString(Condition)});
    auto IsFloating = [](const ir::CarriedScalar *CarriedScalar) {
      return CarriedScalar->Ty.isFloating();
    };
    if (!Text.Atomic.empty() ||
        (!Text.Reductions.empty() && llvm::any_of(Loop.results(), IsFloating)))
      assume({Text.Where, "its sums may be taken in another order, which rounds differently"});
  }

  void add(Wrap Made, const ir::Statements &Around) {
    const bool IsKernel = llvm::any_of(Layout.Kernels, [&](const Kernel &Kernel) {
      return Words.textOf(Layout, Kernel).Where.Begin == Around.Over.Begin;
    });
    Made.Over = Around.Over;
    if (!IsKernel)
      Made.Over.Begin = startWithPragmas(Words.codeOf(File), Made.Over.Begin);
    // C++ forbids a jump past a local. Braces around a pair of directives could cross others.
    const bool HasLocal =
        llvm::any_of(Made.Before, [](auto &Line) { return !Line.starts_with("#"); });
    if (HasLocal && !Around.IsBareBody && !Around.Declares &&
        (Made.Kind == Wrap::Layer::Scope || Around.Count == 1) &&
        precedesCase(Words.codeOf(File), Made.Over.End))
      Files.of(File).add({.Over = Made.Over, .Kind = Wrap::Layer::Scope, .Braces = true},
                         /*IsBareBody=*/false);
    Files.of(File).add(std::move(Made), Around.IsBareBody);
  }

  /// As one construct, unless its braces would cross another's or hide a declaration.
  void writeScope(const Scopes &Together) {
    const DataText &First = Together.front().second;
    const ir::TextRange Over = First.Around.Over;
    const std::string If = First.OnlyIf.empty() ? "" : " if(" + First.OnlyIf + ")";
    auto HasOwnEnds = [](const auto &Entry) {
      return !Entry.first->Enters || !Entry.first->Exits || Entry.first->Part.ByLastName;
    };
    const bool Crosses = llvm::any_of(Braced, [&](ir::TextRange Outer) {
      return Outer.holds(Over.Begin) && Over.End > Outer.End;
    });
    if (First.Around.Declares || First.Around.Leaves || llvm::any_of(Together, HasOwnEnds) ||
        Crosses)
      return writeEnds(Together, If, Crosses);
    Wrap Made{.Kind = Wrap::Layer::Scope, .Braces = First.Around.Count > 1};
    Clauses Maps;
    for (const auto &[Scope, Text] : Together)
      Maps.add("map(" + mapType(*Scope) + ": ",
               Declared.itemOf(Text, Made.Before, !Scope->Part.Swapped));
    Made.Before.push_back("#pragma omp target data" + Maps.text() + If);
    Braced.push_back(Over);
    add(std::move(Made), First.Around);
  }

  /// If it \p Crosses the end of a block, the locals at its start are gone by its end.
  void writeEnds(const Scopes &Together, const std::string &If, bool Crosses) {
    Wrap Made{.Kind = Wrap::Layer::Update};
    Clauses Entry;
    std::map<const DataScope *, std::string> Entered;
    for (const auto &[Scope, Text] : Together)
      if (Scope->Enters)
        Entry.add(Scope->To ? "map(to: " : "map(alloc: ",
                  Entered[Scope] =
                      Declared.itemOf(Text, Made.Before, !Crosses && !Scope->Part.Swapped));
    if (!Entered.empty())
      Made.Before.push_back("#pragma omp target enter data" + Entry.text() + If);
    auto WriteExit = [&](Lines &Into) {
      Clauses Exit;
      for (const auto &[Scope, Text] : Together)
        if (Scope->Exits)
          Exit.add(Scope->From ? "map(from: " : "map(release: ",
                   Scope->Enters && !Scope->Part.ByLastName && !Crosses
                       ? Entered[Scope]
                       : Declared.itemOf(Text, Into, /*Lasts=*/false));
      if (!Exit.text().empty())
        Into.push_back("#pragma omp target exit data" + Exit.text() + If);
    };
    const ir::Statements &Around = Together.front().second.Around;
    WriteExit(Made.After);
    for (const ir::Statements &Return : Around.Returns) {
      Wrap Early{.Kind = Wrap::Layer::Exit};
      WriteExit(Early.Before);
      if (!Early.Before.empty())
        add(std::move(Early), Return);
    }
    add(std::move(Made), Around);
  }

  void writeScopes() {
    std::map<std::tuple<unsigned, int64_t, std::string>, Scopes> OuterFirst;
    for (const DataScope &Scope : Layout.Scopes)
      if (!Scope.OnKernel) {
        const auto Text = std::get<DataText>(Words.read(Layout, Scope));
        const ir::TextRange Over = Text.Around.Over;
        OuterFirst[{Over.Begin, -int64_t{Over.End}, Text.OnlyIf}].emplace_back(&Scope, Text);
      }
    for (const Scopes &Scopes : llvm::make_second_range(OuterFirst))
      writeScope(Scopes);
  }

  /// One directive may not name two parts of an array, so a second part starts another.
  void writeCopies(llvm::ArrayRef<DataText> Parts, llvm::StringRef Opening, bool Lasts,
                   Lines &Into) {
    std::vector<Clauses> Directives;
    llvm::StringMap<unsigned> Listed;
    for (const DataText &Part : Parts) {
      const unsigned Rank = Listed[Part.Named.Array.Text]++;
      Directives.resize(std::max<size_t>(Directives.size(), Rank + 1));
      Directives[Rank].add(Opening, Declared.itemOf(Part, Into, Lasts));
    }
    for (const Clauses &Directive : Directives)
      Into.push_back("#pragma omp target update" + Directive.text());
  }

  void writeUpdates() {
    struct Exchange {
      ir::Statements Around;
      std::vector<DataText> Fetched, Sent;
      bool Swapped = false;
    };
    std::map<ir::TextRange, Exchange> ByPlace;
    for (const Update &Update : Layout.Updates) {
      const auto Text = std::get<DataText>(Words.read(Layout, Update));
      Exchange &Here = ByPlace.try_emplace(Text.Around.Over, Exchange{Text.Around}).first->second;
      (Update.Fetches ? Here.Fetched : Here.Sent).push_back(Text);
      Here.Swapped |= Update.Part.Swapped;
    }
    for (const Exchange &Here : llvm::make_second_range(ByPlace)) {
      Wrap Made{.Kind = Wrap::Layer::Update};
      writeCopies(Here.Fetched, "from(", /*Lasts=*/!Here.Swapped, Made.Before);
      writeCopies(Here.Sent, "to(", /*Lasts=*/false, Made.After);
      add(std::move(Made), Here.Around);
    }
  }

  /// Whether what the trips write to it is lost.
  static bool isPrivate(const LoopText &Text, const std::string &Name) {
    return llvm::is_contained(Text.Private, Name) || llvm::is_contained(Text.FirstPrivate, Name);
  }

  static bool isWritten(const LoopText &Text, const std::string &Name) {
    return isPrivate(Text, Name) || llvm::is_contained(Text.LastPrivate, Name) ||
           llvm::is_contained(llvm::make_second_range(Text.Reductions), Name);
  }

  void reword(const LoopText &Text, const Renaming &NameOf) {
    auto Spell = [&](const ir::Wording &Code) {
      std::string Spelled;
      for (const ir::Word &Word : Code)
        Spelled += Word.IsName ? NameOf(Word.Text) : Word.Text;
      return Spelled;
    };
    for (const auto &[Tokens, Code] : Text.Reworded)
      if (Code.size() > 1 || Spell(Code) != Code.front().Text)
        Files.of(File).replace(Tokens, Spell(Code));
    for (const auto &[First, Code] : Text.Prefaces)
      Files.of(File).add({{startWithPragmas(Words.codeOf(File), First.Over.Begin), First.Over.End},
                          Wrap::Layer::Update,
                          {Spell(Code)}},
                         First.IsBareBody);
  }

  /// One that the kernel writes is stored back after it.
  Renaming declareLocals(const LoopText &Text, Wrap &Made) {
    Renaming Renamed;
    for (const LoopText::Local &Local : Text.Locals) {
      const bool Constant =
          (Local.Named.Kind == Shape::Scalar && !Local.Written) || Local.Named.Kind == Shape::Other;
      const std::string Name =
          Declared.localFor(Local.Named, Text.Whole.Over, Made.Before, Constant);
      Renamed.Locals[Local.Named.Text] = Name;
      if (Local.Written && !isPrivate(Text, Local.Named.Text))
        Made.After.push_back(Local.Named.Spelled + " = " + Name + ";");
    }
    return Renamed;
  }

  /// Also adds to \p Made the locals that the clauses name.
  std::string clausesOf(const Kernel &Loop, const LoopText &Text, Wrap &Made) {
    Clauses Said;
    if (Text.Collapse > 1)
      Said.add("collapse(", std::to_string(Text.Collapse));
    Clauses Maps;
    for (const DataScope &Scope : Layout.Scopes)
      if (Scope.OnKernel && Scope.Path.back() == Loop.Path.back())
        Maps.add("map(" + mapType(Scope) + ": ",
                 Declared.itemOf(std::get<DataText>(Words.read(Layout, Scope)), Made.Before,
                                 /*Lasts=*/true));
    const Renaming NameOf = declareLocals(Text, Made);
    reword(Text, NameOf);
    for (const ir::Named &Record : Text.Records)
      if (Record.Kind == Shape::Pointer)
        Maps.add("map(to: ", NameOf(Record.Text) + "[0:1]");
      else
        Said.add("firstprivate(", NameOf(Record.Text));
    for (const ir::Named &Named : Text.Idle)
      Maps.add("map(alloc: ", Named.Text + "[0:0]");
    for (const ir::Named &Global : Text.Globals)
      if (Files.isShared(Global) && !isWritten(Text, Global.Text) &&
          llvm::none_of(Text.ForCallees,
                        [&](const ir::Named &Own) { return Own.Text == Global.Text; }))
        Said.add("firstprivate(", Global.Text);
    addWritten(Loop, Text, NameOf, Files, Said, Maps);
    return Said.text() + Maps.text();
  }

  void writeKernel(const Kernel &Loop) {
    const LoopText &Text = Words.textOf(Layout, Loop);
    Wrap Made;
    const std::string Said = clausesOf(Loop, Text, Made);
    Clauses Sent;
    for (const ir::Named &ForCallee : Text.ForCallees)
      Sent.add("to(", ForCallee.Text);
    if (!Text.ForCallees.empty())
      Made.Before.push_back("#pragma omp target update" + Sent.text());
    Made.Before.push_back(std::string("#pragma omp target teams distribute parallel for") +
                          (Text.Simd ? " simd" : "") + Said);
    add(std::move(Made), Text.Whole);
    for (const ir::TextRange Old : Text.Replaced)
      Files.of(File).replace(Old, "");
    for (const ir::Statements &Statements : Text.Atomic)
      Files.of(File).add({Statements.Over, Wrap::Layer::Directive, {"#pragma omp atomic"}},
                         Statements.IsBareBody);
    for (const ir::Callee &Callee : Text.Callees)
      Files.declareOnDevice(Callee);

    Location Whole = Loop.mark().Where;
    Whole.Line = Text.Where.Line;
    Whole.End = Text.Whole.Over.End;
    Out.Offloaded.push_back({Whole, Layout.Function->Code->Name});
    noteAssumptions(Loop, Text);
  }

  const FunctionLayout &Layout;
  SourceNotation &Words;
  Patches &Files;
  Rewrite &Out;
  llvm::StringRef File;
  Locals Declared;
  std::vector<ir::TextRange> Braced;
};

} // namespace

Rewrite rewriteProgram(llvm::ArrayRef<Subject> Subjects, const Targets &Machines,
                       const PlanRequest &Asked, ir::Syntax &Source, const Runner &Run) {
  SourceNotation Words(Source, Subjects);
  Planner Chosen(Subjects, Machines, Asked, Words);
  Chosen.run(Run);
  Rewrite Out{.Plans = Chosen.describe(), .Refused = Chosen.listRefused()};
  Patches Files(Source);
  for (const FunctionLayout &Function : Chosen.functions())
    for (const Kernel &Kernel : Function.Kernels)
      for (const ir::Named &Global : Words.textOf(Function, Kernel).ForCallees)
        Files.share(Global);
  for (const FunctionLayout &Function : Chosen.functions())
    FunctionWriter(Function, Words, Files, Out).write();
  Out.Edits = Files.finish();
  for (std::vector<Remark> *List : {&Out.Offloaded, &Out.Refused, &Out.Assumptions})
    llvm::stable_sort(*List, [](const Remark &A, const Remark &B) {
      return std::pair(A.Where.File, A.Where.Line) < std::pair(B.Where.File, B.Where.Line);
    });
  return Out;
}

} // namespace offload::advice
