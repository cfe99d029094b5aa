// id, range and nd_range, and the items and groups that a kernel is given.

#include "analyzer/frontend/models/stdlib/Stdlib.h"
#include "analyzer/frontend/models/sycl/Sycl.h"

namespace offload::frontend::models::sycl {

using namespace clang;
using ir::Value;
using enum Coordinate;

namespace {

/// The lanes of a sub-group, which the device chooses. Correct programs work with any.
constexpr int64_t SubGroupSize = 32;

/// Every implementation keeps the numbers of an id or range side by side, and gives references to
/// them.
Value partOf(const Value &Place, unsigned Dimension) {
  return ir::field(Place, Dimension * ir::SizeType.Bytes, "get(" + std::to_string(Dimension) + ")");
}

Value partOf(const Value &Grid, unsigned Dimension, llvm::StringRef Text) {
  return ir::slot(Grid, (Text + "[" + llvm::Twine(Dimension) + "]").str());
}

bool isPoint(QualType Ty) {
  return llvm::is_contained({"sycl::id", "sycl::range", "sycl::item"}, apiName(Ty));
}

Operand selfOf(Call &Site) { return {Site.self(), Site.selfType(), true}; }

Outcome constructPoint(Call &Site) {
  Point Parts;
  for (const size_t Index : llvm::seq(givenArguments(Site)))
    llvm::append_range(Parts, pointIn(Site.Lowerer, Site.operand(Index)));
  Parts.resize(dimensionsOf(Site.selfType()), ir::integer(0));
  setPoint(Site.Lowerer, Site.self(), Parts);
  return Site.self();
}

/// Answers with all of \p Parts, with the one that an argument names, or with the only one.
Outcome answer(Call &Site, const Point &Parts) {
  if (!Site.Lowerer.isScalar(Site.resultType()))
    return setPoint(Site.Lowerer, Site.result(), Parts);
  const Value Which = Site.size() ? Site.scalar(0) : ir::integer(0);
  return Site.returning(
      pick(Site.Lowerer, Which, Parts.size(), [&](unsigned Item) { return Parts[Item]; }));
}

Outcome readPoint(Call &Site) {
  if (!Site.resultType()->isReferenceType())
    return answer(Site, pointIn(Site.Lowerer, selfOf(Site)));
  const Value Self = Site.self();
  return pick(Site.Lowerer, Site.scalar(0), dimensionsOf(Site.selfType()),
              [&](unsigned Item) { return partOf(Self, Item); });
}

constexpr llvm::StringLiteral GridParts[] = {"get_global_range()", "get_local_range()",
                                             "get_offset()"};

Outcome constructGrid(Call &Site) {
  const unsigned Dimensions = dimensionsOf(Site.selfType());
  for (const auto &[Index, Name] : llvm::enumerate(GridParts)) {
    const Point Parts = Site.isDefault(Index) ? Point(Dimensions, ir::integer(0))
                                              : pointIn(Site.Lowerer, Site.operand(Index));
    for (const auto &[Dimension, Part] : llvm::enumerate(Parts))
      Site.Lowerer.assign(partOf(Site.self(), Dimension, Name), Part);
  }
  return Nothing;
}

Outcome readGrid(Call &Site) {
  Point Parts;
  for (const GridAxis &Along : gridIn(Site.self(), dimensionsOf(Site.selfType())))
    Parts.push_back(llvm::StringSwitch<Value>(Site.name())
                        .Case("get_global_range", Along.Size)
                        .Case("get_local_range", Along.GroupSize)
                        .Case("get_group_range", Along.Size / Along.GroupSize)
                        .Default(Along.Offset));
  return answer(Site, Parts);
}

void addCoordinate(Registry &Into, llvm::StringRef Class, llvm::StringRef Methods,
                   Coordinate Coordinate) {
  addEach(Into, {("sycl::" + Class + "::").str()}, Methods, [Coordinate](Call &Site) -> Outcome {
    if (apiName(Site.resultType()) == "sycl::group")
      return Nothing;
    return answer(Site, coordinates(Coordinate, dimensionsOf(Site.selfType())));
  });
}

Value linearCoordinate(Coordinate Id, Coordinate Size, unsigned Dimensions) {
  return linearise(coordinates(Id, Dimensions), coordinates(Size, Dimensions));
}

void addLinear(Registry &Into, llvm::StringRef Class, llvm::StringRef Methods, Coordinate Id,
               Coordinate Size) {
  addEach(Into, {("sycl::" + Class + "::").str()}, Methods, [Id, Size](Call &Site) {
    return Site.returning(linearCoordinate(Id, Size, dimensionsOf(Site.selfType())));
  });
}

void addItems(Registry &Into) {
  addCoordinate(Into, "item", "get_id operator[]", GlobalId);
  Into.add("sycl::item::operator cast", [](Call &Site) {
    return Site.Lowerer.isScalar(Site.resultType()) ? Site.returning(workItem(GlobalId, 0))
                                                    : Nothing;
  });
  addCoordinate(Into, "item", "get_range", GlobalSize);
  addCoordinate(Into, "item", "get_offset", Offset);
  addLinear(Into, "item", "get_linear_id", GlobalId, GlobalSize);
  for (const llvm::StringRef Class : {"nd_item", "h_item", "group"}) {
    addCoordinate(Into, Class, "get_global_id", GlobalId);
    addCoordinate(Into, Class, "get_local_id get_logical_local_id get_physical_local_id", LocalId);
    addCoordinate(Into, Class, "get_group get_group_id get_id operator[]", GroupId);
    addCoordinate(Into, Class, "get_global_range", GlobalSize);
    addCoordinate(Into, Class, "get_local_range get_max_local_range get_logical_local_range",
                  LocalSize);
    addCoordinate(Into, Class, "get_group_range", Groups);
    addCoordinate(Into, Class, "get_offset", Offset);
    addLinear(Into, Class, "get_global_linear_id", GlobalId, GlobalSize);
    addLinear(Into, Class, "get_local_linear_id", LocalId, LocalSize);
    addLinear(Into, Class, "get_group_linear_id get_linear_id", GroupId, Groups);
  }
  Into.add({"sycl::group::get_local_linear_range", "sycl::group::get_group_linear_range"},
           [](Call &Site) {
             return product(coordinates(Site.name().contains("local") ? LocalSize : Groups,
                                        dimensionsOf(Site.selfType())));
           });
  Into.add("sycl::group::leader", [](Call &Site) {
    return isEqual(linearCoordinate(LocalId, LocalSize, dimensionsOf(Site.selfType())),
                   ir::integer(0));
  });
  Into.add({"sycl::nd_item::barrier", "sycl::sub_group::barrier", "sycl::group_barrier"}, barrier);
  Into.add({"sycl::nd_item::mem_fence", "sycl::group::mem_fence", "sycl::atomic_fence"}, ignore);
}

Outcome makeSubGroup(Call &Site) {
  const unsigned Dimensions = dimensionsOf(Site.selfType());
  setNumber(Site.Lowerer, Site.result(), "place", linearCoordinate(LocalId, LocalSize, Dimensions));
  setNumber(Site.Lowerer, Site.result(), "peers", product(coordinates(LocalSize, Dimensions)));
  return Nothing;
}

Outcome askSubGroup(Call &Site) {
  const llvm::StringRef Name = Site.name();
  if (!Name.starts_with("get_") && Name != "leader")
    return std::nullopt;
  const Value Size = ir::integer(SubGroupSize), Place = numberIn(Site.self(), "place");
  if (Name == "leader")
    return isEqual(Place % Size, ir::integer(0));
  if (Name.ends_with("id"))
    return answer(Site, {Name.contains("local") ? Place % Size : Place / Size});
  const Value Count = (numberIn(Site.self(), "peers") + ir::integer(SubGroupSize - 1)) / Size;
  return answer(Site, {Name.contains("local") ? Size : Count});
}

} // namespace

unsigned dimensionsOf(QualType Ty) {
  for (const TemplateArgument &TemplateArgument : templateArguments(Ty))
    if (TemplateArgument.getKind() == TemplateArgument::Integral)
      return std::clamp<int64_t>(TemplateArgument.getAsIntegral().getExtValue(), 1, GridDimensions);
  return 1;
}

Point coordinates(Coordinate Asked, unsigned Dimensions) {
  Point Parts;
  for (const unsigned Dimension : llvm::seq(Dimensions))
    Parts.push_back(workItem(Asked, Dimension));
  return Parts;
}

Point pointIn(Lowering &Lowerer, const Operand &From) {
  if (Lowerer.isScalar(From.Ty))
    return {Lowerer.save(Lowerer.convert(Lowerer.scalarOf(From), ir::SizeType))};
  if (apiName(From.Ty).ends_with("item"))
    return coordinates(GlobalId, dimensionsOf(From.Ty));
  Point Parts;
  for (const unsigned Item : llvm::seq(dimensionsOf(From.Ty)))
    Parts.push_back(Lowerer.save(ir::load(partOf(From.Val, Item), ir::SizeType)));
  return Parts;
}

Value setPoint(Lowering &Lowerer, const Value &Place, llvm::ArrayRef<Value> Parts) {
  for (const auto &[Dimension, Part] : llvm::enumerate(Parts))
    Lowerer.assign(partOf(Place, Dimension), Part);
  return Nothing;
}

std::vector<GridAxis> gridIn(const Value &Place, unsigned Dimensions) {
  std::vector<GridAxis> Axes;
  for (const unsigned Dimension : llvm::seq(Dimensions)) {
    auto Read = [&](size_t Part) {
      return ir::load(partOf(Place, Dimension, GridParts[Part]), ir::SizeType);
    };
    Axes.push_back({.Size = Read(0), .GroupSize = Read(1), .Offset = Read(2)});
  }
  return Axes;
}

Outcome pointOperator(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const llvm::StringRef Name = Site.name();
  const ir::Op Opcode = operationNamed(Name);
  const bool Compares = Name == "operator==" || Name == "operator!=";
  const bool Orders =
      llvm::is_contained({"operator<", "operator>", "operator<=", "operator>="}, Name);
  const bool OnPoints =
      Site.hasSelf() ? isPoint(Site.selfType()) : findArgument(Site, isPoint).has_value();
  if (!OnPoints || !Name.starts_with("operator") ||
      (Opcode == ir::Op::None && !Compares && !Orders))
    return std::nullopt;

  const bool Steps = Name.ends_with("++") || Name.ends_with("--");
  const Operand Target = Site.hasSelf() ? selfOf(Site) : Site.operand(0);
  Point Left = pointIn(Lowerer, Target), Right{ir::integer(Steps)};
  if (!Steps && Site.size() + Site.hasSelf() == 2)
    Right = pointIn(Lowerer, Site.operand(Site.size() - 1));
  else if (!Steps)
    std::swap(Left, Right);

  Point Parts;
  for (const size_t Item : llvm::seq(std::max(Left.size(), Right.size()))) {
    Value First = Left[Item % Left.size()], Second = Right[Item % Right.size()];
    Parts.push_back(Lowerer.save(Lowerer.convert(
        Opcode != ir::Op::None
            ? ir::operation(Opcode, ir::SizeType, {std::move(First), std::move(Second)}, Site.Where)
        : Compares ? isEqual(First, Second)
                   : *stdlib::comparison(Site, First, Second),
        ir::SizeType)));
  }
  if (Compares)
    return isEqual(product(Parts), ir::integer(Name == "operator=="));
  if (Steps || (Opcode != ir::Op::None && Name.ends_with("="))) {
    setPoint(Lowerer, Target.Val, Parts);
    return Site.resultType()->isReferenceType() ? Target.Val
                                                : setPoint(Lowerer, Site.result(), Left);
  }
  return setPoint(Lowerer, Site.result(), Parts);
}

void addIndices(Registry &Into) {
  const llvm::StringRef Points[] = {"sycl::id", "sycl::range"};
  Into.add({"sycl::id::id", "sycl::range::range"}, constructPoint);
  Into.addMembers(Points, {"get", "operator[]", "operator cast"}, readPoint);
  Into.add("sycl::range::size",
           [](Call &Site) { return product(pointIn(Site.Lowerer, selfOf(Site))); });
  Into.add("sycl::nd_range::nd_range", copyHandle);
  Into.add("sycl::nd_range::nd_range", constructGrid);
  addEach(Into, {"sycl::nd_range::get_"}, "global_range local_range group_range offset", readGrid);
  addItems(Into);
  Into.add("sycl::nd_item::get_sub_group", makeSubGroup);
  Into.add("sycl::sub_group::*", askSubGroup);
}

} // namespace offload::frontend::models::sycl
