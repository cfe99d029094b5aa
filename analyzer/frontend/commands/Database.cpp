#include "analyzer/frontend/commands/Database.h"

#include "analyzer/frontend/commands/Compiler.h"
#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/JSON.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/StringSaver.h"

namespace offload::frontend {

namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace {

/// About 100,000 commands of 2.5 kB each.
constexpr unsigned MaxDatabaseMiB = 256;
/// A database is three levels deep. The JSON parser recurses, so far deeper text would overflow
/// its stack.
constexpr int MaxNesting = 64;

constexpr llvm::StringLiteral JsonName = "compile_commands.json";
constexpr llvm::StringLiteral FlagsName = "compile_flags.txt";

bool nestsTooDeeply(llvm::StringRef Json) {
  int Depth = 0;
  bool InString = false;
  for (size_t I = 0; I < Json.size() && Depth <= MaxNesting; ++I) {
    const char C = Json[I];
    if (C == '\\')
      ++I;
    else if (C == '"')
      InString = !InString;
    else if (!InString)
      Depth += static_cast<int>(C == '[' || C == '{') - static_cast<int>(C == ']' || C == '}');
  }
  return Depth > MaxNesting;
}

llvm::Expected<std::vector<std::string>> readWords(const llvm::json::Object &Entry) {
  std::vector<std::string> Words;
  if (const llvm::json::Value *Arguments = Entry.get("arguments")) {
    llvm::json::Path::Root Root;
    if (!llvm::json::fromJSON(*Arguments, Words, Root))
      return llvm::createStringError("\"arguments\" is not a list of strings");
  } else if (const auto Line = Entry.getString("command")) {
    Words = splitWords(*Line);
  }
  if (Words.empty())
    return llvm::createStringError(R"(it has no "command" string and no "arguments")");
  return Words;
}

llvm::Expected<BuildCommand> readEntry(const llvm::json::Value &Value, llvm::StringRef Home) {
  const llvm::json::Object *Entry = Value.getAsObject();
  if (!Entry)
    return llvm::createStringError("it is not an object");
  for (const llvm::StringRef Key : {"directory", "file"})
    if (!Entry->getString(Key))
      return llvm::createStringError("it has no \"" + Key + "\" string");
  auto Words = readWords(*Entry);
  if (!Words)
    return Words.takeError();
  std::string Directory = absolutePath(Entry->getString("directory").value_or(""), Home);
  std::string File = absolutePath(Entry->getString("file").value_or(""), Directory);
  return BuildCommand{std::move(File), std::move(Directory), std::move(*Words)};
}

BuildCommand readFlagsFile(llvm::StringRef Text, llvm::StringRef Path) {
  BuildCommand Result{{}, path::parent_path(Path).str(), {"cc"}};
  for (const llvm::StringRef Line : llvm::split(Text, '\n'))
    if (!Line.trim().empty())
      Result.Words.push_back(Line.trim().str());
  return Result;
}

} // namespace

std::vector<std::string> splitWords(llvm::StringRef Line) {
  llvm::BumpPtrAllocator Storage;
  llvm::StringSaver Saver(Storage);
  llvm::SmallVector<const char *> Words;
  llvm::cl::TokenizeGNUCommandLine(Line, Saver, Words);
  return {Words.begin(), Words.end()};
}

llvm::Expected<Database> Database::load(llvm::StringRef Path) {
  std::string File = absolutePath(Path);
  if (fs::is_directory(File)) {
    const auto Found = findIn(File, {JsonName, FlagsName});
    if (!Found)
      return llvm::createStringError(
          "there is no " + JsonName + " in '" + Path +
          "'; configure with 'cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON', or run 'bear -- make'");
    File = *Found;
  }
  auto Text = readInputFile(File, MaxDatabaseMiB);
  if (!Text)
    return Text.takeError();
  if (path::filename(File) != FlagsName)
    return parse(*Text, File);
  Database Result;
  Result.Path = File;
  Result.ForEveryFile = readFlagsFile(*Text, File);
  return Result;
}

llvm::Expected<Database> Database::parse(llvm::StringRef Json, llvm::StringRef Path) {
  const auto Broken = [&](const llvm::Twine &Cause) {
    return llvm::createStringError("the compilation database '" + displayPath(Path) +
                                   "' is broken: " + Cause);
  };
  if (nestsTooDeeply(Json))
    return Broken("it is nested more than " + llvm::Twine(MaxNesting) + " levels deep");
  auto Parsed = llvm::json::parse(Json);
  if (!Parsed)
    return Broken("invalid JSON at " + llvm::toString(Parsed.takeError()));
  const llvm::json::Array *Entries = Parsed->getAsArray();
  if (!Entries)
    return Broken("it is not a list of compile commands");

  Database Result;
  Result.Path = Path;
  for (const auto &[Index, Value] : llvm::enumerate(*Entries)) {
    auto Entry = readEntry(Value, path::parent_path(Path));
    if (!Entry)
      return Broken("entry " + llvm::Twine(Index + 1) + ": " + llvm::toString(Entry.takeError()));
    if (Result.IndexByFile.try_emplace(Entry->File, Result.Commands.size()).second)
      Result.Commands.push_back(std::move(*Entry));
  }
  return Result;
}

std::optional<std::string> Database::search(llvm::StringRef Directory) {
  return findAbove(Directory, {JsonName, "build/compile_commands.json", FlagsName});
}

std::optional<BuildCommand> Database::find(llvm::StringRef File) const {
  if (ForEveryFile)
    return BuildCommand{File.str(), ForEveryFile->Directory, ForEveryFile->Words};
  if (const auto Found = IndexByFile.find(File); Found != IndexByFile.end())
    return Commands[Found->second];
  for (const BuildCommand &Entry : Commands)
    if (path::filename(Entry.File) == path::filename(File) && fs::equivalent(Entry.File, File))
      return BuildCommand{File.str(), Entry.Directory, Entry.Words};
  return std::nullopt;
}

const BuildCommand *Database::closest(llvm::StringRef File) const {
  const bool AnyLanguage = path::extension(File) == ".h";
  const BuildCommand *Best = nullptr;
  std::pair<bool, ptrdiff_t> BestScore;
  for (const BuildCommand &Entry : Commands) {
    const std::optional<Language> Lang = languageOfFile(Entry.File);
    if (!Lang || (!AnyLanguage && Lang != languageOfFile(File)))
      continue;
    const std::pair<bool, ptrdiff_t> Score{path::stem(Entry.File) == path::stem(File),
                                           std::ranges::mismatch(File, Entry.File).in1 -
                                               File.begin()};
    if (!Best || Score > BestScore) {
      Best = &Entry;
      BestScore = Score;
    }
  }
  return Best;
}

} // namespace offload::frontend
