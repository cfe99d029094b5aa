// Kokkos's atomics, maths and helpers.

#include "analyzer/frontend/models/kernels/Queues.h"
#include "analyzer/frontend/models/kokkos/Kokkos.h"
#include "analyzer/frontend/models/stdlib/Stdlib.h"

namespace offload::frontend::models::kokkos {

using namespace clang;

namespace {

/// An element of a view with the Atomic trait.
Outcome useAtomicElement(Call &Site) {
  if (!Site.name().starts_with("operator") || copiesOwnClass(Site))
    return std::nullopt;
  const QualType Element = memberType(Site.selfType(), "value_type");
  return Element.isNull()
             ? std::nullopt
             : atomicOperation(Site, Site.Lowerer.save(pointerIn(Site.self())), Element, 0);
}

/// ([label,] bytes), in the space that the template's argument names.
Outcome allocate(Call &Site) {
  const auto *Called = dyn_cast_or_null<CallExpr>(Site.Source);
  const auto *Named =
      Called ? dyn_cast<DeclRefExpr>(Called->getCallee()->IgnoreImpCasts()) : nullptr;
  const bool HasSpace = Named && Named->getNumTemplateArgs() > 0;
  return Site.Lowerer.allocate(
      sizeArgument(Site, Site.size() - 1),
      HasSpace ? spaceOf(Named->template_arguments().front().getArgument().getAsType())
               : ir::Space::Device);
}

/// What has no model of its own may launch or copy if it is given a view.
Outcome anythingElse(Call &Site) {
  if (Outcome Result = plainMember(Site))
    return Result;
  const bool HasData = findArgument(Site, isView) ||
                       (Site.hasSelf() && className(Site.selfType()).ends_with("View"));
  return HasData ? hideDevice(Site) : std::nullopt;
}

Outcome useHelper(Call &Site) {
  return Site.Lowerer.unit().treatmentOf(*Site.Callee).Follow ? std::nullopt : anythingElse(Site);
}

} // namespace

void addModels(Registry &Into) {
  Into.addLibrary("Kokkos");
  Into.addReadable({"Kokkos::pair::*", "Kokkos::make_pair", "Kokkos::Array::*",
                    "Kokkos::reduction_identity::*", "Kokkos::kokkos_swap"});
  addViews(Into);
  addDualViews(Into);
  addPolicies(Into);
  addPatterns(Into);
  stdlib::addComplex(Into, "Kokkos::complex", "Kokkos");
  addEach(Into, {"Kokkos::", "Kokkos::Experimental::"}, deviceMathFunctions(), deviceMath);

  for (const llvm::StringRef Operation : llvm::split("add sub mul min max and or xor inc dec", ' '))
    Into.add({("Kokkos::atomic_" + Operation).str(), ("Kokkos::atomic_fetch_" + Operation).str(),
              ("Kokkos::atomic_" + Operation + "_fetch").str()},
             atomicFunction);
  addEach(Into, {"Kokkos::atomic_"},
          "load store assign exchange compare_exchange compare_exchange_strong increment decrement",
          atomicFunction);
  Into.add("Kokkos::Impl::AtomicDataElement::*", useAtomicElement);

  Into.add("Kokkos::kokkos_malloc", allocate);
  Into.add("Kokkos::kokkos_free", [](Call &Site) {
    const ir::Value Pointer = Site.scalar(0);
    hostWaits(Site.Lowerer, ir::WaitKind::Possible);
    Site.Lowerer.release(Pointer);
    return Nothing;
  });
  addEach(Into, {"Kokkos::", "Kokkos::Cuda::", "Kokkos::HIP::", "Kokkos::SYCL::"}, "fence",
          [](Call &Site) {
            hostWaits(Site.Lowerer, ir::WaitKind::Explicit);
            return Nothing;
          });
  Into.add("Kokkos::finalize", [](Call &Site) {
    hostWaits(Site.Lowerer, ir::WaitKind::Implied);
    return Nothing;
  });
  addEach(Into, {"Kokkos::"},
          "initialize memory_fence view_alloc ALL AUTO ScopeGuard::* "
          "InitializationSettings::* Profiling::* Tools::* Impl::ALL_t::* ALL_t::* AUTO_t::* "
          "print_configuration",
          ignore);
  addEach(Into, {"Kokkos::"},
          "is_initialized is_finalized num_threads num_devices device_id printf Timer::* Serial::* "
          "OpenMP::* Threads::* Cuda::* HIP::* SYCL::*",
          askRuntime);
  Into.add("Kokkos::*", useHelper);
}

} // namespace offload::frontend::models::kokkos
