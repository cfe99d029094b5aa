#include "costmodel/Check.h"

#include "costmodel/Fields.h"
#include "costmodel/Nearest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace offload::costmodel {
namespace {

/// Of two figures that one file gives, the first cannot exceed the second.
constexpr auto Orders = std::to_array<std::pair<llvm::StringLiteral, llvm::StringLiteral>>({
    {"memory.bandwidth", "memory.peak_bandwidth"},
    {"memory.core_bandwidth", "memory.bandwidth"},
    {"compute.fp64", "compute.fp32"},
    {"compute.simd_width", "compute.threads_per_unit"},
    {"compute.scaling", "compute.threads"},
    {"l1.sector", "l1.line"},
    {"l1.latency", "l2.latency"},
    {"l1.capacity", "l2.capacity"},
    {"launch.queued", "launch.synchronised"},
});

llvm::Error readPlausible(llvm::StringRef Text, Dimension Unit, Interval Limits, double &Into) {
  if (llvm::Error Problem = parseValue(Text, Unit).moveInto(Into))
    return Problem;
  if (Into >= Limits.Low && Into <= Limits.High)
    return llvm::Error::success();
  return llvm::createStringError(
      llvm::formatv("'{0}' is not plausible; it must lie between {1} and {2}", Text,
                    formatValue(Limits.Low, Unit), formatValue(Limits.High, Unit)));
}

llvm::Error readCurve(const WrittenFigure &Written, std::vector<Sample> &Into) {
  for (const auto &[Size, Time] : Written.BySize) {
    Sample &Point = Into.emplace_back();
    if (llvm::Error Problem = readPlausible(Size, Dimension::Bytes, {1, 1e15}, Point.Bytes))
      return Problem;
    if (llvm::Error Problem = readPlausible(Time, Dimension::Seconds, {1e-13, 1e4}, Point.Seconds))
      return Problem;
  }
  llvm::sort(Into, [](const Sample &A, const Sample &B) { return A.Bytes < B.Bytes; });
  return llvm::Error::success();
}

llvm::Error readValues(const WrittenFigure &Written, const Field &Known, Figure &Into) {
  if (llvm::Error Problem = readPlausible(Written.Value, Known.Unit, Known.Plausible, Into.Value))
    return Problem;
  if (!Written.Range.empty()) {
    Interval &Range = Into.Range.emplace();
    if (llvm::Error Problem = readPlausible(Written.Range[0], Known.Unit,
                                            {Known.Plausible.Low, Into.Value}, Range.Low))
      return Problem;
    if (llvm::Error Problem = readPlausible(Written.Range[1], Known.Unit,
                                            {Into.Value, Known.Plausible.High}, Range.High))
      return Problem;
  }
  if (!Written.BySize.empty() && !Known.isCurve())
    return llvm::createStringError("this figure takes no 'by_size'");
  return readCurve(Written, Into.BySize);
}

std::string unknownKey(llvm::StringRef Key, DescriptionKind Kind) {
  if (const Field *Parent = findField(Kind, Key.rsplit('.').first))
    return llvm::formatv("'{0}' has '{1}' but no 'value'", Parent->Key, Key.rsplit('.').second);
  std::vector<std::string> Keys;
  for (const Field &Field : fieldsOf(Kind))
    Keys.push_back(Field.Key);
  return llvm::formatv("unknown key '{0}' for a {1}{2}", Key, spelling(Kind),
                       suggestNearest(Key, Keys));
}

} // namespace

llvm::Expected<Figure> checkFigure(const WrittenFigure &Written, DescriptionKind Kind,
                                   llvm::StringRef Path) {
  const Field *Known = findField(Kind, Written.Key);
  if (!Known)
    return errorAt(Path, Written.Line, unknownKey(Written.Key, Kind));
  Figure Checked{.Key = Written.Key,
                 .Text = Written.Value,
                 .From = Written.From,
                 .File = Path.str(),
                 .Line = Written.Line};
  if (llvm::Error Problem = readValues(Written, *Known, Checked))
    return errorAt(Path, Written.Line, Written.Key + ": " + llvm::toString(std::move(Problem)));
  return Checked;
}

llvm::Error checkWhole(const Description &About, llvm::StringRef Path) {
  std::vector<std::string> Missing;
  for (const Field &Field : fieldsOf(About.Kind))
    if (!Field.Optional && !About.find(Field.Key))
      Missing.push_back(Field.Key);
  if (!Missing.empty())
    return errorAt(Path, 0,
                   "no value for " + llvm::join(Missing, ", ") +
                       "; add what is missing, or name a similar " + spelling(About.Kind) +
                       " under 'extends'");
  for (const auto &[LesserKey, GreaterKey] : Orders) {
    const Figure *Lesser = About.find(LesserKey);
    const Figure *Greater = About.find(GreaterKey);
    if (Lesser && Greater && Lesser->File == Greater->File && Lesser->Value > Greater->Value)
      return errorAt(Lesser->File, Lesser->Line,
                     llvm::formatv("{0} ({1}) cannot exceed {2} ({3}, line {4})", LesserKey,
                                   Lesser->Text, GreaterKey, Greater->Text, Greater->Line));
  }
  return llvm::Error::success();
}

} // namespace offload::costmodel
