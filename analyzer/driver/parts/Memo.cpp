#include "analyzer/driver/parts/Memo.h"

#include "analyzer/driver/Threads.h"
#include "analyzer/program/Digest.h"

#include "llvm/ADT/SetVector.h"

namespace offload::driver {

using program::Definition;

Memo::Memo(const AnswerCache &Kept, const program::Program &Linked, const Selection &Chosen,
           const Settings &Config) {
  Packer Facts;
  Facts(Chosen.Affordable.key());
  // A comment in any file can give a size.
  for (const evaluate::Param &Given : Config.Inputs.Params)
    Facts(Given.Function, Given.Name, Given.Value, Given.Real, Given.Origin);
  Settled = program::digest({Facts.Bytes});

  const auto Describe = [&](const Definition &Definition) {
    return pack(Chosen.Needed.contains(&Definition), isRoot(Definition),
                hasUnseenCallers(Definition), Definition.Namesake,
                evaluate::isPastLimit(Definition), Definition.HasFlopsInLoops);
  };
  const auto MayInline = [&](const Definition &Root, const Definition &Callee) {
    return !evaluate::isPastLimit(Callee) &&
           Chosen.Affordable.allows(Root, Callee, evaluate::Inlining::Site::InKernel);
  };
  Prints = program::fingerprintFunctions(Linked, {Describe, MayInline});
  for (const ir::Unit &Unit : Linked.units())
    Caches.try_emplace(&Unit, Kept.Disk,
                       program::digest({Kept.SettingsKey, "file cache", Unit.File}));
}

std::string Memo::key(const Definition &About, llvm::StringRef Question) const {
  return program::digest({Settled, Prints.at(&About), Question});
}

void Memo::store(llvm::ArrayRef<const Definition *> Functions, unsigned Jobs) {
  if (Caches.empty())
    return;
  llvm::SetVector<const ir::Unit *> Files;
  for (const Definition *Function : Functions)
    Files.insert(Function->Owner);
  forEachInParallel(Files.size(), Jobs,
                    [&](size_t Index) { BytesStored += Caches.at(Files[Index]).store(); });
}

} // namespace offload::driver
