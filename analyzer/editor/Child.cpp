#include "analyzer/editor/Child.h"

#include <fcntl.h>
#include <spawn.h>
#include <unistd.h>

namespace offload::editor {

static std::vector<char *> terminated(std::vector<std::string> &Words) {
  std::vector<char *> Pointers;
  for (std::string &Word : Words)
    Pointers.push_back(Word.data());
  Pointers.push_back(nullptr);
  return Pointers;
}

llvm::Expected<Child> spawn(std::vector<std::string> Words,
                            const std::vector<std::string> &Settings) {
  std::vector<std::string> Environment = Settings;
  for (char **Item = environ; *Item; ++Item)
    if (llvm::none_of(Settings, [&](llvm::StringRef Set) {
          return Set.split('=').first == llvm::StringRef(*Item).split('=').first;
        }))
      Environment.emplace_back(*Item);

  std::array<int, 2> Owner{}, Out{};
  if (pipe2(Owner.data(), O_CLOEXEC) != 0 || pipe2(Out.data(), O_CLOEXEC) != 0)
    return llvm::errorCodeToError(llvm::errnoAsErrorCode());
  posix_spawn_file_actions_t Streams;
  posix_spawn_file_actions_init(&Streams);
  posix_spawn_file_actions_adddup2(&Streams, Owner[0], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&Streams, Out[1], STDOUT_FILENO);
  Child Started{.Output = Out[0], .Input = Owner[1]};
  const int Failure = posix_spawn(&Started.Pid, Words.front().c_str(), &Streams, nullptr,
                                  terminated(Words).data(), terminated(Environment).data());
  posix_spawn_file_actions_destroy(&Streams);
  close(Owner[0]);
  close(Out[1]);
  if (Failure != 0)
    return llvm::createFileError(Words.front(), std::error_code(Failure, std::generic_category()));
  return Started;
}

} // namespace offload::editor
