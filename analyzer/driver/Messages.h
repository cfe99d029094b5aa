//===- Messages.h - What goes to standard error ---------------------------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/Twine.h"

#include <string>

namespace offload::driver {

void printError(const llvm::Twine &Text);
void printWarning(const llvm::Twine &Text);
void printNote(const llvm::Twine &Text);

/// A line that the next message replaces. Shown on a terminal only; an empty one clears it.
void printProgress(const llvm::Twine &Text);

/// From now on, only errors and warnings are printed.
void beQuiet();

/// "; did you mean 'X'?" if one of \p Known is close to \p Typed, else an empty string.
std::string didYouMean(llvm::StringRef Typed, llvm::ArrayRef<llvm::StringRef> Known);

/// As didYouMean, but lists \p Known if none is close.
std::string suggestOrList(llvm::StringRef Typed, llvm::ArrayRef<llvm::StringRef> Known);

/// "1 file", "2 files".
std::string counted(size_t Count, llvm::StringRef Noun);

} // namespace offload::driver
