// SYCL's vectors and maths, and all that has no bearing on data.

#include "analyzer/frontend/models/sycl/Sycl.h"

namespace offload::frontend::models::sycl {

using namespace clang;

namespace {

ir::Type vectorType(const CXXRecordDecl &Class) {
  const ASTContext &Context = Class.getASTContext();
  const auto Arguments = templateArguments(Context.getCanonicalTagType(&Class));
  if (Arguments.size() < 2)
    return {};
  ir::Type Ty = scalarType(Context, Arguments[0].getAsType());
  Ty.Lanes = Arguments[1].getAsIntegral().getLimitedValue(MaxLanes);
  return Ty;
}

/// v.x(), v.s3(), v.hi() and v[i]
Outcome lane(Call &Site) {
  if (!Site.resultType()->isReferenceType())
    return std::nullopt;
  const llvm::StringRef Name = Site.name();
  const QualType Element = Site.resultType().getNonReferenceType();
  if (Name == "operator[]")
    return elementAt(Site.Lowerer, Site.self(), Site.scalar(0), Element);
  const size_t Index = Name == "lo" || Name == "hi" ? Name == "hi"
                       : Name.size() == 2           ? llvm::hexDigitValue(Name[1])
                                                    : llvm::StringRef("xyzwrgba").find(Name) % 4;
  return ir::field(Site.self(), Index * bytesOf(Site.Lowerer.context(), Element), Name);
}

Outcome convertVector(Call &Site) {
  return Site.returning(ir::load(Site.self(), Site.Lowerer.typeOf(Site.selfType()), Site.Where));
}

/// (number, pointer to a second result)
Model withSecondResult(llvm::StringRef First, llvm::StringRef Second) {
  return [First, Second](Call &Site) -> Outcome {
    const ir::Type Ty = Site.Lowerer.typeOf(Site.resultType());
    const ir::Type Stored = Second == "ilogb" ? ir::IntType : Ty;
    Site.Lowerer.assign(Site.scalar(1), ir::math(Second, Stored, {Site.scalar(0)}, Site.Where));
    return ir::math(First, Ty, {Site.scalar(0)}, Site.Where);
  };
}

} // namespace

void addModels(Registry &Into) {
  for (const llvm::StringRef Namespace : {"sycl", "hipsycl", "acpp", "cl"})
    Into.addLibrary(Namespace);
  for (const llvm::StringRef Spelling : {"cl::sycl::", "hipsycl::sycl::", "acpp::sycl::"})
    Into.addAlias(Spelling, "sycl::");
  Into.addReadable({"sycl::minimum::*", "sycl::maximum::*"});
  addIndices(Into);
  addBuffers(Into);
  addAccessors(Into);
  addCommands(Into);
  addReductions(Into);

  Into.addScalarClass("sycl::vec", vectorType);
  Into.addScalarClass("sycl::marray", vectorType);
  Into.addScalarClass("sycl::detail::half_impl::half",
                      [](const CXXRecordDecl &) { return ir::Type{ir::TypeKind::Float}; });
  addEach(Into, {"sycl::vec::", "sycl::marray::"},
          "x y z w r g b a s0 s1 s2 s3 s4 s5 s6 s7 s8 s9 sA sB sC sD sE sF lo hi operator[]", lane);
  Into.add({"sycl::vec::convert", "sycl::vec::as"}, convertVector);
  Into.add("sycl::sincos", withSecondResult("sin", "cos"));
  Into.add("sycl::frexp", withSecondResult("frexp", "ilogb"));
  Into.add("sycl::modf", withSecondResult("modf", "trunc"));
  addEach(Into, {"sycl::", "sycl::native::", "sycl::half_precision::"}, deviceMathFunctions(),
          deviceMath);

  addEach(Into, {"sycl::"},
          "device::* platform::* context::* event::* exception::* exception_list::* "
          "property_list::* device_selector::* default_selector_v gpu_selector_v cpu_selector_v "
          "accelerator_selector_v aspect_selector get_pointer_type get_pointer_device "
          "get_kernel_bundle get_kernel_id kernel_bundle::* kernel::*",
          askRuntime);
  addEach(Into, {"sycl::queue::"},
          "throw_asynchronous get_device get_context get_backend get_info "
          "is_in_order is_host has_property ext_oneapi_submit_barrier",
          askRuntime);
  Into.add({"sycl::stream::*", "sycl::operator<<"}, [](Call &Site) -> Outcome {
    if (!Site.hasSelf() && className(Site.type(0)) != "stream")
      return std::nullopt;
    for (const size_t Index : llvm::seq<size_t>(1, Site.size()))
      if (Site.Lowerer.isScalar(Site.type(Index)))
        Site.scalar(Index);
    return Site.hasSelf() ? Site.self() : Site.address(0);
  });
  Into.add("oneapi::dpl::*", [](Call &Site) -> Outcome {
    const bool OnDevice = Site.size() > 1 && className(Site.type(0)).ends_with("device_policy");
    return OnDevice ? hideDevice(Site) : std::nullopt;
  });
  Into.add("oneapi::dpl::execution::*", plainMember);
  Into.add("oneapi::dpl::execution::make_device_policy", ignore);
  // Implementations keep these in classes of their own naming.
  for (const auto Lower : {pointOperator, scalarMember, subscript})
    Into.add("sycl::*", Lower);
  Into.add("sycl::*", plainMember);
  Into.add("sycl::*", [](Call &Site) {
    const llvm::StringRef Class = Site.hasSelf() ? className(Site.selfType()) : "";
    const bool Commands = Class == "queue" || Class == "handler" || Class == "buffer" ||
                          findArgument(Site, "sycl::queue") || findArgument(Site, "sycl::handler");
    return Commands ? hideDevice(Site) : std::nullopt;
  });
}

} // namespace offload::frontend::models::sycl
