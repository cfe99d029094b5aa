// C strings, the numbers in them, and getopt.

#include "analyzer/frontend/models/libc/Libc.h"
#include "analyzer/frontend/models/libc/Routines.h"

namespace offload::frontend::models::libc {

using ir::Routine;
using ir::Value;

namespace {

const Value Null = ir::integer(0, ir::PointerType), No = ir::integer(0), Yes = ir::integer(1);

void touchesArguments(Call &Site) {
  Site.opaque(ir::Obstacle::HostLibrary, "calls the library function '" + Site.name() + "'");
}

/// A function that is the routine \p Called, on \p Arguments.
Value same(Call &Site, Routine Called, std::vector<Value> Arguments) {
  return emitRoutine(Site.Lowerer, Site.name(),
                     {Called, std::move(Arguments), Site.Lowerer.typeOf(Site.resultType()),
                      [&] { touchesArguments(Site); }});
}

Outcome compare(Call &Site) {
  const std::vector<Value> Given = Site.scalars();
  return same(Site, Routine::Compare,
              {Given[0], Given[1], Given.size() > 2 ? Given[2] : none(),
               ir::integer(Site.name().contains("case"))});
}

Outcome parseNumber(Call &Site) {
  const std::vector<Value> Given = Site.scalars();
  return same(Site, Routine::ParseNumber,
              {Given[0], Given.size() > 1 ? Given[1] : Null,
               Given.size() > 2 ? Given[2] : ir::integer(10), No});
}

Outcome scanText(Call &Site) {
  return emitRoutine(Site.Lowerer, Site.name(),
                     {Routine::Scan, Site.scalars(), ir::IntType, [&] {
                        Site.Lowerer
                            .opaque(ir::Obstacle::HostLibrary,
                                    "calls the library function 'sscanf'", {Site.scalar(0)})
                            .ReadOnly = 1;
                        scanInto(Site, 2);
                      }});
}

Model search(int How) {
  return taking(2, [How](Call &Site) {
    Value Wanted = Site.scalar(1);
    if (!Wanted.Ty.isPointer())
      Wanted = Site.Lowerer.convert(Wanted, {ir::TypeKind::Unsigned, 1});
    return same(Site, Routine::Find,
                {Site.scalar(0), Wanted, How & ir::Backward ? none() : No, ir::integer(How)});
  });
}

Outcome copyText(Call &Site) {
  const std::vector<Value> Given = Site.scalars();
  same(Site, Routine::Write, {Given[0], Given[1], Given.size() > 2 ? Given[2] : none(), No});
  return Given[0];
}

/// Computes a text, and puts it into the buffer that is the first argument.
void overwriteWith(Call &Site, Routine Called, std::vector<Value> Arguments, const Value &Bytes,
                   IndexedBuilder Then = {}) {
  emitRoutine(Site.Lowerer, Site.name(),
              {Called, std::move(Arguments), ir::PointerType, [&] { touchesArguments(Site); },
               [&](const Value &Text) {
                 writeText(Site.Lowerer, Site.scalar(0), Text, Bytes);
                 if (Then)
                   Then(Text);
               }});
}

Outcome appendText(Call &Site) {
  overwriteWith(Site, Routine::Splice, {Site.scalar(0), none(), No, Site.scalar(1)}, none());
  return Site.scalar(0);
}

Outcome printToBuffer(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const std::vector<Value> Given = Site.scalars();
  const bool IsLimited = Site.name() == "snprintf";
  const Value Length = Lowerer.temporary(ir::IntType);
  Lowerer.assign(Length, Site.unknownResult());
  overwriteWith(Site, Routine::Format, llvm::ArrayRef(Given).drop_front(1 + IsLimited),
                IsLimited ? Given[1] : none(), [&](const Value &Text) {
                  Lowerer.assign(Length, Lowerer.convert(textLength(Lowerer, Text), ir::IntType));
                });
  return ir::load(Length, ir::IntType);
}

Value addressOfGlobal(Lowering &Lowerer, llvm::StringRef Name) {
  clang::ASTContext &Context = Lowerer.context();
  for (const clang::NamedDecl *Found :
       Context.getTranslationUnitDecl()->lookup(&Context.Idents.get(Name)))
    if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(Found))
      return Lowerer.addressOf(*Variable);
  return Null;
}

Outcome nextOption(Call &Site) {
  constexpr size_t ArgumentsOfLongForm = 5;
  Lowering &Lowerer = Site.Lowerer;
  std::vector<Value> Arguments = Site.scalars();
  Arguments.resize(ArgumentsOfLongForm, Null);
  llvm::append_values(Arguments, ir::integer(Site.name().ends_with("only")),
                      addressOfGlobal(Lowerer, "optarg"), addressOfGlobal(Lowerer, "optind"));
  return emitRoutine(Lowerer, Site.name(),
                     {Routine::NextOption, Arguments, ir::IntType, [&] {
                        Lowerer
                            .opaque(ir::Obstacle::HostLibrary,
                                    "calls the library function '" + Site.name() + "'", Arguments)
                            .ReadOnly = 0b111;
                      }});
}

} // namespace

void addText(Registry &Into) {
  addEach(Into, "strlen",
          taking(1, [](Call &Site) { return same(Site, Routine::Length, Site.scalars()); }));
  addEach(Into, "strcmp strncmp strcasecmp strncasecmp", taking(2, compare));
  addEach(Into, "atoi atol atoll atof strtol strtoll strtoul strtoull strtod strtof strtold",
          taking(1, parseNumber));
  addEach(Into, "sscanf", taking(2, scanText));
  addEach(Into, "strchr strstr", search(0));
  addEach(Into, "strrchr", search(ir::Backward));
  addEach(Into, "strpbrk", search(ir::AnyOf));
  addEach(Into, "strspn", search(ir::NoneOf | ir::OrEnd));
  addEach(Into, "strcspn", search(ir::AnyOf | ir::OrEnd));
  addEach(Into, "strcpy strncpy", taking(2, copyText));
  addEach(Into, "strcat", taking(2, appendText));
  addEach(Into, "sprintf snprintf", taking(2, printToBuffer));
  addEach(Into, "strdup",
          taking(1, [](Call &Site) { return same(Site, Routine::Duplicate, Site.scalars()); }));
  addEach(Into, "strtok strtok_r", taking(2, [](Call &Site) {
            std::vector<Value> Arguments = Site.scalars();
            Arguments.resize(3, Null);
            return same(Site, Routine::Token, std::move(Arguments));
          }));
  addEach(Into, "getopt getopt_long getopt_long_only", taking(3, nextOption));
  Into.add("__ctype_b_loc", [](Call &Site) { return same(Site, Routine::CharacterClasses, {}); });
}

} // namespace offload::frontend::models::libc
