#include "analyzer/frontend/models/libc/Routines.h"

namespace offload::frontend::models::libc {

using ir::Routine;
using ir::Value;

/// A bit for each argument that \p Called does not write through.
static uint64_t readOnlyArguments(Routine Called) {
  using enum Routine;
  if (llvm::is_contained({Length, Compare, Find, Slice, Splice, Format, Duplicate}, Called))
    return ~uint64_t{0};
  if (llvm::is_contained({Write, OpenText, Append, ScanStream, Token}, Called))
    return 0b10;
  if (Called == NextOption)
    return 0b1100;
  return Called == Scan || Called == Open ? 0b11 : Called == ParseNumber;
}

Value emitRoutine(Lowering &Lowerer, llvm::StringRef Name, RoutineCall Wanted) {
  ir::Stmt &Made = Lowerer.emit(ir::StmtKind::TextCall, std::move(Wanted.Arguments));
  Made.Number = static_cast<int64_t>(Wanted.Called);
  Made.Text = intern(Name);
  Made.ReadOnly = readOnlyArguments(Wanted.Called);
  Value Result =
      Wanted.Result.Kind == ir::TypeKind::None ? Value() : Lowerer.resultOf(Made, Wanted.Result);
  if (Wanted.Then)
    Made.Body = Lowerer.build([&] { Wanted.Then(Result); });
  Made.Other = Lowerer.build(Wanted.Otherwise);
  return Result;
}

static ir::Stmt &callsLibrary(Lowering &Lowerer, llvm::StringRef Name, std::vector<Value> Touched) {
  return Lowerer.opaque(ir::Obstacle::HostLibrary, "calls the library function '" + Name + "'",
                        std::move(Touched));
}

Value emitQuery(Lowering &Lowerer, llvm::StringRef Name, Routine Called, ir::Type Result,
                std::vector<Value> Arguments) {
  for (Value &Argument : Arguments)
    Argument = Lowerer.save(std::move(Argument));
  return emitRoutine(Lowerer, Name, {Called, Arguments, Result, [&] {
                                       callsLibrary(Lowerer, Name, Arguments).ReadOnly =
                                           readOnlyArguments(Called);
                                     }});
}

Value textLength(Lowering &Lowerer, const Value &Text) {
  if (Text.Kind == ir::ValueKind::String)
    return ir::integer(std::ssize(Text.Text.split('\0').first));
  return emitQuery(Lowerer, "strlen", Routine::Length, ir::SizeType, {Text});
}

Value compareTexts(Lowering &Lowerer, const Value &Left, const Value &Right, const Value &Limit) {
  return emitQuery(Lowerer, "strcmp", Routine::Compare, ir::IntType,
                   {Left, Right, Limit, ir::integer(0)});
}

void writeText(Lowering &Lowerer, const Value &Buffer, const Value &Text, const Value &Bytes) {
  emitRoutine(Lowerer, "strcpy", {Routine::Write, {Buffer, Text, Bytes, ir::integer(1)}, {}, [&] {
                                    callsLibrary(Lowerer, "strcpy", {Buffer});
                                  }});
}

} // namespace offload::frontend::models::libc
