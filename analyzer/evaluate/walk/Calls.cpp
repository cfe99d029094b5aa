#include "analyzer/evaluate/Evaluator.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/trace/Proof.h"
#include "analyzer/ir/Dialects.h"

#include "llvm/Support/xxhash.h"

namespace offload::evaluate {

using ir::Obstacle;

/// Each is inlined, so a wider choice is not followed.
constexpr size_t MaxCandidates = 8;

Flow CallWalk::call(const ir::Stmt &Subject) {
  const auto Arguments =
      llvm::map_to_vector(llvm::drop_begin(Subject.Operands),
                          [&](const ir::Value &Operand) { return Walk.Values.evaluate(Operand); });
  std::vector<Candidate> All = candidatesOf(Subject, Arguments);
  if (All.empty() || All.size() > MaxCandidates ||
      llvm::any_of(All, [](const Candidate &One) { return One.Key.empty(); }))
    All = {{}};
  return callOneOf(Subject, All, Arguments);
}

std::vector<CallWalk::Candidate> CallWalk::candidatesOf(const ir::Stmt &Subject,
                                                        llvm::ArrayRef<Value> Arguments) {
  const ir::Value &Callee = Subject.Operands[0];
  const ir::Unit *Own = Walk.frame().Running->Owner;
  if (Subject.has(ir::Stmt::Virtual) && std::cmp_less(Subject.Number, Arguments.size()))
    return overriders(Subject, Arguments[Subject.Number]);
  if (Callee.Kind == ir::ValueKind::Function)
    return {{1, Callee.Text, Own}};
  const Value Pointer = Walk.Values.evaluate(Callee);
  const auto Targets = Objects.targets(Pointer);
  if (Targets.size() > 1 && Objects.targetsOf(Pointer.Sym).MayBeOther)
    return {};
  std::vector<Candidate> Found;
  for (const auto &[When, At] : Targets)
    Found.push_back({When, At.Object->Public->Constant && At.Object->NamedIn ? At.Object->Key : "",
                     At.Object->NamedIn});
  return Found;
}

Flow CallWalk::callOneOf(const ir::Stmt &Subject, llvm::ArrayRef<Candidate> All,
                         llvm::ArrayRef<Value> Passed) {
  if (All.size() > 1)
    return Walk.Statements.fork(
        All.front().When, [&] { return callOneOf(Subject, All.take_front(), Passed); },
        [&] { return callOneOf(Subject, All.drop_front(), Passed); });
  const auto &[When, Key, From, Receiver] = All.front();
  llvm::SmallVector<Value> Arguments(Passed);
  if (Receiver)
    Arguments[Subject.Number].Sym = *Receiver;
  std::optional<Value> Returned;
  Flow Falls = 1;
  if (!Key.empty()) {
    Falls = callFunction(Subject, Key, *From, Arguments, Returned);
  } else {
    if (Walk.Proof)
      Walk.Proof->SkipsVirtualCalls |= Subject.has(ir::Stmt::Virtual);
    Walk.Unseen.notFollowed(Subject, Obstacle::IndirectCall,
                            Subject.Text.empty()
                                ? "calls a function through a pointer whose target is not known"
                                : "calls the virtual function '" + Subject.Text.str() +
                                      "' on an object whose class is not known",
                            Arguments, mayHideDevice(Subject));
  }
  if (Subject.Result < 0)
    return Falls;

  Value Result = Returned ? *Returned : Walk.Values.unknown(Subject.Ty, Subject.Text + "()");
  if (Subject.has(ir::Stmt::Accessor) && Subject.Ty.isInteger() && !Given.Params.empty())
    if (auto Self = Objects.only(Arguments.front()); Self && !Self->Object->Public->Name.empty()) {
      Self->Path = Objects.member(Self->Path, intern((Subject.Text + "()").str()));
      Result = Walk.Variables.named(std::move(Result), Subject.Ty,
                                    [&] { return std::vector<std::string>{spell(*Self)}; },
                                    {.IsOnlyValue = true});
    }
  Walk.Variables.setLocal(Subject.Result, std::move(Result));
  return Falls;
}

bool CallWalk::mayHideDevice(const ir::Stmt &Subject) const {
  const auto Overriders = Linked.overriders(Subject.Operands[0].Text);
  return !Walk.InKernel &&
         llvm::any_of(Linked.reachingDevice(), [&](const program::Definition *Definition) {
           return Subject.has(ir::Stmt::Virtual)
                      ? llvm::is_contained(Overriders, Definition->Code->Key)
                      : Definition->AddressTaken;
         });
}

std::vector<CallWalk::Candidate> CallWalk::overriders(const ir::Stmt &Subject,
                                                      const Value &Object) {
  const llvm::StringRef Method = Subject.Operands[0].Text;
  const ir::Unit *Own = Walk.frame().Running->Owner;
  const auto Receivers = Objects.targets(Object);
  std::vector<Candidate> Found;
  bool AreKnown = Receivers.size() == 1 || !Objects.targetsOf(Object.Sym).MayBeOther;
  for (auto [When, At] : Receivers) {
    const Expr Address = At.Object->address(At.Row) + At.Offset;
    At.Slot = "class";
    At.Path = Objects.member(At.Path, intern("class"));
    const auto Table = Objects.only(Mem.load(At, ir::PointerType, Walk.Here));
    if ((AreKnown &= Table && !Table->Object->Key.empty()))
      Found.push_back({When, Linked.overrider(Table->Object->Key, Method), Own,
                       Receivers.size() > 1 ? std::optional(Address) : std::nullopt});
  }
  if (AreKnown && !Found.empty())
    return Found;
  // Only a whole program shows every class there is.
  const auto All = Linked.overriders(Method);
  if (Linked.hasMain() && All.size() == 1)
    return {{1, All.front(), Own}};
  return {};
}

bool CallWalk::isCovered(const program::Definition &Callee) const {
  return !isPastLimit(Callee) &&
         Walk.Affordable.allows(*Walk.Result.Root, Callee, Inlining::Site::InKernel);
}

/// Whether a recursive call of \p Callee passes on a known level or depth, which may well end the
/// recursion, and there is room to follow it.
static bool descends(Evaluator &Walk, const program::Definition &Callee,
                     llvm::ArrayRef<Value> Arguments) {
  if (!Walk.guessesCounts() || Walk.Result.Root->ReachesDevice)
    return false;
  auto Open = llvm::make_filter_range(Walk.Frames,
                                      [&](const Frame &Frame) { return Frame.Running == &Callee; });
  const Frame &Innermost = *std::prev(Open.end());
  if (std::distance(Open.begin(), Open.end()) >= MaxRecursionDepth ||
      Walk.Steps - Open.begin()->StepsBefore > MaxStepsOfRecursion)
    return false;
  for (const auto &[Index, Argument] :
       llvm::enumerate(Arguments.take_front(Callee.Code->Parameters))) {
    const ir::Variable &Parameter = Callee.Code->Locals[Index];
    if (!Parameter.Ty.isInteger() || !Parameter.Register || !Innermost.Locals[Index] ||
        Argument.Sym.loops())
      continue;
    const auto New = Walk.Tree.Sizes.evaluate(Argument.Sym);
    const auto Old = Walk.Tree.Sizes.evaluate(Innermost.Locals[Index]->Sym);
    if (New && Old && *New != *Old)
      return true;
  }
  return false;
}

Flow CallWalk::callFunction(const ir::Stmt &Subject, llvm::StringRef Key, const ir::Unit &From,
                            llvm::ArrayRef<Value> Arguments, std::optional<Value> &Returned) {
  const program::Definition *Callee = Linked.function(Key, From);
  if (!Callee) {
    callWithoutBody(Subject, Subject.Text.empty() ? Key : Subject.Text, Arguments, Returned);
    return 1;
  }
  const std::string &Name = Callee->Code->Name;
  if (llvm::any_of(Walk.Frames, [&](const Frame &Frame) { return Frame.Running == Callee; }) &&
      !descends(Walk, *Callee, Arguments)) {
    Walk.Unseen.notFollowed(Subject, Obstacle::Recursion,
                            "calls '" + Name + "', which is recursive", Arguments,
                            Callee->ReachesDevice, Callee);
    return 1;
  }
  using Site = Inlining::Site;
  const Site At = Walk.InKernel          ? Site::InKernel
                  : Walk.Regions.empty() ? Site::Outside
                                         : Site::InRegion;
  const bool PastLimit = isPastLimit(*Callee);
  if (!PastLimit && !Walk.Affordable.allows(*Walk.Result.Root, *Callee, At)) {
    Walk.Unseen.notFollowed(
        Subject, Obstacle::Limit,
        "calls '" + Name + "', which is too large for a run this wide; narrow it with --function",
        Arguments, /*HidesDevice=*/false);
    return 1;
  }
  if (PastLimit || Walk.Frames.size() > MaxCallDepth || !fitsBudget(*Callee, Walk.Steps)) {
    if (Walk.Proof)
      Walk.Proof->Skipped.insert(Callee);
    Walk.Unseen.notFollowed(Subject, Obstacle::Limit,
                            "calls '" + Name + "', which is past the limit for inlining", Arguments,
                            Callee->ReachesDevice, Callee);
    return 1;
  }
  if (!Callee->ReachesRegions || Walk.InKernel)
    return inlineCall(*Callee, Arguments, Returned);

  ir::Call Made = describeCall(*Callee, Arguments);
  Flow Falls = Walk.into(Made.Body, 1, [&] { return inlineCall(*Callee, Arguments, Returned); });
  Walk.emit(std::move(Made));
  return Falls;
}

Flow CallWalk::inlineCall(const program::Definition &Callee, llvm::ArrayRef<Value> Arguments,
                          std::optional<Value> &Returned) {
  const ir::Function &Code = *Callee.Code;
  const size_t Mark = Mem.mark();
  const uint64_t Calls =
      llvm::hash_combine(Walk.Frames.empty() ? 0 : Walk.frame().Calls, Walk.Here.Begin, &Callee);
  Walk.Frames.push_back({&Callee, std::vector<std::optional<Value>>(Code.Locals.size()), Mem.tick(),
                         Walk.Steps, Calls});
  if (!Code.InLibrary)
    Namer.enter(Code);
  if (Walk.Sites)
    Walk.Sites->enterCall();
  const llvm::SaveAndRestore Promises(Walk.Restricted);
  for (auto [Index, Argument] : llvm::enumerate(Arguments.take_front(Code.Parameters))) {
    Value Passed = Argument;
    // A kernel's promise decides whether its compiler may move loads past stores.
    if (Walk.InKernel && Code.Locals[Index].Restrict)
      if (const auto At = Objects.only(Passed))
        Walk.Restricted.push_back(At->Object->Public);
    if (!Passed.Origin && Callee.ReachesRegions && Passed.Sym.constant())
      Passed.Origin = Walk.Values.origin(Walk.Here, "comes from this call");
    Walk.Variables.setLocal(static_cast<int64_t>(Index), std::move(Passed));
  }
  for (const Value &Variadic :
       Arguments.drop_front(std::min<size_t>(Code.Parameters, Arguments.size())))
    Walk.Accesses.noteRegistered(Variadic);
  Flow Falls = Walk.Statements.run(Code.Body);
  if (Falls != 0 && Code.Result >= 0 && Walk.frame().Locals[Code.Result]) {
    Returned = Walk.Variables.local(Code.Result);
    if (auto At = Walk.variable(Code.Result).Register ? std::nullopt : Objects.only(*Returned))
      Returned = Mem.load(*At, Walk.variable(Code.Result).Ty, Walk.Here);
  }
  if (!Code.InLibrary)
    Namer.leave();
  if (Walk.Sites)
    Walk.Sites->leaveCall();
  if (Walk.Proof)
    Walk.Proof->retireLocals(Walk.frame().Entered);
  Mem.retireLocals(Mark, Walk.frame().Entered);
  Walk.Unseen.retireLocals(Walk.frame().Entered);
  Walk.Frames.pop_back();
  return Falls;
}

void CallWalk::callWithoutBody(const ir::Stmt &Subject, llvm::StringRef Name,
                               llvm::ArrayRef<Value> Arguments, std::optional<Value> &Returned) {
  const std::string Reason = "calls '" + Name.str() + "', which has no body here";
  const auto Declared = llvm::find_if(Given.Functions, [&](const DeclaredEffects &Function) {
    return Function.Function == Name ||
           llvm::StringRef(Function.Function).ends_with(("::" + Name).str());
  });
  if (Declared == Given.Functions.end() && !Subject.has(ir::Stmt::Pure)) {
    // The file that was not read is likely of the same kind as its caller's.
    const llvm::StringRef File = Walk.frame().Running->Owner->File;
    Walk.Unseen.notFollowed(Subject, Obstacle::NoBody, Reason, Arguments,
                            !Walk.InKernel && ir::isKernelSource(File));
    return;
  }

  const bool TakesPointers =
      llvm::any_of(Arguments, [](const Value &Argument) { return Argument.Sym.hasAddress(); });
  if (Declared != Given.Functions.end()) {
    for (const bool Write : {false, true})
      for (const DeclaredEffects::Touch &Read : Write ? Declared->Writes : Declared->Reads) {
        if (std::max(Read.Argument, Read.CountArgument.value_or(0)) >= Arguments.size())
          continue;
        const Expr Bytes =
            Read.Bytes * (Read.CountArgument ? Arguments[*Read.CountArgument].Sym : 1);
        Walk.Accesses.forEachTarget(Arguments[Read.Argument], {}, [&](const Place &At) {
          if (Read.CountArgument)
            Walk.Pointers.makeArray(*At.Object);
          Mem.useAll(*At.Object);
          Walk.Accesses.access(At, Bytes, {}, Write);
          if (Write)
            Mem.overwrite(At, Bytes, /*Zero=*/false, Walk.Here);
        });
      }
  } else if (TakesPointers) {
    Walk.Unseen.opaque({.Kind = Obstacle::NoBody, .Reason = Reason}, Arguments, ~uint64_t{0});
  }
  if (TakesPointers || Subject.Ty.isPointer() || Subject.Result < 0)
    return;
  const Computation Asked{
      ir::Op::Math,
      Subject.Ty,
      {},
      Name,
      llvm::map_to_vector<2>(Arguments, [](const Value &Value) { return Value.Sym; }),
      Walk.Here};
  Returned = {Maths.compute(Asked)};
  Walk.emit(ir::Work{Asked.Opcode, Asked.Result, Asked.Function, Asked.Operands, Returned->Sym});
}

ir::Call CallWalk::describeCall(const program::Definition &Callee,
                                llvm::ArrayRef<Value> Arguments) {
  ir::Call Made{.Callee = Callee.Id};
  const Interface *Takes = Walk.Callees ? Walk.Callees(Callee) : nullptr;
  if (!Takes)
    return Made;

  std::vector<std::optional<Place>> Places;
  auto Find = [&](const Interface::Source &Source) -> std::optional<Value> {
    if (Source.Kind == Interface::SourceKind::Global)
      return Value{Walk.Variables.global(Source.Name, *Source.NamedIn).address()};
    if (Source.Kind == Interface::SourceKind::Parameter)
      return Source.Index < Arguments.size() ? std::optional(Arguments[Source.Index])
                                             : std::nullopt;
    std::optional<Place> At = Places[Source.Index];
    if (!At)
      return std::nullopt;
    At->Offset += Source.Offset;
    At->Slot = Source.Name;
    for (const auto &[Member, Stride] : Source.Path)
      At->Path =
          Member.empty() ? Objects.subscript(At->Path, Stride) : Objects.member(At->Path, Member);
    return Mem.peek(*At, Source.Ty);
  };

  llvm::DenseMap<const MemoryObject *, Expr> Seen;
  llvm::SmallVector<const MemoryObject *, 4> HoldScalars;
  for (const Interface::Source &Source : Takes->Objects) {
    auto Pointer = Find(Source);
    const auto Targets = Pointer ? Objects.targets(*Pointer) : llvm::SmallVector<Target, 1>();
    Places.push_back(Targets.size() == 1 ? std::optional(Targets.front().At) : std::nullopt);
    for (const auto &[When, At] : Targets) {
      Made.Targets =
          31 * Made.Targets + (At.Object->Public->Bytes ? At.Object->Public->Bytes->hash()
                                                        : llvm::xxh3_64bits(At.Object->Key));
      if (Source.HoldsScalar && At.Object->Indexed)
        HoldScalars.push_back(At.Object);
      if (!Source.HoldsArrays)
        continue;
      auto [Other, IsNew] = Seen.try_emplace(At.Object, When);
      // Swapped buffers are the same objects, but never at the same time.
      Made.Overlaps |= !IsNew && !At.Object->Text && both(When, Other->second) != 0;
    }
  }
  Made.Overlaps |= llvm::any_of(
      HoldScalars, [&](const MemoryObject *HoldScalar) { return Seen.contains(HoldScalar); });
  for (const MemoryObject *Table : llvm::make_first_range(Seen))
    for (const MemoryObject *Other : llvm::make_first_range(Seen))
      Made.Overlaps |= Walk.Shared.leadsInto(*Table, *Other);
  for (const auto &[Size, Source] : Takes->Sizes)
    if (auto Found = Find(Source)) {
      const Binding *Bound = Tree.Sizes.find(Found->Sym);
      Made.Sizes.push_back({Size, Found->Sym,
                            Bound           ? Bound->Origin
                            : Found->Origin ? *Found->Origin
                                            : Remark{Walk.Here, "comes from this call"}});
    }
  return Made;
}

} // namespace offload::evaluate
