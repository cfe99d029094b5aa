// Streams block offloading, but only read() and write() touch arrays.

#include "analyzer/frontend/models/libc/Libc.h"
#include "analyzer/frontend/models/libc/Routines.h"
#include "analyzer/frontend/models/stdlib/Sequence.h"
#include "analyzer/frontend/models/stdlib/Strings.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Routine;
using ir::Value;
using libc::doesInputOutput;
using libc::emitRoutine;
using libc::none;

namespace {

bool isStream(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && !Class->forallBases([](const CXXRecordDecl *Base) {
    return Base->getName() != "ios_base";
  });
}

/// Says that \p Site does something to \p Stream that the start-up interpreter does not follow.
void lose(Call &Site, const Value &Stream) {
  emitRoutine(Site.Lowerer, Site.name(), {Routine::LoseStream, {Stream}});
}

/// Whether a chain of `<<` starts at a stream, such as std::cout, from which nothing is read back.
bool isOnlyWritten(const clang::Expr *Chain) {
  while (const auto *Link = dyn_cast_or_null<CXXOperatorCallExpr>(Chain))
    Chain = Link->getArg(0)->IgnoreParenImpCasts();
  const auto *Variable = dyn_cast_or_null<DeclRefExpr>(Chain);
  return Variable && !Variable->getDecl()->getType()->isReferenceType() &&
         !apiName(Variable->getType()).ends_with("stringstream");
}

/// The stream and the one other operand of `<<` or `>>`, as a member or not.
struct Operands {
  Value Stream;
  size_t Other = 0;
};

std::optional<Operands> operandsOf(Call &Site) {
  if (Site.size() != (Site.hasSelf() ? 1 : 2))
    return std::nullopt;
  const QualType Ty = Site.hasSelf() ? Site.selfType() : writtenType(Site, 0);
  if (!isStream(Ty))
    return std::nullopt;
  return Operands{Site.hasSelf() ? Site.self() : Site.address(0), Site.size() - 1};
}

Outcome insert(Call &Site) {
  const std::optional<Operands> Parts = operandsOf(Site);
  if (!Parts)
    return std::nullopt;
  const QualType Ty = Site.type(Parts->Other);
  std::vector<Value> Printed;
  if (Site.Lowerer.isScalar(Ty) && !Site.Lowerer.typeOf(Ty).isPointer())
    Printed.push_back(Site.scalar(Parts->Other));
  doesInputOutput(Site, std::move(Printed));
  if (isOnlyWritten(Site.Source))
    return Parts->Stream;
  if (const Value Piece = Ty->isRealType() ? Site.scalar(Parts->Other) : textOf(Site, Parts->Other))
    emitRoutine(Site.Lowerer, Site.name(), {Routine::Append, {Parts->Stream, Piece}});
  else
    lose(Site, Parts->Stream);
  return Parts->Stream;
}

/// Reads a word or a line into argument \p Index, which is a string or a buffer.
void readText(Call &Site, size_t Index, Routine Called, std::vector<Value> Arguments) {
  Lowering &Lowerer = Site.Lowerer;
  const bool IsString = isString(Site.type(Index));
  const Value Place = IsString ? Site.address(Index) : Site.scalar(Index);
  auto Otherwise = [&] {
    if (IsString)
      setUnknownText(Lowerer, Place);
    else
      doesInputOutput(Site, {Place});
  };
  auto Then = [&](const Value &Text) {
    Lowerer.branch(Lowerer.convert(Text, ir::BoolType), [&] {
      if (IsString)
        setText(Lowerer, Place, Text);
      else
        libc::writeText(Lowerer, Place, Text);
    });
  };
  emitRoutine(Lowerer, Site.name(),
              {Called, std::move(Arguments), ir::PointerType, Otherwise, Then});
}

Outcome extract(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const std::optional<Operands> Parts = operandsOf(Site);
  if (!Parts)
    return std::nullopt;
  const QualType Ty = Site.type(Parts->Other);
  doesInputOutput(Site);
  if (isString(Ty) || Ty->isArrayType() || (Ty->isPointerType() && !Ty->isFunctionPointerType())) {
    readText(Site, Parts->Other, Routine::ReadWord, {Parts->Stream});
  } else if (Lowerer.isScalar(Ty) && !Ty->isPointerType()) {
    const Value Place = Site.address(Parts->Other);
    emitRoutine(Lowerer, Site.name(),
                {Ty->isRealType() ? Routine::ReadScalar : Routine::LoseStream,
                 {Parts->Stream, Place},
                 Lowerer.typeOf(Ty),
                 [&] { Lowerer.input(Place, Lowerer.typeOf(Ty)); }});
  } else {
    lose(Site, Parts->Stream);
  }
  return Parts->Stream;
}

/// getline, as a member for a buffer or as a function for a string.
Outcome readLine(Call &Site) {
  const bool IsMember = Site.hasSelf();
  Value Stream = IsMember ? Site.self() : Site.address(0);
  const Value Delimiter = Site.size() == 3 ? Site.scalar(2) : ir::integer('\n');
  const Value Limit = IsMember ? countOf(Site, 1) - ir::integer(1) : none();
  doesInputOutput(Site);
  readText(Site, IsMember ? 0 : 1, Routine::ReadLine, {Stream, Delimiter, Limit, ir::integer(0)});
  return Stream;
}

/// A member that is the routine \p Called on its stream and \p Arguments.
Value onSelf(Call &Site, Routine Called, std::vector<Value> Arguments = {}) {
  Arguments.insert(Arguments.begin(), Site.self());
  doesInputOutput(Site);
  const bool GivesSelf = Site.resultType()->isReferenceType();
  Value Result = emitRoutine(Site.Lowerer, Site.name(),
                             {Called, std::move(Arguments),
                              GivesSelf ? ir::Type() : Site.Lowerer.typeOf(Site.resultType())});
  return GivesSelf ? Site.self() : Result;
}

Model hasState(int Bits, bool Wanted) {
  return [Bits, Wanted](Call &Site) {
    Value Has = onSelf(Site, Routine::HasState, {ir::integer(Bits)});
    return Wanted ? Has : ir::derived(ir::Op::Not, ir::BoolType, {Has});
  };
}

std::optional<int64_t> constantArgument(Call &Site, size_t Index) {
  const clang::Expr *Written = Site.expression(Index);
  clang::Expr::EvalResult Result;
  if (!Written ||
      !Written->IgnoreUnlessSpelledInSource()->EvaluateAsInt(Result, Site.Lowerer.context()))
    return std::nullopt;
  return Result.Val.getInt().tryExtValue();
}

Outcome seek(Call &Site) {
  const Value Zero = ir::integer(0);
  if (Site.name() != "seekg")
    return onSelf(Site, Routine::Seek, {ir::integer(-1), ir::integer(SEEK_CUR), Zero});
  if (Site.size() == 2)
    return onSelf(Site, Routine::Seek, {Site.scalar(0), Site.scalar(1), Zero});
  const std::optional<int64_t> Position = constantArgument(Site, 0);
  return Position ? Outcome(onSelf(Site, Routine::Seek, {ir::integer(*Position), Zero, Zero}))
                  : std::nullopt;
}

/// The constructor of a file stream, or its open().
Outcome open(Call &Site) {
  constexpr int64_t Binary = 4, In = 8, Out = 16; // The same in libstdc++ and libc++.
  const Value Name = Site.size() == 2 ? textOf(Site, 0) : Value();
  if (!Name)
    return std::nullopt;
  const std::string Class = apiName(ownerOf(Site));
  const int64_t Mode = Site.isDefault(1) ? In : constantArgument(Site, 1).value_or(Out);
  const bool Reads = Class != "std::basic_ofstream" && (Mode & ~(In | Binary)) == 0;
  doesInputOutput(Site);
  emitRoutine(Site.Lowerer, Site.name(),
              {Routine::Open, {Name, ir::stringConstant(Reads ? "r" : "w"), Site.self()}});
  return Nothing;
}

Outcome member(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (isa<CXXDestructorDecl>(Site.Callee))
    return Nothing;
  std::vector<Value> Written;
  for (size_t Index = 0; Index < std::min<size_t>(Site.size(), Site.Callee->getNumParams());
       ++Index) {
    const QualType Ty = Site.Callee->getParamDecl(Index)->getType();
    if (!Ty->getPointeeType().isNull() && !pointsToConstant(Ty) &&
        Ty->getPointeeType()->isAnyCharacterType())
      Written.push_back(Site.operand(Index).Val);
  }
  doesInputOutput(Site, std::move(Written));
  if (Site.hasSelf() && isStream(Site.selfType()) && !cast<CXXMethodDecl>(Site.Callee)->isConst())
    lose(Site, Site.self());
  if (Site.hasSelf() && Site.resultType()->isReferenceType())
    return Site.self();
  if (!isString(Site.resultType()))
    return Site.unknownResult();
  setUnknownText(Lowerer, Site.result());
  return Nothing;
}

/// The constructor of a string stream, or its str().
Outcome streamText(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Self = Site.self();
  if (isString(Site.resultType())) {
    const Value Result = Site.result();
    doesInputOutput(Site);
    emitRoutine(Lowerer, Site.name(),
                {Routine::Contents,
                 {Self},
                 ir::PointerType,
                 [&] { setUnknownText(Lowerer, Result); },
                 [&](const Value &Text) { setText(Lowerer, Result, Text); }});
    return Nothing;
  }
  const Value Text = Site.isDefault(0) ? ir::stringConstant("") : textOf(Site, 0);
  if (!Text || !Site.isDefault(1))
    return std::nullopt;
  doesInputOutput(Site);
  // Giving a stream a new text does not clear its state.
  emitRoutine(Lowerer, Site.name(),
              {Routine::OpenText, {Self, Text, ir::integer(Site.name() == "str")}});
  return Nothing;
}

/// As for fread, all of a block is taken to arrive.
Outcome moveBlock(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  Value Self = Site.self(), Buffer = Site.scalar(0), Bytes = Lowerer.save(countOf(Site, 1));
  doesInputOutput(Site);
  if (Site.name() == "read") {
    emitRoutine(Lowerer, Site.name(),
                {Routine::ReadBlock, {Self, Buffer, ir::integer(1), Bytes}, {}, [&] {
                   Lowerer.fill(Buffer, Bytes, ir::unknown(ir::IntType));
                 }});
  } else {
    Lowerer.read(Buffer, Bytes);
    lose(Site, Self);
  }
  return Self;
}

Value streamSlot(const Value &Iterator) { return ir::slot(Iterator, "stream"); }

/// The iterator only remembers its stream. Its first read is left to readAll.
Outcome makeInputIterator(Call &Site) {
  Value Stream = ir::integer(0, ir::PointerType);
  if (Site.size() == 1)
    Stream = isStream(Site.type(0)) ? Site.address(0)
                                    : ir::load(streamSlot(Site.address(0)), ir::PointerType);
  Site.Lowerer.assign(streamSlot(Site.self()), Stream);
  return Nothing;
}

Outcome copyFromStream(Call &Site) {
  if (Site.size() != 3 || apiName(Site.type(0)) != "std::istream_iterator" ||
      apiName(Site.type(2)) != "std::back_insert_iterator")
    return std::nullopt;
  const std::optional<Sequence> To = readSequence(Site, Site.operand(2));
  if (!To || !readAll(Site, 0, [] {}, [&](const Operand &Item) { To->Write({}, Item); }))
    return std::nullopt;
  return Site.unknownResult();
}

void addInputMembers(Registry &Into) {
  addEachIn(Into, "std", "getline basic_istream::getline", readLine);
  addEachIn(Into, "std::basic_istream", "seekg unget putback", seek);
  addEachIn(Into, "std::basic_istream", "peek get", [](Call &Site) -> Outcome {
    if (Site.size() != 0)
      return std::nullopt;
    return onSelf(Site, Routine::ReadCharacter, {ir::integer(Site.name() == "get")});
  });
  Into.add("std::basic_istream::ignore", [](Call &Site) {
    return onSelf(Site, Routine::ReadLine,
                  {Site.isDefault(1) ? none() : Site.scalar(1),
                   Site.isDefault(0) ? ir::integer(1) : countOf(Site, 0), ir::integer(1)});
  });
  Into.add("std::basic_ios::good", hasState(ir::AtEnd | ir::Failed, false));
  Into.add("std::basic_ios::eof", hasState(ir::AtEnd, true));
  Into.add("std::basic_ios::bad", hasState(0, true));
  Into.add({"std::basic_ios::fail", "std::basic_ios::operator!"}, hasState(ir::Failed, true));
  Into.add("std::basic_ios::operator cast", hasState(ir::Failed, false));
  Into.add("std::basic_ios::clear", [](Call &Site) {
    return Site.isDefault(0) ? Outcome(onSelf(Site, Routine::ClearState)) : std::nullopt;
  });
}

} // namespace

bool readAll(Call &Site, size_t First, llvm::function_ref<void()> Before,
             llvm::function_ref<void(const Operand &)> Take) {
  Lowering &Lowerer = Site.Lowerer;
  if (Site.size() < First + 2 || apiName(Site.type(First)) != "std::istream_iterator")
    return false;
  const QualType Ty = typeArgument(Site.type(First));
  if (!isString(Ty) && !Ty->isRealType())
    return false;
  const Value Stream = Lowerer.save(ir::load(streamSlot(Site.address(First)), ir::PointerType));
  Before();
  doesInputOutput(Site);
  const Value Item = Lowerer.temporary(Ty);
  Value Failed;
  ir::Stmts Read = Lowerer.build([&] {
    if (isString(Ty))
      emitRoutine(Lowerer, "operator>>",
                  {Routine::ReadWord,
                   {Stream},
                   ir::PointerType,
                   [&] { setUnknownText(Lowerer, Item); },
                   [&](const Value &Text) {
                     Lowerer.branch(Lowerer.convert(Text, ir::BoolType),
                                    [&] { setText(Lowerer, Item, Text); });
                   }});
    else
      emitRoutine(Lowerer, "operator>>",
                  {Routine::ReadScalar, {Stream, Item}, Lowerer.typeOf(Ty), [&] {
                     Lowerer.input(Item, Lowerer.typeOf(Ty));
                   }});
    Failed = emitRoutine(Lowerer, "fail",
                         {Routine::HasState, {Stream, ir::integer(ir::Failed)}, ir::BoolType});
  });
  ir::Stmts Body = Lowerer.build([&] { Take({Item, Ty, true}); });
  ir::Stmt &Loop =
      Lowerer.emit(ir::StmtKind::Loop, {ir::derived(ir::Op::Not, ir::BoolType, {Failed})});
  Loop.Other = std::move(Read);
  Loop.Body = std::move(Body);
  return true;
}

void addStreams(Registry &Into) {
  Into.add(constructorOf("std::istream_iterator"), makeInputIterator);
  Into.add("std::istream_iterator::~istream_iterator", [](Call &) { return Nothing; });
  Into.add("std::copy", copyFromStream);
  addEachIn(Into, "std", "operator<< basic_ostream::operator<<", insert);
  addEachIn(Into, "std", "operator>> basic_istream::operator>>", extract);
  addEachIn(Into, "std", "basic_istream::read basic_ostream::write", moveBlock);
  for (const char *Class :
       {"std::basic_istringstream", "std::basic_ostringstream", "std::basic_stringstream"})
    Into.add({constructorOf(Class), std::string(Class) + "::str"}, streamText);
  for (const char *Class : {"std::basic_ifstream", "std::basic_ofstream", "std::basic_fstream"})
    Into.add({constructorOf(Class), std::string(Class) + "::open"}, open);
  addEachIn(Into, "std", "basic_ifstream::is_open basic_fstream::is_open", [](Call &Site) {
    return emitRoutine(Site.Lowerer, Site.name(), {Routine::IsOpen, {Site.self()}, ir::BoolType});
  });
  // Failing to create a file is an error exit.
  Into.add("std::basic_ofstream::is_open", [](Call &) { return ir::integer(1, ir::BoolType); });
  addInputMembers(Into);
  addEachIn(Into, "std",
            "ios_base::* basic_ios::* basic_streambuf::* fpos::* "
            "ostream_iterator::ostream_iterator endl flush print println",
            member);
  // These would be tried first for the members that their classes inherit, too.
  addEachIn(Into, "std",
            "basic_ofstream::* basic_ifstream::* basic_fstream::* basic_ostringstream::* "
            "basic_istringstream::* basic_stringstream::* basic_iostream::* "
            "basic_ostream::* basic_istream::*",
            [](Call &Site) {
              const bool IsOwn =
                  !Site.hasSelf() || apiName(ownerOf(Site)) == apiName(Site.selfType());
              return IsOwn ? member(Site) : std::nullopt;
            });
  addReadable(Into, "std", "ostream_iterator::operator= operator<< operator>>");
  addEachIn(Into, "std", "setw setprecision setfill setbase setiosflags resetiosflags",
            [](Call &) { return Nothing; });
}

} // namespace offload::frontend::models::stdlib
