#include "analyzer/driver/parts/Memo.h"

#include "analyzer/driver/Threads.h"
#include "analyzer/program/Digest.h"

#include "llvm/ADT/SetVector.h"

namespace offload::driver {

using program::Definition;

Memo::Memo(const Shelf &Kept, const program::Program &Linked, const Selection &Chosen,
           const Settings &With) {
  Packer Facts;
  Facts(Chosen.Affordable.key());
  // A comment in any file can give a size.
  for (const evaluate::Param &Given : With.Inputs.Params)
    Facts(Given.Function, Given.Name, Given.Value, Given.Origin);
  Settled = program::digest({Facts.Bytes});

  const auto Describe = [&](const Definition &Each) {
    return pack(Chosen.Needed.contains(&Each), isRoot(Each), hasUnseenCallers(Each), Each.Namesake,
                evaluate::isPastLimit(Each));
  };
  const auto MayInline = [&](const Definition &Root, const Definition &Callee) {
    return !evaluate::isPastLimit(Callee) &&
           Chosen.Affordable.allows(Root, Callee, evaluate::Inlining::Site::InKernel);
  };
  Stamps = program::stampFunctions(Linked, {Describe, MayInline});
  for (const ir::Unit &Each : Linked.units())
    Books.try_emplace(&Each, Kept.In, program::digest({Kept.SettingsKey, "notebook", Each.File}));
}

std::string Memo::key(const Definition &About, llvm::StringRef Question) const {
  return program::digest({Settled, Stamps.at(&About), Question});
}

void Memo::store(llvm::ArrayRef<const Definition *> Functions, unsigned Jobs) {
  if (Books.empty())
    return;
  llvm::SetVector<const ir::Unit *> Files;
  for (const Definition *Each : Functions)
    Files.insert(Each->In);
  forEachInParallel(Files.size(), Jobs,
                    [&](size_t Index) { BytesStored += Books.at(Files[Index]).store(); });
}

} // namespace offload::driver
