#include "analyzer/frontend/models/stdlib/Strings.h"
#include "analyzer/frontend/models/stdlib/Vector.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

namespace {

Value textSlot(const Value &String) { return ir::slot(String, "c_str()"); }
Value textIn(const Value &String) { return ir::load(textSlot(String), ir::PointerType); }

Value lengthOf(Lowering &Lowerer, const Value &Text) {
  if (Text.Kind == ir::ValueKind::String)
    return ir::integer(static_cast<int64_t>(Text.Text.split('\0').first.size()));
  return Lowerer.textCall("strlen", ir::SizeType, {Text});
}

void setText(Lowering &Lowerer, const Value &Place, const Value &Text) {
  setElements(Lowerer, Place, Text, lengthOf(Lowerer, Text));
  Lowerer.assign(textSlot(Place), Text);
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
  return comparison(Site, Site.Lowerer.textCall("strcmp", ir::IntType, {Left, Right}),
                    ir::integer(0, ir::IntType));
}

Outcome compareWith(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Right = Site.size() == 1 ? textOf(Site, 0) : Value();
  if (!Right)
    return std::nullopt;
  if (Site.name() == "compare")
    return Lowerer.textCall("strcmp", ir::IntType, {textIn(Site.self()), Right});
  const Value Length = lengthOf(Lowerer, Right);
  return compare(ir::Op::Equal,
                 Lowerer.textCall("strncmp", ir::IntType, {textIn(Site.self()), Right, Length}),
                 ir::integer(0, ir::IntType));
}

Outcome tail(Call &Site) {
  if (Site.isDefault(0) || !Site.isDefault(1))
    return std::nullopt;
  setText(Site.Lowerer, Site.result(),
          Site.Lowerer.save(ir::index(textIn(Site.self()), countOf(Site, 0), ir::integer(1))));
  return Nothing;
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
  if (!cast<CXXMethodDecl>(Site.Callee)->isConst())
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

Value textOf(Call &Site, size_t Index) {
  const QualType Ty = Site.type(Index);
  if (isString(Ty))
    return Site.Lowerer.save(textIn(Site.address(Index)));
  const bool IsText = (Ty->isPointerType() || Ty->isArrayType()) &&
                      Ty->getPointeeOrArrayElementType()->isCharType();
  return IsText ? Site.scalar(Index) : Value();
}

void setUnknownText(Lowering &Lowerer, const Value &Place) {
  const Value Count = Lowerer.save(ir::unknown(ir::SizeType));
  setElements(Lowerer, Place, Lowerer.allocate(Count), Count);
  Lowerer.assign(textSlot(Place), ir::unknown(ir::PointerType));
}

Value parseNumber(Lowering &Lowerer, Value Text, ir::Type Ty, Value Base) {
  if (Ty.isFloating())
    return Lowerer.textCall("atof", Ty, {std::move(Text)});
  return Lowerer.textCall("stoll", Ty,
                          {std::move(Text), ir::integer(0, ir::PointerType), std::move(Base)});
}

void addStrings(Registry &Into) {
  const std::array<llvm::StringRef, 2> Classes{"std::basic_string", "std::basic_string_view"};
  Into.addMembers(Classes, {"operator[]", "at", "data", "begin", "rbegin", "front", "back"},
                  forgetText);
  addElementAccess(Into, Classes);
  Into.Expressions.emplace_back(readCharacter);
  Into.addMembers(Classes, {"basic_string", "basic_string_view", "operator=", "assign"}, set);
  Into.addMembers(Classes, {"c_str"}, [](Call &Site) { return textIn(Site.self()); });
  Into.addMembers(Classes, {"operator cast"}, [](Call &Site) {
    const Value Self = Site.self();
    setElements(Site.Lowerer, Site.result(), dataOf(Site.Lowerer, Self),
                sizeOf(Site.Lowerer, Self));
    Site.Lowerer.assign(textSlot(Site.result()), textIn(Self));
    return Nothing;
  });
  Into.addMembers(Classes, {"compare", "starts_with"}, compareWith);
  Into.addMembers(Classes, {"substr"}, tail);
  Into.add("std::basic_string::resize", resize);
  Into.addMembers(Classes, {"*"}, other);
  addEachIn(Into, "std",
            "operator== operator!= operator< operator<= operator> operator>= operator<=>",
            compareTexts);
  addEachIn(Into, "std", "operator+ to_string format",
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
    return parseNumber(Site.Lowerer, Text, Site.Lowerer.typeOf(Site.resultType()),
                       Site.size() == 3 ? Site.scalar(2) : Value());
  });
}

} // namespace offload::frontend::models::stdlib
