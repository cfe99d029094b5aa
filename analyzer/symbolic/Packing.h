//===- Packing.h - Plain records as bytes, and back -----------------------===//
//
// The form of summaries and of the cache. Numbers are LEB128, and each distinct
// string is written once. A record takes part through one function that serves
// both directions:
//
//   void members(auto &Io, Remark &It) { Io(It.Where, It.Text); }
//
// The bytes carry no names, so only the build that wrote them can read them.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "analyzer/symbolic/Expr.h"

#include "llvm/ADT/StringMap.h"
#include "llvm/Support/LEB128.h"

#include <bit>

namespace offload {

void members(auto &Io, Location &It) {
  Io(It.Line);
  if (It.Line)
    Io(It.File, It.Column, It.Begin, It.End, It.InMacro);
}
void members(auto &Io, Remark &It) { Io(It.Where, It.Text); }

constexpr ptrdiff_t MaxNumberBytes = 10; ///< Of a number in LEB128.

class Packer {
public:
  void operator()(const auto &...Each) { (write(Each), ...); }
  std::string Bytes;

private:
  void number(int64_t Value) {
    std::array<uint8_t, MaxNumberBytes> Digits;
    const unsigned Length = llvm::encodeSLEB128(Value, Digits.data());
    for (const uint8_t Digit : llvm::ArrayRef(Digits).take_front(Length))
      Bytes.push_back(static_cast<char>(Digit));
  }
  void write(llvm::StringRef Text);
  void write(const std::string &Text) { write(llvm::StringRef(Text)); }
  void write(const Integer &Value);
  void write(double Value) { number(std::bit_cast<int64_t>(Value)); }
  template <class T> void write(const std::vector<T> &Items) {
    number(static_cast<int64_t>(Items.size()));
    for (const T &Item : Items)
      write(Item);
  }
  template <class T> void write(const T &Item) {
    if constexpr (requires { *Item; }) { // An optional or a shared pointer.
      number(static_cast<bool>(Item));
      if (Item)
        write(*Item);
    } else if constexpr (std::is_class_v<T>) {
      members(*this, const_cast<T &>(Item));
    } else {
      number(static_cast<int64_t>(Item));
    }
  }

  llvm::StringMap<int64_t> Strings;
};

/// Takes any bytes without harm. A StringRef that it fills in is interned.
class Unpacker {
public:
  explicit Unpacker(llvm::StringRef Bytes) : Next(Bytes.bytes_begin()), End(Bytes.bytes_end()) {}

  void operator()(auto &...Each) { (read(Each), ...); }
  bool readAllWithoutFault() const { return !Fault && Next == End; }

private:
  static constexpr unsigned MaxNesting = 200'000; ///< Fits the stacks that summaries are read on.

  struct String {
    llvm::StringRef Raw, Interned;
  };

  int64_t number() {
    if (Next != End && *Next < 64) // Nearly all are this small.
      return *Next++;
    return llvm::decodeSLEB128AndInc(Next, Next + std::min(End - Next, MaxNumberBytes), &Fault);
  }
  size_t count();
  String &string();

  void read(std::string &Text) { Text = string().Raw; }
  void read(llvm::StringRef &Text);
  void read(Integer &Value);
  void read(double &Value) { Value = std::bit_cast<double>(number()); }
  template <class T> void read(std::vector<T> &Items) {
    const size_t Count = count();
    Items.reserve(std::min<size_t>(Count, 64));
    ++Nesting;
    while (Items.size() < Count && !Fault)
      read(Items.emplace_back());
    --Nesting;
  }
  template <class T> void read(std::optional<T> &Item) {
    Item.reset();
    if (number())
      read(Item.emplace());
  }
  template <class T> void read(std::shared_ptr<T> &Item) {
    if (number())
      read(*(Item = std::make_shared<T>()));
  }
  template <class T> void read(T &Item) {
    if constexpr (std::is_class_v<T>)
      members(*this, Item);
    else
      Item = static_cast<T>(number());
  }

  const uint8_t *Next, *End;
  const char *Fault = nullptr;
  std::vector<String> Strings;
  unsigned Nesting = 0;
};

std::string pack(const auto &...Records) {
  Packer Out;
  Out(Records...);
  return std::move(Out.Bytes);
}

/// Nothing unless \p Bytes are exactly one \p T.
template <class T> std::optional<T> unpack(llvm::StringRef Bytes) {
  T Record;
  Unpacker In(Bytes);
  In(Record);
  return In.readAllWithoutFault() ? std::optional(std::move(Record)) : std::nullopt;
}

} // namespace offload
