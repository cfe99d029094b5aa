#include "analyzer/advice/rewrite/KernelWriter.h"

#include "analyzer/advice/plan/LoopText.h"
#include "analyzer/advice/plan/Totals.h"
#include "analyzer/advice/rewrite/NestWriter.h"
#include "analyzer/advice/rewrite/RowWriter.h"
#include "analyzer/advice/rewrite/ScratchWriter.h"
#include "analyzer/advice/schedule/Reordering.h"

#include "llvm/Support/FormatVariadic.h"

namespace offload::advice::rewrite {
namespace {

using plan::Sharing;
using plan::Variable;
using Renaming = llvm::StringMap<std::string>;

/// No counter reaches it, and it needs no header.
constexpr llvm::StringLiteral NoTrip = "0x7fffffffffffffffL";

Lines linesOf(llvm::StringRef Text) {
  Lines All;
  for (const llvm::StringRef Line : llvm::split(Text, '\n'))
    All.push_back(Line.rtrim().str());
  return All;
}

class KernelWriter {
public:
  KernelWriter(const plan::Kernel &Moved, LaunchText &Launch, ir::Tracer &Source, Locals &Names,
               Patches &Files)
      : Moved(Moved), Fn(*Moved.Loop.Fn), Code(Moved.code()), Form(*Moved.Loop->Loop),
        Source(Source), Names(Names), Files(Files), Made(Launch.Around), Here(Launch.Here),
        Said(Launch.Sharing), Maps(Launch.Maps) {}

  /// The locals, clauses and helpers, which do not depend on where the loop's text goes.
  void declare(llvm::ArrayRef<const placement::DataClause *> Own, const std::string &If) {
    if (Moved.ThreadLoops > 1)
      Said.add("collapse(", std::to_string(Moved.ThreadLoops));
    if (Form.First == Form.Counter)
      Renamed[ir::FirstValueWord] = firstValue();
    for (const placement::DataClause *Clause : Own)
      addMap(*Clause, If);
    if (Code.Extreme)
      addExtreme(*Code.Extreme);
    for (const Variable &Used : Moved.Variables)
      if (Used.Role < Sharing::Extreme)
        addVariable(Used);
      else if (Used.Role == Sharing::Stepped)
        addStepped(Used);
    addScratch();
    for (const std::string &Array : Moved.Data.Summed)
      Said.add("reduction(+: ", Array);
    for (const Variable &Used : Moved.Variables)
      if (Used.SameAs)
        Renamed[Used.Name->Text] = Renamed.lookup(Used.SameAs->Text);
    addMessages();
    for (const ir::DeviceCode::ErrorCheck &Check : Code.Checks)
      if (!Check.GoesOn)
        addCheck(Check);
    if (Moved.RestoresCounter)
      Made.After.push_back(llvm::formatv(
          "{0} = {1} < {2} ? {2} : {1};", Form.Counter,
          enclose(Form.First == Form.Counter ? firstValue() : Form.First), enclose(Form.Limit)));
    for (const ir::DeviceCode::Helper &Copy : Code.Helpers)
      addHelper(Copy);
    for (const ir::SourceFunction *Callee : Moved.Callees)
      Files.declareOnDevice(*Callee);
  }

  Changes changes() const {
    Changes All;
    for (const auto &[Tokens, Words] : Code.Reworded)
      if (std::string Text = spell(Words, Renamed);
          Text != Files.textOf(Fn, Tokens) &&
          (Words.size() > 1 || Text != Words.front().Text || !Words.front().IsName))
        All[Tokens] = std::move(Text);
    return All;
  }

  void write(llvm::ArrayRef<const placement::DataClause *> Own, const std::string &Condition) {
    const std::string If = Condition.empty() ? "" : " if(" + Condition + ")";
    KeepsDirectives = Moved.HasForeignPort && Condition.starts_with(Switch);
    declare(Own, If);
    if (Moved.Order)
      return writeReordered(Condition);
    reword();
    sinkDeclarations(Moved);
    for (const plan::Kernel &Inner : Moved.Inner)
      shareInGroup(Inner, If);
    for (const ir::DeviceCode::Aside &Left : Code.Asides)
      removeStatement(Fn.Syntax.statementAt(Left.Over.Begin));
    if (Moved.CallReduces != ir::Op::None)
      reduce(ir::spelling(Moved.CallReduces).str(), Renamed[ir::ResultWord] = declareResult());
    const std::string Spread = std::string(" teams distribute") +
                               (Moved.Inner.empty() ? " parallel for" : "") +
                               (Moved.UsesLanes ? " simd" : "") + Said.text() +
                               groupsClause(Condition) + threadLimitOf(Moved.GroupSize);
    if (KeepsDirectives)
      Made.Before.push_back("#if " + Switch.str());
    // In a combined construct, Clang takes `f(x).re` for something to map, and rejects it.
    if (Code.SelectsFromResult)
      llvm::append_values(Made.Before, "#pragma omp target" + Records.text() + Maps.text() + If,
                          "#pragma omp" + Spread + If);
    else
      Made.Before.push_back("#pragma omp target" + Spread + Maps.text() + If);
    if (KeepsDirectives)
      Made.Before.emplace_back(Moved.Loop->Directives.empty() ? "#endif" : "#else");
    if (Form.Call)
      writeOut(*Form.Call);
    replaceDirectives();
  }

private:
  std::string freshName(const std::string &Stem) { return Names.freshName(Stem, Moved.Loop.Index); }

  void addMap(const placement::DataClause &Clause, const std::string &If) {
    if (Clause.Kind == placement::ClauseKind::RowTable)
      return Maps.add("map(to: ", writeRowTable(Clause.Part, If, Fn, Names, Here, Files));
    placement::Section Part = Clause.Part;
    // The kernel reaches the array of a pointer that it steps through a local with the first value.
    if (const Variable *Own = Moved.variableNamed(Part.Array.Text))
      Part.Array.IsVariable &= Own->Role != Sharing::Stepped;
    const std::string Item = Names.itemOf(Part, Here);
    Maps.add("map(" + plan::mapType(Clause) + ": ", Item);
    if (Part.First != 0 || !Part.Rows.empty() || Part.Array.Kind == ir::NameKind::Array)
      Present.add("map(alloc: ", Item);
  }

  std::string firstValue() {
    return Form.First == "0" ? Form.First
                             : Names.declare("const " + Form.CounterType + " ",
                                             Form.Counter + "_first", Form.First, Here);
  }

  /// Puts \p Declarations where each thread of \p Nest starts.
  void openBodyWith(const plan::Kernel &Nest, Lines Declarations) {
    const unsigned Body = Nest.threadLoops().back() + 1;
    const bool HasStatements = Fn[Body].Kind == ir::SourceKind::Block && Fn[Body].Next > Body + 1;
    Files.wrap(placement::StatementRange({&Fn, Body + HasStatements}),
               {.Kind = Wrap::Layer::Guard, .Before = std::move(Declarations)});
  }

  void removeStatement(unsigned Index) {
    if (Fn[Fn[Index].Parent].Kind == ir::SourceKind::Block)
      Files.of(Fn).remove(Fn[Index].Over);
    else
      Files.of(Fn).replace(Fn[Index].Over, "{}");
  }

  /// `collapse` allows nothing between its loops.
  void sinkDeclarations(const plan::Kernel &Nest) {
    Lines Sunk;
    const unsigned Innermost = Nest.threadLoops().back();
    for (unsigned Index = Nest.Loop.Index; Index < Innermost; ++Index)
      if (Fn[Index].Kind == ir::SourceKind::Declaration) {
        Patch &Text = Files.of(Fn);
        llvm::append_range(Sunk, Text.excerpt(Text.withTrailingComment(Fn[Index].Over)));
        removeStatement(Index);
      }
    if (!Sunk.empty())
      openBodyWith(Nest, std::move(Sunk));
  }

  void shareInGroup(const plan::Kernel &Inner, const std::string &If) {
    Clauses Own;
    if (Inner.ThreadLoops > 1)
      Own.add("collapse(", std::to_string(Inner.ThreadLoops));
    for (const Variable &Used : Inner.Variables)
      if (Used.Role == Sharing::Private)
        Own.add("private(", Used.Name->Text);
      else if (Used.Role == Sharing::Reduction)
        Own.add("reduction(" + ir::spelling(Used.Reduces) + ": ", Used.Name->Text);
    sinkDeclarations(Inner);
    Files.wrap(placement::StatementRange(Inner.Loop),
               {.Before = {"#pragma omp parallel for" + Own.text() + If}});
  }

  /// On the host, several groups would run at once what must keep its order there.
  std::string groupsClause(const std::string &Condition) const {
    if (Groups.empty())
      return "";
    return " num_teams(" + (Condition.empty() ? Groups : Condition + " ? " + Groups + " : 1") + ")";
  }

  void addScratch() {
    const auto Arrays = llvm::filter_to_vector(
        Moved.Variables, [](const Variable &Used) { return Used.Role == Sharing::Scratch; });
    if (Arrays.empty())
      return;
    const ScratchWriter Blocks(Moved, Arrays, Names, Files);
    Groups = Blocks.Groups;
    llvm::append_range(Made.Before, Blocks.Before);
    llvm::append_range(Made.After, Blocks.After);
    for (const std::string &Item : Blocks.Items)
      Maps.add("map(alloc: ", Item);
    for (const auto &[Used, Part] : llvm::zip_equal(Arrays, Blocks.Parts))
      Renamed[Used.Name->Text] = Part;
    openBodyWith(Moved, Blocks.InBody);
  }

  void addStepped(const Variable &Used) {
    const ir::Named &Name = *Used.Name;
    const std::string Start = Names.localFor(Name, Here), First = firstValue();
    auto DistanceAt = [&](const std::string &Counter) {
      const std::string Trips = First == "0" ? Counter : "(" + Counter + " - " + First + ")";
      return Used.Step == 1
                 ? Trips
                 : "(long)" + Trips + " * " + Names.countOf(Used.Step, Name.Text + "_step", Here);
    };
    openBodyWith(Moved, {declarationOf(Name, Name.Text) + " = " + Start + " + " +
                         DistanceAt(Form.Counter) + ";"});
    if (Used.IsUsedAfter)
      llvm::append_values(Made.After, "if (" + First + " < " + enclose(Form.Limit) + ")",
                          Files.of(Fn).indentUnit() + Name.Text +
                              " += " + DistanceAt(enclose(Form.Limit)) + ";");
  }

  std::string declareResult() {
    const std::string Name = freshName("result");
    Made.Before.push_back(Form.Call->ResultType + " " + Name + " = " +
                          spell(Form.Call->Initial, Renamed) + ";");
    return Name;
  }

  /// A call with a result gives way to that, and its loop comes before its statement.
  void writeOut(const ir::AlgorithmCall &Call) {
    Patch &Text = Files.of(Fn);
    Made.Before.push_back(spell(Call.Header, Renamed));
    for (const std::string &Line :
         Text.fromMargin(spell(Call.Body, Renamed), Moved.Loop->Over.Begin))
      Made.Before.push_back(Text.indentUnit() + Line);
    llvm::append_range(Made.Before, std::exchange(Made.After, {}));
    if (Call.ResultType.empty())
      Text.remove(Moved.Loop->Over);
    else
      Text.replace(Call.Tokens, Renamed[ir::ResultWord]);
  }

  /// A reduction for each would cost more than the kernel, and a message is rare.
  void addMessages() {
    const auto Messages =
        llvm::filter_to_vector(Code.Checks, std::mem_fn(&ir::DeviceCode::ErrorCheck::GoesOn));
    if (Messages.empty())
      return;
    const std::string Counts = freshName("messages");
    Patch &Text = Files.of(Fn);
    Made.Before.push_back(llvm::formatv("long {0}[{1}] = {{0};", Counts, Messages.size()));
    Maps.add("map(tofrom: ", Counts);
    for (const auto &[Number, Message] : llvm::enumerate(Messages)) {
      const std::string Count = llvm::formatv("{0}[{1}]", Counts, Number);
      Text.replace(Message.Action, "_Pragma(\"omp atomic\") " + Count + "++;");
      Made.After.push_back("while (" + Count + "--)");
      for (const std::string &Line : Text.excerpt(Message.Action))
        Made.After.push_back(Text.indentUnit() + Line);
    }
  }

  void writeReordered(const std::string &Condition) {
    std::string Account = Moved.Order->Account;
    Account.front() = llvm::toUpper(Account.front());
    Made.Before.insert(Made.Before.begin(), "/* " + Account + ". */");
    llvm::append_range(Made.Before,
                       writeNest(Moved,
                                 {[&](const ir::Wording &Words) { return spell(Words, Renamed); },
                                  Renamed, Said.text(), Maps.text(), Present.text()},
                                 Names, Files));
    llvm::append_range(Made.Before, std::exchange(Made.After, {}));
    Files.replaceUnder(Condition, placement::StatementRange(Moved.Loop), std::move(Made));
  }

  void reduce(const std::string &Operator, const std::string &Name) {
    Said.add("reduction(" + Operator + ": ", Name);
    Maps.add("map(tofrom: ", Name);
  }

  std::string operatorOf(const Variable &Sum) {
    std::string Operator = ir::spelling(Sum.Reduces).str();
    if (!Sum.Name->IsClass)
      return Operator;
    const std::string Name = freshName(stemOf(*Sum.Name, "reduction"));
    Made.Before.push_back(llvm::formatv(
        "#pragma omp declare reduction({0} : {1}: omp_out {2}= omp_in) initializer(omp_priv = {3})",
        Name, Sum.Name->TypeBefore, Operator, Sum.Reduces == ir::Op::Multiply ? 1 : 0));
    return Name;
  }

  bool isOnlyInFlags(const std::string &Name) const {
    const ir::Word Mention{Name, /*IsName=*/true};
    auto Has = [&](const ir::Rewording &Part) { return llvm::is_contained(Part.Code, Mention); };
    return llvm::any_of(Code.Asides,
                        [&](const auto &Left) { return llvm::is_contained(Left.Names, Name); }) &&
           llvm::none_of(llvm::concat<const ir::Rewording>(Code.Reworded, Code.Prefaces), Has);
  }

  void addVariable(const Variable &Used) {
    const ir::Named &Original = *Used.Name;
    if (isOnlyInFlags(Original.Text))
      return;
    const bool ComesBack = Used.Role == Sharing::Reduction || Used.Role == Sharing::Last;
    const bool IsWritten = llvm::any_of(
        Code.Uses, [&](const auto &Use) { return &Use.Name == &Original && Use.Written; });
    const std::string Name =
        Original.isPlain() ? Original.Text
                           : Names.localFor(Original, Here, !IsWritten && !Original.hasElements());
    Renamed[Original.Text] = Name;
    if (ComesBack && !Original.isPlain())
      Made.After.push_back(Original.Spelled + " = " + Name + ";");
    if (Used.Role == Sharing::Private && !Moved.Order)
      Said.add("private(", Name);
    if (Used.Role == Sharing::Copied || (Used.Role == Sharing::ReadOnly && Original.IsClass))
      for (Clauses *List : {&Said, &Records})
        List->add("firstprivate(", Name);
    if (Used.Role == Sharing::Reduction)
      reduce(operatorOf(Used), Name);
    if (Used.Role == Sharing::Last) {
      Said.add("lastprivate(", Name);
      Maps.add("map(tofrom: ", Name);
    }
  }

  /// Of equal values the first trip's wins, as it does on the host. Each thread starts from the
  /// value before the loop, and not from the shared one, which a later trip may have reached first.
  void addExtreme(const ir::DeviceCode::ArgExtreme &Kept) {
    const std::string Name = freshName(Kept.IsMinimum ? "least" : "greatest"),
                      Type = "struct " + freshName(Name + "_so_far");
    const std::string &Value = Kept.Names.front();
    const std::string Trip = freshName("trip"), Start = freshName("start"),
                      Reduction = freshName("first_" + Name);
    std::string Members = "long " + Trip + "; ";
    for (const std::string &Member : Kept.Names) {
      const ir::Named &Own =
          llvm::find_if(Code.Uses, [&](const auto &Use) { return Use.Name.Text == Member; })->Name;
      Members += Own.TypeBefore + (Member == Value ? Start + ", " : "") + Member + "; ";
      Renamed[Member] = Name + "." + Member;
      Made.After.push_back(Member + " = " + Renamed[Member] + ";");
    }
    llvm::append_values(
        Made.Before, Type + " { " + Members + "};",
        llvm::formatv("{0} {1} = {{-{2}, {3}, {4}};", Type, Name, NoTrip, Value,
                      llvm::join(Kept.Names, ", "))
            .str(),
        llvm::formatv(
            "#pragma omp declare reduction({0} : {1} : omp_out = omp_in.{2} {3} "
            "omp_out.{2} || (omp_in.{2} == omp_out.{2} && omp_in.{4} < omp_out.{4}) ? "
            "omp_in : omp_out) initializer(omp_priv = {{{5}, omp_orig.{6}, omp_orig.{6}})",
            Reduction, Type, Value, Kept.IsMinimum ? "<" : ">", Trip, NoTrip, Start)
            .str());
    Files.of(Fn).add({Kept.LastAssignment,
                      Wrap::Layer::Update,
                      {},
                      {Name + "." + Trip + " = " + Form.Counter + ";"}},
                     /*IsBareBody=*/false);
    reduce(Reduction, Name);
  }

  /// A device cannot end the program, so it raises a flag and the host acts on it.
  void addCheck(const ir::DeviceCode::ErrorCheck &Check) {
    const std::optional<unsigned> Break = plan::breakOf(Check, Moved.Loop);
    const std::string Flag = freshName(Break ? "found" : "failed");
    std::string Action = Files.textOf(Fn, Check.Action).str();
    if (Break)
      Action.erase(Fn[*Break].Over.Begin - Check.Action.Begin,
                   Fn[*Break].Over.End - Fn[*Break].Over.Begin);
    Patch &Text = Files.of(Fn);
    Made.Before.push_back("long " + Flag + " = " + (Check.UsesCounter ? NoTrip.str() : "0") + ";");
    reduce(Check.UsesCounter ? "min" : "|", Flag);
    if (Check.Asserted.End) {
      Text.replace({Check.Action.Begin, Check.Asserted.Begin}, Flag + " |= !(");
      Text.replace({Check.Asserted.End, Check.Action.End}, ");");
      Made.After.push_back(Files.textOf(Fn, {Check.Action.Begin, Check.Asserted.Begin}).str() +
                           "!" + Flag + ");");
      return;
    }
    const std::string Raise =
        Check.UsesCounter ? llvm::formatv("if ({1} < {0}) {0} = {1};", Flag, Form.Counter).str()
                          : Flag + " = 1;";
    Text.replace(Check.Action, "{ " + Raise + " continue; }");
    Made.After.push_back("if (" + Flag + (Check.UsesCounter ? " != " + NoTrip.str() : "") + ") {");
    if (Check.UsesCounter)
      Made.After.push_back("  const " + Form.CounterType + " " + Form.Counter + " = " + Flag + ";");
    for (const std::string &Line :
         linesOf(Action.starts_with("{") ? llvm::StringRef(Action).drop_front().drop_back().trim()
                                         : Action))
      Made.After.push_back("  " + llvm::StringRef(Line).ltrim().str());
    Made.After.emplace_back("}");
  }

  std::string spell(const ir::Wording &Words, const Renaming &NameOf) const {
    std::string Text;
    for (const ir::Word &Word : Words)
      if (size_t Helper = 0; Word.IsName && llvm::to_integer(Word.Text, Helper))
        Text += Helpers[Helper];
      else
        Text += Word.IsName && NameOf.contains(Word.Text) ? NameOf.at(Word.Text) : Word.Text;
    return Text;
  }

  void addHelper(const ir::DeviceCode::Helper &Copy) {
    Renaming Parameters;
    Lines Declared = Copy.Parameters;
    for (const std::string &Passed : Copy.Passed) {
      const ir::Named &Own =
          llvm::find_if(Code.Uses, [&](const auto &Use) { return Use.Name.Text == Passed; })->Name;
      std::string &Name = Parameters[Passed] =
          Own.isPlain() && !Own.Path->Global.empty() ? Own.Text : stemOf(Own);
      while (Name != Own.Text && isTaken(*Source.sourceOf(Copy.Original, Fn), Name))
        Name += "_";
      const bool IsVisible = Own.Path && !Own.Path->Global.empty() && !Own.HasVectorRows;
      Declared.push_back(IsVisible ? declarationOf(Own, Name)
                                   : typeOnDevice(Own) + Name + Own.TypeAfter);
    }
    const std::string Rest = "(" + llvm::join(Declared, ", ") + ")",
                      Body = spell(Copy.Body, Parameters);
    Helpers.push_back(Files.nameOfCopy(Fn, Copy.Name + "_device", Copy.ResultType + Rest + Body));
    const auto [Before, After] = llvm::StringRef(Copy.ResultType).split('@');
    Lines Definition{"#pragma omp declare target",
                     "static inline " + Before.str() + Helpers.back() + Rest + After.str()};
    llvm::append_range(Definition, linesOf(Body));
    Definition.emplace_back("#pragma omp end declare target");
    Files.define(Fn, Definition);
  }

  void reword() {
    for (const auto &[Tokens, Text] : changes())
      Files.of(Fn).replace(Tokens, Text);
    for (const auto &[Tokens, Words] : Code.Prefaces)
      Files.wrap(placement::StatementRange({&Fn, Fn.Syntax.statementAt(Tokens.Begin)}),
                 {.Kind = Wrap::Layer::Update, .Before = {spell(Words, Renamed)}});
  }

  /// The builds that the port is not for keep the directives of \p Statement.
  void keepForOtherBuilds(unsigned Statement) {
    const std::vector<ir::Directive> &Own = Fn[Statement].Directives;
    if (Own.empty())
      return;
    Wrap Kept{.Over = {Own.front().Lines.Begin, Own.back().Lines.End - 1}, .After = {"#endif"}};
    if (Statement != Moved.Loop.Index)
      Kept.Before = {"#if !" + Switch.str()};
    Files.of(Fn).add(std::move(Kept), /*IsBareBody=*/false);
  }

  void replaceDirectives() {
    for (unsigned Index = Moved.Loop.Index; Index < Moved.Loop->Next; ++Index) {
      const bool IsAtomic = llvm::is_contained(Moved.Atomic, Index);
      if (KeepsDirectives && Fn[Index].Loop)
        keepForOtherBuilds(Index);
      else
        for (const ir::Directive &Pragma : Fn[Index].Directives)
          if (plan::sharesLoop(Pragma) || IsAtomic)
            Files.of(Fn).replace(Pragma.Lines, "");
      if (IsAtomic)
        Files.wrap(placement::StatementRange({&Fn, Index}), {.Before = {"#pragma omp atomic"}});
    }
    const placement::StatementRange Over(Moved.Loop);
    // Where it runs on the host, LLVM's runtime skips trips of a kernel that another thread starts.
    if (Moved.IsInTeam)
      Files.wrap(Over, {.Kind = Wrap::Layer::Scope,
                        .Before = {"#pragma omp barrier", "#pragma omp master"},
                        .After = {"#pragma omp barrier"},
                        .Braces = true});
    Files.wrap(Over, std::move(Made));
  }

  const plan::Kernel &Moved;
  const ir::SourceFunction &Fn;
  const ir::DeviceCode &Code;
  const ir::CountedLoop &Form;
  ir::Tracer &Source;
  Locals &Names;
  Patches &Files;
  Wrap &Made;
  Locals::Place &Here;
  Clauses &Said, &Maps;
  Clauses Present, Records;
  Renaming Renamed;
  Lines Helpers;
  std::string Groups = Moved.Groups ? std::to_string(Moved.Groups) : "";
  bool KeepsDirectives = false;
};

} // namespace

void writeKernel(const plan::Kernel &Moved, llvm::ArrayRef<const placement::DataClause *> Maps,
                 const std::string &Condition, ir::Tracer &Source, Locals &Names, Patches &Files) {
  LaunchText Launch(Moved.Loop.Index);
  KernelWriter(Moved, Launch, Source, Names, Files).write(Maps, Condition);
}

Changes declareKernel(const plan::Kernel &Moved, LaunchText &Into, ir::Tracer &Source,
                      Locals &Names, Patches &Files) {
  KernelWriter Writer(Moved, Into, Source, Names, Files);
  Writer.declare({}, "");
  return Writer.changes();
}

} // namespace offload::advice::rewrite
