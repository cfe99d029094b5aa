//===- Database.h - Finding and loading device files ----------------------===//
//
// A name stands for NAME.yaml in the shipped folder, in any letter case. What
// holds a dot or a slash is a path. docs/devices.md describes the format. An
// error names the file, the line and the cause.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "costmodel/Machines.h"

#include "llvm/Support/Error.h"

namespace offload::costmodel {

class Database {
public:
  explicit Database(std::string Folder) : Folder(std::move(Folder)) {}

  /// For an unknown name, the error suggests the nearest.
  llvm::Expected<Gpu> gpu(llvm::StringRef NameOrPath) const;
  llvm::Expected<Host> host(llvm::StringRef NameOrPath) const;
  llvm::Expected<Toolchain> toolchain(llvm::StringRef NameOrPath) const;

  /// An entry of the kind \p Wanted, or of any kind, checked as the above check it.
  llvm::Expected<Description> describe(llvm::StringRef NameOrPath,
                                       std::optional<DescriptionKind> Wanted = {}) const;
  /// Every shipped entry of one kind, in the order of their names.
  llvm::Expected<std::vector<Description>> list(DescriptionKind Wanted) const;

private:
  std::string Folder;
};

} // namespace offload::costmodel
