#include "analyzer/advice/timing/BreakEven.h"

namespace offload::advice {
namespace {

using result::CurvePoint;

/// The same for every region, so that curves can be added up.
constexpr std::array UsualSizes = {1e1, 3e1, 1e2, 3e2, 1e3, 3e3, 1e4, 3e4, 1e5, 1e6, 1e7, 1e8, 1e9};
/// A curve ends where the host would take longer than a day.
constexpr double LongestSeconds = 86400;
/// Halvings of the gap between two sizes: a factor of 10 becomes one of 1.07.
constexpr unsigned Refinements = 5;

/// A longer region is priced at the sizes given only, since a curve takes some twenty prices.
constexpr size_t MostSweptInstructions = 2000;

/// Both ends, and between them 1 and 3 times each power of ten; ten steps if that gives too few.
std::vector<double> sizesOf(const Sweep &Asked) {
  std::vector<double> Sizes = {Asked.From};
  const double Ratio = Asked.To / Asked.From;
  if (Ratio < 100) {
    for (int Step = 1; Step < 10; ++Step)
      Sizes.push_back(std::round(Asked.From * std::pow(Ratio, Step / 10.0)));
  } else {
    for (int Power = 0; Power < std::log10(Asked.To); ++Power)
      for (const double Size : {std::pow(10, Power), 3 * std::pow(10, Power)})
        if (Size > Asked.From && Size < Asked.To)
          Sizes.push_back(Size);
  }
  Sizes.push_back(Asked.To);
  Sizes.erase(llvm::unique(Sizes), Sizes.end());
  return Sizes;
}

double roundUpToTwoDigits(double Size) {
  const double Unit = std::max(1.0, std::pow(10, std::floor(std::log10(Size)) - 1));
  return std::ceil(Size / Unit) * Unit;
}

std::string whyNever(const result::Times &Time) {
  if (Time.Transfer >= Time.Host)
    return "the copies alone take longer than the host's work";
  if (Time.BoundBy == result::Limit::Launch && Time.Overhead + Time.Kernel >= Time.Host)
    return "launching takes longer than the host's work";
  if (Time.Kernel >= Time.Host)
    return "the kernel itself is slower than the host";
  return "the copies and the launch take longer than the kernel saves";
}

} // namespace

SizeSweep::SizeSweep(const RegionModel &Model, const Targets &Machines,
                     const costmodel::Toolchain &Compiler, const Sweep *Asked)
    : Model(Model), Machines(Machines), Compiler(Compiler), Asked(Asked) {}

SizeSweep::Point &SizeSweep::pointAt(double Size) {
  auto [Entry, IsNew] = Points.try_emplace(Size);
  if (IsNew) {
    Entry->second.Work = Model.workAt(Size);
    Entry->second.Host = priceOnHost(Entry->second.Work, Machines.Host).AllCores;
  }
  return Entry->second;
}

std::optional<result::Times> SizeSweep::timeAt(double Size, const costmodel::Gpu &Device) {
  Point &At = pointAt(Size);
  if (findMisfit(At.Work, Device) != Misfit::None)
    return std::nullopt;
  auto [Entry, IsNew] = At.On.try_emplace(&Device);
  if (IsNew) {
    Entry->second = priceOnDevice(At.Work, Device, Compiler, Machines.Limits).Time;
    Entry->second.Host = At.Host;
  }
  return Entry->second;
}

std::vector<CurvePoint> SizeSweep::curveOver(llvm::ArrayRef<double> Sizes,
                                             const costmodel::Gpu &Device) {
  std::vector<CurvePoint> Curve;
  if (Model.mainSizes().empty() || (!Asked && Model.instructions() > MostSweptInstructions))
    return Curve;
  for (const double Size : Sizes) {
    const std::optional<result::Times> Time = timeAt(Size, Device);
    if (!Time || !std::isfinite(Time->Total + Time->Host))
      break;
    const RegionWork &Work = pointAt(Size).Work;
    Curve.push_back({Size, Work.bytesCopied(costmodel::Direction::ToDevice),
                     Work.bytesCopied(costmodel::Direction::ToHost), *Time});
    if (Time->Host > LongestSeconds)
      break;
  }
  return Curve;
}

std::vector<CurvePoint> SizeSweep::curveOn(const costmodel::Gpu &Device) {
  return Asked ? curveOver(sizesOf(*Asked), Device) : curveOver(UsualSizes, Device);
}

/// About the least size at which \p Device wins, given one size on each side of that.
double SizeSweep::bisect(double Slower, double Faster, const costmodel::Gpu &Device) {
  for (unsigned Step = 0; Step < Refinements && Faster - Slower > 1; ++Step) {
    const double Middle = std::round(std::sqrt(Slower * Faster));
    const std::optional<result::Times> Time = timeAt(Middle, Device);
    (Time && Time->speedup() > 1 ? Faster : Slower) = Middle;
  }
  return Faster;
}

result::BreakEven SizeSweep::breakEvenOn(const costmodel::Gpu &Device,
                                         const std::optional<result::Times> &Now) {
  std::vector<CurvePoint> Curve = curveOver(UsualSizes, Device);
  // The answer must agree with the verdict at the size that was given.
  if (const std::optional<double> Size = Model.mainValue(); Now && Size && *Size >= 1) {
    llvm::erase_if(Curve, [&](const CurvePoint &CurvePoint) { return CurvePoint.Size == *Size; });
    Curve.insert(llvm::partition_point(
                     Curve, [&](const CurvePoint &CurvePoint) { return CurvePoint.Size < *Size; }),
                 {.Size = *Size, .Time = *Now});
  }
  result::BreakEven Pays;
  if (Curve.empty() && !Now)
    return Pays;
  const result::Times &Judged = Now ? *Now : Curve.back().Time;
  const double Gain = Judged.Host - Judged.Kernel - Judged.Overhead;
  if (Gain > 0 && Judged.Transfer > Gain)
    Pays.Launches = std::ceil(Judged.Transfer / Gain);

  auto IsFaster = [](const CurvePoint &CurvePoint) { return CurvePoint.Time.speedup() > 1; };
  const bool PaysNow = Now && Now->speedup() > 1;
  auto From = Curve.begin();
  if (Now && !PaysNow)
    From = llvm::partition_point(
        Curve, [&](const CurvePoint &CurvePoint) { return CurvePoint.Size < Model.mainValue(); });
  const auto First = std::find_if(From, Curve.end(), IsFaster);
  if (First == Curve.end()) {
    if (!PaysNow)
      Pays.NeverBecause = whyNever(Curve.empty() ? Judged : Curve.back().Time);
    return Pays;
  }
  const double Slower = First == Curve.begin() ? 1 : std::prev(First)->Size;
  Pays.FromSize = std::min(First->Size, roundUpToTwoDigits(bisect(Slower, First->Size, Device)));
  if (!Now)
    Pays.Launches.reset();
  return Pays;
}

} // namespace offload::advice
