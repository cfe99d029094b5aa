//===- Preprocessing.h - What the AST has no trace of ---------------------===//
//
// An edit must respect the arms of `#if` that this build skips, and pragmas that
// its flags leave off. Clang's raw lexer finds both in a file's text.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/ir/Syntax.h"

#include "clang/Lex/Preprocessor.h"

#include <map>

namespace offload::frontend::syntax {

struct RawToken {
  clang::tok::TokenKind Kind;
  llvm::StringRef Text;
  unsigned Offset = 0;

  bool isWord() const { return Kind == clang::tok::raw_identifier; }
  unsigned end() const { return Offset + Text.size(); }
};

/// A line that starts with '#'.
struct PreprocessorLine {
  ir::TextRange Over; ///< From the line's start, with its ending.
  std::vector<RawToken> Words;
};

/// The condition of an `#if` or an `#elif`.
struct MacroTest {
  std::string Text;
  std::vector<llvm::StringRef> Macros;
};

/// From `#if` to `#endif`.
struct ConditionalGroup {
  ir::TextRange Over;
  std::vector<ir::TextRange> Arms;
  std::vector<MacroTest> Tests; ///< One for each arm but an `#else`.
  bool IsIncludeGuard = false;
};

struct LexedFile {
  std::vector<RawToken> Tokens; ///< Outside the lines below, active or not.
  std::vector<PreprocessorLine> Lines;
  std::vector<ConditionalGroup> Groups; ///< Outer ones first.

  llvm::ArrayRef<RawToken> tokensIn(ir::TextRange Over) const;
  llvm::ArrayRef<PreprocessorLine> linesIn(ir::TextRange Over) const;
  /// Leaving out an include guard; outer ones first.
  std::vector<const ConditionalGroup *> groupsAround(unsigned Offset) const;
  /// Where the innermost arm around \p Offset starts; 0 if there is none.
  unsigned armAt(unsigned Offset) const;
};

class Preprocessing {
public:
  explicit Preprocessing(clang::Preprocessor &Macros) : Macros(Macros) {}

  const LexedFile &lexed(clang::FileID File);
  const clang::MacroInfo *macroAt(llvm::StringRef Name, clang::SourceLocation Where) const;
  /// Conditions under which \p Test comes out as it does at \p Where: as \p Holds, if that is
  /// known.
  std::vector<std::string> requirementsOn(const MacroTest &Test, std::optional<bool> Holds,
                                          clang::SourceLocation Where) const;
  /// Conditions under which every `#if` around \p Where takes the arm that it does.
  std::vector<std::string> requirementsAround(clang::SourceLocation Where);
  /// Whether an `#if` around \p Where tests a macro.
  bool isConditional(clang::SourceLocation Where);
  /// Whether another build may define \p Macro otherwise: the command line or an `#if` chooses it.
  bool isConfigurable(const clang::MacroInfo &Macro);
  /// If \p Where is in a `#define` that another arm of its `#if` has too, the conditions under
  /// which this one is taken.
  std::vector<std::string> requirementsOfAlternative(clang::SourceLocation Where);
  /// The places where those macros without parameters are named that give \p Tokens and nothing
  /// more, the innermost first.
  llvm::SmallVector<clang::SourceLocation, 2> macrosThatGive(clang::SourceRange Tokens) const;
  llvm::StringRef wordAt(clang::SourceLocation Where) const;
  /// The number that \p Macro is, give or take brackets.
  std::optional<int64_t> integerOf(const clang::MacroInfo &Macro) const;

  clang::Preprocessor &Macros;

private:
  std::map<clang::FileID, LexedFile> Files;
};

} // namespace offload::frontend::syntax
