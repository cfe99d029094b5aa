#include "analyzer/evaluate/Fold.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <bit>
#include <cmath>

namespace offload::evaluate {

static double mathOf(llvm::StringRef Function, double Left, double Right) {
  using Unary = double (*)(double);
  if (Function == "pow")
    return std::pow(Left, Right);
  if (Function == "fmod")
    return std::fmod(Left, Right);
  const Unary Apply = llvm::StringSwitch<Unary>(Function)
                          .Case("sqrt", std::sqrt)
                          .Case("cbrt", std::cbrt)
                          .Case("abs", std::fabs)
                          .Case("ceil", std::ceil)
                          .Case("floor", std::floor)
                          .Case("trunc", std::trunc)
                          .Cases({"round", "lround", "llround"}, std::round)
                          .Cases({"rint", "lrint", "nearbyint"}, std::rint)
                          .Case("log", std::log)
                          .Case("log2", std::log2)
                          .Case("log10", std::log10)
                          .Case("exp", std::exp)
                          .Case("exp2", std::exp2)
                          .Case("sin", std::sin)
                          .Case("cos", std::cos)
                          .Case("acos", std::acos)
                          .Case("atan", std::atan)
                          .Default(nullptr);
  return Apply ? Apply(Left) : NAN;
}

static double resultOf(ir::Op Opcode, llvm::StringRef Function, double Left, double Right) {
  using enum ir::Op;
  switch (Opcode) {
  case Add:
    return Left + Right;
  case Subtract:
    return Left - Right;
  case Multiply:
    return Left * Right;
  case Divide:
    return Left / Right;
  case Negate:
    return -Left;
  case ShiftLeft:
    return Left * std::exp2(Right);
  case ShiftRight:
    return std::floor(Left / std::exp2(Right));
  case Less:
    return Left < Right;
  case LessEqual:
    return Left <= Right;
  case Equal:
    return Left == Right;
  case NotEqual:
    return Left != Right;
  case Min:
    return std::min(Left, Right);
  case Max:
    return std::max(Left, Right);
  case Convert:
    return Left;
  case Math:
    return mathOf(Function, Left, Right);
  default:
    return NAN;
  }
}

std::optional<double> fold(ir::Op Opcode, llvm::StringRef Function,
                           llvm::ArrayRef<double> Numbers) {
  const double Result =
      Numbers.empty() ? NAN : resultOf(Opcode, Function, Numbers.front(), Numbers.back());
  return std::isfinite(Result) ? std::optional(Result) : std::nullopt;
}

/// The counts of bits of C's built-in functions and of CUDA's.
static std::optional<int64_t> foldBits(llvm::StringRef Function, int64_t Number) {
  Function = Function.ltrim('_');
  Function.consume_front("builtin_");
  Function.consume_back("ll");
  if (Number < 0) // Its bits depend on its width.
    return std::nullopt;
  const auto Bits = static_cast<uint64_t>(Number);
  if (Function == "popc" || Function == "popcount")
    return std::popcount(Bits);
  if (Function == "ffs")
    return Bits ? std::countr_zero(Bits) + 1 : 0;
  if (Function == "ctz" && Bits)
    return std::countr_zero(Bits);
  return std::nullopt;
}

bool foldsExactly(ir::Type Ty, llvm::ArrayRef<double> Numbers, double Result) {
  auto IsWhole = [](double Number) {
    return std::trunc(Number) == Number && std::abs(Number) < 0x1p53;
  };
  return !Ty.isFloating() || Ty.Bytes <= sizeof(double) ||
         (llvm::all_of(Numbers, IsWhole) && IsWhole(Result));
}

std::optional<int64_t> foldInteger(llvm::StringRef Function, int64_t Number) {
  if (Function == "abs")
    return Number == INT64_MIN ? std::nullopt : std::optional(std::abs(Number));
  if (const auto Bits = foldBits(Function, Number))
    return Bits;
  // As in the "C" locale, where no other character has a class.
  const bool IsAscii = Number >= 0 && Number <= SCHAR_MAX;
  const char Code = IsAscii ? static_cast<char>(Number) : '\0';
  const bool IsGraphic = llvm::isPrint(Code) && Code != ' ';
  return llvm::StringSwitch<std::optional<int64_t>>(Function)
      .Case("tolower", IsAscii ? llvm::toLower(Code) : Number)
      .Case("toupper", IsAscii ? llvm::toUpper(Code) : Number)
      .Case("isdigit", llvm::isDigit(Code))
      .Case("isxdigit", llvm::isHexDigit(Code))
      .Case("isalpha", llvm::isAlpha(Code))
      .Case("isalnum", llvm::isAlnum(Code))
      .Case("isupper", llvm::isUpper(Code))
      .Case("islower", llvm::isLower(Code))
      .Case("isspace", llvm::isSpace(Code))
      .Case("isblank", Code == ' ' || Code == '\t')
      .Case("isprint", llvm::isPrint(Code))
      .Case("isgraph", IsGraphic)
      .Case("ispunct", IsGraphic && !llvm::isAlnum(Code))
      .Case("iscntrl", IsAscii && !llvm::isPrint(Code))
      .Default(std::nullopt);
}

std::optional<int64_t> wholePart(double Number) {
  return std::abs(Number) < 0x1p62 ? std::optional(static_cast<int64_t>(Number)) : std::nullopt;
}

std::optional<uint64_t> bitsAt(llvm::StringRef Text, int64_t Offset, ir::Type Ty) {
  const bool IsReal = Ty.Kind == ir::TypeKind::Float && Ty.Lanes == 1 && Ty.Bytes >= sizeof(float);
  if (Offset < 0 || Ty.Bytes > sizeof(uint64_t) || (!Ty.isInteger() && !IsReal))
    return std::nullopt;
  uint64_t Bits = 0;
  for (const unsigned char Byte : llvm::reverse(Text.substr(Offset, Ty.Bytes)))
    Bits = Bits << CHAR_BIT | Byte;
  return Bits;
}

double realFromBits(uint64_t Bits, ir::Type Ty) {
  return Ty.Bytes == sizeof(float) ? std::bit_cast<float>(static_cast<uint32_t>(Bits))
                                   : std::bit_cast<double>(Bits);
}

} // namespace offload::evaluate
