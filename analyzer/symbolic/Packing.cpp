#include "analyzer/symbolic/Packing.h"

namespace offload {

constexpr int64_t Radix = int64_t{1} << 32;

// A string is its index among those met so far. At its first use, its length and text follow.

void Packer::write(llvm::StringRef Text) {
  const auto [Entry, IsNew] = Strings.try_emplace(Text, Strings.size());
  number(Entry->second);
  if (IsNew) {
    number(static_cast<int64_t>(Text.size()));
    Bytes += Text;
  }
}

/// In digits of 32 bits, lowest first. The last has the sign.
void Packer::write(const Integer &Value) {
  const std::optional<int64_t> Last = toInt64(Value);
  (*this)(Last.has_value(), Last ? *Last : *toInt64(llvm::mod(Value, Integer(Radix))));
  if (!Last)
    write(llvm::floorDiv(Value, Integer(Radix)));
}

/// Of things that each take at least a byte.
size_t Unpacker::count() {
  const int64_t Count = number();
  if (Count < 0 || Count > End - Next || Nesting > MaxNesting)
    Fault = "too many items";
  return Fault ? 0 : Count;
}

Unpacker::String &Unpacker::string() {
  const auto Index = static_cast<uint64_t>(number());
  if (Index < Strings.size())
    return Strings[Index];
  if (Index > Strings.size())
    Fault = "no such string";
  const size_t Length = count();
  Next += Length;
  return Strings.emplace_back(String{llvm::toStringRef({Next - Length, Length}), {}});
}

void Unpacker::read(llvm::StringRef &Text) {
  String &Entry = string();
  if (Entry.Interned.size() != Entry.Raw.size())
    Entry.Interned = intern(Entry.Raw);
  Text = Entry.Interned;
}

void Unpacker::read(Integer &Value) {
  Value = 0;
  bool IsLast = false;
  for (Integer Weight(1); !IsLast && !Fault; Weight *= Radix) {
    IsLast = number();
    Value += Weight * number();
  }
}

} // namespace offload
