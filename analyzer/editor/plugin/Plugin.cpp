//===- Plugin.cpp - A summary from a parse that is happening anyway -------===//
//
// In a build under `clang -fplugin=`, it is written beside the object file. In
// clangd, it is handed over to the launcher.
//
//===----------------------------------------------------------------------===//

#include "analyzer/editor/plugin/Handover.h"
#include "analyzer/frontend/Summarize.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/ir/Serialize.h"

#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Lex/PreprocessorOptions.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace offload::editor {
namespace {

using namespace clang;

/// What clangd starts, such as a compiler for --query-driver, must not load the plugin too. The
/// launcher puts it first in the list.
[[gnu::constructor]] void leavePreloadList() {
  const char *Preloaded = std::getenv("LD_PRELOAD");
  if (Preloaded && std::getenv(HandoverVariable))
    setenv("LD_PRELOAD", llvm::StringRef(Preloaded).split(':').second.str().c_str(), /*replace=*/1);
}

class SummaryWriter : public ASTConsumer {
public:
  SummaryWriter(CompilerInstance &Compiler, std::string Path, bool InEditor)
      : Compiler(Compiler), Path(std::move(Path)), InEditor(InEditor) {}

  void HandleTranslationUnit(ASTContext & /*Context*/) override {
    DiagnosticsEngine &Messages = Compiler.getDiagnostics();
    if (Messages.hasUncompilableErrorOccurred())
      return;
    llvm::Error Failure = llvm::writeToOutput(Path, [&](llvm::raw_ostream &Out) {
      Out << ir::serialize(frontend::summarize(Compiler));
      return llvm::Error::success();
    });
    const std::string Cause = llvm::toString(std::move(Failure));
    if (!Cause.empty() && !InEditor)
      Messages.Report(Messages.getCustomDiagID(DiagnosticsEngine::Error,
                                               "cannot write the offload summary: %0"))
          << Cause;
  }

private:
  CompilerInstance &Compiler;
  std::string Path;
  bool InEditor;
};

/// Empty unless the launcher has asked for this parse's text.
std::string answerFor(CompilerInstance &Compiler, llvm::StringRef Folder, llvm::StringRef File) {
  FrontendOptions &Options = Compiler.getFrontendOpts();
  // clangd leaves the bodies in headers out of its preamble, and accessors live there.
  if (Compiler.getPreprocessorOpts().GeneratePreamble) {
    Options.SkipFunctionBodies = false;
    // The templates that those bodies use would otherwise be instantiated again on every edit.
    Compiler.getLangOpts().PCHInstantiateTemplates = true;
    return "";
  }
  const SourceManager &Sources = Compiler.getSourceManager();
  if (Options.SkipFunctionBodies || !Options.CodeCompletionAt.FileName.empty() ||
      Sources.getMainFileID().isInvalid())
    return "";
  llvm::SmallString<256> Path(File);
  Compiler.getFileManager().makeAbsolutePath(Path);
  const std::string Request = requestPath(Folder, frontend::absolutePath(Path),
                                          Sources.getBufferData(Sources.getMainFileID()));
  if (!llvm::sys::fs::exists(Request))
    return "";
  return answerPath(Request, Compiler.getLangOpts().OpenMP, Compiler.getLangOpts().OpenACC);
}

class SummaryAction : public PluginASTAction {
protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 llvm::StringRef File) override {
    const char *Folder = std::getenv(HandoverVariable);
    const std::string &Object = Compiler.getFrontendOpts().OutputFile;
    if (Folder)
      Output = answerFor(Compiler, Folder, File);
    else if (Output.empty() && !Compiler.getLangOpts().CUDAIsDevice &&
             !Compiler.getLangOpts().OpenMPIsTargetDevice)
      Output = (Object.empty() || Object == "-" ? llvm::sys::path::filename(File).str() : Object) +
               ".summary";
    if (Output.empty())
      return std::make_unique<ASTConsumer>();
    return std::make_unique<SummaryWriter>(Compiler, Output, Folder != nullptr);
  }

  bool ParseArgs(const CompilerInstance &Compiler,
                 const std::vector<std::string> &Arguments) override {
    for (llvm::StringRef Argument : Arguments) {
      if (!Argument.consume_front("output=")) {
        DiagnosticsEngine &Messages = Compiler.getDiagnostics();
        Messages.Report(Messages.getCustomDiagID(
            DiagnosticsEngine::Error, "the offload plugin takes only output=FILE, not '%0'"))
            << Argument;
        return false;
      }
      Output = Argument;
    }
    return true;
  }

  ActionType getActionType() override { return AddAfterMainAction; }

private:
  std::string Output;
};

const FrontendPluginRegistry::Add<SummaryAction> Registered("offload",
                                                            "writes offload-estimate's summary");

} // namespace
} // namespace offload::editor
