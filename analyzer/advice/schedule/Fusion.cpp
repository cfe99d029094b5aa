#include "analyzer/advice/schedule/Fusion.h"

#include "analyzer/advice/schedule/InnerLoops.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

namespace offload::advice::plan {
namespace {

using placement::Instance;
using placement::StatementRange;

/// What one instance of a kernel does, with its counters renamed to those of any other.
struct Trips {
  struct Element {
    Expr Offset;
    bool IsWritten = false;
    bool IsOnePerTrip = false; ///< Two trips are known to have different ones.
    bool IsOnly = true;        ///< The kernel touches no other of the array.
  };
  std::vector<std::pair<Expr, Expr>> Bounds;
  llvm::MapVector<const ir::Object *, Element> Arrays;
};

Trips tripsOf(const ir::Region &Marked, unsigned Levels) {
  Trips Made;
  llvm::DenseMap<Expr, Expr> Counters;
  const ir::Loop *Outermost = ownLoopOf(Marked)->as<ir::Loop>(), *Innermost = Outermost;
  for (unsigned Level = 0; Level < Levels; ++Level) {
    if (Level > 0)
      Innermost = ownLoopOf(*firstRegionIn(*Innermost)->as<ir::Region>())->as<ir::Loop>();
    Counters[Innermost->Counter] = placement::symbolFor("trip" + std::to_string(Level));
    Made.Bounds.emplace_back(Innermost->Begin, Innermost->End);
  }
  Rewriter Rename([&](const Expr &Atom) -> std::optional<Expr> {
    return Counters.contains(Atom) ? std::optional(Counters.lookup(Atom)) : std::nullopt;
  });
  ir::walk(Marked.Body, [&](ir::Path At) {
    const auto *Touch = At.back()->as<ir::Access>();
    if (!Touch || Touch->Scalar)
      return true;
    const Expr Offset = Rename(Touch->At.Offset);
    Trips::Element &Own =
        Made.Arrays.try_emplace(Touch->At.Target, Trips::Element{Offset}).first->second;
    Own.IsWritten |= Touch->Write;
    Own.IsOnly &= Own.Offset == Offset && Touch->At.Row.empty() &&
                  !(Offset.loops() & loopsFrom(Outermost->Depth)) &&
                  Touch->Bytes == Touch->Ty.Bytes && Touch->Bytes == Touch->At.Target->ElementBytes;
    const auto Line = linearIn(Touch->At.Offset, Innermost->Counter);
    // The trips are independent, so what all of them write differs from one to the next.
    Own.IsOnePerTrip |=
        Levels == 1
            ? Line && Line->Slope.smallConstant().value_or(0) != 0
            : Touch->Write && Touch->Update == ir::Op::None &&
                  llvm::is_contained(llvm::make_pointer_range(Innermost->Body), At.back()) &&
                  llvm::all_of(Counters,
                               [&](const auto &Pair) { return contains(Offset, Pair.second); });
    return true;
  });
  return Made;
}

/// Whether a trip of \p Later needs nothing but its own of \p Earlier.
bool followsTripByTrip(const Trips &Earlier, const Trips &Later, const placement::Run &Whole) {
  for (const auto &[Left, One] : Earlier.Arrays)
    for (const auto &[Right, Other] : Later.Arrays)
      if ((One.IsWritten || Other.IsWritten) &&
          (Left != Right ? Whole.mayAlias(*Left, *Right)
                         : !One.IsOnly || !Other.IsOnly || One.Offset != Other.Offset ||
                               !(One.IsOnePerTrip || Other.IsOnePerTrip)))
        return false;
  return Earlier.Bounds == Later.Bounds;
}

class Fuser {
public:
  Fuser(const Port &Laid, Legality &Proofs) : Laid(Laid), Proofs(Proofs) {}

  /// The kernel that \p Statement is, or that is all of it but for a test.
  const Kernel *kernelIn(StatementId Statement) const {
    if (Statement->Test && Statement->Directives.empty()) {
      ++Statement.Index;
      if (Statement->Kind == ir::SourceKind::Block && Statement->Directives.empty() &&
          !Statement->InMacro && Statement.Fn->Syntax.childrenOf(Statement.Index).size() == 1)
        ++Statement.Index;
    }
    const auto Found = std::ranges::find(Laid.Kernels, Statement, &Kernel::Loop);
    return Found != Laid.Kernels.end() && isPlain(**Found) ? *Found : nullptr;
  }

  bool canExtend(const Fusion &Run, StatementId Next, const Kernel &Added) {
    const StatementRange Over(Run.Over.first(), Next.Index);
    return isUndisturbed(Over) && (Added.Loop == Next || canStandUnderTest(Run, Next, Added)) &&
           llvm::all_of(Run.Parts,
                        [&](const Kernel *Earlier) {
                          return haveSameHeaders(*Earlier, Added) && shareAlike(*Earlier, Added);
                        }) &&
           llvm::all_of(Proofs.Runs.instancesOf(Over),
                        [&](llvm::ArrayRef<Instance *> Reached) {
                          return isIndependentIn(Reached, Run, Added);
                        }) &&
           testsStayFixed(Over, Added);
  }

private:
  /// Its body can stand anywhere, under another directive.
  bool isPlain(const Kernel &Moved) const {
    const ir::SourceFunction &Fn = *Moved.Loop.Fn;
    if (Moved.Order || !Moved.Inner.empty() || Moved.Groups || Moved.IsInTeam ||
        !Moved.Atomic.empty() || Fn.isRepeated() || !needsOnlyClauses(Moved) ||
        Moved.code().SelectsFromResult || Laid.Data.guardAround(StatementRange(Moved.Loop)))
      return false;
    const std::vector<unsigned> Levels = Moved.threadLoops();
    for (unsigned Index = Moved.Loop.Index; Index < Moved.Loop->Next; ++Index)
      if (Fn[Index].InMacro || Fn[Index].HasDirectivesApart ||
          (Index > Moved.Loop.Index && !Fn[Index].Directives.empty()) ||
          (Index < Levels.back() && Fn[Index].Kind == ir::SourceKind::Declaration) ||
          (Fn[Index].Kind == ir::SourceKind::Jump && Fn[Index].Target <= Levels.back() + 1))
        return false;
    return llvm::all_of(Levels, [&](unsigned Level) {
      const ir::CountedLoop &Form = *Fn[Level].Loop;
      return Form.HeaderEnd && Form.StepsByOne && !Form.First.empty() && !Form.Limit.empty();
    });
  }

  /// No directive of the port, and no code of another build, stands between its statements.
  bool isUndisturbed(StatementRange Over) const {
    auto Cuts = [&](StatementRange Other) {
      return Other.Fn == Over.Fn && Other.First < Over.end() && Over.First < Other.end() &&
             !(Other.First <= Over.First && Over.end() <= Other.end());
    };
    const ir::SourceFunction &Fn = *Over.Fn;
    return std::ranges::none_of(Laid.Data.Clauses, Cuts, &placement::DataClause::Over) &&
           !Fn.Syntax.HasGoto && Fn[Over.First].FirstArm == Fn[Over.Last].LastArm &&
           llvm::none_of(Fn.Syntax.Inactive, [&](const ir::InactiveCode &Code) {
             return Over.text().holds(Code.Over.Begin);
           });
  }

  static bool haveSameHeaders(const Kernel &Left, const Kernel &Right) {
    auto HeaderOf = [&](unsigned Level) {
      const ir::CountedLoop &Form = *(*Left.Loop.Fn)[Level].Loop;
      return std::tie(Form.Counter, Form.CounterType, Form.First, Form.Limit);
    };
    return std::ranges::equal(Left.threadLoops(), Right.threadLoops(), {}, HeaderOf, HeaderOf);
  }

  /// The result of a reduction only exists once its launch has ended.
  static bool shareAlike(const Kernel &Earlier, const Kernel &Later) {
    return llvm::all_of(Earlier.Variables, [&](const Variable &Own) {
      const Variable *Other = Later.variableNamed(Own.Name->Text);
      // The plan counts a copy of a record for each kernel that takes it.
      const bool IsCopied = Own.Name->Kind == ir::NameKind::Record || Own.Name->IsClass;
      return Own.Role != Sharing::Reduction && (!Other || (Other->Role == Own.Role && !IsCopied));
    });
  }

  /// The launch takes its variables whether or not the test holds, so none may need a load or a
  /// map.
  static bool canStandUnderTest(const Fusion &Run, StatementId Test, const Kernel &Added) {
    return llvm::all_of(Added.Variables,
                        [](const Variable &Own) {
                          return Own.Name->isPlain() && !Own.Name->IsClass &&
                                 Own.Role != Sharing::Reduction &&
                                 (Own.Name->Kind == ir::NameKind::Scalar ||
                                  Own.Name->Kind == ir::NameKind::Pointer);
                        }) &&
           llvm::all_of(Run.Parts,
                        [&](const Kernel *Earlier) { return leavesAlone(*Earlier, Test); });
  }

  static bool leavesAlone(const Kernel &Moved, StatementId Test) {
    return llvm::none_of(Test->Test->Variables, [&](const std::string &Name) {
      const Variable *Own = Moved.variableNamed(Name);
      return (Own && Own->Role != Sharing::ReadOnly) ||
             llvm::any_of(Moved.threadLoops(), [&](unsigned Level) {
               return (*Moved.Loop.Fn)[Level].Loop->Counter == Name;
             });
    });
  }

  static bool testsStayFixed(StatementRange Over, const Kernel &Added) {
    for (StatementId Own = Over.first(); Own.Index < Over.end(); Own.Index = Own->Next)
      if (Own->Test && !leavesAlone(Added, Own))
        return false;
    return true;
  }

  /// Nothing if \p Reached does not lead to \p Moved.
  std::optional<Trips> tripsIn(llvm::ArrayRef<Instance *> Reached, const Kernel &Moved) {
    for (const ProvedLoop &Proved : loopsOf(Proofs, Moved.Loop))
      if (llvm::any_of(Reached, [&](const Instance *Outer) {
            return Outer->Owner == Proved.Launch->Owner && Outer->holds(*Proved.Launch);
          }))
        return tripsOf(*Proved.Path.end()[-2]->as<ir::Region>(), Moved.ThreadLoops);
    return std::nullopt;
  }

  bool isIndependentIn(llvm::ArrayRef<Instance *> Reached, const Fusion &Run, const Kernel &Added) {
    // A library may run a function many times at one site, with other arguments each time.
    if (llvm::any_of(Reached, [&](const Instance *Own) {
          return Own->Owner->Trace->isIndirect(Own->Owner->Trace->tree().Sites[Own->Site].Caller);
        }))
      return false;
    const std::optional<Trips> Later = tripsIn(Reached, Added);
    return !Later || llvm::all_of(Run.Parts, [&](const Kernel *Part) {
      const std::optional<Trips> Earlier = tripsIn(Reached, *Part);
      return !Earlier || followsTripByTrip(*Earlier, *Later, *Reached.front()->Owner);
    });
  }

  const Port &Laid;
  Legality &Proofs;
};

} // namespace

std::vector<Fusion> findFusions(const Port &Laid, Legality &Proofs,
                                llvm::function_ref<bool(const Kernel &)> Wanted) {
  Fuser Checks(Laid, Proofs);
  std::vector<const Kernel *> InOrder = Laid.Kernels;
  std::ranges::stable_sort(InOrder, {}, [](const Kernel *Moved) { return Moved->Loop.Index; });
  std::vector<Fusion> Found;
  for (const Kernel *First : InOrder) {
    const ir::SourceFunction &Fn = *First->Loop.Fn;
    const ir::SourceStatement &Block = Fn[First->Loop->Parent];
    if (Block.Kind != ir::SourceKind::Block || !Checks.kernelIn(First->Loop) ||
        llvm::any_of(Found, [&](const Fusion &Run) { return Run.Over.holds(First->Loop); }))
      continue;
    Fusion Run{StatementRange(First->Loop), {First}};
    for (StatementId Next{&Fn, First->Loop->Next}; Next.Index < Block.Next;
         Next.Index = Next->Next) {
      const Kernel *Added = Checks.kernelIn(Next);
      if (!Added || !Wanted(*Added) || !Checks.canExtend(Run, Next, *Added))
        break;
      Run.Over.Last = Next.Index;
      Run.Parts.push_back(Added);
    }
    if (Run.Parts.size() > 1)
      Found.push_back(std::move(Run));
  }
  return Found;
}

} // namespace offload::advice::plan
