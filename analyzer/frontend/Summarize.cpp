#include "analyzer/frontend/Summarize.h"
#include "analyzer/frontend/IgnoredDirectives.h"
#include "analyzer/frontend/UnitLowering.h"

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"
#include "clang/Tooling/Tooling.h"

namespace offload::frontend {

using namespace clang;

namespace {

constexpr llvm::StringLiteral Marker = "offload-estimate:";

/// Reads `// offload-estimate: TEXT`, and the same in a block comment.
void findComments(SourceLocation Start, llvm::StringRef Text, Locator &Places, ir::Unit &Into) {
  for (size_t At = Text.find(Marker); At != llvm::StringRef::npos; At = Text.find(Marker, At + 1)) {
    const llvm::StringRef Before = Text.take_front(At).rtrim(" \t");
    if (!Before.ends_with("//") && !Before.ends_with("/*"))
      continue;
    auto [Line, Below] = Text.substr(At + Marker.size()).split('\n');
    while (Below.ltrim(" \t").starts_with("//"))
      Below = Below.split('\n').second;
    Below = Below.ltrim(" \t");
    const bool AboveDirective = Below.consume_front("#") && !Below.ltrim().starts_with("pragma");
    Into.Comments.push_back({Places.at(Start.getLocWithOffset(static_cast<int>(At))),
                             Line.split("*/").first.trim().str(), AboveDirective});
  }
}

/// Each stand-in header names its library in its first line: "// Stand-in for SYCL."
void listFiles(const SourceManager &Sources, Locator &Places, ir::Unit &Into) {
  std::set<std::string> Files, StandIns;
  for (const auto &[File, Cached] :
       llvm::make_range(Sources.fileinfo_begin(), Sources.fileinfo_end())) {
    Files.emplace(Places.pathOf(File));
    llvm::StringRef Text = Cached->getBufferDataIfLoaded().value_or("");
    if (Text.consume_front("// Stand-in for "))
      StandIns.emplace(Text.take_until([](char Next) { return Next == '.' || Next == '\n'; }));
    else if (Text.contains(Marker))
      findComments(Sources.getLocForStartOfFile(Sources.translateFile(File)), Text, Places, Into);
  }
  Into.FilesRead.assign(Files.begin(), Files.end());
  Into.StandIns.assign(StandIns.begin(), StandIns.end());
  llvm::sort(Into.Comments, [](const ir::Comment &Left, const ir::Comment &Right) {
    return std::pair(Left.Where.File, Left.Where.Begin) <
           std::pair(Right.Where.File, Right.Where.Begin);
  });
}

/// Stand-ins only declare their templates, which C++ forbids for those used with a local type.
class DeclarationsSuffice : public SemaConsumer {
  struct Source : ExternalSemaSource {
    void ReadUndefinedButUsed(llvm::MapVector<NamedDecl *, SourceLocation> &Undefined) override {
      Undefined.clear();
    }
  };
  void InitializeSema(Sema &Checker) override {
    Checker.addExternalSource(llvm::makeIntrusiveRefCnt<Source>());
  }
};

class SummarizeAction : public ASTFrontendAction {
public:
  explicit SummarizeAction(std::optional<ir::Unit> &Result) : Result(Result) {}

protected:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance & /*Compiler*/,
                                                 llvm::StringRef /*File*/) override {
    return std::make_unique<DeclarationsSuffice>();
  }
  void ExecuteAction() override {
    CompilerInstance &Compiler = getCompilerInstance();
    auto Watcher = std::make_unique<IgnoredDirectives>(Compiler.getPreprocessor());
    const IgnoredDirectives &Ignored = *Watcher;
    Compiler.getPreprocessor().addPPCallbacks(std::move(Watcher));
    ASTFrontendAction::ExecuteAction();
    if (Compiler.getDiagnostics().hasErrorOccurred())
      return;
    Result = summarize(Compiler);
    Locator Places(Compiler.getASTContext());
    Result->IgnoredDirectives = Ignored.list(Places);
  }
  bool BeginInvocation(CompilerInstance &Compiler) override {
    Compiler.setVerboseOutputStream(llvm::nulls()); // "1 error generated."
    Compiler.getFrontendOpts().DisableFree = true;  // Each parse has a process of its own.
    return true;
  }

private:
  std::optional<ir::Unit> &Result;
};

} // namespace

ir::Unit summarize(CompilerInstance &Compiler) {
  UnitLowering Lowered(Compiler.getASTContext());
  ir::Unit Summary = Lowered.run();
  listFiles(Compiler.getSourceManager(), Lowered.locator(), Summary);
  return Summary;
}

std::vector<std::string> parseCommand(const Command &Compile, llvm::StringRef StandIns) {
  // The driver finds the standard libraries from where it believes itself to be.
  std::vector<std::string> Words{CLANG_RESOURCE_DIR "/../../../bin/clang", "-fsyntax-only",
                                 "-ferror-limit=5", "-resource-dir=" CLANG_RESOURCE_DIR};
  if (Compile.Lang == Language::Cuda || Compile.Lang == Language::Hip)
    llvm::append_values(Words, "-include",
                        (StandIns + "/offload-estimate/" +
                         (Compile.Lang == Language::Cuda ? "cuda" : "hip") + "_prelude.h")
                            .str());
  else // Thrust is read as a GPU build whatever its back end, and this one needs no toolkit.
    Words.emplace_back("-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP");
  // <execution> would otherwise build on our stand-in for TBB.
  Words.emplace_back("-D_GLIBCXX_USE_TBB_PAR_BACKEND=0");
  llvm::append_range(Words, Compile.Flags);
  llvm::append_values(Words, "-idirafter", StandIns.str(), Compile.File);
  return Words;
}

llvm::Expected<ir::Unit> summarize(const Command &Compile, llvm::StringRef StandIns,
                                   llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  if (const std::error_code Failure = Files->setCurrentWorkingDirectory(Compile.Directory))
    return llvm::createFileError(Compile.Directory, Failure);

  std::string Messages;
  llvm::raw_string_ostream Out(Messages);
  DiagnosticOptions Style;
  TextDiagnosticPrinter Printer(Out, Style);
  const auto Manager =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), std::move(Files));
  std::optional<ir::Unit> Result;
  tooling::ToolInvocation Parse(parseCommand(Compile, StandIns),
                                std::make_unique<SummarizeAction>(Result), Manager.get());
  Parse.setDiagnosticConsumer(&Printer);
  Parse.run();
  if (!Result)
    return llvm::createStringError(llvm::StringRef(Messages).rtrim());
  return std::move(*Result);
}

} // namespace offload::frontend
