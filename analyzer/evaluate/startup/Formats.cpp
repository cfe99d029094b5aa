// Numbers from text and text from numbers, as by strtol, sscanf and sprintf.

#include "analyzer/evaluate/startup/Library.h"

#include "llvm/Support/Format.h"

#include <bitset>

namespace offload::evaluate::startup {

using llvm::StringRef;

/// No number is written with more characters.
static constexpr size_t LongestNumber = 400;

/// Consumes the number that \p Text begins with, after any spaces.
std::optional<Datum> Library::consumeNumber(StringRef &Text, ir::Type Ty, int Base) {
  const StringRef Trimmed = Text.ltrim();
  const std::string Start = Trimmed.take_front(LongestNumber).str();
  char *End = nullptr;
  Datum Parsed;
  if (Ty.isFloating())
    Parsed = Datum::real(std::strtod(Start.c_str(), &End), Ty);
  else if (Ty.Kind == ir::TypeKind::Unsigned)
    Parsed = Datum::integer(static_cast<int64_t>(std::strtoull(Start.c_str(), &End, Base)));
  else
    Parsed = Datum::integer(std::strtoll(Start.c_str(), &End, Base));
  if (!End || End == Start.c_str())
    return std::nullopt;
  Parsed.Number = truncate(Parsed.Number, Ty);
  Parsed.Origin = Walk.StartUp.originOf(Trimmed.take_front(End - Start.c_str()), Where);
  Text = Trimmed.drop_front(End - Start.c_str());
  return Parsed;
}

Library::Answer Library::parseNumber() {
  const auto Whole = text(0);
  const auto Base = number(2);
  if (!Whole || !Base || !argument(1).isKnown())
    return std::nullopt;
  StringRef Rest = *Whole;
  const std::optional<Datum> Parsed = consumeNumber(Rest, Call.Ty, static_cast<int>(*Base));
  if (!Parsed && number(3) != 0)
    return std::nullopt;
  if (!argument(1).isNull())
    Memory.store(argument(1), ir::PointerType,
                 argument(0).movedBy(std::ssize(*Whole) - std::ssize(Rest)));
  return Parsed.value_or(Call.Ty.isFloating() ? Datum::real(0, Call.Ty) : Datum::integer(0));
}

namespace {

/// What follows a '%' in a format of scanf's.
struct Conversion {
  bool IsStored = true;
  size_t Width = StringRef::npos;
  StringRef Length;
  char Letter = 0;
  std::bitset<UCHAR_MAX + 1> Accepted; ///< For 's', 'c' and '['.

  explicit Conversion(StringRef &Format) : IsStored(!Format.consume_front("*")) {
    if (Format.consumeInteger(10, Width))
      Width = StringRef::npos;
    Length = Format.take_while([](char Next) { return StringRef("hlLzjt").contains(Next); });
    Format = Format.drop_front(Length.size());
    Letter = Format.empty() ? '\0' : Format.front();
    Format = Format.substr(1);
    if (Letter == '[')
      consumeSet(Format);
    for (size_t Code = 0; Code < Accepted.size() && Letter != '['; ++Code)
      Accepted[Code] = Letter == 'c' || !llvm::isSpace(static_cast<char>(Code));
    if (Letter == 'c' && Width == StringRef::npos)
      Width = 1;
  }

  void consumeSet(StringRef &Format) {
    const bool Inverted = Format.consume_front("^");
    const StringRef Set = Format.take_front(Format.find(']', 1));
    Format = Format.substr(Set.size() + 1);
    const llvm::ArrayRef<uint8_t> Codes = llvm::arrayRefFromStringRef(Set);
    for (size_t Index = 0; Index < Codes.size(); ++Index) {
      const bool IsRange = Codes[Index] == '-' && Index > 0 && Index + 1 < Codes.size();
      for (unsigned Code = Codes[Index - IsRange]; Code <= Codes[Index + IsRange]; ++Code)
        Accepted.set(Code);
    }
    if (Inverted)
      Accepted.flip();
  }

  bool isOneOf(StringRef Letters) const { return Letter && Letters.contains(Letter); }
  int base() const { return Letter == 'i' ? 0 : Letter == 'o' ? 8 : isOneOf("xX") ? 16 : 10; }
  ir::Type type() const {
    const bool IsReal = isOneOf("aefgAEFG");
    const uint16_t Bytes = Length.empty() ? 4 : Length == "h" ? 2 : Length == "hh" ? 1 : 8;
    if (IsReal)
      return {ir::TypeKind::Float, Length == "L" ? uint16_t{16} : Bytes};
    return {isOneOf("din") ? ir::TypeKind::Signed : ir::TypeKind::Unsigned, Bytes};
  }
};

} // namespace

Library::Answer Library::scan(StringRef &Text) {
  auto Format = text(1);
  if (!Format)
    return std::nullopt;
  const int64_t Before = std::ssize(Text);
  int64_t Stored = 0;
  size_t NextPlace = 2;
  auto Failure = [&] { return Datum::integer(Stored == 0 && Text.empty() ? EOF : Stored); };
  while (!Format->empty()) {
    if (llvm::isSpace(Format->front())) {
      Text = Text.ltrim();
      *Format = Format->ltrim();
      continue;
    }
    if (!Format->consume_front("%") || Format->starts_with("%")) {
      if (!Text.consume_front(Format->take_front()))
        return Failure();
      *Format = Format->drop_front();
      continue;
    }
    const Conversion Next(*Format);
    const Datum Place = Next.IsStored ? argument(NextPlace++) : Datum::pointer(Memory.make());
    if (!Place.isPointer() || !Next.isOneOf("sc[ndiuoxXaefgAEFG"))
      return std::nullopt;
    if (Next.Letter == 'n') {
      Memory.store(Place, Next.type(), Datum::integer(Before - std::ssize(Text)));
      continue;
    }
    Text = Next.isOneOf("c[") ? Text : Text.ltrim();
    StringRef Field = Text.take_front(Next.Width);
    if (Next.isOneOf("sc[")) {
      Field = Field.take_while([&](char Own) { return Next.Accepted[static_cast<uint8_t>(Own)]; });
      if (Field.empty())
        return Failure();
      Memory.write(Place, Field, std::ssize(Field) + (Next.Letter != 'c'));
      Text = Text.drop_front(Field.size());
    } else if (const auto Parsed = consumeNumber(Field, Next.type(), Next.base())) {
      Memory.store(Place, Next.type(), *Parsed);
      Text = Text.drop_front(Field.begin() - Text.begin());
    } else {
      return Failure();
    }
    Stored += Next.IsStored;
  }
  return Datum::integer(Stored);
}

Library::Answer Library::format() {
  constexpr size_t LongestPrefix = 6; // "-08.3" and the like. A longer one could fill the memory.
  auto Format = text(0);
  std::string Made;
  llvm::raw_string_ostream Out(Made);
  for (size_t Next = 1; Format && !Format->empty();) {
    const auto [Plain, Rest] = Format->split('%');
    Out << Plain;
    const StringRef Prefix = Rest.take_front(Rest.find_first_not_of("-+ #0123456789."));
    const StringRef Tail = Rest.drop_front(Prefix.size()).ltrim("lLzjt");
    Format = Tail.substr(1);
    if (Tail.empty() || Tail.front() == '%') {
      Out << Tail.take_front();
      continue;
    }
    const char Letter = Tail.front();
    const Datum Shown = argument(Next++);
    const std::string Start = "%" + Prefix.str();
    const auto Text = Letter == 's' ? Memory.textAt(Shown) : std::nullopt;
    if (Prefix.size() > LongestPrefix)
      return std::nullopt;
    if (Text)
      Out << llvm::format((Start + "s").c_str(), Text->str().c_str());
    else if (Shown.isInteger() && Letter == 'c')
      Out << llvm::format((Start + "c").c_str(), static_cast<int>(Shown.Number));
    else if (Shown.isInteger() && StringRef(Shown.Number < 0 ? "di" : "diuoxX").contains(Letter))
      Out << llvm::format((Start + "l" + Letter).c_str(), static_cast<long>(Shown.Number));
    else if (Shown.Kind == Datum::Form::Real && StringRef("efgEFG").contains(Letter))
      Out << llvm::format((Start + Letter).c_str(), Shown.Real);
    else
      return std::nullopt;
  }
  return Format ? Answer(Memory.constant(Made)) : std::nullopt;
}

} // namespace offload::evaluate::startup
