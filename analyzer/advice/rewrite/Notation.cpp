#include "analyzer/advice/rewrite/Notation.h"

namespace offload::advice::rewrite {

using namespace plan;

SourceNotation::SourceNotation(ir::Syntax &Source, llvm::ArrayRef<Subject> Subjects)
    : Source(Source) {
  for (const Subject &Each : Subjects)
    ir::walk(Each.Tree->Body, [&](ir::Path At) {
      if (const auto *Called = At.back()->as<ir::Call>(); Called && Each.IsRoot)
        Calls[Called->Callee].push_back(Called);
      return Each.IsRoot;
    });
}

const std::variant<LoopText, Refusal> &SourceNotation::read(const FunctionLayout &In,
                                                            const Kernel &Loop) {
  if (!Loops.contains(Loop.Loop))
    Loops.try_emplace(Loop.Loop, readLoop(Source, *In.Of, Loop));
  return Loops.at(Loop.Loop);
}

bool SourceNotation::namesItsArrays(const FunctionLayout &In, const Kernel &Loop) {
  return std::get<LoopText>(read(In, Loop)).NamesItsArrays;
}

std::optional<ir::Statements> SourceNotation::statementsOver(const Stretch &Code) {
  std::optional<ir::Statements> Found = Source.statementsOver(Code.First, Code.Last);
  if (!Found)
    return std::nullopt;
  const llvm::StringRef Text = Source.textOf(Code.First.File);
  const unsigned Begin = startWithPragmas(Text, Found->Over.Begin);
  return hasWholeConditionals(Text, {Begin, Found->Over.End}) ? Found : std::nullopt;
}

bool SourceNotation::areApart(const Stretch &First, const Stretch &Second) {
  const std::optional<ir::Statements> Earlier = statementsOver(First),
                                      Later = statementsOver(Second);
  return Earlier && Later && Earlier->Over.End <= Later->Over.Begin;
}

Speller SourceNotation::spellerAt(const FunctionLayout &In, Location Where, unsigned Offset) {
  Where.Begin = Offset;
  return {Source, *In.Of, Calls[In.Of->Tree->Function], Where};
}

/// It may become a pair of directives, so its words must mean the same at both ends.
std::variant<DataText, std::string> SourceNotation::read(const FunctionLayout &In,
                                                         const DataScope &Scope) {
  const std::optional<ir::Statements> Around = statementsOver(Scope.Over);
  if (!Around || (Around->Leaves && Scope.Exits))
    return "control can leave the code that would keep " + quoted(Scope.Part.Target->Name) +
           " on the device";
  if (!Scope.Enters && !Scope.Exits)
    return DataText{*Around};
  if (!Scope.Enters && Around->IsBareBody)
    return "its scope would start in a statement without braces";
  Speller AtStart =
      spellerAt(In, Scope.Over.First, Scope.Enters ? Around->Over.Begin : Around->Over.End);
  const auto Named = AtStart.spell(Scope.Part);
  const auto OnlyIf = Named && Scope.OnlyIf ? AtStart.spell(*Scope.OnlyIf) : "";
  if (!Named || !OnlyIf)
    return AtStart.WhyNot;
  if (Speller AtEnd = spellerAt(In, Scope.Over.First, Around->Over.End);
      !Around->IsBareBody && !Scope.OnKernel && Scope.Exits && !AtEnd.spell(Scope.Part))
    return AtEnd.WhyNot;
  return DataText{*Around, *Named, *OnlyIf};
}

std::variant<DataText, std::string> SourceNotation::read(const FunctionLayout &In,
                                                         const Update &Copy) {
  const std::optional<ir::Statements> Around = statementsOver(Copy.Around);
  const std::string Name = quoted(Copy.Part.Target->Name);
  if (!Around || (Around->Leaves && !Copy.Fetches))
    return "no update of " + Name + " can follow the host code that writes it";
  // A fetch for the condition of an `if` can stand before it, whatever its branches launch.
  const bool ForTest = Copy.Fetches && Copy.Around.Last.Begin < Around->TestEnd;
  const ir::TextRange Host{Around->Over.Begin, ForTest ? Around->TestEnd : Around->Over.End};
  if (llvm::any_of(In.Anchors, [&](const Location &Each) { return Host.holds(Each.Begin); }))
    return "one statement both launches a kernel and uses " + Name + " on the host";
  Speller Words = spellerAt(In, Copy.Around.First, Around->Over.Begin);
  const auto Named = Words.spell(Copy.Part);
  if (!Named)
    return Words.WhyNot;
  if (Speller AtEnd = spellerAt(In, Copy.Around.First, Around->Over.End);
      !Copy.Fetches && !Around->IsBareBody && !AtEnd.spell(Copy.Part))
    return AtEnd.WhyNot;
  return DataText{*Around, *Named};
}

} // namespace offload::advice::rewrite
