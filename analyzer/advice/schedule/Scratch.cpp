#include "analyzer/advice/schedule/Scratch.h"
#include "analyzer/residency/placement/Uses.h"

namespace offload::advice::plan {

using polyhedral::Scop;

static bool touches(const Scop::Part &Part, const ir::Object *Array) {
  return llvm::any_of(Part.Accesses, [&](const Scop::NodePath &Path) {
    return Path.back()->as<ir::Access>()->At.Target == Array;
  });
}

/// The loops that all the users of \p Array are scheduled over, as far as they make a rectangle.
static llvm::ArrayRef<Reordering::Loop> loopsAround(const Nest &Own, const ir::Object *Array) {
  std::optional<llvm::ArrayRef<Reordering::Loop>> Common;
  for (const Scop::Part &Part : Own.Problem.Parts) {
    if (!touches(Part, Array))
      continue;
    const llvm::ArrayRef Loops = Own.Text.Statements[Part.Statement].Loops;
    Common = Common.value_or(Loops).take_while([&](const Reordering::Loop &Loop) {
      return !Loop.Begin.loops() && !Loop.End.loops() &&
             std::ranges::find(Loops, Loop.Source, &Reordering::Loop::Source) != Loops.end();
    });
  }
  return Common.value_or(llvm::ArrayRef<Reordering::Loop>());
}

static bool fillsBeforeReading(Legality &Proofs, StatementId Statement, const ir::Named &Name) {
  const placement::Accesses &All = Proofs.Words.accessesOf(placement::StatementRange(Statement));
  const placement::NamedAccess *Own = All.find(Name);
  return All.AllAreNamed && Own && Own->Writes && !Own->ReadsOldValues;
}

static bool isDeadAfter(Legality &Proofs, StatementId Loop, const ir::Named &Name) {
  const placement::Uses Index(Proofs.Runs, Proofs.Words, {}, {});
  return llvm::all_of(Proofs.Runs.instancesOf(Loop), [&](placement::Instance *const &Call) {
    return llvm::none_of(Proofs.Words.targetsOf(Name, *Call).Places, [&](const ir::Pointer &At) {
      return Index.isReadByOthersAfter(At.Target, *Call);
    });
  });
}

ir::Targets targetsAlone(const Nest &Own, const ir::Named &Name) {
  const auto Value = Name.Path ? Own.Alone->valueOf({}, *Name.Path) : std::nullopt;
  return Value ? Own.Alone->targetsOf(*Value) : ir::Targets();
}

void expandScratch(Legality &Proofs, Nest &Into) {
  const StatementId Root = Into.Moved.Loop;
  for (const ir::Named &Name : Into.Moved.Data.Arrays) {
    const ir::Object *Array = targetsAlone(Into, Name).Places.front().Target;
    const placement::NamedAccess *Use =
        Proofs.Words.accessesOf(placement::StatementRange(Root)).find(Name);
    if (!Use || !Use->Writes || Use->ReadsOldValues || !Use->FromStart ||
        Use->FromStart->First != 0 || !Use->FromStart->Rows.empty() ||
        Name.Kind == ir::NameKind::Array || Name.ElementBytes.front() == 0 ||
        Into.Problem.Expanded.contains(Array) ||
        llvm::count_if(Into.Moved.Data.Arrays, [&](const ir::Named &Other) {
          return placement::leadsTo(targetsAlone(Into, Other), Array);
        }) > 1)
      continue;
    llvm::ArrayRef<Reordering::Loop> Loops = loopsAround(Into, Array);
    while (!Loops.empty() && !fillsBeforeReading(Proofs, {Root.Fn, Loops.back().Source + 1}, Name))
      Loops = Loops.drop_back();
    const auto Count = Proofs.Words.Words.valueOf(*Use->FromStart->Count, *Into.Alone, {});
    if (Loops.empty() || !Count || !isDeadAfter(Proofs, Root, Name))
      continue;
    Reordering::ScratchArray Made{Name.Text, *Count, 1};
    for (const Reordering::Loop &Loop : Loops) {
      Made.First = Made.First * (Loop.End - Loop.Begin) + Loop.Counter - Loop.Begin;
      Made.Copies *= max(Loop.End - Loop.Begin, 0);
    }
    Into.Problem.Expanded[Array] = Loops.size();
    Into.Scratch.push_back(Array);
    Into.Text.Scratch.push_back(std::move(Made));
    for (const Scop::Part &Part : Into.Problem.Parts) {
      Reordering::Statement &User = Into.Text.Statements[Part.Statement];
      if (touches(Part, Array))
        addScratchNeed(Into, *Array, User.Needs);
    }
  }
}

void addScratchNeed(const Nest &Own, const ir::Object &Array, Reordering::Preface &Into) {
  if (const auto Found = llvm::find(Own.Scratch, &Array); Found != Own.Scratch.end())
    Into.Scratch.insert(Found - Own.Scratch.begin());
}

} // namespace offload::advice::plan
