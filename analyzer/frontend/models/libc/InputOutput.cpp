// Files, the terminal, and the text that sizes are read from.

#include "analyzer/frontend/models/libc/Libc.h"

namespace offload::frontend::models::libc {

ir::Stmt &doesInputOutput(Call &Site, std::vector<ir::Value> Touched) {
  return Site.Lowerer.opaque(ir::Obstacle::InputOutput,
                             "does input or output ('" + Site.name() + "')", std::move(Touched));
}

namespace {

bool isText(clang::QualType Ty) {
  return Ty->isPointerType() && Ty->getPointeeType()->isCharType();
}

/// Reads its scalars and its strings. A stream is no data of the program's.
Outcome print(Call &Site) {
  std::vector<ir::Value> Printed;
  for (size_t Index = 0; Index < Site.size(); ++Index)
    if (!Site.type(Index)->isPointerType() || isText(Site.type(Index)))
      Printed.push_back(Site.operand(Index).Val);
  doesInputOutput(Site, std::move(Printed)).ReadOnly = ~uint64_t{0};
  return Site.unknownResult();
}

void scanInto(Call &Site, size_t First) {
  for (size_t Index = First; Index < Site.size(); ++Index) {
    if (isText(Site.type(Index)))
      doesInputOutput(Site, {Site.scalar(Index)});
    else if (Site.type(Index)->isPointerType())
      Site.Lowerer.input(Site.scalar(Index),
                         Site.Lowerer.typeOf(Site.type(Index)->getPointeeType()));
  }
}

Outcome scan(Call &Site) {
  doesInputOutput(Site);
  scanInto(Site, Site.name() == "scanf" ? 1 : 2);
  return Site.unknownResult();
}

/// The evaluator computes these where it knows the strings, as it does for --argv.
Outcome textCall(Call &Site) {
  std::vector<ir::Value> Arguments = Site.scalars();
  // The variables that getopt sets follow its arguments.
  if (Site.name().starts_with("getopt"))
    for (const char *Name : {"optarg", "optind"})
      for (const clang::NamedDecl *Found : Site.Lowerer.context().getTranslationUnitDecl()->lookup(
               &Site.Lowerer.context().Idents.get(Name)))
        if (const auto *Variable = llvm::dyn_cast<clang::VarDecl>(Found))
          Arguments.push_back(Site.Lowerer.addressOf(*Variable));
  return Site.Lowerer.textCall(Site.name(), Site.Lowerer.typeOf(Site.resultType()),
                               std::move(Arguments));
}

/// A block of \p Bytes at argument \p Buffer, all of which is taken to arrive.
Outcome moveBlock(Call &Site, size_t Buffer, const ir::Value &Bytes, size_t Count) {
  doesInputOutput(Site);
  if (Site.name().contains("read"))
    Site.Lowerer.fill(Site.scalar(Buffer), Bytes, ir::unknown(ir::IntType));
  else
    Site.Lowerer.read(Site.scalar(Buffer), Bytes);
  return Site.returning(Site.scalar(Count));
}

} // namespace

void addInputOutput(Registry &Into) {
  addEach(Into,
          "printf fprintf vprintf vfprintf dprintf __printf_chk __fprintf_chk puts fputs putchar "
          "fputc putc perror fflush fclose getchar fgetc getc feof ferror fseek ftell rewind",
          print);
  addEach(Into, "scanf fscanf", scan);
  addEach(Into, "fopen fdopen", [](Call &Site) {
    doesInputOutput(Site);
    return ir::stringConstant("FILE"); // Failing to open it is an error exit.
  });
  addEach(Into, "fgets", [](Call &Site) -> Outcome {
    doesInputOutput(Site, {Site.size() ? Site.scalar(0) : ir::integer(0)});
    return Site.unknownResult();
  });
  addEach(Into, "fread fwrite", [](Call &Site) {
    return Site.size() == 4 ? moveBlock(Site, 0, Site.scalar(1) * Site.scalar(2), 2) : std::nullopt;
  });
  Into.add({"read", "write", "pread", "pwrite"}, [](Call &Site) {
    return Site.size() >= 3 ? moveBlock(Site, 1, Site.scalar(2), 2) : std::nullopt;
  });
  addEach(Into,
          "atoi atol atoll atof strtol strtoll strtoul strtoull strtod strtof strcmp strncmp "
          "strcasecmp strlen sscanf getopt getopt_long",
          textCall);
}

} // namespace offload::frontend::models::libc
