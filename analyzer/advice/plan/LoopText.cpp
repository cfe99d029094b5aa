#include "analyzer/advice/plan/LoopText.h"

#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice::plan {

using placement::Instance;

bool sharesLoop(const ir::Directive &Pragma) {
  return llvm::is_contained({"", "simd", "for", "for simd", "parallel for", "parallel for simd"},
                            Pragma.Name);
}

std::optional<unsigned> breakOf(const ir::DeviceCode::ErrorCheck &Check, StatementId Loop) {
  const unsigned Last = Loop->Next - 1;
  const ir::SourceStatement &Jump = (*Loop.Fn)[Last];
  return Jump.Kind == ir::SourceKind::Jump && Check.Action.holds(Jump.Over.Begin)
             ? std::optional(Last)
             : std::nullopt;
}

static std::optional<unsigned> breakOf(StatementId Loop) {
  const auto &Checks = Loop->Loop->Code.Checks;
  return Checks.size() == 1 ? breakOf(Checks.front(), Loop) : std::nullopt;
}

/// A search on a device tries every trip, also those after the one that ends it on the host. So
/// they must only read, within their arrays, and do nothing that could fail.
static bool canOverrun(const ir::Loop &Search) {
  bool Can = !Search.Descending;
  ir::walk(Search.Body, [&](ir::Path At) {
    if (const auto *Sum = At.back()->as<ir::Work>(); Sum && !Sum->Ty.isFloating())
      Can &= Sum->Opcode != ir::Op::Divide && Sum->Opcode != ir::Op::Remainder;
    Can &= !At.back()->as<ir::Loop>();
    const auto *Touch = At.back()->as<ir::Access>();
    if (!Touch || (Touch->Scalar && !Touch->Write))
      return Can;
    const std::optional<Linear> Form = linearIn(Touch->At.Offset, Search.Counter);
    Can &= !Touch->Write && Form && Form->Slope.smallConstant() >= 0 && Touch->At.Target->Bytes &&
           nonNegative(Form->Slope * Search.Begin + Form->Rest) == 1 &&
           lessEqual(Form->Slope * (Search.End - 1) + Form->Rest + Touch->Bytes,
                     *Touch->At.Target->Bytes) == 1;
    return Can;
  });
  return Can;
}

static std::optional<Refusal> checkCallees(ir::Tracer &Source, Kernel &Into) {
  const ir::SourceFunction &Fn = *Into.Loop.Fn;
  const Location Where = Fn.placeOf(Into.Loop.Index);
  auto HasDirectives = [](const ir::SourceFunction &Callee) {
    return llvm::any_of(Callee.Syntax.Statements, [](const ir::SourceStatement &Statement) {
      return llvm::any_of(Statement.Directives, [](const ir::Directive &Pragma) {
        return !llvm::is_contained({"", "simd", "atomic"}, Pragma.Name);
      });
    });
  };
  for (const ir::DeviceCode::Helper &Copy : Into.code().Helpers)
    if (const ir::SourceFunction *Original = Source.sourceOf(Copy.Original, Fn);
        !Original || HasDirectives(*Original))
      return Refusal{
          {Where, "it calls " + quoted(Copy.Name) + ", which has directives of its own"}};
  std::vector<std::pair<llvm::StringRef, const ir::SourceFunction *>> Pending;
  for (const llvm::StringRef Key : Into.code().Callees)
    Pending.emplace_back(Key, &Fn);
  while (!Pending.empty()) {
    const ir::SourceFunction *Callee =
        Source.sourceOf(Pending.back().first, *Pending.back().second);
    Pending.pop_back();
    if (!Callee)
      return Refusal{{Where, "it calls a function that has no body here"},
                     "analyse the file that defines it too"};
    if (llvm::is_contained(Into.Callees, Callee))
      continue;
    Into.Callees.push_back(Callee);
    const std::string Calls = "it calls " + quoted(Callee->Code->Name);
    const ir::DeviceCode &Body = Callee->Syntax.Whole;
    if (Body.Obstacle)
      return Refusal{{Where, Calls + ", and " + Body.Obstacle->Text}};
    if (!Body.Uses.empty())
      return Refusal{
          {Where, Calls + ", which uses the host's " + quoted(Body.Uses.front().Name.Text)},
          "pass that as an argument"};
    if ((Callee->Syntax.InMacro && Callee->Syntax.NeedsDeclareTarget) || HasDirectives(*Callee))
      return Refusal{{Where, Calls + ", which comes from a macro or has directives of its own"}};
    for (const llvm::StringRef Key : Body.Callees)
      Pending.emplace_back(Key, Callee);
  }
  return std::nullopt;
}

std::optional<Refusal> readLoopText(ir::Tracer &Source, Kernel &Into) {
  const ir::SourceFunction &Fn = *Into.Loop.Fn;
  const placement::StatementRange Over(Into.Loop);
  const Location Where = Fn.placeOf(Over.First);
  if (!Into.Loop->Loop)
    return Refusal{{Where, "it does not count from a start to a limit"},
                   "give it a counter, a test against a limit and a fixed step"};
  if (Fn.Syntax.InMacro || Into.Loop->InMacro || Into.Loop->FirstArm != Into.Loop->LastArm)
    return Refusal{{Where, "a macro or an '#if' holds a part of it"}};
  if (Into.code().Obstacle)
    return Refusal{*Into.code().Obstacle};
  for (unsigned Index = Over.First; Index < Over.end(); ++Index) {
    if ((Fn[Index].Kind == ir::SourceKind::Jump && Fn[Index].Target <= Over.First &&
         Index != breakOf(Into.Loop) && Index != Over.First) ||
        (Fn[Index].Kind == ir::SourceKind::Label && Fn.Syntax.HasGoto))
      return Refusal{{Fn.placeOf(Index), "it can jump out"},
                     "let every trip run, and keep the answer in a reduction"};
    if (Fn[Index].Kind == ir::SourceKind::Try)
      return Refusal{{Fn.placeOf(Index), "it catches exceptions"}};
    for (const ir::Directive &Pragma : Fn[Index].Directives) {
      Into.HasForeignPort |= Pragma.IsForeign;
      if (!sharesLoop(Pragma) && Pragma.Name != "atomic" && !Pragma.IsForeign &&
          !(Index == Over.First && Pragma.Name == "parallel"))
        return Refusal{{Fn.placeOf(Index),
                        "it has an 'omp " + Pragma.Name + "' directive" +
                            (Pragma.IsConditional && !Pragma.Seen ? " for another build" : "")}};
      if (Index > Over.First && !Pragma.FirstPrivate.empty())
        return Refusal{{Fn.placeOf(Index),
                        "a loop in it has its own copy of " + quoted(Pragma.FirstPrivate.front())}};
      Into.UsesLanes &= Pragma.Name != "atomic";
    }
  }
  // Several messages come in no certain order only where the loop runs on threads already.
  if (const auto &Checks = Into.code().Checks;
      Checks.size() > 1 && llvm::any_of(Checks, std::mem_fn(&ir::DeviceCode::ErrorCheck::GoesOn)) &&
      llvm::none_of(Into.Loop->Directives, [](const ir::Directive &Own) {
        return llvm::StringRef(Own.Name).contains("for");
      }))
    return Refusal{{Where, "it prints several messages, whose order would change"},
                   "move that out of the loop"};
  Into.ThreadLoops = Into.code().Extreme ? 1 : Into.Loop->Loop->Depth;
  Into.UsesLanes &= Into.code().Checks.empty() && !Into.code().Extreme;
  if (Into.code().Extreme && !Into.Loop->Loop->Ascends)
    return Refusal{{Where, "it keeps the place of an extreme while it counts down"}};
  return checkCallees(Source, Into);
}

bool startsInTeam(const placement::Run &Whole) {
  for (size_t Next = 0; !Whole.IsMain && Next < Whole.InOrder.size(); ++Next)
    for (const ir::Directive &Pragma : Whole.InOrder[Next]->Source->Directives) {
      if (Pragma.Name.starts_with("parallel")) {
        Next = Whole.InOrder[Next]->OrderEnd - 1;
        break;
      }
      if (llvm::is_contained({"for", "for simd", "single", "master", "sections"}, Pragma.Name))
        return true;
    }
  return false;
}

std::optional<Refusal> findTeams(llvm::ArrayRef<Instance *> Launches, Kernel &Into) {
  const bool IsShared = llvm::any_of(
      Into.Loop->Directives, [](const ir::Directive &Own) { return Own.Name.starts_with("for"); });
  for (const Instance *Launch : Launches) {
    bool HasOwnTeam = false;
    for (const Instance *Outer = Launch; Outer; Outer = Outer->Parent)
      for (const ir::Directive &Pragma : Outer->Source->Directives) {
        const ir::SourceFunction &Fn = *Outer->Source.Fn;
        const Location Where = Fn.placeOf(Outer->Source.Index);
        Into.HasForeignPort |= Pragma.IsForeign;
        if (Pragma.Name.empty() || Pragma.IsForeign || (Outer == Launch && sharesLoop(Pragma)))
          continue;
        if (Pragma.Name != "parallel")
          return Refusal{{Where, sharesLoop(Pragma)
                                     ? "it is inside a loop that runs on the host's threads"
                                     : "it is inside 'omp " + Pragma.Name + "'"}};
        HasOwnTeam = true;
        const bool CountsOnThreads =
            Fn.Syntax.AsksAboutThreads ||
            llvm::any_of(
                llvm::ArrayRef(Outer->Owner->InOrder)
                    .slice(Outer->Order, Outer->OrderEnd - Outer->Order),
                [](const Instance *Inner) { return Inner->Source.Fn->Syntax.AsksAboutThreads; });
        const bool MustStay =
            CountsOnThreads || Pragma.Restricted || Fn.isRepeated() || Pragma.End == 0;
        if (MustStay && IsShared && Outer != Launch)
          Into.IsInTeam = true;
        else if (MustStay ||
                 (Outer == Launch &&
                  (!IsShared || !llvm::all_of(Outer->Source->Directives,
                                              std::mem_fn(&ir::Directive::OnlyShares)))))
          return Refusal{{Where, "it is inside an 'omp parallel' whose code counts on its threads"},
                         "use 'omp parallel for' on the loop itself"};
        else if (!llvm::is_contained(Into.Teams, Outer->Source))
          Into.Teams.push_back(Outer->Source);
      }
    if (HasOwnTeam || !startsInTeam(*Launch->Owner))
      continue;
    if (!IsShared)
      return Refusal{{Into.Loop.Fn->placeOf(Into.Loop.Index),
                      "every thread of a team that is not seen may run it"},
                     "analyse the files of its callers too"};
    Into.IsInTeam = true;
  }
  return std::nullopt;
}

static bool isLeftByJump(StatementId Loop) {
  return llvm::any_of(
      llvm::ArrayRef(Loop.Fn->Syntax.Statements).take_front(Loop->Next).drop_front(Loop.Index + 1),
      [&](const ir::SourceStatement &Inner) {
        return Inner.Kind == ir::SourceKind::Jump && Inner.Target <= Loop.Index;
      });
}

static void prepare(ir::Block &Nodes, const ir::EffectTree &Tree, ir::Tracer &Source,
                    llvm::ArrayRef<StatementId> Loops, ir::Block &Exits) {
  llvm::erase_if(Nodes, [&](const ir::Node &Node) {
    if (!Node.as<ir::Opaque>() && !Node.as<ir::Access>())
      return false;
    const StatementId At = placement::statementAt(Source, Tree.Sites[Node.Site]);
    if (At->IsAssertion)
      return Node.as<ir::Opaque>() != nullptr;
    const auto *Hidden = Node.as<ir::Opaque>();
    if (Hidden && Hidden->Kind == ir::Obstacle::ErrorExit &&
        llvm::any_of(Loops, [&](StatementId Loop) {
          return llvm::any_of(Loop->Loop->Code.DroppedChecks, [&](const Location &Call) {
            return Call.File == Node.Where.File && Call.Begin <= Node.Where.Begin &&
                   Node.Where.Begin < Call.End;
          });
        }))
      return true;
    const bool IsAction = llvm::any_of(Loops, [&](StatementId Loop) {
      return Loop.Fn == At.Fn && llvm::any_of(Loop->Loop->Code.Checks, [&](const auto &Check) {
               return Check.Action.holds(At->Over.Begin);
             });
    });
    if (IsAction && Node.as<ir::Opaque>() && Node.as<ir::Opaque>()->Unbounded)
      Exits.push_back(Node);
    return IsAction;
  });
  for (ir::Node &Node : Nodes) {
    std::vector<StatementId> Around = Loops.vec();
    if (auto *Test = Node.as<ir::Branch>(); Test && Test->Condition.constant())
      (Test->Condition == 0 ? Test->Then : Test->Else).clear();
    if (auto *Loop = Node.as<ir::Loop>()) {
      const StatementId At = placement::statementAt(Source, Tree.Sites[Node.Site]);
      // A function that asks how many threads there are may take a shorter way where it has one.
      Loop->DeclaredParallel &=
          !At.Fn->Syntax.AsksForMaxThreads &&
          llvm::none_of(At->Directives, std::mem_fn(&ir::Directive::Restricted));
      if (At->Loop && !(At->Loop->Code.Checks.empty() && At->Loop->Code.DroppedChecks.empty())) {
        Around.push_back(At);
        if (!isLeftByJump(At))
          Loop->StopsEarly.reset();
      }
      if (At->Loop && At->Loop->Code.Extreme)
        llvm::erase_if(Loop->Carried, [&](const ir::CarriedScalar &Scalar) {
          return llvm::is_contained(At->Loop->Code.Extreme->Names, Scalar.Name);
        });
    }
    for (ir::Block *Inner : ir::children(Node))
      prepare(*Inner, Tree, Source, Around, Exits);
    if (auto *Loop = Node.as<ir::Loop>();
        Around.size() > Loops.size() && breakOf(Around.back()) && canOverrun(*Loop)) {
      Loop->StopsEarly.reset();
      llvm::erase_if(Loop->Carried, [](const ir::CarriedScalar &Scalar) {
        return Scalar.Kind != ir::CarriedKind::Induction;
      });
    }
  }
}

void prepareProof(ir::EffectTree &Tree, ir::Tracer &Source) {
  // An exit that runs handlers leaves its loop's body, and still belongs to its statement.
  ir::Block Exits;
  prepare(Tree.Body, Tree, Source, {}, Exits);
  llvm::append_range(Tree.Body, Exits);
}

} // namespace offload::advice::plan
