#include "analyzer/advice/rewrite/Notation.h"

#include "llvm/ADT/SmallVectorExtras.h"

namespace offload::advice::rewrite {

using namespace plan;

SourceNotation::SourceNotation(ir::Syntax &Source, llvm::ArrayRef<Subject> Subjects)
    : Source(Source) {
  for (const Subject &Subject : Subjects)
    ir::walk(Subject.Tree->Body, [&](ir::Path At) {
      if (const auto *Called = At.back()->as<ir::Call>(); Called && Subject.IsRoot)
        Calls[Called->Callee].push_back(Called);
      return Subject.IsRoot;
    });
}

llvm::StringRef SourceNotation::codeOf(llvm::StringRef File) {
  auto [Entry, IsNew] = CodeByFile.try_emplace(File);
  if (IsNew)
    Entry->second = blankComments(Source.textOf(File));
  return Entry->second;
}

const std::variant<LoopText, Refusal> &SourceNotation::read(const FunctionLayout &Layout,
                                                            const Kernel &Loop) {
  if (!Loops.contains(Loop.Loop))
    Loops.try_emplace(Loop.Loop,
                      readLoop(Source, codeOf(Loop.Loop->Where.File), *Layout.Function, Loop));
  return Loops.at(Loop.Loop);
}

bool SourceNotation::namesItsArrays(const FunctionLayout &Layout, const Kernel &Loop) {
  return textOf(Layout, Loop).NamesItsArrays;
}

std::optional<ir::Statements> SourceNotation::statementsOver(const Stretch &Code) {
  std::optional<ir::Statements> Found = Source.statementsOver(Code.First, Code.Last);
  if (!Found)
    return std::nullopt;
  const llvm::StringRef Text = codeOf(Code.First.File);
  const unsigned Begin = startWithPragmas(Text, Found->Over.Begin);
  return hasWholeConditionals(Text, {Begin, Found->Over.End}) ? Found : std::nullopt;
}

std::vector<int64_t> SourceNotation::valuesSent(const FunctionLayout &Layout, const Kernel &Loop) {
  const LoopText &Text = textOf(Layout, Loop);
  std::vector<int64_t> Sizes;
  for (const ir::Named &ForCallee : llvm::concat<const ir::Named>(Text.Records, Text.ForCallees))
    Sizes.push_back(ForCallee.PlainBytes);
  return Sizes;
}

Group SourceNotation::usedOver(const Location &At, ir::TextRange Over, const Group &Arrays) {
  const std::vector<std::string> Used = Source.usedAmong(
      At, Over, llvm::map_to_vector(Arrays, [](const ir::Object *Array) { return Array->Name; }));
  return llvm::filter_to_vector<2>(
      Arrays, [&](const ir::Object *Object) { return llvm::is_contained(Used, Object->Name); });
}

Group SourceNotation::usedIn(const FunctionLayout &, const Stretch &Code, const Group &Arrays) {
  const std::optional<ir::Statements> Around = statementsOver(Code);
  const Group Used = Around ? usedOver(Code.First, Around->Over, Arrays) : Arrays;
  return Used.empty() ? Arrays : Used;
}

/// Only for a function's own variables, which still hold their first arrays where the scope starts.
Group SourceNotation::usedAfter(const FunctionLayout &, const DataScope &Scope,
                                const Group &Arrays) {
  const std::optional<ir::Statements> Around = statementsOver(Scope.Over);
  auto IsOwn = [&](const ir::Object *Object) {
    const std::optional<ir::Named> Name = Source.lookUp(Scope.Over.First, Object->Name);
    return !Object->Escapes && Name && Name->IsVariable && !Name->IsReference && !Name->Global &&
           Name->Definitions <= 1;
  };
  if (!Around || Scope.Path.size() > 1 || !llvm::all_of(Arrays, IsOwn))
    return Arrays;
  return usedOver(Scope.Over.First, {Around->Over.End, UINT_MAX}, Arrays);
}

/// Whether the directive that ends \p Scope can also stand before each `return` in it.
bool SourceNotation::canExitEarly(const FunctionLayout &Layout, const DataScope &Scope,
                                  const ir::Statements &Around) {
  if (Around.Returns.empty() || (Scope.Changes && !Scope.From && Scope.Part.Target->Escapes))
    return false;
  return llvm::all_of(Around.Returns, [&](const ir::Statements &Return) {
    return llvm::none_of(Layout.Anchors,
                         [&](const Location &Launch) { return Return.Over.holds(Launch.Begin); }) &&
           spellerAt(Layout, Scope.Over.First, Return.Over.Begin).spell(Scope.Part);
  });
}

bool SourceNotation::areApart(const Stretch &First, const Stretch &Second) {
  const std::optional<ir::Statements> Earlier = statementsOver(First),
                                      Later = statementsOver(Second);
  return Earlier && Later && Earlier->Over.End <= Later->Over.Begin;
}

Speller SourceNotation::spellerAt(const FunctionLayout &Layout, Location Where, unsigned Offset) {
  Where.Begin = Offset;
  return {Source, *Layout.Function, Calls[Layout.Function->Tree->Function], Where};
}

/// It may become a pair of directives, so its words must mean the same at both ends.
std::variant<DataText, std::string> SourceNotation::read(const FunctionLayout &Layout,
                                                         const DataScope &Scope) {
  const std::optional<ir::Statements> Around = statementsOver(Scope.Over);
  if (!Around || (Around->Leaves && Scope.Exits && !canExitEarly(Layout, Scope, *Around)))
    return "control can leave the code that would keep " + quoted(Scope.Part.Target->Name) +
           " on the device";
  if (!Scope.Enters && !Scope.Exits)
    return DataText{*Around};
  if (!Scope.Enters && Around->IsBareBody)
    return "its scope would start in a statement without braces";
  Speller AtStart =
      spellerAt(Layout, Scope.Over.First, Scope.Enters ? Around->Over.Begin : Around->Over.End);
  const auto Named = AtStart.spell(Scope.Part);
  const auto OnlyIf = Named && Scope.OnlyIf ? AtStart.spell(*Scope.OnlyIf) : "";
  if (!Named || !OnlyIf)
    return AtStart.WhyNot;
  if (Speller AtEnd = spellerAt(Layout, Scope.Over.First, Around->Over.End);
      !Around->IsBareBody && !Scope.OnKernel && Scope.Exits && !AtEnd.spell(Scope.Part))
    return AtEnd.WhyNot;
  return DataText{*Around, *Named, *OnlyIf};
}

std::variant<DataText, std::string> SourceNotation::read(const FunctionLayout &Layout,
                                                         const Update &Copy) {
  const std::optional<ir::Statements> Around = statementsOver(Copy.Around);
  const std::string Name = quoted(Copy.Part.Target->Name);
  if (!Around || (Around->Leaves && !Copy.Fetches))
    return "no update of " + Name + " can follow the host code that writes it";
  // A fetch for the condition of an `if` can stand before it, whatever its branches launch.
  const bool ForTest = Copy.Fetches && Copy.Around.Last.Begin < Around->TestEnd;
  const ir::TextRange Host{Around->Over.Begin, ForTest ? Around->TestEnd : Around->Over.End};
  if (llvm::any_of(Layout.Anchors,
                   [&](const Location &Anchor) { return Host.holds(Anchor.Begin); }))
    return "one statement both launches a kernel and uses " + Name + " on the host";
  Speller Words = spellerAt(Layout, Copy.Around.First, Around->Over.Begin);
  const auto Named = Words.spell(Copy.Part);
  if (!Named)
    return Words.WhyNot;
  if (Speller AtEnd = spellerAt(Layout, Copy.Around.First, Around->Over.End);
      !Copy.Fetches && !Around->IsBareBody && !AtEnd.spell(Copy.Part))
    return AtEnd.WhyNot;
  return DataText{*Around, *Named};
}

} // namespace offload::advice::rewrite
