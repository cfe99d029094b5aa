// Which space a type stands for in a build for a GPU.
//
// In headers configured for a CPU, DefaultExecutionSpace is Serial and its
// memory_space is HostSpace. Only the way a type is spelled tells them apart.

#include "analyzer/frontend/models/kokkos/Kokkos.h"

namespace offload::frontend::models::kokkos {

using namespace clang;
using ir::Space;

namespace {

std::optional<Space> spaceNamed(llvm::StringRef Name) {
  return llvm::StringSwitch<std::optional<Space>>(Name)
      .Cases({"DefaultHostExecutionSpace", "HostMirror", "host_mirror_type", "host_mirror_space",
              "HostSpace", "Serial", "OpenMP", "Threads", "HPX"},
             Space::Host)
      .Cases({"DefaultExecutionSpace", "Cuda", "CudaSpace", "HIP", "HIPSpace", "SYCL",
              "SYCLDeviceUSMSpace", "OpenMPTarget", "OpenMPTargetSpace", "OpenACC", "OpenACCSpace"},
             Space::Device)
      .Cases({"SharedSpace", "CudaUVMSpace", "HIPManagedSpace", "SYCLSharedUSMSpace"},
             Space::Managed)
      .Cases({"SharedHostPinnedSpace", "CudaHostPinnedSpace", "HIPHostPinnedSpace",
              "SYCLHostUSMSpace"},
             Space::Pinned)
      .Cases({"ScratchMemorySpace", "scratch_memory_space"}, Space::Group)
      .Default(std::nullopt);
}

bool isKokkos(const Decl &Subject) {
  return apiName(cast<NamedDecl>(Subject)).starts_with("Kokkos::");
}

bool isDefaultExecutionSpace(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (!Class)
    return false;
  const auto Found =
      Class->getDeclContext()->lookup(&Class->getASTContext().Idents.get("DefaultExecutionSpace"));
  const auto *Default = Found.find_first<TypedefNameDecl>();
  return Default && ASTContext::hasSameUnqualifiedType(Default->getUnderlyingType(), Ty);
}

std::optional<Space> findSpace(QualType Ty);

/// The last that names one decides: Device<Cuda, CudaUVMSpace>.
std::optional<Space> spaceAmong(llvm::ArrayRef<TemplateArgument> Arguments) {
  for (const TemplateArgument &Argument : llvm::reverse(Arguments))
    if (const auto Found =
            Argument.getKind() == TemplateArgument::Pack   ? spaceAmong(Argument.pack_elements())
            : Argument.getKind() == TemplateArgument::Type ? findSpace(Argument.getAsType())
                                                           : std::nullopt)
      return Found;
  return std::nullopt;
}

std::optional<Space> spaceOfAlias(const TypedefType &Alias) {
  const llvm::StringRef Name = Alias.getDecl()->getName();
  if (!isKokkos(*Alias.getDecl()))
    return findSpace(Alias.desugar());
  if (const auto Named = spaceNamed(Name))
    return Named;
  const NestedNameSpecifier Owner = Alias.getQualifier();
  if (llvm::is_contained({"memory_space", "execution_space", "device_type", "const_type"}, Name) &&
      Owner.getKind() == NestedNameSpecifier::Kind::Type)
    return spaceOf(QualType(Owner.getAsType(), 0));
  return findSpace(Alias.desugar());
}

std::optional<Space> findSpace(QualType Ty) {
  const clang::Type *Spelled = Ty.getNonReferenceType().getTypePtr();
  if (const auto *Alias = dyn_cast<TypedefType>(Spelled))
    return spaceOfAlias(*Alias);
  if (isa<SubstTemplateTypeParmType>(Spelled) && isDefaultExecutionSpace(Ty))
    return Space::Device;
  const CXXRecordDecl *Class = Spelled->getAsCXXRecordDecl();
  if (!Class || !isKokkos(*Class))
    return std::nullopt;
  const auto *Written = dyn_cast<TemplateSpecializationType>(Spelled);
  const QualType Plainer = Spelled->getLocallyUnqualifiedSingleStepDesugaredType();
  if (Plainer.getTypePtr() != Spelled && (!Written || Written->isTypeAlias()))
    return findSpace(Plainer);
  if (const auto Named = spaceNamed(Class->getName()))
    return Named;
  return spaceAmong(Written ? Written->template_arguments() : templateArguments(Ty));
}

} // namespace

Space spaceOf(QualType Ty, Space Default) { return findSpace(Ty).value_or(Default); }

} // namespace offload::frontend::models::kokkos
