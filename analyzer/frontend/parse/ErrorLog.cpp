#include "analyzer/frontend/parse/ErrorLog.h"

#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/Sema.h"

namespace offload::frontend {

using namespace clang;

namespace {

/// Later errors mostly follow from the first.
constexpr unsigned MostPrinted = 5;

/// Whether the program's own compiler accepts what \p Info objects to.
bool isTolerated(const Diagnostic &Info, llvm::StringRef Message) {
  switch (Info.getID()) {
  // Both sides are parsed for the host, so these also come from code that only a device runs.
  case diag::err_ref_bad_target:
  case diag::err_ref_bad_target_global_initializer:
  case diag::err_cuda_device_exceptions:
  case diag::err_cuda_vla:
    return true;
  case diag::err_asm_invalid_input_constraint:
  case diag::err_asm_invalid_output_constraint:
  case diag::err_asm_invalid_input_size:
  case diag::err_asm_invalid_output_size:
    return Message.contains("constraint 'l'") || Message.contains("constraint '=l'") ||
           Message.contains("constraint 'h'") || Message.contains("constraint '=h'") ||
           Message.contains("constraint '=f'") || Message.contains("constraint '+f'");
  // A routine with no level is sequential, and the directive has no effect on any figure.
  case diag::err_acc_construct_one_clause_of:
    return Message.contains("'routine'");
  default:
    return false;
  }
}

} // namespace

void ErrorLog::watch(CompilerInstance &Parser) {
  Compiler = &Parser;
  Parser.getDiagnostics().setSeverity(diag::err_pp_file_not_found, diag::Severity::Error, {});
}

void ErrorLog::BeginSourceFile(const LangOptions &Options, const Preprocessor *Reader) {
  Real.Printer.BeginSourceFile(Options, Reader);
  Tolerated.Printer.BeginSourceFile(Options, Reader);
}

void ErrorLog::startDamage() {
  Preprocessor &Reader = Compiler->getPreprocessor();
  Touched.emplace(Compiler->getASTContext());
  Touched->MacroContents = [&Reader](llvm::StringRef Name) {
    std::vector<llvm::StringRef> Names;
    if (const MacroInfo *Macro = Reader.getMacroInfo(Reader.getIdentifierInfo(Name)))
      for (const Token &Part : Macro->tokens())
        if (const IdentifierInfo *Word = Part.getIdentifierInfo())
          Names.push_back(Word->getName());
    return Names;
  };
  Reader.setTokenWatcher([this](const Token &Next) {
    if (Next.is(tok::semi))
      Touched->addSemicolon(Next.getLocation());
  });
}

/// An error inside a library's template belongs to the statement that instantiates it.
void ErrorLog::locate(const Diagnostic &Info) {
  llvm::SmallString<128> Message;
  Info.FormatDiagnostic(Message);
  Touched->addError(Info.getLocation(), Message);
  if (Compiler->hasSema() && Info.getLocation().isValid() &&
      Compiler->getSourceManager().isInSystemHeader(Info.getLocation()))
    for (const Sema::CodeSynthesisContext &Outer :
         llvm::reverse(Compiler->getSema().CodeSynthesisContexts)) {
      Touched->addError(Outer.PointOfInstantiation, Message);
      if (!Compiler->getSourceManager().isInSystemHeader(Outer.PointOfInstantiation))
        break;
    }
}

void ErrorLog::HandleDiagnostic(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
  DiagnosticConsumer::HandleDiagnostic(Level, Info);
  if (Level >= DiagnosticsEngine::Error) {
    llvm::SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    Transcript &Kind = isTolerated(Info, Message) ? Tolerated : Real;
    Current = ++Kind.Errors <= MostPrinted ? &Kind : nullptr;
    if (Compiler && !Touched)
      startDamage();
    if (Touched && &Kind == &Real)
      locate(Info);
  } else if (Level != DiagnosticsEngine::Note) {
    Current = nullptr;
  }
  if (Current)
    Current->Printer.HandleDiagnostic(Level, Info);
}

std::string ErrorLog::text() const {
  const bool LostCode = Touched && Touched->lostStatements() > 0;
  const Transcript &Shown = Real.Errors == 0 && LostCode ? Tolerated : Real;
  std::string Text = llvm::StringRef(Shown.Text).rtrim().str();
  if (Shown.Errors > MostPrinted)
    Text += "\nand " + std::to_string(Shown.Errors - MostPrinted) + " more";
  return Text;
}

} // namespace offload::frontend
