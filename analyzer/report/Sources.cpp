//===- Sources.cpp - Lines of the files that a result carries -------------===//

#include "analyzer/report/Sources.h"

namespace offload::report {

constexpr llvm::StringLiteral ByteOrderMark = "\xEF\xBB\xBF";

static llvm::StringRef bare(llvm::StringRef Line) {
  Line.consume_front(ByteOrderMark);
  return Line.rtrim("\r\n");
}

Sources::Sources(const result::Result &R) {
  for (const result::Source &Given : R.Sources) {
    File &Entry = Files[Given.File] = {Given.Text, {0}};
    for (size_t At = 0; (At = Entry.Text.find('\n', At)) != llvm::StringRef::npos;)
      Entry.LineStarts.push_back(++At);
  }
}

unsigned Sources::File::lineAt(size_t Offset) const {
  return llvm::upper_bound(LineStarts, Offset) - LineStarts.begin();
}

size_t Sources::File::lineEnd(unsigned Line) const {
  return Line < LineStarts.size() ? LineStarts[Line] : Text.size();
}

std::pair<size_t, size_t> Sources::File::offsets(const Location &Where) const {
  const size_t Begin =
      std::min(LineStarts[Where.Line - 1] + std::max(Where.Column, 1U) - 1, lineEnd(Where.Line));
  const size_t Length = Where.End > Where.Begin ? Where.End - Where.Begin : 0;
  return {Begin, std::min(Begin + Length, Text.size())};
}

const Sources::File *Sources::holding(const Location &Where) const {
  const auto Found = Files.find(Where.File);
  const bool Holds = Where && Found != Files.end() && Where.Line <= Found->second.LineStarts.size();
  return Holds ? &Found->second : nullptr;
}

unsigned Sources::lineCount(llvm::StringRef Name) const {
  const File *File = holding({Name, 1});
  return File ? File->LineStarts.size() - (File->Text.ends_with("\n") ? 1 : 0) : 0;
}

llvm::StringRef Sources::line(llvm::StringRef Name, unsigned Line) const {
  const File *File = holding({Name, Line});
  return File ? bare(File->Text.slice(File->LineStarts[Line - 1], File->lineEnd(Line))) : "";
}

std::optional<std::pair<Position, Position>> Sources::span(const Location &Where) const {
  const File *File = holding(Where);
  if (!File)
    return std::nullopt;
  const auto PositionAt = [&](size_t Offset) {
    const unsigned Line = File->lineAt(Offset);
    const auto StartsCharacter = [](char C) { return (C & 0xC0) != 0x80; };
    const llvm::StringRef Before = bare(File->Text.slice(File->LineStarts[Line - 1], Offset));
    return Position{Line, 1 + static_cast<unsigned>(llvm::count_if(Before, StartsCharacter))};
  };
  const auto [Begin, End] = File->offsets(Where);
  return std::pair(PositionAt(Begin), PositionAt(End));
}

static llvm::SmallVector<llvm::StringRef> linesOf(llvm::StringRef Text) {
  llvm::SmallVector<llvm::StringRef> Lines;
  while (!Text.empty()) {
    const auto [Line, Rest] = Text.split('\n');
    Lines.push_back(bare(Line));
    Text = Rest;
  }
  return Lines;
}

/// \p Edits are in order, in one file, and share lines.
void Sources::addHunk(llvm::ArrayRef<result::Edit> Edits, std::vector<DiffLine> &Lines) const {
  const Location &First = Edits.front().Where;
  const File &File = *holding(First);
  const size_t Start = File.LineStarts[First.Line - 1];
  std::string Edited;
  size_t Copied = Start;
  for (const result::Edit &Change : Edits) {
    const auto [Begin, End] = File.offsets(Change.Where);
    Edited += File.Text.slice(Copied, Begin).str() + Change.Text;
    Copied = std::max(Copied, End);
  }
  const size_t Stop = File.lineEnd(File.lineAt(Copied));
  Edited += File.Text.slice(Copied, Stop);

  const auto Old = linesOf(File.Text.slice(Start, Stop)), New = linesOf(Edited);
  const size_t Head = std::ranges::mismatch(Old, New).in1 - Old.begin();
  size_t Tail = 0;
  while (Head + Tail < std::min(Old.size(), New.size()) && Old.rbegin()[Tail] == New.rbegin()[Tail])
    ++Tail;
  const auto AddOld = [&](char Mark, size_t From, size_t To) {
    for (size_t At = From; At < To; ++At)
      Lines.push_back({Mark, First.File, First.Line + static_cast<unsigned>(At), Old[At].str()});
  };
  AddOld(' ', 0, Head);
  AddOld('-', Head, Old.size() - Tail);
  for (size_t At = Head; At < New.size() - Tail; ++At)
    Lines.push_back({'+', First.File, 0, New[At].str()});
  AddOld(' ', Old.size() - Tail, Old.size());
}

std::vector<DiffLine> Sources::diff(const result::Fix &Repair) const {
  std::vector<result::Edit> Edits = Repair.Edits;
  llvm::erase_if(Edits, [&](const result::Edit &Change) { return !holding(Change.Where); });
  llvm::stable_sort(Edits, [](const result::Edit &A, const result::Edit &B) {
    return std::tie(A.Where.File, A.Where.Line, A.Where.Column) <
           std::tie(B.Where.File, B.Where.Line, B.Where.Column);
  });
  const auto SharesLine = [&](const Location &Earlier, const Location &Later) {
    const File &File = *holding(Earlier);
    return Earlier.File == Later.File && Later.Line <= File.lineAt(File.offsets(Earlier).second);
  };
  std::vector<DiffLine> Lines;
  for (llvm::ArrayRef<result::Edit> Rest = Edits; !Rest.empty();) {
    size_t Count = 1;
    while (Count < Rest.size() && SharesLine(Rest[Count - 1].Where, Rest[Count].Where))
      ++Count;
    addHunk(Rest.take_front(Count), Lines);
    Rest = Rest.drop_front(Count);
  }
  return Lines;
}

} // namespace offload::report
