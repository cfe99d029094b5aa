//===- SourceLines.h - The lines and directives of a file's text ----------===//
//
// The AST has no trace of `#if`, nor of OpenMP in a build without it, and an
// edit must respect both. So they are read from the text.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Syntax.h"

namespace offload::advice::rewrite {

constexpr llvm::StringLiteral Blanks = " \t";

/// Where the line that holds \p Offset starts, and where the one after it does.
unsigned lineStart(llvm::StringRef Text, size_t Offset);
unsigned nextLine(llvm::StringRef Text, size_t Offset);
/// Whether the line that ends at \p LineEnd is joined to the next by a backslash.
bool continues(llvm::StringRef Text, unsigned LineEnd);

/// \p Text with blanks in place of its comments, and between the quotes of its literals. Offsets
/// stay as they are. The functions below take such a text, and so see lines as a compiler does.
std::string blankComments(llvm::StringRef Text);

/// A directive of OpenMP in the source.
struct Pragma {
  ir::TextRange Lines; ///< With the last line's ending.
  std::string Words;   ///< What follows "omp", on one line.
};

/// Those that start within \p Over.
std::vector<Pragma> findPragmas(llvm::StringRef Text, ir::TextRange Over);
/// \p Lines, with the `#if` and `#endif` around them if those hold nothing else.
ir::TextRange withOwnConditional(llvm::StringRef Text, ir::TextRange Lines);
/// Where the first statement at or after the line at \p Offset starts.
unsigned nextCode(llvm::StringRef Text, unsigned Offset);
/// Where the lines of directives start that stand directly before \p Offset, if one is OpenMP's.
unsigned startWithPragmas(llvm::StringRef Text, unsigned Offset);
/// Whether every `#if` in \p Over ends in it, and every `#else` and `#endif` starts in it.
bool hasWholeConditionals(llvm::StringRef Text, ir::TextRange Over);
/// Whether a label of a `switch` follows \p Offset in the same block.
bool precedesCase(llvm::StringRef Text, unsigned Offset);

} // namespace offload::advice::rewrite
