#include "analyzer/driver/Workers.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/raw_ostream.h"

#include <array>
#include <csignal>
#include <cstring>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

namespace offload::driver {

namespace {

constexpr int OutOfMemoryStatus = 71;

struct Worker {
  size_t Index = 0;
  pid_t Process = 0;
  int Pipe = -1;
  std::string Output;
};

void lowerLimit(int Resource, rlim_t Most) {
  rlimit Limit{};
  getrlimit(Resource, &Limit);
  Limit.rlim_cur = std::min(Limit.rlim_cur, Most);
  setrlimit(Resource, &Limit);
}

void confine() {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  lowerLimit(RLIMIT_CORE, 0);
  lowerLimit(RLIMIT_CPU, MaxWorkerSeconds);
#if !LLVM_ADDRESS_SANITIZER_BUILD && !LLVM_THREAD_SANITIZER_BUILD // They reserve terabytes.
  lowerLimit(RLIMIT_DATA, rlim_t{MaxWorkerGiB} << 30);
#endif
  std::set_new_handler([] { _exit(OutOfMemoryStatus); });
  llvm::install_bad_alloc_error_handler(
      [](void *, const char *, bool) { _exit(OutOfMemoryStatus); });
#ifdef NDEBUG
  for (const int Crash : {SIGSEGV, SIGBUS, SIGILL, SIGTRAP, SIGABRT, SIGFPE, SIGXCPU})
    std::signal(Crash, SIG_DFL); // A user needs the file's name, not Clang's stack.
#endif
}

llvm::Expected<Worker> start(size_t Index, llvm::function_ref<std::string(size_t)> Job) {
  std::array<int, 2> Ends{};
  if (pipe(Ends.data()) != 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  const pid_t Process = fork();
  const std::error_code Failure = llvm::errnoAsErrorCode();
  if (Process == 0) {
    close(Ends[0]);
    confine();
    llvm::raw_fd_ostream(Ends[1], /*shouldClose=*/false) << Job(Index);
    _exit(0);
  }
  close(Ends[1]);
  if (Process > 0)
    return Worker{Index, Process, Ends[0], {}};
  close(Ends[0]);
  return llvm::createStringError("no process could be started: " + Failure.message());
}

/// Returns false once the child has closed its end.
bool readMore(Worker &Child) {
  std::array<char, 1 << 16> Block;
  const ssize_t Length =
      llvm::sys::RetryAfterSignal(-1, read, Child.Pipe, Block.data(), Block.size());
  Child.Output.append(Block.data(), std::max<ssize_t>(Length, 0));
  return Length > 0;
}

llvm::Expected<std::string> finish(Worker &Child) {
  close(Child.Pipe);
  int Status = 0;
  llvm::sys::RetryAfterSignal(-1, waitpid, Child.Process, &Status, 0);
  if (Status == 0)
    return std::move(Child.Output);
  if (WIFEXITED(Status) && WEXITSTATUS(Status) == OutOfMemoryStatus)
    return llvm::createStringError("parsing it ran out of memory; the limit is " +
                                   llvm::Twine(MaxWorkerGiB) + " GiB");
  if (WIFEXITED(Status))
    return llvm::createStringError("the parser stopped with status " +
                                   llvm::Twine(WEXITSTATUS(Status)));
  if (WTERMSIG(Status) == SIGXCPU)
    return llvm::createStringError("parsing it took more than the limit of " +
                                   llvm::Twine(MaxWorkerSeconds) + " s");
  return llvm::createStringError("the parser crashed on it (" +
                                 llvm::Twine(strsignal(WTERMSIG(Status))) + ")");
}

} // namespace

void runInWorkers(size_t Count, unsigned Parallel, llvm::function_ref<std::string(size_t)> Job,
                  llvm::function_ref<void(size_t, llvm::Expected<std::string>)> Done) {
  // If whoever started us ignores this signal, the children's exit statuses are lost.
  std::signal(SIGCHLD, SIG_DFL);
  std::vector<Worker> Running;
  for (size_t Next = 0; Next < Count || !Running.empty();) {
    if (Next < Count && Running.size() < Parallel) {
      if (auto Started = start(Next, Job))
        Running.push_back(std::move(*Started));
      else
        Done(Next, Started.takeError());
      ++Next;
      continue;
    }
    std::vector<pollfd> Pipes;
    for (const Worker &Child : Running)
      Pipes.push_back({Child.Pipe, POLLIN, 0});
    poll(Pipes.data(), Pipes.size(), -1);
    for (size_t I = Running.size(); I-- > 0;)
      if (Pipes[I].revents != 0 && !readMore(Running[I])) {
        Done(Running[I].Index, finish(Running[I]));
        Running.erase(Running.begin() + I);
      }
  }
}

} // namespace offload::driver
