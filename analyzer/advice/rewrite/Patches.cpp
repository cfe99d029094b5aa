#include "analyzer/advice/rewrite/Patches.h"

namespace offload::advice::rewrite {

Patch &Patches::of(llvm::StringRef File) {
  return ByFile.try_emplace(File, File, Source.textOf(File)).first->second;
}

void Patches::declareOnDevice(const ir::Callee &Called) {
  const Location &Where = Called.Defined;
  if (Called.NeedsDirective && Declared.insert({Where.File, Where.Begin}).second)
    of(Where.File)
        .add({{Where.Begin, Where.End},
              Wrap::Layer::Directive,
              {"#pragma omp declare target"},
              {"#pragma omp end declare target"}},
             /*IsBareBody=*/false);
}

void Patches::share(const ir::Named &Global) {
  if (const Location &Where = Global.Global; SharedGlobals.insert({Where.File, Global.Text}).second)
    of(Where.File)
        .add({{Where.Begin, Where.End},
              Wrap::Layer::Directive,
              {},
              {"#pragma omp declare target(" + Global.Text + ")"}},
             /*IsBareBody=*/false);
}

bool Patches::isShared(const ir::Named &Global) const {
  return SharedGlobals.contains({Global.Global.File, Global.Text});
}

void Patches::addGetters(const ir::Named &Path) {
  for (const ir::Getter &Getter : Path.Getters)
    Getters[{Getter.ClassEnd.File, Getter.ClassEnd.Begin}].insert(Getter.Definition);
}

std::vector<result::Edit> Patches::finish() {
  for (const auto &[Class, Definitions] : Getters)
    of(Class.first).addMembers(Class.second, Lines(Definitions.begin(), Definitions.end()));
  std::vector<result::Edit> All;
  for (const auto &[File, Patch] : ByFile)
    llvm::append_range(All, Patch.edits());
  return All;
}

} // namespace offload::advice::rewrite
