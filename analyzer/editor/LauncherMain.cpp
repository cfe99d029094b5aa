//===- LauncherMain.cpp - offload-clangd ----------------------------------===//
//
// What an editor is given in place of clangd. All arguments but --clangd=PATH
// are clangd's.
//
//===----------------------------------------------------------------------===//

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/editor/Clangd.h"
#include "analyzer/editor/Proxy.h"
#include "analyzer/frontend/commands/InputFile.h"

#include "llvm/Support/Program.h"

#include <csignal>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace offload::editor {
namespace {

/// No request comes if the launcher ends first.
int runOneJob() {
  Channel Launcher(STDIN_FILENO, STDOUT_FILENO);
  if (const auto Asked =
          llvm::expectedToStdOptional(llvm::json::parse<Request>(Launcher.receive().value_or(""))))
    driver::runWithLargeStacks(
        [&] { Launcher.send(llvm::formatv("{0}", llvm::json::Value(runJob(*Asked))).str()); });
  return 0;
}

/// Ends the process with clangd's status, since the thread that reads the editor cannot be stopped.
[[noreturn]] void serve(const Child &Server, const Documents::Setup &Config) {
  Channel Editor(STDIN_FILENO, STDOUT_FILENO), Clangd(Server.Output, Server.Input);
  Proxy Between(Editor, Clangd, Config);
  std::thread([&] {
    while (auto Message = Editor.receive())
      Between.fromEditor(*Message);
    Clangd.close();
  }).detach();
  std::thread([&] {
    for (;; std::this_thread::sleep_for(std::chrono::seconds(1)))
      Between.checkFiles();
  }).detach();
  while (auto Message = Clangd.receive())
    Between.fromClangd(*Message);

  int Status = 0;
  waitpid(Server.Pid, &Status, 0);
  Between.stop();
  std::ignore = llvm::sys::fs::remove_directories(Config.Folder);
  std::_Exit(WIFEXITED(Status) ? WEXITSTATUS(Status) : 1);
}

llvm::Expected<int> run(std::vector<llvm::StringRef> Words) {
  if (Words.size() == 1 && Words[0] == JobFlag)
    return runOneJob();
  Documents::Setup Config;
  llvm::StringRef Named;
  bool Serves = true;
  for (const auto &[Index, Word] : llvm::enumerate(Words)) {
    const auto [Flag, Value] = Word.ltrim('-').split('=');
    if (Flag == "clangd")
      Named = Value;
    else if (Flag == "compile-commands-dir")
      Config.BuildPath = frontend::absolutePath(
          Value.empty() && Index + 1 < Words.size() ? Words[Index + 1] : Value);
    Serves &= Flag != "version" && Flag != "check" && !Flag.starts_with("help");
  }
  llvm::erase_if(Words, [](llvm::StringRef Word) { return Word.starts_with("--clangd="); });
  auto Found = findClangd(Named);
  if (!Found)
    return Found.takeError();
  if (!Serves) { // Editors ask for clangd's version before they start it.
    Words.insert(Words.begin(), Found->Path);
    return llvm::sys::ExecuteAndWait(Found->Path, Words);
  }

  llvm::SmallString<128> Folder;
  if (const std::error_code Failure =
          llvm::sys::fs::createUniqueDirectory("offload-clangd", Folder))
    return llvm::createStringError("cannot make a temporary folder: " + Failure.message());
  Config.Folder = Folder.str();
  Config.HasPlugin = !Found->Plugin.empty();
  auto Server = start(*Found, Words, Folder);
  if (!Server)
    return Server.takeError();
  std::signal(SIGPIPE, SIG_IGN);
  serve(*Server, Config);
}

} // namespace
} // namespace offload::editor

int main(int argc, char **argv) {
  auto Status = offload::editor::run({argv + 1, argv + argc});
  if (Status)
    return *Status;
  offload::driver::printError(llvm::toString(Status.takeError()));
  return 2;
}
