//===- Units.cpp - Numbers as people read them ----------------------------===//

#include "analyzer/report/Units.h"

#include "llvm/Support/Format.h"

namespace offload::report {

static std::string printed(const char *Pattern, int Digits, double Value) {
  std::string Text;
  llvm::raw_string_ostream(Text) << llvm::format(Pattern, Digits, Value);
  return Text;
}

/// "4.6e18", "1e6".
static std::string scientific(double Value) {
  const std::string Text = printed("%.*e", 1, Value);
  auto [Mantissa, Exponent] = llvm::StringRef(Text).split('e');
  Mantissa.consume_back(".0");
  const bool Negative = Exponent.starts_with("-");
  return (Mantissa + (Negative ? "e-" : "e") + Exponent.ltrim("+-0")).str();
}

/// At least two significant digits.
static std::string rounded(double Value) {
  if (Value == 0)
    return "0";
  if (!(Value >= 1e-6 && Value < 1e6))
    return scientific(Value);
  // What rounds up to a power of ten gets its decimals: 9.97 is "10", not "10.0".
  const int Decimals = 1 - static_cast<int>(std::floor(std::log10(Value / 0.995)));
  return printed("%.*f", std::max(Decimals, 0), Value);
}

/// Each of \p Units is a thousand times the one before.
static std::string scaled(double Value, llvm::ArrayRef<const char *> Units) {
  for (; Value >= 999.5 && Units.size() > 1; Units = Units.drop_front())
    Value /= 1000;
  return rounded(Value) + " " + Units.front();
}

std::string bytes(double Count) {
  if (Count < 10000)
    return printed("%.*f", 0, Count) + (Count == 1 ? " byte" : " bytes");
  return scaled(Count, {"bytes", "kB", "MB", "GB", "TB", "PB", "EB"});
}

std::string seconds(double Time) {
  constexpr double Minute = 60, Hour = 60 * Minute, Day = 24 * Hour;
  if (Time == 0)
    return "0 s";
  if (Time >= 2 * Day)
    return rounded(Time / Day) + " days";
  if (Time >= 2 * Hour)
    return rounded(Time / Hour) + " h";
  if (Time >= 5 * Minute)
    return rounded(Time / Minute) + " min";
  return scaled(Time * 1e9, {"ns", "us", "ms", "s"});
}

std::string count(double Count) {
  if (!(std::abs(Count) < 1e12))
    return scientific(Count);
  return llvm::formatv("{0:N}", std::llround(Count));
}

std::string factor(double Ratio) {
  if (!(Ratio >= 1000 && Ratio < 1e12))
    return rounded(Ratio) + "x";
  const double Step = std::pow(10, std::floor(std::log10(Ratio)) - 1);
  return count(std::round(Ratio / Step) * Step) + "x";
}

std::string percent(double Share) {
  return Share > 0 && Share < 0.01 ? "<1%" : printed("%.*f", 0, Share * 100) + "%";
}

std::string byteRate(double PerSecond) {
  return scaled(PerSecond, {"B/s", "kB/s", "MB/s", "GB/s", "TB/s"});
}

std::string flopRate(double PerSecond) {
  return scaled(PerSecond, {"FLOP/s", "kFLOP/s", "MFLOP/s", "GFLOP/s", "TFLOP/s", "PFLOP/s"});
}

std::string shortCount(double Count) {
  return Count < 10000 ? printed("%.*f", 0, Count) : scientific(Count);
}

std::string counted(size_t Count, llvm::StringRef Noun) {
  const char *Plural = Noun.ends_with("ch") ? "es" : "s";
  return count(static_cast<double>(Count)) + " " + Noun.str() + (Count == 1 ? "" : Plural);
}

} // namespace offload::report
