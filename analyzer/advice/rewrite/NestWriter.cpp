#include "analyzer/advice/rewrite/NestWriter.h"

#include "analyzer/advice/rewrite/Arithmetic.h"
#include "analyzer/advice/schedule/Reordering.h"

#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/SaveAndRestore.h"

namespace offload::advice::rewrite {
namespace {

using plan::Reordering;
using plan::ScheduleNode;
using Shape = ScheduleNode::Shape;

bool isSigned(llvm::StringRef Type) { return Type == "int" || Type == "long"; }

class NestWriter {
public:
  NestWriter(const plan::Kernel &Moved, const KernelText &Shared, Locals &Names, Patches &Files)
      : Moved(Moved), Text(*Moved.Order), Fn(*Moved.Loop.Fn), Shared(Shared), Names(Names),
        Files(Files), Unit(Files.of(Fn).indentUnit()) {
    for (const auto &[Size, Name] : Text.Sizes)
      Here.Values[Size] = (Name.IsUnsigned ? "(long)" : "") + renamed(Name.Name);
  }

  Lines write() {
    Lines Made, After;
    std::string Maps = Shared.Maps;
    for (const Reordering::ScratchArray &Array : Text.Scratch)
      Maps += allocate(Array, Made, After);
    const bool HasScope = !Maps.empty() && (!Text.isOneLaunch() || !Text.Scratch.empty());
    LaunchMaps = HasScope ? Shared.Present : Maps;
    if (HasScope)
      Made.push_back("#pragma omp target data" + Maps);
    llvm::append_range(Made, HasScope ? braced(linesOf(Text.Order)) : linesOf(Text.Order));
    llvm::append_range(Made, After);
    return Made;
  }

private:
  /// What the code around the current node has declared.
  struct Scope {
    std::map<Expr, std::string> Values;   ///< Of sizes and counters, as signed numbers.
    std::map<std::string, Expr> Counters; ///< The value of each name.
    std::map<ir::TextRange, std::string> Sums;
    std::set<std::pair<unsigned, std::string>> Prefaces; ///< With the statement that each is for.
    bool InLaunch = false;
  };

  std::string renamed(const std::string &Name) const {
    return Shared.Renamed.contains(Name) ? Shared.Renamed.at(Name) : Name;
  }
  std::string spell(const Expr &Value) const { return spellInC(Value, Here.Values, Fn, Files); }
  const ir::CountedLoop &formOf(const Reordering::Loop &Loop) const {
    return *Fn[Loop.Source].Loop;
  }

  void notePrivate(const std::string &Name) {
    if (const plan::Variable *Outer = Moved.variableNamed(Name); Outer && Outer->isPrivate())
      Private.insert(Name);
  }

  Lines indented(Lines Body) const {
    for (std::string &Line : Body)
      Line.insert(0, Line.empty() ? "" : Unit);
    return Body;
  }

  /// \p Head with \p Body in braces.
  Lines braced(Lines Body, Lines Head = {}) const {
    Head.empty() ? Head.push_back("{") : void(Head.back() += " {");
    llvm::append_range(Head, indented(std::move(Body)));
    Head.emplace_back("}");
    return Head;
  }

  /// The source between two offsets, with the kernel's names, and without its old indentation.
  Lines textOf(ir::TextRange Over) const {
    std::map<ir::TextRange, std::string> Changes = Here.Sums;
    for (const auto &[Tokens, Words] : Moved.code().Reworded)
      if (llvm::none_of(Here.Sums, [&](const auto &Sum) { return Sum.first.holds(Tokens.Begin); }))
        Changes[Tokens] = Shared.Spell(Words);
    return Files.of(Fn).excerpt(Over, Changes);
  }

  std::string allocate(const Reordering::ScratchArray &Array, Lines &Before, Lines &After) {
    const ir::Named &Name = *Moved.variableNamed(Array.Name)->Name;
    const std::string Stem = renamed(Array.Name);
    const auto &[All, Count] =
        Copies.emplace_back(Names.freshName(Stem + "_copies", Moved.Loop.Index),
                            Names.freshName(Stem + "_count", Moved.Loop.Index));
    const std::string Total = Names.freshName(Stem + "_total", Moved.Loop.Index);
    Files.define(Fn, {"#include <stdlib.h>"});
    llvm::append_values(Before, "const long " + Count + " = " + spell(Array.Count) + ";",
                        "const long " + Total + " = " + Count + " * " + spell(Array.Copies) + ";",
                        allocationOf(Name, All, Total));
    After.push_back("free(" + All + ");");
    return " map(alloc: " + All + "[0:" + Total + "])";
  }

  /// Leaves out what an outer block has declared for the same statement.
  Lines prefaceOf(const ScheduleNode &Call, const Reordering::Preface &Needs) {
    const Reordering::Statement &Own = Text.Statements[Call.Statement];
    Lines Made;
    std::vector<Lines> Wanted;
    for (const unsigned Level : Needs.Levels)
      if (!isNamed(Call, Level))
        Made.push_back(declareCounter(Call, Level));
    for (const unsigned Index : Needs.Scratch) {
      const Reordering::ScratchArray &Array = Text.Scratch[Index];
      const ir::Named &Name = *Moved.variableNamed(Array.Name)->Name;
      Wanted.push_back({llvm::formatv(
          "{0} = {1} + ({2}) * {3};", declarationOf(Name, renamed(Array.Name)), Copies[Index].first,
          spell(Text.valueAt(Call, Array.First)), Copies[Index].second)});
    }
    for (const unsigned Source : Needs.Definitions)
      if (!Fn.Syntax.isWithin(Source, Own.Loops.back().Source) || &Needs != &Own.Needs)
        Wanted.push_back(textOf(Fn[Source].Over));
    for (const Lines &Declaration : Wanted)
      if (Here.Prefaces.emplace(Call.Statement, llvm::join(Declaration, "\n")).second)
        llvm::append_range(Made, Declaration);
    return Made;
  }

  bool isNamed(const ScheduleNode &Call, size_t Level) const {
    const auto Found =
        Here.Counters.find(formOf(Text.Statements[Call.Statement].Loops[Level]).Counter);
    return Found != Here.Counters.end() && Found->second == Call.Counters[Level];
  }

  std::string declareCounter(const ScheduleNode &Call, size_t Level) {
    const ir::CountedLoop &Form = formOf(Text.Statements[Call.Statement].Loops[Level]);
    Here.Counters[Form.Counter] = Call.Counters[Level];
    return "const " + Form.CounterType + " " + Form.Counter + " = " + spell(Call.Counters[Level]) +
           ";";
  }

  /// The parts of \p Own that are in \p Parent, with the loops between.
  Lines sliceOf(const Reordering::Statement &Own, unsigned Parent) const {
    Lines Made;
    unsigned From = Fn[Parent].Loop ? Fn[Parent].Loop->HeaderEnd : Fn[Parent].Over.Begin + 1;
    for (const unsigned Child : Fn.Syntax.childrenOf(Parent)) {
      const ir::SourceStatement &Statement = Fn[Child];
      const bool IsWhole =
          llvm::is_contained(Own.Parts, Child) || Own.Needs.Definitions.contains(Child);
      const bool Leads =
          llvm::any_of(Own.Parts, [&](unsigned Part) { return Fn.Syntax.isWithin(Part, Child); });
      if (IsWhole || Leads)
        llvm::append_range(Made, Files.of(Fn).commentsIn({From, Statement.Start}));
      if (IsWhole)
        llvm::append_range(Made, textOf(Files.of(Fn).withTrailingComment(Statement.Over)));
      else if (Leads && Statement.Loop)
        llvm::append_range(Made, braced(sliceOf(Own, Child),
                                        textOf({Statement.Over.Begin, Statement.Loop->HeaderEnd})));
      else if (Leads)
        llvm::append_range(Made, sliceOf(Own, Child));
      From = Files.of(Fn).withTrailingComment(Statement.Over).End;
    }
    return Made;
  }

  Lines statementOf(const ScheduleNode &Call, bool &Declares) {
    const Reordering::Statement &Own = Text.Statements[Call.Statement];
    Lines Made = prefaceOf(Call, Own.Needs);
    auto IsDeclaration = [&](unsigned Part) {
      return Fn[Part].Kind == ir::SourceKind::Declaration;
    };
    Declares =
        !Made.empty() || !Own.Needs.Definitions.empty() || llvm::any_of(Own.Parts, IsDeclaration);
    for (const std::string &Name : Own.Names)
      if (llvm::none_of(Own.Loops, [&](const auto &Loop) { return formOf(Loop).Counter == Name; }))
        notePrivate(Name);
    const bool Redeclares = llvm::any_of(Own.Needs.Definitions, [&](unsigned Source) {
      return Here.Prefaces.contains({Call.Statement, llvm::join(textOf(Fn[Source].Over), "\n")}) &&
             Fn.Syntax.isWithin(Source, Own.Loops.back().Source);
    });
    Lines Slice = sliceOf(Own, Own.Loops.back().Source);
    llvm::append_range(Made, Redeclares && !Call.Sums.empty() ? braced(std::move(Slice)) : Slice);
    return Made;
  }

  /// The source's loop that \p Loop stands for in the first statement that has one.
  std::pair<const ScheduleNode *, size_t> sourceOf(const ScheduleNode &Loop) const {
    std::pair<const ScheduleNode *, size_t> Found;
    polyhedral::forEachNode(Loop.Body, [&](const ScheduleNode &Call) {
      const size_t Level = llvm::find(Call.Counters, Loop.Counter) - Call.Counters.begin();
      if (Level < Call.Counters.size() &&
          (!Found.first || Call.Counters.size() > Found.first->Counters.size()))
        Found = {&Call, Level};
    });
    return Found;
  }

  /// Whether \p Name would mean, to every statement of \p Nodes, what it did in the source, if it
  /// held \p Value.
  bool canName(llvm::ArrayRef<ScheduleNode> Nodes, const std::string &Name,
               const Expr &Value) const {
    const plan::Variable *Outer = Moved.variableNamed(Name);
    bool Can = !Outer || Outer->isPrivate();
    polyhedral::forEachNode(Nodes, [&](const ScheduleNode &Call) {
      if (Call.Kind != Shape::Statement || !Text.Statements[Call.Statement].Names.contains(Name))
        return;
      Can &= llvm::any_of(llvm::zip_equal(Text.Statements[Call.Statement].Loops, Call.Counters),
                          [&](const auto &Pair) {
                            return formOf(std::get<0>(Pair)).Counter == Name &&
                                   std::get<1>(Pair) == Value;
                          });
    });
    return Can && !Here.Counters.contains(Name);
  }

  bool keepsHeader(const ScheduleNode &Loop, const ScheduleNode &Call, size_t Level) const {
    const std::vector<Reordering::Loop> &Loops = Text.Statements[Call.Statement].Loops;
    const Reordering::Loop &Own = Loops[Level];
    return !Own.UsesDefinitions && (Loop.Parallel || Loop.Descending == Own.Descending) &&
           Text.valueAt(Call, Own.Begin) == Loop.Begin && Text.valueAt(Call, Own.End) == Loop.End &&
           llvm::all_of(Own.OuterCounters, [&](unsigned Outer) { return isNamed(Call, Outer); });
  }

  /// Also makes its counter known.
  Lines headerOf(const ScheduleNode &Loop, bool MustDeclare) {
    const auto [Call, Level] = sourceOf(Loop);
    const Reordering::Loop *Own = Call ? &Text.Statements[Call->Statement].Loops[Level] : nullptr;
    std::string Name = Own ? formOf(*Own).Counter : "", Type = Own ? formOf(*Own).CounterType : "";
    const bool IsFree = Own && canName(Loop.Body, Name, Loop.Counter);
    if (IsFree && !MustDeclare && keepsHeader(Loop, *Call, Level)) {
      Here.Counters[Name] = Loop.Counter;
      Here.Values[Loop.Counter] = (isSigned(Type) ? "" : "(long)") + Name;
      if (Here.InLaunch && !Loop.Parallel)
        notePrivate(Name);
      return textOf({Fn[Own->Source].Over.Begin, formOf(*Own).HeaderEnd});
    }
    if (!IsFree || !isSigned(Type))
      Name = Names.freshName(Own ? Name + Name : Here.InLaunch ? "trip" : "wave", Moved.Loop.Index);
    Type = isSigned(Type) ? Type : "long";
    const Expr Last = Loop.End - 1;
    const std::string First = spell(Loop.Begin),
                      Test = Last.terms().size() < Loop.End.terms().size()
                                 ? " <= " + spell(Last)
                                 : " < " + spell(Loop.End);
    Here.Values[Loop.Counter] = Name;
    Here.Counters[Name] = Loop.Counter;
    if (Loop.Descending)
      return {
          llvm::formatv("for ({0} {1} = {2}; {1} >= {3}; {1}--)", Type, Name, spell(Last), First)};
    return {llvm::formatv("for ({0} {1} = {2}; {1}{3}; {1}++)", Type, Name, First, Test)};
  }

  /// \p Loops, one inside the other, around what \p Inner gives.
  Lines nestOf(llvm::ArrayRef<const ScheduleNode *> Loops, bool MustDeclare,
               llvm::function_ref<Lines()> Inner) {
    Lines Head = headerOf(*Loops.front(), MustDeclare);
    if (Loops.size() == 1)
      return braced(Inner(), std::move(Head));
    llvm::append_range(Head, indented(nestOf(Loops.drop_front(), MustDeclare, Inner)));
    return Head;
  }

  /// How many of \p Loops make a rectangle, which is all that `collapse` takes everywhere.
  static size_t rectangleOf(llvm::ArrayRef<const ScheduleNode *> Loops) {
    return Loops
        .take_while([&](const ScheduleNode *Loop) {
          return (Loop->Begin.loops() | Loop->End.loops()) < Loops.front()->Counter.loops();
        })
        .size();
  }

  /// Where the loops make no rectangle, teams take the outer ones and their threads the inner.
  Lines launchOf(const ScheduleNode &Launch) {
    Here.InLaunch = true;
    Private.clear();
    const auto All = Launch.threads();
    auto Clauses = [&](size_t Loops) {
      return (Loops > 1 ? " collapse(" + std::to_string(Loops) + ")" : "") +
             (Private.empty() ? "" : " private(" + llvm::join(Private, ", ") + ")");
    };
    const auto Teams = llvm::ArrayRef(All).take_front(rectangleOf(All)),
               Rest = llvm::ArrayRef(All).drop_front(Teams.size()),
               Threads = Rest.take_front(rectangleOf(Rest));
    const std::string Shares = std::string(" parallel for") + (Moved.UsesLanes ? " simd" : "");
    auto Inner = [&] {
      if (Threads.empty())
        return linesOf(Teams.back()->Body);
      Lines Made = nestOf(Threads, true, [&] { return linesOf(Threads.back()->Body); });
      Made.insert(Made.begin(), "#pragma omp" + Shares + Clauses(Threads.size()) + Shared.Sharing);
      Private.clear();
      return Made;
    };
    Lines Made = All.empty() ? braced(linesOf(Launch.Body)) : nestOf(Teams, !Rest.empty(), Inner);
    Made.insert(Made.begin(),
                "#pragma omp target" +
                    (All.empty() ? "" : " teams distribute" + (Rest.empty() ? Shares : "")) +
                    Clauses(Teams.size()) + threadLimitOf(Launch.GroupSize) + Shared.Sharing +
                    LaunchMaps);
    return Made;
  }

  Lines plainLinesOf(const ScheduleNode &Node, bool &Declares) {
    if (Node.Kind == Shape::Statement)
      return statementOf(Node, Declares);
    if (Node.Kind == Shape::Launch)
      return launchOf(Node);
    if (Node.Kind == Shape::Loop)
      return nestOf({&Node}, /*MustDeclare=*/false, [&] { return linesOf(Node.Body); });
    Lines Made = braced(linesOf(Node.Body), {"if (" + spell(Node.Condition) + ")"});
    if (Node.Else.empty())
      return Made;
    Made.back() += " else";
    return braced(linesOf(Node.Else), std::move(Made));
  }

  /// With the node's sums loaded before it and stored after it.
  Lines linesOf(const ScheduleNode &Node, bool IsAlone) {
    llvm::SaveAndRestore Outer(Here);
    Lines Loads, Stores;
    bool Declares = false;
    for (const unsigned Index : Node.Sums) {
      const Reordering::Sum &Sum = Text.Sums[Index];
      const ir::ElementUpdate &Update = *Fn[Sum.Source].Update;
      Lines Preface = prefaceOf(plan::callOf(Node, Sum.Statement), Sum.Needs);
      const std::string Name = Names.freshName("sum", Moved.Loop.Index),
                        Element = llvm::join(textOf(Update.Mentions.front()), " ");
      Declares |= !Preface.empty();
      // The next sum may be another statement's, with other values for the same names.
      if (Node.Sums.size() > 1 && !Preface.empty()) {
        Here.Prefaces = Outer.get().Prefaces;
        Here.Counters = Outer.get().Counters;
        const std::string Declarations = llvm::join(Preface, " ");
        llvm::append_values(Loads, Update.Type + " " + Name + ";",
                            "{ " + Declarations + " " + Name + " = " + Element + "; }");
        Stores.push_back("{ " + Declarations + " " + Element + " = " + Name + "; }");
      } else {
        llvm::append_range(Loads, Preface);
        Loads.push_back(Update.Type + " " + Name + " = " + Element + ";");
        Stores.push_back(Element + " = " + Name + ";");
      }
      for (const ir::TextRange Mention : Update.Mentions)
        Here.Sums[Mention] = Name;
    }
    const std::string Guard =
        Node.Kind == Shape::Loop && Node.Condition != 1 ? spell(Node.Condition) : "";
    bool DeclaresInside = false;
    llvm::append_range(Loads, plainLinesOf(Node, DeclaresInside));
    llvm::append_range(Loads, Stores);
    if (!Guard.empty())
      return braced(std::move(Loads), {"if (" + Guard + ")"});
    return (Declares || DeclaresInside) && !IsAlone ? braced(std::move(Loads)) : Loads;
  }

  Lines linesOf(llvm::ArrayRef<ScheduleNode> Nodes) {
    const llvm::SaveAndRestore Outer(Here);
    Lines Made;
    // A counter on which neighbours agree is declared once for all of them.
    for (const ScheduleNode &Call : Nodes)
      if (Call.Kind == Shape::Statement && Nodes.size() > 1)
        for (const unsigned Level : Text.Statements[Call.Statement].Needs.Levels)
          if (canName(Nodes, formOf(Text.Statements[Call.Statement].Loops[Level]).Counter,
                      Call.Counters[Level]))
            Made.push_back(declareCounter(Call, Level));
    for (const ScheduleNode &Node : Nodes)
      llvm::append_range(Made, linesOf(Node, Nodes.size() == 1));
    return Made;
  }

  const plan::Kernel &Moved;
  const Reordering &Text;
  const ir::SourceFunction &Fn;
  const KernelText &Shared;
  Locals &Names;
  Patches &Files;
  const std::string Unit;
  std::string LaunchMaps;
  std::vector<std::pair<std::string, std::string>> Copies; ///< Each scratch array and its count.
  std::set<std::string> Private;                           ///< Of the current launch.
  Scope Here;
};

} // namespace

Lines writeNest(const plan::Kernel &Moved, const KernelText &Shared, Locals &Names,
                Patches &Files) {
  return NestWriter(Moved, Shared, Names, Files).write();
}

} // namespace offload::advice::rewrite
