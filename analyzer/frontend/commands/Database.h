//===- Database.h - compile_commands.json, as build systems write it ------===//

#pragma once

#include "llvm/ADT/StringMap.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>
#include <vector>

namespace offload::frontend {

/// A compile command for any compiler, before translation.
struct BuildCommand {
  std::string File;               ///< Absolute.
  std::string Directory;          ///< Absolute.
  std::vector<std::string> Words; ///< The compiler, perhaps behind a launcher, and its arguments.
};

/// Splits a command line into words as a shell would, with no expansion.
std::vector<std::string> splitWords(llvm::StringRef Line);

class Database {
public:
  /// Reads a compile_commands.json or compile_flags.txt, or the one in the folder \p Path.
  static llvm::Expected<Database> load(llvm::StringRef Path);

  /// Reads JSON. A relative "directory" starts at the folder of \p Path, so a database can be
  /// checked in.
  static llvm::Expected<Database> parse(llvm::StringRef Json, llvm::StringRef Path);

  /// The nearest database in or above \p Directory, or in a folder "build" there.
  static std::optional<std::string> search(llvm::StringRef Directory);

  const std::string &path() const { return Path; }

  /// One command a file: the first, where a build compiles a file several times.
  const std::vector<BuildCommand> &commands() const { return Commands; }

  /// The command for the absolute \p File, also where a link leads to it.
  std::optional<BuildCommand> find(llvm::StringRef File) const;

  /// For a header or a new file: the command of the closest file in a language that fits.
  const BuildCommand *closest(llvm::StringRef File) const;

private:
  std::string Path;
  std::vector<BuildCommand> Commands;
  llvm::StringMap<size_t> IndexByFile;
  std::optional<BuildCommand> ForEveryFile; ///< From compile_flags.txt.
};

} // namespace offload::frontend
