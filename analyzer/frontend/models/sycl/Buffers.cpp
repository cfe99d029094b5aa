// Buffers. Copies of one share its memory, and the last of them writes it back.

#include "analyzer/frontend/models/stdlib/Elements.h"
#include "analyzer/frontend/models/sycl/Sycl.h"

namespace offload::frontend::models::sycl {

using namespace clang;
using ir::Value;
using Phase = ir::MapRequest::Phase;

namespace {

constexpr llvm::StringLiteral HasDestination = "has destination", WritesBack = "writes back",
                              FinalData = "final data", MovedFrom = "moved from";

QualType elementOf(QualType Buffer) { return typeArguments(Buffer).front(); }

Value rangePart(const Value &Place, unsigned Dimension) {
  return ir::slot(Place, Dimension == 0   ? "get_range()[0]"
                         : Dimension == 1 ? "get_range()[1]"
                                          : "get_range()[2]");
}

/// Where a buffer's first values come from.
struct Contents {
  Value Memory; ///< Missing if there is none.
  Point Range;
  bool WritesBack = false;
};

Contents copyOfElements(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value First = Site.scalar(0), Bytes = Lowerer.save(ir::distance(First, Site.scalar(1), 1));
  Contents Given{Lowerer.allocate(Bytes), {Bytes / Lowerer.sizeOf(elementOf(Site.selfType()))}};
  Lowerer.copy(Given.Memory, First, Bytes, Lowerer.typeOf(elementOf(Site.selfType())));
  return Given;
}

std::optional<Contents> contentsOf(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const QualType First = Site.type(0);
  const auto Range = findArgument(Site, "sycl::range");
  if (!Range && givenArguments(Site) > 1 && ASTContext::hasSameUnqualifiedType(First, Site.type(1)))
    return Lowerer.isScalar(First) ? std::optional(copyOfElements(Site)) : std::nullopt;

  if (!Range) {
    const auto Held = stdlib::elementsOf(Lowerer, Site.operand(0));
    if (!Held)
      return std::nullopt;
    return Contents{
        Lowerer.save(Held->First), {Lowerer.save(Held->Count)}, !First.isConstQualified()};
  }
  Contents Given;
  if (First->isPointerType() || First->isArrayType())
    Given = {.Memory = Site.scalar(0), .WritesBack = !pointsToConstant(First)};
  else if (*Range != 0) // A smart pointer.
    Given = {.Memory = Lowerer.save(stdlib::dataOf(Lowerer, Site.address(0))),
             .WritesBack = className(First) == "shared_ptr"};
  Given.Range = pointIn(Lowerer, Site.operand(*Range));
  return Given;
}

void setRange(Lowering &Lowerer, const Value &Place, const Point &Range) {
  for (const auto &[Dimension, Extent] : llvm::enumerate(Range))
    Lowerer.assign(rangePart(Place, Dimension), Extent);
}

void retain(Lowering &Lowerer, const Value &Place) {
  mapBuffer(Lowerer, Place, {.When = Phase::Enter, .Present = true, .Tracked = true});
}

void dropReference(Lowering &Lowerer, const Value &Place) {
  auto Leave = [&](bool From) {
    mapBuffer(Lowerer, Place, {.When = Phase::Exit, .From = From, .Tracked = true});
  };
  Lowerer.branch(
      isSet(numberIn(Place, HasDestination) * loadOr(ir::slot(Place, WritesBack), ir::integer(1))),
      [&] { Leave(true); }, [&] { Leave(false); });
  const Value Final = loadOr(ir::slot(Place, FinalData), ir::integer(0, ir::PointerType));
  Lowerer.branch(isSet(Final),
                 [&] { Lowerer.copy(Final, pointerIn(Place), numberIn(Place, "byte_size()")); });
}

void letGo(Lowering &Lowerer, const Value &Place) {
  Lowerer.branch(
      isSet(loadOr(ir::slot(Place, MovedFrom), ir::integer(0))), [] {},
      [&] { dropReference(Lowerer, Place); });
}

/// Makes the object a handle of the buffer in argument 0, which a move leaves without one.
Outcome takeHandle(Call &Site) {
  if (!copyHandle(Site))
    return std::nullopt;
  if (stdlib::isMovedFrom(Site, 0))
    setNumber(Site.Lowerer, Site.address(0), MovedFrom, ir::integer(1));
  else if (isa<CXXConstructorDecl>(Site.Callee))
    retain(Site.Lowerer, Site.self());
  return Site.self();
}

/// buffer(parent, offset, range)
Outcome constructPart(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const Value Parent = Site.address(0);
  const Point Offset = pointIn(Lowerer, Site.operand(1)), Range = pointIn(Lowerer, Site.operand(2));
  Lowerer.copy(Site.self(), Parent, Lowerer.sizeOf(Site.selfType()));
  const QualType Element = elementOf(Site.selfType());
  setPointer(Lowerer, Site.self(),
             elementAt(Lowerer, pointerIn(Parent),
                       linearise(Offset, rangeOf(Parent, Offset.size())), Element));
  setRange(Lowerer, Site.self(), Range);
  setNumber(Lowerer, Site.self(), "byte_size()", product(Range) * Lowerer.sizeOf(Element));
  retain(Lowerer, Site.self());
  return Nothing;
}

Outcome construct(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  if (takeHandle(Site))
    return Nothing;
  if (Site.size() > 2 && apiName(Site.type(0)) == "sycl::buffer")
    return constructPart(Site);
  const auto Given = givenArguments(Site) == 0
                         ? Contents{.Range = Point(dimensionsOf(Site.selfType()), ir::integer(0))}
                         : contentsOf(Site);
  if (!Given)
    return hideDevice(Site);
  const Value Bytes =
      Lowerer.save(product(Given->Range) * Lowerer.sizeOf(elementOf(Site.selfType())));
  setPointer(Lowerer, Site.self(), Given->Memory ? Given->Memory : Lowerer.allocate(Bytes));
  setRange(Lowerer, Site.self(), Given->Range);
  setNumber(Lowerer, Site.self(), "byte_size()", Bytes);
  setNumber(Lowerer, Site.self(), HasDestination, ir::integer(Given->WritesBack));
  setNumber(Lowerer, Site.self(), WritesBack, ir::integer(1));
  setNumber(Lowerer, Site.self(), MovedFrom, ir::integer(0));
  setPointer(Lowerer, Site.self(), ir::integer(0, ir::PointerType), FinalData);
  mapBuffer(Lowerer, Site.self(),
            {.When = Phase::Enter, .To = static_cast<bool>(Given->Memory), .Tracked = true});
  return Nothing;
}

/// reinterpret([range]) gives another handle of the same bytes.
Outcome reinterpret(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const unsigned Dimensions = dimensionsOf(Site.resultType());
  const Point Range = givenArguments(Site) > 0 ? pointIn(Lowerer, Site.operand(0))
                      : Dimensions == 1        ? Point{numberIn(Site.self(), "byte_size()") /
                                                       Lowerer.sizeOf(elementOf(Site.resultType()))}
                                               : rangeOf(Site.self(), Dimensions);
  Lowerer.copy(Site.result(), Site.self(), Lowerer.sizeOf(Site.selfType()));
  setRange(Lowerer, Site.result(), Range);
  retain(Lowerer, Site.result());
  return Nothing;
}

Outcome assign(Call &Site) {
  if (!stdlib::isMovedFrom(Site, 0))
    retain(Site.Lowerer, Site.address(0));
  letGo(Site.Lowerer, Site.self());
  return takeHandle(Site);
}

Outcome setFinalData(Call &Site) {
  const bool IsNull = Site.isDefault(0) || Site.type(0)->isNullPtrType();
  if (!IsNull && !Site.Lowerer.typeOf(Site.type(0)).isPointer())
    return hideDevice(Site);
  const Value Target = IsNull ? ir::integer(0, ir::PointerType) : Site.scalar(0);
  setNumber(Site.Lowerer, Site.self(), HasDestination, isSet(Target));
  setPointer(Site.Lowerer, Site.self(),
             either(Site.Lowerer, isEqual(Target, pointerIn(Site.self())),
                    ir::integer(0, ir::PointerType), Target),
             FinalData);
  return Nothing;
}

} // namespace

Point rangeOf(const Value &Place, unsigned Dimensions) {
  Point Parts;
  for (const unsigned Dimension : llvm::seq(Dimensions))
    Parts.push_back(ir::load(rangePart(Place, Dimension), ir::SizeType));
  return Parts;
}

void mapBuffer(Lowering &Lowerer, const Value &Place, ir::MapRequest Request) {
  Lowerer.map(std::move(Request), {pointerIn(Place), numberIn(Place, "byte_size()")});
}

void addBuffers(Registry &Into) {
  Into.add("sycl::buffer::buffer", construct);
  Into.add("sycl::buffer::operator=", assign);
  Into.add("sycl::buffer::reinterpret", reinterpret);
  Into.add("sycl::buffer::~buffer", [](Call &Site) {
    letGo(Site.Lowerer, Site.self());
    return Nothing;
  });
  Into.add("sycl::buffer::set_final_data", setFinalData);
  Into.add("sycl::buffer::set_write_back", [](Call &Site) {
    setNumber(Site.Lowerer, Site.self(), WritesBack,
              Site.isDefault(0) ? ir::integer(1) : Site.scalar(0));
    return Nothing;
  });

  const llvm::StringRef Ranged[] = {"sycl::buffer", "sycl::accessor", "sycl::host_accessor",
                                    "sycl::local_accessor"};
  auto Range = [](Call &Site) { return rangeOf(Site.self(), dimensionsOf(Site.selfType())); };
  Into.addMembers(Ranged, {"get_range"},
                  [=](Call &Site) { return setPoint(Site.Lowerer, Site.result(), Range(Site)); });
  Into.addMembers(Ranged, {"size", "get_count"}, [=](Call &Site) { return product(Range(Site)); });
  Into.addMembers(Ranged, {"byte_size", "get_size"}, [=](Call &Site) {
    return product(Range(Site)) * Site.Lowerer.sizeOf(elementOf(Site.selfType()));
  });
}

} // namespace offload::frontend::models::sycl
