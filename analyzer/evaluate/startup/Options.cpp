// getopt and getopt_long, as glibc has them.

#include "analyzer/evaluate/Limits.h"
#include "analyzer/evaluate/startup/Library.h"

namespace offload::evaluate::startup {

using llvm::StringRef;

namespace {

/// The operands of Routine::NextOption.
enum Operand : uint8_t {
  Count,
  Words,
  Letters,
  Table,
  IndexPlace,
  OneDash,
  ValuePlace,
  PositionPlace
};
enum HasValue : uint8_t { Never, Always, IfAttached };

bool isOption(StringRef Word) { return Word.size() > 1 && Word.front() == '-'; }

} // namespace

struct Library::Option {
  int64_t Code = '?';
  int64_t Takes = Never;
  Datum Attached = Datum::integer(0); ///< A value in the same word.
  int64_t NextLetter = 0;             ///< In the same word, as after the a of -abc; else 0.
};

Datum Library::wordAt(int64_t Position) {
  return Memory.load(argument(Words).movedBy(Position * ir::PointerType.Bytes), ir::PointerType);
}

std::optional<Library::Option> Library::longOption(const Datum &Word, size_t Dashes) {
  // struct option { const char *name; int has_arg; int *flag; int val; }
  constexpr int64_t HasValueAt = 8, FlagAt = 16, CodeAt = 24, EntryBytes = 32;
  const StringRef Text = Memory.textAt(Word).value_or(""),
                  Name = Text.substr(Dashes).split('=').first;
  llvm::SmallVector<int64_t, 2> Matches;
  for (int64_t Index = 0;; ++Index) {
    const Datum Label = Memory.load(argument(Table).movedBy(Index * EntryBytes), ir::PointerType);
    const auto Own = Memory.textAt(Label);
    if (Label.isNull())
      break;
    if (!Own)
      return std::nullopt;
    if (*Own == Name) {
      Matches = {Index};
      break;
    }
    if (Own->starts_with(Name))
      Matches.push_back(Index);
  }
  if (Matches.size() != 1)
    return Option();

  const Datum Entry = argument(Table).movedBy(Matches[0] * EntryBytes);
  const Datum Takes = Memory.load(Entry.movedBy(HasValueAt), ir::IntType),
              Flag = Memory.load(Entry.movedBy(FlagAt), ir::PointerType),
              Code = Memory.load(Entry.movedBy(CodeAt), ir::IntType);
  if (!Takes.isInteger() || !Code.isInteger())
    return std::nullopt;
  if (!argument(IndexPlace).isNull())
    Memory.store(argument(IndexPlace), ir::IntType, Datum::integer(Matches[0]));
  if (!Flag.isNull())
    Memory.store(Flag, ir::IntType, Code);
  Option Found{Flag.isNull() ? Code.Number : 0, Takes.Number};
  if (Text.contains('='))
    Found.Attached = Word.movedBy(static_cast<int64_t>(Text.find('=')) + 1);
  return Found;
}

std::optional<Library::Option> Library::shortOption(const Datum &Word, int64_t Letter) {
  const StringRef Rest = Memory.textAt(Word).value_or("").substr(Letter);
  const StringRef Known = text(Letters).value_or("").ltrim("+-:");
  if (Rest.empty())
    return std::nullopt;
  Option Found;
  if (const size_t Index = Known.find(Rest.front()); Index != StringRef::npos) {
    const StringRef After = Known.substr(Index + 1);
    Found = {*Rest.bytes_begin(), After.starts_with("::")  ? IfAttached
                                  : After.starts_with(":") ? Always
                                                           : Never};
  }
  if (Rest.size() > 1 && Found.Takes != Never)
    Found.Attached = Word.movedBy(Letter + 1);
  else if (Rest.size() > 1)
    Found.NextLetter = Letter + 1;
  return Found;
}

Library::Answer Library::nextOption() {
  const auto End = number(Count);
  const auto Known = text(Letters);
  const Datum Place = argument(PositionPlace);
  if (!End || !Known || Known->starts_with("-") || !Place.isPointer() || !argument(Table).isKnown())
    return std::nullopt;
  // The library's variable has no definition here, and starts at 1.
  const Datum Cluster = Memory.loadIfSet(Place, ClusterSlot),
              Held = Memory.loadIfSet(Place, {}, ir::IntType);
  const int64_t First = Held.isInteger() ? std::max<int64_t>(Held.Number, 1) : 1;
  if (!Held.isInteger() && Cluster.isKnown())
    return std::nullopt;

  // Options may follow operands, unless the letters begin with '+'.
  int64_t Position = First;
  std::optional<StringRef> Text;
  for (; Position < *End; ++Position) {
    if (!(Text = Memory.textAt(wordAt(Position))))
      return std::nullopt;
    if (isOption(*Text) || Known->starts_with("+"))
      break;
  }
  if (Position >= *End || !Text || !isOption(*Text)) {
    Memory.store(Place, ir::IntType, Datum::integer(First));
    return Datum::integer(EOF);
  }

  const Datum Word = wordAt(Position);
  const int64_t Letter = Cluster.isInteger() && Cluster.Number > 0 ? Cluster.Number : 1;
  const size_t Dashes = Text->starts_with("--") ? 2 : 1;
  const bool MayBeShort = Dashes == 1 && Known->contains((*Text)[1]);
  const bool IsLong = !argument(Table).isNull() && Letter == 1 &&
                      (Dashes == 2 || (number(OneDash) != 0 && (Text->size() > 2 || !MayBeShort)));
  std::optional<Option> Found = *Text == "--" ? Option{EOF}
                                : IsLong      ? longOption(Word, Dashes)
                                              : shortOption(Word, Letter);
  if (Found && IsLong && Found->Code == '?' && MayBeShort)
    Found = shortOption(Word, Letter);
  if (!Found)
    return std::nullopt;
  int64_t Used = 1;
  if (Found->Takes == Always && Found->Attached.isNull()) {
    if (Position + 1 < *End)
      Found->Attached = wordAt(Position + Used++);
    else
      Found->Code = Known->ltrim('+').starts_with(":") ? int64_t{':'} : int64_t{'?'};
  }

  // The option's words move before the operands, which so end up last.
  llvm::SmallVector<Datum> Moved;
  for (int64_t Index = First; Index < Position + Used && Position > First; ++Index)
    Moved.push_back(wordAt(Index));
  std::rotate(Moved.begin(), Moved.begin() + (Position - First), Moved.end());
  for (const auto &[Index, Own] : llvm::enumerate(Moved))
    Memory.store(
        argument(Words).movedBy((First + static_cast<int64_t>(Index)) * ir::PointerType.Bytes),
        ir::PointerType, Own);
  Memory.store(argument(ValuePlace), ir::PointerType, Found->Attached);
  Memory.store(Place, ir::IntType, Datum::integer(First + (Found->NextLetter ? 0 : Used)));
  Memory.store(Place, ir::PointerType, Datum::integer(Found->NextLetter), ClusterSlot);
  return Datum::integer(Found->Code);
}

} // namespace offload::evaluate::startup
