//===- Patches.h - The edits to all files, each made once -----------------===//

#pragma once

#include "analyzer/advice/rewrite/Patch.h"

namespace offload::advice::rewrite {

using Lines = std::vector<std::string>;

class Patches {
public:
  explicit Patches(ir::Syntax &Source) : Source(Source) {}

  Patch &of(llvm::StringRef File);
  void declareOnDevice(const ir::Callee &Called);
  /// Gives the device a copy of \p Global. Not with `link`, which GCC 12 accepts and then gets
  /// wrong.
  void share(const ir::Named &Global);
  bool isShared(const ir::Named &Global) const;
  void addGetters(const ir::Named &Path);
  std::vector<result::Edit> finish();

private:
  ir::Syntax &Source;
  std::map<llvm::StringRef, Patch> ByFile;
  std::set<std::pair<llvm::StringRef, unsigned>> Declared;
  std::set<std::pair<llvm::StringRef, std::string>> SharedGlobals;
  std::map<std::pair<llvm::StringRef, unsigned>, std::set<std::string>> Getters;
};

} // namespace offload::advice::rewrite
