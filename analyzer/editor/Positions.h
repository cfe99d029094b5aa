//===- Positions.h - Byte offsets as an editor counts them ----------------===//

#pragma once

#include "llvm/Support/JSON.h"

namespace offload::editor {

/// The positions of one text, which must outlive it.
class Positions {
public:
  /// \p Encoding is what the editor and clangd agreed on: "utf-8", "utf-16" or "utf-32".
  Positions(llvm::StringRef Text, llvm::StringRef Encoding);

  llvm::json::Object at(size_t Offset) const;
  llvm::json::Object range(size_t Begin, size_t End) const;
  /// A position past the end of its line, or of the text, is that end.
  size_t offsetOf(const llvm::json::Object *Position) const;
  size_t endOfLine(size_t Offset) const {
    return std::min(Text.find_first_of("\r\n", Offset), Text.size());
  }

private:
  int64_t width(char Byte) const;

  llvm::StringRef Text, Encoding;
  std::vector<size_t> LineStarts;
};

} // namespace offload::editor
