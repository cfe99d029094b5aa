#include "analyzer/editor/Clangd.h"
#include "analyzer/driver/Installation.h"
#include "analyzer/editor/plugin/Handover.h"

#include "llvm/Config/llvm-config.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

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

static std::vector<char *> terminated(std::vector<std::string> &Words) {
  std::vector<char *> Pointers;
  for (std::string &Word : Words)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  return Pointers;
}

llvm::Expected<RunningClangd> start(const Clangd &Found, llvm::ArrayRef<llvm::StringRef> Arguments,
                                    llvm::StringRef Folder) {
  std::vector<std::string> Words{Found.Path}, Environment;
  for (const llvm::StringRef Each : Arguments)
    Words.push_back(Each.str());
  // The loader splits its list at spaces, which the plugin's own path may hold.
  const std::string Link = Folder.str() + "/plugin.so";
  const bool Preloads = !Found.Plugin.empty() && !llvm::sys::fs::create_link(Found.Plugin, Link);
  if (Preloads)
    Environment = {"LD_PRELOAD=" + Link + ":" +
                       llvm::sys::Process::GetEnv("LD_PRELOAD").value_or(""),
                   std::string(HandoverVariable) + "=" + Folder.str()};
  for (char **Each = environ; *Each; ++Each)
    if (!Preloads || !llvm::StringRef(*Each).starts_with("LD_PRELOAD="))
      Environment.emplace_back(*Each);

  std::array<int, 2> In{}, Out{};
  if (pipe2(In.data(), O_CLOEXEC) != 0 || pipe2(Out.data(), O_CLOEXEC) != 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  posix_spawn_file_actions_t Streams;
  posix_spawn_file_actions_init(&Streams);
  posix_spawn_file_actions_adddup2(&Streams, In[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&Streams, Out[1], STDOUT_FILENO);
  RunningClangd Started{.Output = Out[0], .Input = In[1]};
  const int Failure = posix_spawn(&Started.Pid, Found.Path.c_str(), &Streams, nullptr,
                                  terminated(Words).data(), terminated(Environment).data());
  posix_spawn_file_actions_destroy(&Streams);
  close(In[0]);
  close(Out[1]);
  if (Failure != 0)
    return llvm::createFileError(Found.Path, std::error_code(Failure, std::generic_category()));
  return Started;
}

} // namespace offload::editor
