#include "analyzer/advice/timing/Profile.h"

#include "costmodel/DeviceFile.h"

#include "llvm/Support/JSON.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"

namespace offload::advice {
namespace {

namespace json = llvm::json;
using Counts = llvm::StringMap<Profile::Lines>;

/// The elements of the member \p Key of \p Value; none if there is no such array.
llvm::ArrayRef<json::Value> elementsOf(const json::Value &Value, llvm::StringRef Key) {
  const json::Array *Found = Value.getAsObject() ? Value.getAsObject()->getArray(Key) : nullptr;
  return Found ? llvm::ArrayRef(Found->data(), Found->size()) : llvm::ArrayRef<json::Value>();
}

llvm::StringRef textOf(const json::Value &Value, llvm::StringRef Key) {
  return Value.getAsObject() ? Value.getAsObject()->getString(Key).value_or("") : "";
}

void readGcov(const json::Value &Document, Counts &Into) {
  for (const json::Value &File : elementsOf(Document, "files"))
    for (const json::Value &Entry : elementsOf(File, "lines"))
      if (const json::Object *Line = Entry.getAsObject()) {
        // Each instantiation, and each unit that includes the file, lists the line again.
        Profile::Line &Sum =
            Into[textOf(File, "file")][Line->getInteger("line_number").value_or(0)];
        Sum = {Sum.Count + std::max(0.0, Line->getNumber("count").value_or(0)), true};
      }
}

/// A segment is [line, column, count, has a count, ...], and lasts until the next. A line gets the
/// count that holds at its start, so a loop's first line has that of its entry.
void readLlvmCov(const json::Value &Document, Counts &Into) {
  constexpr unsigned LongestSegment = 100000; // In lines.
  for (const json::Value &Export : elementsOf(Document, "data"))
    for (const json::Value &File : elementsOf(Export, "files")) {
      std::optional<double> Current;
      unsigned Since = 0;
      for (const json::Value &Entry : elementsOf(File, "segments")) {
        const json::Array *Segment = Entry.getAsArray();
        if (!Segment || Segment->size() < 4)
          continue;
        const auto Line = static_cast<unsigned>((*Segment)[0].getAsInteger().value_or(0));
        for (unsigned At = Since + 1; Current && At <= Line && At - Since <= LongestSegment; ++At)
          Into[textOf(File, "filename")][At].Count += *Current;
        Since = Line;
        Current = (*Segment)[3].getAsBoolean().value_or(false) ? (*Segment)[2].getAsNumber()
                                                               : std::nullopt;
      }
    }
}

/// How many of their last components two paths share.
size_t sharedTail(llvm::StringRef Left, llvm::StringRef Right) {
  namespace path = llvm::sys::path;
  const auto Ends =
      std::mismatch(path::rbegin(Left), path::rend(Left), path::rbegin(Right), path::rend(Right));
  size_t Shared = 0;
  for (auto At = path::rbegin(Left); At != Ends.first; ++At)
    ++Shared;
  return Shared;
}

} // namespace

llvm::Error Profile::read(llvm::StringRef Path) {
  auto Buffer = llvm::MemoryBuffer::getFile(Path);
  if (!Buffer)
    return costmodel::errorAt(Path, 0, "cannot read the profile: " + Buffer.getError().message());
  llvm::StringRef Text = (*Buffer)->getBuffer();
  if (Text.starts_with("\x1f\x8b"))
    return costmodel::errorAt(Path, 0,
                              "the profile is compressed; unpack it, or run gcov with --stdout");
  Text.consume_front("\xEF\xBB\xBF");
  std::vector<json::Value> Documents;
  if (std::optional<json::Value> Whole = llvm::expectedToOptional(json::parse(Text))) {
    Documents.push_back(std::move(*Whole));
  } else { // gcov prints one document for each object file, each on a line.
    unsigned Number = 0;
    for (const llvm::StringRef Line : llvm::split(Text, '\n')) {
      ++Number;
      if (Line.trim().empty())
        continue;
      llvm::Expected<json::Value> One = json::parse(Line);
      if (!One)
        return costmodel::errorAt(Path, Number,
                                  "this is not JSON: " + llvm::toString(One.takeError()));
      Documents.push_back(std::move(*One));
    }
  }
  for (const json::Value &Document : Documents) {
    readGcov(Document, Files);
    readLlvmCov(Document, Files);
  }
  if (Files.empty())
    return costmodel::errorAt(
        Path, 0,
        "it counts no lines; give the output of 'gcov --json-format --stdout' "
        "or of 'llvm-cov export'");
  return llvm::Error::success();
}

/// The run may have been in another folder, so the file with the longest common ending is taken.
const Profile::Lines *Profile::linesOf(llvm::StringRef File) const {
  const llvm::StringMapEntry<Lines> *Best = nullptr;
  size_t Most = 0;
  for (const auto &Entry : Files)
    if (const size_t Shared = sharedTail(Entry.first(), File);
        Shared > Most || (Best && Shared == Most && Entry.first() < Best->first())) {
      Best = &Entry;
      Most = Shared;
    }
  return Best ? &Best->second : nullptr;
}

std::optional<double> Profile::meanTrips(const Location &Loop) const {
  const Lines *Counted = linesOf(Loop.File);
  if (!Counted)
    return std::nullopt;
  const auto Head = Counted->find(Loop.Line);
  if (Head == Counted->end() || std::next(Head) == Counted->end())
    return std::nullopt;
  const double Trips = std::next(Head)->second.Count;
  double Entries = Head->second.Count;
  if (Head->second.CountsTests) {
    // A run that a break ends makes no last test, so the line before is the better witness.
    Entries -= Trips;
    if (Head != Counted->begin() && std::prev(Head)->second.Count <= Head->second.Count)
      Entries = std::max(Entries, std::prev(Head)->second.Count);
  }
  return Entries > 0 ? std::optional(Trips / Entries) : std::nullopt;
}

std::optional<double> Profile::rate(const Location &Branch, const Location &Side) const {
  const Lines *Counted =
      Branch.File == Side.File && Side.Line > Branch.Line ? linesOf(Branch.File) : nullptr;
  if (!Counted || !Counted->contains(Branch.Line) || !Counted->contains(Side.Line))
    return std::nullopt;
  const double Tests = Counted->at(Branch.Line).Count, Taken = Counted->at(Side.Line).Count;
  return Tests > 0 && Taken <= Tests ? std::optional(Taken / Tests) : std::nullopt;
}

} // namespace offload::advice
