// Views, their mirrors and parts, and deep_copy.

#include "analyzer/frontend/models/kernels/Queues.h"
#include "analyzer/frontend/models/kokkos/View.h"

namespace offload::frontend::models::kokkos {

using namespace clang;

namespace {

View ownView(Call &Site) { return {Site.Lowerer, Site.self(), Site.selfType()}; }
View viewAt(Call &Site, size_t Index) {
  return {Site.Lowerer, Site.address(Index), Site.type(Index)};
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
  // Filling a new view ends with a fence.
  if (!Site.isDefault(0))
    hostWaits(Site.Lowerer, ir::WaitKind::Possible);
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

/// With an execution space the copy is queued there. Without one, it waits for all that is queued.
Outcome deepCopyInOrder(Call &Site) {
  Lowering &Lowerer = Site.Lowerer;
  const size_t Given = givenArguments(Site);
  if (Given < 2 || (!isView(Site.type(Given - 2)) && !isView(Site.type(Given - 1))))
    return std::nullopt;
  if (Given < 3 || spaceOf(Site.type(0)) == Space::Host) {
    hostWaits(Lowerer, ir::WaitKind::Implied);
    return deepCopy(Site);
  }
  for (const size_t Index : llvm::seq(Given))
    Site.operand(Index);
  enqueue(Lowerer, numberedQueue(ir::DefaultQueue), Lowerer.build([&] { deepCopy(Site); })).Flags |=
      ir::Stmt::StagesPageable;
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
  hostWaits(Lowerer, Copies ? ir::WaitKind::Implied : ir::WaitKind::Possible);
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
  hostWaits(Site.Lowerer, ir::WaitKind::Possible);
  const View Subject = viewAt(Site, *Index);
  const auto [Extents, Strides] = shapeFrom(Site, *Index + 1, Subject);
  if (Site.name() == "resize")
    resize(Subject, spaceOf(Subject.Ty), Extents, Strides);
  else
    Subject.allocate(spaceOf(Subject.Ty), Extents, Strides, clears(Site));
  return Nothing;
}

} // namespace

bool clears(const Call &Site) {
  return !findArgument(Site, [](QualType Ty) {
    return llvm::StringRef(Ty.getCanonicalType().getAsString()).contains("WithoutInitializing");
  });
}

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

void resize(const View &Subject, Space Where, const Numbers &Extents, const Numbers &Strides) {
  Lowering &Lowerer = Subject.Lowerer;
  const View Old(Lowerer, Lowerer.temporary(Subject.Ty), Subject.Ty);
  Old.share(Subject);
  Subject.allocate(Where, Extents, Strides, /*Clear=*/true);
  Numbers Common;
  for (const auto &[Before, After] : llvm::zip(Old.extents(), Extents))
    Common.push_back(Lowerer.save(ir::derived(ir::Op::Min, ir::SizeType, {Before, After})));
  const auto Way = Where == Space::Host ? ir::Direction::OnHost : ir::Direction::OnDevice;
  if (Common.size() == 1)
    return Lowerer.copy(Subject.data(), Old.data(), Old.bytes(Common.front()),
                        Lowerer.typeOf(Old.Element), Way);
  forEachPoint(Lowerer, boxOf(Common), Fastest::First, [&](Indices At) {
    Lowerer.copy(Subject.at(At), Old.at(At), Old.bytes(ir::integer(1)), Lowerer.typeOf(Old.Element),
                 Way);
  });
}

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
  Into.add("Kokkos::deep_copy", deepCopyInOrder);
  addEach(Into, {"Kokkos::create_mirror"}, " _view _view_and_copy", createMirror);
  Into.add({"Kokkos::realloc", "Kokkos::resize"}, reallocate);
}

} // namespace offload::frontend::models::kokkos
