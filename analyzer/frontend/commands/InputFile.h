//===- InputFile.h - Paths and text files that users hand us --------------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

#include <optional>
#include <string>

namespace offload::frontend {

/// \p Path with no "." or "..", starting from \p Directory, or else from the working directory.
std::string absolutePath(llvm::StringRef Path, llvm::StringRef Directory = {});

/// Whether \p Path is \p Directory or lies below it. Both are absolute.
bool isWithin(llvm::StringRef Path, llvm::StringRef Directory);

/// \p Path as a message shows it: relative where it lies below the working directory.
std::string displayPath(llvm::StringRef Path);

/// The first of \p Names that exists in the absolute \p Directory.
std::optional<std::string> findIn(llvm::StringRef Directory, llvm::ArrayRef<llvm::StringRef> Names);

/// As findIn, in \p Directory or else in the nearest folder above it.
std::optional<std::string> findAbove(llvm::StringRef Directory,
                                     llvm::ArrayRef<llvm::StringRef> Names);

/// Makes the folder \p Path and those above it, where they are missing.
llvm::Error makeFolder(llvm::StringRef Path);

/// Fails, naming the cause, unless \p Path is a regular file of at most \p MaxMiB.
llvm::Error checkInputFile(llvm::StringRef Path, unsigned MaxMiB);

/// The text of a file that passes checkInputFile, without its byte-order mark.
llvm::Expected<std::string> readInputFile(llvm::StringRef Path, unsigned MaxMiB);

} // namespace offload::frontend
