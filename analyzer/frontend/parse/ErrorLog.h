//===- ErrorLog.h - Clang's errors, for the user and for the lowering -----===//

#pragma once

#include "analyzer/frontend/parse/Damage.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"

namespace offload::frontend {

class ErrorLog : public clang::DiagnosticConsumer {
public:
  /// Makes \p Parser go on after a missing header. Its preprocessor and context must exist.
  void watch(clang::CompilerInstance &Parser);

  void BeginSourceFile(const clang::LangOptions &Options,
                       const clang::Preprocessor *Reader) override;
  void HandleDiagnostic(clang::DiagnosticsEngine::Level Level,
                        const clang::Diagnostic &Info) override;

  /// Null while Clang has objected to nothing.
  Damage *damage() { return Touched ? &*Touched : nullptr; }
  /// The first errors as Clang prints them; empty if the file counts as compiled. Ask once it has
  /// been lowered, since an error that other compilers lack counts only if code was lost by it.
  std::string text() const;

private:
  /// The errors of one kind, with their notes.
  struct Transcript {
    std::string Text;
    llvm::raw_string_ostream Out{Text};
    clang::DiagnosticOptions Style;
    clang::TextDiagnosticPrinter Printer{Out, Style};
    unsigned Errors = 0;
  };

  void startDamage();
  void locate(const clang::Diagnostic &Info);

  clang::CompilerInstance *Compiler = nullptr;
  Transcript Real, Tolerated;
  Transcript *Current = nullptr; ///< Where the notes of the last error go, if it was printed.
  std::optional<Damage> Touched;
};

} // namespace offload::frontend
