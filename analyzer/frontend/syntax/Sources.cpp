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
    for (Function &Each : Functions)
      if (Each.Where.File == At.File && Each.Where.Begin <= At.Begin && At.Begin < Each.Where.End)
        return &bodyOf(Each);
    return nullptr;
  }

  /// None unless \p One is of this unit.
  std::vector<const Body *> bodiesBeside(const Body &One) {
    std::vector<const Body *> All;
    if (Tree && &One.Context == &Tree->getASTContext())
      for (Function &Each : Functions)
        All.push_back(&bodyOf(Each));
    return All;
  }

private:
  struct Function {
    const FunctionDecl *Declared;
    Location Where;
    std::optional<Body> Made;
  };

  Body &bodyOf(Function &Each) {
    return Each.Made ? *Each.Made : Each.Made.emplace(*Each.Declared, Tree->getPreprocessor());
  }

  bool VisitFunctionDecl(FunctionDecl *Each) override {
    if (Each->doesThisDeclarationHaveABody() && !Each->isDependentContext() &&
        !Tree->getSourceManager().isInSystemHeader(Each->getLocation()))
      Functions.push_back({Each, Places->over(Each->getSourceRange())});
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
    const Body *In = bodyAround(At);
    std::optional<ir::Named> Found = In ? In->lookUp(At.Begin, Name) : std::nullopt;
    if (Found && Found->Global && Found->Is == ir::Named::Shape::Pointer && Found->Count.empty())
      for (ParsedUnit &Unit : llvm::make_second_range(Parsed))
        Found->Count += In->countOfGlobal(At.Begin, Name, Unit.bodiesBeside(*In));
    return Found;
  }

  std::vector<std::string> usedAmong(const Location &At, ir::TextRange Over,
                                     llvm::ArrayRef<std::string> Names) override {
    const Body *In = bodyAround(At);
    return In ? In->usedAmong(Over, Names) : Names.vec();
  }

  bool isUnused(const Location &At, llvm::StringRef Identifier) override {
    const Body *In = bodyAround(At);
    const Location Whole = In->Places.over(In->Function.getSourceRange());
    return !textOf(At.File).slice(Whole.Begin, Whole.End).contains(Identifier) &&
           !In->lookUp(At.Begin, Identifier);
  }

  std::optional<ir::Statements> statementsOver(const Location &First,
                                               const Location &Last) override {
    const Body *In = bodyAround(First);
    return In && In == bodyAround(Last) ? In->statementsOver(First.Begin, Last.Begin)
                                        : std::nullopt;
  }

  ir::DeviceCode loopAt(const Location &At) override {
    const Body *In = bodyAround(At);
    return In ? In->loopAt(At.Begin) : ir::DeviceCode{Remark{At, "its source is not at hand"}};
  }

  std::pair<ir::Callee, ir::DeviceCode> bodyOf(const ir::Callee &Called) override {
    std::vector<Location> Candidates{Called.Defined};
    if (!Called.Defined) {
      Candidates.clear();
      for (const ir::Unit &Unit : Units)
        for (const ir::Function &Each : Unit.Functions)
          if (Each.Name == Called.Name && !llvm::StringRef(Each.Key).contains('@'))
            Candidates.push_back(Each.Where);
    }
    const Body *In = Candidates.size() == 1 ? bodyAround(Candidates.front()) : nullptr;
    if (!In)
      return {Called, {Remark{{}, "the definition of '" + Called.Name + "' is not at hand"}}};
    // A compiler finds by itself only what is defined in the same file as the kernel.
    return {{Called.Name, In->Places.over(In->Function.getSourceRange()),
             Called.NeedsDirective || !Called.Defined},
            In->whole()};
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
      const auto *Compile =
          llvm::find_if(Commands, [&](const Command &Each) { return Each.File == Unit.File; });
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
