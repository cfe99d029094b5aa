#include "analyzer/evaluate/trace/Tracer.h"

#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/trace/Proof.h"
#include "analyzer/evaluate/trace/SiteRecorder.h"
#include "analyzer/ir/Build.h"
#include "analyzer/ir/Walk.h"
#include "analyzer/symbolic/Algebra.h"

#include <mutex>

namespace offload::evaluate {

using program::Definition;

namespace {

/// Keeps its evaluator, which answers for the values of names.
class WalkedTrace : public ir::Trace {
public:
  struct Request {
    const program::Program &Linked;
    const Definition &Root;
    const Inputs &Given;
    SourceLookup SourceOf;
    bool Proves = false;
    std::optional<ir::TextRange> Only;
    bool RunsCodeAtExit = false;
    bool MayAssume = true;
  };

  WalkedTrace(const Request &Asked, RetryState &Retry)
      : Result{&Asked.Root, std::make_unique<ir::EffectTree>()},
        Walk(Asked.Linked, Asked.Given, NoCallees, AnyCallee, Retry, Result),
        Sites(Walk, Asked.SourceOf), Proof(Walk, Asked.SourceOf) {
    Walk.Sites = &Sites;
    if (Asked.Proves)
      Proof.attach();
    Proof.GlobalsExposed = Asked.RunsCodeAtExit;
    Walk.Mem.keepHistory();
    IsFinal = Asked.Only ? walkStatements(Walk, *Asked.Only) : walkRoot(Walk);
  }

  static std::unique_ptr<WalkedTrace> make(const Request &Asked) {
    auto Retry = std::make_unique<RetryState>();
    Retry->MayAssume = Asked.MayAssume;
    for (unsigned Walk = 1;; ++Walk)
      if (auto Made = std::make_unique<WalkedTrace>(Asked, *Retry);
          Made->IsFinal || Walk == MaxWalks) {
        Made->Retry = std::move(Retry);
        return Made;
      }
  }

  ir::EffectTree &tree() override { return *Result.Tree; }
  std::optional<Expr> valueOf(ir::Moment When, const ir::AccessPath &Name) override {
    return Sites.valueOf(When, Name);
  }
  std::optional<Expr> elementAt(ir::Moment When, const Expr &Address, ir::Type Ty) override {
    return Sites.elementAt(When, Address, Ty);
  }
  ir::Targets targetsOf(const Expr &Pointer) override { return Walk.Objects.targetsOf(Pointer); }
  Expr isNotNull(const Expr &Pointer) override { return Walk.Pointers.isNotNull(Pointer); }
  bool isInArray(const ir::Pointer &At) override {
    const MemoryObject &Object = Walk.Objects[At.Target->Id];
    const auto Offset = At.Offset.smallConstant();
    return Object.Indexed || !Offset || Object.memberArrayAt(*Offset);
  }
  bool isIndirect(unsigned Site) const override { return Sites.isIndirect(Site); }
  Expr valueOf(const ir::NamedConstant &Constant) const override {
    return Proof.symbolOf(Constant);
  }
  std::optional<Expr> choiceBehind(const Expr &Size) const override {
    const auto Found = Walk.Names.Choices.find(Size);
    return Found == Walk.Names.Choices.end() ? std::nullopt : std::optional(Found->second);
  }
  llvm::StringRef labelOf(const Expr &Size, int64_t Number) const override {
    return Proof.Labels.lookup({Size, Number});
  }
  const Bindings &constants() const override { return Proof.Constants; }

  const ProofMode &proof() const { return Proof; }

private:
  const Interfaces NoCallees;
  const Inlining AnyCallee;
  std::unique_ptr<RetryState> Retry;
  Evaluation Result;
  Evaluator Walk;
  SiteRecorder Sites;
  ProofMode Proof;
  bool IsFinal = false;
};

void revealAtExits(ir::Block &Nodes) {
  for (ir::Node &Node : Nodes) {
    if (auto *Hidden = Node.as<ir::Opaque>(); Hidden && Hidden->Kind == ir::Obstacle::ErrorExit)
      Hidden->Unbounded = true;
    for (ir::Block *Inner : ir::children(Node))
      revealAtExits(*Inner);
  }
}

/// The size of an allocation keeps its names, as that of an object does.
void fillInValues(ir::Block &Nodes, Rewriter &WithValues) {
  for (ir::Node &Node : Nodes) {
    if (const auto *Call = Node.as<ir::Opaque>(); !Call || Call->Kind != ir::Obstacle::Allocation)
      ir::forEachExpr(Node, [&](Expr &Value) { Value = WithValues(Value); });
    for (ir::Block *Inner : ir::children(Node))
      fillInValues(*Inner, WithValues);
  }
}

class ProgramTracer : public ir::Tracer {
public:
  ProgramTracer(const program::Program &Linked, const Inputs &Given)
      : Linked(Linked), Given(Given) {
    for (const Definition &Function : Linked.functions()) {
      Definitions[Function.Code] = &Function;
      ByKey[Function.Code->Key].push_back(Function.Code);
      RunsCodeAtExit |=
          !Function.Code->InLibrary && ((Function.AddressTaken && Function.Code->Parameters == 0) ||
                                        Function.Code->Name.starts_with("~"));
      if (!Function.Code->Syntax.empty())
        Meanings[{Function.Code->Where.File, Function.Code->Where.Begin}].try_emplace(
            Function.Code->Key, Function.Code);
    }
  }

  std::unique_ptr<ir::Trace> forecast(const ir::Function &Root) override {
    return WalkedTrace::make({Linked, *Definitions.at(&Root), Given, lookup()});
  }

  std::unique_ptr<ir::Trace> prove(const ir::Function &Root) override {
    auto Made = WalkedTrace::make(
        {Linked, *Definitions.at(&Root), NoInputs, lookup(), /*Proves=*/true, {}, RunsCodeAtExit});
    if (RunsCodeAtExit)
      revealAtExits(Made->tree().Body);
    Skipped.insert_range(Made->proof().Skipped);
    SkipsVirtualCalls |= Made->proof().SkipsVirtualCalls;
    // Symbols keep the names of constants, and dependences are easier to rule out with their
    // values.
    ir::EffectTree &Tree = Made->tree();
    Rewriter WithValues([&](const Expr &Atom) -> std::optional<Expr> {
      const Binding *Bound = Tree.Sizes.find(Atom);
      return Bound ? std::optional<Expr>(Bound->Value) : std::nullopt;
    });
    if (!Tree.Sizes.empty())
      fillInValues(Tree.Body, WithValues);
    for (ir::Object &Array : Tree.Objects)
      llvm::transform(Array.Strides, Array.Strides.begin(), std::ref(WithValues));
    return Made;
  }

  std::unique_ptr<ir::Trace> isolate(const ir::Function &Owner, ir::TextRange Over,
                                     bool AssumesSigns) override {
    return WalkedTrace::make({Linked, *Definitions.at(&Owner), NoInputs, lookup(), /*Proves=*/true,
                              Over, /*RunsCodeAtExit=*/false, AssumesSigns});
  }

  const ir::SourceFunction *sourceOf(const ir::Function &Code) override {
    if (Code.Syntax.empty())
      return nullptr;
    const std::scoped_lock Alone(Unpacking);
    const auto [Entry, IsNew] = Sources.try_emplace(&Code);
    if (IsNew) {
      const ir::Unit *Owner = Definitions.at(&Code)->Owner;
      const auto [Unit, IsFirst] = Units.try_emplace(Owner);
      if (IsFirst)
        Unit->second = ir::unpackUnitSyntax(Owner->Syntax).value_or(ir::UnitSyntax());
      if (auto Syntax = ir::unpackFunctionSyntax(Code.Syntax);
          Syntax && !Syntax->Statements.empty()) {
        Entry->second = {&Code, std::move(*Syntax), &Unit->second};
        for (const auto &[Key, Twin] : Meanings[{Code.Where.File, Code.Where.Begin}])
          if (Key != Code.Key)
            Entry->second->Twins.push_back(Twin);
      }
    }
    return Entry->second ? &*Entry->second : nullptr;
  }

  const ir::SourceFunction *sourceOf(llvm::StringRef Key,
                                     const ir::SourceFunction &Caller) override {
    const Definition *Callee = Linked.function(Key, *Definitions.at(Caller.Code)->Owner);
    return Callee ? sourceOf(*Callee->Code) : nullptr;
  }

  const ir::SourceFunction *sourceOf(const ir::RegionMark &Mark) override {
    for (const ir::Function *Owner : ByKey.lookup(Mark.Function))
      if (Owner->Where.File == Mark.Where.File)
        return sourceOf(*Owner);
    return nullptr;
  }

  std::vector<const ir::Function *> entriesReaching(const ir::Function &Callee) override {
    llvm::SetVector<const Definition *> Reaching;
    Reaching.insert(Definitions.at(&Callee));
    std::vector<const ir::Function *> Entries;
    for (size_t Next = 0; Next < Reaching.size(); ++Next) {
      const Definition *Function = Reaching[Next];
      Reaching.insert_range(Function->Callers);
      if (isEntry(*Function))
        Entries.push_back(Function->Code);
    }
    return Entries;
  }

private:
  SourceLookup lookup() {
    return [this](const ir::Function &Code) { return sourceOf(Code); };
  }

  /// A file that was not named gets control only from a `main` of its own, or through a call.
  bool hasUnseenFiles() {
    if (!UnseenFiles) {
      UnseenFiles = !Linked.hasMain();
      for (const Definition &Function : Linked.functions())
        ir::forEachStmt(Function.Code->Body, [&](const ir::Stmt &Call) {
          *UnseenFiles |= Call.Kind == ir::StmtKind::Call && !Call.has(ir::Stmt::Virtual) &&
                          !Call.has(ir::Stmt::Pure) &&
                          Call.Operands[0].Kind == ir::ValueKind::Function &&
                          !Linked.function(Call.Operands[0].Text, *Function.Owner);
        });
    }
    return *UnseenFiles;
  }

  bool isOverrider(const Definition &Function) const {
    return llvm::any_of(Function.Owner->Classes, [&](const ir::ClassTable &Class) {
      return llvm::any_of(Class.Entries,
                          [&](const auto &Entry) { return Entry.Overrider == Function.Code->Key; });
    });
  }

  bool isEntry(const Definition &Function) {
    const bool IsExternal = !llvm::StringRef(Function.Code->Key).contains('@');
    const bool IsUsers = !Function.Code->InLibrary && Function.Code->Maker.empty();
    return Function.isMain() || Function.Recursive || Skipped.contains(&Function) ||
           (IsUsers &&
            (Function.AddressTaken || Function.RunsBeforeMain || (IsExternal && hasUnseenFiles()) ||
             (Function.Callers.empty() && !Linked.hasMain()) ||
             (SkipsVirtualCalls && isOverrider(Function)))) ||
           (!Function.Code->Maker.empty() && Function.Callers.empty());
  }

  const program::Program &Linked;
  const Inputs &Given;
  const Inputs NoInputs;
  llvm::DenseMap<const ir::Function *, const Definition *> Definitions;
  std::map<std::pair<llvm::StringRef, unsigned>, std::map<llvm::StringRef, const ir::Function *>>
      Meanings; ///< Of a text.
  llvm::StringMap<llvm::SmallVector<const ir::Function *, 1>> ByKey;
  std::map<const ir::Unit *, ir::UnitSyntax> Units;
  std::map<const ir::Function *, std::optional<ir::SourceFunction>> Sources;
  llvm::DenseSet<const Definition *>
      Skipped; ///< A proof has met a call of each and not followed it.
  bool SkipsVirtualCalls = false;
  /// A handler of atexit, or the destructor of a global, may read globals when the program ends.
  bool RunsCodeAtExit = false;
  std::optional<bool> UnseenFiles;
  std::mutex Unpacking;
};

} // namespace

std::unique_ptr<ir::Tracer> makeTracer(const program::Program &Linked, const Inputs &Given) {
  return std::make_unique<ProgramTracer>(Linked, Given);
}

} // namespace offload::evaluate
