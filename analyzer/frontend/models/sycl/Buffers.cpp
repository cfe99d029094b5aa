// Buffers. Copies of one share its memory, and the last of them writes it back.

#include "analyzer/frontend/models/stdlib/Elements.h"
#include "analyzer/frontend/models/sycl/Sycl.h"

namespace offload::frontend::models::sycl {

using namespace clang;
using ir::Value;
using Phase = ir::MapRequest::Phase;

namespace {

constexpr llvm::StringLiteral HasDestination = "has destination", WritesBack = "writes back",
                              FinalData = "final data";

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
  Lowering &In = Site.In;
  const Value First = Site.scalar(0), Bytes = In.save(ir::distance(First, Site.scalar(1), 1));
  Contents Given{In.allocate(Bytes), {Bytes / In.sizeOf(elementOf(Site.selfType()))}};
  In.copy(Given.Memory, First, Bytes, In.typeOf(elementOf(Site.selfType())));
  return Given;
}

std::optional<Contents> contentsOf(Call &Site) {
  Lowering &In = Site.In;
  const QualType First = Site.type(0);
  const auto Range = findArgument(Site, "sycl::range");
  if (!Range && givenArguments(Site) > 1 && ASTContext::hasSameUnqualifiedType(First, Site.type(1)))
    return In.isScalar(First) ? std::optional(copyOfElements(Site)) : std::nullopt;

  if (!Range) {
    const auto Held = stdlib::elementsOf(In, Site.operand(0));
    if (!Held)
      return std::nullopt;
    return Contents{In.save(Held->First), {In.save(Held->Count)}, !First.isConstQualified()};
  }
  Contents Given;
  if (First->isPointerType() || First->isArrayType())
    Given = {.Memory = Site.scalar(0), .WritesBack = !pointsToConstant(First)};
  else if (*Range != 0) // A smart pointer.
    Given = {.Memory = In.save(stdlib::dataOf(In, Site.address(0))),
             .WritesBack = className(First) == "shared_ptr"};
  Given.Range = pointIn(In, Site.operand(*Range));
  return Given;
}

void setRange(Lowering &In, const Value &Place, const Point &Range) {
  for (const auto &[Dimension, Extent] : llvm::enumerate(Range))
    In.assign(rangePart(Place, Dimension), Extent);
}

/// A buffer that has been moved from is taken to keep its reference until it is destroyed.
void retain(Lowering &In, const Value &Place) {
  mapBuffer(In, Place, {.When = Phase::Enter, .Present = true, .Tracked = true});
}

void letGo(Lowering &In, const Value &Place) {
  auto Leave = [&](bool From) {
    mapBuffer(In, Place, {.When = Phase::Exit, .From = From, .Tracked = true});
  };
  In.branch(
      isSet(numberIn(Place, HasDestination) * loadOr(ir::slot(Place, WritesBack), ir::integer(1))),
      [&] { Leave(true); }, [&] { Leave(false); });
  const Value Final = loadOr(ir::slot(Place, FinalData), ir::integer(0, ir::PointerType));
  In.branch(isSet(Final),
            [&] { In.copy(Final, pointerIn(Place), numberIn(Place, "byte_size()")); });
}

/// buffer(parent, offset, range)
Outcome constructPart(Call &Site) {
  Lowering &In = Site.In;
  const Value Parent = Site.address(0);
  const Point Offset = pointIn(In, Site.operand(1)), Range = pointIn(In, Site.operand(2));
  In.copy(Site.self(), Parent, In.sizeOf(Site.selfType()));
  const QualType Element = elementOf(Site.selfType());
  setPointer(
      In, Site.self(),
      elementAt(In, pointerIn(Parent), linearise(Offset, rangeOf(Parent, Offset.size())), Element));
  setRange(In, Site.self(), Range);
  setNumber(In, Site.self(), "byte_size()", product(Range) * In.sizeOf(Element));
  retain(In, Site.self());
  return Nothing;
}

Outcome construct(Call &Site) {
  Lowering &In = Site.In;
  if (copyHandle(Site)) {
    retain(In, Site.self());
    return Nothing;
  }
  if (Site.size() > 2 && apiName(Site.type(0)) == "sycl::buffer")
    return constructPart(Site);
  const auto Given = givenArguments(Site) == 0
                         ? Contents{.Range = Point(dimensionsOf(Site.selfType()), ir::integer(0))}
                         : contentsOf(Site);
  if (!Given)
    return hideDevice(Site);
  const Value Bytes = In.save(product(Given->Range) * In.sizeOf(elementOf(Site.selfType())));
  setPointer(In, Site.self(), Given->Memory ? Given->Memory : In.allocate(Bytes));
  setRange(In, Site.self(), Given->Range);
  setNumber(In, Site.self(), "byte_size()", Bytes);
  setNumber(In, Site.self(), HasDestination, ir::integer(Given->WritesBack));
  setNumber(In, Site.self(), WritesBack, ir::integer(1));
  setPointer(In, Site.self(), ir::integer(0, ir::PointerType), FinalData);
  mapBuffer(In, Site.self(),
            {.When = Phase::Enter, .To = static_cast<bool>(Given->Memory), .Tracked = true});
  return Nothing;
}

/// reinterpret([range]) gives another handle of the same bytes.
Outcome reinterpret(Call &Site) {
  Lowering &In = Site.In;
  const unsigned Dimensions = dimensionsOf(Site.resultType());
  const Point Range =
      givenArguments(Site) > 0 ? pointIn(In, Site.operand(0))
      : Dimensions == 1
          ? Point{numberIn(Site.self(), "byte_size()") / In.sizeOf(elementOf(Site.resultType()))}
          : rangeOf(Site.self(), Dimensions);
  In.copy(Site.result(), Site.self(), In.sizeOf(Site.selfType()));
  setRange(In, Site.result(), Range);
  retain(In, Site.result());
  return Nothing;
}

Outcome assign(Call &Site) {
  retain(Site.In, Site.address(0));
  letGo(Site.In, Site.self());
  return copyHandle(Site);
}

Outcome setFinalData(Call &Site) {
  const bool IsNull = Site.isDefault(0) || Site.type(0)->isNullPtrType();
  if (!IsNull && !Site.In.typeOf(Site.type(0)).isPointer())
    return hideDevice(Site);
  const Value Target = IsNull ? ir::integer(0, ir::PointerType) : Site.scalar(0);
  setNumber(Site.In, Site.self(), HasDestination, isSet(Target));
  setPointer(Site.In, Site.self(),
             either(Site.In, isEqual(Target, pointerIn(Site.self())),
                    ir::integer(0, ir::PointerType), Target),
             FinalData);
  return Nothing;
}

} // namespace

Point rangeOf(const Value &Place, unsigned Dimensions) {
  Point Parts;
  for (const unsigned Each : llvm::seq(Dimensions))
    Parts.push_back(ir::load(rangePart(Place, Each), ir::SizeType));
  return Parts;
}

void mapBuffer(Lowering &In, const Value &Place, ir::MapRequest Request) {
  In.map(std::move(Request), {pointerIn(Place), numberIn(Place, "byte_size()")});
}

void addBuffers(Registry &Into) {
  Into.add("sycl::buffer::buffer", construct);
  Into.add("sycl::buffer::operator=", assign);
  Into.add("sycl::buffer::reinterpret", reinterpret);
  Into.add("sycl::buffer::~buffer", [](Call &Site) {
    letGo(Site.In, Site.self());
    return Nothing;
  });
  Into.add("sycl::buffer::set_final_data", setFinalData);
  Into.add("sycl::buffer::set_write_back", [](Call &Site) {
    setNumber(Site.In, Site.self(), WritesBack,
              Site.isDefault(0) ? ir::integer(1) : Site.scalar(0));
    return Nothing;
  });

  const llvm::StringRef Ranged[] = {"sycl::buffer", "sycl::accessor", "sycl::host_accessor",
                                    "sycl::local_accessor"};
  auto Range = [](Call &Site) { return rangeOf(Site.self(), dimensionsOf(Site.selfType())); };
  Into.addMembers(Ranged, {"get_range"},
                  [=](Call &Site) { return setPoint(Site.In, Site.result(), Range(Site)); });
  Into.addMembers(Ranged, {"size", "get_count"}, [=](Call &Site) { return product(Range(Site)); });
  Into.addMembers(Ranged, {"byte_size", "get_size"}, [=](Call &Site) {
    return product(Range(Site)) * Site.In.sizeOf(elementOf(Site.selfType()));
  });
}

} // namespace offload::frontend::models::sycl
