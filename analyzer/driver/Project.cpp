#include "analyzer/driver/Project.h"

#include "analyzer/driver/Config.h"
#include "analyzer/driver/Messages.h"
#include "analyzer/driver/OptionTable.h"
#include "analyzer/driver/Output.h"
#include "analyzer/driver/Summary.h"
#include "analyzer/frontend/commands/Compiler.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/frontend/commands/Translate.h"

namespace offload::driver {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;
using frontend::BuildCommand;
using frontend::Database;
using frontend::displayPath;

namespace {

/// The largest amalgamations, such as SQLite's, are under 10 MiB.
constexpr unsigned MaxSourceMiB = 64;

std::string folderOf(llvm::StringRef Operand) {
  const std::string Path = frontend::absolutePath(Operand);
  return fs::is_directory(Path) ? Path : path::parent_path(Path).str();
}

/// Leaves out hidden folders, and the probes that CMake keeps in a build folder.
std::vector<std::string> filesBelow(const std::string &Folder) {
  std::vector<std::string> Files;
  std::error_code Failure;
  for (fs::recursive_directory_iterator It(Folder, Failure, /*follow_symlinks=*/false), End;
       It != End; It.increment(Failure)) {
    const llvm::StringRef Name = path::filename(It->path());
    if (Name.starts_with(".") || Name == "CMakeFiles")
      It.no_push();
    else if (It->type() != fs::file_type::directory_file)
      Files.push_back(It->path());
  }
  return Files;
}

/// Turns the operands into one build command a file.
class Selection {
public:
  Selection(const Options &Asked, const std::optional<Database> &Builds)
      : Asked(Asked), Builds(Builds) {}

  void addOperand(llvm::StringRef Operand) {
    const std::string Path = frontend::absolutePath(Operand);
    if (fs::is_directory(Path))
      addFolder(Path);
    else if (isSummaryFile(Path))
      Summaries.insert(Path);
    else
      Sources.try_emplace(Path, commandFor(Path));
  }

  /// Returns whether the database has any C or C++ file in \p Folder.
  bool addDatabase(llvm::StringRef Folder) {
    bool HasAny = false;
    for (const BuildCommand &Build : Builds->commands()) {
      if (!frontend::isWithin(Build.File, Folder))
        continue;
      if (frontend::languageOfFile(Build.File) || frontend::namesLanguage(Build.Words)) {
        Sources.try_emplace(Build.File, Build);
        HasAny = true;
      } else {
        Skipped.insert(Build.File);
      }
    }
    return HasAny;
  }

  void printNotes() const {
    if (!Skipped.empty())
      printNote("skipped " + counted(Skipped.size(), "file") +
                " in other languages, such as Fortran or assembler");
    if (!Guessed.empty())
      printNote("'" + displayPath(Guessed.front()) + "'" +
                (Guessed.size() > 1 ? " and " + counted(Guessed.size() - 1, "other file") + " are"
                                    : " is") +
                " not in '" + displayPath(Builds->path()) + "', so the flags are guessed");
  }

  std::map<std::string, BuildCommand> Sources;
  std::set<std::string> Summaries;

private:
  void addFolder(const std::string &Folder) {
    if (Builds && addDatabase(Folder))
      return;
    const std::vector<std::string> Files = filesBelow(Folder);
    const auto IsSource = [](const std::string &File) {
      return frontend::languageOfFile(File) && !frontend::isHeader(File);
    };
    // Summaries beside sources are left from a build of those, and may be older.
    const bool OfSources = llvm::any_of(Files, IsSource);
    for (const std::string &File : Files)
      if (OfSources ? IsSource(File) : isSummaryFile(File))
        addOperand(File);
  }

  BuildCommand commandFor(const std::string &File) {
    if (!Builds && Asked.CompilerFlags)
      return {File, frontend::absolutePath("."), {}};
    if (!Builds)
      return frontend::guessCommand(File, nullptr);
    if (std::optional<BuildCommand> Found = Builds->find(File))
      return std::move(*Found);
    if (fs::exists(File))
      Guessed.push_back(File);
    return frontend::guessCommand(File, Builds->closest(File));
  }

  const Options &Asked;
  const std::optional<Database> &Builds;
  std::vector<std::string> Guessed;
  std::set<std::string> Skipped;
};

/// The operands, or else the source file of a whole compile command after "--".
std::vector<std::string> operandsOf(const Options &Asked) {
  if (!Asked.Operands.empty() || !Asked.BuildPath.empty() || !Asked.CompilerFlags)
    return Asked.Operands;
  for (const llvm::StringRef Word : *Asked.CompilerFlags)
    if (!Word.starts_with("-") && frontend::languageOfFile(Word) && !frontend::isHeader(Word))
      return {Word.str()};
  return {};
}

llvm::Error checkNoSubcommandWasMeant(llvm::ArrayRef<std::string> Operands) {
  if (Operands.empty() || Operands.front().find_first_of("./") != std::string::npos ||
      fs::exists(Operands.front()))
    return llvm::Error::success();
  std::vector<llvm::StringRef> Names;
  for (const SubcommandInfo &Action : subcommands().drop_front())
    Names.push_back(Action.Name);
  if (llvm::is_contained(Names, Operands.front()))
    return llvm::createStringError("the subcommand '" + Operands.front() + "' must come first");
  return llvm::createStringError("there is no file or subcommand '" + Operands.front() + "'" +
                                 didYouMean(Operands.front(), Names));
}

llvm::Error loadDatabase(llvm::StringRef Path, std::optional<Database> &Builds) {
  return Path.empty() ? llvm::Error::success() : Database::load(Path).moveInto(Builds);
}

/// Where the search for a configuration starts: at the sources, as for .clang-tidy.
std::string homeOf(llvm::ArrayRef<std::string> Operands, const std::optional<Database> &Builds) {
  if (!Operands.empty() && findConfig(folderOf(Operands.front())))
    return folderOf(Operands.front());
  if (Operands.empty() && Builds)
    for (const BuildCommand &Build : Builds->commands())
      if (findConfig(path::parent_path(Build.File)))
        return folderOf(Build.File);
  return folderOf(".");
}

llvm::Expected<frontend::Command> prepare(BuildCommand Build, const Options &Asked,
                                          const Settings &Config) {
  if (llvm::Error Failure = frontend::checkInputFile(Build.File, MaxSourceMiB))
    return Failure;
  if (!fs::is_directory(Build.Directory))
    return llvm::createStringError("its compile command runs in '" + Build.Directory +
                                   "', which does not exist; configure the project again");
  if (Asked.CompilerFlags)
    llvm::append_range(Build.Words, *Asked.CompilerFlags);
  llvm::append_range(Build.Words, Config.ExtraFlags);
  return frontend::translate(Build);
}

void addSources(Project &Opened, Selection &Chosen, const Options &Asked) {
  const Shard Part = Asked.Part.value_or(Shard{});
  size_t Place = 0;
  for (auto &[File, Build] : Chosen.Sources) {
    if (Opened.Config.Excluded.matches(File) || Place++ % Part.Count != Part.Index - 1)
      continue;
    if (auto Command = prepare(std::move(Build), Asked, Opened.Config))
      Opened.Commands.push_back(std::move(*Command));
    else
      Opened.Failed.push_back({intern(File), llvm::toString(Command.takeError())});
  }
  if (Place == 0 && !Chosen.Sources.empty())
    printWarning("every file is excluded, by --exclude or the configuration");
}

std::optional<program::Cache> openCache(const Options &Asked) {
  llvm::SmallString<256> Folder(Asked.CacheDirectory);
  if (Asked.NoCache || Asked.CacheMiB == 0 || (Folder.empty() && !path::cache_directory(Folder)))
    return std::nullopt;
  if (Asked.CacheDirectory.empty())
    path::append(Folder, "offload-estimate");
  return program::Cache(frontend::absolutePath(Folder), uint64_t{Asked.CacheMiB} << 20);
}

} // namespace

llvm::Expected<Settings> findSettings(const Options &Asked, llvm::StringRef Directory) {
  const std::optional<std::string> Path =
      Asked.ConfigPath.empty() ? findConfig(Directory) : Asked.ConfigPath;
  auto Configured = Path ? loadConfig(*Path) : Settings();
  if (!Configured)
    return Configured.takeError();
  std::vector<std::string> Inputs = Configured->Devices;
  llvm::append_values(Inputs, Path.value_or(""), Configured->Host, Configured->Baseline,
                      Configured->Toolchain, Configured->Timings);
  if (llvm::Error Failure = checkOutputsAreNoInputs(Asked, Inputs))
    return Failure;
  return applyOptions(std::move(*Configured), Asked);
}

llvm::Expected<Project> openProject(const Options &Asked, SettingsReviser Revise) {
  std::vector<std::string> Operands = operandsOf(Asked);
  if (llvm::Error Failure = checkNoSubcommandWasMeant(Operands))
    return Failure;
  std::optional<Database> Builds;
  if (llvm::Error Failure = loadDatabase(Asked.BuildPath, Builds))
    return Failure;
  Project Opened;
  const std::string Home = homeOf(Operands, Builds);
  if (llvm::Error Failure = findSettings(Asked, Home).moveInto(Opened.Config))
    return Failure;
  if (llvm::Error Failure = Revise ? Revise(Opened.Config, Home) : llvm::Error::success())
    return Failure;

  const bool OfSummaries = !Operands.empty() && llvm::all_of(Operands, isSummaryFile);
  if (!Builds && !OfSummaries && (!Asked.CompilerFlags || Operands.empty())) {
    std::string Path = Opened.Config.BuildPath;
    if (Path.empty())
      Path = Database::search(folderOf(Operands.empty() ? "." : Operands.front())).value_or("");
    if (llvm::Error Failure = loadDatabase(Path, Builds))
      return Failure;
  }
  if (Builds)
    if (llvm::Error Failure = checkOutputsAreNoInputs(Asked, Builds->path()))
      return Failure;
  if (Operands.empty() && !Builds && Asked.Action == Subcommand::Review)
    Operands = {"."};
  if (Operands.empty() && !Builds)
    return llvm::createStringError(
        "no input; name source files, or the folder of a compile_commands.json with -p");

  Selection Chosen(Asked, Builds);
  if (Operands.empty())
    Chosen.addDatabase("/");
  for (const std::string &Operand : Operands) {
    Chosen.addOperand(Operand);
    Opened.Operands.push_back(frontend::absolutePath(Operand));
  }
  Chosen.printNotes();
  if (Chosen.Sources.empty() && Chosen.Summaries.empty())
    return llvm::createStringError("there is no C or C++ file in '" +
                                   (Operands.empty() ? displayPath(Builds->path()) : Operands[0]) +
                                   "'");
  addSources(Opened, Chosen, Asked);
  Opened.SummaryFiles.assign(Chosen.Summaries.begin(), Chosen.Summaries.end());
  Opened.Cache = openCache(Asked);
  return Opened;
}

} // namespace offload::driver
