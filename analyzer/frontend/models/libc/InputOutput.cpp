// Files and the terminal.

#include "analyzer/frontend/models/libc/Libc.h"
#include "analyzer/frontend/models/libc/Routines.h"

namespace offload::frontend::models::libc {

ir::Stmt &doesInputOutput(Call &Site, std::vector<ir::Value> Touched) {
  return Site.Lowerer.opaque(ir::Obstacle::InputOutput,
                             "does input or output ('" + Site.name() + "')", std::move(Touched));
}

static bool isText(clang::QualType Ty) {
  return Ty->isPointerType() && Ty->getPointeeType()->isCharType();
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

namespace {

using ir::Routine;
using ir::Value;

/// Reads its scalars and its strings. A stream is no data of the program's.
Outcome print(Call &Site) {
  std::vector<ir::Value> Printed;
  for (size_t Index = 0; Index < Site.size(); ++Index)
    if (!Site.type(Index)->isPointerType() || isText(Site.type(Index)))
      Printed.push_back(Site.operand(Index).Val);
  doesInputOutput(Site, std::move(Printed)).ReadOnly = ~uint64_t{0};
  return Site.unknownResult();
}

/// A call that is the routine \p Called, and touches no memory of the program's.
Value onStream(Call &Site, Routine Called, std::vector<Value> Arguments) {
  doesInputOutput(Site);
  return emitRoutine(Site.Lowerer, Site.name(),
                     {Called, std::move(Arguments), Site.Lowerer.typeOf(Site.resultType())});
}

Outcome scan(Call &Site) {
  std::vector<Value> Arguments = Site.scalars();
  doesInputOutput(Site);
  if (Site.name() == "scanf") {
    scanInto(Site, 1);
    return Site.unknownResult();
  }
  return emitRoutine(
      Site.Lowerer, Site.name(),
      {Routine::ScanStream, std::move(Arguments), ir::IntType, [&] { scanInto(Site, 2); }});
}

/// Reads a line with its end. \p Take stores it and gives the call's result, which is \p AtEnd if
/// there is none.
Value readLine(Call &Site, const Value &Limit, const Value &AtEnd, std::vector<Value> Touched,
               llvm::function_ref<Value(const Value &Line)> Take) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Stream = Site.scalar(2), Result = Lowerer.temporary(AtEnd.Ty);
  auto Otherwise = [&] {
    doesInputOutput(Site, std::move(Touched));
    Lowerer.assign(Result, Site.returning(Site.unknownResult()));
  };
  auto Then = [&](const Value &Line) {
    Lowerer.branch(
        Lowerer.convert(Line, ir::BoolType), [&] { Lowerer.assign(Result, Take(Line)); },
        [&] { Lowerer.assign(Result, AtEnd); });
  };
  emitRoutine(Lowerer, Site.name(),
              {Routine::ReadLine,
               {Stream, ir::integer('\n'), Limit, ir::integer(1)},
               ir::PointerType,
               Otherwise,
               Then});
  return ir::load(Result, AtEnd.Ty);
}

Outcome readIntoBuffer(Call &Site) {
  Value Buffer = Site.scalar(0), Limit = Site.scalar(1) - ir::integer(1);
  return readLine(Site, Limit, ir::integer(0, ir::PointerType), {Buffer}, [&](const Value &Line) {
    writeText(Site.Lowerer, Buffer, Line);
    return Buffer;
  });
}

Outcome readIntoHeap(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Buffer = Site.scalar(0), Capacity = Site.scalar(1);
  return readLine(Site, none(), none(), {Buffer, Capacity}, [&](const Value &Line) {
    Value Length = textLength(Lowerer, Line);
    Lowerer.assign(Buffer,
                   emitQuery(Lowerer, "strdup", Routine::Duplicate, ir::PointerType, {Line}));
    Lowerer.assign(Capacity, Length + ir::integer(1));
    return Length;
  });
}

/// A block of \p Bytes at argument \p Buffer, all of which is taken to arrive.
Value moveBlock(Call &Site, size_t Buffer, const ir::Value &Bytes, size_t Count) {
  doesInputOutput(Site);
  if (Site.name().contains("read"))
    Site.Lowerer.fill(Site.scalar(Buffer), Bytes, ir::unknown(ir::IntType));
  else
    Site.Lowerer.read(Site.scalar(Buffer), Bytes);
  Site.Lowerer.lastStatement().Number = static_cast<int64_t>(ir::Direction::OnHost);
  return Site.returning(Site.scalar(Count));
}

Outcome readBlock(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const std::vector<Value> Given = Site.scalars();
  const ir::Type Ty = Lowerer.typeOf(Site.resultType());
  const Value Items = Lowerer.temporary(Ty);
  auto Otherwise = [&] { Lowerer.assign(Items, moveBlock(Site, 0, Given[1] * Given[2], 2)); };
  emitRoutine(Lowerer, Site.name(),
              {Routine::ReadBlock,
               {Given[3], Given[0], Given[1], Given[2]},
               Ty,
               Otherwise,
               [&](const Value &Read) { Lowerer.assign(Items, Read); }});
  return ir::load(Items, Ty);
}

Outcome seek(Call &Site) {
  const bool StepsBack = Site.name() == "ungetc";
  std::vector<Value> Given = Site.scalars();
  if (StepsBack)
    Given = {Given.back(), ir::integer(-1), ir::integer(SEEK_CUR)};
  Given.resize(3, ir::integer(0));
  Given.push_back(ir::integer(1));
  Value Status = onStream(Site, Routine::Seek, std::move(Given));
  return StepsBack ? Site.scalar(0) : Status;
}

} // namespace

void addInputOutput(Registry &Into) {
  addEach(Into,
          "printf fprintf vprintf vfprintf dprintf __printf_chk __fprintf_chk puts fputs putchar "
          "fputc putc perror fflush fclose getchar ferror",
          print);
  addEach(Into, "scanf fscanf", taking(1, scan));
  addEach(Into, "fopen", taking(2, [](Call &Site) {
            return onStream(Site, Routine::Open,
                            {Site.scalar(0), Site.scalar(1), ir::integer(0, ir::PointerType)});
          }));
  addEach(Into, "fdopen", [](Call &Site) {
    doesInputOutput(Site);
    return ir::stringConstant("FILE"); // Failing to open it is an error exit.
  });
  addEach(Into, "fgetc getc", taking(1, [](Call &Site) {
            return onStream(Site, Routine::ReadCharacter, {Site.scalar(0), ir::integer(1)});
          }));
  addEach(Into, "feof", taking(1, [](Call &Site) {
            return onStream(Site, Routine::HasState, {Site.scalar(0), ir::integer(ir::AtEnd)});
          }));
  addEach(Into, "ftell",
          taking(1, [](Call &Site) { return onStream(Site, Routine::Tell, {Site.scalar(0)}); }));
  addEach(Into, "fseek rewind ungetc", taking(1, seek));
  addEach(Into, "fgets", taking(3, readIntoBuffer));
  Into.add("getline", taking(3, readIntoHeap));
  addEach(Into, "fread", taking(4, readBlock));
  addEach(Into, "fwrite", taking(4, [](Call &Site) {
            return moveBlock(Site, 0, Site.scalar(1) * Site.scalar(2), 2);
          }));
  Into.add({"read", "write", "pread", "pwrite"},
           taking(3, [](Call &Site) { return moveBlock(Site, 1, Site.scalar(2), 2); }));
}

} // namespace offload::frontend::models::libc
