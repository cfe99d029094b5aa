#include "analyzer/frontend/commands/Unwrap.h"

#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

namespace offload::frontend {

namespace {

/// Build systems nest response files once at most; the limit ends a file that names itself.
constexpr unsigned MaxResponseFiles = 64;
constexpr unsigned MaxResponseFileMiB = 16;

bool namesOptionsFile(llvm::StringRef Flag) { return Flag == "--options-file" || Flag == "-optf"; }

bool passesOnList(llvm::StringRef Flag) {
  return Flag == "-Xcompiler" || Flag == "--compiler-options";
}

bool passesOnWord(llvm::StringRef Flag) {
  return Flag == "-Xclang" || Flag == "-Xpreprocessor" || Flag == "-Xarch_host";
}

/// Whether the word after \p Word is for another tool, and might pass for a flag of ours.
bool divertsNextWord(llvm::StringRef Word) {
  if (Word.starts_with("-Xopenmp-target") || Word.starts_with("-Xsycl-target") ||
      Word.starts_with("-Xarch_") || Word.starts_with("-Xoffload-"))
    return true;
  return llvm::is_contained({"-Xlinker", "-Xassembler", "-Xptxas", "-Xcudafe", "-Xnvlink", "-Xs",
                             "-Xfatbin", "-Xcuda-ptxas", "-Xanalyzer", "-mllvm", "-o", "-MF", "-MT",
                             "-MQ", "--linker-options", "--ptxas-options"},
                            Word);
}

class Unwrapper {
public:
  explicit Unwrapper(llvm::StringRef Directory) : Directory(Directory) {}

  llvm::Error add(llvm::ArrayRef<std::string> Words) {
    while (!Words.empty())
      if (llvm::Error Failure = addFirst(Words))
        return Failure;
    return llvm::Error::success();
  }

  std::vector<std::string> take() { return std::move(Result); }

private:
  /// Consumes the first flag of \p Words, with its value if it has one.
  llvm::Error addFirst(llvm::ArrayRef<std::string> &Words) {
    const llvm::StringRef Word = Words.consume_front();
    auto [Flag, Value] = Word.split('=');
    if (Word.starts_with("@"))
      return addFile(Word.drop_front());
    if (Word.starts_with("-Wp,"))
      return addList(Word.drop_front(4));

    const bool Wraps = namesOptionsFile(Flag) || passesOnList(Flag) || passesOnWord(Flag);
    if (!Wraps && !divertsNextWord(Word)) {
      Result.push_back(Word.str());
      return llvm::Error::success();
    }
    if ((!Wraps || Value.empty()) && !Words.empty())
      Value = Words.consume_front();
    if (namesOptionsFile(Flag))
      return addFile(Value);
    if (passesOnList(Flag))
      return addList(Value);
    if (passesOnWord(Flag))
      Result.push_back(Value.str());
    return llvm::Error::success();
  }

  llvm::Error addList(llvm::StringRef List) {
    std::string Line = List.str();
    llvm::replace(Line, ',', ' ');
    return add(splitWords(Line));
  }

  llvm::Error addFile(llvm::StringRef Name) {
    // CMake names these for C++20 modules, and writes them only when it builds.
    if (Name.ends_with(".modmap"))
      return llvm::Error::success();
    if (++FilesRead > MaxResponseFiles)
      return llvm::createStringError("the response file '" + Name +
                                     "' includes itself, or more than " +
                                     llvm::Twine(MaxResponseFiles) + " others");
    auto Text = readInputFile(absolutePath(Name, Directory), MaxResponseFileMiB);
    return Text ? add(splitWords(*Text)) : Text.takeError();
  }

  llvm::StringRef Directory;
  unsigned FilesRead = 0;
  std::vector<std::string> Result;
};

} // namespace

llvm::Expected<std::vector<std::string>> unwrapFlags(const BuildCommand &Build) {
  Unwrapper Flags(Build.Directory);
  if (llvm::Error Failure = Flags.add(Build.Words))
    return Failure;
  return Flags.take();
}

} // namespace offload::frontend
