//===- Construct.cpp - One directive that moves data or starts a kernel ---===//

#include "analyzer/frontend/models/directives/Construct.h"
#include "analyzer/frontend/models/kernels/Queues.h"

namespace offload::frontend::models::directives {

using namespace clang;
using ir::Value;

namespace {

/// Each is evaluated for each map, and a section's length is nearly always among the first.
constexpr size_t MostSizes = 12;

QualType valueType(const VarDecl &Variable) { return Variable.getType().getNonReferenceType(); }

/// A pointer through which \p Section of \p Pointer is an array of the construct's own.
Value scratchFor(Lowering &Lowerer, const ArraySectionExpr &Section, const VarDecl &Pointer) {
  const QualType Element = valueType(Pointer)->getPointeeType();
  const QualType Array = Lowerer.context().getVariableArrayType(
      Element, const_cast<ArraySectionExpr &>(Section).getLength(), ArraySizeModifier::Normal, 0);
  const Value First = ir::decay(Lowerer.temporary(Array, Pointer.getName()), Lowerer.sizeOf(Array),
                                bytesOf(Lowerer.context(), Element));
  return Section.getLowerBound()
             ? ir::index(First, ir::integer(0) - Lowerer.value(Section.getLowerBound()),
                         Lowerer.sizeOf(Element))
             : First;
}

} // namespace

// An unknown integer would be a size, for which the user is asked.
Value undecided(Lowering &Lowerer, llvm::StringRef Name) {
  return Lowerer.save(
      Lowerer.convert(ir::unknown(Lowerer.typeOf(Lowerer.context().DoubleTy), Name), ir::BoolType));
}

void withPrivates(Lowering &Lowerer, llvm::ArrayRef<Private> Privates, Builder Body) {
  if (Privates.empty())
    return Body();
  const auto &[Variable, Initialised, Section] = Privates.front();
  const QualType Ty = valueType(*Variable);
  Value Own;
  kernels::perThread(Lowerer, [&] {
    Own = Lowerer.temporary(Ty, Variable->getName());
    if (Section)
      Lowerer.assign(Own, scratchFor(Lowerer, *Section, *Variable));
    else if (Initialised && Lowerer.isScalar(Ty))
      Lowerer.assign(Own, ir::load(Lowerer.addressOf(*Variable), Lowerer.typeOf(Ty), Lowerer.Here));
    else if (Initialised)
      Lowerer.copyConstruct(Own, Ty, Lowerer.addressOf(*Variable));
    else if (Ty->isRecordType())
      Lowerer.valueInitialise(Own, Ty);
  });
  Lowerer.withAddress(*Variable, Own, [&] { withPrivates(Lowerer, Privates.drop_front(), Body); });
}

ir::RegionMark markFor(Lowering &Lowerer, const Stmt &Directive, ir::RegionKind Kind,
                       llvm::StringRef Model) {
  const Stmt *Last = &Directive;
  forEachPart(&Directive, [&](Ancestry At) {
    if (At.size() > 1 && At[At.size() - 2] == Last &&
        isa<OMPExecutableDirective, OpenACCConstructStmt>(Last))
      Last = At.back();
  });
  return {.Kind = Kind,
          .Model = Model.str(),
          .Where = Lowerer.unit().locator().over({Directive.getBeginLoc(), Last->getEndLoc()})};
}

Construct::Construct(Lowering &Lowerer, const Stmt &Directive, const Syntax &Words)
    : Lowerer(Lowerer), Directive(Directive), Code(Lowerer, Directive),
      Words(Lowerer, Directive.getSourceRange(), Words, Code) {
  findSizes();
}

void Construct::addSize(llvm::StringRef Text, llvm::function_ref<Value()> Evaluate) {
  if (Sizes.size() < MostSizes && !llvm::is_contained(llvm::make_first_range(Sizes), Text))
    Sizes.emplace_back(Text, Lowerer.save(Lowerer.convert(Evaluate(), ir::SizeType)));
}

/// Reading a variable that a device may hold would look like the program's own stale read.
void Construct::addSize(const VarDecl &Variable) {
  const QualType Ty = Variable.getType();
  if (Ty->isIntegerType() && !Ty->isBooleanType() && !Variable.isImplicit() &&
      !Code.isChangedUnderAnyDirective(Variable) &&
      (Variable.hasLocalStorage() ||
       (Ty.isConstQualified() && Variable.getDeclContext()->isTranslationUnit())))
    addSize(Variable.getName(),
            [&] { return ir::load(Lowerer.addressOf(Variable), Lowerer.typeOf(Ty)); });
}

void Construct::findSizes() {
  const SourceManager &Sources = Lowerer.context().getSourceManager();
  // Macros and enumerators that loops count to.
  forEachPart(&Directive, [&](Ancestry At) {
    const auto *Loop = dyn_cast<ForStmt>(At.back());
    const auto *Test = Loop ? dyn_cast_or_null<BinaryOperator>(Loop->getCond()) : nullptr;
    if (!Test || !Test->getRHS()->isIntegerConstantExpr(Lowerer.context()))
      return;
    const clang::Expr *Limit = Test->getRHS()->IgnoreImpCasts();
    const llvm::StringRef Text =
        Lexer::getSourceText(CharSourceRange::getTokenRange(Limit->getSourceRange()), Sources,
                             Lowerer.context().getLangOpts());
    if (isValidAsciiIdentifier(Text) && !rootOf(*Limit) && !isa<BinaryOperator>(Limit))
      addSize(Text, [&] { return Lowerer.value(Test->getRHS()); });
  });
  for (const VarDecl *Variable : Code.used())
    addSize(*Variable);
}

void Construct::onlyIf(const Value &Holds) {
  Condition = Lowerer.save(Condition ? ir::derived(ir::Op::BitAnd, ir::BoolType, {Condition, Holds})
                                     : Holds);
}

ir::MapRequest Construct::describe(const clang::Expr &Item, const WrittenClause *Clause,
                                   ir::MapRequest Request) {
  const auto *Named = dyn_cast<DeclRefExpr>(&Item);
  if (!Clause && Named && isa<VarDecl>(Named->getDecl()))
    return describe(*cast<VarDecl>(Named->getDecl()), std::move(Request));
  Request.Name = Words.textOf(withoutSections(Item));
  Request.Implicit = !Clause;
  if (Clause) {
    Request.Item = Lowerer.unit().locator().over(Item.getSourceRange());
    Request.Item.InMacro |= Item.getEndLoc().isMacroID();
    Request.Wording = Words.forWritten(Item, *Clause);
    forEachPart(&Item, [&](Ancestry At) {
      if (const auto *Part = dyn_cast<DeclRefExpr>(At.back());
          Part && Part != &Item && isa<VarDecl>(Part->getDecl()))
        addSize(*cast<VarDecl>(Part->getDecl()));
    });
  }
  return Request;
}

ir::MapRequest Construct::describe(const VarDecl &Variable, ir::MapRequest Request) const {
  Request.Name = Variable.getNameAsString();
  Request.Implicit = true;
  Request.Wording = Words.forImplicit(Variable);
  return Request;
}

void Construct::map(const Storage &Bytes, ir::MapRequest Request, bool Perhaps,
                    std::optional<Phase> AlwaysAt) {
  Request.Wording.ElementBytes = Bytes.elementBytes();
  std::vector<Value> Named;
  if (Value Lower = Bytes.lowerBound(); Lower && Request.Wording.DirectiveEnd) {
    Named.push_back(std::move(Lower));
    llvm::append_range(Named, llvm::make_second_range(Sizes));
    Request.Wording.Sizes.emplace_back();
    llvm::append_range(Request.Wording.Sizes, llvm::make_first_range(Sizes));
  }
  const Value Happens = Perhaps ? undecided(Lowerer, "the runtime") : Value();
  mapBy([=, this](Phase When) mutable {
    Request.When = When;
    if (AlwaysAt)
      Request.Always = When == *AlwaysAt;
    auto EmitAll = [&] {
      Bytes.forEachPiece([&](const Value &Start, const Value &Length) {
        std::vector<Value> Operands{Start, Length};
        llvm::append_range(Operands, Named);
        Lowerer.map(Request, std::move(Operands));
      });
    };
    if (When == Phase::Exit && Request.Private)
      return;
    Happens ? Lowerer.branch(Happens, EmitAll) : EmitAll();
  });
}

void Construct::map(const VarDecl &Variable, const ir::MapRequest &Request, bool Perhaps) {
  map(Storage(Lowerer, Lowerer.addressOf(Variable), valueType(Variable)),
      describe(Variable, Request), Perhaps);
}

void Construct::passByValue(const VarDecl &Variable, bool Implicit) {
  const QualType Ty = valueType(Variable);
  const bool Changed = Code.isChangedInside(Variable);
  if (Ty->isObjectPointerType())
    map(Storage::behind(Lowerer, ir::load(Lowerer.addressOf(Variable), ir::PointerType), Ty),
        describe(Variable, {}));
  // What does not fit an argument is copied.
  if (!Lowerer.isScalar(Ty) || bytesOf(Lowerer.context(), Ty) > ir::PointerType.Bytes) {
    ir::MapRequest Request = describe(Variable, {.To = true, .Private = true});
    Request.Implicit = Implicit;
    map(Storage(Lowerer, Lowerer.addressOf(Variable), Ty), Request);
  } else if (Implicit && Changed && Ty->isArithmeticType() && !Code.isCounter(Variable) &&
             Code.isReadAfterwards(Variable)) {
    // The program seems to expect this value back, so it stays in place for a finding to see.
    return map(Variable, {.Private = true});
  }
  if (Changed && !Ty->isRecordType())
    Privates.push_back({&Variable, !Code.isCounter(Variable) || Ty->isPointerType()});
}

void Construct::standalone(Phase When) {
  const llvm::SaveAndRestore Place(Lowerer.Here, Lowerer.Here ? Words.directive() : Lowerer.Here);
  auto EmitAll = [&] {
    if (When == Phase::Exit)
      llvm::for_each(llvm::reverse(Maps), [&](auto &Emit) { Emit(When); });
    else
      llvm::for_each(Maps, [&](auto &Emit) { Emit(When); });
  };
  Condition ? Lowerer.branch(Condition, EmitAll) : EmitAll();
}

void Construct::dataRegion(Builder Body) {
  standalone(Phase::Enter);
  Body();
  standalone(Phase::Exit);
}

void Construct::kernel(llvm::StringRef Model, Builder Body) {
  Lowerer.region(markFor(Lowerer, Directive, ir::RegionKind::Kernel, Model),
                 Condition ? Condition : ir::integer(1),
                 [&] { dataRegion([&] { withPrivates(Lowerer, Privates, Body); }); });
}

} // namespace offload::frontend::models::directives
