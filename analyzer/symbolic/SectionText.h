//===- SectionText.h - A part of an array, as directives write it ---------===//

#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"

namespace offload {

/// "a[k][1:n - 2]". Reports, fixes and ports each have their own names for the bounds.
inline std::string sectionText(llvm::StringRef Array, llvm::ArrayRef<std::string> Rows,
                               llvm::StringRef First, llvm::StringRef Count) {
  std::string Text = Array.str();
  for (const std::string &Row : Rows)
    Text += "[" + Row + "]";
  return (Text + "[" + First + ":" + Count + "]").str();
}

} // namespace offload
