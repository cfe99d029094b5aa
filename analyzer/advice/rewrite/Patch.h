//===- Patch.h - Lines around statements, in a file's own layout ----------===//

#pragma once

#include "analyzer/ir/Syntax.h"
#include "analyzer/result/Result.h"

namespace offload::advice::rewrite {

/// Where the line that holds \p Offset starts, and where the one after it does.
inline unsigned lineStart(llvm::StringRef Text, size_t Offset) {
  return Text.rfind('\n', Offset) + 1;
}
inline unsigned nextLine(llvm::StringRef Text, size_t Offset) {
  return std::min(Text.find('\n', Offset), Text.size() - 1) + 1;
}

/// Lines to put before and after some statements.
struct Wrap {
  /// Of those around the same statements, from the outside in.
  enum class Layer : uint8_t { Body, Guard, Ends, Scope, Exit, Update, Directive };

  ir::TextRange Over;
  Layer Kind = Layer::Directive;
  std::vector<std::string> Before, After;
  bool Braces = false; ///< Between the lines and the statements.
};

class Patch {
public:
  Patch(llvm::StringRef File, llvm::StringRef Text) : File(File), Text(Text) {}

  /// Also gives braces to a body that would no longer be one statement.
  void add(Wrap Lines, bool IsBareBody);
  void replace(ir::TextRange Tokens, std::string Replacement) {
    Replacements[Tokens] = std::move(Replacement);
  }

  /// Deletes \p Over, with its lines if it has them to itself.
  void remove(ir::TextRange Over);

  std::string indentUnit() const;
  /// The lines of \p Over after \p Changes, indented only against the first of them.
  std::vector<std::string> excerpt(ir::TextRange Over,
                                   const std::map<ir::TextRange, std::string> &Changes = {}) const;
  /// The lines of \p Code, less the indentation of the code at \p Offset.
  std::vector<std::string> fromMargin(llvm::StringRef Code, unsigned Offset) const;
  /// The lines of \p Gap, which lies between two statements. There are none if it is blank.
  std::vector<std::string> commentsIn(ir::TextRange Gap) const;
  ir::TextRange withTrailingComment(ir::TextRange Over) const;

  /// Puts lines at file scope, before the declaration at \p Start and the comment above it.
  void addBefore(unsigned Start, std::vector<std::string> Lines);
  /// Puts lines at the end of the file, where no namespace or class is open.
  void append(llvm::ArrayRef<std::string> Lines);
  /// Adds public members before the closing brace of a class.
  void addMembers(unsigned ClassEnd, llvm::ArrayRef<std::string> Definitions);

  /// In order, and none touches another.
  std::vector<result::Edit> edits() const;

private:
  class Typesetter;

  std::string indentAt(unsigned Offset) const;

  std::string layOut(llvm::ArrayRef<std::string> Lines, const std::string &Indent) const;
  llvm::StringRef lineEnding() const { return Text.contains("\r\n") ? "\r\n" : "\n"; }

  llvm::StringRef File, Text;

  std::vector<Wrap> Wraps;
  std::map<ir::TextRange, std::string> Replacements;
};

/// \p Edits of \p Text, which are in order, as a unified diff with \p Name for the file.
std::string unifiedDiff(llvm::StringRef Name, llvm::StringRef Text,
                        llvm::ArrayRef<result::Edit> Edits);

} // namespace offload::advice::rewrite
