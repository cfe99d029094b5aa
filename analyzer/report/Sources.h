//===- Sources.h - Lines of the files that a result carries ---------------===//

#pragma once

#include "analyzer/result/Result.h"

namespace offload::report {

/// One line of a fix, shown as a diff.
struct DiffLine {
  char Mark; ///< ' ', '-' or '+'.
  llvm::StringRef File;
  unsigned Line; ///< In the old text; 0 for an added line.
  std::string Text;
};

/// Counted from 1, the column in code points.
struct Position {
  unsigned Line = 0, Column = 0;
};

/// Points into the result.
class Sources {
public:
  explicit Sources(const result::Result &R);

  unsigned lineCount(llvm::StringRef File) const;
  /// Without its ending. Empty if the result lacks it.
  llvm::StringRef line(llvm::StringRef File, unsigned Line) const;
  /// The first and the past-the-end position of \p Where; nothing if its file is not embedded.
  std::optional<std::pair<Position, Position>> span(const Location &Where) const;
  std::vector<DiffLine> diff(const result::Fix &Repair) const;

private:
  struct File {
    llvm::StringRef Text;
    std::vector<size_t> LineStarts;

    unsigned lineAt(size_t Offset) const;
    size_t lineEnd(unsigned Line) const; ///< Past its ending.
    std::pair<size_t, size_t> offsets(const Location &Where) const;
  };

  const File *holding(const Location &Where) const;
  void addHunk(llvm::ArrayRef<result::Edit> Edits, std::vector<DiffLine> &Lines) const;

  llvm::StringMap<File> Files;
};

} // namespace offload::report
