#include "analyzer/editor/Clangd.h"
#include "analyzer/driver/Installation.h"
#include "analyzer/editor/plugin/Handover.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

namespace offload::editor {

/// A clangd that is linked statically has its own Clang, which the plugin cannot join.
static bool sharesOurClang(llvm::StringRef Path) {
  const auto Program =
      llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  const std::string Library =
      llvm::formatv("libclang-cpp.so.{0}.{1}", LLVM_VERSION_MAJOR, LLVM_VERSION_MINOR);
  return Program && (*Program)->getBuffer().contains(Library);
}

llvm::Expected<Clangd> findClangd(llvm::StringRef Named) {
  auto Path = llvm::sys::findProgramByName(
      Named.empty() ? "clangd-" + std::to_string(LLVM_VERSION_MAJOR) : Named.str());
  if (!Path && Named.empty())
    Path = llvm::sys::findProgramByName("clangd");
  if (!Path || !llvm::sys::fs::can_execute(*Path))
    return llvm::createStringError("cannot find '" + (Named.empty() ? "clangd" : Named) +
                                   "'; install clangd-22, or name one with --clangd=PATH");
  return Clangd{*Path, sharesOurClang(*Path) ? driver::pluginPath() : ""};
}

llvm::Expected<Child> start(const Clangd &Found, llvm::ArrayRef<llvm::StringRef> Arguments,
                            llvm::StringRef Folder) {
  std::vector<std::string> Words{Found.Path}, Environment;
  for (const llvm::StringRef Argument : Arguments)
    Words.push_back(Argument.str());
  // The loader splits its list at spaces, which the plugin's own path may hold.
  const std::string Link = Folder.str() + "/plugin.so";
  if (!Found.Plugin.empty() && !llvm::sys::fs::create_link(Found.Plugin, Link))
    Environment = {"LD_PRELOAD=" + Link + ":" +
                       llvm::sys::Process::GetEnv("LD_PRELOAD").value_or(""),
                   std::string(HandoverVariable) + "=" + Folder.str()};
  return spawn(std::move(Words), Environment);
}

} // namespace offload::editor
