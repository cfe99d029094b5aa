#include "analyzer/editor/Jobs.h"
#include "analyzer/driver/Installation.h"

#include "llvm/Support/Program.h"

#include <csignal>

namespace offload::editor {

void Jobs::forgetEnded() {
  Processes.remove_if([](const Process &Each) {
    return Each.Ended.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
}

Jobs::Ticket Jobs::start(const Request &Asked, Finished Then) {
  forgetEnded();
  const std::string In = Folder + "/job-" + std::to_string(++Last), Out = In + ".json";
  llvm::consumeError(llvm::writeToOutput(In, [&](llvm::raw_ostream &File) {
    File << toJSON(Asked);
    return llvm::Error::success();
  }));
  const llvm::StringRef Self = driver::executablePath();
  const llvm::sys::ProcessInfo Started =
      llvm::sys::ExecuteNoWait(Self, {Self, JobFlag, In}, std::nullopt, {"", Out, ""});
  if (Started.Pid == llvm::sys::ProcessInfo::InvalidPid)
    return 0;

  Processes.push_back(
      {Last, Started.Pid, std::async(std::launch::async, [=, Then = std::move(Then)] {
         llvm::sys::Wait(Started, std::nullopt);
         const auto Text = llvm::MemoryBuffer::getFile(Out);
         auto Answer =
             llvm::expectedToStdOptional(llvm::json::parse(Text ? (*Text)->getBuffer() : ""));
         for (const std::string &File : {In, Out})
           std::ignore = llvm::sys::fs::remove(File);
         Then(Answer && Answer->getAsObject() ? std::move(*Answer->getAsObject())
                                              : llvm::json::Object());
       })});
  return Last;
}

void Jobs::cancel(std::optional<Ticket> Running) {
  forgetEnded();
  for (const Process &Each : Processes)
    if (!Running || Each.Number == Running)
      kill(Each.Pid, SIGKILL);
}

} // namespace offload::editor
