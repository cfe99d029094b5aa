//===- FindingKinds.cpp - The names of findings, and what they mean -------===//

#include "analyzer/result/FindingKinds.h"
#include "analyzer/result/Result.h"

namespace offload::result {

static constexpr FindingKind Kinds[] = {
#define OFFLOAD_FINDING(Id, Name, Kind, Level, Special, Summary, Help)                             \
  {Name, FindingKind::Group::Kind, Severity::Level, FindingKind::Trait::Special, Summary, Help},
#include "analyzer/result/FindingKinds.def"
};

llvm::ArrayRef<FindingKind> findingKinds() { return Kinds; }

const FindingKind *findingKind(llvm::StringRef Name) {
  const auto *Found = llvm::find_if(Kinds, [&](const FindingKind &K) { return K.Name == Name; });
  return Found == std::end(Kinds) ? nullptr : Found;
}

} // namespace offload::result
