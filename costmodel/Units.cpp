#include "costmodel/Units.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/FormatVariadic.h"

#include <cmath>

namespace offload::costmodel {
namespace {

struct Unit {
  Dimension Dim;
  llvm::StringLiteral Name;
  double Scale;
  bool Printed = true;
};

using enum Dimension;
constexpr double Ki = 1024;
/// The printed units of a dimension come first, from the smallest.
constexpr auto Units = std::to_array<Unit>({
    {Count, "", 1},
    {Share, "%", 0.01},
    {Share, "", 1, false},
    {Bytes, "B", 1},
    {Bytes, "kB", 1e3},
    {Bytes, "MB", 1e6},
    {Bytes, "GB", 1e9},
    {Bytes, "TB", 1e12},
    {Bytes, "KiB", Ki, false},
    {Bytes, "MiB", Ki * Ki, false},
    {Bytes, "GiB", Ki * Ki * Ki, false},
    {Bytes, "TiB", Ki * Ki * Ki * Ki, false},
    {Bytes, "bytes", 1, false},
    {FlopRate, "FLOP/s", 1},
    {FlopRate, "MFLOP/s", 1e6},
    {FlopRate, "GFLOP/s", 1e9},
    {FlopRate, "TFLOP/s", 1e12},
    {FlopRate, "PFLOP/s", 1e15},
    {FlopRate, "GFLOPS", 1e9, false},
    {FlopRate, "TFLOPS", 1e12, false},
    {Seconds, "ns", 1e-9},
    {Seconds, "us", 1e-6},
    {Seconds, "ms", 1e-3},
    {Seconds, "s", 1},
    {Seconds, "ps", 1e-12, false},
    {Seconds, "\u00b5s", 1e-6, false},
    {Seconds, "\u03bcs", 1e-6, false},
    {Seconds, "sec", 1, false},
    {Seconds, "seconds", 1, false},
    {Seconds, "min", 60, false},
    {Hertz, "Hz", 1},
    {Hertz, "kHz", 1e3},
    {Hertz, "MHz", 1e6},
    {Hertz, "GHz", 1e9},
    {Cycles, "cycles", 1},
    {Cycles, "cycle", 1, false},
});

/// Rates are written as bytes with a suffix.
std::pair<Dimension, llvm::StringRef> splitDimension(Dimension Dim) {
  if (Dim == ByteRate)
    return {Bytes, "/s"};
  if (Dim == BytesPerCycle)
    return {Bytes, "/cycle"};
  return {Dim, ""};
}

llvm::Error problem(llvm::StringRef Text, const llvm::Twine &Cause) {
  return llvm::createStringError("'" + Text + "' " + Cause);
}

llvm::Error wrongUnit(llvm::StringRef Text, Dimension Dim) {
  const auto [Base, Suffix] = splitDimension(Dim);
  std::vector<std::string> Names;
  for (const Unit &Unit : Units)
    if (Unit.Dim == Base && Unit.Printed)
      Names.push_back((Unit.Name + Suffix).str());
  if (Dim == Count)
    return problem(Text, "must be a plain number");
  return problem(Text, "needs a unit such as " + llvm::join(Names, ", "));
}

llvm::Expected<double> parseFlag(llvm::StringRef Text) {
  const std::string Word = Text.lower();
  if (Word == "true" || Word == "yes")
    return 1;
  if (Word == "false" || Word == "no")
    return 0;
  return problem(Text, "is neither true nor false");
}

size_t numberLength(llvm::StringRef Text) {
  size_t End = 0;
  auto IsDigit = [&](size_t At) { return At < Text.size() && llvm::isDigit(Text[At]); };
  for (; End < Text.size(); ++End) {
    const char Next = llvm::toLower(Text[End]);
    const bool IsSign = Next == '+' || Next == '-';
    const bool Continues = IsDigit(End) || Next == '.' ||
                           (IsSign && (End == 0 || llvm::toLower(Text[End - 1]) == 'e')) ||
                           (llvm::StringRef(",_' ").contains(Next) && IsDigit(End + 1)) ||
                           (Next == 'e' && End > 0 && (IsDigit(End + 1) || IsDigit(End + 2)));
    if (!Continues)
      break;
  }
  return End;
}

/// Drops the marks between thousands. Nothing if one stands anywhere else.
std::optional<std::string> withoutGrouping(llvm::StringRef Number) {
  // "12,5" and "0,125" can only have a decimal comma.
  const auto [Whole, Rest] = Number.split(',');
  if (Number.count(',') == 1 && !Number.contains('.') &&
      (Whole == "0" || Rest.take_while(llvm::isDigit).size() != 3))
    return (Whole + "." + Rest).str();
  std::string Plain;
  for (size_t At = 0; At < Number.size(); ++At) {
    if (!llvm::StringRef(",_' ").contains(Number[At])) {
      Plain += Number[At];
      continue;
    }
    const size_t Digits = Number.substr(At + 1).take_while(llvm::isDigit).size();
    if (Digits != 3 || Plain.empty() || Plain == "0" || !llvm::all_of(Plain, llvm::isDigit))
      return std::nullopt;
  }
  return Plain;
}

} // namespace

llvm::Expected<double> parseValue(llvm::StringRef Text, Dimension Dim,
                                  llvm::StringRef AssumedUnit) {
  Text = Text.trim();
  if (Dim == Flag)
    return parseFlag(Text);
  const size_t Length = numberLength(Text);
  const std::optional<std::string> Plain = withoutGrouping(Text.take_front(Length));
  if (!Plain)
    return problem(Text, "has misplaced separators; write it as 1234.5");
  double Value = 0;
  if (llvm::StringRef(*Plain).getAsDouble(Value) || !std::isfinite(Value))
    return problem(Text, "is not a number");

  llvm::StringRef Name = Text.drop_front(Length).ltrim();
  Name.consume_front("\u00a0");
  if (Name.empty() && Value == 0)
    return 0;
  if (Name.empty())
    Name = AssumedUnit;
  const auto [Base, Suffix] = splitDimension(Dim);
  if (!Name.consume_back_insensitive(Suffix))
    return wrongUnit(Text, Dim);
  if (Base == Bytes && Name.size() > 1 && Name.ends_with("b") && llvm::isUpper(Name.front()))
    return problem(Text, "could mean bits or bytes; write bytes with a capital B");
  for (const Unit &Unit : Units)
    if (Unit.Dim == Base && Unit.Name.equals_insensitive(Name))
      return Value * Unit.Scale;
  return wrongUnit(Text, Dim);
}

std::string formatValue(double Value, Dimension Dim) {
  if (Dim == Flag)
    return Value != 0 ? "true" : "false";
  const auto [Base, Suffix] = splitDimension(Dim);
  const Unit *Best = nullptr;
  for (const Unit &Unit : Units)
    if (Unit.Dim == Base && Unit.Printed && (!Best || Unit.Scale <= std::abs(Value)))
      Best = &Unit;
  const double Scaled = Value / Best->Scale;
  const bool Whole = std::abs(Scaled) >= 100 && std::abs(Scaled) < 1e15;
  std::string Text;
  llvm::raw_string_ostream(Text) << llvm::format(Whole ? "%.0f" : "%.3g", Scaled);
  return Best->Name.empty() ? Text : (Text + " " + Best->Name + Suffix).str();
}

} // namespace offload::costmodel
