#include "analyzer/evaluate/trace/SiteRecorder.h"

#include "analyzer/symbolic/Algebra.h"

#include "llvm/Support/SaveAndRestore.h"

namespace offload::evaluate {

SiteRecorder::Call *SiteRecorder::runningCall() {
  Call *Innermost = OpenCalls.empty() ? nullptr : &Calls.at(OpenCalls.back());
  return Innermost && Innermost->Frame == Walk.Frames.size() ? Innermost : nullptr;
}

void SiteRecorder::enterCall() {
  const program::Definition &Callee = *Walk.frame().Running;
  const ir::SourceFunction *Source = SourceOf(*Callee.Code);
  if (!Source)
    return;
  const auto [Entry, IsNew] =
      CallSites.try_emplace({Walk.Site, Running, Callee.Code}, Instants.size());
  if (IsNew) {
    Walk.Tree.Sites.push_back({Walk.Site, Callee.Code});
    Instants.emplace_back();
  }
  Call &Made = Calls[Entry->second];
  Made.Indirect =
      !OpenCalls.empty() && (Calls.at(OpenCalls.back()).Frame + 1 != Walk.Frames.size() ||
                             Instants[Walk.Site][0].Body != OpenBody);
  Made.Source = Source;
  Made.Running = &Callee;
  Made.Frame = Walk.Frames.size();
  Made.Last = 0;
  Made.Sites[0] = Walk.Site = Entry->second;
  Instants[Walk.Site][0] = now();
  OpenCalls.push_back(Walk.Site);
}

void SiteRecorder::leaveCall() {
  if (Call *Ending = runningCall()) {
    Ending->Locals = Walk.frame().Locals;
    Walk.Site = Walk.Tree.Sites[OpenCalls.back()].Caller;
    OpenCalls.pop_back();
  }
}

/// Also starts those of the statements around that the last one was not in.
unsigned SiteRecorder::siteOf(Call &Running, unsigned Index) {
  const ir::SourceFunction &Source = *Running.Source;
  if (Source.Syntax.isWithin(Running.Last, Index))
    return Running.Sites.lookup(Index);
  siteOf(Running, Source[Index].Parent);
  const auto [Entry, IsNew] = Running.Sites.try_emplace(Index, Instants.size());
  if (IsNew) {
    Walk.Tree.Sites.push_back({OpenCalls.back(), Source.Code, Source[Index].Over.Begin});
    Instants.emplace_back();
  }
  Instants[Entry->second].fill(now());
  return Entry->second;
}

void SiteRecorder::begin(const ir::Stmt &Subject) {
  Running = &Subject;
  if (Call *Own = runningCall()) {
    const unsigned Index = Own->Source->Syntax.statementAt(Subject.Statement);
    Walk.Site = siteOf(*Own, Index);
    Own->Last = Index;
  }
}

void SiteRecorder::end(const ir::Stmt &Subject) {
  if (Call *Own = runningCall()) {
    Instants[Walk.Site][1] = now();
    Own->Last = Own->Source->Syntax.statementAt(Subject.Statement);
  }
}

void SiteRecorder::noteDeclared(int64_t Local) {
  if (Call *Own = runningCall())
    Own->DeclaredIn[Local] = Own->Last;
}

void SiteRecorder::enterBody() {
  Bodies.push_back({OpenBody, static_cast<unsigned>(Walk.Mem.Open.size() - 1),
                    Walk.Mem.Open.back().Entry, now().Version});
  OpenBody = Bodies.size() - 1;
  // Another walk of the body starts its statements again.
  if (Call *Own = runningCall())
    Own->Last = Own->Source->Syntax.statementAt(Walk.Tree.Sites[Walk.Site].Statement);
}

unsigned SiteRecorder::leaveBody() {
  Bodies[OpenBody].AtEnd = now().Version;
  return std::exchange(OpenBody, Bodies[OpenBody].Outer);
}

void SiteRecorder::noteSolved(unsigned Body, const llvm::DenseMap<Expr, Expr> &Placeholders) {
  Bodies[Body].Solved = Placeholders;
}

/// OpenMP's private copies share their original's declaration, and stand for it in their statement.
std::optional<size_t> SiteRecorder::localOf(const Call &Owner, unsigned Statement,
                                            unsigned Declared) const {
  std::optional<size_t> Found;
  for (const auto &[Index, Local] : llvm::enumerate(Owner.Running->Code->Locals)) {
    if (Declared ? Local.Where.Begin != Declared || Local.Name.empty()
                 : Local.Kind != ir::Variable::Shape::This)
      continue;
    const auto Scope = Owner.DeclaredIn.find(static_cast<int64_t>(Index));
    if (!Found || (Scope != Owner.DeclaredIn.end() && Scope->second != Statement &&
                   Owner.Source->Syntax.isWithin(Statement, Scope->second)))
      Found = Index;
  }
  return Found && *Found < Owner.Locals.size() && Owner.Locals[*Found] ? Found : std::nullopt;
}

/// A loop gives a placeholder only to what it reads before writing. Anything else that it changes
/// still shows its value from before the loop, which holds on the first trip alone.
std::optional<Expr> SiteRecorder::read(Instant When, const Expr &Address, llvm::StringRef Slot,
                                       ir::Type Ty) {
  const auto Places = Walk.Objects.targets({Address});
  if (Places.empty() || (Places.size() == 1 && Walk.Objects.targetsOf(Address).MayBeOther))
    return std::nullopt;
  std::optional<Expr> Held;
  for (auto [Condition, At] : Places) {
    At.Slot = Slot;
    auto HeldAt = [&](size_t Version) { return Walk.Mem.peekAt(Version, At, Ty).Sym; };
    for (unsigned Body = When.Body; Body && At.Object->Born < Bodies[Body].Entered;
         Body = Bodies[Body].Outer) {
      const LoopBody &Loop = Bodies[Body];
      const auto Offset = At.Offset.smallConstant();
      const Cell *Own =
          Offset ? Walk.Mem.contentsAt(When.Version, *At.Object).find(*Offset, Slot) : nullptr;
      const Expr Head = HeldAt(Loop.AtHead);
      if ((Own && Own->Since > Loop.Entered) ||
          (Head.loops() & loopBit(Loop.Depth) && !Head.is(ExprKind::Load) && Own))
        break;
      if (Head != HeldAt(Loop.AtEnd))
        return std::nullopt;
    }
    Held = Held ? select(Condition, HeldAt(When.Version), *Held) : HeldAt(When.Version);
  }
  return solved(When, *Held);
}

Expr SiteRecorder::solved(Instant When, Expr Held) const {
  for (unsigned Body = When.Body; Body && Held.loops(); Body = Bodies[Body].Outer)
    Held = Rewriter(
        [&](const Expr &Atom) {
          const auto Known = Bodies[Body].Solved.find(Atom);
          return Known == Bodies[Body].Solved.end() ? std::nullopt : std::optional(Known->second);
        },
        loopBit(Bodies[Body].Depth))(Held);
  return Held;
}

std::optional<Expr> SiteRecorder::elementAt(ir::Moment When, const Expr &Address, ir::Type Ty) {
  return read(Instants[When.Site][When.After], Address, {}, Ty);
}

std::optional<Expr> SiteRecorder::valueOf(ir::Moment When, const ir::AccessPath &Name) {
  const ir::Site &At = Walk.Tree.Sites[When.Site];
  const Call &Owner = Calls.at(At.Statement ? At.Caller : When.Site);
  const Instant Then = Instants[When.Site][When.After];
  llvm::ArrayRef<ir::AccessPath::Step> Steps = Name.Steps;
  std::optional<Expr> Held;
  if (!Name.Global.empty()) {
    if (const MemoryObject *Global = Walk.Variables.globalIfMet(Name.Global, *Owner.Running->Owner))
      Held = Global->address();
  } else if (const auto Local =
                 localOf(Owner, Owner.Source->Syntax.statementAt(At.Statement), Name.Declared)) {
    const ir::Variable &Declared = Owner.Running->Code->Locals[*Local];
    Held = solved(Then, Owner.Locals[*Local]->Sym);
    // A register holds its value, and a record that was passed by value lies behind a pointer.
    if (Declared.Kind == ir::Variable::Shape::Owned)
      Held = Declared.Register ? Held : read(Then, *Held, {}, ir::PointerType);
    else if (Declared.Register &&
             (Steps.empty() || Steps.consume_front().Loaded.Kind == ir::TypeKind::None))
      return std::nullopt;
  }
  for (const auto &[Offset, Slot, Loaded] : Steps)
    if (Held)
      Held = Loaded.Kind == ir::TypeKind::None ? *Held + Offset
                                               : read(Then, *Held + Offset, Slot, Loaded);
  if (!Held || Name.Row.empty())
    return Held;
  const std::optional<Expr> Row = valueOf(When, Name.Row.front());
  return Row ? read(Then, *Held + *Row * ir::PointerType.Bytes, {}, ir::PointerType) : std::nullopt;
}

} // namespace offload::evaluate
