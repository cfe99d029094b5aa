// Libraries that are told of each option, and then parse the whole command line.
//
// All declarations go to one table, whatever groups the program sorts them into. An operand's
// entry holds a count, and an option's the record of how its value is kept.

#include "analyzer/evaluate/startup/Library.h"

namespace offload::evaluate::startup {

using enum ir::Routine;
using llvm::StringRef;

static constexpr llvm::StringLiteral VariableSlot = "library variable", KindSlot = "library kind",
                                     BytesSlot = "library bytes", DefaultSlot = "library default",
                                     ImplicitSlot = "library implicit",
                                     SwitchSlot = "library switch";
/// Starts the key of an operand's entry.
static constexpr llvm::StringLiteral OperandMark = " ";

static StringRef longName(StringRef Names) { return Names.split(',').first; }

Library::Answer Library::declare() {
  if (Called == NewOption) {
    const Datum Kept = Memory.allocateState();
    const ir::Type Ty = Call.Operands[1].Ty;
    Memory.store(Kept, ir::PointerType, argument(0), VariableSlot);
    Memory.store(Kept, ir::PointerType, Datum::integer(static_cast<int64_t>(Ty.Kind)), KindSlot);
    Memory.store(Kept, ir::PointerType, Datum::integer(Ty.Bytes), BytesSlot);
    if (number(2) != 0) {
      Memory.store(Kept, ir::PointerType, Datum::integer(1), SwitchSlot);
      Memory.store(Kept, ir::PointerType, Datum::integer(1), ImplicitSlot);
      Memory.store(Kept, ir::PointerType, Datum::integer(0), DefaultSlot);
    }
    return Kept;
  }
  if (Called == SetFallback) {
    if (typeOfOption(argument(0)).Kind == ir::TypeKind::None)
      return std::nullopt;
    if (argument(1).isKnown())
      Memory.store(argument(0), ir::PointerType, argument(1),
                   number(2) == 0 ? DefaultSlot : ImplicitSlot);
    else // Its variable is then only ever given unknown values.
      Memory.store(argument(0), ir::PointerType, Datum::integer(0), StateSlot);
    return Datum();
  }
  const Datum Table = Memory.import({Walk.StartUp.hiddenState()});
  Entries All = entriesOf(Table).value_or(Entries());
  const auto Names = text(0);
  if (!Names)
    return std::nullopt;
  const std::string Key = ((Called == DeclareOperand ? StringRef(OperandMark) : "") + *Names).str();
  All.emplace_back(Key, argument(1));
  setEntries(Table, All, All.size() - 1);
  return Datum();
}

ir::Type Library::typeOfOption(const Datum &Kept) {
  const Datum Kind = Memory.loadIfSet(Kept, KindSlot), Bytes = Memory.loadIfSet(Kept, BytesSlot);
  if (!Kind.isInteger() || !Bytes.isInteger())
    return {};
  return {static_cast<ir::TypeKind>(Kind.Number), static_cast<uint16_t>(Bytes.Number)};
}

/// The texts that the command line gives, by long names, or null for none. Nothing if it is wrong.
std::optional<Library::Entries> Library::givenOptions(const Entries &Declared) {
  Entries Given;
  int64_t Operands = 0;
  llvm::ArrayRef<std::string> Words;
  if (Walk.Given.Argv)
    Words = *Walk.Given.Argv;
  while (!Words.empty()) {
    StringRef Word = Words.consume_front(), Attached;
    const bool IsLong = Word.consume_front("--"),
               IsShort = !IsLong && Word.size() > 1 && Word.consume_front("-");
    if (IsLong)
      std::tie(Word, Attached) = Word.split('=');
    else if (IsShort)
      std::tie(Word, Attached) = std::pair(Word.take_front(), Word.drop_front());
    else
      Attached = Word;
    int64_t Before = IsLong || IsShort ? 0 : Operands++;
    const auto Found = llvm::find_if(Declared, [&](const auto &Entry) {
      if (!Entry.first.starts_with(OperandMark))
        return IsLong ? longName(Entry.first) == Word
                      : IsShort && Entry.first.split(',').second == Word;
      Before -= Entry.second.Number;
      return !IsLong && !IsShort && (Entry.second.Number < 0 || Before < 0);
    });
    if (Found == Declared.end())
      return std::nullopt;
    const bool IsFlag =
        Found->second.isNull() || Memory.loadIfSet(Found->second, SwitchSlot).isKnown();
    if (IsFlag && !Attached.empty())
      return std::nullopt;
    const bool MayOmit = Memory.loadIfSet(Found->second, ImplicitSlot).isKnown();
    if (!IsFlag && Attached.empty() && !Words.empty() &&
        !(MayOmit && Words.front().starts_with('-')))
      Attached = Words.consume_front();
    Given.emplace_back(longName(Found->first.ltrim()),
                       Attached.empty() ? Datum::integer(0) : Memory.constant(Attached));
  }
  return Given;
}

/// A pointer type stands for a string object.
void Library::storeOption(const Datum &Place, ir::Type Ty, const Datum &New) {
  if (!Ty.isPointer())
    return Memory.store(Place, Ty, New);
  const auto Text = Memory.textAt(New);
  for (const auto &[Slot, Held] :
       {std::pair(TextSlot, New), std::pair(DataSlot, New),
        std::pair(SizeSlot, Text ? Datum::integer(std::ssize(*Text)) : Datum())}) {
    Datum Member = Place;
    Member.Path = Walk.Objects.member(Place.Path, intern(Slot));
    Memory.store(Member, Slot == SizeSlot ? ir::SizeType : ir::PointerType, Held, Slot);
  }
}

Library::Answer Library::parseOptions() {
  const auto Declared = entriesOf(Memory.import({Walk.StartUp.hiddenState()}));
  const auto Given = Declared ? givenOptions(*Declared) : std::nullopt;
  if (!Given || !argument(0).isPointer())
    return std::nullopt;
  Entries Values;
  for (const auto &[Names, Kept] : *Declared) {
    const auto Own = std::ranges::find(*Given, longName(Names), &Entries::value_type::first);
    const bool IsGiven = Own != Given->end(),
               IsInDoubt = Memory.loadIfSet(Kept, StateSlot).isKnown();
    const ir::Type Ty = typeOfOption(Kept);
    Datum Held = Memory.loadIfSet(Kept, IsGiven ? ImplicitSlot : DefaultSlot);
    if (auto Text = IsGiven ? Memory.textAt(Own->second) : std::nullopt; Text && Ty == ir::BoolType)
      Held = Datum::integer(llvm::is_contained({"1", "true", "yes", "on"}, Text->lower()));
    else if (Text)
      Held = Ty.isPointer() ? Own->second : consumeNumber(*Text, Ty, /*Base=*/10).value_or(Datum());
    if (!IsGiven && !Kept.isNull() && (IsInDoubt || Ty.Kind == ir::TypeKind::None))
      Values.emplace_back(longName(Names), Datum());
    if (!IsGiven && !Held.isKnown())
      continue;
    Values.emplace_back(longName(Names), Memory.allocateState());
    if (Ty.Kind != ir::TypeKind::None)
      storeOption(Values.back().second, Ty, Held);
  }
  setEntries(argument(0), Values);
  return Datum();
}

Library::Answer Library::setVariables() {
  const auto Declared = entriesOf(Memory.import({Walk.StartUp.hiddenState()}));
  if (!Declared)
    return std::nullopt;
  const std::optional<Entries> Values = entriesOf(argument(0));
  for (const auto &[Names, Kept] : *Declared) {
    const Datum Variable = Memory.loadIfSet(Kept, VariableSlot);
    const ir::Type Ty = typeOfOption(Kept);
    if (!Variable.isPointer())
      continue;
    Datum Entry;
    if (Values) {
      const auto Own = std::ranges::find(*Values, longName(Names), &Entries::value_type::first);
      if (Own == Values->end())
        continue;
      Entry = Own->second;
    }
    storeOption(Variable, Ty,
                Entry.isPointer()
                    ? Memory.load(Entry, Ty, Ty.isPointer() ? StringRef(TextSlot) : "")
                    : Datum());
  }
  return Datum();
}

} // namespace offload::evaluate::startup
