#include "analyzer/frontend/models/stdlib/Strings.h"
#include "analyzer/frontend/models/stdlib/Vector.h"

namespace offload::frontend::models::stdlib {

using namespace clang;
using ir::Value;

namespace {

Value textSlot(const Value &String) { return ir::slot(String, "c_str()"); }
Value textIn(const Value &String) { return ir::load(textSlot(String), ir::PointerType); }

Value lengthOf(Lowering &In, const Value &Text) {
  if (Text.Is == Value::Kind::String)
    return ir::integer(static_cast<int64_t>(Text.Text.split('\0').first.size()));
  return In.textCall("strlen", ir::SizeType, {Text});
}

void setText(Lowering &In, const Value &Place, const Value &Text) {
  setElements(In, Place, Text, lengthOf(In, Text));
  In.assign(textSlot(Place), Text);
}

/// A device has no strings, but they are no part of a loop's data either.
void keepOnHost(Call &Site) {
  Site.In.opaque(ir::Obstacle::HostLibrary, "works on a std::string ('" + Site.name() + "')");
}

/// Anything else that a string does: it may change its text, or give a new one.
Outcome other(Call &Site) {
  const auto *Method = dyn_cast<CXXMethodDecl>(Site.Callee);
  if (isa<CXXDestructorDecl>(Site.Callee) || Site.name() == "reserve")
    return Nothing;
  keepOnHost(Site);
  if (Site.hasSelf() && !Method->isConst()) {
    setUnknownText(Site.In, Site.self());
    if (Site.resultType()->isReferenceType())
      return Site.self();
  }
  if (!isString(Site.resultType()))
    return Site.unknownResult();
  setUnknownText(Site.In, Site.result());
  return Nothing;
}

void copyString(Call &Site) {
  Lowering &In = Site.In;
  const Value From = Site.address(0), Self = Site.self(), Count = In.save(sizeOf(In, From));
  const bool Shares = isMovedFrom(Site, 0) || apiName(ownerOf(Site)) == "std::basic_string_view";
  const Value Bytes = Count * In.sizeOf(typeArgument(ownerOf(Site)));
  const Value First = In.save(Shares ? dataOf(In, From) : In.allocate(Bytes));
  if (!Shares)
    In.copy(First, dataOf(In, From), Bytes);
  setElements(In, Self, First, Count);
  In.assign(textSlot(Self), textIn(From));
}

/// A constructor or an assignment.
Outcome set(Call &Site) {
  Lowering &In = Site.In;
  if (Site.isDefault(0)) {
    setText(In, Site.self(), ir::stringConstant(""));
  } else if (Site.isDefault(1) && isString(Site.type(0))) {
    copyString(Site);
  } else if (const Value Text = Site.isDefault(1) ? textOf(Site, 0) : Value()) {
    setText(In, Site.self(), Text);
  } else if (Site.size() >= 2 && Site.type(0)->isIntegerType()) {
    const Value Bytes = countOf(Site, 0) * In.sizeOf(typeArgument(ownerOf(Site)));
    setElements(In, Site.self(), In.allocate(Bytes), countOf(Site, 0));
    In.fill(dataOf(In, Site.self()), Bytes, ir::unknown(ir::IntType));
    In.assign(textSlot(Site.self()), ir::unknown(ir::PointerType));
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
  return comparison(Site, Site.In.textCall("strcmp", ir::IntType, {Left, Right}),
                    ir::integer(0, ir::IntType));
}

Outcome compareWith(Call &Site) {
  Lowering &In = Site.In;
  const Value Right = Site.size() == 1 ? textOf(Site, 0) : Value();
  if (!Right)
    return std::nullopt;
  if (Site.name() == "compare")
    return In.textCall("strcmp", ir::IntType, {textIn(Site.self()), Right});
  const Value Length = lengthOf(In, Right);
  return compare(ir::Op::Equal,
                 In.textCall("strncmp", ir::IntType, {textIn(Site.self()), Right, Length}),
                 ir::integer(0, ir::IntType));
}

Outcome tail(Call &Site) {
  if (Site.isDefault(0) || !Site.isDefault(1))
    return std::nullopt;
  setText(Site.In, Site.result(),
          Site.In.save(ir::index(textIn(Site.self()), countOf(Site, 0), ir::integer(1))));
  return Nothing;
}

Outcome resize(Call &Site) {
  Vector Own(Site);
  const Value Old = Own.size(), Count = Site.In.save(countOf(Site, 0));
  Own.resize(Count);
  Own.repeat(Old, Count - Old, operandsFrom(Site, 1));
  Site.In.assign(textSlot(Site.self()), ir::unknown(ir::PointerType));
  return Nothing;
}

/// Whoever can write the characters may change the text.
Outcome forgetText(Call &Site) {
  if (!cast<CXXMethodDecl>(Site.Callee)->isConst())
    Site.In.assign(textSlot(Site.self()), ir::unknown(ir::PointerType));
  return std::nullopt;
}

/// `s[i]` that is only read leaves the text known.
Outcome readCharacter(Lowering &In, const clang::Expr &Source) {
  const auto *Cast = dyn_cast<ImplicitCastExpr>(&Source);
  const auto *Element = Cast && Cast->getCastKind() == CK_LValueToRValue
                            ? dyn_cast<CXXOperatorCallExpr>(Cast->getSubExpr()->IgnoreParens())
                            : nullptr;
  if (!Element || Element->getOperator() != OO_Subscript ||
      !Source.getType()->isAnyCharacterType() || !isString(Element->getArg(0)->getType()))
    return std::nullopt;
  const Value First = In.save(dataOf(In, In.place(Element->getArg(0))));
  return ir::load(ir::index(First, In.value(Element->getArg(1)), In.sizeOf(Source.getType())),
                  In.typeOf(Source.getType()), In.at(Source));
}

} // namespace

bool isString(QualType Of) {
  return llvm::is_contained({"std::basic_string", "std::basic_string_view"}, apiName(Of));
}

Value textOf(Call &Site, size_t Index) {
  const QualType Of = Site.type(Index);
  if (isString(Of))
    return Site.In.save(textIn(Site.address(Index)));
  const bool IsText = (Of->isPointerType() || Of->isArrayType()) &&
                      Of->getPointeeOrArrayElementType()->isCharType();
  return IsText ? Site.scalar(Index) : Value();
}

void setUnknownText(Lowering &In, const Value &Place) {
  const Value Count = In.save(ir::unknown(ir::SizeType));
  setElements(In, Place, In.allocate(Count), Count);
  In.assign(textSlot(Place), ir::unknown(ir::PointerType));
}

Value parseNumber(Lowering &In, Value Text, ir::Type Of, Value Base) {
  if (Of.isFloating())
    return In.textCall("atof", Of, {std::move(Text)});
  return In.textCall("stoll", Of,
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
    setElements(Site.In, Site.result(), dataOf(Site.In, Self), sizeOf(Site.In, Self));
    Site.In.assign(textSlot(Site.result()), textIn(Self));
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
    setElements(Site.In, Site.result(), Text, countOf(Site, 1));
    // Texts are compared as C strings, which would end at a NUL.
    Site.In.assign(textSlot(Site.result()),
                   Text.Text.contains('\0') ? ir::unknown(ir::PointerType) : Text);
    return Nothing;
  });
  addEachIn(Into, "std", "stoi stol stoll stoul stoull stof stod stold", [](Call &Site) {
    const Value Text = textOf(Site, 0);
    if (!Site.isDefault(1) && Site.expression(1) &&
        !Site.expression(1)->isNullPointerConstant(Site.In.context(),
                                                   clang::Expr::NPC_ValueDependentIsNull))
      Site.In.assign(Site.scalar(1), ir::unknown(ir::SizeType));
    return parseNumber(Site.In, Text, Site.In.typeOf(Site.resultType()),
                       Site.size() == 3 ? Site.scalar(2) : Value());
  });
}

} // namespace offload::frontend::models::stdlib
