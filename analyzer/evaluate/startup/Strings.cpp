// Comparing, searching, cutting and joining strings.

#include "analyzer/evaluate/Fold.h"
#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/startup/Library.h"

#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

namespace offload::evaluate::startup {

using llvm::StringRef;

/// A text, a character or a number, as a stream would print it.
std::optional<std::string> Library::printed(size_t Index) {
  const Datum Piece = argument(Index);
  if (!Piece.isKnown())
    return std::nullopt;
  const ir::Type Ty = Call.Operands[Index].Ty;
  if (Ty.isPointer()) {
    const auto Text = text(Index);
    return Text ? std::optional(Text->str()) : std::nullopt;
  }
  if (!Piece.isInteger())
    return llvm::formatv("{0}", llvm::format("%g", Piece.Real)).str();
  if (Ty.Bytes == 1 && Ty != ir::BoolType)
    return std::string(1, static_cast<char>(Piece.Number));
  return toString(wrap(Integer(Piece.Number), Ty));
}

Library::Answer Library::compare() {
  const auto Limit = number(2);
  const auto Left = Limit ? Memory.textAt(argument(0), *Limit) : std::nullopt;
  const auto Right = Left ? Memory.textAt(argument(1), *Limit) : std::nullopt;
  if (!Right)
    return std::nullopt;
  return Datum::integer(number(3) == 0 ? Left->compare(*Right) : Left->compare_insensitive(*Right));
}

static size_t search(StringRef Text, StringRef Wanted, size_t From, int64_t How) {
  if (!(How & ir::Backward))
    return How & ir::AnyOf    ? Text.find_first_of(Wanted, From)
           : How & ir::NoneOf ? Text.find_first_not_of(Wanted, From)
                              : Text.find(Wanted, From);
  const std::string_view View = Text;
  return How & ir::AnyOf    ? View.find_last_of(Wanted, From)
         : How & ir::NoneOf ? View.find_last_not_of(Wanted, From)
                            : View.rfind(Wanted, From);
}

Library::Answer Library::find() {
  const auto Text = text(0);
  const auto Wanted = printed(1);
  const auto From = number(2), How = number(3);
  if (!Text || !Wanted || !From || !How)
    return std::nullopt;
  size_t Found = search(*Text, *Wanted, *From, *How);
  const bool WantsNul = Call.Ty.isPointer() && *Wanted == std::string(1, '\0');
  if (Found == StringRef::npos && (*How & ir::OrEnd || WantsNul))
    Found = Text->size();
  if (!Call.Ty.isPointer())
    return Datum::integer(static_cast<int64_t>(Found));
  return Found == StringRef::npos ? Datum::integer(0)
                                  : argument(0).movedBy(static_cast<int64_t>(Found));
}

Library::Answer Library::splice() {
  const auto Text = text(0);
  const auto Position = number(1), Length = number(2);
  if (!Text || !Position || !Length || *Position > std::ssize(*Text))
    return std::nullopt;
  const size_t Start = *Position < 0 ? Text->size() : *Position;
  if (Called == ir::Routine::Slice)
    return Memory.constant(Text->substr(Start, *Length));
  const auto Inserted = printed(3);
  if (!Inserted || Inserted->find('\0') != std::string::npos || Text->size() > MaxFileBytes)
    return std::nullopt;
  return Memory.constant(Text->str().replace(Start, *Length, *Inserted));
}

Library::Answer Library::write() {
  const auto Limit = number(2);
  const auto Text = Limit ? Memory.textAt(argument(1), *Limit) : std::nullopt;
  if (!Text || !argument(0).isPointer())
    return std::nullopt;
  if (*Limit >= 0 && number(3) == 0)
    Memory.write(argument(0), *Text, *Limit);
  else if (const StringRef Kept = Text->take_front(*Limit < 0 ? SIZE_MAX : *Limit - 1); *Limit != 0)
    Memory.write(argument(0), Kept, std::ssize(Kept) + 1);
  return argument(0);
}

Datum Library::duplicate(StringRef Text) {
  const Datum Copy = Memory.allocate(std::ssize(Text) + 1, Where);
  Memory.write(Copy, Text, std::ssize(Text) + 1);
  return Copy;
}

Library::Answer Library::token() {
  const bool HasOwnPlace = !argument(2).isNull();
  const Datum Place = HasOwnPlace ? argument(2) : Memory.import({Walk.StartUp.hiddenState()});
  const StringRef Slot = HasOwnPlace ? StringRef() : StringRef(CursorSlot);
  Datum First = argument(0);
  if (First.isNull())
    First = HasOwnPlace ? Memory.load(Place, ir::PointerType) : Memory.loadIfSet(Place, Slot);
  const auto Text = Memory.textAt(First), Separators = text(1);
  if (!Text || !Separators)
    return std::nullopt;
  const size_t Begin = std::min(Text->find_first_not_of(*Separators), Text->size());
  const size_t End = std::min(Text->find_first_of(*Separators, Begin), Text->size());
  const Datum Last = First.movedBy(static_cast<int64_t>(End));
  if (End < Text->size())
    Memory.write(Last, "", 1);
  Memory.store(Place, ir::PointerType, Last.movedBy(End < Text->size()), Slot);
  return Begin == End ? Datum::integer(0) : First.movedBy(static_cast<int64_t>(Begin));
}

Library::Answer Library::characterClasses() {
  constexpr int FirstCode = -128, Codes = 384;
  static const std::string Table = [] {
    // In the order of glibc's bits, whose two bytes are swapped.
    const std::array Classes{"iscntrl", "ispunct",  "isalnum", "",        "",
                             "",        "",         "isupper", "islower", "isalpha",
                             "isdigit", "isxdigit", "isspace", "isprint", "isgraph"};
    std::string Bytes;
    for (int Code = FirstCode; Code < FirstCode + Codes; ++Code) {
      unsigned Bits = Code == ' ' || Code == '\t';
      for (const auto &[Index, Class] : llvm::enumerate(Classes))
        Bits |= foldInteger(Class, Code).value_or(0) ? 2U << Index : 0;
      Bytes += {static_cast<char>(Bits), static_cast<char>(Bits >> CHAR_BIT)};
    }
    return Bytes;
  }();
  const Datum Place = Memory.allocateState();
  Memory.store(Place, ir::PointerType,
               Memory.lastingConstant(Table).movedBy(-FirstCode * int64_t{sizeof(uint16_t)}));
  return Place;
}

Library::Answer Library::unshare() {
  const Datum First = Memory.loadIfSet(argument(0), DataSlot);
  const auto Text = First.isPointer() && First.Target->Text ? Memory.textAt(First) : std::nullopt;
  // A copy has characters of its own already, but its model leaves out the NUL after them.
  if (const Datum Size = Memory.loadIfSet(argument(0), SizeSlot, ir::SizeType);
      First.isPointer() && !First.Target->Text && !First.Target->Outer && Size.isInteger())
    Memory.write(First.movedBy(Size.Number), "", 1);
  if (!Text)
    return std::nullopt;
  Datum Place = argument(0);
  Place.Path = Walk.Objects.member(Place.Path, intern(DataSlot));
  Memory.store(Place, ir::PointerType, duplicate(*Text), DataSlot);
  return Datum();
}

Library::Answer Library::reread() {
  const Datum First = Memory.loadIfSet(argument(0), DataSlot);
  if (!First.isPointer() || Memory.textAt(Memory.loadIfSet(argument(0), TextSlot)))
    return std::nullopt;
  const Datum Size = Memory.load(argument(0), ir::SizeType, SizeSlot);
  const auto Text = Size.isInteger() ? Memory.textAt(First, Size.Number) : std::nullopt;
  if (!Text || std::ssize(*Text) != Size.Number)
    return std::nullopt;
  Datum Place = argument(0);
  Place.Path = Walk.Objects.member(Place.Path, intern(TextSlot));
  Memory.store(Place, ir::PointerType, Memory.constant(*Text), TextSlot);
  return Datum();
}

} // namespace offload::evaluate::startup
