//===- Syntax.h - What a port must know of the source as written ----------===//
//
// The IR says what code does. Whether a loop may move also depends on its text:
// its macros and directives, the names that are visible, the code that an `#if`
// leaves out. The front end records that in the summary, so a report and a
// rewrite judge a loop from the same facts, and neither parses again.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Operation.h"
#include "analyzer/symbolic/Location.h"

#include <optional>
#include <string>
#include <vector>

namespace offload::ir {

/// The bytes [Begin, End) of a file.
struct TextRange {
  unsigned Begin = 0, End = 0;

  bool holds(unsigned Offset) const { return Begin <= Offset && Offset < End; }
  auto operator<=>(const TextRange &) const = default;
};

/// How the value of a name is found in memory, starting from the address of a variable.
struct AccessPath {
  /// Adds Offset to the address, and then loads a value of type Loaded unless that is None.
  struct Step {
    int64_t Offset = 0;
    llvm::StringRef Slot;
    Type Loaded;
  };
  unsigned Declared = 0;  ///< The offset of a local's name in its declaration; 0 for `this`.
  llvm::StringRef Global; ///< The key, if the variable is a global or a static.
  std::vector<Step> Steps;
  /// For a row: the integer that subscripts the table of pointers which Steps lead to.
  std::vector<AccessPath> Row;
};

/// A method that a class needs so that a private member can be named outside it.
struct Getter {
  Location ClassEnd;
  std::string Definition;
};

/// A macro or an enumerator that stands for an integer.
struct NamedConstant {
  std::string Name;
  int64_t Value = 0;
  Location Defined;
  bool Configurable = false; ///< The command line sets it, or an `#if` chooses its definition.
};

/// An integer in each record of an array, or a pointer or a vector there that leads to numbers.
struct ElementMember {
  std::string Spelled; ///< What follows the record: ".grid.u".
  std::vector<Getter> Getters;
  AccessPath::Step Way;     ///< From the record's address to the integer, or to the numbers.
  std::string Element;      ///< The type of those numbers,
  int64_t ElementBytes = 0; ///< and its size; 0 for an integer.
};

enum class NameKind : uint8_t { Scalar, Pointer, Array, Container, Record };

/// A variable, or a way from one through members: "grid->u", "v.size()".
struct Named {
  NameKind Kind = NameKind::Record;
  std::string Text;
  std::string Spelled; ///< Text, with a call in place of each private member.
  std::vector<Getter> Getters;
  /// Gives a scalar's value, a record's address, and for the rest the address of the elements.
  std::optional<AccessPath> Path;
  bool IsVariable = false; ///< A clause can name it as it is.
  bool IsReference = false;
  bool IsInteger = false;
  bool IsView = false;   ///< A container that does not own its elements.
  bool IsInline = false; ///< A container that holds its elements in itself, as an array does.
  bool IsClass = false;  ///< A scalar such as std::complex, which OpenMP has no reductions for.
  bool IsStable = false; ///< A variable that nothing assigns after its declaration.
  /// Its size if it is a number or a record of numbers; for a pointer, that of such a record.
  int64_t PlainBytes = 0;
  /// Declare a local for a scalar's value, or for the address of the others' elements, around its
  /// name: "double (*" and ")[8]".
  std::string TypeBefore, TypeAfter;
  std::string Address;               ///< What gives a container's address: ".data()".
  std::vector<int64_t> ElementBytes; ///< For each subscript; 0 where it is only known at run time.

  /// For a table of pointers or a vector of vectors: the subscripts that follow the table's own.
  uint8_t RowLevels = 0;
  bool HasVectorRows = false;
  std::string RowElement; ///< The type of what the last rows hold.
  int64_t RowElementBytes = 0;
  bool MeansRows = false; ///< It stands for all that its table leads to, and not for the table.
  std::optional<ElementMember> RowMember; ///< For records: the one that leads to those rows.

  // These are only known of the names that are visible at a statement.
  bool HoldsIntegers = false;
  std::vector<ElementMember> Members; ///< Of its elements, if those lead to other arrays.
  std::vector<NamedConstant> Labels;  ///< The values of a scoped enumeration.

  bool hasElements() const { return Kind != NameKind::Scalar && Kind != NameKind::Record; }
  bool hasFixedExtent() const { return Kind == NameKind::Array || IsInline; }
  /// Whether only its allocation tells how many elements it has.
  bool isBarePointer() const { return Kind == NameKind::Pointer || Address == ".get()"; }
  /// Whether it stands for one allocation, whose length no type or container knows.
  bool meansAllocation() const { return isBarePointer() && !MeansRows; }
  /// Whether a clause and a kernel can use it as it is written. Anything else gets a local.
  bool isPlain() const {
    return IsVariable && Kind != NameKind::Container && (!IsReference || Kind == NameKind::Array);
  }
};

/// Code in which the names of host objects are still to be replaced.
struct Word {
  std::string Text;
  bool IsName = false; ///< Text is that of a Named, or the index of a helper.

  bool operator==(const Word &) const = default;
};
using Wording = std::vector<Word>;
/// The names of two locals that a rewrite declares: a counter's first value, and a call's result.
constexpr llvm::StringLiteral FirstValueWord = "<first>", ResultWord = "<result>";

struct Rewording {
  TextRange Tokens;
  Wording Code;
};

/// A loop, or a function that one calls.
struct DeviceCode {
  /// Of something that is declared outside it. Each name has one.
  struct Use {
    Named Name;
    unsigned Line = 0;
    bool CanBeRenamed = true; ///< Not inside a macro's body.
    bool Written = false;
    bool ByReference = false; ///< It is passed so.
  };
  /// A copy of a function that takes, in place of host objects and globals, the parts that it uses.
  struct Helper {
    std::string Name;
    std::string ResultType;              ///< With "@" where the name goes.
    llvm::StringRef Original;            ///< Its key.
    std::vector<std::string> Parameters; ///< The declarations of those that it keeps.
    std::vector<std::string> Passed;     ///< The names that become further parameters.
    Wording Body;
  };
  /// `if (...) exit(1);`, an assertion, or a constant message on the error stream.
  struct ErrorCheck {
    TextRange Action;   ///< What runs on failure; all of an assertion.
    TextRange Asserted; ///< An assertion's condition.
    bool UsesCounter = false;
    bool GoesOn = false; ///< The trip does, after the action.
  };
  /// `if (verbose) printf(...);`, which needs the host. A kernel leaves it out, and so only runs
  /// while the flag is off.
  struct Aside {
    TextRange Over;
    std::string Flag; ///< A part of its condition, which can be tested before the loop.
    std::vector<std::string> Names; ///< The uses that the flag is made of.
  };
  /// `if (x < best) { best = x; where = i; }`, where nothing else uses those variables.
  struct ArgExtreme {
    std::vector<std::string> Names; ///< The compared one first.
    bool IsMinimum = true;
    TextRange LastAssignment;
  };

  std::optional<Remark> Obstacle;
  std::vector<Use> Uses;
  /// Each name of a use, and what OpenMP or a device needs in another form: a range `for`, or a
  /// call that reaches into a host object. In order, and none is inside another.
  std::vector<Rewording> Reworded;
  std::vector<Rewording> Prefaces;      ///< Lines that must come before these statements.
  std::vector<llvm::StringRef> Callees; ///< The keys of the user's functions that it calls.
  std::vector<Helper> Helpers;          ///< Callees first.
  std::vector<ErrorCheck> Checks;
  std::vector<Aside> Asides;
  std::optional<ArgExtreme> Extreme;
  std::vector<Location> DroppedChecks; ///< Calls such as v.at(i) that become plain subscripts.
  bool SelectsFromResult = false;      ///< It takes a member of what has no name: `f(x).re`.
};

/// A call of a standard algorithm, for which a loop is written out.
struct AlgorithmCall {
  TextRange Tokens;
  Wording Header, Body;
  std::string ResultType; ///< If it adds up its elements, starting from Initial.
  int64_t ResultBytes = 0;
  Wording Initial;
};

/// A `for` loop in the form that OpenMP requires, or a `while`, a range `for` or an algorithm that
/// can be given that form.
struct CountedLoop {
  std::string Counter, CounterType;
  bool Ascends = false, StepsByOne = false;
  /// Of the nest from here on whose bounds use no outer counter. Only declarations stand between
  /// its loops, and they mean the same at the start of the innermost body.
  unsigned Depth = 1;
  /// The counter's first value, and the first that it does not reach, if it counts up to a limit.
  /// First is the counter itself where the loop goes on from the value that it has.
  std::string First, Limit;
  unsigned HeaderEnd = 0; ///< Past its closing bracket; 0 if OpenMP needs the header reworded.
  std::vector<std::string> Tested;    ///< The variables that decide the counter's values.
  std::vector<std::string> AlsoSteps; ///< Those whose steps are taken out of its header.
  std::optional<AlgorithmCall> Call;
  DeviceCode Code;
};

/// A pragma that governs a statement.
struct Directive {
  TextRange Lines;   ///< With the line's ending, and with an `#if` that holds nothing else.
  unsigned End = 0;  ///< Where a clause can be added; 0 in a macro or a _Pragma.
  std::string Name;  ///< "parallel for". Empty for a compiler's hint, such as `#pragma ivdep`.
  bool Seen = false; ///< The compile command has it on.
  bool IsConditional = false; ///< An `#if` may turn it off.
  bool IsForeign = false;     ///< It is a part of another build's own port, and off in this one.
  bool Restricted = false;    ///< A clause limits its threads or orders its trips.
  bool OnlyShares = true;     ///< It has no clauses but `shared` and `default`.
  std::vector<std::string> Private, FirstPrivate;
};

/// `a[i] += x` or `a[i] = f(a[i])`, where a local could stand for the element.
struct ElementUpdate {
  std::vector<TextRange> Mentions;    ///< Of the element, one for each read and one for the write.
  std::string Type;                   ///< As it stands before a name.
  std::vector<std::string> Variables; ///< Those that a mention uses.
};

/// The head of an `if` without an `else`, which only compares local numbers and constants.
struct PlainTest {
  unsigned End = 0; ///< Past its closing bracket.
  std::vector<std::string> Variables;
};

enum class SourceKind : uint8_t { Simple, Declaration, Block, If, Loop, Switch, Label, Try, Jump };

struct SourceStatement {
  SourceKind Kind = SourceKind::Simple;
  TextRange Over;     ///< With its semicolon, and all of any macro that it starts or ends in.
  unsigned Start = 0; ///< Of its directives, or else Over.Begin.
  unsigned Line = 0, EndLine = 0;
  unsigned Parent = 0;
  unsigned Next = 0; ///< The index past its last descendant.
  unsigned Target =
      0; ///< Of a Jump, the statement that it leaves; the body for a return or a goto.
  /// Where the innermost arms of `#if` start that hold its two ends; 0 outside any.
  unsigned FirstArm = 0, LastArm = 0;
  /// Its directives share an arm of an `#if` with other code, so nothing can stand around them all.
  bool HasDirectivesApart = false;
  bool InMacro = false;
  bool IsAssertion = false;
  bool IsOneCall = false;    ///< It is a call of a function that it names.
  bool IsAtomicForm = false; ///< `omp atomic` can stand before it.
  std::vector<Directive> Directives;
  std::optional<CountedLoop> Loop;
  std::optional<ElementUpdate> Update; ///< Only inside a loop.
  std::optional<PlainTest> Test;
};

/// Code that another build has and this one lacks: a skipped arm of an `#if`, or the arguments that
/// a macro such as `assert` drops.
struct InactiveCode {
  TextRange Over;
  unsigned Line = 0;
  /// Conditions for the preprocessor that hold now, and keep the code inactive: "!defined(DEBUG)".
  std::vector<std::string> Requires;
  bool Assigns = false;      ///< It may change a pointer or an integer.
  bool MayUseArrays = false; ///< It names one, or something that may lead to one.
};

/// A variable that a directive may name, itself or through its members.
struct VisibleVariable {
  std::string Name;
  Location Declared;
  unsigned VisibleUntil = 0; ///< 0 at file scope.
  llvm::StringRef Global;
  unsigned Table = 0; ///< In UnitSyntax::Tables.
  bool IsStable = false;
};

struct FunctionSyntax {
  TextRange Definition;
  unsigned Start = 0; ///< Of the outermost declaration around it, where others can be put before.
  bool NeedsDeclareTarget = false; ///< Compilers find methods and templates by themselves.
  bool InMacro = false;
  bool HasGoto = false;
  bool AsksAboutThreads = false;  ///< It does more with omp_get_thread_num than find thread 0.
  bool AsksForMaxThreads = false; ///< It may count on every team having that many.
  std::vector<SourceStatement> Statements; ///< Outer ones first. The first is the body.
  std::vector<VisibleVariable> Variables;
  std::vector<InactiveCode> Inactive;
  std::vector<llvm::StringRef> Identifiers; ///< All that its text has, sorted.
  DeviceCode Whole;

  /// The index of the innermost statement that holds \p Offset.
  unsigned statementAt(unsigned Offset) const;
  /// The statements directly inside \p Parent.
  std::vector<unsigned> childrenOf(unsigned Parent) const;
  bool isWithin(unsigned Inner, unsigned Outer) const {
    return Outer <= Inner && Inner < Statements[Outer].Next;
  }
};

struct UnitSyntax {
  /// For a type, all that can be named from a variable of it. "@" stands for the variable.
  std::vector<std::vector<Named>> Tables;
  std::vector<VisibleVariable> Globals;
  std::vector<NamedConstant> Constants;
  std::vector<std::string> Macros; ///< The user's own, sorted.
  bool ReadsErrno = false;
};

/// The arrays, pointers, containers and integers that can be named just before \p Offset.
std::vector<Named> namesAt(const UnitSyntax &Unit, const FunctionSyntax &Function,
                           llvm::StringRef File, unsigned Offset);

std::string packSyntax(const FunctionSyntax &Syntax);
std::string packSyntax(const UnitSyntax &Syntax);
/// Each gives nothing for bytes that packSyntax did not write, such as none.
std::optional<FunctionSyntax> unpackFunctionSyntax(llvm::StringRef Bytes);
std::optional<UnitSyntax> unpackUnitSyntax(llvm::StringRef Bytes);

} // namespace offload::ir
