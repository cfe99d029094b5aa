#include "analyzer/driver/Transcript.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Regex.h"

#include <cmath>

namespace offload::driver {

/// A sum of floats that is taken in another order differs by about this share.
constexpr double Tolerance = 1e-5;
/// Below this, a number is the rounding error of a difference that should be 0.
constexpr double Noise = 1e-9;

using Pieces = llvm::SmallVector<llvm::StringRef>;

static Pieces piecesOf(llvm::StringRef Text, llvm::StringRef Separators) {
  Pieces Found;
  llvm::SplitString(Text, Found, Separators);
  return Found;
}

/// Either may also have been rounded the other way in its last printed digit.
static bool agree(llvm::StringRef Left, llvm::StringRef Right) {
  double One = 0, Other = 0;
  if (Left == Right || (!Left.contains('.') && !Right.contains('.')) ||
      !llvm::to_float(Left, One) || !llvm::to_float(Right, Other))
    return Left == Right;
  // %g leaves the point out of a whole number.
  if (!Left.contains('.'))
    Left = Right;
  const llvm::StringRef Fraction = Left.split('.').second,
                        Digits = Fraction.take_while(llvm::isDigit);
  double Exponent = 0;
  llvm::to_float(Fraction.substr(Digits.size() + 1), Exponent);
  const double LastDigit = std::pow(10, Exponent - static_cast<double>(Digits.size()));
  return std::abs(One - Other) <= std::max({Tolerance * std::abs(One), Noise, 1.5 * LastDigit});
}

/// What \p Line says before it turns to a time or a rate. "loss 5.3 (took 40 ms)" keeps its loss,
/// but "12.5 (MB/s)" keeps nothing, since a unit that stands alone belongs to the clause before it.
static llvm::StringRef withoutTimes(llvm::StringRef Line) {
  static const llvm::Regex Timing("elapsed|runtime|wall|cpu time|total "
                                  "time|took|(^|[^a-z])([mun]?secs?|(milli|micro|nano)?seconds|["
                                  "mun]s|fom|threads)([^a-z]|$)|flop|mop/|/s|"
                                  "[0-9] s([^a-z]|$)|[0-9]:[0-5][0-9]:[0-5][0-9]",
                                  llvm::Regex::IgnoreCase);
  Pieces Found;
  if (!Timing.match(Line, &Found))
    return Line;
  const char *const Start = Found.front().begin() + 1;
  llvm::StringRef Kept = Line;
  while (!Kept.empty() &&
         (Kept.end() > Start || llvm::none_of(Line.drop_front(Kept.size()), llvm::isDigit))) {
    const size_t Clause = Kept.find_last_of("(,;|");
    Kept = Kept.take_front(Clause == llvm::StringRef::npos ? 0 : Clause);
  }
  return Kept;
}

static bool agreeOnLine(llvm::StringRef Original, llvm::StringRef Again, llvm::StringRef Edited) {
  if (Original == Edited)
    return true;
  constexpr llvm::StringLiteral Separators = " \t\r,;:=()[]{}|";
  const Pieces First = piecesOf(withoutTimes(Original), Separators),
               Second = piecesOf(withoutTimes(Again), Separators),
               Third = piecesOf(withoutTimes(Edited), Separators);
  if (First.size() != Second.size())
    return true;
  return First.size() == Third.size() &&
         llvm::all_of(llvm::zip(First, Second, Third), [](const auto &Words) {
           const auto &[One, Two, Three] = Words;
           return agree(One, Three) || !agree(One, Two);
         });
}

std::optional<std::string> findDifference(const Transcript &Original, const Transcript &Again,
                                          const Transcript &Edited) {
  if (Edited.Status != Original.Status)
    return (Edited.Status < 0 ? "the result crashes"
                              : "the result ends with status " + std::to_string(Edited.Status)) +
           ", and the original with status " + std::to_string(Original.Status);
  for (const auto Stream : {&Transcript::Output, &Transcript::Errors}) {
    Pieces First = piecesOf(Original.*Stream, "\n"), Second = piecesOf(Again.*Stream, "\n"),
           Third = piecesOf(Edited.*Stream, "\n");
    for (Pieces *Lines : {&First, &Second, &Third})
      Lines->resize(std::max(First.size(), Third.size()));
    for (const auto &[One, Two, Three] : llvm::zip(First, Second, Third))
      if (!agreeOnLine(One, Two, Three))
        return ("the original prints\n  " + One + "\nwhere the result prints\n  " + Three).str();
  }
  return std::nullopt;
}

} // namespace offload::driver
