#include "analyzer/frontend/syntax/Sources.h"

#include "analyzer/frontend/Summarize.h"
#include "analyzer/frontend/syntax/Body.h"

#include "clang/Frontend/ASTUnit.h"
#include "clang/Tooling/Tooling.h"

namespace offload::frontend {

using namespace clang;
using syntax::Body;

namespace {

/// One translation unit, with the functions that the user wrote in it.
class ParsedUnit : DynamicRecursiveASTVisitor {
public:
  explicit ParsedUnit(std::unique_ptr<ASTUnit> Parsed) : Tree(std::move(Parsed)) {
    ShouldVisitTemplateInstantiations = true;
    if (!Tree)
      return;
    Places.emplace(Tree->getASTContext());
    TraverseAST(Tree->getASTContext());
  }

  Body *bodyAround(const Location &At) {
    for (Function &Function : Functions)
      if (Function.Where.File == At.File && Function.Where.Begin <= At.Begin &&
          At.Begin < Function.Where.End)
        return &bodyOf(Function);
    return nullptr;
  }

  /// None unless \p One is of this unit.
  std::vector<const Body *> bodiesBeside(const Body &One) {
    std::vector<const Body *> All;
    if (Tree && &One.Context == &Tree->getASTContext())
      for (Function &Function : Functions)
        All.push_back(&bodyOf(Function));
    return All;
  }

private:
  struct Function {
    const FunctionDecl *Declared;
    Location Where;
    std::optional<Body> Made;
  };

  Body &bodyOf(Function &Function) {
    return Function.Made ? *Function.Made
                         : Function.Made.emplace(*Function.Declared, Tree->getPreprocessor());
  }

  bool VisitFunctionDecl(FunctionDecl *FunctionDecl) override {
    if (FunctionDecl->doesThisDeclarationHaveABody() && !FunctionDecl->isDependentContext() &&
        !Tree->getSourceManager().isInSystemHeader(FunctionDecl->getLocation()))
      Functions.push_back({FunctionDecl, Places->over(FunctionDecl->getSourceRange())});
    return true;
  }

  std::unique_ptr<ASTUnit> Tree;
  std::optional<Locator> Places;
  std::deque<Function> Functions;
};

class Sources : public ir::Syntax {
public:
  Sources(llvm::ArrayRef<Command> Commands, llvm::ArrayRef<ir::Unit> Units,
          llvm::StringRef StandIns, llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files)
      : Commands(Commands), Units(Units), StandIns(StandIns), Files(std::move(Files)) {}

  llvm::StringRef textOf(llvm::StringRef File) override {
    auto [Entry, IsNew] = Texts.try_emplace(File);
    if (IsNew)
      if (const auto Buffer = Files->getBufferForFile(File))
        Entry->second = (*Buffer)->getBuffer();
    return Entry->second;
  }

  std::optional<ir::Named> lookUp(const Location &At, llvm::StringRef Name) override {
    const Body *Fn = bodyAround(At);
    std::optional<ir::Named> Found = Fn ? Fn->lookUp(At.Begin, Name) : std::nullopt;
    if (Found && Found->Global && Found->Kind == ir::Named::Shape::Pointer && Found->Count.empty())
      for (ParsedUnit &Unit : llvm::make_second_range(Parsed))
        Found->Count += Fn->countOfGlobal(At.Begin, Name, Unit.bodiesBeside(*Fn));
    return Found;
  }

  std::vector<std::string> usedAmong(const Location &At, ir::TextRange Over,
                                     llvm::ArrayRef<std::string> Names) override {
    const Body *Fn = bodyAround(At);
    return Fn ? Fn->usedAmong(Over, Names) : Names.vec();
  }

  bool isUnused(const Location &At, llvm::StringRef Identifier) override {
    const Body *Fn = bodyAround(At);
    const Location Whole = Fn->Places.over(Fn->Function.getSourceRange());
    return !textOf(At.File).slice(Whole.Begin, Whole.End).contains(Identifier) &&
           !Fn->lookUp(At.Begin, Identifier);
  }

  std::optional<ir::Statements> statementsOver(const Location &First,
                                               const Location &Last) override {
    const Body *Fn = bodyAround(First);
    return Fn && Fn == bodyAround(Last) ? Fn->statementsOver(First.Begin, Last.Begin)
                                        : std::nullopt;
  }

  ir::DeviceCode loopAt(const Location &At) override {
    const Body *Fn = bodyAround(At);
    return Fn ? Fn->loopAt(At.Begin) : ir::DeviceCode{Remark{At, "its source is not at hand"}};
  }

  std::pair<ir::Callee, ir::DeviceCode> bodyOf(const ir::Callee &Called) override {
    std::vector<Location> Candidates{Called.Defined};
    if (!Called.Defined) {
      Candidates.clear();
      for (const ir::Unit &Unit : Units)
        for (const ir::Function &Function : Unit.Functions)
          if (Function.Name == Called.Name && !llvm::StringRef(Function.Key).contains('@'))
            Candidates.push_back(Function.Where);
    }
    const Body *Fn = Candidates.size() == 1 ? bodyAround(Candidates.front()) : nullptr;
    if (!Fn)
      return {Called, {Remark{{}, "the definition of '" + Called.Name + "' is not at hand"}}};
    // A compiler finds by itself only what is defined in the same file as the kernel.
    return {{Called.Name, Fn->Places.over(Fn->Function.getSourceRange()),
             Called.NeedsDirective || !Called.Defined},
            Fn->whole()};
  }

private:
  /// Without OpenMP, so that a directive is only text and the statements stand as they are written.
  std::unique_ptr<ASTUnit> parse(const Command &Compile) {
    if (Files->setCurrentWorkingDirectory(Compile.Directory))
      return nullptr;
    std::vector<std::string> Words = parseCommand(Compile, StandIns);
    const std::string Driver = Words.front();
    Words = {Words.begin() + 1, Words.end() - 1};
    if (llvm::is_contained(Words, "-fopenmp"))
      llvm::append_values(Words, "-fno-openmp", "-D_OPENMP=202011");
    return tooling::buildASTFromCodeWithArgs(textOf(Compile.File), Words, Compile.File, Driver,
                                             std::make_shared<PCHContainerOperations>(),
                                             tooling::getClangStripDependencyFileAdjuster(), {},
                                             &Silence, Files);
  }

  Body *bodyAround(const Location &At) {
    for (const ir::Unit &Unit : Units) {
      const auto *Compile = llvm::find_if(
          Commands, [&](const Command &Command) { return Command.File == Unit.File; });
      if (Compile == Commands.end() || !std::ranges::binary_search(Unit.FilesRead, At.File.str()))
        continue;
      if (!Parsed.contains(Compile))
        Parsed.try_emplace(Compile, parse(*Compile));
      if (Body *Found = Parsed.at(Compile).bodyAround(At))
        return Found;
    }
    return nullptr;
  }

  llvm::ArrayRef<Command> Commands;
  llvm::ArrayRef<ir::Unit> Units;
  std::string StandIns;
  llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files;
  IgnoringDiagConsumer Silence;
  llvm::StringMap<std::string> Texts;
  std::map<const Command *, ParsedUnit> Parsed;
};

} // namespace

std::unique_ptr<ir::Syntax> openSources(llvm::ArrayRef<Command> Commands,
                                        llvm::ArrayRef<ir::Unit> Units, llvm::StringRef StandIns,
                                        llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files) {
  return std::make_unique<Sources>(Commands, Units, StandIns, std::move(Files));
}

} // namespace offload::frontend
