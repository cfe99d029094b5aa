#include "analyzer/frontend/Summarize.h"
#include "analyzer/frontend/IgnoredDirectives.h"
#include "analyzer/frontend/UnitLowering.h"
#include "analyzer/frontend/commands/OwnClang.h"
#include "analyzer/frontend/parse/Chevrons.h"
#include "analyzer/frontend/parse/DeviceSide.h"
#include "analyzer/frontend/parse/ErrorLog.h"
#include "analyzer/frontend/parse/ProgramMacros.h"

#include "clang/Frontend/CompilerInstance.h"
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

ir::Unit lower(UnitLowering &Lowered) {
  ir::Unit Summary = Lowered.run();
  listFiles(Lowered.context().getSourceManager(), Lowered.locator(), Summary);
  return Summary;
}

/// The outcome of parsing a file once.
struct Parse {
  std::optional<ir::Unit> Unit; ///< None if Clang gave up.
  std::string Errors;
  unsigned LostStatements = 0;
  bool SidesMayDiffer = false;
  llvm::StringSet<> DeviceFunctions;

  bool isClean() const { return Unit && Errors.empty(); }
};

class SummarizeAction : public ASTFrontendAction {
public:
  SummarizeAction(Side Read, ErrorLog &Log, Parse &Result) : Read(Read), Log(Log), Result(Result) {}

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
    auto Macros = std::make_unique<ProgramMacros>(Compiler.getPreprocessor(), Read);
    const ProgramMacros &Sides = *Macros;
    Compiler.getPreprocessor().addPPCallbacks(std::move(Macros));
    Log.watch(Compiler);
    ASTFrontendAction::ExecuteAction();
    if (Compiler.getDiagnostics().hasFatalErrorOccurred())
      return;
    UnitLowering Lowered(Compiler.getASTContext(), Compiler.getPreprocessor(), Log.damage());
    Result.Unit = lower(Lowered);
    Result.Unit->IgnoredDirectives = Ignored.list(Lowered.locator());
    Result.LostStatements = Log.damage() ? Log.damage()->lostStatements() : 0;
    Result.SidesMayDiffer = Sides.sidesMayDiffer();
    Result.DeviceFunctions = Lowered.deviceFunctions();
  }
  bool BeginInvocation(CompilerInstance &Compiler) override {
    Compiler.setVerboseOutputStream(llvm::nulls()); // "1 error generated."
    Compiler.getFrontendOpts().DisableFree = true;  // Each parse has a process of its own.
    return true;
  }

private:
  Side Read;
  ErrorLog &Log;
  Parse &Result;
};

Parse parse(std::vector<std::string> Words, Side Read,
            const llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> &Files) {
  const auto Manager = llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), Files);
  ErrorLog Log;
  Parse Result;
  tooling::ToolInvocation Invocation(
      std::move(Words), std::make_unique<SummarizeAction>(Read, Log, Result), Manager.get());
  Invocation.setDiagnosticConsumer(&Log);
  Invocation.run();
  Result.Errors = Log.text();
  return Result;
}

/// The commands to try when \p Compile gives \p Errors, each with a guess of ours changed.
std::vector<Command> alternativesTo(const Command &Compile, llvm::StringRef Errors) {
  std::vector<Command> Others;
  // GCC and nvc take the spellings of every version of OpenMP at once; Clang takes one's.
  if (Errors.contains("pragma omp") && llvm::none_of(Compile.Flags, [](llvm::StringRef Flag) {
        return Flag.starts_with("-fopenmp-version");
      }))
    for (const char *Version : {"-fopenmp-version=52", "-fopenmp-version=60"})
      Others.emplace_back(Compile).Flags.emplace_back(Version);
  if (Errors.contains("'omp_initial_device'")) // LLVM's header lacks it.
    Others.emplace_back(Compile).Flags.emplace_back(
        "-Domp_initial_device=omp_get_initial_device()");
  // The toolkit here may be newer than the program's, and have dropped what that uses.
  if (Compile.ToolkitFlags > 0) {
    Command &Bare = Others.emplace_back(Compile);
    Bare.Flags.resize(Bare.Flags.size() - std::exchange(Bare.ToolkitFlags, 0));
  }
  return Others;
}

} // namespace

ir::Unit summarize(CompilerInstance &Compiler) {
  UnitLowering Lowered(Compiler.getASTContext(), Compiler.getPreprocessor());
  return lower(Lowered);
}

std::vector<std::string> parseCommand(const Command &Compile, llvm::StringRef StandIns) {
  // A corrected spelling would be a guess. So many errors mean that the file is not source at all.
  std::vector<std::string> Words{driverPath(), "-fsyntax-only", "-fno-spell-checking",
                                 "-ferror-limit=2000", "-resource-dir=" + resourceDirectory()};
  if (Compile.Lang == Language::Cuda || Compile.Lang == Language::Hip)
    llvm::append_values(Words, "-Xclang", "-fcuda-allow-variadic-functions", "-Xclang", "-fgpu-rdc",
                        "-include",
                        (StandIns + "/offload-estimate/" +
                         (Compile.Lang == Language::Cuda ? "cuda" : "hip") + "_prelude.h")
                            .str());
  else // Thrust is read as a GPU build whatever its back end, and this one needs no toolkit.
    Words.emplace_back("-DTHRUST_DEVICE_SYSTEM=THRUST_DEVICE_SYSTEM_CPP");
  // <execution> would otherwise build on our stand-in for TBB.
  Words.emplace_back("-D_GLIBCXX_USE_TBB_PAR_BACKEND=0");
  // These are often found through -I. Their loops are not the user's to report or to edit.
  for (const char *Library : {"Eigen/", "eigen3/", "unsupported/Eigen/", "boost/"})
    Words.push_back(std::string("--system-header-prefix=") + Library);
  llvm::append_range(Words, Compile.Flags);
  // A distribution's CUB and Thrust need the toolkit, so without one ours come before them.
  const bool LacksToolkit = Compile.Lang == Language::Cuda && Compile.ToolkitFlags == 0;
  llvm::append_values(Words, LacksToolkit ? "-isystem" : "-idirafter", StandIns.str(),
                      Compile.File);
  return Words;
}

llvm::Expected<Summarized> summarize(const Command &Compile, llvm::StringRef StandIns,
                                     llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  if (const std::error_code Failure = Files->setCurrentWorkingDirectory(Compile.Directory))
    return llvm::createFileError(Compile.Directory, Failure);

  if (Compile.Lang == Language::Cuda || Compile.Lang == Language::Hip)
    Files = withJoinedChevrons(std::move(Files));

  std::vector<std::string> Words = parseCommand(Compile, StandIns);
  Parse Host = parse(Words, Side::Host, Files);
  if (!Host.isClean())
    for (const Command &Other : alternativesTo(Compile, Host.Errors))
      if (Parse Again = parse(parseCommand(Other, StandIns), Side::Host, Files); Again.isClean()) {
        Words = parseCommand(Other, StandIns);
        Host = std::move(Again);
        break;
      }
  if (!Host.Unit)
    return llvm::createStringError(Host.Errors);
  if (Host.SidesMayDiffer) {
    Parse Device = parse(std::move(Words), Side::Device, Files);
    if (!Device.Unit)
      return llvm::createStringError(Device.Errors);
    addDeviceSide(*Host.Unit, std::move(*Device.Unit), Device.DeviceFunctions);
    Host.LostStatements = std::max(Host.LostStatements, Device.LostStatements);
    if (Host.Errors.empty())
      Host.Errors = std::move(Device.Errors);
  }
  return Summarized{std::move(*Host.Unit), std::move(Host.Errors), Host.LostStatements};
}

} // namespace offload::frontend
