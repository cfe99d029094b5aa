//===- Location.h - A place in the user's source --------------------------===//

#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>

namespace offload {

/// Returns a copy of \p Text that lives as long as the process. For file and field names.
llvm::StringRef intern(llvm::StringRef Text);

struct Location {
  llvm::StringRef File; ///< Absolute and interned; empty where there is no place.
  unsigned Line = 0;
  unsigned Column = 0;
  unsigned Begin = 0;   ///< Byte offset of the construct's first character.
  unsigned End = 0;     ///< Byte offset past its last; 0 where only the start is kept.
  bool InMacro = false; ///< The text comes from a macro and must not be edited.

  explicit operator bool() const { return Line != 0; }
  bool operator==(const Location &) const = default;
};

/// A sentence for the user about one place.
struct Remark {
  Location Where;
  std::string Text;

  bool operator==(const Remark &) const = default;
};

} // namespace offload
