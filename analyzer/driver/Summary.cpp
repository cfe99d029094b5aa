#include "analyzer/driver/Summary.h"

#include "analyzer/driver/Messages.h"
#include "analyzer/driver/Threads.h"
#include "analyzer/frontend/commands/InputFile.h"
#include "analyzer/ir/Serialize.h"

namespace offload::driver {

namespace {

/// Begins a summary that holds a file's name and a message, so that a last run knows what the
/// shards before it could not read.
constexpr llvm::StringLiteral FailureMark = "offload-estimate failure 1\n";

constexpr unsigned MaxSummaryMiB = 1024;

} // namespace

Summary::Summary(llvm::StringRef Origin, llvm::StringRef Copied)
    : Origin(intern(Origin)), Storage(llvm::MemoryBuffer::getMemBufferCopy(Copied)),
      Bytes(Storage->getBuffer()) {}

Summary Summary::failed(const result::FailedFile &Failure) {
  return {Failure.File, (FailureMark + Failure.File + "\n" + Failure.Message).str()};
}

Summary Summary::load(llvm::StringRef Path) {
  auto Text = frontend::readInputFile(Path, MaxSummaryMiB);
  return Text ? Summary(Path, *Text) : failed({Path, llvm::toString(Text.takeError())});
}

std::optional<result::FailedFile> Summary::failure() const {
  if (!Bytes.starts_with(FailureMark))
    return std::nullopt;
  const auto [File, Message] = Bytes.drop_front(FailureMark.size()).split('\n');
  return result::FailedFile{intern(File), Message.str()};
}

Units readUnits(llvm::ArrayRef<Summary> Summaries, unsigned Jobs) {
  std::vector<std::variant<ir::Unit, result::FailedFile>> Outcomes(Summaries.size());
  forEachInParallel(Summaries.size(), Jobs, [&](size_t I) {
    if (auto Failure = Summaries[I].failure())
      Outcomes[I] = std::move(*Failure);
    else if (auto Unit = ir::deserialize(Summaries[I].bytes()))
      Outcomes[I] = std::move(*Unit);
    else
      Outcomes[I] = result::FailedFile{Summaries[I].origin(), llvm::toString(Unit.takeError())};
  });

  Units All;
  llvm::StringSet<> Seen;
  for (auto &Outcome : Outcomes)
    if (auto *Failure = std::get_if<result::FailedFile>(&Outcome))
      All.Failed.push_back(std::move(*Failure));
    else if (auto &Unit = std::get<ir::Unit>(Outcome); Seen.insert(Unit.File).second)
      All.Read.push_back(std::move(Unit));
  std::ranges::sort(All.Read, {}, &ir::Unit::File);
  std::ranges::stable_sort(All.Failed, {}, &result::FailedFile::File);
  return All;
}

std::vector<result::FailedFile> failuresIn(llvm::ArrayRef<Summary> Summaries) {
  std::vector<result::FailedFile> Failed;
  for (const Summary &Made : Summaries)
    if (auto Failure = Made.failure())
      Failed.push_back(std::move(*Failure));
  return Failed;
}

void printFailures(llvm::ArrayRef<result::FailedFile> Failed) {
  for (const result::FailedFile &Failure : Failed) {
    const std::string File = frontend::displayPath(Failure.File);
    const llvm::StringRef Message = llvm::StringRef(Failure.Message).rtrim();
    if (Message.starts_with("cannot read '" + File + "'"))
      printError(Message);
    else
      printError("cannot analyse '" + File + "':" + (Message.contains('\n') ? "\n" : " ") +
                 Message);
  }
}

} // namespace offload::driver
