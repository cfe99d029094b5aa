// DualView: a view, its mirror, and a note of which of them is newer.
//
// Copies of one share the note, so it lives apart from the object.

#include "analyzer/frontend/models/kernels/Queues.h"
#include "analyzer/frontend/models/kokkos/View.h"

namespace offload::frontend::models::kokkos {

using namespace clang;

namespace {

enum class Newer : uint8_t { Neither, Host, Device };

class DualView {
public:
  DualView(Lowering &Lowerer, const Value &Place, QualType Ty)
      : Device(part(Lowerer, Place, Ty, "d_view")), Host(part(Lowerer, Place, Ty, "h_view")),
        Where(spaceOf(Ty)), Lowerer(Lowerer), Place(Place) {}

  const View &side(Newer Which) const { return Which == Newer::Host ? Host : Device; }
  Value isNewer(Newer Which) const {
    return isEqual(numberIn(pointerIn(Place, "flags"), "newer"), number(Which));
  }
  void setNewer(Newer Which) const {
    setNumber(Lowerer, pointerIn(Place, "flags"), "newer", number(Which));
  }
  void startNote() const {
    setPointer(Lowerer, Place, Lowerer.allocate(ir::integer(1)), "flags");
    setNewer(Newer::Neither);
  }
  /// Gives the host's side memory like the device's, unless the host can use that.
  void mirror(bool Clear) const {
    if (Where == Space::Device)
      Host.allocate(Space::Host, Device.extents(), Device.strides(), Clear);
    else
      Host.share(Device);
  }
  void share(const DualView &Other) const {
    Device.share(Other.Device);
    Host.share(Other.Host);
    setPointer(Lowerer, Place, pointerIn(Other.Place, "flags"), "flags");
  }

  const View Device, Host;
  const Space Where;

private:
  static Value number(Newer Which) { return ir::integer(static_cast<int64_t>(Which)); }
  static View part(Lowering &Lowerer, const Value &Place, QualType Ty, llvm::StringRef Name) {
    const auto Members = Ty->getAsRecordDecl()->fields();
    const FieldDecl *Member =
        *llvm::find_if(Members, [&](const FieldDecl *Next) { return Next->getName() == Name; });
    return {Lowerer, Lowerer.memberOf(Place, *Member), Member->getType()};
  }

  Lowering &Lowerer;
  const Value Place;
};

bool isDualView(QualType Ty) { return apiName(Ty) == "Kokkos::DualView"; }
DualView own(Call &Site) { return {Site.Lowerer, Site.self(), Site.selfType()}; }
Newer other(Newer Which) { return Which == Newer::Host ? Newer::Device : Newer::Host; }

/// The side that `sync_host()` or `sync<Space>()` is about.
Newer sideNamed(const Call &Site) {
  if (Site.name().ends_with("_host") || Site.name().ends_with("_device"))
    return Site.name().ends_with("_host") ? Newer::Host : Newer::Device;
  const auto *Called = dyn_cast_or_null<CallExpr>(Site.Source);
  const auto *Method = Called ? dyn_cast<MemberExpr>(Called->getCallee()->IgnoreParens()) : nullptr;
  const bool OnHost =
      Method && Method->getNumTemplateArgs() > 0 &&
      spaceOf(Method->template_arguments().front().getArgument().getAsType()) == Space::Host;
  return OnHost ? Newer::Host : Newer::Device;
}

Outcome construct(Call &Site) {
  const DualView Made = own(Site);
  const size_t Given = givenArguments(Site);
  if (Given > 0 && isDualView(Site.type(0))) {
    if (Given > 1)
      return hideDevice(Site);
    Made.share({Site.Lowerer, Site.address(0), Site.type(0)});
    return Site.self();
  }
  if (Given == 2 && isView(Site.type(0))) {
    Made.Device.share({Site.Lowerer, Site.address(0), Site.type(0)});
    Made.Host.share({Site.Lowerer, Site.address(1), Site.type(1)});
  } else {
    const auto [Extents, Strides] = shapeFrom(Site, 1, Made.Device);
    Made.Device.allocate(Made.Where, Extents, Strides, clears(Site));
    Made.mirror(clears(Site));
  }
  Made.startNote();
  return Nothing;
}

Outcome giveView(Call &Site) {
  const DualView Subject = own(Site);
  const View &Asked = Subject.side(sideNamed(Site));
  if (Site.resultType()->isReferenceType())
    return Asked.Place;
  View(Site.Lowerer, Site.result(), Site.resultType()).share(Asked);
  return Nothing;
}

Outcome synchronise(Call &Site) {
  const DualView Subject = own(Site);
  const Newer Wanted = sideNamed(Site);
  hostWaits(Site.Lowerer, ir::WaitKind::Possible);
  Site.Lowerer.branch(Subject.isNewer(other(Wanted)), [&] {
    copyView(Site.Lowerer, Subject.side(Wanted), Subject.side(other(Wanted)));
    Subject.setNewer(Newer::Neither);
  });
  return Nothing;
}

/// resize keeps the newer side's elements, and the device's if neither is newer.
Outcome reshape(Call &Site, const DualView &Subject, size_t First) {
  const auto [Extents, Strides] = shapeFrom(Site, First, Subject.Device);
  if (Site.name() == "realloc") {
    Subject.Device.allocate(Subject.Where, Extents, Strides, clears(Site));
    Subject.mirror(clears(Site));
    Subject.startNote();
    return Nothing;
  }
  auto OnDevice = [&] {
    resize(Subject.Device, Subject.Where, Extents, Strides);
    Subject.mirror(/*Clear=*/true);
    Subject.setNewer(Newer::Device);
  };
  auto OnHost = [&] {
    resize(Subject.Host, Space::Host, Extents, Strides);
    Subject.Device.allocate(Space::Device, Extents, Strides, /*Clear=*/true);
  };
  if (Subject.Where == Space::Device)
    Site.Lowerer.branch(Subject.isNewer(Newer::Host), OnHost, OnDevice);
  else
    OnDevice();
  return Nothing;
}

} // namespace

void addDualViews(Registry &Into) {
  auto Add = [&](llvm::StringRef Names, const Model &Lower) {
    addEach(Into, {"Kokkos::DualView::"}, Names, Lower);
  };
  Add("DualView operator=", construct);
  Add("view view_host view_device", giveView);
  Add("sync sync_host sync_device", synchronise);
  Add("modify modify_host modify_device", [](Call &Site) {
    own(Site).setNewer(sideNamed(Site));
    return Nothing;
  });
  Add("clear_sync_state", [](Call &Site) {
    own(Site).setNewer(Newer::Neither);
    return Nothing;
  });
  Add("need_sync need_sync_host need_sync_device",
      [](Call &Site) { return own(Site).isNewer(other(sideNamed(Site))); });
  Add("span", [](Call &Site) { return Site.returning(own(Site).Device.span()); });
  Add("extent extent_int", [](Call &Site) {
    const DualView Subject = own(Site);
    return Site.returning(
        pick(Site.Lowerer, Site.scalar(0), Subject.Device.rank() + 1,
             [&](unsigned Dimension) { return Subject.Device.extent(Dimension); }));
  });
  Add("resize realloc", [](Call &Site) {
    return reshape(Site, own(Site), !Site.isDefault(0) && Site.type(0)->isRecordType());
  });
  addEach(Into, {"Kokkos::"}, "resize realloc", [](Call &Site) -> Outcome {
    const auto Index = findArgument(Site, isDualView);
    if (!Index)
      return std::nullopt;
    return reshape(Site, {Site.Lowerer, Site.address(*Index), Site.type(*Index)}, *Index + 1);
  });
}

} // namespace offload::frontend::models::kokkos
