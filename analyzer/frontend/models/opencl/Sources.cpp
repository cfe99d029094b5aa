#include "analyzer/frontend/models/opencl/Sources.h"
#include "analyzer/frontend/commands/OwnClang.h"
#include "analyzer/frontend/models/kernels/Queries.h"

#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/Tooling/Tooling.h"

namespace offload::frontend::models::opencl {

using namespace clang;
using kernels::anyStatement;

namespace {

/// More files than this beside a host file are a collection, and not its own.
constexpr size_t MaxNeighbours = 16;

bool namesFile(llvm::StringRef Text) { return Text.ends_with(".cl"); }
bool holdsKernel(llvm::StringRef Text) {
  return Text.contains("kernel") && Text.contains("void") && Text.contains('(');
}

using Ids = std::vector<int64_t>;

class SourceFinder : public ConstDynamicRecursiveASTVisitor {
public:
  SourceFinder(UnitLowering &Host, llvm::StringRef File)
      : Host(Host), Files(Host.context().getSourceManager().getFileManager()),
        Folder(llvm::sys::path::parent_path(File)) {
    ShouldVisitTemplateInstantiations = true;
  }

  bool TraverseDecl(const Decl *Subject) override {
    const bool Skip = Subject && !isa<TranslationUnitDecl>(Subject) && Host.isInLibrary(*Subject);
    return Skip || ConstDynamicRecursiveASTVisitor::TraverseDecl(Subject);
  }

  bool VisitFunctionDecl(const FunctionDecl *Function) override {
    if (Function->doesThisDeclarationHaveABody() && !Function->isDependentContext())
      anyStatement(Function->getBody(), [&](const Stmt &Statement) {
        noteCall(*Function, Statement);
        return false;
      });
    return true;
  }

  /// A source may be a table of its lines.
  bool VisitInitListExpr(const InitListExpr *List) override {
    std::vector<const StringLiteral *> Lines;
    for (const clang::Expr *Item : List->inits())
      if (const auto *Line =
              dyn_cast_or_null<StringLiteral>(Item ? Item->IgnoreImpCasts() : nullptr))
        Lines.push_back(Line);
    if (Lines.size() > 1)
      addText(Lines);
    return true;
  }

  bool VisitStringLiteral(const StringLiteral *Text) override {
    if (namesFile(Text->getBytes()))
      addFile(Text->getBytes(), {Text->getID(Host.context())});
    else
      addText(Text);
    return true;
  }

  void addNeighbours() {
    std::vector<std::string> Names;
    std::error_code Failure;
    for (auto Entry = Files.getVirtualFileSystem().dir_begin(Folder, Failure);
         !Failure && Entry != llvm::vfs::directory_iterator(); Entry.increment(Failure))
      if (namesFile(Entry->path()))
        Names.emplace_back(llvm::sys::path::filename(Entry->path()));
    if (Names.size() <= MaxNeighbours)
      for (const std::string &Name : Names)
        addFile(Name, {});
  }

  UnitLowering &Host;
  FileManager &Files;
  const std::string Folder; ///< Of the host file.
  bool MakesKernels = false;
  std::map<std::pair<std::string, std::string>, Ids> Sources; ///< By file and text.
  std::map<std::vector<std::string>, Ids> Options;

private:
  void noteCall(const FunctionDecl &Caller, const Stmt &Source) {
    const auto *Called = dyn_cast<CallExpr>(&Source);
    const auto *Made = dyn_cast<CXXConstructExpr>(&Source);
    const FunctionDecl *Callee = Called ? Called->getDirectCallee()
                                 : Made ? Made->getConstructor()
                                        : nullptr;
    const llvm::StringRef Name = Callee ? llvm::StringRef(Host.treatmentOf(*Callee).Name) : "";
    MakesKernels |= Name == "clCreateKernel" ||
                    (Name.starts_with("cl::") && Name.contains_insensitive("kernel"));
    if (Name == "clBuildProgram" || Name == "cl::Program::build")
      Options[buildOptions(Caller)].push_back(Source.getID(Host.context()));
  }

  void addText(llvm::ArrayRef<const StringLiteral *> Parts) {
    std::string Text;
    for (const StringLiteral *Part : Parts)
      Text += Part->getBytes();
    if (!holdsKernel(Text))
      return;
    // It is compiled under the host file's name, from the line that it starts on there.
    const Location Where = Host.locator().at(Parts.front()->getBeginLoc());
    Ids &Known =
        Sources[{Where.File.str(), std::string(std::max(Where.Line, 1U) - 1, '\n') + Text}];
    for (const StringLiteral *Part : Parts)
      Known.push_back(Part->getID(Host.context()));
  }

  /// The program may be run from its own folder, from the build's, or from one that we cannot know.
  void addFile(llvm::StringRef Name, const Ids &Literals) {
    for (const std::string &Path : {(Folder + "/" + Name).str(), Name.str(),
                                    (Folder + "/" + llvm::sys::path::filename(Name)).str()})
      if (const auto File = Files.getOptionalFileRef(Path))
        if (const auto Text = Files.getBufferForFile(*File))
          return llvm::append_range(
              Sources[{Host.locator().pathOf(*File).str(), (*Text)->getBuffer().str()}], Literals);
  }
};

std::optional<ir::Unit> compile(const SourceFinder &Found, llvm::StringRef File,
                                llvm::StringRef Code, llvm::ArrayRef<std::string> Options) {
  std::vector<std::string> Flags{"-xcl",
                                 "-cl-std=CL2.0",
                                 "--target=spir64",
                                 "-w",
                                 "-Wno-everything",
                                 "-I" + Found.Folder,
                                 "-resource-dir=" + resourceDirectory()};
  const std::string Prelude = Found.Folder + "/offload-estimate-options.h";
  std::string Unknowns;
  for (llvm::StringRef Option : Options) {
    if (!Option.consume_back("=")) {
      Flags.push_back(Option.str());
      continue;
    }
    Unknowns += ("extern constant int " + Option.substr(2) + ";").str();
    Flags.push_back((Option + "=" + Option.substr(2)).str());
  }
  llvm::append_values(Flags, "-include", Prelude);

  IgnoringDiagConsumer Quiet;
  const auto Parsed = tooling::buildASTFromCodeWithArgs(
      Code, Flags, File, "clang", std::make_shared<PCHContainerOperations>(),
      tooling::getClangStripDependencyFileAdjuster(), {{Prelude, Unknowns}}, &Quiet,
      &Found.Files.getVirtualFileSystem());
  if (!Parsed || Parsed->getDiagnostics().hasErrorOccurred())
    return std::nullopt;
  return UnitLowering(Parsed->getASTContext(), Parsed->getPreprocessor()).run();
}

void renameKeys(ir::Value &Subject, llvm::StringRef Suffix, const llvm::StringSet<> &Keys) {
  if (Subject.Kind != ir::ValueKind::String && Subject.Operands.empty() &&
      Keys.contains(Subject.Text))
    Subject.Text = intern((Subject.Text + Suffix).str());
  for (ir::Value &Operand : Subject.Operands)
    renameKeys(Operand, Suffix, Keys);
}

void renameKeys(ir::Stmts &Body, llvm::StringRef Suffix, const llvm::StringSet<> &Keys) {
  for (ir::Stmt &Statement : Body) {
    for (ir::Value &Operand : Statement.Operands)
      renameKeys(Operand, Suffix, Keys);
    if (Statement.Mark)
      Statement.Mark->Function += Suffix;
    renameKeys(Statement.Body, Suffix, Keys);
    renameKeys(Statement.Other, Suffix, Keys);
  }
}

/// Kernels may share their names with each other, and with the host's functions.
void merge(ir::Unit Kernels, Build &Made, ir::Unit &Into) {
  llvm::StringSet<> Keys;
  for (const ir::Function &Function : Kernels.Functions)
    Keys.insert(Function.Key);
  for (ir::Global &Global : Kernels.Globals) {
    Keys.insert(Global.Key);
    Global.Key += Made.Suffix;
    if (!Global.Initialiser.empty())
      Global.Initialiser += Made.Suffix;
    Into.Globals.push_back(std::move(Global));
  }
  for (ir::Function &Function : Kernels.Functions) {
    if (Function.Key == entryKey(Function.Name))
      Made.Kernels.push_back(Function.Name);
    Function.Key += Made.Suffix;
    Function.IsKernel = true;
    renameKeys(Function.Body, Made.Suffix, Keys);
    Into.Functions.push_back(std::move(Function));
  }
}

} // namespace

std::optional<std::vector<Build>> compileSources(UnitLowering &Host, ir::Unit &Into) {
  ASTContext &Context = Host.context();
  if (Context.getTranslationUnitDecl()->lookup(&Context.Idents.get("cl_kernel")).empty())
    return std::nullopt;
  SourceFinder Found(Host, Into.File);
  Found.TraverseAST(Context);
  if (!Found.MakesKernels)
    return std::nullopt;
  if (Found.Sources.empty())
    Found.addNeighbours();
  if (Found.Options.empty())
    Found.Options[{}];

  std::vector<Build> Builds;
  for (const auto &[Source, Literals] : Found.Sources)
    for (const auto &[Options, Calls] : Found.Options)
      if (auto Kernels = compile(Found, Source.first, Source.second, Options)) {
        Builds.push_back({Literals, Calls, "#" + std::to_string(Builds.size()) + "@" + Into.File});
        merge(std::move(*Kernels), Builds.back(), Into);
      }
  return Builds;
}

int64_t sourceIn(const clang::Expr *Text, const ASTContext &Context) {
  Ids Found;
  llvm::SetVector<const Stmt *> Pending;
  Pending.insert(Text);
  for (size_t Next = 0; Next < Pending.size(); ++Next)
    anyStatement(Pending[Next], [&](const Stmt &Statement) {
      if (const auto *Literal = dyn_cast<StringLiteral>(&Statement);
          Literal && (namesFile(Literal->getBytes()) || holdsKernel(Literal->getBytes())))
        Found.push_back(Literal->getID(Context));
      // A local may have been given another text since its first.
      if (const auto *Named = dyn_cast<DeclRefExpr>(&Statement))
        if (const auto *Variable = dyn_cast<VarDecl>(Named->getDecl());
            Variable && (!Variable->hasLocalStorage() || Variable->getType().isConstQualified()))
          Pending.insert(Variable->getAnyInitializer());
      return false;
    });
  return Found.size() == 1 ? Found.front() : -1;
}

std::string entryKey(llvm::StringRef Name) { return ("opencl:" + Name).str(); }

} // namespace offload::frontend::models::opencl
