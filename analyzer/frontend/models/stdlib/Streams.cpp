// Streams block offloading, but only read() and write() touch arrays.

#include "analyzer/frontend/models/libc/Libc.h"
#include "analyzer/frontend/models/stdlib/Strings.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;
using libc::doesInputOutput;

namespace {

bool isStream(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && !Class->forallBases([](const CXXRecordDecl *Base) {
    return Base->getName() != "ios_base";
  });
}

/// What a string stream has left to read.
Value pendingText(const Value &Stream) { return ir::slot(Stream, "str()"); }

/// The stream and the one other operand of `<<` or `>>`, as a member or not.
struct Operands {
  Value Stream;
  size_t Other = 0;
  bool OfString = false;
};

std::optional<Operands> operandsOf(Call &Site) {
  if (Site.size() != (Site.hasSelf() ? 1 : 2))
    return std::nullopt;
  const QualType Ty = Site.hasSelf() ? Site.selfType() : writtenType(Site, 0);
  if (!isStream(Ty))
    return std::nullopt;
  return Operands{Site.hasSelf() ? Site.self() : Site.address(0), Site.size() - 1,
                  apiName(Ty).ends_with("stringstream")};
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
  if (Parts->OfString)
    Site.Lowerer.assign(pendingText(Parts->Stream), ir::unknown(ir::PointerType));
  return Parts->Stream;
}

Outcome extract(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const std::optional<Operands> Parts = operandsOf(Site);
  if (!Parts)
    return std::nullopt;
  const QualType Ty = Site.type(Parts->Other);
  doesInputOutput(Site);
  if (isString(Ty)) {
    setUnknownText(Lowerer, Site.address(Parts->Other));
  } else if (Parts->OfString && Ty->isRealType() && !Ty->isAnyCharacterType()) {
    Lowerer.assign(Site.address(Parts->Other),
                   parseNumber(Lowerer, ir::load(pendingText(Parts->Stream), ir::PointerType),
                               Lowerer.typeOf(Ty), ir::integer(10, ir::IntType)));
  } else if (Ty->isArrayType() || (Ty->isPointerType() && !Ty->isFunctionPointerType())) {
    doesInputOutput(Site, {Site.scalar(Parts->Other)});
  } else if (Lowerer.isScalar(Ty) && !Ty->isPointerType()) {
    Lowerer.input(Site.address(Parts->Other), Lowerer.typeOf(Ty));
  }
  if (Parts->OfString)
    Lowerer.assign(pendingText(Parts->Stream), ir::unknown(ir::PointerType));
  return Parts->Stream;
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
  if (Site.hasSelf() && Site.resultType()->isReferenceType())
    return Site.self();
  if (!isString(Site.resultType()))
    return Site.unknownResult();
  setUnknownText(Lowerer, Site.result());
  return Nothing;
}

/// The constructor of a string stream, or its str(text).
Outcome startText(Call &Site) {
  if (Site.isDefault(0) && Site.name() == "str")
    return std::nullopt;
  const Value Text = Site.isDefault(0) ? Value() : textOf(Site, 0);
  doesInputOutput(Site);
  Site.Lowerer.assign(pendingText(Site.self()), Text ? Text : ir::unknown(ir::PointerType));
  return Nothing;
}

/// As for fread, all of a block is taken to arrive.
Outcome moveBlock(Call &Site) {
  Value Self = Site.self(), Buffer = Site.scalar(0), Bytes = countOf(Site, 1);
  doesInputOutput(Site);
  if (Site.name() == "read")
    Site.Lowerer.fill(Buffer, Bytes, ir::unknown(ir::IntType));
  else
    Site.Lowerer.read(Buffer, Bytes);
  return Self;
}

} // namespace

void addStreams(Registry &Into) {
  addEachIn(Into, "std", "operator<< basic_ostream::operator<<", insert);
  addEachIn(Into, "std", "operator>> basic_istream::operator>>", extract);
  addEachIn(Into, "std", "basic_istream::read basic_ostream::write", moveBlock);
  addEachIn(Into, "std",
            "basic_istringstream::basic_istringstream basic_istringstream::str "
            "basic_stringstream::basic_stringstream basic_stringstream::str",
            startText);
  // Failing to open a file is an error exit.
  addEachIn(Into, "std", "basic_ifstream::is_open basic_ofstream::is_open basic_fstream::is_open",
            [](Call &) { return ir::integer(1, ir::BoolType); });
  Into.add("std::getline", [](Call &Site) {
    Value Stream = Site.address(0);
    doesInputOutput(Site);
    setUnknownText(Site.Lowerer, Site.address(1));
    return Stream;
  });
  addEachIn(Into, "std",
            "ios_base::* basic_ios::* basic_ostream::* basic_istream::* basic_streambuf::* fpos::* "
            "ostream_iterator::ostream_iterator endl flush print println",
            member);
  // These would be tried first for the members that their classes inherit, too.
  addEachIn(Into, "std",
            "basic_ofstream::* basic_ifstream::* basic_fstream::* basic_ostringstream::* "
            "basic_istringstream::* basic_stringstream::* basic_iostream::*",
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
