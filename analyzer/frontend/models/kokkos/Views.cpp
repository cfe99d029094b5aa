// Views, their mirrors and parts, and deep_copy.

#include "analyzer/frontend/models/kokkos/Kokkos.h"

namespace offload::frontend::models::kokkos {

using namespace clang;
using ir::Space;
using ir::Value;

namespace {

using Numbers = std::vector<Value>;

std::string extentName(size_t Dimension) { return "extent(" + std::to_string(Dimension) + ")"; }
std::string strideName(size_t Dimension) { return "stride(" + std::to_string(Dimension) + ")"; }
Value spaceNumber(Space AddressSpace) { return ir::integer(static_cast<int64_t>(AddressSpace)); }

/// A view in memory, with what its type says.
class View {
public:
  View(Lowering &Lowerer, Value Place, QualType Ty)
      : Lowerer(Lowerer), Place(std::move(Place)), Ty(Ty) {
    const auto Arguments = typeArguments(Ty);
    for (Element = Arguments.front();
         const auto *Array = Lowerer.context().getAsConstantArrayType(Element);
         Element = Array->getElementType())
      Fixed.push_back(Array->getSExtSize());
    for (; Element->isPointerType(); Element = Element->getPointeeType())
      Fixed.insert(Fixed.begin(), 0);
    const auto *Named = llvm::find_if(
        Arguments, [](QualType Argument) { return className(Argument).starts_with("Layout"); });
    Layout = Named != Arguments.end()     ? className(*Named)
             : spaceOf(Ty) == Space::Host ? "LayoutRight"
                                          : "LayoutLeft";
  }

  size_t rank() const { return Fixed.size(); }
  Value data() const { return pointerIn(Place); }
  Value space() const { return loadOr(ir::slot(Place, "space"), spaceNumber(spaceOf(Ty))); }
  Value isIn(Space Wanted) const { return isEqual(space(), spaceNumber(Wanted)); }
  Value bytes(Value Count) const { return std::move(Count) * Lowerer.sizeOf(Element); }

  Value extent(size_t Dimension) const {
    if (Dimension >= rank())
      return ir::integer(1);
    return Fixed[Dimension] ? ir::integer(Fixed[Dimension])
                            : numberIn(Place, extentName(Dimension));
  }
  Numbers extents() const {
    Numbers All;
    for (const size_t Item : llvm::seq(rank()))
      All.push_back(extent(Item));
    return All;
  }
  /// The strides that leave no gaps between elements of these \p Extents.
  Numbers denseStrides(llvm::ArrayRef<Value> Extents) const {
    Numbers All;
    for (const size_t Item : llvm::seq(Extents.size()))
      All.push_back(product(Layout == "LayoutRight" ? Extents.drop_front(Item + 1)
                                                    : Extents.take_front(Item)));
    return All;
  }
  Numbers strides() const {
    Numbers All = denseStrides(extents());
    for (auto [Item, Stride] : llvm::enumerate(All))
      Stride = Layout == "LayoutStride" ? numberIn(Place, strideName(Item))
                                        : loadOr(ir::slot(Place, strideName(Item)), Stride);
    return All;
  }
  Value size() const { return product(extents()); }
  /// The elements from the first to the last, gaps included.
  Value span() const {
    Value Sum = ir::integer(1);
    for (const auto &[Extent, Stride] : llvm::zip(extents(), strides()))
      Sum = std::move(Sum) + (Extent - ir::integer(1)) * Stride;
    return Sum;
  }
  Value at(llvm::ArrayRef<Value> Subscripts) const {
    if (rank() == 0)
      return data();
    Value Offset = ir::integer(0);
    for (const auto &[Index, Stride] : llvm::zip(Subscripts, strides()))
      Offset = std::move(Offset) + Index * Stride;
    return elementAt(Lowerer, data(), std::move(Offset), Element);
  }

  void set(Value Data, Value Where, const Numbers &Extents, const Numbers &Strides) const {
    setPointer(Lowerer, Place, std::move(Data));
    setNumber(Lowerer, Place, "space", std::move(Where));
    for (const auto &[Item, Extent, Stride] : llvm::enumerate(Extents, Strides)) {
      setNumber(Lowerer, Place, extentName(Item), Extent);
      setNumber(Lowerer, Place, strideName(Item), Stride);
    }
  }
  void allocate(Space Where, const Numbers &Extents, const Numbers &Strides, bool Clear) const {
    set(ir::integer(0, ir::PointerType), spaceNumber(Where), Extents, Strides);
    const Value Bytes = Lowerer.save(bytes(span()));
    setPointer(Lowerer, Place, Lowerer.allocate(Bytes, Where));
    if (Clear)
      Lowerer.fill(data(), Bytes, ir::integer(0));
  }
  void share(const View &Other) const {
    set(Other.data(), Other.space(), Other.extents(), Other.strides());
  }
  void forEachElement(llvm::function_ref<void(Indices)> Body) const {
    forEachPoint(Lowerer, boxOf(extents()), Fastest::First, Body);
  }

  Lowering &Lowerer;
  const Value Place;
  const QualType Ty;
  QualType Element;
  llvm::SmallVector<int64_t> Fixed; ///< For each dimension its extent, or 0 if that is dynamic.
  llvm::StringRef Layout;
};

View ownView(Call &Site) { return {Site.Lowerer, Site.self(), Site.selfType()}; }
View viewAt(Call &Site, size_t Index) {
  return {Site.Lowerer, Site.address(Index), Site.type(Index)};
}

bool clears(const Call &Site) {
  return !findArgument(Site, [](QualType Ty) {
    return llvm::StringRef(Ty.getCanonicalType().getAsString()).contains("WithoutInitializing");
  });
}

/// Makes \p Part the part of the view in argument 0 that the other arguments select.
Outcome selectPart(Call &Site, const View &Part) {
  Lowering &Lowerer = Site.Lowerer;
  const View Whole = viewAt(Site, 0);
  Numbers Start, Extents, Strides;
  for (const auto &[Item, Stride] : llvm::enumerate(Whole.strides())) {
    const QualType Ty = Site.type(Item + 1);
    if (Lowerer.isScalar(Ty)) {
      Start.push_back(sizeArgument(Site, Item + 1));
      continue;
    }
    Numbers Ends{ir::integer(0), Whole.extent(Item)};
    if (className(Ty) == "pair")
      for (auto [End, Member] : llvm::zip(Ends, Ty->getAsRecordDecl()->fields()))
        End =
            Lowerer.save(Lowerer.convert(ir::load(Lowerer.memberOf(Site.address(Item + 1), *Member),
                                                  Lowerer.typeOf(Member->getType())),
                                         ir::SizeType));
    Start.push_back(Ends[0]);
    Extents.push_back(Ends[1] - Ends[0]);
    Strides.push_back(Stride);
  }
  Part.set(Whole.at(Start), Whole.space(), Extents, Strides);
  return Nothing;
}

/// The extents and strides that the arguments from \p First on ask for: numbers, or a layout.
std::pair<Numbers, Numbers> shapeFrom(Call &Site, size_t First, const View &Made) {
  const bool HasLayout = !Site.isDefault(First) && !Site.Lowerer.isScalar(Site.type(First));
  Numbers Extents, Strides;
  for (const auto &[Item, Fixed] : llvm::enumerate(Made.Fixed)) {
    Extents.push_back(Fixed ? ir::integer(Fixed)
                      : HasLayout
                          ? Site.Lowerer.save(numberIn(Site.address(First), extentName(Item)))
                      : Site.isDefault(First + Item) ? ir::integer(0)
                                                     : sizeArgument(Site, First + Item));
    if (HasLayout && className(Site.type(First)) == "LayoutStride")
      Strides.push_back(numberIn(Site.address(First), strideName(Item)));
  }
  return {Extents, Strides.empty() ? Made.denseStrides(Extents) : Strides};
}

Outcome construct(Call &Site) {
  const View Made = ownView(Site);
  if (!Site.isDefault(0) && isView(Site.type(0))) {
    if (givenArguments(Site) > 1)
      return selectPart(Site, Made);
    Made.share(viewAt(Site, 0));
    return Site.self();
  }
  const auto [Extents, Strides] = shapeFrom(Site, 1, Made);
  const Space Where = spaceOf(Made.Ty);
  if (Site.isDefault(0))
    Made.set(ir::integer(0, ir::PointerType), spaceNumber(Where), Extents, Strides);
  else if (Site.Callee->getParamDecl(0)->getType()->isPointerType() ||
           (Site.type(0)->isPointerType() && !Site.type(0)->getPointeeType()->isCharType()))
    Made.set(Site.scalar(0), spaceNumber(Where), Extents, Strides);
  else if (className(Site.type(0)) == "ScratchMemorySpace")
    Made.allocate(Space::Group, Extents, Strides, /*Clear=*/false);
  else if (llvm::any_of(typeArguments(Site.type(0)),
                        [](QualType Ty) { return Ty->isPointerType(); }))
    return hideDevice(Site);
  else
    Made.allocate(Where, Extents, Strides, clears(Site));
  return Nothing;
}

Outcome constructLayout(Call &Site) {
  const size_t Step = className(Site.selfType()) == "LayoutStride" ? 2 : 1;
  for (const size_t Item : llvm::seq(givenArguments(Site)))
    setNumber(Site.Lowerer, Site.self(),
              Item % Step ? strideName(Item / Step) : extentName(Item / Step), Site.scalar(Item));
  return Nothing;
}

Outcome element(Call &Site) {
  const View Subject = ownView(Site);
  Numbers Subscripts;
  for (const size_t Item : llvm::seq(std::min(Subject.rank(), givenArguments(Site))))
    Subscripts.push_back(sizeArgument(Site, Item));
  Value Place = Subject.at(Subscripts);
  if (Site.resultType()->isReferenceType())
    return Place;
  if (Site.Lowerer.isScalar(Site.resultType()))
    return ir::load(std::move(Place), Site.Lowerer.typeOf(Site.resultType()), Site.Where);
  setPointer(Site.Lowerer, Site.result(), std::move(Place)); // A view with the Atomic trait.
  return Nothing;
}

Outcome describe(Call &Site) {
  const View Subject = ownView(Site);
  llvm::StringRef Name = Site.name();
  if (Name == "data" || Name == "is_allocated")
    return Site.returning(Subject.data());
  if (Name == "size" || Name == "span")
    return Site.returning(Name == "size" ? Subject.size() : Subject.span());
  if (Name == "span_is_contiguous")
    return isEqual(Subject.size(), Subject.span());
  if (Site.size() && !Site.type(0)->isIntegralOrEnumerationType())
    return std::nullopt;
  Numbers Answers = Name.starts_with("extent") ? Subject.extents() : Subject.strides();
  Answers.push_back(ir::integer(1));
  const Value Which = Site.size() ? Site.scalar(0) : ir::integer(Name.back() - '0');
  return Site.returning(
      pick(Site.Lowerer, Which, Answers.size(), [&](unsigned Item) { return Answers[Item]; }));
}

/// Copies between \p To and \p From, or the host where one is null.
void copyAcross(Lowering &Lowerer, const View *To, const View *From,
                llvm::function_ref<void(ir::Direction)> Copy) {
  using enum ir::Direction;
  auto OnSide = [&](const View *Subject, Builder Device, Builder Host) {
    if (!Subject)
      return Host();
    Lowerer.branch(Subject->isIn(Space::Device), Device, [&] {
      Lowerer.branch(Subject->isIn(Space::Managed), [&] { Copy(BySpaces); }, Host);
    });
  };
  OnSide(
      To, [&] { OnSide(From, [&] { Copy(OnDevice); }, [&] { Copy(ToDevice); }); },
      [&] { OnSide(From, [&] { Copy(ToHost); }, [&] { Copy(OnHost); }); });
}

void copyView(Lowering &Lowerer, const View &To, const View &From) {
  const ir::Type Element = Lowerer.typeOf(To.Element);
  auto Copy = [&](ir::Direction Way) {
    Lowerer.branch(
        isEqual(To.span() + From.span(), To.size() + From.size()),
        [&] { Lowerer.copy(To.data(), From.data(), From.bytes(From.size()), Element, Way); },
        [&] {
          From.forEachElement([&](Indices At) {
            Lowerer.copy(To.at(At), From.at(At), To.bytes(ir::integer(1)), Element, Way);
          });
        });
  };
  Lowerer.branch(
      isEqual(To.data(), From.data()), [] {}, [&] { copyAcross(Lowerer, &To, &From, Copy); });
}

/// ([execution space,] to, from), where one of them may be a single value.
Outcome deepCopy(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const size_t Last = givenArguments(Site) - 1;
  if (!isView(Site.type(Last - 1)) && !isView(Site.type(Last)))
    return std::nullopt;
  if (!isView(Site.type(Last - 1))) {
    const Value To = Site.address(Last - 1);
    const View From = viewAt(Site, Last);
    copyAcross(Lowerer, nullptr, &From, [&](ir::Direction Way) {
      Lowerer.copy(To, From.data(), From.bytes(ir::integer(1)), Lowerer.typeOf(From.Element), Way);
    });
    return Nothing;
  }
  const View To = viewAt(Site, Last - 1);
  if (isView(Site.type(Last))) {
    copyView(Lowerer, To, viewAt(Site, Last));
    return Nothing;
  }
  const Value Filler =
      Lowerer.isScalar(Site.type(Last)) ? Site.scalar(Last) : ir::unknown(ir::IntType);
  Lowerer.branch(
      isEqual(To.span(), To.size()), [&] { Lowerer.fill(To.data(), To.bytes(To.size()), Filler); },
      [&] {
        To.forEachElement(
            [&](Indices At) { Lowerer.fill(To.at(At), To.bytes(ir::integer(1)), Filler); });
      });
  return Nothing;
}

/// The space that an argument asks for, as itself or in view_alloc(...).
Space mirrorSpace(const Call &Site) {
  for (const size_t Index : llvm::seq(givenArguments(Site))) {
    const clang::Expr *Source = Site.expression(Index);
    const auto *Properties =
        dyn_cast_or_null<CallExpr>(Source ? Source->IgnoreImplicit() : nullptr);
    llvm::SmallVector<const clang::Expr *> Candidates{Source};
    if (Properties)
      llvm::append_range(Candidates, Properties->arguments());
    for (const clang::Expr *Candidate : Candidates)
      if (Candidate && !isView(Candidate->getType()) &&
          !memberType(Candidate->getType(), "memory_space").isNull() &&
          !className(Candidate->getType()).contains("CtorProp"))
        return spaceOf(Candidate->IgnoreImplicit()->getType());
  }
  return Space::Host;
}

Outcome createMirror(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const auto Index = findArgument(Site, isView);
  if (!Index)
    return std::nullopt;
  const View Original = viewAt(Site, *Index), Mirror(Lowerer, Site.result(), Site.resultType());
  const Space Where = mirrorSpace(Site);
  const bool Copies = Site.name().ends_with("copy");
  auto Allocate = [&] {
    const Numbers Extents = Original.extents();
    Numbers Strides = Original.denseStrides(Extents);
    for (auto [Dense, Own] : llvm::zip(Strides, Original.strides()))
      Dense = either(Lowerer, isEqual(Original.span(), Original.size()), Own, Dense);
    Mirror.allocate(Where, Extents, Strides, !Copies && clears(Site));
    if (Copies)
      copyView(Lowerer, Mirror, Original);
  };
  auto Share = [&] { Mirror.share(Original); };
  if (Site.name() == "create_mirror")
    Allocate();
  else if (Where == Space::Device)
    Lowerer.branch(Original.isIn(Space::Device), Share, Allocate);
  else
    Lowerer.branch(Original.isIn(Space::Device), Allocate, Share);
  return Nothing;
}

Outcome reallocate(Call &Site) {
  const auto Index = findArgument(Site, isView);
  if (!Index)
    return std::nullopt;
  const View Subject = viewAt(Site, *Index);
  const auto [Extents, Strides] = shapeFrom(Site, *Index + 1, Subject);
  Subject.allocate(spaceOf(Subject.Ty), Extents, Strides, clears(Site));
  return Nothing;
}

} // namespace

bool isView(QualType Ty) { return apiName(Ty) == "Kokkos::View"; }

void addViews(Registry &Into) {
  Into.add({"Kokkos::View::View", "Kokkos::View::operator="}, construct);
  addEach(Into, {"Kokkos::View::"}, "operator() operator[] access", element);
  addEach(Into, {"Kokkos::View::"},
          "data is_allocated size span span_is_contiguous extent extent_int stride stride_0 "
          "stride_1 stride_2 stride_3",
          describe);
  addEach(Into, {"Kokkos::View::"}, "label use_count shmem_size required_allocation_size",
          [](Call &Site) { return Site.unknownResult(); });
  for (const Model &Lower : {Model(copyHandle), Model(constructLayout)})
    addEach(Into, {"Kokkos::Layout"}, "Left::LayoutLeft Right::LayoutRight Stride::LayoutStride",
            Lower);
  Into.add("Kokkos::subview", [](Call &Site) {
    return isView(Site.type(0)) ? selectPart(Site, {Site.Lowerer, Site.result(), Site.resultType()})
                                : std::nullopt;
  });
  Into.add("Kokkos::deep_copy", deepCopy);
  addEach(Into, {"Kokkos::create_mirror"}, " _view _view_and_copy", createMirror);
  Into.add("Kokkos::realloc", reallocate);
}

} // namespace offload::frontend::models::kokkos
