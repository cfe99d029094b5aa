// Files and string streams, for C and C++ alike.

#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/startup/Library.h"

namespace offload::evaluate::startup {

using enum ir::Routine;
using llvm::StringRef;

/// Where the output half of a stream that does both begins.
static constexpr int64_t OutputBase = 16;

std::optional<Library::Stream> Library::stream() {
  for (const int64_t Back : {int64_t{0}, OutputBase}) {
    Stream Own{argument(0).movedBy(-Back)};
    Own.Cursor = Memory.loadIfSet(Own.Object, CursorSlot);
    const Datum State = Memory.loadIfSet(Own.Object, StateSlot);
    if (!Own.Cursor.isPointer() || !Own.Cursor.Target->Text || !State.isInteger())
      continue;
    Own.State = State.Number;
    Own.Rest = Own.Cursor.Target->Text->substr(Own.Cursor.Number);
    Own.IsCut = Own.Cursor.Target->Text->size() >= MaxFileBytes;
    return Own;
  }
  return std::nullopt;
}

Datum Library::start(const Datum &Object, const Datum &Text, int64_t State) {
  Memory.store(Object, ir::PointerType, Text, CursorSlot);
  Memory.store(Object, ir::PointerType, Datum::integer(State), StateSlot);
  return Object;
}

/// False if the call has read up to where the file was cut.
bool Library::save(const Stream &Moved) {
  Block &Whole = *Moved.Cursor.Target;
  const int64_t Position = std::ssize(Whole.Text.value_or("")) - std::ssize(Moved.Rest);
  start(Moved.Object, Datum::pointer(Whole, Position), Moved.State);
  return !Moved.IsCut || !Moved.Rest.empty();
}

void Library::loseStream() {
  if (Called == Token)
    Memory.store(Memory.import({Walk.StartUp.hiddenState()}), ir::PointerType, {}, CursorSlot);
  const auto Index = changedStream(Called);
  if (!Index)
    return;
  for (const int64_t Back : {int64_t{0}, OutputBase})
    if (const Datum Object = argument(*Index).movedBy(-Back);
        Memory.loadIfSet(Object, StateSlot).isKnown())
      Memory.store(Object, ir::PointerType, {}, StateSlot);
}

Library::Answer Library::open() {
  const auto Name = text(0), Mode = text(1);
  if (!Name || !Mode || !argument(2).isKnown())
    return std::nullopt;
  const RunFile Found = Walk.StartUp.open(*Name, !Mode->starts_with("r") || Mode->contains('+'));
  if (Found.Kind == RunFile::Form::Unknown)
    return std::nullopt;
  const bool IsAbsent = Found.Kind == RunFile::Form::Absent;
  if (!argument(2).isNull())
    return IsAbsent ? start(argument(2), Memory.constant(""), ir::Failed | ir::NotOpen)
                    : start(argument(2), Memory.lastingConstant(Found.Text), 0);
  if (IsAbsent)
    return Datum::integer(0);
  return start(Memory.allocateState(), Memory.lastingConstant(Found.Text), 0);
}

Library::Answer Library::openText() {
  const auto Text = text(1);
  const std::optional<Stream> Old = number(2) == 0 ? Stream() : stream();
  if (!Text || !Old || !argument(0).isPointer())
    return std::nullopt;
  return start(argument(0), Memory.constant(*Text),
               (Old->State & ~HasFirstText) | (Text->empty() ? 0 : HasFirstText));
}

Library::Answer Library::seek(Stream &Own) {
  const auto Offset = number(1), Origin = number(2);
  const StringRef Whole = Own.Cursor.Target->Text.value_or("");
  if (!Offset || !Origin || (*Origin == SEEK_END && Own.IsCut))
    return std::nullopt;
  Own.State &= number(3) == 0 ? ~ir::AtEnd : ~(ir::AtEnd | ir::Failed);
  if (Own.State & ir::Failed)
    return Datum::integer(EOF);
  const int64_t From = *Origin == SEEK_SET   ? 0
                       : *Origin == SEEK_CUR ? Own.Cursor.Number
                                             : std::ssize(Whole);
  if (*Offset < -From || *Offset > std::ssize(Whole) - From)
    return std::nullopt;
  Own.Rest = Whole.drop_front(From + *Offset);
  return Datum::integer(0);
}

Library::Answer Library::readLine(Stream &Own) {
  const auto Delimiter = number(1), Limit = number(2);
  if (!Delimiter || !Limit)
    return std::nullopt;
  const bool Keeps = number(3) != 0, WasGood = !(Own.State & (ir::AtEnd | ir::Failed));
  if (!WasGood || Own.Rest.empty()) {
    Own.State |= ir::Failed | (WasGood ? ir::AtEnd : 0);
    return WasGood && !Keeps ? Memory.constant("") : Datum::integer(0);
  }
  const StringRef Allowed = Own.Rest.take_front(*Limit < 0 ? SIZE_MAX : *Limit + !Keeps);
  const size_t Found =
      *Delimiter < 0 ? StringRef::npos : Allowed.find(static_cast<char>(*Delimiter));
  if (Found == StringRef::npos && Allowed.size() < Own.Rest.size() && !Keeps)
    return std::nullopt;
  const StringRef Taken = Found == StringRef::npos ? Allowed : Allowed.take_front(Found + 1);
  Own.Rest = Own.Rest.drop_front(Taken.size());
  if (Found == StringRef::npos && std::ssize(Taken) != *Limit)
    Own.State |= ir::AtEnd;
  return Memory.constant(Keeps ? Taken : Allowed.take_front(Found));
}

/// As `>>` does, for a word, a character or a number.
Library::Answer Library::extract(Stream &Own) {
  if (Own.State & (ir::AtEnd | ir::Failed)) {
    Own.State |= ir::Failed;
    return Datum::integer(0);
  }
  Own.Rest = Own.Rest.ltrim();
  if (Own.Rest.empty()) {
    Own.State |= ir::AtEnd | ir::Failed;
    return Datum::integer(0);
  }
  Datum Result = Datum::integer(0);
  if (Called == ReadWord) {
    const StringRef Word = Own.Rest.take_until(llvm::isSpace);
    Own.Rest = Own.Rest.drop_front(Word.size());
    Result = Memory.constant(Word);
  } else if (Call.Ty.Bytes == 1 && Call.Ty != ir::BoolType) {
    Memory.store(argument(1), Call.Ty, Datum::integer(truncate(Own.Rest.front(), Call.Ty)));
    Own.Rest = Own.Rest.drop_front();
    return Result;
  } else {
    const std::optional<Datum> Parsed = consumeNumber(Own.Rest, Call.Ty, /*Base=*/10);
    Own.State |= Parsed ? 0 : ir::Failed;
    Memory.store(argument(1), Call.Ty,
                 Parsed.value_or(Call.Ty.isFloating() ? Datum::real(0, Call.Ty) : Result));
  }
  Own.State |= Own.Rest.empty() ? ir::AtEnd : 0;
  return Result;
}

Library::Answer Library::readBlock(Stream &Own) {
  const auto ItemBytes = number(2), Items = number(3);
  int64_t Bytes = 0;
  // A larger block is the program's data, which no size comes from.
  if (!ItemBytes || !Items || llvm::MulOverflow(*ItemBytes, *Items, Bytes) || Bytes <= 0 ||
      Bytes > MaxBlockRead || Own.State & ir::Failed)
    return std::nullopt;
  const StringRef Read = Own.Rest.take_front(Bytes);
  Own.Rest = Own.Rest.drop_front(Read.size());
  Own.State |= std::ssize(Read) < Bytes ? ir::AtEnd | ir::Failed : 0;
  Memory.write(argument(1), Read, std::ssize(Read));
  return Datum::integer(std::ssize(Read) / *ItemBytes);
}

Library::Answer Library::onStream(Stream &Own) {
  const StringRef Whole = Own.Cursor.Target->Text.value_or("");
  switch (Called) {
  case IsOpen:
    return Datum::integer(!(Own.State & ir::NotOpen));
  case HasState:
    return Datum::integer((Own.State & number(1).value_or(0)) != 0);
  case ClearState:
    Own.State &= ~(ir::AtEnd | ir::Failed);
    return Datum();
  case Seek:
    return seek(Own);
  case Tell:
    return Own.State & ir::Failed ? std::nullopt : Answer(Datum::integer(Own.Cursor.Number));
  case ReadCharacter: {
    const bool Consumes = number(1) != 0;
    if (Own.Rest.empty() || Own.State & ir::Failed) {
      Own.State |= (Own.Rest.empty() ? ir::AtEnd : 0) | (Consumes ? ir::Failed : 0);
      return Datum::integer(EOF);
    }
    const Datum Next = Datum::integer(*Own.Rest.bytes_begin());
    Own.Rest = Own.Rest.drop_front(Consumes);
    return Next;
  }
  case ReadLine:
    return readLine(Own);
  case ReadBlock:
    return readBlock(Own);
  case ScanStream: {
    const Answer Stored = scan(Own.Rest);
    Own.State |= Own.Rest.empty() ? ir::AtEnd : 0;
    return Stored;
  }
  case Append: {
    const auto Piece = printed(1);
    if (!Piece || Own.State || Whole.size() + Piece->size() >= MaxFileBytes)
      return std::nullopt;
    const int64_t Position = Own.Cursor.Number;
    Own.Cursor = Memory.constant((Whole + *Piece).str());
    Own.Rest = Own.Cursor.Target->Text.value_or("").substr(Position);
    return Datum();
  }
  case Contents:
    return Datum::pointer(*Own.Cursor.Target);
  default:
    return extract(Own);
  }
}

} // namespace offload::evaluate::startup
