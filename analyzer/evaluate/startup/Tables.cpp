// Maps with strings for keys, in which programs keep what they have read.

#include "analyzer/evaluate/startup/Library.h"
#include "analyzer/evaluate/startup/Operations.h"

namespace offload::evaluate::startup {

using enum ir::Routine;

/// A larger map holds the program's data.
static constexpr size_t MaxEntries = 200;

static llvm::StringRef slotOf(llvm::StringRef Part, size_t Index) {
  return intern((LibraryPrefix + Part + llvm::Twine(Index)).str());
}

std::optional<Library::Entries> Library::entriesOf(const Datum &Table) {
  const Datum Count = Memory.loadIfSet(Table, StateSlot);
  if (!Count.isInteger())
    return std::nullopt;
  Entries All;
  while (std::ssize(All) < Count.Number) {
    const auto Key = Memory.textAt(Memory.loadIfSet(Table, slotOf("key", All.size())));
    if (!Key)
      return std::nullopt;
    All.emplace_back(*Key, Memory.loadIfSet(Table, slotOf("entry", All.size())));
  }
  Memory.Steps += All.size();
  return All;
}

void Library::setEntries(const Datum &Table, const Entries &All, size_t FirstNew) {
  for (size_t Index = FirstNew; Index < All.size(); ++Index) {
    Memory.store(Table, ir::PointerType, Memory.constant(All[Index].first), slotOf("key", Index));
    Memory.store(Table, ir::PointerType, All[Index].second, slotOf("entry", Index));
  }
  Memory.store(Table, ir::PointerType, Datum::integer(std::ssize(All)), StateSlot);
}

Library::Answer Library::onTable() {
  const Datum Table = argument(0);
  if (!Table.isPointer())
    return std::nullopt;
  if (Called == Remember) {
    Memory.store(Table, ir::PointerType, argument(1), StateSlot);
    return Datum();
  }
  if (Called == Recall) {
    const Datum Held = Memory.loadIfSet(Table, StateSlot);
    return truthOf(Held) ? Answer(Held) : std::nullopt;
  }

  auto All = Called != NewTable     ? entriesOf(Table)
             : argument(1).isNull() ? Entries()
                                    : entriesOf(argument(1));
  if (All && Called == NewTable) {
    const int64_t Bytes = number(2).value_or(0);
    for (Datum &Entry : llvm::make_second_range(*All)) {
      const Datum Copy = Memory.allocateState();
      Memory.copy(Copy, std::exchange(Entry, Copy), Bytes);
    }
    setEntries(Table, *All);
    return Datum();
  }
  const auto Key = All ? text(1) : std::nullopt;
  if (!Key)
    return std::nullopt;
  if (Called == Lookup) {
    const auto Found = std::ranges::find(*All, *Key, &Entries::value_type::first);
    if (Found == All->end())
      return Datum::integer(0);
    return truthOf(Found->second) ? Answer(Found->second) : std::nullopt;
  }
  if (All->size() >= MaxEntries)
    return std::nullopt;
  All->emplace_back(*Key, argument(2));
  setEntries(Table, *All, All->size() - 1);
  return Datum();
}

} // namespace offload::evaluate::startup
