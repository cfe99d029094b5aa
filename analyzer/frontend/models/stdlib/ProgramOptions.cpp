// Boost.Program_options, for the command line. What a configuration file gives is not followed.

#include "analyzer/frontend/models/libc/Routines.h"
#include "analyzer/frontend/models/stdlib/Stdlib.h"
#include "analyzer/frontend/models/stdlib/Strings.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Routine;
using ir::Value;
using libc::emitRoutine;

namespace {

constexpr llvm::StringLiteral Namespace = "boost::program_options";

Value null() { return ir::integer(0, ir::PointerType); }

/// Any call that changes no variable of the program's. Builders give back their object.
Outcome other(Call &Site) {
  if (isa<CXXDestructorDecl>(Site.Callee))
    return Nothing;
  Site.Lowerer.opaque(ir::Obstacle::HostLibrary, "parses options ('" + Site.name() + "')");
  const QualType Pointee = Site.resultType()->getPointeeType();
  if (Site.hasSelf() && !Pointee.isNull() &&
      ASTContext::hasSameUnqualifiedType(Pointee, Site.selfType()))
    return Site.self();
  return Site.unknownResult();
}

Outcome newOption(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType Ty = typeArgument(Site.resultType()->getPointeeType());
  const Value Variable = Site.size() > 0 ? Site.scalar(0) : null();
  const bool IsNumber = Ty->isRealType() && !Ty->isEnumeralType() && !Ty->isAnyCharacterType();
  auto Otherwise = [&] {
    if (Site.size() > 0 && IsNumber)
      Lowerer.input(Variable, Lowerer.typeOf(Ty));
    else
      Lowerer.opaque(ir::Obstacle::HostLibrary, "parses options", {Variable});
  };
  if (!IsNumber && !isString(Ty)) {
    Otherwise();
    return Site.unknownResult();
  }
  return emitRoutine(Lowerer, Site.name(),
                     {Routine::NewOption,
                      {Variable, ir::integer(0, IsNumber ? Lowerer.typeOf(Ty) : ir::PointerType),
                       ir::integer(Site.name() == "bool_switch")},
                      ir::PointerType,
                      Otherwise});
}

Outcome setFallback(Call &Site) {
  Value Self = Site.self();
  if (const Value Given = Site.type(0)->isRealType() ? Site.scalar(0) : textOf(Site, 0))
    emitRoutine(
        Site.Lowerer, Site.name(),
        {Routine::SetFallback, {Self, Given, ir::integer(Site.name() == "implicit_value")}});
  return Self;
}

Outcome declare(Call &Site) {
  Value Self = Site.self();
  const bool IsOperand = Site.name() == "add";
  const bool HasValue = IsOperand || !Site.type(1)->getPointeeOrArrayElementType()->isCharType();
  emitRoutine(Site.Lowerer, Site.name(),
              {IsOperand ? Routine::DeclareOperand : Routine::DeclareOption,
               {Site.scalar(0), HasValue ? Site.scalar(1) : null()}});
  return Self;
}

/// Marks the result as what the command line says.
Outcome parseCommandLine(Call &Site) {
  if (Site.hasSelf())
    Site.self();
  other(Site);
  emitRoutine(Site.Lowerer, Site.name(), {Routine::Remember, {Site.result(), ir::integer(1)}});
  return Nothing;
}

Outcome store(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Parsed = Site.address(0), Values = Site.address(1);
  emitRoutine(Lowerer, Site.name(),
              {Routine::Recall,
               {Parsed},
               ir::PointerType,
               [&] { emitRoutine(Lowerer, Site.name(), {Routine::LoseStream, {Values}}); },
               [&](const Value &) {
                 emitRoutine(Lowerer, Site.name(), {Routine::ParseOptions, {Values}});
               }});
  return other(Site);
}

Outcome notify(Call &Site) {
  emitRoutine(Site.Lowerer, Site.name(),
              {Routine::SetVariables, {Site.hasSelf() ? Site.self() : Site.address(0)}});
  return other(Site);
}

/// count() and operator[]. An entry is the value itself.
Outcome lookUp(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Self = Site.self(), Name = textOf(Site, 0);
  const ir::Type Ty = Lowerer.typeOf(Site.resultType());
  if (!Name)
    return std::nullopt;
  const Value Result = Lowerer.temporary(Ty);
  auto Then = [&](const Value &Entry) {
    Lowerer.assign(
        Result, Ty.isPointer() ? Entry : Lowerer.convert(Lowerer.convert(Entry, ir::BoolType), Ty));
  };
  emitRoutine(Lowerer, Site.name(),
              {Routine::Lookup,
               {Self, Name},
               ir::PointerType,
               [&] { Lowerer.assign(Result, other(Site).value_or(Nothing)); },
               Then});
  return ir::load(Result, Ty);
}

} // namespace

void addProgramOptions(Registry &Into) {
  addEachIn(Into, Namespace, "value bool_switch", newOption);
  addEachIn(Into, Namespace, "typed_value::default_value typed_value::implicit_value", setFallback);
  addEachIn(Into, Namespace,
            "options_description_easy_init::operator() positional_options_description::add",
            declare);
  addEachIn(Into, Namespace, "parse_command_line basic_command_line_parser::run", parseCommandLine);
  addEachIn(Into, Namespace, "store", store);
  addEachIn(Into, Namespace, "notify variables_map::notify", notify);
  addEachIn(Into, Namespace,
            "variables_map::count variables_map::contains variables_map::operator[]", lookUp);
  addEachIn(Into, Namespace, "variable_value::as", [](Call &Site) { return Site.self(); });
  addEachIn(Into, Namespace, "*", other);
}

} // namespace offload::frontend::models::stdlib
