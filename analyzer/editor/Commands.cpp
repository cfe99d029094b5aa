#include "analyzer/editor/Commands.h"

#include "analyzer/driver/Installation.h"
#include "analyzer/frontend/Summarize.h"
#include "analyzer/frontend/commands/Compiler.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/frontend/commands/Translate.h"
#include "analyzer/frontend/commands/VendorFlags.h"

#include "llvm/Support/LSP/Protocol.h"
#include "llvm/Support/Path.h"

namespace offload::editor {

using llvm::json::Object;

namespace {

std::optional<frontend::BuildCommand> buildCommandOf(llvm::StringRef File,
                                                     llvm::StringRef BuildPath) {
  const std::string Path =
      BuildPath.empty()
          ? frontend::Database::search(llvm::sys::path::parent_path(File)).value_or("")
          : BuildPath.str();
  const auto Known =
      Path.empty() ? std::nullopt : llvm::expectedToStdOptional(frontend::Database::load(Path));
  if (!Known)
    return std::nullopt;
  if (auto Own = Known->find(File))
    return Own;
  const frontend::BuildCommand *Neighbour = Known->closest(File);
  if (!Neighbour)
    return std::nullopt;
  return frontend::BuildCommand{File.str(), Neighbour->Directory, Neighbour->Words};
}

bool needsTranslation(const frontend::BuildCommand &Build, const frontend::Command &Translated) {
  using enum frontend::Compiler::Family;
  frontend::VendorFlags Vendor;
  for (llvm::ArrayRef<std::string> Words = Build.Words; !Words.empty();)
    if (const llvm::StringRef Word = Words.consume_front();
        Vendor.read(Word, Words) || Word == "-qopenmp" || Word == "-fiopenmp")
      return true;
  return Translated.Sycl || Translated.Lang == frontend::Language::Cuda ||
         Translated.Lang == frontend::Language::Hip ||
         !llvm::is_contained({Gnu, Mpi}, frontend::identifyCompiler(Build.Words).Kind);
}

} // namespace

std::optional<Object> commandForClangd(llvm::StringRef Uri, llvm::StringRef BuildPath) {
  const auto Named = llvm::expectedToStdOptional(llvm::lsp::URIForFile::fromURI(Uri));
  const auto Build =
      Named ? buildCommandOf(frontend::absolutePath(Named->file()), BuildPath) : std::nullopt;
  const auto Translated =
      Build ? llvm::expectedToStdOptional(frontend::translate(*Build)) : std::nullopt;
  if (!Translated || !needsTranslation(*Build, *Translated))
    return std::nullopt;
  std::vector<std::string> Words = frontend::parseCommand(*Translated, driver::standInDirectory());
  llvm::erase(Words, "-fno-spell-checking"); // An editor should offer the near spelling.
  Object Command{{"workingDirectory", Translated->Directory}, {"compilationCommand", Words}};
  Object Changes{{"compilationDatabaseChanges", Object{{Named->file().str(), std::move(Command)}}}};
  return Object{{"method", "workspace/didChangeConfiguration"},
                {"params", Object{{"settings", std::move(Changes)}}}};
}

} // namespace offload::editor
