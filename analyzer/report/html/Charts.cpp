//===- Charts.cpp - The figures of the HTML report ------------------------===//

#include "analyzer/report/html/Charts.h"

#include "analyzer/report/Wording.h"
#include "analyzer/report/html/HtmlPage.h"
#include "analyzer/report/html/Plot.h"

namespace offload::report::html {

using namespace result;

/// More would hide each other.
constexpr size_t MaxRooflineDots = 40, MaxRooflineLabels = 8;
constexpr double Giga = 1e9;

namespace {
struct Part {
  double Bar::*Seconds;
  const char *Class, *Name;
};
} // namespace
constexpr Part Parts[] = {{&Bar::Host, "host", "on the host"},
                          {&Bar::Copies, "copies", "copies"},
                          {&Bar::Launch, "launch", "launch"},
                          {&Bar::Kernel, "kernel", "kernel"}};

void writePatterns(llvm::raw_ostream &OS) {
  OS << R"(<svg width="0" height="0" class="patterns" aria-hidden="true"><defs>)"
        R"x(<pattern id="stripes" width="6" height="6" patternUnits="userSpaceOnUse" )x"
        R"x(patternTransform="rotate(45)"><rect width="6" height="6"/><path d="M1 0v6"/></pattern>)x"
        R"(<pattern id="dots" width="5" height="5" patternUnits="userSpaceOnUse">)"
        R"(<rect width="5" height="5"/><path d="M2 2h1.5"/></pattern></defs></svg>)"
     << '\n';
}

static double totalOf(const Bar &B) { return B.Host + B.Copies + B.Launch + B.Kernel; }

/// Names the parts that any of \p Bars has, in a row that starts at \p X below \p Top.
static void writeLegend(llvm::raw_ostream &OS, llvm::ArrayRef<Bar> Bars, double X, size_t Top) {
  for (const Part &P : Parts)
    if (llvm::any_of(Bars, [&](const Bar &B) { return B.*P.Seconds > 0; })) {
      OS << llvm::formatv(R"(<rect class="{0}" x="{1:F0}" y="{2}" width="12" height="12"/>)"
                          R"(<text class="tick" x="{3:F0}" y="{4}">{5}</text>)",
                          P.Class, X, Top + 6, X + 16, Top + 16, P.Name);
      X += 28 + 9.0 * static_cast<double>(std::strlen(P.Name));
    }
}

void writeBars(llvm::raw_ostream &OS, llvm::ArrayRef<Bar> Bars) {
  constexpr double Start = 140, Room = 340;
  constexpr unsigned Pitch = 28;
  double Longest = 0;
  std::vector<std::string> Spoken;
  for (const Bar &B : Bars) {
    Longest = std::max(Longest, totalOf(B));
    Spoken.push_back(B.Label + ": " + seconds(totalOf(B)));
  }
  if (!(Longest > 0 && std::isfinite(Longest)))
    return;
  OS << llvm::formatv(R"(<svg class="bars" viewBox="0 0 560 {0}" role="img" aria-label="{1}">)",
                      Pitch * Bars.size() + 24, escape(llvm::join(Spoken, ", ")));
  for (const auto &[Row, B] : llvm::enumerate(Bars)) {
    const size_t Y = Pitch * Row;
    OS << llvm::formatv(R"(<text class="end" x="{0:F0}" y="{1}">{2}</text>)", Start - 8, Y + 16,
                        escape(B.Label));
    double X = Start;
    for (const auto &[Seconds, Class, Name] : Parts) {
      if (B.*Seconds <= 0)
        continue;
      const double Length = std::max(1.0, Room * (B.*Seconds) / Longest);
      OS << llvm::formatv(R"(<rect class="{0}" x="{1:F1}" y="{2}" width="{3:F1}" height="20">)"
                          "<title>{4}: {5}</title></rect>",
                          Class, X, Y + 2, Length, Name, seconds(B.*Seconds));
      X += Length;
    }
    OS << llvm::formatv(R"(<text x="{0:F0}" y="{1}">{2}</text>)", X + 6, Y + 16,
                        seconds(totalOf(B)));
  }
  writeLegend(OS, Bars, Start, Pitch * Bars.size());
  OS << "</svg>\n";
}

static std::string shortName(const Region &R) {
  if (!R.Kernel.empty())
    return R.Kernel;
  return llvm::sys::path::filename(R.Where.File).str() + ":" + std::to_string(R.Where.Line);
}

static std::string plainNumber(double Value) {
  return Value >= 1 ? count(Value) : llvm::StringRef(factor(Value)).drop_back().rtrim('0').str();
}

/// Flops for each byte, and GFLOP/s.
static Point rooflinePoint(const Entry &E) {
  if (!E.times() || !E.On->Roofline)
    return {};
  // Data that stays in the cache causes no traffic, but still has a place.
  const Figure Touched = E.Region->BytesIn + E.Region->BytesOut;
  const double Flops = E.On->Roofline->Flops;
  const double Bytes =
      std::max(E.On->Roofline->DramBytes, toDouble(Touched.Value.value_or(Integer(0))));
  return {Flops / Bytes, Flops / E.times()->Kernel / Giga};
}

bool isUnderRoofs(const Entry &E) { return rooflinePoint(E).plottable(); }

void writeRoofline(llvm::raw_ostream &OS, const Machine &Device, llvm::ArrayRef<Entry> Regions) {
  const double Slope = Device.Bandwidth / Giga, Peak = std::max(Device.Fp32, Device.Fp64) / Giga;
  std::vector<std::pair<Point, const Entry *>> Dots;
  std::vector<Point> Extent{{0.1, 0.1 * Slope}, {4 * Peak / Slope, 1.5 * Peak}};
  for (const Entry &E : Regions) {
    if (const Point At = rooflinePoint(E); At.plottable() && Dots.size() < MaxRooflineDots) {
      Dots.emplace_back(At, &E);
      Extent.push_back(At);
      Extent.push_back({At.X, std::min(Peak, At.X * Slope)});
    }
  }
  Plot Chart(OS, "Roofline of " + Device.Name + " with " + counted(Dots.size(), "region"), Extent,
             {"flops for each byte moved", plainNumber}, {"GFLOP/s", plainNumber});
  const double From = std::max(Chart.least().X, Chart.least().Y / Slope);
  for (const auto &[Rate, Name, Class] : {std::tuple(Device.Fp32, "FP32 ", "roof"),
                                          std::tuple(Device.Fp64, "FP64 ", "roof dashed")}) {
    const double Height = Rate / Giga;
    if (Height < Chart.least().Y)
      continue;
    const double Ridge = std::max(From, Height / Slope);
    Chart.line({{From, std::min(Height, From * Slope)}, {Ridge, Height}, {Chart.most().X, Height}},
               Class);
    Chart.label({Chart.most().X, Height}, Name + flopRate(Rate));
  }
  Chart.label({Peak / Slope / 3, Peak / 3}, "DRAM " + byteRate(Device.Bandwidth));
  for (const auto &[At, E] : Dots)
    Chart.dot(At, R"(class="kernel")",
              place(E->Region->Where) + ", " + subjectOf(*E->Region) + ": " +
                  flopRate(At.Y * Giga) + ", bound by " + labelOf(E->times()->BoundBy).str());
  for (const auto &[At, E] : llvm::ArrayRef(Dots).take_front(MaxRooflineLabels))
    Chart.label(At, shortName(*E->Region));
}

static std::vector<Point> pointsOf(const Estimate &On) {
  std::vector<Point> Points;
  for (const CurvePoint &At : On.Curve)
    Points.push_back({At.Size, At.Time.speedup()});
  return Points;
}

void writeCurves(llvm::raw_ostream &OS, llvm::ArrayRef<Entry> Regions) {
  const std::string &Size = Regions.front().Region->MainSize;
  std::vector<Point> Extent{{Regions.front().On->Curve.front().Size, 2}};
  for (const Entry &E : Regions) {
    llvm::append_range(Extent, pointsOf(*E.On));
    Extent.push_back({E.On->PaysFrom.FromSize.value_or(0), 1});
  }
  const auto Times = [](double Ratio) { return plainNumber(Ratio) + "x"; };
  Plot Chart(OS, "Speed-up against " + Size, Extent, {Size, shortCount},
             {"against all cores", Times});
  Chart.line({{Chart.least().X, 1}, {Chart.most().X, 1}}, "even");
  Chart.label({Chart.least().X, 1}, "break-even");
  for (const auto &[Index, E] : llvm::enumerate(Regions)) {
    const std::string Series = "series" + std::to_string(Index);
    Chart.line(pointsOf(*E.On), "curve " + Series);
    for (const Point &At : pointsOf(*E.On))
      Chart.dot(At, R"(class="step")",
                shortName(*E.Region) + ": " + factor(At.Y) + " at " + Size + " = " + count(At.X));
  }
  for (const Entry &E : Regions)
    if (const std::optional<double> From = E.On->PaysFrom.FromSize) {
      const std::string Text = "pays from " + Size + " = " + shortCount(*From);
      Chart.dot({*From, 1}, R"(class="pays")", shortName(*E.Region) + " " + Text);
      Chart.label({*From, 1}, Text);
    }
  for (const auto &[Index, E] : llvm::enumerate(Regions)) {
    const std::vector<Point> Points = pointsOf(*E.On);
    for (const Point &At : llvm::reverse(Points))
      if (Chart.label(At, shortName(*E.Region), "series" + std::to_string(Index)))
        break;
  }
}

} // namespace offload::report::html
