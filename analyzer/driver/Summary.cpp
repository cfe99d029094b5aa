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

/// The same, with the number of unknown statements before the name. A zero byte and the unit
/// follow.
constexpr llvm::StringLiteral PartialMark = "offload-estimate partial 1\n";

constexpr unsigned MaxSummaryMiB = 1024;

} // namespace

Summary::Summary(llvm::StringRef Origin, llvm::StringRef Copied)
    : Origin(intern(Origin)), Storage(llvm::MemoryBuffer::getMemBufferCopy(Copied)),
      Bytes(Storage->getBuffer()) {}

Summary Summary::failed(const result::FailedFile &Failure) {
  return {Failure.File, (FailureMark + Failure.File + "\n" + Failure.Message).str()};
}

Summary Summary::failedInPart(const result::FailedFile &Failure, ir::Unit Rest) {
  std::string Head = (PartialMark + llvm::Twine(Failure.UnknownStatements.value_or(0)) + "\n" +
                      Failure.File + "\n" + Failure.Message)
                         .str();
  llvm::erase(Head, '\0');
  return {Failure.File, Head + '\0' + ir::serialize(std::move(Rest))};
}

Summary Summary::load(llvm::StringRef Path) {
  auto Text = frontend::readInputFile(Path, MaxSummaryMiB);
  return Text ? Summary(Path, *Text) : failed({Path, llvm::toString(Text.takeError())});
}

std::optional<result::FailedFile> Summary::failure() const {
  llvm::StringRef Text = Bytes;
  std::optional<unsigned> Unknown;
  if (Text.consume_front(PartialMark)) {
    Text.consumeInteger(10, Unknown.emplace());
    Text = Text.substr(1).split('\0').first;
  } else if (!Text.consume_front(FailureMark)) {
    return std::nullopt;
  }
  const auto [File, Message] = Text.split('\n');
  return result::FailedFile{intern(File), Message.str(), Unknown};
}

std::optional<llvm::StringRef> Summary::code() const {
  if (Bytes.starts_with(FailureMark))
    return std::nullopt;
  return Bytes.starts_with(PartialMark) ? Bytes.split('\0').second : Bytes;
}

Units readUnits(llvm::ArrayRef<Summary> Summaries, unsigned Jobs) {
  std::vector<std::optional<ir::Unit>> Read(Summaries.size());
  std::vector<std::optional<result::FailedFile>> Failures(Summaries.size());
  forEachInParallel(Summaries.size(), Jobs, [&](size_t I) {
    Failures[I] = Summaries[I].failure();
    const std::optional<llvm::StringRef> Code = Summaries[I].code();
    if (!Code)
      return;
    if (auto Unit = ir::deserialize(*Code))
      Read[I] = std::move(*Unit);
    else
      Failures[I] = result::FailedFile{Summaries[I].origin(), llvm::toString(Unit.takeError())};
  });

  Units All;
  llvm::StringSet<> Seen;
  for (auto [Unit, Failure] : llvm::zip(Read, Failures)) {
    if (Failure)
      All.Failed.push_back(std::move(*Failure));
    if (Unit && Seen.insert(Unit->File).second)
      All.Read.push_back(std::move(*Unit));
  }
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
    else if (Failure.UnknownStatements)
      printError("cannot analyse all of '" + File + "'; its errors leave " +
                 counted(*Failure.UnknownStatements, "statement") + " unknown:\n" + Message);
    else
      printError("cannot analyse '" + File + "':" + (Message.contains('\n') ? "\n" : " ") +
                 Message);
  }
}

} // namespace offload::driver
