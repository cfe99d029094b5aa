#include "analyzer/frontend/models/stdlib/Strings.h"
#include "analyzer/frontend/models/libc/Routines.h"
#include "analyzer/frontend/models/stdlib/Vector.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Routine;
using ir::Value;
using libc::emitRoutine;
using libc::none;

namespace {

Value textSlot(const Value &String) { return ir::slot(String, "c_str()"); }
Value textIn(const Value &String) { return ir::load(textSlot(String), ir::PointerType); }

/// The same, for a string whose characters may have been written one by one.
Value presentText(Lowering &Lowerer, const Value &String) {
  emitRoutine(Lowerer, "c_str", {Routine::Reread, {String}});
  return Lowerer.save(textIn(String));
}

/// A device has no strings, but they are no part of a loop's data either.
void keepOnHost(Call &Site) {
  Site.Lowerer.opaque(ir::Obstacle::HostLibrary, "works on a std::string ('" + Site.name() + "')");
}

/// Anything else that a string does: it may change its text, or give a new one.
Outcome other(Call &Site) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
  if (isa<CXXDestructorDecl>(Site.Callee) || Site.name() == "reserve")
    return Nothing;
  keepOnHost(Site);
  if (Site.hasSelf() && !Method->isConst()) {
    setUnknownText(Site.Lowerer, Site.self());
    if (Site.resultType()->isReferenceType())
      return Site.self();
  }
  if (!isString(Site.resultType()))
    return Site.unknownResult();
  setUnknownText(Site.Lowerer, Site.result());
  return Nothing;
}

void copyString(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value From = Site.address(0), Self = Site.self(),
              Count = Lowerer.save(sizeOf(Lowerer, From));
  const bool Shares = isMovedFrom(Site, 0) || apiName(ownerOf(Site)) == "std::basic_string_view";
  const Value Bytes = Count * Lowerer.sizeOf(typeArgument(ownerOf(Site)));
  const Value First = Lowerer.save(Shares ? dataOf(Lowerer, From) : Lowerer.allocate(Bytes));
  if (!Shares)
    Lowerer.copy(First, dataOf(Lowerer, From), Bytes);
  setElements(Lowerer, Self, First, Count);
  Lowerer.assign(textSlot(Self), textIn(From));
}

/// A constructor or an assignment.
Outcome set(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (Site.isDefault(0)) {
    setText(Lowerer, Site.self(), ir::stringConstant(""));
  } else if (Site.isDefault(1) && isString(Site.type(0))) {
    copyString(Site);
  } else if (const Value Text = Site.isDefault(1) ? textOf(Site, 0) : Value()) {
    setText(Lowerer, Site.self(), Text);
  } else if (Site.size() >= 2 && Site.type(0)->isIntegerType()) {
    const Value Bytes = countOf(Site, 0) * Lowerer.sizeOf(typeArgument(ownerOf(Site)));
    setElements(Lowerer, Site.self(), Lowerer.allocate(Bytes), countOf(Site, 0));
    Lowerer.fill(dataOf(Lowerer, Site.self()), Bytes, ir::unknown(ir::IntType));
    Lowerer.assign(textSlot(Site.self()), ir::unknown(ir::PointerType));
  } else {
    return std::nullopt;
  }
  return Site.self();
}

Outcome compareTexts(Call &Site) {
  if (Site.size() != 2 || (!isString(Site.type(0)) && !isString(Site.type(1))))
    return std::nullopt;
  const Value Left = textOf(Site, 0), Right = textOf(Site, 1);
  if (!Left || !Right || !Site.resultType()->isBooleanType())
    return other(Site);
  return comparison(Site, libc::compareTexts(Site.Lowerer, Left, Right),
                    ir::integer(0, ir::IntType));
}

Outcome compareWith(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Right = Site.size() == 1 ? textOf(Site, 0) : Value();
  if (!Right)
    return std::nullopt;
  const Value Left = presentText(Lowerer, Site.self());
  if (Site.name() == "compare")
    return libc::compareTexts(Lowerer, Left, Right);
  const Value Length = libc::textLength(Lowerer, Right);
  return compare(ir::Op::Equal, libc::compareTexts(Lowerer, Left, Right, Length),
                 ir::integer(0, ir::IntType));
}

/// Argument \p Index as a position or a length.
Value countOr(Call &Site, size_t Index, const Value &Default) {
  return Site.isDefault(Index) ? Default : Site.Lowerer.save(countOf(Site, Index));
}

/// Argument \p Index, if it is a text or a character.
Value pieceOf(Call &Site, size_t Index) {
  return Site.type(Index)->isCharType() ? Site.scalar(Index) : textOf(Site, Index);
}

/// Makes the string at \p Place the text that \p Called gives.
void setComputed(Call &Site, const Value &Place, Routine Called, std::vector<Value> Arguments) {
  emitRoutine(Site.Lowerer, Site.name(),
              {Called, std::move(Arguments), ir::PointerType, [&] { other(Site); },
               [&](const Value &Text) { setText(Site.Lowerer, Place, Text); }});
}

Outcome substring(Call &Site) {
  const Value Text = presentText(Site.Lowerer, Site.self());
  if (!Site.isDefault(0) && Site.isDefault(1))
    setText(Site.Lowerer, Site.result(),
            Site.Lowerer.save(ir::index(Text, countOf(Site, 0), ir::integer(1))));
  else
    setComputed(Site, Site.result(), Routine::Slice,
                {Text, countOr(Site, 0, ir::integer(0)), countOr(Site, 1, none())});
  return Nothing;
}

/// string(text, length) and string(string, position, length).
Outcome setToPart(Call &Site) {
  if (Site.isDefault(1) || !Site.type(1)->isIntegerType())
    return std::nullopt;
  const Value Text = textOf(Site, 0);
  if (!Text)
    return std::nullopt;
  const bool HasPosition = isString(Site.type(0));
  const bool HasLength = Site.size() > 2 && Site.type(2)->isIntegerType();
  const Value First = countOr(Site, 1, none());
  setComputed(Site, Site.self(), Routine::Slice,
              {Text, HasPosition ? First : ir::integer(0),
               !HasPosition ? First
               : HasLength  ? countOr(Site, 2, none())
                            : none()});
  return Site.self();
}

/// append, insert, erase, replace and their kin, where they take positions and not iterators.
Outcome splice(Call &Site) {
  const llvm::StringRef Name = Site.name();
  const size_t Counts = Name == "insert" ? 1 : Name == "erase" || Name == "replace" ? 2 : 0;
  const bool Inserts = Name != "erase" && Name != "clear";
  if (Site.size() != Counts + Inserts || (Counts > 0 && !Site.type(0)->isIntegerType()))
    return std::nullopt;
  Value Self = Site.self(), Zero = ir::integer(0);
  const Value Piece = Inserts ? pieceOf(Site, Counts) : ir::stringConstant("");
  if (!Piece)
    return std::nullopt;
  setComputed(Site, Self, Routine::Splice,
              {Name == "clear" ? Piece : presentText(Site.Lowerer, Self),
               Counts > 0 ? countOr(Site, 0, Zero) : none(),
               Counts > 1 ? countOr(Site, 1, none()) : Zero, Piece});
  return Self;
}

/// operator+ and to_string.
Outcome join(Call &Site) {
  if (!isString(Site.resultType()))
    return std::nullopt;
  const bool OfNumber = Site.name() == "to_string";
  const Value Left = OfNumber ? ir::stringConstant("") : textOf(Site, 0);
  const Value Right = !OfNumber                       ? pieceOf(Site, 1)
                      : Site.type(0)->isIntegerType() ? Site.scalar(0)
                                                      : Value();
  if (!Left || !Right)
    return other(Site);
  setComputed(Site, Site.result(), Routine::Splice, {Left, none(), ir::integer(0), Right});
  return Nothing;
}

Model search(int How) {
  return [How](Call &Site) -> Outcome {
    const Value Wanted = Site.size() == 2 ? pieceOf(Site, 0) : Value();
    if (!Wanted)
      return std::nullopt;
    return emitRoutine(
        Site.Lowerer, Site.name(),
        {Routine::Find,
         {presentText(Site.Lowerer, Site.self()), Wanted,
          countOr(Site, 1, How & ir::Backward ? none() : ir::integer(0)), ir::integer(How)},
         Site.Lowerer.typeOf(Site.resultType()),
         [&] { keepOnHost(Site); }});
  };
}

Outcome resize(Call &Site) {
  Vector Own(Site);
  const Value Old = Own.size(), Count = Site.Lowerer.save(countOf(Site, 0));
  Own.resize(Count);
  Own.repeat(Old, Count - Old, operandsFrom(Site, 1));
  Site.Lowerer.assign(textSlot(Site.self()), ir::unknown(ir::PointerType));
  return Nothing;
}

/// Whoever can write the characters may change the text.
Outcome forgetText(Call &Site) {
  if (cast<CXXMethodDecl>(Site.Callee)->isConst())
    return std::nullopt;
  emitRoutine(Site.Lowerer, Site.name(), {Routine::Unshare, {Site.self()}});
  Site.Lowerer.assign(textSlot(Site.self()), ir::unknown(ir::PointerType));
  return std::nullopt;
}

/// `s[i]` that is only read leaves the text known.
Outcome readCharacter(Lowering &Lowerer, const clang::Expr &Source) {
  const auto *Cast = dyn_cast<ImplicitCastExpr>(&Source);
  const auto *Element = Cast && Cast->getCastKind() == CK_LValueToRValue
                            ? dyn_cast<CXXOperatorCallExpr>(Cast->getSubExpr()->IgnoreParens())
                            : nullptr;
  if (!Element || Element->getOperator() != OO_Subscript ||
      !Source.getType()->isAnyCharacterType() || !isString(Element->getArg(0)->getType()))
    return std::nullopt;
  const Value First = Lowerer.save(dataOf(Lowerer, Lowerer.place(Element->getArg(0))));
  return ir::load(
      ir::index(First, Lowerer.value(Element->getArg(1)), Lowerer.sizeOf(Source.getType())),
      Lowerer.typeOf(Source.getType()), Lowerer.at(Source));
}

} // namespace

bool isString(QualType Ty) {
  return llvm::is_contained({"std::basic_string", "std::basic_string_view"}, apiName(Ty));
}

void setText(Lowering &Lowerer, const Value &Place, const Value &Text) {
  setElements(Lowerer, Place, Text, libc::textLength(Lowerer, Text));
  Lowerer.assign(textSlot(Place), Text);
}

Value textOf(Call &Site, size_t Index) {
  const QualType Ty = Site.type(Index);
  if (isString(Ty))
    return presentText(Site.Lowerer, Site.address(Index));
  const bool IsText = (Ty->isPointerType() || Ty->isArrayType()) &&
                      Ty->getPointeeOrArrayElementType()->isCharType();
  return IsText ? Site.scalar(Index) : Value();
}

void setUnknownText(Lowering &Lowerer, const Value &Place) {
  const Value Count = Lowerer.save(ir::unknown(ir::SizeType));
  setElements(Lowerer, Place, Lowerer.allocate(Count), Count);
  Lowerer.assign(textSlot(Place), ir::unknown(ir::PointerType));
}

void addStrings(Registry &Into) {
  const std::array<llvm::StringRef, 2> Classes{"std::basic_string", "std::basic_string_view"};
  Into.addMembers(Classes,
                  {"operator[]", "at", "data", "begin", "end", "rbegin", "rend", "front", "back"},
                  forgetText);
  addElementAccess(Into, Classes);
  Into.Expressions.emplace_back(readCharacter);
  Into.addMembers(Classes, {"basic_string", "basic_string_view", "operator=", "assign"}, set);
  Into.addMembers(Classes, {"c_str"},
                  [](Call &Site) { return presentText(Site.Lowerer, Site.self()); });
  Into.addMembers(Classes, {"operator cast"}, [](Call &Site) {
    const Value Self = Site.self();
    setElements(Site.Lowerer, Site.result(), dataOf(Site.Lowerer, Self),
                sizeOf(Site.Lowerer, Self));
    Site.Lowerer.assign(textSlot(Site.result()), textIn(Self));
    return Nothing;
  });
  Into.addMembers(Classes, {"compare", "starts_with"}, compareWith);
  Into.addMembers(Classes, {"substr"}, substring);
  Into.addMembers(Classes, {"basic_string", "assign"}, setToPart);
  Into.addMembers(Classes,
                  {"append", "operator+=", "push_back", "insert", "erase", "replace", "clear"},
                  splice);
  Into.addMembers(Classes, {"find"}, search(0));
  Into.addMembers(Classes, {"rfind"}, search(ir::Backward));
  Into.addMembers(Classes, {"find_first_of"}, search(ir::AnyOf));
  Into.addMembers(Classes, {"find_last_of"}, search(ir::AnyOf | ir::Backward));
  Into.addMembers(Classes, {"find_first_not_of"}, search(ir::NoneOf));
  Into.addMembers(Classes, {"find_last_not_of"}, search(ir::NoneOf | ir::Backward));
  addEachIn(Into, "std", "operator+ to_string", join);
  Into.add("std::basic_string::resize", resize);
  Into.addMembers(Classes, {"*"}, other);
  addEachIn(Into, "std",
            "operator== operator!= operator< operator<= operator> operator>= operator<=>",
            compareTexts);
  addEachIn(Into, "std", "format",
            [](Call &Site) { return isString(Site.resultType()) ? other(Site) : std::nullopt; });
  addEachIn(Into, "std", R"(operator""s operator""sv)", [](Call &Site) -> Outcome {
    if (!isString(Site.resultType()))
      return std::nullopt;
    const Value Text = Site.scalar(0);
    setElements(Site.Lowerer, Site.result(), Text, countOf(Site, 1));
    // Texts are compared as C strings, which would end at a NUL.
    Site.Lowerer.assign(textSlot(Site.result()),
                        Text.Text.contains('\0') ? ir::unknown(ir::PointerType) : Text);
    return Nothing;
  });
  addEachIn(Into, "std", "stoi stol stoll stoul stoull stof stod stold", [](Call &Site) {
    const Value Text = textOf(Site, 0);
    if (!Site.isDefault(1) && Site.expression(1) &&
        !Site.expression(1)->isNullPointerConstant(Site.Lowerer.context(),
                                                   clang::Expr::NPC_ValueDependentIsNull))
      Site.Lowerer.assign(Site.scalar(1), ir::unknown(ir::SizeType));
    return libc::emitQuery(
        Site.Lowerer, Site.name(), Routine::ParseNumber, Site.Lowerer.typeOf(Site.resultType()),
        {Text ? Text : ir::unknown(ir::PointerType), ir::integer(0, ir::PointerType),
         Site.size() == 3 ? Site.scalar(2) : ir::integer(10), ir::integer(1)});
  });
}

} // namespace offload::frontend::models::stdlib
