//===- Digest.h - A name for some content ---------------------------------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

#include <string>

namespace offload::program {

constexpr size_t DigestLength = 32;

/// DigestLength hexadecimal digits that depend on each part, and on where the parts divide.
std::string digest(llvm::ArrayRef<llvm::StringRef> Parts);

} // namespace offload::program
