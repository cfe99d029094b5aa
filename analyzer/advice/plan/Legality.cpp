#include "analyzer/advice/plan/Legality.h"

#include "analyzer/advice/plan/Asides.h"
#include "analyzer/advice/plan/LoopText.h"
#include "analyzer/advice/plan/Twins.h"
#include "analyzer/advice/plan/Variables.h"
#include "analyzer/ir/Dialects.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Print.h"

#include "llvm/ADT/Sequence.h"
#include "llvm/ADT/SetVector.h"

namespace offload::advice::plan {

using placement::Instance;
using polyhedral::ParallelismKind;
using polyhedral::Shared;

const ir::Node *ownLoopOf(const ir::Region &Marked) {
  const ir::Node *Found = ir::outermostLoop(Marked);
  return llvm::is_contained(llvm::make_pointer_range(Marked.Body), Found) ? Found : nullptr;
}

const ir::Node *firstRegionIn(const ir::Loop &Outer) {
  const auto Found = llvm::find_if(
      Outer.Body, [](const ir::Node &Node) { return Node.as<ir::Region>() != nullptr; });
  return Found == Outer.Body.end() ? nullptr : &*Found;
}

static std::string remedyFor(const ir::Opaque &Hidden) {
  switch (Hidden.Kind) {
  case ir::Obstacle::NoBody:
    return Hidden.Reason.starts_with("calls") ? "analyse the file that defines it too"
                                              : "call a library for the device in its place";
  case ir::Obstacle::HostLibrary:
    return ir::drawsRandomNumbers(Hidden.Reason) ? "use a counter-based random generator"
                                                 : "move that out of the loop";
  case ir::Obstacle::IndirectCall:
    return "choose the function outside the loop";
  case ir::Obstacle::LinkedData:
    return "keep the data in flat arrays";
  default:
    return "move that out of the loop";
  }
}

std::optional<Refusal> findBlocker(const ir::Block &Body, const placement::RowTables &Tables,
                                   bool MayExit) {
  std::optional<Refusal> Why;
  llvm::DenseSet<const ir::Object *> Own;
  // One row that is chosen before the loop is an array like any other.
  auto Varies = [](ir::Path At, llvm::ArrayRef<Expr> Subscripts) {
    const auto *Outermost =
        llvm::find_if(At, [](const ir::Node *Node) { return Node->as<ir::Loop>() != nullptr; });
    return Outermost != At.end() && llvm::any_of(Subscripts, [&](const Expr &Row) {
             return (Row.loops() & loopsFrom((*Outermost)->as<ir::Loop>()->Depth)) != 0;
           });
  };
  ir::walk(Body, [&](ir::Path At) {
    const ir::Node &Inner = *At.back();
    const auto *Touch = Inner.as<ir::Access>();
    if (Why)
      return false;
    if (const auto *Hidden = Inner.as<ir::Opaque>();
        Hidden && !(MayExit && Hidden->Kind == ir::Obstacle::ErrorExit))
      Why = {{Inner.Where, Hidden->Kind == ir::Obstacle::ErrorExit ? "it may end the program"
                                                                   : "it " + Hidden->Reason},
             remedyFor(*Hidden)};
    else if (const auto *Born = Inner.as<ir::Alloc>();
             Born && Own.insert(Born->Target).second &&
             Born->Target->Kind != ir::Object::Storage::Local)
      Why = {{Inner.Where, "each trip allocates " + quoted(Born->Target->Name)},
             "allocate it once, with a part for each trip"};
    else if (const auto *Freed = Inner.as<ir::Free>(); Freed && !Own.contains(Freed->Target))
      Why = {{Inner.Where, "it frees " + quoted(Freed->Target->Name)}, "move that out of the loop"};
    else if (Touch && Varies(At, Touch->At.Row) && !Tables.of(Touch->At.Target))
      Why = {{Inner.Where, "the rows of " + quoted(Touch->At.Target->Table->Name) +
                               " are reached through pointers that no single loop sets"},
             "flatten " + quoted(Touch->At.Target->Table->Name) + " into one array"};
    else if (Touch && Touch->Ty.isPointer() && !Touch->Scalar && !Own.contains(Touch->At.Target) &&
             (Touch->Write || (Varies(At, Touch->At.Offset) && !Tables.isTable(Touch->At.Target))))
      Why = {{Inner.Where,
              quoted(Touch->At.Target->Name) + " holds addresses, which differ on a device"},
             "store indices in their place"};
    else if (const auto *Sum = Inner.as<ir::Work>(); Sum && Sum->Ty.Kind == ir::TypeKind::Float &&
                                                     Sum->Ty.Bytes / Sum->Ty.Lanes > sizeof(double))
      Why = {{Inner.Where, "it computes in long double"}, "use double"};
    return true;
  });
  return Why;
}

std::optional<Refusal> checkDependences(const polyhedral::Parallelism &Found,
                                        const Location &Loop) {
  if (Found.Kind > ParallelismKind::Reduction)
    return Refusal{Found.Reasons.front(),
                   Found.Kind == ParallelismKind::Serial
                       ? "it needs an algorithm whose trips are independent"
                       : "if its trips are independent, say so with 'omp parallel for'"};
  for (const Shared &Reduction : Found.Reductions)
    if (Reduction.Array && (Reduction.Reduces == ir::Op::Min || Reduction.Reduces == ir::Op::Max))
      return Refusal{{Loop, "several trips keep an extreme in " + quoted(Reduction.Name)},
                     "keep it in a scalar"};
  return std::nullopt;
}

namespace {

bool writesOnlyTypedRows(const ir::Loop &Nest) {
  bool All = true;
  ir::walk(Nest.Body, [&](ir::Path At) {
    if (const auto *Touch = At.back()->as<ir::Access>(); Touch && Touch->Write && !Touch->Scalar)
      All &= Touch->At.Target->FlatStride > Touch->At.Target->ElementBytes ||
             (Touch->At.Target->Strides.empty() && llvm::popcount(Touch->At.Offset.loops()) <= 1);
    return All;
  });
  return All;
}

bool isInTry(const Instance *Statement) {
  return Statement &&
         (Statement->Source->Kind == ir::SourceKind::Try || isInTry(Statement->Parent));
}

/// The rest of an algorithm's statement runs on the host.
bool touchesArraysBeside(const Instance &Launch, ir::Path Region) {
  bool Found = false;
  auto Check = [&](ir::Path At) {
    const auto *Touch = At.back()->as<ir::Access>();
    const auto *Hidden = At.back()->as<ir::Opaque>();
    Found |= At.back()->Site == Launch.Site &&
             ((Touch && !Touch->Scalar) || (Hidden && Hidden->Kind == ir::Obstacle::Allocation));
    return At.back()->as<ir::Branch>() && At.back()->Site == Launch.Site;
  };
  if (Region.size() == 1)
    ir::walk(Launch.Owner->Trace->tree().Body, Check);
  else
    for (const ir::Block *Beside : ir::children(*Region.end()[-2]))
      ir::walk(*Beside, Check);
  return Found;
}

/// The dependences take different rows to lie apart, which those of one block need not.
std::optional<Refusal> checkRowsOfBlocks(const ProvedLoop &Own) {
  llvm::DenseSet<const ir::Object *> Written;
  llvm::MapVector<const ir::Object *, Location> Overrun;
  ir::walk(Own.loop().Body, [&](ir::Path At) {
    const auto *Touch = At.back()->as<ir::Access>();
    const placement::RowTable *Table =
        Touch ? Own.Launch->Owner->Tables.of(Touch->At.Target) : nullptr;
    if (!Table || Table->Layout != placement::RowLayout::Contiguous)
      return true;
    if (Touch->Write)
      Written.insert(Touch->At.Target);
    if (!placement::staysInRow(llvm::to_vector(llvm::concat<const ir::Node *const>(Own.Path, At)),
                               Table->Bytes.back(), Own.Launch->Owner->Trace->tree().Sizes))
      Overrun.try_emplace(Touch->At.Target, At.back()->Where);
    return true;
  });
  llvm::DenseMap<const ir::Object *, llvm::SmallVector<Expr, 0>> OnlyRow;
  llvm::DenseSet<const ir::Object *> InSeveralRows;
  ir::walk(Own.loop().Body, [&](ir::Path At) {
    if (const auto *Touch = At.back()->as<ir::Access>();
        Touch && Overrun.contains(Touch->At.Target))
      if (OnlyRow.try_emplace(Touch->At.Target, Touch->At.Row).first->second != Touch->At.Row ||
          (Touch->At.Row.front().loops() & loopsFrom(Own.loop().Depth)))
        InSeveralRows.insert(Touch->At.Target);
    return true;
  });
  for (const auto &[Rows, Where] : Overrun)
    if (Written.contains(Rows) && InSeveralRows.contains(Rows))
      return Refusal{
          {Where, "a subscript of " + quoted(Rows->Table->Name) + " may run on into the next row"}};
  return std::nullopt;
}

/// In a nest that the program runs on threads, no subscript is taken to leave a row's type.
bool isPromised(const Expr &Condition, const polyhedral::Parallelism &Found, ir::Path Loop) {
  return llvm::is_contained(Found.TypedRows, Condition) &&
         llvm::any_of(Loop, [](const ir::Node *Outer) {
           return Outer->as<ir::Loop>() && Outer->as<ir::Loop>()->DeclaredParallel;
         });
}

/// Checks one instance after another, and weakens the kernel to what all of them allow.
class InstanceChecker {
public:
  InstanceChecker(placement::Sections &Words, Kernel &Made, bool KeepsOrder)
      : Words(Words), Made(Made), KeepsOrder(KeepsOrder),
        Where(Made.Loop.Fn->placeOf(Made.Loop.Index)) {}

  std::optional<Refusal> check(Instance &Launch, std::vector<const ir::Node *> Path) {
    const ir::Region &Marked = *Path.back()->as<ir::Region>();
    const ir::Node *Outermost = ownLoopOf(Marked);
    if (auto Why = findBlocker(Marked.Body, Launch.Owner->Tables))
      return Why;
    if (!Outermost || Outermost->Site != Launch.Site)
      return Refusal{{Where, "it has no loop to spread over threads"}};
    if (Made.Loop->Loop->Call && touchesArraysBeside(Launch, Path))
      return Marked.Mark->BlockElement ? Refusal{{Where, "it may change the size of an array"},
                                                 "copy its elements in a loop"}
                                       : Refusal{{Where, "its statement also touches an array"},
                                                 "keep the result in a variable"};
    Path.push_back(Outermost);
    const ProvedLoop &Own = Proved.emplace_back(ProvedLoop{
        &Launch, Path,
        KeepsOrder
            ? &polyhedral::classifyLoop(*Launch.Owner->Ctx, Path)
            : &OwnAnswers.emplace_back(polyhedral::classifyScalars(*Launch.Owner->Ctx, Path))});
    if (auto Why = checkDependences(*Own.Found, Where))
      return Why;
    for (const Shared &Sum : Own.Found->Reductions)
      ReordersSums |= Sum.Scalar && Sum.Scalar->Ty.isFloating() && Sum.Reduces != ir::Op::Min &&
                      Sum.Reduces != ir::Op::Max;
    if (Own.loop().StopsEarly)
      return Refusal{*Own.loop().StopsEarly};
    Made.ThreadLoops = std::min(Made.ThreadLoops, countThreadLoops(Own));
    for (const Expr &Condition : Own.Found->Conditions) {
      if (Own.loop().DeclaredParallel || holdsInEveryBuild(Condition, Own) ||
          isPromised(Condition, *Own.Found, Path))
        continue;
      const auto InWords = Words.spellerAt(Launch).inWords(Condition);
      if (!InWords)
        return Refusal{{Where, "its trips are only independent if " + toString(Condition)}};
      if (!llvm::is_contained(Made.Data.Conditions, *InWords))
        Made.Data.Conditions.push_back(*InWords);
    }
    std::optional<Refusal> Why;
    ir::walk(Own.loop().Body,
             [&](ir::Path At) { return !Why && !(Why = checkNode(*At.back(), Own)); });
    return Why ? Why : checkRowsOfBlocks(Own);
  }

  std::vector<ProvedLoop> Proved;
  bool ReordersSums = false; ///< Of floating-point numbers.

private:
  /// Its declaration then moves into the innermost of the loops that become threads.
  bool isDeclaredIn(const ProvedLoop &Outer, const Shared &Private) const {
    if (!Private.Array)
      return !llvm::is_contained(
          llvm::map_range(Outer.loop().Carried, std::mem_fn(&ir::CarriedScalar::Name)),
          Private.Name);
    const Location &Declared = Private.Array->Declared;
    return Private.Array->Kind == ir::Object::Storage::Local &&
           Declared.File == Made.Loop.Fn->file() && Made.Loop->Over.holds(Declared.Begin);
  }

  /// A tree's budget shrinks with each hard question. A loop that is known to move is worth a new
  /// one, since the loops inside it decide how many threads it has.
  const polyhedral::Parallelism &classifyInner(polyhedral::Context &Ctx, ir::Path Loop) {
    const polyhedral::Parallelism &Found = polyhedral::classifyLoop(Ctx, Loop);
    if (Found.Kind != ParallelismKind::Unknown || Found.Between)
      return Found;
    polyhedral::Context Fresh(Ctx, Ctx.sizes());
    return OwnAnswers.emplace_back(polyhedral::classifyLoop(Fresh, Loop));
  }

  unsigned countThreadLoops(const ProvedLoop &Outer) {
    std::vector<const ir::Node *> Path = Outer.Path;
    unsigned Levels = 1;
    // One counter alone must tell how far a variable has been stepped.
    if (llvm::count_if(Outer.loop().Carried, [](const ir::CarriedScalar &Scalar) {
          return Scalar.Kind == ir::CarriedKind::Induction;
        }) > 1)
      return Levels;
    for (; Levels < Made.ThreadLoops; ++Levels) {
      const ir::Node *Inner = firstRegionIn(*Path.back()->as<ir::Loop>());
      const ir::Node *Next = Inner ? ownLoopOf(*Inner->as<ir::Region>()) : nullptr;
      if (!Next)
        break;
      llvm::append_values(Path, Inner, Next);
      const ir::Loop &Loop = *Next->as<ir::Loop>();
      const polyhedral::Parallelism &Found = classifyInner(*Outer.Launch->Owner->Ctx, Path);
      // What an inner loop shares must be shared in the same way by the whole kernel.
      auto IsNew = [&](llvm::ArrayRef<Shared> Own, llvm::ArrayRef<Shared> Known) {
        return llvm::any_of(Own, [&](const Shared &One) {
          if (One.Reduces == ir::Op::None && (One.LiveAfter || isDeclaredIn(Outer, One)))
            return One.LiveAfter;
          return llvm::none_of(Known, [&](const Shared &Other) { return Other.Name == One.Name; });
        });
      };
      const bool CounterIsUsed =
          llvm::any_of(Outer.Found->Private, std::mem_fn(&Shared::LiveAfter));
      if (((Loop.Begin.loops() | Loop.End.loops()) & loopsFrom(Outer.loop().Depth)) ||
          Loop.StopsEarly || Found.Kind > ParallelismKind::Reduction ||
          !llvm::all_of(Found.Conditions,
                        [&](const Expr &Needed) {
                          return holdsInEveryBuild(Needed, {Outer.Launch, Path}) ||
                                 isPromised(Needed, Found, Path) ||
                                 (!Outer.loop().DeclaredParallel &&
                                  llvm::is_contained(Outer.Found->Conditions, Needed));
                        }) ||
          CounterIsUsed || IsNew(Found.Private, Outer.Found->Private) ||
          IsNew(Found.Reductions, Outer.Found->Reductions))
        break;
    }
    return Levels;
  }

  std::optional<Refusal> checkNode(const ir::Node &Inner, const ProvedLoop &Own) {
    if (const auto *Born = Inner.as<ir::Alloc>(); Born && !putOnStack(*Born->Target, Own, Made))
      return Refusal{{Inner.Where, "each trip allocates " + quoted(Born->Target->Name)},
                     "declare it before the loop"};
    if (const auto *Sum = Inner.as<ir::Work>();
        Sum && !Sum->Function.empty() && Made.Loop.Fn->Unit->ReadsErrno)
      return Refusal{{Inner.Where, "its call of " + quoted(Sum->Function) +
                                       " may set 'errno', which the program reads"}};
    const auto *Touch = Inner.as<ir::Access>();
    Made.UsesLanes &= !Touch || !Touch->Atomic;
    if (!Touch || !Touch->Write)
      return std::nullopt;
    const auto Sum = std::ranges::find(Own.Found->Reductions, Touch->At.Target, &Shared::Array);
    if (Sum == Own.Found->Reductions.end())
      return std::nullopt;
    Made.UsesLanes = false;
    ReordersSums |= Touch->Ty.isFloating();
    // Atomics on a few elements would make all the threads wait for each other.
    if (const ir::Named *Small = nameForReduction(*Sum->Array, Own, Words, Made);
        Small && !Sum->Atomic && Sum->Reduces == ir::Op::Add &&
        Touch->Ty.Kind != ir::TypeKind::Complex && Small->ElementBytes.front() == Touch->Ty.Bytes) {
      if (!llvm::is_contained(Made.Data.Summed, Small->Text))
        Made.Data.Summed.push_back(Small->Text);
      return std::nullopt;
    }
    const StatementId Update = Own.Launch->Owner->BySite[Inner.Site]->Source;
    if (llvm::any_of(Update->Directives, [](const ir::Directive &Pragma) {
          return Pragma.Name == "atomic" && !Pragma.IsConditional;
        }))
      return std::nullopt;
    if (!placement::StatementRange(Made.Loop).holds(Update) || !Update->IsAtomicForm ||
        Touch->Ty.Kind == ir::TypeKind::Complex)
      return Refusal{
          {Inner.Where, "several trips update one element, in a form that cannot be atomic"},
          "write it as 'x[k] += value;'"};
    if (!llvm::is_contained(Made.Atomic, Update.Index))
      Made.Atomic.push_back(Update.Index);
    return std::nullopt;
  }

  placement::Sections &Words;
  Kernel &Made;
  const bool KeepsOrder;
  std::deque<polyhedral::Parallelism> OwnAnswers;
  const Location Where;
};

} // namespace

/// A type's rows grow with the macros that size it, and no subscript may leave its row.
bool holdsInEveryBuild(const Expr &Condition, const ProvedLoop &Proved) {
  ir::Trace &Whole = *Proved.Launch->Owner->Trace;
  return Whole.tree().Sizes.apply(Condition) == 1 ||
         (Whole.constants().apply(Condition) == 1 && writesOnlyTypedRows(Proved.loop()));
}

std::vector<ProvedLoop> loopsOf(Legality &Proofs, StatementId Loop) {
  std::vector<ProvedLoop> Found;
  for (Instance *Reached : Proofs.Runs.instancesOf(Loop))
    for (const std::vector<const ir::Node *> &Path : Reached->Regions)
      if (const ir::Region &Marked = *Path.back()->as<ir::Region>();
          ownLoopOf(Marked) && Proofs.loopOf(*Marked.Mark) == Loop)
        Found.emplace_back(ProvedLoop{Reached, Path}).Path.push_back(ownLoopOf(Marked));
  return Found;
}

Legality::Legality(ir::Tracer &Source)
    : Runs(Source,
           [&Source](ir::EffectTree &Tree) {
             prepareProof(Tree, Source);
             moveAsidesOut(Tree, Source);
           }),
      Words(Runs) {}

std::optional<StatementId> Legality::loopOf(const ir::RegionMark &Mark) {
  const bool IsLoop =
      Mark.Kind == ir::RegionKind::Loop || Mark.Kind == ir::RegionKind::ParallelLoop;
  const ir::SourceFunction *Fn =
      IsLoop || Mark.Kind == ir::RegionKind::Algorithm ? Runs.Source.sourceOf(Mark) : nullptr;
  if (!Fn)
    return std::nullopt;
  const StatementId Own{Fn, Fn->Syntax.statementAt(Mark.Where.Begin)};
  if (IsLoop ? Own->Kind == ir::SourceKind::Loop && Mark.Where.Begin <= Own->Over.Begin
             : Own->Loop && Own->Loop->Call && Own->Loop->Call->Tokens.Begin == Mark.Where.Begin)
    return Own;
  return std::nullopt;
}

std::optional<Refusal> Legality::checkText(const ir::RegionMark &Mark) {
  const std::optional<StatementId> Loop = loopOf(Mark);
  if (!Loop && Mark.Kind != ir::RegionKind::Loop && Mark.Kind != ir::RegionKind::ParallelLoop)
    return Refusal{{Mark.Where, "it is a call of " + quoted(Mark.Name)},
                   Mark.Kind == ir::RegionKind::LibraryCall ? "call the device's own library here"
                                                            : "write it as a loop"};
  if (!Loop)
    return Refusal{{Mark.Where, "it is inside a lambda or a macro"},
                   "write it in a function of its own"};
  Kernel Scratch{*Loop};
  return readLoopText(Runs.Source, Scratch);
}

/// Whether the loop is still right under its old directives, once it has its new text.
static bool canServeTwoBuilds(const Kernel &Made) {
  const ir::DeviceCode &Code = Made.code();
  const ir::SourceFunction &Fn = *Made.Loop.Fn;
  return Code.Checks.empty() && Code.Asides.empty() && !Code.Extreme && Made.Teams.empty() &&
         !Made.IsInTeam && Made.Loop->Loop->AlsoSteps.empty() &&
         llvm::all_of(llvm::seq(Made.Loop.Index, Made.Loop->Next), [&](unsigned Index) {
           return !Fn[Index].HasDirectivesApart &&
                  llvm::all_of(Fn[Index].Directives, std::mem_fn(&ir::Directive::End));
         });
}

Judgement Legality::prove(StatementId Loop, Purpose For) {
  const bool KeepsOrder = For != Purpose::AnyOrder;
  Kernel Made{Loop};
  Made.Data.Loop = Loop;
  const Location Where = Loop.Fn->placeOf(Loop.Index);
  if (auto Why = readLoopText(Runs.Source, Made))
    return std::move(*Why);
  if (!Runs.cover(*Loop.Fn->Code))
    return Refusal{
        {Where, "it is reached from a lambda or a library, by calls that were not followed"}};
  if (auto Why = For == Purpose::InKernel ? std::nullopt : findTeams(Runs.instancesOf(Loop), Made))
    return std::move(*Why);
  if (Made.HasForeignPort && !(KeepsOrder && canServeTwoBuilds(Made)))
    return Refusal{{Where, "another build offloads it, and could not share a port's text"}};
  if (!Made.code().DroppedChecks.empty() && llvm::any_of(Runs.instancesOf(Loop), isInTry))
    return Refusal{{Where, "a handler may catch what its checks of subscripts throw"},
                   "use plain subscripts"};
  if (!KeepsOrder)
    Made.ThreadLoops = 1;
  InstanceChecker Checker(Words, Made, KeepsOrder);
  for (Instance *Launch : Runs.instancesOf(Loop)) {
    const ir::RegionMark *Own =
        Launch->Regions.empty() ? nullptr : Launch->Regions.front().back()->as<ir::Region>()->Mark;
    if (!Own || loopOf(*Own) != Loop)
      return Refusal{{Where, "one of its calls could not be followed into it"}};
    for (const std::vector<const ir::Node *> &Path : Launch->Regions)
      if (Path.back()->as<ir::Region>()->Mark == Own)
        if (auto Why = Checker.check(*Launch, Path))
          return std::move(*Why);
  }
  if (Checker.Proved.empty())
    return Refusal{{Where, "no call that could be followed reaches it"}};
  if (auto Why = shareVariables(Checker.Proved, Words, Made))
    return std::move(*Why);
  if (auto Why = guardAsides(Checker.Proved, Made))
    return std::move(*Why);
  if (Checker.ReordersSums)
    Made.Assumptions.push_back(
        {Where, "its sums may be taken in another order, which rounds differently"});
  if (!Made.code().DroppedChecks.empty())
    Made.Assumptions.push_back(
        {Where, "no check of a subscript in it fails: the port leaves them out"});
  return Made;
}

const Judgement &Legality::judgeAlone(StatementId Loop) {
  const auto Known = Judged.find(Loop);
  return Known != Judged.end() ? Known->second
                               : Judged.emplace(Loop, prove(Loop, Purpose::Launch)).first->second;
}

const Judgement &Legality::judge(StatementId Loop) {
  const Judgement &Own = judgeAlone(Loop);
  const auto Twins = twinsOf(Loop, Runs.Source);
  auto IsAlike = [&](StatementId Twin) {
    const Kernel *Other = std::get_if<Kernel>(&judgeAlone(Twin));
    return Other && readAlike(std::get<Kernel>(Own), *Other);
  };
  if (std::holds_alternative<Refusal>(Own) || (Twins && llvm::all_of(*Twins, IsAlike)))
    return Own;
  return Unlike
      .try_emplace(Loop, Refusal{{Loop.Fn->placeOf(Loop.Index),
                                  "its instantiations would need different ports"},
                                 "port the template by hand"})
      .first->second;
}

std::vector<std::pair<Location, std::string>>
Legality::requirements(llvm::ArrayRef<const Kernel *> Kernels) {
  llvm::SetVector<const placement::Run *> Reaching;
  for (const Kernel *Moved : Kernels)
    for (const Instance *Launch : Runs.instancesOf(Moved->Loop))
      Reaching.insert(Launch->Owner);
  llvm::SetVector<const ir::SourceFunction *> Functions;
  for (const placement::Run *Whole : Reaching)
    for (const Instance *Statement : Whole->InOrder)
      Functions.insert(Statement->Source.Fn);
  std::vector<std::pair<Location, std::string>> Found;
  for (const ir::SourceFunction *Fn : Functions)
    for (const ir::InactiveCode &Code : Fn->Syntax.Inactive) {
      const bool IsInKernel = llvm::any_of(Kernels, [&](const Kernel *Moved) {
        return (Moved->Loop.Fn == Fn && Moved->Loop->Over.holds(Code.Over.Begin)) ||
               llvm::is_contained(Moved->Callees, Fn);
      });
      for (const std::string &Condition : Code.Requires)
        if (IsInKernel || Code.MayUseArrays || (Code.Assigns && Condition != "!defined(_OPENMP)"))
          Found.emplace_back(Location{Fn->file(), Code.Line, 1}, Condition);
    }
  return Found;
}

/// A team that this build ignores, and whose code has other settings: a threaded build may need
/// them, as for `#ifdef THREADS rand_r(&seed) #else rand() #endif`.
static bool wakesWithoutItsCode(StatementId Team) {
  return llvm::any_of(Team->Directives,
                      [](const ir::Directive &Pragma) {
                        return !Pragma.Seen && !Pragma.IsConditional && Pragma.Name == "parallel";
                      }) &&
         llvm::any_of(Team.Fn->Syntax.Inactive, [&](const ir::InactiveCode &Code) {
           return Team->Over.holds(Code.Over.Begin);
         });
}

Port Legality::layOut(std::vector<const Kernel *> Kernels) {
  std::vector<std::pair<StatementId, StatementId>> Pairs;
  for (const Kernel *Moved : std::vector(Kernels))
    for (const StatementId Twin :
         twinsOf(Moved->Loop, Runs.Source).value_or(std::vector<StatementId>())) {
      llvm::append_values(Pairs, std::pair(Moved->Loop, Twin), std::pair(Twin, Moved->Loop));
      if (const Kernel *Other = &std::get<Kernel>(judgeAlone(Twin));
          !llvm::is_contained(Kernels, Other))
        Kernels.push_back(Other);
    }
  std::vector<placement::KernelUse> Needs;
  std::vector<StatementId> Closed;
  std::set<StatementId> Emptied;
  for (const Kernel *Moved : Kernels) {
    Needs.push_back(Moved->Data);
    Emptied.insert(Moved->Teams.begin(), Moved->Teams.end());
    for (const ir::SourceFunction *Callee : Moved->Callees)
      Closed.push_back({Callee, 0});
  }
  // Several threads would run any directive that stood in a team.
  for (const placement::Run &Whole : Runs.runs()) {
    if (startsInTeam(Whole))
      Closed.push_back(Whole.InOrder.front()->Source);
    for (const Instance *Statement : Whole.InOrder)
      if (!Emptied.contains(Statement->Source) &&
          llvm::any_of(Statement->Source->Directives, [](const ir::Directive &Pragma) {
            return !llvm::is_contained({"single", "master", "critical"}, Pragma.Name);
          }))
        Closed.push_back(Statement->Source);
  }
  Port Made{.Kernels = std::move(Kernels)};
  Made.Data = placement::place(Runs, Words, Needs, Closed);
  if (const auto Team = std::ranges::find_if(Closed, wakesWithoutItsCode); Team != Closed.end())
    for (const Kernel *Moved : Made.Kernels)
      Made.Data.Refused.emplace_back(
          Moved->Loop, "a port is built with OpenMP, which starts the threads at line " +
                           std::to_string((*Team)->Line) + " of " + quoted(Team->Fn->Code->Name) +
                           "; analyse the program with the flags of its threaded build");
  for (const auto &[Loop, Twin] : Pairs) {
    const bool IsRefused = llvm::is_contained(llvm::make_first_range(Made.Data.Refused), Twin);
    const std::string Why = IsRefused ? "another of its instantiations cannot be mapped"
                                      : reconcile(Twin, Loop, Made.Data);
    for (const StatementId Own : {Loop, Twin})
      if (!Why.empty())
        Made.Data.Refused.emplace_back(Own, Why);
  }
  for (const auto &[Where, Condition] : requirements(Made.Kernels)) {
    if (Condition == "!defined(_OPENMP)")
      for (const Kernel *Moved : Made.Kernels)
        Made.Data.Refused.emplace_back(
            Moved->Loop, "a port is built with OpenMP, which turns on code at line " +
                             std::to_string(Where.Line) + "; analyse the program with -fopenmp");
    if (!llvm::is_contained(Made.Requires, Condition))
      Made.Requires.push_back(Condition);
  }
  return Made;
}

} // namespace offload::advice::plan
