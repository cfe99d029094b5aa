#include "analyzer/driver/Sizes.h"

#include "llvm/ADT/StringExtras.h"

namespace offload::driver {

namespace {

/// Far above any size, and small enough for arithmetic on it to stay quick.
constexpr unsigned MaxDigits = 60;
/// A digit is under four bits, so past this even a power of two has too many.
constexpr unsigned MaxPower = 4 * MaxDigits;

bool allDigits(llvm::StringRef Text) { return !Text.empty() && llvm::all_of(Text, llvm::isDigit); }

llvm::Error refuse(llvm::StringRef Text, const llvm::Twine &Cause) {
  return llvm::createStringError("'" + Text + "' " + Cause);
}

Integer power(const Integer &Base, unsigned Exponent) {
  Integer Result(1);
  while (Exponent-- > 0)
    Result *= Base;
  return Result;
}

Integer fromDigits(llvm::StringRef Digits, int64_t Radix) {
  Integer Result(0);
  for (const char Digit : Digits)
    Result = Result * Radix + static_cast<int64_t>(llvm::hexDigitValue(Digit));
  return Result;
}

/// The digits of "1,000,000". Only groups of three count, so that "1,5" is not read as 15.
std::optional<std::string> ungroup(llvm::StringRef Text) {
  const size_t First = Text.find_first_of(",_' ");
  if (First == llvm::StringRef::npos)
    return allDigits(Text) ? std::optional(Text.str()) : std::nullopt;
  llvm::SmallVector<llvm::StringRef> Groups;
  Text.split(Groups, Text[First]);
  const auto IsFull = [](llvm::StringRef Group) { return Group.size() == 3; };
  if (First > 3 || Text.front() == '0' || !llvm::all_of(Groups, allDigits) ||
      !llvm::all_of(llvm::drop_begin(Groups), IsFull))
    return std::nullopt;
  return llvm::join(Groups, "");
}

llvm::Error notANumber(llvm::StringRef Text) {
  const llvm::StringRef Suffix = Text.ltrim("0123456789. ");
  if (Suffix.size() < Text.size() && Suffix.size() == 1 &&
      llvm::StringRef("kmg").contains_insensitive(Suffix))
    return refuse(Text, "could count in powers of 1000 or of 1024; write it like 4e6 or 2^22");
  return refuse(Text, "is not a number; write it like 1000000, 1,000,000, 1e6 or 2^20");
}

llvm::Expected<Integer> parseDecimal(llvm::StringRef Text, llvm::StringRef Lower) {
  auto [Mantissa, ExponentText] = Lower.split('e');
  const auto [Whole, Fraction] = Mantissa.split('.');
  const std::optional<std::string> Digits = ungroup(Whole);
  int Exponent = 0;
  ExponentText.consume_front("+");
  if (!Digits || (!Fraction.empty() && !allDigits(Fraction)) ||
      (Lower.contains('e') && ExponentText.getAsInteger(10, Exponent)))
    return notANumber(Text);
  if (!Lower.contains('e') && Fraction.size() == 3 && Whole.size() <= 3 && Whole != "0")
    return refuse(Text, "could be a fraction or have a separator of thousands; write " + Whole +
                            Fraction + " or " + Whole);
  if (Exponent > int{MaxDigits} || Exponent < -int{MaxDigits})
    return refuse(Text, "has too large an exponent");

  const Integer Value = fromDigits(*Digits + Fraction.str(), 10);
  Exponent -= static_cast<int>(Fraction.size());
  const Integer Scale = power(Integer(10), std::abs(Exponent));
  if (Exponent >= 0)
    return Value * Scale;
  if (Value % Scale != 0)
    return refuse(Text, "is not a whole number");
  return Value / Scale;
}

llvm::Expected<Integer> parseMagnitude(llvm::StringRef Text, llvm::StringRef Lower) {
  if (Lower.consume_front("0x")) {
    if (Lower.empty() || !llvm::all_of(Lower, llvm::isHexDigit))
      return notANumber(Text);
    return fromDigits(Lower, 16);
  }
  if (!Lower.contains('^'))
    return parseDecimal(Text, Lower);
  const auto [Base, ExponentText] = Lower.split('^');
  unsigned Exponent = 0;
  if (!allDigits(Base) || ExponentText.getAsInteger(10, Exponent))
    return notANumber(Text);
  if (Exponent > MaxPower)
    return refuse(Text, "has too large an exponent");
  return power(fromDigits(Base, 10), Exponent);
}

/// The colon that ends a function's name: the last that is not half of "::".
size_t findFunctionEnd(llvm::StringRef Text) {
  for (size_t I = Text.size(); I-- > 0;)
    if (Text[I] == ':' && !Text.substr(I).starts_with("::") && (I == 0 || Text[I - 1] != ':'))
      return I;
  return llvm::StringRef::npos;
}

/// A number such as 0.1 or 2.5e-3. Nothing for a whole one, and for 1.500, which may be either.
std::optional<double> parseFraction(llvm::StringRef Text) {
  const auto [Whole, Fraction] = Text.ltrim("+-").split('.');
  const bool MayBeGrouped = allDigits(Fraction) && Fraction.size() == 3 && !Whole.empty() &&
                            Whole.size() <= 3 && Whole != "0";
  double Value = 0;
  if (MayBeGrouped || Text.contains_insensitive("x") || Text.getAsDouble(Value) ||
      !std::isfinite(Value) || Value == std::trunc(Value))
    return std::nullopt;
  return Value;
}

} // namespace

llvm::Expected<Integer> parseSize(llvm::StringRef Text) {
  Text = Text.trim();
  if (Text.size() > MaxDigits)
    return refuse(Text.take_front(MaxDigits).str() + "...", "is too long for a size");
  llvm::StringRef Unsigned = Text;
  const bool Negative = !Unsigned.consume_front("+") && Unsigned.consume_front("-");
  auto Value = parseMagnitude(Text, Unsigned.lower());
  if (!Value)
    return Value;
  if (*Value > power(Integer(10), MaxDigits))
    return refuse(Text, "is above the limit of 1e" + llvm::Twine(MaxDigits));
  return Negative ? -*Value : *Value;
}

llvm::Expected<double> parseShare(llvm::StringRef Text) {
  llvm::StringRef Number = Text.trim();
  const bool Percent = Number.consume_back("%");
  double Value = 0;
  if (Number.rtrim().getAsDouble(Value) || !std::isfinite(Value) || Value < 0)
    return refuse(Text, "is not a share; write it like 5% or 0.05");
  if (!Percent && Value >= 1)
    return refuse(Text, "could be a factor or a percentage; write it with '%'");
  return Percent ? Value / 100 : Value;
}

llvm::Expected<evaluate::Param> parseParam(llvm::StringRef Text, Remark Origin) {
  auto [Name, ValueText] = Text.rsplit('=');
  evaluate::Param Result;
  if (const size_t Colon = findFunctionEnd(Name); Colon != llvm::StringRef::npos) {
    Result.Function = Name.take_front(Colon).trim();
    Name = Name.drop_front(Colon + 1);
  }
  llvm::copy_if(Name, std::back_inserter(Result.Name), [](char C) { return !llvm::isSpace(C); });
  if (Result.Name.empty() || Name.contains('=') || ValueText.trim().empty())
    return llvm::createStringError("expected [FUNCTION:]NAME=VALUE for one size, such as n=1e6");
  // Reports spell the made-up count trips_12 as trips(line 12).
  if (llvm::StringRef Line = Result.Name;
      Line.consume_front("trips(line") && Line.consume_back(")"))
    Result.Name = "trips_" + Line.str();
  Result.Real = parseFraction(ValueText.trim());
  if (!Result.Real)
    if (llvm::Error Failure = parseSize(ValueText).moveInto(Result.Value))
      return Failure;
  Result.Origin = std::move(Origin);
  return Result;
}

} // namespace offload::driver
