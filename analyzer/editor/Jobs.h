//===- Jobs.h - Running analyses in the background ------------------------===//

#pragma once

#include "analyzer/editor/Child.h"
#include "analyzer/editor/Job.h"

#include <future>
#include <list>

namespace offload::editor {

/// For one thread at a time.
class Jobs {
public:
  using Ticket = int;
  /// Called on another thread, with an empty object if the job failed or was cancelled.
  using Finished = std::function<void(llvm::json::Object)>;

  /// Starts the process of the next job, so that it has loaded by the time that it is needed.
  void prepare();
  Ticket start(const Request &Asked, Finished Then);
  /// Without a ticket, all of them.
  void cancel(std::optional<Ticket> Running);

private:
  struct Process {
    Ticket Number;
    int Pid;
    std::future<void> Ended;
  };
  void forgetEnded();

  std::optional<Child> Spare;
  Ticket Last = 0;
  std::list<Process> Processes;
};

} // namespace offload::editor
