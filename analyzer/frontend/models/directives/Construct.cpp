//===- Construct.cpp - One directive that moves data or starts a kernel ---===//

#include "analyzer/frontend/models/directives/Construct.h"

namespace offload::frontend::models::directives {

using namespace clang;
using ir::Value;

namespace {

/// Each is evaluated for each map, and a section's length is nearly always among the first.
constexpr size_t MostSizes = 12;

QualType valueType(const VarDecl &Variable) { return Variable.getType().getNonReferenceType(); }

/// A pointer through which \p Section of \p Pointer is an array of the construct's own.
Value scratchFor(Lowering &In, const ArraySectionExpr &Section, const VarDecl &Pointer) {
  const QualType Element = valueType(Pointer)->getPointeeType();
  const QualType Array = In.context().getVariableArrayType(
      Element, const_cast<ArraySectionExpr &>(Section).getLength(), ArraySizeModifier::Normal, 0);
  const Value First = ir::decay(In.temporary(Array, Pointer.getName()), In.sizeOf(Array),
                                bytesOf(In.context(), Element));
  return Section.getLowerBound()
             ? ir::index(First, ir::integer(0) - In.value(Section.getLowerBound()),
                         In.sizeOf(Element))
             : First;
}

} // namespace

// An unknown integer would be a size, for which the user is asked.
Value undecided(Lowering &In, llvm::StringRef Name) {
  return In.save(In.convert(ir::unknown(In.typeOf(In.context().DoubleTy), Name), ir::BoolType));
}

void withPrivates(Lowering &In, llvm::ArrayRef<Private> Privates, Lowering::Builder Body) {
  if (Privates.empty())
    return Body();
  const auto &[Variable, Initialised, Section] = Privates.front();
  const QualType Of = valueType(*Variable);
  const Value Own = In.temporary(Of, Variable->getName());
  if (Section)
    In.assign(Own, scratchFor(In, *Section, *Variable));
  else if (Initialised && In.isScalar(Of))
    In.assign(Own, ir::load(In.addressOf(*Variable), In.typeOf(Of), In.Here));
  else if (Initialised)
    In.copyConstruct(Own, Of, In.addressOf(*Variable));
  else if (Of->isRecordType())
    In.valueInitialise(Own, Of);
  In.withAddress(*Variable, Own, [&] { withPrivates(In, Privates.drop_front(), Body); });
}

ir::RegionMark markFor(Lowering &In, const Stmt &Directive, ir::RegionMark::Kind Is,
                       llvm::StringRef Model) {
  const Stmt *Last = &Directive;
  forEachPart(&Directive, [&](Ancestry At) {
    if (At.size() > 1 && At[At.size() - 2] == Last &&
        isa<OMPExecutableDirective, OpenACCConstructStmt>(Last))
      Last = At.back();
  });
  return {.Is = Is,
          .Model = Model.str(),
          .Where = In.unit().locator().over({Directive.getBeginLoc(), Last->getEndLoc()})};
}

Construct::Construct(Lowering &In, const Stmt &Directive, const Syntax &Words)
    : In(In), Directive(Directive), Code(In, Directive),
      Words(In, Directive.getSourceRange(), Words, Code) {
  findSizes();
}

void Construct::addSize(llvm::StringRef Text, llvm::function_ref<Value()> Evaluate) {
  if (Sizes.size() < MostSizes && !llvm::is_contained(llvm::make_first_range(Sizes), Text))
    Sizes.emplace_back(Text, In.save(In.convert(Evaluate(), ir::SizeType)));
}

/// Reading a variable that a device may hold would look like the program's own stale read.
void Construct::addSize(const VarDecl &Variable) {
  const QualType Of = Variable.getType();
  if (Of->isIntegerType() && !Of->isBooleanType() && !Variable.isImplicit() &&
      !Code.isChangedUnderAnyDirective(Variable) &&
      (Variable.hasLocalStorage() ||
       (Of.isConstQualified() && Variable.getDeclContext()->isTranslationUnit())))
    addSize(Variable.getName(), [&] { return ir::load(In.addressOf(Variable), In.typeOf(Of)); });
}

void Construct::findSizes() {
  const SourceManager &Sources = In.context().getSourceManager();
  // Macros and enumerators that loops count to.
  forEachPart(&Directive, [&](Ancestry At) {
    const auto *Loop = dyn_cast<ForStmt>(At.back());
    const auto *Test = Loop ? dyn_cast_or_null<BinaryOperator>(Loop->getCond()) : nullptr;
    if (!Test || !Test->getRHS()->isIntegerConstantExpr(In.context()))
      return;
    const clang::Expr *Limit = Test->getRHS()->IgnoreImpCasts();
    const llvm::StringRef Text =
        Lexer::getSourceText(CharSourceRange::getTokenRange(Limit->getSourceRange()), Sources,
                             In.context().getLangOpts());
    if (isValidAsciiIdentifier(Text) && !rootOf(*Limit) && !isa<BinaryOperator>(Limit))
      addSize(Text, [&] { return In.value(Test->getRHS()); });
  });
  for (const VarDecl *Variable : Code.used())
    addSize(*Variable);
}

void Construct::onlyIf(const Value &Holds) {
  Condition =
      In.save(Condition ? ir::derived(ir::Op::BitAnd, ir::BoolType, {Condition, Holds}) : Holds);
}

ir::MapRequest Construct::describe(const clang::Expr &Item, const WrittenClause *Clause,
                                   ir::MapRequest Request) {
  const auto *Named = dyn_cast<DeclRefExpr>(&Item);
  if (!Clause && Named && isa<VarDecl>(Named->getDecl()))
    return describe(*cast<VarDecl>(Named->getDecl()), std::move(Request));
  Request.Name = Words.textOf(withoutSections(Item));
  Request.Implicit = !Clause;
  if (Clause) {
    Request.Item = In.unit().locator().over(Item.getSourceRange());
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
  const Value Happens = Perhaps ? undecided(In, "the runtime") : Value();
  mapBy([=, this](Phase When) mutable {
    Request.When = When;
    if (AlwaysAt)
      Request.Always = When == *AlwaysAt;
    auto EmitAll = [&] {
      Bytes.forEachPiece([&](const Value &Start, const Value &Length) {
        std::vector<Value> Operands{Start, Length};
        llvm::append_range(Operands, Named);
        In.map(Request, std::move(Operands));
      });
    };
    if (When == Phase::Exit && Request.Private)
      return;
    Happens ? In.branch(Happens, EmitAll) : EmitAll();
  });
}

void Construct::map(const VarDecl &Variable, const ir::MapRequest &Request, bool Perhaps) {
  map(Storage(In, In.addressOf(Variable), valueType(Variable)), describe(Variable, Request),
      Perhaps);
}

void Construct::passByValue(const VarDecl &Variable, bool Implicit) {
  const QualType Of = valueType(Variable);
  const bool Changed = Code.isChangedInside(Variable);
  if (Of->isObjectPointerType())
    map(Storage::behind(In, ir::load(In.addressOf(Variable), ir::PointerType), Of),
        describe(Variable, {}));
  // What does not fit an argument is copied.
  if (!In.isScalar(Of) || bytesOf(In.context(), Of) > ir::PointerType.Bytes) {
    ir::MapRequest Request = describe(Variable, {.To = true, .Private = true});
    Request.Implicit = Implicit;
    map(Storage(In, In.addressOf(Variable), Of), Request);
  } else if (Implicit && Changed && Of->isArithmeticType() && !Code.isCounter(Variable) &&
             Code.isReadAfterwards(Variable)) {
    // The program seems to expect this value back, so it stays in place for a finding to see.
    return map(Variable, {.Private = true});
  }
  if (Changed && !Of->isRecordType())
    Privates.push_back({&Variable, !Code.isCounter(Variable) || Of->isPointerType()});
}

void Construct::standalone(Phase When) {
  const llvm::SaveAndRestore Place(In.Here, In.Here ? Words.directive() : In.Here);
  auto EmitAll = [&] {
    if (When == Phase::Exit)
      llvm::for_each(llvm::reverse(Maps), [&](auto &Emit) { Emit(When); });
    else
      llvm::for_each(Maps, [&](auto &Emit) { Emit(When); });
  };
  Condition ? In.branch(Condition, EmitAll) : EmitAll();
}

void Construct::dataRegion(Lowering::Builder Body) {
  standalone(Phase::Enter);
  Body();
  standalone(Phase::Exit);
}

void Construct::kernel(llvm::StringRef Model, Lowering::Builder Body) {
  In.region(markFor(In, Directive, ir::RegionMark::Kind::Kernel, Model),
            Condition ? Condition : ir::integer(1),
            [&] { dataRegion([&] { withPrivates(In, Privates, Body); }); });
}

} // namespace offload::frontend::models::directives
