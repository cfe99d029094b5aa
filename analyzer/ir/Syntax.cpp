#include "analyzer/ir/Syntax.h"

#include "analyzer/symbolic/Packing.h"

#include "llvm/ADT/StringSet.h"

namespace offload::ir {

static void members(auto &Io, TextRange &It) { Io(It.Begin, It.End); }
static void members(auto &Io, AccessPath::Step &It) {
  Io(It.Offset, It.Slot, It.Loaded.Kind, It.Loaded.Bytes, It.Loaded.Lanes);
}
static void members(auto &Io, AccessPath &It) { Io(It.Declared, It.Global, It.Steps, It.Row); }
static void members(auto &Io, Getter &It) { Io(It.ClassEnd, It.Definition); }
static void members(auto &Io, NamedConstant &It) {
  Io(It.Name, It.Value, It.Defined, It.Configurable);
}
static void members(auto &Io, ElementMember &It) {
  Io(It.Spelled, It.Getters, It.Way, It.Element, It.ElementBytes);
}
static void members(auto &Io, Named &It) {
  Io(It.Kind, It.Text, It.Spelled, It.Getters, It.Path, It.IsVariable, It.IsReference, It.IsInteger,
     It.IsView, It.IsInline, It.IsClass, It.IsStable, It.PlainBytes, It.TypeBefore, It.TypeAfter,
     It.Address, It.ElementBytes, It.RowLevels, It.HasVectorRows, It.RowElement, It.RowElementBytes,
     It.HoldsIntegers, It.Members, It.Labels);
}
static void members(auto &Io, Word &It) { Io(It.Text, It.IsName); }
static void members(auto &Io, Rewording &It) { Io(It.Tokens, It.Code); }
static void members(auto &Io, DeviceCode::Use &It) {
  Io(It.Name, It.Line, It.CanBeRenamed, It.Written, It.ByReference);
}
static void members(auto &Io, DeviceCode::Helper &It) {
  Io(It.Name, It.ResultType, It.Original, It.Parameters, It.Passed, It.Body);
}
static void members(auto &Io, DeviceCode::ErrorCheck &It) {
  Io(It.Action, It.Asserted, It.UsesCounter, It.GoesOn);
}
static void members(auto &Io, DeviceCode::Aside &It) { Io(It.Over, It.Flag, It.Names); }
static void members(auto &Io, DeviceCode::ArgExtreme &It) {
  Io(It.Names, It.IsMinimum, It.LastAssignment);
}
static void members(auto &Io, DeviceCode &It) {
  Io(It.Obstacle, It.Uses, It.Reworded, It.Prefaces, It.Callees, It.Helpers, It.Checks, It.Asides,
     It.Extreme, It.DroppedChecks, It.SelectsFromResult);
}
static void members(auto &Io, AlgorithmCall &It) {
  Io(It.Tokens, It.Header, It.Body, It.ResultType, It.ResultBytes, It.Initial);
}
static void members(auto &Io, CountedLoop &It) {
  Io(It.Counter, It.CounterType, It.Ascends, It.StepsByOne, It.Depth, It.First, It.Limit,
     It.HeaderEnd, It.Tested, It.AlsoSteps, It.Call, It.Code);
}
static void members(auto &Io, ElementUpdate &It) { Io(It.Mentions, It.Type, It.Variables); }
static void members(auto &Io, PlainTest &It) { Io(It.End, It.Variables); }
static void members(auto &Io, Directive &It) {
  Io(It.Lines, It.End, It.Name, It.Seen, It.IsConditional, It.IsForeign, It.Restricted,
     It.OnlyShares, It.Private, It.FirstPrivate);
}
static void members(auto &Io, SourceStatement &It) {
  Io(It.Kind, It.Over, It.Start, It.Line, It.EndLine, It.Parent, It.Next, It.Target, It.FirstArm,
     It.LastArm, It.HasDirectivesApart, It.InMacro, It.IsAssertion, It.IsOneCall, It.IsAtomicForm,
     It.Directives, It.Loop, It.Update, It.Test);
}
static void members(auto &Io, InactiveCode &It) {
  Io(It.Over, It.Line, It.Requires, It.Assigns, It.MayUseArrays);
}
static void members(auto &Io, VisibleVariable &It) {
  Io(It.Name, It.Declared, It.VisibleUntil, It.Global, It.Table, It.IsStable);
}
static void members(auto &Io, FunctionSyntax &It) {
  Io(It.Definition, It.Start, It.NeedsDeclareTarget, It.InMacro, It.HasGoto, It.AsksAboutThreads,
     It.AsksForMaxThreads, It.Statements, It.Variables, It.Inactive, It.Identifiers, It.Whole);
}
static void members(auto &Io, UnitSyntax &It) {
  Io(It.Tables, It.Globals, It.Constants, It.Macros, It.ReadsErrno);
}

std::string packSyntax(const FunctionSyntax &Syntax) { return pack(Syntax); }
std::string packSyntax(const UnitSyntax &Syntax) { return pack(Syntax); }

std::optional<FunctionSyntax> unpackFunctionSyntax(llvm::StringRef Bytes) {
  return Bytes.empty() ? std::nullopt : unpack<FunctionSyntax>(Bytes);
}

std::optional<UnitSyntax> unpackUnitSyntax(llvm::StringRef Bytes) {
  return Bytes.empty() ? std::nullopt : unpack<UnitSyntax>(Bytes);
}

unsigned FunctionSyntax::statementAt(unsigned Offset) const {
  const auto After = llvm::partition_point(
      Statements, [&](const SourceStatement &Statement) { return Statement.Start <= Offset; });
  unsigned Index = std::max<ptrdiff_t>(After - Statements.begin(), 1) - 1;
  while (Index > 0 && Statements[Index].Over.End <= Offset)
    Index = Statements[Index].Parent;
  return Index;
}

std::vector<unsigned> FunctionSyntax::childrenOf(unsigned Parent) const {
  std::vector<unsigned> Children;
  for (unsigned Index = Parent + 1; Index < Statements[Parent].Next; Index = Statements[Index].Next)
    Children.push_back(Index);
  return Children;
}

static Named instantiate(Named Name, const VisibleVariable &Root) {
  for (std::string *Text : {&Name.Text, &Name.Spelled})
    Text->replace(Text->find('@'), 1, Root.Name);
  Name.IsStable = Name.IsVariable && Root.IsStable;
  if (Name.Path) {
    Name.Path->Declared = Root.Name == "this" ? 0 : Root.Declared.Begin;
    Name.Path->Global = Root.Global;
  }
  return Name;
}

std::vector<Named> namesAt(const UnitSyntax &Unit, const FunctionSyntax &Function,
                           llvm::StringRef File, unsigned Offset) {
  std::vector<Named> Names;
  llvm::StringSet<> Hidden;
  for (const auto *Variables : {&Function.Variables, &Unit.Globals})
    for (const VisibleVariable &Variable : llvm::reverse(*Variables)) {
      const bool IsVisible = (Variable.Declared.File != File || Variable.Declared.End <= Offset) &&
                             (!Variable.VisibleUntil || Offset < Variable.VisibleUntil);
      if (IsVisible && Hidden.insert(Variable.Name).second && Variable.Table < Unit.Tables.size())
        for (const Named &Name : Unit.Tables[Variable.Table])
          Names.push_back(instantiate(Name, Variable));
    }
  return Names;
}

} // namespace offload::ir
