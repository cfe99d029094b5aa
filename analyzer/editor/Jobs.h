//===- Jobs.h - Running analyses in the background ------------------------===//

#pragma once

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

  /// \p Folder holds the requests and answers while they run.
  explicit Jobs(std::string Folder) : Folder(std::move(Folder)) {}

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

  std::string Folder;
  Ticket Last = 0;
  std::list<Process> Processes;
};

} // namespace offload::editor
