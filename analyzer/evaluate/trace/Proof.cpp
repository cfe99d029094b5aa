#include "analyzer/evaluate/trace/Proof.h"

#include "analyzer/evaluate/Finish.h"
#include "analyzer/ir/Build.h"
#include "analyzer/symbolic/Algebra.h"

#include <set>

namespace offload::evaluate {

using Storage = ir::Object::Storage;

/// A variable's fixed number up to this is a flag, a border or a member's index, and not a size.
constexpr int64_t SmallNumber = 8;

void ProofMode::attach() {
  Walk.Proof = this;
  Walk.Mem.Proves = true;
  Walk.Mem.OnLostPointer = [this](const Expr &Pointer) { expose(Pointer); };
}

Expr ProofMode::makeSymbol(llvm::StringRef Name, const Integer &Value, bool Configurable) {
  const Expr Made(Walk.Names.make(Symbol::Role::Size, Name, 0, Walk.Here));
  Constants.bind(Made, {Value});
  if (!Configurable)
    Walk.Tree.Sizes.bind(Made, {Value});
  return Made;
}

std::optional<Expr> ProofMode::symbolFor(const ir::Value &Constant) {
  const std::pair Key(Constant.Text.str(), Constant.Number);
  if (const auto Known = Named.find(Key); Known != Named.end())
    return Known->second;
  bool Configurable = Constant.Configurable;
  for (const Frame &Open : llvm::reverse(Walk.Frames))
    if (const ir::SourceFunction *Source = SourceOf(*Open.Running->Code)) {
      const auto &All = Source->Unit->Constants;
      const auto Found = std::ranges::lower_bound(All, Key.first, {}, &ir::NamedConstant::Name);
      if (!Configurable &&
          (Found == All.end() || Found->Name != Key.first || Found->Value != Key.second))
        return std::nullopt;
      Configurable = Configurable || Found->Configurable;
      break;
    }
  // 0 and 1 are flags. Any other may be a count that is edited after the port is written.
  if (!Configurable && Constant.Number <= 1)
    return std::nullopt;
  return Named[Key] = makeSymbol(Constant.Text.empty() ? "sizeof" : Constant.Text,
                                 Integer(Constant.Number), Configurable);
}

Expr ProofMode::symbolOf(const ir::NamedConstant &Constant) const {
  const auto Known = Named.find({Constant.Name, Constant.Value});
  return Known == Named.end() ? Constant.Value : Known->second;
}

Expr ProofMode::symbolFor(const Expr &Number, llvm::StringRef Name) {
  const auto Value = Number.constant();
  return Value && *Value > SmallNumber ? makeSymbol(Name, *Value, /*Configurable=*/false) : Number;
}

void ProofMode::expose(const Expr &Pointer) {
  forEachAtom(Pointer, [&](const Expr &Atom) {
    if (Atom.is(ExprKind::Address))
      expose(Walk.Objects[Atom.symbol()->Code]);
    return Atom.mentions(Symbol::Role::Object) && !Atom.is(ExprKind::Address) &&
           !Atom.isCondition();
  });
}

void ProofMode::expose(MemoryObject &Object) {
  // What never changes may still lead to what does.
  if (Object.Public->Constant && ConstantsSeen.insert(&Object).second)
    exposeContents(Object);
  if (Object.Public->Constant || std::exchange(Object.Public->Exposed, true))
    return;
  Exposed.push_back(&Object);
  if (Object.Public->Kind == Storage::Local)
    NewestExposed = std::max(NewestExposed, Object.Born);
  exposeContents(Object);
}

void ProofMode::exposeContents(MemoryObject &Object) {
  for (const Cell &Stored : Walk.Mem.contents(Object).Cells)
    expose(Stored.Holds.Sym);
  for (MemoryObject *Child : Object.Children)
    expose(*Child);
}

void ProofMode::callUnseen(bool ChangesAll) {
  GlobalsExposed = true;
  for (const Value &Global : Walk.Variables.globalsMet())
    if (const auto At = Walk.Objects.only(Global);
        At && At->Object->Public->Kind == Storage::Global)
      expose(*At->Object);
  Walk.Steps += Exposed.size(); // Each may get a new state, which the trace keeps.
  // Forgetting a pointer exposes its target, so the list may grow.
  for (size_t Next = 0; Next < Exposed.size(); ++Next) { // NOLINT(modernize-loop-convert)
    MemoryObject &Object = *Exposed[Next];
    exposeContents(Object);
    Walk.Mem.useAll(Object);
    if (ChangesAll && !Walk.Mem.isForgotten(Object))
      Walk.Mem.forget(Object, INT64_MIN, INT64_MAX, AllClasses);
  }
}

/// Either the block runs to its end, or it does some unknown part of that and a handler follows.
Flow ProofMode::tryBlock(const ir::Stmt &Subject) {
  return Walk.Statements.fork(
      isTrue(Walk.Names.data("nothing is thrown", Walk.Mem.loops())),
      [&] { return Walk.Statements.run(Subject.Body); },
      [&] {
        Walk.Unseen.notFollowed(Subject, ir::Obstacle::IndirectCall, "catches an exception",
                                Walk.Unseen.localsInReachOf(Subject), /*HidesDevice=*/false);
        return Walk.Statements.run(Subject.Other);
      });
}

void ProofMode::retireLocals(Time Entered) {
  auto IsDead = [&](const MemoryObject *Object) {
    return Object->Born > Entered && Object->Public->Kind == Storage::Local;
  };
  if (NewestExposed > Entered) {
    // What they lead to stays exposed, and may make the list grow.
    for (size_t Next = 0; Next < Exposed.size(); ++Next) // NOLINT(modernize-loop-convert)
      if (IsDead(Exposed[Next]))
        exposeContents(*Exposed[Next]);
    std::erase_if(Exposed, IsDead);
    NewestExposed = Entered;
  }
}

void ProofMode::finish() {
  for (MemoryObject &Object : Walk.Objects.all())
    if (Object.Public->Kind == Storage::Global && (GlobalsExposed || !Walk.Tree.IsMain))
      expose(Object);
  for (MemoryObject *Object : std::vector(Exposed))
    exposeContents(*Object);
}

/// The first list that has statements from \p Over, cut down to those.
static llvm::ArrayRef<ir::Stmt> statementsIn(llvm::ArrayRef<ir::Stmt> Body, ir::TextRange Over) {
  auto IsInside = [&](const ir::Stmt &Statement) { return Over.holds(Statement.Statement); };
  if (const auto Found = Body.drop_until(IsInside).take_while(IsInside); !Found.empty())
    return Found;
  for (const ir::Stmt &Statement : Body)
    for (const ir::Stmts *Inner : {&Statement.Body, &Statement.Other})
      if (const auto Found = statementsIn(*Inner, Over); !Found.empty())
        return Found;
  return {};
}

static std::set<int64_t> freeLocalsOf(llvm::ArrayRef<ir::Stmt> Body) {
  std::set<int64_t> Used, Own;
  auto Gather = [&](const ir::Stmt &Statement) {
    Own.insert(Statement.Kind == ir::StmtKind::Declare ||
                       Statement.Kind == ir::StmtKind::ParallelFor
                   ? Statement.Number
                   : Statement.Result);
    for (const ir::Value &Operand : Statement.Operands)
      ir::forEachValue(Operand, [&](const ir::Value &Part) {
        if (Part.Kind == ir::ValueKind::Local)
          Used.insert(Part.Number);
        return true;
      });
  };
  for (const ir::Stmt &Statement : Body) {
    Gather(Statement);
    ir::forEachStmt(Statement.Body, Gather);
    ir::forEachStmt(Statement.Other, Gather);
  }
  std::erase_if(Used, [&](int64_t Local) { return Own.contains(Local); });
  return Used;
}

bool walkStatements(Evaluator &Walk, ir::TextRange Over) {
  const program::Definition &Owner = *Walk.Result.Root;
  const ir::Function &Code = *Owner.Code;
  const llvm::ArrayRef<ir::Stmt> Body = statementsIn(Code.Body, Over);
  Walk.Tree.Where = Walk.Here = Code.Where;
  Walk.Namer.enter(Code);
  Walk.Frames.push_back(
      {&Owner, std::vector<std::optional<Value>>(Code.Locals.size()), Walk.Mem.tick()});
  for (const int64_t Local : freeLocalsOf(Body)) {
    const ir::Variable &Declared = Code.Locals[Local];
    Walk.frame().Locals[Local] =
        Declared.Register
            ? Walk.Values.unknown(Declared.Ty, Declared.Name)
            : Value{Walk.Mem.foreign(Declared.Name.str(), MemoryObject::Spelled::Direct, 0)
                        .address()};
  }
  Walk.Sites->enterCall();
  Walk.Statements.run(Body);
  Walk.Sites->leaveCall();
  finish(Walk.Tree, Walk.facts(), [](unsigned) { return true; });
  return !Walk.WalkAgain;
}

} // namespace offload::evaluate
