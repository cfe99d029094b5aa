#include "analyzer/editor/Jobs.h"
#include "analyzer/editor/Channel.h"
#include "analyzer/frontend/commands/OwnClang.h"

#include <csignal>
#include <sys/wait.h>

namespace offload::editor {

void Jobs::forgetEnded() {
  Processes.remove_if([](const Process &Process) {
    return Process.Ended.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
}

void Jobs::prepare() {
  if (!Spare)
    Spare = llvm::expectedToStdOptional(spawn({frontend::executablePath(), JobFlag.str()}));
}

static llvm::json::Object ask(const Child &Worker, const Request &Asked) {
  Channel Job(Worker.Output, Worker.Input);
  Job.send(llvm::formatv("{0}", toJSON(Asked)).str());
  return parseObject(Job.receive().value_or(""));
}

Jobs::Ticket Jobs::start(const Request &Asked, Finished Then) {
  forgetEnded();
  prepare();
  const std::optional<Child> Worker = std::exchange(Spare, std::nullopt);
  if (!Worker)
    return 0;
  Processes.push_back(
      {++Last, Worker->Pid, std::async(std::launch::async, [=, Then = std::move(Then)] {
         Then(ask(*Worker, Asked));
         waitpid(Worker->Pid, nullptr, 0);
       })});
  return Last;
}

void Jobs::cancel(std::optional<Ticket> Running) {
  forgetEnded();
  for (const Process &Process : Processes)
    if (!Running || Process.Number == Running)
      kill(Process.Pid, SIGKILL);
}

} // namespace offload::editor
