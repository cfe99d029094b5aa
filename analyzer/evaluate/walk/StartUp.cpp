#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/startup/Handover.h"
#include "analyzer/evaluate/startup/Interpreter.h"
#include "analyzer/evaluate/startup/Library.h"
#include "analyzer/ir/Build.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::evaluate {

using ir::Routine;
using startup::Handover;
using startup::Interpreter;

Value StartUpWalk::programArguments(const ir::Variable &Parameter) {
  if (!Parameter.Ty.isPointer()) {
    ArgumentCount = Names.external("argc", ir::IntType, 0, Parameter.Where);
    if (Given.Argv)
      Tree.Sizes.bind(*ArgumentCount,
                      {Integer(std::ssize(*Given.Argv) + 1), {{}, "is given by --argv"}});
    return {*ArgumentCount};
  }
  MemoryObject &Table = Mem.foreign(Parameter.Name.str(), MemoryObject::Spelled::Pointee, 0);
  Table.Indexed = Table.Quiet = true;
  Table.Public->Escapes = false;
  if (Given.Argv) {
    int64_t Offset = 0;
    auto Append = [&](const Expr &Pointer) {
      Mem.put(Table, {Offset, {}, ir::PointerType.Bytes, ir::PointerType, nullptr, {Pointer}});
      Offset += ir::PointerType.Bytes;
    };
    Append(Walk.Variables.textObject(intern("program")).address());
    // The program may write to a word, so the NULs after each keep it apart from equal texts.
    for (const auto &[Index, Word] : llvm::enumerate(*Given.Argv))
      Append(Walk.Variables.textObject(intern(Word + std::string(Index + 1, '\0'))).address());
    Append(0);
  }
  return {Table.address()};
}

bool StartUpWalk::mentionsCount(const Expr &Condition) const {
  return ArgumentCount && contains(Condition, *ArgumentCount);
}

bool StartUpWalk::followsRun() const {
  return Given.Argv && Tree.IsMain && Mem.Open.empty() && !Walk.InKernel;
}

bool StartUpWalk::compute(const ir::Stmt &Subject, llvm::ArrayRef<Value> Arguments) {
  const auto Called = static_cast<Routine>(Subject.Number);
  if (Called > Routine::Scan && !followsRun())
    return false;
  Interpreter Run(Walk);
  const std::optional<startup::Datum> Result = Run.runRoutine(Subject, Arguments);
  Handover Results(Walk, Run.Memory);
  if (!Result || !Results.isPossible())
    return false;
  if (Subject.Result >= 0)
    Walk.Variables.setLocal(Subject.Result,
                            Results.valueOf(*Result, Subject.Ty, Subject.Text + "()"));
  Results.replaceWalk();

  // A --param may have replaced the number.
  if (Called == Routine::Rank || Called == Routine::Ranks)
    if (const auto At = Objects.only(Arguments.front());
        At && Tree.Sizes.apply(Mem.peek(*At, ir::IntType).Sym) != (Called == Routine::Ranks)) {
      IsOnlyProcess = false;
      IsFirstProcess &= Called != Routine::Rank;
    }
  return true;
}

void StartUpWalk::loseStream(const ir::Stmt &Subject, llvm::ArrayRef<Value> Arguments) {
  const auto Called = static_cast<Routine>(Subject.Number);
  const std::optional<size_t> Index = startup::changedStream(Called);
  const Value Stream = Called == Routine::Token && Hidden   ? Value{Hidden->address()}
                       : Index && *Index < Arguments.size() ? Arguments[*Index]
                                                            : Value();
  for (const auto &[When, At] : Objects.targets(Stream))
    for (const Cell &Held : llvm::to_vector(Mem.contents(*At.Object).Cells))
      if (startup::isLibraryState(Held.Slot))
        Mem.forget(*At.Object, Held.Offset, Held.Offset + 1, PointerClass);
}

Flow StartUpWalk::routine(const ir::Stmt &Subject) {
  const auto Arguments = llvm::map_to_vector(
      Subject.Operands, [&](const ir::Value &Operand) { return Walk.Values.evaluate(Operand); });
  if (compute(Subject, Arguments))
    return Walk.Statements.run(Subject.Body);
  loseStream(Subject, Arguments);
  Flow Falls = Walk.Statements.run(Subject.Other);
  if (Subject.Result >= 0)
    Walk.Variables.setLocal(Subject.Result, resultOf(Subject));
  return Falls;
}

Value StartUpWalk::resultOf(const ir::Stmt &Subject) {
  const auto Called = static_cast<Routine>(Subject.Number);
  if (Called != Routine::Open && Called != Routine::IsOpen)
    return Walk.Values.unknown(Subject.Ty, Subject.Text + "()");
  const Expr File =
      Called == Routine::Open ? Walk.Variables.textObject(intern("FILE")).address() : 1;
  if (Called == Routine::Open && Subject.Operands.size() > 1 &&
      !Subject.Operands[1].Text.starts_with("r"))
    return {File};
  const Expr Exists = Names.data("whether the file exists", Mem.loops(), Walk.Here);
  FileExists[Exists] = false;
  return {select(isTrue(Exists), File, 0)};
}

/// Whether \p Arm reports something and leaves, or leaves main.
static bool isErrorPath(const ir::Stmts &Arm, bool InMain) {
  bool Leaves = false, Reports = InMain;
  ir::forEachStmt(Arm, [&](const ir::Stmt &Statement) {
    Leaves |= Statement.Kind == ir::StmtKind::Exit;
    Reports |= Statement.Kind == ir::StmtKind::Opaque || Statement.Kind == ir::StmtKind::Call;
  });
  return Leaves && Reports;
}

Expr StartUpWalk::assumeFilesExist(const Expr &Condition, const ir::Stmt &Subject) {
  if (FileExists.empty() || !Condition.mentions(Symbol::Role::Data))
    return Condition;
  llvm::SmallVector<Expr, 2> Tested;
  Expr IfAllExist = Rewriter([&](const Expr &Atom) -> std::optional<Expr> {
    if (!FileExists.contains(Atom))
      return std::nullopt;
    Tested.push_back(Atom);
    return 1;
  })(Condition);
  if (Tested.empty())
    return Condition;

  // The branch stays where the program goes on without the file, and may well choose its sizes so.
  const ir::Stmts &Present = IfAllExist == 0 ? Subject.Other : Subject.Body,
                  &Absent = IfAllExist == 0 ? Subject.Body : Subject.Other;
  const ir::Unit &From = *Walk.frame().Running->Owner;
  bool Assumes = isErrorPath(Absent, Walk.Frames.size() == 1);
  ir::forEachStmt(Present, [&](const ir::Stmt &Statement) {
    const program::Definition *Callee = Statement.Kind == ir::StmtKind::Call
                                            ? Linked.function(Statement.Operands[0].Text, From)
                                            : nullptr;
    Assumes |= (Statement.Mark || (Callee && Callee->ReachesRegions)) &&
               llvm::none_of(Absent, [](const ir::Stmt &Other) {
                 return Other.Kind == ir::StmtKind::Assign && !Other.has(ir::Stmt::Initialises);
               });
  });
  if (!Assumes && !llvm::all_of(Tested, [&](const Expr &File) { return FileExists[File]; }))
    return Condition;
  for (const Expr &File : Tested)
    FileExists[File] = true;
  return IfAllExist;
}

RunFile StartUpWalk::open(llvm::StringRef Name, bool ForWriting) {
  if (ForWriting)
    WrittenFiles.insert(Name);
  if (WrittenFiles.contains(Name) || !Given.ReadFile)
    return {};
  const RunFile Found = Given.ReadFile(Name);
  if (Found.Kind == RunFile::Form::Present)
    LastFile = Name;
  if (Found.Kind != RunFile::Form::Absent)
    return Found;
  PretendsFilesExist |= Walk.Retry.NeededFile && Walk.Retry.NeededFile->Text == Name;
  if (PretendsFilesExist)
    return {};
  AbsentFiles.push_back({Name.str(), Walk.Here, Walk.Landmarks});
  return Found;
}

void StartUpWalk::checkAbsentFiles() {
  // A program that does nothing more after a file was absent has stopped for want of it.
  const auto Needed = llvm::find_if(
      AbsentFiles, [&](const AbsentFile &File) { return File.Landmarks == Walk.Landmarks; });
  if (Needed != AbsentFiles.end() && !Walk.Retry.NeededFile) {
    Walk.Retry.NeededFile = {Needed->Where, Needed->Name};
    Walk.WalkAgain = true;
  }
  if (const auto &File = Walk.Retry.NeededFile)
    Walk.Result.Warnings.push_back(
        {File->Where, "the program reads '" + File->Text +
                          "', which is not in the folder that it would run in; name that folder "
                          "with --run-dir, or give the sizes with --param"});
}

const Remark *StartUpWalk::originOf(llvm::StringRef Digits, const Location &Where) {
  const bool IsArgument = Given.Argv && llvm::any_of(*Given.Argv, [&](llvm::StringRef Word) {
                            return Word.contains(Digits);
                          });
  if (IsArgument)
    return Walk.Values.origin(Where, "is parsed from --argv here");
  return Walk.Values.origin(Where, LastFile.empty() ? "is parsed here"
                                                    : "is read from '" + LastFile + "' here");
}

MemoryObject &StartUpWalk::makeState() {
  MemoryObject &Made =
      Objects.make(ir::Object::Storage::Heap, "", MemoryObject::Spelled::Pointee, 0, Mem.tick());
  Made.Quiet = true;
  return Made;
}

Expr StartUpWalk::hiddenState() {
  if (!Hidden) {
    Hidden = &makeState();
    Hidden->Defined = true;
  }
  return Hidden->address();
}

Flow StartUpWalk::loop(const ir::Stmt &Subject, Arm Symbolically) {
  if (!followsRun() || Subject.Kind != ir::StmtKind::Loop ||
      InterpretedSteps > MaxInterpretedInTree)
    return Symbolically();
  using Form = Interpreter::Outcome::Form;
  Interpreter Run(Walk);
  const Interpreter::Outcome Left = Run.runLoop(Subject);
  InterpretedSteps += Run.Memory.Steps;
  if (Run.Memory.GaveUp)
    return Symbolically();

  Handover Results(Walk, Run.Memory);
  if (!Run.onlyParsed() || !Results.isPossible()) {
    const bool Breaks = Left.Kind == Form::Exits && !Walk.Labels.empty() &&
                        Walk.Labels.back().Last == &Subject &&
                        Walk.Labels.back().Number == Left.Label;
    return Left.falls() || Breaks ? Results.refineWalk(Symbolically) : Symbolically();
  }

  Walk.Interpreted = true;
  if (const auto Returned = Run.returned()) {
    const int Result = Walk.frame().Running->Code->Result;
    Walk.Variables.setLocal(Result, Results.valueOf(*Returned, Walk.variable(Result).Ty, "result"));
  }
  Results.replaceWalk();
  if (Left.Kind == Form::Aborts &&
      llvm::all_of(Walk.Guards, [](const Expr &Guard) { return Guard == 1; }))
    Walk.Result.Warnings.push_back({Walk.Here, "with this --argv, the program exits in this loop"});
  return Left.Kind == Form::Exits ? Walk.Statements.exit(Left.Label) : Left.falls();
}

} // namespace offload::evaluate
