#include "analyzer/driver/Crashes.h"

#include "llvm/Support/CrashRecoveryContext.h"

namespace offload::driver {

Crashes::Crashes() { llvm::CrashRecoveryContext::Enable(); }

bool Crashes::survives(const ir::Function &Code, llvm::function_ref<void()> Job) {
  if (llvm::CrashRecoveryContext().RunSafely(Job))
    return true;
  const std::scoped_lock Lock(Guard);
  Functions.emplace(Code.Where.File, Code.QualifiedName);
  return false;
}

std::vector<result::FailedFile> Crashes::list() const {
  std::vector<result::FailedFile> Failed;
  for (const auto &[File, Name] : Functions)
    Failed.push_back({File, "offload-estimate crashed while analysing '" + Name +
                                "', whose figures are left out; please report this"});
  return Failed;
}

} // namespace offload::driver
